import { signOut, token } from "../api/session";
import { link, linkHere, useRoute } from "../router";
import { useStore } from "../store";
import { switchTheme } from "../theme";
import { Icon } from "./icon";
import { Search } from "./search";

const SECTIONS = [
  ["", "Overview"],
  ["upgrade", "Upgrade"],
  ["cases", "Cases"],
  ["sweep", "Sweep"],
  ["kernels", "Kernels"],
  ["failing", "Failing"],
  ["fleet", "Fleet"],
  ["alerts", "Alerts"],
  ["runs", "Runs"],
] as const;

export const signInLink = () => link("sign-in", { then: linkHere({}) });

export function TopBar({ locked }: { locked: boolean }) {
  const { page } = useRoute();
  const section = { case: "cases", aliasing: "failing" }[page] ?? page;
  const hasToken = useStore(token) !== "";
  return (
    <header class="top">
      <div>
        <a class="brand" href="#/" aria-label="blaswatch">
          <img src="icon.svg" alt="" width="24" height="24" />
          <span>blaswatch</span>
        </a>
        <nav class="pages" aria-label="Pages">
          {SECTIONS.map(([path, title]) => (
            <a href={link(path)} aria-current={path === section ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        {!locked && <Search />}
        <button
          type="button"
          class="quiet"
          aria-label="Switch light and dark"
          title="Switch light and dark"
          onClick={switchTheme}
        >
          <Icon name="theme" />
        </button>
        {hasToken && (
          <button type="button" class="quiet" onClick={signOut}>
            Sign out
          </button>
        )}
        {!hasToken && !locked && page !== "sign-in" && (
          <a class="button quiet" href={signInLink()}>
            Sign in
          </a>
        )}
      </div>
    </header>
  );
}
