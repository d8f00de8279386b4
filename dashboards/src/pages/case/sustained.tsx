import type { Sustained } from "../../api/comparison";
import type { HistorySeries } from "../../api/records";
import { capitalized, count, duration, number } from "../../format";
import { runLink } from "../../router";
import { Badge } from "../../ui/badge";
import { Card, Facts } from "../../ui/layout";
import { releaseRows } from "./rows";

const MOST_SHOWN = 6;

const inUnit = (value: number | undefined, unit: string) => value && `${count(value)} ${unit}`;

const factsOf = (load: Sustained, time_us?: number): [string, string | number | undefined][] => [
  ["Rested", duration(load.rested_us)],
  ["Under load", duration(time_us)],
  ["Clock, rested", inUnit(load.rested_sm_mhz, "MHz")],
  ["Clock under load", inUnit(load.sm_mhz, "MHz")],
  ["Power", inUnit(load.power_w, "W")],
  ["Temperature", inUnit(load.temperature_c, "°C")],
  [
    "Settled",
    load.settled_after_s === undefined ? "never" : `after ${number(load.settled_after_s)} s`,
  ],
];

/** A case under sustained load beside its rested time, the newest releases first. */
export function SustainedCard({ all }: { all: HistorySeries[] }) {
  const rows = releaseRows(all, (point) => point.sustained);
  const perSeries = Math.ceil(MOST_SHOWN / all.length);
  const shown = [...Map.groupBy(rows, (row) => row.name).values()].flatMap((own) =>
    own.slice(0, perSeries),
  );
  if (shown.length === 0) return null;
  return (
    <Card title="Under sustained load" about="Beside the same call on a rested GPU.">
      <ul class="list">
        {shown.map(
          ({ sustained, name, release, run, time_us }) =>
            sustained && (
              <li class="stack tight">
                <div class="headline">
                  <div>
                    <strong>{capitalized(sustained.summary)}</strong>
                    <p class="muted small">
                      {name} · <a href={runLink(run)}>{release}</a>
                    </p>
                  </div>
                  {["power", "heat"].includes(sustained.gap) && <Badge of="throttled" />}
                </div>
                <Facts facts={factsOf(sustained, time_us)} />
              </li>
            ),
        )}
      </ul>
    </Card>
  );
}
