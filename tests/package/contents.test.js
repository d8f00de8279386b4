// What the three packages hold.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildDir, scratch } from "../e2e/support/programs.js";
import { packageFile, sh, unpack } from "./machine.js";

const prefix = unpack();
const filesUnder = (folder) =>
  sh("find", [folder, "!", "-type", "d", "-printf", "%P\n"]).split("\n").filter(Boolean).sort();
const files = filesUnder(prefix);
const read = (file) => fs.readFileSync(join(prefix, file));

test("programs and libraries ask for glibc 2.28 at most, and for nothing by an absolute path", () => {
  const binaries = files.filter((file) => read(file).toString("latin1", 1, 4) === "ELF");
  assert.ok(binaries.includes("lib/blaswatch/cuda13/bin/blaswatch-bench"));
  for (const file of binaries) {
    const text = sh("readelf", ["--dynamic", "--version-info", "--wide", join(prefix, file)]);
    for (const [, minor] of text.matchAll(/Name: GLIBC_2\.(\d+)/g)) assert.ok(minor <= 28, file);
    assert.doesNotMatch(text, /\(NEEDED\).*(\/|icu)/, file);
    for (const folder of /\(R\w*PATH\).*\[(.*)\]/.exec(text)?.[1].split(":") ?? []) {
      assert.match(folder, /^\$ORIGIN/, file);
    }
  }
});

test("CUPTI is as the toolkit has it, and all that is bundled has its licence", () => {
  for (const major of [12, 13]) {
    const name = `lib/libcupti.so.${major}`;
    const original = join(fs.globSync(join(buildDir, `cuda-${major}.*-env`))[0], name);
    assert.ok(read(`lib/blaswatch/cuda${major}/${name}`).equals(fs.readFileSync(original)));
  }
  const index = String(read("share/doc/blaswatch/licenses/README.md"));
  const rows = [...index.matchAll(/^\| (\S+) \| (\d\S*) /gm)];
  for (const name of ["cuda-cupti", "openssl", "libstdcxx", "cpp-httplib", "uplot"]) {
    assert.ok(
      rows.some((row) => row[1] === name),
      name,
    );
  }
  for (const [, name, version] of rows.filter((row) => row[1] !== "libsqlite")) {
    assert.ok(
      files.some((file) => file.includes(`/licenses/${name}-${version}/`)),
      name,
    );
  }
  assert.ok(files.includes("share/doc/blaswatch/CHANGELOG.md"));
});

test("dpkg installs the same files, which work, and removes them all", () => {
  const root = scratch();
  fs.mkdirSync(join(root, "var/lib/dpkg"), { recursive: true });
  const libc = "Package: libc6\nStatus: install ok installed\nVersion: 2.28\nArchitecture: amd64\n";
  fs.writeFileSync(join(root, "var/lib/dpkg/status"), `${libc}Maintainer: -\nDescription: -\n`);
  const flags = ["--root", root, "--log=/dev/null", "--force-script-chrootless,not-root"];
  sh("dpkg", [...flags, "--install", packageFile("deb")], { stdio: "pipe" });
  assert.deepEqual(filesUnder(join(root, "usr")), files);
  assert.match(sh(join(root, "usr/bin/blaswatch-bench"), ["--version"]), /CUDA/);
  sh("dpkg", [...flags, "--purge", "blaswatch"], { stdio: "pipe" });
  assert.deepEqual(fs.readdirSync(root), ["var"]);
});

test("the .rpm has the same files, needs only glibc, and offers none of its libraries", () => {
  const rpm = join(buildDir, "packenv/bin/rpm");
  const ask = (...flags) => sh(rpm, ["--query", "--package", ...flags, packageFile("rpm")]);
  const held = [...ask("--dump").matchAll(/^\/usr\/(\S+) \d+ \d+ (\w+) 01[02]\d+ root root/gm)];
  assert.deepEqual(held.map((row) => row[1]).sort(), files);
  const [, cupti, digest] = held.find((row) => row[1].endsWith("libcupti.so.12"));
  assert.equal(sh("sha256sum", [], { input: read(cupti) }).split(" ")[0], digest);
  assert.deepEqual([...new Set(ask("--requires").match(/^(?!rpmlib).+/gm))].sort(), [
    "/bin/sh",
    "glibc >= 2.28",
  ]);
  assert.doesNotMatch(ask("--provides"), /\.so/);
});

test("systemd finds no fault in the unit, and little exposure", () => {
  const unit = join(scratch(), "blaswatch.service");
  const text = String(read("lib/systemd/system/blaswatch.service"));
  fs.writeFileSync(unit, text.replace("ExecStart=", `ExecStart=${prefix}/bin/`));
  assert.equal(sh("sh", ["-c", 'systemd-analyze verify "$0" 2>&1', unit]), "");
  sh("systemd-analyze", ["security", "--offline=true", "--threshold=20", unit]);
});
