import type { Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { queryAfterSetColumn } from "../scaling/columns.js";
import { edgeChurn } from "../scaling/edges.js";
import { gridChurn } from "../scaling/grids.js";
import { removedLinks } from "../scaling/links.js";
import { farSnapping } from "../scaling/snapping.js";
import { manySources } from "../scaling/sources.js";

/** Inputs on which a simple implementation slows down far more than the work grows. */
export default function scaling(settings: Settings): Row[] {
  const parts = [removedLinks, edgeChurn, gridChurn, queryAfterSetColumn, farSnapping, manySources];
  return parts.flatMap((part) => part(settings));
}
