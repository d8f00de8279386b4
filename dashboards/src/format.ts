// Numbers, dates and names as people read them. Dates are in UTC, as on the server.

const NONE = "–";
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export const count = (value: number) => whole.format(value);

export const plural = (value: number, noun: string) =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** At least three significant digits. */
export function number(value?: number): string {
  if (value === undefined) return NONE;
  return Math.abs(value) >= 99.95 ? count(value) : value.toPrecision(3);
}

/** The unit to show a time in, after how many microseconds it has. */
export function timeUnit(microseconds: number): [scale: number, unit: string] {
  if (microseconds >= 1e6) return [1e6, "s"];
  return microseconds >= 1e3 ? [1e3, "ms"] : [1, "µs"];
}

export function duration(microseconds?: number): string {
  if (microseconds === undefined) return NONE;
  const [scale, unit] = timeUnit(microseconds);
  return `${number(microseconds / scale)} ${unit}`;
}

/** "4.29 GFLOP" */
export function quantity(value: number, unit: string): string {
  const step = Math.max(0, Math.min(5, Math.floor(Math.log10(value) / 3)));
  return `${number(value / 1000 ** step)}\u00a0${" kMGTP".charAt(step).trim()}${unit}`;
}

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

/** A ratio of times: "+4.2%", "−31.0%", or from a doubling on "4.55×". */
export function change(ratio?: number): string {
  if (ratio === undefined) return NONE;
  if (ratio >= 1.9995) return `${number(ratio)}×`;
  const size = percent(Math.abs(ratio - 1));
  return size === "0.0%" ? size : `${ratio < 1 ? "−" : "+"}${size}`;
}

export const day = (date: string) => date.slice(0, 10);
export const moment = (date: string) => `${day(date)} ${date.slice(11, 16)} UTC`;
export const seconds = (date: string) => Date.parse(date) / 1000;

export function age(date: string): string {
  const minutes = Math.floor((Date.now() / 1000 - seconds(date)) / 60);
  if (minutes < -5) return day(date);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return minutes < 60 * 24 * 60 ? `${Math.floor(minutes / (24 * 60))} days ago` : day(date);
}

export const gpuName = (model?: string) => model?.replace(/^NVIDIA /, "") || "Unnamed GPU";

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Orders 9 before 10, in versions and sizes. */
export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** Whether `text` holds every word of `filter`, in any letter case. */
export function matches(text: string, filter = ""): boolean {
  const lower = text.toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}
