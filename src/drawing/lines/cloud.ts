import { countingTo, FloatList } from "../../mesh/lists.js";
import { DepthBuffer } from "../surfaces/depth-buffer.js";
import { isDithered, type Lighting, lightOn } from "../surfaces/shading.js";

/** A place is crowded when more than this share of the dots within REACH of it would be lit. */
const CROWDED = 0.4;
/** In dots. The neighbourhood that judges crowding and slope reaches this far each way. */
const REACH = 2;
/** A step in depth of so many model radii, between neighbours, is an outline. */
const CLIFF = 0.15;

/**
 * Chooses the dots for a point cloud (x, y and Z/W of each point in sight). Scattered points are drawn as they
 * are. Where they would run into a blob, their nearest ones are taken as a surface, which is outlined and lit.
 */
export function cloudDots(
  points: Float64Array,
  { frame, perDot, depthInDots }: Lighting & { perDot: number },
): Float64Array {
  const buffer = new DepthBuffer(frame, [perDot, perDot]);
  const pointAt = buffer.addPoints(points, countingTo(points.length / 3));
  const { columns, rows, left, top, stepX, stepY, depths: nearest } = buffer;
  const around = (grid: Float32Array, merge: Merge): Float32Array =>
    spread(spread(grid, columns, 1, merge), columns, columns, merge);
  const crowding = around(
    nearest.map((depth) => (depth < Infinity ? 1 : 0)),
    (a, b) => a + b,
  );
  const crowded = around(crowding, Math.max).map((count) => Number(count > CROWDED * (2 * REACH + 1) ** 2));
  // Growing the nearest depths and shrinking them again closes the gaps that the far side shows through.
  const front = around(around(nearest, Math.min), Math.max);

  const dots = new FloatList();
  for (let cell = 0; cell < nearest.length; cell++) {
    if (front[cell] === Infinity) continue;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    if (!crowded[cell]) {
      if (nearest[cell] < Infinity) dots.push3(points[3 * pointAt[cell]], points[3 * pointAt[cell] + 1], 0);
      continue;
    }
    const step = (across: number, down: number): number => {
      const inside = column + across >= 0 && column + across < columns && row + down >= 0 && row + down < rows;
      return inside ? front[cell + across + down * columns] - front[cell] : 0;
    };
    const slope = (across: number, down: number): number => {
      const [ahead, behind] = [step(across, down), -step(-across, -down)];
      const rise = Math.abs(ahead) > CLIFF ? behind : Math.abs(behind) > CLIFF ? ahead : (ahead + behind) / 2;
      return (rise * depthInDots * perDot) / REACH;
    };
    const onOutline = Math.max(step(1, 0), step(-1, 0), step(0, 1), step(0, -1)) > CLIFF;
    if (onOutline || isDithered(column, row, 0.75 * lightOn(slope(REACH, 0), slope(0, REACH)))) {
      dots.push3(left + column * stepX, top + row * stepY, 0);
    }
  }
  return dots.values();
}

type Merge = (a: number, b: number) => number;

/** Merges each cell with those within REACH along a row (a stride of 1) or a column (a stride of `columns`). */
function spread(grid: Float32Array, columns: number, stride: number, merge: Merge): Float32Array {
  const result = grid.slice();
  for (let offset = stride; offset <= REACH * stride; offset += stride) {
    const run = stride === 1 ? columns : grid.length;
    for (let start = 0; start < grid.length; start += run) {
      for (let cell = start; cell + offset < start + run; cell++) {
        result[cell] = merge(result[cell], grid[cell + offset]);
        result[cell + offset] = merge(result[cell + offset], grid[cell]);
      }
    }
  }
  return result;
}
