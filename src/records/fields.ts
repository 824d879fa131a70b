// What fits a fixed-width field. A DataView would wrap or truncate anything else in silence.
import { asBytes } from "../base/bytes.js";
import { checkFunction, checkWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";

/** Renumbers an entity id on its way into or out of a save. It is never called with -1, which means "none". */
export type MapEntity = (id: number) => number;

const NO_ENTITY = -1;

export function checkInt32(value: unknown, where: string): number {
  return checkWhole(value, -0x8000_0000, 0x7fff_ffff, where);
}

export function checkUint16(value: unknown, where: string): number {
  return checkWhole(value, 0, 0xffff, where);
}

export function checkNumber(value: unknown, where: string): number {
  if (typeof value !== "number") throw invalid(where, "a number", value);
  return value;
}

export function checkBytes(value: unknown, where: string): Uint8Array {
  const bytes = asBytes(value);
  if (bytes === undefined) throw invalid(where, "bytes (a Uint8Array or an ArrayBuffer)", value);
  return bytes;
}

export function renumber(id: number, mapEntity: MapEntity | undefined): number {
  if (mapEntity === undefined || id === NO_ENTITY) return id;
  return checkInt32(mapEntity(id), `mapEntity(${id})`);
}

export function checkMapEntity(mapEntity: MapEntity | undefined): MapEntity | undefined {
  return mapEntity === undefined ? undefined : checkFunction(mapEntity, "mapEntity");
}
