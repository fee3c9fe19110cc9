import { type Matrix, project, transform } from "../../geometry/matrix.js";
import { areaVector, middleOfFace, verticesOf } from "../../geometry/mesh/faces.js";
import type { Shell, Solid } from "../../geometry/mesh/mesh.js";
import { normalOf } from "../../geometry/plane.js";
import type { Polygon } from "../../geometry/polygon.js";
import { bodiesIn } from "../../geometry/space/bodies.js";
import { Exposure } from "../../geometry/space/exposure.js";
import { Nearest } from "../../geometry/space/nearest.js";
import { eachCrossing, isInside } from "../../geometry/space/winding.js";
import { between, dot, pointOf, subtract, type Vec3 } from "../../geometry/vector.js";
import { ChordErrors } from "./chord-error.js";

/** The share of the way to a face's middle that takes a point clear of its edges. */
const INTO_FACE = 0.001;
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
    this.knownCorners ??= this.moved(verticesOf(this.version.solid, this.triangle));
    return this.knownCorners;
  }

  get normal(): Vec3 {
    this.knownNormal ??= this.version.normalOf(this.triangle, this.move);
    return this.knownNormal;
  }

  /** The parts of the face that its own model's bodies do not cover. A buried face is no part of the shape. */
  openParts(): Polygon[] {
    if (this.version.isInFlap(this.triangle)) return [];
    return this.version.exposure.openPartsOf(this.triangle)?.map((part) => this.moved(part)) ?? [this.corners];
  }

  private moved(corners: Vec3[]): Vec3[] {
    const { move } = this;
    return move ? corners.map((corner) => project(move, corner)) : corners;
  }
}

/** One of the two models, with what comparing needs to know of it. */
export class Version {
  readonly nearest: Nearest;
  readonly exposure: Exposure;
  private readonly inBodies: Set<Shell>;
  private readonly hasInside: boolean;
  private knownErrors: ChordErrors | undefined;

  /** `resolution` is the least distance that the files' digits can show. */
  constructor(
    readonly solid: Solid,
    private readonly resolution: number,
  ) {
    this.nearest = new Nearest(solid, resolution / 50, SEARCH_PRECISION);
    this.exposure = new Exposure(solid, bodiesIn(solid), resolution);
    this.hasInside = solid.shells.some(({ hollow }) => hollow);
    this.inBodies = new Set(bodiesIn(solid).flatMap(({ shells }) => shells));
  }

  /** The chord errors are worked out when first needed, which for two equal meshes is never. */
  get chordErrors(): ChordErrors {
    this.knownErrors ??= new ChordErrors(this.solid, this.resolution);
    return this.knownErrors;
  }

  isInFlap(triangle: number): boolean {
    return !this.inBodies.has(this.solid.shells[this.solid.shellOf[triangle]]);
  }

  /** The normal of a triangle's facet, since a sliver's own normal is unsure. */
  normalOf(triangle: number, move: Matrix | null = null): Vec3 {
    const { normals, facetOf } = this.chordErrors.facets;
    const normal = pointOf(normals, facetOf[triangle]);
    return move ? normalOf(transform(move, normal, 0)) : normal;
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
    if (isOnFace) return dot(subtract(point, foot), areaVector(solid, triangle)) < 0;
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
