// Capturing a real process, which writes recorded logs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertRefused, buildDir, projectDir, run, scratch, start } from "./support/programs.js";

const program = [process.execPath, join(import.meta.dirname, "support/logging-program.js")];
const logs = ["pytorch-cublas.log.gz", "pytorch-cublaslt.log.gz"];
const job = [...program, ...logs];
const imported = (await run(["import", ...logs.map((log) => join(projectDir, "tests/logs", log))]))
  .stdout;
const read = (...path) => readFileSync(join(...path), "utf8");

test("the workload goes to a new file, and the program keeps its output", async () => {
  const [cwd, temporary] = [scratch(), scratch()];
  writeFileSync(join(cwd, "job.workload"), "older");
  const env = { TMPDIR: temporary, CUBLASLT_LOG_LEVEL: "0" };
  const { status, stdout, stderr } = await run(["capture", "--", ...job], { cwd, env });
  assert.deepEqual([status, stdout], [0, "trained\n"]);
  assert.match(stderr, /33 calls of \d+ cases are in job-2\.workload/);
  assert.deepEqual([read(cwd, "job.workload"), read(cwd, "job-2.workload")], ["older", imported]);
  assert.deepEqual(readdirSync(temporary), []);
});

test("child processes count too, and kept logs give the same workload", async () => {
  const kept = join(scratch(), "logs");
  const flags = ["--out", "-", "--keep-logs", kept];
  const { stdout, stderr } = await run(["capture", ...flags, "--", ...job, "twice"]);
  assert.match(stderr, /^66 calls/m);
  const files = readdirSync(kept).filter((name) => name.endsWith(".log"));
  const again = await run(["import", ...files], { cwd: kept });
  assert.equal(stdout, `trained\n${again.stdout}`);
  assertRefused(await run(["capture", ...flags, "--", ...job]), /new or empty folder/);
});

test("a program that fails gives its status, and its workload", async () => {
  const cwd = scratch();
  assert.equal((await run(["capture", "--out", "w", "--", ...job, "exit=7"], { cwd })).status, 7);
  assert.equal(read(cwd, "w"), imported);
});

for (const [signal, whom, expected] of [
  ["SIGINT", -1, 130],
  ["SIGTERM", 1, 143],
]) {
  test(`${signal} ends the program, and the workload is kept`, async () => {
    const cwd = scratch();
    const { child, ended } = start(["capture", "--", ...job, "wait"], { cwd, detached: true });
    await once(child.stdout, "data");
    process.kill(whom * child.pid, signal);
    assert.equal((await ended).status, expected);
    assert.equal(read(cwd, "job.workload"), imported);
  });
}

test("the program gets its flags, its input and its other descriptors", () => {
  const script = `echo in | "$0" capture -- sh -c 'cat; echo "$1" >&5' sh --out 5>&1 || true`;
  const blaswatch = join(buildDir, "bin/blaswatch");
  const options = { cwd: scratch(), encoding: "utf8", stdio: "pipe" };
  assert.equal(execFileSync("sh", ["-c", script, blaswatch], options), "in\n--out\n");
});

test("the program's arguments reach it as they were typed", async () => {
  const words = ["[1,2]", "", "--", "--help", "a b", "run"];
  for (const separator of [["--"], []]) {
    const { stdout } = await run(["capture", ...separator, "printf", "<%s>", ...words]);
    assert.equal(stdout, words.map((word) => `<${word}>`).join(""));
  }
  assertRefused(await run(["capture", "--ot", "x", "--", "true"]), /no flag --ot/);
  assertRefused(await run(["capture", "--"]), /no program/);
});

test("the version is that of the file loaded, though the log says v12.3", async () => {
  const cwd = scratch();
  const system = execFileSync("ldd", ["/bin/sh"], { encoding: "utf8" }).match(/(\S+)\/libc\.so\.6/);
  copyFileSync(join(system[1], "libdl.so.2"), join(cwd, "libcublas.so.12.4.5.8"));
  symlinkSync("libcublas.so.12.4.5.8", join(cwd, "libcublas.so.12"));
  const older = [...program, "cublas-12.4.5.8.log.gz", "cublaslt-12.4.5.8.log.gz"];
  await run(["capture", "--", "env", `LD_PRELOAD=${cwd}/libcublas.so.12`, ...older], { cwd });
  assert.match(read(cwd, "job.workload"), /^# cublas: 12\.4\.5\.8\n/);
});

test("what cannot work is refused before the program starts", async () => {
  const cwd = scratch();
  assertRefused(await run(["capture", "--", "no-such-program"], { cwd }), /cannot run no-such/);
  assertRefused(await run(["capture", "--out", ".", "--", "touch", "x"], { cwd }), /is a folder/);
  assertRefused(await run(["capture", "--", "true"], { cwd }), /true logged no cuBLAS call/);
  assert.deepEqual(readdirSync(cwd), []);
});

test("a child that outlives the program counts too", async () => {
  const leavesAChild = ["sh", "-c", '(sleep 0.5; "$@" >/dev/null) &', "sh", ...job];
  assert.equal((await run(["capture", "--out", "-", "--", ...leavesAChild])).stdout, imported);
});
