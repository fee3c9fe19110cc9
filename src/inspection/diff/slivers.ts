// A finely divided cylinder has a great many long triangles side by side. Cutting them all up would give tens of
// millions of pieces, so some stand for their neighbours.

import type { Vec3 } from "../../geometry/vector.js";
import { TripleSet } from "../../mesh/triple-set.js";
import { cubeOf } from "../clusters.js";
import type { Piece } from "./pieces.js";

/** Gives one number to the triangles whose corners are in the same cubes of a grid. */
function numbering(side: number): (corners: Vec3[]) => number {
  const [cubes, kinds] = [new TripleSet(1 << 12), new TripleSet(1 << 12)];
  return (corners) =>
    kinds.numberOf(cubeOf(cubes, corners[0], side), cubeOf(cubes, corners[1], side), cubeOf(cubes, corners[2], side));
}

/** The pieces' area, with all that they stand for. */
const weightOf = (pieces: Piece[]): number => pieces.reduce((sum, piece) => sum + piece.weight * piece.area(), 0);

/** Keeps one of the triangles that are within a grain of each other, and gives it their weight. */
export class Slivers {
  private readonly kindOf: (corners: Vec3[]) => number;
  private readonly kept: Piece[] = [];
  private readonly areas: number[] = [];
  private readonly totals: number[] = [];

  constructor(grain: number) {
    this.kindOf = numbering(grain);
  }

  add(piece: Piece): void {
    const { kept, areas, totals } = this;
    const kind = this.kindOf(piece.corners);
    const area = piece.area();
    totals[kind] = (totals[kind] ?? 0) + area;
    // One with next to no area has no normal to trust.
    if (area <= 2 * areas[kind]) return;
    kept[kind] = piece;
    areas[kind] = area;
  }

  /** Those that were kept, gathered again by a coarser grid. */
  bundles(side: number): Piece[][] {
    const bundleOf = numbering(side);
    const bundles: Piece[][] = [];
    for (const [kind, piece] of this.kept.entries()) {
      piece.weight = this.totals[kind] / this.areas[kind] || 1;
      const bundle = bundleOf(piece.corners);
      bundles[bundle] ??= [];
      bundles[bundle].push(piece);
    }
    return bundles;
  }
}

/** About so large a share of a bundle, evenly spread and given the weight of all of it; and then the others. */
export function sampled(bundle: Piece[], share: number): [Piece[], Piece[]] {
  const every = bundle.length / Math.ceil(share * bundle.length);
  if (every === 1) return [bundle, []];
  const isChosen = (i: number): boolean => Math.floor(i / every) > Math.floor((i - 1) / every);
  const chosen = bundle.filter((_, i) => isChosen(i));
  const factor = weightOf(bundle) / weightOf(chosen);
  for (const piece of chosen) piece.weight *= Number.isFinite(factor) ? factor : 1;
  return [chosen, bundle.filter((_, i) => !isChosen(i))];
}
