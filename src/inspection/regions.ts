// Sums up the departures that make one change.

import { type Box, centreOf, contains, emptyBox, grown, stretch } from "../geometry/box.js";
import { AXES, between, clamp, distance, meanOf, pointOf, type Vec3 } from "../geometry/vector.js";
import { nextInTriangle } from "../mesh/mesh.js";
import { type Departure, heightOver } from "./departures.js";
import type { Marker } from "./marker.js";

export interface Region extends Box {
  kind: "added" | "removed";
  area: number;
  /** The farthest that it stands from the other model. */
  distance: number;
}

export type Patch = Pick<Marker, "at" | "faces">;

const MOST_REMEASURED = 50;

export function regionOf(kind: Region["kind"], pieces: Departure[], slack: number): Region {
  const areas = [0, 0];
  for (const { area, isInside } of pieces) areas[Number(isInside)] += area;
  return { kind, ...boxOf(pieces, slack), area: Math.max(...areas), distance: farthestOf(pieces) };
}

export function patchOf(box: Box, pieces: Departure[]): Patch {
  const all = new Float64Array(pieces.reduce((sum, { faces }) => sum + faces.length, 0));
  let filled = 0;
  for (const { faces } of pieces) for (let at = 0; at < faces.length; at++) all[filled++] = faces[at];
  const centre = centreOf(box);
  const central = pieces.reduce((a, b) => (distance(b.point, centre) < distance(a.point, centre) ? b : a));
  return { at: central.point, faces: all };
}

/** It is short of the truth by at most twice the slack. */
function boxOf(pieces: Departure[], slack: number): Box {
  const box = emptyBox();
  for (const { point, rest } of pieces) {
    stretch(box, point);
    if (rest) for (const end of [rest.box.min, rest.box.max]) stretch(box, end);
  }
  let loose = grown(box, slack);
  for (const piece of pieces) {
    const { faces } = piece;
    for (let at = 0; at < faces.length; at += 3) {
      if (contains(loose, faces, at)) continue;
      for (const end of endsTowards(piece, at / 3, loose, slack)) stretch(box, end);
      loose = grown(box, slack);
    }
  }
  return box;
}

/** A change reaches farthest at a corner, or where it ends on the way to one. Ends inside `known` are left out. */
function endsTowards({ gauge, triangle, faces }: Departure, corner: number, known: Box, slack: number): Vec3[] {
  const isOff = (point: Vec3): boolean => gauge.offAt(point, triangle) > 0;
  const [to, ...others] = [corner, nextInTriangle(corner), nextInTriangle(nextInTriangle(corner))].map((each) =>
    pointOf(faces, each),
  );
  if (isOff(to)) return [to];
  return [...others, meanOf([to, ...others])]
    .map((from) => wayOutOf(known, from, to))
    .filter(isOff)
    .map((start) => {
      let [off, on] = [start, to];
      while (distance(off, on) > slack) {
        const middle = between(off, on, 0.5);
        if (isOff(middle)) off = middle;
        else on = middle;
      }
      return off;
    });
}

/** Where a line leaves a box, or its start if that is outside. */
function wayOutOf(box: Box, from: Vec3, to: Vec3): Vec3 {
  if (!contains(box, from)) return from;
  const shares = AXES.map((axis) => {
    const side = clamp(to[axis], box.min[axis], box.max[axis]);
    return side === to[axis] ? 1 : (side - from[axis]) / (to[axis] - from[axis]);
  });
  return between(from, to, Math.min(...shares));
}

/** It is at one of the corners that seem to stand farthest off. */
function farthestOf(pieces: Departure[]): number {
  const measured = pieces.reduce((most, piece) => Math.max(most, piece.distance), 0);
  const rivals: { piece: Departure; tip: Vec3; height: number }[] = [];
  for (const piece of pieces) {
    const { faces, rest } = piece;
    if (rest) rivals.push({ piece, tip: rest.tip, height: heightOver(piece, rest.tip) });
    for (let at = 0; at < faces.length; at += 3) {
      const height = heightOver(piece, faces, at);
      if (height > measured) rivals.push({ piece, tip: pointOf(faces, at / 3), height });
    }
  }
  const remeasured = rivals.sort((a, b) => b.height - a.height).slice(0, MOST_REMEASURED);
  return Math.max(measured, ...remeasured.map(({ piece, tip }) => piece.gauge.offAt(tip, piece.triangle)));
}
