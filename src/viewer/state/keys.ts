import type { Line } from "../../base/text/line.js";
import { AXES } from "../../geometry/vector.js";
import { PLAIN_FIELD } from "../../model/fields/names.js";
import { UPS } from "../../projection/focus.js";
import { MAIN_PROJECTIONS } from "../../projection/projections.js";
import { LAYOUTS, namedUp, STYLES, styleOf, turned, upOf } from "../../projection/view.js";
import { matrixBindings } from "../../teaching/matrix-panel.js";
import { type Binding, QUIT } from "../../terminal/app.js";
import { helpLines } from "../../terminal/widgets/panels.js";
import { isInList } from "../panels/lists.js";
import { factLines, overlayBindings, overlayDismissed, overlayToggled } from "../panels/overlays.js";
import { allPartsShown, exploded } from "../panels/parts-list.js";
import { aiming, CURSOR_KEYS } from "../tools/cursor-keys.js";
import { nearestVertex } from "../tools/factors.js";
import {
  hasVectors,
  levelDropped,
  levelFlipped,
  levelIn,
  levelSlid,
  levelToggled,
  warpScaled,
  warpToggled,
} from "../tools/filters.js";
import { flicked, inspected, isReviewing, reviewEnded } from "../tools/inspecting.js";
import * as actions from "./actions.js";
import { ARROWS, FILES, INSPECT, LEARN, LOOK, SHIFTED_ARROWS, type ViewerBinding, wayOf } from "./binding.js";
import { openSource, playToggled, togetherToggled } from "./series.js";
import {
  hasFields,
  hasSeveralModels,
  hasSeveralParts,
  hasValues,
  isPrintable,
  isTeachingShape,
  leavesSomethingOut,
  showsResult,
} from "./situation.js";
import { asking, released, sceneOrFault, type ViewerState, withScene } from "./state.js";

const TURN_DEGREES = 5;
/** A press moves the picture by this share of the frame. */
const PAN_SHARE = 0.05;
export const ZOOM_STEP = 1.25;

const after = <Item>(list: readonly Item[], item: Item): Item => list[(list.indexOf(item) + 1) % list.length];
function escaped(state: ViewerState): ViewerState {
  if (state.overlay) return overlayDismissed(state);
  if (state.review === "asked") return reviewEnded(state);
  if (state.cursor) return { ...state, cursor: null };
  if (state.matrixPanel) return { ...state, matrixPanel: null };
  if (state.marks.length > 0) return { ...state, marks: [] };
  if (isReviewing(state)) return reviewEnded(state);
  if (state.view.cut) return actions.withView(state, { cut: null });
  if (levelIn(state)) return levelDropped(state);
  return state.selection.part.length + state.selection.hide.length > 0
    ? allPartsShown(state)
    : { ...state, spinning: false, isPlaying: false };
}

export const helpFor = (state: ViewerState): Line[] =>
  helpLines(
    KEYS.filter(({ suits }) => suits?.({ ...state, figure: state.figure ?? state.preview }) ?? true),
    state.size.columns,
    isTeachingShape(state) ? [LEARN, INSPECT, LOOK, FILES] : [INSPECT, LEARN, LOOK, FILES],
  );

export const OVERLAY_KEYS: Binding<ViewerState>[] = overlayBindings((state) =>
  state.overlay?.kind === "help" ? helpFor(state).length : factLines(state).length,
);

const forSample = (binding: ViewerBinding): ViewerBinding =>
  binding.needsWhole
    ? {
        ...binding,
        act: (state, key) => ({ ...state, notice: [`${key} needs the whole file, which is still loading.`] }),
      }
    : binding;

/** The keys that open a list also close it. */
const LIST_KEYS = ["p", "f", "o", "?", "escape", "q"];

/**
 * The keys that work in a state. In a list no key reaches the model behind it, and the projections' own keys choose
 * from their menu.
 */
export function keysFor(state: ViewerState): Binding<ViewerState>[] {
  if (!isInList(state)) return state.preview ? KEYS.map(forSample) : KEYS;
  const allowed = [...LIST_KEYS, ...(state.overlay?.kind === "projections" ? "1" : "")];
  return [...OVERLAY_KEYS, ...KEYS.filter(({ keys }) => allowed.includes(keys[0]))];
}

