// Finds the rigid moves that take one version of a part nearest onto another. Hundreds of guesses are narrowed down
// to a few, which are refined by iterating closest points.

import { degrees } from "../../base/arithmetic.js";
import type { Progress } from "../../base/progress.js";
import { centreOf, cornersOf, radiusOf, sizeOf } from "../../geometry/box.js";
import { chain, identity, type Matrix, project, rotationAbout, translation } from "../../geometry/matrix.js";
import { centroidOf } from "../../geometry/mesh/shells.js";
import { LeastSquares } from "../../geometry/solve.js";
import {
  AXES,
  type Axis,
  add,
  cross,
  distance,
  dot,
  length,
  pointOf,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { type Fit, Judge } from "./fit.js";
import { type Guess, guessesFor, REFINED, skewOf, turnedOnto, turnOf } from "./guesses.js";
import { meshingErrorOf } from "./meshing.js";
import { firstOf, type Sample } from "./samples.js";
import { Face, NOTHING_FOUND } from "./version.js";

/** In each family, a few samples rule out most guesses, and more rule out most of the rest. */
const HEATS = [
  { samples: 20, survivors: 48 },
  { samples: 200, survivors: 5 },
];
/** So many of the best guesses are refined, with so many samples. */
const MOST_REFINED = 6;
const REFINING = 300;
/** Of two turns of a round part, one with under this share of the other's mean square gap lays facets on facets. */
const IN_STEP = 0.9;
/** Each round of refining looks this share as far as the one before. */
const NARROWING = 0.6;
/** A weak pull towards no move, which holds still what the faces leave free, such as a turn about a cylinder. */
const DAMPING = 0.01;
/** A move that has not settled after this many rounds of refining is a wrong guess. */
const MOST_ROUNDS = 40;
/** In tolerances. A move has settled once a round changes it by less. */
const SETTLED = 0.02;
/** The cosine within which a sample is drawn to a face. */
const FACING_ALIKE = 0.7;
/** Turns whose matrices differ by more than this in three entries are distinct, and need no costlier test. */
const SIMILAR_TURN = 0.1;
/** The sine of 1°. An axis that a move tilts by less towards another adds nothing to the size along that one. */
const SLIGHT_TILT = 0.0175;

const cheapestFirst = (fits: Fit[]): Fit[] => fits.sort((a, b) => a.cost - b.cost);

/** A half turn about a diagonal is harder to picture than one about an axis, and a round part fits either way. */
const isAboutDiagonal = (move: Matrix): boolean =>
  skewOf(move) === 0 && turnOf(move) > 3.5 && Math.abs(move[0] * move[5]) < 0.5;

const sizeOfTurn = ({ move }: Guess): number => Math.round(turnOf(move)) + Number(isAboutDiagonal(move));

const plainestFirst = <Item extends Guess>(items: Item[]): Item[] =>
  items.toSorted((a, b) => skewOf(a.move) - skewOf(b.move) || a.doubt - b.doubt || sizeOfTurn(a) - sizeOfTurn(b));

export class Aligner {
  private readonly radius: number;
  private readonly corners: Vec3[];

  constructor(
    private readonly judge: Judge,
    private readonly progress: Progress,
  ) {
    this.radius = radiusOf(judge.now.solid.box);
    this.corners = cornersOf(judge.old.solid.box);
  }

  /** The moves that fit well. The first is the plainest that no cheaper one beats. */
  bestFits(): Fit[] {
    const { judge, radius, progress } = this;
    const { old, now, tolerance } = judge;
    const heats = HEATS.map(({ samples }) => new Judge(old, now, tolerance, samples));
    const survivors = guessesFor(old, now, tolerance, progress).flatMap((family) =>
      heats.reduce((left, heat, i) => this.cheapestOf(left, heat, HEATS[i].survivors), family),
    );
    const few = firstOf(old.samples, REFINING);
    const middle = centreOf(old.solid.box);
    const refined = this.cheapestOf(survivors, heats[1], MOST_REFINED)
      .flatMap(({ move }) => {
        // A guess from flat faces is nearly true, and what was remodelled would pull it askew from afar.
        const [near, far] = [4 * tolerance, radius / 8].map((reach) => this.refined(move, few, reach));
        // Refining spins a round part towards its facets, so its shift is tried alone too.
        return [near, far, chain(move, translation(subtract(project(far, middle), project(move, middle))))];
      })
      .map((move) => ({ move, doubt: REFINED }));
    // A judge gives up on moves that cost far more than its cheapest so far, so this one must not have seen staying put.
    const fits = this.cheapestOf([...survivors, ...refined], new Judge(old, now, tolerance), Infinity);
    const beats = (other: Fit, fit: Fit): boolean =>
      other.cost < fit.cost && judge.beats(other, fit) && !judge.layAlike(other.move, fit.move);
    const plain = plainestFirst(fits).find((fit) => !fits.some((other) => beats(other, fit))) as Fit;
    // A symmetric part may lie the same with less of a turn. Out of step, its facets would pass a new size off as meshing.
    const isFiner = ({ move, spread }: Fit): boolean =>
      spread < IN_STEP * plain.spread || (skewOf(move) === 0 && turnOf(move) < turnOf(plain.move) - 1);
    return [fits.find((fit) => isFiner(fit) && judge.layAlike(fit.move, plain.move)) ?? plain, ...fits];
  }

  private cheapestOf(guesses: Guess[], judge: Judge, count: number): Fit[] {
    let kept: Fit[] = [];
    for (const guess of this.distinct(guesses.filter(this.keepsEnds, this))) {
      this.progress("aligning");
      const fit = judge.fitOf(guess, kept[count - 1]?.cost);
      if (fit.cost < Infinity) kept = cheapestFirst([...kept, fit]).slice(0, count);
    }
    return kept;
  }

  /** Where both ends of two models agree along an axis, neither was shifted along it, whatever slid between those ends. */
  private keepsEnds({ move }: Guess): boolean {
    const { old, now, tolerance } = this.judge;
    const [from, to] = [old, now].map(({ solid }) => solid.box);
    const middle = project(move, centreOf(from));
    const size = sizeOf(from);
    // Only a turn among axes of one size leaves the ends as they were.
    const isHeld = (axis: Axis): boolean =>
      AXES.every(
        (own) => Math.abs(move[4 * own + axis]) < SLIGHT_TILT || Math.abs(size[own] - size[axis]) <= tolerance,
      ) && Math.max(Math.abs(from.min[axis] - to.min[axis]), Math.abs(from.max[axis] - to.max[axis])) <= tolerance;
    return AXES.filter(isHeld).every((axis) => Math.abs(middle[axis] - centreOf(to)[axis]) <= tolerance);
  }

  /** Of the guesses that take each corner of the old model's box to one place, the plainest. */
  private distinct(guesses: Guess[]): Guess[] {
    const areAlike = (a: Matrix, b: Matrix): boolean =>
      Math.abs(a[0] - b[0]) + Math.abs(a[5] - b[5]) + Math.abs(a[1] - b[1]) < SIMILAR_TURN &&
      this.corners.every((corner) => distance(project(a, corner), project(b, corner)) < this.judge.tolerance / 4);
    const kept: Guess[] = [];
    for (const guess of plainestFirst(guesses))
      if (!kept.some(({ move }) => areAlike(move, guess.move))) kept.push(guess);
    return kept;
  }

  /**
   * Improves a move by point-to-plane ICP, which draws each sample to the plane of its nearest face. Samples out of
   * reach count little, and the reach shrinks.
   */
  private refined(guess: Matrix, samples: Sample[], reach: number): Matrix {
    const { radius, judge } = this;
    const { old, now, tolerance } = judge;
    const { nearest } = now;
    const centre = project(guess, centroidOf(old.solid));
    let move = guess;
    for (
      let round = 0, scale = reach;
      round < MOST_ROUNDS;
      round++, scale = Math.max(tolerance / 4, NARROWING * scale)
    ) {
      const equations = new LeastSquares(6);
      for (const sample of samples) {
        const point = project(move, sample.point);
        const face = new Face(old, sample.triangle, move);
        const far = 4 * Math.max(scale, face.error, now.curves.errorOf(nearest.triangle));
        const gap = nearest.find(point, 0, far);
        const normal = now.curves.normalOf(nearest.triangle);
        if (gap >= NOTHING_FOUND * far || Math.abs(dot(normal, face.normal)) < FACING_ALIKE) continue;
        // Two meshes of a curve can come no nearer than their chord error, so flat faces have the last word.
        const own = Math.max(scale, meshingErrorOf(face, now, nearest.triangle).height);
        const lever = scaled(cross(subtract(point, centre), normal), 1 / radius);
        equations.add(
          [lever[0], lever[1], lever[2], normal[0], normal[1], normal[2]],
          dot(subtract(nearest.point, point), normal),
          (scale / own / (1 + (gap / own) ** 2)) ** 2,
        );
      }
      const step = equations.solve(DAMPING);
      const spin = pointOf(step, 0);
      const shift = pointOf(step, 1);
      const turn = length(spin) > 0 ? rotationAbout(spin, degrees(length(spin) / radius)) : identity();
      move = chain(move, turnedOnto(centre, turn, add(centre, shift)));
      // Along a way that the faces barely hold, the damping leaves a crawl that would use up every round.
      if (scale <= 4 * tolerance && length(spin) + length(shift) < SETTLED * tolerance) break;
    }
    return move;
  }
}
