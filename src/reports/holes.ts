import { boxAround, radiusOf } from "../geometry/box.js";
import { pointsRound } from "../geometry/circle.js";
import { AXIS_NAMES, mainAxis, type Vec3 } from "../geometry/vector.js";
import { type Hole, rimsOf } from "../inspection/holes/holes.js";
import type { Marker } from "../inspection/marker.js";
import type { Arrangement } from "../model/arrangement.js";
import type { Line } from "../output/cells.js";
import { coordinate, counted, rounded, tuple } from "../text/numbers.js";
import { printable, table } from "../text/text.js";
import { diameterText, symbolOf } from "../text/units.js";

const SIDES = 32;

export function directionText(way: Vec3): string {
  const axis = mainAxis(way);
  return Math.abs(way[axis]) > 1 - 1e-8
    ? `${way[axis] < 0 ? "-" : ""}${AXIS_NAMES[axis]}`
    : tuple(way, (part) => rounded(part, 3));
}

export function holeMarkers(holes: Hole[]): Marker[] {
  return holes.map((hole, i) => {
    const rings = rimsOf(hole).map((rim) => pointsRound(rim, SIDES));
    const sides = rings.flatMap((ring) => ring.flatMap((point, j) => [point, ring[(j + 1) % SIDES]]));
    const lines = Float64Array.from([...sides, ...rimsOf(hole).map(({ centre }) => centre)].flat());
    const label = `${i + 1}: ${diameterText(hole.diameter)}`;
    return { kind: "hole", label, number: String(i + 1), text: label, at: hole.centre, box: boxAround(lines), lines };
  });
}

export function holeLines(name: string, holes: Hole[], { box, unit }: Arrangement): Line[] {
  const heading = `${printable(name)}: ${holes.length > 0 ? counted(holes.length, "round hole") : "no round holes"}${unit && holes.length > 0 ? `, in ${symbolOf(unit)}` : ""}`;
  const number = (value: number): string => coordinate(value, radiusOf(box));
  const rows = holes.map(({ diameter, centre, axis, depth, through }, i) => [
    String(i + 1),
    // Noise must not round one drill's holes two ways.
    number(Number(diameter.toPrecision(6))),
    tuple(centre, number),
    directionText(axis),
    number(depth),
    through ? "through" : "has a floor",
  ]);
  return [
    [[heading, "bold"]],
    ...(holes.length > 0 ? table([["", "diameter", "centre", "along", "depth", ""], ...rows], "rrllrl") : []),
  ];
}
