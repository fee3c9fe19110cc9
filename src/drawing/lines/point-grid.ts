import { clamp } from "../../base/arithmetic.js";
import type { Box } from "../../geometry/box.js";
import type { Rect } from "../../geometry/rect.js";

/** Points on the screen, sorted into cells. A point that is found hidden leaves its cell, and is not met again. */
export class PointGrid {
  readonly left: number;
  readonly top: number;
  readonly perDot: number;
  readonly columns: number;
  readonly rows: number;
  /** Where each cell's points start, row by row, and where those that are left end. */
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** x, y, Z/W and its number among the given points. */
  readonly points: Float64Array;

  constructor(given: Float64Array, frame: Rect, cells: number) {
    this.left = frame.x - 1;
    this.top = frame.y - 1;
    this.perDot = Math.sqrt(cells / ((frame.width + 1) * (frame.height + 1)));
    this.columns = Math.ceil((frame.width + 1) * this.perDot);
    this.rows = Math.ceil((frame.height + 1) * this.perDot);
    // Each loop has its own function, since V8 would optimize one with several loops again for each of them.
    this.starts = new Uint32Array(this.columns * this.rows + 1);
    const cellOf = this.counted(given);
    addUp(this.starts);
    this.ends = this.starts.slice();
    this.points = sortedInto(this.ends, given, cellOf);
  }

  /** Gives each point's cell, and counts the numbers that each cell will hold into `starts`, one place on. */
  private counted(given: Float64Array): Uint32Array {
    const { left, top, perDot, columns, starts } = this;
    const cellOf = new Uint32Array(given.length / 3);
    for (let i = 0; i < cellOf.length; i++) {
      cellOf[i] = (((given[3 * i + 1] - top) * perDot) | 0) * columns + (((given[3 * i] - left) * perDot) | 0);
      starts[cellOf[i] + 1] += 4;
    }
    return cellOf;
  }

  /** Whether any point that is left may be hidden by something within a box. */
  hasPointBehind({ min, max }: Box): boolean {
    const { left, top, perDot, columns, rows, starts, ends, points } = this;
    const [first, last] = [min, max].map(([x]) => clamp(Math.floor((x - left) * perDot), 0, columns - 1));
    const [firstRow, lastRow] = [min, max].map(([, y]) => clamp(Math.floor((y - top) * perDot), 0, rows - 1));
    for (let row = firstRow; row <= lastRow; row++) {
      for (let cell = row * columns + first; cell <= row * columns + last; cell++)
        for (let at = starts[cell]; at < ends[cell]; at += 4) if (points[at + 2] > min[2]) return true;
    }
    return false;
  }

  /** Puts the cell's last point in this one's place, and gives this one's number. */
  remove(cell: number, at: number): number {
    const { points, ends } = this;
    const number = points[at + 3];
    ends[cell] -= 4;
    for (let i = 0; i < 4; i++) points[at + i] = points[ends[cell] + i];
    return number;
  }
}

function addUp(counts: Uint32Array): void {
  for (let at = 1, sum = 0, end = counts.length; at < end; at++) counts[at] = sum += counts[at];
}

/** Puts each point at the end of its cell, and moves that on. */
function sortedInto(ends: Uint32Array, given: Float64Array, cellOf: Uint32Array): Float64Array {
  const points = new Float64Array(4 * cellOf.length);
  for (let i = 0; i < cellOf.length; i++) {
    const at = ends[cellOf[i]];
    ends[cellOf[i]] = at + 4;
    points[at] = given[3 * i];
    points[at + 1] = given[3 * i + 1];
    points[at + 2] = given[3 * i + 2];
    points[at + 3] = i;
  }
  return points;
}
