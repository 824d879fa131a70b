// The routes that a saved queue holds.
import { checkWhole } from "../../base/checks.js";
import { areEqual } from "../../base/lists.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { MapCore } from "../../search/core.js";
import type { Options } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import {
  checkRoute,
  checkSummary,
  readRoute,
  readSummary,
  writeRoute,
  writeSummary,
} from "../../search/saved-route.js";
import { PIECE_STEPS } from "../../search/steps.js";
import { HeldRoute, type HeldRoutes } from "../held-route.js";
import { Packing } from "../packing.js";

/** Only a map with edges has a count of them. */
export const edgeCountOf = ({ elements }: MapCore): number | undefined =>
  elements.areEdges ? elements.count : undefined;

export function readCheckedRoute(reader: ByteReader, core: MapCore): Route {
  const route = readRoute(reader, core.geometry);
  checkRoute(route, core.places.nodeCount, edgeCountOf(core));
  return route;
}

/** Packs a route with the costs that it has, though the map may have changed since it was found. */
export function holdAsItIs(routes: HeldRoutes, found: Route, options: Options): HeldRoute {
  const packing = new Packing(routes, found, routes.history.position, options);
  packing.run();
  const { route } = packing;
  if (routes.packer.release) {
    const { nodes, edges, stepCosts } = found;
    const packed = route.unpackAll();
    if (!areEqual(packed.nodes, nodes) || !areEqual(packed.stepCosts, stepCosts))
      route.unpacked = { nodes, edges, stepCosts };
  }
  return route;
}

export function createRouteWriter(writer: ByteWriter, routes: HeldRoutes): (route: HeldRoute) => void {
  const writePiece = routes.packer.createWriter(writer);
  return (route) => {
    writer.varint(route.unpacked ? 0 : route.pieces.length + 1);
    if (route.unpacked) {
      writeRoute(writer, route);
    } else {
      writeSummary(writer, route);
      for (const packed of route.pieces) writePiece(packed);
    }
    writer.varint(route.stepsBehind);
  };
}

export function createRouteReader(
  reader: ByteReader,
  core: MapCore,
  routes: HeldRoutes,
): (options: Options) => HeldRoute {
  const readPiece = routes.packer.createReader(reader);
  const { scratch } = routes.shared;

  function readPacked(pieceCount: number, options: Options): HeldRoute {
    checkWhole(pieceCount, 0, reader.remaining, "A count of pieces");
    const route = new HeldRoute(routes.shared, readSummary(reader), pieceCount * PIECE_STEPS - 1, options);
    const lengths: number[] = [];
    for (let piece = 0, node = -1; piece < pieceCount; piece++) {
      routes.shared.unpacker.unpack((route.pieces[piece] = readPiece()), options, scratch);
      if ((piece > 0 && scratch.nodes[0] !== node) || (pieceCount > 1 && scratch.count === 0))
        throw corrupt("the pieces of a path do not agree");
      node = scratch.nodes[scratch.count];
      lengths.push(scratch.count);
    }
    if (pieceCount > 0) route.setLengths(lengths);
    checkSummary(route, route.nodeCount, core.elements.areEdges);
    route.pieces.forEach((_, piece) => routes.enter(route, piece, route.unpack(piece)));
    return route;
  }

  return (options) => {
    const code = reader.varint();
    const route =
      code === 0 ? holdAsItIs(routes, readCheckedRoute(reader, core), options) : readPacked(code - 1, options);
    route.stepsBehind = checkWhole(reader.varint(), 0, Math.max(route.stepCount, 0), "The count of steps behind");
    return route;
  };
}
