import { useApi } from "../../api/use-api";
import type { Catalog } from "../../api/views";
import { BoardSelect } from "../../boards";
import { chosenGpu, gpuChoices, releaseChoices } from "../../catalog";
import { METRIC_NAMES, METRICS } from "../../metrics";
import { linkHere, useRoute } from "../../router";
import { Select, TextField, type Choice } from "../../ui/controls";
import { Icon } from "../../ui/icon";
import type { Question } from "./question";

/** What belongs to one answer, and goes when the question changes. */
export const FRESH = {
  finding: undefined,
  verdict: undefined,
  zoom: undefined,
  open: undefined,
  rows: undefined,
};

const THRESHOLDS: Choice[] = [
  ["", "Default"],
  ...["1%", "2%", "3%", "5%", "10%", "20%"].map((t): Choice => [t, t]),
];

export function Controls({ catalog, question }: { catalog: Catalog; question: Question }) {
  const { workload = "", threshold = "", metric = "time" } = useRoute().query;
  const workloads = useApi<{ workloads: { name: string }[] }>("workloads").data?.workloads ?? [];
  const { of, board, from, to, gpu = "", choices, release = "", releases } = question;
  // Each side is pinned when the other changes, so that a default cannot move under it.
  const also = { ...FRESH, from, to, gpu, release: undefined };
  const side = (label: string, name: string, value: string) =>
    choices ? (
      <Select label={label} name={name} value={value} choices={choices} also={also} />
    ) : (
      <TextField
        label={label}
        name={name}
        value={value}
        also={also}
        hint="A run’s id, or gpu=H100,cuda=13.0"
      />
    );
  const boards = of !== "runs" && (
    <BoardSelect
      boards={catalog.boards}
      board={board}
      also={{
        ...FRESH,
        from: undefined,
        to: undefined,
        gpu: undefined,
        release: undefined,
        workload: undefined,
      }}
    />
  );
  if (of !== "runs" && !(from && to))
    return catalog.boards.length > 1 && <div class="controls">{boards}</div>;
  return (
    <div class="controls">
      {boards}
      {side("From", "from", from)}
      <a
        class="button quiet extra"
        aria-label="Swap the sides"
        title="Swap the sides"
        href={linkHere({ ...FRESH, from: to, to: from, gpu })}
      >
        <Icon name="swap" />
      </a>
      {side("To", "to", to)}
      {(of === "releases" || of === "drivers") && (
        <Select
          label="GPU"
          name="gpu"
          value={gpu && (chosenGpu(catalog.gpus, gpu)?.gpu ?? gpu)}
          also={also}
          choices={[["", "Every GPU"], ...gpuChoices(board.gpus)]}
        />
      )}
      {releases && release && (
        <Select
          label="Release"
          name="release"
          value={release}
          choices={releaseChoices(catalog, releases)}
          also={FRESH}
        />
      )}
      {(workloads.length > 0 || workload) && (
        <Select
          label="Workload"
          name="workload"
          value={workload}
          also={FRESH}
          choices={[["", "Every case"], ...workloads.map(({ name }): Choice => [name, name])]}
        />
      )}
      <Select
        label="Metric"
        name="metric"
        value={metric}
        choices={METRIC_NAMES.map((name): Choice => [name, METRICS[name].title])}
        also={{ ...FRESH, threshold: undefined }}
      />
      <Select
        label="Threshold"
        name="threshold"
        value={threshold}
        choices={THRESHOLDS}
        also={FRESH}
      />
    </div>
  );
}
