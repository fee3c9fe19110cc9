// A hole's wall is a ring of flat strips. Where two meet there is a valley: a concave edge along the axis.

import { radians } from "../../base/arithmetic.js";
import { once } from "../../base/memo.js";
import { fillNormals } from "../../geometry/mesh/creases.js";
import { areaVector, endsOf } from "../../geometry/mesh/faces.js";
import { IndexSet } from "../../geometry/mesh/index-set.js";
import { type Mesh, nextInTriangle, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { resolutionOf } from "../../geometry/mesh/resolution.js";
import { cross, dot, length, newVector, normalized, pointOf, subtract, type Vec3 } from "../../geometry/vector.js";

/** As a share of an edge's bend: how far the next face may tilt along the edge, and still be of one wall. */
const MOST_TWIST = 0.02;
/** The cosine between two faces above which they are in one plane, apart from rounding. */
const FLAT_COSINE = 1 - 1e-9;

export type LinkedMesh = Mesh & Pick<Solid, "twins" | "box">;

/** As cosines of the bend between two strips. A pentagon bends by 72°, and a square is no hole. */
const STEEPEST = Math.cos(radians(73));
export const FLATTEST = Math.cos(radians(0.2));
/** As a cosine. */
const SHARP = Math.cos(radians(35));
/** A mesher's triangles on a cone also meet in ridges, as slight as this cosine. */
const RIPPLE = Math.cos(radians(8));
/** A triangle with this many times the area of the first is part of a flat. */
const WIDEST_NEIGHBOUR = 4;
/** A patch that turns by this cosine each way is enough to show a cone's axis. */
const PATCH_SPREAD = Math.cos(radians(80));
/** So is one of this many triangles. */
const MOST_IN_A_PATCH = 400;

export class Valleys {
  private readonly normals: Float64Array;
  private readonly areas: Float32Array;
  /** For each half-edge, whether it is a valley. */
  private readonly valleys: Uint8Array;
  private readonly patch: IndexSet;
  /** The concave edges that may be on a hole's wall. The longest come first, since they give the truest axis. */
  readonly seeds: number[];

  constructor(readonly mesh: LinkedMesh) {
    this.normals = new Float64Array(mesh.triangles.length);
    const { twins } = mesh;
    fillNormals(mesh, twins, this.normals, 1, resolutionOf(mesh));
    const vector = newVector();
    this.areas = new Float32Array(twins.length / 3).map((_, each) => length(areaVector(mesh, each, vector)) / 2);
    this.valleys = new Uint8Array(twins.length);
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++)
      if (twins[halfEdge] > halfEdge && this.bendsInwards(halfEdge))
        this.valleys[halfEdge] = this.valleys[twins[halfEdge]] = 1;
    this.patch = new IndexSet(this.areas.length);
    this.seeds = this.findSeeds();
  }

  private findSeeds(): number[] {
    const { twins } = this.mesh;
    const found: [halfEdge: number, length: number][] = [];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (twins[halfEdge] < halfEdge || !this.isValley(halfEdge)) continue;
      const way = this.wayOf(halfEdge);
      // The rest of the strip, or the next one, lies along the edge too. On a rough surface nothing does.
      const liesAlong = (side: number): boolean =>
        twins[side] >= 0 &&
        Math.abs(dot(this.normalOf(twins[side]), way)) < MOST_TWIST * this.bendAt(halfEdge) * length(way);
      const sides = [nextInTriangle(halfEdge), nextInTriangle(nextInTriangle(halfEdge))];
      if (sides.some((side) => liesAlong(side) || this.isRimOfFlat(side)) && this.reachesAnEnd(halfEdge))
        found.push([halfEdge, length(way)]);
    }
    return found.sort((a, b) => b[1] - a[1]).map(([halfEdge]) => halfEdge);
  }

  /**
   * Whether an edge is the rim of a flat face. A mesher may leave no edge along a cone's axis, but it does leave a
   * clean rim.
   */
  private isRimOfFlat(side: number): boolean {
    const { twins } = this.mesh;
    const isFlat = (edge: number): boolean => twins[edge] >= 0 && this.cosineAt(edge) > FLAT_COSINE;
    return (
      twins[side] >= 0 &&
      this.cosineAt(side) < SHARP &&
      (isFlat(nextInTriangle(twins[side])) || isFlat(nextInTriangle(nextInTriangle(twins[side]))))
    );
  }

  /**
   * Whether the strips beside a concave edge end as a wall's do, at a sharp edge or at a fillet. On a ball or a ring
   * they go on alike.
   */
  private reachesAnEnd(valley: number, mayCross = true): boolean {
    const { mesh, areas } = this;
    return [nextInTriangle(valley), nextInTriangle(nextInTriangle(valley))].some((side) => {
      const twin = mesh.twins[side];
      if (twin < 0 || this.cosineAt(side) < SHARP) return true;
      if (this.cosineAt(side) >= FLATTEST) return mayCross && this.reachesAnEnd(twin, false);
      return 2 * areas[triangleOf(twin)] < areas[triangleOf(side)];
    });
  }

  /** The triangles round a valley that curve on from it, without a fillet at its ends or a flat beside it. */
  patchAround(valley: number): number[] {
    const { mesh, areas } = this;
    const patch = this.patch.emptied();
    const { members } = patch;
    patch.add(triangleOf(valley));
    patch.add(triangleOf(mesh.twins[valley]));
    const way = normalized(this.wayOf(valley));
    const normal = this.normalOf(valley);
    const largest = WIDEST_NEIGHBOUR * Math.max(...members.map((triangle) => areas[triangle]));
    const curvesOn = (side: number): boolean =>
      this.cosineAt(side) >= FLATTEST ||
      ((this.isValley(side) || this.cosineAt(side) > RIPPLE) && Math.abs(dot(normalized(this.wayOf(side)), way)) > 0.5);
    for (const triangle of members) {
      for (let side = 3 * triangle; side < 3 * triangle + 3 && members.length < MOST_IN_A_PATCH; side++) {
        const twin = mesh.twins[side];
        if (
          twin >= 0 &&
          !patch.has(triangleOf(twin)) &&
          curvesOn(side) &&
          areas[triangleOf(twin)] < largest &&
          dot(this.normalOf(twin), normal) > PATCH_SPREAD
        )
          patch.add(triangleOf(twin));
      }
    }
    return members;
  }

  isValley(halfEdge: number): boolean {
    return this.valleys[halfEdge] === 1;
  }

  private bendsInwards(halfEdge: number): boolean {
    const twin = this.mesh.twins[halfEdge];
    const cosine = this.cosineAt(halfEdge);
    if (!(cosine > STEEPEST && cosine < FLATTEST)) return false;
    return dot(cross(this.normalOf(halfEdge), this.normalOf(twin)), this.wayOf(halfEdge)) < 0;
  }

  /** The angle between the faces on either side of a half-edge, in radians. */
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

  cosineAt(halfEdge: number): number {
    const { normals } = this;
    const own = 3 * triangleOf(halfEdge);
    const other = 3 * triangleOf(this.mesh.twins[halfEdge]);
    return (
      normals[own] * normals[other] + normals[own + 1] * normals[other + 1] + normals[own + 2] * normals[other + 2]
    );
  }
}

export const valleysOf = once((mesh: LinkedMesh) => new Valleys(mesh));
