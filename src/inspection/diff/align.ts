// Finds the rigid move that takes one version of a part onto another. Each has frames of its own: the file's axes,
// its largest flat faces, and its axes of inertia. Every way of laying one frame on the other is a guess, and the
// best guesses are refined by iterating closest points.

import { centreOf, radiusOf } from "../../geometry/box.js";
import { axesAcross } from "../../geometry/circle.js";
import {
  chain,
  identity,
  intoAxes,
  inverse,
  type Matrix,
  project,
  rotation,
  rotationAbout,
  transform,
  translation,
  transposed,
} from "../../geometry/matrix.js";
import { normalOf } from "../../geometry/plane.js";
import { LeastSquares } from "../../geometry/solve.js";
import {
  AXES,
  add,
  cross,
  degrees,
  distance,
  dot,
  length,
  meanOf,
  normalized,
  pointOf,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { once } from "../../memo.js";
import { areaVector } from "../../mesh/faces.js";
import type { Solid } from "../../mesh/mesh.js";
import { placedBox } from "../../model/assembly.js";
import { Nearest } from "../../space/nearest.js";
import { type Sample, samplesOn } from "../samples.js";

const SAMPLES = 500;
const QUICK_SAMPLES = 40;
const [REFINED, ROUNDS] = [5, 30];
/** A move must leave at most this share of the misfit that staying put does, and this much less of the whole. */
const [BETTER, MARGIN] = [0.75, 0.02];
/** Misfits within this of each other are as good. */
const ALIKE = 0.002;
/** With more of the surface astray than this, they are different things. */
const MOST_MISFIT = 0.8;
/** In tolerances. A point counts half astray just past one, and wholly astray from here. */
const FAR = 15;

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

class Version {
  readonly nearest: Nearest;
  readonly samples: Sample[];
  /** Vertices too, which crowd where the small features are that tell one end from the other. */
  readonly witnesses: Vec3[];
  readonly centre: Vec3;

  constructor(readonly solid: Solid) {
    this.nearest = new Nearest(solid);
    const many = samplesOn(solid, 8 * SAMPLES);
    // Shuffled, so that the first few are spread over the whole as well.
    this.samples = many.map((_, i) => many[(i * 1_000_003) % many.length]);
    this.centre = meanOf(many.map(({ point }) => point));
    const { triangles, positions } = solid;
    const vertices = this.samples
      .slice(0, SAMPLES)
      .map((_, i) => pointOf(positions, triangles[Math.floor(((i * 0.618034) % 1) * triangles.length)]));
    this.witnesses = [...this.samples.slice(0, SAMPLES).map(({ point }) => point), ...vertices];
  }

  /** The middle of the box that is square to a frame. */
  middleIn(frame: Matrix): Vec3 {
    return project(transposed(frame), centreOf(this.boxIn(frame)));
  }

  private readonly boxIn = once((frame: Matrix) => placedBox(this.solid, frame));

  /** Each takes the model's axes to the frame's. */
  get frames(): Matrix[] {
    const normals = this.samples.slice(0, SAMPLES).map(({ normal }) => normal);
    const commonest = (among: Vec3[]): Vec3 => {
      const votes = among.map((normal) => among.filter((other) => Math.abs(dot(normal, other)) > 0.9999).length);
      return among[votes.indexOf(Math.max(...votes))];
    };
    const first = commonest(normals);
    const square = normals.filter((normal) => Math.abs(dot(normal, first)) < 0.05);
    const offsets = this.samples.map(({ point }) => subtract(point, this.centre));
    const longest = widestWay(offsets);
    const flattened = offsets.map((offset) => subtract(offset, scaled(longest, dot(offset, longest))));
    return [
      identity(),
      frameOn(first, square.length > 0 ? commonest(square) : longest),
      frameOn(longest, widestWay(flattened)),
    ];
  }
}

const turnedOnto = (from: Vec3, turn: Matrix, to: Vec3): Matrix =>
  chain(translation(scaled(from, -1)), turn, translation(to));

function frameOn(first: Vec3, second: Vec3): Matrix {
  const third = length(cross(first, second)) > 1e-6 ? normalized(cross(first, second)) : axesAcross(first)[0];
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

/** The move that takes `from` onto `onto`, or null where it is best left as it is. */
export function alignment(from: Solid, onto: Solid, tolerance: number): Matrix | null {
  const [old, now] = [new Version(from), new Version(onto)];
  const radius = radiusOf(onto.box);
  const astray = (point: Vec3, { nearest }: Version): number => {
    const gap = nearest.find(point, tolerance, FAR * tolerance) / tolerance;
    return gap > 1 ? 0.5 + gap / FAR / 2 : 0;
  };
  /** It stops counting at `enough`. */
  const misfit = (move: Matrix, enough = Infinity): number => {
    const [back, count] = [inverse(move), Math.min(old.witnesses.length, now.witnesses.length)];
    let sum = 0;
    for (let i = 0; i < count && sum <= enough; i++)
      sum += (astray(project(move, old.witnesses[i]), now) + astray(project(back, now.witnesses[i]), old)) / 2 / count;
    return sum;
  };
  const asPlaced = misfit(identity());
  if (asPlaced < MARGIN) return null;

  const roughness = (move: Matrix): number =>
    old.samples
      .slice(0, QUICK_SAMPLES)
      .reduce((sum, { point }) => sum + now.nearest.find(project(move, point), tolerance, radius / 10), 0);
  const [oldFrames, newFrames] = [old.frames, now.frames];
  const guesses = oldFrames
    .flatMap((frame, i) => CUBE_TURNS.map((turn) => ({ i, turn: chain(frame, turn, transposed(newFrames[i])) })))
    .filter(
      ({ turn }, n, all) =>
        all.findIndex((other) => other.turn.every((value, at) => Math.abs(value - turn[at]) < 0.02)) === n,
    )
    .flatMap(({ i, turn }) => [
      turnedOnto(old.centre, turn, now.centre),
      turnedOnto(old.middleIn(oldFrames[i]), turn, now.middleIn(newFrames[i])),
    ])
    .map((move) => ({ move, roughness: roughness(move) }))
    .sort((a, b) => a.roughness - b.roughness)
    .map(({ move }) => move);
  const few = old.samples.slice(0, SAMPLES / 4);
  // Frames of flat faces are true already, and what was remodelled would only pull them askew.
  const slid = [turnedOnto(old.centre, identity(), now.centre), ...guesses.slice(0, REFINED)].map((guess) =>
    refined(guess, few, now, tolerance, { turns: false }),
  );
  const nudged = guesses
    .slice(0, REFINED)
    .map((guess) => refined(guess, few, now, tolerance, { turns: false, reach: tolerance }));
  let least = Infinity;
  const moves = [...slid, ...nudged, ...guesses.slice(0, REFINED).map((guess) => refined(guess, few, now, tolerance))]
    .filter(
      (move, n, all) =>
        all.findIndex((other) =>
          few.slice(0, 4).every(({ point }) => distance(project(other, point), project(move, point)) < tolerance / 4),
        ) === n,
    )
    .map((move) => {
      const own = misfit(move, least + ALIKE);
      least = Math.min(least, own);
      return { move, misfit: own };
    });
  // Of moves that fit alike, as a symmetric part has, the one that turns least.
  const trace = ({ move }: { move: Matrix }): number => move[0] + move[5] + move[10];
  const [best] = moves.filter((each) => each.misfit <= least + ALIKE).sort((a, b) => trace(b) - trace(a));
  if (least > Math.min(MOST_MISFIT, BETTER * asPlaced, asPlaced - MARGIN)) return null;

  const samples = old.samples.slice(0, 2 * SAMPLES);
  const fine = refined(best.move, samples, now, tolerance, { reach: 2 * tolerance });
  const turn = fine.map((value, at) => (at < 12 ? Math.round(value) + 0 : Number(at === 15)));
  if (turn.some((value, at) => at < 12 && Math.abs(value - fine[at]) > 1e-3)) return fine;
  // Quarter turns are nearly always meant exactly.
  const squared = turnedOnto(old.centre, turn, project(fine, old.centre));
  return refined(squared, samples, now, tolerance, { reach: 2 * tolerance, turns: false });
}

/** Draws each sample to the plane of its nearest face. Those out of reach count little, and the reach shrinks. */
function refined(
  guess: Matrix,
  samples: Sample[],
  { nearest, solid, centre }: Version,
  tolerance: number,
  { reach = radiusOf(solid.box) / 8, turns = true } = {},
): Matrix {
  const radius = radiusOf(solid.box);
  let move = guess;
  for (let round = 0, scale = reach; round < ROUNDS; round++, scale = Math.max(tolerance / 20, 0.6 * scale)) {
    const equations = new LeastSquares(6);
    for (const sample of samples) {
      const point = project(move, sample.point);
      const gap = nearest.find(point, 0, 4 * scale);
      const normal = normalized(areaVector(solid, nearest.triangle));
      if (gap > 3.9 * scale || Math.abs(dot(normal, normalOf(transform(move, sample.normal, 0)))) < 0.7) continue;
      const lever = scaled(cross(subtract(point, centre), normal), Number(turns) / radius);
      equations.add(
        [...lever, ...normal],
        dot(subtract(nearest.point, point), normal),
        1 / (1 + (gap / scale) ** 2) ** 2,
      );
    }
    // A turn or slide that changes nothing, as a cylinder has, stays at zero.
    for (let i = 0; i < 6; i++)
      equations.add(
        Array.from({ length: 6 }, (_, j) => Number(i === j)),
        0,
        0.05,
      );
    const step = equations.solve();
    const [spin, shift] = [pointOf(step, 0), pointOf(step, 1)];
    const turn = length(spin) > 0 ? rotationAbout(spin, degrees(length(spin) / radius)) : identity();
    move = chain(move, turnedOnto(centre, turn, add(centre, shift)));
    if (scale <= tolerance && length(spin) + length(shift) < tolerance / 1e4) break;
  }
  return move;
}
