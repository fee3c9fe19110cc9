import { centreOf, radiusOf } from "../geometry/box.js";
import {
  chain,
  identity,
  type Matrix,
  rotation,
  scaling,
  transform,
  translation,
  transposed,
} from "../geometry/matrix.js";
import { scaled } from "../geometry/vector.js";
import type { Model } from "../model/model.js";
import { type Pose, projectionMatrix, turning } from "./projections.js";
import { type Up, upOf, type View } from "./view.js";

/** Turns the file's axes so that y is up and the front is +z. */
export const uprightFrom = (up: Up): Matrix => (up === "z" ? rotation(0, -90) : identity());

/** From the model to the picture plane, with y up. A projection's plane is in model radii, about the centre. */
export function planeFromModel(model: Model, view: View, pose: Pose, distance: number): Matrix {
  const centre = centreOf(model.box);
  const upright = uprightFrom(upOf(model, view));
  const centred = chain(translation(scaled(centre, -1)), upright);
  if (view.matrix) {
    const matrix = chain(centred, turning(pose), transposed(upright), translation(centre), view.matrix);
    // -M gives the same picture as M, and some books have W negative in front of the eye.
    return transform(matrix, centre)[3] < 0 ? matrix.map((value) => -value) : matrix;
  }
  const shrink = 1 / radiusOf(model.box);
  return chain(centred, scaling([shrink, shrink, shrink]), projectionMatrix(view.projection, pose, distance));
}
