import type { Plane } from "../geometry/plane.js";
import { type Axis, alongAxis, between, pointOf, type Vec3 } from "../geometry/vector.js";
import { fillLoops } from "./fill.js";
import { type Model, perModelAnd } from "./model.js";

/** A cutting plane across an axis, and which side of it stays. */
export interface Cut {
  axis: Axis;
  at: number;
  keep: "below" | "above";
}

export type Segment = [Vec3, Vec3];

export interface Section {
  /** Where the plane meets the surface. */
  contour: Segment[];
  /** The part of the contour that closes into loops, and so has material inside. */
  loops: Segment[];
  /** The cut face: nine numbers a triangle. */
  cap: Float64Array;
}

/** Positive on the side that stays. What lies exactly in the plane goes, and the cut face takes its place. */
export function keptSide({ axis, at, keep }: Cut): Plane {
  const sign = keep === "above" ? 1 : -1;
  return [...alongAxis(axis, sign), -sign * at];
}

export const sectionOf = perModelAnd((model: Model, cut: Cut): Section => {
  const contour = contourOf(model, cut);
  const loops = withoutLooseEnds(contour);
  return { contour, loops, cap: fillLoops(loops, cut) };
});

/** Each segment follows its triangle's winding, so that holes run against the loop round them. */
function contourOf({ positions, triangles }: Model, { axis, at, keep }: Cut): Segment[] {
  const sign = keep === "above" ? 1 : -1;
  const stays = new Uint8Array(positions.length / 3);
  for (let vertex = 0; vertex < stays.length; vertex++)
    stays[vertex] = sign * (positions[3 * vertex + axis] - at) > 0 ? 1 : 0;
  // Always from the end that goes, so that both faces of an edge get the very same point.
  const crossing = (gone: number, kept: number): Vec3 => {
    const [from, to] = [pointOf(positions, gone), pointOf(positions, kept)];
    return between(from, to, (at - from[axis]) / (to[axis] - from[axis])).with(axis, at) as Vec3;
  };

  const contour: Segment[] = [];
  for (let first = 0; first < triangles.length; first += 3) {
    const staying = stays[triangles[first]] + stays[triangles[first + 1]] + stays[triangles[first + 2]];
    if (staying === 0 || staying === 3) continue;
    const ends: Vec3[] = [];
    for (let side = 0; side < 3; side++) {
      const [from, to] = [triangles[first + side], triangles[first + ((side + 1) % 3)]];
      if (stays[from] > stays[to]) ends[0] = crossing(to, from);
      if (stays[from] < stays[to]) ends[1] = crossing(from, to);
    }
    if (ends[0].some((value, i) => value !== ends[1][i])) contour.push([ends[0], ends[1]]);
  }
  return contour;
}

/** An open surface has no inside: its contour is unravelled from the loose ends. */
function withoutLooseEnds(contour: Segment[]): Segment[] {
  const meeting = new Map<string, Set<number>>();
  const ends = contour.map((segment, i) =>
    segment.map((point) => {
      const key = String(point);
      const others = meeting.get(key) ?? new Set<number>();
      meeting.set(key, others);
      return others.add(i);
    }),
  );
  const loose = [...meeting.values()].filter((others) => others.size === 1);
  for (const others of loose) {
    for (const segment of [...others]) {
      for (const end of ends[segment]) if (end.delete(segment) && end.size === 1) loose.push(end);
    }
  }
  return contour.filter((_, i) => ends[i][0].has(i));
}
