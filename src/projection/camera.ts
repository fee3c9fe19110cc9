import { type Box, centreOf, radiusOf } from "../geometry/box.js";
import {
  chain,
  identity,
  isIdentity,
  type Matrix,
  scaling,
  standingOn,
  translation,
  transposed,
} from "../geometry/matrix.js";
import { scaled } from "../geometry/vector.js";
import type { Model } from "../model/model.js";
import { type Pose, productOf, projectionSteps, turning } from "./projections.js";
import { intoItsPlane, type Stated, type Step, signInFront } from "./stated.js";
import { directionOf, focusOf, type Up, upOf, type View } from "./view.js";

/** Turns the file's axes so that y is up and the front is +z. */
export const uprightFrom = (up: Up): Matrix => standingOn(scaled(directionOf(up), -1));

/** From the model to the picture plane, with y up. A projection's plane is in model radii, about the centre. */
export function stepsToPlane(model: Model, view: View, pose: Pose, distance: number): Step[] {
  const { box } = focusOf(model, view);
  const centre = centreOf(box);
  const upright = uprightFrom(upOf(model, view));
  const centring = translation(scaled(centre, -1));
  if (view.stated) {
    const turn = chain(centring, upright, turning(pose), transposed(upright), translation(centre));
    const isTurned = pose.yaw !== 0 || pose.pitch !== 0;
    return [...(isTurned ? [{ name: "turn the model", matrix: turn }] : []), ...statedSteps(view.stated, box)];
  }
  const shrink = 1 / radiusOf(box);
  return [
    { name: "move the centre to the origin", matrix: centring },
    ...(isIdentity(upright) ? [] : [{ name: "stand it with y up", matrix: upright }]),
    { name: "scale to a radius of 1", matrix: scaling([shrink, shrink, shrink]) },
    ...projectionSteps(view.projection, pose, distance),
  ];
}

export const planeFromModel = (model: Model, view: View, pose: Pose, distance: number): Matrix =>
  productOf(stepsToPlane(model, view, pose, distance));

/** The problem's own matrix, and what it takes to make a picture of its answer. */
export function statedSteps(stated: Stated, box: Box | null): Step[] {
  const sign = signInFront(stated, box);
  const more = [
    { name: "times -1, so that W > 0 in front", matrix: identity().map((one) => sign * one + 0) },
    { name: "into the plane's own axes", matrix: intoItsPlane(stated) },
  ];
  return [
    ...(stated.factors.length > 0 ? stated.factors : [{ name: stated.title, matrix: stated.matrix }]),
    ...more.filter(({ matrix }) => !isIdentity(matrix)),
  ];
}
