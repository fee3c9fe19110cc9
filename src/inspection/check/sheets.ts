// Sheets so thin that a slicer drops them: faces that have a parallel one just behind. This takes little time, unlike
// the search for thin places of every shape.

import type { Progress } from "../../base/progress.js";
import { boxAround } from "../../geometry/box.js";
import { areaVector, verticesOf } from "../../geometry/mesh/faces.js";
import { shuffledUpTo } from "../../geometry/mesh/lists.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { sampled } from "../../geometry/mesh/sample.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { areaOfPolygon, normalOfTriangle, type Polygon, partSweptBy } from "../../geometry/polygon.js";
import { treeOf } from "../../geometry/space/triangle-tree.js";
import { directionOff, eachCrossing, isInside, type OnCrossing } from "../../geometry/space/winding.js";
import { add, dot, length, meanOf, newVector, normalized, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { LEAST_TAPER } from "./floors.js";

export interface ThinSheet {
  /** The least. */
  thickness: number;
  /** Points all over it, the thinnest first. */
  points: Vec3[];
}

/** In millimetres. A slicer makes no wall and no layer of less. */
export const THINNEST_SHEET = 0.12;
/** In square millimetres. Less than this is a sliver or a feathered edge, which no one misses. */
const LEAST_AREA = 20;
/** In square millimetres: the area for which one ray stands, and the largest triangle that is tried by a ray. */
const RAY_AREA = 0.1;
const MOST_RAY_AREA = 5;
const PARALLEL = Math.cos(LEAST_TAPER);
/** With so many points to mark a sheet by, only spots that are thinner by this factor are still worth finding. */
const ENOUGH_POINTS = 600;
const THINNER = 0.95;
/** So many faces are tried in no order, which spreads the points. The rest go in the file's, which is quicker to search. */
const SCATTERED_TRIES = 20_000;
/** As a share of the limit, so that a sheet drawn at exactly that passes in spite of rounding. */
const GRACE = 1e-3;

interface Spot {
  point: Vec3;
  normal: Vec3;
  thickness: number;
  area: number;
}

/**
 * The thin sheet among some triangles of a solid that faces outwards, or null. `millimetre` is one in the file's unit.
 * Faces that are within `doubt` of each other are one.
 */
export function thinSheetOf(
  solid: Solid,
  triangles: Uint32Array,
  millimetre: number,
  doubt: number,
  progress: Progress,
): ThinSheet | null {
  const noise = 4 * noiseOf(solid.box);
  const vector = newVector();
  const areas = Float64Array.from(
    triangles,
    (triangle) => length(areaVector(solid, triangle, vector)) / 2 / millimetre ** 2,
  );
  const chanceOf = (i: number): number => Math.min(1, areas[i] / RAY_AREA);
  // A thin body that lies on or in another is printed with it.
  const isBare = ({ point, normal, thickness }: Spot): boolean =>
    [noise, -thickness - noise].every(
      (out) => !isInside(solid, add(point, scaled(normal, out)), directionOff(scaled(normal, Math.sign(out)))),
    );
  const spots: Spot[] = [];
  const tried = sampled(triangles.length, chanceOf);
  let limit = (1 - GRACE) * THINNEST_SHEET * millimetre;
  let area = 0;
  let least = Infinity;
  const order = shuffledUpTo(tried.length);
  order.subarray(SCATTERED_TRIES).sort();
  for (const [done, turn] of order.entries()) {
    if (done % 1024 === 0) progress("looking for thin sheets", done / tried.length);
    const i = tried[turn];
    const corners = verticesOf(solid, triangles[i]);
    const found =
      areas[i] > MOST_RAY_AREA
        ? spotsBehind(solid, corners, limit)
        : spotOnRay(solid, corners, (areas[i] * millimetre ** 2) / chanceOf(i), limit);
    for (const spot of found.filter((each) => each.thickness > Math.max(noise, doubt) && isBare(each))) {
      spots.push(spot);
      // Both sides of a sheet are found.
      area += spot.area / 2 / millimetre ** 2;
      least = Math.min(least, spot.thickness);
    }
    if (area > LEAST_AREA && spots.length >= ENOUGH_POINTS) limit = THINNER * least;
  }
  if (area <= LEAST_AREA) return null;
  return { thickness: least, points: spots.sort((a, b) => a.thickness - b.thickness).map(({ point }) => point) };
}

const isOpposite = (solid: Solid, triangle: number, normal: Vec3): boolean =>
  dot(normalized(areaVector(solid, triangle)), normal) < -PARALLEL;

function spotOnRay(solid: Solid, corners: Polygon, area: number, limit: number): Spot[] {
  const point = meanOf(corners);
  const normal = normalOfTriangle(corners);
  let thickness = limit;
  const note: OnCrossing = (triangle, _turn, _atStart, t) => {
    if (t > 0 && t < thickness && isOpposite(solid, triangle, normal)) thickness = t;
  };
  eachCrossing(solid, { origin: point, direction: scaled(normal, -1) }, 0, note, limit);
  return thickness < limit ? [{ point, normal, thickness, area }] : [];
}

/** A large face may be thin only in part, so the faces behind it are cut to size. */
function spotsBehind(solid: Solid, corners: Polygon, limit: number): Spot[] {
  const normal = normalOfTriangle(corners);
  const step = scaled(normal, -limit);
  const spots: Spot[] = [];
  treeOf(solid).within(boxAround(corners.flatMap((corner) => [...corner, ...add(corner, step)])), (triangle) => {
    const part = isOpposite(solid, triangle, normal) && partSweptBy(corners, step, verticesOf(solid, triangle));
    if (!part) return;
    const thickness = dot(subtract(corners[0], meanOf(part)), normal);
    spots.push({ point: add(meanOf(part), scaled(normal, thickness)), normal, thickness, area: areaOfPolygon(part) });
  });
  return spots;
}
