// Reads the start of a text file of points: its dialect, its titles, and where its rows begin.

import { layoutByTitles, namesAPlace } from "../clouds/titles.js";
import { ROWS_JUDGED } from "../clouds/untitled.js";
import { isNonFinite } from "../scanner.js";
import type { Dialect } from "./dialect.js";
import { COMMENT, cellsIn, decimalOf, delimiterOf, numbersAmong } from "./dialect.js";

export interface Heading extends Dialect {
  /** The number of the first row's line, from 0, and where it starts in the text. */
  line: number;
  start: number;
  titles: string[] | null;
  /** The first rows' cells. */
  rows: string[][];
  /** The lines before them that are not blank. */
  preamble: string[];
}

/** Enough text for a long preamble and the rows that are judged. */
const HEAD_CHARACTERS = 1 << 18;
/** The delimiter is told from this many lines. */
const LINES_SCORED = 30;

/** Null if there is no row of numbers. */
export function headingIn(text: string): Heading | null {
  const matches = [...text.slice(0, HEAD_CHARACTERS).matchAll(/([^\r\n]*)(\r\n|\r|\n|$)/g)];
  const lines = matches.slice(0, text.length > HEAD_CHARACTERS ? -2 : undefined).map(([, line]) => line);
  const isContent = (line: string): boolean => /[^\s,;"]/.test(line) && !COMMENT.test(line);
  const delimiter = delimiterOf(lines.filter(isContent).slice(0, ROWS_JUDGED).slice(-LINES_SCORED));
  const table = lines.slice(0, 2 * ROWS_JUDGED).map((line) => (isContent(line) ? cellsIn(line, delimiter) : []));
  const isTitleRow = (line: number): boolean =>
    isPandasHeading(table[line], table[line + 1]) || (numbersAmong(table[line]) < 3 && namesAPlace(table[line]));
  const isTitled = table.some((_, line) => line < LINES_SCORED && isTitleRow(line));
  const isRow = (cells: string[], line: number): boolean => {
    const numbers = numbersAmong(cells);
    const values = numbers + cells.filter((cell) => cell === "" || isNonFinite(cell)).length;
    const isMostlyNumbers =
      2 * numbers > cells.filter(Boolean).length || numbersAmong(table[line + 1] ?? cells) === numbers;
    return (numbers >= (isTitled ? 2 : 3) || (numbers === 2 && values >= 3)) && isMostlyNumbers && !isTitleRow(line);
  };
  // A preamble may have numbers of its own, so the rows start after the titles where there are any.
  const titleLine = table.findIndex((_, line) => line < LINES_SCORED && isTitleRow(line));
  const line = table.findIndex((cells, at) => at > titleLine && isRow(cells, at));
  if (line < 0) return null;
  const rows = table
    .slice(line)
    .filter((cells) => numbersAmong(cells) > 1)
    .slice(0, ROWS_JUDGED);
  const preamble = lines.slice(0, line).filter((each) => /[^\s,;"]/.test(each));
  const titles = titleLine >= 0 && !namesAPlace(table[titleLine]) ? null : titlesIn(preamble, delimiter, rows[0]);
  return { delimiter, decimal: decimalOf(rows, delimiter), line, start: matches[line].index, titles, rows, preamble };
}

/** pandas titles the columns of a bare array 0, 1, 2 and so on. */
function isPandasHeading(cells: string[], next: string[] = []): boolean {
  const numbers = cells[0] === "" ? cells.slice(1) : cells;
  return (
    numbers.length >= 3 &&
    numbers.every((cell, i) => cell === String(i)) &&
    (cells[0] === "" || next.some((cell) => cell.includes(".")))
  );
}

/** The last line that names x and y, in a comment too; or else the line just before the rows, if it has a word for each column. */
function titlesIn(preamble: string[], delimiter: string, row: string[]): string[] | null {
  const readingsOf = (line: string): string[][] => {
    const bare = line.replace(COMMENT, "").replace(/^\s*(columns?|fields?|format|variables)\s*[:=]/i, "");
    // A unit in brackets belongs to the title before it.
    const words = cellsIn(bare.replace(/\s+(?=[([])/g, ""), " ");
    return [...(delimiter === " " ? [] : [cellsIn(bare, delimiter)]), cellsIn(bare, ","), cellsIn(bare, "\t"), words];
  };
  const width = row.findLastIndex(Boolean) + 1;
  // A sentence that mentions x and y has more words than there are columns. COLMAP's titles end in a list.
  const fits = (titles: string[]): boolean =>
    namesAPlace(titles) &&
    (titles.length <= row.length || delimiter !== " " || titles.some((title) => title.includes("[]")));
  const named = preamble
    .toReversed()
    .flatMap(readingsOf)
    .find((titles) => titles.length >= Math.min(width, 3) && fits(titles));
  if (named) {
    const list = named.findIndex((title) => title.includes("[]"));
    // R leaves out the title of its column of row names.
    const hasRowNames = list < 0 && width === named.length + 1 && row[0] === "1";
    return list >= 0 ? named.slice(0, list) : hasRowNames ? ["", ...named] : named;
  }
  const last = preamble.at(-1);
  const words = last === undefined || COMMENT.test(last) ? [] : cellsIn(last, delimiter);
  return delimiter !== " " &&
    words.findLastIndex(Boolean) + 1 === width &&
    numbersAmong(words) === 0 &&
    words.filter(Boolean).length >= width - 1
    ? words
    : null;
}

/** With fewer rows and no titles, a table in a folder is some other thing, such as a calibration. */
const LEAST_UNTITLED_ROWS = 10;

/** Whether a .txt or .csv file in a folder is one of points: its titles say so, or it is nothing but rows of numbers. */
export function holdsPoints(text: string): boolean {
  const heading = headingIn(text.replace(/[^\r\n]*$/, ""));
  if (!heading) return false;
  const { titles, rows, preamble } = heading;
  if (titles) return (layoutByTitles(titles)?.position.length ?? 0) === 3;
  const isBare = preamble.every((line) => COMMENT.test(line) || !/\p{L}/u.test(line));
  const width = numbersAmong(rows[0]);
  const isWhole = (column: number): boolean => rows.every((cells) => /^\d+$/.test(cells[column]));
  // A log starts each row with a step, and a file of labels with a class. A list of points with ids has four columns.
  const isLog = isWhole(0) && !isWhole(1) && width !== 4;
  return (
    isBare &&
    !isLog &&
    rows.length >= LEAST_UNTITLED_ROWS &&
    rows.every((cells) => cells.filter(Boolean).length === width && numbersAmong(cells) === width)
  );
}
