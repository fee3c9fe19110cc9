import { deflateSync } from "node:zlib";
import type { Size } from "../drawing/picture.js";
import type { Pixels } from "./raster.js";
import { cropped } from "./raster.js";

const CHUNK = 4096;

const command = (keys: string, data = ""): string => `\x1b_G${keys};${data}\x1b\\`;

/** A terminal with the protocol answers this, and shows nothing. */
export const KITTY_QUERY = command("i=31,s=1,v=1,a=q,t=d,f=24", "AAAA");
/** tmux hands on what is wrapped so, if its `allow-passthrough` is on. */
const throughTmux = (text: string): string => `\x1bPtmux;${text.replaceAll("\x1b", "\x1b\x1b")}\x1b\\`;

export function kittyDelete(id: number, isInTmux: boolean): string {
  const text = command(`a=d,d=I,i=${id},q=2`);
  return isInTmux ? throughTmux(text) : text;
}

function transmitted({ width, height, pixels }: Pixels, placing: string): string[] {
  const data = deflateSync(pixels, { level: 3 }).toString("base64");
  const keys = `a=T,f=32,o=z,q=2,s=${width},v=${height},${placing}`;
  return Array.from({ length: Math.ceil(data.length / CHUNK) }, (_, chunk) =>
    command(
      `${chunk === 0 ? keys : "q=2,"}m=${(chunk + 1) * CHUNK < data.length ? 1 : 0}`,
      data.slice(chunk * CHUNK, (chunk + 1) * CHUNK),
    ),
  );
}

/**
 * Shows pixels at the cursor, stretched over so many cells, or else at their own size. One with an id lies under the
 * text, and takes the place of the last of that id; without the id of a placement too, some terminals would stack them.
 */
export function toKitty(image: Pixels, cells: Size | null, id?: number): string {
  return transmitted(
    image,
    `${cells ? `c=${cells.columns},r=${cells.rows},` : ""}${id === undefined ? "" : `i=${id},p=1,C=1,z=-1,`}`,
  ).join("");
}

/** The first of the marks that stand for 0, 1, 2 and so on after a placeholder, in the protocol's order. */
const MARKS = [
  ...`\u0305\u030d\u030e\u0310\u0312\u033d\u033e\u033f\u0346\u034a\u034b\u034c\u0350\u0351\u0352\u0357\u035b\u0363\u0364\u0365\u0366\u0367\u0368\u0369\u036a\u036b\u036c\u036d\u036e\u036f\u0483\u0484\u0485\u0486\u0487\u0592\u0593\u0594\u0595\u0597\u0598\u0599\u059c\u059d\u059e\u059f\u05a0\u05a1\u05a8\u05a9\u05ab\u05ac\u05af\u05c4\u0610\u0611\u0612\u0613\u0614\u0615\u0616\u0617\u0657\u0658`,
];
const PLACEHOLDER = "\u{10eeee}";

/** A run of placeholders can start at no later row or column of its image than this. */
export const MARKED_CELLS = MARKS.length;

/** An id that a placeholder can name in any tmux: its low byte is one of 256 colours, and its high byte a mark. */
export const placeholderId = (high: number, low: number): number => (high % MARKED_CELLS) * 2 ** 24 + 16 + (low % 240);

/** Sends pixels through tmux, to be shown wherever their placeholders are. tmux moves and redraws those as any text. */
export const kittyThroughTmux = (image: Pixels, { columns, rows }: Size, id: number): string =>
  transmitted(image, `c=${columns},r=${rows},i=${id},p=1,U=1,`).map(throughTmux).join("");

/** So many cells of an image, from a row and a column of it. Those after the first follow on from it. */
export const placeholders = (id: number, row: number, column: number, count: number): string =>
  `\x1b[38;5;${id % 256}m${PLACEHOLDER}${MARKS[row]}${MARKS[column]}${MARKS[id >> 24]}${PLACEHOLDER.repeat(count - 1)}\x1b[39m`;

/** A picture to print inside tmux, as lines of placeholders. Each has new ids, so that earlier pictures stay. */
export function printedThroughTmux(image: Pixels, cells: Size): string {
  const lines: string[] = [];
  const heightOf = (rows: number): number => Math.round((image.height * rows) / cells.rows);
  for (let top = 0; top < cells.rows; top += MARKED_CELLS) {
    const [rows, id] = [
      Math.min(MARKED_CELLS, cells.rows - top),
      placeholderId(Math.floor(Math.random() * MARKED_CELLS), Math.floor(Math.random() * 240)),
    ];
    const piece = cropped(image, {
      x: 0,
      y: heightOf(top),
      width: image.width,
      height: heightOf(top + rows) - heightOf(top),
    });
    for (let row = 0; row < rows; row++)
      lines.push(
        (row === 0 ? kittyThroughTmux(piece, { ...cells, rows }, id) : "") + placeholders(id, row, 0, cells.columns),
      );
  }
  return lines.join("\n");
}
