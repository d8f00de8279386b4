// Storing, listing and deleting runs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { assertFits } from "./support/openapi.js";
import { recording } from "./support/programs.js";
import { madeUpReport, night, serverFor } from "./support/server.js";

const cases = { "sgemm/NN/8x8x8": [10, 10.1, 9.9] };
const ids = (page) => page.runs.map((run) => run.id);

test("a recording comes back whole, and is one run however it is sent", async (t) => {
  const server = await serverFor(t);
  const zipped = readFileSync(recording("h100-cublas-13.1.0.3"));
  const first = await server.request("POST", "/runs", { body: zipped });
  assert.deepEqual([first.status, first.body.outcome], [201, "stored"]);

  const original = JSON.parse(gunzipSync(zipped));
  assertFits("report.schema.json", original);
  const report = await server.get(`/runs/${first.body.id}/report`);
  assert.deepEqual(report.context, original.context);
  // A case has one label, though launches that overlap come in another order each round.
  const rows = ({ benchmarks }) =>
    benchmarks.map((row) => ({ ...row, label: row.label.split(";").sort() }));
  assert.deepEqual(rows(report), rows(original));

  // The type is what `curl --data-binary` sends.
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  for (const body of [zipped, gunzipSync(zipped), report]) {
    const again = await server.request("POST", "/runs", { body, headers });
    assert.deepEqual([again.status, again.body], [200, { id: first.body.id, outcome: "known" }]);
  }
});

test("a report without any context is a run, dated by its arrival", async (t) => {
  const server = await serverFor(t);
  const report = { benchmarks: [{ name: "BM_sort/8", real_time: 250, time_unit: "ns" }] };
  const id = await server.push(report);
  assert.equal(await server.push(report), id);
  const [{ points }] = (await server.get("/history", { case: "BM_sort/8" })).series;
  assert.equal(points[0].time_us, 0.25);
  assert.ok(Math.abs(Date.parse(points[0].date) - Date.now()) < 60_000);

  const tagged = await server.push(report, { gpu: "A100", cublas: "12.8.4.1", commit: "ab c&d" });
  const typed = await server.request("POST", "/runs?date=2026-01-01T03:00:00+02:00", {
    body: report,
  });
  assert.equal((await server.get(`/runs/${typed.body.id}`)).date, "2026-01-01T01:00:00Z");
  const { context } = await server.get(`/runs/${tagged}`);
  assert.deepEqual(
    [context.gpu, context.cuda_version, context.commit],
    ["A100", "12.8.1", "ab c&d"],
  );
});

test("what is no report is refused with its cause, and stores nothing", async (t) => {
  const server = await serverFor(t);
  const good = JSON.stringify(madeUpReport({}, cases));
  for (const [body, query, cause] of [
    ["", {}, /empty/],
    [good.slice(0, -20), {}, /cut off/],
    [good, { date: "last night" }, /not a date/],
    [JSON.stringify(madeUpReport({ date: "soon" }, cases)), {}, /cannot read the date/],
  ]) {
    const answer = await server.request("POST", "/runs", { body, query });
    assert.equal(answer.status, 400);
    assert.match(answer.body.detail, cause);
  }
  assert.equal((await server.request("POST", `/runs?tag=%ff`, { body: good })).status, 400);
  assert.deepEqual(await server.get("/runs"), { runs: [] });
});

