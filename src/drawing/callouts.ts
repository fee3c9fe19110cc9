// What a sheet says on its three views: where the holes are, how large they are, and where a section runs.

import { centreOf } from "../geometry/box.js";
import { project } from "../geometry/matrix.js";
import { heightOver } from "../geometry/plane.js";
import type { Rect } from "../geometry/rect.js";
import { type Axis, add, dot, mainAxis, otherAxes, radians, scaled, type Vec2, type Vec3 } from "../geometry/vector.js";
import { type Hole, holesOf } from "../inspection/holes/holes.js";
import type { Surface } from "../model/model.js";
import type { Cut } from "../model/section.js";
import { keptSide } from "../model/section.js";
import { lineOfSight } from "../projection/sight.js";
import { significant } from "../text/numbers.js";
import { diameterText } from "../text/units.js";
import { widthOf } from "../text/width.js";
import type { Sheet } from "./multiview.js";
import type { Pane } from "./panes.js";
import { CELL_WIDTH, type Pen, type Picture } from "./picture.js";

const CHAIN: Pen = { ink: "dimension", dash: [5, 2, 1, 2], yields: true };
/** Past these a model is no part to be drawn for a workshop. */
const [MOST_TRIANGLES, MOST_HOLES] = [100_000, 200];

export function holesOnSheet(surface: Surface): Hole[] {
  const holes = surface.triangles.length / 3 <= MOST_TRIANGLES ? holesOf(surface) : [];
  return holes.length <= MOST_HOLES ? holes : [];
}

export function drawCallouts(picture: Picture, { panes, cut }: Sheet, all: Hole[], within: Rect): void {
  for (const pane of panes.filter(({ main }) => !main)) {
    const sight = lineOfSight(pane.matrix, centreOf(pane.focus));
    const stays = ({ centre, diameter }: Hole): boolean =>
      !pane.cut || heightOver(keptSide(pane.cut), centre) > -diameter / 2;
    const holes = all.filter(stays);
    if (cut && !pane.cut) drawCutLine(picture, pane, cut, within);
    const endOn = holes.filter(({ axis }) => Math.abs(dot(axis, sight)) > 0.9999);
    for (const hole of endOn) drawCentreMark(picture, pane, hole, within);
    if (picture.detail > 1) {
      for (const hole of holes.filter(({ axis }) => Math.abs(dot(axis, sight)) < 0.01)) {
        const reach = hole.depth / 2 + 1.5 / pane.unitLength;
        picture.line(
          CHAIN,
          [-reach, reach].map((way) => project(pane.matrix, add(hole.centre, scaled(hole.axis, way)))),
          within,
        );
      }
    }
    const sizeOf = ({ diameter, through, depth }: Hole): string =>
      `${diameterText(diameter)}${through ? "" : ` deep ${significant(depth, 4)}`}`;
    for (const size of new Set(endOn.map(sizeOf))) {
      const alike = endOn.filter((hole) => sizeOf(hole) === size);
      const text = `${alike.length > 1 ? `${alike.length}× ` : ""}${size}`;
      drawLeader(picture, pane, alike, text, within);
    }
  }
}

function drawCentreMark(
  picture: Picture,
  { matrix, unitLength }: Pane,
  { centre, diameter }: Hole,
  within: Rect,
): void {
  const [x, y] = project(matrix, centre);
  // In Braille a full cross would fill a small hole.
  const arm = picture.detail > 1 ? (diameter / 2) * unitLength + 1.5 : Number(diameter * unitLength > 7);
  picture.line(
    { ink: "dimension" },
    [
      [x - arm, y],
      [x + arm, y],
    ],
    within,
  );
  picture.line(
    { ink: "dimension" },
    [
      [x, y - arm],
      [x, y + arm],
    ],
    within,
  );
}

/** From the rim of one of some holes to their size, at whichever slant and length crosses least. */
function drawLeader(picture: Picture, { matrix, unitLength }: Pane, holes: Hole[], text: string, within: Rect): void {
  const width = CELL_WIDTH * widthOf(text);
  const options = holes.slice(0, 4).flatMap(({ centre, diameter }) => {
    const [x, y] = project(matrix, centre);
    return [5, 9, 14, 20, 28].flatMap((reach) =>
      [-30, 30, -150, 150, -60, 60, -120, 120].map((angle) => {
        const along = (length: number): Vec2 => [
          x + length * Math.cos(radians(angle)),
          y + length * Math.sin(radians(angle)),
        ];
        const [rim, end] = [along((diameter / 2) * unitLength), along((diameter / 2) * unitLength + reach)];
        const left = Math.abs(angle) < 90 ? end[0] + 1.5 : end[0] - width - 0.5;
        return {
          rim,
          end,
          left,
          cost: picture.clutterAt({ x: left - 1, y: end[1] - 3, width: width + 2, height: 6 }, within) + reach / 15,
        };
      }),
    );
  });
  const { rim, end, left } = options.reduce((a, b) => (b.cost < a.cost ? b : a));
  picture.line({ ink: "dimension" }, [rim, end], within);
  if (picture.detail > 1) picture.arrowhead("dimension", end, rim, 2, within);
  picture.label(text, [left, end[1]], { ink: "dimension", within });
}

function drawCutLine(
  picture: Picture,
  { matrix, focus, unitLength }: Pane,
  { axis, at, keep }: Cut,
  within: Rect,
): void {
  const sight = mainAxis(lineOfSight(matrix, centreOf(focus)));
  const along = otherAxes(axis).find((each) => each !== sight) as Axis;
  const place = (end: number, aside = 0): Vec3 =>
    project(
      matrix,
      centreOf(focus)
        .with(axis, at + aside / unitLength)
        .with(along, end) as Vec3,
    );
  const ends = [focus.min[along] - 3 / unitLength, focus.max[along] + 3 / unitLength];
  picture.line(
    { ...CHAIN, ink: "accent" },
    ends.map((end) => place(end)),
    within,
  );
  for (const end of ends) {
    const tip = place(end, keep === "above" ? 5 : -5);
    picture.line({ ink: "accent" }, [place(end), tip], within);
    if (picture.detail > 1) picture.arrowhead("accent", place(end), tip, 2, within);
    picture.label("A", place(end, keep === "above" ? 7.5 : -7.5), { ink: "accent", align: "centre", within });
  }
}
