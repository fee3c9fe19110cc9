// A wall may run on past its hole as an open cove, such as the groove between two clips. That stretch is no hole.

import { radians } from "../../base/arithmetic.js";
import { coverageOf, LEAST_COVERAGE } from "./angles.js";
import { type Bore, heightsOf, WIDEST_BREAK } from "./bores.js";
import type { LinkedMesh } from "./valleys.js";
import { areaOfPatch } from "./walls.js";

/** A wall is judged at so many heights. */
const SLICES = 64;

/** The stretches of a bore that are left between its long coves. */
export function withoutCoves(mesh: LinkedMesh, bore: Bore): Bore[] {
  const { low, high, radius, walls, coverage } = bore;
  const longest = 2 * WIDEST_BREAK * radius;
  const triangles = walls.flatMap((wall) => wall.triangles);
  const lacking = radians(coverage) * radius * (high - low) - areaOfPatch(mesh, triangles);
  if (high - low <= longest || lacking < (radians(coverage - LEAST_COVERAGE) * radius * longest) / 2) return [bore];
  const spans = triangles.map((triangle) => ({ triangle, ...heightsOf(mesh, bore, [triangle]) }));
  const step = (high - low) / SLICES;
  const stretches: Pick<Bore, "low" | "high">[] = [];
  for (let height = low + step / 2; height < high; height += step) {
    const there = spans.filter((span) => span.low <= height && height <= span.high);
    // The wall goes far enough round for as long as its longest triangles do so together.
    const reachOf = (end: "low" | "high", way: number): number => {
      const ends = there.map((span) => span[end]).sort((a, b) => way * (b - a));
      return ends[
        sortedIndex(ends, (level) => {
          const reaching = there.filter((span) => way * span[end] >= way * level);
          return (
            coverageOf(
              mesh,
              bore,
              reaching.map(({ triangle }) => triangle),
            ) > LEAST_COVERAGE
          );
        })
      ];
    };
    const [from, to] = [reachOf("low", -1), reachOf("high", 1)];
    if (from === undefined) continue;
    const last = stretches.at(-1);
    if (last && from - last.high <= longest) last.high = Math.max(last.high, to);
    else stretches.push({ low: from, high: to });
  }
  if (stretches.length === 0) return [bore];
  // A short cove at an end may be the slant of the face.
  const [first, last] = [stretches[0], stretches[stretches.length - 1]];
  if (first.low - low <= longest) first.low = low;
  if (high - last.high <= longest) last.high = high;
  if (first.low === low && first.high === high) return [bore];
  return stretches.map((stretch) => {
    const own = new Set(
      spans.flatMap((span) => (span.low < stretch.high && span.high > stretch.low ? span.triangle : [])),
    );
    const cut = walls.map((wall) => ({ ...wall, triangles: wall.triangles.filter(own.has, own) }));
    return { ...bore, ...stretch, walls: cut.filter((wall) => wall.triangles.length > 0) };
  });
}

/** The first of some items that passes a test, which all the later ones pass too. It is their count if none does. */
function sortedIndex(items: number[], passes: (item: number) => boolean): number {
  let [from, to] = [0, items.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (passes(items[middle])) to = middle;
    else from = middle + 1;
  }
  return from;
}
