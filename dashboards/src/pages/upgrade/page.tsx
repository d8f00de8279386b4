import type { Comparison, UpgradeAnswer } from "../../api/comparison";
import { useApi } from "../../api/use-api";
import type { Catalog } from "../../api/views";
import { boardQuery, suiteOf } from "../../boards";
import { WithCatalog } from "../../catalog";
import { link, useRoute } from "../../router";
import { Command } from "../../ui/actions";
import { Page } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";
import { serverUrl, type Query } from "../../url";
import { ComparisonView } from "./comparison";
import { Controls } from "./controls";
import { questionOf, type Question } from "./question";
import { Share } from "./share";
import { Banner } from "./verdict";

function BetweenRuns({ query }: { query: Query }) {
  return (
    <Loaded answer={useApi<Comparison>("compare", query)}>
      {(data) => <ComparisonView comparison={data} />}
    </Loaded>
  );
}

function OnOneGpu({ query, among }: { query: Query; among?: UpgradeAnswer }) {
  return (
    <Loaded answer={useApi<UpgradeAnswer>("upgrade", query)}>
      {(data) =>
        data.gpus?.[0] ? (
          <ComparisonView comparison={data.gpus[0]} among={among} />
        ) : (
          <Banner {...data} />
        )
      }
    </Loaded>
  );
}

/** Each GPU's verdict without its cases, and then in full the worst GPU that ran both sides. */
function OnEveryGpu({ query }: { query: Query }) {
  return (
    <Loaded answer={useApi<UpgradeAnswer>("upgrade", { ...query, limit: 0 })}>
      {(all) => {
        const worst = all.gpus?.find(({ coverage }) => coverage?.measured) ?? all.gpus?.[0];
        return worst ? (
          <OnOneGpu query={{ ...query, gpu: worst.gpu }} among={all} />
        ) : (
          <Banner {...all} />
        );
      }}
    </Loaded>
  );
}

function NothingToCompare({ of, board }: Question) {
  if (of === "runs") {
    return (
      <Empty title="Name two runs">
        <p>
          Type their ids or selectors above, or pick them under <a href={link("runs")}>Runs</a>.
        </p>
      </Empty>
    );
  }
  const pair = board.library === "cudss" ? "cudss:0.5 --lib cudss:0.7" : "12.8 --lib 13.0";
  const libraries = of === "releases" ? ` --lib ${pair}` : "";
  return (
    <Empty
      title={
        of === "gpus" ? "Only one GPU has been measured" : `No GPU has been measured with two ${of}`
      }
    >
      <p>{of === "releases" ? "Measure two side by side:" : "Run this where the other one is:"}</p>
      <Command
        text={`blaswatch run ${suiteOf(board.library, board.program)}${libraries} --server ${serverUrl}`}
      />
    </Empty>
  );
}

function Body({ catalog }: { catalog: Catalog }) {
  const question = questionOf(catalog, useRoute().query);
  const { from, to, path, query } = question;
  const View = path === "compare" ? BetweenRuns : query.gpu ? OnOneGpu : OnEveryGpu;
  const asked = from && to;
  return (
    <>
      <Controls catalog={catalog} question={question} />
      {asked ? <View query={{ ...query, compact: "true" }} /> : <NothingToCompare {...question} />}
    </>
  );
}

const KINDS = { releases: "Releases", drivers: "Drivers", gpus: "GPUs", runs: "Runs" };

export function UpgradePage() {
  const { query } = useRoute();
  const known = useApi<Catalog>("catalog").data;
  const question = known && questionOf(known, query);
  const actions = [
    <nav class="tabs" aria-label="What to compare">
      {Object.entries(KINDS).map(([of, title]) => (
        <a
          href={link("upgrade", {
            of,
            ...(question && boardQuery(question.board)),
            workload: query.workload,
          })}
          aria-current={of === question?.of}
        >
          {title}
        </a>
      ))}
    </nav>,
    question?.from && question.to && <Share {...question} />,
  ];
  return (
    <Page title={query.of === "runs" ? "Compare runs" : "Upgrade"} actions={actions}>
      <WithCatalog>{(catalog) => <Body catalog={catalog} />}</WithCatalog>
    </Page>
  );
}
