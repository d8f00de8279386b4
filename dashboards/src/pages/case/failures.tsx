import type { CaseFailures, Place } from "../../api/failures";
import { count, gpuName } from "../../format";
import { runLink } from "../../router";
import { Command } from "../../ui/actions";
import { Badge } from "../../ui/badge";
import { Age, Card } from "../../ui/layout";
import { Table, type Column } from "../../ui/table";

const COLUMNS: Column<Place>[] = [
  {
    title: "Outcome",
    value: (place) => place.state,
    cell: ({ state, failed, runs }) => (
      <Badge of={state}>
        {state === "flaky" ? `fails ${count(failed)} of ${count(runs)}` : state}
      </Badge>
    ),
  },
  {
    title: "Release",
    class: "text",
    value: (place) => place.blas_version,
    cell: (place) => (
      <>
        <a href={runLink(place.run)}>{place.release ?? "No version"}</a>
        {place.state !== "works" && <p class="problem">{place.failure}</p>}
      </>
    ),
  },
  {
    title: "Machine",
    class: "text",
    value: (place) => place.gpu,
    cell: ({ gpu, host_name, gpu_id }) => (
      <>
        {gpuName(gpu)}
        <div class="clipped" title={gpu_id}>
          {[host_name, gpu_id && `card ${gpu_id}`].filter(Boolean).join(" · ")}
        </div>
      </>
    ),
  },
  {
    title: "Driver",
    class: "extra",
    value: (place) => place.driver_version,
    cell: (place) => place.driver_version,
  },
  {
    title: "Run",
    class: "number extra",
    value: (place) => place.date,
    cell: (place) => <Age date={place.date} />,
  },
];

/** Where the case fails and where it works, if it fails anywhere. */
export function Failures({ failures }: { failures?: CaseFailures }) {
  if (!failures?.follows) return null;
  const { summary, next_run, command, places = [] } = failures;
  return (
    <Card title="Where it fails">
      <div class="body stack tight">
        <p class="notice broken">
          <strong>{summary}</strong> {next_run}
        </p>
        {command && <Command text={command} />}
      </div>
      <Table label="Where it fails" rows={places} columns={COLUMNS} pageSize={8} name="places" />
    </Card>
  );
}
