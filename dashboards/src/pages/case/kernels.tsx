import type { HistorySeries } from "../../api/records";
import { useApi } from "../../api/use-api";
import type { KernelDifference } from "../../api/views";
import { day, gpuName, naturally } from "../../format";
import { useRoute } from "../../router";
import { Select, type Choice } from "../../ui/controls";
import { Launches } from "../../ui/kernels";
import { Card } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { changesAlong, releaseOf } from "./series";

const SAYING = {
  unknown: "One of these runs names no kernels.",
  none: "The same kernels, launched alike.",
};

/** The kernels of two runs side by side: by default, those around the latest change. */
export function Kernels({ name, series }: { name: string; series: HistorySeries }) {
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
    <Card title={`Kernels on ${gpuName(gpu)}`}>
      <div class="body">
        {runs.length === 1 ? (
          <Launches kernels={launch_lists[after.launches]} where={where} />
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
    </Card>
  );
}
