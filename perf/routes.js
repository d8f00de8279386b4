// Times every route of a server, and the commands that ask one, on made-up runs of each size.
// Usage: node perf/routes.js [CASES...]. BLASWATCH_BUILD names another build.
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { recording, run, scratch } from "../tests/e2e/support/programs.js";
import { night, startServer } from "../tests/e2e/support/server.js";

const NIGHTS = 20;
const SHARDS = 20;
const RELEASES = ["12.8.4.1", "13.1.0.3", "13.3.0.5"];
const recorded = RELEASES.map((version) => {
  const { benchmarks } = JSON.parse(gunzipSync(readFileSync(recording(`h100-cublas-${version}`))));
  return [...Map.groupBy(benchmarks, (row) => row.run_name ?? row.name).values()];
});

/** The recorded cases again and again with another beta, with every counter; 1% of them fail. */
function casesOf(count, release) {
  return Array.from({ length: count }, (_, index) => {
    const rows = recorded[release][index % 1000];
    const name = rows[0].name.replace(/\/(iterations|repeats|manual_time).*/, "");
    return {
      name:
        index < 1000
          ? name
          : `${name}/align:${2 ** (4 + (((index / 1000) % 4) | 0))}/beta:${index}`,
      rows,
      fails: index % 100 === 7 && release > 0,
    };
  });
}

function reportOf(cases, context, hostFactor = 1) {
  const jitter = () => 1 + 0.01 * (Math.random() - 0.5);
  const benchmarks = cases.flatMap(({ name, rows, fails }) =>
    rows.map((row, round) => ({
      ...row,
      name,
      run_name: name,
      real_time: Number((row.real_time * jitter()).toFixed(3)),
      cpu_time: Number((row.cpu_time * hostFactor * jitter()).toFixed(3)),
      naive_us: Number((row.real_time * 9 * jitter()).toFixed(3)),
      first_call_us: Math.round(60e3 * jitter()),
      ...(round === 0 && { registers_1: 64 + (name.length % 64), occupancy_1: 0.25 }),
      ...(fails && round === 3 && { error_occurred: true, error_message: "wrong: made up" }),
    })),
  );
  const place = { gpu: "Made-up H100", gpu_id: "a", host_name: "node-a", timer: "cupti-span" };
  return JSON.stringify({ context: { blas_library: "cublas", ...place, ...context }, benchmarks });
}

/** CPU milliseconds of the server's threads, which a kept connection keeps alive. */
function threadsMs(pid) {
  const times = new Map();
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    try {
      times.set(
        thread,
        parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8")) / 1e6,
      );
    } catch {
      // It has ended.
    }
  }
  return times;
}

