// Narrows hundreds of guessed moves down to the few that are worth refining.

import type { Progress } from "../../base/progress.js";
import { costOf, type Fit, type Judge, SAMPLING_ERROR, STAYING } from "./fit.js";
import type { Guess } from "./guesses.js";

/** The best few guesses are refined, and so are any that fit about as well. */
export const LEAST_REFINED = 6;
/** A few samples rule out most guesses. More then leave as many as a cube has ways to lie. */
const HEATS = [
  { samples: 20, survivors: 160 },
  { samples: 200, survivors: 24 },
];
/** A guess that costs this much more than twice the best, or than staying put, is dropped at once. */
const HOPELESS = 0.1;

export function bestGuesses(guesses: Guess[], judge: Judge, progress: Progress): Guess[] {
  let ranked: Fit[] = [];
  for (const [round, { samples, survivors }] of HEATS.entries()) {
    const hasty = judge.withFewer(samples);
    let least = costOf(hasty.fitOf(STAYING));
    const isHopeless = (fit: Fit): boolean => costOf(fit) > 2 * least + HOPELESS;
    const fits = (round === 0 ? guesses : ranked).map((guess, i, all) => {
      progress("aligning", (round + i / all.length) / 4);
      const fit = hasty.fitOf(guess, isHopeless);
      least = Math.min(least, costOf(fit));
      return fit;
    });
    ranked = fits
      .filter((fit) => !isHopeless(fit))
      .sort((a, b) => costOf(a) - costOf(b))
      .slice(0, survivors);
  }
  return ranked.filter((fit, i) => i < LEAST_REFINED || costOf(fit) < 2 * costOf(ranked[0]) + SAMPLING_ERROR);
}
