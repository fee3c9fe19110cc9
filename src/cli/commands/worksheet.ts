import { frameOf, Picture } from "../../drawing/picture.js";
import { UsageError } from "../../errors.js";
import type { Rect } from "../../geometry/rect.js";
import { MAX_COLUMNS, MAX_ROWS } from "../../limits.js";
import { type Line, printedLines, textOf } from "../../output/cells.js";
import { openOutput } from "../../output/files.js";
import { cellsOf } from "../../output/rasterize.js";
import { widthOf } from "../../text/width.js";
import { deliver } from "../deliver.js";
import { destinationFrom } from "../options/screen.js";
import type { Values } from "../options/values.js";

const SMALL_PICTURE = { columns: 64, rows: 17 };

/** Prints some working and its picture, or with -o puts both on one page. */
export async function printWorksheet(
  values: Values,
  lines: Line[],
  draw: (picture: Picture, frame: Rect) => void,
): Promise<void> {
  const destination = await destinationFrom(values);
  const size = values.text("size")
    ? destination.size
    : { ...SMALL_PICTURE, columns: Math.min(destination.size.columns, SMALL_PICTURE.columns) };
  if (destination.kind === "txt") {
    const picture = new Picture(size);
    draw(picture, picture.frame);
    const drawn = cellsOf(picture, destination.charset).lines();
    const used = drawn.slice(0, drawn.findLastIndex((line) => textOf(line) !== "") + 1);
    return deliver(`${printedLines([...lines, "", ...used], destination).join("\n")}\n`, destination);
  }
  const columns = 2 + lines.reduce((most, line) => Math.max(most, widthOf(textOf(line))), size.columns);
  const page = { columns, rows: lines.length + size.rows + 3 };
  if (page.columns > MAX_COLUMNS || page.rows > MAX_ROWS)
    throw new UsageError(`the working is too long for a page: the limit is ${MAX_ROWS} lines`);
  const { picture, finish } = await openOutput(page, destination);
  for (const [row, line] of lines.entries()) picture.write(1, 1 + row, textOf(line));
  draw(picture, frameOf(size, 1, lines.length + 2));
  await deliver(await finish(textOf(lines[0])), destination);
}
