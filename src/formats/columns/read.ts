// Points as rows of text: XYZ, CSV, PTS, survey lists, trajectories and the like.

import { FileError } from "../../errors.js";
import { checkCounts } from "../../limits.js";
import { FloatList } from "../../mesh/lists.js";
import { counted, grouped } from "../../text/numbers.js";
import { shortened } from "../../text/text.js";
import type { ColumnLayout } from "../clouds/cloud.js";
import { cloudIn, meshOfCloud } from "../clouds/cloud.js";
import { tableOfRows } from "../clouds/table.js";
import { layoutByTitles, statedLayout } from "../clouds/titles.js";
import { guessedLayout } from "../clouds/untitled.js";
import { decodeText } from "../decode.js";
import { extensionOf } from "../foreign.js";
import { HEAD_BYTES } from "../head.js";
import type { ReadContext, Reading } from "../reader.js";
import { isMilestone } from "../reader.js";
import type { Scalar } from "../records.js";
import { isNonFinite, quoted } from "../scanner.js";
import { checkThousands, numberIn, numbersAmong } from "./dialect.js";
import type { Heading } from "./heading.js";
import { headingIn } from "./heading.js";
import { PTX_START, readPtx } from "./ptx.js";
import { eachRow } from "./rows.js";

/** Untitled rows that are wider than this are not looked at any further. */
const WIDEST_UNTITLED = 32;

/** The first cell of a row that a spreadsheet has added under the points. */
const SUMMARY = /^((grand |sub)?totals?|sum|mean|average)\b/i;

export function readColumns(bytes: Uint8Array, context: ReadContext): Reading {
  const text = decodeText(bytes);
  if (PTX_START.test(text.slice(0, HEAD_BYTES))) return readPtx(text, context);
  const heading = headingIn(text);
  if (!heading) throw new FileError("it is not a model: it has no line of three numbers, x, y and z");
  const { titles, rows, delimiter, preamble } = heading;
  if (delimiter === ",") checkThousands(rows, titles?.length);
  const layout = layoutOf(heading, context);
  const width =
    1 + Math.max(...layout.position, ...(layout.colour ?? []), ...layout.fields.flatMap(({ columns }) => columns));
  const { values, warnings } = readRows(text, heading, layout, width, context);
  const table = tableOfRows(values, new Array<Scalar>(width).fill("float64"));
  checkCounts(0, table.count);
  const isPts = extensionOf(context.name) === "pts";
  if (isPts && preamble.length === 1 && warnings.length === 0 && Number(preamble[0]) > table.count)
    throw new FileError(
      `the file is cut short: it promises ${counted(Number(preamble[0]), "point")}, and has ${grouped(table.count)}`,
    );
  const cloud = cloudIn(table, layout);
  // A column of words, such as a surveyor's codes, is no field.
  cloud.fields = cloud.fields.filter((field) => field.values.some((value) => !Number.isNaN(value)));
  for (const field of cloud.fields) if (isPts && field.name === "column 4") field.name = "intensity";
  // COLMAP's axes are those of a camera.
  const likelyUp = titles?.[0].toUpperCase() === "POINT3D_ID" ? "-y" : undefined;
  return { pieces: [{ mesh: meshOfCloud(cloud) }], warnings, likelyUp };
}

function layoutOf({ titles, rows, decimal }: Heading, { columns }: ReadContext): ColumnLayout {
  const widths = rows.map(({ length }) => length).sort((a, b) => a - b);
  if (columns) return statedLayout(columns, widths[widths.length - 1]);
  const titled = titles && layoutByTitles(titles);
  if (titled) return titled;
  if (titles && (titles.length > 3 || titles.some((title) => /^(id|index|t|time\w*|step|epoch|date|)$/i.test(title))))
    throw new FileError(
      `its columns are ${shortened(titles.join(", "), 80)}, with no x and y; say which they are with --columns, such as --columns _,x,y,z`,
    );
  const width = Math.min(WIDEST_UNTITLED, widths[widths.length >> 1]);
  const numbers = rows.map((cells) =>
    Array.from({ length: width }, (_, column) => numberIn(cells[column] ?? "", decimal) ?? Number.NaN),
  );
  return guessedLayout(numbers, width, true);
}

function readRows(
  text: string,
  heading: Heading,
  { position }: ColumnLayout,
  width: number,
  { progress }: ReadContext,
): { values: Float64Array; warnings: string[] } {
  const { rows, delimiter, decimal } = heading;
  const isFull = rows.filter((cells) => cells.length >= width).length >= 0.75 * rows.length;
  // Blanks do not mark an empty cell, so where nearly all rows are as long, a shorter one may have lost any of its cells.
  const isRegular =
    delimiter === " " &&
    rows.filter((cells) => numbersAmong(cells.slice(0, width)) === width).length >= 0.75 * rows.length;
  const values = new FloatList();
  let [count, lost, firstLost] = [0, 0, 0];
  eachRow(text, heading, width, (row, share) => {
    if (isMilestone(count++)) progress(share);
    if (row.count < width && isFull && row.isLast())
      throw new FileError(`line ${row.line()}: the file is cut short within a row`);
    if (Number.isNaN(row.values[0]) && delimiter !== " " && SUMMARY.test(row.textAt(0))) return;
    const isShort = row.count < (isRegular ? width : 1 + Math.max(...position));
    if (!isShort && position.every((column) => Number.isFinite(row.values[column]))) {
      for (let column = 0; column < width; column++) values.push(row.values[column]);
      return;
    }
    const texts = position.map((column) => row.textAt(column));
    const word = texts.find((cell) => numberIn(cell, decimal) === null);
    // Joined files repeat their titles and counts, and a sensor writes NaN where it saw nothing.
    if (
      texts.some(isNonFinite) ||
      (row.count === 1 && !row.isLast()) ||
      !position.some((column) => Number.isFinite(row.values[column]))
    )
      return;
    if (isShort && row.isLast()) throw new FileError(`line ${row.line()}: the file is cut short within a row`);
    if (word !== undefined && row.textAt(0) !== word)
      throw new FileError(`line ${row.line()}: ${quoted(word)} is not a finite number`);
    if (lost++ === 0) firstLost = row.line();
  });
  const warning = `${counted(lost, "row is", "rows are")} left out for a missing value, ${lost > 1 ? "the first " : ""}on line ${firstLost}`;
  return { values: values.values(), warnings: lost > 0 ? [warning] : [] };
}
