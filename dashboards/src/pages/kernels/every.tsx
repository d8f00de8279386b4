import type { KernelList, KernelUse } from "../../api/views";
import { count, matches, plural } from "../../format";
import { linkHere, useRoute } from "../../router";
import { Filter } from "../../ui/controls";
import { summaryOf } from "../../ui/kernels";
import { Card } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { Table, type Column } from "../../ui/table";

export interface Props {
  gpu: string;
  list: KernelList;
  /** Of the list's releases. */
  titles: string[];
}

/** Without a kernel, to the list of them all. */
export const kernelLink = (gpu: string, kernel?: string) =>
  linkHere({ gpu, kernel, filter: undefined, sort: undefined, rows: undefined });

export function EveryKernel({ gpu, list: { kernels }, titles }: Props) {
  const { filter } = useRoute().query;
  if (kernels.length === 0) {
    return (
      <Empty title="No kernels were recorded here">
        <p>
          Runs on a GPU name their kernels; a CPU’s and other tools’ reports do not. Pick another
          GPU.
        </p>
      </Empty>
    );
  }
  const name: Column<KernelUse> = {
    title: "Kernel",
    class: "text long",
    value: ({ kernel }) => kernel.summary,
    cell: ({ kernel }) => (
      <>
        <a href={kernelLink(gpu, kernel.name)}>{summaryOf([kernel])}</a>
        <div class="mono clipped">{kernel.name}</div>
      </>
    ),
  };
  const counts = titles.map((title, index): Column<KernelUse> => ({
    title,
    class: "number",
    value: (kernel) => kernel.counts[index],
    cell: (kernel) =>
      kernel.counts[index] ? count(kernel.counts[index]) : <span class="muted">–</span>,
  }));
  const rows = kernels.filter(({ kernel, names }) =>
    matches([kernel.summary, ...names].join(" "), filter),
  );
  return (
    <Card
      title={plural(rows.length, "kernel")}
      about="How many cases each serves. One that was only renamed counts as the same."
      actions={<Filter label="Filter by name: nvjet 128x" />}
    >
      <Table label="Kernels" rows={rows} columns={[name, ...counts.toReversed()]} />
    </Card>
  );
}
