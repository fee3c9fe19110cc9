// Gathers walls into bores: the pieces of one cylinder or cone, along one stretch of its axis.

import { once } from "../../base/memo.js";
import { boxAround, grown } from "../../geometry/box.js";
import { type Cone, fittedCone, heightAlong, offCone, pointsRound } from "../../geometry/circle.js";
import { DisjointSets } from "../../geometry/mesh/disjoint-sets.js";
import { verticesOf } from "../../geometry/mesh/faces.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { findShells } from "../../geometry/mesh/shells.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { BoxTree, touching } from "../../geometry/space/box-tree.js";
import { eachCrossing, type OnCrossing } from "../../geometry/space/winding.js";
import { add, cross, length, mainAxis, normalized, pointOf, scaled, type Vec3 } from "../../geometry/vector.js";
import { coverageOf, stepsBetween } from "./angles.js";
import { endOf } from "./ends.js";
import type { LinkedMesh } from "./valleys.js";
import { areOnCone, halfEdgesOfPatch, OUT_OF_ROUND, type Wall } from "./walls.js";

/** The sine of 0.6°, within which two fitted walls have parallel axes. */
const SAME_AXIS = 0.01;
/** A part of a fitted unit axis under this is the file's rounding, and is given as zero. */
const AXIS_NOISE = 1e-5;
/** The sine of about 0.1°. A slighter tilt from x, y or z is dropped if the wall fits as well without it. */
const SLIGHT_TILT = 2e-3;
/** Two cones fit a wall alike if their sums of squared errors are within this factor. */
const FITS_ALIKE = 2;

/** `low` and `high` are heights along the axis. */
export interface Bore extends Cone {
  walls: Wall[];
  low: number;
  high: number;
  /** In degrees: how far round one wall goes, or several at one height. Stray facets here and there do not add up. */
  coverage: number;
}

/** In diameters: the widest slot or nut trap that a hole goes on across. */
export const WIDEST_BREAK = 2;
/** In radii: where the rays run that look for a floor. They pass a floor's central hole, and miss a hexagon's sides. */
const RAY_RING = 0.75;
const RAYS = 7;

/**
 * Joins walls into bores. Two walls are of one bore if each one's corners are on the other's cone, to within `share` of
 * the radius.
 */
export function boresOf(mesh: LinkedMesh, walls: Wall[], share: number): Bore[] {
  const noise = 8 * noiseOf(mesh.box);
  const tree = BoxTree.around(
    walls.map(({ radius, corners }) => ({ box: grown(boxAround(corners.flat()), (1 + WIDEST_BREAK) * radius) })),
  );
  const liesOn = (wall: Wall, other: Wall): boolean =>
    wall.corners.every((corner) => Math.abs(offCone(other, corner)) < 2 * share * other.radius + noise);
  const sets = new DisjointSets(walls.length);
  for (const [i, wall] of walls.entries()) {
    tree.search(touching({ min: pointOf(tree.boxes, 2 * i), max: pointOf(tree.boxes, 2 * i + 1) }), (j) => {
      const other = walls[j];
      const isAlike =
        Math.abs(other.radius - wall.radius) < 4 * share * wall.radius + noise || (wall.slope && other.slope);
      if (j !== i && isAlike && length(cross(other.normal, wall.normal)) < SAME_AXIS && liesOn(wall, other))
        sets.merge(i, j);
    });
  }
  return sets.gathered(walls).flatMap((line) => boresAlong(mesh, line, noise));
}

/** An axis that points the positive way, and has none of the tilt that rounding gives one along x, y or z. */
export function tidyAxis(way: Vec3, noise = AXIS_NOISE): Vec3 {
  const axis = scaled(way, Math.sign(way[mainAxis(way)]));
  return normalized(axis.map((part) => (Math.abs(part) < noise ? 0 : part)) as Vec3);
}

const widestOf = (walls: Wall[]): Wall => walls.reduce((a, b) => (b.coverage > a.coverage ? b : a));

