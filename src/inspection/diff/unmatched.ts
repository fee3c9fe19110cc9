// Finds the surface of one version that the other does not have. Each triangle of the other matches whatever is in a
// thin prism round it. Those prisms are cut out of each face, and what is left has changed. Nothing is sampled.

import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { distance, length, meanOf, normalized, type Vec3 } from "../../geometry/vector.js";
import { areaVector, verticesOf } from "../../mesh/faces.js";
import { type Allowance, allowanceFor, isEditOf, type Rules, reachOf } from "./allowance.js";
import { PieceBounds, sidesOf } from "./piece-bounds.js";
import { PRISM_SPAN, Prism } from "./prism.js";
import { reachTreeOf } from "./reach-tree.js";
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

/** Told of each convex piece that has changed, in the other version's coordinates, and of a probe on its side. */
export type OnUnmatched = (piece: Polygon, face: Face, probe: Probe) => void;

/** In tolerances. A prism that holds a point by less than this might leave it in place, through rounding. */
const CLEARANCE = 0.01;

/** Among more prisms than this, a piece's own sides are worth finding, to rule some out. */
const FEW_PRISMS = 24;

export class Matcher {
  /** The farthest that the two meshes are apart where they were taken for one curve. */
  meshDeviation = 0;
  private last: Probe | undefined;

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
    const { tolerance } = this.rules;
    const isOnOther = (piece: Polygon, gap: number): boolean =>
      gap <= tolerance && nearest.isAllNearLast(piece, tolerance);
    if (isOnOther(face.corners, nearest.find(meanOf(face.corners), tolerance / 4, tolerance))) return;
    const waiting = face.openParts().filter((part) => areaOfPolygon(part) > 0);
    for (let piece = waiting.pop(); piece; piece = waiting.pop()) {
      const middle = meanOf(piece);
      // A far search is slow, and one answers for all that is well within its ball.
      if (this.last && this.isClear(piece, face, this.last.point, this.last.gap)) {
        this.report(piece, face, this.last);
        continue;
      }
      const gap = nearest.find(middle, tolerance / 4);
      if (isOnOther(piece, gap)) continue;
      if (this.isClear(piece, face, middle, gap)) {
        this.report(piece, face, this.probeAt(middle, gap));
        continue;
      }
      const { triangle } = nearest;
      const prism = this.prismOf(triangle, allowanceFor(face, this.other, triangle, this.rules));
      const left = prism?.holds(middle, CLEARANCE * tolerance) ? this.cut(piece, prism) : null;
      if (left) waiting.push(...left);
      else {
        // The facets beside one that has moved would forgive its edges, and break the change into strips.
        const forgivesMeshing = this.rules.forgivesMeshing && !isEditOf(face, this.other, triangle, this.rules);
        this.cutAll(piece, face, this.prismsNear(piece, face, { ...this.rules, forgivesMeshing }));
      }
    }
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

  /** Whether a piece is beyond any allowance, given that none of the other surface is within `gap` of a point. */
  private isClear(piece: Polygon, { version, triangle }: Face, point: Vec3, gap: number): boolean {
    const room = piece.reduce(
      (least, corner) => Math.min(least, (1 - SEARCH_PRECISION) * gap - distance(corner, point)),
      gap,
    );
    const { tolerance, forgivesMeshing } = this.rules;
    if (room <= PRISM_SPAN * tolerance || !forgivesMeshing) return room > PRISM_SPAN * tolerance;
    return (
      room >
      PRISM_SPAN * (tolerance + Math.max(reachOf(version.chordErrors, triangle), reachTreeOf(this.other).farthest))
    );
  }

  private prismOf(triangle: number, allowance: Allowance): Prism | null {
    const { solid } = this.other;
    const normal = normalized(areaVector(solid, triangle));
    return length(normal) > 0 ? new Prism(verticesOf(solid, triangle), normal, allowance) : null;
  }

  private prismsNear(piece: Polygon, face: Face, rules: Rules): Prism[] {
    const { tree, reaches } = reachTreeOf(this.other);
    const bounds = new PieceBounds(piece, face.corners);
    const forgiven = Number(rules.forgivesMeshing);
    const ownReach = forgiven * reachOf(face.version.chordErrors, face.triangle);
    const prisms: Prism[] = [];
    const ownMargin = PRISM_SPAN * (rules.tolerance + ownReach);
    const visit = (triangle: number): void => {
      const margin = PRISM_SPAN * (rules.tolerance + Math.max(ownReach, forgiven * reaches[triangle]));
      if (bounds.isClearOf(this.other.solid, triangle, margin)) return;
      const allowance = allowanceFor(face, this.other, triangle, rules);
      if (
        bounds.isClearOf(
          this.other.solid,
          triangle,
          PRISM_SPAN * Math.max(allowance.above, allowance.below, allowance.beyond),
        )
      )
        return;
      const prism = this.prismOf(triangle, allowance);
      if (prism && !prism.misses(piece)) prisms.push(prism);
    };
    tree.search(bounds.mayMeet(ownMargin), visit, { corners: piece, margin: ownMargin });
    return prisms;
  }

  private cutAll(whole: Polygon, face: Face, all: Prism[]): void {
    const waiting: [Polygon, Prism[]][] = [[whole, all]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [piece] = next;
      const sides = next[1].length > FEW_PRISMS ? sidesOf(piece, face.corners) : [];
      const prisms = next[1].filter((prism) => !prism.misses(piece) && !prism.isBeyond(sides));
      let left: Polygon[] | null = null;
      // Neighbours come together, so the middle one halves the rest.
      while (!left && prisms.length > 0) left = this.cut(piece, prisms.splice(prisms.length >> 1, 1)[0]);
      if (!left) {
        const middle = meanOf(piece);
        // No other surface passes through what is left, so it is all on one side.
        const isBeside = this.last && distance(middle, this.last.point) < (1 - SEARCH_PRECISION) * this.last.gap;
        this.report(
          piece,
          face,
          isBeside ? (this.last as Probe) : this.probeAt(middle, this.other.nearest.find(middle)),
        );
      }
      for (const part of left ?? []) waiting.push([part, prisms]);
    }
  }

  /** What is left of a piece, or null if the prism takes none of it. */
  private cut(piece: Polygon, prism: Prism): Polygon[] | null {
    const parts = prism.divide(piece);
    if (!parts) return null;
    const { tolerance, forgivesMeshing } = this.rules;
    for (const corner of forgivesMeshing ? parts.inside : []) {
      if (prism.heightOf(corner) > Math.max(tolerance, WORTH_MEASURING * this.meshDeviation))
        this.meshDeviation = Math.max(this.meshDeviation, this.other.nearest.find(corner, this.meshDeviation));
    }
    return parts.outside.filter((part) => areaOfPolygon(part) > (CLEARANCE * tolerance) ** 2);
  }
}
