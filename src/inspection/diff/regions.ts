// Gathers changed pieces of surface into regions of added and removed material.

import type { Progress } from "../../base/progress.js";
import { type Box, boxAround, centreOf, radiusOf, sizeOf } from "../../geometry/box.js";
import type { Faces } from "../../geometry/mesh/faces.js";
import { largestFirst } from "../../geometry/mesh/facets.js";
import { FloatList, picked } from "../../geometry/mesh/lists.js";
import { areaOfPolygon, type Polygon, splitAt } from "../../geometry/polygon.js";
import { alongAxis, between, distance, mainAxis, meanOf, type Vec3 } from "../../geometry/vector.js";
import { clustersOf } from "../clusters.js";
import type { Marker } from "../marker.js";
import type { Changes } from "./changes.js";
import { Stencil } from "./stencil.js";
import type { Version } from "./version.js";

export interface Region extends Box {
  kind: "added" | "removed";
  /** That of its larger side, old or new. */
  area: number;
  /** The farthest that it is from the other model. */
  distance: number;
  /** Coarser facets of one curve could explain it. */
  meshing: boolean;
}

export type Patch = Pick<Marker, "at" | "faces">;

/** As a share of the diagonal. Changes nearer than this are one region. */
const NEARBY = 0.01;
/** A region's distance is exact to this share of itself where it is greatest at a corner or on a flat, as it mostly is. */
const PRECISION = 0.002;
/** Elsewhere it may be short by the lesser of these shares, of the model's radius and of itself. */
const SLACK_OF_RADIUS = 0.001;
const SLACK_OF_DISTANCE = 0.02;

/** Gathers changed pieces into connected regions: the farthest first, and those of meshing last. */
export function regionsOf(changes: Changes, diagonal: number, progress: Progress): { region: Region; patch: Patch }[] {
  const step = NEARBY * diagonal;
  const placesOf = (i: number): Vec3[] => placesOn(inNew(changes, i), step);
  // The two sides of a thick layer are joined by the nearest points of one on the other.
  const footOf = (i: number): Vec3 => changes.inNew(i, changes.footAt(i));
  const clustered = (some: number[]): number[][] => clustersOf(some, placesOf, step, footOf);
  const found = (["added", "removed"] as const).flatMap((kind) => {
    progress("gathering changes");
    const numbers: number[] = [];
    for (let i = 0; i < changes.count; i++) if (changes.isAdded.data[i] === Number(kind === "added")) numbers.push(i);
    return clustered(numbers).flatMap((members) => {
      // An edit fades out through what meshing could explain. That fringe is part of it, but a whole coarse curve is not.
      if (isMostlyEdited(changes, members)) return summed(changes, kind, false, members);
      const coarse = members.filter((i) => changes.isMeshing(i));
      const edited = members.filter((i) => !changes.isMeshing(i));
      return [
        summed(changes, kind, true, coarse),
        ...clustered(edited).map((own) => summed(changes, kind, false, own)),
      ];
    });
  });
  // Distances are known to about three digits, and among equal ones the larger area leads.
  const rankOf = ({ distance }: Region): number => Number(distance.toPrecision(3));
  return found.sort(
    ({ region: a }, { region: b }) => Number(a.meshing) - Number(b.meshing) || rankOf(b) - rankOf(a) || b.area - a.area,
  );
}

const inNew = (changes: Changes, i: number): Polygon => changes.pieceAt(i).map((corner) => changes.inNew(i, corner));

/** Whether meshing could explain less than half of some pieces' area. The large ones settle that soonest. */
function isMostlyEdited(changes: Changes, members: number[]): boolean {
  const areas = picked(changes.areas.data, members);
  let wanted = areas.reduce((sum, area) => sum + area) / 2;
  for (const at of largestFirst(areas)) {
    if (!changes.isMeshing(members[at])) wanted -= areas[at];
    if (wanted < 0) return true;
  }
  return false;
}

