import type { Options } from "./question.js";

/** Why a method that does not visit every node on its way cannot serve a query; `undefined` if it can. */
export function whyNoSkipping({ within, closest, maxExpanded }: Options): string | undefined {
  if (within !== undefined) return "within needs a search that looks at every node on its way";
  if (closest && maxExpanded < Infinity)
    return "closest with maxExpanded needs a search that looks at every node on its way";
  return undefined;
}
