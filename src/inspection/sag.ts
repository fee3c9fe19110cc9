import { distance, dot, length } from "../geometry/vector.js";
import { CREASE_COSINE } from "../mesh/creases.js";
import { areaVector, endsOf } from "../mesh/faces.js";
import { type Solid, triangleOf } from "../mesh/mesh.js";

/** A function that says how far a curve may stand from the flat triangle that was made for it. */
export function sagsOf(solid: Solid): (triangle: number) => number {
  const known = new Float32Array(solid.triangles.length / 3).fill(-1);
  const own = (triangle: number): number => {
    if (known[triangle] < 0)
      known[triangle] =
        1.2 * Math.max(sagAt(solid, 3 * triangle), sagAt(solid, 3 * triangle + 1), sagAt(solid, 3 * triangle + 2));
    return known[triangle];
  };
  const across = (halfEdge: number): number => (solid.twins[halfEdge] < 0 ? 0 : own(triangleOf(solid.twins[halfEdge])));
  // A flat face that ends at a curve is out by the curve's sag too.
  return (triangle) =>
    Math.max(own(triangle), across(3 * triangle), across(3 * triangle + 1), across(3 * triangle + 2));
}

/** An eighth of the width of the faces at an edge, for each radian of bend. */
function sagAt(solid: Solid, halfEdge: number): number {
  const twin = solid.twins[halfEdge];
  if (twin < 0) return 0;
  const own = areaVector(solid, triangleOf(halfEdge));
  const other = areaVector(solid, triangleOf(twin));
  const narrow = Math.min(length(own), length(other));
  const wide = Math.max(length(own), length(other));
  const cosine = Math.min(1, dot(own, other) / narrow / wide);
  if (!(cosine > CREASE_COSINE)) return 0;
  // Beside a much narrower neighbour it is a flat face, and no part of the curve.
  return ((wide > 3 * narrow ? narrow : wide) * Math.acos(cosine)) / distance(...endsOf(solid, halfEdge)) / 8;
}
