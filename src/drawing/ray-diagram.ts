import { type Box, boxAround, centreOf, cornersOf, edgesAlong, radiusOf } from "../geometry/box.js";
import { chain, type Matrix, project, transform, translation } from "../geometry/matrix.js";
import { heightOver, normalOf, type Plane } from "../geometry/plane.js";
import { isHit, type Outcome, pointAt, type Ray } from "../geometry/ray.js";
import { inset, type Rect } from "../geometry/rect.js";
import {
  AXES,
  AXIS_NAMES,
  add,
  alongAxis,
  cross,
  dot,
  length,
  mainAxis,
  normalized,
  scaled,
  subtract,
  type Vec3,
} from "../geometry/vector.js";
import type { Model } from "../model/model.js";
import { uprightFrom } from "../projection/camera.js";
import { fittedTo } from "../projection/framing.js";
import { projectionMatrix } from "../projection/projections.js";
import { withDepth } from "../projection/sight.js";
import { makeView, SIDES, upOf } from "../projection/view.js";
import { drawModel } from "./draw-model.js";
import type { Ink, Pen, Picture } from "./picture.js";

export type Target = { name: string; result: Outcome } & ({ plane: Plane } | { box: Box } | { model: Model });

export interface RayDiagram {
  ray: Ray;
  targets: Target[];
  /** A value of t to mark. */
  at?: number;
  flat: boolean;
  /** What to show, where that should hold still; else whatever matters. */
  region?: Box;
}

const POSES = [35, -35, 60, -60, 15, -15, 75, -75].map((yaw) => ({ yaw, pitch: 22 }));
const TARGET_PEN: Pen = { ink: "model" };
const FAINT_PEN: Pen = { ink: "faint", dash: [1, 2], yields: true };

export function drawRayDiagram(picture: Picture, frame: Rect, diagram: RayDiagram): void {
  const { ray, targets, at, flat } = diagram;
  const anchors = targets.flatMap((target): Vec3[] =>
    "plane" in target
      ? [anchorOf(ray, target.plane, target.result)]
      : cornersOf("box" in target ? target.box : target.model.box),
  );
  const far = Math.max(
    0,
    ...anchors.map((point) => dot(subtract(point, ray.origin), ray.direction) / length(ray.direction) ** 2),
  );
  const end = ray.segment ? 1 : 1.25 * Math.max(far, at ?? 0) || 1;
  const points = [ray.origin, pointAt(ray, end), pointAt(ray, at ?? 0), ...anchors];
  const radius = radiusOf(diagram.region ?? boxAround(points.flat()));
  const patches = targets.map((target) =>
    "plane" in target ? patchOf(target.plane, anchorOf(ray, target.plane, target.result), radius, flat) : [],
  );
  const shown = diagram.region ? cornersOf(diagram.region) : [...points, ...(flat ? [] : patches.flat())];
  const matrix = matrixFor(diagram, shown, inset(frame, 6, 3));
  const onScreen = (point: Vec3): Vec3 => project(matrix, point);
  const line = (pen: Pen, through: Vec3[]): void => picture.line(pen, through.map(onScreen), frame);
  const names: [string, Vec3, Ink][] = [["P0", ray.origin, "cursor"]];
  const tip = diagram.region && !ray.segment ? pointAt(ray, (4 * radius) / length(ray.direction)) : pointAt(ray, end);
  line({ ink: "cursor" }, [ray.origin, tip]);
  picture.arrowhead("cursor", onScreen(ray.origin), onScreen(diagram.region ? pointAt(ray, 1) : tip), 4, frame);
  picture.mark("cursor", onScreen(ray.origin), 1, frame);

  if ((at ?? 0) < 0 || targets.some(({ result }) => result.outcome === "behind")) {
    line({ ink: "cursor", dash: [1, 2] }, [ray.origin, pointAt(ray, (-4 * radius) / length(ray.direction))]);
  }
  if (at !== undefined) {
    picture.mark("cursor", onScreen(pointAt(ray, at)), 2, frame);
    names.push(["P(t)", pointAt(ray, at), "cursor"]);
  }

  for (const [i, target] of targets.entries()) {
    if ("plane" in target) line(TARGET_PEN, flat ? patches[i] : [...patches[i], patches[i][0]]);
    else if ("box" in target)
      for (const edge of AXES.flatMap((axis) => edgesAlong(target.box, axis))) line(TARGET_PEN, edge);
    else {
      const request = {
        matrix: withDepth(matrix, target.model.box),
        frame,
        style: "outline",
        cut: null,
        detail: picture.detail,
      } as const;
      picture.layers.push(...drawModel(target.model, request).layers);
    }
    if (!isHit(target.result)) continue;
    picture.mark("cursor", onScreen(target.result.point), 2, frame);
    names.push([targets.length > 1 ? target.name : target.result.outcome, target.result.point, "note"]);
  }
  if (flat) {
    const centre = centreOf(boxAround(shown.flat()));
    for (const axis of [0, 1] as const) {
      const ends = [-8, 8].map((reach) => alongAxis(axis, centre[axis] + reach * radius));
      line(FAINT_PEN, ends);
      const [x, y] = onScreen(ends[1]);
      const inSight =
        axis === 0 ? y >= frame.y && y < frame.y + frame.height : x >= frame.x && x < frame.x + frame.width;
      if (inSight) picture.label(AXIS_NAMES[axis], [x + 2 * axis, y], { ink: "faint", within: frame });
    }
  }
  for (const [name, point, ink] of names) picture.labelBeside(name, onScreen(point), ink, frame);
}

