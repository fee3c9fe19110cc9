// Finds the surface of one version that the other does not have. Each triangle of the other matches whatever is in a
// thin prism round it. Those prisms are cut out of each face, and what is left has changed. Nothing is sampled.

import type { Matrix } from "../../geometry/matrix.js";
import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { treeOf } from "../../geometry/space/triangle-tree.js";
import { distance, meanOf, type Vec3 } from "../../geometry/vector.js";
import { isEdited, isWithinMeshing, meshingErrorOf, mostMeshingError, type Rules } from "./meshing.js";
import { heightOf, type Patch, PRISM_SPAN, Stencil } from "./stencil.js";
import { Face, type Probe, SEARCH_PRECISION, type Version } from "./version.js";

/** The deviation is measured again only where it may grow by this factor, since it is given to two digits. */
const WORTH_MEASURING = 1.01;

/** In floors. A prism that holds a point by less than this might leave it in place, through rounding. */
const CLEARANCE = 0.01;

/** How far a place is from the other surface, at the least. */
const roomAt = (place: Vec3, { point, gap }: Probe): number => (1 - SEARCH_PRECISION) * gap - distance(place, point);

/** Told of each convex piece that has changed, in the other version's coordinates, and of a probe on its side. */
export type OnUnmatched = (piece: Polygon, face: Face, probe: Probe) => void;

/** What is known of a face: nothing yet, that it was edited, or that it may only have been meshed anew. */
const [UNASKED, EDITED, UNEDITED] = [0, 1, 2];

export class Matcher {
  /** The farthest that the two meshes are apart where they were taken for one curve. */
  meshDeviation = 0;
  /** The probe of the last piece that had changed. */
  private last: Probe | undefined;
  private readonly verdicts: Uint8Array;

  /** `move` takes the first version to the other's coordinates. `isOnEditedWall` is asked in those. */
  constructor(
    readonly own: Version,
    readonly other: Version,
    private readonly move: Matrix | null,
    private readonly rules: Pick<Rules, "floor" | "cap">,
    private readonly isOnEditedWall: (corners: Vec3[]) => boolean,
  ) {
    this.verdicts = new Uint8Array(own.solid.triangles.length / 3).fill(rules.cap === null ? EDITED : UNASKED);
  }

  /**
   * Reports the parts of a face that the other version lacks. The triangle nearest to a piece's middle usually matches,
   * so the others are tried only where it does not.
   */
  match(triangle: number, report: OnUnmatched): void {
    const face = new Face(this.own, triangle, this.move);
    const { floor } = this.rules;
    const least = (CLEARANCE * floor) ** 2;
    const middle = this.probeUnlessMatched(face.corners, face);
    const waiting = middle ? face.openParts().filter((part) => areaOfPolygon(part) > 0) : [];
    for (let piece = waiting.pop(); middle && piece; piece = waiting.pop()) {
      const probe = piece === face.corners ? middle : this.probeUnlessMatched(piece, face);
      if (!probe) continue;
      if (this.isClear(piece, face, probe)) {
        this.last = probe;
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
      const patches = this.patchesOn(stencil, face, probe.triangle, middle);
      for (const rest of stencil.without(patches, least, this.noteDeviation)) {
        const point = meanOf(rest);
        // No other surface passes through what is left, so it is all on one side.
        if (!this.last || roomAt(point, this.last) <= 0) this.last = rest === piece ? probe : this.other.probe(point);
        report(rest, face, this.last);
      }
    }
  }

  /** False where it is plain, with no search, that coarser facets of one curve cannot explain a piece that has changed. */
  mayBeMeshing(piece: Polygon, face: Face, probe: Probe): boolean {
    return (
      this.verdicts[face.triangle] !== EDITED &&
      roomAt(piece[0], probe) <= this.rules.floor + mostMeshingError(face, this.other)
    );
  }

  isMeshing(piece: Polygon, triangle: number): boolean {
    const face = new Face(this.own, triangle, this.move);
    const isNear = (point: Vec3): boolean => isWithinMeshing(point, face, this.other, this.rules.floor);
    return isNear(meanOf(piece)) && piece.every(isNear) && !this.isEdit(face);
  }

  private isEdit(face: Face, middle?: Probe): boolean {
    const { other, verdicts } = this;
    if (verdicts[face.triangle] === UNASKED) {
      const isEdit =
        isEdited(face, other, this.rules.floor, middle ?? other.probe(meanOf(face.corners))) ||
        this.isOnEditedWall(face.corners);
      verdicts[face.triangle] = isEdit ? EDITED : UNEDITED;
    }
    return verdicts[face.triangle] === EDITED;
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
  private patchesOn(stencil: Stencil, face: Face, nearest: number, middle: Probe): Patch[] {
    const { other } = this;
    const { floor, cap } = this.rules;
    const margin = this.reachFrom(face);
    const patchOf = (triangle: number): Patch | null => {
      const gap = stencil.gapTo(other.solid, triangle);
      if (gap > margin) return null;
      const error = cap === null ? null : meshingErrorOf(face, other, triangle);
      // The rim of an edited face may still run along a curve that was meshed anew.
      const beyond = Math.min(cap ?? floor, floor + (error?.beyond ?? 0));
      if (gap > PRISM_SPAN * beyond) return null;
      // A ragged facet's own error is unsure. Under the cap little can hide, so it may have that of its rim.
      const height = error?.height && this.verdicts[face.triangle] !== EDITED ? beyond : floor;
      const patch = stencil.patchOf(other.solid, triangle, { height, beyond });
      const isForgiven = patch && height > floor && this.verdicts[face.triangle] === UNASKED && heightOf(patch) > floor;
      return isForgiven && this.isEdit(face, middle) ? patchOf(triangle) : patch;
    };
    const patches: Patch[] = [];
    let isCovered = false;
    const note = (triangle: number): void => {
      const patch = isCovered ? null : patchOf(triangle);
      if (patch) patches.push(patch);
      isCovered ||= patch?.walls.length === 0;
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

  private readonly noteDeviation = (corner: Vec3, height: number): void => {
    if (this.rules.cap !== null && height > Math.max(this.rules.floor, WORTH_MEASURING * this.meshDeviation))
      this.meshDeviation = Math.max(this.meshDeviation, this.other.nearest.find(corner, this.meshDeviation));
  };
}
