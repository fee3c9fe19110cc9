import { grown } from "../../geometry/box.js";
import { once } from "../../memo.js";
import { countingTo } from "../../mesh/lists.js";
import { BoxTree } from "../../space/box-tree.js";
import type { OrientedBox } from "../../space/oriented-boxes.js";
import { orientedBoxAround } from "../../space/triangle-tree.js";
import { reachOf } from "./allowance.js";
import { PRISM_SPAN } from "./prism.js";
import type { Version } from "./version.js";

/** A version's triangles in boxes that are grown by their own reaches, so that one coarse curve slows no search elsewhere. */
export const reachTreeOf = once(({ solid, chordErrors }: Version) => {
  const { positions, triangles } = solid;
  const reaches = new Float32Array(triangles.length / 3).map((_, triangle) => reachOf(chordErrors, triangle));
  const boxes = new Float64Array(2 * triangles.length);
  for (let triangle = 0; triangle < reaches.length; triangle++) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * triangles[3 * triangle] + axis];
      const b = positions[3 * triangles[3 * triangle + 1] + axis];
      const c = positions[3 * triangles[3 * triangle + 2] + axis];
      boxes[6 * triangle + axis] = Math.min(a, b, c) - PRISM_SPAN * reaches[triangle];
      boxes[6 * triangle + 3 + axis] = Math.max(a, b, c) + PRISM_SPAN * reaches[triangle];
    }
  }
  const starts = countingTo(reaches.length + 1);
  const orientedAround = (members: Uint32Array): OrientedBox => {
    const box = orientedBoxAround(solid, starts, members);
    return {
      ...box,
      ...grown(box, PRISM_SPAN * members.reduce((most, triangle) => Math.max(most, reaches[triangle]), 0)),
    };
  };
  return {
    tree: new BoxTree(boxes, orientedAround),
    reaches,
    farthest: reaches.reduce((most, reach) => Math.max(most, reach), 0),
  };
});
