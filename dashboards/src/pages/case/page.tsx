import { useMemo } from "preact/hooks";
import type { CaseFailures } from "../../api/failures";
import type { AlertList, History, HistorySeries } from "../../api/records";
import { useApi } from "../../api/use-api";
import type { CaseFacts, Catalog } from "../../api/views";
import { chosenGpu, gpuChoices } from "../../catalog";
import { quantity } from "../../format";
import { link, useRoute } from "../../router";
import { Command } from "../../ui/actions";
import { Select } from "../../ui/controls";
import { Card, Page } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";
import { RelatedAlerts } from "../alerts/headline";
import { Failures } from "./failures";
import { HistoryCard } from "./history";
import { Kernels } from "./kernels";
import { NaiveCard } from "./naive";
import { Releases } from "./releases";
import { byRelease } from "./series";
import { SustainedCard } from "./sustained";

const MOST_RELEASES_REPRODUCED = 4;

const isCublas = ({ library }: HistorySeries) => !library || library === "cublas";

/** Only what is safe in a shell goes in: a case's canonical name, and versions that are numbers. */
function commandFor(name: string, series?: HistorySeries): string {
  const versions = series ? byRelease(series).map((point) => point.blas_version) : [];
  const cublas = versions
    .filter((version) => /^\d+(\.\d+)+$/.test(version))
    .slice(-MOST_RELEASES_REPRODUCED);
  const libraries =
    !series || isCublas(series) ? cublas.map((version) => `cublas:${version}`) : ["cpu"];
  const naive = series?.points.some((point) => point.naive) ? ["--naive"] : [];
  const flags = [...libraries.map((library) => `--lib ${library}`), ...naive];
  return ["blaswatch run", name, ...flags].join(" ");
}

export function CasePage() {
  const { name = "", gpu = "" } = useRoute().query;
  const history = useApi<History>("history", { case: name, gpu, all: "true", compact: "true" });
  const facts = useApi<CaseFacts>("case", { name }).data;
  const failures = useApi<CaseFailures>("failures", { case: name }).data;
  const catalog = useApi<Catalog>("catalog").data;
  const alerts = useApi<AlertList>("alerts", {
    case: name,
    gpu,
    state: "live",
    limit: 50,
    cases: 1,
  }).data?.alerts;

  // A CPU's line comes after the GPUs'.
  const series = useMemo(
    () =>
      history.data?.series.toSorted((a, b) => Number(!isCublas(a)) - Number(!isCublas(b))) ?? [],
    [history.data],
  );

  const programs = [...new Set(series.flatMap(({ program }) => program || []))];
  const about =
    facts?.flops === undefined
      ? programs.length > 0 && `A benchmark of ${programs.join(", ")}`
      : `${facts.arguments ?? ""} · ${quantity(facts.flops, "FLOP")} · ${quantity(facts.bytes ?? 0, "B")} moved`;
  const actions = [
    facts?.sweep && (
      <a class="button" href={link("sweep", { pattern: facts.sweep, gpu })}>
        See its sweep
      </a>
    ),
    catalog && (
      <Select
        label="GPU"
        name="gpu"
        value={gpu && (chosenGpu(catalog.gpus, gpu)?.gpu ?? gpu)}
        choices={[["", "Every GPU"], ...gpuChoices(catalog.gpus)]}
        also={{ base: undefined, new: undefined, hide: undefined }}
      />
    ),
  ];
  return (
    <Page title={facts?.case ?? (name || "Case")} code about={about} actions={actions}>
      {facts?.warning && <p class="notice doubt">{facts.warning}</p>}
      <Loaded answer={history}>
        {() => {
          const longest = series.toSorted((a, b) => b.points.length - a.points.length)[0];
          const command = facts?.flops !== undefined && (
            <Command text={commandFor(facts.case, longest)} />
          );
          if (!longest) {
            return (
              <Empty title={`This case has not been measured${gpu && " on this GPU"}`}>
                <p>
                  See <a href={link("cases")}>the cases that have</a>
                  {command ? ", or measure it:" : "."}
                </p>
                {command}
              </Empty>
            );
          }
          return (
            <>
              <Failures failures={failures} />
              <RelatedAlerts alerts={alerts} />
              <SustainedCard all={series} />
              <NaiveCard all={series} />
              <HistoryCard all={series} />
              <Kernels name={name} all={series} />
              <Releases all={series} />
              {command && (
                <Card title="Measure it again">
                  <div class="body">{command}</div>
                </Card>
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
