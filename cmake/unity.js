// node cmake/unity.js FILE... prints a group's number for each, as a CMake list. The files of a group
// can be compiled as one, since no name that is private to one of them means something else there.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

const MOST_FILES = 12; // so that both cores have work
const read = (path) => readFileSync(path, "utf8");

// clang-format starts each declaration of a namespace in the first column.
function declaredIn(text) {
  const types = text.matchAll(/^(?:struct|class|enum class|enum|concept) (\w+)/gm);
  const others = text.matchAll(
    /^(?!struct|class|enum|namespace|template|TEST)[\w[].*?(\w+)(?:\(| =|\{|\[\] =)/gm,
  );
  return [...types, ...others].map((found) => found[1]);
}

// Such a line brings in names that declaredIn() does not see.
const OPENS_A_SCOPE = /^using (enum|namespace (?!std)|(?!std|testing|nlohmann)\w+::)/m;

function privateNames(text) {
  const blocks = text.match(/^namespace \{$[^]*?^\} {2}\/\/ namespace$/gm) ?? [];
  return declaredIn(blocks.join("\n"));
}

// Constants and types within functions, which would shadow another file's private ones.
const localNames = (text) =>
  [...text.matchAll(/^ +(?:(?:using|struct|enum class) |.*constexpr .*?\b(?=k[A-Z]))(\w+)/gm)].map(
    (found) => found[1],
  );

const project = join(import.meta.dirname, "..");
const headers = globSync("*/**/*.h", { cwd: project, exclude: ["build*", "node_modules"] });
const publicNames = new Set(headers.flatMap((name) => declaredIn(read(join(project, name)))));

const groups = [];
const numbers = process.argv.slice(2).map((path) => {
  const text = read(path);
  const names = privateNames(text);
  const alone = OPENS_A_SCOPE.test(text) || names.some((name) => publicNames.has(name));
  const locals = localNames(text);
  const fits = (group) =>
    group.room > 0 && ![...names, ...locals].some((name) => group.names.has(name));
  let group = alone ? undefined : groups.find(fits);
  if (!group) groups.push((group = { names: new Set(), room: alone ? 1 : MOST_FILES }));
  group.room--;
  for (const name of names) group.names.add(name);
  return groups.indexOf(group);
});
process.stdout.write(numbers.join(";"));
