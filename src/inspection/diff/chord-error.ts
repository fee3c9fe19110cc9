// How far each facet of a mesh may be from the true curve that it was made for. A chord of width w that meets the
// next at a bend of θ is wθ/8 from its arc.

import { radiusOf } from "../../geometry/box.js";
import { dot, normalized, pointOf, radians, subtract } from "../../geometry/vector.js";
import { endsOf } from "../../mesh/faces.js";
import { type Facets, facetsOf } from "../../mesh/facets.js";
import { nextInTriangle, type Solid, triangleOf } from "../../mesh/mesh.js";

/** In radians. A sharper bend is an edge, so a polygon of under twelve sides is no circle. */
export const SHARPEST_CURVE = radians(31);
/** A facet that is this many times as wide as its neighbour is a flat face that the curve runs into. */
const FLAT_WIDTHS = 3;
/** As a share of the radius. One bend alone is the ridge of a roof, unless it is as slight as a mesher's error. */
const LARGEST_LONE_ERROR = 2e-3;
/** The widths and bends of a circle's equal steps agree to within this share. */
const EVEN = 0.01;
/** The cosine within which two bends run the same way, as a cone's do. */
const ONE_WAY = Math.cos(radians(20));
/** The sine of the flattest crease that is allowed for. Along a flatter one, a small error shifts the edge a long way. */
const FLATTEST_CREASE = 0.25;

export class ChordErrors {
  readonly facets: Facets;
  /** For each facet: its chord error, and the width that gave it. */
  readonly errors: Float32Array;
  readonly widths: Float32Array;
  /** For each facet: 1 or -1 if it is one of a convex or concave circle's equal steps, whose error is exact. */
  readonly evenSteps: Int8Array;
  /** For each facet: it is no flat face. */
  readonly isOnCurve: Uint8Array;
  /** For each vertex: how far the edges that meet there may be from the true ones. */
  private readonly atVertex: Float32Array;
  /** The largest error that a bend or a facet is allowed with no curve of its own to show for it. */
  readonly largestLone: number;

  constructor(
    private readonly solid: Solid,
    tolerance: number,
  ) {
    this.largestLone = LARGEST_LONE_ERROR * radiusOf(solid.box);
    this.facets = facetsOf(solid, tolerance);
    const count = this.facets.seeds.length;
    [this.errors, this.widths] = [new Float32Array(count), new Float32Array(count)];
    [this.evenSteps, this.isOnCurve] = [new Int8Array(count), new Uint8Array(count)];
    this.atVertex = new Float32Array(solid.positions.length / 3);
    const bends = this.bends();
    this.measureFacets(bends);
    // The error of one ragged facet is a poor guide, so a rim gets the largest on the curve round it.
    this.spreadToVertices(this.spreadAlongCurves(this.errors, bends), bends);
  }

  /** How far the rim of a triangle may be from the true one. */
  rimErrorOf(triangle: number): number {
    const {
      atVertex,
      solid: { triangles },
    } = this;
    return Math.max(
      atVertex[triangles[3 * triangle]],
      atVertex[triangles[3 * triangle + 1]],
      atVertex[triangles[3 * triangle + 2]],
    );
  }

  private facetAt(halfEdge: number): number {
    return this.facets.facetOf[triangleOf(halfEdge)];
  }

