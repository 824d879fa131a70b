// Joins the triangles of a soup along the edges that they share.
import { Values } from "../../search/values";
import { after, areaOf, before, lengthBetween, Soup, widthOf } from "./soup";

/** The twin of an edge that lies under another, until all are joined. */
const COVERED = -2;

/** For each edge, the next one between the same two places, in either direction; -1 for none. */
function linkAlike(soup: Soup, alike: Values<i32>): void {
  const mask = (1 << soup.tableBits) - 1;
  soup.table.fillBytes(0xff, mask + 1);
  for (let edge = soup.cornerCount - 1; edge >= 0; edge--) {
    const start = soup.at(edge).place;
    const end = soup.at(after(edge)).place;
    let bucket = soup.bucketOf(min(start, end), max(start, end));
    for (let other: i32; (other = soup.table[bucket]) >= 0; bucket = (bucket + 1) & mask) {
      const place = soup.at(other).place;
      if ((place == start || place == end) && place + soup.at(after(other)).place == start + end) break;
    }
    alike[edge] = soup.table[bucket];
    soup.table[bucket] = edge;
  }
}

/** Whether two edges between the same places run the same way, or the other, and are at the same heights. */
function liesOn(soup: Soup, edge: i32, other: i32, isSameWay: bool): bool {
  const start = isSameWay ? other : after(other);
  const end = isSameWay ? after(other) : other;
  return (
    soup.at(edge).place == soup.at(start).place &&
    soup.canStep(soup.corners[edge], soup.corners[start], soup.at(start).height) &&
    soup.canStep(soup.corners[after(edge)], soup.corners[end], soup.at(end).height)
  );
}

/** How steeply a triangle rises away from one of its edges. */
function slopeFrom(soup: Soup, edge: i32): f64 {
  const a = soup.at(edge);
  const b = soup.at(after(edge));
  const c = soup.at(before(edge));
  const share = ((c.x - a.x) * (b.x - a.x) + (c.y - a.y) * (b.y - a.y)) / (lengthBetween(a, b) * lengthBetween(a, b));
  return (c.height - a.height - share * (b.height - a.height)) / areaOf(a, b, c);
}

function widthAt(soup: Soup, edge: i32): f64 {
  return widthOf(soup.at(edge), soup.at(after(edge)), soup.at(before(edge)));
}

/**
 * For two triangles on the same side of an edge. A repeat or a sliver is spare, and then it returns true. Otherwise, as
 * for a ramp and the floor beneath it, only the upper one joins.
 */
function settle(soup: Soup, edge: i32, other: i32): bool {
  const rise =
    soup.at(other).height - soup.at(edge).height + (soup.at(after(other)).height - soup.at(after(edge)).height);
  const isRepeat = rise == 0 && soup.corners[before(edge)] == soup.corners[before(other)];
  const thinner = !isRepeat && widthAt(soup, edge) < widthAt(soup, other) ? edge : other;
  const isSpare = isRepeat || widthAt(soup, thinner) <= soup.tolerance;
  if (isSpare) soup.isSpare[thinner / 3] = 1;
  else soup.twins[(rise != 0 ? rise : slopeFrom(soup, other) - slopeFrom(soup, edge)) > 0 ? edge : other] = COVERED;
  return isSpare;
}

/** Sets `twins` and `isSpare`, and returns whether any triangle is spare. `alike` needs room for each edge. */
export function joinEdges(soup: Soup, alike: Values<i32>): bool {
  const twins = soup.twins;
  const count = soup.cornerCount;
  let hasSpares = false;
  twins.fillBytes(0xff, count);
  soup.isSpare.fillBytes(0, count / 3);
  linkAlike(soup, alike);
  for (let edge = 0; edge < count; edge++) {
    for (let other = alike[edge]; other >= 0 && !soup.isSpare[edge / 3]; other = alike[other])
      if (liesOn(soup, edge, other, true) && settle(soup, edge, other)) hasSpares = true;
  }
  for (let edge = 0; edge < count; edge++) {
    for (let other = alike[edge]; other >= 0 && twins[edge] == -1 && !soup.isSpare[edge / 3]; other = alike[other]) {
      if (twins[other] != -1 || !liesOn(soup, edge, other, false)) continue;
      twins[edge] = other;
      twins[other] = edge;
    }
  }
  for (let edge = 0; edge < count; edge++) twins[edge] = max(twins[edge], -1);
  return hasSpares;
}