/** Rows with a `when` come before the rows that they take keys from. The help lists them in this order. */
export const KEYS: ViewerBinding[] = [
  ...OVERLAY_KEYS,
  {
    keys: ["t"],
    when: ({ matrixPanel }) => matrixPanel === null,
    act: (state) => asking({ ...state, overlay: null, spinning: false, isPlaying: false }, "teach"),
    help: ["t", "take the lessons", LEARN],
  },
  { keys: [..."12345"], act: chooseMain, help: ["1 to 5", "perspectives and obliques", LEARN] },
  { keys: ["p"], act: (state) => overlayToggled(state, "projections"), help: ["p", "list all projections", LEARN] },
  {
    keys: [..."xyz"],
    act: (state, key) => actions.lookAlong(state, AXES["xyz".indexOf(key)]),
    help: ["x y z", "look along an axis", LOOK],
  },
  { keys: ARROWS, when: (state) => !aiming(state), act: turn, help: ["arrows", "turn (or h j k l, or drag)", LOOK] },
  { keys: [..."hjkl"], act: turn },
  {
    keys: SHIFTED_ARROWS,
    when: (state) => !aiming(state),
    act: pan,
    help: ["Shift", "+ arrows: pan (or Y J K L)", LOOK],
  },
  { keys: [..."YJKL"], act: pan },
  {
    keys: [..."+=-_"],
    act: (state, key) => actions.zoomed(state, "+=".includes(key) ? ZOOM_STEP : 1 / ZOOM_STEP),
    help: ["+ -", "zoom (or the mouse wheel)", LOOK],
  },
  {
    keys: [..."<>"],
    act: (state, key) => actions.eyeMoved(state, key === ">" ? ZOOM_STEP : 1 / ZOOM_STEP),
    help: ["< >", "move the eye in or out", LEARN],
  },
  { keys: ["0"], act: actions.reset, help: ["0", "reset the view", LOOK] },
  {
    keys: ["F"],
    act: (state) => actions.fitAgain(released(state), { ...state.view, whole: !state.view.whole }),
    suits: leavesSomethingOut,
    help: ["F", "fit all, even far parts", LOOK],
  },
  {
    keys: [..."uU"],
    act: (state, key) =>
      withScene(state, ({ figure, view }) =>
        actions.fitAgain(state, {
          ...view,
          up: after(key === "u" ? UPS.slice(0, 2) : UPS, namedUp(upOf(figure, view))),
        }),
      ),
    help: ["u U", "change which axis is up", LOOK],
  },
  {
    keys: ["S"],
    act: (state) => actions.withView(state, { style: state.view.style === "solid" ? null : "solid" }),
    help: ["S", "show or hide solid colour", LOOK],
  },
  {
    keys: [..."bB"],
    needsWhole: true,
    act: (state, key) => actions.nextField(state, key === "b" ? 1 : -1),
    suits: hasFields,
    help: ["b B", "colour by the next field", INSPECT],
  },
  { keys: ["space"], act: actions.spinToggled, help: ["Space", "start or stop spinning", LOOK] },
  {
    keys: ["s"],
    act: (state) =>
      withScene(state, ({ figure, view }) => ({
        view: { ...view, style: after(STYLES, styleOf(figure, view, state.usualStyle)) },
      })),
    help: ["s", "go to the next style", LOOK],
  },
  {
    // The session takes this key where the terminal has pixels.
    keys: ["G"],
    act: (state) => ({
      ...state,
      notice: [
        state.noPixels ??
          "This terminal has not said that it can show pixels. To use them anyway, start with --graphics kitty or sixel.",
      ],
    }),
    help: ["G", "use real pixels, or cells", LOOK],
  },
  {
    keys: ["a"],
    act: (state) => actions.withView(state, { layout: after(LAYOUTS, state.view.layout) }),
    help: ["a", "go to the next layout", LEARN],
  },
  {
    keys: ["g"],
    act: (state) => actions.withView(actions.fitAgain(state), { guides: !state.view.guides, cut: state.view.cut }),
    help: ["g", "show the vanishing points", LEARN],
  },
  ...matrixBindings<ViewerState>(LEARN, vertexInSight).map((binding) => ({ ...binding, needsWhole: true })),
  {
    keys: [..."dD"],
    needsWhole: true,
    when: (state) =>
      !isPrintable(state) || (hasValues(state) && state.view.field !== null && state.view.field !== PLAIN_FIELD),
    act: (state, key) => inspected(state, "extremes", key === "d" ? 1 : -1),
    suits: showsResult,
    help: ["d D", "go to the max, min, NaN", INSPECT],
  },
  {
    keys: ["I"],
    needsWhole: true,
    act: levelToggled,
    suits: hasValues,
    help: ["I { }", "keep what is over a level", INSPECT],
  },
  { keys: [..."{}"], needsWhole: true, act: (state, key) => levelSlid(state, key === "}" ? 1 : -1) },
  {
    keys: [..."[]"],
    needsWhole: true,
    when: ({ view }) => !view.cut,
    act: (state, key) => levelSlid(state, key === "]" ? 1 : -1),
  },
  { keys: ["C"], needsWhole: true, when: ({ view }) => !view.cut, act: levelFlipped },
  {
    keys: ["W"],
    needsWhole: true,
    act: warpToggled,
    suits: hasVectors,
    help: ["W ( )", "warp by a vector; its scale", INSPECT],
  },
  { keys: [..."()"], act: (state, key) => warpScaled(state, key === ")" ? 1 : -1) },
  {
    keys: ["O"],
    needsWhole: true,
    act: (state) => actions.withView(released(state), { log: !state.view.log }),
    suits: hasValues,
    help: ["O", "use a logarithmic scale", INSPECT],
  },
  {
    keys: [..."dD"],
    needsWhole: true,
    act: (state, key) => inspected(state, "check", key === "d" ? 1 : -1),
    suits: isPrintable,
    help: ["d D", "check if it will print", INSPECT],
  },
  {
    keys: ["H"],
    needsWhole: true,
    act: (state) => inspected(state, "holes", 1),
    suits: isPrintable,
    help: ["H", "find and visit the holes", INSPECT],
  },
  { keys: [..."nN"], when: ({ version }) => version !== null, act: flicked },
  ...CURSOR_KEYS,
  { keys: ["c"], needsWhole: true, act: actions.nextCutAxis, help: ["c", "cut across x, y or z", INSPECT] },
  {
    keys: [..."[]"],
    needsWhole: true,
    act: (state, key) => actions.cutSlid(state, key === "]" ? 1 : -1),
    help: ["[ ]", "slide the cut (C flips it)", INSPECT],
  },
  { keys: ["C"], needsWhole: true, act: actions.cutFlipped },
  {
    keys: [..."nN"],
    act: (state, key) => openSource(state, state.index + (key === "n" ? 1 : -1)),
    suits: hasSeveralModels,
    help: ["n N", "open next or previous model"],
  },
  { keys: ["P"], act: playToggled, suits: hasSeveralModels, help: ["P", "play the models as a series"] },
  {
    keys: ["T"],
    act: togetherToggled,
    when: ({ version }) => version === null,
    suits: hasSeveralModels,
    help: ["T", "show all models together"],
  },
  {
    keys: ["f"],
    act: (state) => overlayToggled(state, "files"),
    suits: hasSeveralModels,
    help: ["f", "list the models"],
  },
  {
    keys: ["o"],
    act: (state) => overlayToggled(state, "parts"),
    suits: hasSeveralParts,
    help: ["o", "list the parts"],
  },
  {
    keys: [..."eE"],
    act: (state, key) => exploded(state, key === "e" ? 1 : -1),
    suits: hasSeveralParts,
    help: ["e E", "explode more or less"],
  },
  { keys: ["i"], act: (state) => overlayToggled(state, "facts"), help: ["i", "show the model's facts", INSPECT] },
  {
    keys: ["w"],
    needsWhole: true,
    act: (state) => withScene(state, () => asking(state, "save")),
    help: ["w", "save the view as SVG"],
  },
  { keys: ["?"], act: (state) => overlayToggled(state, "help") },
  { keys: ["escape"], act: escaped },
  // The bar under the help shows it.
  { ...QUIT, help: undefined },
];

function vertexInSight(state: ViewerState): number {
  const scene = sceneOrFault(state);
  return scene && typeof scene !== "string" ? nearestVertex(scene.main) : 0;
}

function chooseMain(state: ViewerState, key: string): ViewerState {
  return actions.chooseProjection(
    { ...state, overlay: state.overlay?.kind === "facts" ? state.overlay : null },
    MAIN_PROJECTIONS[Number(key) - 1],
  );
}

function turn(state: ViewerState, key: string): ViewerState {
  const [right, up] = wayOf(key);
  return { ...state, view: turned(state.view, TURN_DEGREES * right, TURN_DEGREES * up) };
}

function pan(state: ViewerState, key: string): ViewerState {
  const [right, up] = wayOf(key);
  return actions.panned(state, PAN_SHARE * right, PAN_SHARE * up);
}
