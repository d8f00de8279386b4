// Turns the address, with defaults for what it leaves out, into a request.
import type { Board, Catalog } from "../../api/views";
import { chosenBoard, selectorOf } from "../../boards";
import { chosenGpu, gpuChoices, releaseChoices } from "../../catalog";
import { naturally } from "../../format";
import type { Route } from "../../router";
import type { Choice } from "../../ui/controls";
import type { Query } from "../../url";

export interface Question {
  of: "releases" | "drivers" | "gpus" | "runs";
  board: Board;
  from: string;
  to: string;
  gpu?: string;
  /** For `from` and `to`. Runs are too many for a list. */
  choices?: Choice[];
  /** Between GPUs: the release that both ran, and those that they could. */
  release?: string;
  releases?: string[];
  path: "upgrade" | "compare";
  query: Query;
}

type Sides = Omit<Question, "board">;

/** The libraries whose versions /upgrade reads. The others' releases are compared by selectors. */
const KNOWN_TO_UPGRADE = ["cublas", "cudss"];

/** By default, the newest step that some GPU has made. */
function versions(
  of: Question["of"],
  choices: Choice[],
  measured: { gpu: string; ids: string[] }[],
  query: Route["query"],
): Sides {
  const rank = (id?: string) => choices.findIndex(([choice]) => choice === id);
  const steps = measured
    .map(({ ids }) => ids.filter((id) => rank(id) >= 0))
    .filter((list) => list.length > 1);
  const newest = steps.toSorted((a, b) => rank(a.at(-1)) - rank(b.at(-1)))[0];
  const { from = newest?.at(-2) ?? "", to = newest?.at(-1) ?? "" } = query;
  // Asked of every GPU, a step that only one has made would open on "unknown".
  const [only, another] = measured.filter(({ ids }) => ids.includes(from) && ids.includes(to));
  const { gpu = query.from || query.to || another ? undefined : only?.gpu } = query;
  // A link may give CUDA's version alone, and short: the server resolves it.
  const short = [...new Set([from, to])].filter((id) => /^\d+(\.\d+){0,2}$/.test(id));
  choices.unshift(...short.map((id): Choice => [id, `CUDA ${id}`]));
  return { of, from, to, gpu, choices, path: "upgrade", query: { from, to, gpu } };
}

function betweenGpus(catalog: Catalog, board: Board, query: Route["query"]): Sides {
  const first = chosenGpu(board.gpus, query.from);
  const others = board.gpus.filter((gpu) => gpu !== first);
  const sharing = others.find((gpu) => gpu.releases.some((id) => first?.releases.includes(id)));
  const second = query.to ? chosenGpu(board.gpus, query.to) : (sharing ?? others[0]);
  const releases = first?.releases.filter((id) => second?.releases.includes(id)) ?? [];
  const release = query.release ?? releases.at(-1);
  const selector = (gpu: string) => selectorOf(catalog, board, gpu, release);
  const [from, to] = [first?.gpu ?? query.from ?? "", second?.gpu ?? query.to ?? ""];
  const choices = gpuChoices(board.gpus);
  return {
    of: "gpus",
    from,
    to,
    choices,
    release,
    releases,
    path: "compare",
    query: { base: selector(from), new: selector(to) },
  };
}

function betweenReleases(catalog: Catalog, board: Board, query: Route["query"]): Sides {
  const question = versions(
    "releases",
    releaseChoices(catalog, board.releases),
    board.gpus.map(({ gpu, releases }) => ({ gpu, ids: releases })),
    query,
  );
  if (KNOWN_TO_UPGRADE.includes(board.library)) return question;
  const gpu = question.gpu ?? chosenGpu(board.gpus)?.gpu ?? "";
  const side = (release: string) => selectorOf(catalog, board, gpu, release);
  return {
    ...question,
    gpu,
    path: "compare",
    query: { base: side(question.from), new: side(question.to) },
  };
}

function sidesOf(catalog: Catalog, board: Board, query: Route["query"]): Sides {
  const { of, from = "", to = "" } = query;
  if (of === "runs") return { of, from, to, path: "compare", query: { base: from, new: to } };
  if (of === "gpus") return betweenGpus(catalog, board, query);
  if (of === "drivers" || from.startsWith("driver:")) {
    const measured = catalog.gpus.map(({ gpu, drivers }) => ({
      gpu,
      ids: drivers.map((driver) => `driver:${driver}`),
    }));
    const all = [...new Set(measured.flatMap(({ ids }) => ids))].sort(naturally).reverse();
    return versions(
      "drivers",
      all.map((id) => [id, id.replace("driver:", "Driver ")]),
      measured,
      query,
    );
  }
  return betweenReleases(catalog, board, query);
}

export function questionOf(catalog: Catalog, address: Route["query"]): Question {
  const board = chosenBoard(catalog, address);
  const question = sidesOf(catalog, board, address);
  const { workload, threshold, metric } = address;
  const program = question.path === "upgrade" ? board.program : undefined;
  return { ...question, board, query: { ...question.query, program, workload, threshold, metric } };
}
