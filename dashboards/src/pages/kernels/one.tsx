import { duration, matches, plural } from "../../format";
import { useRoute } from "../../router";
import { Filter } from "../../ui/controls";
import { summaryOf, Traits } from "../../ui/kernels";
import { Card, CaseLink } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { Table, type Column } from "../../ui/table";
import { kernelLink, type Props } from "./every";

export function OneKernel({ gpu, list: { kernels, cases = [] }, titles }: Props) {
  const { filter } = useRoute().query;
  const { kernel, names = [] } = kernels[0] ?? {};
  if (!kernel) {
    return (
      <Empty title="No case runs this kernel on this GPU">
        <a href={kernelLink(gpu)}>See the kernels that do run</a>
      </Empty>
    );
  }
  type Row = (typeof cases)[number];
  const times = titles.map((title, index): Column<Row> => ({
    title,
    class: "number",
    value: (row) => row.time_us[index] ?? undefined,
    cell: (row) => {
      const time = duration(row.time_us[index] ?? undefined);
      return row.served[index] ? (
        <mark class="served">{time}</mark>
      ) : (
        <span class="muted">{time}</span>
      );
    },
  }));
  return (
    <>
      <Card title={summaryOf([kernel])} actions={<a href={kernelLink(gpu)}>Every kernel</a>}>
        <div class="body stack tight">
          <Traits kernel={kernel} />
          {names.map((name) => (
            <code class="muted">{name}</code>
          ))}
        </div>
      </Card>
      <Card
        title={plural(cases.length, "case")}
        about="The call’s time in each release, marked where this kernel serves it."
        actions={<Filter label="Filter by shape" />}
      >
        <Table
          label="Cases"
          rows={cases.filter((row) => matches(row.case, filter))}
          columns={[
            {
              title: "Case",
              class: "text long",
              cell: (row) => <CaseLink name={row.case} gpu={gpu} />,
              value: (row) => row.case,
            },
            ...times.toReversed(),
          ]}
        />
      </Card>
    </>
  );
}
