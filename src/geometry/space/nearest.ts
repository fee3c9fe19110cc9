import type { Faces } from "../mesh/faces.js";
import { newVector, type Vec3 } from "../vector.js";
import { type TriangleTree, treeOf } from "./triangle-tree.js";

/** Finds the nearest point of a mesh. The answer stays in its fields, and the next search starts from there. */
export class Nearest {
  readonly point = newVector();
  triangle = 0;
  /** The point is inside its triangle, and not on an edge. */
  isOnFace = false;

  private readonly tree: TriangleTree;
  private readonly positions: Float64Array;
  private readonly triangles: Uint32Array;

  private least = Infinity;
  private enough = 0;
  private readonly from = newVector();

  /** An answer may be too far by `slack`, and by a `share` of itself. That spares a look at every triangle of a fan that is as near as the rest. */
  constructor(
    mesh: Faces,
    private readonly slack = 0,
    private readonly share = 0,
  ) {
    this.tree = treeOf(mesh);
    this.positions = mesh.positions;
    this.triangles = mesh.triangles;
  }

  /**
   * The distance from a point to the surface. The search stops at any distance under `enough`, and gives `most` if
   * nothing is nearer.
   */
  find(from: Vec3, enough = 0, most = Infinity): number {
    this.start(from, most * most);
    this.enough = enough * enough;
    // A search along a surface mostly ends on the last one's triangle, or on the next.
    const last = this.triangle;
    const isEnough = (): boolean => this.least <= this.enough;
    if (this.tryTriangle(last) && isEnough()) return Math.sqrt(this.least);
    if (3 * last + 3 < this.triangles.length && this.tryTriangle(last + 1) && isEnough()) return Math.sqrt(this.least);
    this.tree.runs.nearest(this.from, this.visit, this.limit());
    return Math.sqrt(this.least);
  }

  /** The distance from a point to all but some triangles. */
  findApartFrom(from: Vec3, ignored: readonly number[]): number {
    const { starts, runs } = this.tree;
    this.start(from, Infinity);
    runs.nearest(from, (run) => {
      for (let triangle = starts[run]; triangle < starts[run + 1]; triangle++)
        if (!ignored.includes(triangle)) this.tryTriangle(triangle);
      return this.least;
    });
    return Math.sqrt(this.least);
  }

  /** Whether all of a convex polygon is within a distance of the last answer's triangle. */
  isAllNearLast(corners: Vec3[], reach: number): boolean {
    for (let corner = 0; corner < corners.length; corner++) {
      this.start(corners[corner], reach * reach);
      if (!this.tryTriangle(this.triangle)) return false;
    }
    return true;
  }

  private start(from: Vec3, least: number): void {
    for (let axis = 0; axis < 3; axis++) this.from[axis] = from[axis];
    this.least = least;
  }

  private readonly visit = (run: number): number => {
    const { starts } = this.tree;
    for (let triangle = starts[run]; triangle < starts[run + 1]; triangle++) {
      if (triangle !== this.triangle && this.tryTriangle(triangle) && this.least <= this.enough) return 0;
    }
    return this.limit();
  };

  /** The squared distance within which a box is still worth entering. */
  private limit(): number {
    return Math.max(this.enough, Math.max(0, (1 - this.share) * Math.sqrt(this.least) - this.slack) ** 2);
  }

  /** After Ericson: the signs of six dot products say which corner, edge or face is nearest. */
  private tryTriangle(triangle: number): boolean {
    const { positions, triangles, from } = this;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const px = from[0] - positions[a];
    const py = from[1] - positions[a + 1];
    const pz = from[2] - positions[a + 2];
    // Most triangles are ruled out by their boxes, which takes no branches.
    const gx = Math.max(Math.min(ux, vx, 0) - px, px - Math.max(ux, vx, 0), 0);
    const gy = Math.max(Math.min(uy, vy, 0) - py, py - Math.max(uy, vy, 0), 0);
    const gz = Math.max(Math.min(uz, vz, 0) - pz, pz - Math.max(uz, vz, 0), 0);
    if (gx * gx + gy * gy + gz * gz >= this.least) return false;
    const uv = ux * vx + uy * vy + uz * vz;
    const d1 = ux * px + uy * py + uz * pz;
    const d2 = vx * px + vy * py + vz * pz;
    const d3 = d1 - (ux * ux + uy * uy + uz * uz);
    const d4 = d2 - uv;
    const d5 = d1 - uv;
    const d6 = d2 - (vx * vx + vy * vy + vz * vz);
    const ofA = d3 * d6 - d5 * d4;
    const ofB = d5 * d2 - d1 * d6;
    const ofC = d1 * d4 - d3 * d2;
    // The shares of the way to b and to c.
    let s = 0;
    let t = 0;
    if (d1 > 0 || d2 > 0) {
      if (d3 >= 0 && d4 <= d3) s = 1;
      else if (d6 >= 0 && d5 <= d6) t = 1;
      else if (ofC <= 0 && d1 >= 0 && d3 <= 0) s = d1 / (d1 - d3);
      else if (ofB <= 0 && d2 >= 0 && d6 <= 0) t = d2 / (d2 - d6);
      else if (ofA <= 0 && d4 >= d3 && d5 >= d6) {
        t = (d4 - d3) / (d4 - d3 + d5 - d6);
        s = 1 - t;
      } else {
        s = ofB / (ofA + ofB + ofC);
        t = ofC / (ofA + ofB + ofC);
      }
    }
    const x = s * ux + t * vx - px;
    const y = s * uy + t * vy - py;
    const z = s * uz + t * vz - pz;
    const squared = x * x + y * y + z * z;
    if (!(squared < this.least)) return false;
    this.least = squared;
    this.triangle = triangle;
    this.isOnFace = ofA > 0 && ofB > 0 && ofC > 0;
    this.point[0] = from[0] + x;
    this.point[1] = from[1] + y;
    this.point[2] = from[2] + z;
    return true;
  }
}
