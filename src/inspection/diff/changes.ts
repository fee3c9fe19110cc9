// All the surface that has changed between two versions, in both directions.

import type { Progress } from "../../base/progress.js";
import { type Box, contains } from "../../geometry/box.js";
import { inverse, type Matrix, project } from "../../geometry/matrix.js";
import { FloatList, IndexList } from "../../geometry/mesh/lists.js";
import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { eachCrossing, type OnCrossing } from "../../geometry/space/winding.js";
import { add, distance, meanOf, pointOf, scaled, type Vec3 } from "../../geometry/vector.js";
import type { Rules } from "./meshing.js";
import { Matcher, type Probe } from "./unmatched.js";
import { Face, type Version } from "./version.js";

/** The changed pieces of one version's surface. There may be millions, so they are kept in flat lists. */
export class Unmatched {
  area = 0;
  /** Whether each piece is inside the other version's material. */
  readonly isInside: boolean[] = [];
  /** Whether coarser facets of one curve could explain each. */
  readonly isMeshing: boolean[] = [];
  /** For each piece, an upper bound on the distance from its middle to the other version's surface. */
  readonly gaps: number[] = [];
  /** For each piece: a near triangle of the other, and a point on that. */
  readonly footTriangles = new IndexList();
  private readonly feet = new FloatList();
  private readonly corners = new FloatList();
  private readonly starts = [0];

  /** The pieces are kept in the other's coordinates. `newFromOther` takes them to the new model's. */
  constructor(
    readonly other: Version,
    readonly newFromOther: Matrix | null,
  ) {}

  get count(): number {
    return this.gaps.length;
  }

  add(piece: Polygon, { foot, triangle, isInside }: Probe, isMeshing: boolean): void {
    this.isMeshing.push(isMeshing);
    for (const corner of piece) this.corners.push3(corner[0], corner[1], corner[2]);
    this.starts.push(this.corners.length / 3);
    this.feet.push3(foot[0], foot[1], foot[2]);
    this.footTriangles.push(triangle);
    this.isInside.push(isInside);
    this.gaps.push(distance(meanOf(piece), foot));
    this.area += areaOfPolygon(piece);
  }

  pieceAt(i: number): Polygon {
    const piece: Polygon = [];
    for (let corner = this.starts[i]; corner < this.starts[i + 1]; corner++)
      piece.push(pointOf(this.corners.data, corner));
    return piece;
  }

  footAt(i: number): Vec3 {
    return pointOf(this.feet.data, i);
  }

  inNew(point: Vec3): Vec3 {
    return this.newFromOther ? project(this.newFromOther, point) : point;
  }
}

export interface Changes {
  ofOld: Unmatched;
  ofNew: Unmatched;
  area: number;
  meshDeviation: number;
}

/** One of the two models, with the boxes where its mesher left out a face, and so nothing can be compared. */
export interface Side {
  version: Version;
  blindSpots: Box[];
}

/** The surface that was added and removed. `move` takes the old version onto the new. */
export function changesBetween(old: Side, now: Side, move: Matrix | null, rules: Rules, progress: Progress): Changes {
  let meshDeviation = 0;
  const unmatchedOf = (
    { version }: Side,
    other: Side,
    otherFromOwn: Matrix | null,
    newFromOther: Matrix | null,
    half: number,
  ): Unmatched => {
    const found = new Unmatched(other.version, newFromOther);
    const isEdited = (corners: Vec3[]): boolean =>
      Boolean(rules.isEdited?.(corners.map((corner) => found.inNew(corner))));
    const matcher = new Matcher(other.version, { ...rules, isEdited }, (piece, face, probe, isMeshing) => {
      const middle = meanOf(piece);
      if (other.blindSpots.some((box) => contains(box, middle))) return;
      if (!(probe.isInside && isInSlit(face, middle, rules.floor))) found.add(piece, probe, isMeshing);
    });
    const count = version.solid.triangles.length / 3;
    for (let triangle = 0; triangle < count; triangle++) {
      if (triangle % 256 === 0) progress("comparing", (half + triangle / count) / 2);
      matcher.match(new Face(version, triangle, otherFromOwn));
    }
    meshDeviation = Math.max(meshDeviation, matcher.meshDeviation);
    return found;
  };
  const ofOld = unmatchedOf(old, now, move, null, 0);
  const ofNew = unmatchedOf(now, old, move && inverse(move), move, 1);
  return { ofOld, ofNew, area: ofOld.area + ofNew.area, meshDeviation };
}

/**
 * Whether a point is on the side or floor of a slit that is narrower than the tolerance, which shows as other surface
 * close over it.
 */
function isInSlit({ version, triangle, move }: Face, point: Vec3, tolerance: number): boolean {
  const ray = { origin: move ? project(inverse(move), point) : point, direction: version.normalOf(triangle) };
  let isCovered = version.nearest.find(add(ray.origin, scaled(ray.direction, tolerance)), 0, tolerance) < tolerance / 2;
  const note: OnCrossing = (met, _turn, _atStart, t) => {
    isCovered ||= met !== triangle && t > 0 && t <= tolerance;
  };
  eachCrossing(version.solid, ray, 0, note, tolerance);
  return isCovered;
}
