import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { CSYMM, SGEMM, SGEMV, startNights } from "./support/nights.js";
import { projectDir, recording } from "./support/programs.js";
import { startServer } from "./support/server.js";

test("a jump is suspect, opens with the next run, stays one alert, and is fixed", async (t) => {
  const { nights, night, states, alerts } = await startNights(t);
  const good = await nights(8);
  const slow = { [CSYMM[0]]: 1.5, [CSYMM[1]]: 2 };
  const bad = await night(slow);
  assert.deepEqual(await states(), ["suspect"]);
  await nights(5, slow);
  const [alert, ...others] = await alerts();
  assert.deepEqual(others, []);
  assert.deepEqual([alert.state, alert.run, alert.last_good_run], ["open", bad, good.at(-1)]);
  assert.deepEqual(
    alert.cases.map((one) => [one.case, one.ratio.toFixed(1)]),
    [
      [CSYMM[1], "2.0"],
      [CSYMM[0], "1.5"],
    ],
  );
  await nights(2);
  assert.deepEqual(await states(), ["fixed"]);
});

test("a spike clears itself, and does not ride along with a real slowdown", async (t) => {
  const { nights, night, states, alerts } = await startNights(t);
  await nights(8);
  await night({ [SGEMM]: 1.5 });
  await night();
  assert.deepEqual(await states(), ["cleared"]);
  await night({ [SGEMV]: 1.5, [CSYMM[0]]: 1.5 });
  await night({ [SGEMV]: 1.5 });
  const [alert] = await alerts({ state: "open" });
  assert.deepEqual([alert.case_count, alert.cases[0].case], [1, SGEMV]);
  assert.deepEqual(await alerts({ case: CSYMM[0] }), []);
});

test("a release in the second run that moves most cases is not taken for noise", async (t) => {
  const server = await startServer();
  t.after(server.stop);
  for (const [day, version] of ["0.5.0", "0.7.1", "0.7.1", "0.7.1"].entries()) {
    const report = readFileSync(`${projectDir}/data/cudss/h200-suite-cudss-${version}.json.gz`);
    const id = `night-${day}`;
    const context = { date: `2026-01-0${day + 1}`, run_id: id, session_id: id, session_index: 0 };
    await server.push(report, context);
  }
  const { alerts } = await server.get("/alerts", { state: "all", metric: "time" });
  const told = new Set(alerts.map((alert) => `${alert.run} ${alert.cause}`));
  assert.deepEqual([...told], ["2 kernel"]);
  const name = "cudss/factorization/random:4096x4";
  const alert = alerts.find(({ cases }) => cases.some((one) => one.case === name));
  assert.equal(alert.state, "open");
  assert.equal(alert.cases.find((one) => one.case === name).ratio.toFixed(2), "1.31");
});

test("a real upgrade opens its findings at once, each with cause and command", async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const push = (name, date) => server.push(readFileSync(recording(name)), { date });
  await push("h100-cublas-12.8.4.1", "2026-01-01");
  await push("h100-cublas-13.1.0.3", "2026-01-02");
  const { alerts } = await server.get("/alerts", { case: "CSYMM/rl/257x257", gpu: "h100" });
  assert.deepEqual([alerts.length, alerts[0].state, alerts[0].cause], [1, "open", "kernel"]);
  assert.ok(alerts[0].case_count > 1);
  assert.match(
    alerts[0].command,
    /^blaswatch run csymm\S+( \S+)* --lib cublas:12.8.4.1 --lib cublas:13.1.0.3 --server ''$/,
  );
  assert.deepEqual(
    alerts[0].changes.find((change) => change.key === "blas_version"),
    { key: "blas_version", base: "12.8.4.1", new: "13.1.0.3" },
  );
  const { counts } = await server.get("/alerts");
  await push("h100-second-card-cublas-13.1.0.3", "2026-01-03");
  await push("h100-cublas-13.3.0.5", "2026-01-04");
  const later = await server.get("/alerts");
  assert.equal(later.counts.open + later.counts.fixed, counts.open);
});

