// A nut trap whose corners are rounded or relieved is no polygon that a circle fits. Its six flats are found by rays
// from just past the end of its hole.

import { radians } from "../../base/arithmetic.js";
import { pointsRound } from "../../geometry/circle.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { add, cross, dot, scaled, type Vec3 } from "../../geometry/vector.js";
import { type Bore, boreFrom, firstFace } from "./bores.js";
import type { Hole } from "./hole.js";
import { holeOf } from "./measure.js";
import { FLATTEST, type Valleys } from "./valleys.js";
import { OUT_OF_ROUND } from "./walls.js";

/** In the hole's diameters: how far past its end the rays start, which clears a bridging layer, and how far they reach. */
const PAST_END = 0.2;
const REACH = 1.5;
/** One of so many rays meets a flat, wherever the corners are. */
const SCOUTS = 5;
/** The cosine within which a flat faces the axis. It allows for a mould's draft. */
const FACING = Math.cos(radians(2));
/** As a share of a sharp hexagon's side: how much of it the corners must leave flat. */
const LEAST_FLAT = 0.2;

/** The nut traps at a hole's two ends. `isTaken` tells the walls of the holes that are known. */
export function nutTrapsOn(
  valleys: Valleys,
  { centre, axis, depth, diameter }: Hole,
  isTaken: (triangle: number) => boolean,
): { bore: Bore; hole: Hole }[] {
  return [-1, 1].flatMap((way) => {
    const origin = add(centre, scaled(axis, way * (depth / 2 + PAST_END * diameter)));
    for (const direction of pointsRound({ centre: [0, 0, 0], radius: 1, normal: axis }, SCOUTS)) {
      const { triangle } = firstFace(valleys.mesh, origin, direction, REACH * diameter);
      if (triangle < 0) return [];
      if (isTaken(triangle)) continue;
      const bore = hexagonAbout(valleys, origin, axis, valleys.normalOf(3 * triangle), REACH * diameter);
      const hole = bore && holeOf(valleys.mesh, bore);
      if (bore && hole && hole.diameter > diameter)
        return { bore, hole: { ...hole, sides: 6, acrossFlats: hole.diameter * Math.cos(Math.PI / 6) } };
    }
    return [];
  });
}

/** The bore whose six flats are equally far from a point, if one of them faces this way. */
function hexagonAbout(valleys: Valleys, centre: Vec3, axis: Vec3, facing: Vec3, reach: number): Bore | null {
  const { mesh } = valleys;
  const aside = cross(axis, facing);
  const ways = [0, 60, 120, 180, 240, 300]
    .map(radians)
    .map((angle) => add(scaled(cross(aside, axis), Math.cos(angle)), scaled(aside, Math.sin(angle))));
  const hits = ways.map((way) => firstFace(mesh, centre, way, reach));
  const apothem = hits.reduce((sum, { t }) => sum + t, 0) / hits.length;
  const radius = apothem / Math.cos(Math.PI / 6);
  const isFlat = (way: Vec3): boolean =>
    [-LEAST_FLAT, LEAST_FLAT].every((share) => {
      const { t, triangle } = firstFace(mesh, add(centre, scaled(cross(axis, way), (share * radius) / 2)), way, reach);
      return Math.abs(t - apothem) < OUT_OF_ROUND * apothem && -dot(valleys.normalOf(3 * triangle), way) > FACING;
    });
  if (apothem > reach || !ways.every(isFlat)) return null;
  const flats = new Set(hits.map(({ triangle }) => triangle));
  for (const triangle of flats) {
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++)
      if (mesh.twins[side] >= 0 && valleys.cosineAt(side) >= FLATTEST) flats.add(triangleOf(mesh.twins[side]));
  }
  return boreFrom(mesh, { centre, radius, normal: axis, slope: 0 }, [...flats]);
}
