import { FileError } from "../errors.js";
import { type Box, centreOf, contains, emptyBox, radiusOf, stretch } from "../geometry/box.js";
import { chain, identity, isIdentity, type Matrix, rowsOf, scaling } from "../geometry/matrix.js";
import { between, distance, pointOf, pointsOf, type Vec3, type Vec4 } from "../geometry/vector.js";
import { FloatList } from "../mesh/lists.js";
import { areaOf } from "../mesh/shells.js";
import { noiseOf } from "../mesh/weld.js";
import type { Arrangement } from "../model/arrangement.js";
import type { PartLabel } from "../model/assembly.js";
import { measure } from "../model/measures.js";
import { pooled } from "../space/pool.js";
import { millimetresIn } from "../text/units.js";
import { alignment } from "./align.js";
import { clustersOf } from "./clusters.js";
import { type Departure, departuresOf } from "./departures.js";
import type { Marker, Progress } from "./marker.js";

export interface Region extends Box {
  kind: "added" | "removed";
  area: number;
  /** The farthest that it stands from the other model. */
  distance: number;
}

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
  patches: Pick<Marker, "at" | "faces">[];
}

/** As shares of the diagonal. */
const [USUAL_TOLERANCE, STEP] = [0.001, 0.01];

const MOST_REMEASURED = 50;
/** Enough to bring a step under the usual tolerance. */
const HALVINGS = 4;

export function compare(
  old: Arrangement,
  now: Arrangement,
  options: DiffOptions = {},
  progress: Progress = () => {},
): Compared {
  if ([old, now].some(({ solid }) => !(areaOf(solid) > 0)))
    throw new FileError("only surfaces can be compared, and one of these has no faces");
  const factor = old.unit && now.unit ? millimetresIn(old.unit) / millimetresIn(now.unit) : 1;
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
  const [before, after] = [measure(old), measure(now)];
  const fineness = { tolerance, step: STEP * diagonal, allowsSag: options.tolerance === undefined };
  const ofNew = departuresOf(now.solid, after, aligned.solid, fineness, (share) => progress("comparing", share / 2));
  const ofOld = departuresOf(aligned.solid, before, now.solid, fineness, (share) =>
    progress("comparing", 0.5 + share / 2),
  );
  const found = (["added", "removed"] as const).flatMap((kind) => {
    // Added material has the new surface outside the old model, and the old surface inside the new.
    const pieces = [
      ...ofNew.filter(({ isInside }) => isInside !== (kind === "added")),
      ...ofOld.filter(({ isInside }) => isInside === (kind === "added")),
    ];
    // The two sides of a thick layer are joined by the feet of one on the other.
    const clusters = clustersOf(
      pieces,
      ({ point }) => [point],
      fineness.step,
      ({ foot }) => foot,
    );
    return clusters.map((members) => regionOf(kind, members));
  });
  found.sort((a, b) => b.region.area - a.region.area);

  return {
    same: found.length === 0,
    moved: move || factor !== 1 ? rowsOf(chain(resizing, move ?? identity())) : null,
    volumeChange: before.volume === null || after.volume === null ? null : after.volume - before.volume * factor ** 3,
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

function regionOf(kind: Region["kind"], pieces: Departure[]): { region: Region; patch: Compared["patches"][number] } {
  const box = emptyBox();
  const faces = new FloatList();
  const areas = [0, 0];

  for (const { area, isInside } of pieces) areas[Number(isInside)] += area;

  for (const { point } of pieces) stretch(box, point);
  for (const piece of pieces) takeIn(piece, box, faces);

  const centre = centreOf(box);
  const central = pieces.reduce((a, b) => (distance(b.point, centre) < distance(a.point, centre) ? b : a));
  return {
    region: {
      kind,
      ...box,
      area: Math.max(...areas),
      distance: farthestOf(pieces),
    },
    patch: { at: central.point, faces: faces.values() },
  };
}

function takeIn(piece: Departure, box: Box, all: FloatList): void {
  const { faces } = piece;
  for (let at = 0; at < faces.length; at += 3) {
    all.push3(faces[at], faces[at + 1], faces[at + 2]);
    // Only the corners that would widen the box are worth measuring.
    if (!contains(box, faces, at)) stretch(box, lastOffTowards(piece, pointOf(faces, at / 3)));
  }
}

/** Where a change ends, on the way from a piece's point to one of its corners. */
function lastOffTowards({ point, offAt }: Departure, corner: Vec3): Vec3 {
  if (offAt(corner) > 0) return corner;
  let [off, on] = [point, corner];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = between(off, on, 0.5);
    if (offAt(middle) > 0) off = middle;
    else on = middle;
  }
  return off;
}

/** It is at a corner of one of the pieces that are nearly the farthest. */
function farthestOf(pieces: Departure[]): number {
  const distances = Float64Array.from(pieces, (piece) => piece.distance).sort();
  const least = distances[Math.max(0, distances.length - MOST_REMEASURED)];
  const remeasured = pieces.filter((piece) => piece.distance >= least).slice(0, MOST_REMEASURED);
  return Math.max(
    distances[distances.length - 1],
    ...remeasured.flatMap(({ faces, offAt }) => pointsOf(faces).map(offAt)),
  );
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
