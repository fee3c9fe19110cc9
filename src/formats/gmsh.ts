// Gmsh's MSH format, versions 2.2 and 4.1, as text or binary.

import { checkCounts } from "../limits.js";
import type { Field } from "../mesh/attributes.js";
import type { CellMesh } from "../mesh/cells/cell-mesh.js";
import {
  EMPTY,
  HEXAHEDRON,
  LINE,
  POINTS,
  PYRAMID,
  QUAD,
  shapeOfKind,
  TETRAHEDRON,
  TRIANGLE,
  WEDGE,
} from "../mesh/cells/shapes.js";
import type { FieldValues } from "../mesh/fields.js";
import { FloatList, IndexList } from "../mesh/lists.js";
import { TripleSet } from "../mesh/triple-set.js";
import { eachNodePlace, readingOfCells } from "./cells.js";
import { MixedReader } from "./mixed-reader.js";
import type { ReadContext, Reading } from "./reader.js";
import type { Scalar } from "./records.js";
import { quoted } from "./scanner.js";
import { listedCells } from "./vtk/dataset.js";

/** VTK's kind for an element, its count of nodes, and where VTK's nodes are among Gmsh's if the order differs. */
type ElementType = [kind: number, nodes: number, order?: number[]];

const HEXAHEDRON_ORDER = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 13, 9, 16, 18, 19, 17, 10, 12, 14, 15, 22, 23, 21, 24, 20, 25, 26,
];
const WEDGE_ORDER = [0, 1, 2, 3, 4, 5, 6, 9, 7, 12, 14, 13, 8, 10, 11, 15, 17, 16];
const PYRAMID_ORDER = [0, 1, 2, 3, 4, 5, 8, 10, 6, 7, 9, 11, 12, 13];

// biome-ignore format: a table reads best in rows
const ELEMENT_TYPES: Record<number, ElementType> = {
  15: [POINTS, 1], 1: [LINE, 2], 2: [TRIANGLE, 3], 3: [QUAD, 4], 4: [TETRAHEDRON, 4], 5: [HEXAHEDRON, 8], 6: [WEDGE, 6], 7: [PYRAMID, 5],
  8: [21, 3], 9: [22, 6], 16: [23, 8], 10: [28, 9], 11: [24, 10, [0, 1, 2, 3, 4, 5, 6, 7, 9, 8]],
  17: [25, 20, HEXAHEDRON_ORDER], 12: [29, 27, HEXAHEDRON_ORDER], 18: [26, 15, WEDGE_ORDER], 13: [32, 18, WEDGE_ORDER],
  19: [27, 13, PYRAMID_ORDER], 14: [27, 14, PYRAMID_ORDER],
  // Of the higher orders only the corners are used, which come first.
  26: [35, 4], 27: [LINE, 5], 28: [LINE, 6], 20: [TRIANGLE, 9], 21: [TRIANGLE, 10], 22: [TRIANGLE, 12], 23: [TRIANGLE, 15],
  24: [TRIANGLE, 15], 25: [TRIANGLE, 21], 36: [QUAD, 16], 37: [QUAD, 25], 38: [QUAD, 36], 29: [TETRAHEDRON, 20],
  30: [TETRAHEDRON, 35], 31: [TETRAHEDRON, 56], 92: [HEXAHEDRON, 64], 93: [HEXAHEDRON, 125], 90: [WEDGE, 40], 91: [WEDGE, 75],
};

export function readGmsh(bytes: Uint8Array, { progress }: ReadContext): Reading {
  return new GmshFile(new MixedReader(bytes, progress)).read();
}

/** Numbers the tags of nodes or elements, which need not be in order or dense. */
class Tags {
  private readonly known = new TripleSet(1024);
  /** For each tag in the order that they came, its place in the file's list. */
  private readonly places = new IndexList();

  set(tag: number, place: number): void {
    if (this.known.add(tag | 0, (tag / 2 ** 32) | 0, 0)) this.places.push(place);
  }

  get(tag: number): number | undefined {
    const number = this.known.find(tag | 0, (tag / 2 ** 32) | 0, 0);
    return number < 0 ? undefined : this.places.data[number];
  }
}

class GmshFile {
  private isVersion4 = false;
  private sizeType: Scalar = "uint64";
  private readonly positions = new FloatList();
  private readonly nodeTags = new Tags();
  private readonly elementTags = new Tags();
  private readonly kinds = new IndexList();
  private readonly ends = new IndexList();
  private readonly nodes = new IndexList();
  private readonly groups = new IndexList();
  /** By a dimension and a tag: each physical group's name, and each entity's first group. */
  private readonly groupNames = new Map<string, string>();
  private readonly groupOfEntity = new Map<string, number>();
  private readonly fields = new Map<string, FieldValues>();
  private readonly warnings = new Set<string>();

  constructor(private readonly reader: MixedReader) {}

