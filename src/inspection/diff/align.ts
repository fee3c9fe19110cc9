// Finds the rigid moves that take one version of a part nearest onto another. The best guesses are refined by
// iterating closest points.

import { degrees } from "../../base/arithmetic.js";
import type { Progress } from "../../base/progress.js";
import { cornersOf, radiusOf } from "../../geometry/box.js";
import { chain, identity, type Matrix, project, rotationAbout, translation } from "../../geometry/matrix.js";
import { centroidOf } from "../../geometry/mesh/shells.js";
import { LeastSquares } from "../../geometry/solve.js";
import { add, cross, distance, dot, length, pointOf, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { costOf, type Fit, type Judge, mayRival, SAMPLING_ERROR, spreadOf, turnOf } from "./fit.js";
import { type Guess, guessesFor, turnedOnto } from "./guesses.js";
import { bestGuesses, LEAST_REFINED } from "./heats.js";
import { meshingErrorOf, PARALLEL } from "./meshing.js";
import { firstOf, type Sample, type SampledVersion } from "./samples.js";
import { Face, NOTHING_FOUND } from "./version.js";

/** A turn whose matrix is within this of whole numbers, about 0.6°, is tried as exact quarter turns. */
const NEARLY_SQUARE = 1e-2;
/** Turns whose matrices differ by more than this in three entries are distinct, and need no costlier test. */
const SIMILAR_TURN = 0.1;
/** Each round of refining looks this share as far as the one before. */
const NARROWING = 0.6;
/** A weak pull towards no move, which holds still what the faces leave free, such as a turn about a cylinder. */
const DAMPING = 0.01;

/** So many of the best fits are slid, each in so many ways. */
const MOST_SLID = 2;
const MOST_SLIDES = 6;

/** The samples that polish the chosen move. */
const POLISHING = 800;
/** Those that refine a guess. */
const REFINING = 160;
/** A move that has not settled after this many rounds of refining is a wrong guess. */
const MOST_ROUNDS = 40;
/** In tolerances. A move has settled once a round changes it by less. One that is still to be polished need come less near. */
const SETTLED = 0.01;
const ROUGHLY_SETTLED = 0.25;
/** As a share of the radius. Moves that are nearer than this are one way of fitting. */
const ONE_FIT = 0.01;
/** Spreads, and costs, that are within these factors of each other are equal. */
const AS_NEAR = 1.02;
const AS_CHEAP = 1.005;
/** A fit that costs up to this many times the least may still lead, if it is nearer. */
const NEARLY_AS_CHEAP = 1.06;
/** The cosine within which a sample is drawn to a face. */
const FACING_ALIKE = 0.7;

export class Aligner {
  private readonly radius: number;
  private readonly corners: Vec3[];

  constructor(
    private readonly old: SampledVersion,
    private readonly now: SampledVersion,
    private readonly judge: Judge,
    private readonly tolerance: number,
  ) {
    this.radius = radiusOf(now.version.solid.box);
    this.corners = cornersOf(old.version.solid.box);
  }

  /** The moves that fit as well as any, the best first. */
  bestFits(progress: Progress): Fit[] {
    const { old, now, judge, radius, tolerance } = this;
    const guesses = this.distinct(guessesFor(old, now, tolerance), tolerance);
    const contenders = bestGuesses(guesses, judge, progress);
    if (contenders.length === 0) return [];
    const fits: Fit[] = [];
    const isBeaten = (fit: Fit): boolean =>
      fits.length > 0 && spreadOf(fit) > spreadOf(fits[0]) && !mayRival(fit, fits[0]);
    const consider = (tried: Guess): void => {
      // Many guesses end at one move, which is judged once.
      if (fits.some((fit) => this.areAlike(fit.move, tried.move, ROUGHLY_SETTLED * tolerance))) return;
      fits.push(judge.fitOf(tried, isBeaten));
      fits.sort((a, b) => costOf(a) - costOf(b));
    };
    contenders.forEach(consider);
    const few = firstOf(old.samples, REFINING);
    for (const [i, { move }] of contenders.entries()) {
      progress("aligning", (1 + i / contenders.length) / 2);
      // A guess from flat faces is nearly true, and what was remodelled would pull it askew from afar.
      for (const reach of i < LEAST_REFINED ? [4 * tolerance, radius / 8] : [4 * tolerance])
        consider({ move: this.refined(move, few, reach), isRefined: true });
    }

    for (const fit of this.distinct(fits, ONE_FIT * radius).slice(0, MOST_SLID)) consider(this.slid(fit));
    // A round part may need no turn at all.
    const centroid = centroidOf(old.version.solid);
    const turned = this.leaderOf(fits);
    consider({ ...turned, move: translation(subtract(project(turned.move, centroid), centroid)) });
    const rivals = fits.filter((fit) => mayRival(fit, fits[0]));
    const [plainest] = rivals.toSorted((a, b) => a.oddness - b.oddness || a.spread - b.spread);
    return this.distinct([this.polished(this.leaderOf(fits)), plainest, ...rivals], ONE_FIT * radius);
  }

  /** Of the fits that cost about as little as the first, or lay the old shape as it does, the one that lays it nearest. */
  private leaderOf(fits: Fit[]): Fit {
    const [best] = fits;
    const stepsOf = (ratio: number, step: number): number => Math.trunc(Math.log(ratio) / Math.log(step));
    const farther = (fit: Fit): number => stepsOf(spreadOf(fit) / spreadOf(best), AS_NEAR);
    const costlier = (fit: Fit): number => stepsOf(costOf(fit) / costOf(best), AS_CHEAP);
    const nearest = fits
      .toSorted((a, b) => farther(a) - farther(b) || costlier(a) - costlier(b) || turnOf(a.move) - turnOf(b.move))
      .find((fit) => costOf(fit) <= NEARLY_AS_CHEAP * costOf(best) || this.judge.layAlike(fit.move, best.move));
    return nearest ?? best;
  }

  /** Refines a fit with more samples, unless that makes it worse. A near quarter turn is tried exact, as it was mostly meant. */
  private polished(rough: Fit): Fit {
    const reach = 4 * this.tolerance;
    const many = firstOf(this.old.samples, POLISHING);
    const moves = [this.refined(rough.move, many, reach)];
    const [fine] = moves;
    const turn = fine.map((value, at) => (at < 12 ? Math.round(value) + 0 : Number(at === 15)));
    const centroid = centroidOf(this.old.version.solid);
    if (turn.every((value, at) => at >= 12 || Math.abs(value - fine[at]) <= NEARLY_SQUARE))
      moves.unshift(this.refined(turnedOnto(centroid, turn, project(fine, centroid)), many, reach, false));
    const fits = moves.map((move) => this.judge.fitOf({ ...rough, move }));
    const isBetter = (fit: Fit): boolean =>
      this.areAlike(fit.move, rough.move, this.tolerance / 2) ||
      (fit.spread <= AS_NEAR * rough.spread && costOf(fit) < costOf(rough));
    return fits.find(isBetter) ?? rough;
  }

  /** Whether two moves take each corner of the old model's box to within a span of one place. */
  private areAlike(a: Matrix, b: Matrix, span: number): boolean {
    return (
      Math.abs(a[0] - b[0]) + Math.abs(a[5] - b[5]) + Math.abs(a[1] - b[1]) < SIMILAR_TURN &&
      this.corners.every((corner) => distance(project(a, corner), project(b, corner)) < span)
    );
  }

  /**
   * A part that was made wider fits at one side or the other, and refining finds only the nearer. So the faces that
   * miss a parallel one vote for the slide that would close their gap, for as long as the winner fits better.
   */
  private slid(fit: Fit): Fit {
    const { nearest } = this.now.version;
    const votes = new Map<string, { slide: Vec3; weight: number }>();
    for (const { point, triangle, weight } of fit.misfit > SAMPLING_ERROR ? this.old.inOrder : []) {
      const from = project(fit.move, point);
      const normal = this.old.version.normalOf(triangle, fit.move);
      nearest.find(from, this.tolerance);
      const slide = scaled(normal, dot(subtract(nearest.point, from), normal));
      if (
        length(slide) <= this.tolerance ||
        Math.abs(dot(normal, this.now.version.normalOf(nearest.triangle))) < PARALLEL
      )
        continue;
      const key = slide.map((part) => Math.round(part / this.tolerance)).join();
      votes.set(key, { slide, weight: weight + (votes.get(key)?.weight ?? 0) });
    }
    for (const { slide } of [...votes.values()].sort((a, b) => b.weight - a.weight).slice(0, MOST_SLIDES)) {
      const other = this.judge.fitOf(
        { ...fit, move: chain(fit.move, translation(slide)) },
        (sofar) => costOf(sofar) > costOf(fit),
      );
      if (!mayRival(fit, other)) return this.slid(other);
    }
    return fit;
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
    const { radius, tolerance } = this;
    const [old, now] = [this.old.version, this.now.version];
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
        const normal = now.normalOf(nearest.triangle);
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
