// Decides whether the old model was moved: only if a move leaves clearly less changed than no move does.

import type { Progress } from "../../base/progress.js";
import { centreOf, cornersOf, radiusOf } from "../../geometry/box.js";
import { type Matrix, project } from "../../geometry/matrix.js";
import { areaOf } from "../../geometry/mesh/shells.js";
import { distance } from "../../geometry/vector.js";
import { Aligner } from "./align.js";
import { Changes, type Side } from "./changes.js";
import { Judge, STAYING, turnOf } from "./fit.js";
import type { Rules } from "./meshing.js";
import { withSamples } from "./samples.js";

export interface Placement {
  move: Matrix | null;
  changes: Changes;
}

/** A move counts if it leaves under this share of the change. */
const CLEARLY_LESS = 0.5;
/** It also counts if it matches this many times as much. */
const CLEARLY_MORE = 2;
/** With more than this share of their surface unmatched, two models are different things. */
const UNRELATED = 0.8;
/** With less than this share unmatched, they are near twins. */
const NEAR_TWINS = 0.25;
/** A sampled misfit of near twins may be too large by this factor. */
const DOUBT = 1.5;
/** A symmetric part fits in several ways that samples cannot tell apart. So many are compared in full. */
const MOST_COMPARED = 4;
/** As a share of the radius. A turn that moves the middle by less is about the part's own axis. */
const ON_THE_SPOT = 0.01;

export function placed(old: Side, now: Side, rules: Rules, progress: Progress): Placement {
  const changesAfter = (move: Matrix | null): Changes => new Changes(old, now, move, rules, progress);
  const [from, to] = [old.version, now.version].map(withSamples);
  const judge = new Judge(from, to, rules.floor);
  const { misfit } = judge.fitOf(STAYING);
  // Between near twins the samples are too few to judge, so staying put is measured in full.
  const inPlace = misfit < NEAR_TWINS ? changesAfter(null) : null;
  const unmoved = (): Placement => ({ move: null, changes: inPlace ?? changesAfter(null) });
  if (inPlace?.area === 0) return unmoved();

  const enough = Math.min(UNRELATED, Math.max(CLEARLY_LESS * misfit, 1 - CLEARLY_MORE * (1 - misfit)));
  const fits = new Aligner(judge, progress).bestFits();
  if (fits.every((fit) => fit.misfit > (inPlace ? DOUBT * enough : enough))) return unmoved();
  const whole = areaOf(old.version.solid) + areaOf(now.version.solid);
  let best = { ...fits[0], changes: changesAfter(fits[0].move) };
  for (const fit of fits.slice(1, MOST_COMPARED)) {
    const { area } = best.changes;
    // Half a facet's turn would pass a round part's new size off as meshing.
    if (area === 0 || area > NEAR_TWINS * whole || judge.layAlike(fit.move, best.move)) continue;
    const changes = changesAfter(fit.move);
    if (changes.area * fit.handicap < area * best.handicap) best = { ...fit, changes };
  }
  const { move, changes } = best;
  if (judge.layAlike(move, STAYING.move) && (changes.area > 0 || changes.meshDeviation())) return unmoved();
  // A move that is as small as an edit under the cap only trades one side of that edit for the other.
  const { box } = old.version.solid;
  const isSlight = cornersOf(box).every((corner) => distance(corner, project(move, corner)) < (rules.cap ?? 0));
  if (isSlight && changes.area > 0) return unmoved();
  if (!inPlace) return best;
  // A round part whose holes were moved fits nearly as well when it is turned, with its keyway moved instead.
  const isSpin =
    turnOf(move) * radiusOf(box) ** 2 > rules.floor ** 2 &&
    distance(centreOf(box), project(move, centreOf(box))) < ON_THE_SPOT * radiusOf(box);
  return changes.area === 0 || (!isSpin && changes.area < CLEARLY_LESS * inPlace.area) ? best : unmoved();
}
