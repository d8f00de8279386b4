import {
  CASE_VERDICTS,
  type CaseComparison,
  type Comparison,
  type Finding,
} from "../../api/comparison";
import { capitalized, change, count, duration, matches } from "../../format";
import { METRIC_NAMES, METRICS } from "../../metrics";
import { linkHere, useRoute } from "../../router";
import { Badge } from "../../ui/badge";
import { Filter, Tabs, type Choice } from "../../ui/controls";
import { Card, CaseLink } from "../../ui/layout";
import { Table, type Column } from "../../ui/table";
import { Details } from "./details";

/** What else is amiss with a case, which its verdict does not go by. */
const Flags = ({ row }: { row: CaseComparison }) => (
  <>
    {METRIC_NAMES.map(
      (metric) =>
        row[metric]?.verdict === "slower" && (
          <Badge of="slower">
            {METRICS[metric].title.toLowerCase()} {change(row[metric].ratio)}
          </Badge>
        ),
    )}
    {row.new?.naive?.library_loses && <Badge of="slower">loses to naive</Badge>}
  </>
);

function columnsOf({ gpu, workload, metric }: Comparison): Column<CaseComparison>[] {
  const { field } = METRICS[metric];
  const time = (title: string, side: "base" | "new"): Column<CaseComparison> => ({
    title,
    class: "number extra",
    cell: (row) => duration(row[side]?.[field]),
    value: (row) => row[side]?.[field],
  });
  const calls: Column<CaseComparison> = {
    title: "Calls",
    class: "number extra",
    cell: (row) => count(row.calls ?? 0),
    value: (row) => row.calls,
  };
  return [
    {
      title: "Case",
      class: "text",
      cell: (row) => (
        <span class="flagged start">
          <CaseLink name={row.case} gpu={gpu} metric={metric} />
          <Flags row={row} />
        </span>
      ),
      value: (row) => row.case,
    },
    {
      title: "Verdict",
      cell: (row) => <Badge of={row.verdict} />,
      value: (row) => CASE_VERDICTS.indexOf(row.verdict),
    },
    {
      title: "Change",
      class: "number",
      cell: (row) => <strong>{change(row.ratio)}</strong>,
      value: (row) => row.ratio,
    },
    {
      title: "Interval",
      class: "number extra",
      cell: (row) => <span class="muted">{row.interval?.map(change).join(" to ")}</span>,
    },
    time("Before", "base"),
    time("After", "new"),
    ...(workload ? [calls] : []),
    { title: "Cause", class: "extra", cell: (row) => row.cause, value: (row) => row.cause },
  ];
}

export function CaseTable({ comparison, finding }: { comparison: Comparison; finding?: Finding }) {
  const { verdict = "", filter } = useRoute().query;
  const { cases = [], counts = {} } = comparison;
  const picked = finding && new Set(finding.cases);
  const rows = cases.filter(
    (row) =>
      (picked?.has(row.case) ?? (!verdict || row.verdict === verdict)) &&
      matches(`${row.case} ${row.cause ?? ""} ${row.detail ?? ""}`, filter),
  );
  const verdicts = CASE_VERDICTS.flatMap((kind): Choice[] =>
    counts[kind] ? [[kind, `${capitalized(kind)} ${count(counts[kind])}`]] : [],
  );
  const narrowing = finding ? (
    <a class="button" href={linkHere({ finding: undefined })}>
      Show every case
    </a>
  ) : (
    <Tabs label="Verdict" name="verdict" value={verdict} choices={[["", "All"], ...verdicts]} />
  );
  return (
    <Card
      title="Cases"
      about={finding?.title}
      actions={[narrowing, <Filter label="Filter by shape or cause" />]}
    >
      <Table
        label="Cases"
        rows={rows}
        columns={columnsOf(comparison)}
        details={{
          key: (row) => row.case,
          show: (row) => <Details row={row} comparison={comparison} />,
        }}
      />
    </Card>
  );
}
