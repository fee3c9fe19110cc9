// What conditions keep of a volume. No new cells are made: the mesh notes its conditions, and only surfaces are clipped.

import { once } from "../../base/memo.js";
import { identity } from "../../geometry/matrix.js";
import type { Field } from "../../geometry/mesh/attributes.js";
import { clippedMesh, isInclusive, type Level, testFor } from "../../geometry/mesh/clip.js";
import { areaVector } from "../../geometry/mesh/faces.js";
import { type FieldValues, isSameField, isUnblended, type Quantity } from "../../geometry/mesh/fields.js";
import { joinedMeshes } from "../../geometry/mesh/join.js";
import { holdsFractions, sharedArray } from "../../geometry/mesh/lists.js";
import type { Mesh } from "../../geometry/mesh/mesh.js";
import type { Plane } from "../../geometry/plane.js";
import { dot, newVector, pointOf, subtract } from "../../geometry/vector.js";
import { labelsIn } from "../fields/labels.js";
import { samplerOf } from "../fields/values.js";
import { type Bound, CellCursor, type CellMesh, type Kept } from "./cell-mesh.js";
import { crossedCells } from "./crossed.js";
import { outerFacesOf } from "./outer-faces.js";
import { pointCountOf } from "./points.js";
import { pointTest, readerOf, valuesOf } from "./reading.js";
import { EMPTY } from "./shapes.js";
import { skinOfFaces, skinOfLooseCells } from "./skin.js";
import { levelOfCells } from "./slice.js";
import { touchingTest, withoutTwins } from "./touching.js";

const ALL: Kept = { cells: null, bounds: [], helpers: [] };

/** The same bound on a field of its own, which has these values at the points. */
export function onHelper(cells: CellMesh, bound: Bound, valueAt: (point: number) => number): CellMesh {
  const { kept = ALL } = cells;
  const values = sharedArray(Float64Array, pointCountOf(cells));
  for (let point = 0; point < values.length; point++) values[point] = valueAt(point);
  const field: Field = { name: `\0${kept.helpers.length}`, on: "points", components: 1 };
  const bounds = [...kept.bounds.filter((each) => each !== bound), { ...bound, quantity: { field, component: null } }];
  return { ...cells, kept: { ...kept, bounds, helpers: [...kept.helpers, { ...field, values }] } };
}

/** Labels have nothing between them, so they are parted half way from 1, where a condition is met, to 0. */
export const halfWayFrom = (quantity: Quantity): Level => ({
  relation: ">",
  at: 0.5,
  parted: "field" in quantity ? quantity.field : undefined,
});

/** A slice holds only some of a field's values, and as fractions, so whether they are labels is settled before. */
const withLabelsKnown = once(
  (field: FieldValues): FieldValues =>
    field.on === "points" && labelsIn({ field, arrays: [field] }) ? { ...field, hasLabels: true } : field,
);

/** A mesh with one more condition. */
export function keptBy(cells: CellMesh, bound: Bound, isOfLabels: boolean): CellMesh {
  const { quantity, relation } = bound;
  const valueAt = readerOf(cells, quantity);
  const meets = testFor(bound);
  if ("field" in quantity && quantity.field.on === "cells") return withCells(cells, (cell) => meets(valueAt(cell)));
  if (isOfLabels)
    return onHelper(cells, { quantity, ...halfWayFrom(quantity) }, (point) => Number(meets(valueAt(point))));
  const cursor = new CellCursor(cells);
  let valid = cells;
  const count = "field" in quantity && holdsFractions(valuesOf(cells, quantity.field)) ? pointCountOf(cells) : 0;
  for (let point = 0; point < count && valid === cells; point++)
    if (!Number.isFinite(valueAt(point)))
      valid = withCells(cells, (cell) => !cursor.hasNode(cell, (node) => !Number.isFinite(valueAt(node))));
  if (relation === "!=") return withCells(valid, (cell) => cursor.hasNode(cell, (node) => meets(valueAt(node))));
  const helped = boundForHelper(cells, bound);
  if (helped) return onHelper(valid, helped, valueAt);
  const { kept = ALL } = valid;
  return { ...valid, kept: { ...kept, bounds: [...kept.bounds, bound] } };
}

