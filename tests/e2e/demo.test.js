// The script behind `make run`.
import assert from "node:assert/strict";
import { globSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildDir, projectDir, start } from "./support/programs.js";
import { startServer } from "./support/server.js";

const skip = Boolean(process.env.BLASWATCH_SANITIZED);

test("the demo serves its own run and the real reports until Ctrl-C", { skip }, async (t) => {
  const usersServer = await startServer();
  t.after(usersServer.stop);
  const { child, output, ended } = start([buildDir], {
    program: join(projectDir, "demo.sh"),
    env: { BLASWATCH_SERVER: usersServer.url, BLASWATCH_TOKEN: usersServer.token },
    detached: true, // a process group of its own, as a terminal gives it
  });
  t.after(() => child.kill());
  const [, url, token] = await new Promise((done, failed) => {
    child.stdout.on("data", () => {
      const link = /(http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)\n/.exec(output.stdout);
      if (link) done(link);
    });
    ended.then(() => failed(new Error(output.stderr)));
  });
  assert.match(output.stdout, /csymm\/RL\/257x257/);
  const headers = { Authorization: `Bearer ${token}` };
  const { runs } = await (await fetch(`${url}/api/v1/runs?limit=100`, { headers })).json();
  const reports = globSync(join(projectDir, "data/*/*.json.gz"));
  assert.equal(runs.length, reports.filter((path) => !path.includes("side-by-side")).length + 1);
  assert.deepEqual((await usersServer.get("/runs")).runs, []);

  process.kill(-child.pid, "SIGINT");
  assert.equal((await ended).status, 0);
  assert.throws(() => process.kill(-child.pid, 0), { code: "ESRCH" });
  assert.deepEqual(
    readdirSync(buildDir).filter((name) => name.startsWith("demo.")),
    [],
  );
});