  read(): Reading {
    const { reader } = this;
    for (let [word] = reader.words(); word !== undefined; [word] = reader.words()) {
      const name = word.slice(1);
      if (!word.startsWith("$")) reader.fail(`expected the name of a section, but found ${quoted(word)}`);
      if (name === "NOD") reader.fail("durer reads Gmsh's formats 2.2 and 4.1, and this is version 1");
      if (name === "MeshFormat") this.readFormat();
      else if (name === "PhysicalNames") this.readGroupNames();
      else if (name === "Entities") this.readEntities();
      else if (name === "Nodes") this.readNodes();
      else if (name === "Elements") this.readElements();
      else if (name === "NodeData" || name === "ElementData") this.readData(name === "NodeData" ? "points" : "cells");
      else if (name === "ElementNodeData") this.warnings.add("its $ElementNodeData is left out");
      reader.skipPast(`$End${name}`);
    }
    const cells = {
      ...listedCells([{ kinds: this.kinds.values(), ends: this.ends.values(), nodes: this.nodes.values() }]),
      positions: this.positions.values(),
      fields: [...this.fields.values()],
    };
    cells.fields.push(...this.groupField(withoutGuides(cells)));
    const reading = readingOfCells(cells);
    return {
      ...reading,
      warnings: [...(reading.warnings ?? []), ...this.warnings],
      openingField: cells.fields[0]?.name,
    };
  }

  private readFormat(): void {
    const { reader } = this;
    const [version = reader.fail("the file is cut short"), fileType, sizeBytes] = reader.words();
    if (!/^(2(\.\d)?|4\.1)$/.test(version))
      reader.fail(`durer reads Gmsh's formats 2.2 and 4.1, and this is ${quoted(version)}; save it again with Gmsh`);
    this.isVersion4 = version === "4.1";
    this.sizeType = sizeBytes === "4" ? "uint32" : "uint64";
    reader.isBinary = fileType === "1";
    // A binary file has the number 1 here, to show the order of its bytes.
    if (reader.isBinary) reader.isLittleEndian = reader.take(4)[0] === 1;
  }

  private size(): number {
    return this.reader.count(this.reader.number(this.sizeType), 1);
  }

  private readGroupNames(): void {
    const { reader } = this;
    for (let left = reader.count(reader.words()[0], 1); left > 0; left--) {
      const [dimension, tag, ...name] = reader.words();
      this.groupNames.set(`${dimension} ${tag}`, name.join(" ").replaceAll('"', ""));
    }
  }

  private readEntities(): void {
    const { reader } = this;
    for (const [dimension, count] of [0, 1, 2, 3].map(() => this.size()).entries()) {
      for (let i = 0; i < count; i++) {
        const tag = reader.number("int32");
        for (let bound = 0; bound < (dimension === 0 ? 3 : 6); bound++) reader.number("float64");
        const groups = Array.from({ length: this.size() }, () => reader.number("int32"));
        for (let left = dimension > 0 ? this.size() : 0; left > 0; left--) reader.number("int32");
        this.groupOfEntity.set(`${dimension} ${tag}`, Math.abs(groups[0] ?? 0));
      }
    }
  }

  /** Version 4 lists nodes and elements in blocks, one for each entity. */
  private eachBlock(visit: (dimension: number, entity: number, third: number, count: number) => void): void {
    const { reader } = this;
    const blocks = this.size();
    for (let i = 0; i < 3; i++) reader.number(this.sizeType);
    for (let i = 0; i < blocks; i++)
      visit(reader.number("int32"), reader.number("int32"), reader.number("int32"), this.size());
  }

  private readNodes(): void {
    const { reader, positions, nodeTags } = this;
    const readPosition = (): void =>
      positions.push3(reader.number("float64"), reader.number("float64"), reader.number("float64"));
    if (this.isVersion4) {
      this.eachBlock((dimension, _, isParametric, count) => {
        for (let i = 0; i < count; i++) nodeTags.set(reader.number(this.sizeType), positions.length / 3 + i);
        for (let i = 0; i < count; i++) {
          readPosition();
          for (let left = isParametric * dimension; left > 0; left--) reader.number("float64");
        }
      });
    } else {
      for (let left = reader.count(reader.words()[0], 8); left > 0; left--) {
        nodeTags.set(reader.number("int32"), positions.length / 3);
        readPosition();
      }
    }
    checkCounts(0, positions.length / 3);
  }

