import { centreOf, radiusOf, sizeOf } from "../geometry/box.js";
import { chain, project, scaling } from "../geometry/matrix.js";
import { middleOf, type Rect } from "../geometry/rect.js";
import { length, pointOf, scaled, subtract } from "../geometry/vector.js";
import type { Marker } from "../inspection/marker.js";
import type { Model } from "../model/model.js";
import { planeFromModel } from "../projection/camera.js";
import { cameraFor } from "../projection/framing.js";
import type { Pose } from "../projection/projections.js";
import { lineOfSight } from "../projection/sight.js";
import { refitted, turned, type View } from "../projection/view.js";
import { eachCrossing } from "../space/winding.js";

/** Never square to an axis, where a flat thing would be seen edge on. */
const POSES: Pose[] = [25, -25, 65, -65].flatMap((pitch) =>
  [35, -35, 125, -125, 10, 100, -80, -170].map((yaw) => ({ yaw, pitch })),
);
/** A marker fills this share of the frame, and is shown with at least this share of the model round it. */
const [FILLS, CONTEXT] = [0.55, 0.12];

/** The view turned to where most of a marker can be seen. */
export function turnedTo(model: Model, view: View, { at, box, lines, faces }: Marker): View {
  const outline = lines ?? faces ?? new Float64Array();
  const count = Math.min(8, outline.length / 3);
  const points = [
    at,
    centreOf(box),
    ...Array.from({ length: count }, (_, i) => pointOf(outline, Math.floor((i * outline.length) / 3 / count))),
  ];
  const seen = (pose: Pose): number => {
    const matrix = planeFromModel(model, view, pose, view.distance);
    return points.filter((point) => {
      // Flipped, since the picture plane has y up.
      const sight = lineOfSight(chain(matrix, scaling([1, -1, 1])), point);
      const origin = subtract(point, scaled(sight, radiusOf(model.box) / 200));
      let isClear = true;
      eachCrossing(model.surface, { origin, direction: scaled(sight, -1) }, 0, () => {
        isClear = false;
      });
      return isClear;
    }).length;
  };
  const poses = [view, ...POSES].map(({ yaw, pitch }) => turned({ ...view, yaw, pitch }, 0, 0));
  let [best, most] = [poses[0], -1];
  for (const pose of poses) {
    const score = seen(pose);
    if (score > most) [best, most] = [pose, score];
    if (most === points.length) break;
  }
  return refitted(best);
}

/** The same, and zoomed in with the marker in the middle. */
export function viewOnto(model: Model, view: View, frame: Rect, marker: Marker): View {
  const faced = turnedTo(model, view, marker);
  const { matrix, unitLength } = cameraFor(model, faced, frame);
  const radius = Math.max(length(sizeOf(marker.box)) / 2, CONTEXT * radiusOf(model.box));
  const zoom = Math.max(1, (FILLS * Math.min(frame.width, frame.height)) / 2 / radius / unitLength);
  const [x, y] = project(matrix, centreOf(marker.box));
  const [middleX, middleY] = middleOf(frame);
  return zoom === 1
    ? faced
    : { ...faced, zoom: Number(zoom.toPrecision(2)), pan: [(middleX - x) / frame.width, (y - middleY) / frame.height] };
}
