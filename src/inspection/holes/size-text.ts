import { significant } from "../../base/text/numbers.js";
import { diameterText } from "../../base/text/units.js";
import type { Hole } from "./hole.js";

/** A hole's size as a drawing gives it. AF is a hexagon's width across flats, which is the size of its nut. */
export function holeSizeText({ diameter, sides, length }: Hole, acrossFlats = "AF"): string {
  if (length !== null) return `slot ${significant(diameter, 4)}×${significant(length, 4)}`;
  return sides === 6 ? `hex ${significant((diameter * Math.sqrt(3)) / 2, 3)} ${acrossFlats}` : diameterText(diameter);
}

/** A countersink is measured across facets, so it has a digit fewer than a diameter, or two fewer if it is under 10. */
export const countersinkText = (diameter: number): string => `Ø${significant(diameter, diameter < 10 ? 2 : 3)}`;
