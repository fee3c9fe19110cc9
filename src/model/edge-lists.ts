// The edges that the styles draw, each as one of its half-edges.
import { IndexList } from "./lists.js";
import { BRANCHING, DIAGONAL, type Model, OPEN, perModel, SHARP, TWISTED } from "./model.js";

const flaggedEdgesOf = perModel(({ edgeFlags }): { sharp: Uint32Array; twisted: Uint32Array } => {
  const [sharp, twisted] = [new IndexList(), new IndexList()];
  for (let halfEdge = 0; halfEdge < edgeFlags.length; halfEdge++) {
    const flags = edgeFlags[halfEdge];
    if (flags & (SHARP | TWISTED)) (flags & SHARP ? sharp : twisted).push(halfEdge);
  }
  return { sharp: sharp.values(), twisted: twisted.values() };
});

/** Creases, boundaries, and where more than two faces meet. */
export const sharpEdgesOf = (model: Model): Uint32Array => flaggedEdgesOf(model).sharp;

/** Every edge that the file has, so none of the diagonals that made triangles of its polygons. */
export function polygonSidesOf({ twins, edgeFlags }: Model): Uint32Array {
  const found = new IndexList(twins.length >> 1);
  for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
    const twin = twins[halfEdge];
    const leads = twin > halfEdge || twin === OPEN || twin === BRANCHING;
    if (leads && !(edgeFlags[halfEdge] & DIAGONAL)) found.push(halfEdge);
  }
  return found.values();
}

/**
 * The smooth edges whose two faces lie to one side of them on the screen, and so run opposite ways there.
 * `facing` is 1, 0 or -1 for each triangle; an edge is found from its face with the higher number.
 */
export function silhouettesOf(model: Model, facing: Int8Array): Uint32Array {
  const { twins, edgeFlags } = model;
  const found = new IndexList();
  for (let triangle = 0; triangle < facing.length; triangle++) {
    const own = facing[triangle];
    if (own < 0) continue;
    for (let halfEdge = 3 * triangle; halfEdge < 3 * triangle + 3; halfEdge++) {
      const twin = twins[halfEdge];
      if (twin >= 0 && facing[(twin / 3) | 0] < own && !(edgeFlags[Math.min(halfEdge, twin)] & (SHARP | TWISTED)))
        found.push(halfEdge);
    }
  }
  // Across a twisted edge it is the other way round.
  for (const halfEdge of flaggedEdgesOf(model).twisted) {
    if (facing[(halfEdge / 3) | 0] !== -facing[(twins[halfEdge] / 3) | 0]) found.push(halfEdge);
  }
  return found.values();
}
