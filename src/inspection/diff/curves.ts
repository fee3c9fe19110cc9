// Which facets of a mesh stand for a curve, and how far each may be from it. A chord of width w that meets the next
// at a bend of θ is wθ/8 from its arc, which is its chord error.

import { clamp, radians } from "../../base/arithmetic.js";
import { DisjointSets } from "../../geometry/mesh/disjoint-sets.js";
import { type Facets, facetsOf } from "../../geometry/mesh/facets.js";
import { listUnder } from "../../geometry/mesh/lists.js";
import { nextInTriangle, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { cross, dot, normalized, pointOf, subtract, type Vec3 } from "../../geometry/vector.js";

/** In radians. A sharper bend is an edge, so a polygon of under twelve sides is no circle. */
export const SHARPEST_CURVE = radians(31);
/** A facet that is this many times as wide as its neighbours is a flat face that their curve runs into. */
const FLAT_WIDTHS = 3;
/** An uneven mesh's chord error is known only to within this factor, and that of a circle's equal steps to within the second. */
const DOUBT = 3;
const EVEN_DOUBT = 1.1;
/** The widths and errors of a circle's equal steps agree to within this share. */
const EQUAL = 0.01;
/** A curve goes on where the next bend has this share of the error, and turns the same way to within that cosine. */
const LIKE_ERROR = 0.25;
const SAME_WAY = 0.4;

/**
 * The kinds of facet, from the surest to the least sure: a face with only sharp edges, a flat face that a curve runs
 * into, a step of a circle, and a piece of any other curve. A lone triangle is never taken for the first or the third.
 */
export const [PLANE, FLAT, EVEN, UNEVEN] = [0, 1, 2, 3];

/** Bits for the edges of a curve's facet: one within a smooth surface, a sharp one with another curve, and any other. */
const [SMOOTH, SEAM, RIM] = [1, 2, 4];

export class Curves {
  /** The most that any triangle may be from the true surface. */
  readonly largest: number;
  private readonly facets: Facets;
  private readonly kinds: Uint8Array;
  /** For each half-edge, the angle between its two facets. */
  private readonly bends: Float32Array;
  /** For each facet: the most that its chord error may be. */
  private readonly errors: Float32Array;
  /** For each vertex: the largest of those errors, of the curves that meet there. */
  private readonly atVertex: Float32Array;
  /** For each vertex: which kinds of edge of a curve's facet end there. */
  private readonly edgesAt: Uint8Array;
  private readonly circles: DisjointSets;
  /** For each circle: its joints, which are the half-edges between its steps. */
  readonly joints = new Map<number, number[]>();

  /**
   * `leastError` is what the mesher is known to allow itself. Only on a circle is the error plain enough to be less. A bend
   * whose chord error would be over `usualError` is a crease, unless the curve goes on beside it.
   */
  constructor(
    private readonly solid: Solid,
    tolerance: number,
    leastError = 0,
    private readonly usualError = Infinity,
  ) {
    const { twins, triangles, positions } = solid;
    this.facets = facetsOf(solid, tolerance);
    this.kinds = new Uint8Array(this.facets.seeds.length).map((_, facet) => (this.isLone(facet) ? FLAT : PLANE));
    this.circles = new DisjointSets(this.kinds.length);
    this.atVertex = new Float32Array(positions.length / 3);
    this.edgesAt = new Uint8Array(this.atVertex.length);
    const bends = this.measureBends();
    this.bends = bends;
    this.errors = this.measure().map((error, facet) =>
      this.kinds[facet] === EVEN ? EVEN_DOUBT * error : Math.max(error && leastError, DOUBT * error),
    );
    const joints: number[] = [];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      const kind = this.kinds[this.facetAt(halfEdge)];
      if (kind < EVEN) continue;
      const vertex = triangles[halfEdge];
      this.atVertex[vertex] = Math.max(this.atVertex[vertex], this.errors[this.facetAt(halfEdge)]);
      const across = bends[halfEdge] > 0 ? this.kinds[this.facetAt(twins[halfEdge])] : PLANE;
      const isSmooth = across !== PLANE && bends[halfEdge] < SHARPEST_CURVE;
      const edge = isSmooth ? SMOOTH : across >= EVEN ? SEAM : RIM;
      this.edgesAt[vertex] |= edge;
      this.edgesAt[triangles[nextInTriangle(halfEdge)]] |= edge;
      if (isSmooth && kind === EVEN && across === EVEN && twins[halfEdge] > halfEdge) joints.push(halfEdge);
    }
    for (const joint of joints) this.circles.merge(this.facetAt(joint), this.facetAt(twins[joint]));
    for (const joint of joints) listUnder(this.joints, this.circleOf(triangleOf(joint)), joint);
    this.largest = this.errors.reduce((most, error) => Math.max(most, error), 0);
  }

  kindOf(triangle: number): number {
    return this.kinds[this.facets.facetOf[triangle]];
  }

  /** Whether a triangle's corner is sure to lie on the true surface. One that was made by cutting through a facet lies on that chord. */
  isTrue(triangle: number, corner: number): boolean {
    const vertex = this.solid.triangles[3 * triangle + corner];
    return this.edgesAt[vertex] === 0 || (this.edgesAt[vertex] & (SMOOTH | SEAM)) === SMOOTH;
  }

  facetOf(triangle: number): number {
    return this.facets.facetOf[triangle];
  }

  /** A facet of one triangle is a mesher's, however wide. */
  isLone(facet: number): boolean {
    return this.facets.starts[facet + 1] - this.facets.starts[facet] === 1;
  }

  /** The half-edges round a facet at which the surface bends no more than a curve does. */
  smoothEdgesOf(facet: number): number[] {
    const { members, starts } = this.facets;
    const edges: number[] = [];
    for (let i = 3 * starts[facet]; i < 3 * starts[facet + 1]; i++) {
      const edge = 3 * members[triangleOf(i)] + (i % 3);
      if (this.bends[edge] > 0 && this.bends[edge] < SHARPEST_CURVE) edges.push(edge);
    }
    return edges;
  }

  circleOf(triangle: number): number {
    return this.circles.find(this.facets.facetOf[triangle]);
  }

  /** The normal of a triangle's facet, since a sliver's own normal is unsure. */
  normalOf(triangle: number): Vec3 {
    return pointOf(this.facets.normals, this.facets.facetOf[triangle]);
  }

  /** The chord error that is estimated from the bends of a triangle's own facet. */
  ownErrorOf(triangle: number): number {
    return this.errors[this.facets.facetOf[triangle]];
  }

  /** How far a triangle may be from the true surface. Only a circle's own error is sure, so any other has its neighbours'. */
  errorOf(triangle: number): number {
    return Math.max(this.ownErrorOf(triangle), this.kindOf(triangle) === EVEN ? 0 : this.rimErrorOf(triangle));
  }

  /** The largest chord error of the curves at a triangle's corners. */
  rimErrorOf(triangle: number): number {
    const { atVertex } = this;
    const { triangles } = this.solid;
    const at = 3 * triangle;
    return Math.max(atVertex[triangles[at]], atVertex[triangles[at + 1]], atVertex[triangles[at + 2]]);
  }

  private facetAt(halfEdge: number): number {
    return this.facets.facetOf[triangleOf(halfEdge)];
  }

  private measureBends(): Float32Array {
    const { twins } = this.solid;
    const bends = new Float32Array(twins.length);
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      const twin = twins[halfEdge];
      if (twin < halfEdge || this.facetAt(twin) === this.facetAt(halfEdge)) continue;
      const cosine = dot(this.normalOf(triangleOf(halfEdge)), this.normalOf(triangleOf(twin)));
      bends[halfEdge] = bends[twin] = Math.acos(clamp(cosine, -1, 1));
    }
    return bends;
  }

  /** Finds each facet's kind, and gives its largest chord error. */
  private measure(): Float32Array {
    const { bends } = this;
    const { twins } = this.solid;
    const { starts } = this.facets;
    const errors = new Float32Array(this.kinds.length);
    const counts = new Uint32Array(errors.length);
    const sizeOf = (halfEdge: number): number => starts[this.facetAt(halfEdge) + 1] - starts[this.facetAt(halfEdge)];
    const widths = new Float32Array(twins.length);
    const smooth: number[] = [];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      if (twins[halfEdge] < halfEdge || bends[halfEdge] === 0 || bends[halfEdge] >= SHARPEST_CURVE) continue;
      // The facet of fewer triangles goes first, so that a large one need be measured only until it is clearly wider.
      const first = sizeOf(halfEdge) <= sizeOf(twins[halfEdge]) ? halfEdge : twins[halfEdge];
      widths[first] = this.widthFrom(first, Infinity);
      widths[twins[first]] = this.widthFrom(twins[first], FLAT_WIDTHS * widths[first]);
      smooth.push(first);
    }
    const isLoneAt = (edge: number): boolean => this.isLone(this.facetAt(edge));
    const widthAt = (edge: number): number =>
      isLoneAt(edge) ? widths[edge] : Math.min(widths[edge], FLAT_WIDTHS * widths[twins[edge]]);
    const errorAt = (edge: number): number => (Math.max(widthAt(edge), widthAt(twins[edge])) * bends[edge]) / 8;
    const axisAt = (edge: number): Vec3 =>
      normalized(cross(this.normalOf(triangleOf(edge)), this.normalOf(triangleOf(twins[edge]))));
    const goesOn = (edge: number): boolean =>
      this.smoothEdgesOf(this.facetAt(edge)).some(
        (next) => errorAt(next) > LIKE_ERROR * errorAt(edge) && dot(axisAt(edge), axisAt(next)) < -SAME_WAY,
      );
    const isCrease = (edge: number): boolean =>
      errorAt(edge) > this.usualError && !isLoneAt(twins[edge]) && !goesOn(edge) && !goesOn(twins[edge]);
    for (const edge of smooth.filter(isCrease)) bends[edge] = bends[twins[edge]] = Math.PI;
    const note = (halfEdge: number): void => {
      const facet = this.facetAt(halfEdge);
      const [own, other, width] = [widths[halfEdge], widths[twins[halfEdge]], widthAt(halfEdge)];
      const error = (width * bends[halfEdge]) / 8;
      const isFirst = counts[facet]++ === 0;
      // A step of a circle has no more than two neighbours along its curve.
      const isLikeLast = isFirst || (counts[facet] === 2 && Math.abs(error - errors[facet]) <= EQUAL * error);
      const isEven = !isLoneAt(halfEdge) && isLikeLast && Math.abs(own - other) <= EQUAL * own;
      const kind = isEven ? EVEN : width < own ? FLAT : UNEVEN;
      this.kinds[facet] = isFirst || kind === this.kinds[facet] ? kind : UNEVEN;
      errors[facet] = Math.max(errors[facet], error);
    };
    for (const edge of smooth.filter((each) => bends[each] < SHARPEST_CURVE)) {
      note(edge);
      note(twins[edge]);
    }
    return errors;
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
