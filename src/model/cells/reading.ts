// Reads a quantity at the points or the cells of a simulation's mesh.

import type { Field } from "../../geometry/mesh/attributes.js";
import { testFor } from "../../geometry/mesh/clip.js";
import { type FieldValues, isSameField, type Quantity, scalarAt } from "../../geometry/mesh/fields.js";
import type { Numbers } from "../../geometry/mesh/lists.js";
import type { Bound, CellMesh } from "./cell-mesh.js";
import { writePlace } from "./points.js";

/** The mesh must have the field. */
export const valuesOf = ({ fields, kept }: CellMesh, field: Field): Numbers =>
  ([...fields, ...(kept?.helpers ?? [])].find((each) => isSameField(each, field)) as FieldValues).values;

export function readerOf(cells: CellMesh, quantity: Quantity): (item: number) => number {
  if ("over" in quantity) {
    const [x, y, z, offset] = quantity.over;
    const place = new Float64Array(3);
    return (point) => {
      writePlace(cells, point, place, 0);
      return (x && x * place[0]) + (y && y * place[1]) + (z && z * place[2]) + offset;
    };
  }
  const values = valuesOf(cells, quantity.field);
  const { components } = quantity.field;
  return components === 1 ? (item) => values[item] : (item) => scalarAt(values, components, item, quantity.component);
}

export function pointTest(cells: CellMesh, bound: Bound): (point: number) => boolean {
  const valueAt = readerOf(cells, bound.quantity);
  const meets = testFor(bound);
  return (point) => meets(valueAt(point));
}
