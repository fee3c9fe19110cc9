// Which hole of one version of a part is which hole of the next.

import { radians } from "../../base/arithmetic.js";
import { grown } from "../../geometry/box.js";
import { BoxTree, touching } from "../../geometry/space/box-tree.js";
import { dot, length, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import type { Hole } from "./hole.js";
import { OUT_OF_ROUND } from "./walls.js";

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

/** How far a hole's wall has moved, at the most. */
export const wallShiftOf = (old: Hole, now: Hole): number =>
  Math.abs(old.diameter - now.diameter) / 2 + length(shiftOf(old, now));

/** How much wider or narrower a countersink is. It is measured across facets, so a slight difference is none. */
export function countersinkChangeOf({ countersink: old }: Hole, { countersink: now }: Hole): number {
  const change = old && now ? Math.abs(now - old) : 0;
  return change > OUT_OF_ROUND * (old ?? 0) ? change : 0;
}

function changeOf({ old, new: now }: HolePair): number {
  if (!old || !now) return ((old ?? now) as Hole).diameter / 2;
  return Math.max(
    Math.abs(old.diameter - now.diameter) / 2,
    Math.abs((old.length ?? 0) - (now.length ?? 0)) / 2,
    countersinkChangeOf(old, now) / 2,
    length(shiftOf(old, now)),
    old.through && now.through ? 0 : Math.abs(old.depth - now.depth),
  );
}

/** Null for two holes that cannot be one. A hole may have moved, or have another size or floor where it was, but not both by much. */
function unlikenessOf(old: Hole, now: Hole): number | null {
  const growth = Math.abs(now.diameter - old.diameter) / Math.max(now.diameter, old.diameter);
  const shift = length(shiftOf(old, now)) / old.diameter;
  const isLevel = Math.abs(dot(subtract(now.centre, old.centre), now.axis)) < (old.depth + now.depth) / 2;
  const isInLine = shift < 0.5;
  const isAlike = growth < 0.1 && old.through === now.through;
  if (Math.abs(dot(old.axis, now.axis)) <= PARALLEL || shift > FARTHEST_MOVE) return null;
  const mayGrow = isInLine && (old.length === null) === (now.length === null);
  // A bore that gives way to its own counterbore has not grown.
  const mostGrowth = old.through === now.through ? 0.5 : 0.25;
  if (isLevel) return (mayGrow ? growth < mostGrowth : isAlike) ? shift + growth : null;
  // A hole goes along its axis with the face that it is in.
  return isInLine && isAlike ? FARTHEST_MOVE + shift + growth : null;
}

/** The holes that differ, with the largest change first. The likest are paired first. */
export function changedHoles(olds: Hole[], nows: Hole[], floor: number): HolePair[] {
  const tree = BoxTree.around(nows.map(({ centre }) => ({ box: { min: centre, max: centre } })));
  const pairs: { old: Hole; now: Hole; cost: number }[] = [];
  for (const old of olds) {
    tree.search(
      touching(grown({ min: old.centre, max: old.centre }, FARTHEST_MOVE * old.diameter + old.depth)),
      (i) => {
        const cost = unlikenessOf(old, nows[i]);
        if (cost !== null) pairs.push({ old, now: nows[i], cost });
      },
    );
  }
  const unpaired = new Set([...olds, ...nows]);
  const paired = pairs
    .sort((a, b) => a.cost - b.cost)
    .filter(({ old, now }) => unpaired.has(old) && unpaired.has(now) && unpaired.delete(old) && unpaired.delete(now));
  return [
    ...paired.map(({ old, now }) => ({ old, new: now })).filter((pair) => changeOf(pair) > floor),
    ...nows.flatMap((now) => (unpaired.has(now) ? [{ old: null, new: now }] : [])),
    ...olds.flatMap((old) => (unpaired.has(old) ? [{ old, new: null }] : [])),
  ].sort((a, b) => Math.round(changeOf(b) / floor) - Math.round(changeOf(a) / floor));
}
