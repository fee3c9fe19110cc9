// Finds the rigid moves that take one version of a part nearest onto another. Hundreds of guesses are narrowed down
// to a few, which are refined by iterating closest points.

import { degrees } from "../../base/arithmetic.js";
import type { Progress } from "../../base/progress.js";
import { cornersOf, radiusOf } from "../../geometry/box.js";
import { chain, identity, type Matrix, project, rotationAbout, translation } from "../../geometry/matrix.js";
import { centroidOf } from "../../geometry/mesh/shells.js";
import { LeastSquares } from "../../geometry/solve.js";
import { add, cross, distance, dot, length, pointOf, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { costOf, type Fit, type Judge, mayRival, STAYING, spreadOf } from "./fit.js";
import { FRAME_DOUBT, type Guess, guessesFor, turnedOnto } from "./guesses.js";
import { meshingErrorOf } from "./meshing.js";
import { firstOf, type Sample } from "./samples.js";
import { Face, NOTHING_FOUND } from "./version.js";

/** A few samples rule out most guesses, and more rule out most of the rest. */
const HEATS = [
  { samples: 20, survivors: 120 },
  { samples: 200, survivors: 12 },
];
/** A guess that costs this much more than twice the best, or than staying put, is dropped at once. */
const HOPELESS = 0.1;
/** So many of each family of guesses are refined, with so many samples. More samples polish the best fit. */
const MOST_REFINED = 4;
const REFINING = 160;
const POLISHING = 800;
/** Refining finds chance matches, such as one side of a ring that has grown, so it must gain this share. */
const REFINED_DOUBT = 0.3;
/** Polishing may leave the spread larger by this factor. More than that is a match of one side at the cost of another. */
const AS_NEAR = 1.02;
/** Each round of refining looks this share as far as the one before. */
const NARROWING = 0.6;
/** A weak pull towards no move, which holds still what the faces leave free, such as a turn about a cylinder. */
const DAMPING = 0.01;
/** A move that has not settled after this many rounds of refining is a wrong guess. */
const MOST_ROUNDS = 40;
/** In tolerances. A move has settled once a round changes it by less. One that is still to be polished need come less near. */
const SETTLED = 0.01;
const ROUGHLY_SETTLED = 0.25;
/** The cosine within which a sample is drawn to a face. */
const FACING_ALIKE = 0.7;
/** A turn whose matrix is within this of whole numbers, about 0.6°, is tried as exact quarter turns. */
const NEARLY_SQUARE = 1e-2;
/** Turns whose matrices differ by more than this in three entries are distinct, and need no costlier test. */
const SIMILAR_TURN = 0.1;
/** As a share of the radius. Moves that are nearer than this are one way of fitting. */
const ONE_FIT = 0.01;

const cheapestFirst = (fits: Fit[]): Fit[] => fits.sort((a, b) => costOf(a) - costOf(b));

export class Aligner {
  private readonly radius: number;
  private readonly corners: Vec3[];

  constructor(
    private readonly judge: Judge,
    private readonly progress: Progress,
  ) {
    this.radius = radiusOf(judge.now.version.solid.box);
    this.corners = cornersOf(judge.old.version.solid.box);
  }

  /** The moves that fit as well as any, the best first. */
  bestFits(): Fit[] {
    const { judge, radius, progress } = this;
    const { old, now, tolerance } = judge;
    const families = this.survivorsOf(guessesFor(old, now, tolerance, progress));
    const fits: Fit[] = [];
    const consider = (guess: Guess): void => {
      progress("aligning");
      // Many guesses end at one move, which is judged once.
      if (fits.some((fit) => this.areAlike(fit.move, guess.move, ROUGHLY_SETTLED * tolerance))) return;
      fits.push(
        judge.fitOf(
          guess,
          (sofar) => fits.length > 0 && spreadOf(sofar) > spreadOf(fits[0]) && !mayRival(sofar, fits[0]),
        ),
      );
      cheapestFirst(fits);
    };
    families
      .flat()
      .sort((a, b) => a.doubt - b.doubt)
      .forEach(consider);
    const few = firstOf(old.samples, REFINING);
    for (const { move } of families.flatMap((family) => family.slice(0, MOST_REFINED))) {
      // A guess from flat faces is nearly true, and what was remodelled would pull it askew from afar.
      for (const reach of [4 * tolerance, radius / 8])
        consider({ move: this.refined(move, few, reach), doubt: REFINED_DOUBT });
    }
    if (fits.length === 0) return [];
    // A round part may need no turn at all.
    const centroid = centroidOf(old.version.solid);
    consider({ ...fits[0], move: translation(subtract(project(fits[0].move, centroid), centroid)) });
    const [best] = fits;
    const nearest = fits
      .toSorted((a, b) => spreadOf(a) - spreadOf(b))
      .find(({ move }) => judge.layAlike(move, best.move));
    return this.distinct(
      [this.polished(nearest ?? best), ...fits.filter((fit) => mayRival(fit, best))],
      ONE_FIT * radius,
    );
  }

  /** Each family has survivors of its own, or the many guesses that line up one hole would crowd out the rest. */
  private survivorsOf(families: Guess[][]): Guess[][] {
    let left = families.map((guesses) => this.distinct(guesses, this.judge.tolerance));
    for (const { samples, survivors } of HEATS) {
      const hasty = this.judge.withFewer(samples);
      let least = costOf(hasty.fitOf(STAYING));
      const isHopeless = (fit: Fit): boolean => costOf(fit) > 2 * least + HOPELESS;
      const fitOf = (guess: Guess): Fit => {
        this.progress("aligning");
        const fit = hasty.fitOf(guess, isHopeless);
        least = Math.min(least, costOf(fit));
        return fit;
      };
      const heats = left.map((guesses) => guesses.map(fitOf));
      left = heats.map((fits) => cheapestFirst(fits.filter((fit) => !isHopeless(fit))).slice(0, survivors));
    }
    return left;
  }

  /** Refines a fit with more samples, unless that makes it worse. A near quarter turn is tried exact, as it was mostly meant. */
  private polished(rough: Fit): Fit {
    const { old, tolerance } = this.judge;
    const many = firstOf(old.samples, POLISHING);
    const fine = this.refined(rough.move, many, 4 * tolerance);
    const turn = fine.map((value, at) => (at < 12 ? Math.round(value) + 0 : Number(at === 15)));
    const centroid = centroidOf(old.version.solid);
    const moves = turn.every((value, at) => at >= 12 || Math.abs(value - fine[at]) <= NEARLY_SQUARE)
      ? [this.refined(turnedOnto(centroid, turn, project(fine, centroid)), many, 4 * tolerance, false), fine]
      : [fine];
    const fits = moves.map((move) => this.judge.fitOf({ move, doubt: Math.max(rough.doubt, FRAME_DOUBT) }));
    return fits.find((fit) => costOf(fit) < costOf(rough) && fit.spread <= AS_NEAR * rough.spread) ?? rough;
  }

  /** Whether two moves take each corner of the old model's box to within a span of one place. */
  private areAlike(a: Matrix, b: Matrix, span: number): boolean {
    return (
      Math.abs(a[0] - b[0]) + Math.abs(a[5] - b[5]) + Math.abs(a[1] - b[1]) < SIMILAR_TURN &&
      this.corners.every((corner) => distance(project(a, corner), project(b, corner)) < span)
    );
  }

  private distinct<Item extends Guess>(items: Item[], span: number): Item[] {
    const kept: Item[] = [];
    for (const item of items) if (!kept.some(({ move }) => this.areAlike(move, item.move, span))) kept.push(item);
    return kept;
  }

  /**
   * Improves a move by point-to-plane ICP, which draws each sample to the plane of its nearest face. Samples out of
   * reach count little, and the reach shrinks.
   */
  private refined(guess: Matrix, samples: Sample[], reach: number, mayTurn = true): Matrix {
    const { radius, judge } = this;
    const { tolerance } = judge;
    const [old, now] = [judge.old.version, judge.now.version];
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
        const lever = scaled(cross(subtract(point, centre), normal), Number(mayTurn) / radius);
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
      const least = (samples.length > REFINING ? SETTLED : ROUGHLY_SETTLED) * tolerance;
      if (scale <= 4 * tolerance && length(spin) + length(shift) < least) break;
    }
    return move;
  }
}
