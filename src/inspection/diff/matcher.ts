// Finds the surface of one version that the other does not have. Each triangle of the other matches whatever is in a
// thin prism round it. Those prisms are cut out of each face, and what is left has changed. Nothing is sampled.

import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { treeOf } from "../../geometry/space/triangle-tree.js";
import { distance, dot, meanOf, type Vec3 } from "../../geometry/vector.js";
import { FLAT } from "./curves.js";
import type { EditedFaces } from "./edited-faces.js";
import { CONE_RIM, FACING_ALIKE, isWithinMeshing, meshingErrorOf, mostMeshingError, type Rules } from "./meshing.js";
import { type Patch, PRISM_SPAN, Stencil } from "./stencil.js";
import { Face, type Probe, SEARCH_PRECISION, type Version } from "./version.js";

/** In floors. A prism that holds a point by less than this might leave it in place, through rounding. */
const CLEARANCE = 0.01;

/** How far a place is from the other surface, at the least. */
const roomAt = (place: Vec3, { point, gap }: Probe): number => (1 - SEARCH_PRECISION) * gap - distance(place, point);

/** Told of each convex piece that has changed, in the other version's coordinates, and of a probe on its side. */
export type OnUnmatched = (piece: Polygon, face: Face, probe: Probe) => void;

export class Matcher {
  readonly own: Version;
  readonly other: Version;
  /** The triangles that may have matched only because meshing excused them. */
  readonly excused: number[] = [];
  /** The probe of the last piece that had changed. */
  private last: Probe | undefined;

  constructor(
    private readonly ours: EditedFaces,
    private readonly theirs: EditedFaces,
    private readonly rules: Rules,
  ) {
    this.own = ours.own;
    this.other = ours.other;
  }

  faceOf(triangle: number): Face {
    return new Face(this.own, triangle, this.ours.move);
  }

  /**
   * Reports the parts of a face that the other version lacks. The triangle nearest to a piece's middle usually matches,
   * so the others are tried only where it does not.
   */
  match(triangle: number, report: OnUnmatched): void {
    const face = this.faceOf(triangle);
    const { floor } = this.rules;
    const least = (CLEARANCE * floor) ** 2;
    const middle = this.probeUnlessMatched(face.corners, face);
    const waiting = middle ? face.openParts().filter((part) => areaOfPolygon(part) > 0) : [];
    let [isExcused, isWhole] = [false, true];
    for (let piece = waiting.pop(); piece; piece = waiting.pop()) {
      const probe = piece === face.corners ? middle : this.probeUnlessMatched(piece, face);
      if (!probe) continue;
      if (this.isClear(piece, face, probe)) {
        this.last = probe;
        isWhole = false;
        report(piece, face, probe);
        continue;
      }
      const stencil = new Stencil(piece);
      const own =
        probe.gap <= floor && stencil.patchOf(this.other.solid, probe.triangle, { height: floor, beyond: floor });
      if (own && stencil.depthIn(own, probe.point) > CLEARANCE * floor) {
        waiting.push(...stencil.without([own], least));
        continue;
      }
      isExcused = true;
      for (const rest of stencil.without(this.patchesOn(stencil, face, probe.triangle), least)) {
        const point = meanOf(rest);
        // No other surface passes through what is left, so it is all on one side.
        if (!this.last || roomAt(point, this.last) <= 0) this.last = rest === piece ? probe : this.other.probe(point);
        isWhole = false;
        report(rest, face, this.last);
      }
    }
    if (isExcused && isWhole && this.rules.cap !== null) this.excused.push(triangle);
  }

