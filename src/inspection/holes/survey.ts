// Finds holes as people draw them: valleys give walls, walls give bores, and two half bores may be a slot.

import { onceWithProgress } from "../../base/memo.js";
import { genusOf } from "../../geometry/mesh/genus.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { distance, mainAxis } from "../../geometry/vector.js";
import { coverageOf, isMostlyStraight, LEAST_COVERAGE, polygonOf } from "./angles.js";
import { type Bore, boresOf, heightsOf, isInCavity, rimOf, stepsOf } from "./bores.js";
import { withoutCoves } from "./coves.js";
import type { Hole, HoleSurvey } from "./hole.js";
import { coneOf, holeOf, slotOf } from "./measure.js";
import { nutTrapsOn } from "./nut-traps.js";
import { CLOSED_REACH, type Ring, ringOf, ringRound } from "./rings.js";
import { slotsAmong } from "./slots.js";
import { isAlongWallOf, isStepOf } from "./stacks.js";
import { throatsOf } from "./throats.js";
import { unevenBoresOf } from "./uneven.js";
import { type LinkedMesh, valleysOf } from "./valleys.js";
import { areaOfPatch, areOnCone, OUT_OF_ROUND, ROUND, type Wall, wallsOf } from "./walls.js";

/** As a share of the smallest diameter: differences under this do not decide the order. */
const SORTING_GRAIN = 1e-3;
/** In degrees. A circle that fits less of a wall that is out of round may be that of one side of an oval. */
const MOST_OF_A_WALL = 290;
/** In degrees. With less, a wall makes a hole only if flats or points close it. */
const LEAST_CLOSED_COVERAGE = 110;
/** In radii. A way through that reaches farther from a hole's axis is an opening of its own, as a keyhole's slot is. */
const WAY_REACH = 2;
/** As shares of a wall's length. A hole that another crosses is whole only near its ends. */
const RING_HEIGHTS = [0.02, 0.5, 0.98];

interface Survey extends HoleSurvey {
  /** Whether the corners of a hole's wall are all within a distance of its circle. */
  isRound(hole: Hole, play: number): boolean;
}

