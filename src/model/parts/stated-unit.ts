import { symbolOf, type UnitSymbol, unitNamed } from "../../text/units.js";
import type { Assembly } from "./assembly.js";

/** Gives the user's unit to a file that has none. A file's own unit stays, with a warning if the two differ. */
export function withStatedUnit(assembly: Assembly, symbol: UnitSymbol | undefined): Assembly {
  const { unit, warnings } = assembly;
  if (!symbol || unit === unitNamed(symbol)) return assembly;
  if (!unit) return { ...assembly, unit: unitNamed(symbol) };
  const warning = `--unit ${symbol} does not apply, since the file states that it is in ${symbolOf(unit)}`;
  return { ...assembly, warnings: [...warnings, warning] };
}
