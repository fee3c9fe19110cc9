// Finds the surface of one version that the other does not have. Each triangle of the other matches whatever is in a
// thin prism round it. Those prisms are cut out of each face, and what is left has changed. Nothing is sampled.

import { areaVector, verticesOf } from "../../geometry/mesh/faces.js";
import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { treeOf } from "../../geometry/space/triangle-tree.js";
import { distance, length, meanOf, normalized, type Vec3 } from "../../geometry/vector.js";
import { isEdited, isWithinMeshing, meshingErrorOf, mostMeshingError, type Rules } from "./meshing.js";
import { PieceBounds, sidePlanesOf } from "./piece-bounds.js";
import { type Allowance, PRISM_SPAN, Prism } from "./prism.js";
import { type Face, SEARCH_PRECISION, type Version } from "./version.js";

/** The deviation is measured again only where it may grow by this factor, since it is given to two digits. */
const WORTH_MEASURING = 1.01;

/** A point and the other surface's nearest to it. None of that surface is in the ball between them. */
export interface Probe {
  point: Vec3;
  gap: number;
  foot: Vec3;
  triangle: number;
  isInside: boolean;
}

type EmptyBall = Pick<Probe, "point" | "gap">;

/** How far a place is from the other surface, at the least. */
const roomAt = (place: Vec3, { point, gap }: EmptyBall): number =>
  (1 - SEARCH_PRECISION) * gap - distance(place, point);

/** Told of each convex piece that has changed, in the other version's coordinates, and of a probe on its side. */
export type OnUnmatched = (piece: Polygon, face: Face, probe: Probe, isMeshing: boolean) => void;

/** In floors. A prism that holds a point by less than this might leave it in place, through rounding. */
const CLEARANCE = 0.01;

/** Among more prisms than this, a piece's own sides are worth finding, to rule some out. */
const FEW_PRISMS = 24;

export class Matcher {
  /** The farthest that the two meshes are apart where they were taken for one curve. */
  meshDeviation = 0;
  private last: Probe | undefined;
  private cuts = 0;

  constructor(
    private readonly other: Version,
    private readonly rules: Rules,
    private readonly report: OnUnmatched,
  ) {}

  /**
   * Reports the parts of a face that the other version lacks. The triangle nearest to a piece's middle usually matches,
   * so the others are tried only where it does not.
   */
  match(face: Face): void {
    const { nearest } = this.other;
    const { floor } = this.rules;
    const isOnOther = (piece: Polygon, gap: number): boolean => gap <= floor && nearest.isAllNearLast(piece, floor);
    if (isOnOther(face.corners, nearest.find(meanOf(face.corners), floor / 4, floor))) return;
    const waiting = face.openParts().filter((part) => areaOfPolygon(part) > 0);
    let knownEdit: boolean | undefined;
    const isEdit = (): boolean => {
      knownEdit ??= this.rules.cap === null || this.rules.isEdited?.(face.corners) || isEdited(face, this.other, floor);
      return knownEdit;
    };
    const report = (piece: Polygon, probe: Probe): void => {
      const isMeshing =
        !knownEdit &&
        this.rules.cap !== null &&
        roomAt(piece[0], probe) <= floor + mostMeshingError(face, this.other) &&
        [meanOf(piece), ...piece].every((point) => isWithinMeshing(point, face, this.other, floor)) &&
        !isEdit();
      this.report(piece, face, probe, isMeshing);
    };
    for (let piece = waiting.pop(); piece; piece = waiting.pop()) {
      const middle = meanOf(piece);
      // A far search is slow, and one answers for all that is well within its ball.
      if (this.last && this.isClear(piece, face, this.last)) {
        report(piece, this.last);
        continue;
      }
      const gap = nearest.find(middle, floor / 4);
      if (isOnOther(piece, gap)) continue;
      if (this.isClear(piece, face, { point: middle, gap })) {
        report(piece, this.probeAt(middle, gap));
        continue;
      }
      const prism = gap <= floor ? this.prismOf(nearest.triangle, { height: floor, beyond: floor }) : null;
      const parts = prism?.holds(middle, CLEARANCE * floor) ? this.cut(piece, prism) : null;
      if (parts) waiting.push(...parts.outside);
      else
        for (const rest of this.cutAll(piece, face, this.prismsNear(piece, face, isEdit)))
          report(rest, this.probeOf(rest));
    }
  }

