// The files of `make package`, and a machine with nothing on it but glibc 2.28 to unpack them on.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

import { buildDir, run, scratch } from "../e2e/support/programs.js";

export const sh = (program, args, options) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: Infinity, ...options });

export const packageFile = (suffix) => fs.globSync(join(buildDir, `package/*.${suffix}`))[0];

const cache = fs.readFileSync(join(buildDir, "CMakeCache.txt"), "utf8");
export const cacheEntry = (name) => new RegExp(`^${name}:\\w+=(.*)`, "m").exec(cache)[1];

/** The conda environment that the build used. */
export const buildEnv = cacheEntry("CMAKE_PREFIX_PATH");

export function unpack(folder = scratch()) {
  fs.mkdirSync(folder, { recursive: true });
  sh("tar", ["-xf", packageFile("tar.gz"), "-C", folder, "--strip-components=1"]);
  return folder;
}

/** A root folder with RHEL 8's glibc, which conda's sysroot holds, and the unpacked tarball. */
export function bareMachine() {
  const root = scratch();
  const prefix = "/opt/any name";
  for (const folder of ["dev", "lib64", "proc", "tmp"]) fs.mkdirSync(join(root, folder));
  const glibc = join(buildEnv, "x86_64-conda-linux-gnu/sysroot/lib64");
  for (const name of fs.globSync("{ld-linux*,lib{c,dl,m,pthread,rt,util}.so.?}", { cwd: glibc })) {
    fs.copyFileSync(join(glibc, name), join(root, "lib64", name));
  }
  unpack(join(root, prefix));

  const enter = join(scratch(), "enter");
  const script = `#!/bin/sh
    exec unshare --map-root-user --mount sh -ec '
      mount --rbind /proc "$0/proc"; mount --rbind /dev "$0/dev"
      program="${prefix}/bin/$PROGRAM"
      exec unshare --root "$0" --wd /tmp "$program" "$@"' "${root}" "$@"`;
  fs.writeFileSync(enter, script, { mode: 0o755 });

  /** For start(), run() and startServer(). */
  const options = (env = {}, name = "blaswatch") => ({
    program: enter,
    env: {
      ...{ PROGRAM: name, HOME: "/tmp", TMPDIR: "/tmp", LD_BIND_NOW: "1" },
      ...{ SSL_CERT_FILE: undefined, SSL_CERT_DIR: undefined, LD_LIBRARY_PATH: undefined },
      ...env,
    },
  });
  return {
    options,
    blaswatch: (args, env) => run(args, options(env)),
    bench: (args, env) => run(args, options(env, "blaswatch-bench")),
    /** Makes a file until the test `t` ends. */
    put(t, path, content) {
      fs.mkdirSync(dirname(join(root, path)), { recursive: true });
      fs.writeFileSync(join(root, path), content);
      t.after(() => fs.rmSync(join(root, path), { force: true }));
    },
  };
}
