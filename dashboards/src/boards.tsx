// Choosing between cuBLAS, other libraries, and users' own programs.
import type { Board, Catalog } from "./api/views";
import { libraryName } from "./catalog";
import { setQuery, type Route } from "./router";
import { Menu, type Choice } from "./ui/controls";
import type { Query } from "./url";

export function boardName({ library, program }: Board): string {
  if (!program) return library ? libraryName(library) : "Other reports";
  return library ? `${program} on ${libraryName(library)}` : program;
}

/** What names it in an address. The library goes without saying if it is cuBLAS. */
export const boardQuery = ({ library, program }: Pick<Board, "library" | "program">) => ({
  library: library === "cublas" ? undefined : library || "none",
  program,
});

/** The one that an address names, which is empty if nobody has measured it; or else the first. */
export function chosenBoard({ boards }: Catalog, query: Route["query"]): Board {
  const { program, from = "", library = /^cudss(?=:)/i.exec(from)?.[0].toLowerCase() } = query;
  const named = boards.find(
    (board) => boardQuery(board).library === library && board.program === program,
  );
  const nearest = library ? undefined : boards.find((it) => !program || it.program === program);
  const unmeasured = {
    library: library ?? "cublas",
    program,
    calls: false,
    releases: [],
    gpus: [],
  };
  return named ?? nearest ?? unmeasured;
}

/** Shows only where there is a choice. */
export function BoardSelect(props: { boards: Board[]; board: Board; also: Query }) {
  const { board, also } = props;
  const boards = [...new Set([...props.boards, board])];
  if (boards.length < 2) return null;
  function choose(index: string) {
    const chosen = boards[Number(index)];
    if (chosen) setQuery({ ...also, ...boardQuery(chosen) });
  }
  return (
    <Menu
      label="Of"
      value={String(boards.indexOf(board))}
      choices={boards.map((each, index): Choice => [String(index), boardName(each)])}
      choose={choose}
    />
  );
}

/** The selector for a board's runs on one GPU under one release. */
export function selectorOf(catalog: Catalog, { program }: Board, gpu: string, id?: string): string {
  const known = catalog.releases.find(({ release }) => release === id);
  const { library, version } = known ?? { version: id };
  // A run may give cuBLAS's version in three parts, or CUDA's alone.
  const release =
    library === "cublas" && version
      ? { cublas: version }
      : { blas_library: library, blas_version: version };
  return Object.entries({ gpu, program, ...release })
    .flatMap(([key, value]) => (value ? `${key}=${value}` : []))
    .join();
}

/** What follows `blaswatch run` to measure a board. */
export const suiteOf = (library?: string, program?: string) =>
  program ? "--exec PROGRAM" : library === "cudss" ? "cudss" : "default";
