import { clamp } from "../base/arithmetic.js";
import { brightnessOf } from "../base/text/colour.js";
import type { Ink } from "../base/text/line.js";
import { printable, shortened } from "../base/text/text.js";
import { widthOf } from "../base/text/width.js";
import { holds, pointAlong, type Rect, spanWithin } from "../geometry/rect.js";
import type { Vec2 } from "../geometry/vector.js";
import type { UsualStyle } from "../projection/view.js";

/** From 0 to 1: the brightness above which dark ink shows better than light. */
const LIGHT_GROUND = 0.45;

/** Dots across and down a cell of text. They are square, as a terminal's cells are twice as high as wide. */
export const CELL_WIDTH = 2;
export const CELL_HEIGHT = 4;

export interface Pen {
  ink: Ink;
  /** Dots on, dots off, and so on. */
  dash?: readonly number[];
  /** sRGB, in place of the ink's colour. */
  colour?: number;
  /** Keeps out of the cells that a stronger ink is in. */
  yields?: boolean;
  /** It lies behind the lit surfaces. */
  isBehind?: boolean;
}

export interface Layer extends Pen {
  /** Six numbers a stroke: x and y of both ends, then the shares of the way between which it is drawn. */
  strokes: Float64Array | number[];
  /** Three numbers a dot: x, y, and its own colour plus PAINTED, or 0. */
  dots?: Float64Array;
}

/** A grid of samples that covers a frame. */
export interface Sampled {
  frame: Rect;
  columns: number;
  rows: number;
}

/** For dithering: how much light falls on each dot, from 0 to 1, or -1 where there is no surface. */
export interface Tone extends Sampled {
  light: Float32Array;
}

/** The lit colour of each sample plus PAINTED, or 0 where there is no surface. */
export interface Fill extends Sampled {
  colours: Uint32Array;
  /** From 0 to 1, for a wash: a fill that lies thinly under lines, and in cells is their background. */
  opacity?: number;
}

/** What a picture is drawn on, which decides the colours that can be seen. */
export type Ground = "dark" | "light" | "unknown";

export const groundOf = (paper: number | null): Ground =>
  paper === null ? "unknown" : brightnessOf(paper) > LIGHT_GROUND ? "light" : "dark";

/** A cell of a legend, filled with a colour. */
export interface Swatch {
  column: number;
  row: number;
  colour: number;
  /** In dots, for an image that has it elsewhere than in its cell. */
  box?: Rect;
}

/** What an output can show. */
export interface Medium {
  /** Null where there is no colour. */
  ground: Ground | null;
  /** A terminal's background, where it has said. */
  paper?: number | null;
  /** It has only a terminal's 256 colours. */
  hasFewColours?: boolean;
  /** Otherwise it has a terminal's cells. */
  hasPixels: boolean;
  /** The parts of a dot that lines are true to: 1 on a terminal. */
  detail: number;
  /** Samples of a tone or fill in a dot, across and down. */
  samples: Vec2;
  /** The fullest style that it can show, which is drawn in place of a fuller one. */
  fullest: "solid" | "shaded" | "outline";
  /** The style where neither the user nor the model asks for another. */
  usual: UsualStyle;
}

export const PLAIN_DOTS: Medium = {
  ground: null,
  hasPixels: false,
  detail: 1,
  samples: [1, 1],
  fullest: "shaded",
  usual: "outline",
};

export const pixelMedium = (samples: Vec2, ground: Ground, usual: UsualStyle = "outline"): Medium => ({
  ground,
  hasPixels: true,
  detail: Math.max(1, Math.min(...samples)),
  samples,
  fullest: "solid",
  usual,
});

/** A label's place is judged against at most this many strokes of a layer, taken evenly. */
const MOST_STROKES_COUNTED = 2000;

/** In dots: how far to the side of its point a label may stand. At all but the first it has a leader. */
const LABEL_REACHES = [4, 10, 18];
/** A label is plainly its own point's if every other is this many times as far. */
const CLEARLY_FARTHER = 1.5;
/** As bad as covering so many lines. */
const AMBIGUITY_COST = 50;

export interface Label {
  text: string;
  /** The middle of the text's left edge, in dots. */
  x: number;
  y: number;
  ink: Ink;
}

export interface Size {
  columns: number;
  rows: number;
}

