// Drives the dashboard in Chromium against a real server. Every test fails on a console error, a
// breach of the Content-Security-Policy, a dialog, or a request to another host.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { drawn, launchBrowser, openTab } from "./support/browser.js";
import { HOSTILE, pushMadeUpNights, SLOWED, WRONG } from "./support/made-up-nights.js";
import * as puzzles from "./support/made-up-puzzles.js";
import { madeUpReport, serverFor, startServer } from "./support/server.js";

const CSYMM = "csymm/RL/257x257";
const UPGRADE = "upgrade?from=12.8&to=13.0&gpu=H100";
const hostile = encodeURIComponent(HOSTILE);

const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));
await server.pushRecordings();
await pushMadeUpNights(server);

/** A tab that is closed, and must have had no fault but the `expected` ones, when the test ends. */
async function tabFor(
  t,
  view,
  { url = server.url, token = server.token, expected = /^$/, ...options } = {},
) {
  const tab = await openTab(browser, url, {
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  t.after(async () => {
    await tab.close();
    assert.deepEqual(
      tab.faults.filter((fault) => !expected.test(fault)),
      [],
    );
  });
  await tab.visit(token ? `${view}#token=${token}` : view);
  return tab;
}

const sees = (page, text) =>
  page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();
const clipboard = async (page, button) => {
  await page.getByRole("button", { name: button }).first().click();
  await page.getByRole("button", { name: "Copied" }).first().waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
};

async function downloaded(page, button) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}

/** Whether the plot holds the colour of a series, and not axes alone. */
function hasColour(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some(
    (red, at) => at % 4 === 0 && data[at + 3] > 200 && Math.abs(red - data[at + 2]) > 90,
  );
}

/** Each of `views` is an address, and the texts that it must show. */
async function showsOnPhone(page, views) {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const [view, ...texts] of views) {
    await page.evaluate((hash) => (location.hash = hash), `#/${view}`);
    for (const text of texts) await sees(page, text);
    await drawn(page);
    assert.equal(await page.locator("main :is(img, script, [role=alert])").count(), 0, view);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
}

test("every page shows its answer, names as text, and fits a phone", async (t) => {
  const { page } = await tabFor(t, "", { colorScheme: "dark" });
  const { alerts } = await server.get("/alerts", { case: HOSTILE });
  const views = [
    ["", "Slower", "quiet", HOSTILE],
    [UPGRADE, /^Slower: .* 4\.55x/, /csymm cases/, CSYMM],
    ["upgrade?from=13.0&to=13.2&gpu=H100", /^Safe/],
    ["upgrade?from=12.8&to=13.0", /^Broken .* GPU models/, HOSTILE],
    ["upgrade?from=12.8&to=99", /nobody has measured/],
    ["upgrade?of=drivers", /^Safe/],
    ["upgrade?of=gpus&from=H100&to=H200", "memory-bound"],
    [`upgrade?of=gpus&from=${hostile}&to=Made-up+A`, "Every case"],
    [`upgrade?gpu=${hostile}&from=12.8&to=13.0&open=${hostile}`, HOSTILE],
    ["cases?filter=img", HOSTILE],
    [`case?name=${CSYMM}`, /becomes 7 launches/, `blaswatch run ${CSYMM} --lib cublas:12.4.5.8`],
    [`case?name=${hostile}`, HOSTILE],
    ["case?name=__proto__", "By release"],
    ["case?name=sgemm/NN/7x7x7", "has not been measured"],
    ["sweep", "GFLOPS by k", "CUDA 12.8.1", "xmma"],
    [`sweep?gpu=${hostile}`, "GFLOPS by k"],
    ["sweep?lines=gpus", "H200"],
    ["sweep?view=heat", "GFLOPS by m and n", "28672"],
    ["sweep?view=roofline", "3,350 GB/s"],
    ["kernels?filter=nvjet", /^nvjet/],
    [`kernels?gpu=${hostile}`, "<img"],
    ["failing", WRONG, HOSTILE],
    ["aliasing", "No aliased case has been measured"],
    ["fleet", "node-b2 (slow)", HOSTILE],
    ["alerts", SLOWED, HOSTILE],
    [`alerts/${alerts[0].id}`, "First bad", HOSTILE],
    ["runs", "1 failed", HOSTILE],
    [`runs/${alerts[0].run}`, "blas_version", HOSTILE],
    ["constructor", "No such page"],
  ];
  await showsOnPhone(page, views);
});

test("each further kind of measurement has its place", async (t) => {
  const { ALIASED, HYBRID, OWN, PLAIN, SUSTAINED } = puzzles;
  const own = await serverFor(t);
  const sharded = await puzzles.pushMadeUpPuzzles(own);
  const { page } = await tabFor(t, "", { url: own.url });
  await showsOnPhone(page, [
    ["", "cuDSS", "model on cuBLAS", "1 failing case"],
    [`case?name=${PLAIN}`, "library loses", "naive kernel", "128 registers", "25% occupancy"],
    [`case?name=${SUSTAINED}`, /throttled by power/, "1,830 MHz", "698 W", "71 °C", "2.51 ms"],
    [`case?name=${ALIASED}`, /does not support/, /^Follows the release/],
    [`case?name=${HYBRID}`, /^Follows the machine/, "CUDSS_STATUS_EXECUTION_FAILED", "node-p1"],
    ["failing", HYBRID],
    ["aliasing", /does not support/, "1 of 6 go wrong", "2 of 6 go wrong"],
    ["upgrade", /^Safe/, /^host time 3\.17×/, /^first call 2\.33×/, "6 aliased cases"],
    [`upgrade?open=${PLAIN}`, "Naive kernel", "128 registers"],
    ["upgrade?from=cudss:0.5&to=cudss:0.7", /^Safe/, "cudss/solve"],
    ["kernels?library=cudss", "cuDSS 0.7.1"],
    ["alerts", "slower in host time", "slower in first-call time"],
    [`runs/${sharded}`, "2 of 3 shards", "2/3 missing"],
  ]);

  await page.goto(`${own.url}/#/upgrade`);
  await page.getByLabel("Other metrics").getByRole("link", { name: "Judge by host time" }).click();
  await page.getByRole("region", { name: "Verdict: slower" }).waitFor();
  await page.getByRole("table", { name: "Cases", exact: true }).getByText(PLAIN).first().click();
  await page.locator("[aria-current=true]", { hasText: "Host time" }).waitFor();

  await page.goto(`${own.url}/#/`);
  await page.getByRole("region", { name: "model on cuBLAS" }).getByText("Slower").first().click();
  await page.getByRole("link", { name: OWN, exact: true }).click();
  await sees(page, "A benchmark of model");
  assert.equal(await page.getByText("GFLOPS").count(), 0);
});

test("from the overview to a cause, a case, its run and its report; and Back", async (t) => {
  const { page } = await tabFor(t, "");
  await page
    .getByRole("row", { name: /^H100/ })
    .getByRole("link", { name: /from 12\.8/ })
    .click();
  await page.getByRole("link", { name: /csymm cases/ }).click();
  await page.getByRole("link", { name: "Show every case" }).waitFor();
  const names = await page.locator("tbody .case-name").allTextContents();
  assert.ok(names.length > 1 && names.every((name) => name.startsWith("csymm/")), String(names));
  assert.ok(await page.locator("canvas").evaluate(hasColour));

  await page.getByRole("link", { name: CSYMM }).click();
  await page.getByRole("application", { name: /^History/ }).focus();
  for (const key of ["ArrowLeft", "Home"]) await page.keyboard.press(key);
  assert.match(await page.locator(".tip").textContent(), /GFLOPS.*CUDA 12\.4/);
  await page.keyboard.press("Enter");
  assert.equal(
    JSON.parse(await downloaded(page, "Download report")).context.blas_version,
    "12.4.5.8",
  );

  await page.goBack();
  await sees(page, "Measure it again");
  await page.goBack();
  await page.getByRole("link", { name: "Show every case" }).waitFor();
});

test("the table sorts and filters, and what is shared is the server's, without the token", async (t) => {
  const { page } = await tabFor(t, UPGRADE);
  await page.getByRole("searchbox").fill("sgemv t/");
  await page.getByRole("button", { name: "Before" }).click();
  const names = () => page.locator("tbody .case-name").allTextContents();
  const shown = await names();
  assert.deepEqual(
    [shown.length, shown[0], shown[3]],
    [4, "sgemv/T/8192x8192", "sgemv/T/1024x1024"],
  );

  const query = { from: "12.8", to: "13.0", gpu: "H100" };
  assert.equal(
    await clipboard(page, "Markdown"),
    await server.get("/upgrade", { ...query, format: "markdown" }),
  );
  assert.equal(
    await downloaded(page, "CSV"),
    await server.get("/upgrade", { ...query, format: "csv" }),
  );
  await page.reload();
  const link = await clipboard(page, "Copy link");
  assert.ok(!link.includes(server.token));
  await page.goto("about:blank");
  await page.goto(link);
  await drawn(page);
  assert.deepEqual(await names(), shown);
});

test("a history marks its changes, zooms by dragging, and a point opens its run", async (t) => {
  const { page } = await tabFor(t, "sign-in");
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.written.push(text);
      fillText.call(this, text, ...place);
    };
  });
  await page.goto(`${server.url}/#/case?name=${SLOWED}&gpu=Made-up+A`);
  await page.locator("canvas").waitFor();
  const written = await page.evaluate(() => window.written);
  for (const text of ["GFLOPS", "Date (UTC)", "CUDA 13.0.2, new kernel", "driver 590.10"]) {
    assert.ok(written.includes(text), `${text} is not among ${written}`);
  }
  const { x, y, width } = await page.locator(".u-over").boundingBox();
  await page.mouse.move(x + 0.4 * width, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + 50, { steps: 3 });
  await page.mouse.up();
  await page.getByRole("button", { name: "Reset zoom" }).waitFor();
  const [from, to] = /zoom=(.*),(.*)/.exec(page.url()).slice(1);
  assert.equal(Math.round((to - from) / 86_400), 8);

  await page.getByRole("application").press("ArrowLeft");
  const [run] = /Run \d+/.exec(await page.locator(".tip").textContent());
  const ring = await page.locator(".ring").boundingBox();
  await page.mouse.click(ring.x + ring.width / 2, ring.y + ring.height / 2);
  await page.getByRole("heading", { name: run }).waitFor();
});

