import { measure } from "../model/measures.js";
import { type Facts, factLines, factsOf, factTable } from "../reports/facts.js";
import { eachModel, requireSources } from "./models.js";
import { printJson, printLines } from "./print.js";
import { abilitiesFrom } from "./screen-options.js";
import type { Values } from "./values.js";

export async function run(values: Values): Promise<void> {
  const sources = requireSources(values.words);
  const found: { path: string; name: string; facts: Facts }[] = [];
  let alone: string[] | undefined;
  for await (const [{ path, name }, model] of eachModel(sources)) {
    if (model instanceof Error) continue;
    const measures = measure(model);
    found.push({ path, name, facts: factsOf(model, measures) });
    if (sources.length === 1) alone = factLines(path, model, measures);
  }
  if (values.flag("json")) printJson(found.map(({ path, facts }) => ({ file: path, ...facts })));
  else if (found.length > 0) printLines(alone ?? factTable(found), abilitiesFrom(values));
}
