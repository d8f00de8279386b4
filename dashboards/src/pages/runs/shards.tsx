import type { RunInFull } from "../../api/records";
import { count, naturally, plural } from "../../format";
import { Badge } from "../../ui/badge";
import { Card } from "../../ui/layout";
import { Table } from "../../ui/table";

/** The parts of a run that came in several, and the shards that have not come. */
export function Shards({ run }: { run: RunInFull }) {
  const { parts, shards, missing_shards: missing = [] } = run;
  if (parts.length === 1 && missing.length === 0) return null;
  const rows = [
    ...missing.map((index) => ({ shard: `${index}/${shards ?? "?"}`, part: undefined })),
    ...parts
      .map((part) => ({ shard: part.context.shard ?? "", part }))
      .sort((a, b) => naturally(a.shard, b.shard)),
  ];
  return (
    <Card
      title={
        shards
          ? `${count(shards - missing.length)} of ${plural(shards, "shard")}`
          : plural(parts.length, "part")
      }
      about={
        missing.length > 0 &&
        "A missing shard’s cases are not measured. Run that shard again, and it joins this run."
      }
    >
      <Table
        label="Shards"
        rows={rows}
        name="shards"
        columns={[
          {
            title: "Shard",
            class: "nowrap",
            cell: ({ shard, part }) => [shard, " ", !part && <Badge of="quiet">missing</Badge>],
          },
          { title: "Host", class: "text", cell: ({ part }) => part?.context.host_name },
          { title: "Card", class: "text extra", cell: ({ part }) => part?.context.gpu_id },
          { title: "Cases", class: "number", cell: ({ part }) => part && count(part.cases) },
          { title: "Failures", class: "number", cell: ({ part }) => part && count(part.failures) },
        ]}
      />
    </Card>
  );
}
