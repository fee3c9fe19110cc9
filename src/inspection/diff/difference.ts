import { FileError } from "../../errors.js";
import { radiusOf } from "../../geometry/box.js";
import { chain, identity, isIdentity, type Matrix, rowsOf, scaling } from "../../geometry/matrix.js";
import type { Vec4 } from "../../geometry/vector.js";
import { areaOf } from "../../mesh/shells.js";
import { noiseOf } from "../../mesh/weld.js";
import type { Arrangement } from "../../model/arrangement.js";
import type { PartLabel } from "../../model/assembly.js";
import { mayOverlap, measure } from "../../model/measures.js";
import type { Progress } from "../../progress.js";
import { pooled } from "../../space/pool.js";
import { millimetresIn } from "../../text/units.js";
import { clustersOf } from "../clusters.js";
import { alignment } from "./align.js";
import { departuresOf } from "./find-departures.js";
import { Gauge } from "./gauge.js";
import { type Patch, patchOf, type Region, regionOf } from "./regions.js";

export interface Difference {
  same: boolean;
  /** The rows of the matrix that takes the old model onto the new. */
  moved: Vec4[] | null;
  volumeChange: number | null;
  regions: Region[];
  /** The named parts whose number has changed. */
  parts: { name: string; old: number; new: number }[];
  tolerance: number;
}

export interface DiffOptions {
  tolerance?: number;
  asPlaced?: boolean;
}

export interface Compared extends Difference {
  /** The old model, where the new one is. */
  aligned: Arrangement;
  /** For each region, the corners of its triangles and a point on it. */
  patches: Patch[];
}

/** As shares of the diagonal. */
const [USUAL_TOLERANCE, STEP, SLACK] = [0.001, 0.01, 0.0002];

/** Volumes of so many triangles are not waited for. Knowing that a model has no overlap only saves some time. */
export const isLarge = ({ solid }: Arrangement): boolean => solid.triangles.length > 3 * 200_000;

const factorBetween = (old: Arrangement, now: Arrangement): number =>
  old.unit && now.unit ? millimetresIn(old.unit) / millimetresIn(now.unit) : 1;

export function compare(old: Arrangement, now: Arrangement, options: DiffOptions = {}): Compared {
  const shapes = compareShapes(old, now, options);
  return { ...shapes, volumeChange: volumeChangeOf(old, now, [measure(old).volume, measure(now).volume]) };
}

export function volumeChangeOf(old: Arrangement, now: Arrangement, [before, after]: (number | null)[]): number | null {
  return before === null || after === null ? null : after - before * factorBetween(old, now) ** 3;
}

/** The change of volume is left null, so that another thread can find it meanwhile. */
export function compareShapes(
  old: Arrangement,
  now: Arrangement,
  options: DiffOptions,
  progress: Progress = () => {},
): Compared {
  if ([old, now].some(({ solid }) => !(areaOf(solid) > 0)))
    throw new FileError("only surfaces can be compared, and one of these has no faces");
  const factor = factorBetween(old, now);
  const resizing = scaling([factor, factor, factor]);
  const resized = placed(old, resizing);
  const diagonal = 2 * Math.max(radiusOf(resized.box), radiusOf(now.box));
  const usual = USUAL_TOLERANCE * 2 * radiusOf(now.box);
  const tolerance = Math.max(options.tolerance ?? usual, 4 * noiseOf(now.box), 4 * noiseOf(resized.box));
  progress("aligning");
  const move = options.asPlaced
    ? null
    : alignment(resized.solid, now.solid, Math.min(usual, Math.max(tolerance, usual / 10)));
  const aligned = move ? placed(resized, move) : resized;

  progress("measuring");
  const [oldMayOverlap, newMayOverlap] = [old, now].map((each) => isLarge(each) || mayOverlap(measure(each)));
  const fineness = { tolerance, step: STEP * diagonal, allowsSag: options.tolerance === undefined };
  const [ofNew, ofOld] = [
    new Gauge(now.solid, newMayOverlap, aligned.solid, fineness),
    new Gauge(aligned.solid, oldMayOverlap, now.solid, fineness),
  ].map((gauge, i) => departuresOf(gauge, (share) => progress("comparing", (i + share) / 2)));
  const found = (["added", "removed"] as const).flatMap((kind) => {
    // Added material has the new surface outside the old model, and the old surface inside the new.
    const pieces = [
      ...ofNew.filter(({ isInside }) => isInside !== (kind === "added")),
      ...ofOld.filter(({ isInside }) => isInside === (kind === "added")),
    ];
    // The two sides of a thick layer are joined by the feet of one on the other.
    const clusters = clustersOf(
      pieces,
      ({ place, point }) => [place, point],
      fineness.step,
      ({ foot }) => foot,
    );
    return clusters.map((members) => {
      const region = regionOf(kind, members, SLACK * diagonal);
      return { region, patch: patchOf(region, members) };
    });
  });
  found.sort((a, b) => b.region.area - a.region.area);

  return {
    same: found.length === 0,
    moved: move || factor !== 1 ? rowsOf(chain(resizing, move ?? identity())) : null,
    volumeChange: null,
    regions: found.map(({ region }) => region),
    parts: partChanges(old.parts, now.parts),
    tolerance,
    aligned,
    patches: found.map(({ patch }) => patch),
  };
}

function placed(arrangement: Arrangement, matrix: Matrix): Arrangement {
  if (isIdentity(matrix)) return arrangement;
  const solid = { ...pooled([{ solid: arrangement.solid, matrix }]), owners: arrangement.solid.owners };
  return { ...arrangement, solid, box: solid.box, inner: solid.box, outer: solid.box, plates: [] };
}

/** Only where both files name their parts: "body 3" of one need not be "body 3" of the other. */
function partChanges(...versions: PartLabel[][]): Difference["parts"] {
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
