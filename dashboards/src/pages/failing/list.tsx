import type { CaseFailures, FailureList } from "../../api/failures";
import { useApi } from "../../api/use-api";
import { count, plural } from "../../format";
import { replaceQuery, useRoute } from "../../router";
import { Badge } from "../../ui/badge";
import { Filter } from "../../ui/controls";
import { Card, CaseLink, More } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";

const CASES_AT_FIRST = 25;

const Entry = ({ failures }: { failures: CaseFailures }) => (
  <li>
    <div class="toolbar">
      <CaseLink name={failures.case} />
      <span class="flagged">
        {(["fails", "flaky", "works"] as const).map(
          (state) =>
            failures.counts[state] > 0 && (
              <Badge of={state}>
                {state} in {count(failures.counts[state])}
              </Badge>
            ),
        )}
      </span>
    </div>
    <p>{failures.summary}</p>
    <p class="problem small">{failures.failure}</p>
  </li>
);

export function FailingList() {
  const { filter = "", limit = CASES_AT_FIRST } = useRoute().query;
  const answer = useApi<FailureList>("failures", { q: filter, limit });
  const { total = 0, cases = [] } = answer.data ?? {};
  return (
    <Card
      title={answer.data ? plural(total, "case") : "Cases"}
      about="The counts are of places: one release on one machine."
      actions={<Filter label="Filter by name" />}
    >
      <Loaded answer={answer}>
        {() =>
          total === 0 ? (
            <Empty title={filter ? "No failing case has all these words" : "Nothing is failing"}>
              <p>Calls that a library or GPU does not support anywhere are not listed.</p>
            </Empty>
          ) : (
            <ul class="list">
              {cases.map((failures) => (
                <Entry failures={failures} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <More shown={cases.length} total={total} show={(more) => replaceQuery({ limit: more })} />
    </Card>
  );
}
