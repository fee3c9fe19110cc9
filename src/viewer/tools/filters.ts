// The keys for `--where` and `--warp`.

import { significant } from "../../base/text/numbers.js";
import { colouringIn } from "../../drawing/fields/choose-colouring.js";
import type { Vec2 } from "../../geometry/vector.js";
import { type Condition, conditionsIn } from "../../model/fields/conditions.js";
import { nameAmong } from "../../model/fields/names.js";
import type { Selection } from "../../model/parts/selection.js";
import { canWarp, warpIn } from "../../model/warp.js";
import { withView } from "../state/actions.js";
import { asking, type ViewerState } from "../state/state.js";

/** A level crosses its field's range in about this many presses. */
const LEVEL_STEPS = 40;
const OPPOSITES = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "=" } as const;

const withFilters = (state: ViewerState, change: Partial<Selection>): ViewerState =>
  asking({ ...state, selection: { ...state.selection, ...change }, marks: [] }, "arrange");

/** The condition that the keys change: the last, if that is a plain one on a field or was made by a key. */
export function levelIn({ figure, selection, levels }: ViewerState): Condition | null {
  const text = selection.where.at(-1);
  try {
    const [condition, second] = figure && text ? conditionsIn(text, figure.fields, [0, 0, 1]) : [];
    return condition && !second && ("field" in condition.quantity || levels?.title === condition.title)
      ? condition
      : null;
  } catch {
    // The file has changed, and has lost the field.
    return null;
  }
}

/** Round values strictly inside a range. On a logarithmic scale they are 1, 2 and 5 of each decade. */
function roundLevels([low, high]: Vec2, isLogarithmic: boolean): number[] {
  const decadeOf = (value: number): number => Math.floor(Math.log10(value));
  const least = (high - low) / LEVEL_STEPS;
  const step = 10 ** decadeOf(least) * ([5, 2].find((each) => each * 10 ** decadeOf(least) <= least) ?? 1);
  const levels =
    isLogarithmic && low > 0
      ? Array.from(
          { length: 3 * (decadeOf(high) - decadeOf(low) + 1) },
          (_, i) => [1, 2, 5][i % 3] * 10 ** (decadeOf(low) + Math.floor(i / 3)),
        )
      : Array.from(
          { length: high > low ? Math.ceil((high - low) / step) + 1 : 0 },
          (_, i) => (Math.floor(low / step) + i) * step,
        );
  return levels.map((level) => Number(level.toPrecision(15))).filter((level) => level > low && level < high);
}

function conditionText({ title, quantity, relation, at }: Omit<Condition, "text">): string {
  const name = "field" in quantity && quantity.field.classNames?.[at];
  const isUnique = name && Object.values(quantity.field.classNames ?? {}).filter((each) => each === name).length === 1;
  return `${title} ${relation} ${isUnique ? name : significant(at, 15)}`;
}

const withLevel = (state: ViewerState, condition: Omit<Condition, "text">): ViewerState =>
  withFilters(state, { where: [...state.selection.where.slice(0, -1), conditionText(condition)] });

/** Keeps the upper half of the present field, or one label. If a level is on that field already, it goes. */
export function levelToggled(state: ViewerState): ViewerState {
  if (state.version) return { ...state, notice: ["In a comparison, give --where on the command line."] };
  const colouring = state.figure && colouringIn(state.figure, state.view);
  const present = levelIn(state);
  const isOnField = colouring?.by === "field";
  if (present && (!isOnField || present.title === colouring.title)) return levelDropped(state);
  if (!isOnField) return { ...state, notice: ["No field is shown. b chooses one."] };
  const { scale, title, quantity } = colouring;
  const levels = "labels" in scale ? scale.labels : roundLevels(scale.range, state.view.log);
  if (levels.length === 0) return { ...state, notice: [`${title} has one value everywhere.`] };
  const relation = "labels" in scale ? "=" : ">";
  // A label of zero is mostly the background.
  const at = "labels" in scale ? (levels.find(Boolean) ?? 0) : levels[levels.length >> 1];
  const text = conditionText({ title, quantity, relation, at });
  // The level opens the volume, so a cut would only hide half of it.
  return withFilters(withView({ ...state, levels: { title, values: levels } }, { cut: null }), {
    where: [...state.selection.where, text],
  });
}

export const levelDropped = (state: ViewerState): ViewerState =>
  withFilters(state, { where: state.selection.where.slice(0, -1) });

export function levelSlid(state: ViewerState, way: 1 | -1): ViewerState {
  const condition = levelIn(state);
  if (!condition) return state;
  const { title, at } = condition;
  // Where nothing is kept, the figure is the whole.
  const colouring = state.figure && colouringIn(state.figure, { ...state.view, field: title, range: null });
  const whole = state.figure?.wholeScales?.[title] ?? (colouring?.by === "field" ? colouring.scale : null);
  const own = !whole ? [] : "labels" in whole ? whole.labels : roundLevels(whole.range, state.view.log);
  const levels = state.levels?.title === title ? state.levels.values : own;
  const next = way > 0 ? levels.find((level) => level > at) : levels.findLast((level) => level < at);
  return next === undefined ? state : withLevel(state, { ...condition, at: next });
}

export function levelFlipped(state: ViewerState): ViewerState {
  const condition = levelIn(state);
  return condition ? withLevel(state, { ...condition, relation: OPPOSITES[condition.relation] }) : state;
}

export const hasVectors = ({ figure }: ViewerState): boolean => Boolean(figure?.fields.some(canWarp));

/** Warps by the vector that the user has chosen, or else by the likeliest. If the model is warped already, it goes back. */
export function warpToggled(state: ViewerState): ViewerState {
  const { figure, view, selection } = state;
  if (selection.warp !== null) return withFilters(state, { warp: null });
  const vectors = figure?.fields.filter(canWarp) ?? [];
  if (!figure || vectors.length === 0)
    return { ...state, notice: ["This model has no vector on its points to move them by."] };
  const colouring = colouringIn(figure, view);
  const shown = colouring?.by === "field" && "field" in colouring.quantity ? colouring.quantity.field.name : null;
  const field =
    vectors.find(({ name }) => name === shown && view.field !== null) ??
    vectors.find(({ name }) => /disp|deform/i.test(name)) ??
    vectors.find(({ name }) => name === shown) ??
    vectors.find(({ name }) => !/^normals?$/i.test(name)) ??
    vectors[0];
  return asking(withFilters(state, { warp: nameAmong(figure.fields, field) }), "scaleWarp");
}

/** Goes to the next of 1, 2, 5, 10 and so on. */
export function warpScaled(state: ViewerState, way: 1 | -1): ViewerState {
  const { figure, selection } = state;
  if (!figure || selection.warp === null) return state;
  const { name, scale: stated } = warpIn(selection.warp, figure.fields);
  const scale = stated ?? figure.warpScale ?? 1;
  const scales = roundLevels([Math.abs(scale) / 10, Math.abs(scale) * 10], true);
  const next =
    way > 0 ? scales.find((each) => each > Math.abs(scale)) : scales.findLast((each) => each < Math.abs(scale));
  return withFilters(state, { warp: `${name},${significant(Math.sign(scale) * (next ?? 1), 15)}` });
}

/** Takes in the scale that suits a whole series, unless the user has chosen one since. */
export const withWarpScale = (state: ViewerState, [name, scale]: [string, number]): ViewerState =>
  state.selection.warp === name ? withFilters(state, { warp: `${name},${significant(scale, 15)}` }) : state;
