import { checkFields, checkFunction, checkObject, checkWhole } from "../base/checks.js";
import { checkInt32, checkNumber, checkUint16 } from "./fields.js";
import { PathFlags, Version } from "./flags.js";

/** What `serialize` needs of a writer: a `BinaryWriter`, or a game's own. */
export interface RecordWriter {
  writeEntity(id: number): void;
  writeFloat32(value: number): void;
  writeUint16(value: number): void;
}

/** What `deserialize` needs of a reader: a `BinaryReader`, or a game's own. */
export interface RecordReader {
  readonly context: { readonly version: number };
  readEntity(): number;
  readFloat32(): number;
  readUint16(): number;
}

const FIELDS = ["origin", "destination", "distance", "duration", "totalCost", "methods", "state"] as const;

export type PathInformationFields = { [Name in (typeof FIELDS)[number]]?: number };

/**
 * The stored summary of a request. It is saved in 24 bytes, little-endian, with no padding:
 *
 * | offset | field                        | read from version             |
 * | ------ | ---------------------------- | ----------------------------- |
 * | 0, 4   | `origin`, `destination`, i32 | `Version.initial`             |
 * | 8, 12  | `distance`, `duration`, f32  | `Version.initial`             |
 * | 16     | `totalCost`, f32             | `Version.totalPathfindCost`   |
 * | 20     | `methods`, u16               | `Version.usedPathfindMethods` |
 * | 22     | `state`, u16                 | `Version.pathfindState`       |
 */
export class PathInformation {
  /** The user's entity id, else the path's first node; -1 for none. */
  origin = 0;
  /** The user's entity id, else the path's last node; -1 for none. */
  destination = 0;
  distance = 0;
  duration = 0;
  totalCost = 0;
  /** The `PathMethod` bits of the algorithms that ran. */
  methods = 0;
  /** `PathFlags` bits. */
  state = 0;

  /** Fields that are not given are 0. */
  constructor(fields?: PathInformationFields) {
    if (fields === undefined) return;
    checkFields(fields, FIELDS, "PathInformation");
    for (const name of FIELDS) if (fields[name] !== undefined) this[name] = fields[name];
    checkRecord(this);
  }

  /** Writes every field, in the layout of `Version.current`. If a field does not fit, nothing is written. */
  serialize(writer: RecordWriter): void {
    checkMethods(writer, ["writeEntity", "writeFloat32", "writeUint16"], "writer");
    checkRecord(this);
    writer.writeEntity(this.origin);
    writer.writeEntity(this.destination);
    writer.writeFloat32(this.distance);
    writer.writeFloat32(this.duration);
    writer.writeFloat32(this.totalCost);
    writer.writeUint16(this.methods);
    writer.writeUint16(this.state);
  }

  /**
   * Reads the fields that `reader.context.version` has; the others stay 0. Work in flight does not survive a load, so
   * a `Pending` record loses that bit and gains `Obsolete`. All other bits are kept, known or not.
   */
  static deserialize(reader: RecordReader): PathInformation {
    checkMethods(reader, ["readEntity", "readFloat32", "readUint16"], "reader");
    const context = checkObject(reader.context, "reader.context");
    const version = checkWhole(context.version, Version.initial, Infinity, "reader.context.version");

    const info = new PathInformation();
    info.origin = reader.readEntity();
    info.destination = reader.readEntity();
    info.distance = reader.readFloat32();
    info.duration = reader.readFloat32();
    if (version >= Version.totalPathfindCost) info.totalCost = reader.readFloat32();
    if (version >= Version.usedPathfindMethods) info.methods = reader.readUint16();
    if (version >= Version.pathfindState) info.state = reader.readUint16();
    if (info.state & PathFlags.Pending) info.state = (info.state & ~PathFlags.Pending) | PathFlags.Obsolete;
    return info;
  }
}

function checkRecord(info: PathInformation): void {
  checkInt32(info.origin, "origin");
  checkInt32(info.destination, "destination");
  checkNumber(info.distance, "distance");
  checkNumber(info.duration, "duration");
  checkNumber(info.totalCost, "totalCost");
  checkUint16(info.methods, "methods");
  checkUint16(info.state, "state");
}

function checkMethods<T>(owner: T, names: readonly (keyof T & string)[], where: string): void {
  checkObject(owner, where);
  for (const name of names) checkFunction(owner[name], `${where}.${name}`);
}
