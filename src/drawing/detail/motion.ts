// Lighter stand-ins for a model, which the viewer draws between two keys.

import { once, onceFor } from "../../base/memo.js";
import { boxAround, emptyBox, radiusOf, stretch } from "../../geometry/box.js";
import { project } from "../../geometry/matrix.js";
import { writableAttribute } from "../../geometry/mesh/attributes.js";
import { areaOfFaces } from "../../geometry/mesh/faces.js";
import { joinedMeshes } from "../../geometry/mesh/join.js";
import { FloatList } from "../../geometry/mesh/lists.js";
import { isCloud } from "../../geometry/mesh/mesh.js";
import { holds, inset } from "../../geometry/rect.js";
import { pointOf } from "../../geometry/vector.js";
import { type Copy, cornersOfCopy, enlargementOf, inPlace } from "../figure/copy.js";
import type { Figure } from "../figure/figure.js";
import { type Surface, smoothSurface } from "../figure/surface.js";
import type { DrawRequest } from "../request.js";
import { mayBeSeen } from "../sighting.js";
import { clusterVertices, cubesOf } from "./cluster-vertices.js";
import { denoised } from "./denoise.js";
import { costOf, workloadOf } from "./drawing-cost.js";
import { TRIANGLES_PER_SQUARE } from "./level-of-detail.js";
import { type Thinning, thinnedCloud } from "./thin-cloud.js";

/** The triangles that the finest level aims for: about what can be drawn between two keys. */
const MOTION_TRIANGLES = 24_000;
/** About as many points. */
const MOTION_POINTS = 300_000;
/** A model's radius on an ordinary terminal, in dots. */
const USUAL_RADIUS = 100;
/** In the units of `costOf`. A level this light can be drawn in time on any machine and in any style. */
const LIGHTEST_COST = 4000;
/** A model needs no stand-in if it is within both of these costs: the first for its outline, the second for all its edges. */
const LIGHT_OUTLINE_COST = 20_000;
const LIGHT_MESH_COST = 60_000;
/** Each level has this much more error than the one before, which about halves its triangles. */
const ERROR_STEP = 1.5;
/** A level is kept if it costs under this share of the one before. */
const WORTH_KEEPING = 0.75;
/** The cells of the two zoomed levels, in multiples of the first level's: one for a quick machine, and one for a slow one. */
const ZOOMED_CELLS = [1.3, 2.6];
/** The cells of a zoomed level are this much larger outside the frame than those of a level for the whole. */
const OUT_OF_SIGHT = 3;

/** Levels of ever larger error. A light model needs none. */
export function levelsForMotion(copies: Copy[], thinning: Thinning): Copy[][] {
  const [{ surface, part }] = copies;
  if (isCloud(surface) && surface.triangles.length + surface.lines.length === 0)
    return cloudForMotion(surface, thinning);
  const radius = radiusOfCopies(copies);
  const dot = radius / USUAL_RADIUS;
  const cost = (level: Copy[]): number => costOf(level, 1 / dot, true);
  if (costOf(copies, 1 / dot, false) <= LIGHT_OUTLINE_COST && cost(copies) <= LIGHT_MESH_COST) return [];
  const levels: Copy[][] = [];
  const isMerged = copies.length === 1 && part === null;
  let last = isMerged ? denoised(surface, { pixel: dot, dot }, null) : mergedCoarsely(copies, firstCellOf(copies));
  let cell = firstCellOf(isMerged ? [inPlace(last)] : copies);
  do {
    last = clusterVertices(last, cell);
    const isLighter = cost([inPlace(last)]) < WORTH_KEEPING * cost(levels.at(-1) ?? copies);
    if (isLighter && workloadOf(last).items < 3 * MOTION_TRIANGLES) levels.push([inPlace(last)]);
    cell *= ERROR_STEP;
  } while (cost([inPlace(last)]) > LIGHTEST_COST && cell < radius);
  return levels;
}

const radiusOfCopies = (copies: Copy[]): number => radiusOf(boxAround(copies.flatMap(cornersOfCopy).flat()));

