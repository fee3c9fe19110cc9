// Decides whether the old model was moved: only if a move fits clearly better than no move does.

import type { Progress } from "../../base/progress.js";
import { cornersOf, radiusOf } from "../../geometry/box.js";
import { identity, type Matrix, project } from "../../geometry/matrix.js";
import { distance } from "../../geometry/vector.js";
import { Aligner } from "./align.js";
import { Changes } from "./changes.js";
import { BEYOND_CHANCE, EVENED, type Fit, Judge } from "./fit.js";
import { STAYING, skewOf } from "./guesses.js";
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
/** A move that does not make near twins of them may widen the widest gap by this factor at the most. */
const WIDENING = 1.25;
/** A move must match this many times as much as it unmatches, and far more for near twins. */
const WORTH_MOVING = 3;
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
  if (Math.max(...radii) > MOST_UNLIKE * Math.min(...radii)) return inPlace ?? placedBy(null);
  const near = Math.max(rules.floor, NEAR * radii[1]);
  // A slighter move could only share a small edit between two sides, and hide it under the floor.
  const goesAnywhere = ({ move }: Fit): boolean =>
    cornersOf(old.solid.box).some((corner) => distance(project(move, corner), corner) > rules.floor + old.resolution);
  // A part that was turned over on the spot matches much of itself as it lies.
  const isPlainAndClose = ({ move, spread }: Fit): boolean => skewOf(move) === 0 && spread < EVENED * staying.spread;
  // Surfaces that only cross have a few samples in common.
  const worthOf = (fit: Fit, lost: number): number =>
    inPlace && !isPlainAndClose(fit) ? BEYOND_CHANCE * lost : WORTH_MOVING * (lost - SAMPLING_ERROR);
  const isWorthwhile = (fit: Fit): boolean =>
    goesAnywhere(fit) &&
    (judge.misfitOf(fit, near) < 1 - RELATED || judge.fitsRoughly(fit)) &&
    judge.beats(fit, staying) &&
    (judge.misfitOf(fit) < NEAR_TWINS || Math.max(...fit.gaps) < WIDENING * Math.max(...staying.gaps)) &&
    judge.matchedOnlyBy(fit, staying) >= worthOf(fit, judge.matchedOnlyBy(staying, fit));
  const [first, ...others] = new Aligner(judge, progress).bestFits();
  if (!isWorthwhile(first)) return inPlace ?? placedBy(null);
  const best = placedBy(first.move);
  // Half a facet's turn would pass a round part's new size off as meshing.
  if (judge.layAlike(first.move, staying.move) && (best.changes.area > 0 || best.changes.meshDeviation()))
    return inPlace ?? placedBy(null);
  const rivals = others.filter((fit) => best.changes.area > 0 && judge.misfitOf(fit) < SAMPLING_ERROR);
  for (const { move } of rivals.filter(({ move }) => !judge.layAlike(move, first.move)).slice(0, MOST_COMPARED)) {
    const rival = placedBy(move);
    if (rival.changes.area === 0) return rival;
  }
  return best;
}
