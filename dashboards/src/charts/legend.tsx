import { replaceQuery, useRoute } from "../router";
import { FAILED, OUTLINES, type Series, type Style } from "./model";

export const Swatch = ({ color, shape, hollow }: Style) => (
  <svg
    class="swatch"
    viewBox="-6 -6 12 12"
    aria-hidden="true"
    style={hollow ? { fill: "none", stroke: color } : { fill: color }}
  >
    <path d={OUTLINES[shape]} />
  </svg>
);

/** The names of the series that the reader has switched off. */
export const useHidden = () => useRoute().query.hide?.split("\n") ?? [];

export function Legend({ series }: { series: Series[] }) {
  const hidden = useHidden();
  const toggle = (name: string) => {
    const next = hidden.includes(name)
      ? hidden.filter((other) => other !== name)
      : [...hidden, name];
    replaceQuery({ hide: next.join("\n") });
  };
  return (
    <div class="legend" role="group" aria-label="Series to show">
      {series.map(({ name, note, color, shape, hollow }) => (
        <button type="button" aria-pressed={!hidden.includes(name)} onClick={() => toggle(name)}>
          <Swatch color={color} shape={shape} hollow={hollow} />
          {name} <span class="muted">{note}</span>
        </button>
      ))}
      {series.some(({ points }) => points.some(({ style }) => style === FAILED)) && (
        <span>
          <Swatch {...FAILED} /> wrong or failed
        </span>
      )}
    </div>
  );
}
