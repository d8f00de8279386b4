// The answers of the routes in server/views.
import type { Counts, Kernel, Verdict } from "./comparison";

export interface Release {
  /** Such as cublas:12.8.4.1. */
  release: string;
  library?: string;
  version?: string;
  cuda?: string;
}

export interface Gpu {
  gpu: string;
  cards: number;
  last_run: string;
  last_date: string;
  quiet: boolean;
  /** Oldest first. */
  drivers: string[];
}

export interface GpuReleases {
  gpu: string;
  releases: string[];
}

/** What has releases to move between: a library, or a user's program under one. */
export interface Board {
  library: string;
  program?: string;
  /** Whether it is of BLAS calls. */
  calls: boolean;
  /** Oldest first, as are each GPU's. */
  releases: string[];
  gpus: GpuReleases[];
}

export interface Catalog {
  boards: Board[];
  gpus: Gpu[];
  releases: Release[];
}

export interface Standing {
  gpu: string;
  release: string;
  base: string;
  program?: string;
  verdict: Verdict;
  ratio?: number;
  counts: Counts;
  wrong_in_both: number;
}

export interface CaseList {
  total: number;
  routines: { name: string; cases: number }[];
  cases: string[];
}

export interface CaseFacts {
  case: string;
  /** These three are absent for a name from someone else's benchmark. */
  arguments?: string;
  flops?: number;
  bytes?: number;
  sweep?: string;
  /** For an aliased case. */
  warning?: string;
}

export interface KernelDifference {
  change: "unknown" | "none" | "launch" | "kernel";
  detail?: string;
  base: Kernel[];
  new: Kernel[];
}

export interface SweepList {
  sweeps: { pattern: string; axes: number; cases: number }[];
}

export interface SweepPoint {
  case: string;
  run: string;
  sizes: number[];
  time_us?: number;
  gflops?: number;
  failure?: string;
  /** An index into the sweep's kernel sets. */
  kernel_set?: number;
}

export interface Sweep {
  /** Of every line, and all that have lines. */
  timer: string;
  timers: string[];
  axes: string[];
  kernel_sets: Kernel[][];
  lines: { gpu: string; release: string; points: SweepPoint[] }[];
}

export interface Roofline {
  bandwidth_gbs?: number;
  classes: {
    name: string;
    peak_gflops?: number;
    points: {
      case: string;
      intensity: number;
      gflops: number;
      failure?: string;
      peak_share?: number;
    }[];
  }[];
}

export interface KernelUse {
  /** Under its newest name. */
  kernel: Kernel;
  names: string[];
  /** How many cases it serves in each release. */
  counts: number[];
}

export interface KernelList {
  releases: string[];
  kernels: KernelUse[];
  /** If one kernel was asked for: its cases, and whether it serves each in each release. */
  cases?: { case: string; served: boolean[]; time_us: (number | null)[] }[];
}

export interface Card {
  gpu_id?: string;
  host?: string;
  last_run: string;
  last_date: string;
  standing: "failing" | "slow" | "unknown" | "fine";
  summary: string;
  run?: string;
  peer_run?: string;
  ratio?: number;
  slower: string[];
  failing: string[];
}

export interface Fleet {
  gpus?: { gpu?: string; cards: Card[] }[];
}
