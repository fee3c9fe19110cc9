// One NumPy array, as a cloud or a volume. An array of Python objects is a pickle, which could run code, and is never opened.

import { basename } from "node:path";
import { FileError } from "../../base/errors.js";
import { someOf } from "../../base/text/text.js";
import type { FieldValues } from "../../geometry/mesh/fields.js";
import { scalarOf } from "../arrays.js";
import { SCALAR_BYTES, type Scalar } from "../cursor.js";
import { type Content, inMemory, leftOut, type ReadContext, type Reading, withRemarks } from "../reader.js";
import { quoted } from "../scanner.js";
import { isBeforeCamera } from "./camera-frame.js";
import { type Cloud, cloudIn, readingOfCloud } from "./cloud.js";
import { type ArrayHeader, headerIn, isVolume, pointAxisOf, productOfAll } from "./numpy-header.js";
import { readingOfVolume } from "./numpy-volume.js";
import { binaryTable, type Column, checkPointCount, type PointTable, recordsIn } from "./table.js";
import { layoutByTitles, statedLayout } from "./titles.js";
import { guessedLayout } from "./untitled.js";

export interface NumpyArray {
  name: string;
  header: ArrayHeader;
  content(): Content;
}

export function readNpy(content: Content, context: ReadContext): Reading {
  const header = headerIn(content);
  const array: NumpyArray = { name: "it", header, content: () => content };
  if (context.entry !== undefined) return readingOfArray(cloudOfArray(cloudInBatch(array, context.entry), context));
  const reading = isReadAsVolume(header, context)
    ? readingOfVolume(header.shape, [valuesOf({ ...array, name: "value" }, 1)], context.columns)
    : withRemarks(readingOfArray(cloudOfArray(array, context)), [], rowsAssumption(header, context));
  const spare = header.isStructured
    ? 0
    : content.size - header.end - productOfAll(header.shape) * Number(header.members[0].descr.slice(2));
  return withRemarks(reading, leftOut(spare, "byte", " after the first array"));
}

/** A `--columns` that has as many names as the last axis is long makes it points. */
export const isReadAsVolume = (header: ArrayHeader, { columns }: ReadContext): boolean =>
  isVolume(header) && columns?.length !== header.shape[2];

/** A sensor's frame and a batch of clouds have the same shape. */
function rowsAssumption(header: ArrayHeader, { name }: ReadContext): string[] {
  const { shape } = header;
  if (shape.length < 3 || shape[0] === 1 || pointAxisOf(header) !== "last") return [];
  return [
    `its ${shape[0]} rows of ${shape[1]} points are taken as one cloud; if they are a batch, name one as in ${basename(name) || "batch.npy"}/0`,
  ];
}

/** The cloud that has this number along the first of three axes. */
function cloudInBatch({ name, header, content }: NumpyArray, entry: string): NumpyArray {
  const [count, ...shape] = header.shape;
  if (shape.length !== 2 || pointAxisOf(header) !== "last")
    throw new FileError(`its shape is ${describe(header)}, which is no batch of clouds`);
  if (!/^\d+$/.test(entry) || Number(entry) >= count)
    throw new FileError(`its clouds are numbered from 0 to ${count - 1}`);
  const stored = content();
  const bytes = Number(header.members[0].descr.slice(2));
  checkPointCount(count * shape[0], bytes * shape[1], stored.size - header.end);
  const [whole, start] = header.isFortranOrder ? [inCOrder(stored, header, bytes), 0] : [stored, header.end];
  const end = start + Number(entry) * bytes * productOfAll(shape);
  return { name, header: { ...header, shape, end, isFortranOrder: false }, content: () => whole };
}

export function readingOfArray(cloud: Cloud): Reading {
  const reading = readingOfCloud(cloud);
  return { ...reading, up: cloud.isGrid && isBeforeCamera(reading.pieces[0].mesh.positions) ? "-y" : undefined };
}

/** The count of the numbers that an array has for each point. */
export function widthOf(header: ArrayHeader): number {
  const axis = pointAxisOf(header);
  return header.isStructured
    ? 1
    : axis === "first"
      ? header.shape[0]
      : productOfAll(header.shape.slice(axis === "poses" ? 1 : -1));
}

/** A tensor has nine. More are a network's features, which would only take memory. */
export const MOST_COMPONENTS = 9;

/** A truth value is a byte of 0 or 1. */
export const typeOf = (descr: string): Scalar | undefined =>
  scalarOf(descr[1].replace("b", "u"), Number(descr.slice(2)));
export const describe = ({ shape, members }: ArrayHeader): string =>
  members[0].descr.includes("O") ? "pickled objects, which are never loaded" : shape.join(" × ") || "one value";

export function valuesOf(array: NumpyArray, components: number, axis: "first" | "last" = "last"): FieldValues {
  const columns = Array.from({ length: components }, (_, i) => i);
  return cloudIn(
    tableOf(array, components, axis, () => {}),
    { position: [], fields: [{ name: array.name, columns }] },
  ).fields[0];
}

