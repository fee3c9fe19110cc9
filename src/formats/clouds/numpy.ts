// NumPy's .npy and .npz files. An array of Python objects is a pickle, which could run code, and is never opened.

import { FileError } from "../../errors.js";
import type { FieldValues } from "../../mesh/fields.js";
import type { Mesh } from "../../mesh/mesh.js";
import { shortened } from "../../text/text.js";
import { scalarOf } from "../arrays.js";
import { withoutExtension } from "../foreign.js";
import { HEAD_BYTES } from "../head.js";
import type { Content, ReadContext, Reading } from "../reader.js";
import { inMemory } from "../reader.js";
import type { Scalar } from "../records.js";
import { SCALAR_BYTES } from "../records.js";
import { quoted } from "../scanner.js";
import { zipEntriesOf } from "../zip.js";
import { isBeforeCamera } from "./camera-frame.js";
import type { Cloud } from "./cloud.js";
import { cloudIn, coloursOf, meshOfCloud } from "./cloud.js";
import type { ArrayHeader } from "./numpy-header.js";
import { arrayHeaderOf, pointAxisOf, productOfAll } from "./numpy-header.js";
import type { Column, PointTable } from "./table.js";
import { binaryTable, checkPointCount, firstRowsOf, recordsIn } from "./table.js";
import { layoutByTitles, statedLayout } from "./titles.js";
import { guessedLayout, ROWS_JUDGED } from "./untitled.js";

interface NumpyArray {
  name: string;
  header: ArrayHeader;
  content(): Content;
}

export function readNpy(content: Content, context: ReadContext): Reading {
  const header = arrayHeaderOf(content.read(0, Math.min(content.size, HEAD_BYTES)));
  const mesh = meshOfCloud(cloudOfArray({ name: "it", header, content: () => content }, context));
  return { pieces: [{ mesh }], up: isDepthFrame(header, mesh) ? "-y" : undefined };
}

const isDepthFrame = (header: ArrayHeader, mesh: Mesh): boolean =>
  header.shape.length === 3 && header.shape[0] > 1 && pointAxisOf(header) === "last" && isBeforeCamera(mesh);

const POINTS_NAME = /point|xyz|pos|coord|vert|cloud|^pcd?$/i;
const COLOURS_NAME = /colou?r|rgb/i;

/** One array has the points, and those with a row for each point are its fields. */
export function readNpz(content: Content, context: ReadContext): Reading {
  const arrays = zipEntriesOf(content)
    .filter(({ name }) => name.endsWith(".npy"))
    .map(
      (entry): NumpyArray => ({
        name: withoutExtension(entry.name),
        header: arrayHeaderOf(entry.start()),
        content: () => inMemory(entry.read()),
      }),
    );
  const axes = [..."xyz"].flatMap((axis) => arrays.find(({ name }) => name.toLowerCase() === axis) ?? []);
  const candidates = arrays.filter(
    ({ name, header }) =>
      (header.isStructured || pointAxisOf(header)) && !COLOURS_NAME.test(name) && !/normal|face|tri/i.test(name),
  );
  const main = candidates.find(({ name }) => POINTS_NAME.test(name)) ?? (axes.length === 3 ? undefined : candidates[0]);
  if (!main && axes.length < 3) {
    const listed = arrays.map(({ name, header }) => `${name} is ${describe(header)}`).join("; ");
    throw new FileError(`none of its arrays is N × 3 or has more columns: ${shortened(listed, 200)}`);
  }
  const cloud = main ? cloudOfArray(main, context) : cloudOfAxes(axes);
  const count = cloud.positions.length / 3;
  for (const array of arrays.filter((each) => (main ? each !== main : !axes.includes(each)))) {
    const { shape, members, isStructured } = array.header;
    const components = productOfAll(shape) / count;
    if (
      isStructured ||
      !typeOf(members[0].descr) ||
      !(components === 1 || (components === shape.at(-1) && components <= MOST_COMPONENTS))
    )
      continue;
    const { values } = valuesOf(array, components);
    if (COLOURS_NAME.test(array.name) && [3, 4].includes(components)) cloud.colours = coloursOf(values, components);
    else cloud.fields.push({ name: array.name, on: "points", components, values });
  }
  const mesh = meshOfCloud(cloud);
  return { pieces: [{ mesh }], up: main && isDepthFrame(main.header, mesh) ? "-y" : undefined };
}

