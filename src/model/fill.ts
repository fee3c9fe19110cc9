import { alongAxis, otherAxes, type Vec2 } from "../geometry/vector.js";
import type { Cut, Segment } from "./section.js";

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

/** A segment that is not level, in the plane's own two coordinates. */
class Side {
  readonly low: Vec2;
  readonly high: Vec2;
  readonly turn: number;

  constructor(
    readonly id: number,
    from: Vec2,
    to: Vec2,
  ) {
    [this.low, this.high, this.turn] = from[1] < to[1] ? [from, to, 1] : [to, from, -1];
  }

  at(level: number): number {
    const { low, high } = this;
    return low[0] + ((high[0] - low[0]) * (level - low[1])) / (high[1] - low[1]);
  }
}

/**
 * Covers the inside of loops across an axis with triangles, nine numbers each. A sweep makes a trapezium for as
 * long as the same two sides bound a stretch, which needs no telling of holes from outlines.
 */
export function fillLoops(loops: Segment[], { axis, at }: Cut): Float64Array {
  const [across, up] = otherAxes(axis);
  const waiting = loops
    .filter(([from, to]) => from[up] !== to[up])
    .map(([from, to], id) => new Side(id, [from[across], from[up]], [to[across], to[up]]))
    .sort((a, b) => b.low[1] - a.low[1]);
  const levels = [...new Set(waiting.flatMap(({ low, high }) => [low[1], high[1]]))].sort((a, b) => b - a);
  const cornerOn = (side: Side, level: number): number[] =>
    alongAxis(axis, at).with(across, side.at(level)).with(up, level);

  const corners: number[] = [];
  let active: Side[] = [];
  let growing = new Map<number, { left: Side; right: Side; bottom: number }>();
  for (let level = levels.pop(); level !== undefined; level = levels.pop()) {
    const bottom = level;
    active = active.filter(({ high }) => high[1] > bottom);
    while (waiting.at(-1)?.low[1] === level) active.push(waiting.pop() as Side);
    const ended = growing;
    growing = new Map();
    for (const [{ side: left }, { side: right }] of solidStretches(crossingsAbove(level, levels, active))) {
      const key = left.id * loops.length + right.id;
      growing.set(key, ended.get(key) ?? { left, right, bottom });
      ended.delete(key);
    }
    for (const { left, right, bottom: start } of ended.values()) {
      const [a, b, c, d] = [
        cornerOn(left, start),
        cornerOn(right, start),
        cornerOn(right, level),
        cornerOn(left, level),
      ];
      corners.push(...a, ...b, ...c, ...a, ...c, ...d);
    }
  }
  return Float64Array.from(corners);
}

/** The sides in their order up to the next level. Where overlapping bodies make two of them cross, that is a new level. */
function crossingsAbove(bottom: number, levels: number[], active: Side[]): (Crossing & { side: Side })[] {
  for (;;) {
    const top = levels[levels.length - 1];
    const crossings = active
      .map((side) => ({ side, along: side.at((bottom + top) / 2), turn: side.turn }))
      .sort((a, b) => a.along - b.along);
    let lowest = top;
    for (let i = 1; i < crossings.length; i++) {
      const [below, above] = [bottom, top].map(
        (level) => crossings[i].side.at(level) - crossings[i - 1].side.at(level),
      );
      const meeting = bottom + ((top - bottom) * below) / (below - above);
      const noise = 1e-9 * (Math.abs(crossings[i].along) + top - bottom);
      if (below * above < 0 && Math.min(Math.abs(below), Math.abs(above)) > noise && meeting > bottom)
        lowest = Math.min(lowest, meeting);
    }
    if (!(lowest < top)) return crossings;
    levels.push(lowest);
  }
}
