import type { Comparison } from "../../api/comparison";
import { METRIC_NAMES, METRICS } from "../../metrics";
import { linkHere } from "../../router";
import { Badge } from "../../ui/badge";
import { FRESH } from "./controls";

/** The times that do not decide this verdict. Each links to the comparison that it decides. */
export function OtherMetrics({ comparison }: { comparison: Comparison }) {
  const lines = METRIC_NAMES.flatMap((metric) => {
    const judged = comparison[metric];
    if (!judged) return [];
    return (
      <li class="headline">
        <span>
          {judged.summary}{" "}
          <a href={linkHere({ ...FRESH, metric, threshold: undefined })}>
            Judge by {METRICS[metric].title.toLowerCase()}
          </a>
        </span>
        <Badge of={judged.verdict} />
      </li>
    );
  });
  return lines.length > 0 ? (
    <ul class="card list" aria-label="Other metrics">
      {lines}
    </ul>
  ) : null;
}