function commonCone(all: Wall[]): Cone {
  // The first rings of a fillet may be a wall of the same bore, and must not move its diameter.
  const walls = all.some(({ isStraight }) => isStraight) ? all.filter(({ isStraight }) => isStraight) : all;
  const widest = widestOf(walls);
  const corners = walls.flatMap((wall) => wall.corners);
  const { centre, radius, normal, slope } = walls.length > 1 ? fittedCone(widest, corners) : widest;
  const [fitted, upright] = [AXIS_NOISE, SLIGHT_TILT].map((noise) => ({
    centre,
    radius,
    normal: tidyAxis(normal, noise),
    slope: Math.sign(normal[mainAxis(normal)]) * slope,
  }));
  const misfitOf = (cone: Cone): number => corners.reduce((sum, corner) => sum + offCone(cone, corner) ** 2, 0);
  // An uneven wall tilts the fit, and across a wide bore even a slight tilt would add to the depth.
  return misfitOf(upright) < FITS_ALIKE * misfitOf(fitted) ? upright : fitted;
}

function boresAlong(mesh: LinkedMesh, walls: Wall[], noise: number): Bore[] {
  const cone = commonCone(walls);
  const stretches = walls.map((wall) => ({ walls: [wall], ...heightsOf(mesh, cone, wall.triangles) }));
  const joined: typeof stretches = [];
  for (const next of stretches.sort((a, b) => a.low - b.low)) {
    const last = joined.at(-1);
    const gap = next.low - (last?.high ?? -Infinity);
    const isOpen = ({ walls, low, high }: typeof next, way: number): boolean =>
      !endOf(mesh, cone, rimOf(mesh, walls), way, high - low).isClosed;
    const goesOn =
      last &&
      (gap <= noise ||
        (gap < 2 * WIDEST_BREAK * cone.radius &&
          areOnOneBody(mesh, last.walls, next.walls) &&
          isOpen(last, 1) &&
          isOpen(next, -1) &&
          // No drill leaves a floor at both ends, so those are two pockets that face each other.
          (isOpen(last, -1) || isOpen(next, 1)) &&
          !isBlocked(mesh, cone, (last.low + last.high) / 2, next.low + noise)));
    if (goesOn) Object.assign(last, { walls: [...last.walls, ...next.walls], high: Math.max(last.high, next.high) });
    else joined.push(next);
  }
  return joined.map((stretch) => ({ ...cone, ...stretch, coverage: greatestCoverage(mesh, cone, stretch.walls) }));
}

const shellsOf = once((mesh: LinkedMesh) => findShells(mesh, mesh.twins, mesh.box));

/** Whether a triangle bounds a space that is sealed inside the material. */
export function isInCavity(mesh: LinkedMesh, triangle: number): boolean {
  const { shells, shellOf } = shellsOf(mesh);
  return shells[shellOf[triangle]].closed && shells[shellOf[triangle]].volume < 0;
}

/** The air between two bodies is no slot, even where their holes are in line. */
function areOnOneBody(mesh: LinkedMesh, some: Wall[], others: Wall[]): boolean {
  const shellOf = ({ triangles }: Wall): number => shellsOf(mesh).shellOf[triangles[0]];
  return some.some((wall) => others.some((other) => shellOf(wall) === shellOf(other)));
}

export function heightsOf(mesh: LinkedMesh, cone: Cone, triangles: number[]): { low: number; high: number } {
  let low = Infinity;
  let high = -Infinity;
  for (const triangle of triangles) {
    for (const vertex of verticesOf(mesh, triangle)) {
      low = Math.min(low, heightAlong(cone, vertex));
      high = Math.max(high, heightAlong(cone, vertex));
    }
  }
  return { low, high };
}

/** A bore of one wall that goes all round, and has no corners on its circle to measure. */
export function boreFrom(mesh: LinkedMesh, cone: Cone, triangles: number[]): Bore {
  const wall = { ...cone, triangles, corners: [], coverage: 360, isStraight: true };
  return { ...cone, ...heightsOf(mesh, cone, triangles), walls: [wall], coverage: 360 };
}

