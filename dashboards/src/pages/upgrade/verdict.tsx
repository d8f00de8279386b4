import type { ComponentChildren } from "preact";
import {
  isFault,
  type Comparison,
  type Side,
  type UpgradeAnswer,
  type Verdict,
} from "../../api/comparison";
import { change, count, duration, gpuName, percent } from "../../format";
import { METRICS } from "../../metrics";
import { linkHere, runLink } from "../../router";
import { Badge, lookOf } from "../../ui/badge";
import { Icon } from "../../ui/icon";
import { CaseLinks, Facts } from "../../ui/layout";
import { FRESH } from "./controls";

const MOST_RUNS_NAMED = 4;

export function Banner(props: { verdict: Verdict; summary: string; children?: ComponentChildren }) {
  const { tone, icon } = lookOf(props.verdict);
  return (
    <section class={`verdict ${tone}`} aria-label={`Verdict: ${props.verdict}`}>
      <Icon name={icon} />
      <h2>{props.summary}</h2>
      {props.children}
    </section>
  );
}

function runsOf({ label, runs = [] }: Side = {}, commonGpu?: string) {
  if (runs.length === 0) return undefined;
  return (
    <>
      {!commonGpu && runs[0]?.context?.gpu && `${gpuName(runs[0].context.gpu)} · `}
      {label}
      {runs.slice(0, MOST_RUNS_NAMED).map(({ id }) => [" · ", <a href={runLink(id)}>run {id}</a>])}
      {runs.length > MOST_RUNS_NAMED && ` and ${runs.length - MOST_RUNS_NAMED} more`}
    </>
  );
}

export interface VerdictProps {
  comparison: Comparison;
  /** The answer for every GPU, of which `comparison` is one. */
  among?: UpgradeAnswer;
}

export function VerdictOf({ comparison, among }: VerdictProps) {
  const gpus = among?.gpus ?? [];
  const {
    verdict,
    summary,
    ratio,
    coverage,
    workload,
    notes = [],
    nearest_safe,
    threshold,
    cases = [],
  } = comparison;
  const failing = cases
    .filter((row) => row.verdict === "failing" && isFault(row.new?.failure))
    .map((row) => row.case);
  return (
    <Banner verdict={among?.verdict ?? verdict} summary={among?.summary ?? summary}>
      {gpus.length > 1 && (
        <nav class="row" aria-label="GPUs">
          {gpus.map((each) => (
            <a class="button" href={linkHere({ ...FRESH, gpu: each.gpu })}>
              <span class="clipped">{gpuName(each.gpu)}</span> <Badge of={each.verdict} />
            </a>
          ))}
        </nav>
      )}
      <Facts
        facts={[
          [gpus.length > 1 ? "Shown below" : "GPU", among && gpuName(comparison.gpu)],
          [
            workload ? "Workload’s time" : `${METRICS[comparison.metric].title}, geometric mean`,
            ratio !== undefined && change(ratio),
          ],
          [
            "Time in the library",
            workload && `${duration(workload.base_us)} → ${duration(workload.new_us)}`,
          ],
          [
            "Cases on both sides",
            coverage?.cases ? `${count(coverage.measured)} of ${count(coverage.cases)}` : "",
          ],
          ["Threshold", ratio !== undefined && percent(threshold).replace(".0", "")],
          ["From", runsOf(comparison.base, comparison.gpu)],
          ["To", runsOf(comparison.new, comparison.gpu)],
          [
            "Nearest safe release",
            nearest_safe && (
              <a href={linkHere({ ...FRESH, gpu: comparison.gpu, to: nearest_safe })}>
                {nearest_safe}
              </a>
            ),
          ],
        ]}
      />
      {failing.length > 0 && (
        <div class="row">
          <Badge of="failing">wrong or failing on both sides</Badge>
          <CaseLinks names={failing} gpu={comparison.gpu} />
        </div>
      )}
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li>{note}</li>
          ))}
        </ul>
      )}
    </Banner>
  );
}
