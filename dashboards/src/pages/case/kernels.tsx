import type { HistorySeries } from "../../api/records";
import { useApi } from "../../api/use-api";
import type { KernelDifference } from "../../api/views";
import { day, gpuName, naturally } from "../../format";
import { useRoute } from "../../router";
import { Select, type Choice } from "../../ui/controls";
import { Launches } from "../../ui/kernels";
import { Card } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { changesAlong, releaseOf, seriesName } from "./series";

const SAYING = {
  unknown: "One of these runs names no kernels.",
  none: "The same kernels, launched alike.",
};

const hasResources = ({ launch_lists }: HistorySeries) =>
  launch_lists.flat().some(({ registers }) => registers);

/** Of one series: by default the longest that knows its kernels' registers, or else the longest. */
export function Kernels({ name, all }: { name: string; all: HistorySeries[] }) {
  const { kernels: asked } = useRoute().query;
  const named = all.filter(({ launch_lists }) => launch_lists.some((list) => list.length > 0));
  const [fullest] = named.toSorted(
    (a, b) =>
      Number(hasResources(b)) - Number(hasResources(a)) || b.points.length - a.points.length,
  );
  const series = named.find((each) => seriesName(each, all) === asked) ?? fullest;
  if (!series) return null;
  const select = named.length > 1 && (
    <Select
      label="On"
      name="kernels"
      value={seriesName(series, all)}
      choices={named.map((each): Choice => [seriesName(each, all), seriesName(each, all)])}
      also={{ base: undefined, new: undefined }}
    />
  );
  return (
    <Card title={`Kernels on ${gpuName(series.gpu)}`} actions={select}>
      <KernelChange name={name} series={series} />
    </Card>
  );
}

/** The kernels of two runs side by side: by default, those around the latest change. */
function KernelChange({ name, series }: { name: string; series: HistorySeries }) {
  const { gpu, library, program, launch_lists } = series;
  const where = { gpu, library, program };
  // The newest run of each release and launch list.
  const runs = [
    ...new Map(
      series.points.map((point) => [`${point.blas_version} ${point.launches}`, point]),
    ).values(),
  ]
    .filter((point) => launch_lists[point.launches]?.length)
    .sort((a, b) => naturally(a.blas_version, b.blas_version) || naturally(a.date, b.date));
  const latest = changesAlong(series, runs).findLastIndex(({ kernel }) => kernel);
  const [before, after = before] = latest > 0 ? runs.slice(latest - 1) : runs.slice(-2);
  const { base = before?.run ?? "", new: next = after?.run ?? "" } = useRoute().query;
  const answer = useApi<KernelDifference>(runs.length > 1 ? "kernel-change" : undefined, {
    case: name,
    base,
    new: next,
  });
  if (!after) return null;

  const choices = runs
    .toReversed()
    .map((point): Choice => [
      point.run,
      [...releaseOf(series, point), day(point.date)].join(" · "),
    ]);
  return (
    <div class="body">
      {runs.length === 1 ? (
        <div class="stack tight">
          <p class="muted">{choices[0]?.[1]}</p>
          <Launches kernels={launch_lists[after.launches]} where={where} />
        </div>
      ) : (
        <Loaded answer={answer}>
          {(data) => (
            <>
              <p>
                {data.change === "unknown" || data.change === "none"
                  ? SAYING[data.change]
                  : data.detail}
              </p>
              <div class="columns">
                <div class="stack tight">
                  <Select label="Before" name="base" value={base} choices={choices} />
                  <Launches kernels={data.base} other={data.new} where={where} />
                </div>
                <div class="stack tight">
                  <Select label="After" name="new" value={next} choices={choices} />
                  <Launches kernels={data.new} other={data.base} where={where} />
                </div>
              </div>
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}
