// Series other than a cuBLAS case's time: the host's metrics, cuDSS, and users' own programs.
import assert from "node:assert/strict";
import { test } from "node:test";

import { madeUpReport, night, serverFor } from "./support/server.js";

const NAMES = Array.from({ length: 12 }, (_, i) => `${i % 2 ? "s" : "d"}gemm/NN/${64 + i}x64x64`);

/** A made-up night whose rounds all have the values of `row`, within 1%. */
function report(day, row, context, names = NAMES) {
  const cases = Object.fromEntries(names.map((name) => [name, [100, 100, 100, 100]]));
  const made = madeUpReport({ date: night(day), ...context }, cases);
  for (const [index, round] of made.benchmarks.entries()) {
    for (const [name, value] of Object.entries({ real_time: 100, cpu_time: 10, ...row })) {
      const isTime = /_(time|us)$/.test(name);
      round[name] = isTime ? value * (1 + 0.01 * Math.sin((day + 1) ** 2 * (index + 1))) : value;
    }
  }
  return made;
}

async function nightsFor(t) {
  const server = await serverFor(t);
  let day = 0;
  async function nights(count, ...words) {
    let id;
    while (count-- > 0) id = await server.push(report(day++, ...words));
    return id;
  }
  return { server, nights, alerts: async (query) => (await server.get("/alerts", query)).alerts };
}

test("host time that rises in every case with a release is one alert", async (t) => {
  const { server, nights, alerts } = await nightsFor(t);
  await nights(8, {});
  const upgraded = { blas_version: "13.1.0.3" };
  const bad = await nights(1, { cpu_time: 16 }, upgraded);
  const last = await nights(1, { cpu_time: 16 }, upgraded);
  const [alert, ...others] = await alerts();
  assert.deepEqual(
    [others, alert.state, alert.metric, alert.run, alert.case_count, alert.cause],
    [[], "open", "host_time", bad, NAMES.length, "build"],
  );
  assert.match(alert.title, /slower in host time$/);
  assert.deepEqual(await alerts({ metric: "time" }), []);
  assert.equal((await server.get(`/runs/${last}/judgement`)).verdict, "slower");
  const question = { from: "12.8", to: "13.0" };
  assert.equal((await server.get("/upgrade", question)).verdict, "safe");
  const { gpus } = await server.get("/upgrade", { ...question, metric: "host_time" });
  assert.deepEqual([gpus[0].verdict, gpus[0].threshold], ["slower", 0.2]);
  await nights(2, {}, { blas_version: "13.3.0.5" });
  assert.equal((await alerts())[0].state, "fixed");
});

test("a busy host, a slower host and a rise under the floor raise nothing", async (t) => {
  const { nights, alerts } = await nightsFor(t);
  await nights(8, { cpu_time: 3 });
  await nights(3, { cpu_time: 9 });
  await nights(1, { cpu_time: 9 }, { remeasures: "9" });
  await nights(3, { cpu_time: 3 });
  await nights(8, { cpu_time: 4.5 });
  await nights(8, { cpu_time: 12 }, { gpu_id: "card-b" });
  assert.deepEqual(await alerts(), []);
});

test("a slowdown of a call that the host waits for is one alert, of its time", async (t) => {
  const { nights, alerts } = await nightsFor(t);
  await nights(8, { cpu_time: 100 });
  await nights(8, { real_time: 200, cpu_time: 200 });
  assert.deepEqual(
    (await alerts()).map((alert) => alert.metric),
    ["time"],
  );
});

test("first calls are a series of the runs that have them", async (t) => {
  const { server, nights, alerts } = await nightsFor(t);
  for (let week = 0; week < 12; week++) {
    await nights(1, { first_call_us: week < 6 ? 50e3 : 90e3 }, {}, [NAMES[0]]);
    await nights(1, {}, {}, [NAMES[0]]);
  }
  const { series } = await server.get("/history", { case: NAMES[0], metric: "first_call" });
  assert.deepEqual([series[0].metric, series[0].points.length], ["first_call", 12]);
  assert.ok(series[0].points.every((point) => point.value_us === point.first_call_us));
  const [alert] = await alerts({ metric: "first_call" });
  assert.match(alert.command, / --first-call --lib /);
  const refused = await server.request("GET", `/history?case=a&metric=speed`);
  assert.match(refused.body.detail, /not a metric/);
});

