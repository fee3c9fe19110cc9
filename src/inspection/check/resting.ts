// How an object lies on the bed: the area that touches it, the area that would need support, and the other flat
// sides that it could lie on.

import { radians } from "../../base/arithmetic.js";
import { once } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";
import { areaVector, verticesOf } from "../../geometry/mesh/faces.js";
import { facetsOf, largestFirst } from "../../geometry/mesh/facets.js";
import { listUnder } from "../../geometry/mesh/lists.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { areaOfPolygon, type Polygon, splitAt } from "../../geometry/polygon.js";
import { Exposure } from "../../geometry/space/exposure.js";
import { dot, length, newVector, pointOf, type Vec3 } from "../../geometry/vector.js";
import { type PrintObject, positionsOf, trianglesOf } from "./objects.js";

/** One way to lie. `down` faces the bed, and the areas are in the file's unit. */
export interface Rest {
  down: Vec3;
  contact: number;
  overhang: number;
}

/** In millimetres. A face this near the bed is in the first layer of any print. */
const ON_THE_BED = 0.05;
/** The cosine of 20°. A round bottom spreads on the bed, while the sides of an edge or a tip rise too steeply to count. */
const NEARLY_LEVEL = Math.cos(radians(20));
/** In degrees, so that a chamfer drawn at exactly the limit passes. */
const GRACE = 1;
/** The least overhang worth turning a part for, in square millimetres. */
const WORTH_TURNING = 50;
/** A side with under this share of another's contact is too unsteady to be better, whatever it saves. */
const STEADY = 0.1;
/** The smallest face that is a flat side, in square millimetres. */
const SMALLEST_SIDE = 1;
/** A rounded object has thousands of flat sides, and only the largest can hold it steady. */
const MOST_SIDES = 60;
/** Areas within this share of each other are equal. */
const ALIKE = 1e-3;
/** Faces of one side have normals within a tenth of a degree. */
const SAME_SIDE = Math.cos(radians(0.1));

const facetsIn = once((solid: Solid) => {
  const facets = facetsOf(solid, 4 * noiseOf(solid.box));
  const ofShell = new Map<unknown, number[]>();
  for (const [facet, seed] of facets.seeds.entries()) listUnder(ofShell, solid.shells[solid.shellOf[seed]], facet);
  return { ...facets, ofShell };
});

export class Resting {
  private readonly exposure: Exposure;
  /** The object's triangles, the large first, with each one's area and unit normal. */
  private readonly triangles: Uint32Array;
  private readonly areas: Float64Array;
  private readonly normals: Float64Array;
  /** How far down the normal of an overhang points, at the least. */
  private readonly steepest: number;

  /** `millimetre` is the length of one in the file's unit, and `angle` the steepest lean that prints, in degrees. */
  constructor(
    private readonly object: PrintObject,
    private readonly millimetre: number,
    angle: number,
    private readonly progress: Progress,
  ) {
    const { solid, bodies } = object;
    const members = trianglesOf(object);
    const vector = newVector();
    const sizes = new Float64Array(members.length).map((_, i) => length(areaVector(solid, members[i], vector)) / 2);
    const order = largestFirst(sizes);
    this.triangles = order.map((i) => members[i]);
    this.areas = sizes.map((_, i) => sizes[order[i]]);
    this.normals = new Float64Array(3 * order.length);
    for (let i = 0; i < order.length; i++) {
      areaVector(solid, this.triangles[i], vector);
      for (let axis = 0; axis < 3; axis++) this.normals[3 * i + axis] = vector[axis] / (2 * this.areas[i] || 1);
    }
    this.exposure = new Exposure(solid, bodies);
    this.steepest = angle + GRACE < 90 ? Math.sin(radians(angle + GRACE)) : Infinity;
  }

  /** How the object rests with this direction down, and the uncovered part of each triangle that then overhangs. */
  restOn(down: Vec3): Rest & { overhangs: Map<number, Polygon[]> } {
    const overhangs = new Map<number, Polygon[]>();
    let overhang = 0;
    this.eachOverhang(down, (i) => {
      const triangle = this.triangles[i];
      const parts = this.exposure.openPartsOf(triangle);
      this.exposure.note(triangle, parts);
      const open = parts ?? [verticesOf(this.object.solid, triangle)];
      const area = open.reduce((sum, part) => sum + areaOfPolygon(part), 0);
      if (area > 0) overhangs.set(triangle, open);
      overhang += area;
      return true;
    });
    return { down, contact: this.contactOn(down), overhang, overhangs };
  }

