import { drawLines } from "../../drawing/draw-figure.js";
import { underTitle } from "../../drawing/layouts/panes.js";
import { CELL_HEIGHT, type Pen, type Picture } from "../../drawing/picture.js";
import { chain, project, scaling, translation } from "../../geometry/matrix.js";
import { holds, type Rect } from "../../geometry/rect.js";
import { add, between, length, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { CUBE_CORNERS, CUBE_EDGES } from "../../model/shapes.js";
import { fittedTo } from "../../projection/framing.js";
import { type Pose, PROJECTIONS, projectionMatrix, turning } from "../../projection/projections.js";
import { NATURAL_DISTANCE, type View } from "../../projection/view.js";
import { shapeFigure } from "../diagrams/shapes.js";

/** Makes the cube one of radius 1 about the origin. The view plane is in front of it. */
const UNIT_RADIUS = chain(translation([-100, -100, -100]), scaling(scaled([1, 1, 1], 1 / Math.hypot(100, 100, 100))));
const CORNERS = CUBE_CORNERS.map((corner) => project(UNIT_RADIUS, corner));
const PLANE_AT = 2.1;
const PLANE_REACH = 1.1;

/** Where the diagram is seen from. The last two have the view plane edge on. */
const STANDPOINTS = {
  "seen from outside": { yaw: 62, pitch: 12 },
  "seen from above": { yaw: 90, pitch: 90 },
  "seen from the side": { yaw: 90, pitch: 0 },
};

function standpointFor(view: View, isEdgeOn: boolean): keyof typeof STANDPOINTS {
  const { perspective, setting } = PROJECTIONS[view.projection];
  const { lean } = setting(view);
  if (!isEdgeOn) return "seen from outside";
  // From above, projectors that slant only upwards would look perpendicular.
  return !perspective && lean[1] > lean[0] + 0.5 ? "seen from the side" : "seen from above";
}

const poseBetween = ([from, to]: Pose[], share: number): Pose => ({
  yaw: from.yaw + share * (to.yaw - from.yaw),
  pitch: from.pitch + share * (to.pitch - from.pitch),
});

/**
 * Draws a cube, its projectors, and its image on the view plane, at a share of the way between two views. Both must be
 * parallel, or both in perspective. Gives the words for where that is seen from.
 */
export function drawProjectors(
  picture: Picture,
  frame: Rect,
  views: [View, View],
  share: number,
  isEdgeOn: boolean,
): string {
  const [, view] = views;
  const { perspective } = PROJECTIONS[view.projection];
  const settings = views.map((each) => PROJECTIONS[each.projection].setting(each));
  const plane = poseBetween(
    settings.map((each) => each.plane),
    share,
  );
  const standpoint = poseBetween(
    views.map((each) => STANDPOINTS[standpointFor(each, isEdgeOn)]),
    share,
  );
  const sight = between([...settings[0].lean, 1], [...settings[1].lean, 1], share);
  const eye = scaled(sight, view.distance);
  const corners = CORNERS.map((corner) => project(turning(plane), corner));
  const images = corners.map((corner) => {
    const way = perspective ? subtract(eye, corner) : sight;
    return add(corner, scaled(way, (PLANE_AT - corner[2]) / way[2]));
  });
  const reach = PLANE_REACH * (perspective ? 1 : length(sight));
  const rim = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
    [1, 1],
  ].map(([x, y]) => add(scaled(sight, PLANE_AT), [x * reach, y * reach, 0]));
  const shown: Vec3[] = [
    ...rim,
    [1, 1, -1],
    [-1, -1, -1],
    ...(perspective ? [scaled(sight, NATURAL_DISTANCE + 0.2)] : []),
  ];
  const matrix = fittedTo(projectionMatrix("orthographic", standpoint, 1), shown, underTitle(frame));
  const line = (pen: Pen, points: Vec3[]): void =>
    picture.line(
      pen,
      points.map((point) => project(matrix, point)),
      frame,
    );

  line({ ink: "accent" }, rim);
  const cube = shapeFigure("cube");
  const { box } = cube;
  drawLines(picture, cube, {
    matrix: chain(UNIT_RADIUS, turning(plane), matrix),
    focus: box,
    frame,
    style: "outline",
  });
  if (isEdgeOn) for (const image of images) picture.mark("cursor", project(matrix, image), 0.5, frame);
  else
    for (const edge of CUBE_EDGES)
      line(
        { ink: "cursor" },
        edge.map((corner) => images[corner]),
      );
  const drawn = new Set<string>();
  for (const [i, corner] of corners.entries()) {
    // Two dashed lines on top of each other would fill each other's gaps.
    const key = String(project(matrix, images[i]).slice(0, 2).map(Math.round));
    if (!drawn.has(key)) line({ ink: "hidden", dash: [1, 1], yields: true }, [corner, perspective ? eye : images[i]]);
    drawn.add(key);
  }
  const top = rim.map((point) => project(matrix, point)).reduce((a, b) => (b[1] < a[1] ? b : a));
  picture.label("view plane", [top[0], top[1] - CELL_HEIGHT], { ink: "accent", align: "centre", within: frame });
  const [x, y] = project(matrix, eye);
  if (perspective && holds(frame, x, y)) {
    picture.mark("cursor", [x, y], 1, frame);
    picture.label("eye", [x, y - 1.5 * CELL_HEIGHT], { align: "centre", within: frame });
  }
  return standpointFor(view, isEdgeOn);
}
