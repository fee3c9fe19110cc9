import { boxAround, grown } from "../../geometry/box.js";
import { axesAcross, type Circle, circleAlong, cylinderAlong, pointsRound, radialTo } from "../../geometry/circle.js";
import {
  add,
  cross,
  degrees,
  dot,
  length,
  mainAxis,
  modulo,
  pointOf,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { once } from "../../memo.js";
import { DisjointSets } from "../../mesh/disjoint-sets.js";
import { verticesOf } from "../../mesh/faces.js";
import type { Mesh } from "../../mesh/mesh.js";
import { noiseOf } from "../../mesh/weld.js";
import { BoxTree, touching } from "../../space/box-tree.js";
import { eachCrossing } from "../../space/winding.js";
import { type Linked, type Wall, wallsOf } from "./walls.js";

export interface Hole {
  diameter: number;
  /** The middle of its length. */
  centre: Vec3;
  axis: Vec3;
  depth: number;
  /** Neither end has a floor. */
  through: boolean;
}

/** The walls of one diameter along a stretch of an axis. */
interface Bore {
  walls: Wall[];
  low: number;
  high: number;
}

/** In degrees. The end of a slot has 180. */
const LEAST_ROUND = 200;
/** In diameters: the widest slot or nut trap that a hole goes on across. */
const WIDEST_BREAK = 2;
/** As a share of the radius. */
const SAME = 0.004;

/** The smallest first. The surface must face outwards. */
export const holesOf = once((mesh: Linked): Hole[] => {
  const walls = wallsOf(mesh);
  const noise = 8 * noiseOf(mesh.box);
  const holes = coaxial(walls, noise).flatMap((line) => holesAlong(mesh, line, noise));
  const order = ({ diameter, axis, centre }: Hole): number[] =>
    [diameter, mainAxis(axis), ...centre].map((value) => Number(value.toPrecision(4)));
  return holes.sort(
    (a, b) =>
      order(a)
        .map((value, i) => value - order(b)[i])
        .find(Boolean) ?? 0,
  );
});

/** Gathers the walls of one radius about one line. */
function coaxial(walls: Wall[], noise: number): Wall[][] {
  const tree = BoxTree.around(
    walls.map(({ centre, radius, corners }) => ({
      box: grown(boxAround([...centre, ...corners.flat()]), (1 + WIDEST_BREAK) * radius),
    })),
  );
  const sets = new DisjointSets(walls.length);
  for (const [i, wall] of walls.entries()) {
    const play = SAME * wall.radius + noise;
    tree.search(touching({ min: pointOf(tree.boxes, 2 * i), max: pointOf(tree.boxes, 2 * i + 1) }), (j) => {
      const { radius, normal, centre } = walls[j];
      if (
        Math.abs(radius - wall.radius) < play &&
        length(cross(normal, wall.normal)) < 0.01 &&
        length(radialTo(wall, centre)) < 4 * play
      )
        sets.merge(i, j);
    });
  }
  return sets.gathered(walls);
}

function holesAlong(mesh: Linked, walls: Wall[], noise: number): Hole[] {
  const { normal } = cylinderAlong(
    walls[0].normal,
    walls.flatMap(({ corners }) => corners),
  );
  const axis = scaled(normal, Math.sign(normal[mainAxis(normal)])).map((part) =>
    Math.abs(part) < 1e-5 ? 0 : part,
  ) as Vec3;
  const circle = circleAlong(
    axis,
    walls.flatMap(({ corners }) => corners),
  );
  const at = (height: number): Vec3 => add(circle.centre, scaled(axis, height));
  /** Whether most of a ring of lines, just inside the wall, are stopped between two heights. */
  const isStopped = (from: number, to: number): boolean => {
    const direction = scaled(axis, Math.sign(to - from));
    const stopped = pointsRound({ centre: at(from), radius: 0.8 * circle.radius, normal: axis }, 7).filter((origin) => {
      let isHit = false;
      const far = Math.abs(to - from);
      eachCrossing(
        mesh,
        { origin, direction },
        noise,
        (_, __, ___, t) => {
          isHit ||= t <= far;
        },
        far,
      );
      return isHit;
    });
    return stopped.length > 3;
  };

  const stretches = walls.map((wall): Bore => {
    const heights = wall.triangles.flatMap((each) =>
      verticesOf(mesh, each).map((vertex) => dot(subtract(vertex, circle.centre), axis)),
    );
    return {
      walls: [wall],
      low: heights.reduce((a, b) => Math.min(a, b)),
      high: heights.reduce((a, b) => Math.max(a, b)),
    };
  });
  const bores: Bore[] = [];
  for (const next of stretches.sort((a, b) => a.low - b.low)) {
    const last = bores.at(-1);
    const gap = next.low - (last?.high ?? -Infinity);
    if (
      last &&
      (gap <= noise ||
        (gap < 2 * WIDEST_BREAK * circle.radius && !isStopped((last.low + last.high) / 2, next.low + noise)))
    ) {
      last.walls.push(...next.walls);
      last.high = Math.max(last.high, next.high);
    } else bores.push(next);
  }
  return bores
    .filter(
      ({ walls, low, high }) =>
        degreesRound(mesh, circle, walls) > LEAST_ROUND &&
        (high - low > circle.radius / 2 || walls.some(({ hasRim }) => hasRim)),
    )
    .map(({ low, high }) => {
      const [middle, past] = [(low + high) / 2, 0.25 * circle.radius];
      return {
        diameter: 2 * circle.radius,
        centre: at(middle),
        axis,
        depth: high - low,
        through: !isStopped(middle, high + past) && !isStopped(middle, low - past),
      };
    });
}

/** How much of the way round there is a wall, at any height. */
function degreesRound(mesh: Mesh, circle: Circle, walls: Wall[]): number {
  const [across, up] = axesAcross(circle.normal);
  const covered = new Uint8Array(360);
  for (const triangle of walls.flatMap(({ triangles }) => triangles)) {
    const angles = verticesOf(mesh, triangle)
      .map((vertex) => radialTo(circle, vertex))
      .map((radial) => degrees(Math.atan2(dot(radial, up), dot(radial, across))));
    const near = angles.map((angle) => angles[0] + modulo(angle - angles[0] + 180, 360) - 180);
    for (let angle = Math.ceil(Math.min(...near)); angle <= Math.max(...near); angle++) covered[modulo(angle, 360)] = 1;
  }
  return covered.reduce((sum, each) => sum + each, 0);
}

/** The circles at a hole's two ends. */
export const rimsOf = ({ centre, axis, depth, diameter }: Hole): Circle[] =>
  [-0.5, 0.5].map((share) => ({
    centre: add(centre, scaled(axis, share * depth)),
    radius: diameter / 2,
    normal: axis,
  }));
