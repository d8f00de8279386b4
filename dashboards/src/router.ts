// All that a view shows is in the address, after the #: so it has a link, and Back works.
import { signIn } from "./api/session";
import type { Metric } from "./metrics";
import { Store, useStore } from "./store";
import { withQuery, type Query } from "./url";

export interface Route {
  page: string;
  /** What follows the page, as in #/runs/ID. */
  id: string;
  path: string;
  query: Partial<Record<string, string>>;
}

/** A link that ends in #token=TOKEN signs in. The token must stay in no address or history. */
function takeToken(): void {
  const [address = "", token] = location.href.split("#token=");
  if (token === undefined) return;
  history.replaceState(null, "", address);
  signIn(decode(token));
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readAddress(): Route {
  takeToken();
  const [, path = "", search = ""] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const [page = "", id = ""] = path.split("/");
  return { page, id: decode(id), path, query: Object.fromEntries(new URLSearchParams(search)) };
}

const route = new Store(readAddress());

/** Tells the current entry of the browser's history from the others. */
function entryKey(): unknown {
  if (history.state === null) history.replaceState(Math.random(), "");
  return history.state;
}

// On Back the browser would scroll before the page is drawn again, and so not far enough.
history.scrollRestoration = "manual";
const scrolled = new Map<unknown, number>();
let entry = entryKey();

function arrive(): void {
  const from = route.value;
  scrolled.set(entry, scrollY);
  route.value = readAddress();
  entry = entryKey();
  const { path, query } = route.value;
  const top = scrolled.get(entry);
  if (top !== undefined) requestAnimationFrame(() => scrollTo(0, top));
  else if (path !== from.path || query.name !== from.query.name) scrollTo(0, 0);
}

addEventListener("hashchange", arrive);

export const useRoute = () => useStore(route);

export const link = (path: string, query: Query = {}) => `#/${withQuery(path, query)}`;
export const caseLink = (name: string, gpu?: string, metric?: Metric) =>
  link("case", { name, gpu, metric: metric === "time" ? undefined : metric });
export const runLink = (id: string) => link(`runs/${encodeURIComponent(id)}`);

/** A link to this view, with some of its settings changed. */
export const linkHere = (changes: Query) =>
  link(route.value.path, { ...route.value.query, ...changes });

export function go(href: string): void {
  history.pushState(null, "", href);
  arrive();
}

export const setQuery = (changes: Query) => go(linkHere(changes));

/** For changes too small for Back to stop at, such as each letter typed. */
export function replaceQuery(changes: Query): void {
  history.replaceState(entry, "", linkHere(changes));
  route.value = readAddress();
}