/** The bound to put on a helper, where a surface's own values would not meet the level along one line. Else null. */
function boundForHelper({ fields }: CellMesh, bound: Bound): Bound | null {
  if (!("field" in bound.quantity)) return null;
  const { field, component } = bound.quantity;
  // The length of a blend of vectors is not the blend of their lengths.
  if (field.components > 1 && typeof component !== "number") return bound;
  // A few whole numbers that a condition takes for amounts are blended for it alone, and its surface shows those that it keeps.
  const isWhole = fields.some((each) => isSameField(each, field) && isUnblended(withLabelsKnown(each)));
  return isWhole ? { ...bound, parted: field } : null;
}

function withCells(mesh: CellMesh, isKept: (cell: number) => boolean): CellMesh {
  const { kept = ALL } = mesh;
  const cells = sharedArray(Uint8Array, mesh.cellCount);
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = Number(kept.cells?.[cell] !== 0 && isKept(cell));
  return { ...mesh, kept: { ...kept, cells } };
}

const withHelpers = (cells: CellMesh): CellMesh => ({
  ...cells,
  fields: [...cells.fields.map(withLabelsKnown), ...(cells.kept?.helpers ?? [])],
});

function within(bounds: Bound[], mesh: Mesh): Mesh {
  const clipped = bounds.reduce((rest, bound) => clippedMesh(rest, samplerOf(rest, bound.quantity), bound), mesh);
  const own = Object.entries(clipped.attributes ?? {}).filter(([, { field }]) => !field?.name.startsWith("\0"));
  return { ...clipped, attributes: Object.fromEntries(own) };
}

/** Where a plane passes through what is kept, as triangles that have its fields. */
export function sliceOfCells(cells: CellMesh, [a, b, c, e]: Plane): Mesh {
  const slice = levelOfCells(withHelpers(cells), { quantity: { over: [a, b, c, 0] }, relation: "<=", at: -e });
  return within(cells.kept?.bounds ?? [], slice);
}

/** The surface of what is kept, and the volume inside it. Where a condition has `=`, only a sheet is kept. */
export function surfaceOfKept(given: CellMesh): { mesh: Mesh; volume: number | null } {
  const cells = withHelpers(given);
  const { cells: mask, bounds } = cells.kept ?? ALL;
  const sheet = bounds.find(({ relation }) => relation === "=");
  const levelled = sheet ? [sheet] : bounds;
  const shellOf = (faces: Uint32Array, levels: Mesh[]): Mesh[] => [
    within(bounds, skinOfFaces(cells, faces)),
    ...levels.map((level, i) =>
      within(
        bounds.filter((other) => other !== levelled[i]),
        level,
      ),
    ),
  ];
  const outer = sheet ? new Uint32Array() : mask ? outerFacesOf(cells, mask).faces : cells.outerFaces;
  const faces = facesWhere(outer, partlyKeptTest(given));
  const levels = levelled.map((bound) => levelOfCells(cells, bound));
  const closed = shellOf(faces, levels);

  const isTouching = touchingTest(given);
  const thickFaces = facesWhere(faces, (cell) => !isTouching(cell));
  const singleLevels = levels.map((level, i) => withoutTwins(level, isInclusive(levelled[i])));
  const isThick = thickFaces.length === faces.length && singleLevels.every((level, i) => level === levels[i]);
  const all = [
    ...(isThick ? closed : shellOf(thickFaces, singleLevels)),
    within(bounds, skinOfLooseCells(cells, mask)),
  ].filter(({ positions }) => positions.length > 0);
  return {
    mesh: all.length === 1 ? all[0] : joinedMeshes(all.map((mesh) => ({ mesh, matrix: identity() }))),
    volume: sheet ? null : volumeWithin(closed),
  };
}

