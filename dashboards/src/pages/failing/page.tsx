import { link, useRoute } from "../../router";
import { Page } from "../../ui/layout";
import { AliasingMap } from "./aliasing";
import { FailingList } from "./list";

export function FailingPage() {
  const inPlace = useRoute().page === "aliasing";
  const tabs = (
    <nav class="tabs" aria-label="Which failures">
      <a href={link("failing")} aria-current={!inPlace}>
        Failing
      </a>
      <a href={link("aliasing")} aria-current={inPlace}>
        Aliasing
      </a>
    </nav>
  );
  return inPlace ? (
    <Page
      title="Aliasing"
      about="Where a product whose output takes an input’s memory, as in A = A*B, goes wrong."
      actions={tabs}
    >
      <AliasingMap />
    </Page>
  ) : (
    <Page
      title="Failing"
      about="The cases that are wrong or fail somewhere, and what that follows."
      actions={tabs}
    >
      <FailingList />
    </Page>
  );
}
