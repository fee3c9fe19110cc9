// Rough moves that may take one version of a part onto another. Each version has frames of its own: the file's axes,
// its largest flat faces, and its axes of inertia. Every way of laying one frame on the other is a guess. So is every
// way of laying a triangle on its twin, where both were cut from one mesh.

import { type Box, centreOf, cornersOf } from "../../geometry/box.js";
import { axesAcross } from "../../geometry/circle.js";
import { chain, identity, intoAxes, type Matrix, rotation, translation, transposed } from "../../geometry/matrix.js";
import { areaVector, endsOf, verticesOf } from "../../geometry/mesh/faces.js";
import { indicesOf } from "../../geometry/mesh/lists.js";
import { OPEN, type Solid } from "../../geometry/mesh/mesh.js";
import { centroidOf } from "../../geometry/mesh/shells.js";
import {
  AXES,
  add,
  cross,
  distance,
  dot,
  length,
  normalized,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { placedBox } from "../../model/model.js";
import { FLAT } from "./curves.js";
import type { SampledVersion } from "./samples.js";

/** The cosine of 0.8°, within which two faces vote for the same direction. */
const SAME_NORMAL = 0.9999;
/** The sine of 3°, within which a face counts as perpendicular to the first direction. */
const PERPENDICULAR = 0.05;
/** Two directions that are nearer to parallel than this give no third. */
const LEAST_SINE = 1e-6;

export interface Guess {
  move: Matrix;
  /** Refining has taken it away from any frame. */
  isRefined: boolean;
}

/** The 24 turns that take a cube onto itself. */
const CUBE_TURNS = [0, 90, 180, 270].flatMap((spin) =>
  (
    [
      [0, 0],
      [0, 90],
      [0, 180],
      [0, 270],
      [1, 90],
      [1, 270],
    ] as const
  ).map(([axis, angle]) => chain(rotation(2, spin), rotation(axis, angle))),
);

/** A flange or a wheel may be turned by any angle about its axis, and lie either way up. */
const SPINS = [0, 180].flatMap((flip) =>
  Array.from({ length: 72 }, (_, i) => chain(rotation(0, 5 * i), rotation(1, flip))),
);
/** The samples that vote for the commonest directions of faces. */
const VOTERS = 500;
const CURVE_VOTE = 0.01;
/** The triangles whose twins are looked for. */
const TRIANGLES_SOUGHT = 12;
/** A triangle with more twins than this tells nothing. */
const MOST_TWINS = 24;

export const turnedOnto = (from: Vec3, turn: Matrix, to: Vec3): Matrix =>
  chain(translation(scaled(from, -1)), turn, translation(to));

export function guessesFor(old: SampledVersion, now: SampledVersion, tolerance: number): Guess[] {
  const oldFrames = framesOf(old);
  const newFrames = framesOf(now);
  const oldCentroid = centroidOf(old.version.solid);
  const newCentroid = centroidOf(now.version.solid);
  const byFrames = oldFrames.flatMap((frame, i) => {
    const oldBox = placedBox(old.version.solid, frame);
    const newBox = placedBox(now.version.solid, newFrames[i]);
    const outOfFrame = transposed(newFrames[i]);
    // An edit seldom moves both sides of the box along an axis, so one of its corners stays where it was.
    const byBoxes = CUBE_TURNS.flatMap((turn) => {
      const turned = placedBox({ box: oldBox, positions: Float64Array.from([...oldBox.min, ...oldBox.max]) }, turn);
      return anchorsOf(turned).map((anchor, j) =>
        chain(frame, turn, translation(subtract(anchorsOf(newBox)[j], anchor)), outOfFrame),
      );
    });
    const byCentroids = [...CUBE_TURNS, ...(i === 1 ? SPINS : [])].map((turn) =>
      turnedOnto(oldCentroid, chain(frame, turn, outOfFrame), newCentroid),
    );
    return [...byBoxes, ...byCentroids];
  });
  return [...byTwins(old, now.version.solid, tolerance), ...byFrames].map((move) => ({ move, isRefined: false }));
}

const anchorsOf = (box: Box): Vec3[] => [centreOf(box), ...cornersOf(box)];

/** Frames that move with a model, such as its principal axes. Each matrix takes the model's axes to the frame's. */
function framesOf({ version: { solid, curves }, samples }: SampledVersion): Matrix[] {
  // A curve's facets face wherever its mesher put them, so they decide only where there is no flat face.
  const voters = samples.slice(0, VOTERS).map(({ triangle, weight }) => ({
    normal: normalized(areaVector(solid, triangle)),
    weight: curves.kindOf(triangle) > FLAT ? CURVE_VOTE * weight : weight,
  }));
  const commonest = (among: typeof voters): Vec3 => {
    const votes = among.map(({ normal }) =>
      among.reduce((sum, other) => sum + (Math.abs(dot(normal, other.normal)) > SAME_NORMAL ? other.weight : 0), 0),
    );
    const most = Math.max(...votes);
    // Of a face's triangles, a large one has the truest normal.
    return among.filter((_, i) => votes[i] === most).reduce((a, b) => (b.weight > a.weight ? b : a)).normal;
  };
  const first = commonest(voters);
  const square = voters.filter(({ normal }) => Math.abs(dot(normal, first)) < PERPENDICULAR);
  const centroid = centroidOf(solid);
  const offsets = samples.map(({ point, weight }) => scaled(subtract(point, centroid), Math.sqrt(weight)));
  const longest = widestWay(offsets);
  const flattened = offsets.map((offset) => subtract(offset, scaled(longest, dot(offset, longest))));
  return [
    identity(),
    frameOn(first, square.length > 0 ? commonest(square) : (longestRimOf(solid) ?? longest)),
    frameOn(longest, widestWay(flattened)),
  ];
}

/** The way of the longest open edge. A flat sheet has no other faces to lie by. */
function longestRimOf(solid: Solid): Vec3 | undefined {
  const ways = Array.from(indicesOf(solid.twins, OPEN), (halfEdge) => subtract(...endsOf(solid, halfEdge)));
  return ways.length > 0 ? normalized(ways.reduce((a, b) => (length(b) > length(a) ? b : a))) : undefined;
}

function frameOn(first: Vec3, second: Vec3): Matrix {
  const third = length(cross(first, second)) > LEAST_SINE ? normalized(cross(first, second)) : axesAcross(first)[0];
  return intoAxes(first, cross(third, first), third);
}

/** The direction in which offsets spread most: a high power of their covariance has it in every row. */
function widestWay(offsets: Vec3[]): Vec3 {
  const spread = (vectors: Vec3[]): Vec3[] =>
    AXES.map((axis) => vectors.reduce<Vec3>((sum, each) => add(sum, scaled(each, each[axis])), [0, 0, 0]));
  let rows = spread(offsets);
  for (let round = 0; round < 12; round++)
    rows = spread(rows.map((row) => scaled(row, 1 / (Math.max(...rows.map(length)) || 1))));
  return normalized(rows.reduce((a, b) => (length(b) > length(a) ? b : a)));
}

function byTwins({ version: { solid }, samples }: SampledVersion, other: Solid, tolerance: number): Matrix[] {
  const sidesOf = ([a, b, c]: Vec3[]): Vec3 => [distance(a, b), distance(b, c), distance(c, a)];
  const sought = samples.slice(0, TRIANGLES_SOUGHT).map(({ triangle }) => verticesOf(solid, triangle));
  const wanted = sought.map(sidesOf);
  const perimeters = wanted.map(([a, b, c]) => a + b + c);
  const twins = sought.map((): Vec3[][] => []);
  for (let triangle = 0; 3 * triangle < other.triangles.length; triangle++) {
    const corners = verticesOf(other, triangle);
    const sides = sidesOf(corners);
    for (let i = 0; i < sought.length; i++) {
      if (Math.abs(sides[0] + sides[1] + sides[2] - perimeters[i]) > 3 * tolerance || twins[i].length > MOST_TWINS)
        continue;
      for (const first of AXES) {
        if (wanted[i].every((side, j) => Math.abs(side - sides[(first + j) % 3]) <= tolerance))
          twins[i].push(AXES.map((j) => corners[(first + j) % 3]));
      }
    }
  }
  const frameOf = ([a, b, c]: Vec3[]): Matrix => frameOn(normalized(subtract(b, a)), normalized(subtract(c, a)));
  return twins.flatMap((own, i) =>
    own.length > MOST_TWINS
      ? []
      : own.map((twin) => turnedOnto(sought[i][0], chain(frameOf(sought[i]), transposed(frameOf(twin))), twin[0])),
  );
}
