import { FileError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { millimetresIn } from "../../base/text/units.js";
import { boxAround, grown, movedBox, radiusOf } from "../../geometry/box.js";
import { chain, rowsOf, scaling } from "../../geometry/matrix.js";
import { ownerOf } from "../../geometry/mesh/attributes.js";
import { resolutionOf } from "../../geometry/mesh/resolution.js";
import { areaOf } from "../../geometry/mesh/shells.js";
import { bodiesIn } from "../../geometry/space/bodies.js";
import type { Vec4 } from "../../geometry/vector.js";
import { CAD_DEFLECTION, type Model, movedModel, UNMOVED } from "../../model/model.js";
import { solidOf } from "../../model/parts/merged.js";
import { type Measured, scaleBetween } from "../../model/parts/units.js";
import { measureVolume } from "../info/measures.js";
import { openingsOf, widestCrackIn } from "../openings.js";
import { Changes } from "./changes.js";
import type { Distance } from "./distance.js";
import { type Edit, editedWallsOf, holeEdits } from "./edits.js";
import { type FieldDifference, fieldsIn, type UncomparedField } from "./fields.js";
import type { Rules } from "./meshing.js";
import { placed } from "./placement.js";
import { type Patch, type Region, regionsOf } from "./regions.js";
import { changedSizes } from "./sizes.js";
import { Version } from "./version.js";

/** Lengths are in the new model's unit. */
export interface Difference {
  same: boolean;
  /** Where the old model was moved: the rows of the matrix that takes it onto the new, with its change of unit. */
  moved: Vec4[] | null;
  /** What the old model's lengths were multiplied by, to give them the new one's unit. */
  scale: number;
  /** Where the shape is the same and its curves are meshed differently: how far apart the two meshes are. */
  meshDeviation: number | null;
  volumeChange: number | null;
  edits: Edit[];
  regions: Region[];
  /** The named parts whose number has changed. */
  parts: { name: string; old: number; new: number }[];
  tolerance: number;
  /** For two results on one mesh, each field that both have. */
  fields: FieldDifference[] | null;
  uncompared: UncomparedField[];
  /** Where either model is a cloud. */
  distance: Distance | null;
}

export const UNCHANGED: Difference = {
  same: true,
  moved: null,
  scale: 1,
  meshDeviation: null,
  volumeChange: null,
  edits: [],
  regions: [],
  parts: [],
  tolerance: 0,
  fields: null,
  uncompared: [],
  distance: null,
};

export interface DiffOptions {
  tolerance?: number;
  asPlaced?: boolean;
}

export interface Compared extends Difference {
  /** The old model, where the new one is. */
  aligned: Model;
  /** For each region, the corners of its triangles and a point on it. */
  patches: Patch[];
}

export function compare(old: Model, now: Model, options: DiffOptions = {}, progress?: Progress): Compared {
  const shapes = compareShapes(old, now, options, progress);
  const [before, after] = [old, now].map((each) => measureVolume(each, progress).amount);
  return withVolumes(shapes, before, after);
}

/** As a share of a volume: what summing it in another order may change. */
const VOLUME_NOISE = 1e-12;

export function withVolumes(shapes: Compared, before: number | null, after: number | null): Compared {
  if (before === null || after === null) return shapes;
  const change = after - before * shapes.scale ** 3;
  return { ...shapes, volumeChange: Math.abs(change) > VOLUME_NOISE * after ? change : 0 };
}

/** Differences are measured on the new model. One that states no unit is in the old one's, unless that had to be converted. */
export const measuredOn = (old: Measured, now: Measured): Measured => ({
  box: now.box,
  unit: now.unit ?? (scaleBetween(old, now) === 1 ? old.unit : null),
});

/** Compares two models' surfaces. The change of volume is left null, so that another thread can find it meanwhile. */
export function compareShapes(old: Model, now: Model, options: DiffOptions, progress: Progress = () => {}): Compared {
  if ([old, now].map(solidOf).some((solid) => !(areaOf(solid) > 0) || bodiesIn(solid).length === 0))
    throw new FileError("only surfaces, clouds and results on one mesh can be compared, and one of these has no faces");
  const scale = scaleBetween(old, now);
  const resizing = scaling([scale, scale, scale]);
  const resized = movedModel(old, resizing);
  const resolution = scale * resolutionOf(solidOf(old)) + resolutionOf(solidOf(now));
  const bounds =
    options.tolerance === undefined
      ? boundsFor(resized, now, measuredOn(old, now).unit, resolution)
      : { floor: Math.max(options.tolerance, resolution), cap: null };
  const solids = [resized, now].map(solidOf);
  const rules: Rules = { ...bounds, editedWalls: (move) => editedWallsOf(solids, move, bounds.floor, progress) };
  const [before, after] = [resized, now].map((each) => versionOf(each, resolution, bounds.cap ?? Infinity));
  const { move, changes } = options.asPlaced
    ? { move: null, changes: new Changes(before, after, null, rules, progress) }
    : placed(before, after, rules, progress);
  const aligned = move ? movedModel(resized, move) : resized;
  const found = regionsOf(changes, 2 * Math.max(radiusOf(resized.box), radiusOf(now.box)), progress);
  const same = found.length === 0;
  const regions = found.map(({ region }) => region);
  // Only what a region shows is told, so that meshing changes no size.
  const edited = regions.filter(({ meshing }) => !meshing);
  const blindSpots = [...before.blindSpots.map((box) => movedBox(box, move ?? UNMOVED)), ...after.blindSpots];
  return {
    same,
    moved: move && rowsOf(chain(resizing, move)),
    scale,
    meshDeviation: same ? changes.meshDeviation() : null,
    volumeChange: null,
    edits: [
      ...changedSizes(
        { version: before, move, box: solidOf(aligned).box },
        { version: after, move: null, box: solids[1].box },
        edited,
        rules,
      ),
      ...holeEdits(solids, move, edited, blindSpots, rules, progress),
    ],
    regions,
    parts: partChanges(old, now),
    tolerance: rules.floor,
    fields: null,
    uncompared: fieldsIn(old, now),
    distance: null,
    aligned,
    patches: found.map(({ patch }) => patch),
  };
}

/** In millimetres. No printer shows less than the floor, and no usual mesh is coarser than the cap. */
const FLOOR = 0.01;
const CAP = 0.1;
/** In millimetres. A model with a shorter diagonal is likely to be in another unit, and gets these shares of that at the most. */
const LEAST_DIAGONAL = 5;
const FLOOR_SHARE = 2e-4;
const CAP_SHARE = 5e-3;

function boundsFor(old: Model, now: Model, unit: string | null, resolution: number): Pick<Rules, "floor" | "cap"> {
  const millimetre = 1 / millimetresIn(unit);
  const diagonal = 2 * Math.max(radiusOf(old.box), radiusOf(now.box));
  const isTiny = diagonal < LEAST_DIAGONAL * millimetre;
  const floor = Math.max(resolution, isTiny ? FLOOR_SHARE * diagonal : FLOOR * millimetre);
  const ownError = Math.max(deflectionOf(old), deflectionOf(now));
  return { floor, cap: Math.max(floor, (isTiny ? CAP_SHARE * diagonal : CAP * millimetre) + ownError) };
}

/** The error of our own tessellation of a CAD file. It is a share of the mean side of the box, which this is at the most. */
const deflectionOf = ({ parts, box }: Model): number =>
  parts.some(({ curvature }) => curvature) ? (CAD_DEFLECTION * 2 * radiusOf(box)) / Math.sqrt(3) : 0;

function versionOf(model: Model, resolution: number, cap: number): Version {
  const { parts } = model;
  const solid = solidOf(model);
  const isSound = (shell: number): boolean =>
    Boolean(parts[ownerOf(solid, solid.shells[shell].triangles[0])].isSoundSolid);
  const { gaps } = openingsOf(solid, widestCrackIn(model), isSound);
  // The missing face may bulge past its rim.
  const blindSpots = gaps.map((rim) => boxAround(rim.flat(2))).map((box) => grown(box, radiusOf(box) / 10));
  return new Version(solid, resolution, deflectionOf(model), cap, blindSpots);
}

/**
 * The parts that were added and removed. Both files must name their parts, since "body 3" of one need not be "body 3"
 * of the other. Two formats that have no name in common only name their parts differently.
 */
function partChanges(old: Model, now: Model): Difference["parts"] {
  const versions = [old.parts, now.parts];
  const oldNames = new Set(old.parts.map(({ name }) => name));
  if (old.format !== now.format && !now.parts.some(({ name }) => oldNames.has(name))) return [];
  if (
    versions.some((parts) => parts.every(({ name }) => /^(body|part) \d+$/.test(name))) ||
    versions.every((parts) => parts.length === 1)
  )
    return [];
  const counts = new Map<string, number[]>();
  for (const [i, parts] of versions.entries()) {
    for (const { name } of parts)
      counts.set(
        name,
        (counts.get(name) ?? [0, 0]).map((count, j) => count + Number(i === j)),
      );
  }
  return [...counts].flatMap(([name, [old, now]]) => (old === now ? [] : [{ name, old, new: now }]));
}
