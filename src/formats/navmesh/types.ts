import type { FileInput, ReaderOptions } from "../../base/text/file.js";
import type { MeshTriangles } from "../../navmesh/index.js";

/** The options of `readNavMesh`. A Polyanya mesh has no heights, and takes only those of every reader. */
export interface NavMeshOptions extends ReaderOptions, Pick<MeshTriangles, "up" | "tolerance" | "maxStep"> {
  /** glTF: external buffers by the path that the file gives, or a function that fetches one by that path. */
  buffers?:
    Readonly<Record<string, Exclude<FileInput, string>>> | ((path: string) => Exclude<FileInput, string> | undefined);
}
