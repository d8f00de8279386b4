// As much of cuDSS's path as runs without a GPU: naming files, and finding and loading libraries.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { assertRefused, projectDir, run, scratch } from "./support/programs.js";

const matrix = (header, ...entries) =>
  [`%%MatrixMarket matrix coordinate ${header}`, `2 2 ${entries.length}`, ...entries, ""].join(
    "\n",
  );
const symmetric = matrix("real symmetric", "1 1 4", "2 1 -1", "2 2 3");

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function names(words, options) {
  const { status, stdout, stderr } = await run(["cases", ...words], options);
  assert.equal(status, 0, stderr);
  return stdout.trim().split("\n");
}

// Libraries that can be loaded and tell their version, and no more.
function library(path, getProperty, version, ...flags) {
  mkdirSync(dirname(path), { recursive: true });
  const input = `int ${getProperty}(int part, int* value) { *value = (int[]){${version}}[part]; return 0; }
    ${getProperty === "cublasGetProperty" ? "void cublasCreate_v2(void) {}" : ""}`;
  execFileSync("cc", ["-shared", "-fPIC", "-o", path, "-xc", "-", "-xnone", ...flags], { input });
  return path;
}
// Of a CUDA that no machine has, so that the loader cannot find another.
const cublas = library(
  join(scratch(), "libcublas.so.7.1.2.3"),
  "cublasGetProperty",
  [7, 1, 2],
  "-Wl,-soname,libcublas.so.7",
);
library(cublas.replace("libcublas.", "libcublasLt."), "cublasLtGetProperty", [7, 1, 2]);
const cudss = (path, version) =>
  library(path, "cudssGetProperty", version, "-Wl,--no-as-needed", cublas);

test("a file's case follows its matrix, not its folder or how it was saved", async () => {
  const here = write(join(scratch(), "My Beam.MTX"), symmetric);
  const zipped = gzipSync(symmetric.replaceAll("\n", "\r\n"));
  const there = write(join(scratch(), "a:b/my_beam.mtx.gz"), zipped);
  const other = write(join(scratch(), "my_beam.mtx"), symmetric.replace("4", "5"));
  const found = await names([here, there, other].map((path) => `cudss/solve/${path}`));
  assert.equal(found.length, 2);
  for (const name of found) {
    assert.match(name, /^cudss\/solve\/my_beam@[0-9a-f]{12}\/kind:symmetric$/);
  }
  assert.deepEqual(await names(found), found);
});

test("a suite's paths start from its own folder, and the header gives type and kind", async () => {
  const folder = scratch();
  write(join(folder, "m/h.mtx"), matrix("complex hermitian", "1 1 4 0", "2 1 0 1", "2 2 3 0"));
  const suite = write(join(folder, "own.suite"), "cudss/solve/m/h.mtx{,/KIND:spd,/kind:general}\n");
  assert.deepEqual(
    (await names([suite])).map((name) => name.replace(/@\w+/, "")),
    ["/kind:hermitian", "/kind:hpd", ""].map((kind) => `cudss/solve/h${kind}/type:c64`),
  );
});

test("a matrix that is missing or does not fit is refused before anything is measured", async () => {
  const folder = scratch();
  const file = write(join(folder, "a/a.mtx"), matrix("real general", "1 1 4", "2 1 -1", "2 2 3"));
  const [name] = await names([`cudss/solve/${file}`]);
  const measure = (word, env) => run(["run", word, "--lib", "cpu"], { env });
  assertRefused(await measure(name), /no file has the matrix a@\w+: .*BLASWATCH_MATRICES/);
  const env = { BLASWATCH_MATRICES: `/absent:${folder}` };
  assertRefused(await measure(name, env), /need a cuDSS, which --lib cpu is not/);
  assertRefused(await measure(`${name}/kind:spd`, env), /not symmetric: write kind:general/);
  write(file, symmetric);
  assertRefused(await measure(name, env), /a\.mtx holds another/);
  for (const [cause, ...entries] of [
    [/row 2 is empty/, "1 1 4"],
    [/row 2 is empty or all zeros/, "1 1 4", "1 2 1", "2 2 1", "2 2 -1"],
    [/column 2 is empty/, "1 1 4", "2 1 1"],
    [/entries at \(2,2\) add up to infinity/, "1 1 4", "2 2 1e308", "2 2 1e308"],
    [/row 2 adds up to infinity/, "1 1 4", "2 1 1e308", "2 2 1e308"],
  ]) {
    write(file, matrix("real general", ...entries));
    assertRefused(await measure(`cudss/solve/${file}`), cause);
  }
  assertRefused(await measure(file), /a matrix, not a suite/);
  assertRefused(await measure("cudss/solve/absent.mtx"), /there is no file 'absent.mtx'/);
});

test("a path may start from the home folder, or name a folder of SuiteSparse's", async () => {
  const HOME = scratch();
  const file = write(join(HOME, "beam", "beam.mtx"), symmetric);
  const typed = ["cudss/solve/~/beam/beam.mtx", "cudss/analysis/~/beam/kind:spd"];
  assert.deepEqual(
    await names(typed, { env: { HOME } }),
    await names([`cudss/solve/${file}`, `cudss/analysis/${file}/kind:spd`]),
  );
});

