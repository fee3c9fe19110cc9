import { type Box, emptyBox, stretch } from "../../geometry/box.js";
import type { Vec3 } from "../../geometry/vector.js";
import type { Gauge } from "./gauge.js";
import { areaWithin, type Piece } from "./pieces.js";

/** The pieces of one surface, in one cube of a grid, that stand away from another on the same side. */
export class Departure {
  /** The farthest point that was measured, and the place on the other that is nearest to it. */
  point: Vec3 = [0.5, 0, 0];
  foot: Vec3 = this.point;
  distance = 0;
  /** The corner that seems to stand farthest off, if the other goes on flat from a foot. */
  readonly tip = { point: this.point, triangle: 0, height: 0 };
  /** x, y, z of three corners each, with the triangle that they are from and the area that they stand for. */
  readonly faces: number[] = [];
  readonly triangles: number[] = [];
  readonly areas: number[] = [];
  /** The box round the small pieces that stand off all over, which are left out of the faces, and their area. */
  rest: Box | null = null;
  restArea = 0;

  constructor(
    readonly gauge: Gauge,
    /** It lies in the other's material. */
    readonly isInside: boolean,
    /** A place in its cube. The farthest point may be a corner outside that. */
    readonly place: Vec3,
  ) {}

  /** For the point that the gauge last measured, which is the piece's middle or else a corner. */
  addMeasured(piece: Piece, point: Vec3, distance: number): void {
    const foot = this.gauge.nearest.point;
    if (distance > this.distance) {
      this.point = point;
      this.foot = [foot[0], foot[1], foot[2]];
      this.distance = distance;
    }
    this.raiseTip(piece, point, foot, distance);
    this.addFaces(piece);
  }

  /** A piece whose middle is too near the farthest point not to stand off. */
  addNearby(piece: Piece, isSmallAndClear: boolean): void {
    this.raiseTip(piece, this.point, this.foot, this.distance);
    if (!isSmallAndClear) this.addFaces(piece);
    else {
      this.restArea += piece.weight * piece.area();
      this.rest ??= emptyBox();
      for (const corner of piece.corners) stretch(this.rest, corner);
    }
  }

  /** A piece that stands off somewhere. */
  addFaces({ corners, triangle, weight }: Piece): void {
    const first = corners[0];
    for (let i = 2; i < corners.length; i++) {
      const from = corners[i - 1];
      const to = corners[i];
      this.faces.push(first[0], first[1], first[2], from[0], from[1], from[2], to[0], to[1], to[2]);
      this.triangles.push(triangle);
      this.areas.push(weight * areaWithin(first, from, to));
    }
  }

  /** Whether a point of one of its faces is part of the change. One face can be partly added and partly removed. */
  takesIn(point: Vec3, face: number): boolean {
    const { gauge, isInside } = this;
    const triangle = this.triangles[face];
    return (
      gauge.offAt(point, triangle) > 0 &&
      gauge.isInOther(point) === isInside &&
      !(isInside && gauge.isShutIn(point, triangle, false))
    );
  }

  private raiseTip({ corners, triangle }: Piece, point: Vec3, foot: Vec3, distance: number): void {
    const { tip } = this;
    for (let i = 0; i < corners.length; i++) {
      let height = 0;
      for (let axis = 0; axis < 3; axis++) height += (corners[i][axis] - foot[axis]) * (point[axis] - foot[axis]);
      if (height <= tip.height * distance) continue;
      tip.point = corners[i];
      tip.triangle = triangle;
      tip.height = height / distance;
    }
  }
}
