// `blaswatch run --server`, with the CPU back end and faults planted in it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildDir, scratch } from "./support/programs.js";
import { startServer } from "./support/server.js";

const CASE = "sgemm/NN/96x96x128";
const faulty = join(buildDir, "tests/libfaulty_blas.so");

async function startJob(t, options) {
  const server = await startServer(options);
  t.after(server.stop);
  // A busy neighbour can halve a core's speed. That is under this, and the planted slowdown far over.
  await server.cli(["alerts", "thresholds", "set", "*", "250%"]);
  const job = (faults, ...more) =>
    server.cli(["run", CASE, "--lib", faulty, "--rounds", "1", "--no-first-call", ...more], {
      env: { FAULTY_BLAS: faults },
    });
  return { server, job };
}

test("a slowdown is confirmed on fresh rounds, and fails the job until it is triaged", async (t) => {
  const { server, job } = await startJob(t);
  const first = await job("");
  assert.equal(first.status, 0, first.stderr);
  assert.match(first.stdout, /1 new .*\s+First run: no case has a history yet/);

  const slow = await job("slow:128", "--format", "json");
  assert.equal(slow.status, 1, slow.stdout + slow.stderr);
  assert.match(slow.stderr, /Measuring 1 case again/);
  assert.deepEqual(JSON.parse(slow.stdout).findings[0].cases, [CASE]);

  assert.match((await server.cli(["runs", "list"])).stdout, /^ +3 .* fresh rounds$/m);

  const excused = await job("slow:128", "--format", "junit", "--fail-on", "broken");
  assert.equal(excused.status, 0);
  assert.match(excused.stdout, /<failure message="slower, .*alert 1/);

  await server.cli(["alerts", "acknowledge", "1"]);
  const triaged = await job("slow:128", "--format", "markdown");
  assert.equal(triaged.status, 0);
  assert.match(triaged.stdout, /Alert 1 is acknowledged/);
  assert.equal((await job("slow:128", "--fail-on", "any")).status, 1);
});

test("JUnit is green on the first night, but not if no case gives a time or one crashes", async (t) => {
  const { server, job } = await startJob(t);
  const unsupported = "matmul/TN/64x64x64/type:e4m3";
  const none = await server.cli(["run", unsupported, "--lib", "cpu", "--format", "junit"]);
  assert.equal(none.status, 3, none.stderr);
  assert.match(none.stdout, /<error message="Unknown: no case gave a time/);
  const excused = await server.cli(["run", unsupported, "--lib", "cpu", "--fail-on", "never"]);
  assert.equal(excused.status, 3);
  const first = await job("", "--format", "junit");
  assert.equal(first.status, 0, first.stderr);
  assert.doesNotMatch(first.stdout, /<error|<failure/);
  const crashed = await job("crash:128", "--format", "junit", "--set", "track=other");
  assert.equal(crashed.status, 1, crashed.stderr);
  assert.match(crashed.stdout, /<failure message="broken.*crashed.*no earlier run/);
});

test("a wrong result fails the job at once, until it is right again", async (t) => {
  const { server, job } = await startJob(t);
  const wrong = await job("wrong:128", "--format", "csv");
  assert.equal(wrong.status, 1, wrong.stderr);
  assert.match(wrong.stdout, /sgemm\/NN\/96x96x128,.*,broken,.*no earlier run/);
  assert.match((await server.cli(["alerts"])).stdout, /96x96x128 is wrong/);
  assert.equal((await job("")).status, 0);
  assert.equal((await server.get("/alerts/1")).state, "fixed");
});

test("side by side, --fail-on rules the comparison too, and --server '' pushes nothing", async (t) => {
  const { server } = await startJob(t);
  const both = (...more) =>
    server.cli(["run", CASE, "--lib", "cpu", "--lib", faulty, "--rounds", "1", ...more], {
      env: { FAULTY_BLAS: "wrong:128" },
    });
  assert.equal((await both("--server", "")).status, 1);
  assert.deepEqual((await server.get("/runs")).runs, []);
  assert.equal((await both("--fail-on", "broken")).status, 1);
  assert.equal((await both("--fail-on", "never")).status, 0);
});

test("reports that the server does not take are kept, and sent next time", async (t) => {
  const { server, job } = await startJob(t);
  const spool = scratch();
  const refused = await server.cli(["run", CASE, "--lib", "cpu", "--spool", spool], {
    env: { BLASWATCH_TOKEN: "not-the-token" },
  });
  assert.equal(refused.status, 2);
  await server.stop();
  const down = await job("", "--lib", "cpu", "--spool", spool);
  assert.equal(down.status, 2);
  assert.match(down.stderr, /is kept in .* and will be sent next time/);
  assert.equal(readdirSync(spool).length, 3);

  const back = await startJob(t, { db: server.db });
  assert.equal((await back.job("", "--spool", spool, "--fail-on", "never")).status, 0);
  assert.deepEqual(readdirSync(spool), []);
  assert.ok((await back.server.get("/runs")).runs.length >= 4);
});

test("a misspelt address or --fail-on is told before anything is measured", async (t) => {
  const { job } = await startJob(t);
  for (const flags of [
    ["--server", "ftp://127.0.0.1"],
    ["--fail-on", "often"],
  ]) {
    const { status, stderr } = await job("", ...flags);
    assert.equal(status, 2);
    assert.equal(stderr.trim().split("\n").length, 1, stderr);
  }
});
