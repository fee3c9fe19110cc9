// Rough moves that may take one version of a part onto another. Each version has frames of its own: the file's axes,
// its largest flat faces, its axes of inertia, and its widest holes. Every way of laying one frame on the other is a
// guess. So is every way of laying a triangle on its twin, where both were cut from one mesh.

import type { Progress } from "../../base/progress.js";
import { type Box, centreOf, cornersOf, movedBox, sizeOf } from "../../geometry/box.js";
import { axesAcross } from "../../geometry/circle.js";
import {
  chain,
  identity,
  intoAxes,
  type Matrix,
  project,
  rotation,
  translation,
  transposed,
} from "../../geometry/matrix.js";
import { areaVector, verticesOf } from "../../geometry/mesh/faces.js";
import { nextInTriangle, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { centroidOf } from "../../geometry/mesh/shells.js";
import { sidesOfTriangle } from "../../geometry/polygon.js";
import {
  AXES,
  add,
  alongAxis,
  cross,
  dot,
  length,
  newVector,
  normalized,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { placedBox } from "../../model/model.js";
import type { Hole } from "../holes/hole.js";
import { FLAT } from "./curves.js";
import { boresOfBoth } from "./edits.js";
import type { Version } from "./version.js";

export interface Guess {
  move: Matrix;
  /** Where it came from. A move must clearly beat one of less doubt. */
  doubt: number;
}

/** The least doubt, and the most: refining finds chance matches. The families of guesses come between. */
export const [STAYING, REFINED] = [-1, 6];

/** A turn that is this near to square is so, but for the files' rounding. */
const SQUARE = 1e-4;

/** People move parts most often by shifts and quarter turns, which are 0. Another turn about an axis is 1, and the rest are 2. */
export function skewOf(move: Matrix): number {
  if (move.every((value, at) => at >= 12 || Math.abs(value - Math.round(value)) <= SQUARE)) return 0;
  return AXES.some((axis) => move[5 * axis] > 1 - SQUARE ** 2) ? 1 : 2;
}

/** A number that grows with the angle of a move's turn, up to 4. */
export const turnOf = (move: Matrix): number => 3 - move[0] - move[5] - move[10];

/** The cosine of 0.8°, within which two faces vote for the same direction. */
const SAME_NORMAL = 0.9999;
/** The sine of 3°, within which two directions count as parallel, or as perpendicular. */
const SMALL_SINE = 0.05;
/** Two directions that are nearer to parallel than this give no third. */
const LEAST_SINE = 1e-6;
/** The samples that vote for the commonest directions of faces. */
const VOTERS = 500;
const CURVE_VOTE = 0.01;
/** With this share of its surface curved, a part that has grown could be laid to one side, where it matches along a strip. */
const ROUND_SHARE = 0.1;
/** The triangles whose twins are looked for. */
const TRIANGLES_SOUGHT = 12;
/** A triangle with more twins than this tells nothing. */
const MOST_TWINS = 24;
/** The counts of the widest holes that get frames, of those that a frame may point at, and of the old version's frames that are tried. */
const PIVOT_HOLES = 4;
const AIMED_HOLES = 6;
const OLD_PIVOTS = 4;

/** The 24 turns that take a cube onto itself. */
const CUBE_TURNS = [
  identity(),
  ...[90, 180, 270].map((angle) => rotation(0, angle)),
  rotation(1, 90),
  rotation(1, 270),
].flatMap((tilt) => [0, 90, 180, 270].map((spin) => chain(rotation(2, spin), tilt)));

export const turnedOnto = (from: Vec3, turn: Matrix, to: Vec3): Matrix =>
  chain(translation(scaled(from, -1)), turn, translation(to));

/** A family for each kind of frame. Holes come first, since they keep their places through most edits, and faces last, since any can be laid on any other. */
export function guessesFor(old: Version, now: Version, tolerance: number, progress: Progress): Guess[][] {
  const solids = [old.solid, now.solid];
  const frames = [old, now].map(framesOf);
  const [from, to] = boresOfBoth(solids, progress).map((bores, i) => pivotsOf(bores, frames[i]));
  const framed = frames[0].map((frame, i) => byFrames(solids, frame, frames[1][i]));
  const curved = old.samples.filter(({ triangle }) => old.curves.kindOf(triangle) > FLAT);
  const isRound = curved.reduce((sum, { weight }) => sum + weight, 0) > ROUND_SHARE;
  return [
    from.slice(0, OLD_PIVOTS).flatMap((own) => to.flatMap((other) => byPivots(own, other))),
    byTwins(old, solids[1], tolerance),
    isRound ? framed.flatMap(({ centred }) => centred) : [],
    ...framed.map(({ all }) => all),
  ].map((moves, doubt) => moves.map((move) => ({ move: squared(move, centreOf(old.solid.box)), doubt })));
}

/** A move without the slight turn that the files' rounding has put into its frames. */
function squared(move: Matrix, centre: Vec3): Matrix {
  const turn = move.map((value, at) => (at < 12 || at === 15 ? Math.round(value) + 0 : 0));
  return skewOf(move) === 0 ? turnedOnto(centre, turn, project(move, centre)) : move;
}

/**
 * Most edits leave a corner of the box where it was. A part that grows all round keeps its middle, or that of a side.
 * The `centred` moves keep the middle along the two axes that grew most alike.
 */
function byFrames([old, now]: Solid[], from: Matrix, to: Matrix): Record<"all" | "centred", Matrix[]> {
  const anchorsOf = (box: Box): Vec3[] => [
    centreOf(box),
    ...cornersOf(box),
    ...AXES.flatMap((axis) => [box.min, box.max].map((end) => centreOf(box).with(axis, end[axis]) as Vec3)),
  ];
  const box = placedBox(old, from);
  const target = placedBox(now, to);
  const targets = anchorsOf(target);
  const [oldCentroid, newCentroid] = [old, now].map((solid) => centroidOf(solid));
  const moves = { all: [] as Matrix[], centred: [] as Matrix[] };
  for (const turn of CUBE_TURNS) {
    const turned = movedBox(box, turn);
    const own = anchorsOf(turned).map((anchor, i) =>
      chain(from, turn, translation(subtract(targets[i], anchor)), transposed(to)),
    );
    const growth = subtract(sizeOf(target), sizeOf(turned));
    const unlikeness = AXES.map((axis) => Math.abs(growth[(axis + 1) % 3] - growth[(axis + 2) % 3]));
    const firstEnd = own.length - 6 + 2 * unlikeness.indexOf(Math.min(...unlikeness));
    moves.all.push(...own, turnedOnto(oldCentroid, chain(from, turn, transposed(to)), newCentroid));
    moves.centred.push(own[0], own[firstEnd], own[firstEnd + 1]);
  }
  return moves;
}

/** A frame whose first axis is a hole's. Holes keep their places when curves are meshed anew, and when an outline is edited. */
interface Pivot {
  hole: Hole;
  frame: Matrix;
}

/** Frames on the widest holes. The second axis of each points along an axis of one of `frames`, or at another hole. */
function pivotsOf(bores: Hole[], frames: Matrix[]): Pivot[] {
  const widest = bores.toSorted((a, b) => b.diameter - a.diameter).slice(0, AIMED_HOLES);
  const axes = frames.map((frame) => AXES.map((axis) => project(transposed(frame), alongAxis(axis))));
  return widest.slice(0, PIVOT_HOLES).flatMap((hole) =>
    [...axes, ...widest.map(({ axis, centre }) => [axis, subtract(centre, hole.centre)])].flatMap((ways) => {
      const way = ways.find((each) => length(cross(normalized(each), hole.axis)) > SMALL_SINE);
      return way ? [{ hole, frame: frameOn(hole.axis, way) }] : [];
    }),
  );
}

/** The turns that keep a hole on its line. Its middle, or either end, may have stayed where it was. */
function byPivots(from: Pivot, to: Pivot): Matrix[] {
  const along = ({ centre, axis, depth }: Hole, end: number): Vec3 => add(centre, scaled(axis, (end * depth) / 2));
  return CUBE_TURNS.filter((turn) => Math.abs(turn[0]) > SMALL_SINE).flatMap((turn) =>
    [0, -1, 1].map((end) =>
      turnedOnto(along(from.hole, end), chain(from.frame, turn, transposed(to.frame)), along(to.hole, turn[0] * end)),
    ),
  );
}

/** Frames that move with a model, such as its principal axes. Each matrix takes the model's axes to the frame's. */
function framesOf({ solid, curves, samples }: Version): Matrix[] {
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
  const square = voters.filter(({ normal }) => Math.abs(dot(normal, first)) < SMALL_SINE);
  const moments = momentsOf(solid);
  const longest = widestWay(moments);
  return [
    identity(),
    frameOn(longest, widestWay(moments.map((row) => subtract(row, scaled(longest, dot(row, longest)))))),
    frameOn(first, square.length > 0 ? commonest(square) : longest),
  ];
}

/** The second moments of a surface about its centroid. The middles of a triangle's sides give its own exactly. */
function momentsOf(solid: Solid): Vec3[] {
  const centroid = centroidOf(solid);
  const { positions, triangles } = solid;
  const rows = AXES.map(newVector);
  const offset = newVector();
  for (let first = 0; first < triangles.length; first += 3) {
    const area = length(areaVector(solid, triangleOf(first), offset));
    for (let side = first; side < first + 3; side++) {
      const from = 3 * triangles[side];
      const to = 3 * triangles[nextInTriangle(side)];
      for (let i = 0; i < 3; i++) offset[i] = (positions[from + i] + positions[to + i]) / 2 - centroid[i];
      for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) rows[i][j] += area * offset[i] * offset[j];
    }
  }
  return rows;
}

function frameOn(first: Vec3, second: Vec3): Matrix {
  const third = length(cross(first, second)) > LEAST_SINE ? normalized(cross(first, second)) : axesAcross(first)[0];
  return intoAxes(first, cross(third, first), third);
}

/** The direction in which moments are greatest: a high power of their matrix has it in every row. */
function widestWay(moments: Vec3[]): Vec3 {
  const spread = (vectors: Vec3[]): Vec3[] =>
    AXES.map((axis) => vectors.reduce<Vec3>((sum, each) => add(sum, scaled(each, each[axis])), [0, 0, 0]));
  let rows = moments;
  for (let round = 0; round < 12; round++)
    rows = spread(rows.map((row) => scaled(row, 1 / (Math.max(...rows.map(length)) || 1))));
  return normalized(rows.reduce((a, b) => (length(b) > length(a) ? b : a)));
}

function byTwins({ solid, samples }: Version, other: Solid, tolerance: number): Matrix[] {
  const sought = samples.slice(0, TRIANGLES_SOUGHT).map(({ triangle }) => verticesOf(solid, triangle));
  const wanted = sought.map(sidesOfTriangle);
  const perimeters = wanted.map(([a, b, c]) => a + b + c);
  const twins = sought.map((): Vec3[][] => []);
  for (let triangle = 0; 3 * triangle < other.triangles.length; triangle++) {
    const corners = verticesOf(other, triangle);
    const sides = sidesOfTriangle(corners);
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
