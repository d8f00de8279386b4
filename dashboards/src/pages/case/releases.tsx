import type { HistorySeries } from "../../api/records";
import { duration, number, percent } from "../../format";
import { METRICS } from "../../metrics";
import { Age, Card } from "../../ui/layout";
import { Table, type Column } from "../../ui/table";
import { placeColumns, releaseRows, type ReleaseRow } from "./rows";

const MEASURES: Column<ReleaseRow>[] = [
  {
    title: "GFLOPS",
    class: "number",
    cell: (row) => <strong>{number(row.gflops)}</strong>,
    value: (row) => row.gflops,
  },
  ...Object.values(METRICS).map(({ title, field }): Column<ReleaseRow> => ({
    title,
    class: field === "time_us" ? "number" : "number extra",
    cell: (row) => duration(row[field] || undefined),
    value: (row) => row[field] || undefined,
  })),
  {
    title: "Noise",
    class: "number extra",
    cell: (row) => row.noise !== undefined && `±${percent(row.noise)}`,
    value: (row) => row.noise,
  },
  {
    title: "Kernels",
    class: "text extra",
    cell: (row) => (
      <span class="clipped" title={row.kernel}>
        {row.kernel}
      </span>
    ),
    value: (row) => row.kernel || undefined,
  },
  {
    title: "Run",
    class: "number extra",
    value: (row) => row.date,
    cell: (row) => <Age date={row.date} />,
  },
];

/** The plot's numbers, and the failures that have no time to plot. */
export function Releases({ all }: { all: HistorySeries[] }) {
  const rows = releaseRows(all);
  const measured = MEASURES.filter(({ value }) => rows.some((row) => value?.(row) !== undefined));
  return (
    <Card title="By release">
      <Table
        label="Releases"
        rows={rows}
        pageSize={12}
        columns={[...placeColumns(all), ...measured]}
      />
    </Card>
  );
}
