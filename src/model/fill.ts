import { type Axis, between, otherAxes, type Vec3 } from "../geometry/vector.js";
import type { Segment } from "./section.js";

/** Where a loop crosses a line: how far along the line, and +1 or -1 for the way it crosses. */
export interface Crossing {
  along: number;
  turn: number;
}

/** The stretches of a line that are in material, by the non-zero rule, so that overlapping bodies merge. */
export function solidStretches<Found extends Crossing>(crossings: Found[]): [Found, Found][] {
  const stretches: [Found, Found][] = [];
  let [winding, start] = [0, crossings[0]];
  for (const crossing of crossings.sort((a, b) => a.along - b.along)) {
    if (winding === 0) start = crossing;
    winding += crossing.turn;
    if (winding === 0) stretches.push([start, crossing]);
  }
  return stretches;
}

/**
 * Covers the inside of loops across an axis with triangles, nine numbers each. A sweep makes a trapezium for as
 * long as the same two segments bound a stretch, which needs no telling of holes from outlines.
 */
export function fillLoops(loops: Segment[], axis: Axis): Float64Array {
  const [across, up] = otherAxes(axis);
  const sides = loops
    .filter(([from, to]) => from[up] !== to[up])
    .map(([from, to], id) =>
      from[up] < to[up] ? { id, low: from, high: to, turn: 1 } : { id, low: to, high: from, turn: -1 },
    )
    .sort((a, b) => b.low[up] - a.low[up]);
  type Side = (typeof sides)[number];
  const pointAt = ({ low, high }: Side, level: number): Vec3 =>
    between(low, high, (level - low[up]) / (high[up] - low[up]));
  const alongAt = ({ low, high }: Side, level: number): number =>
    low[across] + ((high[across] - low[across]) * (level - low[up])) / (high[up] - low[up]);
  const levels = [...new Set(sides.flatMap(({ low, high }) => [low[up], high[up]]))].sort((a, b) => a - b);

  const corners: number[] = [];
  const sideCount = sides.length;
  let active: Side[] = [];
  let growing = new Map<number, { left: Side; right: Side; bottom: number }>();
  for (const [i, level] of levels.entries()) {
    active = active.filter(({ high }) => high[up] > level);
    while (sides.at(-1)?.low[up] === level) active.push(sides.pop() as Side);
    const middle = (level + levels[i + 1]) / 2;
    const crossings = active.map((side) => ({ side, along: alongAt(side, middle), turn: side.turn }));
    const ended = growing;
    growing = new Map();
    for (const [{ side: left }, { side: right }] of solidStretches(crossings)) {
      const key = left.id * sideCount + right.id;
      growing.set(key, ended.get(key) ?? { left, right, bottom: level });
      ended.delete(key);
    }
    for (const { left, right, bottom } of ended.values()) {
      const [a, b, c, d] = [pointAt(left, bottom), pointAt(right, bottom), pointAt(right, level), pointAt(left, level)];
      corners.push(...a, ...b, ...c, ...a, ...c, ...d);
    }
  }
  return Float64Array.from(corners);
}
