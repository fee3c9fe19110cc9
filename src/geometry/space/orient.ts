// Decides which shells are bodies and which are cavities. A file's winding says so only by comparison: a shell is
// a cavity where it lies wholly in another that is wound the other way.

import { type Box, boxAroundAll, encloses, grown, radiusOf } from "../box.js";
import { areaVector, middleOfFace, placesOf, turnOver, verticesOf } from "../mesh/faces.js";
import { joinedFloats } from "../mesh/lists.js";
import { type Solid, STITCH } from "../mesh/mesh.js";
import { noiseOf } from "../mesh/weld.js";
import type { Ray } from "../ray.js";
import { AXES, between, scaled } from "../vector.js";
import { BoxTree, touching } from "./box-tree.js";
import { treeOf } from "./triangle-tree.js";
import { directionOff, eachCrossing, oddPointIn } from "./winding.js";

/** As a share of a volume, or of the cube of the radius: a difference that is only rounding. */
const VOLUME_ROUNDING = 1e-9;
/** The share of the way from a triangle's corner to a point inside it, at which a ray starts. */
const OFF_CORNER = 0.05;

/** A shell lies in another if this many points near its corners do. */
const MOST_SAMPLES = 24;
/** Rays slip out through the gaps of a shell that has some. */
const SHARE_IN_A_LEAKY_SHELL = 0.7;

export interface Orientation {
  /** With its bodies facing out and its cavities in. It is a copy if any shell had to be turned over. */
  solid: Solid;
  /** For each shell, the body that it belongs to: itself, unless it is a cavity. */
  bodyOf: number[];
}

const known = new WeakMap<Solid, Orientation>();

export function orientationOf(solid: Solid): Orientation {
  const orientation = known.get(solid) ?? findOrientation(solid);
  known.set(solid, orientation).set(orientation.solid, orientation);
  return orientation;
}

export const oriented = (solid: Solid): Solid => orientationOf(solid).solid;

function findOrientation(solid: Solid): Orientation {
  const { shells } = solid;
  const bodyOf = shells.map((_, shell) => shell);
  const asSaved = shells.map(({ volume }) => (volume < 0 ? -1 : 1));
  const wanted = shells.map(() => 1);
  const hollow = bodyOf.filter((shell) => shells[shell].hollow);
  if (hollow.some((shell) => asSaved[shell] !== asSaved[hollow[0]])) {
    const size = (shell: number): number => Math.abs(shells[shell].volume);
    const tree = BoxTree.around(hollow.map((shell) => shells[shell]));
    const noise = noiseOf(solid.box);
    const roomy = shells.map(({ box }) => grown(box, noise));
    const enclosers = new Map<number, number[]>();
    for (const shell of hollow.toSorted((a, b) => size(b) - size(a))) {
      const { box } = shells[shell];
      const larger: number[] = [];
      let touched = 0;
      tree.search(touching(box), (item) => {
        const other = hollow[item];
        touched++;
        if (size(other) > (1 + VOLUME_ROUNDING) * size(shell) && encloses(roomy[other], box)) larger.push(other);
      });
      if (larger.every((other) => asSaved[other] === asSaved[shell])) continue;
      const [smallest, ...others] = larger.sort((a, b) => size(a) - size(b));
      // Among other shells, the search for near faces would cost more than the rays that it saves.
      const isAlone = touched === larger.length + 1;
      const rays = isAlone && isClearOf(solid, grown(box, 2 * noise), larger) ? 1 : MOST_SAMPLES;
      // Whatever encloses the smallest shell round this one encloses this one too, and needs no rays.
      const innermost = enclosing(solid, shell, [smallest], noise, rays);
      const sure = new Set(innermost.flatMap((other) => [other, ...(enclosers.get(other) ?? [])]));
      const unknown = others.filter((other) => !sure.has(other));
      const around = [...sure, ...enclosing(solid, shell, unknown, noise, rays)].sort((a, b) => size(a) - size(b));
      enclosers.set(shell, around);
      const winding = around.reduce((sum, other) => sum + wanted[other], 0);
      if (winding <= 0 || asSaved[shell] * asSaved[around[0]] * wanted[around[0]] > 0) continue;
      wanted[shell] = -1;
      bodyOf[shell] = around.find((other) => wanted[other] > 0) ?? shell;
    }
  }

  const wrong = [...shells.keys()].filter((shell) => wanted[shell] !== asSaved[shell]);
  return { solid: wrong.length > 0 ? withShellsTurned(solid, wrong) : solid, bodyOf };
}