export function cloudOfArray(array: NumpyArray, { columns, progress }: ReadContext): Cloud {
  const { header, name } = array;
  const { shape, members, isStructured } = header;
  if (members.some(({ descr }) => descr.includes("O")))
    throw new FileError(`${name} holds pickled Python objects, which durer never loads`);
  if (isStructured) {
    const { table, titles, unread } = structuredTable(array, progress);
    const layout = columns ? statedLayout(columns, titles.length) : layoutByTitles(titles, true);
    if (!layout) throw new FileError(`its members are ${titles.join(", ")}, with no x and y; name them with --columns`);
    const warnings = leftOut(unread.length, "member", `, for not being up to nine numbers: ${someOf(unread)}`);
    return { ...cloudIn(table, layout), warnings };
  }
  const axis = pointAxisOf(header) ?? (columns && shape.length > 1 ? "last" : undefined);
  if (!axis && typeOf(members[0].descr))
    throw new FileError(`its shape is ${describe(header)}, and points need N × 3, or a few more columns`);
  const width = widthOf(header);
  const table = tableOf(array, width, axis === "first" ? "first" : "last", progress);
  const layout = columns ? statedLayout(columns, width) : guessedLayout(table);
  return {
    ...cloudIn(table, layout),
    isGrid: shape.length === 3 && shape[0] > 1 && axis === "last",
    // Three columns can be nothing else.
    assumption: width > 3 ? layout.assumption : undefined,
  };
}

/** The values of an array whose first index runs fastest, in the order where the last does. */
function inCOrder({ read }: Content, { shape, end }: ArrayHeader, bytes: number): Content {
  const count = productOfAll(shape);
  const from = read(end, count * bytes);
  const to = new Uint8Array(from.length);
  for (let item = 0; item < count; item++) {
    let place = 0;
    for (let axis = 0, rest = item; axis < shape.length; rest = Math.floor(rest / shape[axis++]))
      place = place * shape[axis] + (rest % shape[axis]);
    for (let i = 0; i < bytes; i++) to[place * bytes + i] = from[item * bytes + i];
  }
  return inMemory(to);
}

/** Rows come in C's order whatever the array's own, so that the arrays of an archive pair up by index. */
function tableOf(
  { header, content: open }: NumpyArray,
  width: number,
  axis: "first" | "last",
  progress: ReadContext["progress"],
): PointTable {
  const [{ descr }] = header.members;
  const type = typeOf(descr);
  if (!type)
    throw new FileError(`its values are of the type ${quoted(descr)}; durer reads whole numbers, float32 and float64`);
  const stored = open();
  const bytes = SCALAR_BYTES[type];
  const count = productOfAll(header.shape) / width;
  checkPointCount(count, bytes * width, stored.size - header.end);
  // In Fortran's order a plain table only has each column's values together, which needs no copy.
  const isPlain = header.shape.length < 2 || (header.shape.length === 2 && width > 1);
  const isReordered = header.isFortranOrder && !isPlain;
  const [content, start] = isReordered ? [inCOrder(stored, header, bytes), 0] : [stored, header.end];
  const rows = recordsIn(content, start, bytes * width);
  const isPlanar = (header.isFortranOrder && isPlain) === (axis === "last");
  const columns = Array.from({ length: width }, (_, i) => ({
    type,
    isBigEndian: descr[0] === ">",
    ...(isPlanar
      ? { offset: 0, records: recordsIn(content, start + i * bytes * count, bytes) }
      : { offset: i * bytes, records: rows }),
  }));
  return binaryTable(columns, count, progress);
}

function structuredTable(
  { header, content: open }: NumpyArray,
  progress: ReadContext["progress"],
): { table: PointTable; titles: string[]; unread: string[] } {
  const bytesOf = (descr: string): number => Number(/\d+/.exec(descr)?.[0]) * (descr[1] === "U" ? 4 : 1);
  const content = open();
  const count = productOfAll(header.shape);
  const stride = header.members.reduce((sum, member) => sum + bytesOf(member.descr) * member.count, 0);
  checkPointCount(count, stride, content.size - header.end);
  const records = recordsIn(content, header.end, stride);
  const columns = [] as Column[];
  const titles = [] as string[];
  const unread: string[] = [];
  let offset = 0;
  for (const member of header.members) {
    const type = typeOf(member.descr);
    const bytes = bytesOf(member.descr);
    for (let i = 0; type && i < member.count && member.count <= MOST_COMPONENTS; i++) {
      columns.push({
        type: /^rgba?$/i.test(member.name) && bytes === 4 && member.count === 1 ? "uint32" : type,
        offset: offset + i * bytes,
        records,
        isBigEndian: member.descr[0] === ">",
      });
      titles.push(member.count > 1 ? `${member.name}:${i}` : member.name);
    }
    // Padding has no name.
    if (member.name && (!type || member.count > MOST_COMPONENTS)) unread.push(member.name);
    offset += bytes * member.count;
  }
  return { table: binaryTable(columns, count, progress), titles, unread };
}
