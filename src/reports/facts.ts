import { radiusOf, sizeOf } from "../geometry/box.js";
import type { Vec3 } from "../geometry/vector.js";
import { type Arrangement, savedSolidOf } from "../model/arrangement.js";
import type { Format } from "../model/assembly.js";
import { type Measures, measure } from "../model/measures.js";
import { plateName, sizeText } from "../model/size-text.js";
import { coordinate, grouped, trusted, tuple } from "../text/numbers.js";
import { printable, table } from "../text/text.js";
import { withUnit } from "../text/units.js";

/** What `info --json` gives for a model. */
export interface Facts extends Pick<Measures, "area" | "volume" | "noVolume" | "watertight"> {
  format: Format;
  triangles: number;
  vertices: number;
  lines: number;
  points: number;
  min: Vec3;
  max: Vec3;
  size: Vec3;
  unit: string | null;
  parts: number;
  plates: { plate: number | null; size: Vec3 }[] | null;
  warnings: string[];
}

export function factsOf(arrangement: Arrangement): Facts {
  const { format, inner, unit, parts, plates, warnings } = arrangement;
  const { triangleCount, positions, lines, points } = savedSolidOf(arrangement);
  const { area, volume, noVolume, watertight } = measure(arrangement);
  const sizes = (plates.length > 0 ? plates : [arrangement]).map((each) => ({
    plate: each.parts[0].plate,
    size: sizeOf(each.inner),
  }));
  return {
    format,
    triangles: triangleCount,
    vertices: positions.length / 3,
    lines: lines.length / 2,
    points: points.length,
    ...inner,
    size: sizeOf(inner),
    unit,
    area,
    volume,
    noVolume,
    watertight,
    parts: parts.length,
    plates: sizes[0].plate === null ? null : sizes,
    warnings,
  };
}

export function amountText(arrangement: Arrangement, what: "area" | "volume"): string {
  const { [what]: value, doubt } = measure(arrangement);
  if (value === null) return "-";
  const text = trusted(value, doubt[what] * value);
  return withUnit(doubt[what] > 1e-9 ? `about ${text}` : text, arrangement.unit, what === "area" ? "²" : "³");
}

/** One model's facts: a name and a value each. */
export function factRows(name: string, arrangement: Arrangement): string[][] {
  const facts = factsOf(arrangement);
  const { plates, inner } = arrangement;
  const corner = (point: Vec3): string => tuple(point, (value) => coordinate(value, radiusOf(inner)));
  const count = (what: "parts" | "lines" | "points", least: number): string[][] =>
    facts[what] >= least ? [[what, grouped(facts[what])]] : [];
  const unit = ["unit", facts.unit ?? "none stated"];
  return [
    ["file", printable(name)],
    ["format", facts.format],
    ["size", sizeText(arrangement)],
    ...(plates.length > 0
      ? [
          ...plates.map((plate) => [plateName(plate), `${sizeText(plate)}, volume ${amountText(plate, "volume")}`]),
          unit,
        ]
      : [unit, ["min", corner(facts.min)], ["max", corner(facts.max)]]),
    ...count("parts", 2),
    ["triangles", grouped(facts.triangles)],
    ["vertices", grouped(facts.vertices)],
    ...count("lines", 1),
    ...count("points", 1),
    ["area", amountText(arrangement, "area")],
    ["volume", facts.noVolume ? `none: ${facts.noVolume}` : amountText(arrangement, "volume")],
    ["watertight", facts.watertight ? "yes" : `no: ${measure(arrangement).leaks.join("; ")}`],
  ];
}

/** A model's rows in a table of several: one for each plate. */
export function summaryRows(name: string, arrangement: Arrangement): string[][] {
  if (arrangement.plates.length > 0)
    return arrangement.plates.flatMap((plate) => summaryRows(`${name}, ${plateName(plate)}`, plate));
  const { triangles, watertight } = factsOf(arrangement);
  const amounts = [amountText(arrangement, "area"), amountText(arrangement, "volume")];
  return [[printable(name), sizeText(arrangement, 4), grouped(triangles), ...amounts, watertight ? "yes" : "no"]];
}

export const summaryTable = (rows: string[][]): string[] =>
  table([["file", "size", "triangles", "area", "volume", "watertight"], ...rows], "llrrr");
