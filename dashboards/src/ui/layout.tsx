import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { age, count, moment } from "../format";
import type { Metric } from "../metrics";
import { caseLink } from "../router";

interface PageProps {
  title: string;
  /** Set the title as code, as for a case's name. */
  code?: boolean;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, code, about, actions, children }: PageProps) {
  useLayoutEffect(() => {
    document.title = `${title} · blaswatch`;
  }, [title]);
  return (
    <>
      <header class="page-head">
        <div>
          <h1 class={code ? "mono" : ""}>{title}</h1>
          {about && <p class="muted">{about}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </>
  );
}

export function Card({ title, about, actions, children }: Omit<PageProps, "code">) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {about && <p class="muted">{about}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** Named values; those that are empty are left out. */
export const Facts = ({ facts }: { facts: [string, ComponentChildren][] }) => (
  <dl class="facts">
    {facts.map(
      ([name, value]) =>
        Boolean(value) && (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);

export const Age = ({ date }: { date: string }) => (
  <time dateTime={date} title={moment(date)}>
    {age(date)}
  </time>
);

/** The foot of a card that shows only its first entries. `show` takes how many to show next. */
export const More = (props: { shown: number; total: number; show: (more: number) => void }) =>
  props.total > props.shown ? (
    <footer>
      <span class="muted">
        {count(props.shown)} of {count(props.total)}
      </span>
      <button type="button" onClick={() => props.show(props.shown * 4)}>
        Show more
      </button>
    </footer>
  ) : null;

/** A long name breaks after its slashes. */
export const breakable = (name: string) => name.split(/(?<=\/)/).map((part) => [part, <wbr />]);

interface CaseLinkProps {
  name: string;
  gpu?: string;
  /** The history to open, if not the usual one. */
  metric?: Metric;
}

export const CaseLink = ({ name, gpu, metric }: CaseLinkProps) => (
  <a class="mono case-name" href={caseLink(name, gpu, metric)}>
    {breakable(name)}
  </a>
);

interface CaseLinksProps extends Omit<CaseLinkProps, "name"> {
  names: string[];
  /** If `names` are only some of them. */
  total?: number;
}

const MOST_CASES_NAMED = 3;

/** The first few cases, and how many more there are. */
export function CaseLinks({ names, total = names.length, ...where }: CaseLinksProps) {
  return (
    <span class="case-links">
      {names.slice(0, MOST_CASES_NAMED).map((name) => (
        <CaseLink name={name} {...where} />
      ))}
      {total > MOST_CASES_NAMED && <span class="muted">and {total - MOST_CASES_NAMED} more</span>}
    </span>
  );
}
