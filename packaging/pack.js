// node packaging/pack.js BUILD ENV CUDA_RELEASE... is the last step of `make package`. It lays out a
// tree that needs nothing but glibc in BUILD/package/root, and has CPack pack it.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";

import { writeLicenses } from "./licenses.js";

const [build, env] = process.argv.slice(2, 4).map((path) => resolve(path));
const toolkits = process.argv.slice(4);
const root = join(build, "package/root");
const privateFolder = join(root, "lib/blaswatch");
const GLIBC = /^(ld-linux-x86-64|libc|libdl|libm|libpthread|librt|libutil)\.so/;

/** @type {Array<[string, string]>} Each bundled file's environment, and its path in there. */
const bundled = [];

const run = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const install = (from, prefix) => run("cmake", "--install", from, "--prefix", prefix);
const strip = (file) =>
  run(join(env, "x86_64-conda-linux-gnu/bin/strip"), "--strip-unneeded", file);
const neededBy = (file) =>
  run("patchelf", "--print-needed", file)
    .split("\n")
    .filter((name) => name && !GLIBC.test(name));

// RPATH and not RUNPATH, so that another libstdc++ or CUPTI in LD_LIBRARY_PATH cannot get in.
function searchOnly(file, ...folders) {
  const paths = folders.map((folder) => `$ORIGIN/${relative(dirname(file), folder)}`);
  strip(file);
  run("patchelf", "--force-rpath", "--set-rpath", paths.join(":"), file);
}

// Some libraries have their environment's path built in, and OpenSSL would take its configuration
// from whoever made that folder on the user's machine. A path of the same length moves no offset.
function withoutPath(bytes, path) {
  const nowhere = "/nonexistent".padEnd(Buffer.byteLength(path), "/");
  for (let at; (at = bytes.indexOf(path)) >= 0;) bytes.write(nowhere, at, Buffer.byteLength(path));
  return bytes;
}

/** Bundles these libraries and those that they need, and gives the names of them all. */
function bundle(names) {
  return names.flatMap((name) => {
    const copy = join(privateFolder, name);
    if (!fs.existsSync(copy)) {
      const from = name.startsWith("libsqlite3") ? join(build, "sqlite-env") : env;
      fs.writeFileSync(copy, fs.readFileSync(join(from, "lib", name))); // writable, as a new file
      strip(copy);
      // conda's SQLiteCpp asks for SQLite by its path.
      for (const path of neededBy(copy).filter(isAbsolute)) {
        const soname = run("patchelf", "--print-soname", path).trim();
        run("patchelf", "--replace-needed", path, soname, copy);
      }
      fs.writeFileSync(copy, withoutPath(fs.readFileSync(copy), from));
      bundled.push([from, `lib/${name}`]);
    }
    return [name, ...bundle(neededBy(copy))];
  });
}

function addBench(release) {
  const major = parseInt(release);
  const prefix = join(privateFolder, `cuda${major}`);
  const [bin, lib] = [join(prefix, "bin"), join(prefix, "lib")];
  install(join(build, `cuda-${release}/bench`), prefix);
  fs.mkdirSync(lib, { recursive: true });
  for (const name of fs.globSync("*.so*", { cwd: lib })) {
    if (fs.lstatSync(join(lib, name)).isFile()) searchOnly(join(lib, name), lib);
  }

  // Unchanged, as NVIDIA's licence demands.
  const toolkit = join(build, `cuda-${release}-env`);
  const cupti = `libcupti.so.${major}`;
  fs.copyFileSync(join(toolkit, "lib", cupti), join(lib, cupti));
  bundled.push([toolkit, `lib/${cupti}`], [toolkit, "targets/x86_64-linux/lib/libcudart_static.a"]);

  // What the bench loads inherits its search path, and users' programs search `lib`. So `bin` gets
  // links to the bench's own libraries: the driver must not find our OpenSSL.
  const bench = join(bin, "blaswatch-bench");
  for (const name of new Set(bundle(neededBy(bench).filter((name) => name !== cupti)))) {
    fs.symlinkSync(relative(bin, join(privateFolder, name)), join(bin, name));
  }
  searchOnly(bench, bin, lib);
}

fs.rmSync(dirname(root), { recursive: true, force: true });
fs.mkdirSync(privateFolder, { recursive: true });
install(join(build, "cli"), root);
install(join(build, "packaging"), root);
bundle(neededBy(join(root, "bin/blaswatch")));
searchOnly(join(root, "bin/blaswatch"), privateFolder);

const chooser = join(root, "bin/blaswatch-bench");
fs.copyFileSync(join(build, "packaging/choose-bench"), chooser);
strip(chooser);
run("patchelf", "--remove-rpath", chooser);
toolkits.forEach(addBench);

const config = "lib/cmake/blaswatch/blaswatchConfig";
fs.cpSync(join(import.meta.dirname, "blaswatchConfig.cmake"), join(root, `${config}.cmake`));
fs.cpSync(
  join(privateFolder, `cuda12/${config}Version.cmake`),
  join(root, `${config}Version.cmake`),
);

writeLicenses(join(root, "share/doc/blaswatch/licenses"), env, bundled);
run("chmod", "-R", "u=rwX,go=rX", root);
for (const [formats, prefix] of Object.entries({ TGZ: ".", "DEB;RPM": "usr" })) {
  const tree = `CPACK_INSTALLED_DIRECTORIES=${root};${prefix}`;
  run("cpack", "--config", join(build, "packaging/cpack.cmake"), "-G", formats, "-D", tree);
}
fs.rmSync(join(build, "package/_CPack_Packages"), { recursive: true });
console.log(fs.globSync(join(build, "package/*.{gz,deb,rpm}")).join("\n"));
