// Decides whether the old model was moved: only if a move leaves clearly less changed than no move does.

import type { Progress } from "../../base/progress.js";
import { centreOf, radiusOf } from "../../geometry/box.js";
import { chain, identity, inverse, type Matrix, project, translation } from "../../geometry/matrix.js";
import { centroidOf } from "../../geometry/mesh/shells.js";
import { distance, scaled, subtract } from "../../geometry/vector.js";
import { Aligner, type Alignment } from "./align.js";
import { Changes, type Side } from "./changes.js";
import { turnOf } from "./guesses.js";
import type { Rules } from "./meshing.js";

export interface Placement {
  move: Matrix | null;
  changes: Changes;
}

type Moved = Placement & { move: Matrix };

const isExact = ({ area, meshDeviation }: Changes): boolean => area === 0 && meshDeviation === 0;

/** A move counts if it leaves under this share of the change. */
const CLEARLY_LESS = 0.5;
/** It also counts if it matches this many times as much. */
const CLEARLY_MORE = 2;
/** With more than this share of their surface unmatched, two models are different things. */
const UNRELATED = 0.8;
/** With less than this share unmatched, they are near twins. */
const NEAR_TWINS = 0.25;
/** A symmetric part fits in several ways that samples cannot tell apart. So many are compared in full. */
const MOST_COMPARED = 4;
/** Changed areas within this share of each other are equal, and then the lesser turn wins. */
const ALIKE = 0.01;

/** Where a round part has grown, a shift to one side hides a little of that. It counts if it leaves under this share of the change. */
const OFF_CENTRE = 0.9;

/** As a share of the radius. A turn that moves the middle by less is about the part's own axis. */
const ON_THE_SPOT = 0.01;

export function placed(old: Side, now: Side, rules: Rules, progress: Progress): Placement {
  let inPlace: Placement | undefined;
  const unmoved = (): Placement => {
    inPlace ??= { move: null, changes: new Changes(old, now, null, rules, progress) };
    return inPlace;
  };
  const aligner = new Aligner(old.version, now.version, rules.floor);
  const misfit = aligner.misfitOf(identity());
  if (misfit < NEAR_TWINS && unmoved().changes.area === 0) return unmoved();

  const enough = Math.min(UNRELATED, Math.max(CLEARLY_LESS * misfit, 1 - CLEARLY_MORE * (1 - misfit)));
  const most = enough * (1 + Number(misfit < NEAR_TWINS) / 2);
  const fits = aligner.bestFits(enough, progress).filter((fit) => fit.misfit <= most);
  const movedBy = (move: Matrix): Moved => ({ move, changes: new Changes(old, now, move, rules, progress) });
  let best: Moved | undefined;
  // Where only one is compared, it is the least turn that lays the old shape as the best fit does.
  const isLikeBest = ({ move }: Alignment): boolean => aligner.isSymmetry(chain(move, inverse(fits[0].move)));
  const compared =
    fits.length === 0 || fits[0].misfit < NEAR_TWINS
      ? fits.slice(0, MOST_COMPARED)
      : [fits.toSorted((a, b) => turnOf(a.move) - turnOf(b.move)).find(isLikeBest) ?? fits[0]];
  for (const fit of compared) {
    const { move, changes } = movedBy(aligner.polished(fit.move));
    // Half a facet's turn would pass a round part's new size off as meshing.
    if (!isExact(changes) && aligner.isSymmetry(move)) continue;
    const gain = best ? best.changes.area - changes.area : Infinity;
    if (!best || gain > ALIKE * changes.area || (gain >= -ALIKE * changes.area && turnOf(move) < turnOf(best.move)))
      best = { move, changes };
    if (changes.area === 0) break;
  }
  const { box } = old.version.solid;
  const isTurn = (move: Matrix): boolean => turnOf(move) * radiusOf(box) ** 2 > rules.floor ** 2;
  if (best && !isExact(best.changes) && isTurn(best.move)) {
    // A turn that takes the old shape onto itself says nothing, so a shift stands for it.
    const [from, to] = [old, now].map(({ version }) => centroidOf(version.solid));
    const shift = subtract(project(best.move, from), from);
    if (aligner.isSymmetry(chain(best.move, translation(scaled(shift, -1))))) {
      const [fitted, centred] = [shift, subtract(to, from)].map((by) => movedBy(translation(by)));
      best = fitted.changes.area < OFF_CENTRE * centred.changes.area ? fitted : centred;
      if (distance(from, project(best.move, from)) <= rules.floor) return unmoved();
    }
  }
  // An edit pulls a fit a little aside, where nothing flat holds it.
  const flush = best && best.changes.area > 0 && aligner.flushed(best.move);
  if (best && flush && flush !== best.move) {
    const other = movedBy(flush);
    if (other.changes.area < (1 - ALIKE) * best.changes.area) best = other;
  }
  if (!best || misfit >= NEAR_TWINS) return best ?? unmoved();
  // A round part whose holes were moved fits nearly as well when it is turned, with its keyway moved instead.
  const isSpin =
    isTurn(best.move) && distance(centreOf(box), project(best.move, centreOf(box))) < ON_THE_SPOT * radiusOf(box);
  if (isSpin && best.changes.area > 0) return unmoved();
  // Between near twins the samples are too few to judge.
  return best.changes.area < CLEARLY_LESS * unmoved().changes.area ? best : unmoved();
}
