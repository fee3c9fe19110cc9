// The least and greatest values of a field.

import { onceFor } from "../../base/memo.js";
import type { Field } from "../../geometry/mesh/attributes.js";
import { type Component, scalarAt } from "../../geometry/mesh/fields.js";
import type { Numbers } from "../../geometry/mesh/lists.js";
import type { Vec2, Vec3 } from "../../geometry/vector.js";
import type { Model, Part } from "../model.js";
import { arraysOfField, type FieldArrays, fieldArraysOf, placeOfItem } from "./arrays.js";
import { fieldsOfParts, quantityNamed } from "./names.js";

/** The least and the greatest finite value, if there is any, and the count of the values that are NaN or infinite. */
export interface Extremes {
  range: Vec2 | null;
  invalid: number;
}

/** An item of one of a field's arrays. */
type Item = [array: number, item: number];

const surveyOf = onceFor(
  ({ field: { components }, arrays }: FieldArrays, component: Component): Extremes & { items: (Item | null)[] } => {
    let min = Infinity;
    let max = -Infinity;
    let invalid = 0;
    const items: (Item | null)[] = [null, null, null];
    for (const [array, { values, inUse, isExtra }] of arrays.entries()) {
      let lowest = -1;
      let highest = -1;
      for (let item = 0, count = (values.length / components) | 0; item < count; item++) {
        if (components === 1) item = firstOutside(values, item, count - 1, min, max);
        if (inUse && !inUse[item]) continue;
        const value = components === 1 ? values[item] : scalarAt(values, components, item, component);
        if (value >= min && value <= max) continue;
        if (!Number.isFinite(value)) {
          if (!isExtra && invalid++ === 0) items[2] = [array, item];
          continue;
        }
        if (value < min) [min, lowest] = [value, item];
        if (value > max) [max, highest] = [value, item];
      }
      if (lowest >= 0) items[0] = [array, lowest];
      if (highest >= 0) items[1] = [array, highest];
    }
    return { range: min <= max ? [min, max] : null, invalid, items };
  },
);

/** The first place whose value is not in a range, or `last`. Nearly every value is passed over here, in a loop that does nothing else. */
function firstOutside(values: Numbers, first: number, last: number, min: number, max: number): number {
  let at = first;
  while (at < last && values[at] >= min && values[at] <= max) at++;
  return at;
}

export function extremesIn(arrays: FieldArrays, component: Component): Extremes {
  const { range, invalid } = surveyOf(arrays, component);
  return { range, invalid };
}

/** What `info --json` gives for a field. A vector's `min` and `max` are those of its length. */
export interface FieldFacts extends Pick<Field, "name" | "on" | "components"> {
  min: number | null;
  max: number | null;
  invalid: number;
  /** The point that has the value, or the middle of the cell. Of several, it is the first in the file. */
  minAt: Vec3 | null;
  maxAt: Vec3 | null;
  invalidAt: Vec3 | null;
}

function factsIn(parts: Part[], own: FieldArrays, component: Component): FieldFacts {
  const { name, on, components } = own.field;
  const { range, invalid, items } = surveyOf(own, component);
  const [minAt, maxAt, invalidAt] = items.map((found) => found && placeOfItem(parts, own.arrays[found[0]], found[1]));
  return { name, on, components, min: range?.[0] ?? null, max: range?.[1] ?? null, invalid, minAt, maxAt, invalidAt };
}

/** The facts of a field, or of one number of it such as `S.mises`. Null for a name that is no field's. */
export function factsOfField({ parts }: Model, name: string): FieldFacts | null {
  const { quantity, title = "" } = quantityNamed(fieldsOfParts(parts), name, [0, 0, 1]) ?? {};
  if (!quantity || !("field" in quantity)) return null;
  const facts = factsIn(parts, arraysOfField(parts, quantity.field), quantity.component);
  return quantity.component === null ? facts : { ...facts, name: title, components: 1 };
}

/** Those of each field, and then those of the one number of a field that `--field` names. */
export function fieldFactsOf(model: Model): FieldFacts[] {
  const all = fieldArraysOf(model.parts).map((arrays) => factsIn(model.parts, arrays, null));
  const chosen = model.chosenField ? factsOfField(model, model.chosenField) : null;
  return chosen && !all.some(({ name }) => name === chosen.name) ? [...all, chosen] : all;
}
