// A case's history as rows of a table: one for each series and release.
import type { HistoryPoint, HistorySeries } from "../../api/records";
import { runLink } from "../../router";
import { Badge } from "../../ui/badge";
import { summaryOf } from "../../ui/kernels";
import type { Column } from "../../ui/table";
import { byRelease, releaseOf, seriesName } from "./series";

export interface ReleaseRow extends HistoryPoint {
  name: string;
  release?: string;
  kernel: string;
}

/** Newest release first. With `has`, of those runs alone: not every run takes every measure. */
export const releaseRows = (all: HistorySeries[], has?: (point: HistoryPoint) => unknown) =>
  all.flatMap((series) =>
    byRelease(has ? { ...series, points: series.points.filter(has) } : series)
      .reverse()
      .map((point): ReleaseRow => ({
        ...point,
        name: seriesName(series, all),
        release: releaseOf(series, point)[0],
        kernel: summaryOf(series.launch_lists[point.launches]),
      })),
  );

export const placeColumns = (all: HistorySeries[]): Column<ReleaseRow>[] => [
  {
    title: "GPU",
    class: all.length > 1 ? "text" : "text extra",
    cell: (row) => row.name,
    value: (row) => row.name,
  },
  {
    title: "Release",
    class: "text",
    cell: (row) => [
      <a href={runLink(row.run)}>{row.release}</a>,
      " ",
      row.failure && <Badge of="broken">{row.failure}</Badge>,
    ],
    value: (row) => row.blas_version,
  },
];
