// Who gets in, and by which ways.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { openapi } from "./support/openapi.js";
import { assertRefused, recording, run, scratch } from "./support/programs.js";
import { serverFor, startServer } from "./support/server.js";

const roles = ["anyone", "read", "write", "admin"];
const tokenCommand = (server, ...words) => run(["token", ...words, "--db", server.db]);
const createToken = async (server, name, role) =>
  (await tokenCommand(server, "create", name, "--role", role)).stdout.trim();

test("every route turns away each role below its own, and no other", async (t) => {
  const server = await serverFor(t);
  const tokens = [null];
  for (const role of roles.slice(1)) tokens.push(await createToken(server, role, role));
  for (const [template, operations] of Object.entries(openapi.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const needed = roles.indexOf(operation["x-role"]);
      assert.ok(needed > 0 || template === "/healthz", template);
      for (const [level, token] of tokens.entries()) {
        const path = template.replaceAll(/{\w+}/g, "1");
        const { status } = await server.request(method.toUpperCase(), path, { token });
        const refusal = level >= needed ? undefined : level === 0 ? 401 : 403;
        const refused = [401, 403].includes(status) ? status : undefined;
        assert.equal(refused, refusal, `${method} ${path} as ${roles[level]}`);
        assert.ok(status < 500, `${method} ${path}`);
      }
    }
  }
  assert.equal((await fetch(`${server.url}/metrics`)).status, 401);
  assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
});

test("a token works until it is revoked, and is written nowhere", async (t) => {
  const server = await serverFor(t);
  const token = await createToken(server, "nightly", "write");
  const whoami = (given) => server.request("GET", "/whoami", { token: given });
  assert.equal((await whoami(token)).body.name, "nightly");
  assert.equal((await whoami(token.slice(0, -1))).status, 401);
  await server.request("GET", `/runs/${token}?token=${token}`);
  await server.request("GET", `/${token}`);

  const listed = (await tokenCommand(server, "list")).stdout;
  assert.match(listed, /^nightly +write +\d{4}-/);
  const folder = dirname(server.db);
  const files = readdirSync(folder).map((file) => readFileSync(join(folder, file), "latin1"));
  assert.match(
    (await tokenCommand(server, "create", "nightly", "--role", "read")).stderr,
    /already/,
  );

  assert.equal((await tokenCommand(server, "revoke", "nightly")).status, 0);
  assert.equal((await whoami(token)).status, 401);
  assert.equal((await tokenCommand(server, "revoke", "nightly")).status, 2);
  const { stderr } = await server.stop();
  assert.match(stderr, /^\S+Z 127\.0\.0\.1 nightly GET \/api\/v1\/whoami 200 /m);
  for (const text of [listed, stderr, ...files]) {
    assert.ok(!text.includes(token.slice(0, -1)) && !text.includes(server.token));
  }
});

test("a token can be made before the server first starts", async (t) => {
  const db = join(scratch(), "new.db");
  const token = await createToken({ db }, "early", "read");
  assert.equal((await (await serverFor(t, { db })).request("GET", "/runs", { token })).status, 200);
});

test("--public-read opens reading alone", async (t) => {
  const server = await serverFor(t, { args: ["--public-read"] });
  assert.equal((await server.request("GET", "/runs", { token: null })).status, 200);
  assert.equal((await server.request("POST", "/runs", { token: null, body: "{}" })).status, 401);
});

test("without BLASWATCH_TOKEN, the server keeps one for its owner alone", async (t) => {
  const first = await serverFor(t, { token: "" });
  const file = `${first.db}.token`;
  assert.deepEqual(
    [file, first.db].map((path) => statSync(path).mode & 0o777),
    [0o600, 0o600],
  );
  const token = readFileSync(file, "utf8").trim();
  const headers = { Authorization: "Bearer " };
  assert.equal((await first.request("GET", "/runs", { headers })).status, 401);
  const { stdout, stderr } = await first.stop();
  assert.ok(!`${stdout}${stderr}`.includes(token));

  const second = await serverFor(t, { token: "", db: first.db });
  assert.equal((await second.request("GET", "/whoami", { token })).body.role, "admin");
  await second.stop();
  chmodSync(file, 0o644);
  await assert.rejects(startServer({ token: "", db: first.db }), /others can read/);
});

