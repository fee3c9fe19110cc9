import type { Matrix } from "../geometry/matrix.js";
import type { CellMesh } from "../mesh/cells/cell-mesh.js";
import { type Creases, findCreases } from "../mesh/creases.js";
import type { Mesh, Solid } from "../mesh/mesh.js";
import { meetingsOf } from "../space/meetings.js";
import type { Origin } from "./parts/assembly.js";
import type { Texture } from "./textures.js";

/** All that drawing and picking need of a solid. */
export interface Surface extends Mesh, Creases, Pick<Solid, "box" | "twins"> {
  /** The lines where bodies pass through each other: x, y, z of one end and then of the other. */
  meetings: Float64Array;
  /** The colour of each owner, where a corner has none of its own. */
  palette: Uint32Array;
  textures: (Texture | null)[];
  /** It is a simplified copy, which has the creases of the true surface as lines. */
  isCoarse?: boolean;
  /** The solid cells that it is the outside of, each mesh of them with its place. */
  volumes?: { cells: CellMesh; matrix: Matrix }[];
  aspect?: Origin["aspect"];
}

/** Whether a mesh is a point cloud, in spite of any faces or lines that it has. */
export const isMostlyPoints = ({ points, triangles, lines }: Mesh): boolean =>
  points.length > triangles.length / 3 + lines.length / 2;

/** A solid with its creases found. Only one that will be drawn needs the lines where its bodies meet. */
export function surfaceOf(
  solid: Solid,
  paint: Pick<Surface, "palette" | "textures" | "volumes" | "aspect">,
  isDrawn = true,
): Surface {
  const { shells, shellOf, flaws, ...mesh } = solid;
  const meetings = isDrawn ? meetingsOf(solid) : new Float64Array();
  return { ...mesh, ...findCreases(solid, solid.twins), meetings, ...paint };
}
