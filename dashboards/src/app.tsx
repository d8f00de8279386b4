import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { token } from "./api/session";
import { signedOut } from "./api/use-api";
import { AlertsPage } from "./pages/alerts/page";
import { CasePage } from "./pages/case/page";
import { CasesPage } from "./pages/cases";
import { FailingPage } from "./pages/failing/page";
import { FleetPage } from "./pages/fleet";
import { KernelsPage } from "./pages/kernels/page";
import { OverviewPage } from "./pages/overview/page";
import { RunsPage } from "./pages/runs/page";
import { SweepPage } from "./pages/sweep/page";
import { UpgradePage } from "./pages/upgrade/page";
import { useRoute } from "./router";
import { useStore } from "./store";
import { Page } from "./ui/layout";
import { SignIn } from "./ui/sign-in";
import { Empty } from "./ui/states";
import { TopBar } from "./ui/top-bar";

const PAGES = new Map<string, ComponentType>([
  ["", OverviewPage],
  ["upgrade", UpgradePage],
  ["cases", CasesPage],
  ["case", CasePage],
  ["sweep", SweepPage],
  ["kernels", KernelsPage],
  ["failing", FailingPage],
  ["aliasing", FailingPage],
  ["fleet", FleetPage],
  ["alerts", AlertsPage],
  ["runs", RunsPage],
  ["sign-in", () => <SignIn />],
]);

const DeadEnd = ({ title, why }: { title: string; why: string }) => (
  <Page title={title}>
    <Empty title={why}>
      <a href="#/">Go to the overview</a>
    </Empty>
  </Page>
);

function Content({ page }: { page: string }) {
  const [error] = useErrorBoundary((thrown) => reportError(thrown)) as [unknown, unknown];
  const View = PAGES.get(page);
  if (error)
    return <DeadEnd title="This page failed" why="Reload it: the server may have been upgraded." />;
  return View ? (
    <View />
  ) : (
    <DeadEnd title="No such page" why="The address may be cut off or mistyped." />
  );
}

export function App() {
  const { page, path, query } = useRoute();
  const locked = useStore(signedOut);
  const main = useRef<HTMLElement>(null);
  // Nothing of one case or token stays on show under another.
  const view = [path, query.name, query.kernel, useStore(token)].join("\n");

  // As a page load would, so that a keyboard or screen reader starts at the new page.
  useLayoutEffect(() => () => main.current?.focus({ preventScroll: true }), [view]);

  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <TopBar locked={locked} />
      <main class="stack" tabIndex={-1} ref={main}>
        {locked ? <SignIn refused /> : <Content key={view} page={page} />}
      </main>
    </>
  );
}
