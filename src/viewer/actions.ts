// What the keys and the mouse do to the view. Each takes a state and gives the next.
import { sizeOf } from "../geometry/box.js";
import { AXES, type Axis, clamp, modulo } from "../geometry/vector.js";
import { PROJECTIONS, type ProjectionName } from "../projection/projections.js";
import {
  DISTANCE_RANGE,
  isSheet,
  makeView,
  refitted,
  SIDES,
  type Side,
  sideOf,
  type Up,
  upOf,
  type View,
  type ViewOptions,
  ZOOM_RANGE,
} from "../projection/view.js";
import { type ViewerState, withScene } from "./state.js";

const CUT_STEPS = 40;

/** The sides that are seen along x, y and z: first the usual one, then the other. */
const SIDES_ALONG: Record<Up, [Side, Side][]> = {
  y: [
    ["right", "left"],
    ["top", "bottom"],
    ["front", "back"],
  ],
  z: [
    ["right", "left"],
    ["front", "back"],
    ["top", "bottom"],
  ],
};

export const withView = (state: ViewerState, change: Partial<View>): ViewerState => ({
  ...state,
  view: { ...state.view, ...change },
});

/** Fits the view afresh, and lets the cut choose its side again. */
export function fitAgain(state: ViewerState, view = state.view): ViewerState {
  const fitted = refitted(view);
  const fit = state.spinning ? { ...fitted.fit, yaw: "all" as const } : fitted.fit;
  return { ...state, view: { ...fitted, fit, cut: view.cut && { ...view.cut, keep: undefined } } };
}

/** Another projection, in its textbook pose unless one is given. It ends a sheet, which would hide the choice. */
function reopened(state: ViewerState, options: ViewOptions): ViewerState {
  const { up, style, guides, cut, distance } = state.view;
  const layout = isSheet(state.view.layout) ? "single" : state.view.layout;
  const next = fitAgain(state, makeView({ up, style, guides, cut, layout, distance, ...options }));
  return { ...next, home: { ...next.view, distance: state.home.distance } };
}

export function chooseProjection(state: ViewerState, name: ProjectionName | "matrix"): ViewerState {
  return reopened(state, name === "matrix" ? { matrix: state.ownMatrix } : { projection: name });
}

export function reset(state: ViewerState): ViewerState {
  const { yaw, pitch, distance } = state.home;
  return fitAgain(state, { ...state.view, yaw, pitch, distance });
}

export function lookAlong(state: ViewerState, axis: Axis): ViewerState {
  const [usual, other] = SIDES_ALONG[state.model ? upOf(state.model, state.view) : "y"][axis];

  return reopened(
    { ...state, spinning: false },
    { projection: "orthographic", ...SIDES[sideOf(state.view) === usual ? other : usual] },
  );
}

export function zoomed(state: ViewerState, factor: number): ViewerState {
  return withView(state, { zoom: clamp(Number((state.view.zoom * factor).toPrecision(12)), ...ZOOM_RANGE) });
}

/** By so many widths and heights of the frame, whatever the zoom. */
export function panned(state: ViewerState, right: number, up: number): ViewerState {
  const { pan, zoom } = state.view;
  return withView(state, { pan: [pan[0] + right / zoom, pan[1] + up / zoom] });
}

export function eyeMoved(state: ViewerState, factor: number): ViewerState {
  const { projection, matrix, layout, distance } = state.view;
  if (layout !== "compare" && (matrix || !PROJECTIONS[projection].perspective)) {
    return {
      ...state,
      notice: [
        matrix ? "Your matrix places the eye." : "A parallel projection has its eye at infinity. Try 1, 2 or 3.",
      ],
    };
  }
  return withView(state, { distance: clamp(Number((distance * factor).toPrecision(12)), ...DISTANCE_RANGE) });
}

export function spinToggled(state: ViewerState): ViewerState {
  const { pitch, distance } = state.view;
  return state.spinning
    ? { ...state, spinning: false }
    : withView({ ...state, spinning: true }, { fit: { yaw: "all", pitch, distance } });
}

export function nextCutAxis(state: ViewerState): ViewerState {
  const axis = AXES[(state.view.cut?.axis ?? -1) + 1];
  return withView(state, { cut: axis === undefined ? null : { axis } });
}

/** To the next round number, so that a useful place can be reached exactly. */
export function cutSlid(state: ViewerState, way: 1 | -1): ViewerState {
  return withScene(state, ({ model, cut }) => {
    const size = cut ? sizeOf(model.box)[cut.axis] : 0;
    if (!cut || size === 0) return {};
    const decade = 10 ** Math.floor(Math.log10(size / CUT_STEPS));
    const step = decade * ([5, 2].find((each) => each * decade <= size / CUT_STEPS) ?? 1);
    const count = way > 0 ? Math.floor(cut.at / step + 1e-6) + 1 : Math.ceil(cut.at / step - 1e-6) - 1;
    const at = Number((count * step).toPrecision(15));
    const [low, high] = [model.box.min[cut.axis], model.box.max[cut.axis]];
    return (way > 0 ? at < high : at > low)
      ? { view: { ...state.view, cut: { ...cut, at: clamp(at, low, high) } } }
      : {};
  });
}

export function cutFlipped(state: ViewerState): ViewerState {
  const { cut } = state.view;
  return cut ? withView(state, { cut: { ...cut, keep: cut.keep === "above" ? "below" : "above" } }) : state;
}

/** Settles which half goes, so that it stays gone while the model turns. */
export function withCutSettled(state: ViewerState): ViewerState {
  const { cut } = state.view;
  return cut && !cut.keep
    ? withScene(state, (scene) => ({ view: { ...state.view, cut: { ...cut, keep: scene.cut?.keep } } }))
    : state;
}

export function openSource(state: ViewerState, wanted: number): ViewerState {
  const index = modulo(wanted, state.sources.length);
  if (index === state.index) return state;
  const view = { ...state.view, cut: state.view.cut && { axis: state.view.cut.axis } };
  return fitAgain(
    { ...state, index, model: null, loading: { share: 0, seconds: 0 }, fault: null, marks: [], cursor: null },
    view,
  );
}
