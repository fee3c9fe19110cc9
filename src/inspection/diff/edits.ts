// The holes that have changed, as a designer would tell of them.

import type { Progress } from "../../base/progress.js";
import { type Box, overlap } from "../../geometry/box.js";
import { pointsRound } from "../../geometry/circle.js";
import { identity, inverse, type Matrix, project } from "../../geometry/matrix.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { areaOf } from "../../geometry/mesh/shells.js";
import { BoxTree, touching } from "../../geometry/space/box-tree.js";
import { Nearest } from "../../geometry/space/nearest.js";
import { cross, dot, length, subtract, type Vec3 } from "../../geometry/vector.js";
import { boxAlong, type Hole, hasDepth, rimsOf } from "../holes/hole.js";
import { movedHole } from "../holes/holes.js";
import { changedHoles, type HolePair, shiftOf, wallShiftOf } from "../holes/pairs.js";
import { type StepName, stacksOf, stepName } from "../holes/stacks.js";
import { surveyOf } from "../holes/survey.js";
import { valleysOf } from "../holes/valleys.js";
import type { Rules } from "./meshing.js";
import type { Region } from "./regions.js";

/** A hole is a `step` if it is a wider part of another. */
export type Edit =
  | { kind: "size"; axis: "x" | "y" | "z"; old: number; new: number }
  | ({ kind: "hole"; step: StepName | null } & HolePair);

/** With more of the surface changed than this share, it may be another part, and only bores on one axis are paired. */
const MOST_CHANGED = 0.9;
/** So many points round a hole are held against both versions. */
const PROBES = 12;

/** The round holes of two versions. With none in one there is no pair, so the one that is sooner surveyed goes first. */
export function boresOfBoth(solids: Solid[], progress: Progress): Hole[][] {
  const boresOf = (solid: Solid): Hole[] => surveyOf(solid, progress).holes.filter(({ length }) => length === null);
  const [sooner] = solids.toSorted((a, b) => valleysOf(a).seeds.length - valleysOf(b).seeds.length);
  return boresOf(sooner).length > 0 ? solids.map(boresOf) : [[], []];
}

const movedHoles = (holes: Hole[], move: Matrix | null): Hole[] =>
  holes.map((hole) => movedHole(hole, move ?? identity()));

function resizedOrMovedBores(solids: Solid[], move: Matrix | null, floor: number, progress: Progress): Hole[] {
  // The circle that fits an uneven wall depends on where its vertices are.
  const [before, after] = boresOfBoth(solids, progress).map((bores, i) =>
    bores.filter((bore) => surveyOf(solids[i], progress).isRound(bore, floor / 2)),
  );
  return changedHoles(movedHoles(before, move), after, floor).flatMap(({ old, new: now }) =>
    old && now && Math.max(Math.abs(old.diameter - now.diameter) / 2, length(shiftOf(old, now))) > floor
      ? [old, now]
      : [],
  );
}

/**
 * A bore's circle goes through its vertices, however many there are. So where a bore has another size or place, its wall
 * was edited, though meshing could explain the gap. It gives a test for the triangles of such walls, whose first use
 * looks for the holes.
 */
export function editedWallsOf(
  solids: Solid[],
  move: Matrix | null,
  floor: number,
  progress: Progress,
): (corners: Vec3[]) => boolean {
  const isOnWall = ({ centre, axis, diameter, depth }: Hole, corner: Vec3): boolean => {
    const way = subtract(corner, centre);
    return Math.abs(dot(way, axis)) <= depth / 2 + floor && Math.abs(length(cross(way, axis)) - diameter / 2) <= floor;
  };
  let bores: Hole[] | undefined;
  return (corners) => {
    bores ??= resizedOrMovedBores(solids, move, floor, progress);
    return bores.some((bore) => corners.every((corner) => isOnWall(bore, corner)));
  };
}

const boxOf = (hole: Hole): Box => boxAlong(hole, (hole.length ?? hole.diameter) / 2);

export function holeEdits(
  solids: Solid[],
  move: Matrix | null,
  regions: Region[],
  blindSpots: Box[],
  { floor, cap }: Rules,
  progress: Progress,
): Edit[] {
  const changedArea = regions.reduce((sum, { area }) => sum + area, 0);
  const isRemade = changedArea > MOST_CHANGED * areaOf(solids[1]);
  if (regions.length === 0 || (isRemade && boresOfBoth(solids, progress)[0].length === 0)) return [];
  const tree = BoxTree.around(regions.map((box) => ({ box })));
  const isInRegion = (hole: Hole): boolean => {
    let isMet = false;
    tree.search(touching(boxOf(hole)), () => {
      isMet = true;
    });
    return isMet;
  };
  // A hole of a doubtful shape may be missed or measured otherwise in one mesh, though the surface round it is the same.
  const [inOld, inNew] = solids.map((solid) => new Nearest(solid));
  const back = inverse(move ?? identity());
  const isReshaped = (hole: Hole, least: number): boolean =>
    [hole.centre, ...rimsOf({ ...hole, depth: hole.depth / 2 }).flatMap((rim) => pointsRound(rim, PROBES))].some(
      (point) => Math.abs(inOld.find(project(back, point)) - inNew.find(point)) > least,
    );
  const both = solids.map((solid, i) => movedHoles(surveyOf(solid, progress).holes, i === 0 ? move : null));
  const steps = new Map(
    both.flatMap(stacksOf).flatMap(([hole, ...wider]) => wider.map((step) => [step, stepName(step, hole)] as const)),
  );
  const [before, after] = both.map((holes) => holes.filter((hole) => hasDepth(hole, 2 * floor) && isInRegion(hole)));
  return changedHoles(before, after, floor).flatMap((pair): Edit[] => {
    const holes = [pair.new, pair.old].filter((each) => each !== null);
    const [hole] = holes;
    if (isRemade && !(pair.old && pair.new && length(shiftOf(pair.old, pair.new)) <= floor)) return [];
    // A missing face turns a slot into a hole, or hides its floor.
    if (holes.some((each) => blindSpots.some((box) => overlap(box, boxOf(each))))) return [];
    // The surfaces must show a change that was measured. The probes miss a slot's ends, and see little in a thin sheet.
    const expected =
      pair.old && pair.new ? Math.min(hole.length ? 0 : wallShiftOf(pair.old, pair.new) / 2, hole.depth / 8) : Infinity;
    const isSure = expected <= floor || holes.some((each) => isReshaped(each, Math.min(expected, cap ?? floor)));
    return isSure ? [{ kind: "hole", step: steps.get(hole) ?? null, ...pair }] : [];
  });
}