/** The points by which a piece finds its neighbours: its corners, its middle, and points along its sides. */
function placesOn(piece: Polygon, step: number): Vec3[] {
  const places = [meanOf(piece), ...piece];
  const area = areaOfPolygon(piece);
  for (let i = 0; i < piece.length; i++) {
    const from = piece[i];
    const to = piece[(i + 1) % piece.length];
    const steps = Math.ceil(distance(from, to) / step);
    if (area > (steps * step * step) / 100)
      for (let each = 1; each < steps; each++) places.push(between(from, to, each / steps));
  }
  return places;
}

function summed(
  changes: Changes,
  kind: Region["kind"],
  meshing: boolean,
  members: number[],
): { region: Region; patch: Patch } {
  // The piece that may be farthest goes first, which rules out most of the others.
  const lead = members.reduce((a, b) => (changes.gaps.data[b] > changes.gaps.data[a] ? b : a));
  const middle = meanOf(changes.pieceAt(lead));
  let farthest = changes.otherOf(lead).nearest.find(middle);
  const faces = new FloatList(18 * members.length);
  const areas = [0, 0];
  for (const i of members) {
    farthest = farthestIn(changes.otherOf(i), changes.pieceAt(i), changes.footTriangles.data[i], farthest);
    areas[Number(changes.isOld(i))] += changes.areas.data[i];
    const piece = inNew(changes, i);
    for (let corner = 2; corner < piece.length; corner++)
      for (const each of [piece[0], piece[corner - 1], piece[corner]]) faces.push3(each[0], each[1], each[2]);
  }
  return {
    region: { kind, ...boxAround(faces.values()), area: Math.max(...areas), distance: farthest, meshing },
    patch: { at: changes.inNew(lead, middle), faces: faces.values() },
  };
}

/**
 * The greater of `known` and the farthest that a piece is from the other surface. No point of it is farther from any
 * one triangle than its corners are, so it is halved only where they might win. `triangle` is one to try first.
 */
function farthestIn(other: Version, piece: Polygon, triangle: number, known: number): number {
  const { nearest, solid } = other;
  const isBeaten = (by: number, farthest: number): boolean => {
    nearest.triangle = by;
    return nearest.isAllNearLast(piece, (1 + PRECISION) * farthest);
  };
  if (isBeaten(triangle, known)) return known;
  const middle = meanOf(piece);
  const radius = piece.reduce((most, corner) => Math.max(most, distance(corner, middle)), 0);
  const gap = nearest.find(middle, Math.max(0, known - radius));
  const own = nearest.triangle;
  let farthest = Math.max(known, gap);
  if (gap + radius <= (1 + PRECISION) * farthest || isBeaten(own, farthest)) return farthest;
  for (const corner of piece) farthest = Math.max(farthest, nearest.find(corner, farthest));
  const slack = Math.min(SLACK_OF_RADIUS * radiusOf(solid.box), SLACK_OF_DISTANCE * farthest);
  if (gap + radius <= farthest + slack || isBeaten(own, farthest + slack)) return farthest;
  for (const part of partsOf(piece, solid, own, slack)) farthest = farthestIn(other, part, own, farthest);
  return farthest;
}

/** Splits a piece into what is over a triangle and what is not, or in halves where that would leave it whole. */
function partsOf(piece: Polygon, mesh: Faces, triangle: number, slack: number): Polygon[] {
  const stencil = new Stencil(piece);
  const patch = stencil.patchOf(mesh, triangle, { height: Infinity, beyond: slack / 2 });
  if (
    patch &&
    stencil.depthIn(patch, meanOf(piece)) > slack / 4 &&
    piece.some((corner) => stencil.depthIn(patch, corner) < -slack / 4)
  )
    return [stencil.polygonOf(patch.outline), ...stencil.without([patch], 0)];
  const box = boxAround(piece.flat());
  const axis = mainAxis(sizeOf(box));
  return splitAt(piece, alongAxis(axis), centreOf(box)[axis]).filter((half) => half !== null);
}
