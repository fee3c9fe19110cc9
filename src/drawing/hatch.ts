import { columnOf, type Matrix } from "../geometry/matrix.js";
import { heightOver, normalOf, type Plane } from "../geometry/plane.js";
import type { Rect } from "../geometry/rect.js";
import { alongAxis, between, cross, dot, otherAxes, type Vec3 } from "../geometry/vector.js";
import { solidStretches } from "../model/fill.js";
import type { Cut, Segment } from "../model/section.js";
import { gradientsAt } from "../projection/sight.js";

/** Segments in the cut face that show as diagonals `spacing` dots apart. True diagonals are the cleanest lines of dots. */
export function hatchLines(loops: Segment[], cut: Cut, matrix: Matrix, frame: Rect, spacing: number): Segment[] {
  if (loops.length === 0) return [];
  const [ofX, ofY, , ofW] = [0, 1, 2, 3].map((column) => columnOf(matrix, column));
  const slant = clearerSlant(matrix, cut, loops[0][0]);
  const reach = [frame.y, frame.y + frame.height].map((y) => slant * y);
  const lines: Segment[] = [];
  const last = frame.x + frame.width + Math.max(...reach);
  for (let level = spacing * Math.floor((frame.x + Math.min(...reach)) / spacing); level <= last; level += spacing) {
    // Everything that is drawn on the line x + slant·y = level lies in this plane.
    const plane = ofX.map((value, i) => value + slant * ofY[i] - level * ofW[i]) as Plane;
    const direction = cross(normalOf(plane), alongAxis(cut.axis));
    const crossings = [];
    for (const [from, to] of loops) {
      const [start, end] = [heightOver(plane, from), heightOver(plane, to)];
      if (start > 0 === end > 0) continue;
      const point = between(from, to, start / (start - end));
      crossings.push({ point, along: dot(point, direction), turn: start > 0 ? 1 : -1 });
    }
    for (const [enter, exit] of solidStretches(crossings)) lines.push([enter.point, exit.point]);
  }
  return lines;
}

/** 1 for lines that rise to the right; -1 where the cut face's own edges would run nearly along those. */
function clearerSlant(matrix: Matrix, cut: Cut, point: Vec3): number {
  const [ofX, ofY] = gradientsAt(matrix, point);
  const clearance = (slant: number): number =>
    Math.min(
      ...otherAxes(cut.axis).map((axis) => Math.abs(ofX[axis] + slant * ofY[axis]) / Math.hypot(ofX[axis], ofY[axis])),
    );
  return clearance(-1) > clearance(1) + 0.01 ? -1 : 1;
}
