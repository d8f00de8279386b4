// The three times that the server judges, under its names for them.

export const METRICS = {
  time: { title: "Time", field: "time_us" },
  host_time: { title: "Host time", field: "host_us" },
  first_call: { title: "First call", field: "first_call_us" },
} as const;

export type Metric = keyof typeof METRICS;

export const METRIC_NAMES = Object.keys(METRICS) as Metric[];
