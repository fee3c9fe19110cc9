import { radiusOf } from "../geometry/box.js";
import type { Marker } from "../inspection/marker.js";
import { FloatList } from "../mesh/lists.js";
import { TripleSet } from "../mesh/triple-set.js";

/** Corners that share a cube of this side, in radii of their patch, are one. */
const WELD = 1 / 100;

/** A patch comes in tens of thousands of slivers, which would be slow to draw for every key. */
export function lighterMarker(marker: Marker): Marker {
  const { faces, box } = marker;
  if (!faces) return marker;
  const perCube = 1 / (WELD * radiusOf(box));
  const [cubes, firstCorners, kept] = [new TripleSet(1 << 12), [] as number[], new FloatList()];
  const firstInCubeOf = (at: number): number => {
    const along = (axis: number): number => Math.round((faces[at + axis] - faces[axis]) * perCube) | 0;
    const cube = cubes.numberOf(along(0), along(1), along(2));
    firstCorners[cube] ??= at;
    return firstCorners[cube];
  };
  for (let at = 0; at < faces.length; at += 9) {
    const cubesBefore = firstCorners.length;
    const corners = [firstInCubeOf(at), firstInCubeOf(at + 3), firstInCubeOf(at + 6)];
    // A flattened triangle stays if it reaches a new cube, or a patch thinner than one would vanish.
    if (new Set(corners).size < 3 && firstCorners.length === cubesBefore) continue;
    for (const corner of corners) kept.push3(faces[corner], faces[corner + 1], faces[corner + 2]);
  }
  return { ...marker, faces: kept.values() };
}
