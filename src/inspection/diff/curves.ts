// Which facets of a mesh stand for a curve, and how far each may be from it.

import { DisjointSets } from "../../geometry/mesh/disjoint-sets.js";
import { type Facets, facetsOf } from "../../geometry/mesh/facets.js";
import { listUnder } from "../../geometry/mesh/lists.js";
import { nextInTriangle, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { pointOf, type Vec3 } from "../../geometry/vector.js";
import { Bends } from "./bends.js";

/** An uneven mesh's chord error is known only to within this factor, and that of a circle's equal steps to within the second. */
const DOUBT = 3;
const EVEN_DOUBT = 1.1;
/** The widths and errors of a circle's equal steps agree to within this share. */
const EQUAL = 0.01;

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
  readonly bends: Bends;
  /** For each facet: the most that its chord error may be. */
  private readonly errors: Float32Array;
  /** For each vertex: the largest of those errors, of the curves that meet there. */
  private readonly atVertex: Float32Array;
  /** For each vertex: which kinds of edge of a curve's facet end there. */
  private readonly edgesAt: Uint8Array;
  private readonly circles: DisjointSets;
  /** For each circle: its joints, which are the half-edges between its steps. */
  readonly joints = new Map<number, number[]>();

  /** `leastError` is what the mesher is known to allow itself. Only on a circle is the error plain enough to be less. */
  constructor(
    private readonly solid: Solid,
    tolerance: number,
    leastError = 0,
    usualError = Infinity,
  ) {
    const { twins, triangles, positions } = solid;
    this.facets = facetsOf(solid, tolerance);
    const bends = new Bends(solid, this.facets, usualError);
    this.bends = bends;
    this.kinds = Uint8Array.from(this.facets.seeds, (seed) => (bends.sizeAt(3 * seed) === 1 ? FLAT : PLANE));
    this.circles = new DisjointSets(this.kinds.length);
    this.atVertex = new Float32Array(positions.length / 3);
    this.edgesAt = new Uint8Array(this.atVertex.length);
    this.errors = this.measure().map((error, facet) =>
      this.kinds[facet] === EVEN ? EVEN_DOUBT * error : Math.max(error && leastError, DOUBT * error),
    );
    const joints: number[] = [];
    for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
      const kind = this.kinds[bends.facetAt(halfEdge)];
      if (kind < EVEN) continue;
      const vertex = triangles[halfEdge];
      this.atVertex[vertex] = Math.max(this.atVertex[vertex], this.errors[bends.facetAt(halfEdge)]);
      const across = bends.angles[halfEdge] > 0 ? this.kinds[bends.facetAt(twins[halfEdge])] : PLANE;
      const isSmooth = across !== PLANE && bends.isSmooth(halfEdge);
      const edge = isSmooth ? SMOOTH : across >= EVEN ? SEAM : RIM;
      this.edgesAt[vertex] |= edge;
      this.edgesAt[triangles[nextInTriangle(halfEdge)]] |= edge;
      if (isSmooth && kind === EVEN && across === EVEN && twins[halfEdge] > halfEdge) joints.push(halfEdge);
    }
    for (const joint of joints) this.circles.merge(bends.facetAt(joint), bends.facetAt(twins[joint]));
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

  /** Finds each facet's kind, and gives its largest chord error. */
  private measure(): Float32Array {
    const { bends } = this;
    const { twins } = this.solid;
    const errors = new Float32Array(this.kinds.length);
    const counts = new Uint32Array(errors.length);
    const note = (halfEdge: number): void => {
      const facet = bends.facetAt(halfEdge);
      const [own, other] = [bends.widths[halfEdge], bends.widths[twins[halfEdge]]];
      const error = bends.ownErrorAt(halfEdge);
      const isFirst = counts[facet]++ === 0;
      // A step of a circle has no more than two neighbours along its curve.
      const isLikeLast = isFirst || (counts[facet] === 2 && Math.abs(error - errors[facet]) <= EQUAL * error);
      const isEven = bends.sizeAt(halfEdge) > 1 && isLikeLast && Math.abs(own - other) <= EQUAL * own;
      const kind = isEven ? EVEN : bends.isStraightRun(halfEdge) ? FLAT : UNEVEN;
      this.kinds[facet] = isFirst || kind === this.kinds[facet] ? kind : UNEVEN;
      errors[facet] = Math.max(errors[facet], error);
    };
    for (const edge of bends.smooth) {
      note(edge);
      note(twins[edge]);
    }
    return errors;
  }
}