test("shards make one run, which takes a retried shard once", async (t) => {
  const server = await serverFor(t);
  const shard = (index, time, more) =>
    madeUpReport(
      {
        run_id: "job-7",
        shard: `${index}/3`,
        gpu_id: `card-${index}`,
        date: night(9).replace("T02", `T0${9 - index}`),
        ...more,
      },
      { [`sgemm/NN/${index}x8x8`]: [time, time] },
    );
  const id = await server.push(shard(1, 10));
  assert.equal(await server.push(shard(3, 30, { interrupted: "true" })), id);
  assert.deepEqual((await server.get(`/runs/${id}`)).missing_shards, [2, 3]);
  assert.equal(await server.push(shard(2, 20)), id);

  for (let twice = 0; twice < 2; twice++) {
    const retry = await server.request("POST", "/runs", { body: shard(2, 21) });
    assert.deepEqual([retry.status, retry.body], [200, { id, outcome: "retried" }]);
  }
  const mended = await server.request("POST", "/runs", { body: shard(3, 31) });
  assert.deepEqual([mended.status, mended.body.id], [201, id]);

  const run = await server.get(`/runs/${id}`);
  assert.deepEqual(
    [run.cases, run.date, run.context.gpu_id],
    [3, "2026-01-10T06:00:00Z", undefined],
  );
  assert.deepEqual(
    run.parts.map((part) => part.context.gpu_id),
    ["card-1", "card-2", "card-3"],
  );
  const whole = await server.get(`/runs/${id}/report`);
  assert.deepEqual(
    whole.benchmarks.map((row) => row.real_time),
    [10, 10, 20, 20, 31, 31],
  );
  assert.equal(await server.push(whole), id);
  const part = await server.get(`/runs/${id}/report`, { part: run.parts[1].id });
  assert.equal(part.context.shard, "2/3");

  const spares = (await server.get("/runs")).runs.filter((each) => each.id !== id);
  const kept = [];
  for (const spare of spares) {
    assert.equal(spare.excluded_because, `a spare try at a shard of run ${id}`);
    kept.push((await server.get(`/runs/${spare.id}/report`)).benchmarks[0].real_time);
  }
  assert.deepEqual(kept, [21, 30]);
  const [{ points }] = (await server.get("/history?case=sgemm/NN/2x8x8")).series;
  assert.deepEqual(
    points.map((point) => point.time_us),
    [20],
  );
});

test("a shard of another suite, or of a run that was excluded, is no retry", async (t) => {
  const server = await serverFor(t);
  const shard = (name, time) => madeUpReport({ run_id: "job", shard: "1/2" }, { [name]: [time] });
  const id = await server.push(shard("a", 1));
  assert.equal(await server.push(shard("b", 1)), id);
  assert.equal(await server.push(shard("b", 2)), id);
  assert.equal((await server.get(`/runs/${id}`)).cases, 2);

  await server.request("PUT", `/runs/${id}/exclusion`, { body: { reason: "a bad node" } });
  const fresh = await server.get(`/runs/${await server.push(shard("a", 3))}`);
  assert.deepEqual([fresh.excluded, fresh.cases], [false, 1]);
});

test("a selector finds the run with all its tags, behind newer runs with some", async (t) => {
  const server = await serverFor(t);
  const runs = [];
  for (const [n, [branch, commit]] of ["ma", "xb", "xc", "xa", "md", "me"].entries()) {
    runs.push(await server.push(madeUpReport({ date: night(n), branch, commit }, cases)));
  }
  for (const base of ["branch=m,commit=a", "commit=a,gpu_id=card-a,branch=m,cuda=12.8"]) {
    const answer = await server.get("/compare", { base, new: "commit=e" });
    assert.deepEqual([ids(answer.base), ids(answer.new)], [[runs[0]], [runs[5]]]);
  }
});

test("a parameter with two values is refused, not answered for one of them", async (t) => {
  const server = await serverFor(t);
  const answer = await server.request("GET", "/upgrade?from=12.8&to=13.0&gpu=H100&gpu=H200");
  assert.equal(answer.status, 400);
  assert.match(answer.body.detail, /'gpu' has two values/);
});

test("a job that uses one run_id every night loses no shard", async (t) => {
  const server = await serverFor(t);
  const pushed = [];
  for (const [n, shard] of [
    [1, "1/2"],
    [1, "2/2"],
    [2, "2/2"],
    [2, "1/2"],
  ]) {
    pushed.push(
      await server.push(madeUpReport({ run_id: "nightly", date: night(n), shard }, cases)),
    );
  }
  assert.deepEqual(pushed, ["1", "1", "2", "2"]);
});

test("whole runs that share a run_id are both kept", async (t) => {
  const server = await serverFor(t);
  const first = await server.push(madeUpReport({ run_id: "nightly", date: night(1) }, cases));
  const second = await server.push(madeUpReport({ run_id: "nightly", date: night(2) }, cases));
  assert.deepEqual(ids(await server.get("/runs", { selector: "nightly" })), [second, first]);
});

