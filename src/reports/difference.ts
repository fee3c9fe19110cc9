import { radiusOf } from "../geometry/box.js";
import { normalOf } from "../geometry/plane.js";
import {
  AXES,
  add,
  alongAxis,
  clamp,
  degrees,
  length,
  normalized,
  scaled,
  type Vec3,
  type Vec4,
} from "../geometry/vector.js";
import type { Compared, Difference } from "../inspection/diff/difference.js";
import type { Region } from "../inspection/diff/regions.js";
import type { Marker } from "../inspection/marker.js";
import type { Measured } from "../model/parts/units.js";
import type { Line } from "../output/cells.js";
import { coordinate, counted, rounded, significant, tuple } from "../text/numbers.js";
import { printable } from "../text/text.js";
import { withUnit } from "../text/units.js";
import { directionText } from "./direction.js";

const MOST_LISTED = 8;

export const differenceOf = ({ aligned, patches, ...difference }: Compared): Difference => difference;

const labelOf = ({ kind }: Region, i: number): string => `${kind === "added" ? "+" : "-"}${i + 1}`;

function regionText({ kind, min, max, distance, area }: Region, { box, unit }: Measured): string {
  const number = (value: number): string => coordinate(value, 100 * radiusOf(box));
  return `${kind} ${tuple(min, number)} to ${tuple(max, number)}, area ${withUnit(significant(area, 2), unit, "²")}, differs by up to ${withUnit(significant(distance, 2), unit)}`;
}

export const regionMarkers = ({ regions, patches }: Compared, now: Measured): Marker[] =>
  regions.map((region, i) => ({
    ...patches[i],
    kind: region.kind,
    label: labelOf(region, i),
    text: `${labelOf(region, i)} ${regionText(region, now)}`,
    box: { min: region.min, max: region.max },
  }));

function moveText(rows: Vec4[], { box, unit }: Measured): string {
  const factor = length(normalOf(rows[0]));
  const m = rows.map((row) => scaled(normalOf(row), 1 / factor));
  const cosine = clamp((m[0][0] + m[1][1] + m[2][2] - 1) / 2, -1, 1);
  const skew: Vec3 = [m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]];
  // A half turn has no skew part; its axis is any row of M + I.
  const axis =
    length(skew) > 1e-4
      ? skew
      : AXES.map((i) => add(m[i], alongAxis(i))).reduce((a, b) => (length(b) > length(a) ? b : a));
  const angle = rounded(degrees(Math.acos(cosine)), 2);
  const shift = tuple(normalOf(rows[3]), (value) => coordinate(value, 10 * radiusOf(box)));
  const steps = [
    angle !== "0" && `turned ${angle}° about ${directionText(normalized(axis))}`,
    shift !== "(0, 0, 0)" && `moved by ${withUnit(shift, unit)}`,
  ];
  return steps.filter(Boolean).join(", then ") || "moved by too little to show";
}

/** The whole answer but the regions, a sentence each. */
export function changeSummary(
  { same, regions, moved, scale, meshDeviation, volumeChange, parts, tolerance }: Difference,
  now: Measured,
): string[] {
  const count = (wanted: Region["kind"]): number => regions.filter(({ kind }) => kind === wanted).length;
  const volume =
    volumeChange === null || same
      ? ""
      : `; volume ${volumeChange > 0 ? "+" : ""}${withUnit(significant(volumeChange, 3), now.unit, "³")}`;
  const listed = (verb: string, sign: number): string[] => {
    const names = parts
      .filter((part) => Math.sign(part.new - part.old) === sign)
      .map((part) => `${Math.abs(part.new - part.old)} × ${printable(part.name)}`);
    return names.length > 0 ? [`Parts that ${verb}: ${names.join(", ")}`] : [];
  };
  return [
    same
      ? meshDeviation === null
        ? `The same shape, to within ${withUnit(significant(tolerance, 2), now.unit)}`
        : `The same shape, meshed differently: the meshes differ by up to ${withUnit(significant(meshDeviation, 2), now.unit)}`
      : `${counted(count("added"), "region")} added, ${count("removed")} removed${volume}`,
    ...(scale !== 1 ? [`The old one is in another unit, and is scaled by ${significant(scale)}`] : []),
    ...(moved ? [`The old one is ${moveText(moved, now)}`] : []),
    ...listed("came", 1),
    ...listed("went", -1),
  ];
}

export const hasChanged = ({ same, moved, parts }: Difference): boolean => !same || moved !== null || parts.length > 0;

/** The answer in a few words, for a row of a table. */
export function shortDifference(
  { same, moved, meshDeviation, regions, parts }: Difference,
  unit: string | null,
): string {
  const farthest = regions.reduce((most, { distance }) => Math.max(most, distance), 0);
  return [
    same
      ? "same"
      : `CHANGED in ${counted(regions.length, "region")}, by up to ${withUnit(significant(farthest, 2), unit)}`,
    meshDeviation !== null && `meshed differently by ${withUnit(significant(meshDeviation, 2), unit)}`,
    moved && "moved",
    parts.length > 0 && "other parts",
  ]
    .filter(Boolean)
    .join(", ");
}

export function differenceLines(difference: Difference, now: Measured): Line[] {
  const [heading, ...rest] = changeSummary(difference, now);
  const { regions } = difference;
  return [
    [
      [heading, "bold"],
      [regions.length > 0 ? "   (+ is dense, - dotted)" : "", "faint"],
    ],
    ...rest,
    ...regions
      .slice(0, MOST_LISTED)
      .map(
        (region, i): Line => [
          [labelOf(region, i), region.kind === "added" ? "added" : "fault"],
          ` ${regionText(region, now)}`,
        ],
      ),
    ...(regions.length > MOST_LISTED ? [`and ${regions.length - MOST_LISTED} smaller; --json lists all`] : []),
  ];
}
