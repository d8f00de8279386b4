import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { buildDir, run, scratch, start } from "./support/programs.js";

const faulty = join(buildDir, "tests/libfaulty_blas.so");
const gemm = (k) => `sgemm/NN/96x96x${k}`;
const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const rowsOf = (report, name) => report.benchmarks.filter((row) => row.name.startsWith(`${name}/`));

async function againstFaulty(faults, ...args) {
  const out = scratch();
  const { status, stdout, stderr } = await run(
    ["run", "--lib", "cpu", "--lib", faulty, "--format", "json", "--out", out, ...args],
    { env: { FAULTY_BLAS: faults } },
  );
  assert.notEqual(status, 2, stderr);
  const answer = JSON.parse(stdout);
  return {
    status,
    stderr,
    answer,
    cases: Object.fromEntries(answer.cases.map((judged) => [judged.case, judged])),
    reports: readdirSync(out).map((name) => read(join(out, name))),
  };
}

test("a run says which library ran, and writes Google Benchmark's JSON", async () => {
  const out = join(scratch(), "new/report.json");
  const args = ["run", "quick", "--lib", "cpu", "--rounds", "2", "--out", out, "--set", "team=a b"];
  const { status, stdout, stderr } = await run(args);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /openblas .*\(CPU\)/);
  const report = read(out);
  assert.equal(report.context.blas_library, "openblas");
  assert.equal(report.context.team, "a b");
  const rounds = rowsOf(report, "csymm/RL/257x257");
  assert.equal(rounds.length, 2);
  const flops = rounds[0].GFLOPS * rounds[0].real_time * 1e3;
  assert.ok(Math.abs(flops / (8 * 257 ** 3) - 1) < 1e-4);
});

