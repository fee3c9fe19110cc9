// Finds the surface of one version that the other does not have. Each triangle of the other matches whatever is in a
// thin prism round it. Those prisms are cut out of each face, and what is left has changed. Nothing is sampled.

import { type Box, emptyBox, grown, stretch } from "../../geometry/box.js";
import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { distance, dot, length, meanOf, normalized, type Vec3 } from "../../geometry/vector.js";
import { areaVector, type Faces, verticesOf } from "../../mesh/faces.js";
import { treeOf } from "../../space/triangle-tree.js";
import { allowanceFor, isSameStep, type Rules, reachOf } from "./allowance.js";
import { Prism } from "./prism.js";
import type { Face, Version } from "./version.js";

/** Told of each convex piece that has changed, in the other version's coordinates, and the face that it is from. */
export type OnUnmatched = (piece: Polygon, face: Face) => void;

/** In tolerances. A prism that holds a point by less than this might leave it in place, through rounding. */
const CLEARANCE = 0.01;

export class Matcher {
  /** The farthest that the two meshes are apart where they were taken for one curve. */
  meshDeviation = 0;

  constructor(
    private readonly other: Version,
    private readonly rules: Rules,
    private readonly report: OnUnmatched,
  ) {}

  /** The triangle nearest to a piece's middle usually matches there. Only where it does not are all the near ones tried. */
  match(face: Face): void {
    const { nearest } = this.other;
    const { tolerance } = this.rules;
    const waiting = areaOfPolygon(face.corners) > 0 ? [face.corners] : [];
    for (let piece = waiting.pop(); piece; piece = waiting.pop()) {
      const middle = meanOf(piece);
      const gap = nearest.find(middle, tolerance / 4);
      if (gap <= tolerance && nearest.isAllNearLast(piece, tolerance)) continue;
      const { triangle } = nearest;
      const reach = reachOf(face, this.other, this.rules);
      const prism = gap < 2 * reach ? this.prismOf(face, triangle, this.rules) : null;
      const left = prism?.holds(middle, CLEARANCE * tolerance) ? this.cut(piece, prism) : null;
      if (left) waiting.push(...left);
      else if (piece.every((corner) => distance(corner, middle) < gap - 2 * reach)) this.report(piece, face);
      else {
        // The steps beside one that has moved would forgive its edges, and break the change into strips.
        const rules: Rules =
          this.rules.meshing !== "none" && isSameStep(face, this.other, triangle)
            ? { tolerance, meshing: "none" }
            : this.rules;
        this.cutAll(piece, face, this.prismsNear(piece, face, reach, rules));
      }
    }
  }

  private prismOf(face: Face, triangle: number, rules: Rules): Prism | null {
    const { skin } = this.other;
    const normal = normalized(areaVector(skin, triangle));
    return length(normal) > 0
      ? new Prism(verticesOf(skin, triangle), normal, allowanceFor(face, this.other, triangle, rules))
      : null;
  }

  private prismsNear(piece: Polygon, face: Face, reach: number, rules: Rules): Prism[] {
    const { skin } = this.other;
    const { positions, triangles } = skin;
    const box = emptyBox();
    for (const corner of piece) stretch(box, corner);
    const prisms: Prism[] = [];
    const [vector, origin]: Vec3[] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    treeOf(skin).within(grown(box, reach), (triangle) => {
      // Most are ruled out by their planes, before anything is made for them.
      const size = length(areaVector(skin, triangle, vector));
      for (let axis = 0; axis < 3; axis++) origin[axis] = positions[3 * triangles[3 * triangle] + axis];
      let [low, high] = [Infinity, -Infinity];
      for (const corner of piece) {
        low = Math.min(low, dot(vector, corner));
        high = Math.max(high, dot(vector, corner));
      }
      const off = Math.max(low - dot(vector, origin), dot(vector, origin) - high) / size;
      if (!(off < reach)) return;
      const allowance = allowanceFor(face, this.other, triangle, rules);
      if (
        off >= Math.max(allowance.above, allowance.below) ||
        isBeyond(skin, triangle, box, Math.max(allowance.above, allowance.below) + 2 * allowance.beyond)
      )
        return;
      prisms.push(new Prism(verticesOf(skin, triangle), normalized(vector), allowance));
    });
    return prisms;
  }

  private cutAll(whole: Polygon, face: Face, all: Prism[]): void {
    const waiting: [Polygon, Prism[]][] = [[whole, all]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [piece] = next;
      const prisms = next[1].filter((prism) => !prism.misses(piece));
      let left: Polygon[] | null = null;
      // Neighbours come together, so the middle one halves the rest.
      while (!left && prisms.length > 0) left = this.cut(piece, prisms.splice(prisms.length >> 1, 1)[0]);
      if (!left) this.report(piece, face);
      for (const part of left ?? []) waiting.push([part, prisms]);
    }
  }

  /** What is left of a piece, or null if the prism takes none of it. */
  private cut(piece: Polygon, prism: Prism): Polygon[] | null {
    const parts = prism.divide(piece);
    if (!parts) return null;
    const { tolerance, meshing } = this.rules;
    for (const corner of meshing === "none" ? [] : parts.inside) {
      if (prism.heightOf(corner) > Math.max(tolerance, 1.01 * this.meshDeviation))
        this.meshDeviation = Math.max(this.meshDeviation, this.other.nearest.find(corner, this.meshDeviation));
    }
    return parts.outside.filter((part) => areaOfPolygon(part) > (CLEARANCE * tolerance) ** 2);
  }
}

function isBeyond({ positions, triangles }: Faces, triangle: number, { min, max }: Box, margin: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const a = positions[3 * triangles[3 * triangle] + axis];
    const b = positions[3 * triangles[3 * triangle + 1] + axis];
    const c = positions[3 * triangles[3 * triangle + 2] + axis];
    if (Math.min(a, b, c) > max[axis] + margin || Math.max(a, b, c) < min[axis] - margin) return true;
  }
  return false;
}
