// VTK's legacy format: lines of keywords, each followed by its numbers as text or as big-endian bytes.

import type { Vec3 } from "../../geometry/vector.js";
import { checkCellCount, checkCounts } from "../../limits.js";
import type { Field } from "../../mesh/attributes.js";
import { EMPTY, POINTS, POLYGON, POLYLINE, STRIP } from "../../mesh/cells/shapes.js";
import type { Numbers } from "../../mesh/lists.js";
import { counted } from "../../text/numbers.js";
import { MixedReader } from "../mixed-reader.js";
import type { ReadContext, Reading } from "../reader.js";
import type { Scalar } from "../records.js";
import { SCALAR_BYTES } from "../records.js";
import { quoted } from "../scanner.js";
import type { CellList, DataArray, Dataset } from "./dataset.js";
import { asPositions, checkGrid, gridCells, gridPositions, listedCells, readingOfDataset } from "./dataset.js";

const TYPES: Record<string, Scalar> = {
  char: "int8",
  signed_char: "int8",
  unsigned_char: "uint8",
  short: "int16",
  unsigned_short: "uint16",
  int: "int32",
  unsigned_int: "uint32",
  long: "int64",
  unsigned_long: "uint64",
  vtkidtype: "int32",
  float: "float32",
  double: "float64",
};

/** The sections of polygonal data, in the order that its cells are numbered in. */
const POLYGONAL_KINDS: Record<string, number> = {
  VERTICES: POINTS,
  LINES: POLYLINE,
  POLYGONS: POLYGON,
  TRIANGLE_STRIPS: STRIP,
};

/** The arrays that have a keyword of their own, with their count of components. */
const FIXED_COMPONENTS: Record<string, number> = {
  VECTORS: 3,
  NORMALS: 3,
  TENSORS: 9,
  TENSORS6: 6,
  GLOBAL_IDS: 1,
  PEDIGREE_IDS: 1,
  EDGE_FLAGS: 1,
};

export function readLegacyVtk(bytes: Uint8Array, { progress }: ReadContext): Reading {
  return readingOfDataset(new LegacyFile(new MixedReader(bytes, progress)).read());
}

class LegacyFile {
  private positions: Float64Array | undefined;
  private grid: Vec3 | undefined;
  private origin = [0, 0, 0];
  private spacing = [1, 1, 1];
  private readonly coordinates: Numbers[] = [];
  private readonly lists = new Map<string, CellList>();
  private readonly fields: DataArray[] = [];
  /** What the arrays that come next are on, and how many of those there are. */
  private section: { on: Field["on"]; count: number } | undefined;

  constructor(private readonly reader: MixedReader) {}

  read(): Dataset {
    const { reader } = this;
    reader.words();
    // The title may be blank, so the line after it is looked for.
    const encoding =
      reader.line()?.match(/^(ASCII|BINARY)$/i)?.[0] ??
      reader.words()[0] ??
      reader.fail("the file is cut short within its header");
    if (!/^(ASCII|BINARY)$/i.test(encoding)) reader.fail(`expected ASCII or BINARY, but found ${quoted(encoding)}`);
    reader.isBinary = /^b/i.test(encoding);
    for (let words = reader.words(); words.length > 0; words = reader.words())
      this.readSection(words[0].toUpperCase(), words.slice(1));
    const { grid, fields } = this;
    const axes = grid?.map(
      (count, axis) =>
        this.coordinates[axis] ?? new Float64Array(count).map((_, i) => this.origin[axis] + i * this.spacing[axis]),
    );
    const positions =
      this.positions ?? (axes ? gridPositions(axes) : reader.fail("the file is cut short, or has no POINTS"));
    if (grid && positions.length !== 3 * grid[0] * grid[1] * grid[2])
      reader.fail("its DIMENSIONS do not match the count of its points");
    if (this.lists.get("CELLS")?.kinds === EMPTY) reader.fail("the file is cut short: it has CELLS and no CELL_TYPES");
    const lists = ["CELLS", ...Object.keys(POLYGONAL_KINDS)].flatMap((keyword) => this.lists.get(keyword) ?? []);
    return { ...(grid ? gridCells(grid) : listedCells(lists)), positions, fields };
  }

  private readSection(keyword: string, words: string[]): void {
    const { reader } = this;
    if (keyword === "DATASET" || keyword.startsWith("#")) return;
    if (keyword === "POINTS") {
      checkCounts(0, reader.count(words[0]));
      this.positions = asPositions(this.values(words[1], 3 * reader.count(words[0])));
    } else if (keyword === "DIMENSIONS") this.grid = checkGrid(words.map(Number));
    else if (keyword === "ORIGIN") this.origin = words.map(Number);
    else if (keyword === "SPACING" || keyword === "ASPECT_RATIO") this.spacing = words.map(Number);
    else if (/^[XYZ]_COORDINATES$/.test(keyword))
      this.coordinates["XYZ".indexOf(keyword[0])] = this.values(words[1], reader.count(words[0]));
    else if (keyword === "CELLS" || keyword in POLYGONAL_KINDS)
      this.lists.set(keyword, { ...this.cellList(words), kinds: POLYGONAL_KINDS[keyword] ?? EMPTY });
    else if (keyword === "CELL_TYPES") {
      const cells = this.lists.get("CELLS") ?? reader.fail("CELL_TYPES comes before CELLS");
      cells.kinds = reader.numbers("int32", reader.count(words[0]));
    } else if (keyword === "POINT_DATA" || keyword === "CELL_DATA")
      this.section = { on: keyword === "CELL_DATA" ? "cells" : "points", count: reader.count(words[0]) };
    else if (keyword === "FIELD") for (let left = reader.count(words[1]); left > 0; left--) this.readFieldArray();
    else if (keyword === "METADATA") this.skipMetadata();
    else if (keyword === "LOOKUP_TABLE")
      reader.numbers(reader.isBinary ? "uint8" : "float32", 4 * reader.count(words[1]));
    else this.readAttribute(keyword, words);
  }

