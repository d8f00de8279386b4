// `make run` in a fresh clone of the newest commit.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { projectDir, scratch, start } from "../e2e/support/programs.js";
import { buildEnv, cacheEntry, sh } from "./machine.js";

test("a clone builds, measures, and serves the dashboard", async (t) => {
  const clone = scratch();
  sh("git", ["clone", "--quiet", "--depth=1", String(pathToFileURL(projectDir)), clone]);
  mkdirSync(join(clone, "build/env"), { recursive: true });

  // The clone is mounted over the checkout. That hides each file that was not committed, and
  // keeps all paths as they were, so that ccache has the objects.
  const script = `mount --bind "$0" "$1/build/env"; mount --rbind "$1" "$2"; cd "$2"
    export CUDAARCHS='${cacheEntry("CMAKE_CUDA_ARCHITECTURES")}'
    exec make run ENV="$0" CMAKE_FLAGS=-DBLASWATCH_WERROR=${cacheEntry("BLASWATCH_WERROR")}`;
  const { child, output, ended } = start(
    ["unshare", "--map-root-user", "--mount", "sh", "-ec", script, buildEnv, clone, projectDir],
    { program: "/usr/bin/env", env: { HOME: process.env.HOME }, detached: true },
  );
  t.after(() => child.exitCode ?? process.kill(-child.pid, "SIGINT"));
  const [, url, token] = await new Promise((done, failed) => {
    child.stdout.on("data", () => {
      const link = /Dashboard: (\S+)#token=(\S+)\n/.exec(output.stdout);
      if (link) done(link);
    });
    ended.then(() => failed(new Error(output.stdout.slice(-4000) + output.stderr)));
  });
  assert.match(output.stdout, /csymm\/RL\/257x257/);
  assert.match(await (await fetch(url)).text(), /app\.js/);
  const answer = await fetch(`${url}api/v1/runs`, {
    headers: { Authorization: `Bearer ${token}` },
  });
  assert.ok((await answer.json()).runs.length > 1);
});
