// A lidar sweep as KITTI and nuScenes store it has no header, so only its numbers tell it from any other .bin file.

import { numbersIn } from "../arrays.js";
import type { Head } from "../head.js";

const KITTI = ["x", "y", "z", "intensity"];
const NUSCENES = [...KITTI, "ring"];

/** In metres. Other bytes, taken for floats, are mostly far larger than the first, or smaller than the second and not zero. */
const [FARTHEST, NEAREST] = [1e4, 1e-12];

/** The columns of the layout that a file's first records make sense in, if there is one. */
export function sweepColumnsOf({ bytes, size, name }: Head): string[] | undefined {
  const values = numbersIn(bytes, "float32", true);
  if (
    values.some((value) => Math.abs(value) > FARTHEST && Number.isFinite(value)) ||
    values.filter((value) => value !== 0 && Math.abs(value) < NEAREST).length > values.length / 50
  )
    return undefined;
  const fits = ({ length: width }: string[]): boolean =>
    values.length >= width &&
    values.every(
      (value, at) =>
        at % width < 3 || Number.isNaN(value) || (value >= 0 && (at % width === 3 || Number.isInteger(value))),
    );
  const fitting = (/\.pcd\.bin/i.test(name) ? [NUSCENES] : [NUSCENES, KITTI]).filter(fits);
  return fitting.find(({ length }) => size % (4 * length) === 0) ?? fitting[0];
}
