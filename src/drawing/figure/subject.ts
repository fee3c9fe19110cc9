import { counted } from "../../base/text/numbers.js";
import {
  type Box,
  boxAround,
  boxAroundAll,
  contains,
  encloses,
  grown,
  movedBox,
  overlap,
  radiusOf,
  sizeOf,
} from "../../geometry/box.js";
import { isIdentity, volumeScale } from "../../geometry/matrix.js";
import { placesOf } from "../../geometry/mesh/faces.js";
import { indicesOf } from "../../geometry/mesh/lists.js";
import { isCloud } from "../../geometry/mesh/mesh.js";
import type { Placed } from "../../geometry/space/merge-solids.js";
import { AXES, type Axis, distance, pointOf, type Vec3 } from "../../geometry/vector.js";
import { type PlacedPoints, positionsIn, type Subject } from "../../projection/focus.js";
import { middleOfCloud } from "./cloud-subject.js";

/** A connected piece of a model. */
interface Lump {
  box: Box;
  area: number;
  triangles: Uint32Array;
}

/** Nothing is left out unless that makes the subject this many times larger. */
const WORTHWHILE = 3;
/** A sheet this thin beside its width may be a floor. */
const SHEET = 1e-4;
/** So may a plain slab this thin. */
const SLAB = 5e-3;
/** What stands on a floor is at most this share of its width. */
const ON_A_FLOOR = 0.25;
/** The share of all that may be stray on each side. */
const STRAY_SHARE = 0.08;
/** A stray is at least this many of the core's diagonals away. */
const STRAY_GAP = 1;
/** This many loose points are enough to find where most of a cloud is. */
const MOST_SAMPLES = 20_000;

/** Fewer points than this were placed one by one, and each is meant. */
const LEAST_SCAN = 1000;

/** Only an island that is in place has lines and points, and it comes last. */
export function subjectOf(islands: Placed[], whole: Box, aspect?: Vec3): Subject | null {
  const { solid } = islands[islands.length - 1];
  const { lines, points, positions } = solid;
  const lumps = islands.map(lumpsOf);
  const shells = lumps.flat();
  if (shells.length < 2 && lines.length + points.length === 0) return null;
  const loose = [lines, points].flatMap((list) => {
    const stride = Math.ceil(list.length / MOST_SAMPLES);
    return Array.from({ length: Math.ceil(list.length / stride) || 0 }, (_, i) => pointOf(positions, list[i * stride]));
  });
  const { things, region, kept } = lumpsOfSubject(shells, loose, lines.length + points.length, points.length > 0);
  if (points.length >= LEAST_SCAN && islands.length === 1 && isCloud(solid))
    return middleOfCloud(
      solid,
      loose.filter((point) => contains(region, point)),
      aspect,
    );
  const inside = new Uint8Array(positions.length / 3);
  let strays = 0;
  for (const list of [lines, points]) {
    for (let i = 0; i < list.length; i++) {
      if (contains(region, positions, 3 * list[i])) inside[list[i]] = 1;
      else strays++;
    }
  }
  if (strays === 0 && kept.length === shells.length) return null;
  const isKept = new Set(kept);
  const chosen = islands.flatMap(({ solid: own, matrix }, i): PlacedPoints[] => {
    const ownKept = lumps[i].filter((lump) => isKept.has(lump));
    if (ownKept.length === lumps[i].length && own.lines.length + own.points.length === 0)
      return [{ positions: own.positions, matrix }];
    const marks = i === islands.length - 1 ? inside : new Uint8Array(own.positions.length / 3);
    for (const { triangles } of ownKept)
      for (const triangle of triangles)
        for (let corner = 0; corner < 3; corner++) marks[own.triangles[3 * triangle + corner]] = 1;
    const vertices = indicesOf(marks, 1);
    return vertices.length > 0
      ? [{ positions: placesOf(vertices, (vertex) => pointOf(own.positions, vertex)), matrix }]
      : [];
  });
  const box = boxAroundAll(chosen.map((each) => boxAround(positionsIn(each))));
  if (!(distance(box.min, box.max) > 0 && WORTHWHILE * radiusOf(box) <= radiusOf(whole))) return null;
  return {
    box,
    points: chosen,
    leftOut: inWords(shells.length - things.length, things.length - kept.length, strays),
  };
}

