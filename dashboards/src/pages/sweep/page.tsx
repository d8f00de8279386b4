import { useApi } from "../../api/use-api";
import type { Catalog, Roofline, Sweep, SweepList } from "../../api/views";
import { chosenGpu, gpuChoices, releaseChoices, WithCatalog } from "../../catalog";
import { plural } from "../../format";
import { useRoute } from "../../router";
import { Command } from "../../ui/actions";
import { Select, Tabs, TextField, type Choice } from "../../ui/controls";
import { Page } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";
import { serverUrl } from "../../url";
import { HeatMap } from "./heat-map";
import { Lines } from "./lines";
import { RooflineChart } from "./roofline";

/** The fullest. Any other can be typed. */
const MOST_SWEEPS_OFFERED = 150;
const FRESH = { zoom: undefined, hide: undefined };
const VIEWS: Choice[] = [
  ["", "One size"],
  ["heat", "Two sizes"],
  ["roofline", "Roofline"],
];

function NoSweep({ grid }: { grid: boolean }) {
  const cases = grid
    ? "sgemm/NN/{128..1024..128}x{128..1024..128}x512"
    : "sgemm/NN/256x256x{64..2048..16}";
  return (
    <Empty title={`No cases here differ in just ${grid ? "two sizes" : "one size"}`}>
      <p>Pick another GPU or pattern, or measure some:</p>
      <Command text={`blaswatch run '${cases}' --server ${serverUrl}`} />
    </Empty>
  );
}

function Body({ catalog }: { catalog: Catalog }) {
  const { query } = useRoute();
  const { view = "" } = query;
  const boards = catalog.boards.filter(({ calls }) => calls);
  // A CPU may have run several libraries.
  const gpus = [
    ...Map.groupBy(
      boards.flatMap((board) => board.gpus),
      ({ gpu }) => gpu,
    ),
  ].map(([gpu, parts]) => ({ gpu, releases: parts.flatMap((part) => part.releases) }));
  const known = chosenGpu(gpus, query.gpu);
  const gpu = known?.gpu ?? query.gpu ?? "";
  // One size shows a line for each release of a GPU, or for each GPU under a release.
  const byGpu = !view && query.lines === "gpus";
  const releases = byGpu ? boards.flatMap((board) => board.releases) : (known?.releases ?? []);
  const reach = (id: string) =>
    byGpu ? gpus.filter((each) => each.releases.includes(id)).length : 0;
  const release = query.release ?? releases.toSorted((a, b) => reach(a) - reach(b)).at(-1) ?? "";
  const where = { gpu: byGpu ? undefined : gpu, release: byGpu || view ? release : undefined };

  const list = useApi<SweepList>(view === "roofline" ? undefined : "sweeps", where);
  const sweeps = list.data?.sweeps.filter(({ axes }) => axes === (view ? 2 : 1)) ?? [];
  const pattern = query.pattern ?? sweeps[0]?.pattern ?? "";
  const sweep = useApi<Sweep>(pattern && view !== "roofline" ? "sweep" : undefined, {
    pattern,
    timer: query.timer,
    ...where,
  });
  const roofline = useApi<Roofline>(view === "roofline" ? "roofline" : undefined, where);

  function content() {
    if (view === "roofline")
      return (
        <Loaded answer={roofline}>{(data) => <RooflineChart roofline={data} gpu={gpu} />}</Loaded>
      );
    if (!pattern) return <Loaded answer={list}>{() => <NoSweep grid={view !== ""} />}</Loaded>;
    return (
      <Loaded answer={sweep}>
        {(data) => {
          if (data.lines.length === 0) return <NoSweep grid={view !== ""} />;
          return data.axes.length === 1 ? (
            <Lines sweep={data} catalog={catalog} byGpu={byGpu} />
          ) : (
            <HeatMap sweep={data} />
          );
        }}
      </Loaded>
    );
  }

  const found = sweeps
    .slice(0, MOST_SWEEPS_OFFERED)
    .map((each): Choice => [each.pattern, `${each.pattern} (${plural(each.cases, "case")})`]);
  return (
    <>
      <div class="controls">
        {found.length > 0 && (
          <Select
            label="Measured sweeps"
            name="pattern"
            value={pattern}
            choices={found}
            also={FRESH}
          />
        )}
        {view !== "roofline" && (
          <TextField
            label="Pattern: a letter is a size that varies"
            name="pattern"
            value={pattern}
            also={FRESH}
            hint="sgemm/NN/256x256xk"
          />
        )}
        {!view && (
          <Select
            label="A line for each"
            name="lines"
            value={query.lines ?? ""}
            choices={[
              ["", "Release"],
              ["gpus", "GPU"],
            ]}
            also={{ ...FRESH, release: undefined }}
          />
        )}
        {where.gpu !== undefined && (
          <Select
            label="GPU"
            name="gpu"
            value={gpu}
            choices={gpuChoices(gpus)}
            also={{ ...FRESH, release: undefined }}
          />
        )}
        {where.release !== undefined && (
          <Select
            label="Release"
            name="release"
            value={release}
            choices={releaseChoices(catalog, releases)}
          />
        )}
        {sweep.data && sweep.data.timers.length > 1 && (
          <Select
            label="Timer"
            name="timer"
            value={sweep.data.timer}
            choices={sweep.data.timers.map((timer): Choice => [timer, timer || "Unnamed"])}
          />
        )}
      </div>
      {content()}
    </>
  );
}

export function SweepPage() {
  const { view = "" } = useRoute().query;
  const tabs = (
    <Tabs
      label="View"
      name="view"
      value={view}
      choices={VIEWS}
      also={{
        ...FRESH,
        pattern: undefined,
        lines: undefined,
        release: undefined,
        color: undefined,
      }}
    />
  );
  return (
    <Page title="Sweep" actions={tabs}>
      <WithCatalog>{(catalog) => <Body key={view} catalog={catalog} />}</WithCatalog>
    </Page>
  );
}