  /** Version 5 has offsets and then nodes. Before it, each cell's nodes followed their count. */
  private cellList([countWord, sizeWord]: string[]): Omit<CellList, "kinds"> {
    const { reader } = this;
    const [count, size] = [reader.count(countWord), reader.count(sizeWord)];
    checkCellCount(count);
    const offsets = reader.takeLine("OFFSETS");
    if (offsets) {
      const ends = this.values(offsets[1], count).subarray(1);
      return {
        ends,
        nodes: this.values(
          (reader.takeLine("CONNECTIVITY") ?? reader.fail("the file is cut short: CONNECTIVITY is missing"))[1],
          size,
        ),
      };
    }
    const list = reader.numbers("int32", size);
    if (count > size) reader.fail(`${counted(count, "cell")} cannot be written in ${counted(size, "number")}`);
    const ends = new Uint32Array(count);
    let [from, to] = [0, 0];
    for (let cell = 0; cell < count; cell++) {
      const length = list[from++];
      if (!(length >= 0 && from + length <= size)) reader.fail(`cell ${cell} runs past the end of the list`);
      for (const end = from + length; from < end; ) list[to++] = list[from++];
      ends[cell] = to;
    }
    return { ends, nodes: list.subarray(0, to) };
  }

  private readAttribute(keyword: string, [name = "", type, count = "1"]: string[]): void {
    const { reader } = this;
    const isKnown =
      keyword in FIXED_COMPONENTS || ["SCALARS", "COLOR_SCALARS", "TEXTURE_COORDINATES"].includes(keyword);
    if (!isKnown || !this.section) reader.fail(`${quoted(keyword)} is not a VTK keyword that can stand here`);
    const items = this.section?.count ?? 0;
    if (keyword === "TEXTURE_COORDINATES") this.values(count, reader.count(type) * items);
    else if (keyword === "COLOR_SCALARS")
      this.add(
        name,
        reader.count(type),
        reader.numbers(reader.isBinary ? "uint8" : "float32", reader.count(type) * items),
        "colours",
      );
    else {
      if (keyword === "SCALARS") reader.takeLine("LOOKUP_TABLE");
      const components = FIXED_COMPONENTS[keyword] ?? reader.count(count);
      const role = (["scalars", "vectors", "normals"] as const).find((each) => each === keyword.toLowerCase());
      this.add(name, components, this.values(type, components * items), role);
    }
  }

  private readFieldArray(): void {
    const { reader } = this;
    const [name, components, tuples, type] = reader.words();
    if (name === "NULL_ARRAY") return;
    const values = this.values(type, reader.count(components) * reader.count(tuples));
    if (Number(tuples) === this.section?.count) this.add(name, Number(components), values);
  }

  private add(name: string, components: number, values: Numbers, role?: DataArray["role"]): void {
    const decoded = name.replace(/(%[\da-f]{2})+/gi, (escapes) =>
      Buffer.from(escapes.replaceAll("%", ""), "hex").toString(),
    );
    if (this.section && values.length > 0)
      this.fields.push({ name: decoded, on: this.section.on, components, values, role });
  }

  /** An array, and past any notes on it. One of strings gives no values. */
  private values(typeName = "", count: number): Numbers {
    const { reader } = this;
    const name = typeName.toLowerCase();
    const type = TYPES[name] ?? (Object.keys(SCALAR_BYTES) as Scalar[]).find((each) => name === `vtktype${each}`);
    let values: Numbers = new Uint8Array();
    if (type) values = reader.numbers(type, count);
    else if (name === "bit")
      values = reader.isBinary ? bitsIn(reader.take(Math.ceil(count / 8)), count) : reader.numbers("uint8", count);
    else if (name.endsWith("string")) for (let left = reader.count(count, 1); left > 0; left--) this.skipString();
    else reader.fail(name ? `${quoted(typeName)} is not a VTK type` : "the file is cut short");
    if (reader.takeLine("METADATA")) this.skipMetadata();
    return values;
  }

  /** In a binary file a string follows its length, whose first two bits say how many bytes that takes. */
  private skipString(): void {
    const { reader } = this;
    if (!reader.isBinary) return void reader.line();
    const first = reader.number("uint8");
    reader.take(reader.take(2 ** (3 - (first >> 6)) - 1).reduce((length, byte) => 256 * length + byte, first & 63));
  }

  /** It runs to a blank line, though a component with no name is a blank line too. */
  private skipMetadata(): void {
    const { reader } = this;
    while (reader.line() || reader.takeLine("INFORMATION"));
  }
}

const bitsIn = (bytes: Uint8Array, count: number): Uint8Array =>
  new Uint8Array(count).map((_, i) => (bytes[i >> 3] >> (7 - (i & 7))) & 1);
