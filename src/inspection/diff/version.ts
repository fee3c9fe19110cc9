import { type Matrix, project, transform } from "../../geometry/matrix.js";
import { normalOf } from "../../geometry/plane.js";
import { between, dot, pointOf, subtract, type Vec3 } from "../../geometry/vector.js";
import { areaVector, middleOfFace, verticesOf } from "../../mesh/faces.js";
import type { Solid } from "../../mesh/mesh.js";
import { Nearest } from "../../space/nearest.js";
import { eachCrossing, isInside } from "../../space/winding.js";
import { ChordErrors } from "./chord-error.js";

/** A triangle of one version, moved into the other's coordinates. */
export interface Face {
  version: Version;
  triangle: number;
  corners: Vec3[];
  move: Matrix | null;
}

/** The outer surface of one of the two models, with what comparing needs to know of it. */
export class Version {
  readonly nearest: Nearest;
  private knownErrors: ChordErrors | undefined;

  /** `resolution` is the least distance that the files' digits can show. */
  constructor(
    readonly skin: Solid,
    private readonly resolution: number,
  ) {
    this.nearest = new Nearest(skin, resolution / 50);
  }

  /** Two meshes that are the same never need them. */
  get chordErrors(): ChordErrors {
    this.knownErrors ??= new ChordErrors(this.skin, this.resolution);
    return this.knownErrors;
  }

  faceOf(triangle: number, move: Matrix | null): Face {
    const corners = verticesOf(this.skin, triangle);
    return { version: this, triangle, corners: move ? corners.map((corner) => project(move, corner)) : corners, move };
  }

  /** That of its facet, since a sliver's own is unsure. */
  normalOf(triangle: number, move: Matrix | null = null): Vec3 {
    const { normals, facetOf } = this.chordErrors.facets;
    const normal = pointOf(normals, facetOf[triangle]);
    return move ? normalOf(transform(move, normal, 0)) : normal;
  }

  /** Whether the point that `nearest` was last asked about is in the material. */
  encloses(point: Vec3): boolean {
    const { skin, nearest } = this;
    if (!skin.shells[skin.shellOf[nearest.triangle]].hollow)
      return skin.shells.some(({ hollow }) => hollow) && isInside(skin, point);
    if (nearest.isOnFace) return dot(subtract(point, nearest.point), areaVector(skin, nearest.triangle)) < 0;
    // Beside an edge, the first face that a short ray meets tells the side.
    const direction = subtract(between(nearest.point, middleOfFace(skin, nearest.triangle), 0.001), point);
    let [least, turnThere] = [Infinity, 0];
    eachCrossing(
      skin,
      { origin: point, direction },
      0,
      (_triangle, turn, _atStart, t) => {
        if (t < least) [least, turnThere] = [t, turn];
      },
      1.001,
    );
    return least <= 1.001 ? turnThere > 0 : isInside(skin, point);
  }
}
