// A hole and the wider steps on its axis, such as a counterbore or a nut trap, are one thing to a designer.

import { BoxTree, touching } from "../../geometry/space/box-tree.js";
import { distance, dot, length, pointOf } from "../../geometry/vector.js";
import { boxAlong, type Hole } from "./hole.js";
import { shiftOf } from "./pairs.js";

/** In diameters: how far apart two axes may be, and the ends of two steps. */
const PLAY = 0.05;
/** In diameters: how thick the layers may be that bridge a nut trap's floor, or any step's round a hole that goes through them. */
const BRIDGING = 0.2;
/** The cosine of 0.8°, within which two holes run the same way. */
const PARALLEL = 0.9999;

const areParallel = (a: Hole, b: Hole): boolean => Math.abs(dot(a.axis, b.axis)) > PARALLEL;

/** Each stack has its narrowest hole first. `holes` has the smallest first. */
export function stacksOf(holes: Hole[]): Hole[][] {
  const tree = BoxTree.around(
    holes.map((hole) => ({
      box: boxAlong(hole, BRIDGING * hole.diameter),
    })),
  );
  const stackOf = new Map<Hole, Hole[]>();
  for (const [i, hole] of holes.entries()) {
    let stack: Hole[] = [];
    tree.search(touching({ min: pointOf(tree.boxes, 2 * i), max: pointOf(tree.boxes, 2 * i + 1) }), (j) => {
      if (j < i && isStepOf(hole, holes[j])) stack = stackOf.get(holes[j]) as Hole[];
    });
    stack.push(hole);
    stackOf.set(hole, stack);
  }
  return [...new Set(stackOf.values())];
}

export const isStepOf = (wide: Hole, narrow: Hole): boolean =>
  (!wide.through || wide.sides === 6 || wide.taper !== null || narrow.taper !== null) &&
  areParallel(wide, narrow) &&
  length(shiftOf(narrow, wide)) < PLAY * wide.diameter &&
  distance(wide.centre, narrow.centre) <
    (wide.depth + narrow.depth) / 2 + (narrow.through || wide.sides === 6 ? BRIDGING : PLAY) * wide.diameter;

/** Of two holes whose walls meet: whether one is under half as wide as the other, and runs along it and no farther. */
export const isAlongWallOf = (narrow: Hole, wide: Hole): boolean =>
  wide.diameter > 2 * narrow.diameter && areParallel(wide, narrow) && narrow.depth < wide.depth + PLAY * wide.diameter;

export type StepName = "counterbore" | "nut trap" | "groove";

/** What a designer calls a wider step. It is a groove if its hole goes on at both ends. */
export function stepName({ sides, centre, depth }: Hole, hole: Hole): StepName {
  if (sides === 6) return "nut trap";
  const isInside = distance(centre, hole.centre) + depth / 2 < hole.depth / 2 - PLAY * hole.diameter;
  return isInside ? "groove" : "counterbore";
}
