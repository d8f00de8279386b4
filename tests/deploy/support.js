// What the tests of docker/ share. They run under check.sh, in a network of their own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { buildDir, projectDir, scratch, start } from "../e2e/support/programs.js";
import { serverFor } from "../e2e/support/server.js";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "run these with tests/deploy/check.sh");

export const template = (name) => join(projectDir, "docker", name);
export const textOf = (...path) => readFileSync(join(...path), "utf8");
export const faulty = join(buildDir, "tests/libfaulty_blas.so");

/** Eight small cases, for the library `faulty` to go wrong in. */
export const SUITE = ["sgemm/NN/32x32x{31..38}", "--rounds", "1", "--no-first-call"];

/** As start(), for a command on PATH, which has blaswatch on it too. */
export function startTool(words, { env, ...more } = {}) {
  const PATH = `${join(buildDir, "bin")}:${process.env.PATH}`;
  return start(words, { program: "/usr/bin/env", env: { PATH, ...env }, ...more });
}

/** Its stdout; throws unless it succeeds. */
export async function tool(words, options) {
  const { status, stdout, stderr } = await startTool(words, options).ended;
  assert.equal(status, 0, `${words.join(" ")}: ${stdout}${stderr}`);
  return stdout;
}

/** Starts a daemon, and has `after` stop it. */
export function daemon(after, words, options) {
  const { child, output, ended } = startTool(words, options);
  after(() => (child.kill("SIGKILL"), ended));
  return output;
}

/** Tries `attempt` until it neither throws nor gives something false. */
export async function until(attempt, seconds = 60) {
  for (const end = Date.now() + seconds * 1000; ; await sleep(100)) {
    try {
      const result = await attempt();
      assert.ok(result, `never came true: ${attempt}`);
      return result;
    } catch (problem) {
      if (Date.now() > end) throw problem;
    }
  }
}

/** A server, a write token for it, and a folder to work in. Only wrong results raise alerts. */
export async function site(t) {
  const server = await serverFor(t);
  await server.cli(["alerts", "thresholds", "set", "*", "900%"]);
  const made = await server.cli(["token", "create", "job", "--role", "write", "--db", server.db]);
  const nights = async () =>
    (await server.get("/runs")).runs.filter((run) => run.extends_track && !run.excluded);
  return { server, token: made.stdout.trim(), cwd: scratch(), nights };
}
