import type { Alert } from "../../api/records";
import { day, gpuName, plural } from "../../format";
import { link } from "../../router";
import { Badge } from "../../ui/badge";

/** A wrong result or a failure has no ratio, and outranks any slowdown. */
export const worstFirst = (
  { ratio: a = Number.MAX_VALUE }: Alert,
  { ratio: b = Number.MAX_VALUE }: Alert,
) => b - a;

export const AlertHeadline = ({ alert, others = 0 }: { alert: Alert; others?: number }) => (
  <div class="headline">
    <div>
      <a href={link(`alerts/${alert.id}`)}>
        <strong>{alert.title}</strong>
      </a>
      <p class="muted small">
        {alert.program && `${alert.program} · `}
        {gpuName(alert.gpu)}
        {others > 0 && ` and ${plural(others, "other GPU")}`} · since {day(alert.date)}{" "}
        {alert.cause && <span class="cause">{alert.cause}</span>} {alert.detail}
      </p>
    </div>
    <Badge of={alert.state}>
      {alert.state === "muted" && alert.muted_until
        ? `muted until ${day(alert.muted_until)}`
        : alert.state}
    </Badge>
  </div>
);

/** The worst alerts. Those of several GPUs that share their cause and worst case take one line. */
export function Digest({ alerts, most }: { alerts: Alert[]; most?: number }) {
  const groups = Map.groupBy(alerts.toSorted(worstFirst), ({ state, kind, metric, cause, cases }) =>
    [state, kind, metric, cause, cases[0]?.case].join(),
  );
  return [...groups.values()].slice(0, most).map(
    (alike) =>
      alike[0] && (
        <li>
          <AlertHeadline alert={alike[0]} others={new Set(alike.map(({ gpu }) => gpu)).size - 1} />
        </li>
      ),
  );
}

/** The alerts that concern a case or a run, if there are any. */
export function RelatedAlerts({ alerts = [] }: { alerts?: Alert[] }) {
  if (alerts.length === 0) return null;
  return (
    <ul class="card list" aria-label="Alerts">
      <Digest alerts={alerts} />
    </ul>
  );
}
