// What VTK's legacy and XML files both hold, and how that becomes a model.

import { FileError } from "../../errors.js";
import type { Vec3 } from "../../geometry/vector.js";
import { checkCellCount, checkCounts } from "../../limits.js";
import type { CellMesh } from "../../mesh/cells/cell-mesh.js";
import { CellCursor } from "../../mesh/cells/cell-mesh.js";
import { EMPTY, HEXAHEDRON, LINE, POINTS, QUAD } from "../../mesh/cells/shapes.js";
import type { FieldValues } from "../../mesh/fields.js";
import { isSameField } from "../../mesh/fields.js";
import type { Numbers } from "../../mesh/lists.js";
import { countingTo, joinedNumbers, sharedArray } from "../../mesh/lists.js";
import { nameAmong } from "../../model/fields/names.js";
import { counted, grouped } from "../../text/numbers.js";
import { eachNodePlace, readingOfCells } from "../cells.js";
import { coloursOf } from "../clouds/cloud.js";
import type { Reading } from "../reader.js";
import { quoted } from "../scanner.js";

/** An array on points or cells, with the role that the file gives it. */
export interface DataArray extends FieldValues {
  role?: "scalars" | "vectors" | "colours" | "normals";
}

export interface Dataset extends CellMesh {
  fields: DataArray[];
}

/** Cells of one kind or of many, with the place where each one's nodes end. */
export interface CellList {
  kinds: ArrayLike<number> | number;
  ends: ArrayLike<number>;
  nodes: ArrayLike<number>;
}

export type Topology = Pick<CellMesh, "cellCount" | "kinds" | "starts" | "nodes" | "grid">;

/** Lists of cells, one after another. */
export function listedCells(lists: readonly CellList[]): Topology {
  const total = (part: "ends" | "nodes"): number => lists.reduce((sum, list) => sum + list[part].length, 0);
  const cellCount = total("ends");
  checkCellCount(cellCount);
  const [kinds, starts, nodes] = [
    sharedArray(Uint8Array, cellCount),
    sharedArray(Uint32Array, cellCount + 1),
    sharedArray(Uint32Array, total("nodes")),
  ];
  let [cell, node] = [0, 0];
  for (const list of lists) {
    if (typeof list.kinds === "number") kinds.fill(list.kinds, cell, cell + list.ends.length);
    else if (list.kinds.length === list.ends.length) kinds.set(list.kinds, cell);
    else
      throw new FileError(
        `it has ${counted(list.ends.length, "cell")}, and ${counted(list.kinds.length, "cell type")}`,
      );
    nodes.set(list.nodes, node);
    for (let i = 0; i < list.ends.length; i++, cell++) {
      if (!(list.ends[i] >= (list.ends[i - 1] ?? 0) && list.ends[i] <= list.nodes.length))
        throw new FileError(`the offset of cell ${cell} is out of range`);
      starts[cell + 1] = node + list.ends[i];
    }
    node = starts[cell];
  }
  return { cellCount, kinds, starts, nodes };
}

/** The cells of a grid with so many points along each side. One that is flat has quadrilaterals, lines or a point. */
export function gridCells(grid: Vec3): Topology {
  const sides = grid.filter((count) => count > 1);
  const cellCount = sides.reduce((product, count) => product * (count - 1), 1);
  checkCellCount(cellCount);
  if (sides.length === 3) return { ...listedCells([]), grid, cellCount };
  const corners = [[0], [0, 1], [0, 1, sides[0] + 1, sides[0]]][sides.length];
  const firstOf = (cell: number): number => (sides.length < 2 ? cell : cell + Math.floor(cell / (sides[0] - 1)));
  const nodes = new Uint32Array(corners.length * cellCount).map(
    (_, at) => firstOf(Math.floor(at / corners.length)) + corners[at % corners.length],
  );
  return listedCells([
    {
      kinds: [POINTS, LINE, QUAD][sides.length],
      ends: countingTo(cellCount).map((cell) => corners.length * (cell + 1)),
      nodes,
    },
  ]);
}

export function checkGrid(grid: number[]): Vec3 {
  if (grid.length !== 3 || !grid.every((count) => Number.isInteger(count) && count > 0))
    throw new FileError(`its grid of ${grid.join(" × ")} points is not possible`);
  checkCounts(0, grid[0] * grid[1] * grid[2]);
  return grid as Vec3;
}

