import { radiusOf } from "../../geometry/box.js";
import { pointOf } from "../../geometry/vector.js";
import { cubeOf } from "../../inspection/clusters.js";
import type { Marker } from "../../inspection/marker.js";
import { FloatList } from "../../mesh/lists.js";
import { TripleSet } from "../../mesh/triple-set.js";

/** Corners that share a cube of this side, in radii of their patch, are one. */
const WELD = 1 / 100;

/**
 * A marker with its patch simplified. A patch may have tens of thousands of slivers, which would be slow to draw for
 * every key.
 */
export function lighterMarker(marker: Marker): Marker {
  const { faces, box } = marker;
  if (!faces) return marker;
  const side = WELD * radiusOf(box);
  const [cubes, firstCorners, kept] = [new TripleSet(1 << 12), [] as number[], new FloatList()];
  const firstInCubeOf = (at: number): number => {
    const cube = cubeOf(cubes, pointOf(faces, at / 3), side);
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
