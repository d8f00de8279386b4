import type { AlertList } from "../../api/records";
import { useApi } from "../../api/use-api";
import type { Catalog } from "../../api/views";
import { gpuChoices } from "../../catalog";
import { count } from "../../format";
import { linkHere, useRoute } from "../../router";
import { Select, Tabs, type Choice } from "../../ui/controls";
import { CaseLinks, Page } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";
import { NeedsWriteToken, useMayWrite } from "../../ui/write-access";
import { AlertPage } from "./alert";
import { AlertHeadline, worstFirst } from "./headline";
import { Triage } from "./triage";

const GROUPS: Choice[] = [
  ["open,suspect", "To triage"],
  ["acknowledged,muted", "Known"],
  ["accepted", "Accepted"],
  ["fixed,cleared", "Over"],
];

function AlertListPage() {
  const { state = "open,suspect", gpu = "", before } = useRoute().query;
  const answer = useApi<AlertList>("alerts", { state, gpu, before, limit: 20, cases: 3 });
  const gpus = gpuChoices(useApi<Catalog>("catalog").data?.gpus ?? []);
  const mayWrite = useMayWrite();
  const total = (states: string) =>
    states.split(",").reduce((sum, each) => sum + (answer.data?.counts[each] ?? 0), 0);
  const choices = GROUPS.map(([states, title]): Choice => [
    states,
    `${title} ${count(total(states))}`,
  ]);
  return (
    <Page
      title="Alerts"
      about="What changed in the nightly runs. One finding is one alert, however many nights it lasts."
      actions={[
        gpus.length > 1 && (
          <Select
            label="GPU"
            name="gpu"
            value={gpu}
            choices={[["", "Every GPU"], ...gpus]}
            also={{ before: undefined }}
          />
        ),
        <Tabs
          label="State"
          name="state"
          value={state}
          choices={choices}
          also={{ before: undefined }}
        />,
      ]}
    >
      <Loaded answer={answer}>
        {({ alerts, next }) =>
          alerts.length === 0 ? (
            <Empty title={state === "open,suspect" ? "Nothing to triage" : "No such alerts"}>
              <p>
                Each push is judged against its history. Keep the nightly job running, and a
                slowdown or wrong result shows here.
              </p>
            </Empty>
          ) : (
            <>
              {mayWrite === false && <NeedsWriteToken>to triage these.</NeedsWriteToken>}
              <ul class="card list alerts">
                {alerts
                  .toSorted((a, b) => b.date.localeCompare(a.date) || worstFirst(a, b))
                  .map((alert) => (
                    <li key={alert.id} class="stack tight">
                      <AlertHeadline alert={alert} />
                      <div class="toolbar">
                        <CaseLinks
                          names={alert.cases.map((each) => each.case)}
                          total={alert.case_count}
                          gpu={alert.gpu}
                          metric={alert.metric}
                        />
                        {mayWrite && <Triage alert={alert} />}
                      </div>
                    </li>
                  ))}
              </ul>
              {next && (
                <div class="row">
                  <a
                    class="button"
                    href={linkHere({ before: next })}
                    onClick={() => scrollTo(0, 0)}
                  >
                    Older alerts
                  </a>
                </div>
              )}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

export function AlertsPage() {
  const { id } = useRoute();
  return id ? <AlertPage id={id} /> : <AlertListPage />;
}