  private readElements(): void {
    const { reader } = this;
    if (this.isVersion4) {
      this.eachBlock((dimension, entity, type, count) => {
        const group = this.groupOfEntity.get(`${dimension} ${entity}`) ?? 0;
        for (let i = 0; i < count; i++) this.readElement(reader.number(this.sizeType), type, group, this.sizeType);
      });
      return;
    }
    const integer = (): number => reader.number("int32");
    for (let left = reader.count(reader.words()[0], 8); left > 0; ) {
      // A binary file gives the type and the count of tags once for a run of elements, and text gives them in each.
      const run = reader.isBinary ? [integer(), Math.max(1, reader.count(integer(), 8)), integer()] : null;
      for (let i = 0; i < (run?.[1] ?? 1); i++, left--) {
        const [tag, type, tagCount] = [integer(), run?.[0] ?? integer(), run?.[2] ?? integer()];
        const [group = 0] = Array.from({ length: reader.count(tagCount, 1) }, integer);
        this.readElement(tag, type, group, "int32");
      }
    }
  }

  private readElement(tag: number, type: number, group: number, tagType: Scalar): void {
    const { reader, nodes, kinds, ends } = this;
    const [kind, count, order] = ELEMENT_TYPES[type] ?? reader.fail(`durer does not read Gmsh's element type ${type}`);
    const start = nodes.length;
    for (let i = 0; i < count; i++) {
      const node = reader.number(tagType);
      nodes.push(
        this.nodeTags.get(node) ?? reader.fail(`element ${tag} has the node ${node}, which the file does not list`),
      );
    }
    if (order)
      nodes.data.set(
        order.slice(0, count).map((place) => nodes.data[start + place]),
        start,
      );
    // Version 2 writes an element once for each physical group that it is in.
    let isRepeat = kinds.data[kinds.length - 1] === kind;
    for (let at = start; isRepeat && at < nodes.length; at++) isRepeat = nodes.data[at] === nodes.data[at - count];
    if (isRepeat) nodes.length = start;
    else {
      kinds.push(kind);
      ends.push(nodes.length);
      this.groups.push(group);
    }
    this.elementTags.set(tag, kinds.length - 1);
  }

  /** Each time step after a field's first is a field of its own. */
  private readData(on: Field["on"]): void {
    const { reader } = this;
    const lines = (): string[] =>
      Array.from({ length: reader.count(reader.words()[0], 1) }, () => reader.words().join(" "));
    const [[title = "data"], , integers] = [lines(), lines(), lines()];
    const [step, components, count] = [0, 1, 2].map((i) => reader.count(integers[i], i === 0 ? 0 : 1));
    if (components < 1 || components > 9) reader.fail(`a field cannot have ${components} components`);
    const first = title.replaceAll('"', "");
    const name = step > 0 && this.fields.has(`${on} ${first}`) ? `${first}, step ${step}` : first;
    const [tags, length] =
      on === "points" ? [this.nodeTags, this.positions.length / 3] : [this.elementTags, this.kinds.length];
    const field = this.fields.get(`${on} ${name}`) ?? {
      name,
      on,
      components,
      values: new Float64Array(components * length).fill(Number.NaN),
    };
    this.fields.set(`${on} ${name}`, field);
    for (let left = count; left > 0; left--) {
      const place = tags.get(reader.number("int32"));
      for (let i = 0; i < components; i++) {
        const value = reader.number("float64");
        if (place !== undefined) field.values[components * place + i] = value;
      }
    }
  }

  /** The physical groups of the cells of most dimensions, where there are several, since those are the materials. */
  private groupField(dimensions: Uint8Array): FieldValues[] {
    const top = dimensions.reduce((a, b) => Math.max(a, b), 0);
    const values = Float64Array.from(this.groups.values(), (group, cell) =>
      dimensions[cell] === top ? group : Number.NaN,
    );
    const used = [...new Set(values)].filter(Number.isFinite);
    const classNames = Object.fromEntries(
      used.flatMap((group) =>
        this.groupNames.has(`${top} ${group}`) ? [[group, this.groupNames.get(`${top} ${group}`) as string]] : [],
      ),
    );
    return used.length > 1 ? [{ name: "physical group", on: "cells", components: 1, values, classNames }] : [];
  }
}

/** Empties the points and lines that only mark the corners and edges of faces. Gives each cell's dimension. */
function withoutGuides(cells: CellMesh): Uint8Array {
  const { kinds, starts, nodes } = cells;
  const dimensions = kinds.map((kind, cell) => shapeOfKind(kind, starts[cell + 1] - starts[cell])?.dimension ?? 0);
  const highest = new Uint8Array(cells.positions.length / 3);
  eachNodePlace(cells, (at, cell) => {
    highest[nodes[at]] = Math.max(highest[nodes[at]], dimensions[cell]);
  });
  const hasMore = dimensions.some(Boolean);
  for (const [cell, dimension] of dimensions.entries()) {
    // A point on nothing is the centre of an arc, or the like.
    if (
      dimension === 0
        ? hasMore
        : dimension === 1 && nodes.subarray(starts[cell], starts[cell + 1]).every((node) => highest[node] > 1)
    )
      kinds[cell] = EMPTY;
  }
  return dimensions;
}
