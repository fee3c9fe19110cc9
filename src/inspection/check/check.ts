import { boxAround, radiusOf } from "../../geometry/box.js";
import type { Matrix } from "../../geometry/matrix.js";
import { between, pointOf, pointsOf, type Vec3 } from "../../geometry/vector.js";
import { middleOfFace } from "../../mesh/faces.js";
import type { Shell, Solid } from "../../mesh/mesh.js";
import { type Arrangement, savedSolidOf } from "../../model/arrangement.js";
import { mayOverlap, measure } from "../../model/measures.js";
import { sizeText } from "../../model/size-text.js";
import type { Progress } from "../../progress.js";
import type { Segment } from "../../space/contacts.js";
import { meetingsOf } from "../../space/meetings.js";
import { NO_FACES, NO_SPACE } from "../../space/volume.js";
import { significant } from "../../text/numbers.js";
import { millimetresIn, withUnit } from "../../text/units.js";
import { clustersOf } from "../clusters.js";
import type { Marker } from "../marker.js";
import { turnToFit } from "./bed.js";
import { openingsOf } from "./openings.js";
import { thinPlaces } from "./thin.js";

/** For each kind of finding: its severity, what is counted, and what it means for a print. */
export const FINDINGS = {
  empty: ["error", ["model with no inside"], "there is nothing to fill"],
  hole: ["error", ["hole in the surface", "holes in the surface"], "a slicer must guess what is inside"],
  flipped: ["error", ["flipped face"], "a slicer may take the inside for the outside"],
  thin: ["error", ["thin place"], "it may print with gaps, or not at all"],
  "too-large": ["error", ["model too large for the bed", "plates too large for the bed"], "no turn makes it fit"],
  crack: ["note", ["edge along a crack", "edges along cracks"], "slicers close them"],
  branching: ["note", ["edge with 3 or more faces", "edges with 3 or more faces"], "slicers mend them"],
  repeated: ["note", ["repeated triangle"], "slicers drop them"],
  collapsed: ["note", ["collapsed triangle"], "slicers drop them"],
  overlap: ["note", ["overlap"], "slicers unite the bodies"],
  "inside-out": ["note", ["body inside out", "bodies inside out"], "slicers turn them"],
  speck: ["note", ["speck"], "too small to print"],
} as const satisfies Record<string, readonly ["error" | "note", readonly [string, string?], string]>;
export type FindingKind = keyof typeof FINDINGS;

/** What a printer can do, in the file's units. The bed's last number is its height. */
export interface Printer {
  bed?: Vec3;
  minWall?: number;
}

export interface Finding {
  kind: FindingKind;
  severity: "error" | "note";
  count: number;
  /** A point on each instance, up to a hundred. */
  at: Vec3[];
}

export interface Fitting {
  fits: boolean;
  turn: number | null;
}

export interface Verdict {
  printable: boolean;
  bed: (Fitting & { plates?: (Fitting & { plate: number | null })[] }) | null;
  findings: Finding[];
}

/** One instance of a finding. `detail` is added to its name. */
export type Place = Pick<Marker, "at" | "box" | "lines"> & { detail?: string };

export interface Checked extends Verdict {
  /** In step with the findings. */
  places: Place[][];
}

const MOST_PLACES = 100;
const MOST_PROBES_SHOWN = 600;
/** A speck is under a millimetre across, and under this share of the largest body. */
const SPECK = 0.01;

const placeAt = (at: Vec3): Place => ({ at, box: { min: at, max: at } });

function placeAlong(segments: Segment[]): Place {
  const lines = Float64Array.from(segments.flat(2));
  return { at: between(...segments[0], 0.5), box: boxAround(lines), lines };
}

