// Finds the rigid moves that take one version of a part nearest onto another. The best guesses are refined by
// iterating closest points.

import { degrees } from "../../base/arithmetic.js";
import type { Progress } from "../../base/progress.js";
import { cornersOf, radiusOf } from "../../geometry/box.js";
import { chain, identity, inverse, type Matrix, project, rotationAbout, translation } from "../../geometry/matrix.js";
import { centroidOf } from "../../geometry/mesh/shells.js";
import { LeastSquares } from "../../geometry/solve.js";
import {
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
import { placedBox } from "../../model/model.js";
import { guessesFor, turnedOnto, turnOf } from "./guesses.js";
import { bestGuesses, LEAST_REFINED, MOST_REFINED } from "./heats.js";
import { isWithinMeshing, meshingErrorOf, PARALLEL } from "./meshing.js";
import { firstOf, SAMPLING_ERROR, type Sample, samplesOn } from "./samples.js";
import { Face, type Version } from "./version.js";

/** Misfits that differ by under half of one part in this many are equal, and the smaller turn wins. */
const MISFIT_GRAINS = 1e5;
/** A turn whose matrix is within this of whole numbers, about 0.6°, is tried as exact quarter turns. */
const NEARLY_SQUARE = 1e-2;
/** Turns whose matrices differ by more than this in three entries are distinct, and need no costlier test. */
const SIMILAR_TURN = 0.1;
/** As a share of a search's reach. A search that finds nothing returns its reach, give or take rounding. */
const NOTHING_FOUND = 0.99;
/** Each round of refining looks this share as far as the one before. */
const NARROWING = 0.6;
/** A weak pull towards no move, which holds still what the faces leave free, such as a turn about a cylinder. */
const DAMPING = 0.01;

/** So many of the best fits are slid, each in so many ways. */
const MOST_SLID = 2;
const MOST_SLIDES = 6;

/** A move, and about what share of the two surfaces it leaves unmatched. */
export interface Alignment {
  move: Matrix;
  misfit: number;
}

/** The samples that judge a move. */
const JUDGING = 2000;
/** Those that polish the chosen one. */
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
/** A fit is clearly nearer than another if its widest gap is under this share of that one's. */
const CLEARLY_NEARER = 0.75;
/** The most misfit that is about as good as one: a quarter more is unmatched, and at most a tenth less is matched. */
const comparableWith = (misfit: number): number => Math.min(1.25 * misfit, 1 - 0.9 * (1 - misfit));
/** The cosine within which a sample is drawn to a face. */
const FACING_ALIKE = 0.7;

export class Aligner {
  private readonly oldSamples: Sample[];
  private readonly newSamples: Sample[];
  private readonly judges: Sample[][];
  private readonly radius: number;
  private readonly corners: Vec3[];

  constructor(
    private readonly old: Version,
    private readonly now: Version,
    private readonly tolerance: number,
  ) {
    [this.oldSamples, this.newSamples] = [old, now].map(({ solid, exposure }) => {
      const all = samplesOn(solid, JUDGING);
      const open = all.filter(({ triangle }) => exposure.openShareOf(triangle) > 0.5);
      return open.length > 0 ? open : all;
    });
    this.judges = [firstOf(this.oldSamples), firstOf(this.newSamples)];
    this.radius = radiusOf(now.solid.box);
    this.corners = cornersOf(old.solid.box);
  }

  /** How badly a move fits the old model onto the new. It stops counting at `enough`. */
  misfitOf(move: Matrix, enough = Infinity): number {
    const { old, now } = this;
    const [oldSamples, newSamples] = this.judges;
    const back = inverse(move);
    let sum = 0;
    for (let i = 0; i < Math.max(oldSamples.length, newSamples.length) && sum <= enough; i++)
      sum +=
        (this.unmatchedShare(old, oldSamples[i], move, now) + this.unmatchedShare(now, newSamples[i], back, old)) / 2;
    return sum;
  }

  /** Whether a move takes the old shape onto itself, as a turn of a round part about its own axis does. */
  isSymmetry(move: Matrix): boolean {
    return this.judges[0].every((sample) => this.unmatchedShare(this.old, sample, move, this.old) === 0);
  }

  /** The moves that fit as well as any, the best first. */
  bestFits(enough: number, progress: Progress): Alignment[] {
    const { old, now, oldSamples, newSamples, radius, tolerance } = this;
    const all = guessesFor(
      { solid: old.solid, samples: oldSamples },
      { solid: now.solid, samples: newSamples },
      tolerance,
    );
    const guesses = this.distinct(
      all.map((move) => ({ move })),
      tolerance,
    ).map(({ move }) => move);
    const { contenders, centred } = bestGuesses(guesses, { old, now, samples: oldSamples, tolerance }, progress);
    const few = firstOf(oldSamples, REFINING);
    let least = enough;
    const fits: Alignment[] = [];
    for (const [i, move] of contenders.entries()) {
      progress("aligning", (1 + i / MOST_REFINED) / 2);
      // A guess from flat faces is true already, and what was remodelled would only pull it askew.
      const near = this.refined(move, few, 4 * tolerance);
      const wide = i < LEAST_REFINED ? [this.refined(move, few, radius / 8)] : [];
      for (const tried of [near, ...wide, ...(move === centred ? [move] : [])]) {
        // Many guesses end at one move, which is judged once.
        if (fits.some((fit) => this.areAlike(fit.move, tried, SETTLED * tolerance))) continue;
        const misfit = this.misfitOf(tried, Math.max(least + SAMPLING_ERROR, comparableWith(least)));
        least = Math.min(least, misfit);
        fits.push({ move: tried, misfit });
      }
    }
    const nearest = fits.toSorted((a, b) => a.misfit - b.misfit);
    fits.push(
      ...this.distinct(nearest, ONE_FIT * radius)
        .slice(0, MOST_SLID)
        .map((fit) => this.slid(fit)),
    );
    const square = this.withoutAskew(fits, Math.min(least, ...fits.map(({ misfit }) => misfit)));
    least = Math.min(enough, ...square.map(({ misfit }) => misfit));
    const best = square.filter(({ misfit }) => misfit <= least + SAMPLING_ERROR);
    return this.distinct(
      best.sort((a, b) => Math.round(MISFIT_GRAINS * (a.misfit - b.misfit)) || turnOf(a.move) - turnOf(b.move)),
      ONE_FIT * radius,
    );
  }

  /**
   * Refines the chosen move with more samples. A near quarter turn is made exact if that fits as well, since it was
   * nearly always meant so.
   */
  polished(rough: Matrix): Matrix {
    const reach = 4 * this.tolerance;
    const many = firstOf(this.oldSamples, POLISHING);
    const fine = this.refined(rough, many, reach);
    if (!this.areAlike(rough, fine, this.tolerance)) {
      const both = [fine, rough].map((move) => ({ move, misfit: this.misfitOf(move) }));
      if (this.withoutAskew(both, both[0].misfit)[0].move === rough) return rough;
    }
    const turn = fine.map((value, at) => (at < 12 ? Math.round(value) + 0 : Number(at === 15)));
    if (turn.some((value, at) => at < 12 && Math.abs(value - fine[at]) > NEARLY_SQUARE)) return fine;
    const centroid = centroidOf(this.old.solid);
    const squared = this.refined(turnedOnto(centroid, turn, project(fine, centroid)), many, reach, false);
    return this.misfitOf(squared) <= this.misfitOf(fine) ? squared : fine;
  }

  /**
   * Laid askew, a face that has moved crosses its old place, and a strip of it matches by chance. So of the fits that
   * match about as much, those go that leave the surfaces clearly farther apart than another does.
   */
  private withoutAskew(fits: Alignment[], least: number): Alignment[] {
    const rivals = fits.filter(({ misfit }) => least > 0 && misfit <= comparableWith(least));
    if (rivals.length < 2) return fits;
    const gaps = rivals.map(({ move }) =>
      this.oldSamples.reduce(
        (most, { point }) => Math.max(most, this.now.nearest.find(project(move, point), most)),
        this.tolerance,
      ),
    );
    const askew = new Set(rivals.filter((_, i) => CLEARLY_NEARER * gaps[i] > Math.min(...gaps)));
    return fits.filter((fit) => !askew.has(fit));
  }

  /** A move that lays the two boxes middle on middle, or side on side, along each axis where that is only a little from this one. */
  flushed(move: Matrix): Matrix {
    const from = placedBox(this.old.solid, move);
    const to = this.now.solid.box;
    const shiftAlong = (axis: Axis): number => {
      const [low, high] = [to.min[axis] - from.min[axis], to.max[axis] - from.max[axis]];
      const shifts = [(low + high) / 2, low, high];
      const within = (reach: number): number | undefined => shifts.find((shift) => Math.abs(shift) < reach);
      return within(this.tolerance) ?? within(ONE_FIT * this.radius) ?? 0;
    };
    const flush = chain(move, translation([shiftAlong(0), shiftAlong(1), shiftAlong(2)]));
    return this.areAlike(move, flush, this.tolerance) || this.misfitOf(flush) > this.misfitOf(move) + SAMPLING_ERROR
      ? move
      : flush;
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
  private slid(fit: Alignment): Alignment {
    const { nearest } = this.now;
    const votes = new Map<string, { slide: Vec3; weight: number }>();
    for (const { point, triangle, weight } of fit.misfit > SAMPLING_ERROR ? this.judges[0] : []) {
      const from = project(fit.move, point);
      const normal = this.old.normalOf(triangle, fit.move);
      nearest.find(from, this.tolerance);
      const slide = scaled(normal, dot(subtract(nearest.point, from), normal));
      if (length(slide) <= this.tolerance || Math.abs(dot(normal, this.now.normalOf(nearest.triangle))) < PARALLEL)
        continue;
      const key = slide.map((part) => Math.round(part / this.tolerance)).join();
      votes.set(key, { slide, weight: weight + (votes.get(key)?.weight ?? 0) });
    }
    for (const { slide } of [...votes.values()].sort((a, b) => b.weight - a.weight).slice(0, MOST_SLIDES)) {
      const move = chain(fit.move, translation(slide));
      const misfit = this.misfitOf(move, fit.misfit);
      if (misfit < fit.misfit - SAMPLING_ERROR) return this.slid({ move, misfit });
    }
    return fit;
  }

  private distinct<Item extends { move: Matrix }>(items: Item[], span: number): Item[] {
    const kept: Item[] = [];
    for (const item of items) if (!kept.some(({ move }) => this.areAlike(move, item.move, span))) kept.push(item);
    return kept;
  }

  private unmatchedShare(own: Version, sample: Sample | undefined, move: Matrix, other: Version): number {
    if (!sample) return 0;
    const point = project(move, sample.point);
    // Equal meshes never need their chord errors.
    if (other.nearest.find(point, this.tolerance, 2 * this.tolerance) <= this.tolerance) return 0;
    return isWithinMeshing(point, new Face(own, sample.triangle, move), other, this.tolerance) ? 0 : sample.weight;
  }

  /**
   * Improves a move by point-to-plane ICP, which draws each sample to the plane of its nearest face. Samples out of
   * reach count little, and the reach shrinks.
   */
  private refined(guess: Matrix, samples: Sample[], reach: number, mayTurn = true): Matrix {
    const { old, now, radius, tolerance } = this;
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
        const far =
          4 *
          Math.max(scale, old.chordErrors.rimErrorOf(sample.triangle), now.chordErrors.rimErrorOf(nearest.triangle));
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
