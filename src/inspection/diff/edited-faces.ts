// Tells the faces that were edited from those that were merely meshed anew. A chord error excuses only the latter.

import type { Matrix } from "../../geometry/matrix.js";
import { middleOfEdge, verticesOf } from "../../geometry/mesh/faces.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { sidesOfTriangle } from "../../geometry/polygon.js";
import { between, distance, dot, meanOf, subtract, type Vec3 } from "../../geometry/vector.js";
import { SHARPEST_CURVE } from "./bends.js";
import { EVEN } from "./curves.js";
import { FACING_ALIKE, PARALLEL, type Rules } from "./meshing.js";
import { Face, type Probe, type Version } from "./version.js";

/** Parallel facets whose sizes agree to within these shares are one facet, before and after a small edit. */
const LIKE_WIDTH = 0.05;
const LIKE_LENGTH = 0.25;
/** In floors. Two files that have one facet put it this near to itself. */
const SAME_FACET = 0.1;
/** As a share of a face's shortest side. A vertex that has slid less along the surface is the same vertex. */
const SAME_VERTEX = 0.25;
/** As shares of the way to a face's middle: where, beside a corner, the other version is asked for the same facet. An edit may cross one. */
const BESIDE_CORNER = [0.1, 0.01];

/** As a share of the way from an edge to the middle of the narrower of its faces. */
const PAST_EDGE = 0.2;
/** In the files' resolutions. A point that is nearer to two planes does not tell which of them the other version has. */
const CLEAR = 4;

const [UNASKED, EDITED, CHORD, UNEDITED] = [0, 1, 2, 3];

const isLike = (own: number, theirs: number, share = LIKE_WIDTH): boolean => Math.abs(own - theirs) < share * own;

/** The part of a gap that is along a normal. The rest only shows that a face ends sooner. */
const heightOf = ({ point, foot }: Probe, normal: Vec3): number => Math.abs(dot(subtract(point, foot), normal));

function remembered(test: (item: number) => boolean): typeof test {
  const answers: boolean[] = [];
  return (item) => (answers[item] ??= test(item));
}

export class EditedFaces {
  private readonly verdicts: Uint8Array;
  private readonly isOnEditedCircle = remembered((circle) =>
    this.isEditedCircle(this.own.curves.joints.get(circle) ?? []),
  );
  private readonly isCut = remembered((facet) => {
    const { bends } = this.own.curves;
    const edges = bends.smoothEdgesOf(facet);
    // Any mesh ends a straight run at the same place, so one such edge is enough, as under a bore's deeper chamfer.
    if (edges.some((edge) => bends.isStraightRun(this.own.solid.twins[edge]) && this.cutsFacet(edge))) return true;
    return (
      edges.length > 1 && bends.sizeAt(edges[0]) > 1 && edges.filter(this.cutsFacet, this).length > edges.length / 2
    );
  });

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

  has(triangle: number): boolean {
    return this.verdictOn(triangle) === EDITED;
  }

  /**
   * Whether a face has all its corners on a CAD file's surface. It is then a chord of that surface, however little its
   * own bends show: a mesher may span a gentle curve with one facet.
   */
  isChord(triangle: number): boolean {
    return this.other.deflection > 0 && this.verdictOn(triangle) === CHORD;
  }

  /** A verdict takes several searches, so it is found when first asked for. */
  private verdictOn(triangle: number): number {
    if (this.verdicts[triangle] === UNASKED) {
      const face = new Face(this.own, triangle, this.move);
      const { bends } = this.own.curves;
      const isEdited =
        (face.kind === EVEN && this.isOnEditedCircle(this.own.curves.circleOf(triangle))) ||
        this.isNudged(face) ||
        this.isMoved(face) ||
        this.isKept(face) ||
        this.isCut(bends.facetAt(3 * triangle)) ||
        this.hasRisen(face) ||
        this.leavesCircle(face) ||
        this.isOnEditedBore(face.corners);
      this.verdicts[triangle] = isEdited ? EDITED : this.isOnCad(face) ? CHORD : UNEDITED;
    }
    return this.verdicts[triangle];
  }

  private isOnCad({ corners }: Face): boolean {
    const { deflection, nearest } = this.other;
    const { floor } = this.rules;
    return deflection > 0 && corners.every((corner) => nearest.find(corner, floor, 2 * floor) <= floor);
  }

  private isParallel({ normal }: Face, triangle: number): boolean {
    return dot(normal, this.other.curves.normalOf(triangle)) > PARALLEL;
  }

  /** Whether the other version has a face at another height. Parallel chords of one size on one curve would coincide. */
  private isMoved(face: Face): boolean {
    const { gap, triangle } = this.other.probe(meanOf(face.corners));
    if (gap <= this.rules.floor || !this.isParallel(face, triangle)) return false;
    const [own, theirs] = [face.corners, verticesOf(this.other.solid, triangle)].map(sidesOfTriangle);
    return isLike(Math.min(...own), Math.min(...theirs)) && isLike(Math.max(...own), Math.max(...theirs), LIKE_LENGTH);
  }

  /** A curve that is meshed anew seldom keeps its count of triangles. */
  private get keepsCount(): boolean {
    return this.own.solid.triangles.length === this.other.solid.triangles.length;
  }

