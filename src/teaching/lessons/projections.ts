import type { Span } from "../../base/text/line.js";
import { counted, rounded, significant } from "../../base/text/numbers.js";
import { axisInPicture } from "../../drawing/annotations/guides.js";
import { tilesOf, underTitle } from "../../drawing/layouts/panes.js";
import { sceneBetween } from "../../drawing/moved-scene.js";
import type { Picture } from "../../drawing/picture.js";
import { drawScene, type Scene, sceneOf } from "../../drawing/scene.js";
import { middleOf, type Rect } from "../../geometry/rect.js";
import { AXES, AXIS_NAMES } from "../../geometry/vector.js";
import { fullName, MAIN_PROJECTIONS, PROJECTIONS, type ProjectionName } from "../../projection/projections.js";
import { vanishingCount } from "../../projection/sight.js";
import { makeView, NATURAL_DISTANCE, type ViewOptions } from "../../projection/view.js";
import { drawClassic } from "../classic/picture.js";
import { departureOf } from "../classic/projections.js";
import { shapeFigure } from "../diagrams/shapes.js";
import { choosing, type Knobs, type Lesson, type Notes, show, TURNING, UPRIGHT } from "./page.js";
import { drawProjectors } from "./projectors.js";

const house = shapeFigure("house");
const cube = shapeFigure("cube");
const OBLIQUES = ["oblique-30", "oblique-45", "cavalier", "military"] as const;
const AXONOMETRICS = ["isometric", "dimetric", "orthographic"] as const;
const PERSPECTIVES = MAIN_PROJECTIONS.slice(0, 3);
const { opening } = PROJECTIONS["three-point"];

/** How the picture is made on the left, and the picture on the right. */
function withProjectors(
  picture: Picture,
  frame: Rect,
  optionsFor: (choice: number) => ViewOptions,
  { choice, lastChoice = choice, played = 1 }: Knobs,
  isEdgeOn = true,
): Scene {
  const [left, right] = tilesOf(frame, 2, 2);
  const sceneFor = (each: number): Scene =>
    sceneOf(cube, makeView({ style: "outline", ...optionsFor(each) }), underTitle(right));
  const scene = sceneFor(choice);
  const last = played < 1 ? sceneFor(lastChoice) : scene;
  drawScene(picture, last === scene ? scene : sceneBetween(last, scene, played));
  const title = drawProjectors(picture, underTitle(left), [last.view, scene.view], played, isEdgeOn);
  for (const [text, tile] of [
    [title, left],
    ["the picture on the view plane", right],
  ] as const)
    picture.label(text, [middleOf(tile)[0], tile.y], { align: "centre", within: tile });
  return scene;
}

function withAngles(picture: Picture, frame: Rect, choices: readonly ProjectionName[], knobs: Knobs): Notes {
  const projection = choices[knobs.choice];
  const { main } = withProjectors(picture, frame, (choice) => ({ projection: choices[choice] }), knobs);
  const axes = AXES.map((axis): Span => {
    const { angle, scale } = axisInPicture(main, axis);
    return [`${AXIS_NAMES[axis]} ${rounded(angle, 1)}° ×${rounded(scale, 3)}   `, AXIS_NAMES[axis]];
  });
  return {
    caption: [
      [[fullName(projection), "bold"], `: ${PROJECTIONS[projection].summary}`],
      ["Slope and scale of each axis:  ", ...axes],
    ],
  };
}

