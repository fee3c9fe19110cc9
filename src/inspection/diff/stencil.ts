// Each triangle of one model matches a thin prism of space. The prisms are cut out of the other model's faces, and
// what is left has changed. Booleans would need manifold input, and would leave slivers.

import { emptyBox, stretch } from "../../geometry/box.js";
import type { Faces } from "../../geometry/mesh/faces.js";
import { GOLDEN_STEP } from "../../geometry/mesh/lists.js";
import {
  areaOfOutline,
  type Bounds,
  boundsOf,
  clipped,
  type HalfPlane,
  leastBeyond,
  type Outline,
  overlap,
  sidesOf,
} from "../../geometry/outline.js";
import { areaVectorOfPolygon, type Polygon } from "../../geometry/polygon.js";
import type { BoxQuery } from "../../geometry/space/box-tree.js";
import { cross, dot, newVector, normalized, subtract, type Vec3 } from "../../geometry/vector.js";

/** Distances from a triangle: over or under it, and past its edges. */
export interface Allowance {
  height: number;
  beyond: number;
}

/** In allowances: how far a corner of a prism is from its triangle, at the most. */
export const PRISM_SPAN = Math.sqrt(3);

/** Among more patches than this, a piece's own sides are worth finding, to rule some out. */
const FEW_PATCHES = 24;

/** As a share of a piece's size: what going to its own axes and back may change. */
const ROUNDING = 1e-12;

/** What one prism covers of a stencil. */
export interface Patch {
  outline: Outline;
  bounds: Bounds;
  /** The prism's walls that cut the stencil. It is covered whole if there are none. */
  walls: HalfPlane[];
  rank: number;
}

/** A triangle's corners in a stencil's axes. */
const local = [newVector(), newVector(), newVector()];

/** A flat convex piece of a face. It has axes of its own, in which cutting prisms out of it takes two dimensions. */
export class Stencil {
  private readonly origin: Vec3;
  /** Along its longest side, across that, and along its normal. */
  private readonly axes: Vec3[];
  private readonly outline: Outline = [];
  private readonly bounds: Bounds;
  private readonly box = emptyBox();
  private patchCount = 0;

  constructor(readonly piece: Polygon) {
    let longest = subtract(piece[0], piece[piece.length - 1]);
    for (let i = 1; i < piece.length; i++) {
      const side = subtract(piece[i], piece[i - 1]);
      if (dot(side, side) > dot(longest, longest)) longest = side;
    }
    const along = normalized(longest);
    // A sliver's normal is unsure, and with these axes that moves none of its corners.
    const across = normalized(cross(areaVectorOfPolygon(piece), along));
    this.origin = piece[0];
    this.axes = [along, across, cross(along, across)];
    for (const corner of piece) {
      const offset = subtract(corner, this.origin);
      stretch(this.box, corner);
      this.outline.push(dot(offset, along), dot(offset, across));
    }
    this.bounds = boundsOf(this.outline);
  }

  /** Whether a box of a tree may come within a margin of the piece. */
  mayMeet(margin: number): BoxQuery<boolean> {
    const { axes, bounds, origin, box: upright } = this;
    return (boxes, at) => {
      for (let i = 0; i < 3; i++)
        if (boxes[at + i] > upright.max[i] + margin || boxes[at + 3 + i] < upright.min[i] - margin) return false;
      for (let i = 1; i < 3; i++) {
        let least = 0;
        let most = 0;
        for (let j = 0; j < 3; j++) {
          const low = axes[i][j] * (boxes[at + j] - origin[j]);
          const high = axes[i][j] * (boxes[at + 3 + j] - origin[j]);
          least += Math.min(low, high);
          most += Math.max(low, high);
        }
        if (least > (i === 1 ? bounds[3] : 0) + margin || most < (i === 1 ? bounds[2] : 0) - margin) return false;
      }
      return true;
    };
  }

  /** How far a triangle is from the piece, at the least. */
  gapTo(mesh: Faces, triangle: number): number {
    const { bounds } = this;
    this.load(mesh, triangle);
    return Math.max(gapAlong(0, bounds[0], bounds[1]), gapAlong(1, bounds[2], bounds[3]), gapAlong(2, 0, 0));
  }

  /** The part of the piece that is within an allowance of a triangle, which is the inner side of seven planes. */
  patchOf(mesh: Faces, triangle: number, { height, beyond }: Allowance): Patch | null {
    this.load(mesh, triangle);
    const a = local[0];
    const b = local[1];
    const c = local[2];
    const ab = subtract(b, a);
    const bc = subtract(c, b);
    const normal = normalized(cross(ab, bc));
    if (dot(normal, normal) === 0) return null;
    const plane = halfPlaneOf(normal, 1, a, 0);
    if (leastBeyond(this.outline, plane) >= height || leastBeyond(this.outline, plane, -1) >= height) return null;
    const ca = subtract(a, c);
    // Two planes across the longest side cut off the spikes that a sliver's sharp corners would grow.
    const longest = Math.max(dot(ab, ab), dot(bc, bc), dot(ca, ca));
    const first = longest === dot(ab, ab) ? 0 : longest === dot(bc, bc) ? 1 : 2;
    const along = subtract(local[(first + 1) % 3], local[first]);
    const all = [
      halfPlaneOf(cross(ab, normal), 1, a, beyond),
      halfPlaneOf(cross(bc, normal), 1, b, beyond),
      halfPlaneOf(cross(ca, normal), 1, c, beyond),
      halfPlaneOf(along, -1, local[first], beyond),
      halfPlaneOf(along, 1, local[(first + 1) % 3], beyond),
      halfPlaneOf(normal, 1, a, height),
      halfPlaneOf(normal, -1, a, height),
    ];
    if (isOutside(this.outline, all)) return null;
    const walls: HalfPlane[] = [];
    const outline = clippedByAll(this.outline, all, walls);
    if (!outline) return null;
    // Large patches go first, which leaves few parts. As in quicksort, an order in no pattern parts the like ones evenly.
    const rank = areaOfOutline(outline) * (1 + ((++this.patchCount * GOLDEN_STEP) % 1));
    return { outline, bounds: boundsOf(outline), walls, rank };
  }

