import { radiusOf, sizeOf } from "../geometry/box.js";
import type { Vec3 } from "../geometry/vector.js";
import type { Measures } from "../model/measures.js";
import type { Format, Model } from "../model/model.js";
import { coordinate, counted, grouped, significant, tuple } from "../text/numbers.js";
import { printable, table } from "../text/text.js";
import { sizeText, withUnit } from "../text/units.js";

/** What `info --json` gives for a model. */
export interface Facts extends Measures {
  format: Format;
  triangles: number;
  vertices: number;
  lines: number;
  points: number;
  min: Vec3;
  max: Vec3;
  size: Vec3;
  unit: string | null;
}

export function factsOf(model: Model, measures: Measures): Facts {
  return {
    format: model.format,
    triangles: model.triangleCount,
    vertices: model.positions.length / 3,
    lines: model.lines.length / 2,
    points: model.points.length,
    ...model.box,
    size: sizeOf(model.box),
    unit: model.unit,
    ...measures,
  };
}

const amount = (value: number | null, unit: string | null, power: "²" | "³"): string =>
  value === null ? "-" : withUnit(significant(value), unit, power);

/** One model's facts, a line each. */
export function factLines(name: string, model: Model, measures: Measures): string[] {
  const facts = factsOf(model, measures);
  const corner = (point: Vec3): string => tuple(point, (value) => coordinate(value, radiusOf(model.box)));
  const leaks = [
    model.openEdges && counted(model.openEdges, "open edge"),
    model.branchingEdges && `${counted(model.branchingEdges, "edge")} of 3 or more faces`,
    model.repeatedTriangles && counted(model.repeatedTriangles, "repeated triangle"),
  ].filter(Boolean);
  return table([
    ["file", printable(name)],
    ["format", facts.format],
    ["size", sizeText(model)],
    ["unit", facts.unit ?? "none stated"],
    ["min", corner(facts.min)],
    ["max", corner(facts.max)],
    ["triangles", grouped(facts.triangles)],
    ["vertices", grouped(facts.vertices)],
    ...(facts.lines > 0 ? [["lines", grouped(facts.lines)]] : []),
    ...(facts.points > 0 ? [["points", grouped(facts.points)]] : []),
    ["area", amount(facts.area, facts.unit, "²")],
    ["volume", amount(facts.volume, facts.unit, "³")],
    ["watertight", facts.watertight ? "yes" : `no${leaks.length > 0 ? `: ${leaks.join(", ")}` : ""}`],
  ]);
}

/** Several models' facts, a row each. */
export function factTable(models: readonly { name: string; facts: Facts }[]): string[] {
  const rows = models.map(({ name, facts }) => [
    printable(name),
    sizeText({ box: facts, unit: facts.unit }, 4),
    grouped(facts.triangles),
    amount(facts.area, facts.unit, "²"),
    amount(facts.volume, facts.unit, "³"),
    facts.watertight ? "yes" : "no",
  ]);
  return table([["file", "size", "triangles", "area", "volume", "watertight"], ...rows], "llrrr");
}
