import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertRefused, fileWith, projectDir } from "./support/programs.js";
import { madeUpReport, night, serverFor } from "./support/server.js";

const BAD = { failure: "error: CUDSS_STATUS_EXECUTION_FAILED" };
const GOOD = [10];
const OLD = "12.4.5.8";
const NEW = "12.8.4.1";

/** A made-up run on card `card` of host node-CARD. */
const runOn = (day, version, gpu, card, cases, more) =>
  madeUpReport(
    {
      date: night(day),
      blas_version: version,
      gpu,
      gpu_id: card,
      host_name: `node-${card}`,
      driver_version: "580.1",
      ...more,
    },
    cases,
  );

test("the recorded wrong result follows the release", async (t) => {
  const server = await serverFor(t);
  for (const version of [OLD, NEW, "13.1.0.3"]) {
    const file = join(projectDir, "data", "side-by-side", `h100-cublas-${version}.json.gz`);
    await server.push(readFileSync(file));
  }
  const name = "matmul/NN/8x1x11528/out:f32/type:f16";
  const answer = await server.get("/failures", { case: "MATMUL/nn/8x1x11528/type:f16/out:f32" });
  assert.deepEqual(
    [answer.case, answer.follows, answer.counts],
    [name, "release", { fails: 2, flaky: 0, works: 1 }],
  );
  assert.match(answer.places[0].failure, /^wrong: /);
  assert.match(answer.summary, /works with cuBLAS 12\.4\.5\.8/);
  const printed = await server.cli(["failures", name]);
  assert.equal(printed.status, 0);
  assert.match(printed.stdout, /\n12\.4\.5\.8 .* works\n[^]*Follows the release/);
  assert.match((await server.cli(["failures"])).stdout, /8x1x11528\S+ +2 +0 +1 +wrong +release/);
  assert.equal((await server.cli(["failures", "sgemm/NN/3x3x77"])).status, 3);
});

test("each run that it asks for settles what was confounded", async (t) => {
  const server = await serverFor(t);
  const names = ["release", "gpu", "machine"];
  const push = (day, version, gpu, card) => {
    const fails = { release: version === NEW, gpu: gpu === "H100", machine: card === "a" };
    const cases = names.map((name) => [name, fails[name] ? BAD : GOOD]);
    return server.push(runOn(day, version, gpu, card, Object.fromEntries(cases)));
  };
  const ask = (name) => server.get("/failures", { case: name });
  await push(1, NEW, "H100", "a");
  assert.match((await ask("gpu")).summary, /^Cannot tell.*has worked nowhere/);
  await push(2, OLD, "H200", "b");
  assert.deepEqual((await ask("gpu")).suspects, names);
  assert.match((await ask("gpu")).next_run, /with cuBLAS 12\.4\.5\.8.* on node-a/);
  await push(3, OLD, "H100", "a");
  assert.equal((await ask("release")).follows, "release");
  const open = await ask("machine");
  assert.deepEqual([open.follows, open.suspects], ["unknown", ["gpu", "machine"]]);
  assert.match(open.next_run, /on another H100/);
  await push(4, NEW, "H100", "c");
  for (const name of names) assert.equal((await ask(name)).follows, name);
});

test("a driver, a combination and a fault everywhere are told apart", async (t) => {
  const server = await serverFor(t);
  let day = 0;
  for (const [gpu, card] of [
    ["H100", "a"],
    ["H100", "b"],
    ["H200", "c"],
  ]) {
    for (const version of [OLD, NEW]) {
      for (const driver of ["570.1", "580.1"]) {
        const cases = {
          driver: driver === "570.1" ? BAD : GOOD,
          both: version === NEW && gpu === "H100" ? BAD : GOOD,
          always: BAD,
          declined: { failure: "unsupported: no such type" },
          fine: GOOD,
        };
        await server.push(runOn(day++, version, gpu, card, cases, { driver_version: driver }));
      }
    }
  }
  const { cases, total } = await server.get("/failures");
  assert.equal(total, 3);
  assert.deepEqual(
    Object.fromEntries(cases.map((one) => [one.case, [one.follows, one.suspects]])),
    {
      driver: ["driver", ["driver"]],
      both: ["combination", ["release+gpu"]],
      always: ["everywhere", []],
    },
  );
  assert.equal((await server.get("/failures", { case: "fine" })).follows, undefined);
  assert.equal((await server.get("/failures", { all: true, limit: 1 })).total, 5);
});

