// Narrows hundreds of guessed moves down to the few that are worth refining.

import type { Progress } from "../../base/progress.js";
import { radiusOf } from "../../geometry/box.js";
import { identity, type Matrix, project } from "../../geometry/matrix.js";
import { turnOf } from "./guesses.js";
import { SAMPLING_ERROR, type Sample } from "./samples.js";
import type { Version } from "./version.js";

/** Guesses that fit alike are all refined, up to as many as a cube has ways to lie. */
export const MOST_REFINED = 24;
/** Otherwise the best few are. */
export const LEAST_REFINED = 6;
/** A few samples rule out most guesses, and more then rank the rest. */
const HEATS = [
  { samples: 32, survivors: 160 },
  { samples: 400, survivors: MOST_REFINED },
];
/** A guess that is this much rougher than twice the best, or than staying put, is dropped at once. */
const HOPELESS = 0.1;

/** What guesses are judged on. The samples are the old version's. */
interface Contest {
  old: Version;
  now: Version;
  samples: Sample[];
  tolerance: number;
}

/** The guesses that are worth refining, the smoothest first. `centred` is the one among them whose widest gap is least. */
export function bestGuesses(
  guesses: Matrix[],
  contest: Contest,
  progress: Progress,
): { contenders: Matrix[]; centred?: Matrix } {
  const { tolerance } = contest;
  let ranked = guesses.map((move) => ({ move, roughness: 0, widestGap: 0 }));
  let centred: (typeof ranked)[0] | undefined;
  for (const [round, { samples, survivors }] of HEATS.entries()) {
    let smoothest = roughnessOf(contest, identity(), samples, Infinity).roughness;
    for (const [i, guess] of ranked.entries()) {
      progress("aligning", (round + i / ranked.length) / 4);
      Object.assign(guess, roughnessOf(contest, guess.move, samples, 2 * smoothest + HOPELESS));
      smoothest = Math.min(smoothest, guess.roughness);
    }
    const hopeful = ranked.filter(({ roughness }) => roughness < 2 * smoothest + HOPELESS);
    // A part that has grown all round is exact nowhere. Its true guess is known by being far nowhere.
    const nearest = hopeful.toSorted((a, b) => a.widestGap - b.widestGap).slice(0, MOST_REFINED);
    [centred] = nearest
      .filter(({ widestGap }) => widestGap <= nearest[0].widestGap + 2 * tolerance)
      .sort((a, b) => turnOf(a.move) - turnOf(b.move));
    const kept = round < HEATS.length - 1 ? nearest : [centred];
    ranked = hopeful
      .sort((a, b) => a.roughness - b.roughness)
      .filter((guess, i) => i < survivors || kept.includes(guess));
  }
  const isContender = ({ roughness }: (typeof ranked)[0], i: number): boolean =>
    i < LEAST_REFINED || ranked[i] === centred || roughness < 2 * ranked[0].roughness + SAMPLING_ERROR;
  return { contenders: ranked.filter(isContender).map(({ move }) => move), centred: centred?.move };
}

/** The mean of the roots of the distances, which favours a guess that is exact in most places over one that is near in all. */
function roughnessOf(
  { old, now, samples: all, tolerance }: Contest,
  move: Matrix,
  samples: number,
  enough: number,
): { roughness: number; widestGap: number } {
  const far = radiusOf(now.solid.box) / 10;
  let sum = 0;
  let widestGap = 0;
  for (const { point, triangle } of all.slice(0, samples)) {
    const near = tolerance + old.chordErrors.rimErrorOf(triangle);
    const gap = Math.max(0, now.nearest.find(project(move, point), near, far) - near);
    widestGap = Math.max(widestGap, gap);
    sum += Math.sqrt(gap / far);
    if (sum > enough * samples) return { roughness: Infinity, widestGap };
  }
  return { roughness: sum / samples, widestGap };
}