test("a wrong result opens at once, and a hostile name gets no command", async (t) => {
  const { night, alerts } = await startNights(t);
  const failure = "wrong: C(0,0) is 3, not 4";
  await night({ [SGEMM]: { failure }, "$(reboot)": { failure } }, { blas_version: "1; reboot" });
  const found = await alerts({ state: "open" });
  assert.deepEqual(found.map((alert) => alert.command).sort(), [
    `blaswatch run ${SGEMM}`,
    undefined,
  ]);
  assert.deepEqual([found[0].kind, found[0].cases[0].failure], ["wrong", failure]);
});

test("runs give the same alert in any order of arrival", async (t) => {
  const days = Array.from({ length: 40 }, (_, day) => day);
  for (const order of [days.toReversed(), days.map((day) => (day * 17) % 40)]) {
    const { on, alerts } = await startNights(t);
    const ids = [];
    for (const day of order) ids[day] = await on(day, day >= 25 ? { [SGEMM]: 1.3 } : {});
    assert.deepEqual(
      (await alerts({ state: "live" })).map((one) => [one.state, one.run, one.last_good_run]),
      [["open", ids[25], ids[24]]],
    );
  }
});

test("a late run moves an alert's start and keeps its triage", async (t) => {
  const { server, nights, on, alerts } = await startNights(t);
  await nights(8);
  for (const day of [10, 11]) await on(day, { [SGEMM]: 1.3 });
  await server.request("PATCH", "/alerts/1", { body: { state: "acknowledged" } });
  const late = await on(9, { [SGEMM]: 1.3 });
  assert.deepEqual(
    (await alerts()).map((one) => [one.state, one.run]),
    [["acknowledged", late]],
  );
});

test("excluding or deleting bad runs withdraws their alert", async (t) => {
  const { server, nights, states } = await startNights(t);
  await nights(20);
  const bad = await nights(2, { [SGEMM]: 1.3 });
  await server.cli(["alerts", "exclude", bad[1], "--reason", "a noisy neighbour"]);
  assert.deepEqual(await states(), ["suspect"]);
  await server.cli(["alerts", "exclude", bad[0]]);
  assert.deepEqual(await states(), ["cleared"]);
  await server.cli(["alerts", "include", ...bad]);
  assert.deepEqual(await states(), ["open"]);
  for (const id of bad) await server.request("DELETE", `/runs/${id}`);
  assert.deepEqual(await states(), ["cleared"]);
});

test("shards, other tracks and a session's second library are kept apart", async (t) => {
  const { server, report, on, states } = await startNights(t);
  let run;
  for (let day = 0; day < 8; day++) {
    for (const [shard, name] of Object.entries({ "2/2": SGEMV, "1/2": SGEMM })) {
      const part = report(day, day > 5 ? { [SGEMM]: 2 } : {}, { shard, run_id: `r${day}` });
      part.benchmarks = part.benchmarks.filter((row) => row.name === name);
      run = await server.push(part);
    }
  }
  await on(8, { [SGEMV]: 2 }, { session_index: "1", blas_version: "13.1.0.3" });
  await on(8, { [SGEMV]: 2 }, { track: "next", blas_version: "13.1.0.3" });
  assert.deepEqual(await states(), ["open"]);
  const verdict = async (shard) => (await server.get(`/runs/${run}/judgement`, { shard })).verdict;
  assert.deepEqual([await verdict("1/2"), await verdict("2/2")], ["slower", "safe"]);
});

test("a slowdown on every card is not blamed on the card", async (t) => {
  const { night, alerts } = await startNights(t);
  for (let day = 0; day < 14; day++) {
    const factor = (day % 2 ? 1.12 : 1) * (day >= 12 ? 1.1 : 1);
    await night({ [SGEMM]: factor }, { gpu_id: `card-${day % 2}` });
  }
  assert.deepEqual(
    (await alerts()).map((one) => [one.state, one.cause]),
    [
      ["open", "unknown"],
      ["cleared", "machine"],
    ],
  );
});

