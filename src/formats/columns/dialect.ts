// How a text file parts its cells and writes its numbers.

import { createRequire } from "node:module";
import type Papa from "papaparse";
import { FileError } from "../../errors.js";
import { parseNumber } from "../../text/numbers.js";
import { isNonFinite, quoted } from "../scanner.js";

export interface Dialect {
  /** A space stands for any run of blanks. */
  delimiter: string;
  decimal: "." | ",";
}

/** Where two make as many numbers, the earlier is taken. */
const DELIMITERS = [";", "\t", ",", "|", " "];

export const COMMENT = /^\s*(#|\/\/|%)+/;

let papa: typeof Papa | undefined;

/** The CSV library, which only a file with a delimiter needs. */
export function csv(): typeof Papa {
  papa ??= createRequire(import.meta.url)("papaparse") as typeof Papa;
  return papa;
}

export function cellsIn(line: string, delimiter: string): string[] {
  const bare = line.replace(/\s(#|\/\/).*/, "");
  if (delimiter === " ") return bare.match(/"[^"]*"|\S+/g)?.map((cell) => cell.replaceAll('"', "").trim()) ?? [];
  if (!line.includes(delimiter)) return [bare.trim()];
  return csv()
    .parse(bare, { delimiter })
    .data[0].map((cell) => cell.replaceAll('"', "").trim());
}

const GROUPED = {
  ".": /^[-+]?[1-9]\d{0,2}([,' \u00a0\u202f’]\d{3})+(\.\d*)?$/,
  ",": /^[-+]?[1-9]\d{0,2}([.' \u00a0\u202f’]\d{3})+(,\d*)?$/,
};
const MISSING = /^(|n\/?a|#n\/a|null|none|<na>|-|\?)$/i;

/** A cell's number. It is NaN for one that is empty or stands for no value, and null for text. */
export function numberIn(cell: string, decimal: Dialect["decimal"]): number | null {
  const text = cell.trim().replace("\u2212", "-");
  const digits = GROUPED[decimal].test(text) ? text.replace(decimal === "." ? /[^-+\d.]/g : /[^-+\d,]/g, "") : text;
  const value = /[.,]$/.test(digits) && !digits.endsWith(decimal) ? null : parseNumber(digits.replace(decimal, "."));
  return value ?? (MISSING.test(text) || isNonFinite(text) ? Number.NaN : null);
}

const isNumber = (cell: string): boolean =>
  /\d$|\d\.$/.test(cell) && (Number.isFinite(numberIn(cell, ".")) || Number.isFinite(numberIn(cell, ",")));

/** The count of the cells that are numbers in any notation. */
export const numbersAmong = (cells: string[]): number => cells.filter(isNumber).length;

/** From some lines that are neither blank nor comments. */
export function delimiterOf(lines: string[]): string {
  const scoreOf = (delimiter: string): number =>
    lines.reduce((sum, line) => {
      const cells = cellsIn(line, delimiter);
      // Cells with a blank in them are what is left of other columns.
      return (
        sum +
        numbersAmong(cells) -
        (delimiter === "," ? cells.filter((cell) => /^[-+\d.]+[\s;]+[-+\d.]+$/.test(cell)).length : 0)
      );
    }, 0);
  const scores = DELIMITERS.map(scoreOf);
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

/** Which of the point and the comma is the decimal sign. It refuses numbers such as 1,234 that could be read either way. */
export function decimalOf(rows: string[][], delimiter: string): Dialect["decimal"] {
  const cells = rows.flat().filter(isNumber);
  const needs = (own: "." | ",", other: "." | ","): boolean =>
    cells.some((cell) => cell.includes(own) && numberIn(cell, own) !== null && !GROUPED[other].test(cell));
  const [hasPoints, hasCommas] = [needs(".", ","), needs(",", ".")];
  if (hasCommas || hasPoints) return hasCommas ? "," : ".";
  const doubtful = cells.find((cell) => cell.includes(","));
  if (!doubtful || cells.some((cell) => cell.includes(".") || /,.*,/.test(cell))) return ".";
  // A spreadsheet parts cells with semicolons where its decimal sign is a comma, and with commas where it is not.
  if (delimiter !== " " && delimiter !== "\t") return delimiter === ";" ? "," : ".";
  throw new FileError(
    `${quoted(doubtful)} may have a decimal comma or a thousands separator; save the file with decimal points and no separators`,
  );
}

/** Refuses a file whose commas part both its cells and its thousands, as in 1,234.5,2,345.6. */
export function checkThousands(rows: string[][], titleCount: number | undefined): void {
  const splitsIn = (cells: string[]): string[] =>
    cells.flatMap((cell, i) =>
      /^\d{3}(\.\d+)?$/.test(cell) && /^-?\d{1,3}$/.test(cells[i - 1] ?? "") ? [`${cells[i - 1]},${cell}`] : [],
    );
  const isSuspect = (cells: string[]): boolean =>
    titleCount === undefined
      ? splitsIn(cells).some((split) => /,0/.test(split))
      : cells.slice(titleCount).some(Boolean) && splitsIn(cells).length > 0;
  const isAlways =
    titleCount === undefined &&
    rows.every((cells) => splitsIn(cells).filter((split) => split.includes(".")).length >= 2);
  const suspect = isAlways ? rows[0] : rows.find(isSuspect);
  if (suspect)
    throw new FileError(
      `${quoted(splitsIn(suspect)[0])} seems to have a thousands separator, and commas also part the columns; save the file without separators`,
    );
}
