import { onceFor } from "../../base/memo.js";
import { ownerOf } from "../../geometry/mesh/attributes.js";
import type { Sampler } from "../../geometry/mesh/clip.js";
import { countingTo, FloatList } from "../../geometry/mesh/lists.js";
import { nextInTriangle, triangleOf } from "../../geometry/mesh/mesh.js";
import { samplerOf } from "../../model/fields/values.js";
import type { Surface } from "../figure/surface.js";
import type { FieldColouring } from "./colouring.js";
import { levelsOf } from "./spacing.js";

/** Lines on a surface: x, y and z of one end and then of the other, and the value that each line marks. */
export interface Contours {
  ends: Float64Array;
  values: Float64Array;
}

/** A field on cells has one value in each, so its contours run along the edges between them. So do the borders of labels. */
export const contoursOf = onceFor(
  (surface: Surface, { quantity, scale, most }: FieldColouring & { most?: number }): Contours => {
    const { atCorner } = samplerOf(surface, quantity);
    const ends = new FloatList();
    const values = new FloatList();
    const { positions, triangles } = surface;
    const addEnd = (halfEdge: number, share: number): void => {
      const from = 3 * triangles[halfEdge];
      const to = 3 * triangles[nextInTriangle(halfEdge)];
      for (let axis = 0; axis < 3; axis++)
        ends.push(positions[from + axis] + share * (positions[to + axis] - positions[from + axis]));
    };
    const levels = "range" in scale ? levelsOf(scale, most).values : [];
    // A value's band is the count of the levels that it has reached. It is mostly that of the last value.
    let reached = 0;
    const bandOf = (value: number): number => {
      while (reached > 0 && levels[reached - 1] > value) reached--;
      while (reached < levels.length && levels[reached] <= value) reached++;
      return Number.isFinite(value) ? reached : Number.NaN;
    };

    if ("labels" in scale || ("field" in quantity && quantity.field.on === "cells")) {
      const { twins } = surface;
      const kindOf = (triangle: number): number =>
        "labels" in scale ? labelOf(atCorner, triangle) : bandOf(atCorner(3 * triangle));
      for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
        if (twins[halfEdge] < halfEdge) continue;
        const own = kindOf(triangleOf(halfEdge));
        const other = kindOf(triangleOf(twins[halfEdge]));
        if (!(own < other || own > other)) continue;
        addEnd(halfEdge, 0);
        addEnd(halfEdge, 1);
        values.push("labels" in scale ? own : levels[Math.max(own, other) - 1]);
      }
      return { ends: ends.values(), values: values.values() };
    }
    const corners = new Float64Array(3);
    for (let at = 0; at < triangles.length; at += 3) {
      corners[0] = atCorner(at);
      corners[1] = atCorner(at + 1);
      corners[2] = atCorner(at + 2);
      if (!Number.isFinite(corners[0] + corners[1] + corners[2])) continue;
      const highest = Math.max(corners[0], corners[1], corners[2]);
      const first = bandOf(Math.min(corners[0], corners[1], corners[2]));
      for (let band = first; band < levels.length && levels[band] <= highest; band++) {
        const level = levels[band];
        for (let i = 0; i < 3; i++) {
          const next = corners[(i + 1) % 3];
          if (corners[i] < level !== next < level) addEnd(at + i, (level - corners[i]) / (next - corners[i]));
        }
        values.push(level);
      }
    }
    return { ends: ends.values(), values: values.values() };
  },
  2,
);

/** A test for the triangles that have a value which is NaN or infinite. */
export function invalidFacesOf(surface: Surface, { quantity, lacking }: FieldColouring): (triangle: number) => boolean {
  const { atCorner } = samplerOf(surface, quantity);
  const without = new Set(lacking);
  return (triangle) =>
    !Number.isFinite(atCorner(3 * triangle) + atCorner(3 * triangle + 1) + atCorner(3 * triangle + 2)) &&
    !without.has(ownerOf(surface, triangle));
}

/** The half-edges round those triangles, which show even a patch that is smaller than a dot. */
export const invalidRimsOf = onceFor((surface: Surface, colouring: FieldColouring): Uint32Array => {
  if (!colouring.extremes.invalid) return new Uint32Array();
  const { twins } = surface;
  const isInvalid = invalidFacesOf(surface, colouring);
  return countingTo(twins.length).filter(
    (halfEdge) => isInvalid(triangleOf(halfEdge)) && twins[halfEdge] >= 0 && !isInvalid(triangleOf(twins[halfEdge])),
  );
}, 2);

/** The label that most of a triangle's corners have. */
export const labelOf = (atCorner: Sampler["atCorner"], triangle: number): number =>
  atCorner(3 * triangle + (atCorner(3 * triangle) === atCorner(3 * triangle + 1) ? 0 : 2));
