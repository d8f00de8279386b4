// What the server has measured, for pages to choose from.
import type { ComponentChildren } from "preact";
import { useApi } from "./api/use-api";
import type { Catalog, Release } from "./api/views";
import { gpuName, matches } from "./format";
import type { Choice } from "./ui/controls";
import { EmptyServer, Loaded } from "./ui/states";

export function WithCatalog({ children }: { children: (catalog: Catalog) => ComponentChildren }) {
  return (
    <Loaded answer={useApi<Catalog>("catalog")}>
      {(catalog) => (catalog.gpus.length > 0 ? children(catalog) : <EmptyServer />)}
    </Loaded>
  );
}

/** "cuBLAS 12.8.4.1" */
export function libraryName(library = "", version = ""): string {
  const name = library
    .replace(/blas$/, "BLAS")
    .replace(/^cudss$/, "cuDSS")
    .replace(/^open/, "Open");
  return `${name} ${version}`.trim() || "No version";
}

/** The toolkit if it is known, since that is what people upgrade; then the library. */
export function releaseLines({ library, version, cuda }: Omit<Release, "release">): string[] {
  return [...(cuda ? [`CUDA ${cuda}`] : []), libraryName(library, version)];
}

function linesOf({ releases }: Catalog, id: string): string[] {
  const release = releases.find((other) => other.release === id);
  return release ? releaseLines(release) : [id];
}

export const releaseName = (catalog: Catalog, id: string) => linesOf(catalog, id).join(" · ");

/** As short as tells it from the other releases. */
export function shortReleaseName(catalog: Catalog, id: string): string {
  const [first = id, ...rest] = linesOf(catalog, id);
  const namesakes = catalog.releases.filter((release) => releaseLines(release)[0] === first);
  return namesakes.length > 1 ? (rest[0] ?? first) : first;
}

export const releaseChoices = (catalog: Catalog, ids: string[]): Choice[] =>
  ids.toReversed().map((id) => [id, releaseName(catalog, id)]);

export const gpuChoices = (gpus: { gpu: string }[]): Choice[] =>
  gpus.filter(({ gpu }) => gpu).map(({ gpu }) => [gpu, gpuName(gpu)]);

/** The GPU that `words` name, or without words the one with the most releases. */
export function chosenGpu<Gpu extends { gpu: string; releases?: string[] }>(
  gpus: Gpu[],
  words?: string,
): Gpu | undefined {
  const reach = ({ releases = [] }: Gpu) => releases.length;
  if (!words) return gpus.toSorted((a, b) => reach(b) - reach(a))[0];
  const fitting = gpus.filter(({ gpu }) => matches(gpu, words));
  return gpus.find(({ gpu }) => gpu === words) ?? (fitting.length === 1 ? fitting[0] : undefined);
}
