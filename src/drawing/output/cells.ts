import { type Line, type Look, spansOf } from "../../base/text/line.js";
import { asciiOnly, graphemes, printable } from "../../base/text/text.js";
import { widthOf } from "../../base/text/width.js";
import { type Ground, type Medium, PLAIN_DOTS, type Size } from "../picture.js";
import { Brush } from "./brush.js";

export type Charset = "braille" | "ascii";

/** What the terminal can show. */
export interface Abilities {
  charset: Charset;
  color: boolean;
  /** It takes 24-bit colours, and not only the 256. */
  trueColor?: boolean;
}

export const mediumOf = ({ charset, color, trueColor }: Abilities, ground: Ground = "unknown"): Medium =>
  color
    ? {
        ...PLAIN_DOTS,
        ground,
        hasFewColours: !trueColor,
        fullest: charset === "braille" ? "solid" : "shaded",
        usual: "shaded",
      }
    : PLAIN_DOTS;

/**
 * Of the 256 terminal colours: on a dark ground, on a light one, and on one that may be either. The model keeps the
 * terminal's own, which suits any theme and costs no bytes.
 */
const PALETTE: Partial<Record<Look, [dark: number, light: number, either: number]>> = {
  cursor: [5, 127, 163],
  fault: [1, 160, 160],
  added: [2, 28, 28],
  classic: [3, 94, 130],
  accent: [6, 24, 63],
  hatch: [6, 24, 29],
  dimension: [6, 24, 29],
  hidden: [244, 242, 243],
  faint: [244, 242, 243],
  x: [1, 160, 160],
  y: [2, 28, 28],
  z: [33, 26, 27],
};

export const colourNumberOf = (look: Look, ground: Ground | null): number | undefined =>
  ground ? PALETTE[look]?.[["dark", "light", "unknown"].indexOf(ground)] : undefined;

/** Text that is safe and possible to show. */
export function showable(text: string, charset: Charset): string {
  return charset === "ascii" ? asciiOnly(printable(text)) : printable(text);
}

/** The text between the escape sequences for its look. */
export function styled(text: string, look: Look, ground: Ground | null): string {
  const colour = colourNumberOf(look, ground);
  const code =
    look === "bold" ? "1" : look === "reverse" ? "7" : colour && (colour < 8 ? `3${colour}` : `38;5;${colour}`);
  return code && text ? `\x1b[${code}m${text}\x1b[0m` : text;
}

/** Lines for standard output. Without colour they hold no escape sequence at all. */
export function printedLines(lines: readonly Line[], { charset, color, trueColor = false }: Abilities): string[] {
  return lines.map((line) => {
    const brush = new Brush(trueColor);
    const texts = spansOf(line).map(([raw, look]) => {
      const text = showable(raw, charset);
      if (!color) return text;
      return typeof look === "number" ? brush.change(look) + text : brush.lift() + styled(text, look, "unknown");
    });
    return texts.join("") + brush.lift();
  });
}

/** A grid of characters, each with a look. The cell after a wide character is empty. */
export class Cells {
  readonly glyphs: string[];
  readonly looks: Look[];

  constructor(
    readonly size: Size,
    readonly charset: Charset,
  ) {
    this.glyphs = new Array<string>(size.columns * size.rows).fill(" ");
    this.looks = new Array<Look>(size.columns * size.rows).fill("model");
  }

  /** Writes as much of a line as is on the grid. */
  write(column: number, row: number, line: Line): void {
    if (row < 0 || row >= this.size.rows) return;
    let at = column;
    for (const [text, look] of spansOf(line)) {
      for (const glyph of graphemes(showable(text, this.charset))) {
        const width = widthOf(glyph);
        if (width > 0 && at >= 0 && at + width <= this.size.columns)
          this.put(row * this.size.columns + at, glyph, width, look);
        at += width;
      }
    }
  }

  private put(at: number, glyph: string, width: number, look: Look): void {
    // What is left of a wide character that this covers half of becomes a blank.
    let start = at;
    while (this.glyphs[start] === "") start--;
    this.glyphs.fill(" ", start, at);
    for (let after = at + width; this.glyphs[after] === ""; after++) this.glyphs[after] = " ";
    this.glyphs.fill("", at, at + width)[at] = glyph;
    this.looks.fill(look, at, at + width);
  }

  isBlank(at: number): boolean {
    return this.glyphs[at] === " " && this.looks[at] !== "reverse" && typeof this.looks[at] !== "number";
  }

  writeLines(column: number, row: number, lines: readonly Line[]): void {
    for (const [i, line] of lines.entries()) this.write(column, row + i, line);
  }

  /** Copies other cells' marks here, unless one of them would land on something. */
  stampIfClear(column: number, row: number, other: Cells): void {
    const { columns } = other.size;
    const marks = other.glyphs.flatMap((glyph, from) => {
      const to = (row + Math.floor(from / columns)) * this.size.columns + column + (from % columns);
      return glyph === " " ? [] : [{ from, to }];
    });
    if (column + columns > this.size.columns || marks.some(({ to }) => !this.isBlank(to))) return;
    for (const { from, to } of marks) [this.glyphs[to], this.looks[to]] = [other.glyphs[from], other.looks[from]];
  }

  /** Each row as runs of one look, without the blanks at its end. */
  lines(): Line[] {
    const { glyphs, looks } = this;
    const { columns, rows } = this.size;
    return Array.from({ length: rows }, (_, row) => {
      const first = row * columns;
      let end = first + columns;
      while (end > first && this.isBlank(end - 1)) end--;
      const runs: [string, Look][] = [];
      for (let start = first, at = first + 1; start < end; at++) {
        if (at < end && looks[at] === looks[start]) continue;
        runs.push([glyphs.slice(start, at).join(""), looks[start]]);
        start = at;
      }
      return runs;
    });
  }
}
