import { Plot } from "../../drawing/diagrams/plot.js";
import { drawMoved, drawMovedInSpace, FLAG } from "../../drawing/diagrams/transform-diagram.js";
import { project } from "../../geometry/matrix.js";
import type { Vec3 } from "../../geometry/vector.js";
import { shapeModel } from "../../model/shapes.js";
import type { Line } from "../../output/cells.js";
import { productOf } from "../../projection/projections.js";
import { gridLines, rowsIn, withoutZ } from "../../reports/stated.js";
import { bothWays, decimal, letterOf, tuple } from "../../text/numbers.js";
import { table } from "../../text/text.js";
import { parseSteps } from "../../textbook/transforms.js";
import { firstVerticesOf, loadModel, requireOneSource } from "../options/models.js";
import type { Values } from "../options/values.js";
import { choiceFrom } from "../options/view.js";
import { printJson } from "../print.js";
import { printWorksheet } from "./worksheet.js";

export async function run(values: Values): Promise<void> {
  const { words } = values;
  // Steps may come as several words, and only a model can follow them.
  const namesModel = words.length > 1 && !/\)[\s,;]*$/.test(words[words.length - 1]);
  const factors = parseSteps((namesModel ? words.slice(0, -1) : words).join(" "));
  const given = values.lists("point", [2, 3], "X,Y or X,Y,Z");
  const model = namesModel ? await loadModel(requireOneSource(values, words.slice(-1)), choiceFrom(values)) : null;
  const flat = !model && factors.every((factor) => factor.flat) && given.every((point) => point.length === 2);
  const asked = given.map(([x, y, z = 0]): Vec3 => [x, y, z]);
  const points = asked.length === 0 && model ? firstVerticesOf(model) : asked;
  const matrix = productOf(factors);
  const after = (count: number, point: Vec3): number[] =>
    withoutZ(project(productOf(factors.slice(0, count)), point), flat).map((value) => value + 0);
  if (values.flag("json")) {
    return printJson({
      factors: factors.map((factor) => rowsIn(factor.matrix, flat)),
      matrix: rowsIn(matrix, flat),
      points: points.map((point) => after(factors.length, point)),
    });
  }

  const style = { flat, columns: values.flag("transpose") };
  const names = factors.map((_, i) => `M${i + 1}`);
  const [vector, image] = flat ? ["[x y 1]", "[x' y' 1]"] : ["[x y z 1]", "[x' y' z' 1]"];
  const journeys = points.map((point, i) => [
    letterOf(i),
    tuple(withoutZ(point, flat), decimal),
    ...factors.slice(1, asked.length > 0 ? undefined : 0).map((_, j) => `→ ${tuple(after(j + 1, point), decimal)}`),
    `→ ${letterOf(i)}' ${bothWays(after(factors.length, point))}`,
  ]);
  const lines: Line[] = [
    [[factors.map(({ name }) => name).join(", then "), "bold"]],
    style.columns ? `M·${vector} = ${image}, as columns` : `${vector}·M = ${image}, as rows`,
    ...factors.flatMap((factor, i) => [
      `${factors.length > 1 ? names[i] : "M"} = ${factor.name}`,
      ...gridLines(factor.matrix, style),
    ]),
    ...(factors.length > 1
      ? [`M = ${(style.columns ? names.toReversed() : names).join("·")}`, ...gridLines(matrix, style)]
      : []),
    ...(journeys.length > 0 ? ["", ...table(journeys)] : []),
  ];
  await printWorksheet(values, lines, (picture, frame) => {
    if (!flat)
      return drawMovedInSpace(
        picture,
        frame,
        matrix,
        asked,
        model ?? (asked.length > 0 ? null : shapeModel("unit-cube")),
      );
    const figure = asked.length > 0 ? asked : FLAG;
    const images = figure.map((point) => project(matrix, point));
    drawMoved(new Plot(picture, frame, [[0, 0], ...figure, ...images]), figure, images, asked.length);
  });
}
