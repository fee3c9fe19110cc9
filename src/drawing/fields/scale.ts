// The scale that a quantity is coloured on.

import { onceFor } from "../../base/memo.js";
import { cornersOf } from "../../geometry/box.js";
import type { Field } from "../../geometry/mesh/attributes.js";
import { isSameField, type Quantity, scalarAt } from "../../geometry/mesh/fields.js";
import { spreadOver } from "../../geometry/mesh/lists.js";
import { heightOver, normalOf } from "../../geometry/plane.js";
import type { Vec2 } from "../../geometry/vector.js";
import type { FieldArrays } from "../../model/fields/arrays.js";
import { labelsIn } from "../../model/fields/labels.js";
import { type Extremes, extremesIn } from "../../model/fields/ranges.js";
import { samplerOf } from "../../model/fields/values.js";
import type { View } from "../../projection/view.js";
import { type Copy, quantityIn } from "../figure/copy.js";
import type { Figure } from "../figure/figure.js";
import type { Surface } from "../figure/surface.js";
import type { Scale, ShownExtremes } from "./colouring.js";

/** A cloud's scale leaves out this share of its points at each end, or a few birds and echoes would take most of it. */
const CLOUD_TAIL = 0.02;
/** These many points place a percentile to within a tenth of a percent. */
const PERCENTILE_SAMPLES = 30_000;

/** As a share of their size. Percentiles that are nearer than this would spread mere rounding over the whole scale. */
const ONLY_ROUNDING = 1e-9;

export const arraysOf = ({ fieldArrays }: Figure, field: Field): FieldArrays =>
  fieldArrays.find((each) => isSameField(each.field, field)) as FieldArrays;

export function extremesOf(figure: Figure, quantity: Quantity, isLog: boolean): ShownExtremes {
  return isLog ? positiveExtremesOf(figure, quantity) : allExtremesOf(figure, quantity);
}

function allExtremesOf(figure: Figure, quantity: Quantity): Extremes {
  if ("field" in quantity) return extremesIn(arraysOf(figure, quantity.field), quantity.component);
  const isAlongAxis = normalOf(quantity.over).filter(Boolean).length === 1;
  const heights = cornersOf(figure.box).map((corner) => heightOver(quantity.over, corner));
  return {
    range: isAlongAxis ? [Math.min(...heights), Math.max(...heights)] : heightsOf(figure.copies, quantity),
    invalid: 0,
  };
}

const heightsOf = onceFor((copies: Copy[], quantity: Quantity): Vec2 => {
  const range: Vec2 = [Infinity, -Infinity];
  eachHeight(copies, quantity, (height) => {
    range[0] = Math.min(range[0], height);
    range[1] = Math.max(range[1], height);
  });
  return range;
});

function eachHeight(copies: Copy[], quantity: Quantity, visit: (height: number) => void): void {
  for (const copy of copies) {
    const { atVertex } = samplerOf(copy.surface, quantityIn(copy, quantity));
    for (let vertex = 0; 3 * vertex < copy.surface.positions.length; vertex++) visit(atVertex(vertex));
  }
}

const positiveExtremesOf = onceFor((figure: Figure, quantity: Quantity): ShownExtremes => {
  const all = allExtremesOf(figure, quantity);
  if (!all.range || all.range[0] > 0) return all;
  let least = Infinity;
  let notPositive = 0;
  const visit = (value: number, isExtra = false): void => {
    if (value > 0) least = Math.min(least, value);
    else if (Number.isFinite(value) && !isExtra) notPositive++;
  };
  if ("field" in quantity) {
    const { field, component } = quantity;
    for (const { values, inUse, isExtra } of arraysOf(figure, field).arrays)
      for (let item = 0; field.components * item < values.length; item++)
        if (!inUse || inUse[item]) visit(scalarAt(values, field.components, item, component), isExtra);
  } else eachHeight(figure.copies, quantity, visit);
  return { range: least < Infinity ? [least, all.range[1]] : null, invalid: all.invalid, notPositive };
});

/** A mesh's scale is the whole range, since its peak is what people look for. */
export function scaleOf(
  figure: Figure,
  { quantity, title }: { quantity: Quantity; title: string },
  { range: asked, log: isLog }: Pick<View, "range" | "log">,
): Scale {
  const isDiverging = !isLog && isSignedDifference(quantity);
  const before = figure.wholeScales?.[title];
  // A label keeps its colour when the others are left out.
  if (before && "labels" in before && !asked && !isLog) return before;
  const whole = before && "range" in before ? before : undefined;
  const labels = !asked && !isLog && !isDiverging && "field" in quantity && labelsIn(arraysOf(figure, quantity.field));
  if (labels) return { labels };
  const own = (): Vec2 | null =>
    (figure.isCloud ? percentilesOf(figure.copies[0].surface, { quantity, isLog }) : null) ??
    extremesOf(figure, quantity, isLog).range;
  const range = asked ?? whole?.range ?? own() ?? [0, 0];
  if (isLog) return { range: range[0] > 0 ? range : raised(range, own()), isLog };
  return isDiverging ? { range: asked ?? aboutZero(range), isDiverging } : { range };
}

/** The length of a difference has no sign. */
const isSignedDifference = (quantity: Quantity): boolean =>
  "field" in quantity &&
  quantity.field.isDiverging === true &&
  (quantity.field.components === 1 || typeof quantity.component === "number");

function aboutZero([low, high]: Vec2): Vec2 {
  const reach = Math.max(Math.abs(low), Math.abs(high));
  return [-reach, reach];
}

/** A logarithmic scale cannot reach zero, so an end that does is taken from the positive values. */
function raised([, high]: Vec2, positive: Vec2 | null): Vec2 {
  if (!positive || high <= 0) return positive ?? [0, 0];
  return [positive[0] < high ? positive[0] : high / 10, high];
}

const percentilesOf = onceFor(
  (cloud: Surface, { quantity, isLog }: { quantity: Quantity; isLog: boolean }): Vec2 | null => {
    const { atVertex } = samplerOf(cloud, quantity);
    const values = Float64Array.from(spreadOver(cloud.points.length, PERCENTILE_SAMPLES), (i) =>
      atVertex(cloud.points[i]),
    )
      .filter((value) => Number.isFinite(value) && (!isLog || value > 0))
      .sort();
    const tail = Math.floor(CLOUD_TAIL * values.length);
    const [low, high] = [values[tail], values[values.length - 1 - tail]];
    return high - low > ONLY_ROUNDING * Math.abs(high) ? [low, high] : null;
  },
);
