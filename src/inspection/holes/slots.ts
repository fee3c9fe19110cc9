// A slot is two half circles that face each other, with flat walls between them.

import { radians } from "../../base/arithmetic.js";
import { type Cone, heightAlong, radialTo } from "../../geometry/circle.js";
import { areaVector } from "../../geometry/mesh/faces.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { between, cross, dot, length, meanOf, normalized, scaled, type Vec3 } from "../../geometry/vector.js";
import { type Bore, firstFace, isWithin, pointOnAxis } from "./bores.js";
import type { LinkedMesh } from "./valleys.js";
import { OUT_OF_ROUND, ROUND } from "./walls.js";

/** The cosine of 0.8°. A slot's two ends have axes that agree this well, in spite of the fit's noise. */
const PARALLEL_ENDS = 0.9999;

/** In degrees. The two ends of a slot drawn with few sides differ by one side. */
const LEAST_HALF = 130;
const MOST_HALF = 230;
/** In radii. A slot's flat walls are at least this far from its middle, however few sides its ends have. */
const NEAREST_SIDE = 0.85;
/** As a cosine. The sides of a letter O are curved, and a slot's are not. */
const FLAT = Math.cos(radians(2));

/** In radii. Where the centres of the ends are nearer than the first, they must be round to within the second. */
const SHORT = 0.3;
const EXACT = ROUND / 10;

export function slotsAmong(mesh: LinkedMesh, bores: Bore[]): [Bore, Bore][] {
  const halves = bores.filter(({ coverage }) => coverage >= LEAST_HALF && coverage <= MOST_HALF);
  const halfOf = new Map(
    halves.flatMap((half) =>
      half.walls.flatMap(({ triangles }) => triangles.map((triangle) => [triangle, half] as const)),
    ),
  );
  const paired = new Set<Bore>();
  return halves.flatMap((half): [Bore, Bore][] => {
    const inward = scaled(
      normalized(meanOf(half.walls.flatMap(({ corners }) => corners).map((corner) => radialTo(half, corner)))),
      -1,
    );
    const middle = (half.low + half.high) / 2;
    const other = halfOf.get(firstFace(mesh, pointOnAxis(half, middle), inward).triangle);
    if (!other || other === half || paired.has(half) || paired.has(other) || !makeSlot(mesh, half, other, middle))
      return [];
    // The long sides of an oval are two arcs too, but each has its centre past the other's.
    if (dot(radialTo(half, other.centre), inward) <= 0) return [];
    // The ends of a slight oval fit circles too, though less well than a short slot's.
    const isShort = length(radialTo(half, other.centre)) < SHORT * half.radius;
    if (isShort && ![half, other].every((end) => isWithin(mesh, end, EXACT))) return [];
    paired.add(half).add(other);
    return [[half, other]];
  });
}

function makeSlot(mesh: LinkedMesh, first: Cone, second: Cone, height: number): boolean {
  const start = pointOnAxis(first, height);
  const otherHeight = heightAlong(second, start);
  const end = pointOnAxis(second, otherHeight);
  const radius = first.radius + first.slope * height;
  const play = OUT_OF_ROUND * radius + 8 * noiseOf(mesh.box);
  if (
    Math.abs(second.radius + second.slope * otherHeight - radius) > play ||
    Math.abs(dot(first.normal, second.normal)) < PARALLEL_ENDS
  )
    return false;
  const sideways = normalized(cross(first.normal, radialTo(first, end)));
  const isFlatWall = (way: Vec3): boolean => {
    // One of the three may look into a hole that crosses the slot.
    const hits = [0.25, 0.5, 0.75]
      .map((share) => firstFace(mesh, between(start, end, share), way))
      .filter(({ t }) => t > NEAREST_SIDE * radius && t < radius + play);
    if (hits.length < 2) return false;
    const normals = hits.map(({ triangle }) => normalized(areaVector(mesh, triangle)));
    // A slot drawn as a row of cylinders has rippled sides, which keep their distance and never bulge as an O's do.
    const isRippled = hits.every(({ t }) => t < (1 + ROUND) * radius && Math.abs(t - hits[0].t) < ROUND * radius);
    return isRippled || normals.every((normal) => dot(normal, normals[0]) > FLAT);
  };
  return length(sideways) > 0 && isFlatWall(sideways) && isFlatWall(scaled(sideways, -1));
}
