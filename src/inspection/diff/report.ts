import { clamp, degrees } from "../../base/arithmetic.js";
import type { Line } from "../../base/text/line.js";
import { coordinate, counted, rounded, significant, tuple, withRepeatsCounted } from "../../base/text/numbers.js";
import { asSentences, printable } from "../../base/text/text.js";
import { withUnit } from "../../base/text/units.js";
import { radiusOf } from "../../geometry/box.js";
import { normalOf } from "../../geometry/plane.js";
import { AXES, add, alongAxis, length, normalized, scaled, type Vec3, type Vec4 } from "../../geometry/vector.js";
import type { Measured } from "../../model/parts/units.js";
import type { Answer } from "../answer.js";
import { directionText } from "../direction.js";
import type { Hole } from "../holes/hole.js";
import { countersinkChangeOf, shiftOf } from "../holes/pairs.js";
import { countersinkText, holeSizeText } from "../holes/size-text.js";
import type { Marker } from "../marker.js";
import { uncomparedSentences } from "./data-report.js";
import type { Compared, Difference } from "./difference.js";
import type { Edit } from "./edits.js";
import type { Region } from "./regions.js";

const MOST_LISTED = 8;
const MOST_EDITS = 5;

export function answerOf(compared: Compared, measured: Measured): Answer<Difference> {
  const { aligned, patches, ...difference } = compared;
  return {
    json: difference,
    isNo: !difference.same || difference.moved !== null || difference.parts.length > 0,
    lines: () => differenceLines(difference, measured),
    summary: () => {
      // The viewer has two rows, and a picture of a model that was moved misleads unless that is said.
      const [heading, ...rest] = changeSummary(difference, measured);
      const placing = placingSentences(difference, measured);
      return asSentences([heading, ...placing, ...rest.filter((sentence) => !placing.includes(sentence))]);
    },
    row: () => [shortDifference(difference, measured.unit)],
    markers: () => regionMarkers(compared, measured),
    other: aligned,
  };
}

const labelOf = ({ kind }: Region, i: number): string => `${kind === "added" ? "+" : "-"}${i + 1}`;

function regionText({ kind, min, max, distance, area, meshing }: Region, { box, unit }: Measured): string {
  const number = (value: number): string => coordinate(value, 100 * radiusOf(box));
  return `${kind}${meshing ? " or meshed otherwise" : ""} ${tuple(min, number)} to ${tuple(max, number)}, area ${withUnit(significant(area, 2), unit, "²")}, differs by up to ${withUnit(significant(distance, 2), unit)}`;
}

/** A change of under this share of the largest one gets no ring. */
const MINOR_SHARE = 0.1;

function weightOf({ meshing, distance }: Region, largest: Region): Marker["weight"] {
  if (meshing) return "faint";
  if (distance < MINOR_SHARE * largest.distance) return "minor";
  return significant(distance, 2) === significant(largest.distance, 2) ? "bold" : undefined;
}

