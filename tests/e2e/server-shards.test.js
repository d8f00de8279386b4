import assert from "node:assert/strict";
import { test } from "node:test";

import { madeUpReport, night, serverFor } from "./support/server.js";

const hoursAfter = (n, hours) => new Date(Date.parse(night(n)) + hours * 3600e3).toISOString();

/** A made-up part of run "job", with one case for each letter. */
const part = (shard, letters, more, time = 10) =>
  madeUpReport(
    { run_id: "job", shard, date: night(1), ...more },
    Object.fromEntries([...letters].map((name) => [name, [time, time, time, time]])),
  );

async function timesOf(server, id) {
  const { benchmarks } = await server.get(`/runs/${id}/report`);
  return Object.fromEntries(benchmarks.map((row) => [row.run_name, row.real_time]));
}

test("a reused run_id does not give a shard the date of a night that lacked it", async (t) => {
  const server = await serverFor(t);
  const first = await server.push(part("1/2", "a"));
  const second = await server.push(part("2/2", "b", { date: night(2) }));
  assert.equal(await server.push(part("1/2", "a", { date: night(2) })), second);
  assert.deepEqual((await server.get(`/runs/${first}`)).missing_shards, [2]);
  const run = await server.get(`/runs/${second}`);
  assert.deepEqual([run.date, run.shards, run.missing_shards], [night(2), 2, undefined]);
});

test("a missing shard joins its run the next morning, or after days in a queue", async (t) => {
  const server = await serverFor(t);
  const id = await server.push(part("1/3", "a"));
  assert.equal(await server.push(part("2/3", "b", { date: hoursAfter(1, 15) })), id);
  assert.equal(await server.push(part("3/3", "c", { date: night(4), scheduler_job: "7" })), id);
});

test("a retry on a node with other cards counts once, if the first try was not whole", async (t) => {
  const server = await serverFor(t);
  const card = (share, more) => ({ shard_part: share, gpu_id: `card-${share}`, ...more });
  const id = await server.push(part("1/1", "ab", card("1/3")));
  await server.push(part("1/1", "cd", card("2/3")));
  assert.deepEqual((await server.get(`/runs/${id}`)).missing_shards, [1]);
  const later = { host_name: "other", date: hoursAfter(1, 3) };
  for (const time of [20, 30]) {
    assert.equal(await server.push(part("1/1", "ace", card("1/2", later), time)), id);
    assert.equal(await server.push(part("1/1", "bdf", card("2/2", later), time)), id);
  }
  assert.equal(await server.push(part("1/1", "abcdef", later, 40)), id);
  const run = await server.get(`/runs/${id}`);
  assert.deepEqual([run.cases, run.missing_shards, run.date], [6, undefined, night(1)]);
  assert.deepEqual(new Set(Object.values(await timesOf(server, id))), new Set([20]));
});

test("a run is not safe while a shard is missing or was interrupted", async (t) => {
  const server = await serverFor(t);
  const many = "abcdefghijklmnopqrst";
  await server.push(part("1/2", many, { run_id: "old" }));
  await server.push(part("2/2", "z", { run_id: "old" }));
  const next = { blas_version: "13.1.0.3", date: night(2) };
  const id = await server.push(part("1/2", many, next));
  const verdicts = async () => [
    (await server.get(`/runs/${id}/judgement`)).verdict,
    (await server.get("/upgrade", { from: "12.8", to: "13.0" })).verdict,
    (await server.get("/compare", { base: "old", new: id })).verdict,
    (await server.cli(["runs", "judge", "job"])).status,
  ];
  assert.deepEqual(await verdicts(), ["unknown", "unknown", "unknown", 3]);
  assert.equal((await server.get(`/runs/${id}/judgement`, { shard: "1/2" })).verdict, "safe");
  await server.push(part("2/2", "z", { ...next, interrupted: "true" }));
  assert.deepEqual(await verdicts(), ["unknown", "unknown", "unknown", 3]);
  await server.push(part("2/2", "z", next));
  assert.deepEqual(await verdicts(), ["safe", "safe", "safe", 0]);
});

