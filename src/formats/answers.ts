// Tells paths and fields by their shape, so that those of another copy of the package serve too.
import type { Field, Path } from "../index.js";

function has(value: unknown, ...names: string[]): boolean {
  return typeof value === "object" && value !== null && names.every((name) => name in value);
}

export function isPath(value: unknown): value is Path {
  return has(value, "status", "nodes", "points") && Array.isArray((value as Path).points);
}

export function isField(value: unknown): value is Field {
  return has(value, "nodes", "costs", "lines", "path");
}
