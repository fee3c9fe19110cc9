// Finds the faces that were not merely meshed anew. A chord error excuses nothing there.

import type { Matrix } from "../../geometry/matrix.js";
import { middleOfEdge, verticesOf } from "../../geometry/mesh/faces.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { between, distance, dot, meanOf, type Vec3 } from "../../geometry/vector.js";
import { EVEN, SHARPEST_CURVE } from "./curves.js";
import { FACING_ALIKE, PARALLEL, type Rules } from "./meshing.js";
import { Face, type Version } from "./version.js";

/** Parallel facets whose widths and chord errors agree to within this share are one facet, before and after a small edit. */
const LIKENESS = 0.1;
/** In floors. Two files that have one facet put it this near to itself. */
const SAME_FACET = 0.1;
/** As a share of a face's shortest side. A vertex that has slid less along the surface is the same vertex. */
const SAME_VERTEX = 0.25;
/** As shares of the way to a face's middle: where, beside a corner, the other version is asked for the same facet. An edit may cross one. */
const BESIDE_CORNER = [0.1, 0.01];

const [UNASKED, EDITED, UNEDITED] = [0, 1, 2];

const isLike = (own: number, theirs: number): boolean => Math.abs(own - theirs) < LIKENESS * own;
const shortestSideOf = ([a, b, c]: Vec3[]): number => Math.min(distance(a, b), distance(b, c), distance(c, a));

export class EditedFaces {
  private readonly verdicts: Uint8Array;
  private readonly ofCircles = new Map<number, boolean>();

  /** `move` takes the first version to the other's coordinates. `isOnEditedBore` is asked in those. */
  constructor(
    readonly own: Version,
    readonly other: Version,
    readonly move: Matrix | null,
    private readonly rules: Rules,
    private readonly isOnEditedBore: (corners: Vec3[]) => boolean,
  ) {
    this.verdicts = new Uint8Array(own.solid.triangles.length / 3);
  }

  /** The answer takes several searches, so it is found when first asked for. */
  has(triangle: number): boolean {
    if (this.verdicts[triangle] === UNASKED) {
      const face = new Face(this.own, triangle, this.move);
      const isEdited =
        (face.kind === EVEN && this.isOnEditedCircle(triangle)) ||
        this.isMoved(face) ||
        this.isKept(face) ||
        this.hasRisen(face) ||
        this.isOnEditedBore(face.corners);
      this.verdicts[triangle] = isEdited ? EDITED : UNEDITED;
    }
    return this.verdicts[triangle] === EDITED;
  }

  /** Whether a triangle of the other version is parallel to a face, and has its chord error. */
  private isAlike(face: Face, triangle: number): boolean {
    const { curves } = this.other;
    const error = this.own.curves.ownErrorOf(face.triangle);
    return dot(face.normal, curves.normalOf(triangle)) > PARALLEL && isLike(error, curves.ownErrorOf(triangle));
  }

  /** Whether the other version has a face at another height. */
  private isMoved(face: Face): boolean {
    const { gap, triangle } = this.other.probe(meanOf(face.corners));
    return (
      gap > this.rules.floor &&
      this.isAlike(face, triangle) &&
      isLike(shortestSideOf(face.corners), shortestSideOf(verticesOf(this.other.solid, triangle)))
    );
  }

  /**
   * Whether the other version has a face as it is, but for something that was added to it or cut from it. Two meshes
   * of a curve often share a plane beside a corner or two, so it must be kept beside all three.
   */
  private isKept({ corners, normal }: Face): boolean {
    const { floor } = this.rules;
    const isKeptAt = (point: Vec3): boolean => {
      const { gap, triangle } = this.other.probe(point, 0, floor);
      return gap < SAME_FACET * floor && dot(normal, this.other.curves.normalOf(triangle)) > PARALLEL;
    };
    return corners.every((corner) => BESIDE_CORNER.some((share) => isKeptAt(between(corner, meanOf(corners), share))));
  }

  /** Whether the other version has a face's vertices, one of them at another height. Two meshes of one curve agree wherever both have a vertex. */
  private hasRisen({ corners, triangle }: Face): boolean {
    const { own, other } = this;
    const shortest = shortestSideOf(corners);
    let hasRisen = false;
    for (const [i, corner] of corners.entries()) {
      const probe = other.probe(corner);
      const slide = Math.min(...verticesOf(other.solid, probe.triangle).map((vertex) => distance(vertex, probe.foot)));
      if (slide > SAME_VERTEX * shortest) return false;
      const isTrue = !own.curves.isOnSeam[own.solid.triangles[3 * triangle + i]];
      hasRisen ||= isTrue && probe.gap > this.rules.floor + slide * Math.tan(SHARPEST_CURVE);
    }
    return hasRisen;
  }

  private isOnEditedCircle(triangle: number): boolean {
    const circle = this.own.curves.circleOf(triangle);
    const isEdited = this.ofCircles.get(circle) ?? this.isEditedCircle(this.own.curves.joints.get(circle) ?? []);
    this.ofCircles.set(circle, isEdited);
    return isEdited;
  }

  /**
   * Whether the other version has most of a circle's steps, or a circle of another size or place. The joints between
   * steps lie on the true surface, so on the same circle they are within its chord error of the other mesh.
   */
  private isEditedCircle(joints: number[]): boolean {
    const { own, other, move } = this;
    const { floor, cap } = this.rules;
    let votes = 0;
    for (const joint of joints) {
      const sides = [joint, own.solid.twins[joint]].map((side) => new Face(own, triangleOf(side), move));
      const { gap, triangle } = other.probe(sides[0].moved(middleOfEdge(own.solid, joint)));
      const { curves } = other;
      if (curves.kindOf(triangle) !== EVEN || dot(sides[0].normal, curves.normalOf(triangle)) < FACING_ALIKE) continue;
      const excess = gap - curves.errorOf(triangle);
      if (excess > floor && excess < (cap ?? floor)) return true;
      votes += sides.some((side) => this.isAlike(side, triangle)) ? 1 : -1;
    }
    return votes > 0;
  }
}
