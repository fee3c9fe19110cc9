import { labelColour } from "../../base/text/colour.js";
import { grouped, rangeTexts } from "../../base/text/numbers.js";
import { firstThatFits, printable, shortened } from "../../base/text/text.js";
import { widthOf } from "../../base/text/width.js";
import type { Rect } from "../../geometry/rect.js";
import type { Figure } from "../figure/figure.js";
import { CELL_HEIGHT, CELL_WIDTH, type Ground, type Picture } from "../picture.js";
import { classNameOf, colourScaleOf, INVALID, NOT_POSITIVE, type ScaleUse, SHADE_COUNTS } from "./colour-scale.js";
import type { Colouring, FieldColouring, RangeScale } from "./colouring.js";
import { levelsOf, valueAlong } from "./spacing.js";
import { drawTickedBar } from "./ticked-bar.js";

/** In rows. A lower picture needs all of them for the model. */
const LEAST_ROWS = 6;
/** A legend of labels or files takes up to this many rows. */
const MOST_ROWS = 3;
/** It takes one row for each so many of the picture's. */
const ROWS_FOR_EACH = 6;
/** In cells. */
const WIDEST_BAR = 2 * SHADE_COUNTS.lines;
const WIDEST_TICKED_BAR = 56;
/** In cells. A field's name may be longer where that leaves room for the rest. */
const LONGEST_NAME = 28;

/** In cells. A narrower legend uses shorter words. */
const NARROW = 60;

/** What a legend needs to know of a model. */
export type Explained = Pick<Figure, "files" | "hasOwnColours" | "parts" | "isCloud" | "filters">;

/** What the colours of a picture mean, and the filters that made it, in the rows under it. */
export interface Legend {
  frame: Rect;
  colouring: Colouring;
  figure: Explained;
}

/** Colours that need no explaining. */
const AS_THEY_ARE: Colouring = { by: "own colours", gain: 1 };

/** Null where nothing needs explaining, or there is no room. */
export function legendOf(figure: Explained, chosen: Colouring | null, frame: Rect): Legend | null {
  const rows = frame.height / CELL_HEIGHT;
  const columns = frame.width / CELL_WIDTH;
  const colouring = chosen ?? AS_THEY_ARE;
  const isFiltered = Boolean(figure.filters?.length);
  if ((colouring.by === "own colours" && !isFiltered) || rows < LEAST_ROWS) return null;
  const keys = keysOf(figure, colouring, { ground: "unknown", columns, use: "lines", widestBar: WIDEST_BAR });
  // Frames that share a legend must be left the same room, or they would differ in size.
  const needed = isShared(colouring) ? 1 : Math.max(1, keyRows(keys, columns, Infinity).length);
  // What a scale or a filter leaves out must be said, however low the picture is.
  const most =
    isFiltered || (colouring.by === "field" && "range" in colouring.scale)
      ? MOST_ROWS
      : Math.min(MOST_ROWS, Math.floor(rows / ROWS_FOR_EACH));
  const height = CELL_HEIGHT * Math.min(needed, most);
  return { figure, colouring, frame: { ...frame, y: frame.y + frame.height - height, height } };
}

const isShared = (colouring: Colouring): boolean => colouring.by === "field" && colouring.hasSharedLegend === true;

/** A name, after a patch of its colour if it has one. A scale has a bar of shades after its name, between its ends. */
interface Key {
  text: string;
  colour?: number;
  bar?: { cells: number; ends: string[]; scale: RangeScale; colourOf(value: number): number };
}

/** What a legend is written on. Without a ground there is no colour. */
interface Room {
  ground: Ground | null;
  columns: number;
  use: ScaleUse;
  widestBar: number;
}

const named = (text: string, colour?: number): Key => ({ text: shortened(printable(text), LONGEST_NAME), colour });

function keysOf(
  { files = [], hasOwnColours, parts, isCloud, filters = [] }: Explained,
  colouring: Colouring,
  room: Room,
): Key[] {
  const { ground, columns, use } = room;
  const filterKeys = filters.map((filter): Key => ({ text: printable(filter) }));
  // Without colour a cloud shows no field, and a mesh only its contours.
  if (colouring.by === "own colours" || (colouring.by === "field" && isCloud && !ground)) return filterKeys;
  if (colouring.by !== "field") {
    const shown = [...new Set(parts.map(({ file = 0 }) => file))];
    const fileKeys = shown.map((file) =>
      hasOwnColours[file]
        ? { text: `${named(files[file]).text} (own colours)` }
        : named(files[file], labelColour(file)),
    );
    return [...filterKeys, ...fileKeys];
  }
  const notes = [...filterKeys, ...offScaleKeys(colouring, columns), ...apartKeys(colouring, room)];
  if (colouring.hasSharedLegend) return notes;
  if ("range" in colouring.scale) return [scaleKey(colouring, colouring.scale, notes, room), ...notes];
  const colourOf = colourScaleOf(colouring, ground ?? "unknown", use);
  const keys = colouring.scale.labels.map((label) =>
    named([label, classNameOf(colouring, label) ?? []].flat().join(" "), colourOf(label)),
  );
  return [{ text: shortened(printable(colouring.title), Math.max(LONGEST_NAME, columns >> 1)) }, ...notes, ...keys];
}

