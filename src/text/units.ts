import { significant } from "./numbers.js";

const UNITS: Record<string, [symbol: string, millimetres: number]> = {
  micron: ["µm", 0.001],
  millimeter: ["mm", 1],
  centimeter: ["cm", 10],
  meter: ["m", 1000],
  inch: ["in", 25.4],
  foot: ["ft", 304.8],
};

/** A file that states no unit is taken as slicers take it. */
export const millimetresIn = (unit: string | null): number => UNITS[unit ?? ""]?.[1] ?? 1;
export const symbolOf = (unit: string): string => UNITS[unit]?.[0] ?? unit;

/** No unit is made up where the file states none. */
export function withUnit(amount: string, unit: string | null, power: "" | "²" | "³" = ""): string {
  return unit ? `${amount} ${symbolOf(unit)}${power}` : amount;
}

export const diameterText = (diameter: number): string => `Ø${significant(diameter, 4)}`;
