// How long the programs take to start, beside one that does nothing.
//   node perf/startup.js [FOLDER_OF_PROGRAMS]...     (build/bin, or a package's bin)
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const RUNS = 100;
const folders = process.argv.length > 2 ? process.argv.slice(2) : ["build/bin"];
const commands = [
  ["true"],
  ...folders.flatMap((folder) => [
    [join(folder, "blaswatch"), "--help"],
    [join(folder, "blaswatch"), "__complete", "run", "--"],
    [join(folder, "blaswatch-bench"), "--version"],
  ]),
];

// In turns, so that a busy moment hits them all alike.
const times = commands.map(() => []);
for (let run = 0; run < RUNS; run++) {
  commands.forEach(([program, ...args], index) => {
    const start = performance.now();
    const { status } = spawnSync(program, args, { stdio: "ignore" });
    times[index].push(performance.now() - start);
    if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed`);
  });
}

console.log("  least  median  (ms)");
commands.forEach((command, index) => {
  const sorted = times[index].sort((a, b) => a - b);
  const figures = [sorted[0], sorted[RUNS / 2]].map((time) => time.toFixed(1).padStart(7));
  console.log(`${figures.join(" ")}  ${command.join(" ")}`);
});
