import { isFault, type CaseComparison, type CaseSide } from "../../api/comparison";
import { plural } from "../../format";
import { link } from "../../router";
import { Badge } from "../../ui/badge";
import { Card, CaseLink } from "../../ui/layout";
import { Table, type Column } from "../../ui/table";

function outcomeOf(side?: CaseSide) {
  if (!side) return <span class="muted">not measured</span>;
  if (!side.failure) return <Badge of="tolerated">happens to work</Badge>;
  return (
    <span title={side.failure}>
      <Badge of={isFault(side.failure) ? "fails" : "unsupported"}>
        {side.failure.split(":")[0]}
      </Badge>
    </span>
  );
}

/** The aliased cases, which decide nothing. */
export function InPlace({ rows, gpu }: { rows: CaseComparison[]; gpu?: string }) {
  if (rows.length === 0) return null;
  const columns: Column<CaseComparison>[] = [
    { title: "Case", class: "text", cell: (row) => <CaseLink name={row.case} gpu={gpu} /> },
    { title: "Before", cell: (row) => outcomeOf(row.base) },
    { title: "After", cell: (row) => outcomeOf(row.new) },
  ];
  return (
    <Card
      title={plural(rows.length, "aliased case")}
      about="Unsupported even where they work, so they are no part of the verdict."
      actions={<a href={link("aliasing")}>Aliasing map</a>}
    >
      <Table label="Aliased cases" rows={rows} columns={columns} pageSize={5} name="aliased" />
    </Card>
  );
}