test("what only a BLAS call has is refused", async () => {
  for (const flag of ["--naive", "--sequence", "--first-call", "--metric=first_call"]) {
    assertRefused(await run(["run", "cudss", flag]), /is for calls of a BLAS/);
  }
});

test("cases and libraries must go together", async () => {
  assertRefused(await run(["run", "quick", "cudss"]), /measure cuDSS in a run of its own/);
  assertRefused(await run(["run", "quick", "--lib", "cudss:0.7"]), /runs only cudss cases/);
  assertRefused(await run(["run", "cudss", "--lib", "13.0"]), /give one like cudss:0\.7/);
  assertRefused(await run(["run", "--lib", "cudss:0.8"]), /interface of cuDSS 0\.8: .*0\.5 to/);
});

test("a cuDSS is loaded with a cuBLAS of its CUDA, and refused if it is unknown", async () => {
  const venv = scratch();
  const path = cudss(
    join(venv, "lib/python3.12/site-packages/nvidia/cu7/lib/libcudss.so.0"),
    [0, 9, 2],
  );
  const env = { VIRTUAL_ENV: venv };
  assert.match((await run(["libs"], { env })).stdout, /pip .*libcublas\.so\.7.*BLASWATCH_CUBLAS_7/);
  env.CUDA_HOME = dirname(cublas);
  assert.match((await run(["libs"], { env })).stdout, /^\* 0\.9\.2 +7 +pip .*does not know/m);
  for (const lib of [[], ["--lib", venv], ["--lib", path]]) {
    assertRefused(await run(["run", "cudss", ...lib], { env }), /interface of cuDSS 0\.9\.2/);
  }
  const { stdout } = await run(["--worker", "--identify", "--lib", path], {
    program: "blaswatch-bench",
    env: { BLASWATCH_CUBLAS_7: cublas },
    stdio: ["pipe", "pipe", "pipe"],
  });
  assert.match(stdout, /"blas_library":"cudss".*"cublas_version":"7\.1\.2\.3"/);
});

test(
  "without a driver, no CPU is offered for cuDSS",
  { skip: existsSync("/dev/nvidiactl") },
  async () => {
    const path = cudss(join(scratch(), "libcudss.so.0"), [0, 7, 1]);
    const env = { BLASWATCH_CUBLAS_7: cublas };
    assertRefused(await run(["run", "cudss", "--lib", path], { env }), /with an NVIDIA GPU$/m);
  },
);

test("fetch gets a cuDSS and its cuBLAS, once", async () => {
  const [bin, packaged] = [scratch(), scratch()];
  cudss(join(packaged, "libcudss.so.0.7.1"), [0, 7, 1]);
  symlinkSync("libcudss.so.0.7.1", join(packaged, "libcudss.so.0"));
  const client = `#!/bin/sh
    while [ "$1" != --prefix ]; do shift; done; into=$2; shift 2; echo "$@" >> ${bin}/calls
    case $1 in libcudss*) from=${packaged};; *) from=${dirname(cublas)};; esac
    mkdir -p "$into" && cp -a "$from" "$into/lib"`;
  writeFileSync(join(bin, "micromamba"), client, { mode: 0o755 });
  const env = { PATH: `${bin}:/usr/bin:/bin`, BLASWATCH_CACHE: scratch() };
  const { stdout, stderr } = await run(["libs", "fetch", "cudss:0.7", "cuDSS-0.7.1"], { env });
  const paths = ["cudss/0.7.1/libcudss.so.0.7.1", "cublas/7.1.2.3/libcublas.so.7.1.2.3"];
  assert.equal(
    stdout,
    paths
      .map((path) => `${env.BLASWATCH_CACHE}/${path}\n`)
      .join("")
      .repeat(2),
    stderr,
  );
  assert.equal(
    readFileSync(join(bin, "calls"), "utf8"),
    "libcudss=0.7 cuda-version=12\nlibcublas=7\n",
  );
  assert.match((await run(["libs"], { env })).stdout, /^ {2}0\.7\.1 +7 +cache /m);
});

test("real reports hold the suite, and show the limit that only the older release takes", async () => {
  const compare = async (name) => {
    const files = ["0.5.0", "0.7.1"].map(
      (v) => `${projectDir}/data/cudss/h200-${name}-cudss-${v}.json.gz`,
    );
    return JSON.parse((await run(["compare", ...files, "--format", "json"])).stdout);
  };
  const measured = (await compare("suite")).cases.map((one) => one.case);
  assert.deepEqual(measured.sort(), (await names(["cudss"])).sort());
  const [worst] = (await compare("limit")).cases;
  assert.deepEqual([worst.case], await names(["cudss/factorization/grid:32x32x32/limit:112MiB"]));
  assert.equal(worst.verdict, "broken");
});
