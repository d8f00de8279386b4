// The installed completions, in the real shells.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { scratch, start } from "../e2e/support/programs.js";
import { sh, unpack } from "./machine.js";

const prefix = unpack();
const cwd = scratch();
writeFileSync(join(cwd, "last night.json"), "");
const env = { PATH: `${prefix}/bin:${process.env.PATH}`, HOME: cwd, TERM: "vt100" };

// What is typed, and the word that Tab makes of its end.
const lines = [
  ["upg", "upgrade"],
  ["alerts thresholds se", "set"],
  ["run --lib cuda:13.0 --ou", "--out"],
  ["run qui", "quick"],
  ["runs list --format=j", "--format=json"],
  ["compare las", "last night.json"],
  ["serve --db las", "last night.json"],
];

/** Types each line at a terminal with a Tab, then has the shell print its words. */
async function lastWords(shell, setUp) {
  const { child, output, ended } = start(["-c", `exec script -qc '${shell}' /dev/null`], {
    program: "/bin/sh",
    stdio: "pipe",
    timeout: 60_000,
    cwd,
    env,
  });
  const prompts = () => output.stdout.split("ready>").length - 1;
  const keys = lines.map(([typed]) => `blaswatch ${typed}\t\x01last \n`);
  child.stdin.write(`${setUp}; last() { echo "<<\${@: -1}>>"; }; PS1=rea""dy\\>\n`);
  child.stdout.on("data", () => {
    const done = lines.length - keys.length;
    if (prompts() > 0 && (output.stdout.match(/<<[^$]+?>>/g) ?? []).length === done) {
      child.stdin.write(keys.shift() ?? "exit\n");
    }
  });
  child.stdin.on("error", () => {}); // `exit` may be typed twice
  return [...(await ended).stdout.matchAll(/<<([^$]+?)>>/g)].map((found) => found[1]);
}

const expected = lines.map(([, word]) => word);

test("bash", async () => {
  const setUp = `source ${prefix}/share/bash-completion/completions/blaswatch`;
  assert.deepEqual(await lastWords("bash --norc -i", setUp), expected);
});

for (const [how, setUp] of [
  ["from fpath", `fpath+=(${prefix}/share/zsh/site-functions); compinit -u -D`],
  ["sourced", "compinit -u -D; source <(blaswatch completion zsh)"],
]) {
  test(`zsh, ${how}`, async () => {
    const words = await lastWords("zsh -f -i", `bindkey -e; autoload compinit; ${setUp}`);
    assert.deepEqual(words, expected);
  });
}

test("fish", () => {
  const script = `source ${prefix}/share/fish/vendor_completions.d/blaswatch.fish
    for line in $argv; complete --do-complete "blaswatch $line" | cut -f1; end`;
  const offered = sh("fish", ["--no-config", "-c", script, ...lines.map(([typed]) => typed)], {
    cwd,
    env,
  });
  assert.deepEqual(offered.trimEnd().split("\n"), expected);
});
