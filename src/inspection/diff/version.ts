import type { Box } from "../../geometry/box.js";
import { type Matrix, project, transform } from "../../geometry/matrix.js";
import { areaVector, middleOfFace, verticesOf } from "../../geometry/mesh/faces.js";
import type { Shell, Solid } from "../../geometry/mesh/mesh.js";
import { normalOf } from "../../geometry/plane.js";
import { type Polygon, sidesOfTriangle } from "../../geometry/polygon.js";
import { bodiesIn } from "../../geometry/space/bodies.js";
import { Exposure } from "../../geometry/space/exposure.js";
import { Nearest } from "../../geometry/space/nearest.js";
import { eachCrossing, isInside } from "../../geometry/space/winding.js";
import { between, dot, length, normalized, pointOf, subtract, type Vec3 } from "../../geometry/vector.js";
import { Curves } from "./curves.js";
import { type Sample, samplesOn } from "./samples.js";

/** The share of the way to a face's middle that takes a point clear of its edges. */
const INTO_FACE = 0.001;
/** A sine. A ray that runs this nearly in a face's plane may pass on either side of its edge. */
const GRAZING = 0.01;
/** In lengths of a ray that is aimed at a face: far enough that rounding cannot stop it short. */
const PAST_FACE = 1.001;

/** The share by which the nearest point that is found may be too far. */
export const SEARCH_PRECISION = 0.001;
/** As a share of a search's reach. A search that finds nothing returns its reach, give or take rounding. */
export const NOTHING_FOUND = 0.99;

/** A point and a surface's nearest to it. None of that surface is in the ball between them. */
export interface Probe {
  point: Vec3;
  gap: number;
  foot: Vec3;
  triangle: number;
  isOnFace: boolean;
  /** Whether the point is in the material, once that has been asked. */
  isInside: boolean | null;
}

/** A triangle of one version, moved into the other's coordinates. */
export class Face {
  private knownCorners: Vec3[] | undefined;
  private knownNormal: Vec3 | undefined;

  constructor(
    readonly version: Version,
    readonly triangle: number,
    readonly move: Matrix | null,
  ) {}

  get corners(): Vec3[] {
    this.knownCorners ??= verticesOf(this.version.solid, this.triangle).map(this.moved, this);
    return this.knownCorners;
  }

  get normal(): Vec3 {
    const { version, triangle, move } = this;
    this.knownNormal ??= move
      ? normalOf(transform(move, version.curves.normalOf(triangle), 0))
      : version.curves.normalOf(triangle);
    return this.knownNormal;
  }

  /** The corners that are sure to lie on the true surface. */
  get trueCorners(): Vec3[] {
    return this.corners.filter((_, corner) => this.version.curves.isTrue(this.triangle, corner));
  }

  get kind(): number {
    return this.version.curves.kindOf(this.triangle);
  }

  get error(): number {
    return this.version.curves.errorOf(this.triangle);
  }

  get rimError(): number {
    return this.version.curves.rimErrorOf(this.triangle);
  }

  /** The parts of the face that its own model's bodies do not cover. A buried face is no part of the shape. */
  openParts(): Polygon[] {
    if (this.version.isInFlap(this.triangle)) return [];
    const parts = this.version.exposure.openPartsOf(this.triangle);
    return parts?.map((part) => part.map(this.moved, this)) ?? [this.corners];
  }

  moved(point: Vec3): Vec3 {
    return this.move ? project(this.move, point) : point;
  }
}

/** One of the two models, with what comparing needs to know of it. */
export class Version {
  readonly nearest: Nearest;
  readonly exposure: Exposure;
  private readonly inBodies: Set<Shell>;
  private readonly hasInside: boolean;
  private knownCurves: Curves | undefined;
  private knownSamples: Sample[] | undefined;

  /** `resolution` is the least distance that the files' digits can show, and `deflection` the error of our own tessellation. */
  constructor(
    readonly solid: Solid,
    readonly resolution: number,
    readonly deflection: number,
    private readonly cap = Infinity,
    /** Where its mesher left out a face, and so nothing can be compared. */
    readonly blindSpots: Box[] = [],
  ) {
    this.nearest = new Nearest(solid, resolution / 50, SEARCH_PRECISION);
    this.exposure = new Exposure(solid, bodiesIn(solid), resolution);
    this.hasInside = solid.shells.some(({ hollow }) => hollow);
    this.inBodies = new Set(bodiesIn(solid).flatMap(({ shells }) => shells));
  }

  /** These are worked out when first needed, which for two equal meshes is never. */
  get curves(): Curves {
    this.knownCurves ??= new Curves(this.solid, this.resolution, this.deflection, this.cap);
    return this.knownCurves;
  }

  /** Only the search for a move needs these. */
  get samples(): Sample[] {
    this.knownSamples ??= samplesOn(this.solid, this.exposure);
    return this.knownSamples;
  }

  isInFlap(triangle: number): boolean {
    return !this.inBodies.has(this.solid.shells[this.solid.shellOf[triangle]]);
  }

  /** The search stops at any gap under `enough`, and gives a gap of `most` if nothing is nearer. */
  probe(point: Vec3, enough = 0, most = Infinity): Probe {
    const { nearest } = this;
    const gap = nearest.find(point, enough, most);
    const { triangle, isOnFace } = nearest;
    return { point, gap, foot: pointOf(nearest.point, 0), triangle, isOnFace, isInside: null };
  }

  encloses(probe: Probe): boolean {
    probe.isInside ??= this.hasInside && this.isBehind(probe);
    return probe.isInside;
  }

  private isBehind({ point, foot, triangle, isOnFace }: Probe): boolean {
    const { solid } = this;
    // With one closed shell, it is enough to see which side of a face the point looks at.
    if (solid.shells.length > 1 || !solid.shells[0].closed) return isInside(solid, point);
    const height = dot(normalized(subtract(point, foot)), normalized(areaVector(solid, triangle)));
    // A sliver's side is unsure, and a ray that is aimed at it may pass it.
    const width = length(areaVector(solid, triangle)) / Math.max(...sidesOfTriangle(verticesOf(solid, triangle)));
    if (Math.abs(height) < GRAZING || width < this.resolution) return isInside(solid, point);
    if (isOnFace) return height < 0;
    // Beside an edge, the first face that a short ray meets tells the side.
    const direction = subtract(between(foot, middleOfFace(solid, triangle), INTO_FACE), point);
    let least = Infinity;
    let turnThere = 0;
    eachCrossing(
      solid,
      { origin: point, direction },
      0,
      (_triangle, turn, _atStart, t) => {
        if (t < least) [least, turnThere] = [t, turn];
      },
      PAST_FACE,
    );
    return least <= PAST_FACE ? turnThere > 0 : isInside(solid, point);
  }
}
