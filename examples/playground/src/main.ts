// Switches views by the address's hash, runs the frames, and takes in files.
import { createCityView } from "./city/view.js";
import { createFileView } from "./file/view.js";
import { createMeshView } from "./mesh/view.js";
import { byId, type View } from "./page.js";
import { createRaceView } from "./race/view.js";
import { createSearchView } from "./search/view.js";

/** After a stall, time moves on by no more than this. */
const LONGEST_FRAME_SECONDS = 0.1;

const fileView = createFileView();
const makers = new Map<string, () => View>([
  ["search", createSearchView],
  ["city", createCityView],
  ["mesh", createMeshView],
  ["race", createRaceView],
  ["file", () => fileView],
]);
const views = new Map<string, View>();
let current: View | undefined;

function showView(): void {
  const name = makers.has(location.hash.slice(1)) ? location.hash.slice(1) : "search";
  for (const other of makers.keys()) byId(`${other}-view`).hidden = other !== name;
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  const next = views.get(name) ?? makers.get(name)!();
  views.set(name, next);
  if (next !== current) current?.leave?.();
  current = next;
  current.enter?.();
}

let lastFrame: number | undefined;
function frame(now: number): void {
  requestAnimationFrame(frame);
  current?.frame?.(Math.min((now - (lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS));
  lastFrame = now;
}

function open(files: FileList | null | undefined): void {
  if (!files?.length) return;
  location.hash = "file";
  showView();
  void fileView.open([...files]);
}

const picker = byId<HTMLInputElement>("picker");
byId("open").onclick = byId("file-choose").onclick = () => picker.click();
picker.onchange = () => {
  open(picker.files);
  picker.value = "";
};
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("veil").hidden = false;
});
addEventListener("dragleave", (event) => (byId("veil").hidden ||= event.relatedTarget === null));
addEventListener("drop", (event) => {
  event.preventDefault();
  byId("veil").hidden = true;
  open(event.dataTransfer?.files);
});
addEventListener("hashchange", showView);
document.addEventListener("visibilitychange", () => current?.enter?.());

showView();
requestAnimationFrame(frame);
