import { type Box, sizeOf } from "../geometry/box.js";
import { length } from "../geometry/vector.js";
import { significant } from "./numbers.js";

const SYMBOLS: Record<string, string> = {
  micron: "µm",
  millimeter: "mm",
  centimeter: "cm",
  meter: "m",
  inch: "in",
  foot: "ft",
};

/** No unit is made up where the file states none. */
export function withUnit(amount: string, unit: string | null, power: "" | "²" | "³" = ""): string {
  return unit ? `${amount} ${SYMBOLS[unit] ?? unit}${power}` : amount;
}

/** Along x, y and z. The thickness that rounding gives a flat thing is shown as none. */
export function sizeText(model: { box: Box; unit: string | null }, digits = 5, times = " × "): string {
  const size = sizeOf(model.box);
  return withUnit(
    size.map((side) => significant(side < 1e-9 * length(size) ? 0 : side, digits)).join(times),
    model.unit,
  );
}
