// A scan's bumps make scraps of crease and silhouette all over it. Where light shows the surface, they are only noise.

import { once } from "../../base/memo.js";
import { DisjointSets } from "../../geometry/mesh/disjoint-sets.js";
import { countingTo, indicesOf, picked } from "../../geometry/mesh/lists.js";
import { nextInTriangle } from "../../geometry/mesh/mesh.js";
import { PLAIN_CONTOUR } from "../coloured-layers.js";
import type { Surface } from "../figure/surface.js";
import type { Fill } from "../picture.js";
import type { Sorted } from "./strokes.js";

/** In dots. Lines that touch no others, and light no more than this, are a speck. */
const LARGEST_SPECK = 9;
/** A designed part's creases meet at corners. A scan has at least this many loose ends for each. */
const LOOSE_ENDS_A_CREASE = 0.04;

/** Whether short lines on a surface are accidents of its mesh. On a designed part they are its small features. */
export const isRough = once(({ sharpEdges, triangles, positions, lines, isCoarse }: Surface): boolean => {
  if (lines.length > 0 && !isCoarse) return false;
  const degrees = new Uint8Array(positions.length / 3);
  const ends = new Uint32Array(lines.length + 2 * sharpEdges.length);
  ends.set(lines);
  for (const [i, edge] of sharpEdges.entries()) {
    ends[lines.length + 2 * i] = triangles[edge];
    ends[lines.length + 2 * i + 1] = triangles[nextInTriangle(edge)];
  }
  for (const vertex of ends) degrees[vertex]++;
  return ends.filter((vertex) => degrees[vertex] === 1).length >= (LOOSE_ENDS_A_CREASE * ends.length) / 2;
});

/** Leaves out the specks that have surface all round them. One that stands against the ground is something small. */
export function withoutSpecks(sorted: Sorted, { frame, columns, rows, colours: surface }: Fill): Sorted {
  const { visible, colours } = sorted;
  // A margin of one dot saves testing for the frame's edges.
  const width = Math.ceil(frame.width) + 4;
  const isLit = new Uint8Array(width * (Math.ceil(frame.height) + 4));
  const dotAt = (at: number, share: number): number =>
    Math.round(visible[at + 1] + share * (visible[at + 3] - visible[at + 1]) - frame.y + 2) * width +
    Math.round(visible[at] + share * (visible[at + 2] - visible[at]) - frame.x + 2);
  for (let at = 0; at < visible.length; at += 6) {
    const span = visible[at + 5] - visible[at + 4];
    const steps = Math.ceil(span * Math.hypot(visible[at + 2] - visible[at], visible[at + 3] - visible[at + 1])) || 1;
    for (let step = 0; step <= steps; step++) isLit[dotAt(at, visible[at + 4] + (span * step) / steps)] = 1;
  }
  const lit = indicesOf(isLit, 1);
  const touching = new DisjointSets(isLit.length);
  for (const dot of lit)
    for (const step of [1, width - 1, width, width + 1]) if (isLit[dot + step]) touching.merge(dot, dot + step);

  const hasSurface = (dot: number): boolean => {
    const column = Math.floor((((dot % width) - 1.5) * columns) / frame.width);
    return surface[Math.floor(((Math.floor(dot / width) - 1.5) * rows) / frame.height) * columns + column] > 0;
  };
  const weights = new Uint32Array(isLit.length);
  for (const dot of lit)
    weights[touching.find(dot)] += [-1, 1, -width, width].every((step) => hasSurface(dot + step))
      ? 1
      : LARGEST_SPECK + 1;
  const kept = countingTo(visible.length / 6).filter(
    (stroke) =>
      (colours?.[stroke] ?? 0) > PLAIN_CONTOUR ||
      weights[touching.find(dotAt(6 * stroke, visible[6 * stroke + 4]))] > LARGEST_SPECK,
  );
  return { ...sorted, visible: picked(visible, kept, 6), colours: colours && picked(colours, kept, 1) };
}
