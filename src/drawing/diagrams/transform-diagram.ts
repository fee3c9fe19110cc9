import { boxAround, cornersOf, radiusOf } from "../../geometry/box.js";
import { chain, identity, type Matrix, project, scaling, volumeScale } from "../../geometry/matrix.js";
import { inset, type Rect } from "../../geometry/rect.js";
import { AXES, AXIS_NAMES, alongAxis, type Vec3 } from "../../geometry/vector.js";
import type { Model } from "../../model/model.js";
import { uprightFrom } from "../../projection/camera.js";
import { fittedTo } from "../../projection/framing.js";
import { projectionMatrix } from "../../projection/projections.js";
import { upOf } from "../../projection/view.js";
import { letterOf } from "../../text/numbers.js";
import { drawLines } from "../draw-model.js";
import type { Pen, Picture } from "../picture.js";
import type { Plot } from "./plot.js";

const BEFORE: Pen = { ink: "model", dash: [3, 1] };
/** Letters on more corners than this would hide the figure. */
const MOST_LETTERED = 12;

/** It has no symmetry, so that turns and mirrors show. */
export const FLAG: Vec3[] = [
  [0, 0],
  [0, 3],
  [2, 3],
  [2, 2],
  [1, 2],
  [1, 0],
].map(([x, y]) => [x, y, 0]);

const closed = (points: Vec3[]): Vec3[] => [...points, points[0]];

/** Draws a figure dashed and its image solid, with letters on the first corners. */
export function drawMoved(plot: Plot, before: Vec3[], after: Vec3[] | null, lettered = before.length): void {
  plot.line(after ? BEFORE : { ink: "model" }, closed(before));
  if (after) plot.line({ ink: "cursor" }, closed(after));
  for (const [i, point] of before.slice(0, Math.min(lettered, MOST_LETTERED)).entries()) {
    plot.name(letterOf(i), point, "note", 0);
    if (after) plot.name(`${letterOf(i)}'`, after[i], "cursor", 0);
  }
}

/** Draws some points, and perhaps a model, before and after a transform in three dimensions. */
export function drawMovedInSpace(
  picture: Picture,
  frame: Rect,
  matrix: Matrix,
  points: Vec3[],
  model: Model | null,
): void {
  const images = (list: Vec3[]): Vec3[] => list.map((point) => project(matrix, point));
  const own = [...points, ...(model ? cornersOf(model.box) : [])];
  const reach = radiusOf(boxAround([0, 0, 0, ...own.flat(), ...images(own).flat()]));
  const tips = AXES.map((axis) => alongAxis(axis, reach));
  const looking = chain(
    uprightFrom(model ? upOf(model, { up: null }) : "y"),
    projectionMatrix("orthographic", { yaw: 30, pitch: 20 }, 1),
  );
  const camera = fittedTo(looking, [[0, 0, 0], ...tips, ...own, ...images(own)], inset(frame, 6, 3));
  const place = (point: Vec3): Vec3 => project(camera, point);
  for (const axis of AXES)
    picture.line({ ink: AXIS_NAMES[axis], dash: [1, 1], yields: true }, [place([0, 0, 0]), place(tips[axis])], frame);
  for (const [pen, move] of [
    [BEFORE, identity()],
    [{ ink: "cursor" }, matrix],
  ] as const) {
    if (points.length > 1)
      picture.line(
        pen,
        closed(points).map((point) => place(project(move, point))),
        frame,
      );
    if (!model || volumeScale(move) === 0) continue;
    const [first, seen] = [picture.layers.length, chain(move, camera)];
    // A mirror turns the picture over, so its depth is taken from the camera's own.
    const depths = chain(seen, scaling([1, 1, 1 / reach]));
    drawLines(picture, model.surface, { matrix: depths, focus: model.box, frame, style: "outline" });
    Object.assign(picture.layers[first], pen);
  }
  for (const axis of AXES) picture.labelBeside(AXIS_NAMES[axis], place(tips[axis]), AXIS_NAMES[axis], frame);
  for (const [i, point] of points.slice(0, MOST_LETTERED).entries()) {
    for (const [text, at, ink] of [
      [letterOf(i), point, "note"],
      [`${letterOf(i)}'`, project(matrix, point), "cursor"],
    ] as const) {
      picture.mark(ink, place(at), 1, frame);
      picture.labelBeside(text, place(at), ink, frame);
    }
  }
}
