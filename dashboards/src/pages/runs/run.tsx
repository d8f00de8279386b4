import { download, send } from "../../api/client";
import type { AlertList, Run, RunInFull } from "../../api/records";
import { refresh, useApi } from "../../api/use-api";
import { releaseLines } from "../../catalog";
import { count, gpuName, moment, plural } from "../../format";
import { ActionButton } from "../../ui/actions";
import { Badge } from "../../ui/badge";
import { Card, CaseLink, Facts, Page } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { Table } from "../../ui/table";
import { useMayWrite } from "../../ui/write-access";
import { RelatedAlerts } from "../alerts/headline";
import { Shards } from "./shards";

export const releaseOfRun = ({ context }: Run) =>
  [
    ...(context.program ? [context.program] : []),
    ...releaseLines({
      library: context.blas_library,
      version: context.blas_version,
      cuda: context.cuda_version,
    }),
  ].join(" · ");

export const RunFlags = ({ run }: { run: Run }) => (
  <>
    {run.failures > 0 && <Badge of="failing">{count(run.failures)} failed</Badge>}{" "}
    {run.missing_shards && (
      <Badge of="quiet">{plural(run.missing_shards.length, "shard")} missing</Badge>
    )}{" "}
    {run.excluded && <Badge of="excluded" />}
  </>
);

const Failures = ({ run }: { run: RunInFull }) => (
  <Card
    title="Failures"
    about={run.failed.length === 0 && `None of its ${plural(run.cases, "case")} failed.`}
  >
    {run.failed.length > 0 && (
      <Table
        label="Failures"
        rows={run.failed}
        columns={[
          {
            title: "Case",
            class: "text",
            cell: (row) => <CaseLink name={row.case} gpu={run.context.gpu} />,
            value: (row) => row.case,
          },
          {
            title: "Failure",
            class: "text",
            cell: (row) => [
              row.in_place && <Badge of="aliased">aliased, so unsupported</Badge>,
              " ",
              <span class={row.in_place ? "muted" : "problem"}>{row.failure}</span>,
            ],
            value: (row) => row.failure,
          },
        ]}
      />
    )}
  </Card>
);

export function RunPage({ id }: { id: string }) {
  const path = `runs/${encodeURIComponent(id)}`;
  const answer = useApi<RunInFull>(path);
  const alerts = useApi<AlertList>("alerts", { run: id, limit: 20, cases: 1 }).data?.alerts;
  const mayWrite = useMayWrite();
  const { data } = answer;

  async function toggleExclusion() {
    await send(data?.excluded ? "DELETE" : "PUT", `${path}/exclusion`);
    refresh();
  }

  const actions = data && [
    mayWrite && (
      <ActionButton
        label={data.excluded ? "Include again" : "Exclude from answers"}
        action={toggleExclusion}
      />
    ),
    <ActionButton
      label="Download report"
      icon="download"
      action={() => download(`${path}/report`, `run-${data.id}.json`)}
    />,
  ];
  const about = data && [
    [gpuName(data.context.gpu), releaseOfRun(data), moment(data.date)].join(" · "),
    " ",
    <RunFlags run={data} />,
  ];
  return (
    <Page title={`Run ${id}`} about={about} actions={actions}>
      <Loaded answer={answer}>
        {(run) => (
          <>
            {run.excluded && (
              <p class="notice doubt">
                This run is left out of history and answers. {run.excluded_because}
              </p>
            )}
            <Shards run={run} />
            <Failures run={run} />
            <RelatedAlerts alerts={alerts} />
            <Card title="Context">
              <div class="body context">
                <Facts facts={Object.entries(run.context)} />
              </div>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
