// Makes two databases for perf/dashboard.js, of made-up runs that are shaped like the recordings:
// small.db has 50 cases a run, and wide.db 10,000. Each has three GPU models under four releases.
// Usage: node perf/dashboard-data.js FOLDER
import { mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";

import { recording } from "../tests/e2e/support/programs.js";
import { night, recordings, startServer } from "../tests/e2e/support/server.js";

const GPUS = 3;
const RELEASES = recordings.slice(0, 4);

/** The same call with another first size. */
const resized = (name, copy) =>
  name.replace(/^(\w+\/\w+\/)(\d+)/, (_, call, size) => call + (Number(size) + 100_000 * copy));

const SHAPES = {
  small: (rows) => rows.filter(({ name }) => /^(csymm\/RL|sgemm\/NN\/256x256x\d?\d\d\b)/.test(name)),
  wide: (rows) =>
    Array.from({ length: 10 }, (_, copy) =>
      rows.map((row) => ({
        ...row,
        name: resized(row.name, copy),
        run_name: resized(row.run_name, copy),
      })),
    ).flat(),
};

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("name a folder for the databases");
  process.exit(2);
}
mkdirSync(folder, { recursive: true });
for (const [name, shape] of Object.entries(SHAPES)) {
  const server = await startServer({ db: resolve(folder, `${name}.db`) });
  for (const [index, release] of RELEASES.entries()) {
    const { context, benchmarks } = JSON.parse(gunzipSync(readFileSync(recording(release))));
    const report = JSON.stringify({ context, benchmarks: shape(benchmarks) });
    for (let gpu = 0; gpu < GPUS; gpu++) {
      const id = `made-up-${gpu}-${index}`;
      const where = { gpu: `Made-up G${gpu}`, gpu_id: `card-${gpu}`, date: night(index) };
      await server.push(report, { ...where, run_id: id, session_id: id, made_up: "true" });
    }
  }
  await server.stop();
}