/** A tensor has nine. More are a network's features, which would only take memory. */
const MOST_COMPONENTS = 9;

const typeOf = (descr: string): Scalar | undefined => scalarOf(descr[1], Number(descr.slice(2)));
const describe = ({ shape, members }: ArrayHeader): string =>
  members[0].descr.includes("O") ? "pickled objects, which are never loaded" : shape.join(" × ") || "one value";

function valuesOf(array: NumpyArray, components: number): FieldValues {
  const columns = Array.from({ length: components }, (_, i) => i);
  return cloudIn(
    tableOf(array, components, "last", () => {}),
    { position: [], fields: [{ name: array.name, columns }] },
  ).fields[0];
}

function cloudOfAxes(axes: NumpyArray[]): Cloud {
  const columns = axes.map((array) => valuesOf(array, 1).values);
  if (columns.some(({ length }) => length !== columns[0].length))
    throw new FileError("its arrays x, y and z differ in length");
  return {
    positions: new Float64Array(3 * columns[0].length).map((_, at) => columns[at % 3][Math.floor(at / 3)]),
    fields: [],
  };
}

function cloudOfArray(array: NumpyArray, { columns, progress }: ReadContext): Cloud {
  const { header, name } = array;
  const { shape, members, isStructured } = header;
  if (members.some(({ descr }) => descr.includes("O")))
    throw new FileError(`${name} holds pickled Python objects, which durer never loads`);
  if (isStructured) {
    const { table, titles } = structuredTable(array, progress);
    const layout = columns ? statedLayout(columns, titles.length) : layoutByTitles(titles, true);
    if (!layout) throw new FileError(`its members are ${titles.join(", ")}, with no x and y; name them with --columns`);
    return cloudIn(table, layout);
  }
  const axis = pointAxisOf(header) ?? (columns && shape.length > 1 ? "last" : undefined);
  if (!axis && typeOf(members[0].descr))
    throw new FileError(`its shape is ${describe(header)}, and points need N × 3, or a few more columns`);
  const width = axis === "first" ? shape[0] : productOfAll(shape.slice(axis === "poses" ? 1 : -1));
  const table = tableOf(array, width, axis === "first" ? "first" : "last", progress);
  return cloudIn(
    table,
    columns ? statedLayout(columns, width) : guessedLayout(firstRowsOf(table, ROWS_JUDGED), width, false),
  );
}

/** In Fortran's order the first index runs fastest, so each column's values lie together. */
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
  const [content, bytes, count] = [open(), SCALAR_BYTES[type], productOfAll(header.shape) / width];
  checkPointCount(count, bytes * width, content.size - header.end);
  const rows = recordsIn(content, header.end, bytes * width);
  const isPlanar = header.isFortranOrder === (axis === "last");
  const columns = Array.from({ length: width }, (_, i) => ({
    type,
    isBigEndian: descr[0] === ">",
    ...(isPlanar
      ? { offset: 0, records: recordsIn(content, header.end + i * bytes * count, bytes) }
      : { offset: i * bytes, records: rows }),
  }));
  return binaryTable(columns, count, progress);
}

function structuredTable(
  { header, content: open }: NumpyArray,
  progress: ReadContext["progress"],
): { table: PointTable; titles: string[] } {
  const bytesOf = (descr: string): number => Number(/\d+/.exec(descr)?.[0]) * (descr[1] === "U" ? 4 : 1);
  const [content, count] = [open(), productOfAll(header.shape)];
  const stride = header.members.reduce((sum, member) => sum + bytesOf(member.descr) * member.count, 0);
  checkPointCount(count, stride, content.size - header.end);
  const [records, columns, titles] = [recordsIn(content, header.end, stride), [] as Column[], [] as string[]];
  let offset = 0;
  for (const member of header.members) {
    const [type, bytes] = [typeOf(member.descr), bytesOf(member.descr)];
    for (let i = 0; type && i < member.count && member.count <= MOST_COMPONENTS; i++) {
      columns.push({
        type: /^rgba?$/i.test(member.name) && bytes === 4 && member.count === 1 ? "uint32" : type,
        offset: offset + i * bytes,
        records,
        isBigEndian: member.descr[0] === ">",
      });
      titles.push(member.count > 1 ? `${member.name}:${i}` : member.name);
    }
    offset += bytes * member.count;
  }
  return { table: binaryTable(columns, count, progress), titles };
}
