import { centreOf } from "../geometry/box.js";
import { middleOf, type Rect } from "../geometry/rect.js";
import type { Model } from "../model/model.js";
import type { Cut } from "../model/section.js";
import { lineOfSight } from "../projection/sight.js";
import { isSheet, styleOf, upAxisOf, type View } from "../projection/view.js";
import { type Draw, drawModel } from "./draw-model.js";
import { drawGuides } from "./guides.js";
import { type Dimension, drawDimensions, multiviewSheet } from "./multiview.js";
import { comparePanes, type Pane, paneOf } from "./panes.js";
import { middleOfRow, type Picture } from "./picture.js";

/** A view of a model, laid out in a frame: all that drawing, picking and explaining need. */
export interface Scene {
  model: Model;
  view: View;
  frame: Rect;
  panes: Pane[];
  main: Pane;
  dimensions: Dimension[];
  cut: Cut | null;
}

export function sceneOf(model: Model, view: View, frame: Rect): Scene {
  const { panes, dimensions } = isSheet(view.layout)
    ? multiviewSheet(model, view, frame)
    : {
        panes: view.layout === "compare" ? comparePanes(model, view, frame) : [paneOf(model, view, frame)],
        dimensions: [],
      };
  const main = panes.find((pane) => pane.main) ?? panes[0];
  return { model, view, frame, panes, main, dimensions, cut: cutOf(model, view, main) };
}

function cutOf(model: Model, { cut }: View, { matrix }: Pane): Cut | null {
  if (!cut) return null;
  const centre = centreOf(model.box);
  const eyeIsBelow = lineOfSight(matrix, centre)[cut.axis] > 1e-9;
  return { axis: cut.axis, at: cut.at ?? centre[cut.axis], keep: cut.keep ?? (eyeIsBelow ? "above" : "below") };
}

/** The viewer passes its own `draw`, which may answer from a coarser model or from another thread. */
export function drawScene(picture: Picture, scene: Scene, draw: Draw = drawModel): void {
  const { model, view, cut, dimensions } = scene;

  for (const pane of scene.panes) {
    const { matrix, frame, title } = pane;
    const { layers, tones } = draw(model, {
      matrix,
      frame,
      style: styleOf(model, pane.view),
      cut,
      detail: picture.detail,
    });
    picture.layers.push(...layers);
    picture.tones.push(...tones);
    if (title)
      picture.label(title, [middleOf(frame)[0], frame.y + middleOfRow(-1)], { align: "centre", within: scene.frame });
    if (pane.view.guides) drawGuides(picture, pane, model, upAxisOf(model, view));
  }
  if (isSheet(view.layout)) {
    const { x, y, width, height } = scene.frame;
    drawDimensions(picture, dimensions, scene.frame);
    picture.label(view.layout.replace("-", " "), [x + width - 3, y + height], {
      ink: "faint",
      align: "right",
      within: scene.frame,
    });
  }
}
