// The keys of the ray cursor. For a heavy model the answer to Enter or Tab comes later, from its thread.

import { costOf } from "../../drawing/detail/drawing-cost.js";
import type { Figure } from "../../drawing/figure/figure.js";
import { middleOf, nearestIn } from "../../geometry/rect.js";
import { ARROWS, INSPECT, SHIFTED_ARROWS, type ViewerBinding, wayOf } from "../state/binding.js";
import { asking, type ViewerState, withScene } from "../state/state.js";
import { type Aim, aimOf, crosshairOf, type RayCursor, steppedCursor } from "./ray-cursor.js";

/** With more triangles and edges than this, finding a model's corners takes longer than a frame. */
const MOST_ITEMS = 20_000;
const CURSOR_DOTS = 2;
const FAST_CURSOR_DOTS = 10;

/** Whether aiming at a model could hold up a key, and so must be done on its thread. */
export const isHeavy = (figure: Figure | null): boolean =>
  figure !== null && costOf(figure.copies, 0, false) > MOST_ITEMS;

export function withMark(state: ViewerState, aim: Aim | null): ViewerState {
  if (!aim) return { ...state, notice: ["The ray hits nothing here."] };
  return { ...state, marks: [...(state.marks.length === 1 ? state.marks : []), aim] };
}

export function withStep(state: ViewerState, cursor: RayCursor | null): ViewerState {
  if (!state.cursor) return state;
  return cursor ? { ...state, cursor } : { ...state, notice: ["No corner is in sight. The arrows move the cursor."] };
}

function marked(state: ViewerState): ViewerState {
  if (isHeavy(state.figure)) return asking(state, "mark");
  return withScene(state, (scene) => withMark(state, state.cursor && aimOf(scene, state.cursor)));
}

function stepped(state: ViewerState, step: 1 | -1): ViewerState {
  if (isHeavy(state.figure)) return asking(state, step > 0 ? "next" : "previous");
  return withScene(state, (scene) => withStep(state, state.cursor && steppedCursor(scene, state.cursor, step)));
}

export const aiming = (state: ViewerState): boolean => state.cursor !== null;

export const CURSOR_KEYS: ViewerBinding[] = [
  {
    keys: ["r"],
    needsWhole: true,
    act: cursorToggled,
    help: ["r", "pick and measure with a ray", INSPECT],
  },
  {
    keys: [...ARROWS, ...SHIFTED_ARROWS],
    when: aiming,
    act: (state, key) =>
      withScene(state, (scene) => {
        const [x, y] = state.cursor ? crosshairOf(scene, state.cursor).map(Math.round) : [0, 0];
        const [right, up] = wayOf(key).map((way) => way * (key.startsWith("S-") ? FAST_CURSOR_DOTS : CURSOR_DOTS));
        return { cursor: { at: nearestIn(scene.frame, [x + right, y - up]) } };
      }),
  },
  {
    keys: ["tab", "S-tab"],
    when: aiming,
    act: (state, key) => stepped(state, key === "tab" ? 1 : -1),
    help: ["Tab", "aim at the next corner", INSPECT],
  },
  {
    keys: ["enter"],
    when: aiming,
    act: marked,
    help: ["Enter", "mark (Backspace unmarks)", INSPECT],
  },
  { keys: ["backspace"], act: (state) => ({ ...state, marks: state.marks.slice(0, -1) }) },
];

function cursorToggled(state: ViewerState): ViewerState {
  if (state.cursor || !state.figure) return { ...state, cursor: null };
  // The cursor's readout takes rows from the picture, so its middle is found with the cursor already on.
  return withScene({ ...state, cursor: { at: [0, 0] } }, ({ main }) => ({ cursor: { at: middleOf(main.frame) } }));
}