export interface Placing {
  ink?: Ink;
  align?: "left" | "centre" | "right";
  within?: Rect;
}

export function frameOf({ columns, rows }: Size, column = 0, row = 0): Rect {
  return { x: CELL_WIDTH * column, y: CELL_HEIGHT * row, width: CELL_WIDTH * columns, height: CELL_HEIGHT * rows };
}

/** The y of a label in this row of cells. */
export const middleOfRow = (row: number): number => CELL_HEIGHT * row + (CELL_HEIGHT - 1) / 2;

/** Lines, dots, tones and labels, in dots from the top left. Braille, ASCII, SVG and PNG are all made from it. */
export class Picture {
  readonly frame: Rect;
  readonly layers: Layer[] = [];
  readonly tones: Tone[] = [];
  readonly fills: Fill[] = [];
  readonly labels: Label[] = [];
  readonly swatches: Swatch[] = [];
  readonly hasPixels: boolean;

  constructor(
    readonly size: Size,
    readonly medium = PLAIN_DOTS,
  ) {
    this.frame = frameOf(size);
    this.hasPixels = medium.hasPixels;
  }

  /** Adds what was drawn on another picture of the same size. */
  add({
    layers,
    tones,
    fills,
    labels,
    swatches,
  }: Pick<Picture, "layers" | "tones" | "fills" | "labels" | "swatches">): void {
    this.swatches.push(...swatches);
    this.layers.push(...layers);
    this.tones.push(...tones);
    this.fills.push(...fills);
    this.labels.push(...labels);
  }

  /** Lines through these points, cut to the frame. */
  line(pen: Pen, points: readonly (readonly number[])[], within = this.frame): void {
    const strokes: number[] = [];
    for (let i = 1; i < points.length; i++) {
      const span = spanWithin(within, points[i - 1], points[i]);
      if (!span) continue;
      const start = pointAlong(points[i - 1], points[i], span[0]);
      const end = pointAlong(points[i - 1], points[i], span[1]);
      strokes.push(start[0], start[1], end[0], end[1], 0, 1);
    }
    this.layers.push({ ...pen, strokes });
  }

  /** A small square round a point. */
  mark(ink: Ink, [x, y]: readonly number[], radius = 1, within = this.frame): void {
    if (!holds(within, x, y)) return;
    const left = x - radius;
    const top = y - radius;
    const right = x + radius;
    const bottom = y + radius;
    this.line(
      { ink },
      [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
        [left, top],
      ],
      within,
    );
    this.line(
      { ink },
      [
        [x, y],
        [x, y],
      ],
      within,
    );
  }

  /** An arrow's head at `tip`, pointing away from `from`. */
  arrowhead(ink: Ink, from: readonly number[], tip: readonly number[], size: number, within = this.frame): void {
    const angle = Math.atan2(from[1] - tip[1], from[0] - tip[0]);
    const spread = this.hasPixels ? 0.3 : 0.6;
    const barb = (turn: number): Vec2 => [
      tip[0] + size * Math.cos(angle + turn),
      tip[1] + size * Math.sin(angle + turn),
    ];
    this.line({ ink }, [barb(spread), tip, barb(-spread)], within);
  }

  /** Text from a cell, as it stands. Columns stay in line in any font, since each is a label of its own. */
  write(column: number, row: number, text: string, ink: Ink = "note"): void {
    for (const { 0: words, index } of text.matchAll(/\S+( \S+)*/g)) {
      this.labels.push({
        text: printable(words),
        x: CELL_WIDTH * (column + widthOf(text.slice(0, index))),
        y: middleOfRow(row),
        ink,
      });
    }
  }

  /** How much of the drawing a label would cover at a spot. It is Infinity outside the frame. */
  clutterAt(spot: Rect, within: Rect): number {
    const middle = spot.y + spot.height / 2;
    if (!holds(within, spot.x, middle) || !holds(within, spot.x + spot.width - 1, middle)) return Infinity;
    const covers = ({ x, y, text }: Label): boolean =>
      Math.abs(y - middle) < CELL_HEIGHT && x < spot.x + spot.width && spot.x < x + CELL_WIDTH * widthOf(text);
    let crossed = 100 * this.labels.filter(covers).length;
    for (const { strokes } of this.layers) {
      const stride = 6 * Math.ceil(strokes.length / 6 / MOST_STROKES_COUNTED);
      for (let at = 0; at < strokes.length; at += stride) {
        if (
          Math.min(strokes[at + 1], strokes[at + 3]) > spot.y + spot.height ||
          Math.max(strokes[at + 1], strokes[at + 3]) < spot.y - 1
        )
          continue;
        if (spanWithin(spot, [strokes[at], strokes[at + 1]], [strokes[at + 2], strokes[at + 3]])) crossed++;
      }
    }
    return crossed;
  }

