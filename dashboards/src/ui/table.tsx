import { Fragment, type ComponentChildren } from "preact";
import { naturally } from "../format";
import { replaceQuery, useRoute } from "../router";
import { Icon } from "./icon";
import { More } from "./layout";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** What to sort by, if it can be sorted. */
  value?: (row: Row) => string | number | undefined;
  /** `number` aligns right, and `extra` is left out on a phone. */
  class?: string;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  /** Rows that open, each known by its key. */
  details?: { key: (row: Row) => string; show: (row: Row) => ComponentChildren };
  pageSize?: number;
  /** The key in the address for how many rows show, where a page has several long tables. */
  name?: string;
}

function sorted<Row>(rows: Row[], value: Column<Row>["value"], direction: number): Row[] {
  if (!value) return rows;
  return rows.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    // What has no value comes last both ways.
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    return direction * (typeof a === "string" ? naturally(a, String(b)) : a - Number(b));
  });
}

export function Table<Row>({
  label,
  rows,
  columns,
  details,
  pageSize = 25,
  name = "rows",
}: Props<Row>) {
  const { sort = "", open, [name]: asked } = useRoute().query;
  const shown = Math.max(pageSize, Number(asked) || 0);
  const descending = sort.startsWith("-");
  const sortedBy = columns.find(({ title }) => title === sort.replace(/^-/, ""));

  function heading(column: Column<Row>) {
    const active = column === sortedBy;
    // Numbers start with the largest.
    const down = active ? !descending : column.class?.includes("number");
    const order = descending ? "descending" : "ascending";
    return (
      <th class={column.class} aria-sort={active ? order : undefined}>
        {column.value ? (
          <button
            type="button"
            onClick={() => replaceQuery({ sort: (down ? "-" : "") + column.title })}
          >
            {column.title}
            {active && <Icon name={descending ? "down" : "up"} />}
          </button>
        ) : (
          column.title
        )}
      </th>
    );
  }

  function line(row: Row) {
    const key = details?.key(row);
    const isOpen = key !== undefined && key === open;
    return (
      <Fragment key={key}>
        <tr>
          {details && (
            <td class="opener">
              <button
                type="button"
                aria-label={`Details of ${key ?? ""}`}
                aria-expanded={isOpen}
                onClick={() => replaceQuery({ open: isOpen ? undefined : key })}
              >
                <Icon name="chevron" />
              </button>
            </td>
          )}
          {columns.map((column) => (
            <td class={column.class}>{column.cell(row)}</td>
          ))}
        </tr>
        {isOpen && (
          <tr class="details">
            <td colSpan={columns.length + 1}>{details?.show(row)}</td>
          </tr>
        )}
      </Fragment>
    );
  }

  if (rows.length === 0) return <p class="empty">Nothing matches. Loosen the filter.</p>;
  const ordered = sorted(rows, sortedBy?.value, descending ? -1 : 1);
  // A link to an open row shows it, however far down it is.
  const end = Math.max(shown, ordered.findIndex((row) => details?.key(row) === (open ?? null)) + 1);
  return (
    <>
      <div class="scroll">
        <table aria-label={label}>
          <thead>
            <tr>
              {details && <td class="opener" />}
              {columns.map(heading)}
            </tr>
          </thead>
          <tbody>{ordered.slice(0, end).map(line)}</tbody>
        </table>
      </div>
      <More shown={end} total={rows.length} show={(more) => replaceQuery({ [name]: more })} />
    </>
  );
}
