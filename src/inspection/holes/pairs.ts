// Which hole of one version of a part is which hole of the next.

import { radians } from "../../base/arithmetic.js";
import { grown } from "../../geometry/box.js";
import { BoxTree, touching } from "../../geometry/space/box-tree.js";
import { dot, length, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import type { Hole } from "./hole.js";

/** One of the two is null for a hole that came or went. */
export interface HolePair {
  old: Hole | null;
  new: Hole | null;
}

/** The cosine of 1°, within which two holes run the same way. */
const PARALLEL = Math.cos(radians(1));
/** In diameters. A hole farther than this from where one was is another hole. */
const FARTHEST_MOVE = 3;

/** How far a hole's axis has moved sideways. */
export function shiftOf(old: Hole, now: Hole): Vec3 {
  const way = subtract(now.centre, old.centre);
  return subtract(way, scaled(now.axis, dot(way, now.axis)));
}

const differ = (old: Hole, now: Hole, floor: number): boolean =>
  Math.max(
    Math.abs(old.diameter - now.diameter) / 2,
    Math.abs((old.length ?? 0) - (now.length ?? 0)) / 2,
    length(shiftOf(old, now)),
    old.through && now.through ? 0 : Math.abs(old.depth - now.depth),
  ) > floor;

/** Pairs the likest first. A hole may have moved, or have another size or floor where it was, but not both by much. */
export function changedHoles(olds: Hole[], nows: Hole[], floor: number): HolePair[] {
  const tree = BoxTree.around(nows.map(({ centre }) => ({ box: { min: centre, max: centre } })));
  const pairs: { old: Hole; now: Hole; cost: number }[] = [];
  for (const old of olds) {
    tree.search(
      touching(grown({ min: old.centre, max: old.centre }, FARTHEST_MOVE * old.diameter + old.depth)),
      (i) => {
        const now = nows[i];
        const growth = Math.abs(now.diameter - old.diameter) / Math.max(now.diameter, old.diameter);
        const shift = length(shiftOf(old, now)) / old.diameter;
        const isLevel = Math.abs(dot(subtract(now.centre, old.centre), now.axis)) < (old.depth + now.depth) / 2;
        if (
          Math.abs(dot(old.axis, now.axis)) > PARALLEL &&
          isLevel &&
          shift <= FARTHEST_MOVE &&
          (shift < 0.5 ? growth < 0.5 : growth < 0.1 && old.through === now.through)
        )
          pairs.push({ old, now, cost: shift + growth });
      },
    );
  }
  const unpaired = new Set([...olds, ...nows]);
  const paired = pairs
    .sort((a, b) => a.cost - b.cost)
    .filter(({ old, now }) => unpaired.has(old) && unpaired.has(now) && unpaired.delete(old) && unpaired.delete(now));
  return [
    ...paired.filter(({ old, now }) => differ(old, now, floor)).map(({ old, now }) => ({ old, new: now })),
    ...nows.flatMap((now) => (unpaired.has(now) ? [{ old: null, new: now }] : [])),
    ...olds.flatMap((old) => (unpaired.has(old) ? [{ old, new: null }] : [])),
  ];
}