test("a point has its plain kernel, its rested time and its kernels' resources", async (t) => {
  const { server, nights } = await nightsFor(t);
  const label = "gemm<<<(1,1,1),(32,1,1),0>>>";
  await nights(1, { label, registers_1: 32, occupancy_1: 0.5 });
  const sustained = { rested_us: 90, sm_mhz: 1700, rested_sm_mhz: 1980, power_throttled: 1 };
  await nights(1, { label, registers_1: 64, occupancy_1: 0.25, naive_us: 50, ...sustained });
  const [series] = (await server.get("/history", { case: NAMES[0] })).series;
  const [plain, rich] = series.points;
  assert.deepEqual([plain.naive, plain.sustained], [undefined, undefined]);
  assert.deepEqual([rich.naive.library_loses, rich.sustained.gap], [true, "power"]);
  assert.deepEqual(
    series.points.map((point) => series.launch_lists[point.launches][0].registers),
    [32, 64],
  );
});

test("a user's program has series, alerts and upgrades of its own", async (t) => {
  const { server, nights, alerts } = await nightsFor(t);
  const names = [NAMES[0]];
  await nights(1, {}, {}, names);
  await nights(1, {}, { blas_version: "13.1.0.3" }, names);
  await nights(1, {}, { program: "solver", commit: "a" }, names);
  await nights(
    1,
    { real_time: 200 },
    { program: "solver", blas_version: "13.1.0.3", commit: "b" },
    names,
  );
  const verdict = async (path, query) => (await server.get(path, query)).verdict;
  assert.equal(await verdict("/upgrade", { from: "12.8", to: "13.0" }), "safe");
  assert.equal(
    await verdict("/upgrade", { from: "12.8", to: "13.0", program: "solver" }),
    "slower",
  );
  assert.equal(await verdict("/upgrade", { from: "12.8", to: "13.0", program: "typo" }), "unknown");
  assert.equal(await verdict("/compare", { base: "cuda=12.8", new: "cuda=13.0" }), "safe");
  assert.equal(await verdict("/compare", { base: "commit=a", new: "commit=b" }), "slower");
  assert.equal(
    await verdict("/compare", { base: "cuda=12.8", new: "program=solver,cuda=13.0" }),
    "slower",
  );
  const { series } = await server.get("/history", { case: names[0] });
  assert.deepEqual(
    series.map((one) => one.program),
    [undefined, "solver"],
  );
  const [alert] = await alerts();
  assert.equal(alert.program, "solver");
  assert.match(alert.command, /^blaswatch run dgemm\S+ --exec solver --lib/);
  assert.equal((await server.get("/runs", { selector: "program=solver" })).runs.length, 2);
});

test("cuDSS has series, alerts and upgrades of its own", async (t) => {
  const { server, nights, alerts } = await nightsFor(t);
  const names = ["cudss/solve/grid:32x32x32"];
  const cudss = (version) => ({
    blas_library: "cudss",
    blas_version: version,
    timer: "wall-synced",
  });
  await nights(1, {});
  await nights(1, {}, { blas_version: "13.1.0.3" });
  await nights(1, {}, cudss("0.5.0"), names);
  await nights(1, { real_time: 200 }, cudss("0.7.1"), names);
  const upgrade = (from, to) => server.get("/upgrade", { from, to });
  const own = await upgrade("cudss:0.5", "cudss:0.7");
  assert.deepEqual([own.verdict, own.gpus[0].cases.length], ["slower", 1]);
  const other = await upgrade("12.8", "13.0");
  assert.deepEqual([other.verdict, other.gpus[0].cases.length], ["safe", NAMES.length]);
  const [alert] = await alerts();
  assert.equal(alert.library, "cudss");
  assert.match(alert.command, /^blaswatch run cudss\S+ --lib cudss:0.5.0 --lib cudss:0.7.1/);
});

test("the nearest safe release follows the thresholds and the runs", async (t) => {
  const { server, nights } = await nightsFor(t);
  await nights(1, {}, { blas_version: "12.4.5.8" });
  await nights(1, { real_time: 110 }, { blas_version: "12.8.4.1" });
  await nights(1, { real_time: 200 }, { blas_version: "13.1.0.3" });
  const nearest = async (more) =>
    (await server.get("/upgrade", { from: "12.4", to: "13.0", ...more })).gpus[0].nearest_safe;
  assert.equal(await nearest(), undefined);
  assert.equal(await nearest({ threshold: "20%" }), "cublas:12.8.4.1");
  await server.request("PUT", "/thresholds", { body: { pattern: "*", threshold: "20%" } });
  assert.equal(await nearest(), "cublas:12.8.4.1");
  await nights(1, { real_time: 150 }, { blas_version: "12.8.4.1" });
  assert.equal(await nearest(), undefined);
});