  /** Whether a face's corners have left the surface, as by more twist. A circle's steps may only start elsewhere. */
  private isNudged({ corners, kind }: Face): boolean {
    const { floor } = this.rules;
    const isOff = (corner: Vec3): boolean => this.other.nearest.find(corner, floor, 2 * floor) > floor;
    return this.keepsCount && kind !== EVEN && corners.some(isOff);
  }

  /**
   * Whether the other version has a face as it is, but for something that was added to it or cut from it. Two meshes
   * of a curve often share a plane beside a corner or two, so it must be kept beside all three.
   */
  private isKept(face: Face): boolean {
    const { corners } = face;
    const { floor } = this.rules;
    const isKeptAt = (point: Vec3): boolean => {
      const { gap, triangle } = this.other.probe(point, 0, floor);
      return gap < SAME_FACET * floor && this.isParallel(face, triangle);
    };
    // A corner may stand out past a rim that was meshed anew, but not over a curve that starts elsewhere.
    const isLevel = (corner: Vec3): boolean => heightOf(this.other.probe(corner), face.normal) < floor;
    return (
      corners.every((corner) => BESIDE_CORNER.some((share) => isKeptAt(between(corner, meanOf(corners), share)))) &&
      corners.every(isLevel)
    );
  }

  /** Whether the facet across an edge runs on past it in the other version, as round a flat that was ground on a ball. */
  private cutsFacet(halfEdge: number): boolean {
    const { own, other, move } = this;
    const [face, across] = [halfEdge, own.solid.twins[halfEdge]].map((side) => new Face(own, triangleOf(side), move));
    const [from, edge] = [meanOf(across.corners), face.moved(middleOfEdge(own.solid, halfEdge))];
    const narrowness = Math.min(1, own.curves.bends.widths[halfEdge] / 2 / distance(from, edge));
    const past = between(from, edge, 1 + PAST_EDGE * narrowness);
    const { gap, triangle } = other.probe(past, 0, this.rules.floor);
    const isKept = gap < other.resolution && this.isParallel(across, triangle);
    const rise = Math.abs(dot(subtract(past, face.corners[0]), face.normal));
    // A fine mesh of the face's own curve has risen there too, by about half of PAST_EDGE as much.
    const isClear = rise > CLEAR * other.resolution && gap < (PAST_EDGE / 8) * rise;
    return isKept && isClear && other.curves.kindOf(triangle) >= EVEN && !this.isParallel(face, triangle);
  }

  /** Whether the other version has a face's vertices, one of them at another height. Two meshes of one curve agree wherever both have a vertex. */
  private hasRisen({ corners, triangle, normal }: Face): boolean {
    const { own, other } = this;
    const shortest = Math.min(...sidesOfTriangle(corners));
    let hasRisen = false;
    for (const [i, corner] of corners.entries()) {
      const probe = other.probe(corner);
      const slide = Math.min(...verticesOf(other.solid, probe.triangle).map((vertex) => distance(vertex, probe.foot)));
      if (slide > SAME_VERTEX * shortest) return false;
      const rise = heightOf(probe, normal);
      const isComparable = this.keepsCount || own.curves.isTrue(triangle, i);
      hasRisen ||= isComparable && rise > this.rules.floor + slide * Math.tan(SHARPEST_CURVE);
    }
    return hasRisen;
  }

  /** Whether a face has a vertex that stands off one of the other version's circles, as on a cylinder that was crowned. */
  private leavesCircle(face: Face): boolean {
    const { other } = this;
    return (
      other.curves.joints.size > 0 && face.trueCorners.some((corner) => this.isOffCircle(face, other.probe(corner)))
    );
  }

  /** Whether a point of the true surface is just farther from a circle's step than its chord error, which is known exactly. */
  private isOffCircle(face: Face, probe: Probe): boolean {
    const { floor, cap } = this.rules;
    const excess = heightOf(probe, face.normal) - this.other.curves.errorOf(probe.triangle);
    return this.isOverCircle(face, probe.triangle) && excess > floor && excess < (cap ?? floor);
  }

  private isOverCircle({ normal }: Face, triangle: number): boolean {
    const { curves } = this.other;
    return curves.kindOf(triangle) === EVEN && dot(normal, curves.normalOf(triangle)) >= FACING_ALIKE;
  }

  /** Whether the other version has most of a circle's steps, or a circle of another size or place. */
  private isEditedCircle(joints: number[]): boolean {
    const { own, other, move } = this;
    let votes = 0;
    for (const joint of joints) {
      const sides = [joint, own.solid.twins[joint]].map((side) => new Face(own, triangleOf(side), move));
      const probe = other.probe(sides[0].moved(middleOfEdge(own.solid, joint)));
      if (this.isOffCircle(sides[0], probe)) return true;
      const isSame = (side: Face): boolean =>
        this.isParallel(side, probe.triangle) && isLike(side.error, other.curves.errorOf(probe.triangle));
      if (this.isOverCircle(sides[0], probe.triangle)) votes += sides.some(isSame) ? 1 : -1;
    }
    return votes > 0;
  }
}
