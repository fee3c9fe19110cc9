import { refuse } from "../errors.js";
import type { Vec3 } from "../geometry/vector.js";
import type { Printer } from "../inspection/check/check.js";
import type { Values } from "./values.js";

export function printerFrom(values: Values): Printer {
  const bed = values.list("bed", [3], "X,Y,Z") as Vec3 | undefined;
  if (bed?.some((side) => side <= 0)) refuse("bed", bed.join(), "three sizes above zero");
  return { bed, minWall: values.number("min-wall", [0, Number.MAX_VALUE]) };
}
