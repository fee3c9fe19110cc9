// The row of hints, which offers the keys that suit the model and the mode.

import type { Line } from "../../base/text/line.js";
import { coordinate } from "../../base/text/numbers.js";
import type { Scene } from "../../drawing/scene.js";
import { radiusOf } from "../../geometry/box.js";
import { AXIS_NAMES } from "../../geometry/vector.js";
import { traitsOf } from "../../projection/camera-traits.js";
import { subjectIn } from "../../projection/view.js";
import { MATRIX_HINTS } from "../../teaching/matrix-panel.js";
import { type Display, pixelHints } from "../../terminal/app.js";
import { type Hint, hintLine } from "../../terminal/widgets/bars.js";
import {
  hasFields,
  hasSeveralModels,
  hasSeveralParts,
  isPrintable,
  isTeachingShape,
  showsResult,
} from "../state/situation.js";
import type { ViewerState } from "../state/state.js";
import { hasVectors, levelIn } from "../tools/filters.js";
import { isReviewing, reviewOf } from "../tools/inspecting.js";
import { isTyping } from "./lists.js";
import { tabLine } from "./status.js";

const when = (suits: unknown, ...hints: Hint[]): Hint[] => (suits ? hints : []);

const TURN: Hint = ["arrows", "turn"];
/** They open the row for every model, so that they are always found in one place. */
const LOOKING: Hint[] = [TURN, ["Space", "spin"], ["S", "solid"]];

/** The questions that a result can be asked, and the way through its steps. */
function resultHints(state: ViewerState): Hint[] {
  const isSeries = hasSeveralModels(state) && !state.isTogether;
  return [
    ...when(isSeries, ["n", "next"], ["P", state.isPlaying ? "pause" : "play"]),
    ["d", "max"],
    ...when(hasVectors(state), state.selection.warp === null ? ["W", "warp"] : ["( )", "scale"]),
    levelIn(state) ? ["{ }", "level"] : ["I", "inside"],
  ];
}

/** The keys of the mode that the viewer is in, or null in none. */
function modeHints(state: ViewerState, scene: Scene | null): readonly Hint[] | null {
  const { overlay, cursor, matrixPanel } = state;
  if (isTyping(state))
    return [
      ["type", "to filter"],
      ["↑↓", "choose"],
      ["Enter", "open"],
      ["Esc", "all again"],
    ];
  if (overlay?.kind === "parts")
    return [
      ["↑↓", "choose"],
      ["Enter", "show alone"],
      ["Space", "hide or show"],
      ["/", "filter"],
      ["Esc", "close"],
    ];
  if (overlay?.kind === "files" || overlay?.kind === "projections")
    return [
      ["↑↓", "choose"],
      ["Enter", "open"],
      ["/", "filter"],
      ["Esc", "close"],
    ];
  if (overlay) return [["Esc", "close"]];
  const cut: Hint[] = scene?.cut
    ? [[`cut ${AXIS_NAMES[scene.cut.axis]}=${coordinate(scene.cut.at, radiusOf(scene.main.focus))}`, ""]]
    : [];
  if (cursor)
    return [
      ...cut,
      ["Tab", "next"],
      ["Enter", "mark"],
      ["arrows", "move"],
      ["hjkl", "turn"],
      ["Esc", "leave"],
      ...when(state.marks.length > 0, ["Bksp", "unmark"]),
    ];
  const hasEye = state.view.layout === "compare" || traitsOf(state.view).hasDistance;
  if (matrixPanel)
    return [...cut, [". ,", "factors"], ...MATRIX_HINTS, TURN, ...when(hasEye, ["< >", "eye"]), ["g", "guides"]];
  const hasMarkers = reviewOf(state)?.markers.length;
  const leave = when(isReviewing(state), ["Esc", "back"]);
  if (state.review && state.inspecting === "extremes" && !state.version)
    return [
      ...cut,
      ...when(hasMarkers, ["d D", "next, previous"]),
      ...leave,
      TURN,
      ["+ -", "zoom"],
      ...when(cut.length, ["[ ]", "slide"]),
    ];
  const hasLevel = levelIn(state) !== null;
  if (cut.length > 0 && showsResult(state) && !state.version)
    return [
      ...cut,
      ["[ ]", "slide"],
      ["c", "axis"],
      ["Esc", "whole"],
      ...resultHints(state),
      ["C", "flip"],
      ["r", "value"],
    ];
  if (cut.length > 0)
    return [
      ...cut,
      ["[ ]", "slide"],
      ["C", "flip"],
      ["c", "next axis"],
      ["r", "measure"],
      leave[0] ?? ["Esc", "whole"],
    ];
  if (state.version)
    return [
      ...when(hasMarkers, ["d D", "next change"]),
      ["n", "old, new, both"],
      ...leave,
      ...LOOKING,
      ["r", "measure"],
      ["c", "cut"],
    ];
  if (state.review)
    return [
      ...when(hasMarkers, state.inspecting === "holes" ? ["H", "next hole"] : ["d D", "next, previous finding"]),
      ...leave,
      TURN,
      ["+ -", "zoom"],
      ["c", "cut"],
    ];
  if (hasLevel)
    return [
      ["[ ]", "slide the level"],
      ["C", "flip"],
      ["Esc", "whole"],
      TURN,
      ...resultHints(state).slice(0, -1),
      ["c", "cut"],
    ];
  return state.view.guides
    ? [...LOOKING, ["g", "guides off"], ...when(hasEye, ["< >", "eye"]), ["m", "matrix"], ["0", "reset"]]
    : null;
}