const regionMarkers = ({ regions, patches }: Compared, now: Measured): Marker[] =>
  regions.map((region, i) => ({
    ...patches[i],
    kind: region.kind,
    weight: weightOf(region, regions[0]),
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

const EXTENTS = { x: "width", y: "depth", z: "height" };

function editText(edit: Edit, floor: number, { box, unit }: Measured): string {
  const number = (value: number): string => coordinate(value, radiusOf(box));
  const change = (old: number, now: number): string => `${number(old)} → ${withUnit(number(now), unit)}`;
  if (edit.kind === "size") return `${EXTENTS[edit.axis]} (${edit.axis}) ${change(edit.old, edit.new)}`;
  const { old, new: now } = edit;
  const hole = (now ?? old) as Hole;
  const name = edit.step ?? (hole.length ? "slot" : "hole");
  const sizeText = (each: Hole): string => holeSizeText(each, "across flats").replace(`${name} `, "");
  if (!old || !now) return `${name} ${sizeText(hole)} ${old ? "gone" : "added"}`;
  const shift = shiftOf(old, now);
  const isMoved = length(shift) > floor;
  const way = isMoved ? normalized(shift) : shift;
  const [before, after] = [old, now].map(sizeText);
  const steps = [
    isMoved && `moved ${withUnit(significant(length(shift), 3), unit)} along ${directionText(way)}`,
    old.through !== now.through && (now.through ? "now through" : "now blind"),
  ];
  const isDeepened = !old.through && !now.through && number(old.depth) !== number(now.depth);
  const countersinks = [old, now].map(({ countersink }) => countersinkText(countersink ?? 0));
  return [
    `${name} ${before === after ? after : `${before} → ${after}`} ${steps.filter(Boolean).join(" and ")}`.trim(),
    isDeepened && `${change(old.depth, now.depth)} deep`,
    countersinkChangeOf(old, now) > 0 && `countersink ${countersinks.join(" → ")}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function editSummary({ edits, tolerance }: Difference, now: Measured): string[] {
  const texts = withRepeatsCounted(edits.map((edit) => editText(edit, tolerance, now)));
  return texts.length > MOST_EDITS + 1
    ? [...texts.slice(0, MOST_EDITS), `and ${texts.length - MOST_EDITS} more changes of holes`]
    : texts;
}

const farthestOf = (regions: Region[], unit: string | null): string =>
  withUnit(
    significant(
      regions.reduce((most, { distance }) => Math.max(most, distance), 0),
      2,
    ),
    unit,
  );

const placingSentences = ({ scale, moved }: Difference, now: Measured): string[] => [
  ...(scale !== 1 ? [`The old one is in another unit, and is scaled by ${significant(scale)}`] : []),
  ...(moved ? [`The old one is ${moveText(moved, now)}`] : []),
];

/** The whole answer but the regions, a sentence each. */
function changeSummary(difference: Difference, now: Measured): string[] {
  const { same, regions, meshDeviation, volumeChange, parts, tolerance, uncompared } = difference;
  const coarse = regions.filter(({ meshing }) => meshing);
  const count = (wanted: Region["kind"]): number =>
    regions.filter(({ kind, meshing }) => kind === wanted && !meshing).length;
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
  const sameness =
    meshDeviation === null
      ? `The same shape, to within ${withUnit(significant(tolerance, 2), now.unit)}`
      : `The same shape, meshed differently: the meshes differ by up to ${withUnit(significant(meshDeviation, 2), now.unit)}`;
  const isEdited = coarse.length < regions.length;
  return [
    ...(same ? [sameness] : editSummary(difference, now)),
    ...(isEdited ? [`${counted(count("added"), "region")} added, ${count("removed")} removed${volume}`] : []),
    ...(coarse.length > 0
      ? [
          `Coarser facets of the same curves could explain ${counted(coarse.length, isEdited ? "more region" : "region")}, up to ${farthestOf(coarse, now.unit)} apart${isEdited ? "" : volume}`,
        ]
      : []),
    ...placingSentences(difference, now),
    ...listed("came", 1),
    ...listed("went", -1),
    ...uncomparedSentences(uncompared),
  ];
}

/** The answer in a few words, for a row of a table. */
function shortDifference(
  { same, moved, meshDeviation, regions, parts, uncompared }: Difference,
  unit: string | null,
): string {
  const edited = regions.filter(({ meshing }) => !meshing);
  const change =
    edited.length > 0
      ? `CHANGED in ${counted(edited.length, "region")}, by up to ${farthestOf(edited, unit)}`
      : `CHANGED or meshed coarsely, by up to ${farthestOf(regions, unit)}`;
  return [
    same ? "same" : change,
    meshDeviation !== null && `meshed differently by ${withUnit(significant(meshDeviation, 2), unit)}`,
    moved && "moved",
    parts.length > 0 && "other parts",
    uncompared.length > 0 && "fields not compared",
  ]
    .filter(Boolean)
    .join(", ");
}

function differenceLines(difference: Difference, now: Measured): Line[] {
  const [heading, ...rest] = changeSummary(difference, now);
  const regions = difference.regions.filter(({ meshing }) => !meshing);
  return [
    [[heading, "bold"]],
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
    ...(regions.length > 0
      ? [[["In the picture + is dense and - dotted, and the largest change is outlined.", "faint"]] as Line]
      : []),
  ];
}
