// --help, --version and what the shells are told. tests/package tries the real shells.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertRefused, projectDir, run } from "./support/programs.js";

async function complete(...words) {
  const { status, stdout, stderr } = await run(["__complete", ...words]);
  assert.equal(status, 0, stderr);
  const [kind, ...lines] = stdout.trimEnd().split("\n");
  return { files: kind === "files", words: lines.map((line) => line.split("\t")[0]) };
}

/** Each command under `words`, and that itself, as [its words, its help]. */
async function helpPages(words = []) {
  const { status, stdout } = await run([...words, "--help"]);
  assert.equal(status, 0);
  const listed = /^SUBCOMMANDS:\n((?: .*\n)+)/m.exec(stdout)?.[1].match(/(?<=^ {2})[\w-]+/gm) ?? [];
  const below = await Promise.all(listed.map((name) => helpPages([...words, name])));
  return [[["blaswatch", ...words].join(" "), stdout], ...below.flat()];
}

test("every command's help has an example of it, with flags that exist", async () => {
  const pages = new Map(await helpPages());
  assert.ok(pages.has("blaswatch alerts thresholds set"));
  const faults = [];
  for (const [command, help] of pages) {
    const examples = help.slice(help.search(/^Examples?:/m)).match(/\bblaswatch .*/g) ?? [];
    const own = examples.filter((line) => `${line} `.startsWith(`${command} `));
    if (own.length === 0) faults.push(`${command} has no example`);
    for (const example of own) {
      const above = [...pages].filter(([name]) => `${example} `.startsWith(`${name} `));
      for (const flag of example.split(/ (?:--|\||#) /)[0].match(/(?<= )--[\w-]+/g) ?? []) {
        if (!above.some(([, page]) => new RegExp(`^ +(-\\w, +)?${flag}\\b`, "m").test(page))) {
          faults.push(`${example}: no ${flag}`);
        }
      }
    }
  }
  assert.deepEqual(faults, []);
});

test("--version names the newest release in the changelog", async () => {
  const [, version] = /^## (\d\S*)/m.exec(readFileSync(join(projectDir, "CHANGELOG.md"), "utf8"));
  assert.equal((await run(["--version"])).stdout, `blaswatch ${version}\n`);
});

test("completion offers what fits at that place in the command line", async () => {
  const places = [
    [["upg"], ["upgrade"], false],
    [["alerts", "thresholds", "s"], ["set"], false],
    [["alerts", "ack", "--ser"], ["--server"], true], // an alias, and its parent's flag
    [["run", "--out", "serve", "qu"], ["quick"], true], // a value is no command
    [["run", "--lib", ""], ["cpu"], true],
    [["runs", "list", "--format", "j"], ["json"], false],
    [["runs", "list", "--format=j"], ["--format=json"], false],
    [["completion", ""], ["bash", "zsh", "fish"], false],
    [["capture", "--", "python", "--"], [], true],
    [["no-such", "--no-such=", "--no"], [], false],
  ];
  for (const [typed, words, files] of places) {
    assert.deepEqual(await complete(...typed), { words, files }, typed.join(" "));
  }
});

test("there is a script for each shell, and a reason for none", async () => {
  for (const shell of ["bash", "zsh", "fish"]) {
    assert.equal(
      (await run(["completion", shell])).stdout,
      readFileSync(join(projectDir, `cli/completions/blaswatch.${shell}`), "utf8"),
    );
  }
  assertRefused(await run(["completion", "tcsh"]), /bash,zsh,fish/);
});
