// NumPy's .npz files: which array has the points or the volume, and which others are its fields.

import { basename } from "node:path";
import { FileError } from "../../base/errors.js";
import { shortened, someOf } from "../../base/text/text.js";
import type { FieldValues } from "../../geometry/mesh/fields.js";
import { withoutExtension } from "../foreign.js";
import { type Content, inMemory, leftOut, type ReadContext, type Reading, withRemarks } from "../reader.js";
import { quoted } from "../scanner.js";
import { zipEntriesOf } from "../zip.js";
import { type Cloud, coloursOf } from "./cloud.js";
import {
  cloudOfArray,
  describe,
  isReadAsVolume,
  MOST_COMPONENTS,
  type NumpyArray,
  readingOfArray,
  typeOf,
  valuesOf,
  widthOf,
} from "./numpy.js";
import { arrayHeaderOf, isOneMatrix, isVolume, pointAxisOf, productOfAll } from "./numpy-header.js";
import { readingOfVolume } from "./numpy-volume.js";

const POINTS_NAME = /point|xyz|pos(?!e)|coord|vert|cloud|^pcd?$|^pts/i;
const COLOURS_NAME = /colou?r|rgb/i;
/** Arrays of these names have three columns too, and are the points only if nothing else can be. */
const OTHER_NAME =
  /colou?r|rgb|normal|face|^tri|cam|pose|view|origin|cent(re|er)|box|bound|key|query|^v$|vel|force|acc|grad|flow/i;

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
  const main =
    context.entry === undefined ? likeliestPoints(arrays, axes.length === 3) : arrayNamed(arrays, context.entry);
  const volume = main ?? (axes.length < 3 ? arrays.find(({ header }) => isVolume(header)) : undefined);
  if (volume && isReadAsVolume(volume.header, context)) return readingOfVolumeIn(arrays, volume, context);
  if (!main && axes.length < 3) {
    const listed = arrays.map(({ name, header }) => `${name} is ${describe(header)}`).join("; ");
    throw new FileError(`none of its arrays is N × 3 or has more columns: ${shortened(listed, 200)}`);
  }
  const cloud = main ? cloudOfArray(main, context) : cloudOfAxes(axes);
  const unused: string[] = [];
  for (const array of arrays.filter((each) => (main ? each !== main : !axes.includes(each)))) {
    const field = fieldOf(array, cloud.positions.length / 3);
    if (!field) unused.push(`${array.name} (${describe(array.header)})`);
    else if (COLOURS_NAME.test(array.name) && [3, 4].includes(field.components))
      cloud.colours = coloursOf(field.values, field.components);
    else cloud.fields.push(field);
  }
  const taken = main ? `the array ${quoted(main.name)}` : "the arrays x, y and z";
  const hint = `name another after the file, as in ${basename(context.name) || "scan.npz"}/NAME`;
  return withRemarks(
    readingOfArray(cloud),
    leftOut(
      unused.length,
      "array",
      `, having no row of up to nine numbers for each point of ${taken}: ${someOf(unused)}`,
    ),
    context.entry === undefined && arrays.length > (main ? 1 : 3)
      ? [`the points are taken from ${taken}; ${hint}`]
      : [],
  );
}

function arrayNamed(arrays: NumpyArray[], wanted: string): NumpyArray {
  const array = arrays.find(({ name }) => name === wanted.replace(/\.npy$/, ""));
  if (array) return array;
  throw new FileError(
    `it has no such array, only ${someOf(
      arrays.map(({ name }) => name),
      20,
    )}`,
  );
}

/** An array with fewer points than this share of the longest one's is no cloud beside it, whatever its name. */
const LEAST_SHARE = 1 / 50;

/** By its shape and its name. It is undefined if there is none, or if arrays of x, y and z are likelier. */
function likeliestPoints(arrays: NumpyArray[], hasAxes: boolean): NumpyArray | undefined {
  const shaped = arrays.filter(({ header }) => header.isStructured || pointAxisOf(header));
  const isPlausible = ({ name, header }: NumpyArray): boolean =>
    !OTHER_NAME.test(name) && !isOneMatrix(header) && pointAxisOf(header) !== "poses";
  const isPlace = ({ name }: NumpyArray): boolean => !COLOURS_NAME.test(name) && !/normal|face|^tri/i.test(name);
  const lengthOf = ({ header }: NumpyArray): number => productOfAll(header.shape) / widthOf(header);
  const candidates = (shaped.some(isPlausible) ? shaped.filter(isPlausible) : shaped.filter(isPlace)).toSorted(
    (a, b) => Number(isOneMatrix(a.header)) - Number(isOneMatrix(b.header)) || lengthOf(b) - lengthOf(a),
  );
  const named = candidates.find(
    (array) => POINTS_NAME.test(array.name) && lengthOf(array) >= LEAST_SHARE * lengthOf(candidates[0]),
  );
  if (hasAxes) return named && isPlausible(named) ? named : undefined;
  // Indices of cells, and an image's bytes, are whole numbers.
  return named ?? candidates.find(({ header }) => header.members[0].descr[1] === "f") ?? candidates[0];
}

/** The other arrays of its shape are more fields. */
function readingOfVolumeIn(arrays: NumpyArray[], main: NumpyArray, { columns }: ReadContext): Reading {
  const { shape } = main.header;
  const isAlike = ({ header }: NumpyArray): boolean => isVolume(header) && header.shape.join() === shape.join();
  const fields = [main, ...arrays.filter((each) => each !== main && isAlike(each))].map((each) => valuesOf(each, 1));
  const unused = arrays.filter((each) => !isAlike(each)).map(({ name, header }) => `${name} (${describe(header)})`);
  return withRemarks(
    readingOfVolume(shape, fields, columns),
    leftOut(unused.length, "array", `, not having the shape of the volume ${quoted(main.name)}: ${someOf(unused)}`),
  );
}

/** Null unless the array has a few numbers for each of so many points, along its last axis or its first. */
function fieldOf(array: NumpyArray, count: number): FieldValues | null {
  const { shape, members, isStructured } = array.header;
  const components = productOfAll(shape) / count;
  if (isStructured || !typeOf(members[0].descr) || components > MOST_COMPONENTS) return null;
  if (components === 1 || components === shape.at(-1) || (shape[0] === count && Number.isInteger(components)))
    return valuesOf(array, components, "last");
  return components === shape[0] ? valuesOf(array, components, "first") : null;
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
