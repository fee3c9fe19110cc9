// A field on faces, in the styles that draw lines.

import type { Vec2 } from "../../geometry/vector.js";
import { pointOf } from "../../geometry/vector.js";
import { FloatList } from "../../mesh/lists.js";
import { PAINTED } from "../../mesh/mesh.js";
import { insideOf } from "../../model/fields/inside.js";
import { samplerOf } from "../../model/fields/values.js";
import type { ScreenEdges } from "../lines/edges.js";
import type { ScreenFaces } from "../projected.js";
import { projectSurface } from "../projected.js";
import type { DrawRequest } from "../request.js";
import type { Sighting } from "../sighting.js";
import { DepthBuffer, NOTHING } from "../surfaces/depth-buffer.js";
import { colourScaleOf, LINE_SHADES } from "./colour-scale.js";
import { contoursOf, labelOf } from "./contours.js";

/** Adds the contours on a surface, and on the face that a cut makes in its volumes. */
export function addContours(
  edges: ScreenEdges,
  { surface, planes, front }: Sighting,
  { colouring, ground, cut }: DrawRequest,
): void {
  if (colouring?.by !== "field") return;
  // The border between two labels is in neither's colour.
  const colourOf = ground && "range" in colouring.scale ? colourScaleOf(colouring, ground, LINE_SHADES) : null;
  const inside = cut && insideOf(surface, cut);
  for (const faces of inside ? [surface, inside] : [surface]) {
    const { ends, values } = contoursOf(faces, colouring);
    for (const [i, value] of values.entries())
      edges.addSegment(
        pointOf(ends, 2 * i),
        pointOf(ends, 2 * i + 1),
        faces === inside ? front : planes,
        colourOf ? PAINTED | colourOf(value) : 0,
      );
  }
}

/** Samples in a dot, across and down, that put two dots in a cell. */
const STIPPLE: Vec2 = [1 / 2, 1 / 2];

/** Dots in the colour of the label that is under each, as x, y and that colour. Borders alone would not tell which is which. */
export function labelDots({ surface, blockers, front }: Sighting, request: DrawRequest): Float64Array {
  const { colouring, ground, cut, frame, detail, matrix } = request;
  const dots = new FloatList();
  if (colouring?.by !== "field" || !ground || !("labels" in colouring.scale) || surface.triangles.length === 0)
    return dots.values();
  const seen = (faces: readonly ScreenFaces[]): DepthBuffer => {
    const buffer = new DepthBuffer(frame, detail > 1 ? [1, 1] : STIPPLE);
    for (const each of faces) buffer.add(each);
    return buffer;
  };
  const inside = cut && insideOf(surface, cut);
  const [outer, inner] = [seen(blockers.faces), seen(inside ? projectSurface(inside, matrix, front).faces : [])];
  const [onOuter, onInner] = [surface, inside ?? surface].map((faces) => samplerOf(faces, colouring.quantity).atCorner);
  const colourOf = colourScaleOf(colouring, ground, LINE_SHADES);
  for (let at = 0; at < outer.triangles.length; at++) {
    const [column, row] = [at % outer.columns, Math.floor(at / outer.columns)];
    const [{ triangles }, atCorner] = outer.isCut(blockers.cutFace, column, row) ? [inner, onInner] : [outer, onOuter];
    if (triangles[at] !== NOTHING)
      dots.push3(
        outer.left + column * outer.stepX,
        outer.top + row * outer.stepY,
        PAINTED | colourOf(labelOf(atCorner, triangles[at])),
      );
  }
  return dots.values();
}
