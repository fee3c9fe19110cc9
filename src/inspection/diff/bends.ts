// Which of the bends between the facets of a mesh may belong to a curve. A chord of width w that meets the next
// at a bend of θ is wθ/8 from its arc, which is its chord error.

import { clamp, radians } from "../../base/arithmetic.js";
import type { Facets } from "../../geometry/mesh/facets.js";
import { nextInTriangle, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { cross, dot, normalized, pointOf, subtract, type Vec3 } from "../../geometry/vector.js";

/** In radians. A sharper bend is an edge, so a polygon of under twelve sides is no circle. */
export const SHARPEST_CURVE = radians(31);
/** A facet that is this many times as wide as its neighbours is a flat face that their curve runs into. */
const FLAT_WIDTHS = 3;
/** A curve goes on where the next bend has this share of the error, and turns the same way to within that cosine. */
const LIKE_ERROR = 0.25;
const SAME_WAY = 0.4;
/** Unit axes that round alike on a grid of this step are one way. */
const WAY_STEP = 0.1;

export class Bends {
  /** For each half-edge, the angle between its two facets. A crease has the largest, whatever its own. */
  readonly angles: Float32Array;
  /** For each half-edge of a smooth bend, how far its facet reaches from it. */
  readonly widths: Float32Array;
  /** One half-edge of each smooth bend. */
  readonly smooth: number[] = [];
  /** For each facet that was asked about, its smooth edge of most error in each direction of bending. */
  private readonly strongest: number[][] = [];

  /** A bend whose chord error would be over `usualError` is a crease, unless the curve goes on beside it. */
  constructor(
    private readonly solid: Solid,
    private readonly facets: Facets,
    usualError: number,
  ) {
    const { twins } = solid;
    this.angles = new Float32Array(twins.length);
    this.widths = new Float32Array(twins.length);
    const { angles, widths } = this;
    for (let edge = 0; edge < twins.length; edge++) {
      const twin = twins[edge];
      if (twin < edge || this.facetAt(twin) === this.facetAt(edge)) continue;
      angles[edge] = angles[twin] = Math.acos(clamp(dot(this.normalAt(edge), this.normalAt(twin)), -1, 1));
      if (!this.isSmooth(edge)) continue;
      // The facet of fewer triangles goes first, so that a large one need be measured only until it is clearly wider.
      const first = this.sizeAt(edge) <= this.sizeAt(twin) ? edge : twin;
      widths[first] = this.widthFrom(first, Infinity);
      widths[twins[first]] = this.widthFrom(twins[first], FLAT_WIDTHS * widths[first]);
      this.smooth.push(first);
    }
    const isCrease = (edge: number): boolean =>
      this.sizeAt(twins[edge]) > 1 &&
      this.errorAt(edge) > usualError &&
      !this.goesOn(edge) &&
      !this.goesOn(twins[edge]);
    for (const edge of this.smooth.filter(isCrease)) angles[edge] = angles[twins[edge]] = Math.PI;
    this.smooth = this.smooth.filter(this.isSmooth, this);
  }

  isSmooth(edge: number): boolean {
    return this.angles[edge] > 0 && this.angles[edge] < SHARPEST_CURVE;
  }

  facetAt(edge: number): number {
    return this.facets.facetOf[triangleOf(edge)];
  }

  /** How many triangles a half-edge's facet has. */
  sizeAt(edge: number): number {
    return this.facets.starts[this.facetAt(edge) + 1] - this.facets.starts[this.facetAt(edge)];
  }

  /** How much of a facet's width may be a chord. A lone triangle is a mesher's, however wide. */
  chordAt(edge: number): number {
    const { widths } = this;
    return this.sizeAt(edge) === 1
      ? widths[edge]
      : Math.min(widths[edge], FLAT_WIDTHS * widths[this.solid.twins[edge]]);
  }

  /** Whether a half-edge's facet is too wide to be a chord of the curve that it meets there. */
  isStraightRun(edge: number): boolean {
    return this.chordAt(edge) < this.widths[edge];
  }

  /** The chord error of a half-edge's own facet, as that bend shows it. */
  ownErrorAt(edge: number): number {
    return (this.chordAt(edge) * this.angles[edge]) / 8;
  }

  smoothEdgesOf(facet: number): number[] {
    const { members, starts } = this.facets;
    const edges: number[] = [];
    for (let i = 3 * starts[facet]; i < 3 * starts[facet + 1]; i++) {
      const edge = 3 * members[triangleOf(i)] + (i % 3);
      if (this.isSmooth(edge)) edges.push(edge);
    }
    return edges;
  }

  private normalAt(edge: number): Vec3 {
    return pointOf(this.facets.normals, this.facetAt(edge));
  }

  private errorAt(edge: number): number {
    return Math.max(this.ownErrorAt(edge), this.ownErrorAt(this.solid.twins[edge]));
  }

  /** Whether a half-edge's facet bends alike on its far side. */
  private goesOn(edge: number): boolean {
    const axisAt = (each: number): Vec3 =>
      normalized(cross(this.normalAt(each), this.normalAt(this.solid.twins[each])));
    const wayOf = (each: number): string =>
      axisAt(each)
        .map((part) => Math.round(part / WAY_STEP))
        .join();
    const facet = this.facetAt(edge);
    // A round face may have thousands of edges, so only the one of most error is kept for each way.
    this.strongest[facet] ??= [
      ...new Map(
        this.smoothEdgesOf(facet)
          .sort((a, b) => this.errorAt(a) - this.errorAt(b))
          .map((each) => [wayOf(each), each]),
      ).values(),
    ];
    return this.strongest[facet].some(
      (next) => this.errorAt(next) > LIKE_ERROR * this.errorAt(edge) && dot(axisAt(edge), axisAt(next)) < -SAME_WAY,
    );
  }

  /** How far a half-edge's facet reaches from the edge's line. It stops looking once past `enough`. */
  private widthFrom(halfEdge: number, enough: number): number {
    const { positions, triangles } = this.solid;
    const { members, starts } = this.facets;
    const from = pointOf(positions, triangles[halfEdge]);
    const way = subtract(pointOf(positions, triangles[nextInTriangle(halfEdge)]), from);
    const squaredLength = dot(way, way);
    const facet = this.facetAt(halfEdge);
    let most = 0;
    for (let i = starts[facet]; i < starts[facet + 1] && most <= enough * enough; i++) {
      for (let corner = 3 * members[i]; corner < 3 * members[i] + 3; corner++) {
        const offset = subtract(pointOf(positions, triangles[corner]), from);
        most = Math.max(most, dot(offset, offset) - dot(offset, way) ** 2 / squaredLength);
      }
    }
    return Math.sqrt(most);
  }
}
