// How well a move lays the old model on the new, by one cost that ranks all moves.

import { radiusOf } from "../../geometry/box.js";
import { chain, identity, inverse, type Matrix, project } from "../../geometry/matrix.js";
import type { Guess } from "./guesses.js";
import { isWithinMeshing } from "./meshing.js";
import { firstOf, type Sample, type SampledVersion } from "./samples.js";
import { Face, type Version } from "./version.js";

export interface Fit extends Guess {
  /** About what share of the two surfaces is left unmatched. */
  misfit: number;
  /** The mean square of the gaps between them, as shares of the widest that counts. */
  spread: number;
  /** What the cost is multiplied by, for a move that is less likely to be the true one. */
  handicap: number;
}

export const STAYING: Guess = { move: identity(), doubt: 0 };

/** As a share of the radius. Any wider gap counts as this, or an arm that grew would be shared between its two ends. */
const FAR = 1 / 8;
/** Misfits within this of each other cannot be told apart by samples. */
const SAMPLING_ERROR = 0.01;
/** Laid askew, a face that has moved crosses its old place, and a strip matches by chance. So the spread counts, to this power. */
const SPREAD_POWER = 0.25;
/** People move parts by a shift, by quarter turns and by any other turn, ever less often. Each step adds this to the cost. */
const ODD_COST = 0.02;
/** Of two moves that fit alike, the lesser turn is cheaper by up to four times this share. */
const TURN_COST = 0.001;
/** A turn that is this near to square is so, but for the files' rounding. */
const SQUARE = 1e-4;

/** A number that grows with the angle of a move's turn. For a small turn it is the square of that, in radians. */
export const turnOf = (move: Matrix): number => 3 - move[0] - move[5] - move[10];

function handicapOf({ move, doubt }: Guess): number {
  const isSquare = move.every((value, at) => at >= 12 || Math.abs(value - Math.round(value)) <= SQUARE);
  return 1 + doubt + ODD_COST * (isSquare ? Number(turnOf(move) > 1) : 2) + TURN_COST * turnOf(move);
}

export const costOf = ({ misfit, spread, handicap }: Fit): number =>
  (misfit + SAMPLING_ERROR / 10) * spread ** SPREAD_POWER * handicap;

/** The share of a guess's doubt that counts where moves are ranked by their spread. */
const DOUBT_IN_SPREAD = 0.2;

/** Ranks moves that lay the old shape alike. Their misfits cannot, since half a facet's turn passes a new size off as meshing. */
export const spreadOf = ({ spread, handicap, doubt }: Fit): number =>
  spread * (handicap - (1 - DOUBT_IN_SPREAD) * doubt);

export const mayRival = (fit: Fit, best: Fit): boolean =>
  costOf(fit) <= costOf({ ...best, misfit: best.misfit + SAMPLING_ERROR });

export class Judge {
  constructor(
    readonly old: SampledVersion,
    readonly now: SampledVersion,
    readonly tolerance: number,
  ) {}

  /** A quicker judge. Its samples count alike, which favours the small features that tell one end of a part from the other. */
  withFewer(count: number): Judge {
    const [old, now] = [this.old, this.now].map((each) => ({
      ...each,
      inOrder: firstOf(each.samples, count).map((sample) => ({ ...sample, weight: 1 / count })),
    }));
    return new Judge(old, now, this.tolerance);
  }

  /** It gives up on a move, as matching nothing, once the samples so far show that to be hopeless. */
  fitOf({ move, doubt }: Guess, isHopeless?: (sofar: Fit) => boolean): Fit {
    const { old, now, tolerance } = this;
    const back = inverse(move);
    const far = Math.max(2 * tolerance, FAR * radiusOf(now.version.solid.box));
    const fit = { move, doubt, handicap: handicapOf({ move, doubt }), misfit: 0, spread: (tolerance / far) ** 2 };
    const note = (own: Version, sample: Sample | undefined, onto: Matrix, other: Version): void => {
      if (!sample) return;
      const point = project(onto, sample.point);
      const gap = other.nearest.find(point, tolerance / 4, far);
      fit.spread += (sample.weight / 2) * (gap / far) ** 2;
      // Equal meshes never need their chord errors.
      if (gap > tolerance && !isWithinMeshing(point, new Face(own, sample.triangle, onto), other, tolerance))
        fit.misfit += sample.weight / 2;
    };
    for (let i = 0; i < Math.max(old.inOrder.length, now.inOrder.length); i++) {
      note(old.version, old.inOrder[i], move, now.version);
      note(now.version, now.inOrder[i], back, old.version);
      if (i % 4 === 0 && isHopeless?.(fit)) return { ...fit, misfit: 1, spread: Infinity };
    }
    return fit;
  }

  /** Whether two moves lay the old shape alike, as they do if they differ by a turn of a round part about its own axis. */
  layAlike(a: Matrix, b: Matrix): boolean {
    const { version, inOrder } = this.old;
    const move = chain(a, inverse(b));
    return inOrder.every(({ point, triangle }) =>
      isWithinMeshing(project(move, point), new Face(version, triangle, move), version, this.tolerance),
    );
  }
}
