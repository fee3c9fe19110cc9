import { type Box, emptyBox, stretch } from "../geometry/box.js";
import { distance, type Vec3 } from "../geometry/vector.js";
import { verticesOf } from "../mesh/faces.js";
import { TripleSet } from "../mesh/triple-set.js";
import { cubeOf } from "./clusters.js";
import type { Gauge } from "./gauge.js";
import { Piece } from "./pieces.js";
import { Slivers, sampled } from "./slivers.js";

/** A small piece of one surface that stands away from another. It also stands for pieces nearby that must do so too. */
export interface Departure {
  gauge: Gauge;
  triangle: number;
  /** A point of it that stands off, and the place on the other that is nearest to that. */
  point: Vec3;
  foot: Vec3;
  distance: number;
  /** It lies in the other's material. */
  isInside: boolean;
  area: number;
  /** x, y, z of the corners of its triangles. Small pieces that stand off all over are left out. */
  faces: number[];
  /** The box round those, and the corner of theirs that seems to stand farthest off. */
  rest: { box: Box; tip: Vec3 } | null;
}

/** How far the place whose x is at `at` stands off, if the other surface goes on flat from a departure's foot. */
export function heightOver({ point, foot, distance }: Departure, places: number[], at = 0): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += (places[at + axis] - foot[axis]) * (point[axis] - foot[axis]);
  return sum / distance;
}

/** Where long triangles would give more pieces than this, those beside one that has changed are only sampled. */
const MOST_PIECES = 100_000;

/** Each triangle is halved until its pieces are small, or lie along one triangle of the other. */
export function departuresOf(gauge: Gauge, progress: (share: number) => void): Departure[] {
  const { own } = gauge;
  const { tolerance, step } = gauge.fineness;
  const finder = new DepartureFinder(gauge);
  const slivers = new Slivers(Math.min(tolerance, step / 10) / 2);
  const count = own.triangles.length / 3;
  let small = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    if (triangle % 500 === 0) progress(small / count);
    const piece = new Piece(verticesOf(own, triangle), triangle, true);
    if (piece.width > step) slivers.add(piece);
    else {
      finder.examine(piece);
      small++;
    }
  }

  const bundles = slivers.bundles(step / 2);
  const share = Math.min(1, (MOST_PIECES * step) / bundles.flat().reduce((sum, { width }) => sum + width, 0));
  for (const [i, bundle] of bundles.entries()) {
    if (i % 50 === 0) progress((small + ((count - small) * i) / bundles.length) / count);
    const [chosen, others] = sampled(bundle, share);
    const before = finder.changedPieces;
    for (const piece of chosen) finder.examine(piece);
    if (finder.changedPieces === before) for (const piece of others) finder.examine(piece);
  }
  return finder.found;
}

const ON = -1;

class DepartureFinder {
  readonly found: Departure[] = [];
  changedPieces = 0;
  /** For each cube of a grid, the departure in it that stands farthest off. None of the other surface is nearer to that. */
  private readonly cubes = new TripleSet(1 << 12);
  private readonly anchors: Departure[] = [];
  /** For each vertex: 0 until it is measured, then `ON`, or the number of its departure from 1. */
  private readonly atVertex: Int32Array;

  constructor(private readonly gauge: Gauge) {
    this.atVertex = new Int32Array(gauge.own.positions.length / 3);
  }

  examine(piece: Piece): void {
    if (piece.width <= this.gauge.fineness.step) this.judge(piece);
    else if (!this.liesAlongOther(piece)) {
      const halves = piece.halves();
      this.examine(halves[0]);
      this.examine(halves[1]);
    }
  }

  private liesAlongOther({ middle, corners }: Piece): boolean {
    const { nearest } = this.gauge;
    const { tolerance } = this.gauge.fineness;
    const last = this.found.at(-1);
    if (last && last.distance - distance(middle, last.point) > tolerance) return false;
    return nearest.find(middle, tolerance / 3, 2 * tolerance) <= tolerance && nearest.isAllNearLast(corners, tolerance);
  }

  private judge(piece: Piece): void {
    const { middle, triangle } = piece;
    const cube = cubeOf(this.cubes, middle, this.gauge.fineness.step);
    const anchor = this.anchors[cube];
    if (anchor && this.standsFor(anchor, piece)) return;
    const off = this.gauge.offAt(middle, triangle);
    if (off > 0) this.depart(piece, middle, off, cube);
    else this.judgeCorners(piece, cube);
  }

  private judgeCorners(piece: Piece, cube: number): void {
    const { gauge, atVertex, found } = this;
    const { corners, triangle, isWhole } = piece;
    const isOn = (corner: Vec3): boolean => distance(corner, gauge.nearest.point) <= gauge.fineness.tolerance;
    for (let i = 0; i < corners.length; i++) {
      const vertex = isWhole ? gauge.own.triangles[3 * triangle + i] : -1;
      const known = isWhole ? atVertex[vertex] : 0;
      if (known > 0) {
        found[known - 1].area += piece.area() / corners.length;
        piece.addTo(found[known - 1].faces);
        return;
      }
      if (known === ON || isOn(corners[i])) continue;
      const off = gauge.offAt(corners[i], triangle);
      if (isWhole && isOn(corners[i])) atVertex[vertex] = ON;
      if (off === 0) continue;
      if (this.depart(piece, corners[i], off, cube) && isWhole) atVertex[vertex] = found.length;
      return;
    }
  }

  /** For the point that was last measured. False if the piece is no part of the shape. */
  private depart(piece: Piece, point: Vec3, off: number, cube: number): boolean {
    const { gauge } = this;
    const { corners, middle, triangle, width } = piece;
    const anchor = this.anchors[cube];
    const foot = gauge.nearest.point.slice() as Vec3;
    const isInside =
      anchor && distance(point, anchor.point) < Math.max(off, anchor.distance)
        ? anchor.isInside
        : gauge.isInOther(point);
    const whole = piece.area();
    if (isInside && gauge.isShutIn(middle, triangle, whole < 2 * gauge.fineness.tolerance * width)) return false;
    const area = piece.weight * (point === middle ? whole : whole / corners.length);
    const faces = piece.addTo([]);
    const departure = { gauge, triangle, point, foot, distance: off, isInside, area, faces, rest: null };
    this.found.push(departure);
    this.changedPieces++;
    if (!anchor || off > anchor.distance) this.anchors[cube] = departure;
    return true;
  }

  /** Adds a piece to a departure, if that shows without a search that its middle stands off. */
  private standsFor(near: Departure, piece: Piece): boolean {
    const { corners, width } = piece;
    const { tolerance, step } = this.gauge.fineness;
    const clearance = near.distance - distance(piece.middle, near.point);
    if (!this.gauge.isChange(clearance, piece.triangle)) return false;
    this.changedPieces++;
    near.area += piece.weight * piece.area();
    if (width >= step / 2 || clearance - 2 * width <= tolerance) piece.addTo(near.faces);
    else {
      near.rest ??= { box: emptyBox(), tip: near.point };
      const { rest } = near;
      for (const corner of corners) {
        stretch(rest.box, corner);
        if (heightOver(near, corner) > heightOver(near, rest.tip)) rest.tip = corner;
      }
    }
    return true;
  }
}
