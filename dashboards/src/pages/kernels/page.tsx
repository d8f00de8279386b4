import { useApi } from "../../api/use-api";
import type { Catalog, KernelList } from "../../api/views";
import { BoardSelect, chosenBoard } from "../../boards";
import { chosenGpu, gpuChoices, shortReleaseName, WithCatalog } from "../../catalog";
import { useRoute } from "../../router";
import { Select } from "../../ui/controls";
import { Page } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { EveryKernel } from "./every";
import { OneKernel } from "./one";

export function KernelsPage() {
  const { query } = useRoute();
  const { gpu: words, kernel } = query;
  const known = useApi<Catalog>("catalog").data;
  const board = known && chosenBoard(known, query);
  const { library, program, gpus = [] } = board ?? {};
  const gpu = chosenGpu(gpus, words)?.gpu ?? words ?? "";
  const answer = useApi<KernelList>(known && "kernels", { gpu, library, program, kernel });
  const View = kernel ? OneKernel : EveryKernel;
  return (
    <Page
      title="Kernels"
      about="Which cases a kernel serves, in which releases, newest first."
      actions={[
        board && (
          <BoardSelect
            boards={known.boards}
            board={board}
            also={{ gpu: undefined, kernel: undefined }}
          />
        ),
        known && gpu && <Select label="GPU" name="gpu" value={gpu} choices={gpuChoices(gpus)} />,
      ]}
    >
      <WithCatalog>
        {(catalog) => (
          <Loaded answer={answer}>
            {(list) => (
              <View
                gpu={gpu}
                list={list}
                titles={list.releases.map((id) => shortReleaseName(catalog, id))}
              />
            )}
          </Loaded>
        )}
      </WithCatalog>
    </Page>
  );
}
