import { distance, type Vec3 } from "../../geometry/vector.js";
import { verticesOf } from "../../mesh/faces.js";
import { TripleSet } from "../../mesh/triple-set.js";
import { cubeOf } from "../clusters.js";
import { Departure } from "./departure.js";
import type { Gauge } from "./gauge.js";
import { Piece } from "./pieces.js";
import { Slivers, sampled } from "./slivers.js";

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
  return finder.found.filter((each) => each !== null);
}

const ON = -1;

class DepartureFinder {
  /** For each cube, what stands outside the other and then what stands inside it. */
  readonly found: (Departure | null)[] = [];
  changedPieces = 0;
  private readonly cubes = new TripleSet(1 << 12);
  /** None of the other surface is nearer to the last point that stood off than its distance. */
  private readonly last = { point: [0, 0, 0] as Vec3, distance: -Infinity };
  /** For each vertex: 0 until it is measured, then `ON`, or its departure's slot in `found`, from 1. */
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
    const { last } = this;
    if (last.distance - distance(middle, last.point) > tolerance) return false;
    return nearest.find(middle, tolerance / 3, 2 * tolerance) <= tolerance && nearest.isAllNearLast(corners, tolerance);
  }

  private judge(piece: Piece): void {
    const { middle, triangle } = piece;
    const cube = cubeOf(this.cubes, middle, this.gauge.fineness.step);
    if (2 * cube === this.found.length) this.found.push(null, null);
    const anchor = this.anchorIn(cube);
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
      const departure = known > 0 && found[known - 1];
      if (departure) {
        departure.addFaces(piece);
        return;
      }
      if (known === ON || isOn(corners[i])) continue;
      const off = gauge.offAt(corners[i], triangle);
      if (isWhole && isOn(corners[i])) atVertex[vertex] = ON;
      if (off === 0) continue;
      const slot = this.depart(piece, corners[i], off, cube);
      if (isWhole) atVertex[vertex] = slot + 1;
      return;
    }
  }

  /** For the point that was last measured. Gives its departure's slot, or -1 if the piece is no part of the shape. */
  private depart(piece: Piece, point: Vec3, off: number, cube: number): number {
    const { gauge, found, last } = this;
    const { middle, triangle, width } = piece;
    const anchor = this.anchorIn(cube);
    const isInside =
      anchor && distance(point, anchor.point) < Math.max(off, anchor.distance)
        ? anchor.isInside
        : gauge.isInOther(point);
    if (isInside && gauge.isShutIn(middle, triangle, piece.area() < 2 * gauge.fineness.tolerance * width)) return -1;
    const slot = 2 * cube + Number(isInside);
    found[slot] ??= new Departure(gauge, isInside, middle);
    found[slot].addMeasured(piece, point, off);
    last.point = point;
    last.distance = off;
    this.changedPieces++;
    return slot;
  }

  private anchorIn(cube: number): Departure | null {
    const outside = this.found[2 * cube];
    const inside = this.found[2 * cube + 1];
    return outside && !(inside && inside.distance > outside.distance) ? outside : inside;
  }

  /** Adds a piece to a departure, if that shows without a search that its middle stands off. */
  private standsFor(near: Departure, piece: Piece): boolean {
    const { width } = piece;
    const { tolerance, step } = this.gauge.fineness;
    const clearance = near.distance - distance(piece.middle, near.point);
    if (!this.gauge.isChange(clearance, piece.triangle)) return false;
    this.changedPieces++;
    near.addNearby(piece, width < step / 2 && clearance - 2 * width > tolerance);
    return true;
  }
}