/** The holes of a surface that faces outwards. Each has its width across flats, however little that takes. */
export const surveyOf = onceWithProgress((mesh: LinkedMesh, progress): Survey => {
  const valleys = valleysOf(mesh);
  const isWithin = (bore: Bore, share: number): boolean =>
    bore.walls.every(({ corners }) => areOnCone(mesh, bore, corners, share));
  const isWindow = (bore: Bore, steps: number[]): boolean =>
    polygonOf(steps) === "irregular" || (isMostlyStraight(steps) && !isWithin(bore, ROUND));
  const walls = wallsOf(valleys, progress).filter((wall) => !isStrip(mesh, wall));
  const bores = boresOf(mesh, walls, ROUND).filter((bore) => !isWindow(bore, stepsOf(bore)));
  const slots = slotsAmong(mesh, bores);
  const inSlots = new Set(slots.flat());
  const rest = bores.filter((bore) => !inSlots.has(bore));
  const goesRound = ({ coverage }: Bore): boolean => coverage > LEAST_COVERAGE;
  const partial = rest.filter((bore) => !goesRound(bore));
  // Between the grooves of a bore that is out of round, each piece of wall has a circle of its own.
  const pieces = partial.flatMap(({ walls }) => walls.filter(({ isStraight }) => isStraight));
  const grooved = boresOf(mesh, pieces, OUT_OF_ROUND).filter((bore) => isWithin(bore, OUT_OF_ROUND));
  const whole = [...rest, ...grooved].filter(goesRound);

  const holes: Hole[] = [];
  const shallow: Hole[] = [];
  // For each triangle, the radius of the hole whose wall it is in, or 0.
  const radii = new Float32Array(mesh.triangles.length / 3);
  const isTaken = (triangle: number): boolean => radii[triangle] > 0;
  // Once a ring is cut out of each way that a hole makes, only the other ways through are left.
  const isCut = new Uint8Array(radii.length);
  // A ring takes in the flats and ribs of a hole too, so that no other circle is fitted to those.
  const ringOwners = new Map<number, Hole>();
  const boreOf = new Map<Hole, Bore>();
  const note = (bore: Bore, hole: Hole | null, isNoLetter: boolean): void => {
    // Any sliver of a crack fits a circle that is as small as the noise.
    if (!hole || hole.diameter <= 8 * noiseOf(mesh.box)) return;
    // The bowl of a letter is nearly round too, and is told from a rod's bore by how shallow it is.
    if (!(isNoLetter || hole.through || hole.depth > hole.diameter)) return void shallow.push(hole);
    holes.push(hole);
    const crossesItsLike = rimOf(mesh, bore.walls).some(
      (edge) => Math.abs(radii[triangleOf(mesh.twins[edge])] - bore.radius) < OUT_OF_ROUND * bore.radius,
    );
    for (const { triangles } of bore.walls) for (const triangle of triangles) radii[triangle] = bore.radius;
    const rings = ringsOf(mesh, bore, hole.length ?? 0);
    for (const triangle of rings.flat(2))
      if (hole.diameter > (ringOwners.get(triangle)?.diameter ?? 0)) ringOwners.set(triangle, hole);
    boreOf.set(hole, bore);
    // A second ring on one wall would hide a window between the two, and a pocket's would hide one in its floor.
    const firsts = hole.through || bore.walls.length > 1 ? rings.map((own) => own.slice(0, 1)) : [];
    // Two holes of one size that cross may each keep one wall, and yet make three ways.
    for (const triangle of (crossesItsLike ? rings : firsts).flat(2)) isCut[triangle] = 1;
  };
  const isSure = (bore: Bore): boolean => bore.coverage > MOST_OF_A_WALL || isWithin(bore, ROUND);
  const round = whole.filter(isSure).flatMap((bore) => withoutCoves(mesh, bore));
  for (const [i, bore] of round.entries()) {
    progress("measuring holes", i / round.length);
    note(bore, holeOf(mesh, bore), isWithin(bore, ROUND));
  }
  for (const halves of slots) note(halves[0], slotOf(mesh, halves), true);
  for (const bore of unevenBoresOf(valleys, new Uint8Array(radii.map(Math.sign)))) {
    const hole = isTaken(bore.walls[0].triangles[0]) ? null : holeOf(mesh, bore);
    note(bore, hole && { ...hole, acrossFlats: bore.acrossFlats }, bore.isNoLetter);
  }
  // Several circles may fit parts of one wall that is out of round. The one that goes farthest round stands for it.
  const doubtful = [...whole.filter((bore) => !isSure(bore)), ...partial];
  for (const bore of doubtful.sort((a, b) => b.coverage - a.coverage)) {
    const own = goesRound(bore) ? bore.walls[0].triangles : closingRingOf(mesh, bore)?.triangles;
    if (own?.every((triangle) => !isTaken(triangle) && !ringOwners.has(triangle)))
      note(bore, holeOf(mesh, bore), !goesRound(bore));
  }
  for (const throat of throatsOf(valleys)) {
    const hole = coneOf(mesh, throat);
    if (hole) holes.push(hole);
    for (const edge of hole ? throat.rims[0] : []) isCut[triangleOf(edge)] = 1;
  }
  // A shallow oval was held back in case it is a letter O. With a hole in the middle of its floor, it is a counterbore.
  for (const step of shallow) {
    const near = holes.filter((hole) => distance(hole.centre, step.centre) < step.depth + hole.depth);
    const isKnown = near.some(({ centre }) => distance(centre, step.centre) < step.depth / 4);
    if (!isKnown && near.some((hole) => hole.diameter < step.diameter && isStepOf(step, hole))) holes.push(step);
  }
  for (const { bore, hole } of holes.flatMap((each) => nutTrapsOn(valleys, each, isTaken)))
    if (!hole.through && !isTaken(bore.walls[0].triangles[0])) note(bore, hole, true);
  // A small arc in a wider hole's wall is a groove along that, such as the relief at a nut trap's corner.
  const isRelief = ([hole, { coverage, walls }]: [Hole, Bore]): boolean =>
    coverage <= MOST_OF_A_WALL && walls[0].triangles.some((each) => isAlongWallOf(hole, ringOwners.get(each) ?? hole));
  const reliefs = new Set([...boreOf].filter(isRelief).map(([hole]) => hole));
  return {
    holes: sorted(holes.filter((hole) => !reliefs.has(hole))),
    isRound(hole: Hole, play: number): boolean {
      const bore = boreOf.get(hole);
      return bore !== undefined && bore.walls[0].corners.length > 0 && isWithin(bore, play / bore.radius);
    },
    // Comparing two versions never asks for these.
    get openings(): number {
      // The loops of a sealed cavity lead nowhere.
      return genusOf(
        mesh.twins,
        isCut.map((isOut, triangle) => isOut || Number(isInCavity(mesh, triangle))),
      );
    },
  };
});

