import { once, onceWithProgress } from "../../memo.js";
import { OPEN, type Solid } from "../../mesh/mesh.js";
import { areaOf } from "../../mesh/shells.js";
import { volumeOf } from "../../space/volume.js";
import { counted } from "../../text/numbers.js";
import { type Arrangement, savedSolidOf } from "../parts/arrangement.js";

/** `doubt` is how far a CAD model's true amount may be from this one, as a share of it. */
export type Amount = { amount: number; doubt: number } | { amount: null; reason: string };

/** The volume between curved faces and their triangles is estimated from the mesh, to within this share of it. */
const BULGE_DOUBT = 0.3;
/** A chord of a quarter of a radian, the longest that we ask for, is a part in 400 short of its arc. */
const AREA_DOUBT = 1 / 400;

const sumOf = ({ parts }: Arrangement, what: "bulge" | "play"): number =>
  parts.reduce((sum, { curvature }) => sum + (curvature?.[what] ?? 0), 0);

export const measureArea = (arrangement: Arrangement): Amount & { amount: number } => ({
  amount: areaOf(arrangement.solid),
  doubt: sumOf(arrangement, "play") > 0 ? AREA_DOUBT : 0,
});

/** The volume of the material. Where many bodies overlap, it can take minutes. */
export const measureVolume = onceWithProgress((arrangement: Arrangement, progress): Amount => {
  if (arrangement.parts.some(({ carved }) => carved === null))
    return { amount: null, reason: "a negative volume could not be taken out" };
  const found = volumeOf(arrangement.solid, progress);
  if (found.amount === null) return found;
  return {
    amount: found.amount + sumOf(arrangement, "bulge"),
    doubt: ((found.overlaps ? 1 : BULGE_DOUBT) * sumOf(arrangement, "play")) / found.amount,
  };
});

/** Why the file's surface is not watertight, in plain words. It is watertight if there are none. */
export const leaksOf = once((arrangement: Arrangement): string[] => leaksIn(savedSolidOf(arrangement)));

function leaksIn({ flaws, shells, twins }: Solid): string[] {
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