/** The row over the status line. On a low screen it has the projections' keys, unless a mode needs it. */
export function keysLine(state: ViewerState, scene: Scene | null, roomy: boolean, display: Display): Line {
  const leftOut = scene && subjectIn(scene.main.figure, state.view)?.leftOut;
  const { part, hide } = state.selection;
  const learning: Hint[] = [
    ["m", "matrix"],
    ["g", "guides"],
    ["t", "lessons"],
    ["a", "compare"],
  ];
  const printing: Hint[] = [
    ["d", "check"],
    ["H", "holes"],
  ];
  const browsing = state.sources.every(({ kind }) => kind === "shape")
    ? when(hasSeveralModels(state) && !state.isTogether, ["n", "next shape"])
    : when(hasSeveralModels(state) && !state.isTogether, ["n N", "next"], ["f", "files"]);
  const usual: Hint[] = [
    ...(showsResult(state) ? [TURN, ...resultHints(state), ...when(true, ["c", "cut"]), ...LOOKING.slice(1)] : LOOKING),
    ...when(leftOut && !state.figure?.isCloud, ["F", `fit all: ${leftOut} left out`]),
    ...when(hasFields(state) && !(roomy && showsResult(state)), ["b", "next field"]),
    ...browsing.slice(Number(showsResult(state))),
    ...when(
      hasSeveralModels(state) && !showsResult(state) && (hasFields(state) || state.isPlaying) && !state.isTogether,
      ["P", state.isPlaying ? "pause" : "play"],
    ),
    ...when(state.isTogether, ["T", "one by one"]),
    ...when(
      hasSeveralParts(state),
      ["o", "parts"],
      part.length + hide.length > 0 ? ["Esc", "all parts"] : ["e", "explode"],
    ),
    ...(isTeachingShape(state) ? learning : when(isPrintable(state), ...printing)),
    ...when(hasFields(state) && !showsResult(state), ["c", "cut"]),
    ...when(hasFields(state), ["r", "value"]),
    ...when(leftOut && state.figure?.isCloud, ["F", "fit all"]),
    ...pixelHints(display),
    ...when(!hasFields(state), ["r", "measure"], ["c", "cut"]),
    ["+ -", "zoom"],
    ["s", "style"],
    ...when(hasSeveralModels(state) && !state.isTogether, ["T", "together"]),
    ["i", "facts"],
    ["0", "reset"],
    ["w", "save"],
    ...when(!isTeachingShape(state), ["t", "lessons"]),
  ];
  const hints = state.figure || state.overlay ? modeHints(state, scene) : browsing;
  return hints || roomy ? hintLine(hints ?? usual, state.size.columns) : tabLine(state, usual);
}
