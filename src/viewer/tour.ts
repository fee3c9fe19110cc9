// Going from one finding to the next, or from one changed region to the next.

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
import { asking, type ViewerState, withScene } from "./state.js";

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

export function toured(state: ViewerState, step: 1 | -1): ViewerState {
  const tour = tourOf(state);
  if (!tour) {
    const assembled = state.view.explode > 0 ? asking(withView(state, { explode: 0 }), "arrange") : state;
    return state.model && !state.tour ? asking({ ...assembled, tour: "asked" }, "inspect") : state;
  }
  if (tour.markers.length === 0) return state;
  const at = modulo((tour.at ?? Math.min(0, -step)) + step, tour.markers.length);
  const plain = {
    ...state,
    tour: { ...tour, at },
    spinning: false,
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
export function visited(state: ViewerState, { yaw, pitch, fit, zoom, pan }: View): ViewerState {
  return withView(state, { yaw, pitch, fit, zoom, pan });
}

export function currentMarker(state: ViewerState): Marker | undefined {
  const tour = tourOf(state);
  return tour?.markers[tour.at ?? -1];
}

export const flicked = (state: ViewerState): ViewerState =>
  state.version ? asking({ ...state, version: NEXT_VERSION[state.version] }, "arrange") : state;

/** A comparison keeps its markers; findings are put away. */
export const tourLeft = (state: ViewerState): ViewerState =>
  fitAgain({ ...state, tour: state.version && tourOf(state) ? { ...(state.tour as Tour), at: null } : null });

export function markersIn(state: ViewerState): Marker[] {
  const tour = tourOf(state);
  if (!tour || state.view.explode > 0 || (state.version ?? "both") !== "both") return [];
  return tour.at === null ? tour.markers : [tour.markers[tour.at]];
}

/** Two rows under the picture. */
export function tourLines(state: ViewerState): Line[] {
  const tour = tourOf(state);
  if (!tour) return state.tour ? [" Checking…", ""] : [];
  const text =
    tour.at === null ? tour.summary : `${tour.at + 1} of ${tour.markers.length}  ${tour.markers[tour.at].text}`;
  const [first, ...rest] = wrapped(printable(text), state.size.columns - 1);
  return [[[` ${first}`, "bold"]], ` ${rest.join(" ")}`];
}
