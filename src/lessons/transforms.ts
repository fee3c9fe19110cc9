import { Plot } from "../drawing/diagrams/plot.js";
import { drawMoved, drawMovedInSpace } from "../drawing/diagrams/transform-diagram.js";
import type { Picture } from "../drawing/picture.js";
import { chain, identity, type Matrix, project } from "../geometry/matrix.js";
import type { Rect } from "../geometry/rect.js";
import type { Vec3 } from "../geometry/vector.js";
import { shapeModel } from "../model/shapes.js";
import type { Line } from "../output/cells.js";
import { productOf } from "../projection/projections.js";
import type { Step } from "../projection/stated.js";
import { gridLines, vectorText } from "../reports/stated.js";
import { decimal, letterOf, rounded, tuple } from "../text/numbers.js";
import { parseSteps } from "../textbook/transforms.js";
import { ACROSS, choosing, type Lesson, UPRIGHT } from "./page.js";

const TRIANGLE: Vec3[] = [
  [3, 1, 0],
  [1, 1, 0],
  [1, 2, 0],
];
const MOVES = [
  "translate(3,2)",
  "scale(2)",
  "scale(-1,2)",
  "rotate(90)",
  "rotate(45)",
  "shear-x(1)",
  "reflect(1,-1,0)",
];
const ORDERS = [
  "rotate(90) translate(3,0)",
  "translate(3,0) rotate(90)",
  "scale(2,1) rotate(90)",
  "rotate(90) scale(2,1)",
];
const IN_SPACE = ["rotate-x(90) rotate-y(90)", "rotate-y(90) rotate-x(90)"];
const [PIVOT] = TRIANGLE;
const SIDE_COLUMNS = 32;
const flat = { flat: true };

const placeText = (point: Vec3): string => tuple(point.slice(0, 2), (value) => rounded(value, 2));
const imagesOf = (matrix: Matrix): Vec3[] => TRIANGLE.map((point) => project(matrix, point));
const paper = (picture: Picture, frame: Rect): Plot =>
  new Plot(picture, frame, [
    [-3, -1],
    [6, 6],
  ]);
const factorLines = (steps: Step[]): Line[] =>
  steps.flatMap(({ name, matrix }): Line[] => [[[name, "accent"]], ...gridLines(matrix, flat)]);

export const transforms: Lesson = {
  summary: "Moving points with matrices",
  pages: [
    {
      title: "A move is a matrix",
      text: "Write a point as the row [x y 1], and multiply it by a 3x3 matrix. The first two rows are where the x and y axes go. The third is where the origin goes: the extra 1 is what lets a matrix translate.",
      start: { choice: 0 },
      controls: [choosing("choice", MOVES, "next move")],
      sideColumns: SIDE_COLUMNS,
      captionRows: 0,
      draw(picture, frame, { choice }) {
        const steps = parseSteps(MOVES[choice]);
        const images = imagesOf(productOf(steps));
        drawMoved(paper(picture, frame), TRIANGLE, images);
        return {
          side: [
            ...factorLines(steps),
            "",
            ...TRIANGLE.map((point, i) => `${letterOf(i)} ${placeText(point)} → ${placeText(images[i])}`),
          ],
        };
      },
    },
    {
      title: "Two moves, one matrix",
      text: "To do one move and then another, multiply their matrices, the first on the left. The product does both at once, however many points there are.",
      start: { shift: 2 },
      controls: [{ knob: "shift", keys: ACROSS, does: "change the translation", step: 1, range: [-3, 2] }],
      sideColumns: SIDE_COLUMNS,
      captionRows: 0,
      asks: true,
      draw(picture, frame, { shift, revealed }) {
        const steps = parseSteps(`scale(2) translate(${shift},1)`);
        const matrix = productOf(steps);
        drawMoved(
          new Plot(picture, frame, [
            [-1, 0],
            [8, 6],
          ]),
          TRIANGLE,
          revealed ? imagesOf(matrix) : null,
        );
        const product = revealed ? factorLines([{ name: "their product", matrix }]) : [];
        return {
          side: [...factorLines(steps), ...product],
          question: [
            `What is the product, and where does A ${placeText(PIVOT)} go?`,
            `[3 1 1]·M = ${vectorText([...imagesOf(matrix)[0].slice(0, 2), 1])}`,
          ],
        };
      },
    },
    {
      title: "Order matters",
      text: "Matrices do not commute. A rotation or a scaling is about the origin, so it acts on whatever the earlier step did too. Work this one out, then swap the steps.",
      start: { choice: 0 },
      controls: [choosing("choice", ORDERS, "swap the steps")],
      sideColumns: SIDE_COLUMNS,
      captionRows: 0,
      asks: true,
      draw(picture, frame, { choice, revealed }) {
        const steps = parseSteps(ORDERS[choice]);
        const [halfway, images] = [imagesOf(steps[0].matrix), imagesOf(productOf(steps))];
        const plot = paper(picture, frame);
        if (revealed) plot.line({ ink: "faint", dash: [1, 1] }, [...halfway, halfway[0]]);
        drawMoved(plot, TRIANGLE, revealed ? images : null, 1);
        return {
          side: factorLines(steps),
          question: [
            `Where does A ${placeText(PIVOT)} go by ${steps[0].name}, then ${steps[1].name}?`,
            `To ${placeText(halfway[0])}, and then to ${placeText(images[0])}.`,
          ],
        };
      },
    },
    {
      title: "About a point",
      text: "To turn about a fixed point, take three steps: translate that point to the origin, rotate, and translate back. Here the fixed point is A.",
      start: { done: 0, angle: 90 },
      controls: [
        { knob: "done", keys: ACROSS, does: "step back, on", step: 1, range: [0, 3] },
        { knob: "angle", keys: UPRIGHT, does: "angle", step: 45, range: [-135, 180] },
      ],
      sideColumns: SIDE_COLUMNS,
      draw(picture, frame, { done, angle }) {
        const steps = parseSteps(`rotate(${angle}) about(${PIVOT.slice(0, 2)})`);
        const matrix = chain(identity(), ...steps.slice(0, done).map((step) => step.matrix));
        drawMoved(
          new Plot(picture, frame, [
            [-3, -2],
            [5, 3],
          ]),
          TRIANGLE,
          done > 0 ? imagesOf(matrix) : null,
          1,
        );
        const list = steps.map(({ name }, i): Line => [[`${i + 1} ${name}`, i < done ? "model" : "faint"]]);
        return {
          side: [...list, "", ...factorLines([{ name: "the product so far", matrix }])],
          caption: [`A is at ${placeText(imagesOf(matrix)[0])}${done === 3 ? ", where it began." : "."}`],
        };
      },
    },
    {
      title: "In space",
      text: "With [x y z 1] and 4x4 matrices it is all the same. In space even two rotations do not commute.",
      start: { choice: 0 },
      controls: [choosing("choice", IN_SPACE, "swap the steps")],
      sideColumns: SIDE_COLUMNS,
      draw(picture, frame, { choice }) {
        const steps = parseSteps(IN_SPACE[choice]);
        const matrix = productOf(steps);
        drawMovedInSpace(picture, frame, matrix, [], shapeModel("house"));
        const side = [
          ...steps.map(({ name }, i) => `${i + 1} ${name}`),
          "",
          [["their product", "accent"]] as const,
          ...gridLines(matrix),
        ];
        return { side, caption: [`The house's up, (0, 1, 0), ends as ${tuple(project(matrix, [0, 1, 0]), decimal)}.`] };
      },
    },
  ],
};
