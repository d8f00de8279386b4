import type { HistorySeries } from "../../api/records";
import { duration, number } from "../../format";
import { Badge } from "../../ui/badge";
import { Card } from "../../ui/layout";
import { Table } from "../../ui/table";
import { placeColumns, releaseRows } from "./rows";

/** The library beside a plain kernel, wherever one was timed. */
export function NaiveCard({ all }: { all: HistorySeries[] }) {
  const rows = releaseRows(all, (point) => point.naive);
  if (rows.length === 0) return null;
  return (
    <Card title="Against a naive kernel" about="The same call, made by a plain kernel.">
      <Table
        label="Against a naive kernel"
        rows={rows}
        pageSize={8}
        name="naive"
        columns={[
          ...placeColumns(all),
          { title: "Library", class: "number extra", cell: (row) => duration(row.time_us) },
          { title: "Naive", class: "number extra", cell: (row) => duration(row.naive?.time_us) },
          {
            title: "Library ÷ naive",
            class: "number",
            value: (row) => row.naive?.ratio,
            cell: ({ naive }) => (
              <span class="flagged">
                {naive?.library_loses && <Badge of="slower">library loses</Badge>}
                <strong>{number(naive?.ratio)}×</strong>
              </span>
            ),
          },
        ]}
      />
    </Card>
  );
}