/** Whether a wall goes all round, and yet is mostly only a small part of the way round, as the crest of a thread is. */
function isStrip(mesh: LinkedMesh, wall: Wall): boolean {
  if (wall.coverage <= MOST_OF_A_WALL) return false;
  const { low, high } = heightsOf(mesh, wall, wall.triangles);
  if (areaOfPatch(mesh, wall.triangles) > Math.PI * wall.radius * (high - low)) return false;
  const own = new Set(wall.triangles);
  const isSmallPartAt = (share: number): boolean => {
    const ring = ringRound(mesh, wall, wall.triangles, low + share * (high - low), CLOSED_REACH * wall.radius);
    return ring !== null && coverageOf(mesh, wall, ring.triangles.filter(own.has, own)) < 180;
  };
  return [0.25, 0.5, 0.75].filter(isSmallPartAt).length > 1;
}

function closingRingOf(mesh: LinkedMesh, bore: Bore): Ring | null {
  const { walls, low, high, coverage } = bore;
  // A few strips of an oval or of a fillet fit a circle too, but not on both sides of one axis.
  if (coverage < LEAST_CLOSED_COVERAGE || coverage > LEAST_COVERAGE || walls.length < 2) return null;
  return ringOf(mesh, bore, (low + high) / 2);
}

/** For each wall, the triangles of each of its rings. */
function ringsOf(mesh: LinkedMesh, bore: Bore, length: number): number[][][] {
  const rings = bore.walls.map(({ triangles }) => {
    const { low, high } = heightsOf(mesh, bore, triangles);
    const reach = WAY_REACH * bore.radius + length;
    const found = RING_HEIGHTS.flatMap(
      (share) => ringRound(mesh, bore, triangles, low + share * (high - low), reach) ?? [],
    );
    return found.map((ring) => ring.triangles);
  });
  // A hole that slants through a sheet has no ring across it, and its whole wall stands in for one.
  return rings.flat().length > 0 || bore.coverage <= MOST_OF_A_WALL
    ? rings
    : bore.walls.map(({ triangles }) => [triangles]);
}

export function sorted(holes: Hole[]): Hole[] {
  const grain = SORTING_GRAIN * holes.reduce((least, { diameter }) => Math.min(least, diameter), Infinity);
  // Rounded, so that noise does not order one drill's holes.
  const keyed = holes.map((hole) => ({
    hole,
    key: [hole.diameter, mainAxis(hole.axis), ...hole.centre].map((value) => Math.round(value / grain)),
  }));
  return keyed.sort((a, b) => a.key.map((value, i) => value - b.key[i]).find(Boolean) ?? 0).map(({ hole }) => hole);
}
