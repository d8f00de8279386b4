import type { ComponentChildren } from "preact";
import {
  contextOf,
  type CaseComparison,
  type CaseSide,
  type Comparison,
} from "../../api/comparison";
import { useApi } from "../../api/use-api";
import type { KernelDifference } from "../../api/views";
import { capitalized, duration, number } from "../../format";
import { runLink } from "../../router";
import { Problem } from "../../ui/actions";
import { Launches } from "../../ui/kernels";
import { Facts } from "../../ui/layout";

interface SideProps {
  title: string;
  side?: CaseSide;
  children: ComponentChildren;
}

function SideOf({ title, side, children }: SideProps) {
  if (!side) return <p class="muted">{title}: not measured.</p>;
  const time = (microseconds?: number) => microseconds && duration(microseconds);
  return (
    <div class="stack tight">
      <p>
        <strong>{title}</strong> · <a href={runLink(side.run)}>run {side.run}</a>
      </p>
      <Facts
        facts={[
          ["Time", time(side.time_us)],
          ["GFLOPS", side.gflops && number(side.gflops)],
          ["Host time", time(side.host_us)],
          ["First call", time(side.first_call_us)],
          ["Naive kernel", time(side.naive?.time_us)],
          ["Rested", time(side.sustained?.rested_us)],
        ]}
      />
      {side.sustained && <p>{capitalized(side.sustained.summary)}</p>}
      {side.failure && <p class="problem">{side.failure}</p>}
      {children}
    </div>
  );
}

/** Both sides of one case. Kernels would be most of a comparison, so they are asked for here. */
export function Details({ row, comparison }: { row: CaseComparison; comparison: Comparison }) {
  const { blas_library: library, program } = contextOf(comparison);
  const where = { gpu: comparison.gpu, library, program };
  const [base = "", next = base] = [row.base, row.new].flatMap((side) => side?.run ?? []);
  const { data, error } = useApi<KernelDifference>(base && "kernel-change", {
    case: row.case,
    base,
    new: next,
  });
  return (
    <div class="stack">
      {row.detail && <p>{row.detail}</p>}
      <div class="columns">
        <SideOf title="Before" side={row.base}>
          {data && <Launches kernels={data.base} other={data.new} where={where} />}
        </SideOf>
        <SideOf title="After" side={row.new}>
          {data && <Launches kernels={data.new} other={data.base} where={where} />}
        </SideOf>
      </div>
      <Problem text={error?.message} />
    </div>
  );
}
