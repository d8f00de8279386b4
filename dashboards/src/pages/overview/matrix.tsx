import type { Answer } from "../../api/use-api";
import type { Board, Catalog, Standing } from "../../api/views";
import { boardName } from "../../boards";
import { releaseChoices, releaseLines } from "../../catalog";
import { gpuName } from "../../format";
import { linkHere, useRoute } from "../../router";
import { Command } from "../../ui/actions";
import { Select } from "../../ui/controls";
import { Card } from "../../ui/layout";
import { Empty, Failed } from "../../ui/states";
import { serverUrl } from "../../url";
import { Cell } from "./cell";

/** Where the columns do not all fit. */
const showNewest = (box: HTMLElement | null) => box?.scrollTo(box.scrollWidth, 0);

const isCublas = ({ library, program }: Board) => library === "cublas" && !program;

interface Props {
  catalog: Catalog;
  /** How many releases to show. */
  newest: number;
  answer: Answer<{ standings: Standing[] }>;
}

/** GPUs by releases. It shows at once, and its verdicts follow. */
function Matrix({ catalog, board, newest, answer: { data, loading } }: Props & { board: Board }) {
  const { against = "" } = useRoute().query;
  const { gpus, releases: ids } = board;
  const all = catalog.releases.filter(({ release }) => ids.includes(release));
  const shown = all.slice(-newest);
  const isMain = isCublas(board);
  return (
    <Card
      title={isMain ? "GPUs by release" : boardName(board)}
      about={
        isMain && "Is it safe to move to this release? Open a cell for the cases and their causes."
      }
      actions={
        (isMain || ids.length > 2) && (
          <Select
            label="Coming from"
            name="against"
            value={ids.includes(against) ? against : ""}
            choices={[["", "The release before"], ...releaseChoices(catalog, ids)]}
          />
        )
      }
    >
      <div class="scroll" aria-busy={loading} ref={showNewest}>
        <table class="matrix">
          <thead>
            <tr>
              <td>
                {shown.length < all.length && (
                  <a href={linkHere({ newest: all.length })}>Older releases</a>
                )}
              </td>
              {shown.map(releaseLines).map(([first, second]) => (
                <th scope="col">
                  {first} <small>{second}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {gpus.map((gpu) => (
              <tr>
                <th scope="row">{gpuName(gpu.gpu)}</th>
                {shown.map(({ release }) => (
                  <td>
                    <Cell
                      catalog={catalog}
                      board={board}
                      gpu={gpu}
                      release={release}
                      standings={loading ? undefined : data?.standings}
                    />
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

/** cuBLAS's matrix, and one for each other library or program that has made a move. */
export function Matrices(props: Props) {
  const { catalog, answer } = props;
  if (answer.error && !answer.data) return <Failed error={answer.error} />;
  const boards = catalog.boards.filter(
    (board) => isCublas(board) || board.gpus.some(({ releases }) => releases.length > 1),
  );
  if (boards.length > 0) return boards.map((board) => <Matrix {...props} board={board} />);
  return (
    <Empty title="No cuBLAS release has been measured">
      <p>
        The runs so far are under Cases and Runs. To judge an upgrade, measure two releases on a
        GPU:
      </p>
      <Command text={`blaswatch run default --lib 12.8 --lib 13.0 --server ${serverUrl}`} />
    </Empty>
  );
}
