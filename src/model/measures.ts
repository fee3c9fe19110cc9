import { once } from "../memo.js";
import { OPEN, type Solid } from "../mesh/mesh.js";
import { areaOf } from "../mesh/shells.js";
import { type Volume, volumeOf } from "../space/volume.js";
import { counted } from "../text/numbers.js";
import { type Arrangement, savedSolidOf } from "./arrangement.js";

export interface Measures {
  area: number;
  /** Of the material. */
  volume: number | null;
  /** Why the volume is null. */
  noVolume: string | null;
  /** In the file, each edge of each solid has exactly two faces, and the surface has an inside. */
  watertight: boolean;
  /** Some of the material is in two bodies. */
  overlaps: boolean;
  /** Why it is not watertight, in plain words. */
  leaks: string[];
  /** As shares, how far a CAD model's true area and volume may be from these. */
  doubt: { area: number; volume: number };
}

/** The volume between curved faces and their triangles is estimated from the mesh, to within this share of it. */
const BULGE_DOUBT = 0.3;

export const measure = once((arrangement: Arrangement): Measures => {
  const { solid, parts } = arrangement;
  const area = areaOf(solid);
  const leaks = leaksOf(savedSolidOf(arrangement));
  const found: Volume = parts.some(({ carved }) => carved === null)
    ? { amount: null, reason: "a negative volume could not be taken out" }
    : volumeOf(solid);
  const bulge = parts.reduce((sum, { curvature }) => sum + (curvature?.bulge ?? 0), 0);
  const play = parts.reduce((sum, { curvature }) => sum + (curvature?.play ?? 0), 0);
  const known = found.amount === null ? null : found;
  return {
    area,
    volume: known && known.amount + bulge,
    noVolume: found.amount === null ? found.reason : null,
    watertight: leaks.length === 0,
    overlaps:
      known !== null &&
      solid.shells.reduce((sum, shell) => sum + (shell.closed ? shell.volume : 0), 0) > (1 + 1e-6) * known.amount,
    leaks,
    // A chord of a quarter of a radian, the longest that we ask for, is a part in 400 short of its arc.
    doubt: {
      area: play > 0 ? 1 / 400 : 0,
      volume: known ? ((known.overlaps ? 1 : BULGE_DOUBT) * play) / known.amount : 0,
    },
  };
});

/** False where it is known that no face lies inside the material. */
export const mayOverlap = ({ volume, overlaps }: Measures): boolean => volume === null || overlaps;

function leaksOf({ flaws, shells, twins }: Solid): string[] {
  const [open, cracked, branching, repeated] = [flaws.open, flaws.cracked, flaws.branching, flaws.repeated].map(
    (places) => places.length / 3,
  );
  const isClosed = !twins.includes(OPEN);
  const leaks = [
    shells.length === 0 && "it has no faces",
    open > 0 &&
      `${counted(open, "open edge")}, ${isClosed && cracked > 0 ? "along cracks of no width" : "where the surface stops"}`,
    branching > 0 && `${counted(branching, "edge")} where 3 or more faces meet`,
    repeated > 0 && counted(repeated, "repeated triangle"),
  ].filter((leak) => leak !== false);
  return leaks.length === 0 && shells.some(({ closed }) => !closed) ? ["the surface has only one side"] : leaks;
}
