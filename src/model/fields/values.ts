// Reads a quantity off a mesh.

import type { Attribute, Field } from "../../geometry/mesh/attributes.js";
import type { Sampler } from "../../geometry/mesh/clip.js";
import { verticesOf } from "../../geometry/mesh/faces.js";
import { fieldAttributeOf, isNamedLikeLabels, type Quantity, scalarAt } from "../../geometry/mesh/fields.js";
import { type Mesh, triangleOf } from "../../geometry/mesh/mesh.js";
import { cross, length, subtract, type Vec3 } from "../../geometry/vector.js";
import { nameAmong } from "./names.js";

/** A quantity on one mesh, which is NaN where the mesh has no value. */
export function samplerOf(mesh: Mesh, quantity: Quantity): Sampler {
  const { positions, triangles } = mesh;
  if ("over" in quantity) {
    const [x, y, z, offset] = quantity.over;
    const atVertex = (vertex: number): number =>
      x * positions[3 * vertex] + y * positions[3 * vertex + 1] + z * positions[3 * vertex + 2] + offset;
    return { atVertex, atCorner: (corner) => atVertex(triangles[corner]) };
  }
  const readerOn = (on: Attribute["on"]): ((item: number) => number) | undefined => {
    const attribute = fieldAttributeOf(mesh, quantity.field, on);
    if (!attribute) return undefined;
    const { values, size } = attribute;
    return size === 1 ? (item) => values[item] : (item) => scalarAt(values, size, item, quantity.component);
  };
  const [atVertex = () => Number.NaN, ofTriangle, ofCorner] = [
    readerOn("vertex"),
    readerOn("triangle"),
    readerOn("corner"),
  ];
  if (quantity.field.on === "cells")
    return { atVertex, atCorner: (corner) => ofTriangle?.(triangleOf(corner)) ?? Number.NaN };
  if (!ofCorner) return { atVertex, atCorner: (corner) => atVertex(triangles[corner]) };
  // Only a mesh where the field jumps has it on corners, so after merging, the other meshes have NaN there.
  const atCorner = (corner: number): number => {
    const own = ofCorner(corner);
    return Number.isNaN(own) ? atVertex(triangles[corner]) : own;
  };
  return { atVertex, atCorner };
}

/** The value of each field at a place, by its name. A vector's is a list. */
export type Readings = Record<string, number | number[]>;

function readings(mesh: Mesh, fields: readonly Field[], read: (sampler: Sampler, field: Field) => number): Readings {
  const entries = fields.flatMap((field): [string, number | number[]][] => {
    const values = Array.from({ length: field.components }, (_, component) =>
      read(samplerOf(mesh, { field, component }), field),
    );
    return values.every(Number.isNaN) ? [] : [[nameAmong(fields, field), field.components === 1 ? values[0] : values]];
  });
  return Object.fromEntries(entries);
}

export const readingsAtVertex = (mesh: Mesh, fields: readonly Field[], vertex: number): Readings =>
  readings(mesh, fields, ({ atVertex }) => atVertex(vertex));

/** At a point of a triangle. Values are interpolated between its corners, and labels are the nearest corner's. */
export function readingsOnTriangle(mesh: Mesh, fields: readonly Field[], triangle: number, point: Vec3): Readings {
  const arms = verticesOf(mesh, triangle).map((corner) => subtract(corner, point));
  const areas = arms.map((_, i) => length(cross(arms[(i + 1) % 3], arms[(i + 2) % 3])));
  const total = areas[0] + areas[1] + areas[2];
  const nearest = areas.indexOf(Math.max(...areas));
  return readings(mesh, fields, ({ atCorner }, field) => {
    const values = areas.map((_, i) => atCorner(3 * triangle + i));
    if (total === 0 || (isNamedLikeLabels(field) && values.every(Number.isInteger))) return values[nearest];
    return areas.reduce((sum, area, i) => sum + (area / total) * (values[i] - values[0]), values[0]);
  });
}