/** The counts of the values that have no place on the scale. */
function apartKeys({ extremes: { invalid, notPositive = 0 } }: FieldColouring, { ground, columns }: Room): Key[] {
  const keyOf = (count: number, words: string, colour: number): Key[] => {
    const text = `${grouped(count)} ${words}`;
    return count === 0 ? [] : [ground ? { text, colour } : { text: `dots: ${text}` }];
  };
  return [
    ...keyOf(invalid, columns < NARROW ? "invalid" : "NaN or infinite", INVALID),
    ...keyOf(notPositive, "zero or less", NOT_POSITIVE),
  ];
}

/** The true extreme at each end that values lie past. */
function offScaleKeys({ scale, extremes }: FieldColouring, columns: number): Key[] {
  if (!extremes.range || !("range" in scale)) return [];
  const [min, max] = extremes.range;
  const [low, high] = scale.range;
  // An extreme that rounds to the same number as the scale's end is not worth naming.
  const ends = rangeTexts([low, high], 3);
  const beyond = [
    ...(min < low && rangeTexts([min, high], 3)[0] !== ends[0] ? [`min ${rangeTexts([min, low], 3)[0]}`] : []),
    ...(max > high && rangeTexts([low, max], 3)[1] !== ends[1] ? [`max ${rangeTexts([high, max], 3)[1]}`] : []),
  ].join(", ");
  return beyond ? [{ text: firstThatFits([`off scale: ${beyond}`, beyond], columns - 2) }] : [];
}

function scaleKey(
  colouring: FieldColouring,
  scale: RangeScale,
  notes: Key[],
  { ground, columns, use, widestBar }: Room,
): Key {
  const { quantity, extremes } = colouring;
  const isChange = "field" in quantity && quantity.field.isDiverging;
  const title = !isChange
    ? colouring.title
    : quantity.component === "mises"
      ? `${colouring.title} of the change`
      : `change in ${colouring.title}`;
  const { range } = scale;
  const ends = rangeTexts(range, 3);
  const [low, high] = ends;
  const kind = scale.isLog ? " (log)" : "";
  const room = columns - low.length - high.length - kind.length - 10;
  const longest = Math.max(4, Math.min(LONGEST_NAME, room), room - SHADE_COUNTS.lines);
  const name = `${shortened(printable(title), longest)}${kind}:`;
  if (!extremes.range) return { text: `${name} no ${extremes.notPositive ? "positive" : "finite"} value` };
  if (range[0] === range[1] && extremes.range.every((end) => end === range[0]))
    return { text: `${name} ${low} everywhere${extremes.invalid || extremes.notPositive ? " else" : ""}` };
  const spare = columns - widthOf(`${name} ${low}  ${high}`) - 2;
  const besideNotes = notes.reduce((left, key) => left - widthOfKey(key), spare);
  const cells = Math.min(widestBar, besideNotes >= SHADE_COUNTS.lines / 2 ? besideNotes : spare);
  if (ground && cells >= 3)
    return { text: name, bar: { cells, ends, scale, colourOf: colourScaleOf(colouring, ground, use) } };
  const span = `${name} ${low} to ${high}`;
  return {
    text: firstThatFits([`${span}, a contour ${levelsOf(scale).spacing}`, span], columns - 2 - (spare - besideNotes)),
  };
}

const widthOfKey = ({ text, colour, bar }: Key): number =>
  widthOf(text) + (colour === undefined ? 2 : 4) + (bar ? bar.cells + bar.ends.join("").length + 3 : 0);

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

export function drawLegend(picture: Picture, { frame, colouring, figure }: Legend, use: ScaleUse): void {
  const { ground, hasPixels } = picture.medium;
  const columns = Math.floor(frame.width / CELL_WIDTH);
  const height = frame.height / CELL_HEIGHT;
  const keys = keysOf(figure, colouring, {
    ground,
    columns,
    use,
    widestBar: hasPixels ? WIDEST_TICKED_BAR : WIDEST_BAR,
  });
  const rows = keyRows(keys, columns, isShared(colouring) ? MOST_ROWS : height);
  // The notes on a frame rise into its picture where one row is too little.
  const top = Math.round(frame.y / CELL_HEIGHT) - Math.max(0, rows.length - height);
  for (const [line, own] of rows.entries()) {
    const row = top + line;
    let column = Math.round(frame.x / CELL_WIDTH) + 1;
    for (const key of own) {
      const { text, colour, bar } = key;
      if (colour !== undefined && ground) picture.swatches.push({ column, row, colour });
      if (bar) drawScale(picture, text, bar, column, row);
      else picture.write(column + (colour === undefined ? 0 : 2), row, shortened(text, columns - 2));
      column += widthOfKey(key);
    }
  }
}

function drawScale(picture: Picture, name: string, bar: NonNullable<Key["bar"]>, column: number, row: number): void {
  const { cells, ends, scale, colourOf } = bar;
  const opening = `${name} ${ends[0]}`;
  const start = column + widthOf(opening) + 1;
  if (picture.hasPixels && cells >= SHADE_COUNTS.lines && scale.range[0] < scale.range[1]) {
    picture.write(column, row, name);
    drawTickedBar(picture, scale, colourOf, { column: start, row, cells });
    return;
  }
  picture.write(column, row, opening);
  for (let i = 0; i < cells; i++)
    picture.swatches.push({ column: start + i, row, colour: colourOf(valueAlong(scale, i / (cells - 1))) });
  picture.write(start + cells + 1, row, ends[1]);
}
