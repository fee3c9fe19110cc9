import {
  add,
  between,
  cross,
  distance,
  dot,
  length,
  meanOf,
  normalized,
  scaled,
  subtract,
  type Vec3,
} from "../geometry/vector.js";
import { areaVector, verticesOf } from "../mesh/faces.js";
import type { Solid } from "../mesh/mesh.js";
import { TripleSet } from "../mesh/triple-set.js";
import type { Measures } from "../model/measures.js";
import { mayOverlap } from "../model/measures.js";
import { Nearest } from "../space/nearest.js";
import { isBuried, isInside } from "../space/winding.js";
import { cubeOf } from "./clusters.js";
import { sagsOf } from "./sag.js";

/** A small piece of one surface that stands away from another. */
export interface Departure {
  /** A point of it that does, and the place on the other that is nearest to that. */
  point: Vec3;
  foot: Vec3;
  distance: number;
  /** x, y, z of the corners of its triangles. These and the area take in the pieces nearby that it stands for. */
  faces: number[];
  area: number;
  /** It lies in the other's material. */
  isInside: boolean;
  /** How far one of its points stands off, or 0 if that is no change. */
  offAt(point: Vec3): number;
}

export interface Fineness {
  tolerance: number;
  /** The size of the pieces. */
  step: number;
  /** A curve's flats may stand off by their own sag, so that it can be divided anew. */
  allowsSag: boolean;
}

/** Each triangle is halved until its pieces are small, or lie along one triangle of the other. */
export function departuresOf(
  own: Solid,
  measures: Measures,
  other: Solid,
  fineness: Fineness,
  progress: (share: number) => void,
): Departure[] {
  const finder = new DepartureFinder(own, mayOverlap(measures), other, fineness);
  for (let triangle = 0, count = own.triangles.length / 3; triangle < count; triangle++) {
    if (triangle % 500 === 0) progress(triangle / count);
    finder.examine(verticesOf(own, triangle), triangle);
  }
  return finder.found;
}

/** A face is in a slit if a point one tolerance off it is within this many of the surface. */
const CRAMPED = 0.9;

class DepartureFinder {
  readonly found: Departure[] = [];
  private readonly nearest: Nearest;
  private readonly ownNearest: Nearest;
  private readonly hasInside: boolean;
  private readonly ownSag: (triangle: number) => number;
  private readonly otherSag: (triangle: number) => number;
  /** For each cube of a grid, the departure in it that stands farthest off. None of the other surface is nearer to that. */
  private readonly cubes = new TripleSet(1 << 12);
  private readonly anchors: Departure[] = [];
  private gauge: { triangle: number; offAt: Departure["offAt"] } | undefined;

  constructor(
    private readonly own: Solid,
    private readonly mayOverlap: boolean,
    private readonly other: Solid,
    private readonly fineness: Fineness,
  ) {
    this.nearest = new Nearest(other);
    this.ownNearest = new Nearest(own);
    this.hasInside = other.shells.some(({ hollow }) => hollow);
    [this.ownSag, this.otherSag] = [own, other].map(sagsOf);
  }

  examine(outline: Vec3[], triangle: number): void {
    const { nearest } = this;
    const { tolerance, step } = this.fineness;
    const middle = meanOf(outline);
    let [axis, width, halfway] = [0, 0, 0];
    for (let each = 0; each < 3; each++) {
      let low = Infinity;
      let high = -Infinity;
      for (const corner of outline) {
        low = Math.min(low, corner[each]);
        high = Math.max(high, corner[each]);
      }
      if (high - low <= width) continue;
      axis = each;
      width = high - low;
      halfway = (low + high) / 2;
    }
    if (width <= step) {
      this.judge(outline, middle, width, triangle);
      return;
    }
    if (
      !this.isClearOfOther(middle) &&
      nearest.find(middle, tolerance / 3, 2 * tolerance) <= tolerance &&
      outline.every((corner) => nearest.isNearLast(corner, tolerance))
    )
      return;
    for (const half of halvesOf(outline, axis, halfway)) this.examine(half, triangle);
  }