  /**
   * Writes text beside a point, on the side where it covers the fewest lines. Where it could be taken for a rival
   * point's label, it stands farther off and has a leader.
   */
  labelBeside(text: string, [x, y]: readonly number[], ink: Ink, within: Rect, rivals: readonly Vec2[] = []): void {
    const width = CELL_WIDTH * widthOf(text);
    const nearestOn = (left: number, middle: number, toX: number): Vec2 => [clamp(toX, left - 1, left + width), middle];
    const isAmbiguous = (left: number, middle: number): boolean => {
      const gapTo = ([toX, toY]: Vec2): number => Math.hypot(nearestOn(left, middle, toX)[0] - toX, middle - toY);
      return rivals.some(
        (rival) => (rival[0] !== x || rival[1] !== y) && gapTo(rival) < CLEARLY_FARTHER * gapTo([x, y]),
      );
    };
    const spots = (rivals.length > 1 ? LABEL_REACHES : LABEL_REACHES.slice(0, 1)).flatMap((reach) =>
      [1, -1, 0, 2, -2].flatMap((rows) =>
        [x + reach, x + 1 - reach - width].map((left) => {
          const spot = { x: left, y: y + rows * CELL_HEIGHT - 3, width, height: 7 };
          const doubt = reach === LABEL_REACHES[0] ? AMBIGUITY_COST * Number(isAmbiguous(left, spot.y + 3)) : reach;
          return { spot, cost: this.clutterAt(spot, within) + doubt };
        }),
      ),
    );
    const { spot } = spots.reduce((a, b) => (b.cost < a.cost ? b : a));
    if (!this.label(text, [spot.x, spot.y + 3], { ink, within })) return;
    const written = this.labels[this.labels.length - 1];
    const end = nearestOn(written.x, written.y, x);
    if (rivals.length > 1 && (isAmbiguous(written.x, written.y) || Math.abs(end[0] - x) > LABEL_REACHES[0] + 1))
      this.line({ ink: "dimension" }, [[x, y], end], within);
  }

  /** Text as near a point as it can be while whole, inside the frame, and clear of the other labels. Says whether there was room. */
  label(
    raw: string,
    [x, y]: readonly number[],
    { ink = "note", align = "left", within = this.frame }: Placing = {},
  ): boolean {
    const text = shortened(printable(raw), Math.floor(within.width / CELL_WIDTH));
    const width = CELL_WIDTH * widthOf(text);
    const wanted = x - { left: 0, centre: width / 2 - 0.5, right: width - 1 }[align];
    const left = clamp(wanted, within.x, within.x + within.width - width);
    const top = within.y + middleOfRow(0);
    const bottom = within.y + within.height + middleOfRow(-1);
    const snap = (value: number): number =>
      this.hasPixels ? value : middleOfRow(Math.floor((value + 0.5) / CELL_HEIGHT));
    const isFree = (at: number): boolean =>
      this.labels.every(
        (other) =>
          Math.abs(other.y - at) >= CELL_HEIGHT ||
          other.x >= left + width + CELL_WIDTH ||
          left >= other.x + CELL_WIDTH * (widthOf(other.text) + 1),
      );
    const places = [0, 1, -1, 2, -2, 3, -3].map((rows) =>
      snap(clamp(clamp(y, top, bottom) + CELL_HEIGHT * rows, top, bottom)),
    );
    const free = places.find(isFree);
    if (free !== undefined) this.labels.push({ text, x: left, y: free, ink });
    return free !== undefined;
  }
}

/** The edges of a swatch, in dots. It is a little lower than its row, as the letters beside it are. */
export const boxOfSwatch = ({ column, row, box }: Swatch): Rect =>
  box ?? {
    x: CELL_WIDTH * column - 0.5,
    y: CELL_HEIGHT * row,
    width: CELL_WIDTH,
    height: CELL_HEIGHT - 1,
  };
