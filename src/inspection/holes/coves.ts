// A wall may run on past its hole as an open cove, such as the groove between two clips. That stretch is no hole.

import { angleAbout, degreesOf, LEAST_COVERAGE } from "./angles.js";
import { type Bore, heightsOf, WIDEST_BREAK } from "./bores.js";
import type { LinkedMesh } from "./valleys.js";

type Stretch = Pick<Bore, "low" | "high">;

/** The stretches of a bore that are left between its long coves. */
export function withoutCoves(mesh: LinkedMesh, bore: Bore): Bore[] {
  const { low, high, radius, walls } = bore;
  const longest = 2 * WIDEST_BREAK * radius;
  const stretches = high - low > longest ? closedStretchesOf(mesh, bore, longest) : [];
  if (stretches.length === 0) return [bore];
  // A short cove at an end may be the slant of the face.
  const [first, last] = [stretches[0], stretches[stretches.length - 1]];
  if (first.low - low <= longest) first.low = low;
  if (high - last.high <= longest) last.high = high;
  if (first.low === low && first.high === high) return [bore];
  return stretches.map((stretch) => {
    const isAlong = (triangle: number): boolean => {
      const own = heightsOf(mesh, bore, [triangle]);
      return own.low < stretch.high && own.high > stretch.low;
    };
    const cut = walls.map((wall) => ({ ...wall, triangles: wall.triangles.filter(isAlong) }));
    return { ...bore, ...stretch, walls: cut.filter(({ triangles }) => triangles.length > 0) };
  });
}

/** Where a bore's walls go far enough round for a hole, found by a sweep along it. Gaps up to a length are passed over. */
function closedStretchesOf(mesh: LinkedMesh, bore: Bore, longestGap: number): Stretch[] {
  const angleOf = angleAbout(bore);
  const events = bore.walls
    .flatMap(({ triangles }) => triangles)
    .flatMap((triangle) => {
      const { low, high } = heightsOf(mesh, bore, [triangle]);
      const degrees = degreesOf(mesh, angleOf, triangle);
      return [
        { height: low, change: 1, degrees },
        { height: high, change: -1, degrees },
      ];
    })
    .sort((a, b) => a.height - b.height);
  const counts = new Int32Array(360);
  const stretches: Stretch[] = [];
  let coverage = 0;
  for (const [i, { height, change, degrees }] of events.entries()) {
    for (const degree of degrees) {
      coverage += Math.sign(counts[degree] + change) - Math.sign(counts[degree]);
      counts[degree] += change;
    }
    if (coverage <= LEAST_COVERAGE) continue;
    const last = stretches.at(-1);
    const high = events[i + 1].height;
    if (last && height - last.high <= longestGap) last.high = high;
    else if (high > height) stretches.push({ low: height, high });
  }
  return stretches;
}
