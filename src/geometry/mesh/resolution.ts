// How small a difference a file's own digits can show.

import { radiusOf, reachOf } from "../box.js";
import type { Numbers } from "./lists.js";
import type { Mesh, Solid } from "./mesh.js";

/** As a share of a number: what reading and dividing it in double precision may change. */
const DOUBLE = 1e-12;
/** In steps, for numbers near zero, whose share allows nothing. */
const STEP_SLACK = 1e-9;

/** As a share of the radius. Most models have at some time been saved with six digits, whatever they have now. */
const SIX_DIGITS = 1e-5;
/** As a share of a number: the rounding of single precision. */
const SINGLE = 2 ** -23;
/** As a share of the radius. Numbers on a coarser grid than this were chosen, and not rounded. */
const COARSEST_ROUNDING = 1e-3;
/** Rounding leaves any last digit. Sizes that were chosen end in only a few, such as 0 and 5. */
const VARIED_DIGITS = 7;

/** The farthest that rounding can have moved a vertex. */
export function resolutionOf({ positions, box }: Pick<Solid, "box"> & Pick<Mesh, "positions">): number {
  const radius = radiusOf(box);
  const reach = reachOf(box);
  const isSingle = positions.every((value) => Math.fround(value) === value);
  const finest = Math.max(SIX_DIGITS * radius, isSingle ? 2 * SINGLE * reach : 0);
  const top = Math.floor(Math.log10(reach));
  for (let power = Math.min(-2, Math.floor(Math.log10(COARSEST_ROUNDING * radius))); 10 ** power > finest; power--) {
    const step = 10 ** power;
    // With a fixed count of significant digits, smaller numbers have finer steps.
    const stepAt = (value: number): number => step * 10 ** (Math.floor(Math.log10(Math.abs(value) || 1)) - top);
    if (isRoundedTo(positions, () => step, isSingle) || isRoundedTo(positions, stepAt, isSingle)) return step;
  }
  return finest;
}

/** Numbers with fewer significant digits than this were chosen, and with more are as good as doubles. */
const FEWEST_DIGITS = 5;
const MOST_DIGITS = 10;
/** Single precision keeps this many. */
const SINGLE_DIGITS = 6;

/** The size of the largest finite number. */
export function largestOf(values: Numbers): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) {
    const size = Math.abs(values[at]);
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}

/** For each of some numbers, the most that saving can have changed it: by single precision, and by being written as text. */
export function roundingOf(values: Numbers): (value: number) => number {
  const isSingle = values.every((value) => Math.fround(value) === value || Number.isNaN(value));
  const share = isSingle ? SINGLE / 2 : Number.EPSILON;
  const decadeOf = (value: number): number => 10 ** Math.floor(Math.log10(Math.abs(value)));
  const top = decadeOf(largestOf(values));
  for (let digits = FEWEST_DIGITS; top > 0 && digits <= (isSingle ? SINGLE_DIGITS : MOST_DIGITS); digits++) {
    const last = 10 ** (1 - digits);
    // Text has a fixed count of decimals, or of significant digits.
    const stepAt = [() => last * top, (value: number) => last * decadeOf(value)].find((each) =>
      isRoundedTo(values, each, isSingle),
    );
    if (stepAt) return (value) => stepAt(value) / 2 + share * Math.abs(value);
  }
  return (value) => share * Math.abs(value);
}

function isRoundedTo(values: Numbers, stepAt: (value: number) => number, isSingle: boolean): boolean {
  const lastDigits = new Set<number>();
  for (const value of values) {
    const steps = Math.abs(value) / stepAt(value);
    if (Math.abs(steps - Math.round(steps)) > (isSingle ? SINGLE : DOUBLE) * steps + STEP_SLACK) return false;
    lastDigits.add(Math.round(steps) % 10);
  }
  return lastDigits.size >= VARIED_DIGITS;
}
