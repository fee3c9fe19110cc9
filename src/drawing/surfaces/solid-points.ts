import { holds } from "../../geometry/rect.js";
import { clamp } from "../../geometry/vector.js";
import { attributeOf } from "../../mesh/attributes.js";
import type { Surface } from "../../model/surface.js";
import { blueOf, greenOf, redOf } from "../../text/colour.js";
import { type DepthBuffer, NOTHING } from "./depth-buffer.js";
import { lit } from "./shading.js";

/** In dots. The points of a sparse cloud grow no larger, so that they still read as points. */
const LARGEST_POINT = 1.6;
/** A step in depth of this many model radii, from a point to its neighbour, halves its light. */
const SHADING_STEP = 0.05;

/** Draws points as squares just large enough to close up. One that lies behind its neighbours is darker, which shows the relief. */
export function paintPoints(surface: Surface, screen: Float64Array, buffer: DepthBuffer, colours: Uint32Array): void {
  const { points, palette } = surface;
  const pointColours = attributeOf(surface, "pointColour");
  const { columns, stepX, stepY, depths, frame } = buffer;
  const inFrame = points.filter((point) => holds(frame, screen[3 * point], screen[3 * point + 1]));
  const size = Math.min(LARGEST_POINT, Math.sqrt((0.4 * frame.width * frame.height) / inFrame.length));
  const [across, down] = [Math.max(1, Math.round(size / stepX)), Math.max(1, Math.round(size / stepY))];
  const pointAt = buffer.addPoints(screen, inFrame, [across, down]);
  const reach = [-across, across, -down * columns, down * columns];
  for (let at = 0; at < pointAt.length; at++) {
    if (pointAt[at] === NOTHING) continue;
    let behind = 0;
    for (const step of reach) behind += Math.max(0, depths[at] - depths[at + step]) || 0;
    const colour = pointColours?.[pointAt[at]] || palette[0];
    const light = clamp(0.85 - 0.3 * depths[at], 0.4, 1) * (0.3 + 0.7 * 0.5 ** (behind / 2 / SHADING_STEP));
    colours[at] = lit(redOf(colour), greenOf(colour), blueOf(colour), light);
  }
}
