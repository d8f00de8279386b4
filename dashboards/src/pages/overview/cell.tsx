import type { Board, Catalog, GpuReleases, Standing } from "../../api/views";
import { boardQuery, selectorOf } from "../../boards";
import { shortReleaseName } from "../../catalog";
import { capitalized, count } from "../../format";
import { link, useRoute } from "../../router";
import { lookOf } from "../../ui/badge";
import { Icon } from "../../ui/icon";

function Verdict({
  standing,
  catalog,
  board,
}: {
  standing: Standing;
  catalog: Catalog;
  board: Board;
}) {
  const { gpu, base, release, verdict, counts, wrong_in_both } = standing;
  const { tone, icon } = lookOf(verdict);
  const told = (["broken", "slower", "faster"] as const).flatMap((kind) =>
    counts[kind] ? `${count(counts[kind])}\u00a0${kind}` : [],
  );
  return (
    <a
      class={`cell ${tone}`}
      href={link("upgrade", { ...boardQuery(board), from: base, to: release, gpu })}
    >
      <span class="headline">
        <strong>
          <Icon name={icon} /> {capitalized(verdict)}
        </strong>
        <small>from {shortReleaseName(catalog, base).replace(/^\D+ /, "")}</small>
      </span>
      <small>
        {verdict === "unknown" ? "too little to judge by" : told.join(" · ") || "no change in time"}
      </small>
      {wrong_in_both > 0 && (
        <small class="broken">
          <strong>{count(wrong_in_both)} still wrong</strong>
        </small>
      )}
    </a>
  );
}

interface Props {
  catalog: Catalog;
  board: Board;
  gpu: GpuReleases;
  release: string;
  /** Absent while the server compares. */
  standings?: Standing[];
}

/** One GPU under one release. */
export function Cell({ catalog, board, gpu: { gpu, releases }, release, standings }: Props) {
  const { against = "" } = useRoute().query;
  const isBaseline = against === release || !board.releases.includes(against);
  if (!releases.includes(release)) return <small class="cell absent">Not measured</small>;
  if (!standings) return <small class="cell plain">Comparing…</small>;
  const standing = standings.find(
    (other) => other.program === board.program && other.gpu === gpu && other.release === release,
  );
  if (standing) return <Verdict standing={standing} catalog={catalog} board={board} />;
  const selector = selectorOf(catalog, board, gpu, release);
  return (
    <a class="cell plain" href={link("runs", { selector })}>
      <strong>{isBaseline ? "Baseline" : "Measured"}</strong>
      <small>{isBaseline ? "see its runs" : "but the baseline is not"}</small>
    </a>
  );
}
