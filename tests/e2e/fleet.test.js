// `blaswatch run` with --shard, --device all and --preview, on the CPU back end.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { madeUpNode, startsOn } from "./support/made-up-node.js";
import { assertRefused, buildDir, fileWith, run, scratch, start } from "./support/programs.js";
import { serverFor } from "./support/server.js";

const faulty = join(buildDir, "tests/libfaulty_blas.so");
const CASES = [31, 32, 33, 34, 35, 36].map((k) => `sgemm/NN/32x32x${k}`);
const quickly = ["--rounds", "1", "--no-first-call"];
const suite = ["run", ...CASES, "--lib", faulty, ...quickly];

// The tests may themselves be a job of some kind.
for (const name of Object.keys(process.env)) {
  if (/^(GITHUB|CI|SLURM|PBS|LSB)_/.test(name)) delete process.env[name];
}

const reportsIn = (folder) =>
  readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
const casesOf = (...reports) =>
  reports.flatMap((one) => one.benchmarks.map(({ name }) => name.replace("/manual_time", "")));

async function patientServer(t) {
  const server = await serverFor(t);
  await server.cli(["alerts", "thresholds", "set", "*", "900%"]); // over a shared core's noise
  return server;
}
const nightsOf = async (server) =>
  (await server.get("/runs")).runs.filter((one) => one.extends_track && !one.excluded);

test("shards of one job become one run, which lacks a missing one and takes a retry once", async (t) => {
  const server = await patientServer(t);
  const task = (shard, job = "70", faults = "") =>
    server.cli([...suite, "--shard", shard], {
      env: { SLURM_ARRAY_JOB_ID: job, SLURM_JOB_ID: job + shard[0], FAULTY_BLAS: faults },
    });
  const wrong = "wrong:36"; // the costliest case, which goes to the first shard
  assert.equal((await task("1/3", "70", wrong)).status, 1);
  assert.equal((await task("0/3", "70", wrong)).status, 0);
  assert.deepEqual((await nightsOf(server))[0].missing_shards, [2]);
  await task("2/3");
  assert.match((await task("3/3")).stderr, /has this shard already/);
  const [whole, ...others] = await nightsOf(server);
  assert.deepEqual([whole.cases, whole.missing_shards, others], [6, undefined, []]);
  assert.match(whole.context.run_id, /^slurm-70-/);

  await task("2/3", "80");
  assert.equal((await nightsOf(server)).length, 2);
});

