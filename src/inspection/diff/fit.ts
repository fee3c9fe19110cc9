// How well a move lays the old model on the new, judged by samples of both surfaces.

import { clamp } from "../../base/arithmetic.js";
import { radiusOf } from "../../geometry/box.js";
import { chain, inverse, type Matrix, project } from "../../geometry/matrix.js";
import { FLAT } from "./curves.js";
import { type Guess, STAYING, skewOf, turnOf } from "./guesses.js";
import { isWithinMeshing } from "./meshing.js";
import { firstOf, type Sample } from "./samples.js";
import { Face, type Version } from "./version.js";

export interface Fit extends Guess {
  /** How far each sample is from the other surface. What meshing explains counts as the tolerance at the most. */
  gaps: Float64Array;
  /** The mean square of the gaps, whatever explains them. */
  spread: number;
  cost: number;
}

/** As a share of the radius. Any wider gap counts as this, or an arm that grew would be shared between its two ends. */
const FAR = 1 / 8;
/** In tolerances. A narrower gap is as good as none. */
const EXACT = 0.25;
/** Laid to one side, a part that has grown matches along a strip. So the mean square of the gaps counts, to this power. */
const SPREAD_POWER = 0.25;
/** Of two moves that fit alike, the lesser turn is cheaper by up to four times this share. */
const TURN_COST = 0.02;
/** A move is given up once it costs this many times as much as the cheapest so far, and that much more. */
const HOPELESS = 2;
const SLACK = 0.1;
/** A move beats another if it narrows gaps by this many times as much as it widens others. A more doubtful one needs the second. */
const GAIN = 1.15;
const CLEAR_GAIN = 2;
/** Two models roughly fit if no more than the second share of them is past the first share of the widest gap that counts. */
const ROUGHLY = 0.9;
const ROUGH_MISFIT = 0.1;
/** Evening out the gaps leaves at least this share of their mean square. */
const EVENED = 1 / 9;
/** A more doubtful move must then match this share of what is unmatched, or leave no more than that share. */
const LEAST_MATCH = 0.2;
/** Surfaces seldom match by chance, so a move that matches this many times as much as it unmatches is a true one. */
export const BEYOND_CHANCE = 20;
/** A smaller share of the surfaces is only a sample or two. */
const LEAST_FEATURE = 0.001;
/** An edit may unmatch a little of what lies in place, so a true turn need only match this many times as much. */
const MOSTLY_ADDS = 5;

export class Judge {
  /** Those of the old version, and then those of the new. */
  private readonly samples: Sample[];
  private readonly oldCount: number;
  private readonly far: number;
  private cheapest = Infinity;

  /** Where only `count` samples are taken they weigh alike, which favours the small features that tell one end of a part from the other. */
  constructor(
    readonly old: Version,
    readonly now: Version,
    readonly tolerance: number,
    count?: number,
  ) {
    const [before, after] = [old, now].map(({ samples }) => firstOf(samples, count));
    this.samples = [...before, ...after].map((each) => ({ ...each, weight: (count ? 1 / count : each.weight) / 2 }));
    this.oldCount = before.length;
    this.far = Math.max(2 * tolerance, FAR * radiusOf(now.solid.box));
  }

  /** The cost grows with the logarithm of each gap, so an exact match counts most. It is endless once it is past `limit`, or hopeless. */
  fitOf({ move, doubt }: Guess, limit = Infinity): Fit {
    const most = Math.min(limit, HOPELESS * this.cheapest + SLACK);
    const { old, now, samples, tolerance, far } = this;
    const back = inverse(move);
    const least = EXACT * tolerance;
    const gaps = new Float64Array(samples.length);
    let [logarithms, squares, cost] = [0, 0, 0];
    for (let i = 0; i < samples.length && cost <= most; i++) {
      const { point, triangle, weight } = samples[i];
      const [own, onto, other] = i < this.oldCount ? [old, move, now] : [now, back, old];
      const place = project(onto, point);
      const gap = other.nearest.find(place, least, far);
      const face = new Face(own, triangle, onto);
      // A flat face has a chord error where a curve runs into it, which must not excuse a tilt.
      const areFlat = (theirs: number): boolean => Math.max(face.kind, other.curves.kindOf(theirs)) <= FLAT;
      // Equal meshes never need their chord errors.
      const isMeshing = gap > tolerance && isWithinMeshing(place, face, other, tolerance, areFlat);
      gaps[i] = clamp(gap, least, isMeshing ? tolerance : far);
      logarithms += weight * Math.log(gaps[i] / least);
      squares += weight * (gap / least) ** 2;
      cost = (TURN_COST + logarithms) * (1 + squares) ** SPREAD_POWER * (1 + TURN_COST * turnOf(move));
    }
    this.cheapest = Math.min(this.cheapest, cost);
    return { move, doubt, gaps, spread: 1 + squares, cost: cost <= most ? cost : Infinity };
  }

