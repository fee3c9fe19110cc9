import { UsageError } from "../errors.js";
import { loadSource } from "../files/load.js";
import { type Source, sourcesOf } from "../files/sources.js";
import type { Model } from "../model/model.js";
import { report } from "./print.js";

export function requireSources(words: readonly string[]): Source[] {
  if (words.length === 0) throw new UsageError("name a MODEL: a file, a folder, - or a shape such as cube");
  return sourcesOf(words);
}

export function requireOneModel(words: readonly string[]): Promise<Model> {
  const sources = requireSources(words);
  if (sources.length > 1) throw new UsageError(`expected one model, but got ${sources.length}`);
  return loadSource(sources[0]);
}

/** Loads one model after another. A bad one is reported, and its error takes its place. */
export async function* eachModel(sources: readonly Source[]): AsyncGenerator<[Source, Model | Error]> {
  for (const source of sources) {
    const model = await loadSource(source).catch((error: Error) => error);
    if (model instanceof Error) report(model);
    yield [source, model];
  }
}
