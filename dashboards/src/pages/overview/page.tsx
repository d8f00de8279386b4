import type { FailureList } from "../../api/failures";
import type { AlertList } from "../../api/records";
import { useApi, type Answer } from "../../api/use-api";
import type { Catalog, Gpu, Standing } from "../../api/views";
import { WithCatalog } from "../../catalog";
import { gpuName, plural } from "../../format";
import { link, runLink, useRoute } from "../../router";
import { Badge } from "../../ui/badge";
import { Age, Card, Page } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";
import { Digest } from "../alerts/headline";
import { Matrices } from "./matrix";

const RELEASES_SHOWN = 6;
const MOST_FINDINGS = 6;
const FINDINGS_RANKED = 500;

function Findings({ answer }: { answer: Answer<AlertList> }) {
  const { open = 0, suspect = 0 } = answer.data?.counts ?? {};
  return (
    <Card
      title="Open alerts"
      about="The worst changes in the nightly runs that nobody has triaged."
      actions={
        <a href={link("alerts")}>
          {open + suspect > MOST_FINDINGS ? `All ${open + suspect}` : "Alerts"}
        </a>
      }
    >
      <Loaded answer={answer}>
        {({ alerts }) =>
          alerts.length === 0 ? (
            <Empty title="Nothing to triage">
              <p>Each push is judged against its history. A slowdown or wrong result shows here.</p>
            </Empty>
          ) : (
            <ul class="list">
              <Digest alerts={alerts} most={MOST_FINDINGS} />
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function NightlyRuns({ gpus }: { gpus: Gpu[] }) {
  const quiet = gpus.filter((gpu) => gpu.quiet);
  return (
    <Card
      title="Nightly runs"
      about={
        quiet.length > 0
          ? "A quiet GPU has missed a night: check its job and its node."
          : "Every GPU has reported lately."
      }
      actions={<a href={link("fleet")}>Fleet</a>}
    >
      <ul class="list">
        {[...quiet, ...gpus.filter((gpu) => !gpu.quiet)].map((gpu) => (
          <li class="headline">
            <span>
              <strong>{gpuName(gpu.gpu)}</strong>{" "}
              {gpu.cards > 1 && <span class="muted nowrap">{plural(gpu.cards, "card")}</span>}
            </span>
            <a href={runLink(gpu.last_run)}>
              <Age date={gpu.last_date} />
            </a>
            {gpu.quiet ? <Badge of="quiet" /> : <Badge of="fine">active</Badge>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function OverviewPage() {
  const { query } = useRoute();
  const { against } = query;
  const newest = Number(query.newest) || RELEASES_SHOWN;
  const standings = useApi<{ standings: Standing[] }>("standings", {
    against,
    newest,
  });
  const alerts = useApi<AlertList>("alerts", {
    state: "open,suspect",
    limit: FINDINGS_RANKED,
    cases: 1,
  });
  // With many GPUs, the two lists are below the fold.
  const open = alerts.data?.counts.open;
  const quiet = useApi<Catalog>("catalog").data?.gpus.filter((gpu) => gpu.quiet).length;
  const failing = useApi<FailureList>("failures", { limit: 0 }).data?.total;
  const headlines = [
    failing ? (
      <a href={link("failing")}>
        <Badge of="failing">{plural(failing, "failing case")}</Badge>
      </a>
    ) : null,
    open ? (
      <a href={link("alerts")}>
        <Badge of="open">{plural(open, "open alert")}</Badge>
      </a>
    ) : null,
    quiet ? (
      <a href={link("fleet")}>
        <Badge of="quiet">{plural(quiet, "quiet GPU")}</Badge>
      </a>
    ) : null,
  ];
  return (
    <Page title="Overview" actions={headlines}>
      <WithCatalog>
        {(catalog) => (
          <>
            <Matrices catalog={catalog} newest={newest} answer={standings} />
            <div class="columns overview">
              <Findings answer={alerts} />
              <NightlyRuns gpus={catalog.gpus} />
            </div>
          </>
        )}
      </WithCatalog>
    </Page>
  );
}
