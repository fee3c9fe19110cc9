import type { Rect } from "../../geometry/rect.js";
import type { Vec2 } from "../../geometry/vector.js";
import type { Ends, Window } from "../../textbook/clipping.js";
import type { Picture } from "../picture.js";
import { Plot } from "./plot.js";

/** Draws a clipping window with its borders extended, on graph paper that holds these points too. */
export function plotWindow(picture: Picture, frame: Rect, { min, max }: Window, shown: Vec2[]): Plot {
  const plot = new Plot(picture, frame, [min, max, ...shown]);
  for (const axis of [0, 1] as const)
    for (const corner of [min, max]) plot.rule({ ink: "accent", dash: [1, 2], yields: true }, axis, corner[axis]);
  plot.line({ ink: "accent" }, [min, [max[0], min[1]], max, [min[0], max[1]], min]);
  return plot;
}

/** Draws the whole line dashed, and what clipping keeps of it solid. */
export function drawClipped(plot: Plot, line: Ends, kept: Ends | null): void {
  plot.line({ ink: "hidden", dash: [2, 2] }, line);
  if (kept) plot.line({ ink: "cursor" }, kept);
  for (const [i, name] of ["A", "B"].entries()) {
    plot.name(name, line[i], "note");
    if (kept && String(kept[i]) !== String(line[i])) plot.name(`${name}'`, kept[i], "cursor");
  }
}
