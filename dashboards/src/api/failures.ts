// The answers of /failures.

/** One release on one machine. */
export interface Place {
  state: "fails" | "flaky" | "works";
  /** As people read it. */
  release?: string;
  blas_version?: string;
  cuda_version?: string;
  gpu?: string;
  gpu_id?: string;
  host_name?: string;
  driver_version?: string;
  runs: number;
  failed: number;
  run: string;
  date: string;
  kind?: string;
  failure?: string;
}

export interface CaseFailures {
  case: string;
  library?: string;
  /** Absent if it fails nowhere. */
  follows?: string;
  summary?: string;
  next_run?: string;
  command?: string;
  failure?: string;
  kind?: string;
  counts: Record<Place["state"], number>;
  places?: Place[];
}

export interface FailureList {
  total: number;
  cases: CaseFailures[];
}
