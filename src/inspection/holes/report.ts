import type { Progress } from "../../base/progress.js";
import type { Line } from "../../base/text/line.js";
import { coordinate, counted, significant, tuple, withRepeatsCounted } from "../../base/text/numbers.js";
import { printable } from "../../base/text/text.js";
import { symbolOf, withUnit } from "../../base/text/units.js";
import { boxAround, radiusOf } from "../../geometry/box.js";
import { type Circle, pointsRound } from "../../geometry/circle.js";
import { listUnder } from "../../geometry/mesh/lists.js";
import { add, dot, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import type { Model } from "../../model/model.js";
import type { Answer } from "../answer.js";
import { directionText } from "../direction.js";
import type { Marker } from "../marker.js";
import { type Hole, type HoleSurvey, rimsOf } from "./hole.js";
import { holesIn } from "./holes.js";
import { countersinkText, holeSizeText } from "./size-text.js";
import { stacksOf, stepName } from "./stacks.js";

const SIDES = 32;
const INDENT = 3;
/** In columns. The centres are listed as wide as any terminal is. */
const TEXT_WIDTH = 80;

export function askHoles([model]: Model[], _options?: unknown, progress?: Progress): Answer<Hole[]> {
  const survey = holesIn(model, progress);
  return {
    json: survey.holes,
    isNo: false,
    lines: (name) => holeLines(name, survey, model),
    summary: () => holeSummary(survey, model),
    row: () => [holeSummary(survey, model)],
    markers: () => holeMarkers(survey, model),
  };
}

/** A slot's outline is its circle, with the halves drawn apart. */
function outlineOf({ along, length, diameter }: Hole, rim: Circle): Vec3[] {
  return pointsRound(rim, SIDES).map((point) =>
    along && length
      ? add(point, scaled(along, (Math.sign(dot(subtract(point, rim.centre), along)) * (length - diameter)) / 2))
      : point,
  );
}

/** As a share of a size: what a file's rounding changes in a hole that is far from the origin. */
const ROUNDING = 4e-4;

/** Noise must not round one drill's holes two ways. From 10 up the fourth digit is a hundredth, which noise does not reach. */
function sizeText(size: number): string {
  const short = Number(size.toPrecision(3));
  return significant(size < 10 && Math.abs(short - size) < ROUNDING * size ? short : Number(size.toPrecision(5)), 4);
}

function shapeText({ diameter, sides, length, acrossFlats, taper }: Hole): string {
  const size = length === null ? `Ø${sizeText(diameter)}` : `slot ${sizeText(diameter)} × ${sizeText(length)}`;
  const facts = [
    sides === 6 ? "hexagon" : sides !== null && `${sides} sides`,
    acrossFlats !== null && `${significant(acrossFlats, 3)} across flats`,
    taper !== null && `tapers from ${sizeText(diameter + taper / 2)} to ${sizeText(diameter - taper / 2)}`,
  ].filter(Boolean);
  return `${size}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`;
}

const depthText = ({ depth, countersink }: Hole): string =>
  `${sizeText(depth)} deep${countersink === null ? "" : `, countersink ${countersinkText(countersink)}`}`;

/** A hole with its steps, and without its place. */
function stackText([hole, ...steps]: Hole[]): string {
  return [
    `${shapeText(hole)} ${hole.through ? "through" : "blind"} along ${directionText(hole.axis)}, ${depthText(hole)}`,
    ...steps.map((step) => `${stepName(step, hole)} ${shapeText(step)}, ${depthText(step)}`),
  ].join("; ");
}

function holeMarkers({ holes }: HoleSurvey, { box, unit }: Model): Marker[] {
  const number = (value: number): string => coordinate(value, radiusOf(box));
  return stacksOf(holes).map((stack, i) => {
    const [hole] = stack;
    const lines = Float64Array.from(stack.flatMap(linesOf).flat());
    return {
      kind: "hole",
      hole,
      label: `${i + 1}: ${holeSizeText(hole)}`,
      number: String(i + 1),
      text: `${stackText(stack)}; at ${withUnit(tuple(hole.centre, number), unit)}`,
      at: hole.centre,
      box: boxAround(lines),
      lines,
    };
  });
}

/** The ends of the lines round a hole's rims, and of its axis. */
function linesOf(hole: Hole): Vec3[] {
  const rings = rimsOf(hole).map((rim) => outlineOf(hole, rim));
  const sides = rings.flatMap((ring) => ring.flatMap((point, j) => [point, ring[(j + 1) % SIDES]]));
  return [...sides, ...rimsOf(hole).map(({ centre }) => centre)];
}

function countText(holes: number, openings: number, unit: string | null): string {
  const inUnit = unit ? `, in ${unit === "inch" ? "inches" : symbolOf(unit)}` : "";
  if (holes === 0)
    return openings === 0
      ? "no holes through it, and no round blind ones"
      : `${counted(openings, "opening")} through it, but no round hole`;
  return `${counted(holes, "hole")}${openings > 0 ? ` and ${counted(openings, "other opening")}` : ""}${inUnit}`;
}

/** How many there are of each size, in one paragraph. */
function holeSummary({ holes, openings }: HoleSurvey, { unit }: Model): string {
  const sizes = stacksOf(holes).map(([hole]) => holeSizeText(hole));
  const count = countText(sizes.length, openings, unit);
  return holes.length === 0 ? `It has ${count}.` : `${count}: ${withRepeatsCounted(sizes).join(", ")}`;
}

/** Each kind of hole on a line, and under it the number and the centre of each. */
function holeLines(name: string, { holes, openings }: HoleSurvey, { box, unit }: Model): Line[] {
  const number = (value: number): string => coordinate(value, radiusOf(box));
  const stacks = stacksOf(holes);
  const alike = new Map<string, string[]>();
  for (const [i, stack] of stacks.entries())
    listUnder(alike, stackText(stack), `${i + 1} at ${tuple(stack[0].centre, number)}`);
  return [
    [[`${printable(name)}: ${countText(stacks.length, openings, unit)}`, "bold"]],
    ...[...alike].flatMap(([text, places]): Line[] => {
      const rows = inColumns(places, TEXT_WIDTH);
      const heading = places.length > 1 ? `${places.length} × ${text}` : text;
      if (heading.length + rows[0].length <= TEXT_WIDTH && rows.length === 1) return [[heading, [rows[0], "faint"]]];
      return [heading, ...rows.map((row): Line => [[row, "faint"]])];
    }),
  ];
}

function inColumns(texts: string[], width: number): string[] {
  const widest = INDENT + texts.reduce((most, text) => Math.max(most, text.length), 0);
  const across = Math.max(1, Math.floor(width / widest));
  return Array.from({ length: Math.ceil(texts.length / across) }, (_, row) =>
    texts
      .slice(row * across, (row + 1) * across)
      .map((text) => `${" ".repeat(INDENT)}${text}`.padEnd(widest))
      .join("")
      .trimEnd(),
  );
}