test("a retry fails for a wrong result that the first try did not have, unless that is triaged", async (t) => {
  const server = await patientServer(t);
  const attempt = (faults) =>
    server.cli([...suite, "--shard", "1/1", "--run-id", "r", "--format", "junit"], {
      env: { FAULTY_BLAS: faults },
    });
  assert.equal((await attempt("wrong:31")).status, 1);
  await server.cli(["alerts", "acknowledge", "1"]);
  assert.equal((await attempt("wrong:31")).status, 0);
  const { status, stdout } = await attempt("wrong:31 wrong:36");
  assert.equal(status, 1, stdout);
  assert.match(stdout, /32x32x36.*\s*<failure message="broken/);
  assert.equal(stdout.match(/<failure/g).length, 1);
});

test("with no scheduler, a run may span midnight, and a second job does not pass for a retry", async (t) => {
  const server = await patientServer(t);
  const task = (shard, date) => server.cli([...suite, "--shard", shard, "--set", `date=${date}`]);
  await task("1/2", "2026-03-01T23:59:00Z");
  await task("2/2", "2026-03-02T00:01:00Z");
  const second = await task("1/2", "2026-03-02T09:00:00Z");
  assert.equal(second.status, 2);
  assert.match(second.stderr, /^blaswatch: this try was not judged.*--run-id$/m);
  assert.equal((await task("1/2", "2026-03-02T23:59:00Z")).status, 0);
  assert.deepEqual(
    (await nightsOf(server)).map((one) => one.missing_shards),
    [[2], undefined],
  );
});

test("a run's id is the widest job's, and tells one suite from another", async () => {
  const idOf = async (env, ...more) => {
    const words = [...suite, "--shard", "1/6", "--format", "json", ...more];
    return JSON.parse((await run(words, { env })).stdout).context.run_id;
  };
  const [ci, pbs, other, unnamed, named] = await Promise.all([
    idOf({ CI_PIPELINE_ID: "5", SLURM_JOB_ID: "6" }),
    idOf({ PBS_JOBID: "9[1].head" }),
    idOf({ PBS_JOBID: "9[2].head" }, "dgemm/NN/8x8x8"),
    idOf({}),
    idOf({ SLURM_JOB_ID: "6", BLASWATCH_RUN_ID: "mine" }),
  ]);
  assert.match(ci, /^gitlab-5-[0-9a-f]{6}$/);
  assert.match(`${pbs} ${other}`, /^pbs-9-(\w+) pbs-9-(?!\1)/);
  assert.match(unnamed, /^unnamed-[0-9a-f]{6}$/);
  assert.equal(named, "mine");
});

test("shards of a workload, side by side, keep to their own files and cases", async () => {
  const workload = fileWith(CASES.map((name) => `${name} 10\n`).join(""));
  const out = join(scratch(), "tonight");
  for (const shard of ["1/2", "2/2"]) {
    const words = ["run", workload, "--lib", "cpu", "--lib", faulty, ...quickly, "--run-id", "r"];
    const { stdout } = await run([...words, "--shard", shard, "--out", out, "--format", "json"]);
    const { coverage } = JSON.parse(stdout);
    assert.deepEqual([coverage.cases, coverage.measured], [3, 3]);
  }
  const of = (id) => reportsIn(out).filter(({ context }) => context.run_id === id);
  assert.deepEqual(casesOf(...of("r")).sort(), CASES);
  assert.deepEqual(casesOf(...of("r-1")).sort(), CASES);
});

test("shards that are given one file do not overwrite each other", async () => {
  const cwd = scratch();
  for (const shard of ["1/2", "2/2", "1/2"]) {
    await run([...suite, "--shard", shard, "--run-id", "r", "--out", "same.json"], { cwd });
  }
  assert.deepEqual(casesOf(...reportsIn(cwd)).sort(), CASES);
});

test("a user's own benchmarks are shared among shards and cards", async () => {
  const out = scratch();
  const own = ["--exec", join(buildDir, "tests/plain_benchmarks"), "--lib", "cpu", "--rounds", "1"];
  const program = madeUpNode([{}, {}]);
  const measure = (...more) =>
    run(["run", ...own, ...more, "--", "--benchmark_filter=^gemm/"], { program });
  for (const shard of ["1/2", "2/2"]) await measure("--shard", shard, "--out", out);
  assert.deepEqual(
    reportsIn(out).map((one) => casesOf(one)),
    [["gemm/64"], ["gemm/32"]],
  );
  const { stdout, stderr } = await measure("--device", "all", "--format", "json");
  assert.match(stderr, /^Device 1: /m);
  assert.deepEqual(casesOf(JSON.parse(stdout)).sort(), ["gemm/32", "gemm/64"]);
});

test("a shard or device that cannot be is refused", async () => {
  for (const [flag, reason] of [
    ["--shard=2", /not a shard.*2\/8/],
    ["--shard=/4", /not a shard/],
    ["--shard=-1/4", /not a shard/],
    ["--shard=5/4", /no shard 5 of 4/],
    ["--shard=0/0", /cannot have 0 shards/],
    ["--shard=1/7", /6 cases cannot fill 7 shards/],
    ["--device=0,1", /CUDA_VISIBLE_DEVICES picks several/],
  ]) {
    assertRefused(await run([...suite, flag]), reason);
  }
});

test("cards of one model share the cases, and each model has them all", async (t) => {
  const server = await patientServer(t);
  const program = madeUpNode([{}, { model: "Card B", faults: "wrong:33" }, {}]);
  const { status, stdout, stderr } = await server.cli(
    [...suite, "--device", "all", "--format", "json"],
    { program },
  );
  assert.equal(status, 1, stderr);
  assert.match(stderr, /^Device 2: Rounds/m);
  assert.deepEqual(
    JSON.parse(stdout).comparisons.map(({ counts }) => counts.broken ?? 0),
    [0, 1],
  );
  const cards = {};
  for (const { id, context } of await nightsOf(server)) {
    const { parts } = await server.get(`/runs/${id}`);
    cards[context.gpu] = parts.map((part) => `${part.context.gpu_id} ${part.cases}`);
  }
  assert.deepEqual(cards, { "Card A": ["card-0 3", "card-2 3"], "Card B": ["card-1 6"] });
});

test("a shard counts once, though its retry has another number of cards", async (t) => {
  const server = await patientServer(t);
  const shard = (which, cards) =>
    server.cli([...suite, "--shard", which, "--device", "all", "--run-id", "r"], {
      program: madeUpNode(cards),
    });
  await shard("1/2", [{}, {}]);
  await shard("2/2", [{}]);
  assert.equal((await shard("1/2", [{}, {}, {}])).status, 0);
  const [whole, ...others] = await nightsOf(server);
  assert.deepEqual([whole.cases, whole.missing_shards, others], [6, undefined, []]);
});

test("dead cards fail the job, and the others measure their cases", async (t) => {
  const server = await patientServer(t);
  const program = madeUpNode([{ lives: 0 }, { faults: "crash:36", lives: 2 }, {}]);
  const { status, stdout, stderr } = await server.cli([...suite, "--device", "all"], { program });
  assert.equal(status, 2);
  assert.match(stderr, /^blaswatch: device 0: .*\nblaswatch: device 1: /m);
  assert.match(stdout, /6 new/);
  assert.match(stderr, /the job has failed: device 0: .*\n$/);
  const [night] = await nightsOf(server);
  assert.deepEqual([night.cases, night.failures, night.context.gpu_id], [6, 0, "card-2"]);

  const none = madeUpNode([{ lives: 0 }]);
  assertRefused(await run([...suite, "--device", "all"], { program: none }), /dead\/card/);
});

test("reports that cannot be saved fail the job, and are pushed all the same", async (t) => {
  const server = await patientServer(t);
  const out = scratch();
  await run([...suite, "--out", out]);
  const file = join(out, readdirSync(out)[0]);
  rmSync(file);
  mkdirSync(file);
  const { status, stderr } = await server.cli([...suite, "--out", out]);
  assert.equal(status, 2);
  assert.match(stderr, /^blaswatch: cannot write/m);
  assert.equal((await nightsOf(server))[0].cases, 6);
});

test("a job does not pass if it is stopped, or its card dies, before a suspect is confirmed", async (t) => {
  const server = await serverFor(t);
  const words = (track, rounds) => [
    ...["run", "sgemm/NN/96x96x128", "--lib", faulty, "--no-first-call"],
    ...["--rounds", rounds, "--set", `track=${track}`],
  ];
  const sound = madeUpNode([{}]);
  await server.cli(words("dies", "1"), { program: sound });
  const program = madeUpNode([{ faults: "slow:128", lives: startsOn(sound, 0) }]);
  const died = await server.cli(words("dies", "1"), { program });
  assert.equal(died.status, 2, died.stderr);
  assert.match(died.stderr, /is stored, but its suspects stay unconfirmed/);

  await server.cli(words("stopped", "1"));
  const { child, output, ended } = start(words("stopped", "24"), {
    env: { BLASWATCH_SERVER: server.url, BLASWATCH_TOKEN: server.token, FAULTY_BLAS: "slow:128" },
  });
  while (child.exitCode === null && !/on fresh rounds\nMeasuring/.test(output.stderr))
    await sleep(2);
  child.kill("SIGTERM");
  assert.equal((await ended).status, 3, output.stderr);
});

test("Ctrl-C keeps what every card has measured", async () => {
  const cwd = scratch();
  const program = madeUpNode([{}, {}]);
  const words = ["run", ...CASES, "--lib", "cpu", "--rounds", "100", "--device", "all"];
  const { child, output, ended } = start(words, { program, cwd });
  // A second crew of workers means that the first one's rounds are in.
  while (child.exitCode === null && [0, 1].some((card) => startsOn(program, card) < 10)) {
    await sleep(5);
  }
  child.kill("SIGINT");
  assert.equal((await ended).status, 3, output.stderr);
  assert.deepEqual(
    reportsIn(cwd).map(({ context }) => `${context.gpu_id} ${context.interrupted}`),
    ["card-0 true", "card-1 true"],
  );
});

test("a preview is reported beside the history, and never fails the job", async (t) => {
  const server = await patientServer(t);
  const job = (library, faults, ...more) =>
    server.cli(["run", ...CASES, ...quickly, "--lib", "cpu", "--preview", library, ...more], {
      env: { FAULTY_BLAS: faults },
    });
  const wrong = await job(faulty, "wrong:33", "--format", "json");
  assert.equal(wrong.status, 0, wrong.stderr);
  const [history, preview] = JSON.parse(wrong.stdout).comparisons;
  assert.deepEqual([history.base.label, preview.verdict], ["history", "broken"]);
  assert.equal((await job(faulty, "wrong:33", "--server", "")).status, 0);

  const absent = await job("/no/such/library", "");
  assert.equal(absent.status, 0);
  assert.match(absent.stdout, /No preview of \/no\/such\/library/);

  if (!existsSync("/dev/nvidiactl")) {
    const { stderr } = await job("12.8", "");
    assert.match(stderr, /No preview of 12.8: no NVIDIA driver/);
    assert.doesNotMatch(stderr, /Fetching/);
  }

  const hangs = CASES.map((name) => `hang:${name.slice(-2)}`).join(" ");
  const hung = await job(faulty, hangs, "--timeout", "0.2");
  assert.equal(hung.status, 0, hung.stderr);
  assert.match(hung.stdout, /No preview: .*hangs/);
});
