// Which part of the sources may import which. A part is a top folder with all its subfolders, or a top file.

/** @typedef {Record<string, string[]>} Permissions  For each part, the other parts and files that it may import. */

/**
 * Lets each part import those of lower layers. The lowest layer comes first.
 * @type {(...layers: string[][]) => Permissions}
 */
function layered(...layers) {
  return Object.fromEntries(
    layers.flatMap((parts, level) => parts.map((part) => [part, layers.slice(0, level).flat()])),
  );
}

/** @type {Record<string, Permissions>} */
export const PERMISSIONS = {
  assembly: layered(["search"], ["hierarchy"], ["graph", "grid", "navmesh"], ["routes", "crowd"]),
  src: {
    ...layered(
      ["base"],
      ["records"],
      ["kernel"],
      ["search"],
      ["graph", "grid"],
      ["navmesh", "queue"],
      ["index.ts"],
      ["workers", "crowd"],
    ),
    formats: ["base", "records", "index.ts", "navmesh/index.ts"],
    cli: ["base", "records", "index.ts", "navmesh/index.ts", "formats/index.ts"],
  },
};
