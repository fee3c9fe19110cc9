// VTK's XML files: polygonal data, the four kinds of grid, and the parallel files that list pieces of them.

import { causeOf, FileError } from "../../errors.js";
import { fromRows, moved } from "../../geometry/matrix.js";
import type { Vec3 } from "../../geometry/vector.js";
import { AXES } from "../../geometry/vector.js";
import { checkCellCount, checkCounts } from "../../limits.js";
import { POINTS, POLYGON, POLYHEDRON, POLYLINE, STRIP } from "../../mesh/cells/shapes.js";
import type { Numbers } from "../../mesh/lists.js";
import { IndexList } from "../../mesh/lists.js";
import { counted, grouped } from "../../text/numbers.js";
import type { ReadContext, Reading } from "../reader.js";
import { quoted } from "../scanner.js";
import type { CellList, DataArray, Dataset } from "./dataset.js";
import {
  asPositions,
  checkGrid,
  gridCells,
  gridPositions,
  joinedDatasets,
  listedCells,
  readingOfDataset,
} from "./dataset.js";
import type { XmlElement } from "./xml-file.js";
import { childNamed, XmlFile } from "./xml-file.js";

/** The sections of polygonal data, in the order that its cells are numbered in. */
const POLYGONAL_KINDS = { Verts: POINTS, Lines: POLYLINE, Polys: POLYGON, Strips: STRIP };
const KINDS = ["PolyData", "UnstructuredGrid", "StructuredGrid", "RectilinearGrid", "ImageData"];

export function readVtkXml(bytes: Uint8Array, context: ReadContext): Reading {
  const file = new XmlFile(bytes);
  const { type = "" } = file.root.attributes;
  const isParallel = KINDS.some((kind) => type === `P${kind}`);
  const listed = childNamed(file.root, type)?.children.filter(({ name }) => name === "Piece") ?? [];
  const pieces = isParallel
    ? listed.flatMap((piece, i) => piecesNamed(piece, context, i / listed.length))
    : piecesOf(file);
  if (pieces.length === 0) throw new FileError("it holds no points");
  return readingOfDataset(pieces.length === 1 ? pieces[0] : joinedDatasets(pieces));
}

function piecesNamed(
  { attributes: { Source: path } }: XmlElement,
  { sidecar, progress }: ReadContext,
  share: number,
): Dataset[] {
  progress(share);
  try {
    return path ? piecesOf(new XmlFile(sidecar(path, Infinity))) : [];
  } catch (error) {
    throw new FileError(`its piece "${path}": ${causeOf(error)}`);
  }
}

function piecesOf(file: XmlFile): Dataset[] {
  const { type = "" } = file.root.attributes;
  if (type === "Collection")
    throw new FileError("it is a series of files, and must be given by a name that ends in .pvd");
  if (!KINDS.includes(type))
    throw new FileError(`durer does not read VTK's ${quoted(type)}; open the files that it lists with --together`);
  const whole = childNamed(file.root, type);
  const pieces =
    whole?.children.filter(({ name, attributes }) => name === "Piece" && Number(attributes.NumberOfPoints) !== 0) ?? [];
  return pieces.map((piece) => ({ ...geometryOf(file, whole as XmlElement, piece), fields: fieldsOf(file, piece) }));
}

const listIn = ({ attributes }: XmlElement, name: string): number[] | undefined =>
  attributes[name]?.trim().split(/\s+/).map(Number);

