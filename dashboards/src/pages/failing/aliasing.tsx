import type { CaseFailures, FailureList, Place } from "../../api/failures";
import { isFault } from "../../api/comparison";
import { useApi } from "../../api/use-api";
import type { CaseFacts } from "../../api/views";
import { count, gpuName, matches, naturally } from "../../format";
import { caseLink, linkHere, useRoute } from "../../router";
import { Command } from "../../ui/actions";
import { Badge } from "../../ui/badge";
import { Filter } from "../../ui/controls";
import { breakable, Card } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";
import { serverUrl } from "../../url";

const MOST_CASES = 1000;
const RELEASES_SHOWN = 4;
const SIZES_PIECE = 2; // of OP/MODE/SIZES/option...

/** A case under one release on one GPU model. */
interface Outcome {
  name: string;
  place: Place;
}

const familyOf = (name: string) => name.split("/").toSpliced(SIZES_PIECE, 1, "…").join("/");

/** One number where the sizes are equal. */
function sizeOf(name: string): string {
  const sizes = name.split("/")[SIZES_PIECE] ?? "";
  return /^(\d+)(x\1)+$/.exec(sizes)?.[1] ?? sizes;
}

/** By family, and then the square sizes before the others. */
const rankOf = (name: string) => `${familyOf(name)} ${Number(sizeOf(name).includes("x"))} ${name}`;

/** A failure on any card stands for the model, and the server lists failures first. */
const outcomesOf = (cases: CaseFailures[]) =>
  cases
    .toSorted((a, b) => naturally(rankOf(a.case), rankOf(b.case)))
    .flatMap(({ case: name, places = [] }) =>
      [...Map.groupBy(places, ({ gpu, release }) => [gpu, release].join()).values()].flatMap(
        ([place]) => (place ? { name, place } : []),
      ),
    );

const goesWrong = ({ place }: Outcome) => place.state !== "works" && isFault(place.failure);

function Size({ outcome }: { outcome: Outcome }) {
  const { name, place } = outcome;
  const works = place.state === "works";
  return (
    <a href={caseLink(name, place.gpu)} title={works ? "happens to work" : place.failure}>
      <Badge of={goesWrong(outcome) ? "fails" : works ? "tolerated" : "unsupported"}>
        {sizeOf(name)}
      </Badge>
    </a>
  );
}

function OneGpu({ gpu, outcomes }: { gpu?: string; outcomes: Outcome[] }) {
  const { older } = useRoute().query;
  const byVersion = outcomes.toSorted((a, b) =>
    naturally(a.place.blas_version ?? "", b.place.blas_version ?? ""),
  );
  const all = [...Map.groupBy(byVersion, ({ place }) => place.release)];
  const releases = older ? all : all.slice(-RELEASES_SHOWN);
  return (
    <Card
      title={gpuName(gpu)}
      about="A cross is a wrong result or a failure; a tick happens to work."
      actions={
        releases.length < all.length && <a href={linkHere({ older: "yes" })}>Older releases</a>
      }
    >
      <div class="scroll">
        <table class="aliasing" aria-label={`Aliasing on ${gpuName(gpu)}`}>
          <thead>
            <tr>
              <th scope="col">Call</th>
              {releases.map(([release, own]) => (
                <th scope="col">
                  {release ?? "No version"}
                  <p>
                    {count(own.filter(goesWrong).length)} of {count(own.length)} go wrong
                  </p>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...Map.groupBy(outcomes, ({ name }) => familyOf(name))].map(([family, members]) => (
              <tr>
                <th scope="row" class="mono">
                  {breakable(family)}
                </th>
                {releases.map(([release]) => (
                  <td>
                    {members.map(
                      (each) => each.place.release === release && <Size outcome={each} />,
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}

export function AliasingMap() {
  const { filter } = useRoute().query;
  const answer = useApi<FailureList>("failures", {
    q: "alias:",
    all: "true",
    places: "true",
    limit: MOST_CASES,
  });
  const name = answer.data?.cases[0]?.case;
  const warning = useApi<CaseFacts>(name && "case", { name }).data?.warning;
  return (
    <Loaded answer={answer}>
      {({ cases, total }) => {
        if (total === 0) {
          return (
            <Empty title="No aliased case has been measured">
              <p>Map it for each release that you use:</p>
              <Command text={`blaswatch run aliasing --server ${serverUrl}`} />
            </Empty>
          );
        }
        const outcomes = outcomesOf(cases).filter(({ name, place }) =>
          matches(`${name} ${place.gpu ?? ""}`, filter),
        );
        return (
          <>
            <div class="toolbar">
              <p class="notice doubt grow">{warning}</p>
              <Filter label="Filter by call or GPU" />
            </div>
            {outcomes.length === 0 && <p class="empty">Nothing matches. Loosen the filter.</p>}
            {[...Map.groupBy(outcomes, ({ place }) => place.gpu)].map(([gpu, own]) => (
              <OneGpu gpu={gpu} outcomes={own} />
            ))}
            {total > cases.length && (
              <p class="muted">
                These are {count(cases.length)} of {count(total)} aliased cases.
              </p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