function withShellsTurned(saved: Solid, numbers: number[]): Solid {
  const attributes = Object.entries(saved.attributes ?? {}).map(([name, attribute]) => [
    name,
    attribute.on === "corner" ? { ...attribute, values: attribute.values.slice() } : attribute,
  ]);
  const solid: Solid = {
    ...saved,
    triangles: saved.triangles.slice(),
    marks: saved.marks.slice(),
    twins: saved.twins.slice(),
    attributes: Object.fromEntries(attributes),
    shells: saved.shells.map((shell) => ({ ...shell })),
  };
  const turned = numbers.map((shell) => solid.shells[shell]);
  for (const shell of turned) {
    for (const triangle of shell.triangles) turnOver(solid, solid.twins, triangle);
    shell.volume = -shell.volume;
  }
  const insideOut = turned.filter(
    ({ closed, volume }) => closed && volume > VOLUME_ROUNDING * radiusOf(solid.box) ** 3,
  );
  const places = placesOf(
    insideOut.map(({ triangles }) => triangles[0]),
    (triangle) => middleOfFace(solid, triangle),
  );
  if (places.length > 0) solid.flaws = { ...solid.flaws, insideOut: joinedFloats([solid.flaws.insideOut, places]) };
  return solid;
}

/** Those of the candidates that a shell lies wholly in, judged from just inside it, near its corners. */
function enclosing(solid: Solid, shell: number, candidates: number[], tolerance: number, mostRays: number): number[] {
  if (candidates.length === 0) return [];
  const { shells, shellOf } = solid;
  const reach = grown(boxAroundAll(candidates.map((other) => shells[other].box)), tolerance);
  const { triangles, volume } = shells[shell];
  const count = Math.min(MOST_SAMPLES, 3 * triangles.length);
  const inside = new Map(candidates.map((other) => [other, 0]));
  let samples = 0;
  for (let i = 0; i < count && samples < mostRays; i++) {
    const triangle = triangles[Math.floor((i * triangles.length) / count)];
    if (solid.marks[3 * triangle] & STITCH) continue;
    const corners = verticesOf(solid, triangle);
    const origin = between(corners[i % 3], oddPointIn(corners, i), OFF_CORNER);
    // The ray goes outwards, which is the short way, and counts the faces that it starts on as if it came from inside.
    const direction = directionOff(scaled(areaVector(solid, triangle), volume < 0 ? -1 : 1));
    const windings = new Map<number, number>();
    const tally = (crossed: number, turn: number): void => {
      windings.set(shellOf[crossed], (windings.get(shellOf[crossed]) ?? 0) + turn);
    };
    eachCrossing(solid, { origin, direction }, tolerance, tally, exitFrom(reach, { origin, direction }));
    for (const [other, times] of inside) if (windings.get(other)) inside.set(other, times + 1);
    samples++;
  }
  return candidates.filter(
    (other) => (inside.get(other) ?? 0) >= (shells[other].closed ? 1 : SHARE_IN_A_LEAKY_SHELL) * samples,
  );
}

/** Whether some shells are closed and have no face in a box. Each then has all of the box on one side. */
function isClearOf(solid: Solid, box: Box, others: number[]): boolean {
  const numbers = new Set(others);
  let isClear = others.every((other) => solid.shells[other].closed);
  treeOf(solid).within(box, (triangle) => {
    isClear &&= !numbers.has(solid.shellOf[triangle]);
  });
  return isClear;
}

/** How far along a ray it leaves a box for good. */
const exitFrom = ({ min, max }: Box, { origin, direction }: Ray): number =>
  Math.min(...AXES.map((axis) => ((direction[axis] < 0 ? min : max)[axis] - origin[axis]) / direction[axis]));
