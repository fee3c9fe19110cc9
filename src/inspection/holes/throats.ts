// A hole that is only a cone, such as a countersink right through a sheet, has no wall. It has a throat: a sharp
// circle from which the surface widens both ways.

import { radians } from "../../base/arithmetic.js";
import { type Cone, circleAlong, circleThrough, heightAlong, offCone, radialTo } from "../../geometry/circle.js";
import { endsOf } from "../../geometry/mesh/faces.js";
import { nextInTriangle } from "../../geometry/mesh/mesh.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { AXES, dot, meanOf, normalized, pointOf, type Vec3 } from "../../geometry/vector.js";
import { stepsBetween } from "./angles.js";
import { tidyAxis } from "./bores.js";
import type { Valleys } from "./valleys.js";
import { ROUND, WIDEST_TAPER } from "./walls.js";

export interface Throat extends Cone {
  /** The half-edges of the circle whose twins are below it, and those whose twins are above. */
  rims: [number[], number[]];
}

/** The cosine of 35°. A sharper bend is an edge. */
const SHARP = Math.cos(radians(35));
/** With fewer sides, a circle cannot be told from a window. */
const LEAST_SIDES = 8;
/** Each fit leaves out the vertices that are inside the last. */
const FITS = 3;
/** The sine of 1°, within which a face is flat across the axis. */
const FLAT = Math.sin(radians(1));

/** A share of a circle's edges. Rounding tilts the thinnest of the triangles along it. */
const NEARLY_ALL = 0.9;

export function throatsOf(valleys: Valleys): Throat[] {
  const { twins, triangles } = valleys.mesh;
  const isSharp = (halfEdge: number): boolean => twins[halfEdge] >= 0 && valleys.cosineAt(halfEdge) < SHARP;
  const isSeen = new Uint8Array(twins.length);
  const throats: Throat[] = [];
  for (let first = 0; first < twins.length; first++) {
    const loop: number[] = [];
    let edge = first;
    while (!isSeen[edge] && isSharp(edge)) {
      loop.push(edge);
      isSeen[edge] = isSeen[twins[edge]] = 1;
      // Turning about the edge's end leads to the next sharp edge, if only to its own twin.
      edge = nextInTriangle(edge);
      while (twins[edge] >= 0 && !isSharp(edge)) edge = nextInTriangle(twins[edge]);
    }
    const corners = edge === first && loop.length >= LEAST_SIDES ? loop : [];
    const throat = throatAt(
      valleys,
      corners,
      corners.map((each) => pointOf(valleys.mesh.positions, triangles[each])),
    );
    if (throat) throats.push(throat);
  }
  return throats;
}

function throatAt(valleys: Valleys, loop: number[], corners: Vec3[]): Throat | null {
  if (loop.length === 0) return null;
  const { twins, box } = valleys.mesh;
  const [a, b, c] = AXES.map((third) => corners[Math.floor((third * corners.length) / 3)]);
  const rough = circleThrough(a, b, c);
  if (!rough) return null;
  const play = ROUND * rough.radius + 4 * noiseOf(box);
  if (corners.some((corner) => Math.abs(heightAlong(rough, corner)) > play)) return null;
  const sides = [loop, loop.map((edge) => twins[edge])];
  const holdsAlong = (test: (edge: number) => boolean): boolean =>
    sides.every((side) => side.filter(test).length >= NEARLY_ALL * side.length);
  const leans = (edge: number): boolean => {
    const normal = valleys.normalOf(edge);
    const inward = -dot(normal, normalized(radialTo(rough, meanOf(endsOf(valleys.mesh, edge)))));
    return inward > -FLAT && Math.abs(dot(normal, rough.normal)) > WIDEST_TAPER * inward;
  };
  // The rim of every plain hole comes here, so this goes before the fits.
  if (!holdsAlong(leans)) return null;
  // A face that cuts through a cone leaves a vertex on each chord too, so the circle is fitted to the outer ones.
  let [cone, outer] = [{ ...rough, normal: tidyAxis(rough.normal), slope: 0 }, corners];
  for (let fit = 0; fit < FITS && outer.length >= LEAST_SIDES; fit++) {
    cone = { ...circleAlong(cone.normal, outer), slope: 0 };
    outer = corners.filter((corner) => offCone(cone, corner) > -play / 10);
  }
  const steps = stepsBetween(cone, outer);
  if (steps.length < LEAST_SIDES || steps.some((step) => step > 360 / (LEAST_SIDES - 1))) return null;
  const sag = play + cone.radius * (1 - Math.cos(radians(Math.max(...steps) / 2)));
  if (corners.some((corner) => offCone(cone, corner) > play || offCone(cone, corner) < -sag)) return null;
  const [own, other] = sides.map(([edge]) => dot(valleys.normalOf(edge), cone.normal));
  if (own * other >= 0 || !holdsAlong((edge) => offCone(cone, valleys.farCorner(edge)) > -sag)) return null;
  return { ...cone, rims: own > 0 ? [sides[0], sides[1]] : [sides[1], sides[0]] };
}
