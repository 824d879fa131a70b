// The city's sliders and its switch.
import { byId, formatNumber } from "../page.js";
import type { Settings } from "./city.js";

/** The stops of the agents' slider. */
const COUNTS = [1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000];
/** A larger crowd needs more routes a second, so its slider moves the budget along. */
const budgetFor = (agents: number): number => Math.max(4, agents / 25_000);

const [agents, budget, congestion] = ["agents", "budget", "congestion"].map(byId<HTMLInputElement>);

export function readSettings(): Settings {
  return { agents: COUNTS[agents.valueAsNumber], budgetMs: budget.valueAsNumber, congests: congestion.checked };
}

export function showSettings(settings: Settings): void {
  agents.valueAsNumber = COUNTS.indexOf(settings.agents);
  budget.valueAsNumber = settings.budgetMs;
  congestion.checked = settings.congests;
  byId("agents-count").textContent = agents.ariaValueText = formatNumber(settings.agents);
  byId("budget-ms").textContent = `${settings.budgetMs} ms`;
}

export function listenToSettings(onCongestionOff: () => void): void {
  agents.oninput = () => showSettings({ ...readSettings(), budgetMs: budgetFor(readSettings().agents) });
  budget.oninput = () => showSettings(readSettings());
  congestion.onchange = () => congestion.checked || onCongestionOff();
  showSettings(readSettings());
}
