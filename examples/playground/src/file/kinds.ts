// Tells from a file's contents what part it plays among the files that were opened together.

/** Whatever is nothing else counts as a map, and is left to `readMap`. */
export type Kind = "map" | "tileset" | "coordinates" | "nodes" | "picture";

/** Enough for the comments or titles at the top of a file. */
const HEAD_LENGTH = 2 ** 16;
const MOST_TITLE_ROWS = 50;

/** The headers that the reader of tables knows, in lower case and without punctuation. */
const FROM = /^(from|source|u|src|origin)(node)?(id)?$/;
const TO = /^(to|target|v|dst|destination)(node)?(id)?$/;
const OF_NODE = /^((key|id|node|osm|name|label|code)(id)?|x|y|lon|lng|long|longitude|lat|latitude)$/;

export async function kindOf(file: File): Promise<Kind> {
  if (file.type.startsWith("image/")) return "picture";
  const head = await textOf(file, HEAD_LENGTH);
  if (head.startsWith("{")) return isJsonTileset(await textOf(file)) ? "tileset" : "map";
  if (head.startsWith("<")) return rootOf(head) === "tileset" ? "tileset" : "map";
  if (/^(p\s+aux\s+sp\s+co\s|v(\s+-?\d+){3}\s*$)/m.test(head)) return "coordinates";
  if (/^p\s+sp\s/m.test(head)) return "map";
  // Without a header, nodes and edges are both rows of numbers, and only the name can tell.
  return kindByHeader(head) ?? (/node|vert(ex|ices)/i.test(file.name) && !/edge/i.test(file.name) ? "nodes" : "map");
}

/** A sequence of JSON texts may start with a record separator. */
export async function isJson(file: File): Promise<boolean> {
  return ["{", "\x1e"].includes((await textOf(file, HEAD_LENGTH))[0]);
}

/** At least `length` characters, if there are so many. It unpacks gzip, and knows UTF-16 by its byte-order mark. */
async function textOf(file: File, length = Infinity): Promise<string> {
  const mark = String.fromCharCode(...new Uint8Array(await file.slice(0, 2).arrayBuffer()));
  const bytes = mark === "\x1f\x8b" ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const encoding = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[mark];
  const reader = bytes.pipeThrough(new TextDecoderStream(encoding)).getReader();
  let text = "";
  try {
    while (text.length < length) {
      const { done, value } = await reader.read();
      if (done) break;
      text += value;
    }
    await reader.cancel();
  } catch {
    // The file is damaged, and its reader will say how.
  }
  return text.trimStart();
}

/** Early versions of Tiled wrote no `type`. */
function isJsonTileset(text: string): boolean {
  if (!text.includes('"tile')) return false;
  try {
    const { type, tilewidth, layers } = JSON.parse(text) as Record<string, unknown>;
    return type === undefined ? tilewidth !== undefined && layers === undefined : type === "tileset";
  } catch {
    return false;
  }
}

function rootOf(xml: string): string | undefined {
  return /<(\w+)/.exec(xml.replace(/<!--.*?(-->|$)/gs, ""))?.[1];
}

/** A table of edges may have an id and a label too, so its two ends decide. */
function kindByHeader(head: string): Kind | undefined {
  const rows = head
    .toLowerCase()
    .split(/[\r\n]+/, MOST_TITLE_ROWS)
    .filter((line) => !/^[#%]/.test(line))
    .map((line) => line.split(/[,;|\t]/.test(line) ? /[,;|\t]/ : " ").map((cell) => cell.replace(/\(.*\)|[\W_]/g, "")))
    .filter((cells) => !cells.some((cell) => /^\d+$/.test(cell)));
  const has = (cells: string[], header: RegExp): boolean => cells.some((cell) => header.test(cell));
  if (rows.some((cells) => has(cells, FROM) && has(cells, TO))) return "map";
  return rows.some((cells) => has(cells, OF_NODE)) ? "nodes" : undefined;
}
