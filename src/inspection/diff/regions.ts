// Sums up the departures that make one change.

import { type Box, centreOf, contains, emptyBox, grown, stretch } from "../../geometry/box.js";
import { AXES, between, clamp, distance, meanOf, pointOf, type Vec3 } from "../../geometry/vector.js";
import { nextInTriangle, triangleOf } from "../../mesh/mesh.js";
import type { Marker } from "../marker.js";
import { nthPointIn } from "../samples.js";
import type { Departure } from "./departure.js";

export interface Region extends Box {
  kind: "added" | "removed";
  area: number;
  /** The farthest that it stands from the other model. */
  distance: number;
}

export type Patch = Pick<Marker, "at" | "faces">;

const MOST_REMEASURED = 50;
const [MOST_SAMPLES, SAMPLES_A_FACE] = [200, 50];

export function regionOf(kind: Region["kind"], departures: Departure[], slack: number): Region {
  const sides = [true, false].map((side) => departures.filter(({ isInside }) => isInside === side));
  return { kind, ...boxOf(departures, slack), area: Math.max(...sides.map(areaOf)), distance: farthestOf(departures) };
}

/** The faces at a change's rim are only partly in it, so evenly spread points say what share of them all counts. */
function areaOf(departures: Departure[]): number {
  let [rest, whole, faceCount] = [0, 0, 0];
  for (const { restArea, areas } of departures) {
    rest += restArea;
    faceCount += areas.length;
    for (let face = 0; face < areas.length; face++) whole += areas[face];
  }
  if (!(whole > 0)) return rest;
  const perArea = Math.min(MOST_SAMPLES, SAMPLES_A_FACE * faceCount) / whole;
  let [taken, hits, due] = [0, 0, 0.5];
  for (const departure of departures) {
    const { areas, faces } = departure;
    for (let face = 0; face < areas.length; face++) {
      for (due += perArea * areas[face]; due >= 1; due--) {
        const corners = [0, 1, 2].map((corner) => pointOf(faces, 3 * face + corner));
        if (departure.takesIn(nthPointIn(corners, taken++), face)) hits++;
      }
    }
  }
  // Something does stand off, though it may fall between the points.
  return rest + (whole * Math.max(hits, 0.5)) / taken;
}

export function patchOf(box: Box, departures: Departure[]): Patch {
  const all = new Float64Array(departures.reduce((sum, { faces }) => sum + faces.length, 0));
  let filled = 0;
  for (const { faces } of departures) for (let at = 0; at < faces.length; at++) all[filled++] = faces[at];
  const centre = centreOf(box);
  const central = departures.reduce((a, b) => (distance(b.point, centre) < distance(a.point, centre) ? b : a));
  return { at: central.point, faces: all };
}

/** It is short of the truth by at most twice the slack. */
function boxOf(departures: Departure[], slack: number): Box {
  const box = emptyBox();
  for (const { point, rest } of departures) {
    stretch(box, point);
    if (rest) for (const end of [rest.min, rest.max]) stretch(box, end);
  }
  let loose = grown(box, slack);
  for (const departure of departures) {
    const { faces } = departure;
    for (let at = 0; at < faces.length; at += 3) {
      if (contains(loose, faces, at)) continue;
      for (const end of endsTowards(departure, at / 3, loose, slack)) stretch(box, end);
      loose = grown(box, slack);
    }
  }
  return box;
}

/** A change reaches farthest at a corner, or where it ends on the way to one. Ends inside `known` are left out. */
function endsTowards(departure: Departure, corner: number, known: Box, slack: number): Vec3[] {
  const { faces } = departure;
  const isOff = (point: Vec3): boolean => departure.takesIn(point, triangleOf(corner));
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
function farthestOf(departures: Departure[]): number {
  const measured = departures.reduce((most, departure) => Math.max(most, departure.distance), 0);
  const rivals = departures.filter(({ tip }) => tip.height > measured).sort((a, b) => b.tip.height - a.tip.height);
  return Math.max(
    measured,
    ...rivals.slice(0, MOST_REMEASURED).map(({ gauge, tip }) => gauge.offAt(tip.point, tip.triangle)),
  );
}
