// Asking a server that holds the recordings, from the command line.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { assertRefused, fileWith, projectDir, recording, run } from "./support/programs.js";
import { serverFor, startServer } from "./support/server.js";

const server = await startServer();
after(server.stop);
const pushed = await server.cli(["push", join(projectDir, "data/recordings")]);
assert.equal(pushed.stdout, "1\n2\n3\n4\n5\n6\n", pushed.stderr);

const upgrade = (from, to, ...more) =>
  server.cli(["upgrade", "--gpu", "H100", "--from", from, "--to", to, ...more]);

test("CUDA 12.8 to 13.0 is slower on an H100, and the worst case shows its kernels", async () => {
  const { status, stdout } = await upgrade("12.8", "13.0");
  assert.equal(status, 1);
  for (const text of ["csymm/RL/257x257", "sm90_xmma_symm_l_r", "magma_", "13.1.0.3"]) {
    assert.ok(stdout.includes(text), `${text} in ${stdout}`);
  }
});

test("13.0 to 13.2 is safe, with the second card's run stored too", async () => {
  const { status, stdout } = await upgrade("13.0", "13.2", "--format", "json");
  assert.deepEqual([status, JSON.parse(stdout).verdict], [0, "safe"]);
});

test("a version that nobody measured is unknown", async () => {
  const { status, stdout } = await upgrade("13.0", "14.7");
  assert.equal(status, 3);
  assert.match(
    stdout,
    /To measure it: blaswatch run default --lib cuda:13.0 --lib cuda:14.7 --set track=from-13.0$/m,
  );
});

test("an answer of nobody points to a program's runs, or cuDSS's", async (t) => {
  const own = await serverFor(t);
  await own.cli(["push", ...["cudss", "own-benchmarks"].map((of) => join(projectDir, "data", of))]);
  const ask = async (from, to, ...more) =>
    (await own.cli(["upgrade", "--from", from, "--to", to, ...more])).stdout;
  for (const more of [[], ["--gpu", "H200"], ["--program", "slip"]]) {
    const answer = await ask("12.4", "12.8", ...more);
    const [, program] = /both are of (\S+): name it with --program/.exec(answer) ?? [];
    assert.ok(program, answer);
    assert.doesNotMatch(await ask("12.4", "12.8", "--program", program), /nobody|--program/);
  }
  assert.match(await ask("0.5", "0.7"), /nobody.* as in cudss:0\.7\.1.*cudss:0\.5\.0/);
  assert.doesNotMatch(await ask("cudss:0.5", "cudss:0.7"), /nobody|For cuDSS/);
  assert.doesNotMatch(await ask("12.4", "14.7"), /--program/);
});

test("a workload is a file here, or a name on the server", async () => {
  const unharmed = fileWith("sgemm/NN/1024x1024x1024 1000\ncsymm/RL/257x257 1\n");
  assert.equal((await upgrade("12.8", "13.0", "--workload", unharmed)).status, 0);
  await server.request("PUT", "/workloads/solver", { body: "csymm/RL/257x257 1000\n" });
  assert.equal((await upgrade("12.8", "13.0", "--workload", "solver")).status, 1);
  assertRefused(await upgrade("12.8", "13.0", "--workload", "absent"), /absent/);
  assertRefused(await upgrade("12.8", "13.0", "--workload", fileWith("sgem/NN/1x1x1")), /line 1/);
});

test("selectors give the verdicts that the same runs give as files", async () => {
  const flags = ["--threshold", "20%", "--limit", "5", "--format", "csv"];
  const files = ["h100-cublas-12.8.4.1", "h100-cublas-13.1.0.3"].map(recording);
  const here = await run(["compare", ...files, ...flags]);
  const there = await server.cli(["compare", "gpu=H100 80GB,cuda=12.8", "3", ...flags]);
  const verdicts = ({ stdout }) => stdout.split("\n").map((row) => row.split(",", 2));
  assert.deepEqual([there.status, verdicts(there)], [1, verdicts(here)]);
  assert.equal(here.stdout.trim().split("\n").length, 6);
});
