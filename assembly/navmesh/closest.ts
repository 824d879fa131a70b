// Keeps the point nearest to a goal among all that a search has seen within its `maxCost`.
import { greater, lesser } from "../search/values";
import { lengthOf } from "./mesh";
import { MeshSearch } from "./search";
import { shareNearest } from "./walk";

/** Offers the point of a ray from a root, up to `x` and `y` from it, that is nearest to a goal. */
function offerRay(search: MeshSearch, id: i32, x: f64, y: f64, goalX: f64, goalY: f64): void {
  const root = search.root(id);
  const length = lengthOf(x, y);
  const share =
    length > 0 ? lesser(shareNearest(x, y, goalX, goalY), greater(search.maxNearCost - root.cost, 0.0) / length) : 0;
  const distance = lengthOf(share * x - goalX, share * y - goalY);
  const cost = root.cost + share * length;
  const margin = search.mesh.tolerance;
  if (distance > search.nearDistance + margin || (distance >= search.nearDistance - margin && cost >= search.nearCost))
    return;
  search.nearDistance = distance;
  search.nearCost = cost;
  search.nearX = root.x + share * x;
  search.nearY = root.y + share * y;
  search.nearRoot = id;
}

/** A root sees all of the triangle between itself and a stretch of an edge, whose ends are relative to it. */
export function offerSeen(search: MeshSearch, id: i32, rightX: f64, rightY: f64, leftX: f64, leftY: f64): void {
  const root = search.root(id);
  const spanX = leftX - rightX;
  const spanY = leftY - rightY;
  for (let i = 0; i < search.nearGoalCount; i++) {
    const goalX = search.nearGoals[2 * i] - root.x;
    const goalY = search.nearGoals[2 * i + 1] - root.y;
    const nearest = shareNearest(spanX, spanY, goalX - rightX, goalY - rightY);
    const ahead = (rightY * goalX - rightX * goalY) / (spanX * goalY - spanY * goalX);
    offerRay(search, id, rightX, rightY, goalX, goalY);
    offerRay(search, id, leftX, leftY, goalX, goalY);
    offerRay(search, id, rightX + nearest * spanX, rightY + nearest * spanY, goalX, goalY);
    if (ahead > 0 && ahead < 1) offerRay(search, id, rightX + ahead * spanX, rightY + ahead * spanY, goalX, goalY);
  }
}
