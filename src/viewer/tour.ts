// Going from one finding, hole or changed region to the next.

import { viewOnto } from "../drawing/onto.js";
import { isOnModelOf } from "../drawing/panes.js";
import type { Scene } from "../drawing/scene.js";
import { modulo } from "../geometry/vector.js";
import type { Marker } from "../inspection/marker.js";
import type { Line } from "../output/cells.js";
import type { View } from "../projection/view.js";
import { printable, wrapped } from "../text/text.js";
import { fitAgain, withView } from "./actions.js";
import { isHeavy } from "./cursor-keys.js";
import { asking, type Inspection, type ViewerState, withScene } from "./state.js";

export interface Tour {
  markers: Marker[];
  /** What there is to say of them all. */
  summary: string;
  /** The one that is being looked at. */
  at: number | null;
}

export type Version = "both" | "old" | "new";
const NEXT_VERSION: Record<Version, Version> = { both: "old", old: "new", new: "both" };

export const tourOf = ({ tour }: ViewerState): Tour | null => (tour === "asked" ? null : tour);

/** Starts a tour of the findings or the holes, or takes a step in it. A comparison has only its changes. */
export function inspected(state: ViewerState, inspecting: Inspection, step: 1 | -1): ViewerState {
  if (state.version) return inspecting === "holes" ? state : toured(state, step);
  if (state.tour && state.inspecting === inspecting) return toured(state, step);
  if (!state.model) return state;
  const upright = withUsualUp(state);
  const assembled = state.view.explode > 0 ? asking(withView(upright, { explode: 0 }), "arrange") : upright;
  return asking({ ...assembled, tour: "asked", inspecting }, "inspect");
}

/** Findings open at the first. Holes open all together, since where they are is the first thing to know. */
export function tourBegun(state: ViewerState, tour: Tour): ViewerState {
  if (state.tour !== "asked") return state;
  return state.inspecting === "holes" ? { ...state, tour } : toured({ ...state, tour }, 1);
}

export function withUsualUp(state: ViewerState): ViewerState {
  const { upBeforeTour: up } = state;
  return up === undefined ? state : { ...withView(state, { up }), upBeforeTour: undefined };
}

function toured(before: ViewerState, step: 1 | -1): ViewerState {
  const state = withUsualUp(before);
  const tour = tourOf(state);
  if (!tour) return state;
  if (tour.markers.length === 0) return state;
  const at = modulo((tour.at ?? Math.min(0, -step)) + step, tour.markers.length);
  const plain = {
    ...state,
    tour: { ...tour, at },
    spinning: false,
    upBeforeTour: tour.markers[at].up ? state.view.up : undefined,
    view: { ...state.view, layout: "single" as const, guides: false, cut: null },
  };
  if (isHeavy(state.model)) return asking(plain, "visit");
  return withScene(plain, (scene) => ({ view: viewOfMarker(scene, tour.markers[at]) }));
}

export function viewOfMarker({ panes, view }: Scene, marker: Marker): View {
  const { model, frame } = panes.find((pane) => isOnModelOf(pane, marker.at)) ?? panes[0];
  return viewOnto(model, view, frame, marker);
}

/** For a heavy model the way to look comes later, from its thread. Whatever else has changed since then stays. */
export function visited(state: ViewerState, { yaw, pitch, fit, zoom, pan, up }: View): ViewerState {
  return withView(state, { yaw, pitch, fit, zoom, pan, up });
}

export function currentMarker(state: ViewerState): Marker | undefined {
  const tour = tourOf(state);
  return tour?.markers[tour.at ?? -1];
}

export const flicked = (state: ViewerState): ViewerState =>
  state.version ? asking({ ...state, version: NEXT_VERSION[state.version] }, "arrange") : state;

/** A comparison keeps its markers; findings are put away. */
export const tourLeft = (state: ViewerState): ViewerState =>
  fitAgain({
    ...withUsualUp(state),
    tour: state.version && tourOf(state) ? { ...(state.tour as Tour), at: null } : null,
  });

export function markersIn(state: ViewerState): Marker[] {
  const tour = tourOf(state);
  if (!tour || state.view.explode > 0 || (state.version ?? "both") !== "both") return [];
  return tour.at === null ? tour.markers : [tour.markers[tour.at]];
}

/** Two rows under the picture. */
export function tourLines(state: ViewerState): Line[] {
  const tour = tourOf(state);
  if (!tour)
    return state.tour ? [` ${state.inspecting === "holes" ? "Looking for holes" : "Checking"}… Esc stops it.`, ""] : [];
  const text =
    tour.at === null ? tour.summary : `${tour.at + 1} of ${tour.markers.length}  ${tour.markers[tour.at].text}`;
  const [first, ...rest] = wrapped(printable(text), state.size.columns - 1);
  return [[[` ${first}`, "bold"]], ` ${rest.join(" ")}`];
}
