// The dashboard's size, and each page's time to draw in Chromium.
// Usage: node perf/dashboard.js DATABASE..., with the databases that perf-scale or
// perf/dashboard-data.js leaves.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { launchBrowser } from "../tests/e2e/support/browser.js";
import { startServer } from "../tests/e2e/support/server.js";

const TRIES = Number(process.env.TRIES ?? 5);
const ONLY = new RegExp(process.env.ONLY ?? "");
const FILES = ["", "app.js", "app.css", "icon.svg"];
const VIEWS = [
  "",
  "?against=cublas:12.8.4.1",
  "upgrade",
  "upgrade?gpu=G1&from=12.8.1&to=13.0.2",
  "upgrade?of=gpus",
  "cases",
  "case?name=csymm/RL/257x257&gpu=G1",
  "case?name=csymm/RL/257x257",
  "sweep",
  "sweep?lines=gpus",
  "sweep?view=heat",
  "sweep?view=roofline",
  "kernels",
  "failing",
  "fleet",
  "alerts",
  "runs",
  "runs/12",
];

/** In the page: follows a link, and gives the time until the frame with all its answers is out. */
function timeToDraw(view) {
  const start = performance.now();
  return new Promise((done, failed) => {
    function check() {
      const problem = document.querySelector("main [role=alert]");
      if (problem) failed(new Error(`${view}: ${problem.textContent}`));
      else if (document.querySelector("main [aria-busy=true]")) requestAnimationFrame(check);
      else setTimeout(() => done(performance.now() - start));
    }
    addEventListener("hashchange", () => requestAnimationFrame(check), { once: true });
    location.hash = `#/${view}`;
  });
}

async function gzippedBytes(server) {
  const sizes = FILES.map(async (file) => {
    const answer = await fetch(`${server.url}/${file}`);
    return gzipSync(await answer.arrayBuffer()).length;
  });
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size);
}

const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

function serverCpuMs(server) {
  const stat = readFileSync(`/proc/${server.child.pid}/stat`, "utf8").split(" ");
  return 10 * (Number(stat[13]) + Number(stat[14])); // user and system, in hundredths
}

/** Of the server and all of Chromium. Other work on the machine hardly changes it. */
async function cpuMs(chromium, server) {
  const { processInfo } = await chromium.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, serverCpuMs(server));
}

/** Waits while a server that has just started works out the overview's verdicts. */
async function cpuMsUntilIdle(server) {
  const before = serverCpuMs(server);
  await sleep(300);
  return serverCpuMs(server) === before ? before : cpuMsUntilIdle(server);
}

async function measure(browser, database) {
  const server = await startServer({ db: resolve(database), args: ["--public-read"] });
  console.log(`The server is idle after ${await cpuMsUntilIdle(server)} ms of CPU time`);
  await fetch(`${server.url}/api/v1/standings`);
  await sleep(1500); // it pauses before it works out those from each other release
  console.log(`and, once the overview is opened, after ${await cpuMsUntilIdle(server)} ms`);
  const chromium = await browser.newBrowserCDPSession();
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const rows = {};
  for (const view of VIEWS.filter((each) => ONLY.test(each))) {
    const [loads, draws, cpu] = [[], [], []];
    for (let attempt = 0; attempt <= TRIES; attempt++) {
      // A fresh load each time, so that the page remembers no answer and no code is warm.
      await page.goto("about:blank");
      await page.goto(`${server.url}/#/sign-in`);
      loads.push(
        await page.evaluate(() => performance.getEntriesByType("navigation")[0].domComplete),
      );
      await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } }); // waits for its frame
      const before = await cpuMs(chromium, server);
      draws.push(await page.evaluate(timeToDraw, view));
      cpu.push((await cpuMs(chromium, server)) - before);
    }
    rows[`#/${view}`] = {
      "first ms": Math.round(draws[0]),
      "median ms": median(draws.slice(1)),
      "CPU ms": median(cpu.slice(1)),
      "app load ms": median(loads),
    };
  }
  console.log(`${basename(database)}; the app is ${await gzippedBytes(server)} bytes gzipped`);
  console.table(rows);
  await page.close();
  await server.stop();
}

const databases = process.argv.slice(2);
if (databases.length === 0) {
  console.error("name a database: perf-scale FOLDER makes them");
  process.exit(2);
}
const browser = await launchBrowser();
try {
  for (const database of databases) await measure(browser, database);
} finally {
  await browser.close();
}
