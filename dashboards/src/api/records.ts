// The answers of /runs, /history and /alerts.
import type { Metric } from "../metrics";
import type { Context, ContextChange, Kernel, Measures } from "./comparison";

export interface Run {
  id: string;
  date: string;
  context: Context;
  cases: number;
  failures: number;
  excluded: boolean;
  excluded_because?: string;
  shards?: number;
  missing_shards?: number[];
}

export interface RunList {
  runs: Run[];
  next?: string;
}

export interface RunInFull extends Run {
  failed: { case: string; kind: string; failure: string; in_place?: boolean }[];
  parts: { id: number; context: Context; cases: number; failures: number }[];
}

export interface HistoryPoint extends Measures {
  date: string;
  run: string;
  /** One standard deviation between rounds, as a share of the time. */
  noise?: number;
  failure?: string;
  extends_track?: boolean;
  blas_version: string;
  cuda_version: string;
  driver_version: string;
  gpu_id: string;
  host_name: string;
  /** An index into the series' launch lists. */
  launches: number;
}

export interface HistorySeries {
  gpu: string;
  library: string;
  timer: string;
  track: string;
  program?: string;
  points: HistoryPoint[];
  launch_lists: Kernel[][];
}

export interface History {
  case: string;
  series: HistorySeries[];
}

export interface Alert {
  id: number;
  state: string;
  kind: string;
  metric: Metric;
  program?: string;
  title: string;
  ratio?: number;
  cause?: string;
  detail?: string;
  gpu?: string;
  run: string;
  date: string;
  last_good_run?: string;
  last_good_date?: string;
  muted_until?: string;
  link?: string;
  changes?: ContextChange[];
  command?: string;
  case_count: number;
  cases: {
    case: string;
    state: string;
    ratio?: number;
    base_us?: number;
    new_us?: number;
    failure?: string;
  }[];
  events?: { date: string; by?: string; state?: string; note?: string }[];
}

export interface AlertList {
  alerts: Alert[];
  counts: Partial<Record<string, number>>;
  next?: number;
}
