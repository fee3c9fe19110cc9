import drawille from "drawille";
import { INKS, type Ink } from "../../base/text/line.js";
import { FloatList } from "../../geometry/mesh/lists.js";
import { PAINTED } from "../../geometry/mesh/mesh.js";
import { TripleSet } from "../../geometry/mesh/triple-set.js";
import { bresenham } from "../bresenham.js";
import { CELL_HEIGHT, CELL_WIDTH, type Layer, type Pen, type Picture, type Tone } from "../picture.js";
import { isDithered } from "../surfaces/shading.js";
import { backgroundsOf, blankOver, lookOver } from "./backgrounds.js";
import { writeFills } from "./blocks.js";
import { painted, UNPAINTED } from "./brush.js";
import { Cells, type Charset } from "./cells.js";
import { glyphsOf } from "./glyphs.js";
import { inkOver } from "./themes.js";

/** drawille's canvas. Its own types do not load as ESM, and leave out `content`: a byte of dots for each cell. */
interface Canvas {
  content: Uint8Array;
  set(x: number, y: number): void;
}
const Canvas = drawille as unknown as new (width: number, height: number) => Canvas;

/** A colour has PAINTED added, or is 0 for that of the ink. */
type SetDot = (x: number, y: number, colour?: number) => void;

const ASCII_TONES = " .:+*";
const NO_INK = 255;
const DOT_COUNTS = Array.from({ length: 256 }, (_, bits) => bits.toString(2).replaceAll("0", "").length);
/** Of the 40 dots in a cell and its four neighbours. Where so many are lit, lines would bury the light. */
const CROWDED = 25;
const MOST_STROKES_KEPT = 10_000;

/** Draws a picture into the cells, from the left edge of row `top`. */
export function rasterize(picture: Picture, cells: Cells, top = 0): Cells {
  const { columns, rows } = picture.size;
  const { width, height } = picture.frame;
  const canvas = new Canvas(width, height);
  const inks = new Uint8Array(columns * rows).fill(NO_INK);
  const colours = new Uint32Array(columns * rows);
  const isWashed = picture.fills.some(({ opacity }) => opacity !== undefined);
  const grounds = isWashed ? backgroundsOf(picture) : picture.fills.length > 0 ? writeFills(picture, cells, top) : null;
  const setter =
    (rank: number, { yields, isBehind }: Partial<Pen> = {}): SetDot =>
    (x, y, colour = 0) => {
      if (x < 0 || x >= width || y < 0 || y >= height) return;
      const cell = Math.floor(y / CELL_HEIGHT) * columns + Math.floor(x / CELL_WIDTH);
      if (isBehind && grounds?.[cell]) return;
      // In ASCII two marks in a cell make a third shape, so there every weaker ink gives way.
      if (inks[cell] < rank && (yields || cells.charset === "ascii")) return;
      if (inks[cell] >= rank) colours[cell] = colour;
      inks[cell] = Math.min(inks[cell], rank);
      canvas.set(x, y);
    };

  for (const [rank, ink] of INKS.entries()) {
    for (const layer of picture.layers) if (layer.ink === ink) drawLayer(layer, setter(rank, layer));
  }
  if (cells.charset === "braille") for (const tone of picture.tones) dither(tone, setter(INKS.indexOf("model")));
  else for (const tone of picture.tones) writeTones(tone, cells, top);

  const glyphs = glyphsOf(cells.charset);
  const dotsIn = (cell: number): number => (cell >= 0 && cell < inks.length ? DOT_COUNTS[canvas.content[cell]] : 0);
  const isCrowded = (cell: number): boolean =>
    dotsIn(cell) + dotsIn(cell - 1) + dotsIn(cell + 1) + dotsIn(cell - columns) + dotsIn(cell + columns) >= CROWDED;
  for (let cell = 0; cell < inks.length; cell++) {
    const ground = grounds?.[cell];
    if (!ground && canvas.content[cell] === 0) continue;
    const at = (top + Math.floor(cell / columns)) * cells.size.columns + (cell % columns);
    if (canvas.content[cell] === 0) {
      if (isWashed && ground) cells.looks[at] = blankOver(ground);
      continue;
    }
    cells.glyphs[at] = glyphs[canvas.content[cell]];
    const ink = INKS[inks[cell]];
    const colour = colours[cell] ? colours[cell] - PAINTED : undefined;
    if (!ground) cells.looks[at] = colour === undefined ? ink : painted(colour, UNPAINTED);
    else if (isWashed)
      cells.looks[at] = lookOver(
        ground,
        { ink, colour, isMuted: ink === "contour" || isCrowded(cell) },
        picture.medium,
      );
    else cells.looks[at] = painted(colour ?? inkOver(ink, ground), ground - PAINTED);
  }
  for (const { column, row, colour } of picture.swatches)
    cells.write(column, top + row, [[cells.charset === "ascii" ? "#" : "█", painted(colour, UNPAINTED)]]);
  writeLabels(picture, cells, top);
  // A label lies on the wash, as a hole in it would hide more of the model.
  for (let cell = 0; isWashed && grounds && picture.labels.length > 0 && cell < grounds.length; cell++) {
    const at = (top + Math.floor(cell / columns)) * cells.size.columns + (cell % columns);
    const look = cells.looks[at];
    if (grounds[cell] && typeof look === "string" && cells.glyphs[at] && cells.glyphs[at + 1] !== "")
      cells.looks[at] = lookOver(grounds[cell], { ink: look as Ink, isText: true }, picture.medium);
  }
  return cells;
}

