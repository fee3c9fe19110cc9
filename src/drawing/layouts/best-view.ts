import { centreOf, radiusOf, sizeOf } from "../../geometry/box.js";
import { chain, project, scaling } from "../../geometry/matrix.js";
import { middleOf, type Rect } from "../../geometry/rect.js";
import { eachCrossing } from "../../geometry/space/winding.js";
import { cross, dot, length, mainAxis, pointOf, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { type Hole, rimsOf } from "../../inspection/holes/hole.js";
import type { Marker } from "../../inspection/marker.js";
import { planeFromModel } from "../../projection/camera.js";
import { cameraFor } from "../../projection/framing.js";
import type { Pose } from "../../projection/projections.js";
import { lineOfSight } from "../../projection/sight.js";
import { refitted, turned, type View } from "../../projection/view.js";
import { rayIn } from "../figure/copy.js";
import type { Figure } from "../figure/figure.js";

/** A ray to the eye starts a radius over this from its point, so that the point's own faces do not hide it. */
const CLEARANCES_IN_RADIUS = 200;

/** Never perpendicular to an axis, where a flat thing would be seen edge on. */
const POSES: Pose[] = [25, -25, 65, -65].flatMap((pitch) =>
  [35, -35, 125, -125, 10, 100, -80, -170].map((yaw) => ({ yaw, pitch })),
);
/** A marker fills this share of the frame. */
const FILLS = 0.55;
/** It is shown with at least this share of the model round it. */
const CONTEXT = 0.12;
const FROM_BELOW: Pose = { yaw: 35, pitch: -35 };
/** A pose is judged by at most this many holes, since each costs a ray for every pose. */
const MOST_HOLES = 24;
/** A rim that is this round, as its height over its width, reads as a circle. */
const OPEN = 0.4;

/** The view turned to the first of some markers, or to most of them if they are holes. */
export function bestViewOf(figure: Figure, view: View, markers: Marker[]): View {
  const holes = markers.flatMap(({ hole }) => hole ?? []);
  if (holes.length > 0) return bestViewOfHoles(figure, view, holes);
  return markers.length > 0 ? bestViewOfMarker(figure, view, markers[0]) : view;
}

/** The view turned to where most of a marker can be seen. */
function bestViewOfMarker(figure: Figure, view: View, { kind, at, box, lines, faces, up }: Marker): View {
  if (up) return refitted({ ...view, ...POSES[0], up });
  if (kind === "overhang") return refitted({ ...view, ...FROM_BELOW });
  const outline = lines ?? faces ?? new Float64Array();
  const count = Math.min(8, outline.length / 3);
  const points = [
    at,
    centreOf(box),
    ...Array.from({ length: count }, (_, i) => pointOf(outline, Math.floor((i * outline.length) / 3 / count))),
  ];
  return bestTurn(
    figure,
    view,
    points.length,
    (sightTo) => points.filter((point) => isInSight(figure, point, sightTo(point))).length,
  );
}

/** The view turned to where most holes are seen open, and fewest stand before one another. */
export function bestViewOfHoles(figure: Figure, view: View, all: Hole[]): View {
  const holes = all.filter((_, i) => i % Math.ceil(all.length / MOST_HOLES) === 0);
  return bestTurn(figure, view, holes.length, (sightTo) => {
    const worthOf = (hole: Hole): number => {
      const sight = sightTo(hole.centre);
      const openness = Math.abs(dot(sight, hole.axis));
      const isBehind = (other: Hole): boolean => {
        const way = subtract(other.centre, hole.centre);
        const isCoaxial = length(cross(way, hole.axis)) < hole.diameter / 4;
        return !isCoaxial && length(cross(way, sight)) < hole.diameter + other.diameter;
      };
      const isSeen = rimsOf(hole).some(({ centre }) => isInSight(figure, centre, sight));
      return (Number(isSeen) + Math.min(1, openness / OPEN)) / 2 - Number(holes.some(isBehind));
    };
    return holes.reduce((sum, hole) => sum + worthOf(hole), 0);
  });
}

/**
 * The view turned to the pose that scores best, where the view itself wins a tie. `score` is given the unit vector from
 * the eye to any point.
 */
function bestTurn(
  figure: Figure,
  view: View,
  perfect: number,
  score: (sightTo: (point: Vec3) => Vec3) => number,
): View {
  let best = view;
  let most = -Infinity;
  for (const { yaw, pitch } of [view, ...POSES]) {
    const pose = turned({ ...view, yaw, pitch }, 0, 0);
    // Flipped, since the picture plane has y up.
    const matrix = chain(planeFromModel(figure, view, pose, view.distance), scaling([1, -1, 1]));
    const own = score((point) => lineOfSight(matrix, point));
    if (own > most) [best, most] = [pose, own];
    if (most === perfect) break;
  }
  return refitted(best);
}

function isInSight(figure: Figure, point: Vec3, sight: Vec3): boolean {
  const origin = subtract(point, scaled(sight, radiusOf(figure.box) / CLEARANCES_IN_RADIUS));
  let isClear = true;
  for (const copy of figure.copies)
    eachCrossing(copy.surface, rayIn(copy, { origin, direction: scaled(sight, -1) }), 0, () => {
      isClear = false;
    });
  return isClear;
}

/** The view cut open through a point that is inside a volume, across the axis that it looks most nearly along. */
function openedAt(figure: Figure, view: View, faced: View, frame: Rect, at: Vec3): View {
  const sightIn = (pose: View): Vec3 => lineOfSight(cameraFor(figure, pose, frame).matrix, at);
  if (figure.volumes.length === 0 || isInSight(figure, at, sightIn(faced))) return faced;
  const axis = mainAxis(sightIn(view));
  return { ...refitted(view), cut: { axis, at: at[axis], keep: sightIn(view)[axis] > 0 ? "above" : "below" } };
}

/** The view turned to a marker, and zoomed in with that in the middle. */
export function closeUpOf(figure: Figure, view: View, frame: Rect, marker: Marker): View {
  const faced = bestViewOfMarker(figure, view, marker);
  // The values round an extreme are what explain it, so nothing is zoomed out of sight.
  if (marker.kind === "extreme") return openedAt(figure, view, faced, frame, marker.at);
  if (marker.kind === "pose" || marker.kind === "overhang") return faced;
  const { matrix, unitLength } = cameraFor(figure, faced, frame);
  const radius = Math.max(length(sizeOf(marker.box)) / 2, CONTEXT * radiusOf(figure.box));
  const zoom = Math.max(1, (FILLS * Math.min(frame.width, frame.height)) / 2 / radius / unitLength);
  const [x, y] = project(matrix, centreOf(marker.box));
  const [middleX, middleY] = middleOf(frame);
  return zoom === 1
    ? faced
    : { ...faced, zoom: Number(zoom.toPrecision(2)), pan: [(middleX - x) / frame.width, (y - middleY) / frame.height] };
}
