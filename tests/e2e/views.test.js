// The routes of server/views. The support code holds each answer against schema/openapi.json.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { madeUpReport, night, serverFor, startServer } from "./support/server.js";

const H100 = "NVIDIA H100 80GB HBM3";
const server = await startServer();
after(server.stop);
const runs = await server.pushRecordings();

test("an empty server answers every view, and only to a token", async (t) => {
  const empty = await serverFor(t);
  for (const [path, list, query] of [
    ["/catalog", "gpus"],
    ["/standings", "standings"],
    ["/cases", "cases"],
    ["/kernels", "kernels", { gpu: "H100" }],
    ["/sweeps", "sweeps"],
    ["/sweep", "lines", { pattern: "sgemm/NN/8x8xk" }],
    ["/roofline", "classes", { gpu: "H100" }],
    ["/fleet", "gpus"],
  ]) {
    assert.deepEqual((await empty.get(path, query))[list], [], path);
    assert.equal((await empty.request("GET", path, { query, token: null })).status, 401, path);
  }
});

test("the catalog orders releases by number, and names the GPUs that have gone quiet", async (t) => {
  const own = await serverFor(t);
  const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
  for (const [gpu, blas_version, hours] of [
    ["Busy", "12.10.0.1", 99],
    ["Busy", "12.9.1.4", 30],
    ["Silent", "12.9.1.4", 40],
  ]) {
    await own.push(madeUpReport({ gpu, blas_version, date: hoursAgo(hours) }, { a: [1] }));
  }
  const { gpus, boards } = await own.get("/catalog");
  assert.deepEqual(
    gpus.map(({ gpu, quiet }, index) => [gpu, quiet, boards[0].gpus[index].releases]),
    [
      ["Busy", false, ["cublas:12.9.1.4", "cublas:12.10.0.1"]],
      ["Silent", true, ["cublas:12.9.1.4"]],
    ],
  );
});

test("each standing is what /upgrade says of that move", async () => {
  for (const [query, cells] of [
    [{}, 3],
    [{ against: "cublas:13.1.0.3" }, 3],
    [{ newest: 1 }, 1],
  ]) {
    const { standings } = await server.get("/standings", query);
    assert.equal(standings.length, cells);
    for (const { gpu, base, release, verdict, counts, ratio } of standings) {
      const answer = await server.get("/upgrade", { gpu, from: base, to: release, limit: 0 });
      const [full] = answer.gpus;
      assert.deepEqual([verdict, counts, ratio], [answer.verdict, full.counts, full.ratio]);
    }
  }
});

test("a standing follows new runs, exclusions and thresholds", async (t) => {
  const own = await serverFor(t);
  const push = (blas_version, date, time, timer = "cupti-span") =>
    own.push(
      madeUpReport(
        { blas_version, date, timer },
        { "sgemm/NN/8x8x8": [0, 1, 2, 3].map((i) => time + i / 100) },
      ),
    );
  const verdict = async () => (await own.get("/standings")).standings.at(-1).verdict;
  await push("12.8.4.1", "2026-01-01", 100);
  await push("13.1.0.3", "2026-01-02", 100);
  assert.equal(await verdict(), "safe");
  const slow = await push("13.1.0.3", "2026-01-03", 150);
  assert.equal(await verdict(), "slower");
  await own.request("PUT", "/thresholds", { body: { pattern: "sgemm/*", threshold: "90%" } });
  assert.equal(await verdict(), "safe");
  await own.request("DELETE", "/thresholds", { query: { pattern: "sgemm/*" } });
  assert.equal(await verdict(), "slower");
  await own.request("PUT", `/runs/${slow}/exclusion`);
  assert.equal(await verdict(), "safe");
  await push("13.3.0.5", "2026-01-04", 100, "another");
  assert.equal(await verdict(), "unknown");
});

test("a standing follows the older nights that tell a case's noise", async (t) => {
  const own = await serverFor(t);
  const push = (blas_version, n, time) =>
    own.push(
      madeUpReport(
        { blas_version, date: night(n) },
        { "sgemm/NN/8x8x8": [0, 1, 2, 3].map((i) => time + i / 100) },
      ),
    );
  const verdicts = async () => [
    (await own.get("/standings")).standings[0].verdict,
    (await own.get("/upgrade", { from: "12.8", to: "13.0" })).verdict,
  ];
  await push("12.8.4.1", 10, 100);
  await push("13.1.0.3", 11, 110);
  assert.deepEqual(await verdicts(), ["slower", "slower"]);
  for (let n = 0; n < 10; n++) await push("12.8.4.1", n, n % 2 ? 85 : 115);
  assert.deepEqual(await verdicts(), ["unknown", "unknown"]);
});

