// What a difference in meshing can explain: how far two meshes of one curve may be apart.

import type { Matrix } from "../../geometry/matrix.js";
import { dot, subtract, type Vec3 } from "../../geometry/vector.js";
import { SHARPEST_CURVE } from "./bends.js";
import { FLAT, PLANE, UNEVEN } from "./curves.js";
import type { Allowance } from "./stencil.js";
import { type Face, SEARCH_PRECISION, type Version } from "./version.js";

export interface Rules {
  /** Surfaces that are nearer than this are the same. */
  floor: number;
  /** Two meshes of one curve are the same up to this distance. Without it, meshing excuses nothing. */
  cap: number | null;
  /** For a move of the old model: whether a triangle, in the new one's coordinates, was edited, however it is meshed. */
  editedWalls(move: Matrix | null): (corners: Vec3[]) => boolean;
}

export const FACING_ALIKE = Math.cos(SHARPEST_CURVE);
/** The cosine of a thousandth of a radian. Faces that differ by less are parallel but for rounding. */
export const PARALLEL = Math.cos(1e-3);
/** Where a curve meets another face at a shallow angle, their edge shifts by this many times its chord error. */
const RIM_SHIFT = 4;
/** The rim of a cone of 45° is this much farther from its circle than the facets are from the cone. */
export const CONE_RIM = Math.SQRT2;

/** How far meshing can explain that a face is over or under a triangle of the other version, and past its edges. */
export function meshingErrorOf(face: Face, { curves }: Version, triangle: number): Allowance {
  const cosine = dot(face.normal, curves.normalOf(triangle));
  const kind = curves.kindOf(triangle);
  const theirs = curves.errorOf(triangle);
  // The wall of a boss or a groove faces another way than what it stands on. Only a ragged facet's normal may be so far off.
  if (cosine < FACING_ALIKE) {
    const error = Math.max(face.kind === UNEVEN ? face.error : 0, kind === UNEVEN ? theirs : 0);
    return { height: error, beyond: error };
  }
  // No mesh of a plane leaves it.
  const isPlane = Math.min(face.kind, kind) === PLANE || (Math.max(face.kind, kind) === FLAT && cosine > PARALLEL);
  const height = isPlane ? 0 : Math.max(face.error, theirs);
  return { height, beyond: RIM_SHIFT * Math.max(height, face.rimError, curves.rimErrorOf(triangle)) };
}

/** The most that meshing could explain between a face and any triangle of the other version. */
export const mostMeshingError = (face: Face, other: Version): number =>
  RIM_SHIFT * Math.max(face.error, face.rimError, other.curves.largest);

/** Whether a point of a face is no farther from the other version than their facets explain, however far that is. */
export function isWithinMeshing(
  point: Vec3,
  face: Face,
  other: Version,
  floor: number,
  isEdit?: (triangle: number) => boolean,
): boolean {
  const { nearest, curves } = other;
  const reach = floor + mostMeshingError(face, other);
  const gap = nearest.find(point, floor, reach * (1 + SEARCH_PRECISION));
  if (gap <= floor || gap > reach) return gap <= floor;
  const { triangle } = nearest;
  const normal = curves.normalOf(triangle);
  const errors = [face.rimError, curves.rimErrorOf(triangle)].map((error) => CONE_RIM * error);
  // Where a face's rim is curved, the wall at that rim is as near as the face's own match.
  if (dot(face.normal, normal) < FACING_ALIKE) {
    const isCurvedRim = Math.max(face.kind, curves.kindOf(triangle)) > FLAT && Math.min(...errors) > 0;
    return isCurvedRim && gap <= floor + Math.max(...errors) && !isEdit?.(triangle);
  }
  // With no cap to bound a guess, a facet has only its own error, and a rim only that of the curve along it.
  const isCurved = meshingErrorOf(face, other, triangle).height > 0;
  const height = isCurved ? Math.max(face.version.curves.ownErrorOf(face.triangle), curves.ownErrorOf(triangle)) : 0;
  const offset = Math.abs(dot(subtract(point, nearest.point), normal));
  return (
    gap <= floor + Math.max(height, ...errors) && (offset <= floor || (offset <= floor + height && !isEdit?.(triangle)))
  );
}
