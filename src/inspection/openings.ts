import { clamp } from "../base/arithmetic.js";
import { millimetresIn } from "../base/text/units.js";
import { boxAround, grown, radiusOf } from "../geometry/box.js";
import { DisjointSets } from "../geometry/mesh/disjoint-sets.js";
import { endsOf } from "../geometry/mesh/faces.js";
import { indicesOf, listUnder } from "../geometry/mesh/lists.js";
import { nextInTriangle, OPEN, type Solid, triangleOf } from "../geometry/mesh/mesh.js";
import { BoxTree, touching } from "../geometry/space/box-tree.js";
import type { Segment } from "../geometry/space/tracer.js";
import { between, distance, nearestOnSegment } from "../geometry/vector.js";
import type { Measured } from "../model/parts/units.js";

/** In millimetres. Slicers close an opening that is narrower than this. */
const CRACK = 0.05;
/** The model may be in another unit, so the width stays between these shares of its radius. */
const LEAST_CRACK_SHARE = 2e-4;
const MOST_CRACK_SHARE = 2e-3;
/** A crack is narrower than this share of its edge's length too. */
const CRACK_OF_EDGE = 0.05;

export const widestCrackIn = ({ box, unit }: Measured): number =>
  clamp(CRACK / millimetresIn(unit), LEAST_CRACK_SHARE * radiusOf(box), MOST_CRACK_SHARE * radiusOf(box));

/** The loops of open edges in some shells: those round a gap, and those with another edge close along them. */
export function openingsOf(
  solid: Solid,
  widest: number,
  isJudged: (shell: number) => boolean,
): Record<"gaps" | "cracks", Segment[][]> {
  const { triangles, positions, twins, shellOf } = solid;
  const open = indicesOf(twins, OPEN).filter((halfEdge) => isJudged(shellOf[triangleOf(halfEdge)]));
  if (open.length === 0) return { gaps: [], cracks: [] };
  const edges = Array.from(open, (halfEdge) => endsOf(solid, halfEdge));
  const tree = BoxTree.around(edges.map((ends) => ({ box: boxAround(ends.flat()) })));
  const hasPartner = (edge: number): boolean => {
    const middle = between(...edges[edge], 0.5);
    const reach = Math.min(widest, CRACK_OF_EDGE * distance(...edges[edge]));
    let found = false;
    tree.search(touching(grown({ min: middle, max: middle }, reach)), (other) => {
      found ||= other !== edge && distance(middle, nearestOnSegment(middle, ...edges[other])) <= reach;
    });
    return found;
  };

  const loops = new DisjointSets(positions.length / 3);
  for (const halfEdge of open) loops.merge(triangles[halfEdge], triangles[nextInTriangle(halfEdge)]);
  const members = new Map<number, number[]>();
  for (const [edge, halfEdge] of open.entries()) listUnder(members, loops.find(triangles[halfEdge]), edge);
  const found = { gaps: [] as Segment[][], cracks: [] as Segment[][] };
  for (const loop of members.values()) {
    // The short ends of a slit have no partner.
    const isCrack =
      loop.some(hasPartner) && loop.every((edge) => distance(...edges[edge]) <= widest || hasPartner(edge));
    found[isCrack ? "cracks" : "gaps"].push(loop.map((edge) => edges[edge]));
  }
  return found;
}