test("search wants every word, and puts whole sizes and types first", async () => {
  const find = async (q, limit = 100) => (await server.get("/cases", { q, limit })).cases;
  const found = await find(" CGEMM,  32768 ");
  assert.ok(found.includes("cgemm/NN/32768x128x512"));
  assert.ok(found.every((name) => name.startsWith("cgemm/") && name.includes("32768")));
  assert.match((await find("f16"))[0], /type:f16$/);
  assert.match((await find("sgemm 32"))[0], /[/x]32(x|$)/);
  assert.deepEqual(await find("GemmEx/nn/8x8x8/type:f16/batch:16384"), [
    "gemmex/NN/8x8x8/batch:16384/type:f16",
  ]);
  assert.deepEqual(await find("%"), []);
  const { total, routines, cases } = await server.get("/cases", { limit: 0 });
  assert.deepEqual([total, cases], [1000, []]);
  for (const routine of routines) {
    assert.equal((await find(`${routine.name}/`, 1000)).length, routine.cases);
  }
  assert.ok(routines.some(({ name }) => name === "csymm"));
});

test("search forgets a case when its last run is deleted", async (t) => {
  const own = await serverFor(t);
  await own.push(madeUpReport({ date: night(0) }, { kept: [1] }));
  const both = { kept: [1], gone: [1] };
  const ids = [];
  for (const n of [1, 2]) ids.push(await own.push(madeUpReport({ date: night(n) }, both)));
  for (const id of ids) {
    assert.deepEqual((await own.get("/cases")).cases, ["gone", "kept"]);
    await own.request("DELETE", `/runs/${id}`);
  }
  assert.deepEqual((await own.get("/cases")).cases, ["kept"]);
});

test("a case is described, and another benchmark's name is left as it is", async () => {
  assert.deepEqual(await server.get("/case", { name: "SGEMM/nn/256x256x64" }), {
    case: "sgemm/NN/256x256x64",
    arguments: "transa N, transb N, m 256, n 256, k 64",
    flops: 2 * 256 * 256 * 64,
    bytes: 4 * (2 * 256 * 64 + 256 * 256),
    sweep: "sgemm/NN/256x256xk",
  });
  assert.deepEqual(await server.get("/case", { name: "BM_Sort/8" }), { case: "BM_Sort/8" });
});

test("a kernel change is told from a rename", async () => {
  const between = { base: runs[1], new: runs[2] };
  const changed = await server.get("/kernel-change", { ...between, case: "csymm/RL/257x257" });
  assert.deepEqual([changed.change, changed.base.length, changed.new.length], ["kernel", 1, 7]);
  const renamed = await server.get("/kernel-change", {
    ...between,
    case: "gemmex/NN/4096x4096x4096/type:f16",
  });
  assert.notEqual(renamed.base.at(-1).name, renamed.new.at(-1).name);
  assert.equal(renamed.change, "none");
  const query = { ...between, case: "sgemm/NN/7x7x7" };
  assert.equal((await server.request("GET", "/kernel-change", { query })).status, 404);
});

test("a kernel is found by any of its names, with the cases that it serves", async () => {
  const { releases, kernels } = await server.get("/kernels", { gpu: "H100" });
  assert.equal(releases.length, 4);
  const renamed = kernels.find(({ names }) => names.length > 1 && names[0].startsWith("nvjet"));
  for (const kernel of renamed.names) {
    const one = await server.get("/kernels", { gpu: "H100", kernel });
    assert.deepEqual(one.kernels, [renamed]);
    assert.deepEqual(
      releases.map((_, at) => one.cases.filter(({ served }) => served[at]).length),
      renamed.counts,
    );
  }
  assert.deepEqual((await server.get("/kernels", { gpu: "H100", kernel: "none" })).cases, []);
});

test("sweeps are found among the measured cases, and each pattern gives its cases", async () => {
  const { sweeps } = await server.get("/sweeps", { gpu: "H200" });
  const axesOf = (pattern) => sweeps.find((sweep) => sweep.pattern === pattern)?.axes;
  assert.deepEqual(
    ["sgemm/NN/256x256xk", "sgemm/NN/nxnxn", "gemmex/TN/mxnx4096/type:f16", "sgemm/NN/mx256xk"].map(
      axesOf,
    ),
    [1, 1, 2, undefined],
  );
  for (const { pattern, cases } of sweeps) {
    const { lines } = await server.get("/sweep", { pattern, gpu: "H200" });
    assert.equal(lines[0].points.length, cases, pattern);
  }
});