test("with TLS, a client pushes only if it trusts the certificate", async (t) => {
  const [cert, key] = ["cert.pem", "key.pem"].map((file) => join(scratch(), file));
  const selfSigned =
    "req -x509 -newkey ed25519 -nodes -subj /CN=t -addext subjectAltName=IP:127.0.0.1";
  const issue = () =>
    execFileSync("openssl", [...selfSigned.split(" "), "-out", cert, "-keyout", key], {
      stdio: "pipe",
    });
  issue();
  const server = await serverFor(t, { args: ["--tls-cert", cert, "--tls-key", key] });
  assert.match(server.url, /^https:/);

  const push = ["push", recording("h200-cublas-13.1.0.3")];
  const untrusting = await server.cli(push);
  assert.equal(untrusting.status, 2);
  assert.match(untrusting.stderr, /certificate/);
  assert.equal((await server.cli([...push, "--ca-file", cert])).stdout, "1\n");
  issue(); // a renewal needs no restart
  const large = await server.cli(["compare", "1", "1", "--format", "json", "--ca-file", cert]);
  assert.equal(JSON.parse(large.stdout).cases.length, 1000);
  await assert.rejects(startServer({ args: ["--tls-cert", cert, "--tls-key", cert] }), /--tls-key/);
});

for (const strips of [true, false]) {
  test(`it works behind a proxy that ${strips ? "strips" : "keeps"} a path prefix`, async (t) => {
    const server = await serverFor(t, { args: strips ? [] : ["--path-prefix", "perf/"] });
    const proxy = createServer((incoming, outgoing) => {
      const path = strips ? incoming.url.replace(/^\/perf/, "") : incoming.url;
      const { method, headers } = incoming;
      const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      incoming.pipe(forward(server.url + path, { method, headers }, relay));
    });
    await new Promise((listening) => proxy.listen(0, "127.0.0.1", listening));
    t.after(() => proxy.close().closeAllConnections());
    const url = `http://127.0.0.1:${proxy.address().port}/perf`;

    const pushed = await server.cli(["push", recording("h200-cublas-13.1.0.3"), "--server", url]);
    assert.equal(pushed.stdout, "1\n", pushed.stderr);
    const page = await fetch(strips ? `${url}/` : url);
    const script = new URL(/<script[^>]* src="([^"]+)"/.exec(await page.text())[1], page.url);
    assert.equal(script.href, `${url}/app.js`);
    assert.equal((await fetch(script)).status, 200);
  });
}

test("the dashboard's files are open, zipped, cached, and under a strict policy", async (t) => {
  const server = await serverFor(t);
  const page = await fetch(server.url);
  assert.match(await page.text(), /<!doctype html>/i);
  assert.equal(page.headers.get("content-encoding"), "gzip");
  assert.match(page.headers.get("content-security-policy"), /^default-src 'none'/);
  const headers = { "If-None-Match": page.headers.get("etag") };
  assert.equal((await fetch(server.url, { headers })).status, 304);
  assert.equal((await fetch(`${server.url}/app.js`, { headers })).status, 200);
});

test("a server that cannot start says why in one line", async (t) => {
  const taken = new URL((await serverFor(t)).url).host;
  for (const [args, cause] of [
    [["serve", "--listen", taken], /already in use.*--listen/],
    [["serve", "--listen", "localhost"], /HOST:PORT/],
    [["serve", "--listen", "0", "--db", "no/such/folder.db"], /cannot open.*--db/],
    [["token", "list", "--db", "missing.db"], /missing\.db.*--db/],
  ]) {
    assertRefused(await run(args), cause);
  }
});

test("a token with a percent sign, and headers that nothing reads, are taken as sent", async (t) => {
  const server = await startServer({ token: "made-up%41token" });
  t.after(server.stop);
  const headers = { Accept: "json", Range: "rows=1" };
  assert.equal((await server.request("GET", "/runs", { headers })).status, 200);
  assert.equal((await server.request("GET", "/runs", { token: "made-upAtoken" })).status, 401);
  assert.equal((await server.cli(["runs", "list"])).status, 0);
});
