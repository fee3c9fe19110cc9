// Finds holes as people draw them: valleys give walls, walls give bores, and two half bores may be a slot.

import { onceWithProgress } from "../../base/memo.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { distance, mainAxis } from "../../geometry/vector.js";
import { coverageOf, isMostlyStraight, LEAST_COVERAGE, MOST_OF_A_WALL, polygonOf } from "./angles.js";
import { type Bore, boresOf, heightsOf, isWithin, stepsOf } from "./bores.js";
import { withoutCoves } from "./coves.js";
import { FoundHoles } from "./found.js";
import type { Hole, HoleSurvey } from "./hole.js";
import { coneOf, holeOf, slotOf } from "./measure.js";
import { nutTrapsOn } from "./nut-traps.js";
import { CLOSED_REACH, type Ring, ringOf, ringRound } from "./rings.js";
import { slotsAmong } from "./slots.js";
import { isStepOf } from "./stacks.js";
import { throatsOf } from "./throats.js";
import { unevenBoresOf } from "./uneven.js";
import { type LinkedMesh, valleysOf } from "./valleys.js";
import { areaOfPatch, OUT_OF_ROUND, ROUND, type Wall, wallsOf } from "./walls.js";

/** As a share of the smallest diameter: differences under this do not decide the order. */
const SORTING_GRAIN = 1e-3;
/** In degrees. With less, a wall makes a hole only if flats or points close it. */
const LEAST_CLOSED_COVERAGE = 110;

type Survey = HoleSurvey & Pick<FoundHoles, "isRound">;

/** The holes of a surface that faces outwards. Each has its width across flats, however little that takes. */
export const surveyOf = onceWithProgress((mesh: LinkedMesh, progress): Survey => {
  const valleys = valleysOf(mesh);
  const isWindow = (bore: Bore, steps: number[]): boolean =>
    polygonOf(steps) === "irregular" || (isMostlyStraight(steps) && !isWithin(mesh, bore, ROUND));
  const walls = wallsOf(valleys, progress).filter((wall) => !isStrip(mesh, wall));
  const bores = boresOf(mesh, walls, ROUND).filter((bore) => !isWindow(bore, stepsOf(bore)));
  const slots = slotsAmong(mesh, bores);
  const inSlots = new Set(slots.flat());
  const rest = bores.filter((bore) => !inSlots.has(bore));
  const goesRound = ({ coverage }: Bore): boolean => coverage > LEAST_COVERAGE;
  const partial = rest.filter((bore) => !goesRound(bore));
  // Between the grooves of a bore that is out of round, each piece of wall has a circle of its own.
  const pieces = partial.flatMap(({ walls }) => walls.filter(({ isStraight }) => isStraight));
  const grooved = boresOf(mesh, pieces, OUT_OF_ROUND).filter((bore) => isWithin(mesh, bore, OUT_OF_ROUND));
  const whole = [...rest, ...grooved].filter(goesRound);

  const found = new FoundHoles(mesh);
  const { holes, isInWall } = found;
  const shallow: Hole[] = [];
  const note = (bore: Bore, hole: Hole | null, isNoLetter: boolean): void => {
    // Any sliver of a crack fits a circle that is as small as the noise.
    if (!hole || hole.diameter <= 8 * noiseOf(mesh.box)) return;
    // The bowl of a letter is nearly round too, and is told from a rod's bore by how shallow it is.
    if (isNoLetter || hole.through || hole.depth > hole.diameter) found.addBore(hole, bore);
    else shallow.push(hole);
  };
  const isSure = (bore: Bore): boolean => bore.coverage > MOST_OF_A_WALL || isWithin(mesh, bore, ROUND);
  const round = whole.filter(isSure).flatMap((bore) => withoutCoves(mesh, bore));
  for (const [i, bore] of round.entries()) {
    progress("measuring holes", i / round.length);
    note(bore, holeOf(mesh, bore), isWithin(mesh, bore, ROUND));
  }
  for (const halves of slots) note(halves[0], slotOf(mesh, halves), true);
  for (const bore of unevenBoresOf(valleys, new Uint8Array(found.radii.map(Math.sign)))) {
    const hole = isInWall(bore.walls[0].triangles[0]) ? null : holeOf(mesh, bore);
    note(bore, hole && { ...hole, acrossFlats: bore.acrossFlats }, bore.isNoLetter);
  }
  // Several circles may fit parts of one wall that is out of round. The one that goes farthest round stands for it.
  const doubtful = [...whole.filter((bore) => !isSure(bore)), ...partial];
  for (const bore of doubtful.sort((a, b) => b.coverage - a.coverage)) {
    const own = goesRound(bore) ? bore.walls[0].triangles : closingRingOf(mesh, bore)?.triangles;
    if (own?.every((triangle) => !isInWall(triangle) && !found.isInRing(triangle)))
      note(bore, holeOf(mesh, bore), !goesRound(bore));
  }
  for (const throat of throatsOf(valleys)) {
    const hole = coneOf(mesh, throat);
    if (hole) found.add(hole, throat.rims[0].map(triangleOf));
  }
  // A shallow oval was held back in case it is a letter O. With a hole in the middle of its floor, it is a counterbore.
  for (const step of shallow) {
    const near = holes.filter((hole) => distance(hole.centre, step.centre) < step.depth + hole.depth);
    const isKnown = near.some(({ centre }) => distance(centre, step.centre) < step.depth / 4);
    if (!isKnown && near.some((hole) => hole.diameter < step.diameter && isStepOf(step, hole))) found.add(step);
  }
  for (const { bore, hole } of holes.flatMap((each) => nutTrapsOn(valleys, each, isInWall)))
    if (!hole.through && !isInWall(bore.walls[0].triangles[0])) note(bore, hole, true);
  return {
    holes: sorted(holes.filter((hole) => !found.isRelief(hole))),
    isRound: (hole, play) => found.isRound(hole, play),
    // Comparing two versions never asks for these.
    get openings(): number {
      return found.countOpenings();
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

export function sorted(holes: Hole[]): Hole[] {
  const grain = SORTING_GRAIN * holes.reduce((least, { diameter }) => Math.min(least, diameter), Infinity);
  // Rounded, so that noise does not order one drill's holes.
  const keyed = holes.map((hole) => ({
    hole,
    key: [hole.diameter, mainAxis(hole.axis), ...hole.centre].map((value) => Math.round(value / grain)),
  }));
  return keyed.sort((a, b) => a.key.map((value, i) => value - b.key[i]).find(Boolean) ?? 0).map(({ hole }) => hole);
}