  private probeOf(piece: Polygon): Probe {
    const { last } = this;
    const middle = meanOf(piece);
    // No other surface passes through what is left, so it is all on one side.
    return last && roomAt(middle, last) > 0 ? last : this.probeAt(middle, this.other.nearest.find(middle));
  }

  /** The probe for the point that was last searched from. */
  private probeAt(point: Vec3, gap: number): Probe {
    const { nearest } = this.other;
    this.last = {
      point,
      gap,
      foot: [...nearest.point],
      triangle: nearest.triangle,
      isInside: this.other.encloses(point),
    };
    return this.last;
  }

  /** Whether a piece is beyond any allowance. */
  private isClear(piece: Polygon, face: Face, ball: EmptyBall): boolean {
    const room = piece.reduce((least, corner) => Math.min(least, roomAt(corner, ball)), Infinity);
    return room > 0 && room > this.reachFrom(face);
  }

  /** How far from a face a triangle may be, and still match some of it. */
  private reachFrom(face: Face): number {
    const { floor, cap } = this.rules;
    return PRISM_SPAN * (cap === null ? floor : Math.min(cap, floor + mostMeshingError(face, this.other)));
  }

  private prismOf(triangle: number, allowance: Allowance): Prism | null {
    const { solid } = this.other;
    const normal = normalized(areaVector(solid, triangle));
    return length(normal) > 0 ? new Prism(verticesOf(solid, triangle), normal, allowance) : null;
  }

  /** The prisms that may reach a piece, each as large as meshing excuses. */
  private prismsNear(piece: Polygon, face: Face, isEdit: () => boolean): Prism[] {
    const { other } = this;
    const { floor, cap } = this.rules;
    const { runs, starts } = treeOf(other.solid);
    const bounds = new PieceBounds(piece, face.corners);
    const prisms: Prism[] = [];
    const margin = this.reachFrom(face);
    const visit = (run: number): void => {
      for (let triangle = starts[run]; triangle < starts[run + 1]; triangle++) {
        if (bounds.isClearOf(other.solid, triangle, margin)) continue;
        const error = cap === null ? null : meshingErrorOf(face, other, triangle);
        // The rim of an edited face may still run along a curve that was meshed anew.
        const beyond = Math.min(cap ?? floor, floor + (error?.beyond ?? 0));
        if (bounds.isClearOf(other.solid, triangle, PRISM_SPAN * beyond)) continue;
        // A ragged facet's own error is unsure. Under the cap little can hide, so it may have that of its rim.
        const prism = this.prismOf(triangle, { height: error?.height && !isEdit() ? beyond : floor, beyond });
        if (prism) prisms.push(prism);
      }
    };
    runs.search(bounds.mayMeet(margin), visit, { corners: piece, margin });
    return prisms;
  }

  /** What is left of a piece outside all the prisms. */
  private cutAll(whole: Polygon, face: Face, all: Prism[]): Polygon[] {
    const left: Polygon[] = [];
    const waiting: [Polygon, Prism[]][] = [[whole, all]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [piece] = next;
      const sides = next[1].length > FEW_PRISMS ? sidePlanesOf(piece, face.corners) : [];
      const prisms = next[1].filter((prism) => !prism.misses(piece) && !prism.isBeyond(sides));
      let parts: ReturnType<Prism["divide"]> = null;
      while (!parts && prisms.length > 0) {
        // As in quicksort, a pivot in no pattern parts the rest evenly on the whole.
        const [prism] = prisms.splice(Math.floor(((++this.cuts * Math.SQRT2) % 1) * prisms.length), 1);
        parts = this.cut(piece, prism);
        if (parts) this.noteDeviation(parts.inside, prism);
      }
      if (!parts) left.push(piece);
      for (const part of parts?.outside ?? []) waiting.push([part, prisms]);
    }
    return left;
  }

  private cut(piece: Polygon, prism: Prism): ReturnType<Prism["divide"]> {
    const parts = prism.divide(piece);
    const least = (CLEARANCE * this.rules.floor) ** 2;
    return parts && { inside: parts.inside, outside: parts.outside.filter((part) => areaOfPolygon(part) > least) };
  }

  private noteDeviation(inside: Polygon, prism: Prism): void {
    for (const corner of this.rules.cap === null ? [] : inside)
      if (prism.heightOf(corner) > Math.max(this.rules.floor, WORTH_MEASURING * this.meshDeviation))
        this.meshDeviation = Math.max(this.meshDeviation, this.other.nearest.find(corner, this.meshDeviation));
  }
}
