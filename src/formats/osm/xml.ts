// Decodes OSM XML in a stream, as OpenStreetMap, Overpass, osmium and JOSM write it.
import { SaxesParser } from "saxes";
import { WayfareError } from "../../base/errors.js";
import { Batch, fault, type OsmTags } from "./elements.js";
import { addElement } from "./overpass.js";

type Attributes = Partial<Record<string, string>>;

/** An element in the shape that it has in JSON. */
type Element = {
  type: string;
  id: unknown;
  lon: unknown;
  lat: unknown;
  visible: boolean;
  tags?: OsmTags;
  nodes?: unknown[];
  geometry?: unknown[];
  members?: unknown[];
};

/** The root is at depth 1. */
const [ELEMENT_DEPTH, PART_DEPTH] = [2, 3];

/** Text that is no number stays, for the message. */
const numberOf = (text: string | undefined): unknown => (text?.trim() && !Number.isNaN(+text) ? +text : text);

/** A piece of a long string may keep all of it in memory. */
const copyOf = (text = ""): string => (text.length < 13 ? text : JSON.parse(JSON.stringify(text)));

function elementOf(type: string, { id, lon, lat, visible, action }: Attributes): Element {
  return {
    type,
    id: numberOf(id),
    lon: numberOf(lon),
    lat: numberOf(lat),
    visible: visible !== "false" && action !== "delete",
  };
}

function addPart(element: Element, name: string, { k, v, ref, lon, lat, type, role }: Attributes): void {
  if (name === "tag") (element.tags ??= {})[k ?? ""] = copyOf(v);
  else if (name === "member") (element.members ??= []).push({ type, ref: numberOf(ref), role });
  else if (name === "nd") {
    const index = (element.nodes ??= []).push(numberOf(ref)) - 1;
    if (lon !== undefined) (element.geometry ??= [])[index] = { lon: numberOf(lon), lat: numberOf(lat) };
  }
}

export function* decodeXml(chunks: Iterable<string>): Generator<Batch> {
  const parser = new SaxesParser();
  let [batch, depth, isBegun] = [new Batch(), 0, false];
  let element: Element | undefined;
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth === 1 && name !== "osm") throw fault(`the XML starts with <${name}>, and not with <osm>`);
    if (depth === ELEMENT_DEPTH) element = elementOf(name, attributes);
    else if (depth === PART_DEPTH) addPart(element!, name, attributes);
  });
  parser.on("text", (text) => {
    if (depth === ELEMENT_DEPTH && element!.type === "remark") batch.remark = text.trim();
  });
  parser.on("closetag", () => {
    if (depth-- === ELEMENT_DEPTH) addElement(batch, element!);
  });

  function feed(chunk: string | null): void {
    try {
      parser.write(chunk);
    } catch (cause) {
      if (cause instanceof WayfareError) throw cause;
      if (chunk === null) throw fault("the XML is cut short", { cause, advice: "download the file again" });
      throw fault(`line ${parser.line} is not valid XML (${(cause as Error).message.replace(/^[\d:]+ |\.$/g, "")})`, {
        cause,
      });
    }
  }
  for (const chunk of chunks) {
    // XML allows nothing before its declaration, but a pasted file often has a blank line there.
    feed(isBegun ? chunk : chunk.trimStart());
    isBegun = true;
    yield batch;
    batch = new Batch();
  }
  feed(null);
}
