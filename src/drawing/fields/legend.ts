import type { Rect } from "../../geometry/rect.js";
import type { Vec2 } from "../../geometry/vector.js";
import type { Colouring } from "../../model/fields/colouring.js";
import type { Model } from "../../model/model.js";
import { labelColour } from "../../text/colour.js";
import { grouped, rangeTexts, shortest } from "../../text/numbers.js";
import { firstThatFits, printable, shortened } from "../../text/text.js";
import { widthOf } from "../../text/width.js";
import type { Ground } from "../picture.js";
import { CELL_HEIGHT, CELL_WIDTH, type Picture } from "../picture.js";
import { classNameOf, colourScaleOf, LINE_SHADES, shadesOn } from "./colour-scale.js";
import { contourStep } from "./contours.js";

/** In rows. A lower picture needs all of them for the model. */
const LEAST_ROWS = 6;
/** A legend of labels or files takes up to this many rows, and one in every six of the picture's. */
const [MOST_ROWS, ROWS_FOR_EACH] = [3, 6];
/** In cells. */
const [WIDEST_BAR, LONGEST_NAME] = [2 * LINE_SHADES, 28];

/** What the colours of a picture mean, in the rows under it. */
export interface Legend {
  frame: Rect;
  colouring: Colouring;
  model: Model;
}

/** Null where the colours need no explaining, or there is no room. */
export function legendOf(model: Model, colouring: Colouring | null, frame: Rect): Legend | null {
  const rows = frame.height / CELL_HEIGHT;
  if (!colouring || colouring.by === "own colours" || rows < LEAST_ROWS) return null;
  const needed = Math.max(1, keyRows(keysOf(model, colouring, "unknown"), frame.width / CELL_WIDTH, Infinity).length);
  const height = CELL_HEIGHT * Math.min(needed, MOST_ROWS, Math.floor(rows / ROWS_FOR_EACH));
  return { model, colouring, frame: { ...frame, y: frame.y + frame.height - height, height } };
}

/** A name, after a patch of its colour if it has one. */
interface Key {
  text: string;
  colour?: number;
}

function keysOf({ files = [], hasOwnColours, parts }: Model, colouring: Colouring, ground: Ground): Key[] {
  const named = (text: string, colour?: number): Key => ({ text: shortened(printable(text), LONGEST_NAME), colour });
  if (colouring.by !== "field") {
    const shown = [...new Set(parts.map(({ file = 0 }) => file))];
    return shown.map((file) =>
      hasOwnColours[file]
        ? { text: `${named(files[file]).text} (own colours)` }
        : named(files[file], labelColour(file)),
    );
  }
  if ("range" in colouring.scale) return [];
  const colourOf = colourScaleOf(colouring, ground, LINE_SHADES);
  const keys = colouring.scale.labels.map((label) =>
    named([label, classNameOf(colouring, label) ?? []].flat().join(" "), colourOf(label)),
  );
  return [named(colouring.title), ...keys];
}

const widthOfKey = ({ text, colour }: Key): number => widthOf(text) + (colour === undefined ? 2 : 4);

/** The keys in rows. Those that there is no room for are counted. */
function keyRows(keys: Key[], columns: number, most: number): Key[][] {
  const rows: Key[][] = [];
  const fits = (row: Key[]): boolean => row.reduce((sum, key) => sum + widthOfKey(key), -1) <= columns;
  for (const [i, key] of keys.entries()) {
    const last = rows.at(-1);
    if (last && fits([...last, key])) last.push(key);
    else if (!last || rows.length < most) rows.push([key]);
    else {
      const more = (dropped: number): Key => ({ text: `and ${grouped(keys.length - i + dropped)} more` });
      let dropped = 0;
      for (; last.length > 1 && !fits([...last, more(dropped)]); dropped++) last.pop();
      last.push(more(dropped));
      break;
    }
  }
  return rows;
}

export function drawLegend(picture: Picture, { frame, colouring, model }: Legend): void {
  const { ground } = picture.medium;
  const [left, top, columns] = [
    Math.round(frame.x / CELL_WIDTH) + 1,
    Math.round(frame.y / CELL_HEIGHT),
    Math.floor(frame.width / CELL_WIDTH) - 2,
  ];
  // Without colour a cloud shows no field, and a mesh only its contours.
  if (!ground && model.isCloud && colouring.by === "field") return;
  if (colouring.by === "field" && "range" in colouring.scale)
    drawScale(picture, { column: left, row: top, columns }, colouring.title, colouring.scale.range);
  for (const [row, keys] of keyRows(
    keysOf(model, colouring, ground ?? "unknown"),
    columns + 2,
    frame.height / CELL_HEIGHT,
  ).entries()) {
    let column = left;
    for (const key of keys) {
      const hasPatch = key.colour !== undefined;
      if (key.colour !== undefined && ground) picture.swatches.push({ column, row: top + row, colour: key.colour });
      picture.write(column + 2 * Number(hasPatch), top + row, shortened(key.text, columns));
      column += widthOfKey(key);
    }
  }
}

function drawScale(
  picture: Picture,
  { column, row, columns }: { column: number; row: number; columns: number },
  title: string,
  range: Vec2,
): void {
  const { ground } = picture.medium;
  const [low, high] = rangeTexts(range, 3);
  const name = shortened(printable(title), Math.max(4, Math.min(LONGEST_NAME, columns - low.length - high.length - 8)));
  const room = Math.min(WIDEST_BAR, columns - widthOf(name) - low.length - high.length - 4);
  if (range[0] === range[1] || !ground || room < 3) {
    const ends = `${name}: ${low} to ${high}`;
    const forms =
      range[0] === range[1]
        ? [`${name}: ${low} everywhere`]
        : [`${ends}, a contour every ${shortest(contourStep(range), 3)}`, ends];
    picture.write(column, row, shortened(firstThatFits(forms, columns), columns));
    return;
  }
  const start = column + widthOf(`${name}: ${low} `);
  const shades = shadesOn(ground, LINE_SHADES);
  picture.write(column, row, `${name}: ${low}`);
  for (let i = 0; i < room; i++)
    picture.swatches.push({ column: start + i, row, colour: shades[Math.round((i * (LINE_SHADES - 1)) / (room - 1))] });
  picture.write(start + room + 1, row, high);
}
