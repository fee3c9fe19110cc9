import { radiusOf } from "../../geometry/box.js";
import { length } from "../../geometry/vector.js";
import { areaVector } from "../../mesh/faces.js";
import type { Surface } from "../model.js";
import { clustered, type Zoomed } from "./cluster-vertices.js";
import { asDrawn } from "./denoise.js";
import { costOf, workloadOf } from "./drawing-cost.js";

/** In triangles: what the finest stand-in aims for. */
const BUDGET = 24_000;
/** A surface passes through about 1.5 cubes for each square of its area, and a vertex makes two triangles. */
const TRIANGLES_PER_SQUARE = 3;
const FINEST_GRID = 400;
const USUAL_RADIUS_IN_DOTS = 100;
/** A surface needs no stand-in under this cost, in any style. */
const LIGHTEST = 4000;

/** Ever lighter stand-ins to draw while a model moves. Zoomed ones are fine where it is looked at. */
export function coarsened(whole: Surface, zoomed?: Zoomed): Surface[] {
  const dotsPerUnit = USUAL_RADIUS_IN_DOTS / radiusOf(whole.box);
  const cost = (surface: Surface): number => costOf(surface, dotsPerUnit, true);
  if (cost(whole) <= 5 * LIGHTEST) return [];
  const surface = asDrawn(whole, 1 / dotsPerUnit / (zoomed?.zoom ?? 1), null);
  const finest = (2 * radiusOf(surface.box)) / FINEST_GRID;
  let cell = Math.max(finest, Math.sqrt((TRIANGLES_PER_SQUARE * roughArea(surface)) / BUDGET));
  if (zoomed)
    return [1.3, 2.6].map((times) =>
      clustered(surface, 3 * times * cell, { near: zoomed.near, zoom: 3 * zoomed.zoom }),
    );
  const levels: Surface[] = [];
  for (let last = surface; cost(last) > LIGHTEST && cell < radiusOf(whole.box); cell *= 1.5) {
    const next = clustered(last, cell);
    if (cost(next) < 0.75 * cost(levels.at(-1) ?? whole) && workloadOf(next).items < 3 * BUDGET) levels.push(next);
    last = next;
  }
  return levels;
}

/** From many more samples than a `Load` takes, so that it misses fewer large faces. */
function roughArea(surface: Surface): number {
  const stride = 7;
  let sum = 0;
  for (let triangle = 0; triangle < surface.triangles.length / 3; triangle += stride)
    sum += length(areaVector(surface, triangle));
  return (stride * sum) / 2;
}