/** Where the ray's line meets a plane, or else the plane's point nearest the origin. */
function anchorOf(ray: Ray, plane: Plane, result: Outcome): Vec3 {
  if (isHit(result)) return result.point;
  const normal = normalOf(plane);
  const way = result.outcome === "parallel" ? normal : ray.direction;
  return subtract(ray.origin, scaled(way, heightOver(plane, ray.origin) / dot(normal, way)));
}

/** A square of a plane round a point, or in two dimensions a long stretch of the line. */
function patchOf(plane: Plane, centre: Vec3, radius: number, flat: boolean): Vec3[] {
  const normal = normalized(normalOf(plane));
  const across = normalized(cross(normal, alongAxis(mainAxis(normal) === 2 ? 1 : 2)));
  if (flat) return [-40, 40].map((reach) => add(centre, scaled(across, reach * radius)));
  const along = cross(normal, across);
  return [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ].map(([a, b]) => add(centre, scaled(add(scaled(across, a), scaled(along, b)), 0.5 * radius)));
}

/** From the front in two dimensions; in three, from the side that shows the ray widest and no plane edge on. */
function matrixFor({ ray, targets, flat }: RayDiagram, shown: Vec3[], frame: Rect): Matrix {
  const model = targets.flatMap((target) => ("model" in target ? [target.model] : []))[0];
  const upright = uprightFrom(flat ? "y" : model ? upOf(model, makeView()) : "z");
  const centred = translation(scaled(centreOf(boxAround(shown.flat())), -1));
  const cameras = (flat ? [SIDES.front] : POSES).map((pose) =>
    chain(centred, upright, projectionMatrix("orthographic", pose, 1)),
  );
  const clarity = (camera: Matrix): number => {
    const inDepth = (direction: Vec3): number => Math.abs(transform(camera, normalized(direction), 0)[2]);
    const across = Math.abs(transform(camera, normalized(ray.direction), 0)[0]);
    return (
      across + 2 * Math.min(0.5, ...targets.map((target) => ("plane" in target ? inDepth(normalOf(target.plane)) : 1)))
    );
  };
  const camera = cameras.reduce((best, each) => (clarity(each) > clarity(best) ? each : best));
  return fittedTo(camera, shown, frame);
}
