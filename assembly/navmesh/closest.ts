// Keeps the point nearest to a wish among all that a search has seen within its `maxCost`.
import { greater, lesser } from "../search/values";
import { lengthOf } from "./mesh";
import { MeshSearch } from "./search";
import { shareNearest } from "./walk";

/** Offers the point of a ray from a root, up to `x` and `y` from it, that is nearest to a wish. */
function offerRay(search: MeshSearch, id: i32, x: f64, y: f64, wishX: f64, wishY: f64): void {
  const root = search.root(id);
  const length = lengthOf(x, y);
  const share =
    length > 0 ? lesser(shareNearest(x, y, wishX, wishY), greater(search.maxNearCost - root.cost, 0.0) / length) : 0;
  const distance = lengthOf(share * x - wishX, share * y - wishY);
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
  for (let i = 0; i < search.wishCount; i++) {
    const wishX = search.wishes[2 * i] - root.x;
    const wishY = search.wishes[2 * i + 1] - root.y;
    const nearest = shareNearest(spanX, spanY, wishX - rightX, wishY - rightY);
    const ahead = (rightY * wishX - rightX * wishY) / (spanX * wishY - spanY * wishX);
    offerRay(search, id, rightX, rightY, wishX, wishY);
    offerRay(search, id, leftX, leftY, wishX, wishY);
    offerRay(search, id, rightX + nearest * spanX, rightY + nearest * spanY, wishX, wishY);
    if (ahead > 0 && ahead < 1) offerRay(search, id, rightX + ahead * spanX, rightY + ahead * spanY, wishX, wishY);
  }
}
