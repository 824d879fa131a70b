// Small extracts, drawn as text, in each form of file.
import { toPbf } from "../../../bench/maps/osm.js";

/** The metres between two columns or rows of a drawing, near enough. */
export const STEP = 111.195;
export const keyOf = (letter) => String(letter.charCodeAt(0));

/**
 * Each letter of the drawing is a node, and `ways` has the tags of each run of letters; they are residential unless they
 * say otherwise. `nodes` has the tags of some letters. A restriction is [from, via, to, tags].
 */
export function draw(drawing, ways, { nodes = {}, restrictions = [] } = {}) {
  const elements = drawing.split("\n").flatMap((row, y) =>
    [...row.matchAll(/[a-z]/g)].map(({ 0: letter, index }) => ({
      type: "node",
      id: letter.charCodeAt(0),
      lon: index / 1000,
      lat: (0 - y) / 1000,
      ...(nodes[letter] && { tags: nodes[letter] }),
    })),
  );
  const names = Object.keys(ways);
  for (const [name, tags] of Object.entries(ways)) {
    const nodes = [...name].map((letter) => letter.charCodeAt(0));
    const defined = Object.entries({ highway: "residential", ...tags }).filter(([, value]) => value !== undefined);
    elements.push({ type: "way", id: names.indexOf(name) + 1, nodes, tags: Object.fromEntries(defined) });
  }
  const member = (role) => (name) =>
    name.length === 1
      ? { type: "node", ref: name.charCodeAt(0), role }
      : { type: "way", ref: names.indexOf(name) + 1 || 999, role };
  restrictions.forEach((restriction, i) => {
    const members = ["from", "via", "to"].flatMap((role, j) => restriction[j].split(" ").map(member(role)));
    elements.push({ type: "relation", id: i + 1, members, tags: { type: "restriction", ...restriction[3] } });
  });
  return elements;
}

export function toXml(elements) {
  const escaped = (value) => String(value).replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const attributesOf = (fields) =>
    Object.entries(fields)
      .map(([name, value]) => ` ${name}="${escaped(value)}"`)
      .join("");
  const lines = elements.map(({ type, nodes = [], members = [], tags = {}, ...attributes }) => {
    const parts = [
      ...nodes.map((ref) => `<nd ref="${ref}"/>`),
      ...members.map((member) => `<member${attributesOf(member)}/>`),
      ...Object.entries(tags).map(([k, v]) => `<tag${attributesOf({ k, v })}/>`),
    ];
    return `  <${type}${attributesOf(attributes)}>${parts.join("")}</${type}>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n${lines.join("\n")}\n</osm>\n`;
}

/** As `osmium export` gives it: the tagged nodes as points, and the ways as lines. */
export function toGeoJson(elements) {
  const positions = new Map(elements.flatMap(({ type, id, lon, lat }) => (type === "node" ? [[id, [lon, lat]]] : [])));
  const geometryOf = ({ type, id, nodes }) =>
    type === "node"
      ? { type: "Point", coordinates: positions.get(id) }
      : { type: "LineString", coordinates: nodes.map((node) => positions.get(node)) };
  const features = elements
    .filter(({ type, tags }) => tags && type !== "relation")
    .map((element) => ({ type: "Feature", properties: element.tags, geometry: geometryOf(element) }));
  return { type: "FeatureCollection", features };
}

/** The letters of a path's nodes, or "" if there is none. */
export function lettersOf(graph, from, to) {
  return String.fromCharCode(...graph.findPath(keyOf(from), keyOf(to)).keys.map(Number));
}

export { toPbf };
