// Save and Load. The save is in IndexedDB, since that of a million agents is far too large for `localStorage`.
import { get, keys, set } from "idb-keyval";
import { byId, formatNumber, messageOf, painted } from "../page.js";
import type { CityBytes, Settings } from "./city.js";

const KEY = "wayfare-city";

export interface Save extends CityBytes {
  settings: Settings;
}

/** `restore` returns the number of agents. */
export function listenToSaves(capture: () => Save, restore: (save: Save) => number): void {
  const [saveButton, loadButton] = ["save", "load"].map(byId<HTMLButtonElement>);
  const note = byId("city-note");
  let isBusy = false;

  async function save(): Promise<string> {
    const made = capture();
    await set(KEY, made);
    loadButton.disabled = false;
    return `Saved ${formatNumber((made.map.length + made.crowd.length) / 1e6, 1)} MB in this browser.`;
  }

  async function load(): Promise<string> {
    const found = await get<Save>(KEY);
    if (!found) throw new Error("the browser no longer has the save");
    return `Loaded ${formatNumber(restore(found))} agents.`;
  }

  async function offerLoad(): Promise<void> {
    if ((await keys()).includes(KEY)) loadButton.disabled = false;
  }

  function complain(verb: string, error: unknown): void {
    note.className = "error";
    // A full disk gives an error with a name and no message.
    note.textContent = `Could not ${verb}: ${messageOf(error) || String(error)}`;
  }

  async function run(verb: string, doing: string, job: () => Promise<string>): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    note.className = "";
    note.textContent = doing;
    try {
      await painted();
      note.textContent = await job();
    } catch (error) {
      complain(verb, error);
    }
    isBusy = false;
  }

  saveButton.onclick = () => run("save", "Saving…", save);
  loadButton.onclick = () => run("load", "Loading…", load);
  offerLoad().catch((error: unknown) => complain("look for a save", error));
}
