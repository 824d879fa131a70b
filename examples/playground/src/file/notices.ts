// Shows why files could not be opened, and what the reader had to guess in the map on show.
import { Grid, WayfareError } from "wayfare";
import { byId, element, messageOf } from "../page.js";
import { advised } from "./advice.js";
import type { OpenedMap } from "./read.js";

const MOST_NAMES = 3;

/** The fault may lie in any of the files, so they are named together. */
export function showError(files: File[], cause: unknown): void {
  const names = files.slice(0, MOST_NAMES).map(({ name }) => name);
  if (files.length > MOST_NAMES) names.push(`${files.length - MOST_NAMES} more`);
  showFailure(`read ${new Intl.ListFormat("en").format(names)}`, cause);
}

/** `task` follows the words "Could not". */
export function showFailure(task: string, cause: unknown): void {
  const reason = cause instanceof WayfareError ? advised(cause) : messageOf(cause);
  byId("file-error").textContent = `Could not ${task}: ${reason}`;
  byId("file-error").hidden = false;
}

export function hideError(): void {
  byId("file-error").hidden = true;
}

export function showWarnings({ map, warnings }: OpenedMap): void {
  const items = warnings.map((warning) => element("li", "", advised(warning, map instanceof Grid)));
  byId("file-warnings").replaceChildren(...items);
  byId("file-warning-count").textContent = String(items.length);
  byId("file-warning-card").hidden = items.length === 0;
}
