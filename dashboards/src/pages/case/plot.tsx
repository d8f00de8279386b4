import type { HistoryPoint, HistorySeries } from "../../api/records";
import { FAILED, styleOf, type Mark, type Plot, type Point, type Series } from "../../charts/model";
import { duration, moment, naturally, number, percent, seconds, timeUnit } from "../../format";
import { METRICS } from "../../metrics";
import { runLink } from "../../router";
import { summaryOf } from "../../ui/kernels";
import { byDate, byRelease, changesAlong, releaseOf, seriesName } from "./series";

export const MEASURES = { gflops: { title: "GFLOPS", field: "gflops" }, ...METRICS } as const;
export type Measure = keyof typeof MEASURES;

/** The times that stand beside a call's own, each as a thin line with hollow points. */
const BESIDE: [string, (point: HistoryPoint) => number | undefined][] = [
  ["naive kernel", (point) => point.naive?.time_us],
  ["rested", (point) => point.sustained?.rested_us],
];

/** A scheduler may hand out another card each night: past this many, they get ticks alone. */
const MOST_CARDS_LABELLED = 6;

const Tip = ({
  series,
  point,
  name,
  measure,
}: {
  series: HistorySeries;
  point: HistoryPoint;
  name: string;
  measure: Measure;
}) => (
  <>
    {(measure === "host_time" || measure === "first_call") && (
      <strong>
        {METRICS[measure].title} {duration(point[METRICS[measure].field])}
      </strong>
    )}
    <span>
      <strong>
        {[point.gflops && `${number(point.gflops)} GFLOPS`, duration(point.time_us)]
          .filter(Boolean)
          .join(" · ")}
      </strong>
      {point.noise !== undefined && ` ± ${percent(point.noise)}`}
    </span>
    {point.failure && <strong class="problem">Failed: {point.failure}</strong>}
    <span>{[name, ...releaseOf(series, point)].join(" · ")}</span>
    <span class="muted">{summaryOf(series.launch_lists[point.launches])}</span>
    <span class="muted">
      {[
        `Run ${point.run}`,
        moment(point.date),
        point.host_name,
        point.driver_version && `driver ${point.driver_version}`,
      ]
        .filter(Boolean)
        .join(" · ")}
    </span>
  </>
);

function marksOf(
  series: HistorySeries,
  points: HistoryPoint[],
  x: (point: HistoryPoint) => number,
  dated: boolean,
): Mark[] {
  const changes = changesAlong(series, points);
  const cardsRotate = changes.filter(({ card }) => card).length > MOST_CARDS_LABELLED;
  return points.flatMap((point, index) => {
    const { release, kernel, driver, card } = changes[index] ?? {};
    // A crash leaves no time to plot, and must not pass for a night without a run.
    const stopped =
      point.time_us === undefined && point.failure !== points[index - 1]?.failure && point.failure;
    if (!stopped && !kernel && !driver && !card && !(release && dated)) return [];
    const label = [
      release && dated && releaseOf(series, point)[0],
      stopped,
      kernel && "new kernel",
      driver && `driver ${point.driver_version}`,
      card && !cardsRotate && "other card",
    ];
    return { x: x(point) - (dated ? 0 : 0.5), label: label.filter(Boolean).join(", ") };
  });
}

/** The run's point as it would be with another time for the call, if there is one. */
function withTime(point: HistoryPoint, time_us?: number): HistoryPoint[] {
  if (!time_us || !point.time_us) return [];
  const gflops = point.gflops && (point.gflops * point.time_us) / time_us;
  const unknown = { host_us: 0, first_call_us: 0, noise: undefined, failure: undefined };
  return [{ ...point, ...unknown, time_us, gflops }];
}

export function historyPlot(all: HistorySeries[], measure: Measure, dated: boolean): Plot {
  const lines = all.map((series) => ({
    series,
    points: dated ? byDate(series) : byRelease(series),
  }));
  const releaseKey = (series: HistorySeries, point: HistoryPoint) =>
    `${series.library} ${point.blas_version}`;
  const releases = new Map(
    (dated ? [] : lines)
      .flatMap(({ series, points }) =>
        points.map(
          (point) => [releaseKey(series, point), releaseOf(series, point).join("\n")] as const,
        ),
      )
      .sort(([a], [b]) => naturally(a, b)),
  );
  const places = [...releases.keys()];

  const { title, field } = MEASURES[measure];
  const largest = lines
    .flatMap(({ points }) => points)
    .reduce((most, point) => Math.max(most, point[field] ?? 0), 0);
  const [scale, unit] = field === "gflops" ? [1] : timeUnit(largest);

  const series = lines.flatMap(({ series, points }, index): Series[] => {
    const name = seriesName(series, all);
    const x = (point: HistoryPoint) =>
      dated ? seconds(point.date) : places.indexOf(releaseKey(series, point));
    const plotted = (shown: HistoryPoint[], name: string) =>
      shown.flatMap((point): Point | [] => {
        const y = (point[field] ?? 0) / scale;
        if (!y) return [];
        const noise = field === "gflops" || field === "time_us" ? point.noise : undefined;
        return {
          x: x(point),
          y,
          band: noise ? [y * (1 - noise), y * (1 + noise)] : undefined,
          style: point.failure ? FAILED : undefined,
          href: runLink(point.run),
          tip: () => <Tip series={series} point={point} name={name} measure={measure} />,
        };
      });
    const beside = BESIDE.map(([what, timeOf]): Series => {
      const label = `${name}, ${what}`;
      const shown = points.flatMap((point) => withTime(point, timeOf(point)));
      return {
        name: label,
        ...styleOf(index),
        hollow: true,
        thin: true,
        points: plotted(shown, label),
      };
    });
    return [
      {
        name,
        ...styleOf(index),
        points: plotted(points, name),
        marks: marksOf(series, points, x, dated),
      },
      ...beside.filter((line) => line.points.length > 0),
    ];
  });
  return {
    x: dated
      ? { label: "Date (UTC)", scale: "time" }
      : { label: "Release", names: [...releases.values()] },
    y: { label: unit ? `${title} (${unit})` : title, leastSpan: 0.1 },
    series,
  };
}
