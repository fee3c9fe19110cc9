import { underTitle } from "../drawing/layouts/panes.js";
import { CELL_HEIGHT, type Pen, type Picture } from "../drawing/picture.js";
import { project } from "../geometry/matrix.js";
import { holds, type Rect } from "../geometry/rect.js";
import { add, scaled, subtract, type Vec3 } from "../geometry/vector.js";
import { CUBE_CORNERS, CUBE_EDGES } from "../model/shapes.js";
import { fittedTo } from "../projection/framing.js";
import { type Pose, PROJECTIONS, type ProjectionName, projectionMatrix, turning } from "../projection/projections.js";
import { NATURAL_DISTANCE } from "../projection/view.js";

/** A cube of radius 1 about the origin, and the view plane in front of it. */
const CORNERS = CUBE_CORNERS.map((corner) => scaled(add(corner, [-100, -100, -100]), 1 / Math.hypot(100, 100, 100)));
const [PLANE_AT, PLANE_REACH] = [1.9, 1.1];
const FROM_ASIDE = projectionMatrix("orthographic", { yaw: 58, pitch: 12 }, 1);

/** A projection seen from outside: the cube, its projectors, and its image on the view plane. */
export function drawProjectors(
  picture: Picture,
  frame: Rect,
  name: ProjectionName,
  pose: Pose,
  distance: number,
): void {
  const { perspective, setting } = PROJECTIONS[name];
  const { plane, lean } = setting(pose);
  const sight: Vec3 = [...lean, 1];
  const eye = scaled(sight, distance);
  const corners = CORNERS.map((corner) => project(turning(plane), corner));
  const images = corners.map((corner) => {
    const way = perspective ? subtract(eye, corner) : sight;
    return add(corner, scaled(way, (PLANE_AT - corner[2]) / way[2]));
  });
  const rim = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
    [1, 1],
  ].map(([x, y]) => add(scaled(sight, PLANE_AT), [x * PLANE_REACH, y * PLANE_REACH, 0]));
  const reach: Vec3[] = [[0, 1, -1], [0, -1, -1], ...(perspective ? [scaled(sight, NATURAL_DISTANCE + 0.4)] : [])];
  const matrix = fittedTo(FROM_ASIDE, [...rim, ...reach], underTitle(frame));
  const line = (pen: Pen, points: Vec3[]): void =>
    picture.line(
      pen,
      points.map((point) => project(matrix, point)),
      frame,
    );
  line({ ink: "accent" }, rim);
  for (const edge of CUBE_EDGES) {
    line(
      { ink: "model" },
      edge.map((corner) => corners[corner]),
    );
    line(
      { ink: "cursor" },
      edge.map((corner) => images[corner]),
    );
  }
  for (const [i, corner] of corners.entries())
    line({ ink: "faint", dash: [1, 2], yields: true }, [corner, perspective ? eye : images[i]]);
  const top = rim.map((point) => project(matrix, point)).reduce((a, b) => (b[1] < a[1] ? b : a));
  picture.label("view plane", [top[0], top[1] - CELL_HEIGHT], { ink: "accent", align: "centre", within: frame });
  if (!perspective || !holds(frame, project(matrix, eye)[0], project(matrix, eye)[1])) return;
  picture.mark("cursor", project(matrix, eye), 1, frame);
  picture.labelBeside("eye", project(matrix, eye), "note", frame);
}