test("runs are listed by date, in pages, and by selector", async (t) => {
  const server = await serverFor(t);
  const runs = [];
  for (let i = 0; i < 24; i++) {
    const context = {
      date: night((i * 7) % 12),
      gpu: i % 2 ? "NVIDIA H100 80GB" : "NVIDIA A100",
      gpu_id: `card-${i % 3}`,
      blas_version: i < 12 ? "12.8.4.1" : "13.1.0.3",
      team: i % 4 < 2 ? "red" : "blue",
    };
    runs.push({ ...context, id: await server.push(madeUpReport(context, cases)) });
  }
  runs.sort((a, b) => b.date.localeCompare(a.date) || b.id - a.id);

  for (const [selector, matches] of [
    ["", () => true],
    ["gpu=h100", (run) => run.gpu.includes("H100")],
    ["cuda=13", (run) => run.blas_version === "13.1.0.3"],
    ["team=red,gpu=A100", (run) => run.team === "red" && run.gpu.includes("A100")],
    ["7", (run) => run.id === "7"],
    ["team=green", () => false],
  ]) {
    const listed = [];
    let cursor = "";
    while (cursor !== undefined) {
      const page = await server.get("/runs", { selector, cursor, limit: 5 });
      listed.push(...ids(page));
      cursor = page.next;
    }
    assert.deepEqual(listed, ids({ runs: runs.filter(matches) }), selector);
  }
  const printed = await server.cli([
    "runs",
    "list",
    "gpu=A100",
    "--limit",
    "3",
    "--format",
    "json",
  ]);
  assert.deepEqual(
    JSON.parse(printed.stdout).runs,
    (await server.get("/runs?selector=gpu=A100&limit=3")).runs,
  );
  assert.equal((await server.request("GET", "/runs?cursor=x")).status, 400);
  assert.equal((await server.request("GET", "/runs?selector=gpu=NVIDIA")).status, 400);
});

test("a deleted run is gone from every answer, and its id is not used again", async (t) => {
  const server = await serverFor(t);
  const kept = await server.push(madeUpReport({ date: night(1) }, cases));
  const report = madeUpReport({ date: night(2), blas_version: "13.1.0.3" }, cases);
  const id = await server.push(report);
  assert.equal((await server.get("/upgrade?from=12.8&to=13.0")).verdict, "safe");

  assert.equal((await server.cli(["runs", "delete", id])).status, 0);
  assert.equal((await server.get("/upgrade?from=12.8&to=13.0")).verdict, "unknown");
  const [{ points }] = (await server.get("/history?case=sgemm/NN/8x8x8")).series;
  assert.deepEqual(
    points.map((point) => point.run),
    [kept],
  );
  const again = await server.cli(["runs", "delete", id]);
  assert.equal(again.status, 2);
  assert.match(again.stderr, /there is no run/);
  assert.ok(Number(await server.push(report)) > Number(id));
});

test("names and labels stay text", async (t) => {
  const server = await serverFor(t);
  const odd = `x'); DROP TABLE runs; -- "\\ <b>\u0000\u001b[31m\né`;
  const failure = "wrong: <script>";
  const id = await server.push(
    madeUpReport({ gpu: odd }, { [odd]: { times: [1], label: odd, failure } }),
  );
  const run = await server.get(`/runs/${id}`);
  assert.deepEqual([run.context.gpu, run.failed], [odd, [{ case: odd, kind: "wrong", failure }]]);
  assert.equal((await server.get(`/runs/${id}/report`)).benchmarks[0].label, odd);
  assert.equal((await server.get("/history", { case: odd })).series[0].gpu, odd);
  const { stdout } = await server.cli(["runs", "list"]);
  assert.ok(!stdout.includes("\u001b") && stdout.trimEnd().split("\n").length === 2, stdout);
  const age = (await server.get("/metrics")).split("\n").find((line) => line.includes("DROP"));
  assert.match(age, /^blaswatch_last_run_age_seconds{gpu="([^"\\]|\\["\\n])*"} \d+$/);
});
