import { FileError } from "../../errors.js";
import { checkCounts } from "../../limits.js";
import type { Head } from "../head.js";
import type { Content, ReadContext, Reading } from "../reader.js";
import { cloudIn, meshOfCloud } from "./cloud.js";
import { sweepColumnsOf } from "./sweep-layout.js";
import { binaryTable, recordsIn } from "./table.js";
import { statedLayout } from "./titles.js";

export function readSweep(content: Content, head: Head, context: ReadContext): Reading {
  const titles = context.columns ?? sweepColumnsOf(head);
  if (!titles)
    throw new FileError(
      "it is not a KITTI or nuScenes sweep, of four or five floats a point; for another layout, name each float with --columns",
    );
  const stride = 4 * titles.length;
  if (content.size % stride !== 0)
    throw new FileError(
      `offset ${content.size}: the file is cut short, or does not have ${titles.length} floats a point; --columns names them`,
    );
  const [count, records] = [content.size / stride, recordsIn(content, 0, stride)];
  checkCounts(0, count);
  const table = binaryTable(
    titles.map((_, i) => ({ type: "float32", offset: 4 * i, records })),
    count,
    context.progress,
  );
  return { pieces: [{ mesh: meshOfCloud(cloudIn(table, statedLayout(titles, titles.length))) }] };
}
