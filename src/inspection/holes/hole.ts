import { type Box, boxAround, grown } from "../../geometry/box.js";
import type { Circle } from "../../geometry/circle.js";
import { add, scaled, type Vec3 } from "../../geometry/vector.js";

export interface Hole {
  /** Through the vertices. For a tapered hole it is that of the middle, and for a slot its width. */
  diameter: number;
  /** The middle of its depth, and of a slot's length. */
  centre: Vec3;
  axis: Vec3;
  /** From the face, so a chamfer at the mouth counts. */
  depth: number;
  /** Neither end comes to a floor, a fillet, a cone, a ball or a narrower bore. */
  through: boolean;
  /** For a regular polygon of 5 to 8 sides. */
  sides: number | null;
  /** For a slot: from end to end, and the unit vector that it runs along. */
  length: number | null;
  along: Vec3 | null;
  /** The largest pin that fits, where flat sides or ribs make that clearly less than the diameter. */
  acrossFlats: number | null;
  /** The diameter of a countersink at the face. */
  countersink: number | null;
  /** How much wider one end of its wall is than the other. */
  taper: number | null;
}

export interface HoleSurvey {
  /** The smallest first. */
  holes: Hole[];
  /** How many other ways lead through the model, such as windows and curved slots. */
  openings: number;
}

/** The circles at a hole's two ends. A slot's are about its middle. */
export const rimsOf = ({ centre, axis, depth, diameter }: Hole): Circle[] =>
  [-0.5, 0.5].map((share) => ({
    centre: add(centre, scaled(axis, share * depth)),
    radius: diameter / 2,
    normal: axis,
  }));

/** The box round a hole's axis, grown by a margin. */
export const boxAlong = (hole: Hole, margin: number): Box =>
  grown(boxAround(rimsOf(hole).flatMap(({ centre }) => centre)), margin);

/** In diameters. It keeps the pockets of a model whose numbers are small because they are in another unit. */
const DEEPEST_OVERLAP = 1 / 400;

/** Whether a hole is more than the overlap by which a designer made sure of a cut, which is under `least` deep. */
export const hasDepth = ({ through, depth, diameter }: Hole, least: number): boolean =>
  through || depth >= Math.min(least, DEEPEST_OVERLAP * diameter);
