import { drawClipped, plotWindow } from "../../drawing/diagrams/clip-diagram.js";
import { refuse, UsageError } from "../../errors.js";
import type { Vec2 } from "../../geometry/vector.js";
import type { Line } from "../../output/cells.js";
import { roundLines, segmentText, tableLines } from "../../reports/clipping.js";
import { cohenSutherland, type Ends, liangBarsky, type Window } from "../../textbook/clipping.js";
import type { Values } from "../options/values.js";
import { printJson } from "../print.js";
import { printWorksheet } from "./worksheet.js";

export async function run(values: Values): Promise<void> {
  const [from, to] = ["from", "to"].map((name) => values.list(name, [2], "X,Y") as Vec2 | undefined);
  const borders = values.list("window", [4], "XMIN,YMIN,XMAX,YMAX");
  if (!from || !to || !borders || values.words.length > 0)
    throw new UsageError("give --from X,Y --to X,Y --window XMIN,YMIN,XMAX,YMAX");
  if (borders[0] > borders[2] || borders[1] > borders[3])
    refuse("window", borders.join(), "XMIN,YMIN,XMAX,YMAX, each minimum first");
  const [line, window]: [Ends, Window] = [[from, to], { min: [borders[0], borders[1]], max: [borders[2], borders[3]] }];
  const [rounds, table] = [cohenSutherland(line, window), liangBarsky(line, window)];
  const last = rounds[rounds.length - 1];
  const segment = last.verdict === "accept" ? last.ends : null;
  if (values.flag("json")) return printJson({ outcodes: rounds[0].outcodes, segment });
  const indented = (lines: string[]): string[] => lines.map((each) => `  ${each}`);
  const lines: Line[] = [
    [[`${segmentText(line)} in the window ${segmentText([window.min, window.max])}`, "bold"]],
    "",
    "Cohen and Sutherland. The bits are top, bottom, right, left.",
    ...indented(rounds.flatMap((round) => roundLines(round, window))),
    "",
    "Liang and Barsky. P(t) = A + t·(B - A) is inside a border where t·p <= q.",
    ...indented(tableLines(table)),
    "",
    [[`What is left: ${segmentText(segment)}`, "bold"]],
  ];
  await printWorksheet(values, lines, (picture, frame) =>
    drawClipped(plotWindow(picture, frame, window, line), line, segment),
  );
}
