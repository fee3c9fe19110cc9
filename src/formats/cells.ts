// From a simulation's cells, as a file has them, to a model.

import { FileError } from "../errors.js";
import { between, distance, pointOf } from "../geometry/vector.js";
import type { CellMesh } from "../mesh/cells/cell-mesh.js";
import {
  EMPTY,
  HEXAHEDRON,
  LINE,
  POLYHEDRON,
  PYRAMID,
  QUAD,
  shapeOfKind,
  TETRAHEDRON,
  TRIANGLE,
  WEDGE,
} from "../mesh/cells/shapes.js";
import type { CellColours } from "../mesh/cells/skin.js";
import { skinOfCells } from "../mesh/cells/skin.js";
import { firstNonFinite } from "../mesh/finite.js";
import { counted } from "../text/numbers.js";
import { meshOfCloud } from "./clouds/cloud.js";
import type { Reading } from "./reader.js";

/** VTK's Lagrange and Bézier cells have any order. For each, its linear kind, and the quadratic ones by their counts of nodes. */
const ANY_ORDER: [linear: number, quadratic: Record<number, number>][] = [
  [LINE, { 3: 21, 4: 35 }],
  [TRIANGLE, { 6: 22, 7: 34 }],
  [QUAD, { 9: 28 }],
  [TETRAHEDRON, { 10: 24, 15: 24 }],
  [HEXAHEDRON, { 27: 29 }],
  [WEDGE, { 18: 32, 21: 32 }],
  [PYRAMID, {}],
];
const [FIRST_LAGRANGE, FIRST_BEZIER] = [68, 75];

export function readingOfCells(cells: CellMesh, colours?: CellColours): Reading {
  const { positions, fields } = cells;
  if (cells.cellCount === 0)
    return {
      pieces: [
        {
          mesh: meshOfCloud({
            positions,
            colours: colours?.points,
            fields: fields.filter(({ on }) => on === "points"),
          }),
        },
      ],
    };
  const bad = firstNonFinite(positions);
  if (bad >= 0) throw new FileError(`a coordinate of point ${Math.floor(bad / 3)} is not a finite number`);
  const straightened = cells.grid ? 0 : checkCells(cells);
  const { mesh, hasSolids } = skinOfCells(cells, colours);
  const warning = `${counted(straightened, "curved cell is", "curved cells are")} drawn and measured through the corners alone; only linear and quadratic cells are exact`;
  return { pieces: [{ mesh, cells: hasSolids ? cells : undefined }], warnings: straightened > 0 ? [warning] : [] };
}

/** Calls back with each place in the list of nodes that holds a node, and not one of a polyhedron's counts. */
export function eachNodePlace(
  { cellCount, kinds, starts, nodes }: CellMesh,
  visit: (at: number, cell: number) => void,
): void {
  for (let cell = 0; cell < cellCount; cell++) {
    let count = kinds[cell] === POLYHEDRON ? starts[cell] + 1 : Infinity;
    for (let at = starts[cell] + Number(count < Infinity); at < starts[cell + 1]; at++) {
      if (at === count) count += 1 + nodes[at];
      else visit(at, cell);
    }
  }
}

/** Refuses cells that cannot be, and gives those of any order a kind that we have. It counts those that lose their curves. */
function checkCells(cells: CellMesh): number {
  const { positions, cellCount, kinds, starts, nodes } = cells;
  const points = positions.length / 3;
  eachNodePlace(cells, (at, cell) => {
    if (nodes[at] >= points)
      throw new FileError(`cell ${cell} has the point ${nodes[at] | 0}, and the file has ${counted(points, "point")}`);
  });
  let straightened = 0;
  for (let cell = 0; cell < cellCount; cell++) {
    const [kind, count] = [kinds[cell], starts[cell + 1] - starts[cell]];
    const [linear, quadratic] = (kind >= FIRST_LAGRANGE &&
      ANY_ORDER[kind - (kind < FIRST_BEZIER ? FIRST_LAGRANGE : FIRST_BEZIER)]) || [kind, {}];
    kinds[cell] = (kind < FIRST_BEZIER && quadratic[count]) || linear;
    if (kind === POLYHEDRON) continue;
    const shape = shapeOfKind(kinds[cell], count);
    if (!shape) throw new FileError(`cell ${cell} is of VTK's type ${kind}, which durer does not read`);
    if (count < shape.nodes)
      throw new FileError(`cell ${cell} has ${counted(count, "point")}, and its type needs ${shape.nodes}`);
    if (count > shape.nodes && kinds[cell] === linear && kind !== EMPTY) straightened++;
    if (kind === FIRST_LAGRANGE + 4 && count === 27)
      orderUprightEdges(positions, nodes.subarray(starts[cell], starts[cell + 1]));
  }
  return straightened;
}

/** VTK 9 swapped two middle nodes of the Lagrange hexahedron, and programs write either order. */
function orderUprightEdges(positions: Float64Array, nodes: Uint32Array): void {
  const middle = between(pointOf(positions, nodes[2]), pointOf(positions, nodes[6]), 0.5);
  if (distance(pointOf(positions, nodes[19]), middle) < distance(pointOf(positions, nodes[18]), middle))
    nodes.subarray(18, 20).reverse();
}
