// The answers of /compare and /upgrade. The server leaves out what is empty.
import type { Metric } from "../metrics";

export type Verdict = "broken" | "slower" | "unknown" | "safe";

/** Worst first. */
export const CASE_VERDICTS = [
  "broken",
  "slower",
  "failing",
  "unsure",
  "missing",
  "fixed",
  "faster",
  "same",
] as const;
export type CaseVerdict = (typeof CASE_VERDICTS)[number];
export type Counts = Partial<Record<CaseVerdict, number>>;

/** A GPU or library that cannot take a call has done nothing wrong. */
export const isFault = (failure?: string) =>
  failure !== undefined && !/^(unsupported|out_of_memory)\b/.test(failure);

export type Context = Partial<Record<string, string>>;

export interface Kernel {
  name: string;
  family?: string;
  architecture?: string;
  tile?: string;
  stages?: number;
  alignment?: number;
  tensor_cores?: boolean;
  summary?: string;
  /** In a history: the same for a kernel that a release only renamed. */
  identity?: string;
  grid?: number[];
  block?: number[];
  shared_bytes?: number;
  registers?: number;
  occupancy?: number;
}

export interface Sustained {
  /** What the gap to the rested time is put down to. */
  gap: "none" | "power" | "heat" | "clock" | "other";
  summary: string;
  rested_us: number;
  rested_sm_mhz?: number;
  sm_mhz?: number;
  power_w?: number;
  temperature_c?: number;
  /** Absent if it did not settle. */
  settled_after_s?: number;
}

/** One result in a few numbers. */
export interface Measures {
  time_us?: number;
  gflops?: number;
  host_us?: number;
  first_call_us?: number;
  naive?: { time_us: number; ratio: number; library_loses: boolean };
  sustained?: Sustained;
}

export interface CaseSide extends Measures {
  run: string;
  failure?: string;
}

/** Under its name stands each metric that was measured and does not decide. */
type OtherMetrics<Judged> = Partial<Record<Metric, Judged>>;

export interface CaseComparison extends OtherMetrics<{ verdict: CaseVerdict; ratio: number }> {
  case: string;
  in_place?: boolean;
  verdict: CaseVerdict;
  ratio?: number;
  interval?: [number, number];
  cause?: string;
  detail?: string;
  calls?: number;
  base?: CaseSide;
  new?: CaseSide;
}

export interface Finding {
  verdict: CaseVerdict;
  cause: string;
  title: string;
  detail?: string;
  ratio?: number;
  cases: string[];
}

export interface Side {
  label?: string;
  runs?: { id: string; date: string; cases: number; context?: Context }[];
}

export interface ContextChange {
  key: string;
  base?: string;
  new?: string;
}

export interface ClassComparison {
  name: string;
  cases: number;
  ratio: number;
  peak_ratio?: number;
  base_peak_share?: number;
  new_peak_share?: number;
}

export interface Comparison extends OtherMetrics<{ verdict: Verdict; summary: string }> {
  metric: Metric;
  verdict: Verdict;
  summary: string;
  gpu?: string;
  ratio?: number;
  threshold: number;
  counts?: Counts;
  coverage?: { cases: number; measured: number; share: number };
  workload?: { base_us: number; new_us: number };
  base?: Side;
  new?: Side;
  changes?: ContextChange[];
  notes?: string[];
  findings?: Finding[];
  classes?: ClassComparison[];
  cases?: CaseComparison[];
  nearest_safe?: string;
}

/** Of one of its runs, for what they share: the library, and the program. */
export const contextOf = ({ base, new: next }: Comparison): Context =>
  (base?.runs?.[0] ?? next?.runs?.[0])?.context ?? {};

export interface UpgradeAnswer {
  verdict: Verdict;
  summary: string;
  gpus?: Comparison[];
}
