// Gathers changed pieces of surface into regions of added and removed material.

import { type Box, boxAround, centreOf, radiusOf, sizeOf } from "../../geometry/box.js";
import { areaOfPolygon, type Polygon, splitAt } from "../../geometry/polygon.js";
import { alongAxis, between, distance, mainAxis, meanOf, type Vec3 } from "../../geometry/vector.js";
import { FloatList } from "../../mesh/lists.js";
import type { Progress } from "../../progress.js";
import { clustersOf } from "../clusters.js";
import type { Marker } from "../marker.js";
import type { Changes, Unmatched } from "./changes.js";

export interface Region extends Box {
  kind: "added" | "removed";
  /** That of its larger side, old or new. */
  area: number;
  /** The farthest that it is from the other model. */
  distance: number;
}

export type Patch = Pick<Marker, "at" | "faces">;

/** As a share of the diagonal. Changes nearer than this are one region. */
const NEARBY = 0.01;
/** A region's distance is found to within this share of itself. */
const PRECISION = 0.002;
/** As a share of the radius: the smallest piece that is halved in search of that distance. */
const FINEST = 5e-4;

/** The largest first. */
export function regionsOf(
  { ofOld, ofNew }: Changes,
  diagonal: number,
  progress: Progress,
): { region: Region; patch: Patch }[] {
  const step = NEARBY * diagonal;
  // The pieces of both versions are numbered together, the old ones first.
  const locate = (number: number): [Unmatched, number] =>
    number < ofOld.count ? [ofOld, number] : [ofNew, number - ofOld.count];
  const found = (["added", "removed"] as const).flatMap((kind) => {
    progress("gathering changes");
    // Added material has the old surface inside the new model, and the new surface outside the old.
    const numbers: number[] = [];
    for (const [i, isInside] of ofOld.isInside.entries()) if (isInside === (kind === "added")) numbers.push(i);
    for (const [i, isInside] of ofNew.isInside.entries())
      if (isInside !== (kind === "added")) numbers.push(ofOld.count + i);
    const placesOf = (number: number): Vec3[] => {
      const [side, i] = locate(number);
      return placesOn(side.pieceAt(i), step).map((place) => side.inNew(place));
    };
    // The two sides of a thick layer are joined by the nearest points of one on the other.
    const footOf = (number: number): Vec3 => {
      const [side, i] = locate(number);
      return side.inNew(side.footAt(i));
    };
    return clustersOf(numbers, placesOf, step, footOf).map((members) => summed(kind, members.map(locate)));
  });
  return found.sort((a, b) => b.region.area - a.region.area);
}

/** Its corners and its middle, and points along its sides. A sliver's neighbours meet it at its corners. */
function placesOn(piece: Polygon, step: number): Vec3[] {
  const places = [meanOf(piece), ...piece];
  const area = areaOfPolygon(piece);
  for (const [i, from] of piece.entries()) {
    const to = piece[(i + 1) % piece.length];
    const steps = Math.ceil(distance(from, to) / step);
    if (area > (steps * step * step) / 100)
      for (let each = 1; each < steps; each++) places.push(between(from, to, each / steps));
  }
  return places;
}

function summed(kind: Region["kind"], members: [Unmatched, number][]): { region: Region; patch: Patch } {
  const faces = new FloatList();
  const areas = new Map<Unmatched, number>();
  let [at, farthest]: [Vec3, number] = [[0, 0, 0], -1];
  for (const [side, i] of members) {
    const piece = side.pieceAt(i).map((corner) => side.inNew(corner));
    areas.set(side, (areas.get(side) ?? 0) + areaOfPolygon(piece));
    for (let corner = 2; corner < piece.length; corner++)
      for (const [x, y, z] of [piece[0], piece[corner - 1], piece[corner]]) faces.push3(x, y, z);
    if (side.gaps[i] > farthest) [at, farthest] = [meanOf(piece), side.gaps[i]];
  }
  for (const [side, i] of members)
    farthest = farthestIn(side, side.pieceAt(i), side.gaps[i], side.footTriangles.data[i], farthest);
  return {
    region: { kind, ...boxAround(faces.values()), area: Math.max(...areas.values()), distance: farthest },
    patch: { at, faces: faces.values() },
  };
}

/**
 * The greater of `known` and the farthest that a piece is from the other surface. Its middle is `gap` from `triangle`.
 * No point of it is farther from that triangle than its corners are, so it is halved only where they might win.
 */
function farthestIn(side: Unmatched, piece: Polygon, gap: number, triangle: number, known: number): number {
  const { nearest } = side.other;
  const middle = meanOf(piece);
  let farthest = Math.max(known, gap);
  const isBeaten = (): boolean => {
    const enough = (1 + PRECISION) * farthest;
    nearest.triangle = triangle;
    return piece.every((corner) => gap + distance(corner, middle) <= enough) || nearest.isAllNearLast(piece, enough);
  };
  if (isBeaten()) return farthest;
  for (const corner of piece) farthest = Math.max(farthest, nearest.find(corner, farthest));
  if (isBeaten()) return farthest;
  const box = boxAround(piece.flat());
  const axis = mainAxis(sizeOf(box));
  // A ridge of the distance along a hairline change would otherwise be followed in steps as fine as the change.
  if (sizeOf(box)[axis] < FINEST * radiusOf(side.other.skin.box)) return farthest;
  for (const half of splitAt(piece, alongAxis(axis), centreOf(box)[axis])) {
    if (!half || half === piece) continue;
    const own = nearest.find(meanOf(half));
    farthest = farthestIn(side, half, own, nearest.triangle, farthest);
  }
  return farthest;
}
