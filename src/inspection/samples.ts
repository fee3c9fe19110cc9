import { between, dot, normalized, type Vec3 } from "../geometry/vector.js";
import { areaVector, verticesOf } from "../mesh/faces.js";
import type { Solid } from "../mesh/mesh.js";
import { areaOf } from "../mesh/shells.js";

export interface Sample {
  point: Vec3;
  normal: Vec3;
}

/** Steps of the R2 sequence, which fills a square evenly however many points are taken. */
const [STEP_U, STEP_V] = [0.7548776662466927, 0.5698402909980532];

export const nthPointIn = ([a, b, c]: Vec3[], n: number): Vec3 =>
  between(a, between(b, c, (0.3 + STEP_V * n) % 1), Math.sqrt((0.3 + STEP_U * n) % 1));

/** About so many points, spread evenly over a surface. `least` is each triangle's share at the least. */
export function samplesOn(solid: Solid, count: number, least = 0): Sample[] {
  const perArea = count / areaOf(solid) / 2;
  const samples: Sample[] = [];
  const area: Vec3 = [0.5, 0, 0];
  for (let triangle = 0, due = 0.5; 3 * triangle < solid.triangles.length; triangle++) {
    areaVector(solid, triangle, area);
    const size = Math.sqrt(dot(area, area));
    if (size > 0) due += Math.max(least, perArea * size);
    for (; due >= 1; due--) {
      samples.push({ point: nthPointIn(verticesOf(solid, triangle), samples.length), normal: normalized(area) });
    }
  }
  return samples;
}
