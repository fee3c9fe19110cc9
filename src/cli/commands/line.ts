import { lineSteps } from "../../drawing/bresenham.js";
import { MagnifiedGrid } from "../../drawing/diagrams/magnified-grid.js";
import { refuse, UsageError } from "../../errors.js";
import type { Vec2 } from "../../geometry/vector.js";
import type { Line } from "../../output/cells.js";
import { decisionTable, ruleLines } from "../../reports/line.js";
import { grouped, tuple } from "../../text/numbers.js";
import type { Values } from "../options/values.js";
import { printJson } from "../print.js";
import { printWorksheet } from "./worksheet.js";

const MAX_STEPS = 100_000;

export async function run(values: Values): Promise<void> {
  if (values.words.length > 0) throw new UsageError(`unexpected "${values.words[0]}"; use --from X,Y --to X,Y`);
  const [from, to] = ["from", "to"].map((name) => {
    const point = values.list(name, [2], "X,Y");
    if (!point) throw new UsageError("give the line's ends with --from X,Y --to X,Y");
    return point.every(Number.isSafeInteger) ? point : refuse(name, point.join(), "whole numbers");
  });
  const [min, max] = [Math.min, Math.max].map((pick): Vec2 => [pick(from[0], to[0]), pick(from[1], to[1])]);
  if (Math.max(max[0] - min[0], max[1] - min[1]) > MAX_STEPS)
    throw new UsageError(`the line is too long: the limit is ${grouped(MAX_STEPS)} steps`);
  const steps = lineSteps(from, to);
  if (values.flag("json")) {
    printJson(steps);
    return;
  }

  const heading: Line = [[`${tuple(from)} to ${tuple(to)}`, "bold"]];
  await printWorksheet(values, [heading, ...ruleLines(steps), "", ...decisionTable(steps)], (picture, frame) => {
    const grid = new MagnifiedGrid(picture, frame, min, max);
    grid.drawPaper();
    if (grid.pitch > 4) grid.idealLine(from, to);
    for (const point of steps.points) grid.square(point, "model", true);
  });
}