  /** Whether coarser facets of one curve could explain a piece that has changed. */
  isMeshing(piece: Polygon, triangle: number): boolean {
    const face = this.faceOf(triangle);
    const isEdit = (theirs: number): boolean => this.isEdit(face, theirs);
    const isNear = (point: Vec3): boolean => isWithinMeshing(point, face, this.other, this.rules.floor, isEdit);
    const { nearest, curves } = this.other;
    // A face's own error is no excuse at its vertices, which lie on the true surface.
    const isOnOther = (corner: Vec3): boolean => {
      const gap = nearest.find(corner);
      return (
        gap <= this.rules.floor + CONE_RIM * curves.rimErrorOf(nearest.triangle) + curves.ownErrorOf(nearest.triangle)
      );
    };
    return isNear(meanOf(piece)) && piece.every(isNear) && face.trueCorners.every(isOnOther);
  }

  /** A flat face that is kept tells only of what lies over it, since the wall at its rim may still be meshed anew. */
  private isEdit(face: Face, triangle: number): boolean {
    const { curves } = this.other;
    const isOver = dot(face.normal, curves.normalOf(triangle)) >= FACING_ALIKE;
    return (
      ((isOver || face.kind > FLAT) && this.ours.has(face.triangle)) ||
      ((isOver || curves.kindOf(triangle) > FLAT) && this.theirs.has(triangle))
    );
  }

  /** A probe from a piece's middle. A far search is slow, so the last one answers for all that is well within its ball. */
  private probeUnlessMatched(piece: Polygon, face: Face): Probe | null {
    const { floor } = this.rules;
    if (this.last && this.isClear(piece, face, this.last)) return this.last;
    const probe = this.other.probe(meanOf(piece), floor / 4);
    return probe.gap <= floor && this.other.nearest.isAllNearLast(piece, floor) ? null : probe;
  }

  /** Whether a piece is beyond any allowance. */
  private isClear(piece: Polygon, face: Face, probe: Probe): boolean {
    for (let i = 0; i < piece.length; i++) {
      const room = roomAt(piece[i], probe);
      if (!(room > 0 && room > this.reachFrom(face))) return false;
    }
    return true;
  }

  /** How far from a face a triangle may be, and still match some of it. */
  private reachFrom(face: Face): number {
    const { floor, cap } = this.rules;
    return PRISM_SPAN * (cap === null ? floor : Math.min(cap, floor + mostMeshingError(face, this.other)));
  }

  /** What the other version's triangles cover of a piece, each with as much as meshing excuses. The nearest may cover it all. */
  private patchesOn(stencil: Stencil, face: Face, nearest: number): Patch[] {
    const { other } = this;
    const { floor } = this.rules;
    const cap = this.rules.cap ?? floor;
    const margin = this.reachFrom(face);
    const patches: Patch[] = [];
    let isCovered = false;
    const note = (triangle: number): void => {
      const gap = isCovered ? Infinity : stencil.gapTo(other.solid, triangle);
      if (gap > margin) return;
      const error = cap > floor ? meshingErrorOf(face, other, triangle) : { height: 0, beyond: 0 };
      // The rim of an edited face may still run along a curve that was meshed anew.
      const beyond = Math.min(cap, floor + error.beyond);
      if (gap > PRISM_SPAN * beyond) return;
      const isExcused = error.height > 0 && !this.isEdit(face, triangle);
      // A chord of a CAD surface may sag more than its bends show, so it has the wider allowance of a rim.
      const isChord = isExcused && (this.ours.isChord(face.triangle) || this.theirs.isChord(triangle));
      const height = isChord ? beyond : isExcused ? Math.min(cap, floor + error.height) : floor;
      const patch = stencil.patchOf(other.solid, triangle, { height, beyond });
      if (patch) patches.push(patch);
      isCovered = patch?.walls.length === 0;
    };
    note(nearest);
    if (isCovered) return patches;
    const { runs, starts } = treeOf(other.solid);
    const mayMeet = stencil.mayMeet(margin);
    const visit = (run: number): void => {
      for (let triangle = starts[run]; triangle < starts[run + 1]; triangle++) if (triangle !== nearest) note(triangle);
    };
    runs.search((boxes, at) => !isCovered && mayMeet(boxes, at), visit, { corners: stencil.piece, margin });
    return patches;
  }
}
