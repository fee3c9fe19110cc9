import { frameOf } from "../../drawing/picture.js";
import { sceneOf } from "../../drawing/scene.js";
import type { Box } from "../../geometry/box.js";
import { rowsOf, transform } from "../../geometry/matrix.js";
import { normalOf } from "../../geometry/plane.js";
import { middleOf, type Rect } from "../../geometry/rect.js";
import { scaled, type Vec4 } from "../../geometry/vector.js";
import type { Model } from "../../model/model.js";
import { type Camera, FIELD_OF_VIEW, statedSteps } from "../../projection/camera.js";
import { extentOf } from "../../projection/extent.js";
import { FITTING, framingOf, screenFromPlane } from "../../projection/framing.js";
import { posedFor } from "../../projection/opening-pose.js";
import { MatrixError } from "../../projection/own-matrix.js";
import { productOf } from "../../projection/projections.js";
import { vanishingPoints } from "../../projection/sight.js";
import { type Stated, signInFront } from "../../projection/stated.js";
import { nameOf, titleOf, type View } from "../../projection/view.js";
import { journeyTable, matrixLines, vanishingLines } from "../../reports/matrix-lines.js";
import { gridLines, imageOf, productText, statedLines } from "../../reports/stated.js";
import { grouped, letterOf, rounded, tuple } from "../../text/numbers.js";
import { wrapped } from "../../text/text.js";
import { firstVerticesOf, loadModel, requireOneSource } from "../options/models.js";
import { abilitiesFrom, sizeFrom } from "../options/screen.js";
import type { Values } from "../options/values.js";
import { blamingMatrix, viewFrom } from "../options/view.js";
import { printJson, printLines } from "../print.js";

/** A camera, and the points to follow through it. */
interface Subject {
  camera: Pick<Camera, "matrix" | "steps">;
  view: View;
  points: Vec4[];
  /** The vertices that are left out. */
  more: number;
  box: Box | null;
}

async function subjectFrom(values: Values, frame: Rect): Promise<Subject> {
  const given = values.lists("point", [3, 4], "X,Y,Z or X,Y,Z,W").map(([x, y, z, w = 1]): Vec4 => [x, y, z, w]);
  const asked = await viewFrom(values);
  if (asked.stated && values.words.length === 0) return fittedToPoints(asked, given, frame);
  const whole = await loadModel(requireOneSource(values), asked);
  const chosen = (model: Model): Pick<Subject, "points" | "more" | "box"> => {
    if (given.length > 0) return { points: given, more: 0, box: model.box };
    const points = firstVerticesOf(model).map((point): Vec4 => [...point, 1]);
    return { points, more: model.surface.positions.length / 3 - points.length, box: model.box };
  };
  return blamingMatrix(values, () => {
    try {
      const { main } = sceneOf(whole, posedFor(whole, asked), frame);
      return { camera: main, view: main.view, ...chosen(main.model) };
    } catch (error) {
      // Points have their numbers even where the model has no picture.
      if (!(error instanceof MatrixError) || (asked.stated?.kind === "matrix" && given.length === 0)) throw error;
      return { ...fittedToPoints(asked, chosen(whole).points, frame), more: chosen(whole).more };
    }
  });
}

function fittedToPoints(view: View, points: Vec4[], frame: Rect): Subject {
  const stated = view.stated as Stated;
  const toPlane = statedSteps(stated, null);
  const seen = points
    .filter(([, , , w]) => w !== 0)
    .map((point) => scaled(normalOf(point), 1 / point[3]))
    .filter((point) => transform(productOf(toPlane), point)[3] > 1e-12);
  const extent =
    stated.sight || seen.length === 0 ? FIELD_OF_VIEW : extentOf(Float64Array.from(seen.flat()), productOf(toPlane));
  const steps = [...toPlane, { name: FITTING, matrix: screenFromPlane(framingOf(extent, frame), middleOf(frame)) }];
  return { camera: { matrix: productOf(steps), steps }, view, points, more: 0, box: null };
}

export async function run(values: Values): Promise<void> {
  const frame = frameOf(sizeFrom(values));
  const {
    camera: { matrix, steps = [] },
    view,
    points,
    more,
    box,
  } = await subjectFrom(values, frame);
  const { stated } = view;
  const asGiven = (point: Vec4): number[] => (point[3] === 1 ? normalOf(point) : point);
  if (values.flag("json")) {
    const [x, y, z] = vanishingPoints(matrix);
    const vertices = points.map((point) => {
      const image = transform(matrix, normalOf(point), point[3]);
      return {
        model: asGiven(point),
        homogeneous: image,
        w: image[3],
        screen: [image[0] / image[3], image[1] / image[3]],
      };
    });
    printJson({
      projection: nameOf(view),
      yaw: view.yaw,
      pitch: view.pitch,
      matrix: rowsOf(matrix),
      vanishingPoints: { x, y, z },
      vertices,
      ...(stated && {
        stated: {
          matrix: rowsOf(stated.matrix),
          vertices: points.map((point) => ({ model: asGiven(point), ...imageOf(stated.matrix, point) })),
        },
      }),
    });
    return;
  }
  const transposed = values.flag("transpose") !== Boolean(stated?.columns);
  const rest = more > 0 ? [`and ${grouped(more)} more; --point X,Y,Z follows any point`] : [];
  if (stated) {
    const drawing = steps.filter(
      ({ name }) => name !== stated.title && !stated.factors.some((factor) => factor.name === name),
    );
    const dots = points.flatMap((point, i) => {
      const [x, y, , w] = transform(matrix, normalOf(point), point[3]);
      return w > 0 ? [`${letterOf(i)} ${tuple([x / w, y / w].map(Math.round))}`] : [];
    });
    printLines(
      [
        ...statedLines(stated, points, transposed, signInFront(stated, box)),
        ...rest,
        "",
        [["To draw it", "bold"], ` on ${frame.width} × ${frame.height} dots, counted from the top left with y down:`],
        ...drawing.flatMap((step) => [`${step.name}:`, ...gridLines(step.matrix, { columns: transposed })]),
        ...(dots.length > 0 ? wrapped(`The dots: ${dots.join("  ")}`, 78) : []),
      ],
      abilitiesFrom(values),
    );
    return;
  }
  printLines(
    [
      [[titleOf(view), "bold"], `, yaw ${rounded(view.yaw, 3)}°, pitch ${rounded(view.pitch, 3)}°`],
      `The picture is ${frame.width} × ${frame.height} dots, counted from the top left, y down.`,
      "",
      productText(transposed),
      ...matrixLines(matrix, { transposed, digits: 13 }),
      "",
      ...vanishingLines(matrix),
      "",
      ...journeyTable(matrix, points),
      ...rest,
    ],
    abilitiesFrom(values),
  );
}
