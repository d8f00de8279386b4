// Keeps the database format of this build as a test: N.db.gz, which holds made-up runs and one of
// everything else, and N.json, the answers that it gave. Run it once for each new format.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { run } from "../e2e/support/programs.js";
import { madeUpReport, night, startServer } from "../e2e/support/server.js";

const server = await startServer();
async function send(method, path, body) {
  const answer = await server.request(method, path, { body });
  if (answer.status >= 300) throw new Error(answer.text);
}

const name = "sgemm/NN/8x8x8";
const timed = (time, kernel) => ({
  times: [time, time + 0.01, time + 1 / 300],
  label: `[memset];${kernel}<<<(1,1,1),(32,1,1),0>>>`,
});
for (let n = 0; n < 6; n++) {
  await server.push(madeUpReport({ date: night(n), job: `${n}` }, { [name]: timed(10, "small") }));
}
const upgraded = { date: night(6), blas_version: "13.1.0.3" };
await server.push(madeUpReport(upgraded, { [name]: timed(20, "large") }));
for (const shard of [1, 2]) {
  const context = { track: "next", run_id: "r", shard: `${shard}/3`, gpu_id: `card-${shard}` };
  const result = { times: [shard], failure: "wrong: C(0,0) is 7, not 8" };
  await server.push(madeUpReport(context, { [`dgemm/NN/${shard}x8x8`]: result }));
}
const aggregate = (statistic, time) => ({
  name: `BM_sort_${statistic}`,
  run_name: "BM_sort",
  run_type: "aggregate",
  aggregate_name: statistic,
  repetitions: 5,
  real_time: time,
  items_per_second: 1e9 / 3,
});
await server.push({ benchmarks: [aggregate("mean", 250), aggregate("stddev", 2)] });
const kinds = ["wrong", "crashed", "timeout", "unsupported", "out_of_memory", "error"];
const own = madeUpReport(
  { program: "solver", run_id: "s", shard: "1/1", shard_part: "1/2", gpu_id: "", host_name: "n1" },
  {
    rich: timed(10, "own"),
    ...Object.fromEntries(kinds.map((kind) => [kind, { failure: `${kind}: made up` }])),
  },
);
for (const round of own.benchmarks.filter((row) => row.name === "rich")) {
  const times = { first_call_us: 5e4, naive_us: 30, rested_us: 9 };
  Object.assign(round, { ...times, registers_2: 32, occupancy_2: 0.5 });
}
await server.push(own);

await send("DELETE", "/runs/2");
await send("PUT", "/runs/3/exclusion", { reason: "a hot day" });
await send("PUT", "/workloads/train", `${name} 3\n`);
await send("PUT", "/thresholds", { pattern: "sgemv/*", threshold: 0.1 });
await send("PATCH", "/alerts/1", { state: "acknowledged", note: "reported" });
await send("POST", "/webhooks", { url: "https://hooks.invalid/made-up" });
const made = await run(["token", "create", "made-up", "--role", "admin", "--db", server.db]);

const { runs } = await server.get("/runs");
const answers = {};
for (const path of [
  ...runs.flatMap(({ id }) => [`/runs/${id}`, `/runs/${id}/report`]),
  `/history?case=${name}`,
  "/history?case=rich&metric=first_call",
  ...kinds.map((kind) => `/failures?case=${kind}`),
  ...["/runs?selector=job=4", "/workloads/train", "/thresholds", "/alerts/1", "/webhooks"],
]) {
  answers[path] = await server.get(path);
}
// What was stored, without the wording that a later release may improve.
const { id, state, run: firstBad, events } = answers["/alerts/1"];
answers["/alerts/1"] = { id, state, run: firstBad, events };
delete answers[`/history?case=${name}`].series[0].launch_lists;
const [rich] = answers["/history?case=rich&metric=first_call"].series;
const [{ value_us, naive, sustained }] = rich.points;
rich.points = [
  { value_us, naive: { time_us: naive.time_us }, sustained: { rested_us: sustained.rested_us } },
];
rich.launch_lists[0] = rich.launch_lists[0].map(({ name, registers }) => ({ name, registers }));
for (const path of kinds.map((kind) => `/failures?case=${kind}`)) {
  answers[path] = { places: answers[path].places };
}
await server.stop();

const database = readFileSync(server.db);
const stem = join(import.meta.dirname, String(database.readUInt32BE(60))); // SQLite's user_version
const lines = Object.entries(answers).map(([path, body]) => `"${path}": ${JSON.stringify(body)}`);
writeFileSync(`${stem}.db.gz`, gzipSync(database));
writeFileSync(
  `${stem}.json`,
  `{"made_up_token": "${made.stdout.trim()}", "answers": {\n${lines.join(",\n")}\n}}\n`,
);
