import { useMemo } from "preact/hooks";
import { contextOf, type ClassComparison, type Finding } from "../../api/comparison";
import { suiteOf } from "../../boards";
import { Chart } from "../../charts/chart";
import { change, count, percent, plural } from "../../format";
import { linkHere, useRoute } from "../../router";
import { Command } from "../../ui/actions";
import { Badge } from "../../ui/badge";
import { Card } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import { serverUrl } from "../../url";
import { CaseTable } from "./cases";
import { InPlace } from "./in-place";
import { OtherMetrics } from "./metrics";
import { ratioPlot } from "./plot";
import { VerdictOf, type VerdictProps } from "./verdict";

function Findings({ findings, chosen }: { findings: Finding[]; chosen?: Finding }) {
  return (
    <Card
      title={findings.length > 0 ? plural(findings.length, "finding") : "Findings"}
      about="Cases that share a cause, worst first. Pick one to see its cases."
    >
      {findings.length === 0 && (
        <Empty title="No findings">
          <p>No case changed past the threshold. Lower it to look closer.</p>
        </Empty>
      )}
      <ul class="list findings">
        {findings.map((finding, index) => (
          <li>
            <a
              href={linkHere({
                finding: finding === chosen ? undefined : index + 1,
                verdict: undefined,
              })}
              aria-current={finding === chosen}
            >
              <span class="headline">
                <strong>{finding.title}</strong>
                <Badge of={finding.verdict} />
              </span>
              <p class="muted">
                <span class="cause">{finding.cause}</span> {finding.detail}
              </p>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

const share = (value?: number) => (value === undefined ? "–" : percent(value));

const Classes = ({ classes }: { classes: ClassComparison[] }) => (
  <Card title="By class" about="The change in time, against what the two datasheets predict.">
    <Table
      label="Classes"
      rows={classes}
      columns={[
        { title: "Class", cell: (row) => row.name },
        { title: "Cases", class: "number", cell: (row) => count(row.cases) },
        { title: "Measured", class: "number", cell: (row) => <strong>{change(row.ratio)}</strong> },
        { title: "Predicted", class: "number", cell: (row) => change(row.peak_ratio) },
        {
          title: "Of peak",
          class: "number extra",
          cell: (row) => `${share(row.base_peak_share)} → ${share(row.new_peak_share)}`,
        },
      ]}
    />
  </Card>
);

export function ComparisonView({ comparison: whole, among }: VerdictProps) {
  const [comparison, aliased] = useMemo(() => {
    const { apart = [], cases } = Object.groupBy(whole.cases ?? [], (row) =>
      row.in_place ? "apart" : "cases",
    );
    return [{ ...whole, cases }, apart];
  }, [whole]);
  const { findings = [], classes = [] } = comparison;
  const finding = findings[Number(useRoute().query.finding) - 1];
  const { program, blas_library } = contextOf(comparison);
  const plot = useMemo(() => ratioPlot(comparison, finding), [comparison, finding]);
  return (
    <>
      <VerdictOf comparison={comparison} among={among} />
      <OtherMetrics comparison={comparison} />
      {(plot.series.length > 0 || findings.length > 0) && (
        <div class="columns evidence">
          <Findings findings={findings} chosen={finding} />
          <Card title="Every case" about="Above the dashed lines is slower, below them faster.">
            <Chart label="Every case" plot={plot} />
          </Card>
        </div>
      )}
      {classes.length > 0 && <Classes classes={classes} />}
      {comparison.base?.runs?.length && comparison.new?.runs?.length ? (
        comparison.cases && <CaseTable comparison={comparison} finding={finding} />
      ) : (
        <Empty title="One side has no runs">
          <p>Pick another above, or measure it on that GPU, with --lib for its release:</p>
          <Command text={`blaswatch run ${suiteOf(blas_library, program)} --server ${serverUrl}`} />
        </Empty>
      )}
      <InPlace rows={aliased} gpu={comparison.gpu} />
    </>
  );
}
