import { basename } from "node:path";
import { FileError, naming } from "../errors.js";
import { readModel } from "../formats/read.js";
import { type Content, inMemory } from "../formats/reader.js";
import type { Assembly } from "../model/parts/assembly.js";
import { withStatedUnit } from "../model/parts/units.js";
import { isShapeName, makeShape } from "../model/shapes.js";
import { readOnce, withContent } from "./content.js";
import { type SidecarListener, sidecarsOf } from "./sidecars.js";
import type { Source } from "./sources.js";

export interface LoadOptions extends SidecarListener {
  progress?(share: number): void;
  /** A pipe's bytes, where they have been read already. */
  input?: Uint8Array;
}

/** Reads a model. Any failure is a FileError that starts with the file's name. */
export async function loadSource(source: Source, options: LoadOptions = {}): Promise<Assembly> {
  const name = source.kind === "stdin" ? source.name : source.path;
  return withStatedUnit(await naming(name, () => readSource(source, options)), source.unit);
}

async function readSource(source: Source, { progress = () => {}, input, ...listener }: LoadOptions): Promise<Assembly> {
  const { kind, path, fault } = source;
  if (fault) throw new FileError(fault);
  if (kind === "shape" && isShapeName(path)) return { ...makeShape(path), name: path };
  const read = async (content: Content): Promise<Assembly> => ({
    ...(await readModel(content, path, { progress, ...sidecarsOf(source, listener) })),
    name: kind === "file" ? basename(path) : undefined,
  });
  return input || kind === "stdin" ? read(inMemory(input ?? (await readOnce(source)))) : withContent(path, read);
}
