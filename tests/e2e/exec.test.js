import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { assertRefused, buildDir, run, scratch, start } from "./support/programs.js";
import { serverFor } from "./support/server.js";

const plain = join(buildDir, "tests/plain_benchmarks");
const probed = join(buildDir, "tests/probed_benchmarks");
const faulty = join(buildDir, "tests/libfaulty_blas.so");
const only = (filter) => ["--", `--benchmark_filter=${filter}`];
const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const byName = (report) => Object.groupBy(report.benchmarks, (row) => row.name);
const noGpu = { CUDA_VISIBLE_DEVICES: "-1" };

async function measure(args, { program = plain, ...options } = {}) {
  const cwd = scratch();
  const ended = await run(["run", "--exec", program, "--out", "out.json", ...args], {
    cwd,
    ...options,
  });
  assert.notEqual(ended.status, 2, ended.stderr);
  const report = read(join(cwd, "out.json"));
  return { ...ended, cwd, context: report.context, rows: byName(report) };
}

function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("each round is a process, whatever the names, the repetitions and the printing", async () => {
  const { status, stdout, stderr, context, rows } = await measure([
    ...["--rounds", "2", ...only("^name/"), "--banner", "--benchmark_format=csv"],
    "--benchmark_enable_random_interleaving=true",
  ]);
  assert.equal(status, 0, stderr);
  const times = Object.entries(rows).map(([name, rounds]) => {
    assert.equal(new Set(rounds.map((round) => round.pid)).size, 2, name);
    return [name, ...rounds.map((round) => Math.round(round.real_time))];
  });
  assert.deepEqual(times, [
    ["name/a.c", 1, 1],
    ["name/abc", 2, 2],
    ['name/T<int[2], (x|y)*>+?{1}^$\\ "é"', 3, 3],
    ["name/twice/iterations:10/manual_time/in_full", 4, 4],
    ["name/twice/iterations:20/manual_time/in_full", 5, 5],
    ["name/repeated", 6, 6],
    ["name/aggregated", 7, 7],
    ["name/chatty", 8, 8],
  ]);
  assert.doesNotMatch(stdout + stderr, /xxx|loading/);
  assert.equal(context.program, "plain_benchmarks");
  assert.equal(context.timer, "google-benchmark");
  assert.equal(context.blas_library, "openblas");
  assert.match(context.gpu, /\(CPU\)$/);
});

test("benchmarks can be named, and only those in doubt get further rounds", async () => {
  const { rows } = await measure(["doubt", "name/a.c"]);
  assert.deepEqual(Object.keys(rows), ["name/a.c", "doubt/steady", "doubt/noisy"]);
  assert.equal(rows["doubt/steady"].length, 4);
  assert.equal(rows["doubt/noisy"].length, 8);
});

test("the words after -- reach the program as typed", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "show"), `#!/bin/sh\nprintf '%s\\n' "$@" >words\n`, { mode: 0o755 });
  const words = ["[1,2]", "", "a b", "--lib", "--", "run"];
  await run(["run", "--exec", "show", "--", ...words], { cwd });
  assert.deepEqual(readFileSync(join(cwd, "words"), "utf8").split("\n").slice(0, 6), words);
});

test("a crash is one benchmark's result, and is not held against the next", async () => {
  const { status, rows } = await measure(["--rounds", "2", ...only("^bad/")]);
  assert.equal(status, 1);
  assert.match(rows["bad/segfaults"][0].error_message, /^crashed: Segmentation fault$/);
  assert.match(rows["bad/throws"][0].error_message, /^crashed: Aborted: .*no such tensor/);
  assert.match(rows["bad/exits"][0].error_message, /^crashed: it ended the process/);
  assert.match(rows["bad/poisons"][0].error_message, /^error: illegal address/);
  for (const name of ["bad/before", "bad/after"]) {
    assert.deepEqual(
      rows[name].map((row) => row.error_message),
      [undefined, undefined],
    );
  }
});

test("a hang is one benchmark's result, and ends even behind a script", async () => {
  const program = join(scratch(), "my script");
  writeFileSync(program, `#!/bin/sh\n"${plain}" "$@"\nexit\n`, { mode: 0o755 });
  const { rows, cwd } = await measure(["--rounds", "1", "--timeout", "0.5", ...only("^slow/")], {
    program,
  });
  assert.match(rows["slow/hangs"][0].error_message, /^timeout: /);
  assert.equal(rows["slow/after"][0].real_time, 1);
  const hung = readFileSync(join(cwd, "hanging"), "utf8").trim().split("\n");
  assert.deepEqual(hung.filter(isAlive), []);
});

test("Ctrl-C keeps what the running process has measured, and leaves nothing behind", async () => {
  const [cwd, TMPDIR] = [scratch(), scratch()];
  const args = ["run", "--exec", plain, "--out", "out.json", ...only("^slow/")];
  const { child, ended } = start(args, { cwd, env: { TMPDIR } });
  while (!existsSync(join(cwd, "hanging")) && child.exitCode === null) {
    await sleep(20);
  }
  child.kill("SIGINT");
  assert.equal((await ended).status, 3);
  const report = read(join(cwd, "out.json"));
  assert.equal(report.context.interrupted, "true");
  assert.deepEqual(Object.keys(byName(report)), ["slow/before"]);
  assert.deepEqual(readdirSync(TMPDIR), []);
});

