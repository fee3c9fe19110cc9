// The overall sizes that an edit has changed. Those that only meshing changed are left out.

import { type Box, grown, movedBox, radiusOf, sizeOf } from "../../geometry/box.js";
import { identity, inverse, type Matrix } from "../../geometry/matrix.js";
import { treeOf } from "../../geometry/space/triangle-tree.js";
import { AXES, AXIS_NAMES, type Axis, type Vec3 } from "../../geometry/vector.js";
import { FLAT } from "./curves.js";
import type { Edit } from "./edits.js";
import type { Rules } from "./meshing.js";
import type { Region } from "./regions.js";
import { Face, type Version } from "./version.js";

/** A version and its box, in the new one's coordinates. */
interface PlacedVersion {
  version: Version;
  move: Matrix | null;
  box: Box;
}

/** Curves whose chord errors agree to within this share have the same facets. */
const MESHED_ALIKE = 0.05;

/** `regions` are those that meshing cannot explain. */
export function changedSizes(old: PlacedVersion, now: PlacedVersion, regions: Region[], { floor, cap }: Rules): Edit[] {
  const { move } = old;
  // A box round a part that lies askew has its sizes only along an axis that one of the part's own was turned onto.
  const radius = radiusOf(old.box);
  const isTrue = (axis: Axis): boolean =>
    !move || AXES.filter((from) => Math.abs(move[4 * from + axis]) * radius > floor).length === 1;
  const hasMoved = (axis: Axis, end: keyof Box): boolean => {
    const growth = (end === "max" ? 1 : -1) * (now.box[end][axis] - old.box[end][axis]);
    const [inner, outer] = growth > 0 ? [old, now] : [now, old];
    const gap = Math.abs(growth);
    if (gap <= floor || !regions.some((region) => Math.abs(region[end][axis] - outer.box[end][axis]) <= floor))
      return false;
    if (gap > (cap ?? floor)) return true;
    // The true curve may reach past the box of its mesh.
    const error = errorAtEnd(inner, axis, end, floor);
    return gap > error || Math.abs(error - errorAtEnd(outer, axis, end, floor)) < MESHED_ALIKE * error;
  };
  return AXES.filter(isTrue).flatMap((axis): Edit[] => {
    const [before, after] = [old, now].map(({ box }) => sizeOf(box)[axis]);
    const isEdit = Math.abs(after - before) > floor && (hasMoved(axis, "min") || hasMoved(axis, "max"));
    return isEdit ? [{ kind: "size", axis: AXIS_NAMES[axis], old: before, new: after }] : [];
  });
}

/** The chord error of the curves at one end of a version's box. It has none where a flat face is that end. */
function errorAtEnd({ version, move, box }: PlacedVersion, axis: Axis, end: keyof Box, floor: number): number {
  const level = box[end][axis];
  const [min, max] = [box.min, box.max].map((corner) => corner.with(axis, level) as Vec3);
  const side = movedBox({ min, max }, inverse(move ?? identity()));
  let [error, isFlat] = [0, false];
  treeOf(version.solid).within(grown(side, floor), (triangle) => {
    const face = new Face(version, triangle, move);
    const count = face.corners.filter((corner) => Math.abs(corner[axis] - level) <= floor).length;
    isFlat ||= count === 3 && face.kind <= FLAT;
    if (count > 0) error = Math.max(error, face.error);
  });
  return isFlat ? 0 : error;
}