test("a sweep has a line for each release or GPU, in the order of its sizes", async () => {
  const pattern = "SGEMM/nn/256x256xM";
  const byRelease = await server.get("/sweep", { pattern, gpu: "H100" });
  assert.equal(byRelease.lines.length, 4);
  const { points } = byRelease.lines[0];
  assert.deepEqual(
    points.slice(0, 3).map(({ sizes }) => sizes),
    [[64], [65], [128]],
  );
  assert.ok(new Set(points.map((point) => point.kernel_set)).size > 1);
  const byGpu = await server.get("/sweep", { pattern, release: "cublas:13.1.0.3" });
  assert.deepEqual(
    byGpu.lines.map(({ gpu }) => gpu),
    [H100, "NVIDIA H200"],
  );
});

test("a sweep takes each case from its newest run, under one timer", async (t) => {
  const own = await serverFor(t);
  const [a, b, c] = [1, 2, 3].map((k) => `sgemm/NN/8x8x${k}`);
  await own.push(madeUpReport({ date: "2026-01-03" }, { [a]: [3] }));
  await own.push(madeUpReport({ date: "2026-01-02" }, { [a]: [2], [b]: [2] }));
  await own.push(madeUpReport({ date: "2026-01-01", timer: "another" }, { [c]: [1] }));
  const { lines } = await own.get("/sweep", { pattern: "sgemm/NN/8x8xk" });
  assert.deepEqual(
    lines[0].points.map((point) => [point.case, point.time_us]),
    [
      [a, 3],
      [b, 2],
    ],
  );
});

test("no sweep, and no kernel's case, sets two timers' times side by side", async (t) => {
  const own = await serverFor(t);
  const push = (n, blas_version, timer, time) =>
    own.push(
      madeUpReport(
        { date: night(n), blas_version, timer },
        { "sgemm/NN/8x8x8": { times: [time], label: "k<<<(1,1,1),(1,1,1),0>>>" } },
      ),
    );
  await push(0, "12.8.4.1", "old", 1);
  await push(1, "13.1.0.3", "old", 2);
  await push(2, "13.1.0.3", "new", 3);
  async function sweep(query) {
    const { timer, timers, lines } = await own.get("/sweep", {
      pattern: "sgemm/NN/8x8xk",
      ...query,
    });
    assert.deepEqual(timers, ["new", "old"]);
    return [timer, ...lines.map(({ points }) => points[0].time_us)];
  }
  assert.deepEqual(await sweep(), ["old", 1, 2]);
  assert.deepEqual(await sweep({ timer: "new" }), ["new", 3]);
  assert.deepEqual(await sweep({ release: "cublas:13.1.0.3" }), ["new", 3]);
  const { cases } = await own.get("/kernels", { gpu: "Made-up", kernel: "k" });
  assert.deepEqual(cases, [{ case: "sgemm/NN/8x8x8", served: [true, true], time_us: [1, 2] }]);
});

test("a report without a GFLOPS counter is plotted from its times", async (t) => {
  const own = await serverFor(t);
  await own.push(madeUpReport({}, { "sgemm/NN/100x100x100": [4] }));
  const { lines } = await own.get("/sweep", { pattern: "sgemm/NN/nxnxn" });
  const { classes } = await own.get("/roofline", { gpu: "Made-up" });
  assert.deepEqual([lines[0].points[0].gflops, classes[0].points[0].gflops], [500, 500]);
});

test("what is no pattern is refused with the reason", async () => {
  for (const pattern of [
    "sgemm",
    "sgemm/NN/8x8x8",
    "sgemm/NN/axbxc",
    "sgemm/NN/8xk",
    "qgemm/NN/8x8xk",
    "//k",
  ]) {
    const { status, body } = await server.request("GET", "/sweep", { query: { pattern } });
    assert.equal(status, 400, pattern);
    assert.match(body.detail, /pattern|case/, pattern);
  }
});

test("no recorded case stands above its roof", async () => {
  const { bandwidth_gbs, classes } = await server.get("/roofline", { gpu: "H100" });
  assert.equal(classes.flatMap(({ points }) => points).length, 1000);
  for (const { peak_gflops, points } of classes) {
    for (const { case: name, gflops, intensity, peak_share } of points) {
      const share = gflops / Math.min(peak_gflops, intensity * bandwidth_gbs);
      assert.ok(share < 1.05 && Math.abs(share / peak_share - 1) < 0.02, `${name}: ${share}`);
    }
  }
});

test("the fleet lists each card under its model", async () => {
  const { gpus } = await server.get("/fleet");
  assert.deepEqual(
    gpus.map(({ cards }) => cards.map(({ standing }) => standing)),
    [["fine", "fine"], ["unknown"]],
  );
});