test("a wrong result, a crash and a hang are each one case's result", async () => {
  const { status, answer, cases, stderr } = await againstFaulty(
    "wrong:4000 corner:61 crash:62 hang:63 chatty:64 stray:65 reads:66",
    ...[4000, 61, 62, 63, 64, 65, 66].map(gemm),
    ...["--rounds", "2", "--timeout", "3"],
  );
  assert.equal(status, 1);
  assert.equal(answer.verdict, "broken");
  assert.match(cases[gemm(4000)].new.failure, /^wrong: 9216 of 9216 elements/);
  assert.match(cases[gemm(61)].new.failure, /^wrong: 1 of 9216 elements differ; \(95,95\)/);
  assert.match(cases[gemm(62)].new.failure, /^crashed: Segmentation fault/);
  assert.match(cases[gemm(63)].new.failure, /^timeout: /);
  assert.match(cases[gemm(65)].new.failure, /^wrong: it writes outside its output/);
  assert.match(cases[gemm(66)].new.failure, /^wrong: 1 of .* is -?nan/);
  assert.equal(answer.counts.broken, 6);
  assert.ok(cases[gemm(64)].new.time_us > 0);
  assert.match(stderr, /a library's own output/);
});

test("one stall is no failure, and a library that always hangs is given up on", async () => {
  const args = ["run", "--lib", faulty, "--rounds", "1", "--no-first-call", "--timeout"];
  const stalled = await run([...args, "2", gemm(9)], { env: { FAULTY_BLAS: "stall:9" } });
  assert.equal(stalled.status, 0, stalled.stdout);
  assert.match(stalled.stderr, /timeout: .* fresh process/);
  const hung = await run([...args, "0.1", "sgemm/NN/{1..50}x1x9"], {
    env: { FAULTY_BLAS: "hang:9" },
  });
  assert.equal(hung.status, 2);
  assert.match(hung.stderr, /Wrote .*\n.*hangs on one case after another/);
});

test("a case that crashes only after another is not blamed", async () => {
  const { status, stdout, stderr } = await run(
    ["run", gemm("{71,72}"), "--lib", faulty, "--rounds", "2", "--no-first-call"],
    { env: { FAULTY_BLAS: "spoil:71" } },
  );
  assert.match(stderr, /96x96x72 crashed: .* fresh process/);
  assert.equal(status, 0, stdout);
});

test("a run in which nothing could be measured is not fine", async () => {
  assert.equal((await run(["run", "gemmex/NN/8x8x8/type:f16", "--lib", "cpu"])).status, 3);
});

test("a planted slowdown is found, and confirmed on fresh rounds", async () => {
  const { status, cases, reports } = await againstFaulty(
    "slow:100",
    ...[gemm("{96..104}"), "--threshold", "250%"],
  );
  assert.equal(status, 1);
  const slower = Object.values(cases).filter((judged) => judged.verdict === "slower");
  assert.deepEqual(
    slower.map((judged) => judged.case),
    [gemm(100)],
  );
  assert.ok(rowsOf(reports[1], gemm(100)).length >= 8);
  assert.equal(reports[0].context.session_id, reports[1].context.session_id);
  assert.notEqual(reports[0].context.run_id, reports[1].context.run_id);
});

test("three libraries give one document", async () => {
  const libs = ["cpu", "cpu", faulty].flatMap((lib) => ["--lib", lib]);
  const { status, stdout } = await run(["run", ...libs, gemm(9), "--rounds=2", "--format=json"], {
    env: { FAULTY_BLAS: "wrong:9" },
  });
  assert.equal(status, 1);
  const { comparisons } = JSON.parse(stdout);
  const each = (read) => comparisons.map(read);
  assert.deepEqual(
    each(({ verdict }) => verdict === "broken"),
    [false, true],
  );
  assert.deepEqual(
    each((one) => one.new.label.includes("faulty_blas")),
    [false, true],
  );
});

test("Ctrl-C among the first calls keeps the rounds", async () => {
  const cwd = scratch();
  const args = ["run", gemm("{1..99}"), "--lib", "cpu", "--rounds", "2", "--first-call"];
  const { child, output, ended } = start(args, { cwd });
  while (!output.stderr.includes("First calls") && child.exitCode === null) {
    await sleep(5);
  }
  child.kill("SIGINT");
  assert.equal((await ended).status, 3, output.stderr);
  assert.equal(read(join(cwd, readdirSync(cwd)[0])).benchmarks.length, 2 * 99);
});

/** Has `stop` end a long run, given its process id and its workers'. */
async function interrupt(stop) {
  const cwd = scratch();
  const { child, output, ended } = start(
    ["run", gemm(8), gemm(9), "--lib", "cpu", "--rounds", "100", "zgemm/NN/300x300x300"],
    { cwd, detached: true },
  );
  const workers = () =>
    readdirSync(`/proc/${child.pid}/task`).flatMap((task) => {
      try {
        return readFileSync(`/proc/${child.pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [];
      } catch {
        return []; // the thread has just ended
      }
    });
  // More workers than one crew has means that the first crew's rounds are in.
  const seen = new Set();
  while (seen.size <= 8 && child.exitCode === null) {
    workers().forEach((pid) => seen.add(pid));
    await sleep(5);
  }
  await stop(child.pid, workers());
  assert.equal((await ended).status, 3, output.stderr);
  assert.doesNotMatch(output.stderr, /crashed/);
  const report = read(join(cwd, readdirSync(cwd)[0]));
  assert.equal(report.context.interrupted, "true");
  const rounds = rowsOf(report, gemm(8)).length;
  assert.ok(rounds >= 8 && rounds < 100, `${rounds} rounds`);
  assert.throws(() => process.kill(-child.pid, 0), /ESRCH/);
}

test("Ctrl-C keeps what was measured, and leaves no worker behind", () =>
  interrupt((pid) => process.kill(-pid, "SIGINT")));

test("a scheduler's signal that reaches the workers first is no crash", () =>
  interrupt(async (pid, workers) => {
    spawnSync("sh", ["-c", `kill ${workers.join(" ")}`]); // some may have ended
    await sleep(100);
    process.kill(pid, "SIGTERM");
  }));

test("bad input gets one line and status 2", async () => {
  const text = join(scratch(), "libcublas.so.12");
  writeFileSync(text, "no library");
  const mistakes = [
    [["sgem/NN/1x1x1", "--lib", "cpu"], /no operation is called sgem/],
    [["quik", "--lib", "cpu"], /built-in suite \(.*quick/],
    [["quick", "--lib", "/nowhere/libcublas.so"], /no such file or folder/],
    [["quick", "--lib", scratch()], /there is no libcublas in/],
    [["quick", "--lib", text], /no libcublasLt beside it/],
    [["quick", "--lib", "cpu", "--out", `${text}/report.json`], /give another --out/],
    [["quick", "--lib", "cpu", "--rounds", "0"], /--rounds/],
    [["quick", "--lib", "cpu", "--timeout", "nan"], /--timeout: nan is not a number/],
  ];
  for (const [args, advice] of mistakes) {
    const { status, stdout, stderr } = await run(["run", ...args]);
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert.match(stderr, /^blaswatch: .*\n$/);
    assert.match(stderr, advice);
  }
});

test(
  "without a driver, the CPU does not stand in",
  { skip: existsSync("/dev/nvidiactl") },
  async () => {
    const { status, stderr } = await run(["run", "quick"]);
    assert.equal(status, 2);
    assert.match(stderr, /^blaswatch: .*--lib cpu\n$/);
  },
);

test("blaswatch-bench takes Google Benchmark's flags, and its report reads", async () => {
  const out = join(scratch(), "bench.json");
  const { status, stderr } = await run(
    [
      ...["--lib", faulty, "--benchmark_filter=^sgemm/NN/256x256x6[45]/"],
      ...["--benchmark_repetitions=2", `--benchmark_out=${out}`],
    ],
    { program: "blaswatch-bench", env: { FAULTY_BLAS: "wrong:65" } },
  );
  assert.equal(status, 1, stderr);
  const { cases } = JSON.parse((await run(["compare", out, out, "--format", "json"])).stdout);
  assert.deepEqual(
    cases.map((judged) => [judged.case, judged.verdict === "failing"]),
    [
      ["sgemm/NN/256x256x65", true],
      ["sgemm/NN/256x256x64", false],
    ],
  );
  assert.equal(cases[1].base.rounds, 2);
});