  private judge(outline: Vec3[], middle: Vec3, width: number, triangle: number): void {
    const { nearest } = this;
    const { tolerance, step } = this.fineness;
    const cube = cubeOf(this.cubes, middle, step);
    const anchor = this.anchors[cube];
    const clearance = anchor ? anchor.distance - distance(middle, anchor.point) : 0;
    if (clearance > tolerance && clearance > this.sagOf(triangle)) {
      anchor.area += polygonArea(outline);
      if (width >= step / 2) addFan(outline, anchor.faces);
      return;
    }
    const gap = nearest.find(middle, tolerance / 3);
    if (gap <= tolerance / 3) return;
    const offAt = this.gaugeFor(triangle);
    let [point, off] = [middle, this.beyondDoubt(gap, triangle)];
    for (let corner = 0; off === 0; corner++) {
      if (corner === outline.length) return;
      point = outline[corner];
      off = offAt(point);
    }
    const foot: Vec3 = [...nearest.point];
    const isInside =
      anchor && distance(point, anchor.point) < Math.max(off, anchor.distance)
        ? anchor.isInside
        : this.isInOther(point);
    const area = polygonArea(outline);
    if (isInside && this.isShutIn(middle, triangle, area < 2 * tolerance * width)) return;
    const departure = {
      point,
      foot,
      distance: off,
      faces: addFan(outline, []),
      area,
      isInside,
      offAt,
    };
    this.found.push(departure);
    if (!anchor || off > anchor.distance) this.anchors[cube] = departure;
  }

  /** False where that is not known without a search. */
  private isClearOfOther(point: Vec3): boolean {
    const last = this.found.at(-1);
    return last !== undefined && last.distance - distance(point, last.point) > this.fineness.tolerance;
  }

  /** Shared by a triangle's pieces, so that none keeps its own surroundings alive. */
  private gaugeFor(triangle: number): Departure["offAt"] {
    if (this.gauge?.triangle !== triangle)
      this.gauge = {
        triangle,
        offAt: (point) => this.beyondDoubt(this.nearest.find(point, this.fineness.tolerance), triangle),
      };
    return this.gauge.offAt;
  }

  private sagOf(triangle: number): number {
    return this.fineness.allowsSag ? this.ownSag(triangle) : 0;
  }

  /** The gap that has just been measured, unless it may be no change. */
  private beyondDoubt(gap: number, triangle: number): number {
    const { tolerance, allowsSag } = this.fineness;
    return gap <= tolerance ||
      (allowsSag && gap <= Math.max(this.ownSag(triangle), this.otherSag(this.nearest.triangle)))
      ? 0
      : gap;
  }

  /** A face inside the model's own material is no part of its shape, nor is the side or the floor of a hairline slit. */
  private isShutIn(point: Vec3, triangle: number, isNarrow: boolean): boolean {
    const { own, ownNearest } = this;
    const { tolerance } = this.fineness;
    const normal = normalized(areaVector(own, triangle));
    const probe = add(point, scaled(normal, tolerance));
    if (isNarrow && ownNearest.find(probe, CRAMPED * tolerance, tolerance) < CRAMPED * tolerance) return true;
    return isBuried(own, { origin: point, direction: normal }, tolerance, this.mayOverlap);
  }

  private isInOther(point: Vec3): boolean {
    const { other, nearest } = this;
    if (nearest.isOnFace && other.shells.length === 1 && other.shells[0].closed)
      return this.hasInside && dot(subtract(point, nearest.point), areaVector(other, nearest.triangle)) < 0;
    return this.hasInside && isInside(other, point);
  }
}

function halvesOf(corners: Vec3[], axis: number, halfway: number): Vec3[][] {
  const above: Vec3[] = [];
  const below: Vec3[] = [];
  for (let i = 0; i < corners.length; i++) {
    const next = corners[(i + 1) % corners.length];
    const here = corners[i][axis] - halfway;
    const there = next[axis] - halfway;
    if (here >= 0) above.push(corners[i]);
    if (here <= 0) below.push(corners[i]);
    if (here * there >= 0) continue;
    const crossing = between(corners[i], next, here / (here - there));
    above.push(crossing);
    below.push(crossing);
  }
  return [above, below];
}

function addFan(corners: Vec3[], faces: number[]): number[] {
  const add = (corner: Vec3): number => faces.push(corner[0], corner[1], corner[2]);
  for (let i = 2; i < corners.length; i++) {
    add(corners[0]);
    add(corners[i - 1]);
    add(corners[i]);
  }
  return faces;
}

function polygonArea(corners: Vec3[]): number {
  let twice = 0;
  for (let i = 2; i < corners.length; i++)
    twice += length(cross(subtract(corners[i - 1], corners[0]), subtract(corners[i], corners[0])));
  return twice / 2;
}
