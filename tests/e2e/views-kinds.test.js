// Aliased, sustained and multi-stream cases, sequences, cuDSS and users' programs in server/views.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { ALIASED, GPU, OWN, PLAIN, pushMadeUpPuzzles } from "./support/made-up-puzzles.js";
import { startServer } from "./support/server.js";

const server = await startServer();
after(server.stop);
await pushMadeUpPuzzles(server);

const CUBLAS = ["cublas:12.8.4.1", "cublas:13.1.0.3"];

test("each library and program has a board, of the releases that can be judged", async () => {
  const { boards } = await server.get("/catalog");
  assert.deepEqual(
    boards.map(({ library, program, calls, releases }) => [library, program, calls, releases]),
    [
      ["cublas", undefined, true, CUBLAS],
      ["cudss", undefined, false, ["cudss:0.5.0", "cudss:0.7.1"]],
      ["cublas", "model", false, CUBLAS],
    ],
  );
});

test("a program's slowdown and an aliased case's break stay out of cuBLAS's standing", async () => {
  for (const query of [{}, { against: CUBLAS[0] }]) {
    const { standings } = await server.get("/standings", query);
    assert.deepEqual(
      standings.map(({ program, release, verdict }) => [program, release, verdict]),
      [
        [undefined, CUBLAS[1], "safe"],
        [undefined, "cudss:0.7.1", "safe"],
        ["model", CUBLAS[1], "slower"],
      ],
    );
    for (const { gpu, program = "", base, release, verdict, counts } of standings) {
      const asked = { gpu, from: base, to: release, ...(program && { program }) };
      const [full] = (await server.get("/upgrade", asked)).gpus;
      assert.deepEqual([verdict, counts], [full.verdict, full.counts]);
    }
  }
});

test("the roofline and the sweeps hold ordinary calls alone", async () => {
  const { classes } = await server.get("/roofline", { gpu: GPU });
  assert.deepEqual(classes.flatMap(({ points }) => points.map((point) => point.case)).sort(), [
    PLAIN,
    ...[1, 2, 3, 4].map((k) => `dgemm/NN/8x8x${k}`),
  ]);
  const { sweeps } = await server.get("/sweeps", { gpu: GPU });
  assert.deepEqual(sweeps, [{ pattern: "dgemm/NN/8x8xk", axes: 1, cases: 4 }]);
});

test("kernels are counted for one library or program at a time", async () => {
  const cudss = await server.get("/kernels", { gpu: GPU, library: "cudss" });
  assert.deepEqual(cudss.releases, ["cudss:0.5.0", "cudss:0.7.1"]);
  const own = await server.get("/kernels", { gpu: GPU, program: "model" });
  assert.deepEqual([own.releases, own.kernels[0].counts], [CUBLAS, [1, 1]]);
});

test("search finds names that are no case, and only an aliased case has the warning", async () => {
  assert.deepEqual((await server.get("/cases", { q: "attention" })).cases, [OWN]);
  const { routines } = await server.get("/cases");
  assert.deepEqual(
    routines.map(({ name }) => name),
    ["BM_attention", "cudss", "dgemm", "sequence", "sgemm"],
  );
  assert.match((await server.get("/case", { name: ALIASED })).warning, /does not support/);
  assert.equal((await server.get("/case", { name: PLAIN })).warning, undefined);
});