test("a wrong result shows on the overview, the upgrade and the case", async (t) => {
  const own = await serverFor(t);
  for (const [blas_version, failure] of [
    ["12.4.5.8"],
    ["12.8.4.1", "wrong: 1"],
    ["13.1.0.3", "wrong: 2"],
  ]) {
    const times = [10, 10.01, 10.02, 10.03];
    await own.push(
      madeUpReport(
        { blas_version },
        {
          [WRONG]: { times, failure },
          [SLOWED]: times,
          lacking: { failure: "unsupported: no such type" },
        },
      ),
    );
  }
  await own.push(madeUpReport({ gpu: "Behind" }, { [SLOWED]: [10] }));
  const { page } = await tabFor(t, "", { url: own.url });
  await sees(page, /1\sbroken/);
  await sees(page, /1\sstill\swrong/);

  // It opens on the one GPU that has made the newest step, and the others can still be asked.
  await page.getByRole("link", { name: "Upgrade" }).click();
  const verdict = page.getByRole("region", { name: /^Verdict/ });
  await verdict.getByText("failing on both sides").first().waitFor();
  assert.deepEqual(await verdict.locator(".case-name").allTextContents(), [WRONG]);
  assert.equal(await page.getByLabel(/^GPU/).inputValue(), "Made-up GPU");
  await page.getByLabel(/^GPU/).selectOption("");
  await verdict.getByRole("link", { name: /^Behind/ }).waitFor();

  await verdict.getByRole("link", { name: WRONG }).click();
  await sees(page, /^Follows the release/);
  await sees(page, "wrong or failed");
});

