// Tells what the columns of a table without titles are, from the numbers in its first rows.

import { FileError } from "../../errors.js";
import type { ColumnLayout } from "./cloud.js";

/** This many rows tell the columns apart, and take no time to look at. */
export const ROWS_JUDGED = 2000;
/** With fewer rows, numbers may rise all the way by chance. */
const LEAST_RISING = 8;
/** Seconds since 1970 have been over this since 2001, and no coordinate is. */
const CLOCK_TIME = 1e9;
/** Files write unit vectors with as few as two decimals. */
const UNIT_SLACK = 0.02;

/** Whether a test holds of nearly all rows. A few points may lack a normal. */
const mostly = (rows: number[][], test: (row: number[]) => boolean): boolean =>
  rows.filter(test).length >= 0.9 * rows.length;

const isUnit = (values: number[]): boolean => Math.abs(Math.hypot(...values) - 1) < UNIT_SLACK;

/** `mayHaveTimes` is for text, where a row often starts with its time. */
export function guessedLayout(all: number[][], width: number, mayHaveTimes: boolean): ColumnLayout {
  const numeric = Array.from({ length: width }, (_, column) => column).filter((column) =>
    all.some((row) => !Number.isNaN(row[column])),
  );
  const complete = all
    .map((row) => numeric.map((column) => row[column]))
    .filter((row) => row.slice(0, 3).every(Number.isFinite));
  const { position, colour, fields } = layoutOf(complete, numeric, mayHaveTimes);
  const inFile = (columns: number[]): number[] => columns.map((column) => numeric[column]);
  return {
    position: inFile(position),
    colour: colour && inFile(colour),
    fields: fields.map(({ name, columns }) => ({
      name: name || `column ${numeric[columns[0]] + 1}`,
      columns: inFile(columns),
    })),
  };
}

function layoutOf(rows: number[][], { length: width }: number[], mayHaveTimes: boolean): ColumnLayout {
  if (width < 3 || rows.length === 0) return { position: [0, 1, 2].slice(0, width), fields: [] };
  const poses = posesIn(rows, width);
  if (poses) return poses;
  const plain = layoutFrom(0, rows, width);
  const first = width > 3 ? leadingColumn(rows) : null;
  if (first === null) return plain;
  const shifted = layoutFrom(1, rows, width);
  const untold = ({ fields }: ColumnLayout): number => fields.filter(({ name }) => name === "").length;
  // Points that are sorted by x rise too, and then the other columns make sense as they stand.
  if (untold(plain) === 0 && untold(shifted) > 0) return plain;
  if (first !== "rising") return { ...shifted, fields: [{ name: first, columns: [0] }, ...shifted.fields] };
  if (!mayHaveTimes) return plain;
  throw new FileError(
    "its first column always rises, so it may be x or a time; say which with --columns x,y,z or --columns time,x,y,z",
  );
}

function leadingColumn(rows: number[][]): "id" | "time" | "rising" | null {
  const values = rows.map(([first]) => first);
  const steps = values.slice(1).map((value, i) => value - values[i]);
  const isWhole = (column: number): boolean => rows.every((row) => Number.isInteger(row[column]));
  if (values.every((value) => value > CLOCK_TIME)) return "time";
  const areOthersWhole = [1, 2, 3].every(isWhole);
  if (
    steps.length >= 2 &&
    isWhole(0) &&
    steps.every((step) => step === 1) &&
    (steps.length >= LEAST_RISING || !areOthersWhole)
  )
    return "id";
  if (rows.length < LEAST_RISING) return null;
  if (isWhole(0) && ![1, 2].some(isWhole) && new Set(values).size === values.length) return "id";
  return steps.every((step) => step > 0) ? "rising" : null;
}

/** A camera's path: each row is a matrix, or a place and a quaternion, perhaps after a time. */
function posesIn(rows: number[][], width: number): ColumnLayout | null {
  const first = Number([8, 13, 17].includes(width));
  const fields = first ? [{ name: "time", columns: [0] }] : [];
  const from = (...columns: number[]): number[] => columns.map((column) => first + column);
  const areUnits = (...lists: number[][]): boolean =>
    rows.every((row) => lists.every((list) => isUnit(from(...list).map((column) => row[column]))));
  if (
    width - first === 7 &&
    first &&
    areUnits([3, 4, 5, 6]) &&
    rows.every((row, i) => i === 0 || row[0] > rows[i - 1][0])
  )
    return { position: from(0, 1, 2), fields };
  if (![12, 16].includes(width - first)) return null;
  if (areUnits([0, 1, 2], [4, 5, 6], [8, 9, 10], [0, 4, 8])) {
    const isTransposed =
      width - first === 16 && rows.some((row) => from(12, 13, 14).some((column) => row[column] !== 0));
    return { position: isTransposed ? from(12, 13, 14) : from(3, 7, 11), fields };
  }
  return width - first === 12 && areUnits([0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6])
    ? { position: from(9, 10, 11), fields }
    : null;
}

/** x, y and z from one column on, and after them any normals, colours and other values. */
function layoutFrom(first: number, rows: number[][], width: number): ColumnLayout {
  let left = Array.from({ length: width - first - 3 }, (_, i) => first + 3 + i);
  const triples = (): number[][] =>
    left
      .map((column) => [column, column + 1, column + 2])
      .filter((triple) => triple.every((column) => left.includes(column)));
  const taken = (triple: number[] | undefined): number[] | undefined => {
    left = left.filter((column) => !triple?.includes(column));
    return triple;
  };
  const valuesIn = (row: number[], triple: number[]): number[] => triple.map((column) => row[column]);
  const normal = taken(triples().find((triple) => mostly(rows, (row) => isUnit(valuesIn(row, triple)))));
  const isColour = (triple: number[]): boolean => {
    const values = rows.flatMap((row) => valuesIn(row, triple)).filter((value) => !Number.isNaN(value));
    const most = values.reduce((a, b) => Math.max(a, b), 0);
    return (
      values.every((value) => value >= 0) && (values.every(Number.isInteger) ? most > 1 && most <= 65_535 : most <= 1)
    );
  };
  // An intensity may stand before the colour or after it. The channels of real colours go up and down together.
  const spread = (triple: number[]): number =>
    rows.reduce((sum, row) => sum + (Math.max(...valuesIn(row, triple)) - Math.min(...valuesIn(row, triple)) || 0), 0);
  const colour = taken(
    triples()
      .filter(isColour)
      .sort((a, b) => spread(a) - spread(b))[0],
  );
  const others = left.map((column) => ({ name: "", columns: [column] }));
  return {
    position: [first, first + 1, first + 2],
    colour,
    fields: [...others, ...(normal ? [{ name: "normal", columns: normal }] : [])],
  };
}
