// Points that stand for a surface while moves are tried. They only suggest a move, and never decide what has changed.

import { areaVector, verticesOf } from "../../geometry/mesh/faces.js";
import { shuffledUpTo } from "../../geometry/mesh/lists.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { sampled } from "../../geometry/mesh/sample.js";
import { areaOf } from "../../geometry/mesh/shells.js";
import type { Exposure } from "../../geometry/space/exposure.js";
import { between, length, newVector, type Vec3 } from "../../geometry/vector.js";

export interface Sample {
  point: Vec3;
  triangle: number;
  /** The share of the area that it stands for. */
  weight: number;
}

const SAMPLES = 2000;

/** Steps of the R2 sequence, which fills a square evenly however many points are taken. */
const STEP_U = 0.7548776662466927;
const STEP_V = 0.5698402909980532;

const nthPointIn = ([a, b, c]: Vec3[], n: number): Vec3 =>
  between(a, between(b, c, (0.3 + STEP_V * n) % 1), Math.sqrt((0.3 + STEP_U * n) % 1));

/**
 * Points on the faces that are not buried, shuffled so that the first few are a fair choice. Half are spread by area,
 * and half by triangle, since triangles crowd at the small features that tell one end of a part from the other.
 */
export function samplesOn(solid: Solid, exposure: Exposure): Sample[] {
  const whole = areaOf(solid);
  const triangles = solid.triangles.length / 3;
  const vector = newVector();
  const shareOf = (triangle: number): number => length(areaVector(solid, triangle, vector)) / 2 / whole;
  const expectedFor = (share: number): number => (share > 0 ? (SAMPLES * (share + 1 / triangles)) / 2 : 0);
  const samples = sampled(triangles, (triangle) => expectedFor(shareOf(triangle))).map((triangle, i) => ({
    point: nthPointIn(verticesOf(solid, triangle), i),
    triangle,
    weight: shareOf(triangle) / expectedFor(shareOf(triangle)),
  }));
  const all = Array.from(shuffledUpTo(samples.length), (i) => samples[i]);
  const open = all.filter(({ triangle }) => exposure.openShareOf(triangle) > 0.5);
  return open.length > 0 ? open : all;
}

/** The first so many, with neighbours together, since each search starts from where the last one ended. */
export const firstOf = (samples: Sample[], count = samples.length): Sample[] =>
  samples.slice(0, count).sort((a, b) => a.triangle - b.triangle);
