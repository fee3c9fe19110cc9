// What keys and glides do to a page's knobs.

import { clamp } from "../../base/arithmetic.js";
import { Picture } from "../../drawing/picture.js";
import type { Control, Knobs, Notes, Page } from "./page.js";

export function adjusted(knobs: Knobs, controls: Control[], key: string): Knobs {
  const next: Knobs = { ...knobs };
  const limitsOf = ({ range }: Control): readonly [number, number] =>
    typeof range === "function" ? range(next) : range;
  for (const control of controls.filter(({ keys }) => keys.includes(key))) {
    const [low, high] = limitsOf(control);
    const value = Number((knobs[control.knob] + (key === control.keys[0] ? -control.step : control.step)).toFixed(6));
    next[control.knob] = control.wraps && (value < low || value > high) ? (value < low ? high : low) : value;
  }
  // Afterwards and for all, as one knob's limits may have moved with another.
  for (const control of controls) next[control.knob] = clamp(next[control.knob], ...limitsOf(control));
  // A new picture is a new question.
  return controls.some(({ knob }) => next[knob] !== knobs[knob]) ? { ...next, revealed: 0 } : knobs;
}

/** What a page writes, where its picture is not wanted. */
export function notesOf(page: Page, knobs: Knobs, columns = false): Notes {
  const picture = new Picture({ columns: 40, rows: 12 });
  return page.draw(picture, picture.frame, knobs, columns);
}

/** A page that asks may have no question left at its last step. */
const hasQuestion = (page: Page, knobs: Knobs): boolean => Boolean(page.asks && notesOf(page, knobs).question);

/** The knobs one step on or back. A list that goes round ends where it would come to its start again. */
function stepped({ controls, start }: Page, knobs: Knobs, way: 1 | -1): Knobs | undefined {
  const control = controls.find(({ isStep }) => isStep);
  if (!control) return undefined;
  const { knob, keys, wraps } = control;
  const next = adjusted(knobs, controls, keys[way > 0 ? 1 : 0]);
  const isAtStart = way > 0 ? wraps && next[knob] === start[knob] : knobs[knob] === start[knob];
  return next === knobs || isAtStart ? undefined : next;
}

/** What a lecturer does next on a page: reveals its answer, or else takes a step. Nothing, when the page is done. */
export function nextThing(page: Page, knobs: Knobs): { does: "reveal" | "step"; knobs: Knobs } | undefined {
  if (!knobs.revealed && hasQuestion(page, knobs)) return { does: "reveal", knobs: { ...knobs, revealed: 1 } };
  const next = stepped(page, knobs, 1);
  return next && { does: "step", knobs: next };
}

/** Takes back what `nextThing` did. */
export function previousThing(page: Page, knobs: Knobs): Knobs | undefined {
  if (knobs.revealed) return { ...knobs, revealed: 0 };
  const last = stepped(page, knobs, -1);
  return last && { ...last, revealed: Number(hasQuestion(page, last)) };
}

/** The knobs at a share of the way between two settings. It is null if this change is a cut. */
export function glided({ glides = [], controls }: Page, from: Knobs, to: Knobs, share: number): Knobs | null {
  const isCut = controls.some(({ knob }) => from[knob] !== to[knob] && !glides.includes(knob));
  // An answer glides in, but goes at once, or it would show beside the next question.
  const starts: Knobs = isCut ? { played: 0 } : { ...from, revealed: Math.min(from.revealed ?? 0, to.revealed ?? 0) };
  const ends: Knobs = { played: 1, revealed: 0, ...to };
  const moving = glides.filter((knob) => knob in starts && starts[knob] !== ends[knob]);
  const between = (knob: string): number => Number((starts[knob] + share * (ends[knob] - starts[knob])).toFixed(4));
  if (moving.length === 0) return null;
  return { ...to, lastChoice: from.choice, ...Object.fromEntries(moving.map((knob) => [knob, between(knob)])) };
}

/** The knobs when `nextThing` has nothing left to do. */
export function finished(page: Page, knobs: Knobs = page.start): Knobs {
  const next = nextThing(page, knobs);
  return next ? finished(page, next.knobs) : knobs;
}