test("a whole run answers in place of an earlier one that lacks a shard", async (t) => {
  const server = await serverFor(t);
  await server.push(part("", "ab", { run_id: "old" }));
  const next = (n, card) => ({
    blas_version: "13.1.0.3",
    date: night(n),
    gpu_id: card,
    run_id: `r${n}`,
  });
  await server.push(part("1/2", "a", next(2, "card-a")));
  await server.push(part("1/2", "a", next(3, "card-b")));
  await server.push(part("2/2", "b", next(3, "card-b")));
  assert.equal((await server.get("/upgrade", { from: "12.8", to: "13.0" })).verdict, "safe");
});

test("shards and their fresh rounds, in turns, open one alert", async (t) => {
  const server = await serverFor(t);
  let id;
  for (let n = 1; n <= 6; n++) {
    for (const [index, name] of [..."abc"].entries()) {
      const context = { run_id: `r${n}`, date: hoursAfter(n, index) };
      const time = n === 6 && name !== "c" ? 15 : 10;
      id = await server.push(part(`${index + 1}/3`, name, context, time));
      const { cases } = await server.get(`/runs/${id}/doubts`, { shard: `${index + 1}/3` });
      assert.deepEqual(cases, time === 15 ? [name] : []);
      const fresh = { run_id: "", remeasures: `r${n}`, date: hoursAfter(n, index + 0.5) };
      if (time === 15) await server.push(part("", name, fresh, time));
    }
  }
  const { alerts } = await server.get("/alerts");
  assert.deepEqual(
    alerts.map((alert) => [alert.state, alert.run, alert.case_count]),
    [["open", id, 2]],
  );
  assert.equal((await server.get(`/runs/${id}/judgement`, { shard: "3/3" })).verdict, "safe");
  assert.equal((await server.cli(["runs", "judge", "r6"])).status, 1);
  assert.equal((await server.cli(["runs", "judge", id, "--fail-on", "broken"])).status, 0);
  assert.equal((await server.cli(["runs", "judge", "no-such-run"])).status, 2);
});

test("--fail-on excuses a slowdown, and not a missing shard", async (t) => {
  const server = await serverFor(t);
  await server.push(part("", "ab", { run_id: "old" }));
  const next = { blas_version: "13.1.0.3", date: night(2) };
  const statuses = () =>
    Promise.all(
      ["open", "broken", "never"].map(
        async (level) => (await server.cli(["runs", "judge", "job", "--fail-on", level])).status,
      ),
    );
  await server.push(part("1/2", "a", next, 20));
  assert.deepEqual(await statuses(), [1, 3, 3]);
  await server.push(part("2/2", "b", next));
  assert.deepEqual(await statuses(), [1, 0, 0]);
});

test("runs judge covers each program that a job measured, and no earlier job's", async (t) => {
  const server = await serverFor(t);
  const job = { run_id: "job", date: night(1), program: "solver" };
  await server.push(madeUpReport(job, { solve: { times: [10], failure: "wrong: by 1" } }));
  await server.push(part("", "a", { date: hoursAfter(1, 1) }));
  assert.equal((await server.cli(["runs", "judge", "job"])).status, 1);
  await server.push(part("", "a", { run_id: "later", date: night(2) }));
  assert.equal((await server.cli(["runs", "judge", "gpu=Made-up"])).status, 0);
});

test("a run with new cases that lacks a shard is no first night in JUnit", async (t) => {
  const server = await serverFor(t);
  await server.push(part("1/2", "a"));
  const { status, stdout } = await server.cli(["runs", "judge", "job", "--format", "junit"]);
  assert.equal(status, 3);
  assert.match(stdout, /<error message="Unknown: the run lacks shard 2/);
});
