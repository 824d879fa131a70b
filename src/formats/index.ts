export { readDimacs, type DimacsOptions } from "./dimacs.js";
export type { FileInput } from "./input.js";
export { readMovingAiMap, type MovingAiMapOptions } from "./moving-ai-map.js";
export { readMovingAiScenarios, type MovingAiScenario } from "./moving-ai-scenarios.js";