/** Copies are clustered before they are merged, since merging them whole would take the memory that sharing saves. */
function mergedCoarsely(copies: Copy[], cell: number): Surface {
  const clustered = onceFor((surface: Surface, own: number) => clusterVertices(surface, own));
  const placed = copies.map((copy) => {
    const dot = cell / enlargementOf(copy);
    const mesh = { ...clustered(copy.surface, 2 ** Math.floor(Math.log2(dot))) };
    if (copy.part !== null) {
      writableAttribute(mesh, "owner").fill(copy.part);
      writableAttribute(mesh, "vertexOwner").fill(copy.part);
    }
    return { mesh, matrix: copy.matrix };
  });
  return smoothSurface(joinedMeshes(placed));
}

/** One level, whose cubes are a third of an ordinary terminal's dot, or as much larger as it takes. */
function cloudForMotion(cloud: Surface, thinning: Thinning): Copy[][] {
  for (
    let divisions = 3 * USUAL_RADIUS;
    cloud.points.length > MOTION_POINTS && divisions > 1;
    divisions /= ERROR_STEP
  ) {
    const thinned = thinnedCloud(cloud, thinning, divisions, MOTION_POINTS);
    if (thinned) return [[inPlace(thinned)]];
  }
  return [];
}

/** Levels that are fine only in and near the frame of a zoomed picture. */
export function zoomedLevelsForMotion({ copies, aspect }: Figure, request: DrawRequest, zoom: number): Copy[][] {
  const frame = inset(request.frame, -request.frame.width / 4, -request.frame.height / 4);
  if (copies.length > 1) {
    const isNear = (copy: Copy): boolean => mayBeSeen(copy, { ...request, frame, cut: null });
    const near = copies.filter(isNear);
    const far = copies.filter((copy) => !isNear(copy));
    if (near.length === 0 || far.length === 0) return [];
    const rest = inPlace(clusterVertices(mergedCoarsely(far, firstCellOf(copies)), OUT_OF_SIGHT * firstCellOf(copies)));
    return [near, ...levelsForMotion(near, { region: request.focus })].map((level) => [...level, rest]);
  }
  const [{ surface: whole }] = copies;
  const region = emptyBox();
  const near = new Uint8Array(whole.positions.length / 3).map((_, vertex) => {
    const [x, y] = project(request.matrix, pointOf(whole.positions, vertex));
    if (holds(frame, x, y)) stretch(region, whole.positions, 3 * vertex);
    return Number(holds(frame, x, y));
  });
  if (whole.triangles.length + whole.lines.length === 0)
    return near.includes(1) ? cloudForMotion(whole, { region, aspect }) : [];
  const dot = radiusOf(whole.box) / USUAL_RADIUS / zoom;
  const surface = denoised(whole, { pixel: dot, dot }, null);
  const cell = OUT_OF_SIGHT * firstCellOf([inPlace(surface)]);
  return ZOOMED_CELLS.map((times) => [
    inPlace(clusterVertices(surface, times * cell, { near, zoom: OUT_OF_SIGHT * zoom })),
  ]);
}

const areaOfSurface = once((surface: Surface) => areaOfFaces(surface));

/** The cell that leaves about `MOTION_TRIANGLES`, and is no finer than half a dot. */
function firstCellOf(copies: Copy[]): number {
  const area = copies.reduce((sum, copy) => sum + areaOfSurface(copy.surface) * enlargementOf(copy) ** 2, 0);
  return Math.max(
    radiusOfCopies(copies) / USUAL_RADIUS / 2,
    Math.sqrt((TRIANGLES_PER_SQUARE * area) / MOTION_TRIANGLES),
  );
}

/**
 * Loose triangles, as x, y and z of three corners each, with the detail that shows when they fill a terminal. A marker's
 * patch may have tens of thousands of slivers, which would be slow to draw for every key.
 */
export function simplifiedPatch(corners: Float64Array): Float64Array {
  const box = boxAround(corners);
  const cubeOf = cubesOf({ positions: corners, box }, radiusOf(box) / USUAL_RADIUS).clusterOf;
  const firstCorners: number[] = [];
  const kept = new FloatList();
  for (let corner = 0; corner < cubeOf.length; corner += 3) {
    const known = firstCorners.length;
    const cubes = cubeOf.subarray(corner, corner + 3);
    for (const [i, cube] of cubes.entries()) firstCorners[cube] ??= corner + i;
    // A flattened triangle stays if it reaches a new cube, or a patch thinner than one would vanish.
    if (new Set(cubes).size < 3 && firstCorners.length === known) continue;
    for (const cube of cubes) kept.push3(...pointOf(corners, firstCorners[cube]));
  }
  return kept.values();
}