function lumpsOf({ solid, matrix }: Placed): Lump[] {
  if (isIdentity(matrix)) return solid.shells.map(({ box, area, triangles }) => ({ box, area, triangles }));
  return solid.shells.map(({ box, area, triangles }) => ({
    box: movedBox(box, matrix),
    area: Math.abs(volumeScale(matrix)) ** (2 / 3) * area,
    triangles,
  }));
}

/**
 * The lumps that are no floor, the region where most of the model is, and the lumps that are in it.
 * `loose` has samples of the `looseCount` vertices of lines and points.
 */
function lumpsOfSubject(
  lumps: readonly Lump[],
  loose: Vec3[] = [],
  looseCount = 0,
  hasPoints = false,
): { things: Lump[]; region: Box; kept: Lump[] } {
  const things = withoutFloors(lumps, hasPoints ? boxAround(loose.flat()) : null);
  // Among bodies, a few loose points or lines are markers. Many of them are a cloud, and count for more.
  const faces = things.reduce((sum, { triangles }) => sum + triangles.length, 0);
  const looseWeight = looseCount / loose.length;
  const weighed = [
    ...things.map(({ box, triangles }) => ({ box, weight: triangles.length })),
    ...loose.map((point) => ({ box: { min: point, max: point }, weight: looseWeight })),
  ];
  const byCount = regionOf(weighed);
  const byArea = faces >= looseCount ? regionOf(things.map(({ box, area }) => ({ box, weight: area }))) : byCount;
  // A finely made trinket does not outweigh the large plain thing that it lies beside, nor a speck a true subject.
  const region = things.some(({ box }) => !encloses(byCount, box) && radiusOf(box) > radiusOf(byCount) / 3)
    ? byArea
    : [byCount, byArea].reduce((a, b) => (radiusOf(b) < radiusOf(a) ? b : a));

  return { things, region, kept: things.filter(({ box }) => encloses(region, box)) };
}

function inWords(floors: number, bodies: number, points: number): string {
  const phrases = [
    floors > 0 && (floors === 1 ? "a floor" : "a backdrop"),
    bodies > 0 && counted(bodies, "far body", "far bodies"),
    points > 0 && counted(points, "stray point"),
  ];
  return phrases.filter(Boolean).join(" and ");
}

function withoutFloors(items: readonly Lump[], cloud: Box | null): Lump[] {
  const isFlat = ({ box, triangles }: Lump): boolean => {
    const [thickness, width] = sizeOf(box).sort((a, b) => a - b);
    return thickness < (triangles.length <= 12 ? SLAB : SHEET) * width;
  };
  const solid = items.filter((item) => !isFlat(item)).map(({ box }) => box);
  if (cloud) solid.push(cloud);
  if (solid.length === 0) return [...items];
  const reach = radiusOf(boxAroundAll(solid));
  return items.filter((item) => !isFlat(item) || ON_A_FLOOR * radiusOf(item.box) < reach);
}

/** The box that holds most of the weight, and all that is near that. */
function regionOf(items: { box: Box; weight: number }[]): Box {
  const weights = new Float64Array(items.map(({ weight }) => weight));
  const bound = (end: "min" | "max", axis: Axis): number => {
    const sign = end === "min" ? 1 : -1;
    return sign * quantileOf(new Float64Array(items.map(({ box }) => sign * box[end][axis])), weights, STRAY_SHARE);
  };
  const core = {
    min: AXES.map((axis) => bound("min", axis)) as Vec3,
    max: AXES.map((axis) => bound("max", axis)) as Vec3,
  };
  const near = grown(core, STRAY_GAP * distance(core.min, core.max));
  return boxAroundAll([near, ...items.map(({ box }) => box).filter((box) => overlap(box, near))]);
}

/** The least value that, with those below it, has more than a share of the weight. Sorting plain numbers is far quicker than sorting them with their weights. */
function quantileOf(values: Float64Array, weights: Float64Array, share: number): number {
  const weightUpTo = (most: number): number => {
    let sum = 0;
    for (let i = 0; i < values.length; i++) if (values[i] <= most) sum += weights[i];
    return sum;
  };
  const wanted = share * weightUpTo(Infinity);
  const sorted = values.toSorted();
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (weightUpTo(sorted[middle]) > wanted) high = middle;
    else low = middle + 1;
  }
  return sorted[low] ?? -Infinity;
}
