import type { Kernel } from "../api/comparison";
import { boardQuery } from "../boards";
import { count } from "../format";
import { link } from "../router";

const size = (sides: number[]) => sides.join("×");

function traitsOf(kernel: Kernel): string[] {
  const { family, architecture, tile, stages, alignment, tensor_cores, grid, block } = kernel;
  return [
    family,
    architecture,
    tile && `tile ${tile}`,
    stages && `${stages} stages`,
    alignment && `align ${alignment}`,
    tensor_cores !== undefined && (tensor_cores ? "tensor cores" : "no tensor cores"),
    grid?.[0] && `grid ${size(grid)}`,
    block?.[0] && `block ${size(block)}`,
    kernel.registers && `${kernel.registers} registers`,
    kernel.shared_bytes && `${count(kernel.shared_bytes)} B shared`,
    kernel.occupancy && `${count(kernel.occupancy * 100)}% occupancy`,
  ].filter((trait) => typeof trait === "string" && trait !== "") as string[];
}

export const isKernel = ({ name }: Kernel) => !name.startsWith("[");

/** A call's kernels in one line, each once. */
export const summaryOf = (launches: Kernel[] = []) =>
  [...new Set(launches.filter(isKernel).map((kernel) => kernel.summary ?? kernel.name))].join(
    " + ",
  );

/** Marks the traits that no kernel of `other` has. */
export function Traits({ kernel, other }: { kernel: Kernel; other?: Kernel[] }) {
  const shared = other?.length ? new Set(other.flatMap(traitsOf)) : undefined;
  return (
    <span class="traits">
      {traitsOf(kernel).map((trait) =>
        !shared || shared.has(trait) ? <span>{trait}</span> : <mark>{trait}</mark>,
      )}
    </span>
  );
}

interface Props {
  kernels?: Kernel[];
  other?: Kernel[];
  /** Whose kernels they are, for their links. */
  where: { gpu?: string; library?: string; program?: string };
}

/** A call's launches, decoded. */
export function Launches({ kernels = [], other, where }: Props) {
  const { gpu, library = "cublas", program } = where;
  if (kernels.length === 0) return <p class="muted">No launches were recorded.</p>;
  return (
    <ol class="launches">
      {kernels.map((kernel) => (
        <li>
          {!isKernel(kernel) ? (
            <span class="mono muted">{kernel.name}</span>
          ) : (
            <>
              <Traits kernel={kernel} other={other} />
              <a
                class="mono"
                title={kernel.name}
                href={link("kernels", {
                  gpu,
                  ...boardQuery({ library, program }),
                  kernel: kernel.name,
                })}
              >
                {kernel.name}
              </a>
            </>
          )}
        </li>
      ))}
    </ol>
  );
}