test("each library is really loaded, against an RPATH and from any folder", async () => {
  const folder = join(scratch(), "a b:c");
  mkdirSync(folder);
  copyFileSync(faulty, join(folder, "libother.so"));
  const libraries = ["--lib", "cpu", "--lib", join(folder, "libother.so")];
  const { status, stdout, stderr } = await run(
    ["run", "--exec", plain, ...libraries, "--rounds", "2", "--format", "json", ...only("^gemm")],
    { env: { FAULTY_BLAS: "crash:64" } },
  );
  assert.equal(status, 1, stderr);
  const cases = Object.fromEntries(JSON.parse(stdout).cases.map((one) => [one.case, one]));
  assert.equal(cases["gemm/64"].verdict, "broken");
  assert.ok(cases["gemm/32"].new.time_us > 0);
});

test("runs are pushed, and two programs' benchmarks of one name keep apart", async (t) => {
  const server = await serverFor(t);
  const other = join(scratch(), "other");
  symlinkSync(plain, other);
  for (const program of [plain, other]) {
    const args = ["run", "name/abc", "--exec", program, "--rounds", "2", "--server", server.url];
    const { status, stderr } = await run(args, { env: { BLASWATCH_TOKEN: server.token } });
    assert.ok(status === 0 || status === 3, stderr);
  }
  const { body } = await server.request("GET", "/history", { query: { case: "name/abc" } });
  assert.deepEqual(body.series.map((series) => [series.program, series.points.length]).sort(), [
    ["other", 1],
    ["plain_benchmarks", 1],
  ]);
});

test("a report tells one build of a program from another, even behind a script", async () => {
  const [copy, script] = [join(scratch(), "copy"), join(scratch(), "script")];
  copyFileSync(plain, copy);
  writeFileSync(script, `#!/bin/sh\nexec "${copy}" "$@"\n`, { mode: 0o755 });
  const digestOf = async (program) =>
    (await measure(["name/abc", "--rounds", "1"], { program })).context.program_digest;
  const first = await digestOf(plain);
  assert.equal(await digestOf(script), first);
  appendFileSync(copy, "rebuilt");
  assert.notEqual(await digestOf(script), first);
});

test("a BLAS that --lib cannot replace is refused", async () => {
  const build = (output, input, ...flags) =>
    execFileSync("cc", ["-o", output, "-xc", "-", ...flags], { input });
  const folder = scratch();
  const blas = "void sgemm_(void) {}";
  build(join(folder, "libblas.so"), blas, "-shared", "-fPIC");
  const calls = {
    inside: "sgemm_();",
    opened: `((void (*)(void))dlsym(dlopen("${folder}/libblas.so", RTLD_NOW), "sgemm_"))();`,
  };
  for (const [name, call] of Object.entries(calls)) {
    const source = `#include <dlfcn.h>\n#include <stdio.h>\n#include <string.h>\n${blas}
      int main(int argc, char** argv) {
        ${call}
        while (--argc) if (strstr(argv[argc], "filter")) return 0;
        puts("gemm");
      }`;
    build(join(folder, name), source, "-ldl");
    const ended = await run(["run", "--exec", join(folder, name), "--lib", "cpu"]);
    assertRefused(ended, /takes no function from a shared CPU BLAS/);
  }
});

test("what cannot be measured as asked is refused", async () => {
  const refusals = [
    [["--exec", probed, "--lib", "cpu"], /takes no function from a shared CPU BLAS/],
    [["--exec", "./absent"], /^blaswatch: \.\/absent: there is no such program/],
    [["--exec", "true"], /lists no benchmark/],
    [["--exec", plain, ...only("absent")], /lists no benchmark .*absent/],
    [["--exec", plain, "quick"], /has no benchmark 'quick'/],
    [["--exec", plain, "--", "--benchmark_out=mine.json"], /save the report with --out/],
    [["--exec", plain, "--benchmark_filter=a"], /there is no flag --benchmark_filter/],
    [["quick", "--", "a"], /give --exec PROGRAM/],
    [["--exec", plain, "--naive"], /excludes/],
  ];
  await Promise.all(
    refusals.map(async ([args, reason]) => assertRefused(await run(["run", ...args]), reason)),
  );
});

test("a program that wants a GPU and has none never passes", async () => {
  for (const args of [[plain, "cuda/ignores_errors"], [probed]]) {
    const { status, stderr } = await run(["run", "--rounds", "1", "--exec", ...args], {
      env: noGpu,
    });
    assert.match(stderr, /needs a GPU, but /);
    assert.equal(status, 2);
  }
});

test("without a GPU the header's benchmarks fail, and those on the host run", async () => {
  const { status, stdout } = await run(["--benchmark_format=json"], {
    program: probed,
    env: noGpu,
  });
  assert.equal(status, 1);
  const { context, benchmarks } = JSON.parse(stdout);
  assert.equal(context.program, "probed_benchmarks");
  assert.equal(context.timer, "cupti-span");
  assert.equal(context.gpu, undefined);
  assert.match(benchmarks[0].error_message, /nvidia-smi|no GPU timer/);
  assert.equal(benchmarks[1].iterations, 1000);
});

test(
  "the probe brings no library of ours into a program",
  { skip: "BLASWATCH_SANITIZED" in process.env },
  () => {
    const loaded = execFileSync("ldd", [join(buildDir, "lib/libblaswatch_probe.so")], {
      encoding: "utf8",
    });
    assert.match(loaded, /libc\.so/);
    assert.doesNotMatch(loaded, /libstdc\+\+|libfmt|libz\.|libbenchmark/);
  },
);
