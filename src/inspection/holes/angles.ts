// How far a wall goes round its axis.

import { degrees, modulo } from "../../base/arithmetic.js";
import { axesAcross, type Circle } from "../../geometry/circle.js";
import { type Faces, verticesOf } from "../../geometry/mesh/faces.js";
import { dot, subtract, type Vec3 } from "../../geometry/vector.js";

/** In steps of a regular polygon. A few sides longer than this are straight walls, and no chords of a circle. */
const LONG_SIDE = 1.5;

/** In degrees. A longer step is no chord of a circle that was meshed finely. */
const LONG_STEP = 40;

/** In degrees. A hole's wall goes farther round than this, and the end of a slot has 180. */
export const LEAST_COVERAGE = 200;
/** In degrees. A circle that fits less of a wall that is out of round may be that of one side of an oval. */
export const MOST_OF_A_WALL = 290;
/** In degrees. Corners nearer than this are on one line along the wall. */
const ONE_LINE = 1;
/** In degrees: how far a corner of a regular polygon may be from its place. */
const REGULAR = 2;
/** With more sides than this, a polygon was meant for a circle. */
const MOST_SIDES = 8;

export function angleAbout(circle: Circle): (point: Vec3) => number {
  const [across, up] = axesAcross(circle.normal);
  return (point) => {
    const offset = subtract(point, circle.centre);
    return degrees(Math.atan2(dot(offset, up), dot(offset, across)));
  };
}

/** The whole degrees that a triangle covers. Each is judged at its middle, since corners are often at whole ones. */
export function degreesOf(mesh: Faces, angleOf: (point: Vec3) => number, triangle: number): number[] {
  const angles = verticesOf(mesh, triangle).map(angleOf);
  const near = angles.map((angle) => angles[0] + modulo(angle - angles[0] + 180, 360) - 180);
  const covered: number[] = [];
  for (let angle = Math.ceil(Math.min(...near) - 0.5); angle + 0.5 <= Math.max(...near); angle++)
    covered.push(modulo(angle, 360));
  return covered;
}

/** How many degrees of the way round some triangles cover. */
export function coverageOf(mesh: Faces, circle: Circle, triangles: readonly number[]): number {
  const angleOf = angleAbout(circle);
  const covered = new Uint8Array(360);
  for (const triangle of triangles) for (const degree of degreesOf(mesh, angleOf, triangle)) covered[degree] = 1;
  return covered.reduce((sum, each) => sum + each, 0);
}

/** The angles from each line of corners to the next, all the way round. */
export function stepsBetween(circle: Circle, corners: readonly Vec3[]): number[] {
  const angles = new Float64Array(corners.map(angleAbout(circle))).sort();
  const lines: number[] = [];
  for (const angle of angles)
    if (!(angle - (lines.at(-1) as number) < ONE_LINE) && !(lines[0] + 360 - angle < ONE_LINE)) lines.push(angle);
  return lines.map((angle, i) => (lines[i + 1] ?? lines[0] + 360) - angle);
}

export const usualStep = (steps: readonly number[]): number => steps.toSorted((a, b) => a - b)[(steps.length - 1) >> 1];

/** The number of sides of the regular polygon that these steps are from; or that they are fine enough for a circle. */
export function polygonOf(steps: readonly number[]): number | "round" | "irregular" {
  const sides = Math.round(360 / usualStep(steps));
  const step = 360 / sides;
  const isRegular = steps.every((each) => Math.abs(each - step * Math.round(each / step)) < REGULAR);
  // A square with its corners cut off has eight corners on a circle too.
  if (sides > MOST_SIDES)
    return steps.length <= MOST_SIDES && steps.filter((each) => each > LONG_SIDE * step).length > 2
      ? "irregular"
      : "round";
  return isRegular ? sides : "irregular";
}

/** Whether most of the way round is in long steps. The rounded corners of a polygon are near a circle too. */
export function isMostlyStraight(steps: readonly number[]): boolean {
  const least = Math.max(LONG_SIDE * usualStep(steps), LONG_STEP);
  const long = steps.filter((each) => each > least);
  return long.length > 2 && long.reduce((sum, each) => sum + each) > 180;
}
