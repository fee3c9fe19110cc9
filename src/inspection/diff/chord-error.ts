// How far each facet of a mesh may be from the true curve that it was made for. A chord of width w that meets the
// next at a bend of θ is wθ/8 from its arc.

import { clamp, radians } from "../../base/arithmetic.js";
import { endsOf } from "../../geometry/mesh/faces.js";
import { type Facets, facetsOf } from "../../geometry/mesh/facets.js";
import { nextInTriangle, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { dot, normalized, pointOf, subtract } from "../../geometry/vector.js";

/** In radians. A sharper bend is an edge, so a polygon of under twelve sides is no circle. */
export const SHARPEST_CURVE = radians(31);
/** A facet that is this many times as wide as its neighbour is a flat face that the curve runs into. */
const FLAT_WIDTHS = 3;
/** An uneven mesh's chord error is known only to within this factor, and that of a circle's equal steps to within the second. */
const DOUBT = 2;
const EVEN_DOUBT = 1.1;
/** The widths and bends of a circle's equal steps agree to within this share. */
const EVEN = 0.01;
/** The cosine within which two bends run the same way, as a cone's do. */
const ONE_WAY = Math.cos(radians(20));
/** The sine of the flattest crease that is allowed for. Along a flatter one, a small error shifts the edge a long way. */
const FLATTEST_CREASE = 0.25;

export class ChordErrors {
  readonly facets: Facets;
  /** The most that any triangle's rim may be from the true one. */
  readonly largest: number;
  /** For each facet: the most that its chord error may be. */
  private readonly errors: Float32Array;
  /** For each facet: whether it is a step of a curve, and not a flat face that one runs into. */
  private readonly onCurve: Uint8Array;
  /** For each facet: whether its curve bends two ways, or in steps that differ. */
  private readonly isUneven: Uint8Array;
  /** For each vertex: whether two curves meet there at a crease. Where their facets cross is on neither curve. */
  readonly isOnSeam: Uint8Array;
  /** For each vertex: how far the edges that meet there may be from the true ones. */
  private readonly atVertex: Float32Array;

  constructor(
    private readonly solid: Solid,
    tolerance: number,
  ) {
    this.facets = facetsOf(solid, tolerance);
    this.atVertex = new Float32Array(solid.positions.length / 3);
    this.onCurve = new Uint8Array(this.facets.seeds.length);
    this.isUneven = new Uint8Array(this.onCurve.length);
    this.isOnSeam = new Uint8Array(this.atVertex.length);
    const bends = this.bends();
    this.errors = this.errorsOfFacets(bends);
    this.spreadToVertices(bends);
    this.largest = this.atVertex.reduce((most, error) => Math.max(most, error), 0);
  }

  errorOf(triangle: number): number {
    return this.errors[this.facets.facetOf[triangle]];
  }

  isOnCurve(triangle: number): boolean {
    return this.onCurve[this.facets.facetOf[triangle]] === 1;
  }

  isEven(triangle: number): boolean {
    return !this.isUneven[this.facets.facetOf[triangle]];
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
      const a = 3 * this.facetAt(halfEdge);
      const b = 3 * this.facetAt(twins[halfEdge]);
      if (a === b) continue;
      const from = 3 * triangles[halfEdge];
      const to = 3 * triangles[nextInTriangle(halfEdge)];
      let cosine = 0;
      let turn = 0;
      for (let axis = 0; axis < 3; axis++) {
        const next = (axis + 1) % 3;
        const last = (axis + 2) % 3;
        cosine += normals[a + axis] * normals[b + axis];
        turn +=
          (normals[a + next] * normals[b + last] - normals[a + last] * normals[b + next]) *
          (positions[to + axis] - positions[from + axis]);
      }
      bends[halfEdge] = bends[twins[halfEdge]] = Math.sign(turn) * Math.acos(clamp(cosine, -1, 1));
    }
    return bends;
  }

  private errorsOfFacets(bends: Float32Array): Float32Array {
    const { twins } = this.solid;
    const { starts, seeds } = this.facets;
    const isSmooth = (halfEdge: number): boolean => bends[halfEdge] !== 0 && Math.abs(bends[halfEdge]) < SHARPEST_CURVE;
    const errors = new Float32Array(seeds.length);
    const { isUneven } = this;
    // A surface that curves two ways has the errors of both. `ways` has the direction of the bend with the larger.
    const crossErrors = new Float32Array(seeds.length);
    const ways = new Float32Array(3 * seeds.length);
    const note = (halfEdge: number, own: number, other: number): void => {
      const facet = this.facetAt(halfEdge);
      if (own <= FLAT_WIDTHS * other) this.onCurve[facet] = 1;
      const error = (Math.min(own, FLAT_WIDTHS * other) * Math.abs(bends[halfEdge])) / 8;
      if ((errors[facet] > 0 && Math.abs(error - errors[facet]) > EVEN * error) || Math.abs(own - other) > EVEN * own)
        isUneven[facet] = 1;
      const way = normalized(subtract(...endsOf(this.solid, halfEdge)));
      if (errors[facet] > 0 && Math.abs(dot(way, pointOf(ways, facet))) < ONE_WAY) {
        crossErrors[facet] = Math.max(crossErrors[facet], Math.min(error, errors[facet]));
        isUneven[facet] = 1;
      }
      if (error <= errors[facet]) return;
      errors[facet] = error;
      ways.set(way, 3 * facet);
    };
    const sizeOf = (halfEdge: number): number => starts[this.facetAt(halfEdge) + 1] - starts[this.facetAt(halfEdge)];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (twins[halfEdge] < halfEdge || !isSmooth(halfEdge)) continue;
      // The facet of fewer triangles goes first, so that a large one need be measured only until it is clearly wider.
      const first = sizeOf(halfEdge) <= sizeOf(twins[halfEdge]) ? halfEdge : twins[halfEdge];
      const width = this.widthFrom(first, Infinity);
      const otherWidth = this.widthFrom(twins[first], FLAT_WIDTHS * width);
      note(first, width, otherWidth);
      note(twins[first], otherWidth, width);
    }
    return errors.map((error, facet) => (isUneven[facet] ? DOUBT : EVEN_DOUBT) * (error + crossErrors[facet]));
  }

  /** How far a half-edge's facet reaches from the edge's line. It stops looking once past `enough`. */
  private widthFrom(halfEdge: number, enough: number): number {
    const { positions, triangles } = this.solid;
    const { members, starts } = this.facets;
    const from = 3 * triangles[halfEdge];
    const to = 3 * triangles[nextInTriangle(halfEdge)];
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

  private spreadToVertices(bends: Float32Array): void {
    const { triangles, twins } = this.solid;
    for (let halfEdge = 0; halfEdge < triangles.length; halfEdge++) {
      const bend = Math.abs(bends[halfEdge]);
      const sine = bend < SHARPEST_CURVE ? 1 : Math.max(FLATTEST_CREASE, Math.sin(bend));
      const error = this.errors[this.facetAt(halfEdge)] / sine;
      const from = triangles[halfEdge];
      const to = triangles[nextInTriangle(halfEdge)];
      this.atVertex[from] = Math.max(this.atVertex[from], error);
      this.atVertex[to] = Math.max(this.atVertex[to], error);
      if (bend >= SHARPEST_CURVE && this.onCurve[this.facetAt(halfEdge)] && this.onCurve[this.facetAt(twins[halfEdge])])
        this.isOnSeam[from] = 1;
    }
  }
}