/** Faces are listed as pairs of a cell and a face's number in it. */
const facesWhere = (faces: Uint32Array, isWanted: (cell: number) => boolean): Uint32Array =>
  faces.filter((_, at) => isWanted(faces[at & ~1]));

/** By the divergence theorem, for faces that all point outwards. */
function volumeWithin(meshes: Mesh[]): number {
  const origin = pointOf(meshes.find(({ positions }) => positions.length > 0)?.positions ?? new Float64Array(3), 0);
  const area = newVector();
  let volume = 0;
  for (const mesh of meshes)
    for (let triangle = 0; 3 * triangle < mesh.triangles.length; triangle++)
      volume +=
        dot(areaVector(mesh, triangle, area), subtract(pointOf(mesh.positions, mesh.triangles[3 * triangle]), origin)) /
        6;
  return volume;
}

/** Whether some of a cell meets each condition. */
function partlyKeptTest(cells: CellMesh): (cell: number) => boolean {
  const { cells: mask, bounds } = cells.kept ?? ALL;
  const cursor = new CellCursor(cells);
  const tests = bounds.map((bound) => pointTest(cells, bound));
  return (cell) =>
    mask?.[cell] !== 0 && cells.kinds[cell] !== EMPTY && tests.every((test) => cursor.hasNode(cell, test));
}

/** 1 for each point or cell that is a part of the mesh, or null where all are. A file may have others, whose values mean nothing. */
export const inUseIn = (mesh: CellMesh, on: Field["on"]): Uint8Array | null =>
  mesh.grid && !mesh.kept ? null : (on === "points" ? pointsInUse : cellsInUse)(mesh);

const pointsInUse = once((mesh: CellMesh): Uint8Array => {
  const { cells: mask, bounds } = mesh.kept ?? ALL;
  const points = sharedArray(Uint8Array, pointCountOf(mesh));
  const cursor = new CellCursor(mesh);
  if (mesh.grid && !mask) points.fill(1);
  else {
    for (let cell = 0; cell < mesh.cellCount; cell++) {
      if (mask?.[cell] === 0 || mesh.kinds[cell] === EMPTY) continue;
      cursor.moveTo(cell);
      for (let i = 0; i < cursor.nodeCount; i++) points[cursor.nodes[i]] = 1;
    }
  }
  for (const test of bounds.map((bound) => pointTest(mesh, bound)))
    for (let point = 0; point < points.length; point++) if (!test(point)) points[point] = 0;
  return points;
});

const cellsInUse = once((mesh: CellMesh): Uint8Array => {
  const { cells: mask, bounds } = mesh.kept ?? ALL;
  const cells = sharedArray(Uint8Array, mesh.cellCount).fill(1);
  if (mask) cells.set(mask);
  for (let cell = 0; cell < mesh.kinds.length; cell++) if (mesh.kinds[cell] === EMPTY) cells[cell] = 0;
  const cursor = new CellCursor(mesh);
  for (const bound of bounds) {
    const test = pointTest(mesh, bound);
    // Any node speaks for a cell that the level does not pass through.
    const crossed = crossedCells(mesh, test, "over" in bound.quantity).filter((cell) => cells[cell] === 1);
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell] && !test(cursor.firstNodeOf(cell))) cells[cell] = 0;
    for (const cell of crossed) cells[cell] = 1;
  }
  return cells;
});

/** The count of the solid cells, of which some part is kept. */
export function solidCountOf(mesh: CellMesh): number {
  const cells = inUseIn(mesh, "cells");
  const cursor = new CellCursor(mesh);
  let count = 0;
  for (let cell = 0; cells && cell < cells.length; cell++)
    if (cells[cell] && (mesh.grid || cursor.moveTo(cell).dimension === 3)) count++;
  return cells ? count : mesh.cellCount;
}
