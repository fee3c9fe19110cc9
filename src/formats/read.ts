import { FileError } from "../errors.js";
import { dropNonFinite } from "../mesh/finite.js";
import { OPEN } from "../mesh/mesh.js";
import { arrange } from "../model/parts/arrangement.js";
import { type Assembly, assemblyOf, type PartSource } from "../model/parts/assembly.js";
import { counted } from "../text/numbers.js";
import { checkSize, detect, type FileFormat, HEAD_BYTES, isGzip, isZip } from "./detect.js";
import { foreignByName } from "./foreign.js";
import { readObj } from "./obj/read.js";
import { readBinaryPly, readTextPly } from "./ply/read.js";
import { type Content, inMemory, type ReadContext, type Reader, type Reading } from "./reader.js";
import { readBinaryStl } from "./stl.js";
import { readTextStl } from "./text-stl.js";

/** The rarer readers, and the libraries behind them, load when their format comes. */
const READERS: Record<Exclude<FileFormat, "stl">, (text: boolean) => Promise<Reader>> = {
  ply: async (text) => (text ? readTextPly : readBinaryPly),
  obj: async () => readObj,
  off: (text) => import("./off.js").then((off) => (text ? off.readTextOff : off.readBinaryOff)),
  gltf: async () => (await import("./gltf/read.js")).readGltf,
  "3mf": async () => (await import("./3mf/read.js")).read3mf,
  xyz: async () => (await import("./xyz.js")).readXyz,
  iges: async () => (await import("./iges.js")).readIges,
  step: async () => (await import("./step/read.js")).readStep,
};

/** With more than this share of its faces on vertices that are not finite, a file is no longer its model. */
const MOST_LOST = 0.5;

const STANDING_ALONE: ReadContext = {
  progress: () => {},
  refer: () => {},
  sidecar: () => {
    throw new FileError("there is no folder to look for it in");
  },
};

/** A model from a file. The name is only a hint at the format. */
export function readModel(file: Content, name = "", given: Partial<ReadContext> = {}): Promise<Assembly> {
  // In two steps, so that nothing holds the file's bytes while the edges are found.
  return parse(file, name, { ...STANDING_ALONE, ...given }).then(finish);
}

async function parse(file: Content, name: string, context: ReadContext): Promise<[FileFormat, Reading]> {
  const content = await unpacked(file, name);
  const { format, text } = detect(checkedHead(content), content.size, name);
  // STL is the bulkiest format, and the one that can be read a piece at a time.
  const reading =
    format === "stl"
      ? (text ? readTextStl : readBinaryStl)(content, context)
      : await (await READERS[format](text))(content.read(0, content.size), context);
  context.progress(1);
  return [format, reading];
}

async function unpacked(file: Content, name: string): Promise<Content> {
  const head = checkedHead(file);
  if (isGzip(head)) return inMemory(await (await import("./gzip.js")).gunzip(file.read(0, file.size)));
  if (!isZip(head) || foreignByName(name)) return file;
  const bytes = file.read(0, file.size);
  return inMemory((await import("./zip.js")).loneModelIn(bytes) ?? bytes);
}

function checkedHead({ size, read }: Content): Uint8Array {
  const head = read(0, Math.min(size, HEAD_BYTES));
  checkSize(head, size);
  return head;
}

/** A depth camera writes NaN where it saw nothing, so lost points get no warning. */
function withoutNonFinite(pieces: PartSource[], cause: string): string[] {
  const meshes = [...new Set(pieces.map(({ mesh }) => mesh))];
  const before = meshes.reduce((sum, mesh) => sum + mesh.triangles.length / 3 + mesh.lines.length / 2, 0);
  const lost = meshes.reduce((sum, mesh) => sum + dropNonFinite(mesh), 0);
  if (lost > MOST_LOST * before || meshes.every(({ positions }) => positions.length === 0)) throw new FileError(cause);
  return lost > 0 ? [`${counted(lost, "face or line is", "faces or lines are")} left out: ${cause}`] : [];
}

function finish([format, { pieces, unit, doubt, notFinite, ...reading }]: [FileFormat, Reading]): Assembly {
  const warnings = [...(reading.warnings ?? []), ...(notFinite ? withoutNonFinite(pieces, notFinite) : [])];
  if (doubt && pieces.every(({ mesh }) => mesh.triangles.length === 0)) throw new FileError(doubt);
  const assembly = assemblyOf(pieces, { format, unit: unit ?? null, warnings }, reading.textures);
  if (!doubt) return assembly;
  if (arrange(assembly).solid.twins.includes(OPEN)) throw new FileError(doubt);
  return { ...assembly, warnings: [...warnings, `${doubt}; what is there is closed, but whole bodies may be missing`] };
}