  /** How far inside a patch's walls a point of the piece is. */
  depthIn({ walls }: Patch, point: Vec3): number {
    const offset = subtract(point, this.origin);
    const place = [dot(offset, this.axes[0]), dot(offset, this.axes[1])];
    return Math.min(...walls.map((wall) => leastBeyond(place, wall, -1)));
  }

  /** What is left of the piece outside some patches, but for parts of under the least area. */
  without(patches: Patch[], leastArea: number): Polygon[] {
    const left: Polygon[] = [];
    const rounding = ROUNDING * (this.bounds[1] - this.bounds[0]);
    const cut = (outline: Outline, near: Patch[]): void => {
      for (let i = 0; i < near.length; i++) {
        const walls: HalfPlane[] = [];
        const inside = clippedByAll(outline, near[i].walls, walls);
        if (!inside) continue;
        let rest = outline;
        for (const wall of walls) {
          // A wall that a later one has cut off would only divide what is left.
          if (leastBeyond(inside, wall, -1) > rounding) continue;
          const part = clipped(rest, wall, -1);
          if (part && areaOfOutline(part) > leastArea) cut(part, reaching(part, near, i + 1));
          rest = clipped(rest, wall) ?? inside;
        }
        return;
      }
      left.push(this.polygonOf(outline));
    };
    cut(
      this.outline,
      patches.sort((a, b) => b.rank - a.rank),
    );
    return left;
  }

  polygonOf(outline: Outline): Polygon {
    if (outline === this.outline) return this.piece;
    const polygon: Polygon = [];
    for (let at = 0; at < outline.length; at += 2) polygon.push(this.pointAt(outline, at));
    return polygon;
  }

  private pointAt(outline: Outline, at: number): Vec3 {
    const { origin } = this;
    const { min, max } = this.box;
    const point = newVector();
    for (let i = 0; i < 3; i++) {
      const value = origin[i] + outline[at] * this.axes[0][i] + outline[at + 1] * this.axes[1][i];
      // A corner on a side that runs along an axis keeps that side's coordinate exactly.
      const rounding = ROUNDING * (max[i] - min[i]);
      point[i] = value < min[i] + rounding ? min[i] : value > max[i] - rounding ? max[i] : value;
    }
    return point;
  }

  private load({ positions, triangles }: Faces, triangle: number): void {
    const { origin, axes } = this;
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * triangles[3 * triangle + corner];
      const x = positions[at] - origin[0];
      const y = positions[at + 1] - origin[1];
      const z = positions[at + 2] - origin[2];
      for (let i = 0; i < 3; i++) local[corner][i] = axes[i][0] * x + axes[i][1] * y + axes[i][2] * z;
    }
  }
}

const gapAlong = (axis: number, low: number, high: number): number =>
  Math.max(
    Math.min(local[0][axis], local[1][axis], local[2][axis]) - high,
    low - Math.max(local[0][axis], local[1][axis], local[2][axis]),
  );

/** Where a stencil meets the inner side of a plane that is a margin out from a point. */
function halfPlaneOf(normal: Vec3, sign: number, point: Vec3, margin: number): HalfPlane {
  const scale = sign / Math.sqrt(dot(normal, normal));
  return [scale * normal[0], scale * normal[1], scale * dot(normal, point) + margin];
}

/** The part of an outline that is inside all the walls. Those that cut it are added to `cutting`. */
function clippedByAll(outline: Outline, walls: HalfPlane[], cutting: HalfPlane[]): Outline | null {
  let inside = outline;
  for (let i = 0; i < walls.length; i++) {
    const part = clipped(inside, walls[i]);
    if (!part) return null;
    if (part !== inside) cutting.push(walls[i]);
    inside = part;
  }
  return inside;
}

/** The patches, from one on, that may overlap an outline. */
function reaching(outline: Outline, patches: Patch[], first: number): Patch[] {
  const bounds = boundsOf(outline);
  const sides = patches.length - first > FEW_PATCHES ? sidesOf(outline) : [];
  const found: Patch[] = [];
  for (let i = first; i < patches.length; i++) {
    const patch = patches[i];
    if (overlap(bounds, patch.bounds) && !isOutside(outline, patch.walls) && !isOutside(patch.outline, sides))
      found.push(patch);
  }
  return found;
}

function isOutside(outline: Outline, walls: HalfPlane[]): boolean {
  for (let i = 0; i < walls.length; i++) if (leastBeyond(outline, walls[i]) >= 0) return true;
  return false;
}
