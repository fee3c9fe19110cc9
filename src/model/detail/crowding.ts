import { radiusOf } from "../../geometry/box.js";
import { onceFor } from "../../memo.js";
import type { Surface } from "../model.js";
import { clustered } from "./cluster-vertices.js";
import { workloadOf } from "./drawing-cost.js";

const [USUAL_LAYERS, MOST_WORK, MOST_PAIRS] = [20, 2e7, 3e8];
/** A triangle's length over half its width. An equilateral one has 5. */
const THIN = 20;
const uncrowded = onceFor((surface: Surface, cell: number) => clustered(surface, cell), 2);

/** Thousands of lines may crowd into the same few dots. The same picture comes from a copy with half a dot's detail. */
export function withoutCrowding(surface: Surface, dotLength: number, isAllDrawn: boolean): Surface {
  const { items, sharp, all, area } = workloadOf(surface);
  const dots = (isAllDrawn ? all : sharp) / dotLength;

  // Each dot of a line is held against every layer of surface at its place.
  const work = dots * Math.max(USUAL_LAYERS, area / radiusOf(surface.box) ** 2);
  const isThatched = work >= MOST_WORK && all / items >= (THIN * area) / all;
  // In a picture of a few dots, each edge is held against all the triangles in its dot.
  const isTiny = (surface.sharpEdges.length * items * dotLength ** 2) / (2 * radiusOf(surface.box)) ** 2 > MOST_PAIRS;
  if (surface.isCoarse || !(isThatched || isTiny)) return surface;
  const copy = uncrowded(surface, 2 ** Math.floor(Math.log2(dotLength / 2)));
  return workloadOf(copy).items < items / 2 ? copy : surface;
}
