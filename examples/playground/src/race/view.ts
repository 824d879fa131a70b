// Race: charts what the worker measures.
import { byId, element, formatNumber, showFields, type View } from "../page.js";
import { type CourseName, COURSES, HEATS, type Result, type Times } from "./card.js";

const NAMES = Object.keys(COURSES) as CourseName[];

function verdict(ratio: number): string {
  if (Math.abs(Math.log(ratio)) < 0.05) return "level";
  return ratio > 1 ? `${formatNumber(ratio, 1)}× faster` : `${formatNumber(1 / ratio, 1)}× slower`;
}

function bar(side: keyof Times, longest: number, times?: Times): HTMLElement {
  const made = element("div", `bar ${side}`, times ? `${formatNumber(times[side], 2)} ms` : "…");
  made.title = side === "ours" ? "wayfare" : "JavaScript";
  if (times) made.style.setProperty("--share", String(times[side] / longest));
  return made;
}

function chartOf(name: CourseName, heats: Times[] = []): HTMLElement {
  const longest = Math.max(...heats.flatMap(({ ours, theirs }) => [ours, theirs]));
  const rows = HEATS.map((heat, i) => {
    const times = heats.at(i);
    const title = element("h4", "", heat.name, element("strong", "", times ? verdict(times.theirs / times.ours) : ""));
    return element("div", "heat", title, bar("ours", longest, times), bar("theirs", longest, times));
  });
  return element("article", "course", element("h3", "", name, element("span", "", COURSES[name])), ...rows);
}

function showResults(results: Result[]): void {
  byId("chart").replaceChildren(
    ...NAMES.map((name) => chartOf(name, results.find(({ course }) => course === name)?.heats)),
  );
  const meanOf = (times: Times[]): string => {
    const logs = times.reduce((sum, { ours, theirs }) => sum + Math.log(theirs / ours), 0);
    return times.length > 0 ? `${formatNumber(Math.exp(logs / times.length), 1)}×` : "–";
  };
  showFields("race-stats", {
    "Same algorithm": meanOf(results.flatMap(({ heats }) => heats.filter((_, i) => HEATS[i].ours !== "auto"))),
    Auto: meanOf(results.flatMap(({ heats }) => heats.filter((_, i) => HEATS[i].ours === "auto"))),
  });
}

export function createRaceView(): View {
  const button = byId<HTMLButtonElement>("race-run");
  const status = byId("race-status");

  function run(): void {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const results: Result[] = [];

    function finish(message: string, className = ""): void {
      worker.terminate();
      button.disabled = false;
      status.textContent = message;
      status.className = className;
    }

    worker.onerror = (event) => finish(`The race stopped: ${event.message ?? "its worker did not load"}`, "error");
    worker.onmessage = ({ data }: MessageEvent<Result>) => {
      results.push(data);
      showResults(results);
      const queries = results.reduce((sum, result) => sum + result.queries, 0);
      if (results.length === NAMES.length) finish(`Both sides agreed on all ${queries} queries.`);
      else status.textContent = `Racing on map ${results.length + 1} of ${NAMES.length}…`;
    };
    button.disabled = true;
    status.className = "";
    status.textContent = "Warming up…";
    showResults(results);
  }

  button.onclick = run;
  run();
  return {};
}
