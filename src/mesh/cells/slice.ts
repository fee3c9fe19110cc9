import type { Plane } from "../../geometry/plane.js";
import { MeshBuilder } from "../builder.js";
import { addField, isNamedLikeLabels } from "../fields.js";
import type { Numbers } from "../lists.js";
import { FloatList, IndexList, picked } from "../lists.js";
import type { Mesh } from "../mesh.js";
import { TripleSet } from "../triple-set.js";
import type { CellMesh } from "./cell-mesh.js";
import { CellCursor } from "./cell-mesh.js";

/** Where a plane passes through the solid cells of a mesh, as triangles that have its fields. */
export function sliceOfCells(cells: CellMesh, plane: Plane): Mesh {
  const { positions, fields } = cells;
  const heights = new Float64Array(positions.length / 3);
  for (let point = 0; point < heights.length; point++)
    heights[point] =
      plane[0] * positions[3 * point] +
      plane[1] * positions[3 * point + 1] +
      plane[2] * positions[3 * point + 2] +
      plane[3];

  const [cursor, builder, edges, cellOf] = [
    new CellCursor(cells),
    new MeshBuilder(),
    new TripleSet(1024),
    new IndexList(),
  ];
  const onPoints = fields
    .filter(({ on }) => on === "points")
    .map((field) => ({ field, isLabel: isNamedLikeLabels(field), list: new FloatList() }));
  let cell = 0;
  // A cell's centre stands as a node with a negative number, unless it is one of its corners.
  const valueAt = (node: number, values: Numbers, size: number, offset: number): number =>
    node < 0 ? cursor.atCentre(values, size, offset) : values[size * node + offset];
  const heightAt = (node: number): number => valueAt(node, heights, 1, 0);
  const crossing = (below: number, above: number): number => {
    const known = edges.size;
    const vertex = edges.numberOf(below, above, 0);
    if (vertex < known) return vertex;
    const share = heightAt(below) / (heightAt(below) - heightAt(above));
    const between = (values: Numbers, size: number, offset: number): number => {
      const start = valueAt(below, values, size, offset);
      return start + share * (valueAt(above, values, size, offset) - start);
    };
    builder.vertex(between(positions, 3, 0), between(positions, 3, 1), between(positions, 3, 2));
    const nearer = above < 0 || (below >= 0 && share < 0.5) ? below : above;
    for (const { field, isLabel, list } of onPoints)
      for (let i = 0; i < field.components; i++)
        list.push(isLabel ? field.values[nearer] : between(field.values, field.components, i));
    return vertex;
  };
  // A plane cuts a tetrahedron in a triangle or a quadrilateral.
  const cutTetrahedron = (a: number, b: number, c: number): void => {
    const [below, above]: number[][] = [[], []];
    for (const node of [a, b, c, cursor.shape.centre[0] === 1 ? cursor.nodes[0] : -1 - cell])
      (heightAt(node) > 0 ? above : below).push(node);
    const corners = below.flatMap((low) => above.map((high) => crossing(low, high)));
    for (let i = 2; i < corners.length; i++) {
      builder.triangle(corners[i - 2], corners[i - 1], corners[i]);
      cellOf.push(cell);
    }
  };
  for (; cell < cells.cellCount; cell++) {
    const { dimension, nodes } = cursor.moveTo(cell);
    let countAbove = 0;
    for (let i = 0; i < nodes; i++) if (heights[cursor.nodes[i]] > 0) countAbove++;
    if (dimension === 3 && countAbove > 0 && countAbove < nodes) cursor.eachBase(cutTetrahedron);
  }

  const mesh = builder.finish();
  for (const { field, list } of onPoints) addField(mesh, { ...field, values: list.values() }, "vertex");
  for (const field of fields.filter(({ on }) => on === "cells"))
    addField(mesh, { ...field, values: picked(field.values, cellOf.values(), field.components) }, "triangle");
  return mesh;
}