export const projections: Lesson = {
  summary: "The family, from oblique to three-point",
  pages: [
    {
      title: "Flattening a solid",
      text: "A projection sends each point along a ray, its projector, to a flat view plane. The plainest is orthographic: parallel projectors, perpendicular to the plane. From the front, sizes are true. Turn the cube: depth appears, but edges are foreshortened.",
      start: { yaw: 0, pitch: 0 },
      controls: TURNING,
      draw(picture, frame, { yaw, pitch }) {
        const fit = { yaw: "all", pitch: 25, distance: NATURAL_DISTANCE } as const;
        const { main } = withProjectors(
          picture,
          frame,
          () => ({ projection: "orthographic", yaw, pitch, fit }),
          {},
          false,
        );
        const scales = AXES.map((axis) => `${AXIS_NAMES[axis]} ×${rounded(axisInPicture(main, axis).scale, 3)}`);
        return { caption: [`Foreshortening: ${scales.join("   ")}`] };
      },
    },
    {
      title: "Oblique: slant the projectors",
      text: "Let parallel projectors strike the view plane at a slant. One face keeps its true shape, and depth runs off at an angle: at half scale in a cabinet projection, and at full scale in a cavalier one.",
      start: { choice: 0 },
      controls: [choosing("choice", OBLIQUES, "next oblique projection")],
      captionRows: 2,
      glides: ["played"],
      draw: (picture, frame, knobs) => withAngles(picture, frame, OBLIQUES, knobs),
    },
    {
      title: "Axonometric: turn the solid",
      text: "Or keep the projectors perpendicular to the plane, and turn the solid instead. No face is true now, but each axis has one foreshortening everywhere, so a ruler still works. Isometric makes all three scales equal; dimetric makes two equal.",
      start: { choice: 0 },
      controls: [choosing("choice", AXONOMETRICS, "next projection")],
      captionRows: 2,
      glides: ["played"],
      draw: (picture, frame, knobs) => withAngles(picture, frame, AXONOMETRICS, knobs),
    },
    {
      title: "Perspective: rays to an eye",
      text: "Now let the projectors meet in an eye, the centre of projection. Far things shrink, so parallel edges seem to close in on vanishing points. Move the eye away: the projectors grow parallel again, and so do the edges.",
      start: { choice: 1, doublings: 0 },
      controls: [
        choosing("choice", PERSPECTIVES, "next perspective"),
        { knob: "doublings", keys: UPRIGHT, does: "move the eye", step: 0.5, range: [-0.5, 6] },
      ],
      glides: ["played", "doublings"],
      draw(picture, frame, knobs) {
        const optionsFor = (choice: number): ViewOptions => ({
          projection: PERSPECTIVES[choice],
          fit: { ...PROJECTIONS[PERSPECTIVES[choice]].opening, distance: NATURAL_DISTANCE },
          distance: NATURAL_DISTANCE * 2 ** knobs.doublings,
        });
        const { main, view } = withProjectors(picture, frame, optionsFor, knobs);
        const facts = `: ${counted(vanishingCount(main.matrix), "vanishing point")}, the eye at a depth of ${significant(view.distance, 3)} radii`;
        return { caption: [[[fullName(view.projection), "bold"], facts]] };
      },
    },
    {
      title: "The family together",
      text: "The same house in five projections, which differ only in the sixteen numbers of a matrix. The obliques keep a true front, so they turn from one face to the next.",
      start: { ...opening },
      controls: TURNING,
      captionRows: 0,
      draw(picture, frame, { yaw, pitch }) {
        show(picture, frame, house, { layout: "compare", yaw, pitch, fit: { ...opening, distance: NATURAL_DISTANCE } });
        return {};
      },
    },
    {
      title: "Where the classic program departs",
      text: "durer descends from a classroom C program that drew a see-through cube five ways. Here is each of its pictures, to the pixel, beside the textbook's. Its y points down, so its cubes recede the other way.",
      start: { choice: 3 },
      controls: [choosing("choice", MAIN_PROJECTIONS, "next picture")],
      draw(picture, frame, { choice }) {
        const projection = MAIN_PROJECTIONS[choice];
        const tiles = tilesOf(frame, 2, 2);
        drawClassic(picture, { name: projection }, underTitle(tiles[0]));
        show(picture, underTitle(tiles[1]), cube, { projection });
        for (const [i, whose] of ["classic", "textbook"].entries()) {
          picture.label(`${whose} ${projection}`, [middleOf(tiles[i])[0], tiles[i].y], {
            align: "centre",
            within: tiles[i],
          });
        }
        return { caption: [departureOf(projection)] };
      },
    },
  ],
};