test("Back returns to a table as it was left, and to the place in it", async (t) => {
  const { page } = await tabFor(t, UPGRADE);
  await page.getByRole("button", { name: "Show more" }).press("Enter");
  const far = page.locator("tbody .case-name").nth(80);
  await far.focus();
  const place = await page.evaluate(() => scrollY);
  await far.press("Enter");
  await sees(page, "Measure it again");
  await page.goBack();
  assert.ok(place > 2000);
  await page.waitForFunction((top) => scrollY === top, place);
});

test("search opens a case from anywhere, by keyboard alone", async (t) => {
  const { page } = await tabFor(t, "fleet");
  await page.keyboard.press("/");
  await page.keyboard.type("cgemm 32768");
  await page.locator("[role=listbox][aria-busy=false]").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "cgemm/NN/32768x128x512" }).waitFor();
});

test("alerts are triaged in place", async (t) => {
  const [{ id }] = (await server.get("/alerts", { case: SLOWED, gpu: "Made-up A" })).alerts;
  const { page } = await tabFor(t, "alerts");
  const row = page.getByRole("listitem").filter({ has: page.locator(`a[href="#/alerts/${id}"]`) });
  await row.getByRole("button", { name: "Acknowledge" }).click();
  await row.waitFor({ state: "detached" });
  assert.equal((await server.get(`/alerts/${id}`)).state, "acknowledged");

  await page.getByRole("link", { name: /^Known/ }).click();
  await row.getByRole("link").first().click();
  await sees(page, "First bad");
  await page.getByRole("button", { name: "Mute…" }).click();
  await page.getByLabel("Until").fill("2099-01-02");
  await page.getByLabel("Note").fill(HOSTILE);
  await page.keyboard.press("Enter");
  await sees(page, "muted until 2099-01-02");
  await sees(page, HOSTILE);
  await page.getByRole("button", { name: "Note or link…" }).click();
  await page.getByLabel("Link").fill("https://tracker.invalid/1");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "https://tracker.invalid/1" }).waitFor();
  await page.getByRole("button", { name: "Reopen" }).click();
  await page.getByRole("button", { name: "Reopen" }).waitFor({ state: "detached" });
  assert.equal((await server.get(`/alerts/${id}`)).state, "open");
});

