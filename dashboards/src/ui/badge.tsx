import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon";

export type Tone = "broken" | "bad" | "doubt" | "plain" | "good" | "gain";

// Verdicts, cards' standings and alerts' states. Each has a sign, so colour never speaks alone.
const LOOKS: Partial<Record<string, [Tone, IconName]>> = {
  broken: ["broken", "cross"],
  failing: ["broken", "warning"],
  fails: ["broken", "cross"],
  flaky: ["bad", "warning"],
  throttled: ["bad", "warning"],
  slower: ["bad", "up"],
  slow: ["bad", "up"],
  open: ["bad", "warning"],
  unknown: ["doubt", "question"],
  unsure: ["doubt", "question"],
  suspect: ["doubt", "question"],
  quiet: ["doubt", "clock"],
  safe: ["good", "check"],
  fine: ["good", "check"],
  works: ["good", "check"],
  fixed: ["good", "check"],
  faster: ["gain", "down"],
  acknowledged: ["gain", "check"],
  accepted: ["plain", "check"],
  tolerated: ["plain", "check"],
  muted: ["plain", "clock"],
  same: ["plain", "equal"],
};

export function lookOf(word: string): { tone: Tone; icon: IconName } {
  const [tone, icon] = LOOKS[word] ?? ["plain", "dash"];
  return { tone, icon };
}

export function Badge({ of, children }: { of: string; children?: ComponentChildren }) {
  const { tone, icon } = lookOf(of);
  return (
    <span class={`badge ${tone}`}>
      <Icon name={icon} />
      {children ?? of}
    </span>
  );
}
