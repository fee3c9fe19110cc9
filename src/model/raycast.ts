import { cornersOf } from "../geometry/box.js";
import { heightOver, normalOf } from "../geometry/plane.js";
import { type Hit, isHit, type NoHit, outcomeAt, pointAt, type Ray, ROUNDING } from "../geometry/ray.js";
import { triangleTest } from "../geometry/triangle.js";
import { dot, length, normalized, scaled, type Vec3 } from "../geometry/vector.js";
import { areaVector } from "./measures.js";
import { type Model, perModel } from "./model.js";
import { type Cut, keptSide, sectionOf } from "./section.js";

/** `normal` is a unit vector on the side that the ray comes from, since a file's winding cannot be trusted. */
export type ModelOutcome = (Hit & { normal: Vec3 }) | NoHit;

const RUN = 128;

/** The nearest place where a ray meets the model's surface, or what a cut leaves of it. */
export function castRay(model: Model, ray: Ray, cut: Cut | null = null): ModelOutcome {
  const { positions, triangles } = model;
  const slack = 2 * ROUNDING * (length(ray.origin) + Math.max(...cornersOf(model.box).map(length)));
  const slackInT = slack / length(ray.direction);
  const test = triangleTest(ray, slack);
  const kept = cut && keptSide(cut);
  let nearest = { t: Infinity, normal: [0, 0, 0] as Vec3 };
  let behind = false;
  const consider = (t: number, area: Vec3): void => {
    const normal = normalized(area);
    if (length(normal) === 0) return;
    if (t < -slackInT) behind = true;
    // At an edge several faces are hit at once: name the one that faces the ray most squarely.
    const squarer = dot(normal, ray.direction) < dot(nearest.normal, ray.direction);
    if (t >= -slackInT && t < nearest.t + (squarer ? slackInT : -slackInT)) nearest = { t, normal };
  };

  const boxes = runBoxes(model);
  for (let run = 0; run < boxes.length / 6; run++) {
    if (!lineMeetsBox(ray, boxes, 6 * run, 4 * slack)) continue;
    const end = Math.min(triangles.length, 3 * RUN * (run + 1));
    for (let at = 3 * RUN * run; at < end; at += 3) {
      const t = test(positions, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]);
      if (Number.isNaN(t) || (kept && heightOver(kept, pointAt(ray, t)) <= 0)) continue;
      consider(t, areaVector(model, at / 3));
    }
  }
  if (cut && kept) {
    const { cap } = sectionOf(model, cut);
    for (let at = 0; at < cap.length; at += 9) {
      const t = test(cap, at, at + 3, at + 6);
      if (!Number.isNaN(t)) consider(t, scaled(normalOf(kept), -1));
    }
  }

  if (nearest.t === Infinity) return { outcome: behind ? "behind" : "miss" };
  const outcome = outcomeAt(ray, nearest.t, slackInT);
  const side = dot(nearest.normal, ray.direction) > 0 ? -1 : 1;
  return isHit(outcome)
    ? { ...outcome, normal: scaled(nearest.normal, side).map((part) => part + 0) as Vec3 }
    : outcome;
}

/** A box round each run of triangles. Files keep neighbours together, so a ray passes through few of them. */
const runBoxes = perModel(({ positions, triangles }): Float64Array => {
  const boxes = new Float64Array(6 * Math.ceil(triangles.length / 3 / RUN));
  for (let run = 0; run < boxes.length / 6; run++) {
    const end = Math.min(triangles.length, 3 * RUN * (run + 1));
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = 3 * RUN * run; at < end; at++) {
        const value = positions[3 * triangles[at] + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      boxes[6 * run + axis] = low;
      boxes[6 * run + 3 + axis] = high;
    }
  }
  return boxes;
});

function lineMeetsBox({ origin, direction }: Ray, boxes: Float64Array, at: number, margin: number): boolean {
  let enter = -Infinity;
  let exit = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const low = (boxes[at + axis] - margin - origin[axis]) / direction[axis];
    const high = (boxes[at + 3 + axis] + margin - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(low, high));
    exit = Math.min(exit, Math.max(low, high));
  }
  // A zero in the direction gives infinities, which compare properly, or NaN, which lets the box through.
  return !(enter > exit) && enter !== Infinity && exit !== -Infinity;
}
