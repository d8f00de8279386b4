// `blaswatch show`, folders of shards, and what each format says beyond times. The data is made up.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertRefused, fileWith, run, scratch } from "./support/programs.js";
import { madeUpReport } from "./support/server.js";

const formats = ["text", "json", "markdown", "junit", "csv"];
const rounds = (time) => [1, 1.001, 0.999, 1].map((share) => time * share);
const newer = { blas_version: "13.1.0.3" };

/** A report's text, with `more` laid over each row. */
function reportOf(context, cases, more = {}) {
  const report = madeUpReport(context, cases);
  report.benchmarks = report.benchmarks.map((row) => ({ ...row, ...more }));
  return JSON.stringify(report);
}
const file = (...args) => fileWith(reportOf(...args));
const inEachFormat = async (...words) =>
  Object.fromEntries(
    await Promise.all(formats.map(async (f) => [f, (await run([...words, "--format", f])).stdout])),
  );

test("every format tells of throttling, a plain kernel and a kernel's resources", async () => {
  const label = "mine<<<(4,1,1),(128,1,1),2048>>>";
  const shown = await inEachFormat(
    "show",
    file(
      {},
      { "sgemm/NN/64x64x64/load:sustained": { times: rounds(110), label } },
      {
        rested_us: 100,
        rested_sm_mhz: 1980,
        sm_mhz: 1800,
        power_w: 700,
        temperature_c: 61,
        power_throttled: 1,
        settled_after_s: 2,
        naive_us: 50,
        registers_1: 96,
        occupancy_1: 0.25,
      },
    ),
  );
  for (const format of ["text", "json", "markdown", "junit"]) {
    assert.match(shown[format], /throttled by power/, format);
    assert.match(shown[format], /plain kernel/, format);
  }
  assert.match(shown.text, /100\.0 us +110\.0 us +1980 to 1800 MHz +700 W +61 C/);
  assert.match(shown.text, /96 +2\.0 KiB +25% +mine/);
  const [header, cells] = shown.csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const row = Object.fromEntries(header.map((name, place) => [name, cells[place]]));
  assert.deepEqual(
    [row.gap, row.library_loses, row.registers, row.occupancy, row.in_place],
    ["power", "true", "96", "0.25", "false"],
  );
  assert.equal((await run(["show", fileWith(shown.json)])).stdout, shown.text);
});

test("every format flags host time, which decides only when asked to", async () => {
  const cases = Object.fromEntries([1, 2, 3].map((m) => [`sgemm/NN/${m}x8x8`, rounds(10)]));
  const files = [file({}, cases), file(newer, cases, { cpu_time: 15 })];
  const shown = await inEachFormat("compare", ...files);
  for (const format of ["text", "json", "markdown", "junit"]) {
    assert.match(shown[format], /3 sgemm cases are up to 3\.00x slower in host time/, format);
  }
  assert.doesNotMatch(shown.junit, /<failure/);
  assert.match(shown.csv, /,time,same,1,slower,3,/);
  assert.equal((await run(["compare", ...files])).status, 0);
  assert.equal((await run(["compare", ...files, "--metric", "host_time"])).status, 1);
  assertRefused(await run(["compare", ...files, "--metric", "speed"]), /not a metric/);
  assert.equal((await run(["show", fileWith(shown.json)])).stdout, shown.text);
});

test("cases in place are mapped for each release, and fail nothing", async () => {
  const wrong = { times: rounds(10), failure: "wrong: 7 elements differ" };
  const cases = (at512) => ({
    "dgemm/NN/512x512x512/alias:a": at512,
    "dgemm/NN/513x513x513/alias:a": wrong,
    "sgemm/NN/512x512x512/alias:a": rounds(10),
    "sgemm/NN/513x513x513/alias:a": wrong,
  });
  const shown = await inEachFormat(
    "show",
    file({}, cases(rounds(10))),
    file(newer, cases(wrong)),
    file({ blas_version: "13.3.0.5" }, cases(rounds(10))),
  );
  assert.match(shown.text, /call +with +512 +513\n/);
  assert.match(shown.text, /dgemm\/NN\/\*\/alias:a +cuBLAS 13\.1\.0\.3 +WRONG +WRONG\n/);
  assert.match(shown.text, /sgemm\/NN\/\*\/alias:a +all +ok +WRONG\n/);
  for (const format of ["text", "json", "markdown", "junit"]) {
    assert.match(shown[format], /BLAS does not support/, format);
  }
  assert.doesNotMatch(shown.junit, /<failure|<error/);
  assert.equal((await run(["show", fileWith(shown.json)])).stdout, shown.text);
});

test("a folder of shards is one run, and not safe while it lacks one", async () => {
  const folderOf = (id, shards) => {
    const folder = scratch();
    for (const shard of shards) {
      const text = reportOf({ run_id: id, shard: `${shard}/2` }, { [`a${shard}`]: rounds(10) });
      writeFileSync(join(folder, `${shard}.json`), text);
    }
    return folder;
  };
  const whole = folderOf("x", [1, 2]);
  assert.match((await run(["show", whole])).stdout, /Ran 2 cases/);
  assert.equal((await run(["compare", whole, folderOf("y", [1, 2])])).status, 0);
  const partial = await run(["compare", folderOf("z", [1]), whole]);
  assert.equal(partial.status, 3);
  assert.match(partial.stdout, /Run z lacks shard 2 of 2/);

  writeFileSync(join(whole, "other.json"), reportOf(newer, { a1: rounds(10) }));
  assertRefused(await run(["compare", whole, whole]), /holds 2 runs/);
  assertRefused(await run(["show", fileWith("{}")]), /no "benchmarks"/);
  assertRefused(await run(["show", scratch()]), /holds no/);
});
