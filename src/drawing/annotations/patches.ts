import type { Marker } from "../../inspection/marker.js";
import { countingTo, FloatList, indicesOf } from "../../mesh/lists.js";
import { nearPlane } from "../../projection/sight.js";
import type { Pane } from "../layouts/panes.js";
import type { Layer } from "../picture.js";
import { projectedPoints } from "../projected.js";
import { DepthBuffer, NOTHING } from "../surfaces/depth-buffer.js";

/** Patches over this share of the frame are thinned, so that the model shows through. */
const WIDE = 0.06;
const [REMOVED, ADDED] = [0, 1];

/** Added surface and overhangs as dense dots and removed as sparse ones. Each place shows only the nearest, or the two would blur. */
export function patchLayers({ matrix, frame, focus }: Pane, markers: readonly Marker[], perDot: number): Layer[] {
  const patches = markers.flatMap(({ kind, faces }) =>
    faces ? [{ faces, kind: kind === "removed" ? REMOVED : ADDED }] : [],
  );
  if (patches.length === 0) return [];
  const buffer = new DepthBuffer(frame, [perDot, perDot]);
  const { columns, rows, left, top, stepX, stepY, triangles: kinds } = buffer;
  const screens = patches.map(({ faces, kind }) => {
    const screen = projectedPoints(faces, matrix, nearPlane(matrix, focus));
    const sources = new Uint8Array(faces.length / 9).fill(kind);
    buffer.add({ screen, triangles: countingTo(faces.length / 3), sources });
    return screen;
  });
  // Seen edge on, a patch covers nothing but its own corners.
  for (const [i, screen] of screens.entries()) {
    const every = patches[i].kind === ADDED ? 1 : 2;
    for (let at = 0; at < screen.length; at += 3) {
      const column = every * Math.round((screen[at] - left) / stepX / every);
      const row = every * Math.round((screen[at + 1] - top) / stepY / every);
      if (column >= 0 && column < columns && row >= 0 && row < rows && kinds[row * columns + column] === NOTHING)
        kinds[row * columns + column] = patches[i].kind;
    }
  }
  const isWide = indicesOf(kinds, NOTHING).length < (1 - WIDE) * kinds.length;
  const isDense = (column: number, row: number): boolean => !isWide || (row + column) % 4 === 0;
  const isSparse = (column: number, row: number): boolean => row % (isWide ? 4 : 2) === 0 && column % 2 === 0;
  const [removed, added] = [new FloatList(), new FloatList()];
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      const isLit = kinds[at] === ADDED ? isDense(column, row) : kinds[at] === REMOVED && isSparse(column, row);
      if (isLit) (kinds[at] === ADDED ? added : removed).push3(left + column * stepX, top + row * stepY, 0);
    }
  }
  return [
    { ink: markers.some(({ kind }) => kind === "overhang") ? "cursor" : "added", strokes: [], dots: added.values() },
    { ink: "fault", strokes: [], dots: removed.values() },
  ];
}
