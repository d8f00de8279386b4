import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertRefused, buildDir, fileWith, projectDir, run, scratch } from "./support/programs.js";

const faulty = join(buildDir, "tests/libfaulty_blas.so");

/** One round on a CPU BLAS, and its report's rows. */
async function measure(args, { lib = "cpu", env } = {}) {
  const out = join(scratch(), "report.json");
  const ended = await run(["run", ...args, "--lib", lib, "--rounds", "1", "--out", out], { env });
  return { ...ended, rows: JSON.parse(readFileSync(out, "utf8")).benchmarks };
}

function workload(text) {
  const path = join(scratch(), "job.workload");
  writeFileSync(path, text);
  return path;
}

test("a sustained case has its rested time, and many samples under load", async () => {
  const { status, stderr, rows } = await measure(["sgemm/NN/4x4x4/load:sustained"]);
  assert.equal(status, 0, stderr);
  assert.ok(rows[0].rested_us > 0 && rows[0].real_time > 0);
  assert.ok(rows[0].iterations > 3, JSON.stringify(rows[0]));
  // A lone sample of so short a call takes several times as long as one among many.
  assert.ok(rows[0].real_time < 3 * rows[0].rested_us, JSON.stringify(rows[0]));
});

test("a fault is found on several streams too", async () => {
  const { status, rows } = await measure(["sgemm/NN/9x9x{8,9}/streams:3"], {
    lib: faulty,
    env: { FAULTY_BLAS: "corner:9" },
  });
  assert.equal(status, 1);
  const failed = rows.filter((row) => row.error_occurred);
  assert.deepEqual(
    [...new Set(failed.map((row) => row.run_name))],
    ["sgemm/NN/9x9x9/streams:3/manual_time"],
  );
  assert.match(failed[0].error_message, /^wrong: 1 of 81 .*, on stream 0$/);
});

test("a call in place that is wrong says where, and decides nothing", async () => {
  const { status, rows } = await measure(["dgemm/NN/300x300x300/alias:a", "dgemm/NN/8x8x8"]);
  assert.equal(status, 0);
  const { error_message } = rows.find((row) => row.error_occurred);
  assert.match(error_message, /^wrong: .* within rows \d+ to \d+ and columns \d+ to \d+;/);
});

test("a sequence takes as long as all its calls", async () => {
  const single = (await measure(["sgemm/NN/96x96x96"])).rows[0].real_time;
  const { status, stderr, rows } = await measure([
    workload("sgemm/NN/96x96x96 200\ndsymm/LL/8x8 3\n"),
    "--sequence",
  ]);
  assert.equal(status, 0, stderr);
  assert.match(rows[0].run_name, /^sequence\/job@[0-9a-f]{12}$/);
  assert.equal(rows[0].calls, 203);
  assert.ok(rows[0].real_time > 20 * single);
});

test("a sequence on two streams is checked, and names the wrong call", async () => {
  const args = [workload("sgemm/NN/8x8x{8,9} 50000\n"), "--sequence", "--streams", "2"];
  const { status, rows } = await measure(args, { lib: faulty, env: { FAULTY_BLAS: "wrong:9" } });
  assert.equal(status, 1);
  assert.match(rows.find((row) => row.error_occurred).error_message, /^wrong: sgemm\/NN\/8x8x9: /);
  assert.equal(rows[0].scaled_down_by, 20);
  assertRefused(await run(["run", ...args.with(-1, "33"), "--lib", "cpu"]), /32/);
});

test("a long sequence checks the calls that it leaves out, and times the rare large ones", async () => {
  const args = [workload("dgemm/NN/2x2x2 50000000\nsgemm/NN/8x8x9 3\n"), "--sequence"];
  const wrong = await measure(args, { lib: faulty, env: { FAULTY_BLAS: "wrong:9" } });
  assert.match(wrong.rows[0].error_message, /^wrong: sgemm\/NN\/8x8x9: /);

  const rare = [workload("dgemm/NN/2x2x2 9501\nsgemm/NN/512x512x513 1\n"), "--sequence"];
  const time = async (FAULTY_BLAS) =>
    (await measure(rare, { lib: faulty, env: { FAULTY_BLAS } })).rows[0].real_time;
  assert.ok((await time("slow:513")) > 2 * (await time("")));
});