export function writeLabels({ labels }: Picture, cells: Cells, top: number): void {
  for (const { text, x, y, ink } of labels)
    cells.write(Math.round(x / CELL_WIDTH), top + Math.floor(y / CELL_HEIGHT), [[text, ink]]);
}

export const cellsOf = (picture: Picture, charset: Charset): Cells =>
  rasterize(picture, new Cells(picture.size, charset));

/** The same in cells, but light to send and to draw again: in a dense mesh, millions of edges fall on the same few dots. */
export function condensed(layer: Layer): Layer {
  if (layer.strokes.length < 6 * MOST_STROKES_KEPT) return layer;
  const seen = new TripleSet(1024);
  const dots = new FloatList();
  drawLayer(layer, (x, y, colour = 0) => seen.add(x | 0, y | 0, 0) && dots.push3(x, y, colour));
  return { ...layer, strokes: [], dots: dots.values() };
}

function drawLayer({ strokes, dots = new Float64Array(), dash, colour }: Layer, set: SetDot): void {
  const paint = colour === undefined ? 0 : PAINTED | colour;
  const pattern = dash?.flatMap((count, i) => new Array<boolean>(count).fill(i % 2 === 0));
  let first = 0;
  let last = 0;
  let steep = false;
  // Dashes go by the place on the screen, so they run on from one short edge to the next.
  const plot = (x: number, y: number, step: number): void => {
    if (step >= first && step <= last && (!pattern || pattern[(steep ? y : x) % pattern.length])) set(x, y, paint);
  };
  for (let at = 0; at < strokes.length; at += 6) {
    const x0 = Math.round(strokes[at]);
    const y0 = Math.round(strokes[at + 1]);
    const x1 = Math.round(strokes[at + 2]);
    const y1 = Math.round(strokes[at + 3]);
    const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
    steep = Math.abs(strokes[at + 3] - strokes[at + 1]) > Math.abs(strokes[at + 2] - strokes[at]);
    // Bresenham breaks ties by direction, so every edge is walked from its left end.
    const backwards = x1 < x0 || (x1 === x0 && y1 < y0);
    first = Math.round(steps * (backwards ? 1 - strokes[at + 5] : strokes[at + 4]));
    last = Math.round(steps * (backwards ? 1 - strokes[at + 4] : strokes[at + 5]));
    if (backwards) bresenham(x1, y1, x0, y0, plot);
    else bresenham(x0, y0, x1, y1, plot);
  }
  for (let at = 0; at < dots.length; at += 3) set(Math.round(dots[at]), Math.round(dots[at + 1]), dots[at + 2]);
}

function dither({ frame, columns, light }: Tone, set: SetDot): void {
  for (let at = 0; at < light.length; at++) {
    const x = frame.x + (at % columns);
    const y = frame.y + Math.floor(at / columns);
    if (light[at] >= 0 && isDithered(x, y, light[at])) set(x, y);
  }
}

function writeTones({ frame, columns, light }: Tone, cells: Cells, top: number): void {
  for (let at = 0; at < light.length; at++) {
    const x = frame.x + (at % columns);
    const y = frame.y + Math.floor(at / columns);
    if (light[at] < 0 || x % CELL_WIDTH !== 0 || y % CELL_HEIGHT !== 2) continue;
    const glyph = ASCII_TONES[Math.round(light[at] * (ASCII_TONES.length - 1))];
    cells.write(x / CELL_WIDTH, top + Math.floor(y / CELL_HEIGHT), glyph);
  }
}
