import { useMemo } from "preact/hooks";
import type { HistorySeries } from "../../api/records";
import { Chart } from "../../charts/chart";
import type { Range } from "../../charts/model";
import { seconds } from "../../format";
import { useRoute } from "../../router";
import { Tabs, type Choice } from "../../ui/controls";
import { Card } from "../../ui/layout";
import { historyPlot, MEASURES, type Measure } from "./plot";
import { byRelease } from "./series";

const DAY_SECONDS = 86_400;
const PERIODS = [
  [30, "Month"],
  [91, "Quarter"],
  [365, "Year"],
] as const;

function spanOf(all: HistorySeries[]): Range {
  const ends = all.flatMap(({ points }) => [...points.slice(0, 1), ...points.slice(-1)]);
  const times = ends.map(({ date }) => seconds(date));
  return [Math.min(...times), Math.max(...times)];
}

/** Releases that were measured in one sitting say nothing along a date axis. */
function isOneSitting(all: HistorySeries[]): boolean {
  const [first, last] = spanOf(all);
  return last - first < DAY_SECONDS && all.some((series) => byRelease(series).length > 1);
}

/** Zooms to the latest month, quarter or year, if the history is longer. */
function Periods({ all }: { all: HistorySeries[] }) {
  const { zoom = "" } = useRoute().query;
  const [first, last] = spanOf(all);
  const choices = PERIODS.filter(([days]) => days * DAY_SECONDS < last - first).map(
    ([days, title]): Choice => [
      [last - days * DAY_SECONDS, last + (days * DAY_SECONDS) / 50].join(),
      title,
    ],
  );
  return choices.length > 0 ? (
    <Tabs label="Period" name="zoom" value={zoom} choices={[...choices, ["", "All"]]} />
  ) : null;
}

export function HistoryCard({ all }: { all: HistorySeries[] }) {
  const { query } = useRoute();
  const metrics = (Object.keys(MEASURES) as Measure[]).filter((key) =>
    all.some(({ points }) => points.some((point) => point[MEASURES[key].field])),
  );
  const metric = metrics.find((key) => key === query.metric) ?? metrics[0];
  const by = query.by ?? (isOneSitting(all) ? "release" : "date");
  const plot = useMemo(() => metric && historyPlot(all, metric, by === "date"), [all, metric, by]);
  if (!metric || !plot) return null;
  const tabs = [
    by === "date" && <Periods all={all} />,
    <Tabs
      label="Metric"
      name="metric"
      value={metric}
      choices={metrics.map((key): Choice => [key, MEASURES[key].title])}
    />,
    <Tabs
      label="Along"
      name="by"
      value={by}
      choices={[
        ["date", "By date"],
        ["release", "By release"],
      ]}
      also={{ zoom: undefined }}
    />,
  ];
  return (
    <Card
      title="History"
      about="The band is one standard deviation between rounds. A point opens its run."
      actions={tabs}
    >
      <Chart label="History" plot={plot} />
    </Card>
  );
}
