// The tarball on a machine that has glibc 2.28 and nothing else, not even a shell.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { launchBrowser, openTab } from "../e2e/support/browser.js";
import { assertRefused, recording, scratch } from "../e2e/support/programs.js";
import { serverFor } from "../e2e/support/server.js";
import { bareMachine, buildEnv, sh } from "./machine.js";

const machine = bareMachine();

function installOpenBlas(t) {
  for (const name of ["libopenblas.so.0", "libgfortran.so.5", "libquadmath.so.0"]) {
    machine.put(t, `/lib64/${name}`, readFileSync(join(buildEnv, "lib", name)));
  }
}

test("it says what it lacks", async () => {
  assertRefused(await machine.blaswatch(["run", "quick", "--lib", "cpu"]), /install OpenBLAS/);
  assertRefused(await machine.blaswatch(["run", "quick"]), /no cuBLAS.*--lib/);
  const fetching = await machine.blaswatch(["libs", "fetch", "12.8"]);
  assert.match(fetching.stderr, /needs micromamba, mamba or conda/);
  assert.equal(fetching.status, 2);
});

test("it measures, serves, pushes, compares and shows the dashboard", async (t) => {
  installOpenBlas(t);
  const server = await serverFor(t, {
    ...machine.options(),
    db: "/tmp/history.db",
    args: ["--public-read"],
  });
  const env = { BLASWATCH_SERVER: server.url, BLASWATCH_TOKEN: server.token };
  const succeed = async (args, more) => {
    const { status, stderr } = await machine.blaswatch(args, more);
    assert.equal(status, 0, stderr);
  };
  for (const major of ["12", "13"]) {
    const args = ["run", "sgemm/NN/64x64x64", "--lib", "cpu", "--out", `cuda${major}.json`];
    await succeed(args, { BLASWATCH_BENCH_CUDA: major });
  }
  machine.put(t, "/tmp/old.json.gz", readFileSync(recording("h100-cublas-12.8.4.1")));
  machine.put(t, "/tmp/new.json.gz", readFileSync(recording("h100-cublas-13.1.0.3")));
  await succeed(["push", "cuda12.json", "cuda13.json", "old.json.gz", "new.json.gz"], env);
  const { series } = await server.get("/history", { case: "sgemm/NN/64x64x64" });
  assert.ok(series.some(({ gpu, points }) => !gpu.includes("H100") && points[0].gflops > 0));

  for (const sides of [
    ["old.json.gz", "new.json.gz"],
    ["cuda=12.8", "cuda=13.0"],
  ]) {
    const { status, stdout } = await machine.blaswatch(["compare", ...sides], env);
    assert.match(stdout, /csymm\/RL\/257x257/);
    assert.equal(status, 1);
  }

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { page, visit, faults } = await openTab(browser, server.url);
  await visit("runs");
  assert.match(await page.locator("main").innerText(), /H100/);
  assert.deepEqual(faults, []);
});

test("other copies of its libraries in LD_LIBRARY_PATH stay out", async (t) => {
  installOpenBlas(t);
  for (const name of ["libbenchmark.so.1", "libsqlite3.so.0", "libcupti.so.12", "libssl.so.3"]) {
    machine.put(t, `/other/${name}`, "no library: a program that loads it cannot start");
  }
  const env = { LD_LIBRARY_PATH: "/other" };
  const { status, stderr } = await machine.blaswatch(["run", "sgemv/N/8x8", "--lib", "cpu"], env);
  assert.equal(status, 0, stderr);
});

test("https trusts the machine's certificate authorities, and only those", async (t) => {
  const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(scratch(), name));
  const request =
    "req -x509 -newkey ed25519 -nodes -subj /CN=a -addext subjectAltName=IP:127.0.0.1";
  sh("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "pipe" });
  machine.put(t, "/tmp/key.pem", readFileSync(key));
  machine.put(t, "/tmp/chain.pem", readFileSync(certificate));
  const server = await serverFor(t, {
    ...machine.options(),
    db: "/tmp/tls.db",
    args: ["--tls-cert", "chain.pem", "--tls-key", "key.pem"],
  });
  const ask = () =>
    machine.blaswatch(["runs", "list", "--server", server.url], { BLASWATCH_TOKEN: server.token });

  // Anyone might make this folder on a user's machine.
  machine.put(t, join(buildEnv, "ssl/cert.pem"), readFileSync(certificate));
  assertRefused(await ask(), /certificate/);
  for (const file of [
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
  ]) {
    await t.test(file, async (t) => {
      machine.put(t, file, readFileSync(certificate));
      const { status, stderr } = await ask();
      assert.equal(status, 0, stderr);
    });
  }
});

test("the driver and the GPUs choose the bench", async (t) => {
  const chosen = async (env) =>
    /CUDA (\d+)/.exec((await machine.bench(["--version"], env)).stdout)[1];
  function installDriver(cuda) {
    const library = join(scratch(), "libcuda.so.1");
    sh(join(buildEnv, "bin/gcc"), ["-shared", "-fPIC", "-xc", "-", "-o", library], {
      input: `int cuDriverGetVersion(int* version) { *version = ${cuda}; return 0; }`,
    });
    machine.put(t, "/lib64/libcuda.so.1", readFileSync(library));
  }
  const installGpu = (slot, id) =>
    machine.put(t, `/sys/bus/pci/drivers/nvidia/0000:${slot}:00.0/device`, `${id}\n`);

  assert.equal(await chosen(), "12");
  for (const [cuda, major] of [
    [12000, "12"],
    [12090, "12"],
    [14000, "13"],
    [13000, "13"],
  ]) {
    installDriver(cuda);
    assert.equal(await chosen(), major, `a driver for ${cuda}`);
  }
  installGpu("17", "0x1eb8"); // T4
  assert.equal(await chosen(), "13");
  installGpu("3b", "0x1db1"); // V100
  assert.equal(await chosen(), "12");
  assert.equal(await chosen({ BLASWATCH_BENCH_CUDA: "13" }), "13");
  const refused = await machine.bench([], { BLASWATCH_BENCH_CUDA: "../11" });
  assert.match(refused.stderr, /takes 12 or 13/);
  assert.equal(refused.status, 2);
});
