// All the surface that has changed between two versions, in both directions.

import type { Progress } from "../../base/progress.js";
import { contains } from "../../geometry/box.js";
import { inverse, type Matrix, project } from "../../geometry/matrix.js";
import { FloatList, IndexList } from "../../geometry/mesh/lists.js";
import { areaOfPolygon, type Polygon } from "../../geometry/polygon.js";
import { eachCrossing, type OnCrossing } from "../../geometry/space/winding.js";
import { add, distance, meanOf, pointOf, scaled, type Vec3 } from "../../geometry/vector.js";
import { EditedFaces } from "./edited-faces.js";
import { farthestIn } from "./farthest.js";
import { Matcher, type OnUnmatched } from "./matcher.js";
import type { Rules } from "./meshing.js";
import type { Face, Version } from "./version.js";

/** The convex pieces of surface that were added and removed, the old version's first. There may be millions, so they are in flat lists. */
export class Changes {
  area = 0;
  readonly areas = new FloatList();
  /** Whether each bounds material that was added. */
  readonly isAdded = new IndexList();
  /** For each, an upper bound on the distance from its middle to the other version's surface. */
  readonly gaps = new FloatList();
  /** For each: a near triangle of the other version, and a point on that. */
  readonly footTriangles = new IndexList();
  private readonly feet = new FloatList();
  private readonly triangles = new IndexList();
  /** These are in the coordinates of the version that the piece is not from. */
  private readonly corners = new FloatList();
  private readonly starts = new IndexList();
  private readonly oldCount: number;
  private readonly ofOld: Matcher;
  private readonly ofNew: Matcher;

  /** `move` takes the old version onto the new. */
  constructor(
    old: Version,
    now: Version,
    private readonly move: Matrix | null,
    private readonly rules: Rules,
    progress: Progress,
  ) {
    const isOnEditedBore = rules.editedWalls(move);
    const inOld = new EditedFaces(old, now, move, rules, isOnEditedBore);
    const inNew = new EditedFaces(now, old, move && inverse(move), rules, (corners) =>
      isOnEditedBore(move ? corners.map((corner) => project(move, corner)) : corners),
    );
    this.ofOld = new Matcher(inOld, inNew, rules);
    this.ofNew = new Matcher(inNew, inOld, rules);
    this.starts.push(0);
    this.gather(this.ofOld, (share) => progress("comparing", share / 2));
    this.oldCount = this.count;
    this.gather(this.ofNew, (share) => progress("comparing", (1 + share) / 2));
  }

  get count(): number {
    return this.areas.length;
  }

  /** The farthest that the two meshes are apart where they were taken for one curve, if that is over the floor. */
  meshDeviation(): number | null {
    let farthest = this.rules.floor;
    for (const matcher of [this.ofOld, this.ofNew]) {
      for (const part of matcher.excused.flatMap((triangle) => matcher.faceOf(triangle).openParts()))
        farthest = farthestIn(matcher.other, part, matcher.other.nearest.triangle, farthest);
    }
    return farthest > this.rules.floor ? farthest : null;
  }

  isOld(i: number): boolean {
    return i < this.oldCount;
  }

  otherOf(i: number): Version {
    return this.matcherOf(i).other;
  }

  pieceAt(i: number): Polygon {
    const piece: Polygon = [];
    const { data } = this.starts;
    for (let corner = data[i]; corner < data[i + 1]; corner++) piece.push(pointOf(this.corners.data, corner));
    return piece;
  }

  footAt(i: number): Vec3 {
    return pointOf(this.feet.data, i);
  }

  /** A point of a piece, or its foot, in the new model's coordinates. */
  inNew(i: number, point: Vec3): Vec3 {
    return this.move && !this.isOld(i) ? project(this.move, point) : point;
  }

  /** Whether coarser facets of one curve could explain a piece. */
  isMeshing(i: number): boolean {
    return this.rules.cap !== null && this.matcherOf(i).isMeshing(this.pieceAt(i), this.triangles.data[i]);
  }

  /** Whether a region is on a curve, and smaller and shallower than the cap. A sliver leaves such specks, since its chord error is underestimated. */
  isSpeck(piece: number, area: number, distance: number): boolean {
    const { cap } = this.rules;
    if (cap === null || area >= cap ** 2 || distance > cap) return false;
    return this.matcherOf(piece).faceOf(this.triangles.data[piece]).rimError > 0;
  }

  private matcherOf(i: number): Matcher {
    return this.isOld(i) ? this.ofOld : this.ofNew;
  }

  private gather(matcher: Matcher, onShare: (share: number) => void): void {
    const note: OnUnmatched = (piece, face, probe) => {
      const middle = meanOf(piece);
      if (matcher.other.blindSpots.some((box) => contains(box, middle))) return;
      const isInside = matcher.other.encloses(probe);
      if (isInside && isInSlit(face, middle, this.rules.floor)) return;
      const { foot } = probe;
      const area = areaOfPolygon(piece);
      this.area += area;
      this.areas.push(area);
      // Added material has the old surface inside the new model, and the new surface outside the old.
      this.isAdded.push(Number(isInside === (matcher === this.ofOld)));
      this.gaps.push(distance(middle, foot));
      this.footTriangles.push(probe.triangle);
      this.feet.push3(foot[0], foot[1], foot[2]);
      this.triangles.push(face.triangle);
      for (const corner of piece) this.corners.push3(corner[0], corner[1], corner[2]);
      this.starts.push(this.corners.length / 3);
    };
    const count = matcher.own.solid.triangles.length / 3;
    for (let triangle = 0; triangle < count; triangle++) {
      if (triangle % 256 === 0) onShare(triangle / count);
      matcher.match(triangle, note);
    }
  }
}

/**
 * Whether a point is on the side or floor of a slit that is narrower than the tolerance, which shows as other surface
 * close over it.
 */
function isInSlit({ version, triangle, move }: Face, point: Vec3, tolerance: number): boolean {
  const ray = { origin: move ? project(inverse(move), point) : point, direction: version.curves.normalOf(triangle) };
  let isCovered = version.nearest.find(add(ray.origin, scaled(ray.direction, tolerance)), 0, tolerance) < tolerance / 2;
  const note: OnCrossing = (met, _turn, _atStart, t) => {
    isCovered ||= met !== triangle && t > 0 && t <= tolerance;
  };
  eachCrossing(version.solid, ray, 0, note, tolerance);
  return isCovered;
}
