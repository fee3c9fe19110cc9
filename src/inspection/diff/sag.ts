import { dot, length, type Vec3 } from "../../geometry/vector.js";
import { CREASE_COSINE } from "../../mesh/creases.js";
import { areaVector } from "../../mesh/faces.js";
import { nextInTriangle, type Solid, triangleOf } from "../../mesh/mesh.js";

/** How far a curve may stand from the flat triangles that were made for it. */
export class Sags {
  private readonly known: Float32Array;

  constructor(private readonly solid: Solid) {
    this.known = new Float32Array(solid.triangles.length / 3).fill(-1);
  }

  /** A flat face that ends at a curve is out by the curve's sag too. */
  around(triangle: number): number {
    const { twins } = this.solid;
    let most = this.of(triangle);
    for (let halfEdge = 3 * triangle; halfEdge < 3 * triangle + 3; halfEdge++)
      if (twins[halfEdge] >= 0) most = Math.max(most, this.of(triangleOf(twins[halfEdge])));
    return most;
  }

  private of(triangle: number): number {
    const { known, solid } = this;
    if (known[triangle] < 0) {
      known[triangle] = 0;
      for (let halfEdge = 3 * triangle; halfEdge < 3 * triangle + 3; halfEdge++)
        known[triangle] = Math.max(known[triangle], 1.2 * sagAt(solid, halfEdge));
    }
    return known[triangle];
  }
}

const own: Vec3 = [0.5, 0, 0];
const other: Vec3 = [0.5, 0, 0];

/** An eighth of the width of the faces at an edge, for each radian of bend. */
function sagAt(solid: Solid, halfEdge: number): number {
  const twin = solid.twins[halfEdge];
  if (twin < 0) return 0;
  areaVector(solid, triangleOf(halfEdge), own);
  areaVector(solid, triangleOf(twin), other);
  const narrow = Math.min(length(own), length(other));
  const wide = Math.max(length(own), length(other));
  const cosine = Math.min(1, dot(own, other) / narrow / wide);
  if (!(cosine > CREASE_COSINE)) return 0;
  // Beside a much narrower neighbour it is a flat face, and no part of the curve.
  return ((wide > 3 * narrow ? narrow : wide) * Math.acos(cosine)) / lengthOfEdge(solid, halfEdge) / 8;
}

function lengthOfEdge({ positions, triangles }: Solid, halfEdge: number): number {
  const from = 3 * triangles[halfEdge];
  const to = 3 * triangles[nextInTriangle(halfEdge)];
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += (positions[to + axis] - positions[from + axis]) ** 2;
  return Math.sqrt(sum);
}
