// Reads the files that the command is given, and tells a map's format from its contents.
import { readFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { readDimacs, readMovingAiMap, type MovingAiMapOptions } from "../formats/index.js";
import { toUtf8 } from "../formats/input.js";
import { LineScanner } from "../formats/line-scanner.js";
import { WayfareError, type Graph, type Grid } from "../index.js";

export interface MapOptions extends MovingAiMapOptions {
  /** The path of a DIMACS `.co` file. */
  coordinates?: string;
  geographic?: boolean;
}

/** The contents of a file, unpacked. */
export function readFile(path: string): Uint8Array {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (cause) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new WayfareError("invalid-input", `cannot read ${path}: ${reason}`, { cause });
  }
  return toUtf8(bytes, path);
}

/** Runs `work`, and puts `where` before the message of any `WayfareError` that it throws. */
export function blame<T>(where: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw cause instanceof WayfareError ? new WayfareError(cause.code, `${where}: ${cause.message}`, { cause }) : cause;
  }
}

export function loadMap(path: string, options: MapOptions): Graph | Grid {
  const bytes = readFile(path);
  const lines = new LineScanner(bytes, path);
  if (!lines.nextLine()) throw new WayfareError("parse", `${path} is empty`);

  if (["type", "height", "width"].some((word) => lines.accept(word))) {
    refuse(options, ["coordinates", "geographic"], `${path} is a grid`);
    return blame(path, () => readMovingAiMap(bytes, { moves: options.moves, corners: options.corners }));
  }
  if (lines.startsWith("c") || lines.accept("p") || lines.accept("a")) {
    refuse(options, ["moves", "corners"], `${path} is a graph`);
    if (options.coordinates === undefined) {
      refuse(options, ["geographic"], "no --coordinates are given");
      return blame(path, () => readDimacs(bytes));
    }
    const coordinates = readFile(options.coordinates);
    const both = `${path} with ${options.coordinates}`;
    return blame(both, () => readDimacs(bytes, { coordinates, geographic: options.geographic }));
  }
  throw lines.unexpected("the start of a Moving AI map or a DIMACS graph");
}

function refuse(options: MapOptions, names: (keyof MapOptions)[], reason: string): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given !== undefined) throw new WayfareError("invalid-input", `--${given} does not apply: ${reason}`);
}