  /**
   * A flat side to rest on with no less contact and under half the overhang, or null. The least overhang wins, then the
   * most contact, unless the winner would be far less steady.
   */
  betterThan(present: Rest): Rest | null {
    let most = Math.min(present.overhang / 2, present.overhang - WORTH_TURNING * this.millimetre ** 2);
    let least = (1 - ALIKE) * present.contact;
    let best: Rest | null = null;
    const tie = ALIKE * present.overhang;
    const sides = (most > 0 ? this.flatSides() : []).map((down) => ({ down, contact: this.contactOn(down) }));
    for (const { down, contact } of sides.sort((a, b) => b.contact - a.contact)) {
      if (contact < least) break;
      let overhang = 0;
      this.eachOverhang(down, (i) => {
        overhang += this.openArea(i);
        return overhang < most;
      });
      if (overhang >= most) continue;
      best = { down, contact, overhang };
      most = overhang - tie;
      least = Math.max(least, STEADY * contact);
    }
    return best;
  }

  /** The outward normals of the largest flat faces that have all of the object behind them. */
  flatSides(): Vec3[] {
    const { solid, bodies } = this.object;
    const { areas, normals, seeds, ofShell } = facetsIn(solid);
    const facets = bodies
      .flatMap(({ shells }) => ofShell.get(shells[0]) ?? [])
      .filter((facet) => areas[facet] >= SMALLEST_SIDE * this.millimetre ** 2)
      .sort((a, b) => areas[b] - areas[a]);
    const sides: Vec3[] = [];
    // The points that stood before earlier faces stand before most later ones, which spares a look at all.
    const extremes: Vec3[] = [];
    for (const facet of facets) {
      const normal = pointOf(normals, facet).map((part) => part + 0) as Vec3;
      const level = dot(normal, verticesOf(solid, seeds[facet])[0]) + ON_THE_BED * this.millimetre;
      if (extremes.some((point) => dot(point, normal) > level)) continue;
      if (sides.some((side) => dot(side, normal) > SAME_SIDE)) continue;
      const extreme = this.farthestAlong(normal);
      if (dot(extreme, normal) > level) extremes.push(extreme);
      else if (sides.push(normal) === MOST_SIDES) break;
    }
    return sides;
  }

  /** The area within a depth of the bed, in millimetres. */
  contactOn(down: Vec3, depth = ON_THE_BED): number {
    const { solid } = this.object;
    const firstLayer = this.firstLayerOn(down, depth);
    let contact = 0;
    for (let i = 0; i < this.triangles.length; i++) {
      const facing = this.facingOf(i, down);
      const lowCorners = facing > 0 ? this.cornersPast(firstLayer, i, down) : 0;
      if (lowCorners === 3) contact += this.openArea(i) * facing;
      else if (lowCorners > 0 && facing > NEARLY_LEVEL) {
        const [low] = splitAt(verticesOf(solid, this.triangles[i]), down, firstLayer);
        contact += low ? (areaOfPolygon(low) * this.openArea(i) * facing) / this.areas[i] : 0;
      }
    }
    return contact;
  }

  private openArea(i: number): number {
    return this.areas[i] * this.exposure.openShareOf(this.triangles[i]);
  }

  /** Visits the triangles that lean too far and are off the bed, while told to go on. */
  private eachOverhang(down: Vec3, visit: (i: number) => boolean): void {
    const firstLayer = this.firstLayerOn(down);
    for (let i = 0; i < this.triangles.length; i++) {
      if (i % 1024 === 1023) this.progress("measuring overhangs", i / this.triangles.length);
      if (this.facingOf(i, down) > this.steepest && this.cornersPast(firstLayer, i, down) < 3 && !visit(i)) return;
    }
  }

  private firstLayerOn(down: Vec3, depth = ON_THE_BED): number {
    return dot(this.farthestAlong(down), down) - depth * this.millimetre;
  }

  private facingOf(i: number, down: Vec3): number {
    return down[0] * this.normals[3 * i] + down[1] * this.normals[3 * i + 1] + down[2] * this.normals[3 * i + 2];
  }

  private cornersPast(level: number, i: number, down: Vec3): number {
    const { positions, triangles } = this.object.solid;
    let count = 0;
    for (let corner = 3 * this.triangles[i]; corner < 3 * this.triangles[i] + 3; corner++) {
      const at = 3 * triangles[corner];
      count += Number(down[0] * positions[at] + down[1] * positions[at + 1] + down[2] * positions[at + 2] >= level);
    }
    return count;
  }

  farthestAlong([x, y, z]: Vec3): Vec3 {
    const positions = positionsOf(this.object);
    let farthest = 0;
    let most = -Infinity;
    for (let at = 0; at < positions.length; at += 3) {
      const height = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (height > most) [farthest, most] = [at, height];
    }
    return pointOf(positions, farthest / 3);
  }
}