/** CPU milliseconds of the children that have ended, in steps of 10. */
function childrenMs() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function measure(count, add) {
  const server = await startServer();
  const folder = scratch();
  async function call(method, path, body) {
    const before = threadsMs(server.child.pid);
    const headers = { Authorization: `Bearer ${server.token}` };
    const answer = await fetch(`${server.url}/api/v1${path}`, { method, headers, body });
    const bytes = Buffer.from(await answer.arrayBuffer());
    if (!answer.ok) throw new Error(`${path}: ${bytes}`);
    const after = [...threadsMs(server.child.pid)];
    return after.reduce((sum, [thread, ms]) => sum + ms - (before.get(thread) ?? 0), 0);
  }
  async function time(title, tries, work) {
    const times = [];
    while (times.length < tries) times.push(await work(times.length));
    add(title, median(times));
  }
  const route = (method, path, body) =>
    time(`${method} ${path}`, method === "GET" ? 3 : 1, () => call(method, path, body));
  const command = (title, words) =>
    time(`blaswatch ${title}`, 1, async () => {
      const tries = count > 1000 ? 1 : 4;
      const before = childrenMs();
      for (let done = 0; done < tries; done++) {
        const { status, stderr } = await (words.includes("--db") ? run : server.cli)(words);
        if (status === 2) throw new Error(stderr);
        rmSync(join(folder, "out"), { recursive: true, force: true });
      }
      return (childrenMs() - before) / tries;
    });

  const cases = RELEASES.map((_, release) => casesOf(count, release));
  let day = 0;
  const next = (release, context, ...more) =>
    reportOf(
      cases[release],
      { date: night(day++), blas_version: RELEASES[release], ...context },
      ...more,
    );
  const push = (body) => call("POST", "/runs", body);
  await time("POST /runs, a quiet night", NIGHTS, () => push(next(0)));
  await time("The same text through Node's JSON.parse, wall", 3, () => {
    const text = reportOf(cases[0], {});
    const before = performance.now();
    JSON.parse(text);
    return performance.now() - before;
  });
  await time("POST /runs, a new release", 1, () => push(next(1)));
  await time("POST /runs, every host time doubled", 1, async () => {
    await push(next(2, {}, 2));
    return push(next(2, {}, 2));
  });
  await time("POST /runs, ten nights late", 1, () =>
    push(reportOf(cases[0], { date: night(10), blas_version: RELEASES[0] })),
  );
  await time(`POST /runs, all of ${SHARDS} shards`, 1, async () => {
    let sum = 0;
    for (let index = 0; index < SHARDS; index++) {
      const own = cases[2].filter((_, place) => place % SHARDS === index);
      const shard = {
        run_id: "sharded",
        shard: `${index + 1}/${SHARDS}`,
        gpu_id: `card-${index % 4}`,
      };
      sum += await push(
        reportOf(own, { date: night(day), blas_version: RELEASES[2], ...shard }, 2),
      );
    }
    return sum;
  });
  day++;

  const [{ id: sharded }] = (await server.get("/runs", { limit: 1 })).runs;
  const last = NIGHTS + 3;
  const name = cases[0][7].name;
  const workload = cases[0].map((one) => `${one.name} 3\n`).join("");
  await route("PUT", "/workloads/all", workload);
  for (const path of [
    ...["/runs", "/runs?selector=cuda=13.0", `/runs/${last}`, `/runs/${last}/report`],
    ...[`/runs/${last}/judgement`, `/runs/${last}/doubts`, `/runs/${sharded}/report`],
    ...[`/runs/${sharded}/judgement`, `/runs/${sharded}/judgement?shard=1/${SHARDS}`],
    `/runs/${sharded}/doubts?shard=1/${SHARDS}`,
    ...[
      "",
      "&compact=true",
      "&limit=10",
      "&metric=host_time",
      "&workload=all",
      "&format=junit",
    ].map((more) => `/compare?base=cuda=12.8&new=cuda=13.0${more}`),
    `/compare?base=${last}&new=${sharded}`,
    ...["/upgrade?from=12.8&to=13.0", "/upgrade?from=12.8&to=13.0&limit=10"],
    ...[
      `/history?case=${name}`,
      `/failures?case=${name}`,
      "/failures",
      "/failures?all=true&places=true",
    ],
    ...["/alerts", "/alerts?cases=5", "/alerts/1", "/thresholds", "/webhooks", "/workloads"],
    ...["/workloads/all", "/catalog", "/standings", "/cases?q=sgemm", `/case?name=${name}`],
    ...["/kernels?gpu=H100", "/sweeps", "/roofline?gpu=H100", "/fleet", "/metrics", "/whoami"],
  ]) {
    await route("GET", path);
  }
  await route("PATCH", "/alerts/1", '{"state": "acknowledged"}');
  await route("PUT", "/thresholds", '{"pattern": "sgemv/*", "threshold": "10%"}');
  await route("PUT", `/runs/${last}/exclusion`, "{}");
  await route("DELETE", `/runs/${last}/exclusion`);
  await route("DELETE", `/runs/${last}`);

  writeFileSync(join(folder, "run.json"), next(2));
  await command("push FILE", ["push", join(folder, "run.json")]);
  for (const words of [
    "runs list",
    "runs judge sharded",
    "alerts",
    "failures",
    `failures ${name}`,
  ]) {
    await command(words, words.split(" "));
  }
  await command("upgrade", ["upgrade", "--from", "12.8", "--to", "13.0"]);
  for (const words of ["backup", "export"]) {
    await command(`${words}, of ${day} runs`, [words, "--db", server.db, join(folder, "out")]);
  }
  add(
    "The server's peak memory, MiB",
    /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[1] / 1024,
  );
  await server.stop();
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [40, 1000, 10000];
const rows = new Map();
for (const count of sizes) {
  await measure(count, (title, ms) => rows.set(title, [...(rows.get(title) ?? []), ms.toFixed(1)]));
}
console.log(
  `| CPU ms, by cases a run | ${sizes.join(" | ")} |\n|---|${"---|".repeat(sizes.length)}`,
);
for (const [title, cells] of rows) console.log(`| ${title} | ${cells.join(" | ")} |`);