function geometryOf(file: XmlFile, whole: XmlElement, piece: XmlElement): Omit<Dataset, "fields"> {
  const arrayIn = (parent: XmlElement | undefined, name: string | number): Numbers | null => {
    const element = parent?.children
      .filter((child) => child.name.endsWith("Array"))
      .find((child, i) => i === name || child.attributes.Name === name);
    return element ? file.numbersOf(element) : null;
  };
  const needed = (parent: string, name: string | number): Numbers => {
    const values = arrayIn(childNamed(piece, parent), name);
    if (!values) throw new FileError(`its ${parent} have no array${typeof name === "string" ? ` "${name}"` : ""}`);
    return values;
  };
  const listedPoints = (count: number): Float64Array => {
    checkCounts(0, count);
    const values = needed("Points", 0);
    if (values.length < 3 * count)
      throw new FileError(`it promises ${counted(count, "point")}, and has ${grouped(Math.floor(values.length / 3))}`);
    return asPositions(values.subarray(0, 3 * count));
  };
  const cellList = (name: string, kinds: CellList["kinds"]): CellList => ({
    kinds,
    ends: needed(name, "offsets"),
    nodes: needed(name, "connectivity"),
  });
  const countOf = (name: string): number => Number(piece.attributes[`NumberOf${name}`] ?? 0);

  if (whole.name === "PolyData") {
    const lists = Object.entries(POLYGONAL_KINDS).flatMap(([name, kind]) =>
      countOf(name) > 0 ? [cellList(name, kind)] : [],
    );
    return { positions: listedPoints(countOf("Points")), ...listedCells(lists) };
  }
  if (whole.name === "UnstructuredGrid") {
    checkCellCount(countOf("Cells"));
    const lists =
      countOf("Cells") > 0
        ? [withFaces(cellList("Cells", needed("Cells", "types")), (name) => arrayIn(childNamed(piece, "Cells"), name))]
        : [];
    return { positions: listedPoints(countOf("Points")), ...listedCells(lists) };
  }
  const extent = listIn(piece, "Extent") ?? listIn(whole, "WholeExtent") ?? [];
  const grid = checkGrid(AXES.map((axis) => extent[2 * axis + 1] - extent[2 * axis] + 1));
  if (whole.name === "StructuredGrid")
    return { positions: listedPoints(grid[0] * grid[1] * grid[2]), ...gridCells(grid) };
  if (whole.name === "ImageData") return { positions: imagePositions(whole, extent, grid), ...gridCells(grid) };
  const coordinates = AXES.map((axis) => needed("Coordinates", axis));
  if (coordinates.some(({ length }, axis) => length !== grid[axis]))
    throw new FileError("its Coordinates do not match its Extent");
  return { positions: gridPositions(coordinates), ...gridCells(grid) };
}

function imagePositions(image: XmlElement, extent: number[], grid: Vec3): Float64Array {
  const [x, y, z] = listIn(image, "Origin") ?? [0, 0, 0];
  const spacing = listIn(image, "Spacing") ?? [1, 1, 1];
  const d = listIn(image, "Direction") ?? [1, 0, 0, 0, 1, 0, 0, 0, 1];
  const positions = gridPositions(
    grid.map((count, axis) => new Float64Array(count).map((_, i) => (extent[2 * axis] + i) * spacing[axis])),
  );
  return moved(
    positions,
    fromRows([d[0], d[3], d[6], 0], [d[1], d[4], d[7], 0], [d[2], d[5], d[8], 0], [x, y, z, 1]),
    positions,
  );
}

/** Gives each polyhedron its list of faces in place of its list of points. VTK 9.4 changed how those are stored. */
function withFaces(list: CellList, arrayNamed: (name: string) => Numbers | null): CellList {
  const kinds = list.kinds as Numbers;
  if (!kinds.includes(POLYHEDRON)) return list;
  const [stream, streamEnds, corners, faceEnds, faces, cellEnds] = [
    "faces",
    "faceoffsets",
    "face_connectivity",
    "face_offsets",
    "polyhedron_to_faces",
    "polyhedron_offsets",
  ].map(arrayNamed);
  const [nodes, ends] = [new IndexList(), new IndexList()];
  const copy = (from: ArrayLike<number>, start: number, end: number): void => {
    for (let at = Math.max(0, start); at < Math.min(end, from.length); at++) nodes.push(from[at]);
  };
  for (let cell = 0, streamAt = 0; cell < kinds.length; ends.push(nodes.length), cell++) {
    if (kinds[cell] !== POLYHEDRON) copy(list.nodes, list.ends[cell - 1] ?? 0, list.ends[cell]);
    else if (stream && streamEnds) {
      copy(stream, streamAt, streamEnds[cell]);
      streamAt = streamEnds[cell];
    } else if (corners && faceEnds && faces && cellEnds) {
      const own = faces.subarray(cellEnds[cell - 1] ?? 0, cellEnds[cell]);
      nodes.push(own.length);
      for (const face of own) {
        nodes.push(faceEnds[face] - (faceEnds[face - 1] ?? 0));
        copy(corners, faceEnds[face - 1] ?? 0, faceEnds[face]);
      }
    } else throw new FileError("it has polyhedra, and no array of their faces");
  }
  return { kinds, ends: ends.values(), nodes: nodes.values() };
}

function fieldsOf(file: XmlFile, piece: XmlElement): DataArray[] {
  return (["points", "cells"] as const).flatMap((on) => {
    const data = childNamed(piece, on === "points" ? "PointData" : "CellData");
    return (data?.children ?? []).flatMap((element, i): DataArray[] => {
      const { Name: name = `array ${i + 1}`, NumberOfComponents: components = 1 } = element.attributes;
      const values = name === data?.attributes.TCoords ? null : file.numbersOf(element);
      const role = (["scalars", "vectors", "normals"] as const).find(
        (each) => data?.attributes[each[0].toUpperCase() + each.slice(1)] === name,
      );
      return values ? [{ name, on, components: Number(components) || 1, values, role }] : [];
    });
  });
}
