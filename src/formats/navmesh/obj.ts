// Wavefront OBJ: "v x y z" is a vertex, and "f" lists a face's vertices, from 1 or backward from -1.
import { show, WayfareError } from "../../base/errors.js";
import { MAX_MESH_COORDINATE, MAX_MESH_POINTS } from "../../base/limits.js";
import type { LineScanner } from "../../base/text/line-scanner.js";
import { andMore, type Warn } from "../../base/warnings.js";
import { triangulate } from "./faces.js";

/** Triangulation can take time by the square of this. */
const MAX_CORNERS = 2 ** 14;
const BACKSLASH = 92;
/** Statements that make shapes other than faces, and the other ones that add no ground. */
const SHAPE = /^(l|p|curv2?|surf|call)$/i;
const OTHER =
  /^(vp|usemtl|mtllib|usemap|maplib|mg|lod|bevel|[cd]_interp|(shadow|trace)_obj|[cs]tech|cstype|deg|bmat|step|parm|trim|hole|scrv|sp|end|con)$/i;
const COMMON = ["vt", "vn", "o", "g", "s"];

/** x, y and z of each corner of each triangle. */
export function readObj(lines: LineScanner, up: "y" | "z", warn: Warn): Float64Array {
  const [vertices, corners, shapeLines]: number[][] = [[], [], []];
  while (lines.nextLine()) {
    if (lines.accept("v")) {
      lines.checkLimit(vertices.length / 3 + 1, 3 * MAX_MESH_POINTS, "vertices");
      readVertex(lines, vertices);
    } else if (lines.accept("f")) {
      readFace(lines, vertices, up, corners);
      lines.checkLimit(corners.length / 3, MAX_MESH_POINTS, "triangles");
    } else if (!lines.startsWith("#")) {
      const statement = COMMON.some((name) => lines.accept(name)) ? undefined : lines.word("a statement");
      if (statement && SHAPE.test(statement)) shapeLines.push(lines.line);
      else if (statement && !OTHER.test(statement)) throw lines.error(`${show(statement)} is no statement of OBJ`);
      while (hasField(lines)) lines.field("a value");
    }
  }
  if (corners.length === 0) throw new WayfareError("parse", "the OBJ file has no faces");
  if (shapeLines.length > 0) {
    const problem = `the OBJ file, line ${shapeLines[0]}${andMore(shapeLines.length)}: a shape that is no face is left out`;
    warn("ignored-shapes", problem, { advice: "if it is ground, export it as faces" });
  }
  const positions = new Float64Array(3 * corners.length);
  for (let i = 0; i < positions.length; i++) positions[i] = vertices[3 * corners[Math.floor(i / 3)] + (i % 3)];
  return positions;
}

/** A statement ends at a comment, and goes on over a backslash at the end of a line. */
function hasField(lines: LineScanner): boolean {
  while (lines.acceptLast(BACKSLASH)) lines.nextLine();
  return lines.hasField() && !lines.startsWith("#");
}

function readVertex(lines: LineScanner, vertices: number[]): void {
  for (const what of ["the vertex's x", "the vertex's y", "the vertex's z"]) {
    if (!hasField(lines)) throw lines.error(`${what} is missing`);
    vertices.push(lines.number(what, -MAX_MESH_COORDINATE, MAX_MESH_COORDINATE));
  }
  while (hasField(lines)) lines.number("the vertex's weight or colour", -Number.MAX_VALUE);
}

/** Adds the vertices of its triangles to `corners`. */
function readFace(lines: LineScanner, vertices: number[], up: "y" | "z", corners: number[]): void {
  const face: number[] = [];
  while (hasField(lines)) {
    if (face.length === MAX_CORNERS) throw lines.error(`a face may have ${MAX_CORNERS} corners at most`, "limit");
    face.push(readCorner(lines, vertices.length / 3));
  }
  if (face.length < 3) throw lines.error(`a face needs 3 corners or more, not ${face.length}`);
  if (face.length === 3) return void corners.push(...face);
  const triangles = triangulate(
    face.flatMap((vertex) => vertices.slice(3 * vertex, 3 * vertex + 3)),
    up,
  );
  if (!triangles) throw lines.error("the edges of the face cross each other");
  for (const corner of triangles) corners.push(face[corner]);
}

/** The vertex, from 0, of "v", "v/vt", "v//vn" or "v/vt/vn". */
function readCorner(lines: LineScanner, count: number): number {
  const field = lines.field("a corner");
  let text = "";
  for (const byte of field.subarray(0, 64)) text += String.fromCharCode(byte);
  if (!/^[+-]?\d+(\/[+-]?\d*){0,2}$/.test(text))
    throw lines.error(`a corner must be v, v/vt, v//vn or v/vt/vn, not ${show(lines.textOf(field))}`);
  const index = parseInt(text);
  if (index === 0) throw lines.error("the face has the vertex 0, but vertices count from 1");
  if (Math.abs(index) > count) throw lines.error(`the face has the vertex ${index}, but only ${count} come before it`);
  return index < 0 ? count + index : index - 1;
}
