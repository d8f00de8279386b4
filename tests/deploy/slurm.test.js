// The Slurm templates, as they are, on a real Slurm.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";

import { fileWith } from "../e2e/support/programs.js";
import { canRunSlurm, startSlurm } from "./slurm-cluster.js";
import { faulty, site, startTool, SUITE, template, textOf, tool, until } from "./support.js";

const skip = !canRunSlurm && !process.env.CI && "needs root and Slurm";
const cluster = skip ? {} : await startSlurm(after);
const words = [...SUITE, "--lib", faulty];

// The costliest case goes to the first shard, which stalls in it until it is stopped.
async function nightThatStalls(t) {
  const { server, token, cwd, nights } = await site(t);
  const env = {
    ...cluster,
    BLASWATCH_SERVER: server.url,
    BLASWATCH_TOKEN_FILE: fileWith(`${token}\n`),
    FAULTY_BLAS: "stall:38",
  };
  const { ended } = startTool([template("slurm/nightly.sh"), ...words, "--fail-on", "broken"], {
    cwd,
    env,
  });
  await until(() => existsSync(join(cwd, "stalled")));
  const job = /-(\d+)-/.exec(readdirSync(cwd).find((name) => name.endsWith(".log")))[1];
  return { server, nights, cwd, job, ended, slurm: (...command) => tool(command, { cwd, env }) };
}

describe("on Slurm", { skip, concurrency: true }, () => {
  test("a requeued shard joins the run", async (t) => {
    const { nights, cwd, job, ended, slurm } = await nightThatStalls(t);
    await slurm("scontrol", "requeue", `${job}_1`);
    const { status, stdout, stderr } = await ended;
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /8 new/);
    assert.equal(textOf(cwd, `blaswatch-${job}-1.log`).match(/^Shard 1\/4/gm).length, 2);
    const [run, ...others] = await nights();
    assert.deepEqual([run.context.run_id, run.cases, others], [`slurm-${job}`, 8, []]);
  });

  test("a cancelled shard is missing until it is measured, and then counts once", async (t) => {
    const { server, nights, job, ended, slurm } = await nightThatStalls(t);
    await slurm("scancel", `${job}_1`);
    const { status, stdout, stderr } = await ended;
    assert.equal(status, 3, stdout + stderr);
    assert.deepEqual((await nights())[0].missing_shards, [1]);

    const again = [`BLASWATCH_RUN_ID=slurm-${job}`, "SHARDS=4", "sbatch", "--wait", "--array=1,2"];
    await slurm(...again, template("slurm/shard.sbatch"), ...words);
    const [run, ...others] = await nights();
    assert.deepEqual([run.cases, run.missing_shards, others], [8, undefined, []]);
    assert.equal((await server.cli(["runs", "judge", `slurm-${job}`])).status, 0);
  });

  const { SIF } = process.env; // as images.sh makes it
  test("under Apptainer, the shards make one run", { skip: !SIF && "needs SIF" }, async (t) => {
    const { server, token, cwd, nights } = await site(t);
    const env = {
      ...cluster,
      BLASWATCH_SERVER: server.url,
      BLASWATCH_TOKEN_FILE: fileWith(token),
      BLASWATCH_IMAGE: SIF,
      PATH: process.env.PATH,
    };
    await tool([template("slurm/nightly.sh"), ...SUITE, "--lib", "cpu"], { cwd, env });
    const [{ cases, context }, ...others] = await nights();
    assert.deepEqual([cases, others], [8, []]);
    assert.match(context.blas_path, /openblas-serial/);
    assert.ok(readdirSync(join(cwd, context.run_id)).length >= 4);
  });
});
