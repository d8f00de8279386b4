// What can be tried of the images and the compose file without building or an engine.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { DockerfileParser } from "dockerfile-ast";
import { validate } from "dockerfile-utils";

import { recording, scratch } from "../e2e/support/programs.js";
import { daemon, startTool, template, textOf, tool, until } from "./support.js";

const compose = JSON.parse(
  await tool(["docker-compose", "--profile=bench", "config", "--format=json"], {
    cwd: template(""),
    env: { CUDA: "12.8" },
  }),
);

test("the compose file names Dockerfiles that the linter passes", () => {
  const { server, bench } = compose.services;
  for (const { build } of [server, bench]) {
    assert.deepEqual(validate(textOf(resolve(build.context, build.dockerfile))), []);
  }
  assert.equal(bench.build.args.CUDA, "12.8");
  assert.equal(server.ports, undefined, "only the proxy may be reached");
});

test("the image's command and health check work, and the proxy serves them over TLS", async (t) => {
  const image = DockerfileParser.parse(textOf(template("server.Dockerfile")));
  const wordsOf = (instruction) => JSON.parse(/\[.*\]/.exec(instruction.getTextContent())[0]);
  const check = () => startTool(wordsOf(image.getHEALTHCHECKs()[0])).ended;
  const cwd = scratch();
  const after = t.after.bind(t);

  assert.equal((await check()).status, 1);
  daemon(after, [...wordsOf(image.getENTRYPOINTs()[0]), ...wordsOf(image.getCMDs()[0])], { cwd });
  await until(async () => (await check()).status === 0);
  const token = await tool(["blaswatch", "token", "create", "nightly", "--role", "write"], { cwd });

  const { environment, volumes } = compose.services.proxy;
  const data = scratch();
  daemon(after, ["caddy", "run", "--config", volumes[0].source], {
    env: { ...environment, XDG_DATA_HOME: data, XDG_CONFIG_HOME: data },
  });
  const authority = join(data, "caddy/pki/authorities/local/root.crt");
  await until(() => existsSync(authority));
  const env = { BLASWATCH_SERVER: "https://localhost", BLASWATCH_TOKEN: token.trim() };
  const trusting = { env: { ...env, BLASWATCH_CA_FILE: authority } };
  await until(async () => (await tool(["blaswatch", "runs", "list"], trusting), true));

  const reports = ["h100-cublas-12.8.4.1", "h100-cublas-13.1.0.3"].map(recording);
  await tool(["blaswatch", "push", ...reports], trusting);
  const question = ["blaswatch", "upgrade", "--from", "12.8", "--to", "13.0"];
  assert.match((await startTool(question, trusting).ended).stdout, /csymm/);
  assert.match((await startTool(question, { env }).ended).stderr, /certificate/);
  const plain = await fetch("http://localhost/", { redirect: "manual" });
  assert.equal(plain.headers.get("location"), "https://localhost/");
});