/** `upright` turns the model so that y is up. */
export function check(
  arrangement: Arrangement,
  upright: Matrix,
  { bed, minWall }: Printer,
  progress: Progress = () => {},
): Checked {
  const { solid, unit, plates } = arrangement;
  const saved = savedSolidOf(arrangement);
  const found: Partial<Record<FindingKind, [count: number, places: Place[]]>> = {};
  const note = <Item>(kind: FindingKind, items: Item[], placeOf: (item: Item) => Place): void => {
    if (items.length > 0) found[kind] = [items.length, items.slice(0, MOST_PLACES).map(placeOf)];
  };

  progress("following edges");
  const largest = saved.shells.reduce((most, { box }) => Math.max(most, radiusOf(box)), 0);
  const isSpeck = ({ box }: Shell): boolean => radiusOf(box) < Math.min(SPECK * largest, 0.5 / millimetresIn(unit));
  const { holes, cracks } = openingsOf(saved, (shell) => !isSpeck(saved.shells[shell]));
  note("hole", holes, placeAlong);
  note("crack", [...pointsOf(saved.flaws.cracked), ...cracks.flat().map((ends) => between(...ends, 0.5))], placeAt);
  for (const kind of ["flipped", "branching", "repeated", "collapsed"] as const)
    note(kind, pointsOf(saved.flaws[kind]), placeAt);
  note("inside-out", pointsOf(saved.flaws.insideOut), placeAt);
  note("speck", saved.shells.filter(isSpeck), ({ box, triangles }) => ({ at: middleOfFace(saved, triangles[0]), box }));

  progress("looking for overlaps");
  const { overlaps, noVolume } = measure(arrangement);
  if (overlaps) note("overlap", overlapsIn(solid), (place) => place);
  const whole = ({ box, solid: { positions } }: Arrangement): Place => ({ at: pointOf(positions, 0), box });
  if (holes.length === 0 && (noVolume === NO_FACES || noVolume === NO_SPACE)) note("empty", [arrangement], whole);

  if (minWall !== undefined) {
    note("thin", thinPlaces(solid, mayOverlap(measure(arrangement)), minWall, progress), (probes) => ({
      ...placeAlong(
        probes.filter((_, i) => i % Math.ceil(probes.length / MOST_PROBES_SHOWN) === 0).map(({ ends }) => ends),
      ),
      at: probes[0].ends[0],
      detail: `${withUnit(significant(probes[0].thickness, 3), unit)} thick`,
    }));
  }
  const printed = plates.length > 0 ? plates : [arrangement];
  const fittings = (bed ? printed : []).map((each) => {
    const turn = turnToFit(each.solid, upright, bed as Vec3);
    return { plate: each.parts[0].plate, fits: turn !== null, turn };
  });
  note(
    "too-large",
    printed.filter((_, i) => fittings[i]?.fits === false),
    (each) => ({ ...whole(each), detail: sizeText(each) }),
  );

  const kinds = (Object.keys(FINDINGS) as FindingKind[]).filter((kind) => found[kind]);
  const places = kinds.map((kind) => found[kind]?.[1] ?? []);
  const findings = kinds.map((kind, i) => ({
    kind,
    severity: FINDINGS[kind][0],
    count: found[kind]?.[0] ?? 0,
    at: places[i].map(({ at }) => at),
  }));
  const fits = !found["too-large"];
  return {
    printable: findings.every(({ severity }) => severity === "note"),
    bed: bed ? { fits, turn: fits ? fittings[0].turn : null, ...(plates.length > 0 && { plates: fittings }) } : null,
    findings,
    places,
  };
}

/** The lines where bodies meet; failing those the smallest body, which is inside another or passes through itself. */
function overlapsIn(solid: Solid): Place[] {
  const ends = meetingsOf(solid);
  const segments = Array.from(
    { length: ends.length / 6 },
    (_, i): Segment => [pointOf(ends, 2 * i), pointOf(ends, 2 * i + 1)],
  );
  if (segments.length > 0) return clustersOf(segments, (each) => each, radiusOf(solid.box) / 1000).map(placeAlong);
  const { box, triangles } = solid.shells.reduce((a, b) =>
    b.volume > 0 && (b.volume < a.volume || a.volume <= 0) ? b : a,
  );
  return [{ at: middleOfFace(solid, triangles[0]), box }];
}