test("a workload that has changed is another sequence", async () => {
  const [before, after] = [join(scratch(), "a.json"), join(scratch(), "b.json")];
  for (const [out, calls] of [
    [before, 100],
    [after, 900],
  ]) {
    const job = workload(`sgemm/NN/32x32x32 ${calls}\n`);
    await run(["run", job, "--sequence", "--lib", "cpu", "--rounds", "4", "--out", out]);
  }
  assert.match((await run(["compare", before, after])).stdout, /Unknown: no case was measured on/);
});

test("a case without a plain kernel, or in place without a result, is named so", async () => {
  const { stdout, stderr } = await measure(
    ["sgemm/NN/{8x8x8,9x9x9/alias:a}", "strsm/LLNN/8x8", "--naive"],
    {
      lib: faulty,
      env: { FAULTY_BLAS: "crash:9" },
    },
  );
  assert.match(stderr, /No plain kernel for strsm\/LLNN\/8x8: /);
  assert.match(stdout, /none of 1 is wrong \(1 gave no result\)/);
});

test("a plain kernel and the first call are timed beside the library", async () => {
  const { rows } = await measure(["sgemm/NN/64x64x64", "--naive", "--first-call"]);
  assert.ok(rows[0].naive_us > rows[0].real_time);
  assert.ok(rows[0].first_call_us > rows[0].real_time);
});

test("what cannot be measured as asked is refused with a way out", async () => {
  assertRefused(await run(["run", "sequence/job@5f853ae2ace0"]), /file, with --sequence/);
  assertRefused(await run(["run", "cudss", "--metric", "first_call"]), /leave it out for cudss/);
});

test("runs that share only cases in place are not said to share none", async () => {
  const [base, next] = [join(scratch(), "a.json"), join(scratch(), "b.json")];
  const args = ["run", "sgemm/NN/8x8x8/alias:a", "--lib", "cpu", "--rounds", "1", "--out"];
  await run([...args, base]);
  await run([...args, next, "sgemm/NN/8x8x8"]);
  assert.match((await run(["compare", base, next])).stdout, /Unknown: only cases in place were/);
});

test("failures are counted in plain words", async () => {
  const benchmarks = ["error: a", "error: b", "wrong: c", "wrong: d"].map((error_message) => ({
    name: error_message,
    error_occurred: true,
    error_message,
  }));
  const { stdout } = await run(["show", fileWith(JSON.stringify({ context: {}, benchmarks }))]);
  assert.match(stdout, /: 2 errors, 2 wrong\./);
});

test("a real GPU's reports answer the puzzles", async () => {
  const show = async (name) =>
    (await run(["show", join(projectDir, `data/puzzles/h200-${name}.json.gz`)])).stdout;
  assert.match(await show("sustained"), /slower under load: throttled by power/);
  assert.match(await show("naive"), /loses to a plain kernel\n.*\n +dgemm\/NN\/1000000x3x3 /);
  assert.match(await show("streams"), /256\/streams:8 +as dgemm\/NN\/256x256x256\n/);
  assert.match(await show("sequence"), /@54e31e61c933 +2x64x1 +384x1x1 +168 +214.2 KiB +18.7%/);
  const releases = ["12.4.5.8", "13.1.0.3"];
  const maps = releases.map((its) =>
    join(projectDir, `data/puzzles/h200-aliasing-cublas-${its}.json.gz`),
  );
  assert.match(
    (await run(["show", ...maps])).stdout,
    /Nothing to judge: .* 53 of 152 in the base, and 53 in/,
  );
  for (const release of releases) {
    // At 512, 513, 1024, 1025, 2048 and 4096.
    const row = /dgemm\/NN\/\*\/alias:a( +ok){5} +WRONG +ok +ok +WRONG +WRONG\n/;
    assert.match(await show(`aliasing-cublas-${release}`), row);
  }
});
