import { useApi } from "../api/use-api";
import type { CaseList } from "../api/views";
import { count, naturally, plural } from "../format";
import { link, replaceQuery, useRoute } from "../router";
import { Filter } from "../ui/controls";
import { Card, CaseLink, More, Page } from "../ui/layout";
import { Empty, EmptyServer, Loaded } from "../ui/states";

/** Users' own benchmarks may come in any number of families. */
const MOST_FAMILIES = 36;

const fullest = (families: CaseList["routines"]) =>
  families
    .toSorted((a, b) => b.cases - a.cases)
    .slice(0, MOST_FAMILIES)
    .sort((a, b) => naturally(a.name, b.name));

export function CasesPage() {
  const { filter = "", limit = 90 } = useRoute().query;
  const answer = useApi<CaseList>("cases", { q: filter, limit });
  return (
    <Page
      title="Cases"
      about="Open a case for its history, its kernels and the command that measures it."
    >
      <Card
        title={answer.data ? plural(answer.data.total, "case") : "Cases"}
        actions={<Filter label="Filter by shape: cgemm 32768" />}
      >
        <Loaded answer={answer}>
          {({ cases, routines, total }) => {
            if (total === 0 && !filter) return <EmptyServer />;
            if (total === 0) {
              return (
                <Empty title="No case has all these words">
                  <p>
                    Try fewer: a routine such as sgemm, a size such as 4096, or a type such as bf16.
                  </p>
                </Empty>
              );
            }
            return (
              <>
                {routines.length > 1 && (
                  <nav class="body row" aria-label="Routines">
                    {fullest(routines).map(({ name, cases }) => (
                      <a
                        class="button"
                        href={link("cases", { filter: `${name}/ ${filter}`.trim() })}
                      >
                        {name} <span class="muted">{count(cases)}</span>
                      </a>
                    ))}
                  </nav>
                )}
                <ul class="body names">
                  {cases.map((name) => (
                    <li>
                      <CaseLink name={name} />
                    </li>
                  ))}
                </ul>
              </>
            );
          }}
        </Loaded>
        <More
          shown={answer.data?.cases.length ?? 0}
          total={answer.data?.total ?? 0}
          show={(more) => replaceQuery({ limit: more })}
        />
      </Card>
    </Page>
  );
}
