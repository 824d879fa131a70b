// Reads glTF's arrays in place: an accessor lies in a buffer view, and that in a buffer.
import { asBytes } from "../../../base/bytes.js";
import { checkObject } from "../../../base/checks.js";
import { invalid, show, unsupported, WayfareError } from "../../../base/errors.js";
import { fromBase64 } from "../../unpack.js";
import type { NavMeshOptions } from "../types.js";
import { fault, type Fields, type Gltf, itemOf, malformed, wholeOf } from "./document.js";

export interface Accessor {
  count: number;
  get(index: number, component: number): number;
}

/** By `componentType`. */
const COMPONENTS: Record<number, [size: number, read: (view: DataView, at: number) => number]> = {
  5121: [1, (view, at) => view.getUint8(at)],
  5123: [2, (view, at) => view.getUint16(at, true)],
  5125: [4, (view, at) => view.getUint32(at, true)],
  5126: [4, (view, at) => view.getFloat32(at, true)],
};

/** A buffer is loaded when it is first needed, so one that holds only textures may be absent. */
export class Accessors {
  readonly #gltf: Gltf;
  readonly #fetch: (path: string) => unknown;
  readonly #loaded = new Map<Fields, Uint8Array>();

  constructor(gltf: Gltf, given: NavMeshOptions["buffers"] = {}) {
    this.#gltf = gltf;
    if (typeof given !== "function") checkObject(given, "buffers");
    this.#fetch =
      typeof given === "function" ? given : (path) => (Object.hasOwn(given, path) ? given[path] : undefined);
  }

  positions(index: unknown, where: string): Accessor {
    return this.#open(index, where, "VEC3", [5126]);
  }

  indices(index: unknown, where: string): Accessor {
    return this.#open(index, where, "SCALAR", [5121, 5123, 5125]);
  }

  #open(index: unknown, where: string, type: "VEC3" | "SCALAR", componentTypes: number[]): Accessor {
    const [accessor, name] = itemOf(this.#gltf, "accessors", index, where);
    const componentType = accessor.componentType as number;
    if (accessor.sparse !== undefined) throw unsupported(`In the glTF file, ${name} is sparse, which is not read`);
    if (accessor.type !== type) throw malformed(`${name}.type`, show(type), accessor.type);
    if (!componentTypes.includes(componentType))
      throw malformed(`${name}.componentType`, componentTypes.join(" or "), componentType);
    const [size, read] = COMPONENTS[componentType];
    const width = type === "VEC3" ? 3 * size : size;
    const count = wholeOf(accessor.count, `${name}.count`);
    const offset = wholeOf(accessor.byteOffset ?? 0, `${name}.byteOffset`);

    const [part, partName] = itemOf(this.#gltf, "bufferViews", accessor.bufferView, `${name}.bufferView`);
    const stride = wholeOf(part.byteStride || width, `${partName}.byteStride`, width, 252);
    const view = this.#viewOf(part, partName);
    if (offset + (count - 1) * stride + width > view.byteLength)
      throw fault(`${name} runs past the end of ${partName}`);
    return { count, get: (item, component) => read(view, offset + item * stride + component * size) };
  }

  #viewOf({ buffer: index, byteOffset = 0, byteLength }: Fields, name: string): DataView {
    const [buffer, bufferName] = itemOf(this.#gltf, "buffers", index, `${name}.buffer`);
    const bytes = this.#loaded.get(buffer) ?? this.#load(buffer.uri, index === 0, bufferName);
    this.#loaded.set(buffer, bytes);
    const [offset, length] = [wholeOf(byteOffset, `${name}.byteOffset`), wholeOf(byteLength, `${name}.byteLength`)];
    if (offset + length > bytes.length) throw fault(`${name} runs past the ${bytes.length} bytes of ${bufferName}`);
    return new DataView(bytes.buffer, bytes.byteOffset + offset, length);
  }

  #load(uri: unknown, isFirst: boolean, name: string): Uint8Array {
    if (uri === undefined && isFirst && this.#gltf.binary) return this.#gltf.binary;
    if (typeof uri !== "string") throw malformed(`${name}.uri`, "text", uri);
    if (/^data:/i.test(uri)) {
      const start = /^[^,]*;base64,/i.exec(uri)?.[0];
      try {
        if (start) return fromBase64(uri.slice(start.length));
      } catch {
        // It is reported below.
      }
      throw fault(`the data of ${name} is not base64`);
    }
    const path = pathOf(uri);
    const given = this.#fetch(path);
    if (given === undefined) {
      const advice = "pass it in buffers, or export the mesh as GLB";
      throw new WayfareError(
        "invalid-input",
        `The glTF file needs the buffer ${JSON.stringify(path)}, which is missing`,
        { option: "buffers", advice },
      );
    }
    const bytes = asBytes(given);
    if (!bytes) throw invalid(`The buffer ${show(path)}`, "bytes", given);
    return bytes;
  }
}

/** Some exporters do not escape a "%" in a file's name. */
function pathOf(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
