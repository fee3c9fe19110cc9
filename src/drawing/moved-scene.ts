// A scene as other cameras see it, which is how it glides.

import { type Camera, uprightFrom } from "../projection/camera.js";
import { cameraBetween } from "../projection/glide.js";
import { upOf } from "../projection/view.js";
import type { Pane } from "./layouts/panes.js";
import type { Scene } from "./scene.js";

export function withCameras(scene: Scene, cameraOf: (pane: Pane, index: number) => Camera): Scene {
  const panes = scene.panes.map((pane, i) => ({ ...pane, ...cameraOf(pane, i) }));
  const replaced = (pane: Pane): Pane => panes[scene.panes.indexOf(pane)];
  const tiles = scene.tiles.map((tile) => ({ ...tile, panes: tile.panes.map(replaced) }));
  return { ...scene, panes, tiles, main: replaced(scene.main) };
}

/** The second scene, seen from a share of the way from the first. They must have as many panes. */
export const sceneBetween = (start: Scene, end: Scene, share: number): Scene =>
  withCameras(end, (pane, i) => cameraBetween(start.panes[i], pane, share, uprightFrom(upOf(pane.figure, pane.view))));
