import type { CaseComparison, CaseVerdict, Comparison, Finding } from "../../api/comparison";
import type { Plot, Point, Series, Style } from "../../charts/model";
import { change, count, duration } from "../../format";
import { METRICS } from "../../metrics";
import { caseLink } from "../../router";

/** From this many, the unchanged cases fade, so that their density shows. */
const CROWD = 50;

// The worst are drawn last, on top.
const STYLES: [CaseVerdict, Style][] = [
  ["same", { color: "var(--faint)", shape: "circle" }],
  ["unsure", { color: "var(--series-1)", shape: "diamond" }],
  ["faster", { color: "var(--series-0)", shape: "down" }],
  ["fixed", { color: "var(--series-2)", shape: "square" }],
  ["failing", { color: "var(--series-3)", shape: "square" }],
  ["slower", { color: "var(--series-4)", shape: "up" }],
  ["broken", { color: "var(--broken)", shape: "cross" }],
];

function pointOf(row: CaseComparison, { gpu, metric }: Comparison): Point[] {
  const [before, after] = [row.base, row.new].map((side) => side?.[METRICS[metric].field]);
  if (!before || !row.ratio) return [];
  const tip = () => (
    <>
      <span class="mono">{row.case}</span>
      <span>
        <strong>{change(row.ratio)}</strong> · {duration(before)} → {duration(after)}
      </span>
      <span class="muted">{row.detail}</span>
    </>
  );
  return [{ x: before, y: row.ratio, href: caseLink(row.case, gpu, metric), tip }];
}

/** Each case's ratio against its time. With a finding, the other cases fade. */
export function ratioPlot(comparison: Comparison, finding?: Finding): Plot {
  const { cases = [], metric, threshold } = comparison;
  const { title } = METRICS[metric];
  const picked = new Set(finding?.cases);
  const pointsOf = (wanted: (row: CaseComparison) => boolean) =>
    cases
      .filter(wanted)
      .flatMap((row) => pointOf(row, comparison))
      .sort((a, b) => a.x - b.x);
  const series = STYLES.map(([verdict, style]): Series => {
    const points = pointsOf((row) => row.verdict === verdict && !picked.has(row.case));
    const faint = (verdict === "same" && points.length > CROWD) || finding !== undefined;
    return { name: verdict, note: count(points.length), ...style, points, faint, scatter: true };
  });
  const style = STYLES.find(([verdict]) => verdict === finding?.verdict)?.[1];
  if (style)
    series.push({
      name: "this finding",
      ...style,
      scatter: true,
      points: pointsOf((row) => picked.has(row.case)),
    });

  const limits = [1 / (1 + threshold), 1 + threshold];
  return {
    x: { label: `${title} before (µs)`, scale: "log" },
    y: { label: `${title} after ÷ before`, scale: "log", suffix: "×", includes: limits },
    series: series.filter(({ points }) => points.length > 0),
    guides: limits.map((y) => ({
      through: [
        [-Infinity, y],
        [Infinity, y],
      ],
    })),
  };
}
