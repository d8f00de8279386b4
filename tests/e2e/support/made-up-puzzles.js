// Made-up runs of each further kind: a naive kernel, sustained load, streams, aliasing, a sequence,
// a user's own program, cuDSS, and a run that lacks a shard.
import { madeUpReport, night } from "./server.js";

export const GPU = "Made-up P";
export const PLAIN = "dgemm/NN/64x64x64";
export const SUSTAINED = "dgemm/NN/4096x4096x4096/load:sustained";
export const ALIASED = "dgemm/NN/513x513x513/alias:a";
export const OWN = "BM_attention/512";
export const HYBRID = "cudss/factorization/lap3d:40/hybrid:1";

const KERNEL = "sm90_xmma_gemm_f64f64_f64f64_f64_nn_n_tilesize32x32x32<<<(2,2,1),(128,1,1),4096>>>";
const WRONG = "wrong: C(0,0) is 1, not 2";

/** Six rounds about `time`. `counters` go in each, and those that are times wobble with it. */
const result = (time, counters = {}, failure = undefined) => ({
  times: [0, 1, 2, 3, 4, 5].map((round) => time * (1 + round / 1000)),
  label: KERNEL,
  counters,
  failure,
});

function report(context, cases) {
  const made = madeUpReport({ gpu: GPU, host_name: "node-p1", ...context }, cases);
  for (const row of made.benchmarks.filter(({ real_time }) => real_time)) {
    const { times, counters } = cases[row.name];
    for (const [name, value] of Object.entries(counters)) {
      row[name] = /_us$|_time$/.test(name) ? (value * row.real_time) / times[0] : value;
    }
  }
  return made;
}

/** The upgrade leaves GPU times alone, and slows one call's host time and first call. */
const calls = (upgraded) => ({
  [PLAIN]: result(12, {
    GFLOPS: 43.7,
    cpu_time: upgraded ? 19 : 6,
    first_call_us: upgraded ? 140_000 : 60_000,
    naive_us: 8,
    registers_1: 128,
    occupancy_1: 0.25,
  }),
  [SUSTAINED]: result(2700, {
    rested_us: 2500,
    rested_sm_mhz: 1980,
    sm_mhz: 1830,
    power_w: 698,
    temperature_c: 71,
    power_throttled: 1,
    heat_throttled: 0,
    settled_after_s: 2.5,
  }),
  "dgemm/NN/64x64x64/streams:4": result(4),
  ...Object.fromEntries([1, 2, 3, 4].map((k) => [`dgemm/NN/8x8x${k}`, result(5 + k)])),
});

const aliased = (wrongFrom) =>
  Object.fromEntries(
    [32, 128, 256, 512, 513, 2048].map((n) => [
      `dgemm/NN/${n}x${n}x${n}/alias:a`,
      result(20, {}, n >= wrongFrom ? WRONG : undefined),
    ]),
  );

/** Gives the id of the run that lacks a shard. */
export async function pushMadeUpPuzzles(server) {
  const push = (context, cases) => server.push(report(context, cases));
  for (let n = 0; n < 10; n++) {
    await push({ date: night(n), blas_version: n < 7 ? "12.8.4.1" : "13.1.0.3" }, calls(n >= 7));
  }
  for (const [blas_version, wrongFrom, own] of [
    ["12.8.4.1", 2048, 50],
    ["13.1.0.3", 513, 80],
  ]) {
    const context = { blas_version, date: night(10) };
    await push(context, aliased(wrongFrom));
    await push(context, { "sequence/training": result(9000) });
    await push({ ...context, program: "model" }, { [OWN]: result(own) });
  }
  // A release that has made no supported call, and a run that names no release.
  await push({ blas_version: "12.9.1.4", date: night(10) }, aliased(513));
  await push({ blas_version: "", date: night(10), track: "unnamed" }, { "sgemm/NN/8x8x1": result(5) });

  for (const blas_version of ["0.5.0", "0.7.1"]) {
    for (const host_name of ["node-p1", "node-p2"]) {
      const machine = { host_name, gpu_id: `card-of-${host_name}`, date: night(10) };
      await push(
        { blas_library: "cudss", blas_version, timer: "wall-synced", ...machine },
        {
          "cudss/solve/lap3d:40": result(blas_version === "0.5.0" ? 3000 : 2000),
          [HYBRID]:
            host_name === "node-p2"
              ? { failure: "error: CUDSS_STATUS_EXECUTION_FAILED" }
              : result(90_000),
        },
      );
    }
  }
  const shard = (index) =>
    push(
      { gpu: "Made-up S", run_id: "sharded", shard: `${index}/3`, host_name: `node-s${index}` },
      { [`sgemm/NN/8x8x${index}`]: result(5) },
    );
  await shard(1);
  return shard(3);
}