test("a place goes by its newest runs, and one that comes and goes is flaky", async (t) => {
  const server = await serverFor(t);
  const ids = [];
  for (let day = 0; day < 12; day++) {
    const cases = {
      flaky: day % 2 ? BAD : GOOD,
      mended: day < 8 ? BAD : GOOD,
      once: day === 9 ? BAD : GOOD,
    };
    ids.push(await server.push(runOn(day, NEW, "H100", "a", cases)));
    await server.push(runOn(day, NEW, "H100", "b", { flaky: GOOD, mended: GOOD, once: GOOD }));
  }
  const ask = (name) => server.get("/failures", { case: name });
  const flaky = await ask("flaky");
  const { state, runs, failed, run } = flaky.places[0];
  assert.deepEqual([flaky.follows, state, runs, failed, run], ["machine", "flaky", 8, 4, ids[11]]);
  assert.deepEqual((await ask("mended")).counts, { fails: 0, flaky: 0, works: 2 });
  assert.match((await ask("once")).summary, /^Cannot tell.*too seldom/);
  await server.request("PUT", `/runs/${ids[9]}/exclusion`, { body: {} });
  assert.equal((await ask("once")).follows, undefined);
});

test("a card that goes bad is not taken for the release that it runs by then", async (t) => {
  const server = await serverFor(t);
  await server.push(runOn(0, OLD, "H100", "a", { lately: GOOD, long: GOOD, always: GOOD }));
  for (let day = 1; day <= 12; day++) {
    const cases = { lately: day > 9 ? BAD : GOOD, long: day > 2 ? BAD : GOOD, always: BAD };
    await server.push(runOn(day, NEW, "H100", "a", cases));
  }
  const ask = (name) => server.get("/failures", { case: name });
  assert.equal((await ask("always")).follows, "release");
  for (const name of ["lately", "long"]) {
    const answer = await ask(name);
    assert.equal(answer.follows, "unknown", answer.summary);
    assert.match(answer.summary, /It worked there before/);
    assert.match(answer.next_run, /again with cuBLAS 12\.4\.5\.8.* on node-a/);
  }
  await server.push(runOn(13, NEW, "H100", "b", { lately: GOOD, long: GOOD }));
  for (const name of ["lately", "long"]) assert.equal((await ask(name)).follows, "machine");
});

test("a change in a user's program is taken for neither release nor machine", async (t) => {
  const server = await serverFor(t);
  const build = (program_digest) => ({ program: "mine", program_digest });
  const ask = (name) => server.get("/failures", { case: name });
  await server.push(runOn(1, OLD, "H100", "a", { rebuilt: GOOD }, build("1")));
  await server.push(runOn(2, OLD, "H100", "a", { same: GOOD }, build("2")));
  await server.push(runOn(3, NEW, "H100", "a", { rebuilt: BAD, same: BAD }, build("2")));
  assert.equal((await ask("same")).follows, "release");
  assert.match((await ask("rebuilt")).summary, /^Cannot tell.*another build of the program/);
  await server.push(runOn(4, OLD, "H100", "a", { rebuilt: GOOD }, build("3")));
  assert.equal((await ask("rebuilt")).follows, "release");
});

test("a command gives a program the library that it had, or none", async (t) => {
  const server = await serverFor(t);
  const commandOf = async (program, more) => {
    await server.push(runOn(1, "", "H100", "a", { one: BAD }, { program, ...more }));
    return (await server.get("/failures", { case: "one", program })).command;
  };
  assert.equal(
    await commandOf("kernels", { blas_library: "", cuda_version: "12.8.1" }),
    "blaswatch run one --exec kernels",
  );
  assert.equal(
    await commandOf("host", { blas_library: "blis", blas_path: "/opt/libblis.so" }),
    "blaswatch run one --exec host --lib /opt/libblis.so",
  );
  assertRefused(await server.cli(["failures", "--program", "kernel"]), /no run has that/);
});

