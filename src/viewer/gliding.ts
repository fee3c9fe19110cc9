// Which changes of the viewer glide, and the scene at a moment of one.

import { sceneBetween, withCameras } from "../drawing/moved-scene.js";
import type { Scene } from "../drawing/scene.js";
import { isSheet } from "../projection/view.js";
import type { Glide } from "../terminal/app.js";
import { sceneOrFault, type ViewerState } from "./state/state.js";
import { isHeavy } from "./tools/cursor-keys.js";
import { partwayIn } from "./tools/factors.js";

/** Turning, panning and zooming keep the fit, so a new fit is the sign of a jump. */
export function glides(before: ViewerState, after: ViewerState): boolean {
  const jumps = before.view.fit !== after.view.fit || before.matrixPanel?.page !== after.matrixPanel?.page;
  return jumps && canGlide(before, after);
}

/** A map in degrees is not drawn in its own proportions, so a turn in its coordinates would tear it. */
const canGlide = ({ figure, view }: ViewerState, after: ViewerState): boolean =>
  figure !== null &&
  figure.copies === after.figure?.copies &&
  view.layout === after.view.layout &&
  !isSheet(view.layout) &&
  !figure.aspect &&
  !isHeavy(figure);

/** The scene of a state as it is drawn: after the factor that the matrix panel shows, and part of the way there. */
export function drawnScene(state: ViewerState, scene: Scene, glide?: Glide<ViewerState>): Scene {
  const partway = partwayIn(state, scene);
  const end = partway ? withCameras(scene, () => partway) : scene;
  const earlier = glide && canGlide(glide.from, state) && sceneOrFault(glide.from);
  if (!earlier || typeof earlier === "string" || earlier.panes.length !== scene.panes.length) return end;
  return sceneBetween(drawnScene(glide.from, earlier), end, glide.share);
}
