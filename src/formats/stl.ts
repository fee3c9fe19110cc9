import { FileError } from "../base/errors.js";
import { checkCounts } from "../base/limits.js";
import { packed } from "../base/text/colour.js";
import { grouped } from "../base/text/numbers.js";
import { triangleMesh } from "../geometry/mesh/builder.js";
import { firstNonFinite } from "../geometry/mesh/finite.js";
import type { Mesh } from "../geometry/mesh/mesh.js";
import { triangleOf } from "../geometry/mesh/mesh.js";
import { paintFaces } from "../geometry/mesh/paint.js";
import { TripleSet } from "../geometry/mesh/triple-set.js";
import { bufferOf, type Content, isMilestone, type ReadContext, type Reading, viewOf } from "./reader.js";

const HEADER_BYTES = 84;
const RECORD_BYTES = 50;
const RECORDS_AT_ONCE = 1 << 11;

export function readBinaryStl(file: Content, context: ReadContext): Reading {
  const { count, doubt } = countRecords(file);
  checkCounts(count);
  const triangles = new Uint32Array(3 * count);
  // A closed surface has half as many vertices as faces.
  const vertices = new TripleSet(count / 2 + 2);
  const words = new Uint16Array(count);
  const piece = new Uint8Array(RECORD_BYTES * RECORDS_AT_ONCE);
  let setBits = 0;
  for (let first = 0; first < count; first += RECORDS_AT_ONCE) {
    const end = Math.min(count, first + RECORDS_AT_ONCE);
    const view = viewOf(file.read(offsetOf(first), RECORD_BYTES * (end - first), piece));
    setBits |= readRecords(view, first, end, vertices, { triangles, words });
    if (isMilestone(end - 1)) context.progress(end / count);
  }
  const positions = new Float64Array(new Float32Array(vertices.keys.buffer, 0, 3 * vertices.size));
  const bad = firstNonFinite(positions);
  const triangle = bad < 0 ? -1 : triangleOf(triangles.indexOf(Math.floor(bad / 3)));
  const notFinite =
    bad < 0
      ? undefined
      : `offset ${offsetOf(triangle)}: a coordinate of triangle ${triangle + 1} is not a finite number`;
  const mesh = triangleMesh(positions, triangles);
  paintFacets(mesh, setBits === 0 ? new Uint16Array() : words, bufferOf(file.read(0, HEADER_BYTES - 4)));
  return { pieces: [{ mesh }], doubt, notFinite };
}

const FLAG = 0x8000;

/**
 * Each facet ends in a word that may be a colour of five bits a channel. Materialise marks its files with COLOR= and a
 * default, sets the flag for that default, and has red lowest. VisCAM sets the flag for a colour, and has blue lowest.
 */
function paintFacets(mesh: Mesh, words: Uint16Array, header: Buffer): void {
  const at = header.indexOf("COLOR=") + "COLOR=".length;
  const usual = at >= "COLOR=".length && at + 3 <= header.length ? header.readUIntBE(at, 3) : null;
  const isOwn = (word: number): boolean => word >= FLAG === (usual === null);
  let hasColours = false;
  // Programs that mean no colour leave the word at zero or set only the flag, and either would be black.
  for (let triangle = 0; triangle < words.length && !hasColours; triangle++)
    if (words[triangle] & (FLAG - 1)) hasColours = isOwn(words[triangle]);
  for (let triangle = 0; hasColours && triangle < words.length; triangle++) {
    const word = words[triangle];
    const [high, green, low] = [10, 5, 0].map((shift) => Math.round((255 * ((word >> shift) & 31)) / 31));
    if (isOwn(word))
      paintFaces(mesh, usual === null ? packed(high, green, low) : packed(low, green, high), triangle, triangle + 1);
  }
  if (usual !== null && (hasColours || usual !== 0)) paintFaces(mesh, usual);
}

/** Corners are matched by their bits as they are read. It gives the bits that are set in any facet's last word. */
function readRecords(
  view: DataView,
  first: number,
  end: number,
  vertices: TripleSet,
  { triangles, words }: { triangles: Uint32Array; words: Uint16Array },
): number {
  let setBits = 0;
  for (let triangle = first; triangle < end; triangle++) {
    const word = view.getUint16(RECORD_BYTES * (triangle - first + 1) - 2, true);
    // Pages that are never written cost nothing.
    if (word !== 0) words[triangle] = word;
    setBits |= word;
    for (let corner = 0; corner < 3; corner++) {
      const at = RECORD_BYTES * (triangle - first) + 12 + 12 * corner;
      const x = view.getInt32(at, true);
      const y = view.getInt32(at + 4, true);
      const z = view.getInt32(at + 8, true);
      triangles[3 * triangle + corner] = vertices.numberOf(x, y, z);
    }
  }
  return setBits;
}

const offsetOf = (record: number): number => HEADER_BYTES + RECORD_BYTES * record;

/** Exporters that stream leave the count at 0 or too low, and some pad the file's end. */
function countRecords({ size, read }: Content): { count: number; doubt?: string } {
  const cutShort = (cause: string): string => `offset ${size}: the file is cut short: ${cause}`;
  if (size < HEADER_BYTES) throw new FileError(cutShort("a binary STL header takes 84 bytes"));
  const stated = viewOf(read(0, HEADER_BYTES)).getUint32(80, true);
  const present = (size - HEADER_BYTES) / RECORD_BYTES;
  if (stated > present) {
    const doubt = cutShort(
      `the header promises ${grouped(stated)} triangles, and ${grouped(Math.floor(present))} are there`,
    );
    if (!looksLikeRecords(read(HEADER_BYTES, RECORD_BYTES * Math.min(20, Math.floor(present))))) {
      throw new FileError("its content is not STL, nor any other format that durer reads");
    }
    if (!Number.isInteger(present)) throw new FileError(doubt);
    return { count: present, doubt };
  }
  if (stated === 0 && !Number.isInteger(present)) {
    return { count: Math.floor(present), doubt: cutShort("it ends inside a triangle") };
  }
  const rest = read(offsetOf(stated), Math.min(size - offsetOf(stated), RECORD_BYTES * RECORDS_AT_ONCE));
  return { count: Number.isInteger(present) && rest.some((byte) => byte !== rest[0]) ? present : stated };
}

/** Other bytes, taken for floats, are mostly huge or tiny. */
function looksLikeRecords(bytes: Uint8Array): boolean {
  const sizes = Array.from({ length: (9 * bytes.length) / RECORD_BYTES }, (_, i) =>
    Math.abs(viewOf(bytes).getFloat32(RECORD_BYTES * Math.floor(i / 9) + 12 + 4 * (i % 9), true)),
  );
  return 10 * sizes.filter((size) => !(size < 1e10)).length <= sizes.length;
}
