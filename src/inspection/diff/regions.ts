// Gathers changed pieces of surface into regions of added and removed material.

import type { Progress } from "../../base/progress.js";
import { type Box, boxAround } from "../../geometry/box.js";
import { largestFirst } from "../../geometry/mesh/facets.js";
import { FloatList, picked } from "../../geometry/mesh/lists.js";
import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { between, distance, meanOf, type Vec3 } from "../../geometry/vector.js";
import { clustersOf } from "../clusters.js";
import type { Marker } from "../marker.js";
import type { Changes } from "./changes.js";
import { farthestIn } from "./farthest.js";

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
      const isCoarse = members.map((i) => changes.isMeshing(i));
      const [coarse, edited] = [true, false].map((wanted) => members.filter((_, at) => isCoarse[at] === wanted));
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
  isCoarse: boolean,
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
  const area = Math.max(...areas);
  const meshing = isCoarse || changes.isSpeck(lead, area, farthest);
  return {
    region: { kind, ...boxAround(faces.values()), area, distance: farthest, meshing },
    patch: { at: changes.inNew(lead, middle), faces: faces.values() },
  };
}