  /** For each half-edge, the angle between its two facets, which is positive where it is convex. */
  private bends(): Float32Array {
    const { twins, triangles, positions } = this.solid;
    const { normals } = this.facets;
    const bends = new Float32Array(twins.length);
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (twins[halfEdge] < halfEdge) continue;
      const [a, b] = [3 * this.facetAt(halfEdge), 3 * this.facetAt(twins[halfEdge])];
      if (a === b) continue;
      const [from, to] = [3 * triangles[halfEdge], 3 * triangles[nextInTriangle(halfEdge)]];
      let [cosine, turn] = [0, 0];
      for (let axis = 0; axis < 3; axis++) {
        const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
        cosine += normals[a + axis] * normals[b + axis];
        turn +=
          (normals[a + next] * normals[b + last] - normals[a + last] * normals[b + next]) *
          (positions[to + axis] - positions[from + axis]);
      }
      bends[halfEdge] = bends[twins[halfEdge]] = Math.sign(turn) * Math.acos(Math.min(1, cosine));
    }
    return bends;
  }

  private measureFacets(bends: Float32Array): void {
    const { errors, widths, isOnCurve, evenSteps } = this;
    const { twins } = this.solid;
    const { starts } = this.facets;
    const isSmooth = (halfEdge: number): boolean => bends[halfEdge] !== 0 && Math.abs(bends[halfEdge]) < SHARPEST_CURVE;
    // For each facet, and for convex and concave bends: a neighbour across one, and whether there is a second.
    const slotOf = (halfEdge: number): number => 2 * this.facetAt(halfEdge) + Number(bends[halfEdge] > 0);
    const [neighbours, hasSecond] = [new Int32Array(2 * errors.length).fill(-1), new Uint8Array(2 * errors.length)];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (!isSmooth(halfEdge)) continue;
      const [slot, other] = [slotOf(halfEdge), this.facetAt(twins[halfEdge])];
      if (neighbours[slot] >= 0 && neighbours[slot] !== other) hasSecond[slot] = 1;
      neighbours[slot] = other;
    }

    const isUneven = new Uint8Array(errors.length);
    // A surface that curves two ways has the errors of both. `ways` has the direction of the bend with the larger.
    const [crossErrors, ways] = [new Float32Array(errors.length), new Float32Array(3 * errors.length)];
    const note = (halfEdge: number, own: number, other: number, isCurve: boolean): void => {
      const facet = this.facetAt(halfEdge);
      const width = Math.min(own, FLAT_WIDTHS * other);
      const error = (width * Math.abs(bends[halfEdge])) / 8;
      if (!isCurve && error > this.largestLone) return;
      const step = Math.sign(bends[halfEdge]);
      const differs =
        errors[facet] > 0 && (Math.abs(error - errors[facet]) > EVEN * error || evenSteps[facet] !== step);
      if (differs || Math.abs(own - other) > EVEN * own || !hasSecond[slotOf(halfEdge)]) isUneven[facet] = 1;
      evenSteps[facet] = step;
      if (own < FLAT_WIDTHS * other) isOnCurve[facet] = 1;
      const way = normalized(subtract(...endsOf(this.solid, halfEdge)));
      if (errors[facet] > 0 && Math.abs(dot(way, pointOf(ways, facet))) < ONE_WAY)
        crossErrors[facet] = Math.max(crossErrors[facet], Math.min(error, errors[facet]));
      if (error <= errors[facet]) return;
      [errors[facet], widths[facet]] = [error, width];
      ways.set(way, 3 * facet);
    };
    const sizeOf = (halfEdge: number): number => starts[this.facetAt(halfEdge) + 1] - starts[this.facetAt(halfEdge)];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (twins[halfEdge] < halfEdge || !isSmooth(halfEdge)) continue;
      // The facet of fewer triangles goes first, so that a large one need be measured only until it is clearly wider.
      const first = sizeOf(halfEdge) <= sizeOf(twins[halfEdge]) ? halfEdge : twins[halfEdge];
      const width = this.widthFrom(first, Infinity);
      const otherWidth = this.widthFrom(twins[first], FLAT_WIDTHS * width);
      const isCurve = hasSecond[slotOf(first)] + hasSecond[slotOf(twins[first])] > 0;
      note(first, width, otherWidth, isCurve);
      note(twins[first], otherWidth, width, isCurve);
    }
    for (let facet = 0; facet < errors.length; facet++) {
      if (isUneven[facet] || crossErrors[facet] > 0) evenSteps[facet] = 0;
      // A fold across a twisted strip stands twice as far from the surface as a chord with the same bend.
      const isTwisted = neighbours[2 * facet] >= 0 && neighbours[2 * facet + 1] >= 0;
      errors[facet] += crossErrors[facet] * (isTwisted ? 2 : 1);
    }
  }

  /** How far a half-edge's facet reaches from the edge's line. It stops looking once past `enough`. */
  private widthFrom(halfEdge: number, enough: number): number {
    const { positions, triangles } = this.solid;
    const { members, starts } = this.facets;
    const [from, to] = [3 * triangles[halfEdge], 3 * triangles[nextInTriangle(halfEdge)]];
    const ux = positions[to] - positions[from];
    const uy = positions[to + 1] - positions[from + 1];
    const uz = positions[to + 2] - positions[from + 2];
    const facet = this.facetAt(halfEdge);
    const squaredLength = ux * ux + uy * uy + uz * uz;
    let most = 0;
    for (let i = starts[facet]; i < starts[facet + 1] && most <= enough * enough; i++) {
      for (let corner = 3 * members[i]; corner < 3 * members[i] + 3; corner++) {
        const at = 3 * triangles[corner];
        const x = positions[at] - positions[from];
        const y = positions[at + 1] - positions[from + 1];
        const z = positions[at + 2] - positions[from + 2];
        most = Math.max(most, x * x + y * y + z * z - (x * ux + y * uy + z * uz) ** 2 / squaredLength);
      }
    }
    return Math.sqrt(most);
  }

  private spreadAlongCurves(errors: Float32Array, bends: Float32Array): Float32Array {
    const { twins } = this.solid;
    const spread = errors.slice();
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (bends[halfEdge] === 0 || Math.abs(bends[halfEdge]) >= SHARPEST_CURVE) continue;
      const [own, other] = [this.facetAt(halfEdge), this.facetAt(twins[halfEdge])];
      if (this.isOnCurve[own] && this.isOnCurve[other]) spread[own] = Math.max(spread[own], errors[other]);
    }
    return spread;
  }

  private spreadToVertices(errors: Float32Array, bends: Float32Array): void {
    const { triangles } = this.solid;
    for (let halfEdge = 0; halfEdge < triangles.length; halfEdge++) {
      const bend = Math.abs(bends[halfEdge]);
      const sine = bend < SHARPEST_CURVE ? 1 : Math.max(FLATTEST_CREASE, Math.sin(bend));
      const error = errors[this.facetAt(halfEdge)] / sine;
      const [from, to] = [triangles[halfEdge], triangles[nextInTriangle(halfEdge)]];
      this.atVertex[from] = Math.max(this.atVertex[from], error);
      this.atVertex[to] = Math.max(this.atVertex[to], error);
    }
  }
}
