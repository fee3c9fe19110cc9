import { lineNumberAt } from "../decode.js";
import { Scanner } from "../scanner.js";
import { COMMENT, cellsIn, csv, numberIn } from "./dialect.js";
import type { Heading } from "./heading.js";

/** A row as it is read. Its arrays are used again for the next. */
export interface Row {
  /** NaN for a cell that is empty or is text. */
  values: Float64Array;
  /** How many cells it has, which may be more than there are values. */
  count: number;
  /** A cell's text, and the line's number from 1, for a message. */
  textAt(column: number): string;
  line(): number;
  isLast(): boolean;
}

/** Calls back with the first `width` numbers of each row that is neither blank nor a comment. */
export function eachRow(text: string, heading: Heading, width: number, visit: (row: Row, share: number) => void): void {
  (heading.delimiter === " " ? eachSpacedRow : eachDelimitedRow)(text, heading, width, visit);
}

type RowReader = typeof eachRow;

const eachDelimitedRow: RowReader = (text, { delimiter, decimal, start }, width, visit) => {
  // Files that were joined may mix their line ends, and the library takes only one kind.
  const body = text.slice(start).replace(/\r\n?/g, "\n");
  let [cells, end] = [[] as string[], 0];
  const row: Row = {
    values: new Float64Array(width),
    count: 0,
    textAt: (column) => cells[column]?.trim() ?? "",
    line: () => lineNumberAt(text, start) + lineNumberAt(body, end - 1) - 1,
    isLast: () => end === body.length && !body.endsWith("\n"),
  };
  csv().parse(body, {
    delimiter,
    newline: "\n",
    step({ data, meta }) {
      [cells, end, row.count] = [data, meta.cursor, data.length];
      if (COMMENT.test(cells[0]) || !cells.some((cell) => cell.trim())) return;
      for (let column = 0; column < width; column++) {
        const cell = cells[column] ?? "";
        const quick = decimal === "." && cell !== "" ? Number(cell) : 0;
        row.values[column] = quick || (numberIn(cell.replace(/"|\s(#|\/\/).*/g, ""), decimal) ?? Number.NaN);
      }
      visit(row, end / body.length);
    },
  });
};

const eachSpacedRow: RowReader = (text, { decimal, start, rows }, width, visit) => {
  const scanner = new Scanner(text.replaceAll("//", "# ").replace(/^%/gm, "#"));
  scanner.position = start;
  let rowStart = start;
  const cells = (): string[] => cellsIn(/[^\r\n]*/.exec(text.slice(rowStart, rowStart + LONGEST_ROW))?.[0] ?? "", " ");
  const row: Row = {
    values: new Float64Array(width),
    count: 0,
    textAt: (column) => cells()[column] ?? "",
    line: () => lineNumberAt(text, rowStart),
    isLast: () => !/[\r\n]/.test(text.slice(rowStart)),
  };
  // The scanner makes no strings, but knows nothing of quotes and takes any comma for a decimal sign.
  const isPlain =
    !/["']/.test(text) && !text.includes(decimal === "." ? "," : ".") && !rows.flat().join().includes("\u2212");
  while (scanner.more()) {
    rowStart = scanner.position;
    row.values.fill(Number.NaN);
    row.count = 0;
    if (isPlain)
      for (; row.count <= width && scanner.moreOnLine(); row.count++) row.values[row.count] = scanner.spareNumber();
    else for (const cell of cells()) row.values[row.count++] = numberIn(cell, decimal) ?? Number.NaN;
    scanner.skipLine();
    visit(row, rowStart / text.length);
  }
};

/** In characters. What a row has past this, such as the rest of a long track, is not needed. */
const LONGEST_ROW = 4096;