  /** The sum of a value over the samples, each weighed by its share of the two surfaces. */
  sum(valueAt: (sample: number) => number | boolean): number {
    return this.samples.reduce((sum, { weight }, i) => sum + weight * Number(valueAt(i)), 0);
  }

  /** The share of the surfaces that a move leaves farther apart than this. */
  misfitOf({ gaps }: Fit, allowed = this.tolerance): number {
    return this.sum((i) => gaps[i] > allowed);
  }

  fitsRoughly(fit: Fit): boolean {
    return this.misfitOf(fit, ROUGHLY * this.far) <= ROUGH_MISFIT;
  }

  /** What meshing explains is no match here, since a coarse curve explains much by chance. */
  matchedOnlyBy(fit: Fit, other: Fit, firstSample = 0): number {
    return this.sum((i) => i >= firstSample && fit.gaps[i] < this.tolerance && other.gaps[i] > this.tolerance);
  }

  /** Whether a move matches more of the new model than another, and little less. A turn swaps the old one's faces, so those tell nothing. */
  addsTo(fit: Fit, other: Fit): boolean {
    const [won, lost] = [this.matchedOnlyBy(fit, other, this.oldCount), this.matchedOnlyBy(other, fit, this.oldCount)];
    return won > Math.max(LEAST_FEATURE, MOSTLY_ADDS * lost);
  }

  /** A move that only trades one side of an edit for the other gains as much as it loses, however much it then matches. */
  beats(fit: Fit, other: Fit): boolean {
    const gainOf = (a: Fit, b: Fit): number =>
      this.sum((i) => Math.max(0, b.gaps[i] - Math.max(a.gaps[i], this.tolerance)));
    const [gain, loss] = [gainOf(fit, other), gainOf(other, fit)];
    if (fit.doubt <= other.doubt) return gain > GAIN * loss;
    const matched = this.matchedOnlyBy(fit, other);
    // A slight turn narrows and widens the gaps of what was remodelled alike, which would drown what it matches.
    // A turn that leaves wider gaps than no move does has only laid the part against one side of an edit.
    const isSureTurn =
      skewOf(fit.move) > skewOf(other.move) &&
      (other.doubt !== STAYING || fit.spread < other.spread) &&
      matched > Math.max(LEAST_MATCH, BEYOND_CHANCE * this.matchedOnlyBy(other, fit));
    // Where they roughly fit already, a tilt or a shift can halve the gaps of any edit, and match nothing.
    const isRough = this.fitsRoughly(other) && fit.spread > EVENED * other.spread;
    const share = LEAST_MATCH * this.misfitOf(other);
    const onlyEvensOut = isRough && matched <= share && this.misfitOf(fit) > share;
    return isSureTurn || (gain > CLEAR_GAIN * loss && !onlyEvensOut);
  }

  /** Whether two moves lay the old shape alike, as they do if they differ by a turn of a round part about its own axis. */
  layAlike(a: Matrix, b: Matrix): boolean {
    const { old } = this;
    const move = chain(a, inverse(b));
    return this.samples
      .slice(0, this.oldCount)
      .every(({ point, triangle }) =>
        isWithinMeshing(project(move, point), new Face(old, triangle, move), old, this.tolerance),
      );
  }
}
