// Subtracts the fields of two results on one mesh. The differences become more fields of the new one, so that a
// condition or a warp carries them along as it does any other.

import { once } from "../../base/memo.js";
import type { Attribute, Field } from "../../geometry/mesh/attributes.js";
import {
  addFields,
  type FieldValues,
  fieldAttributeOf,
  fieldAttributesOf,
  heldOn,
  isSameField,
} from "../../geometry/mesh/fields.js";
import { type Numbers, picked, sharedArray } from "../../geometry/mesh/lists.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { largestOf, roundingOf } from "../../geometry/mesh/resolution.js";
import type { CellMesh } from "../../model/cells/cell-mesh.js";
import { onHelper } from "../../model/cells/kept.js";
import { readerOf } from "../../model/cells/reading.js";
import type { Model, Part } from "../../model/model.js";

/** These start the names of the fields that are added, which no file's can then be taken for. */
const DIFFERENCE = "\x01";
const VERDICT = "\x02";

/** New less old. It is zero where both are invalid alike, and NaN where only one is invalid. */
export const differenceField = ({ name, on, components }: Field): Field => ({
  name: DIFFERENCE + name,
  on,
  components,
  isDiverging: true,
});

/** It is 1 where the two differ by more than their digits allow, 0 where they do not, and NaN where they have no value. */
export const verdictField = ({ name, on, components }: Field): Field => ({
  name: `${VERDICT}${components} ${name}`,
  on,
  components: 1,
});

/** As a share of a field's largest value: the rounding of double precision, which sums leave in values near zero too. */
const DOUBLE_NOISE = 2 ** -50;

/** The most by which saving can have parted two values. */
function allowanceFor(before: Numbers, after: Numbers): (old: number, now: number) => number {
  // Counts and labels are exact, however many digits they have.
  const isWhole = (values: Numbers): boolean => values.every((value) => !(Math.abs(value % 1) > 0));
  if (isWhole(before) && isWhole(after)) return () => 0;
  const [oldRounding, newRounding] = [before, after].map(roundingOf);
  const noise = DOUBLE_NOISE * Math.min(largestOf(before), largestOf(after));
  return (old, now) => noise + oldRounding(old) + newRounding(now);
}

/** The two fields that are added for one. Where only one side has numbers, the other's are missing, which is NaN. */
function subtracted(field: Field, old: Numbers | undefined, now: Numbers | undefined): FieldValues[] {
  const length = (old ?? now)?.length;
  if (length === undefined) return [];
  const [before, after] = [old, now].map((values) => values ?? new Float32Array(length).fill(Number.NaN));
  const differences = sharedArray(Float64Array, length);
  const verdicts = new Float32Array(length / field.components);
  let allowance: ReturnType<typeof allowanceFor> | undefined;
  for (let at = 0; at < length; at++) {
    const difference = after[at] - before[at];
    if (difference === 0) continue;
    const item = Math.floor(at / field.components);
    if (Number.isFinite(difference)) {
      differences[at] = difference;
      allowance ??= allowanceFor(before, after);
      if (Math.abs(difference) > allowance(before[at], after[at])) verdicts[item] = 1;
    } else if (!Object.is(after[at], before[at])) differences[at] = Number.NaN;
    else if (verdicts[item] === 0) verdicts[item] = Number.NaN;
  }
  return [
    { ...differenceField(field), values: differences },
    { ...verdictField(field), values: verdicts },
  ];
}

const HOLDERS = ["vertex", "triangle", "corner"] as const;

/** A field that jumps at a vertex is on the corners, and may do so in only one of the two. */
function subtractedOn(on: Attribute["on"], field: Field, old: Solid, now: Solid): FieldValues[] {
  if (![old, now].some((solid) => fieldAttributeOf(solid, field, on))) return [];
  const [before, after] = [old, now].map((solid) => {
    const onVertices = on === "corner" ? fieldAttributeOf(solid, field, "vertex") : undefined;
    return (
      fieldAttributeOf(solid, field, on)?.values ??
      (onVertices && picked(onVertices.values, solid.triangles, field.components))
    );
  });
  return subtracted(field, before, after);
}

type Geometry = Pick<Part, "solid" | "cells">;

/** Parts that shared a solid still do. `change` is given the number of the first of them. */
function withGeometry(model: Model, change: (part: number) => Geometry): Model {
  const { parts } = model;
  const firstOf = new Map(parts.map(({ solid }, i): [Solid, number] => [solid, i]).toReversed());
  const changed = once((solid: Solid) => change(firstOf.get(solid) as number));
  return { ...model, parts: parts.map((part) => ({ ...part, ...changed(part.solid) })) };
}

/** The new model with a difference and a verdict for each of some fields. The two must be on one mesh. */
export const withDifferences = (old: Model, now: Model, fields: Field[]): Model =>
  withGeometry(now, (part) => {
    const before = old.parts[part];
    const after = now.parts[part];
    const solid = { ...after.solid };
    for (const field of fields)
      for (const on of HOLDERS)
        addFields(
          solid,
          subtractedOn(on, field, before.solid, after.solid).map((values) => heldOn(on, values)),
        );
    if (!before.cells || !after.cells) return { solid, cells: undefined };
    const valuesIn = ({ cells }: Part, field: Field): Numbers | undefined =>
      cells?.fields.find((each) => isSameField(each, field))?.values;
    const added = fields.flatMap((field) => subtracted(field, valuesIn(before, field), valuesIn(after, field)));
    return { solid, cells: { ...after.cells, fields: [...after.cells.fields, ...added] } };
  });

/** A model that has differences, with those in place of its fields and under their names. */
export function differencesAlone(model: Model): Model {
  const renamed = (field: FieldValues): FieldValues[] =>
    field.name.startsWith(DIFFERENCE) ? [{ ...field, name: field.name.slice(DIFFERENCE.length) }] : [];
  const inCells = (cells: CellMesh): CellMesh => {
    // A condition stays on the values, whose name now means the difference.
    const pinned = (cells.kept?.bounds ?? []).reduce(
      (rest, bound) => onHelper(rest, bound, readerOf(cells, bound.quantity)),
      cells,
    );
    return { ...pinned, fields: cells.fields.flatMap(renamed) };
  };
  return withGeometry({ ...model, files: undefined, wholeScales: undefined }, (part) => {
    const { solid: own, cells } = model.parts[part];
    const others = Object.entries(own.attributes ?? {}).filter(([, { field }]) => !field);
    const solid: Solid = { ...own, attributes: Object.fromEntries(others) };
    addFields(
      solid,
      fieldAttributesOf(own).flatMap(({ on, field, values }) =>
        renamed({ ...field, values }).map((each) => heldOn(on, each)),
      ),
    );
    return { solid, cells: cells && inCells(cells) };
  });
}
