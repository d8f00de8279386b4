// The licences of all that the packages hold from others.
import * as fs from "node:fs";
import { basename, join, resolve } from "node:path";

const project = resolve(import.meta.dirname, "..");
const readJson = (path) => JSON.parse(fs.readFileSync(path, "utf8"));

// These are compiled into the programs. A header of each stands for its conda package.
const HEADERS = ["CLI/CLI.hpp", "httplib.h", "nlohmann/json.hpp", "boost/version.hpp"];

const records = new Map();

/** conda's record of the package that put `file` into `env`. */
function packageWith(env, file) {
  if (!records.has(env)) {
    const folder = join(env, "conda-meta");
    const names = fs.globSync("*.json", { cwd: folder });
    records.set(
      env,
      names.map((name) => readJson(join(folder, name))),
    );
  }
  return records.get(env).find((record) => record.files.includes(file));
}

function licenseFiles(record) {
  const source = record.link.source;
  if (!fs.existsSync(source)) {
    throw new Error(`conda's cache has lost ${record.name} and its licence: remove build/*env`);
  }
  return fs
    .globSync("{info,share}/licenses/**", { cwd: source })
    .map((name) => join(source, name))
    .filter((path) => fs.statSync(path).isFile());
}

/** Fills `folder`, given each bundled file as [its environment, its path in there]. */
export function writeLicenses(folder, env, bundled) {
  const index = new Set();
  function add({ name, version, license }, origin, files) {
    index.add(`| ${name} | ${version} | ${license} | ${origin} |`);
    for (const file of files) fs.cpSync(file, join(folder, `${name}-${version}`, basename(file)));
  }

  // GCC's libraries come with the exception only, and not with the licence that it is made to.
  const gpl = licenseFiles(packageWith(env, "bin/x86_64-conda-linux-gnu-ld")).filter((file) =>
    file.endsWith("/COPYING3"),
  );
  for (const [from, file] of [...bundled, ...HEADERS.map((name) => [env, `include/${name}`])]) {
    const record = packageWith(from, file);
    const files = [...licenseFiles(record), ...(record.license.startsWith("GPL-3") ? gpl : [])];
    add(record, `conda-forge, build ${record.build}`, files);
  }
  for (const name of Object.keys(readJson(join(project, "package.json")).dependencies)) {
    const module = join(project, "node_modules", name);
    add(readJson(join(module, "package.json")), "npm", [join(module, "LICENSE")]);
  }

  const lines = [
    "# What blaswatch bundles",
    "",
    "Each stays under its own licence, whose text is in the folder of its name. SQLite is in the",
    "public domain. conda-forge's recipe for a build names its source code.",
    "",
    "| Name | Version | Licence | From |",
    "|---|---|---|---|",
    ...[...index].sort(),
  ];
  fs.writeFileSync(join(folder, "README.md"), lines.join("\n") + "\n");
}
