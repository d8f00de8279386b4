// A user's own benchmarks, built against the unpacked tarball.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { run, scratch } from "../e2e/support/programs.js";
import { buildEnv, sh, unpack } from "./machine.js";

const prefix = unpack();

test("the probe brings a user's program no library but CUPTI", () => {
  for (const major of [12, 13]) {
    const lib = join(prefix, `lib/blaswatch/cuda${major}/lib`);
    const needs = sh("readelf", ["--dynamic", join(lib, "libblaswatch_probe.so")]);
    assert.deepEqual(needs.match(/(?<=NEEDED.*\[)(?!ld-linux|lib(c|dl|m|pthread|rt)\.)[^\]]+/g), [
      `libcupti.so.${major}`,
    ]);
    assert.doesNotMatch(sh("ls", [lib]), /^(?!libcupti|libblaswatch_probe|cmake)./m);
  }
});

test("the installed example builds, and `run --exec` measures it", async () => {
  const build = scratch();
  sh("cmake", [
    ...["-S", join(prefix, "share/blaswatch/examples"), "-B", build, "-G", "Ninja"],
    `-DCMAKE_PREFIX_PATH=${prefix};${buildEnv}`,
    `-DCMAKE_CXX_COMPILER=${buildEnv}/bin/g++`,
    `-DBLAS_LIBRARIES=${buildEnv}/lib/libopenblas.so.0`,
    "-DCMAKE_CUDA_ARCHITECTURES=90-real",
  ]);
  sh("cmake", ["--build", build]);
  const { status, stdout, stderr } = await run(
    ["run", "--exec", join(build, "cpu_benchmarks"), "--rounds", "1"],
    { program: join(prefix, "bin/blaswatch") },
  );
  assert.equal(status, 0, stderr);
  assert.match(stdout, /gram_matrix/);

  // Built only where there is an nvcc.
  const gpu = { program: join(build, "gpu_benchmarks"), env: { CUDA_VISIBLE_DEVICES: "-1" } };
  if (existsSync(gpu.program)) {
    assert.equal((await run(["--benchmark_filter=host"], gpu)).status, 0);
    const withoutGpu = await run(["--benchmark_filter=-host"], gpu);
    assert.match(withoutGpu.stdout, /nvidia-smi/);
    assert.equal(withoutGpu.status, 1);
  }
});
