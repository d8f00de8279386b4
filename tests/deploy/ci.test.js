// The shell steps of the CI templates, run as their runners would, against a real server.
import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";

import { fileWith, scratch } from "../e2e/support/programs.js";
import { faulty, site, startTool, SUITE, template, textOf, tool } from "./support.js";

// Each gives { status, log, summary }, and leaves its files in `cwd`.
const runners = {
  async "github-actions.yml"(workflow, variables, { cwd, env }) {
    const GITHUB_STEP_SUMMARY = join(scratch(), "summary");
    writeFileSync(GITHUB_STEP_SUMMARY, "");
    const job = { status: 0, log: "" };
    const { steps, defaults } = workflow.jobs.measure;
    const shell = defaults?.run.shell === "bash" ? ["bash", "-eo", "pipefail"] : ["bash", "-e"];
    for (const step of steps.filter(({ run }) => run)) {
      if (job.status !== 0 && !step.if?.includes("!cancelled()")) continue;
      const own = Object.entries(step.env ?? {}).map(([name, value]) => [
        name,
        variables[/^\$\{\{ (?:vars|secrets)\.(\w+) \}\}$/.exec(value)[1]],
      ]);
      const { status, stdout, stderr } = await startTool([...shell, "-c", step.run], {
        cwd: join(cwd, step["working-directory"] ?? ""),
        env: { ...env, ...Object.fromEntries(own), GITHUB_STEP_SUMMARY },
      }).ended;
      job.status ||= status;
      job.log += stdout + stderr;
    }
    return { ...job, summary: textOf(GITHUB_STEP_SUMMARY) };
  },

  async "gitlab-ci.yml"({ blaswatch: job }, variables, { cwd, env }) {
    const shell = (lines) =>
      startTool(["bash", "-e", "-c", lines.join("\n")], {
        cwd,
        env: { ...env, ...variables },
      }).ended;
    const { status, stderr } = await shell(job.script);
    const after = await shell(job.after_script);
    assert.equal(job.artifacts.reports.junit, "blaswatch-results/junit.xml");
    const summary = textOf(cwd, "blaswatch-results/summary.md");
    return { status, log: stderr + after.stdout, summary };
  },
};

test("actionlint passes the workflow", () => {
  const labels = fileWith("self-hosted-runner: {labels: [gpu]}");
  return tool(["actionlint", "-config-file", labels, template("ci/github-actions.yml")]);
});

for (const [name, runner] of Object.entries(runners)) {
  test(`${name} gates on the installed library, and reports on the newest`, async (t) => {
    const { server, token } = await site(t);
    const variables = { BLASWATCH_SERVER: server.url, BLASWATCH_TOKEN: token };
    const suite = SUITE.map((word) => `'${word}'`).join(" ");
    async function night(installed, newest, more = {}) {
      const edited = textOf(template(`ci/${name}`)).replace(
        "run default --preview newest",
        `run ${suite} --lib ${installed} --preview ${newest}`,
      );
      const cwd = scratch();
      const env = { FAULTY_BLAS: "wrong:33" };
      const job = await runner(parse(edited), { ...variables, ...more }, { cwd, env });
      const results = join(cwd, "blaswatch-results");
      const junit = existsSync(join(results, "junit.xml")) ? textOf(results, "junit.xml") : "";
      return { ...job, results, junit };
    }

    const previewed = await night("cpu", faulty);
    assert.equal(previewed.status, 0, previewed.log);
    for (const text of [previewed.log, previewed.summary]) assert.match(text, /Preview[^]*wrong/);
    assert.match(previewed.junit, /<testcase/);
    assert.doesNotMatch(previewed.junit, /<failure|<error/);
    assert.equal(readdirSync(join(previewed.results, "reports")).length, 2);

    // No release can be fetched here, which must not keep the job from its verdict.
    const broken = await night(faulty, "newest");
    assert.equal(broken.status, 1, broken.log);
    assert.match(broken.summary, /No preview/);
    assert.match(broken.junit, /<failure message="broken/);

    const unheard = await night("cpu", "cpu", { BLASWATCH_TOKEN: "revoked" });
    assert.equal(unheard.status, 2);
    assert.match(unheard.summary, /^\*\*Could not finish:.*is kept in/);

    const unset = await night("cpu", "cpu", { BLASWATCH_SERVER: "" });
    assert.notEqual(unset.status, 0);
    assert.match(unset.log, /BLASWATCH_SERVER: is not set/);
  });
}
