import type { Mesh } from "../../mesh/mesh.js";

/** A depth camera sees no farther to the side than this times the depth. */
const WIDEST_VIEW = 2;

/** Whether all points lie before a camera at the origin that looks along z, as a depth camera's do. Its y is down. */
export function isBeforeCamera({ positions }: Mesh): boolean {
  for (let at = 0; at < positions.length; at += 3)
    if (Math.max(Math.abs(positions[at]), Math.abs(positions[at + 1])) > WIDEST_VIEW * positions[at + 2]) return false;
  return true;
}