test("triage decides what fails the judgement, and a mute runs out", async (t) => {
  const { server, nights, states } = await startNights(t);
  await nights(8);
  const run = (await nights(2, { [SGEMM]: 1.3 })).at(-1);
  const verdict = async (query) => (await server.get(`/runs/${run}/judgement`, query)).verdict;
  const cli = async (...words) => (await server.cli(["alerts", ...words])).stdout;
  assert.equal(await verdict(), "slower");
  assert.match(await cli(), /1 +open +2026-01-09 +Made-up GPU: sgemm\S+ is \S+% slower/);

  await cli("ack", "1", "--note", "mine \u001b[2J", "--link", "https://example.com/bug?id=1");
  assert.deepEqual([await verdict(), await verdict({ fail_on: "live" })], ["safe", "slower"]);
  const shown = await cli("show", "1");
  assert.match(shown, /acknowledged by \S+: mine/);
  assert.match(shown, /Link +https:\/\/example.com\/bug\?id=1/);
  assert.ok(!shown.includes("\u001b"));
  assert.equal(
    JSON.parse(await cli("note", "1", "--link", "", "--format", "json")).link,
    undefined,
  );

  const until = new Date(Date.now() + 2500);
  await server.request("PATCH", "/alerts/1", { body: { state: "muted", until } });
  assert.deepEqual(await states(), ["muted"]);
  await new Promise((done) => setTimeout(done, until - Date.now() + 50));
  assert.equal(await verdict(), "slower");

  await cli("accept", "1");
  await nights(3, { [SGEMM]: 1.3 });
  assert.equal(await verdict({ fail_on: "live" }), "safe");
  await nights(2, { [SGEMM]: 1.6 });
  assert.deepEqual(await states(), ["open", "accepted"]);
  assert.match((await server.request("GET", "/metrics")).text, /blaswatch_open_alerts 1\n/);
});

test("bad triage is refused with its reason, and changes nothing", async (t) => {
  const { server, nights, alerts } = await startNights(t);
  await nights(8);
  await nights(2, { [SGEMM]: 1.3 });
  const before = await alerts();
  for (const [body, reason] of [
    [{}, /nothing to change/],
    [{ state: "fixed" }, /cannot be made/],
    [{ state: "muted" }, /date in the future/],
    [{ state: "muted", until: "2001-01-01" }, /date in the future/],
    [{ state: "muted", until: "soon" }, /cannot read the date/],
    [{ state: "accepted", link: "javascript:alert(1)" }, /no web address/],
    [{ status: "accepted" }, /takes only state/],
    [{ note: ["a"] }, /no text/],
  ]) {
    const answer = await server.request("PATCH", "/alerts/1", { body });
    assert.equal(answer.status, 400);
    assert.match(answer.body.detail, reason);
  }
  assert.deepEqual(await alerts(), before);
  const { status, stderr } = await server.cli(["alerts", "accept", "9"]);
  assert.equal(status, 2);
  assert.match(stderr, /there is no alert 9/);
});

test("a threshold by pattern holds for alerts and comparisons", async (t) => {
  const { server, nights, states, alerts } = await startNights(t);
  const cli = (...words) => server.cli(["alerts", "thresholds", ...words]);
  await cli("set", "SGEMV/*", "2%");
  const [base] = await nights(30);
  const [next] = await nights(6, { [SGEMM]: 1.3, [SGEMV]: 1.035, [CSYMM[0]]: 1.035 });
  const flagged = async () =>
    (await alerts({ state: "open" })).flatMap((alert) => alert.cases.map((one) => one.case)).sort();
  assert.deepEqual(await flagged(), [SGEMM, SGEMV]);
  await cli("set", "s*", "50%");
  assert.deepEqual(await flagged(), [SGEMV]);
  assert.match((await cli("remove", "sgemv/*")).stdout, /^ +50% +s\*\n +5% +\(default\)\n$/);
  assert.ok(!(await states()).includes("open"));
  const verdict = async (more) =>
    (await server.get("/compare", { base, new: next, ...more })).verdict;
  assert.deepEqual([await verdict(), await verdict({ threshold: "5%" })], ["safe", "slower"]);
});

test("alerts come in pages, with counts of them all", async (t) => {
  const { server, night } = await startNights(t);
  const wrong = { failure: "wrong: no" };
  await night({ [SGEMM]: wrong, [SGEMV]: wrong, [CSYMM[0]]: wrong, [CSYMM[1]]: wrong });
  const first = await server.get("/alerts", { limit: 2, cases: 1 });
  const rest = await server.get("/alerts", { before: first.next });
  assert.deepEqual(
    [...first.alerts, ...rest.alerts].map((alert) => alert.id),
    [3, 2, 1],
  );
  assert.deepEqual([first.counts.open, rest.next], [3, undefined]);
  assert.ok(first.alerts.every((alert) => alert.cases.length === 1));
});
