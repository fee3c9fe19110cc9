import { partFactsOf, partTable } from "../reports/parts.js";
import { loadAssembly, requireOneSource } from "./models.js";
import { printJson, printLines } from "./print.js";
import { abilitiesFrom } from "./screen-options.js";
import type { Values } from "./values.js";
import { choiceFrom } from "./view-from.js";

export async function run(values: Values): Promise<void> {
  const choice = choiceFrom(values);
  const assembly = await loadAssembly(requireOneSource(values));
  if (values.flag("json")) printJson(partFactsOf(assembly, choice));
  else printLines(partTable(assembly, choice), abilitiesFrom(values));
}
