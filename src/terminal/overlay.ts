// blessed's cells hold only 256 colours, so colour and pixels go round it. An overlay claims cells, and paints them in
// slices that a key can interrupt.

import { Brush, backOf, UNPAINTED } from "../drawing/output/brush.js";
import type { Cells } from "../drawing/output/cells.js";
import { listUnder } from "../geometry/mesh/lists.js";
import type { Frame } from "./app.js";

/** Paints what blessed cannot, a slice at a time. blessed leaves alone the cells that it claims. */
export interface Overlay {
  /** Takes the next frame in hand, and marks in `claimed` the cells that it will paint. */
  take(frame: Frame, claimed: Uint8Array): void;
  readonly isBusy: boolean;
  /** About so many bytes of what is left to paint. It lists in `damaged` the other cells that those may wipe. */
  slice(budget: number, damaged: number[]): string;
  /** Forgets what is on the screen, and gives the bytes that remove what clearing would not. */
  wipe(): string;
}

export const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;

/** From one cell to another, by their numbers. `from` is negative where the cursor's place is not known. */
function shortestMove(from: number, to: number, columns: number): string {
  const down = Math.floor(to / columns) - Math.floor(from / columns);
  const right = (to % columns) - (from % columns);
  if (from < 0 || down < 0 || down > 1) return moveTo(to % columns, Math.floor(to / columns));
  const sideways = right > 0 ? `\x1b[${right}C` : right < -3 ? `\x1b[${-right}D` : "\b".repeat(-right);
  // A vertical tab is a line feed that the terminal's driver adds no return to.
  return "\v".repeat(down) + sideways;
}

/** With no more colours than this, cells are sent colour by colour, and not row by row. */
const FEW_COLOURS = 96;
/** No look is negative. */
const NOT_SHOWN = -1;

/** Cells in their own colours. blessed's attributes have room for only 256. */
export class BlockOverlay implements Overlay {
  private cells: Cells | undefined;
  /** For each cell: what is on the screen there, where this painted it. */
  private shownLooks = new Float64Array();
  private shownGlyphs: string[] = [];
  private waiting: number[] = [];

  constructor(private readonly trueColor: boolean) {}

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  take({ cells }: Frame, claimed: Uint8Array): void {
    const { looks, glyphs } = cells;
    const { shownLooks, shownGlyphs } = this;
    [this.cells, this.waiting, this.shownGlyphs] = [cells, [], glyphs];
    this.shownLooks = new Float64Array(looks.length).fill(NOT_SHOWN);
    const byColour = new Map<number, number[]>();
    for (let at = looks.length - 1; at >= 0; at--) {
      const look = looks[at];
      if (typeof look !== "number") continue;
      claimed[at] = 1;
      if (shownLooks[at] === look && shownGlyphs[at] === glyphs[at]) this.shownLooks[at] = look;
      else {
        this.waiting.push(at);
        listUnder(byColour, backOf(look) === UNPAINTED ? -look : backOf(look), at);
      }
    }
    // A field's dots and a plain model's light have few colours, and a step of the cursor takes fewer bytes than a change of colour.
    if (byColour.size <= FEW_COLOURS) this.waiting = [...byColour].sort(([a], [b]) => a - b).flatMap(([, own]) => own);
  }

  slice(budget: number): string {
    const brush = new Brush(this.trueColor);
    let text = "";
    for (
      let [cursor, glyphBytes] = [-1, 0];
      this.cells && this.isBusy && text.length + glyphBytes < budget;
      glyphBytes += 2
    ) {
      const { glyphs, looks, size } = this.cells;
      const at = this.waiting.pop() as number;
      text += shortestMove(cursor, at, size.columns);
      text += brush.change(looks[at] as number) + glyphs[at];
      this.shownLooks[at] = looks[at] as number;
      // After the last column the cursor's place differs from one terminal to another.
      cursor = (at + 1) % size.columns === 0 ? -1 : at + 1;
    }
    return text + brush.lift();
  }

  wipe(): string {
    this.shownLooks.fill(NOT_SHOWN);
    this.waiting = [];
    return "";
  }
}
