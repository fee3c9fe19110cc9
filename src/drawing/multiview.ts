import { radiusOf, sizeOf } from "../geometry/box.js";
import { chain, project } from "../geometry/matrix.js";
import type { Rect } from "../geometry/rect.js";
import type { Vec2, Vec3 } from "../geometry/vector.js";
import type { Model } from "../model/model.js";
import { planeFromModel, uprightFrom } from "../projection/camera.js";
import { screenFromPlane } from "../projection/framing.js";
import { makeView, type Side, titleOf, upOf, type View } from "../projection/view.js";
import { significant } from "../text/numbers.js";
import { withUnit } from "../text/units.js";
import { type Pane, paneOf, turnedAlike, underTitle } from "./panes.js";
import { CELL_HEIGHT, CELL_WIDTH, middleOfRow, type Picture } from "./picture.js";

/** An overall length, beside the edge of a view from `from` to `to`. */
export interface Dimension {
  from: Vec2;
  to: Vec2;
  text: string;
}

export interface Sheet {
  panes: Pane[];
  dimensions: Dimension[];
}

/** In dots: between the views, from a view to its dimension line, and the room that a title takes. */
const GAP = 8;
const STAND_OFF = 5;
const TITLE = CELL_HEIGHT + 2;
/** The free corner is at least this share of the sheet each way, however thin the part. */
const CORNER_SHARE = 0.36;

/**
 * Third angle puts each view on the side that it is seen from: the top above the front, the right side to its
 * right. First angle puts it opposite: the top below the front, and the left side to its right.
 */
export function multiviewSheet(model: Model, view: View, frame: Rect): Sheet {
  const third = view.layout === "third-angle";
  const [width, height, depth] = project(uprightFrom(upOf(model, view)), sizeOf(model.box)).map(Math.abs) as Vec3;
  const text = (size: number): string => withUnit(significant(size), model.unit);
  const margin = STAND_OFF + 4 + CELL_WIDTH * Math.max(text(height).length, text(depth).length);
  const room = [
    Math.max(2, frame.width - margin - GAP - 3),
    Math.max(2, frame.height - 2 * TITLE - STAND_OFF - 3 * CELL_HEIGHT),
  ];
  const fits = (own: number, axis: number): number =>
    Math.min(room[axis] / (own + depth), ((1 - CORNER_SHARE) * room[axis]) / own);
  const scale = Math.min(fits(width, 0), fits(height, 1), Number.MAX_SAFE_INTEGER / radiusOf(model.box));
  const [across, high, deep] = [width, height, depth].map((size) => size * scale);

  // What is left over is shared between the margins and the free corner.
  const indent = Math.max(0, room[0] - across - Math.max(deep, CORNER_SHARE * room[0])) / 3;
  const left = Math.round(frame.x + margin + indent);
  const right = Math.round(left + across + GAP + indent);
  const bottom = frame.y + frame.height - STAND_OFF - CELL_HEIGHT;
  const upper = frame.y + TITLE;
  const rowAfter = (y: number): number => CELL_HEIGHT * Math.ceil((y + 2) / CELL_HEIGHT);
  const rowBefore = (y: number): number => CELL_HEIGHT * Math.floor((y - TITLE) / CELL_HEIGHT);
  const divide = third ? rowBefore(bottom - high) : rowAfter(upper + high);
  const [frontY, topY] = third
    ? [divide + TITLE, Math.max(upper, rowBefore(divide - 2 - deep) + TITLE)]
    : [upper, divide + TITLE];

  const sidePane = (side: Side, x: number, y: number, size: Vec2): Pane => {
    const own = makeView({ view: side, up: view.up, style: view.style ?? "dashed" });
    const framing = { centre: [0, 0] as Vec2, scale: scale * radiusOf(model.box) };
    const matrix = chain(
      planeFromModel(model, own, own, 1),
      screenFromPlane(framing, [x + size[0] / 2, y + size[1] / 2]),
    );
    const around = { x: x - 2, y: y - 2, width: Math.ceil(size[0]) + 5, height: Math.ceil(size[1]) + 5 };
    return { matrix, unitLength: scale, view: own, frame: around, title: side, main: false };
  };
  const cornerLeft = right - 2;
  const [cornerTop, cornerEnd] = third ? [frame.y, divide] : [divide, frame.y + frame.height - CELL_HEIGHT];
  const corner = {
    x: cornerLeft,
    y: cornerTop,
    width: Math.max(2, frame.x + frame.width - cornerLeft),
    height: cornerEnd - cornerTop,
  };
  const pictorial = { ...turnedAlike(view, "isometric"), style: view.style ?? "outline" };
  const lowest = third ? frontY + high : topY + deep;
  return {
    panes: [
      sidePane("front", left, frontY, [across, high]),
      sidePane("top", left, topY, [across, deep]),
      sidePane(third ? "right" : "left", right, frontY, [deep, high]),
      { ...paneOf(model, pictorial, underTitle(corner)), title: titleOf(pictorial) },
    ],
    dimensions: [
      { from: [left, lowest], to: [left + across, lowest], text: text(width) },
      { from: [left, frontY], to: [left, frontY + high], text: text(height) },
      { from: [left, topY], to: [left, topY + deep], text: text(depth) },
    ],
  };
}

/** The first dimension goes under its view, with its figure in a break in the line; the others go to the left. */
export function drawDimensions(picture: Picture, [level, ...upright]: Dimension[], frame: Rect): void {
  const ink = "dimension";
  const arrows = (from: Vec2, to: Vec2): void => {
    // In Braille an arrow's head is only a blot; there the extension lines mark the ends.
    if (picture.detail === 1 || Math.hypot(to[0] - from[0], to[1] - from[1]) < 5) return;
    picture.arrowhead(ink, from, to, 2, frame);
    picture.arrowhead(ink, to, from, 2, frame);
  };

  for (const { from, to, text } of upright) {
    const x = from[0] - STAND_OFF;
    for (const end of [from, to])
      picture.line(
        { ink },
        [
          [end[0] - 2, end[1]],
          [x - 1, end[1]],
        ],
        frame,
      );
    picture.line(
      { ink },
      [
        [x, from[1]],
        [x, to[1]],
      ],
      frame,
    );
    arrows([x, from[1]], [x, to[1]]);
    picture.label(text, [x - 4, (from[1] + to[1]) / 2], { ink, align: "right", within: frame });
  }

  const { from, to, text } = level;
  const y = middleOfRow(Math.floor((from[1] + STAND_OFF) / CELL_HEIGHT)) + (picture.detail > 1 ? 0 : 0.5);
  const [middle, half] = [(from[0] + to[0]) / 2, (CELL_WIDTH * text.length) / 2 + 2];
  const inLine = middle - half > from[0] + 4;
  for (const end of [from, to]) {
    picture.line(
      { ink },
      [
        [end[0], end[1] + 2],
        [end[0], y + 1],
      ],
      frame,
    );
    picture.line(
      { ink },
      [
        [end[0], y],
        [middle + (inLine ? Math.sign(end[0] - middle) * half : 0), y],
      ],
      frame,
    );
  }
  arrows([from[0], y], [to[0], y]);
  picture.label(text, [inLine ? middle : to[0] + 4, y], { ink, align: inLine ? "centre" : "left", within: frame });
}
