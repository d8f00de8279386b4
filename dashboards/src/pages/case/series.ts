// Reading a case's history: what its series are called, and what changed along them.
import type { HistoryPoint, HistorySeries } from "../../api/records";
import { releaseLines } from "../../catalog";
import { gpuName, naturally } from "../../format";

export const releaseOf = ({ library }: HistorySeries, point: HistoryPoint) =>
  releaseLines({ library, version: point.blas_version, cuda: point.cuda_version });

/** Its GPU, and whatever else tells it from the others. */
export function seriesName(series: HistorySeries, all: HistorySeries[]): string {
  const differs = (key: "library" | "program" | "timer" | "track", among: HistorySeries[]) =>
    among.some((other) => other[key] !== series[key]) ? series[key] : "";
  const siblings = all.filter(({ gpu }) => gpu === series.gpu);
  // Times from different timers are not comparable, on any GPU.
  const more = [
    differs("program", all),
    differs("library", siblings),
    differs("track", siblings),
    differs("timer", all),
  ];
  return [gpuName(series.gpu), ...more].filter(Boolean).join(" · ");
}

/**
 * A point for each release, oldest release first: its newest on the card that has run the most
 * releases, so that cards do not muddy the comparison, or else its newest.
 */
export function byRelease({ points }: HistorySeries): HistoryPoint[] {
  const cards = new Map<string, Map<string, HistoryPoint>>();
  const newest = new Map<string, HistoryPoint>();
  for (const point of points) {
    const own = cards.get(point.gpu_id) ?? new Map<string, HistoryPoint>();
    cards.set(point.gpu_id, own.set(point.blas_version, point));
    newest.set(point.blas_version, point);
  }
  const [fullest = []] = [...cards.values()].sort((a, b) => b.size - a.size);
  return [...new Map([...newest, ...fullest]).values()].sort((a, b) =>
    naturally(a.blas_version, b.blas_version),
  );
}

/** Without the runs that only tried another library, or measured suspects again. */
export const byDate = ({ points }: HistorySeries) =>
  points.filter((point) => point.extends_track !== false);

/** For each launch list, a key that renames and the order of launches do not change. */
export const kernelKeys = (series: HistorySeries) =>
  series.launch_lists.map((list) =>
    [...new Set(list.flatMap((kernel) => kernel.identity || []))].sort().join(),
  );

export interface Changes {
  release: boolean;
  kernel: boolean;
  driver: boolean;
  card: boolean;
}

/** For each point, what differs from the one before. */
export function changesAlong(series: HistorySeries, points: HistoryPoint[]): Changes[] {
  const keys = kernelKeys(series);
  let lastKernel = "";
  return points.map((point, index) => {
    const before = points[index - 1] ?? point;
    // A run that failed names no kernel, which is not a change of kernel.
    const kernel = keys[point.launches] || lastKernel;
    const changed = lastKernel !== "" && kernel !== lastKernel;
    lastKernel = kernel;
    return {
      release: point.blas_version !== before.blas_version,
      kernel: changed,
      driver: point.driver_version !== before.driver_version,
      card: point.gpu_id !== before.gpu_id,
    };
  });
}
