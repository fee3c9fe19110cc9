// A hole's wall is a ring of flat strips. Where two meet there is a valley: a concave edge along the axis.

import { cross, dot, length, normalized, pointOf, radians, subtract, type Vec3 } from "../../geometry/vector.js";
import { areaVector, endsOf } from "../../mesh/faces.js";
import { type Mesh, nextInTriangle, type Solid, triangleOf } from "../../mesh/mesh.js";

export type LinkedMesh = Mesh & Pick<Solid, "twins" | "box">;

/** As cosines of the bend between two strips. A pentagon bends by 72°, and a square is no hole. */
const [STEEPEST, FLATTEST] = [73, 0.2].map((angle) => Math.cos(radians(angle)));
/** The cosine within which two valleys of one wall run the same way. On a tapered wall they converge. */
const ALONGSIDE = Math.cos(radians(20));
/** A strip that cuts have left in more triangles than this is not crossed. Some other strip of its wall will be. */
const MOST_IN_A_STRIP = 12;

export class Valleys {
  private readonly normals: Float64Array;

  constructor(readonly mesh: LinkedMesh) {
    this.normals = new Float64Array(mesh.triangles.length);
    for (let at = 0; at < this.normals.length; at += 3) this.normals.set(normalized(areaVector(mesh, at / 3)), at);
  }

  /** Those that may be on a wall. The longest come first, since they give the truest axis. */
  seeds(): number[] {
    const { twins } = this.mesh;
    const found: [halfEdge: number, length: number][] = [];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (twins[halfEdge] < halfEdge || !this.isValley(halfEdge)) continue;
      const way = this.wayOf(halfEdge);
      // The rest of the strip, or the next one, lies along the edge too. On a rough surface nothing does.
      const liesAlong = (side: number): boolean =>
        twins[side] >= 0 && Math.abs(dot(this.normalOf(twins[side]), way)) < 0.02 * this.bendAt(halfEdge) * length(way);
      const next = nextInTriangle(halfEdge);
      if (liesAlong(next) || liesAlong(nextInTriangle(next))) found.push([halfEdge, length(way)]);
    }
    return found.sort((a, b) => b[1] - a[1]).map(([halfEdge]) => halfEdge);
  }

  /** The valley at the far side of a half-edge's strip, as its half-edge in the next strip; or -1. */
  after(halfEdge: number): number {
    const { mesh } = this;
    const [way, [start]] = [normalized(this.wayOf(halfEdge)), endsOf(mesh, halfEdge)];
    const strip = new Set([triangleOf(halfEdge)]);
    for (const triangle of strip) {
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        if (side === halfEdge || mesh.twins[side] < 0) continue;
        if (this.cosineAt(side) >= FLATTEST && strip.size < MOST_IN_A_STRIP) strip.add(triangleOf(mesh.twins[side]));
        // Round a strip, its far side runs the other way.
        else if (this.isValley(side) && dot(normalized(this.wayOf(side)), way) < -ALONGSIDE) {
          if (length(cross(subtract(endsOf(mesh, side)[0], start), way)) > 0) return mesh.twins[side];
        }
      }
    }
    return -1;
  }

  isValley(halfEdge: number): boolean {
    const twin = this.mesh.twins[halfEdge];
    const cosine = twin < 0 ? 1 : this.cosineAt(halfEdge);
    if (!(cosine > STEEPEST && cosine < FLATTEST)) return false;
    return dot(subtract(this.farCorner(twin), this.farCorner(halfEdge)), this.normalOf(halfEdge)) > 0;
  }

  /** In radians. */
  bendAt(halfEdge: number): number {
    return Math.acos(this.cosineAt(halfEdge));
  }

  normalOf(halfEdge: number): Vec3 {
    return pointOf(this.normals, triangleOf(halfEdge));
  }

  farCorner(halfEdge: number): Vec3 {
    return pointOf(this.mesh.positions, this.mesh.triangles[nextInTriangle(nextInTriangle(halfEdge))]);
  }

  wayOf(halfEdge: number): Vec3 {
    const [from, to] = endsOf(this.mesh, halfEdge);
    return subtract(to, from);
  }

  private cosineAt(halfEdge: number): number {
    const { normals } = this;
    const [own, other] = [3 * triangleOf(halfEdge), 3 * triangleOf(this.mesh.twins[halfEdge])];
    return (
      normals[own] * normals[other] + normals[own + 1] * normals[other + 1] + normals[own + 2] * normals[other + 2]
    );
  }
}
