// Controls whose value is in the address.
import { linkHere, replaceQuery, setQuery, useRoute } from "../router";
import type { Query } from "../url";

export type Choice = [value: string, label: string];

interface Props {
  label: string;
  /** Its key in the address. */
  name: string;
  value: string;
  /** Other keys to change with it, such as those that lose their meaning. */
  also?: Query;
}

interface MenuProps {
  label: string;
  value: string;
  choices: Choice[];
  choose: (value: string) => void;
}

export function Menu({ label, value, choices, choose }: MenuProps) {
  // A link may name what the list lacks, such as a short version.
  const listed = choices.some(([choice]) => choice === value);
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => choose(event.currentTarget.value)}>
        {!listed && <option value={value}>{value}</option>}
        {choices.map(([choice, text]) => (
          <option value={choice}>{text}</option>
        ))}
      </select>
    </label>
  );
}

export const Select = ({ name, also, ...menu }: Props & { choices: Choice[] }) => (
  <Menu {...menu} choose={(value) => setQuery({ ...also, [name]: value })} />
);

export function Tabs({ label, name, value, choices, also }: Props & { choices: Choice[] }) {
  return (
    <nav class="tabs" aria-label={label}>
      {choices.map(([choice, text]) => (
        <a href={linkHere({ ...also, [name]: choice })} aria-current={choice === value}>
          {text}
        </a>
      ))}
    </nav>
  );
}

/** Text that counts once it is entered. */
export function TextField({ label, name, value, also, hint }: Props & { hint?: string }) {
  return (
    <label class="field wide">
      <span>{label}</span>
      <input
        key={value}
        class="mono"
        defaultValue={value}
        placeholder={hint}
        spellcheck={false}
        autocapitalize="off"
        onChange={(event) => setQuery({ ...also, [name]: event.currentTarget.value.trim() })}
      />
    </label>
  );
}

/** Text that counts as it is typed, under the key `filter`. */
export function Filter({ label }: { label: string }) {
  return (
    <input
      type="search"
      class="filter"
      aria-label={label}
      placeholder={label}
      spellcheck={false}
      autocapitalize="off"
      value={useRoute().query.filter ?? ""}
      onInput={(event) => replaceQuery({ filter: event.currentTarget.value })}
    />
  );
}