test("signing in and out, under a path prefix, on an empty server that then goes away", async (t) => {
  const own = await startServer({ args: ["--path-prefix", "/perf"] });
  t.after(own.stop);
  const url = `${new URL(own.url).origin}/perf`;
  const { page } = await tabFor(t, "runs", {
    url,
    token: "",
    expected: /status of 401|ERR_CONNECTION/,
  });
  await page.getByLabel("Token").fill("wröng");
  await page.keyboard.press("Enter");
  await sees(page, "refused that token");
  await page.getByLabel("Token").fill(` ${own.token} `);
  await page.keyboard.press("Enter");
  await sees(page, `blaswatch run default --server ${url}`);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();

  await page.goto(`${url}/#/fleet#token=${own.token}`);
  await sees(page, "No runs yet");
  assert.equal(page.url(), `${url}/#/fleet`);
  await own.stop();
  await page.getByRole("link", { name: "Alerts" }).click();
  await sees(page, "Check that blaswatch serve is running");
});

test("a read token is told what triage takes, and the chosen theme lasts", async (t) => {
  const made = await server.cli(["token", "create", "viewer", "--role", "read", "--db", server.db]);
  const { page } = await tabFor(t, "alerts", { token: made.stdout.trim() });
  await sees(page, "Sign in with a write token");
  assert.equal(await page.getByRole("button", { name: "Acknowledge" }).count(), 0);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole("button", { name: "Switch light and dark" }).click();
  await page.reload();
  assert.notEqual(await background(), light);
});
