import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { assertRefused, buildDir, run, scratch, start } from "./support/programs.js";

const faulty = join(buildDir, "tests/libfaulty_blas.so");

test("bisect finds the first wrong library, and says which it could not try", async () => {
  const later = join(scratch(), "libfaulty_later.so");
  copyFileSync(faulty, later);
  const bisect = (...between) =>
    run(
      [
        "bisect",
        "sgemm/NN/9x9x9",
        "--good",
        "cpu",
        "--bad",
        later,
        "--format=json",
        "--between",
        ...between,
      ],
      {
        env: { FAULTY_BLAS: "wrong:9" },
      },
    );
  const { status, stdout, stderr } = await bisect(
    "/no/early.so",
    "cpu",
    "/no/close.so",
    faulty,
    later,
  );
  assert.equal(status, 1, stderr);
  const answer = JSON.parse(stdout);
  assert.match(answer.new.runs[0].context.blas_path, /libfaulty_blas\.so$/);
  assert.match(
    answer.summary,
    /first known release .* is broken\. It may have begun in \/no\/close\.so,/,
  );
});

test("tune offers only calls that are right, with the lines to paste", async () => {
  const { status, stdout, stderr } = await run(["tune", "sgemm/NN/64x64x63", "--lib", faulty], {
    env: { FAULTY_BLAS: "wrong:63" },
  });
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^sgemm\/NN\/64x64x63 with openblas .*: wrong: /);
  const offered = [...stdout.matchAll(/case: (.*)/g)].map((match) => match[1]);
  assert.deepEqual(offered.sort(), ["sgemm/NN/128x128x128", "sgemm/NN/64x64x64"]);
  assert.match(stdout, /cublasSgemm\(\s+handle, CUBLAS_OP_N, CUBLAS_OP_N, 64, 64, 64,/);
});

test("tune says how much of a loss is won back", async () => {
  const { stdout } = await run(["tune", "sgemm/NN/128x128x127", "--lib", "cpu", "--lib", faulty], {
    env: { FAULTY_BLAS: "slow:127" },
  });
  assert.match(stdout, /case: sgemm\/NN\/128x128x128\n +gain: .* wins back (all|\d+%) of the loss/);
});

test("hunt finds a planted fault, and writes its smallest case as a suite", async () => {
  const out = join(scratch(), "found.suite");
  const { status, stdout, stderr } = await run(
    [
      "hunt",
      "--lib",
      "cpu",
      "--lib",
      faulty,
      "--for",
      "4s",
      "--seed",
      "1",
      "--threshold",
      "900%",
      "--out",
      out,
    ],
    { env: { FAULTY_BLAS: "wrong:8 wrong:16" } },
  );
  assert.equal(status, 1, stderr);
  assert.match(stdout, /# wrong: .* \(in openblas .*, by sgemm\)\n/);
  assert.match((await run(["cases", out])).stdout, /^sgemm\/..\/\d+x\d+x(8|16)\b/);
});

test("hunt keeps what it found at Ctrl-C", async () => {
  const { child, output, ended } = start(["hunt", "--lib", faulty, "--for", "20s", "--seed", "1"], {
    env: { FAULTY_BLAS: "wrong:8 wrong:16" },
  });
  while (!output.stderr.includes("Tried") && child.exitCode === null) await sleep(5);
  child.kill("SIGINT");
  const { status, stdout } = await ended;
  assert.equal(status, 1, output.stderr);
  assert.match(stdout, /# wrong: /);
  assert.match(output.stderr, /Interrupted/);
});

test("repro's note has each library's result", async () => {
  const out = scratch();
  const args = ["repro", "sgemm/NN/9x9x9", "--lib", "cpu", "--lib", faulty, "--out", out];
  assert.equal((await run(args, { env: { FAULTY_BLAS: "wrong:9" } })).status, 0);
  const note = readFileSync(join(out, "report.md"), "utf8");
  assert.match(note, /is now wrong[^]*## Platform[^]*- Time: [^]*- Result: wrong: [^]*nvcc /);
});

test("what a diagnosis cannot take is refused with a way out", async () => {
  const ends = ["--good", "cpu", "--bad", faulty];
  for (const [args, reason] of [
    [["tune", "dgemm/NN/9x9x9/alias:a", "--lib", "cpu"], /own memory, and tune dgemm\/NN\/9x9x9$/m],
    [["bisect", "dgemm/NN/9x9x9/alias:a", ...ends], /no release supports/],
    [["bisect", "sequence/job", ...ends], /`run` its workload/],
    [["tune", "cudss/solve/lap3d:8"], /takes a BLAS call/],
    [["repro", "dgemm/NN/9x9x9/streams:2", "--no-measure"], /leave streams and load out/],
    [["repro", "dgemm/NN/9x9x9/alias:b/beta:0.3", "--no-measure"], /beta 0 or 1/],
  ]) {
    assertRefused(await run(args), reason);
  }
});

test("a repro in place shares the memory, and says that this is unsupported", async () => {
  const out = scratch();
  await run(["repro", "dgemm/NN/9x9x9/alias:b", "--no-measure", "--out", out]);
  assert.match(readFileSync(join(out, "repro.cu"), "utf8"), /c\.gpu = b\.gpu;[^]*auto C = c\.gpu/);
  assert.match(readFileSync(join(out, "report.md"), "utf8"), /does not support that/);
});

const cache = readFileSync(join(buildDir, "CMakeCache.txt"), "utf8");
const nvcc = cache.match(/^CMAKE_CUDA_COMPILER:\w+=(\/.*)$/m)?.[1];

test("a repro of every operation compiles", { skip: !nvcc && "no CUDA Toolkit" }, async () => {
  const suite = join(import.meta.dirname, "../gpu/repros.suite");
  const names = (await run(["cases", suite])).stdout.trim().split("\n");
  assert.equal(new Set(names.map((name) => name.replace(/^[sdcz]|\/.*/g, ""))).size, 9);
  for (const name of names) {
    const cwd = scratch();
    assert.equal((await run(["repro", name, "--no-measure", "--out", cwd])).status, 0);
    const [command] = readFileSync(join(cwd, "report.md"), "utf8").match(/^nvcc .*/m);
    // Optimising would only take time.
    execSync(command.replace("-O2", "-c"), {
      cwd,
      env: { ...process.env, PATH: `${dirname(nvcc)}:${process.env.PATH}` },
    });
    assert.ok(existsSync(join(cwd, "repro")), name);
  }
});