function greatestCoverage(mesh: LinkedMesh, cone: Cone, walls: Wall[]): number {
  const ofOne = walls.reduce((most, { coverage }) => Math.max(most, coverage), 0);
  if (walls.length === 1 || ofOne === 360) return ofOne;
  const spans = walls.flatMap(({ triangles }) =>
    triangles.map((triangle) => ({ triangle, ...heightsOf(mesh, cone, [triangle]) })),
  );
  return walls.reduce((most, wall) => {
    const { low, high } = heightsOf(mesh, cone, wall.triangles);
    const there = spans.filter((span) => span.low <= (low + high) / 2 && (low + high) / 2 <= span.high);
    return Math.max(
      most,
      coverageOf(
        mesh,
        cone,
        there.map(({ triangle }) => triangle),
      ),
    );
  }, ofOne);
}

/** Whether the corners of a bore's walls are on it, to within a share of its radius. */
export const isWithin = (mesh: LinkedMesh, bore: Bore, share: number): boolean =>
  bore.walls.every(({ corners }) => areOnCone(mesh, bore, corners, share));

export const rimOf = (mesh: LinkedMesh, walls: Wall[]): number[] =>
  halfEdgesOfPatch(
    mesh,
    walls.flatMap(({ triangles }) => triangles),
  ).outer;

export const pointOnAxis = ({ centre, normal }: Cone, height: number): Vec3 => add(centre, scaled(normal, height));

/** The first face that a ray from the open enters, within a distance. */
export function firstFace(
  mesh: LinkedMesh,
  origin: Vec3,
  direction: Vec3,
  far = Infinity,
): { t: number; triangle: number } {
  let first = { t: Infinity, triangle: -1 };
  const note: OnCrossing = (triangle, turn, _atStart, t) => {
    if (turn < 0 && t <= far && t < first.t) first = { t, triangle };
  };
  eachCrossing(mesh, { origin, direction }, 0, note, far);
  return first;
}

/** Whether most of a ring of rays along a bore enter material between two heights. A bolt in it is left, not entered. */
export function isBlocked(mesh: LinkedMesh, cone: Cone, from: number, to: number): boolean {
  const direction = scaled(cone.normal, Math.sign(to - from));
  const radius = RAY_RING * (cone.radius + Math.min(cone.slope * from, cone.slope * to));
  const origins = pointsRound({ centre: pointOnAxis(cone, from), radius, normal: cone.normal }, RAYS);
  const stopped = origins.filter((origin) => firstFace(mesh, origin, direction, Math.abs(to - from)).triangle >= 0);
  return 2 * stopped.length > origins.length;
}

/**
 * Whether a bore is only the outside of a groove round a post, or of a ring of windows round a hub. A loose pin is not
 * joined to it.
 */
export function isGroove(mesh: LinkedMesh, bore: Bore): boolean {
  const [{ triangles, corners }] = bore.walls;
  if (corners.length === 0) return false;
  const centre = pointOnAxis(bore, (bore.low + bore.high) / 2);
  const met = pointsRound({ centre: [0, 0, 0], radius: 1, normal: bore.normal }, RAYS).flatMap((direction) => {
    let last = { t: 0, triangle: -1 };
    const note: OnCrossing = (triangle, turn, _atStart, t) => {
      if (turn > 0 && t > last.t && t < bore.radius) last = { t, triangle };
    };
    eachCrossing(mesh, { origin: centre, direction }, 0, note, bore.radius);
    return last.triangle < 0 ? [] : last.triangle;
  });
  if (2 * met.length < RAYS) return false;
  const joined = new Set(triangles);
  for (const triangle of joined) {
    for (const twin of mesh.twins.subarray(3 * triangle, 3 * triangle + 3))
      if (
        twin >= 0 &&
        verticesOf(mesh, triangleOf(twin)).every((vertex) => offCone(bore, vertex) <= OUT_OF_ROUND * bore.radius)
      )
        joined.add(triangleOf(twin));
  }
  return met.some((triangle) => joined.has(triangle) || isInCavity(mesh, triangle));
}

/** Each wall may be turned its own way, so the one that goes farthest round decides. */
export const stepsOf = (bore: Bore): number[] => stepsBetween(bore, widestOf(bore.walls).corners);
