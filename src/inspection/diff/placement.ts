// Decides whether the old model was moved: only if a move fits clearly better than no move does.

import type { Progress } from "../../base/progress.js";
import { centreOf, cornersOf, radiusOf } from "../../geometry/box.js";
import { chain, identity, inverse, type Matrix, project, translation } from "../../geometry/matrix.js";
import { distance, subtract, type Vec3 } from "../../geometry/vector.js";
import { Aligner } from "./align.js";
import { Changes } from "./changes.js";
import { BEYOND_CHANCE, type Fit, Judge } from "./fit.js";
import { STAYING, skewOf, turnOf } from "./guesses.js";
import type { Rules } from "./meshing.js";
import type { Version } from "./version.js";

export interface Placement {
  move: Matrix | null;
  changes: Changes;
}

/** Two models are versions of one thing if they roughly fit, or a move lays this share of their surface within that share of the radius. */
const RELATED = 1 / 3;
const NEAR = 0.02;
/** A model that is this many times smaller, as one in metres is, would fit anywhere on the other. */
const MOST_UNLIKE = 100;
/** With less than this share unmatched, they are near twins. */
const NEAR_TWINS = 0.25;
/** A turn on the spot, or a move that does not make near twins of them, may widen the widest gap by this factor at the most. */
const WIDENING = 1.25;
/** A move must match this many times as much as it unmatches, and far more for near twins. */
const WORTH_MOVING = 3;
/** Samples make costs unsure by nearly this factor. */
const CLEARLY_CHEAPER = 0.9;
/** What `turnOf` gives for a tenth of a degree. */
const NO_TURN = 3e-6;
/** A symmetric part fits in several ways that samples cannot tell apart. So many are compared in full, if they miss under that share. */
const MOST_COMPARED = 4;
const SAMPLING_ERROR = 0.01;

export function placed(old: Version, now: Version, rules: Rules, progress: Progress): Placement {
  const placedBy = (move: Matrix | null): Placement => ({
    move,
    changes: new Changes(old, now, move, rules, progress),
  });
  const judge = new Judge(old, now, rules.floor);
  const staying = judge.fitOf({ move: identity(), doubt: STAYING });
  const inPlace = judge.misfitOf(staying) < NEAR_TWINS ? placedBy(null) : null;
  if (inPlace?.changes.area === 0) return inPlace;

  const radii = [old, now].map(({ solid }) => radiusOf(solid.box));
  const fits = Math.max(...radii) > MOST_UNLIKE * Math.min(...radii) ? [] : new Aligner(judge, progress).bestFits();
  // A part that was turned and grew fits as well by either end, and only one of those stayed where it was.
  const isOtherEnd = (fit: Fit): boolean =>
    !isShift(fit.move) && isShift(chain(inverse(fits[0].move), fit.move)) && CLEARLY_CHEAPER * fit.cost < fits[0].cost;
  const isWorthwhile = (fit: Fit): boolean =>
    mayBeMove(judge, fit) && (isClearGain(judge, fit, staying) || isTurnOnSpot(judge, fit, staying));
  const first = fits.find((fit, i) => (i === 0 || isOtherEnd(fit)) && isWorthwhile(fit));
  if (!first) return inPlace ?? placedBy(null);
  const best = placedBy(first.move);
  // Half a facet's turn would pass a round part's new size off as meshing.
  if (judge.layAlike(first.move, staying.move) && (best.changes.area > 0 || best.changes.meshDeviation()))
    return inPlace ?? placedBy(null);
  const rivals = fits.filter((fit) => best.changes.area > 0 && judge.misfitOf(fit) < SAMPLING_ERROR);
  for (const { move } of rivals.filter(({ move }) => !judge.layAlike(move, first.move)).slice(0, MOST_COMPARED)) {
    const rival = placedBy(move);
    if (rival.changes.area === 0) return rival;
  }
  return best;
}

const widens = (fit: Fit, staying: Fit): boolean => Math.max(...fit.gaps) >= WIDENING * Math.max(...staying.gaps);

const isShift = (move: Matrix): boolean => turnOf(move) < NO_TURN;

/** Whether a fit goes anywhere, and shows that the two models are versions of one thing. */
function mayBeMove(judge: Judge, fit: Fit): boolean {
  const { old, now, tolerance } = judge;
  // A slighter move could only share a small edit between two sides, and hide it under the floor.
  const isDisplaced = (corner: Vec3): boolean =>
    distance(project(fit.move, corner), corner) > tolerance + old.resolution;
  const near = Math.max(tolerance, NEAR * radiusOf(now.solid.box));
  return (
    cornersOf(old.solid.box).some(isDisplaced) && (judge.misfitOf(fit, near) < 1 - RELATED || judge.fitsRoughly(fit))
  );
}

function isClearGain(judge: Judge, fit: Fit, staying: Fit): boolean {
  const lost = judge.matchedOnlyBy(staying, fit);
  // Surfaces that only cross have a few samples in common.
  const worth = judge.misfitOf(staying) < NEAR_TWINS ? BEYOND_CHANCE * lost : WORTH_MOVING * (lost - SAMPLING_ERROR);
  return (
    judge.beats(fit, staying) &&
    (judge.misfitOf(fit) < NEAR_TWINS || !widens(fit, staying)) &&
    judge.matchedOnlyBy(fit, staying) >= worth &&
    // A part that grew from its middle is matched as well by a shift either way.
    (!isShift(fit.move) || fit.cost < CLEARLY_CHEAPER * judge.fitOf({ ...fit, move: inverse(fit.move) }).cost)
  );
}

/** A part that was turned on the spot matches much of itself as it lies, so only small features may tell of the turn. */
function isTurnOnSpot(judge: Judge, fit: Fit, staying: Fit): boolean {
  const middle = centreOf(judge.old.solid.box);
  // A turn that a symmetric part does not show is only a shift.
  const shift = translation(subtract(project(fit.move, middle), middle));
  return (
    skewOf(fit.move) === 0 && judge.addsTo(fit, staying) && !widens(fit, staying) && !judge.layAlike(fit.move, shift)
  );
}
