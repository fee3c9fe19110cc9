import { boxAround } from "../../geometry/box.js";
import { transform, transposed } from "../../geometry/matrix.js";
import { onceFor } from "../../memo.js";
import { linkEdges } from "../../mesh/adjacency.js";
import { sliceOfCells } from "../../mesh/cells/slice.js";
import { joinedMeshes } from "../../mesh/join.js";
import type { Cut } from "../queries/section.js";
import { keptSide } from "../queries/section.js";
import type { Surface } from "../surface.js";

/** The face that a cut makes in a surface's volumes, with the fields that are there. Null if it has no volumes. */
export const insideOf = onceFor(({ volumes = [], palette }: Surface, cut: Cut): Surface | null => {
  if (volumes.length === 0) return null;
  const slices = volumes.map(({ cells, matrix }) => {
    // The plane in the volume's own coordinates.
    const [a, b, c, e] = keptSide(cut);
    return { mesh: sliceOfCells(cells, transform(transposed(matrix), [a, b, c], e)), matrix };
  });
  const mesh = joinedMeshes(slices);
  const none = new Uint32Array();
  const edges = { sharpEdges: none, twistedEdges: none, slivers: none, meetings: new Float64Array() };
  return { ...mesh, ...edges, twins: linkEdges(mesh).twins, box: boxAround(mesh.positions), palette, textures: [] };
}, 2);
