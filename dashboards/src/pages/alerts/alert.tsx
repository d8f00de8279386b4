import type { Alert } from "../../api/records";
import { useApi } from "../../api/use-api";
import { capitalized, change, day, duration, gpuName, moment, plural } from "../../format";
import { METRICS } from "../../metrics";
import { link, runLink } from "../../router";
import { Command } from "../../ui/actions";
import { Badge } from "../../ui/badge";
import { Card, CaseLink, Facts, Page } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { Table } from "../../ui/table";
import { NeedsWriteToken, useMayWrite } from "../../ui/write-access";
import { Triage } from "./triage";

function WhatChanged({ alert }: { alert: Alert }) {
  const { run, last_good_run: good, changes = [] } = alert;
  const dated = (id?: string, date = "") =>
    id && (
      <a href={runLink(id)}>
        run {id}, {day(date)}
      </a>
    );
  return (
    <Card
      title="What changed"
      actions={
        good && (
          <a href={link("upgrade", { of: "runs", from: good, to: run, metric: alert.metric })}>
            Compare the two runs
          </a>
        )
      }
    >
      <div class="body stack">
        {alert.detail && <p>{alert.detail}</p>}
        <Facts
          facts={[
            ["Metric", alert.ratio !== undefined && METRICS[alert.metric].title],
            ["Program", alert.program],
            ["Cause", alert.cause],
            ["Last good", dated(good, alert.last_good_date)],
            ["First bad", dated(run, alert.date)],
            ...changes.map((each): [string, string] => [
              each.key,
              `${each.base || "none"} → ${each.new || "none"}`,
            ]),
          ]}
        />
        {alert.command && <Command text={alert.command} />}
      </div>
    </Card>
  );
}

function Activity({ alert }: { alert: Alert }) {
  const mayWrite = useMayWrite();
  const until =
    alert.state === "muted" && alert.muted_until ? ` until ${day(alert.muted_until)}` : "";
  return (
    <Card title="Triage" actions={<Badge of={alert.state}>{alert.state + until}</Badge>}>
      <div class="body stack tight">
        {mayWrite && <Triage alert={alert} />}
        {mayWrite === false && <NeedsWriteToken>to triage this.</NeedsWriteToken>}
        {/^https?:\/\//i.test(alert.link ?? "") && (
          <a href={alert.link} rel="noreferrer">
            {alert.link}
          </a>
        )}
      </div>
      <ol class="list small">
        {alert.events?.toReversed().map(({ date, by, state, note }) => (
          <li>
            <strong>{capitalized(state ?? "note")}</strong>{" "}
            <span class="muted">
              {[by && `by ${by}`, moment(date)].filter(Boolean).join(" · ")}
            </span>
            <p>{note}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function AlertPage({ id }: { id: string }) {
  const answer = useApi<Alert>(`alerts/${encodeURIComponent(id)}`);
  const { data } = answer;
  return (
    <Page
      title={data?.title ?? "Alert"}
      about={data && `Alert ${data.id} · ${gpuName(data.gpu)} · ${data.kind}`}
    >
      <Loaded answer={answer}>
        {(alert) => (
          <>
            <div class="columns">
              <WhatChanged alert={alert} />
              <Activity alert={alert} />
            </div>
            <Card title={plural(alert.case_count, "case")}>
              <Table
                label="Cases"
                rows={alert.cases}
                columns={[
                  {
                    title: "Case",
                    class: "text",
                    value: (row) => row.case,
                    cell: (row) => [
                      <CaseLink name={row.case} gpu={alert.gpu} metric={alert.metric} />,
                      <p class="problem">{row.failure}</p>,
                    ],
                  },
                  {
                    title: "State",
                    cell: (row) => <Badge of={row.state} />,
                    value: (row) => row.state,
                  },
                  {
                    title: "Change",
                    class: "number",
                    cell: (row) => <strong>{change(row.ratio)}</strong>,
                    value: (row) => row.ratio,
                  },
                  {
                    title: "Before",
                    class: "number extra",
                    cell: (row) => duration(row.base_us),
                    value: (row) => row.base_us,
                  },
                  {
                    title: "After",
                    class: "number extra",
                    cell: (row) => duration(row.new_us),
                    value: (row) => row.new_us,
                  },
                ]}
              />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