/** The points where three lists of coordinates cross, with x running fastest. */
export function gridPositions([xs, ys, zs]: ArrayLike<number>[]): Float64Array {
  const positions = sharedArray(Float64Array, 3 * xs.length * ys.length * zs.length);
  for (let k = 0, at = 0; k < zs.length; k++) {
    for (let j = 0; j < ys.length; j++) {
      for (let i = 0; i < xs.length; i++) {
        positions[at++] = xs[i];
        positions[at++] = ys[j];
        positions[at++] = zs[k];
      }
    }
  }
  return positions;
}

export function asPositions(values: Numbers): Float64Array {
  const positions = sharedArray(Float64Array, values.length);
  positions.set(values);
  return positions;
}

function listOf(dataset: Dataset, firstPoint: number): CellList {
  const { grid, cellCount, kinds, starts } = dataset;
  if (!grid) {
    const nodes = dataset.nodes.slice(0, starts[cellCount]);
    eachNodePlace(dataset, (at) => {
      nodes[at] += firstPoint;
    });
    return { kinds, ends: starts.subarray(1), nodes };
  }
  const [cursor, nodes] = [new CellCursor(dataset), new Uint32Array(8 * cellCount)];
  for (let cell = 0; cell < cellCount; cell++) {
    cursor.moveTo(cell);
    for (let i = 0; i < 8; i++) nodes[8 * cell + i] = firstPoint + cursor.nodes[i];
  }
  return { kinds: HEXAHEDRON, ends: countingTo(cellCount).map((cell) => 8 * (cell + 1)), nodes };
}

/** The pieces of a parallel run as one dataset, with the arrays that all of them have. */
export function joinedDatasets(pieces: readonly Dataset[]): Dataset {
  let points = 0;
  const lists = pieces.map((piece) => {
    points += piece.positions.length / 3;
    checkCounts(0, points);
    return listOf(piece, points - piece.positions.length / 3);
  });
  const fields = pieces[0].fields.flatMap((field) => {
    const arrays = pieces.map((piece) => piece.fields.find((each) => isSameField(each, field))?.values);
    return arrays.every((values) => values !== undefined) ? [{ ...field, values: joinedNumbers(arrays) }] : [];
  });
  return { ...listedCells(lists), positions: joinedNumbers(pieces.map(({ positions }) => positions)), fields };
}

/** The bits of vtkGhostType for a cell that another piece owns, that a finer grid replaces, or that is blanked. */
const UNSHOWN_CELL = 1 | 8 | 32;

/** Arrays that programs add for their own use, and that nobody would want to see first. */
const BOOKKEEPING = /^(vtk|normals$|(global|pedigree)\w*ids?$)/i;

export function readingOfDataset(given: Dataset): Reading {
  const counts = { points: given.positions.length / 3, cells: given.cellCount };
  for (const { name, on, components, values } of given.fields)
    if (values.length !== components * counts[on])
      throw new FileError(
        `the array ${quoted(name)} has ${counted(values.length / components, "value")} for ${grouped(counts[on])} ${on}`,
      );
  const ghosts = given.fields.find(({ name, on }) => name === "vtkGhostType" && on === "cells")?.values;
  const dataset = given.grid && ghosts?.some((bits) => bits & UNSHOWN_CELL) ? joinedDatasets([given]) : given;
  for (let cell = 0; ghosts && cell < dataset.kinds.length; cell++)
    if (ghosts[cell] & UNSHOWN_CELL) dataset.kinds[cell] = EMPTY;

  const isColour = ({ role, name, components, values }: DataArray): boolean =>
    components >= 3 &&
    components <= 4 &&
    (role === "colours" || (values instanceof Uint8Array && (role === "scalars" || /rgb|colou?r/i.test(name))));
  const painted = dataset.fields.find(isColour);
  const colours = painted && coloursOf(painted.values, painted.components);
  const fields = dataset.fields.filter((field) => field !== painted && field.name !== "vtkGhostType");
  const opening =
    fields.find(({ role }) => role === "scalars") ??
    (painted?.role
      ? undefined
      : (fields.find(({ role }) => role === "vectors") ??
        fields.find(({ role, name }) => role !== "normals" && !BOOKKEEPING.test(name))));
  const reading = readingOfCells(
    { ...dataset, fields: fields.map(({ role, ...field }) => field) },
    painted && { [painted.on]: colours },
  );
  return { ...reading, openingField: opening && nameAmong(fields, opening) };
}
