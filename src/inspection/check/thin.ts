import { pointAt, type Ray } from "../../geometry/ray.js";
import { dot, normalized, scaled, type Vec3 } from "../../geometry/vector.js";
import { areaVector } from "../../mesh/faces.js";
import type { Solid } from "../../mesh/mesh.js";
import { areaOf } from "../../mesh/shells.js";
import { noiseOf } from "../../mesh/weld.js";
import type { Progress } from "../../progress.js";
import type { Segment } from "../../space/contacts.js";
import { isBuried, wayOut } from "../../space/winding.js";
import { clustersOf } from "../clusters.js";
import { samplesOn } from "../samples.js";

/** A ray through a wall: where it goes in and comes out. */
export interface Probe {
  ends: Segment;
  thickness: number;
}

const SAMPLES = 40_000;
const LONGER = 4;
/** The cosine within which two faces are the sides of a wall. At a wider angle they make an edge, which is always thin. */
const OPPOSITE = -0.85;

/** The places where a wall is thinner than this, each as its probes with the thinnest first. */
export function thinPlaces(solid: Solid, mayOverlap: boolean, least: number, progress: Progress): Probe[][] {
  const noise = noiseOf(solid.box);
  const samples = samplesOn(solid, SAMPLES, Math.min(1, (6 * SAMPLES) / solid.triangles.length));
  const isHidden = (origin: Vec3, direction: Vec3): boolean =>
    isBuried(solid, { origin, direction }, 4 * noise, mayOverlap);
  const probes: Probe[] = [];
  const far = least + 4 * noise;
  // A long ray would go on through every fin behind this one. So among thin walls each starts short.
  let start = far;
  const exitOf = (ray: Ray): ReturnType<typeof wayOut> => {
    for (let reach = start; reach < far; reach *= LONGER) {
      const exit = wayOut(solid, ray, noise, reach);
      // At a ray's very end, a body that touches this one may be unseen.
      if (exit && exit.t < reach - 4 * noise) return exit;
    }
    return wayOut(solid, ray, noise, far);
  };
  for (const [done, { point, normal }] of samples.entries()) {
    if (done % 1000 === 0) progress("measuring walls", done / samples.length);
    const ray = { origin: point, direction: scaled(normal, -1) };
    const exit = exitOf(ray);
    start = Math.min(far, LONGER * Math.min(start, (exit?.t ?? far) + 4 * noise));
    if (!exit || exit.t > least - 4 * noise || dot(normalized(areaVector(solid, exit.triangle)), normal) > OPPOSITE)
      continue;
    const out = pointAt(ray, exit.t);
    if (!isHidden(point, normal) && !isHidden(out, ray.direction))
      probes.push({ ends: [point, out], thickness: exit.t });
  }
  const spacing = Math.max(least, 3 * Math.sqrt(areaOf(solid) / SAMPLES));
  return clustersOf(
    probes.sort((a, b) => a.thickness - b.thickness),
    ({ ends }) => ends,
    spacing,
  );
}
