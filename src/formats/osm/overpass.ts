// Decodes the JSON of Overpass and of OpenStreetMap's own API. XML is first given the same shape.
import { show } from "../../base/errors.js";
import { isRecord } from "../is-record.js";
import { Batch, fault, type OsmMember, type OsmTags } from "./elements.js";

type Fields = Record<string, unknown>;

const BATCH_SIZE = 8000;
const TYPES: readonly unknown[] = ["node", "way", "relation"];

function idOf(value: unknown, what: string): number {
  if (!Number.isSafeInteger(value)) throw fault(`${what} must be a whole number, not ${show(value)}`);
  return value as number;
}

function listOf(value: unknown, what: string, owner: string): unknown[] {
  if (value !== undefined && !Array.isArray(value))
    throw fault(`the ${what} of ${owner} must be a list, not ${show(value)}`);
  return value ?? [];
}

function copyOfTags({ tags }: Fields, owner: string): OsmTags | undefined {
  if (tags !== undefined && !isRecord(tags)) throw fault(`the tags of ${owner} must be an object, not ${show(tags)}`);
  // The reader adds to a way's tags, and they may be the caller's.
  return tags && ({ ...tags } as OsmTags);
}

/** Overpass leaves out the positions that lie beyond its box, and those that were not asked for. */
function place(batch: Batch, id: number, at: unknown): void {
  if (!isRecord(at) || (at.lon === undefined && at.lat === undefined)) return;
  const [longitude, latitude] = [at.lon, at.lat].map((value) => (typeof value === "number" ? value : NaN));
  batch.place(id, longitude, latitude);
}

function memberOf(member: unknown, owner: string): OsmMember {
  const { type, ref, role } = isRecord(member) ? member : ({} as Fields);
  const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
  return { type: textOf(type), ref: idOf(ref, `the ref of a member of ${owner}`), role: textOf(role) };
}

/** Passes over what is no node, way or relation, and what has been deleted. */
export function addElement(batch: Batch, element: Fields): void {
  const { type } = element;
  if (!TYPES.includes(type) || element.visible === false) return;
  const id = idOf(element.id, `the id of a ${type}`);
  if (type === "node") place(batch, id, element);
  if (type === "node" && element.tags === undefined) return;
  const name = `${type} ${id}`;
  const tags = copyOfTags(element, name);
  if (type === "node") batch.taggedNodes.push({ id, tags: tags! });
  else if (type === "way") {
    const nodes = listOf(element.nodes, "nodes", name).map((node) => idOf(node, "a node of a way"));
    listOf(element.geometry, "geometry", name).forEach((at, i) => i < nodes.length && place(batch, nodes[i], at));
    batch.ways.push({ id, nodes, tags });
  } else if (tags) {
    batch.relations.push({
      id,
      members: listOf(element.members, "members", name).map((each) => memberOf(each, name)),
      tags,
    });
  }
}

export function* decodeOverpass(json: unknown): Generator<Batch> {
  const { elements, remark } = isRecord(json) ? json : ({} as Fields);
  if (!Array.isArray(elements)) throw fault('the JSON has no list of "elements"');
  let batch = new Batch();
  if (typeof remark === "string") batch.remark = remark;
  for (let i = 0; i < elements.length; i++) {
    if (!isRecord(elements[i])) throw fault(`element ${i} must be an object, not ${show(elements[i])}`);
    const { type, lat, nodes, members } = elements[i];
    if (!TYPES.includes(type) && (lat ?? nodes ?? members) !== undefined)
      throw fault(`element ${i} has the unknown type ${show(type)}`);
    addElement(batch, elements[i]);
    if (i % BATCH_SIZE < BATCH_SIZE - 1) continue;
    yield batch;
    batch = new Batch();
  }
  yield batch;
}
