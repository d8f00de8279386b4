import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertRefused, run, scratch } from "./support/programs.js";

// Files named like a release: listing one must not need to load it.
function install(folder, version) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `libcublas.so.${version}`), "");
  symlinkSync(`libcublas.so.${version}`, join(folder, `libcublas.so.${version.split(".")[0]}`));
}

// Stands in for a conda client: notes its arguments, and lays out a package as conda-forge does.
function condaClient(script) {
  const bin = scratch();
  writeFileSync(join(bin, "micromamba"), `#!/bin/sh\necho "$@" >> ${bin}/calls\n${script}`, {
    mode: 0o755,
  });
  return { env: { PATH: `${bin}:/usr/bin:/bin`, BLASWATCH_CACHE: scratch() }, bin };
}

// Stands in for a driver that tells its CUDA release, or 0 for none.
function withDriver(env, folder, cuda) {
  const input = `int cuDriverGetVersion(int* version) { *version = ${cuda}; return 0; }`;
  const driver = join(folder, "libcuda.so.1");
  execFileSync("cc", ["-shared", "-fPIC", "-o", driver, "-xc", "-"], { input });
  env.LD_LIBRARY_PATH = folder;
}

test("libs lists toolkits, conda environments and wheels, and marks the default", async () => {
  const [toolkit, conda, venv] = [join(scratch(), "odd [name]*"), scratch(), scratch()];
  install(join(toolkit, "lib64"), "12.4.5.8");
  install(join(conda, "targets/x86_64-linux/lib"), "12.8.4.1");
  mkdirSync(join(conda, "conda-meta"));
  install(join(venv, "lib/python3.12/site-packages/nvidia/cu13/lib"), "13.99.0.1");
  const { status, stdout } = await run(["libs"], {
    env: { CUDA_HOME: toolkit, CONDA_PREFIX: conda, VIRTUAL_ENV: venv, LD_LIBRARY_PATH: "" },
  });
  assert.equal(status, 0);
  assert.match(stdout, /^\* 13\.99\.0\.1 +pip /m);
  assert.match(stdout, /^ {2}12\.8\.4\.1 +12\.8\.1 +conda /m);
  assert.match(stdout, /^ {2}12\.4\.5\.8 +12\.4\.1 +toolkit .*odd \[name\]\*/m);
});

test("fetch asks for a CUDA release's cuBLAS builds, and only once", async () => {
  const { env, bin } = condaClient(`while [ "$1" != --prefix ]; do shift; done
    mkdir -p "$2/targets/x86_64-linux/lib" && touch "$2/targets/x86_64-linux/lib/libcublas.so.12.5.3.2"`);
  const expected = join(env.BLASWATCH_CACHE, "cublas/12.5.3.2/libcublas.so.12.5.3.2");
  const { status, stdout, stderr } = await run(["libs", "fetch", "12.5", "cublas:12.5.3"], { env });
  assert.equal(status, 0, stderr);
  assert.equal(stdout, `${expected}\n${expected}\n`);
  assert.match(
    readFileSync(join(bin, "calls"), "utf8"),
    /^create .*12\.5\.2\.13\|12\.5\.3\.2'\]\n$/,
  );
  assert.deepEqual(readdirSync(join(env.BLASWATCH_CACHE, "cublas")), ["12.5.3.2"]);
  assert.match((await run(["libs"], { env })).stdout, /12\.5\.3\.2 +12\.5\.1 +cache/);
});

test("a fetch that fails says why, and leaves nothing in the cache", async () => {
  const { env } = condaClient("echo nothing provides it >&2; exit 1");
  const failed = await run(["libs", "fetch", "12.5"], { env });
  assert.equal(failed.status, 2);
  assert.match(failed.stderr, /could not fetch CUDA 12\.5 \(nothing provides it\)/);
  assert.deepEqual(readdirSync(join(env.BLASWATCH_CACHE, "cublas")), []);
  const alone = await run(["libs", "fetch", "12.5"], { env: { ...env, PATH: scratch() } });
  assert.match(alone.stderr, /needs micromamba, mamba or conda/);
  assert.match((await run(["libs", "fetch", "12.7"], { env })).stderr, /no release that/);
});

test("without a driver, nothing is fetched for a run", async () => {
  const { env, bin } = condaClient("exit 1");
  withDriver(env, bin, 0);
  for (const [words, wayOut] of [
    [["quick", "--lib", "12.5"], /--lib cpu$/m],
    [["quick", "--lib", "newest"], /--lib cpu$/m],
    [["cudss", "--lib", "cudss:0.6.99"], /on a machine with an NVIDIA GPU$/m],
  ]) {
    const refused = await run(["run", ...words], { env });
    assertRefused(refused, /no NVIDIA driver/);
    assert.match(refused.stderr, wayOut);
  }
  assert.ok(!readdirSync(bin).includes("calls"));
  withDriver(env, bin, 12080);
  assert.match((await run(["run", "quick", "--lib", "12.5"], { env })).stderr, /could not fetch/);
});

test("the newest release that the driver runs is conda-forge's, or the cache's where that is out of reach", async () => {
  const { env, bin } = condaClient(`case "$*" in
    *--dry-run*) echo '{"actions": {"LINK": [{"fn": "libcublas-12.99.1.2-h676940d_0.conda"}]}}';;
    *) while [ "$1" != --prefix ]; do shift; done
      mkdir -p "$2/lib" && touch "$2/lib/libcublas.so.\${3#*=}";;
    esac`);
  withDriver(env, bin, 12080);
  install(join(env.BLASWATCH_CACHE, "cublas/12.4.5.8"), "12.4.5.8");
  install(join(env.BLASWATCH_CACHE, "cublas/13.1.0.3"), "13.1.0.3");
  const expected = `${join(env.BLASWATCH_CACHE, "cublas/12.99.1.2/libcublas.so.12.99.1.2")}\n`;
  assert.equal((await run(["libs", "fetch", "newest"], { env })).stdout, expected);
  assert.match(readFileSync(join(bin, "calls"), "utf8"), /--dry-run .*libcublas<13\n/);
  const alone = await run(["libs", "fetch", "newest"], { env: { ...env, PATH: scratch() } });
  assert.equal(alone.stdout, expected);
  assert.match(alone.stderr, /12\.99\.1\.2 is the newest on this machine/);
});