test("a matrix file's case is asked for as it was run", async (t) => {
  const server = await serverFor(t);
  const file = fileWith("%%MatrixMarket matrix coordinate real symmetric\n1 1 1\n1 1 2\n");
  const typed = `cudss/solve/${file}/limit:1MiB`;
  const name = (await server.cli(["cases", typed])).stdout.trim();
  await server.push(runOn(1, "0.7.1", "H100", "a", { [name]: BAD }, { blas_library: "cudss" }));
  assert.match((await server.cli(["failures", typed])).stdout, /\n0\.7\.1 .* fails: error/);
  assertRefused(await server.cli(["failures", "cudss/solve/absent.mtx"]), /there is no file/);
});

test("a run that is also a session's first library counts once", async (t) => {
  const server = await serverFor(t);
  const session = (index) => ({ session_id: "s", session_index: index });
  await server.push(runOn(1, OLD, "H100", "a", { one: GOOD }, session("0")));
  await server.push(runOn(1, NEW, "H100", "a", { one: BAD }, session("1")));
  await server.push(runOn(2, OLD, "H100", "a", { one: GOOD }, { session_index: "0" }));
  const { places } = await server.get("/failures", { case: "one" });
  assert.deepEqual(
    places.map((place) => place.runs),
    [1, 2],
  );
});

test("fresh rounds that work make a failure flaky", async (t) => {
  const server = await serverFor(t);
  await server.push(runOn(1, NEW, "H100", "a", { one: BAD, two: BAD }));
  await server.push(runOn(2, NEW, "H100", "a", { one: GOOD }, { remeasures: "1" }));
  const { cases } = await server.get("/failures", { places: true });
  assert.deepEqual(
    cases.map((one) => one.places[0].state),
    ["flaky", "fails"],
  );
  assert.match(cases[0].summary, /fails at times .*, and no place is spared/);
});

test("cases in place make a map, and neither a list of faults nor an alert", async (t) => {
  const server = await serverFor(t);
  const [right, wrong] = ["dgemm/NN/512x512x512/alias:a", "dgemm/NN/513x513x513/alias:a"];
  let run;
  for (const [day, version] of [OLD, NEW, NEW].entries()) {
    const cases = { [right]: [10 + 10 * day], [wrong]: { failure: "wrong: C(0,0) is 1, not 2" } };
    run = await server.push(runOn(day, version, "H100", "a", cases));
  }
  assert.equal((await server.get("/failures")).total, 0);
  const map = await server.get("/failures", { q: "alias:", all: true, places: true });
  assert.deepEqual(
    map.cases.map((one) => [one.case, one.in_place, one.places.map((place) => place.state)]),
    [
      [right, true, ["works", "works"]],
      [wrong, true, ["fails", "fails"]],
    ],
  );
  assert.deepEqual((await server.get("/alerts")).alerts, []);
  assert.equal((await server.get(`/runs/${run}/judgement`, { fail_on: "live" })).verdict, "safe");
  assert.equal((await server.get(`/runs/${run}`)).failed[0].in_place, true);
});

test("machines without a card's id are told by their hosts, and libraries never mix", async (t) => {
  const server = await serverFor(t);
  const name = "sgemm/NN/8x8x8";
  const cpu = (host) => ({ blas_library: "openblas", gpu_id: "", host_name: host });
  await server.push(runOn(1, "0.3.30", "EPYC", "", { [name]: BAD }, cpu("x")));
  await server.push(runOn(2, "0.3.30", "EPYC", "", { [name]: GOOD }, cpu("y")));
  await server.push(runOn(3, NEW, "H100", "a", { [name]: GOOD }));
  const answer = await server.get("/failures", { case: name });
  assert.deepEqual([answer.library, answer.follows], ["openblas", "machine"]);
  assert.equal(answer.command, `blaswatch run ${name} --lib cpu`);
  const other = await server.get("/failures", { case: name, library: "cuBLAS" });
  assert.deepEqual(other.counts, { fails: 0, flaky: 0, works: 1 });
});
