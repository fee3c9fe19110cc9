// Washes as the backgrounds of cells, and the colours that lines take over them.

import { clamp } from "../../base/arithmetic.js";
import { blueOf, contrastOf, greenOf, mixed, packed, redOf } from "../../base/text/colour.js";
import type { Ink } from "../../base/text/line.js";
import { PAINTED } from "../../geometry/mesh/mesh.js";
import { CELL_HEIGHT, CELL_WIDTH, type Fill, type Medium, type Picture } from "../picture.js";
import { painted, shownAmong256, UNPAINTED } from "./brush.js";
import { inkOver } from "./themes.js";

const DOTS_A_CELL = CELL_WIDTH * CELL_HEIGHT;
/** A cell on the rim has no wash up to this share of cover, or its corner would show as a step outside the line. */
const LEAST_COVER = 0.3;
/** Where the ground's colour is not known, the rim cannot fade into it, and a wash is laid over this. */
const ASSUMED_PAPER = 0x101010;
/** Of 255. Tones this far apart look continuous, and let a run of cells share one escape sequence. */
const TONE_STEP = 5;
const TINT_STEP = 3;
/** Lines need a contrast of 3, and text 4.5. Dots are thin, and get a little more. */
const FOR_LINES = 3.6;
const FOR_TEXT = 4.5;
/** The shares of the way from one colour to another that are tried, for the first that shows. */
const STEPS = [0, 0.25, 0.5, 0.75];

/** Marks a background whose cell the wash covers only in part. */
const ON_RIM = 2 * PAINTED;

/** The background of each cell, with flags above its colour, or 0 where no wash covers it. */
export function backgroundsOf({ fills, size, medium: { paper = null, hasFewColours } }: Picture): Uint32Array {
  const backgrounds = new Uint32Array(size.columns * size.rows);
  // For each cell: the sums of red, green, blue and opacity, and the number of dots that are covered.
  const sums = new Float32Array(5 * backgrounds.length);
  for (const fill of fills) if (fill.opacity !== undefined) addUp(fill, fill.opacity, size.columns, sums, backgrounds);
  for (let cell = 0, at = 0; cell < backgrounds.length; cell++, at += 5) {
    const count = sums[at + 4];
    if (count === 0) continue;
    const cover = clamp((count / DOTS_A_CELL - LEAST_COVER) / (1 - LEAST_COVER), 0, 1);
    const flags = count < DOTS_A_CELL ? PAINTED | ON_RIM : PAINTED;
    if (backgrounds[cell]) {
      backgrounds[cell] = cover > 0.5 ? flags | backgrounds[cell] : 0;
      continue;
    }
    if (cover <= (paper === null ? 0.25 : 0)) continue;
    const mean = packed(sums[at] / count, sums[at + 1] / count, sums[at + 2] / count);
    const strength = (sums[at + 3] / count) * cover ** 1.5;
    backgrounds[cell] =
      flags | (hasFewColours ? shownAmong256 : inTones)(mixed(paper ?? ASSUMED_PAPER, mean, strength));
  }
  return backgrounds;
}

/** Adds each of a wash's dots to the sums of its cell. */
function addUp(fill: Fill, opacity: number, cellsARow: number, sums: Float32Array, backgrounds: Uint32Array): void {
  const { frame, columns, rows, colours } = fill;
  const cellColumns = Int32Array.from({ length: columns }, (_, x) => Math.floor((frame.x + x) / CELL_WIDTH));
  for (let y = 0; y < rows; y++) {
    const rowStart = (Math.floor((frame.y + y) / CELL_HEIGHT) * cellsARow) | 0;
    for (let x = 0, at = y * columns; x < columns; x++, at++) {
      const colour = colours[at];
      if (!colour || cellColumns[x] < 0 || cellColumns[x] >= cellsARow) continue;
      const cell = rowStart + cellColumns[x];
      sums[5 * cell] += redOf(colour);
      sums[5 * cell + 1] += greenOf(colour);
      sums[5 * cell + 2] += blueOf(colour);
      sums[5 * cell + 3] += opacity;
      // Among 256 colours, the mean of two shades of a scale would be no shade of it. So a middle dot stands for its cell.
      if (++sums[5 * cell + 4] <= DOTS_A_CELL / 2 && opacity === 1) backgrounds[cell] = colour;
    }
  }
}

/** Rounds the brightness and the tint apart, so that a grey keeps its hue from one tone to the next. */
function inTones(colour: number): number {
  const green = TONE_STEP * Math.round(greenOf(colour) / TONE_STEP);
  const beside = (value: number): number =>
    clamp(green + TINT_STEP * Math.round((value - greenOf(colour)) / TINT_STEP), 0, 255);
  return packed(beside(redOf(colour)), green, beside(blueOf(colour)));
}

export const blankOver = (flagged: number): number => painted(UNPAINTED, flagged % PAINTED);

/** Their colours are what they say, and must be the loudest in a picture. */
const MARKS: Ink[] = ["cursor", "fault", "added"];
/** The share of a mark's colour in the background of its cells. */
const MARK_TINT = 0.25;

/** What is in a cell. `isMuted` is for lines that should be no stronger than they must, such as those that crowd. */
export interface Inked {
  ink: Ink;
  colour?: number;
  isText?: boolean;
  isMuted?: boolean;
}

/**
 * The look of a cell with dots over a wash. Lines move towards black or white until they show. A colour that means
 * something stays, and the rim must show against the ground too, so under those the wash gives way.
 */
export function lookOver(
  flagged: number,
  { ink, colour, isText, isMuted }: Inked,
  { paper = null, hasFewColours }: Medium,
): number {
  const background = flagged % PAINTED;
  // The points of a cloud have the colour of their wash, and add to it.
  if (colour !== undefined && ink === "faint") return painted(colour, background);
  const ground = paper ?? ASSUMED_PAPER;
  const own = colour ?? inkOver(ink, ground);
  const shown = hasFewColours ? shownAmong256 : (each: number): number => each;
  const shows = (fore: number, back: number): boolean =>
    contrastOf(shown(fore), shown(back)) >= (isText ? FOR_TEXT : FOR_LINES);
  const isMark = MARKS.includes(ink);
  if (colour === undefined && !isMark && !(flagged & ON_RIM)) {
    const usual = inkOver("model", ground);
    const start = isMuted ? mixed(background, usual, 0.5) : own;
    const fore = shows(usual, background)
      ? STEPS.map((share) => mixed(start, usual, share)).find((each) => shows(each, background))
      : 0xffffff - usual;
    return painted(fore ?? usual, background);
  }
  // Among 256 colours there is no paler shade to give way to.
  if (hasFewColours && !isMark && !shows(own, background)) return painted(own, paper === null ? ground : UNPAINTED);
  const start = isMark ? mixed(ground, own, MARK_TINT) : background;
  const back = STEPS.map((share) => mixed(start, ground, share)).find((each) => shows(own, each));
  return painted(own, back ?? (paper === null ? ground : UNPAINTED));
}
