// A difference in a designer's terms: the sizes and the holes that have changed.

import type { Progress } from "../../base/progress.js";
import { boxAround, grown, sizeOf } from "../../geometry/box.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { areaOf } from "../../geometry/mesh/shells.js";
import { BoxTree, touching } from "../../geometry/space/box-tree.js";
import { AXES, AXIS_NAMES, cross, dot, length, subtract, type Vec3 } from "../../geometry/vector.js";
import type { Hole } from "../holes/hole.js";
import { rimsOf, surveyOf } from "../holes/holes.js";
import { changedHoles, type HolePair, shiftOf } from "../holes/pairs.js";
import type { Rules } from "./meshing.js";
import type { Region } from "./regions.js";

export type Edit = { kind: "size"; axis: "x" | "y" | "z"; old: number; new: number } | ({ kind: "hole" } & HolePair);

/** With more of the surface changed than this share, it is another part, and its holes are not paired. */
const MOST_CHANGED = 0.9;

/**
 * A bore's circle goes through its vertices, however many there are. So where a bore has another size or place, its wall
 * was edited, though meshing could explain the gap. It gives a test for the triangles of such walls, if there are any.
 */
export function editedWallsOf(old: Solid, now: Solid, floor: number, progress: Progress): Rules["isEdited"] {
  const boresIn = (solid: Solid): Hole[] => surveyOf(solid, progress).holes.filter(({ length }) => length === null);
  const before = boresIn(old);
  if (before.length === 0) return undefined;
  const bores = changedHoles(before, boresIn(now), floor).flatMap(({ old, new: now }) =>
    old && now && Math.max(Math.abs(old.diameter - now.diameter) / 2, length(shiftOf(old, now))) > floor
      ? [old, now]
      : [],
  );
  const isOnWall = ({ centre, axis, diameter, depth }: Hole, corner: Vec3): boolean => {
    const way = subtract(corner, centre);
    return Math.abs(dot(way, axis)) <= depth / 2 + floor && Math.abs(length(cross(way, axis)) - diameter / 2) <= floor;
  };
  return bores.length > 0
    ? (corners) => bores.some((bore) => corners.every((corner) => isOnWall(bore, corner)))
    : undefined;
}

/**
 * `old` is where the new model is. Only what a region shows is told, so that meshing changes no size. A box round a part
 * that lies askew has none of its sizes.
 */
export function editsOf(
  [old, now]: Solid[],
  isAskew: boolean,
  all: Region[],
  floor: number,
  progress: Progress,
): Edit[] {
  const regions = all.filter(({ meshing }) => !meshing);
  if (regions.length === 0) return [];
  const sizes = (isAskew ? [] : AXES).flatMap((axis): Edit[] => {
    const before = sizeOf(old.box)[axis];
    const after = sizeOf(now.box)[axis];
    const hasMoved = (end: "min" | "max", outer: (a: number, b: number) => number): boolean => {
      const from = old.box[end][axis];
      const to = now.box[end][axis];
      return (
        Math.abs(to - from) > floor && regions.some((region) => Math.abs(region[end][axis] - outer(from, to)) <= floor)
      );
    };
    const isEdit = Math.abs(after - before) > floor && (hasMoved("min", Math.min) || hasMoved("max", Math.max));
    return isEdit ? [{ kind: "size", axis: AXIS_NAMES[axis], old: before, new: after }] : [];
  });
  const changedArea = regions.reduce((sum, { area }) => sum + area, 0);
  if (changedArea > MOST_CHANGED * areaOf(now)) return sizes;
  const tree = BoxTree.around(regions.map((box) => ({ box })));
  const isInRegion = (hole: Hole): boolean => {
    let isMet = false;
    const reach = Math.max(hole.length ?? 0, hole.diameter) / 2;
    tree.search(touching(grown(boxAround(rimsOf(hole).flatMap(({ centre }) => centre)), reach)), () => {
      isMet = true;
    });
    return isMet;
  };
  const [before, after] = [old, now].map((solid) => surveyOf(solid, progress).holes.filter(isInRegion));
  return [...sizes, ...changedHoles(before, after, floor).map((pair): Edit => ({ kind: "hole", ...pair }))];
}
