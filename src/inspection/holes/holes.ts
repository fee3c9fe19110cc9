// The holes of a whole model, with only what matters to whoever fits a part to them.

import type { Progress } from "../../base/progress.js";
import { millimetresIn } from "../../base/text/units.js";
import { radiusOf } from "../../geometry/box.js";
import { isIdentity, type Matrix, project, transform, volumeScale } from "../../geometry/matrix.js";
import { normalOf } from "../../geometry/plane.js";
import { normalized, type Vec3 } from "../../geometry/vector.js";
import { CAD_DEFLECTION, type Model } from "../../model/model.js";
import { islandsOf } from "../../model/parts/islands.js";
import { tidyAxis } from "./bores.js";
import { type Hole, type HoleSurvey, hasDepth } from "./hole.js";
import { sorted, surveyOf } from "./survey.js";
import type { LinkedMesh } from "./valleys.js";

export type { Hole };

/** In millimetres. Flats or a taper that take less than this from a hole do not change what fits. */
const LEAST_FLATS = 0.1;
/** In millimetres. Designers overlap a cut by 0.01 or less. */
const LEAST_DEPTH = 0.02;

/** The holes of surfaces that do not touch, of which copies are searched once. */
export function surveyOfAll(islands: { solid: LinkedMesh; matrix: Matrix }[], progress?: Progress): HoleSurvey {
  const surveys = islands.map(({ solid }) => surveyOf(solid, progress));
  return {
    holes: sorted(surveys.flatMap(({ holes }, i) => holes.map((hole) => movedHole(hole, islands[i].matrix)))),
    openings: surveys.reduce((sum, { openings }) => sum + openings, 0),
  };
}

export function movedHole(hole: Hole, matrix: Matrix): Hole {
  if (isIdentity(matrix)) return hole;
  const scale = Math.cbrt(Math.abs(volumeScale(matrix)));
  const turned = (way: Vec3): Vec3 => tidyAxis(normalized(normalOf(transform(matrix, way, 0))));
  const { length, along, acrossFlats, countersink, taper } = hole;
  return {
    ...hole,
    diameter: scale * hole.diameter,
    centre: project(matrix, hole.centre),
    axis: turned(hole.axis),
    depth: scale * hole.depth,
    length: length && scale * length,
    along: along && turned(along),
    acrossFlats: acrossFlats && scale * acrossFlats,
    countersink: countersink && scale * countersink,
    taper: taper && scale * taper,
  };
}

/** A model's holes, with a width across flats and a taper only where they matter. The facets of a CAD file's curves are durer's own. */
export function holesIn(model: Model, progress?: Progress): HoleSurvey {
  const { box, unit, parts } = model;
  const { holes, openings } = surveyOfAll(islandsOf(model), progress);
  const isCad = parts.some(({ curvature }) => curvature);
  const least = Math.max(LEAST_FLATS / millimetresIn(unit), isCad ? 2 * CAD_DEFLECTION * 2 * radiusOf(box) : 0);
  const told = (hole: Hole): Hole => {
    const { diameter, acrossFlats, sides, taper } = hole;
    return {
      ...hole,
      acrossFlats: sides !== null || diameter - (acrossFlats ?? diameter) >= least ? acrossFlats : null,
      taper: (taper ?? 0) >= least ? taper : null,
    };
  };
  return { holes: holes.filter((hole) => hasDepth(hole, LEAST_DEPTH / millimetresIn(unit))).map(told), openings };
}
