// What every view needs of the page. Text is always set as text, never as markup.
import { type Path, PathFlags, type PathInformation, PathMethod } from "wayfare";

/** A tab of the page. Only the one on show gets frames. */
export interface View {
  /** Called when the view, or the page, comes into sight. */
  enter?(): void;
  /** Called when another view takes its place. */
  leave?(): void;
  frame?(seconds: number): void;
}

export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** The value that is checked in a group of radio buttons. */
export function chosen<Value extends string>(id: string): Value {
  return byId(id).querySelector<HTMLInputElement>(":checked")!.value as Value;
}

/** Resolves once the browser has shown the page as it is now. */
export function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

export function formatNumber(value: number, decimals = 0): string {
  return value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const REASONS: Record<NonNullable<Path["reason"]>, string> = {
  "start-blocked": "A is on a wall",
  "goal-blocked": "B is on a wall",
  "start-off-map": "A is off the map",
  "goal-off-map": "B is off the map",
  disconnected: "B is cut off from A",
};

/** Says why there is no path between the pins A and B, if there is none. */
export function whyNoPath({ reason }: Path): string | undefined {
  return reason && `No path: ${REASONS[reason]}`;
}

/** Fills a `<dl>`. */
export function showFields(id: string, fields: Record<string, string>): void {
  const rows = Object.entries(fields).map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value)),
  );
  byId(id).replaceChildren(...rows);
}

function namesOf(bits: number, flags: Readonly<Record<string, number>>): string {
  return (
    Object.keys(flags)
      .filter((name) => bits & flags[name])
      .join(" | ") || "None"
  );
}

export function showInformation(id: string, info?: PathInformation, hasDuration = true): void {
  showFields(id, {
    origin: info ? String(info.origin) : "–",
    destination: info ? String(info.destination) : "–",
    distance: info ? formatNumber(info.distance, 2) : "–",
    duration: info && hasDuration ? formatNumber(info.duration, 2) : "–",
    totalCost: info ? formatNumber(info.totalCost, 2) : "–",
    methods: info ? namesOf(info.methods, PathMethod) : "–",
    state: info ? namesOf(info.state, PathFlags) : "–",
  });
}
