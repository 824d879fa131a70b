import { checkChoice, checkFields } from "../../base/checks.js";
import { WayfareError } from "../../base/errors.js";
import { type FileInput, READER_OPTIONS, TextFile } from "../../base/text/file.js";
import type { JsonInput } from "../../base/text/json.js";
import { LineScanner } from "../../base/text/line-scanner.js";
import { type Warn, warnerOf } from "../../base/warnings.js";
import { NavMesh } from "../../navmesh/index.js";
import { checkOptionsFit, FORMATS } from "../../records/identify/formats.js";
import { identify } from "../../records/identify/identify.js";
import { areasOf } from "./faces.js";
import { readGltf } from "./gltf/scene.js";
import { readObj } from "./obj.js";
import { readPolyanya } from "./polyanya.js";
import type { NavMeshOptions } from "./types.js";

/**
 * Reads a navigation mesh from OBJ, glTF, GLB, or Polyanya's `.mesh` of version 2 or 3. All faces are ground, so the
 * file must hold the mesh alone, and not the level that it was baked from.
 */
export function readNavMesh(input: JsonInput, options: NavMeshOptions = {}): NavMesh {
  const {
    up = "y",
    tolerance,
    maxStep,
  } = checkFields(options, [...FORMATS.gltf.options, ...READER_OPTIONS], "readNavMesh");
  checkChoice(up, ["y", "z"], "up");
  const warn = warnerOf(options.onWarning);
  const { format: found, contents } = identify(input, options);
  // OBJ has no mark of its own, so its reader says what is wrong with text that is nothing else.
  const format = found === "edge-table" || found === "text" ? "obj" : found;
  if (format !== "polyanya" && format !== "obj" && format !== "gltf") {
    const advice = "read it with readMap";
    throw new WayfareError("parse", `the file is ${FORMATS[format].noun}, and not OBJ, glTF or a Polyanya mesh`, {
      advice,
    });
  }
  checkOptionsFit(format, options);

  const linesOf = (name: string): LineScanner => new LineScanner(new TextFile(contents as FileInput, name, options));
  if (format === "polyanya") return readPolyanya(linesOf("the Polyanya mesh"));
  const positions =
    format === "obj" ? readObj(linesOf("the OBJ file"), up, warn) : readGltf(contents, options.buffers, warn);
  if (options.up === undefined) doubtUp(positions, warn);
  return NavMesh.fromTriangles({ positions, up, tolerance, maxStep });
}

/** Seen along the wrong axis, the ramps of a level would pass for all of its ground. */
function doubtUp(positions: Float64Array, warn: Warn): void {
  const [, y, z] = areasOf(positions);
  if (y === 0 || z <= y) return;
  const advice = 'if z is up, set the option up to "z"';
  warn("coordinates", "y was taken as up, but the faces cover more ground when seen along z", { option: "up", advice });
}
