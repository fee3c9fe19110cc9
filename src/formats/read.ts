import { FileError } from "../errors.js";
import { assemble } from "../model/assemble.js";
import type { Model } from "../model/model.js";
import { detect, type FileFormat, isGzip } from "./detect.js";
import type { ReadContext, Reader, Reading } from "./reader.js";

/** Each reader, and the libraries behind it, loads when its format comes. */
const READERS: Record<FileFormat, (text: boolean) => Promise<Reader>> = {
  stl: (text) => import("./stl.js").then((stl) => (text ? stl.readTextStl : stl.readBinaryStl)),
  ply: (text) => import("./ply.js").then((ply) => (text ? ply.readTextPly : ply.readBinaryPly)),
  off: (text) => import("./off.js").then((off) => (text ? off.readTextOff : off.readBinaryOff)),
  obj: async () => (await import("./obj.js")).readObj,
  gltf: async () => (await import("./gltf/read.js")).readGltf,
  "3mf": async () => (await import("./3mf/read.js")).read3mf,
  step: async () => (await import("./step.js")).readStep,
};

const STANDING_ALONE: ReadContext = {
  progress: () => {},
  sidecar: () => Promise.reject(new FileError("there is no folder to look for it in")),
};

/** A model from the bytes of a file. The name is only a hint at the format. */
export function readModel(bytes: Uint8Array, name = "", given: Partial<ReadContext> = {}): Promise<Model> {
  // In two steps, so that nothing holds the file's bytes while the edges are found.
  return parse(bytes, name, { ...STANDING_ALONE, ...given }).then(finish);
}

async function parse(bytes: Uint8Array, name: string, context: ReadContext): Promise<[FileFormat, Reading]> {
  const content = isGzip(bytes) ? await (await import("./gzip.js")).gunzip(bytes) : bytes;
  const { format, text } = detect(content, content.length, name);
  const reading = await (await READERS[format](text))(content, context);
  context.progress(1);
  return [format, reading];
}

function finish([format, { mesh, unit, doubt }]: [FileFormat, Reading]): Model {
  if (doubt && mesh.triangles.length === 0) throw new FileError(doubt);
  const model = assemble(mesh, format, unit);
  if (doubt && model.openEdges > 0) throw new FileError(doubt);
  return model;
}
