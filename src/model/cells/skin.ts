import { setAttribute } from "../../geometry/mesh/attributes.js";
import { MeshBuilder } from "../../geometry/mesh/builder.js";
import { addFields, type FieldAttribute, type FieldValues, heldOn } from "../../geometry/mesh/fields.js";
import { IndexList, picked } from "../../geometry/mesh/lists.js";
import { type Mesh, triangleOf } from "../../geometry/mesh/mesh.js";
import { paintVertices } from "../../geometry/mesh/paint.js";
import { SparseTable } from "../../geometry/mesh/sparse-table.js";
import { CellCursor, type RawCells, volumeOfLattice } from "./cell-mesh.js";
import { outerFacesOf } from "./outer-faces.js";
import { pointCountOf, writePlace } from "./points.js";
import { type CellFace, EMPTY, shapeOfKind } from "./shapes.js";

/**
 * What can be seen of a simulation's mesh from outside: its outer faces, and its flat cells, lines and points.
 * It empties the flat cells that only repeat a face, so that their values do not count.
 */
export function skinOfCells(cells: RawCells): { mesh: Mesh; outerFaces: Uint32Array } {
  const cursor = new CellCursor(cells);
  const outer = outerFacesOf(cells);
  for (let cell = 0; !cells.grid && cell < cells.cellCount; cell++) {
    const { dimension, faces } = cursor.moveTo(cell);
    // A mesher tags boundaries with flat cells that repeat the faces of solid ones.
    if (dimension === 2 && faces.length > 0 && faces.every((face) => outer.isOfSolid(cursor, face)))
      cells.kinds[cell] = EMPTY;
  }
  return {
    mesh: new Skin(cells, outer.faces.length / 2).addFaces(outer.faces, false).addLooseCells(null).finish(),
    outerFaces: outer.faces,
  };
}

/** Some faces of solid cells, pointing outwards and divided as the cells' tetrahedra are, so that they meet a level's. */
export const skinOfFaces = (cells: RawCells, faces: Uint32Array): Mesh =>
  new Skin(cells, faces.length / 2).addFaces(faces, true).finish();

/** The flat cells, lines and points, without those that have 0 in a mask. */
export const skinOfLooseCells = (cells: RawCells, mask: Uint8Array | null): Mesh =>
  new Skin(cells).addLooseCells(mask).finish();

const NO_CELL = 2 ** 32 - 1;

/** A mesh in the making, which remembers the node that each vertex came from, and the cell of each element. */
class Skin {
  private readonly builder: MeshBuilder;
  /** For each node, counted from 1. Few of a large grid's nodes are outside. */
  private readonly vertexOf: SparseTable;
  private readonly nodeOf: IndexList;
  private readonly cellOfTriangle: IndexList;
  /** For the vertices of lines and points. */
  private readonly cellOfVertex: IndexList;
  private readonly corners = new IndexList();
  private readonly place = new Float64Array(3);

  private readonly cursor: CellCursor;

  /** `faceCount` only saves its lists from growing. */
  constructor(
    private readonly cells: RawCells,
    faceCount = 0,
  ) {
    this.builder = new MeshBuilder(faceCount + 2, 2 * faceCount + 1);
    this.vertexOf = new SparseTable(pointCountOf(cells), faceCount + 2);
    this.nodeOf = new IndexList(faceCount + 2);
    this.cellOfVertex = new IndexList(faceCount + 2);
    this.cellOfTriangle = new IndexList(2 * faceCount);
    this.cursor = new CellCursor(cells);
  }

  addFaces(pairs: Uint32Array, followsTetrahedra: boolean): this {
    const { cursor, cells } = this;
    const turn = cells.lattice && volumeOfLattice(cells.lattice);
    for (let at = 0; at < pairs.length; at += 2) {
      const { faces } = cursor.moveTo(pairs[at]);
      this.addFace(pairs[at], faces[pairs[at + 1]], followsTetrahedra ? Math.sign(turn ?? cursor.volume()) || 1 : 0);
    }
    return this;
  }

  addLooseCells(mask: Uint8Array | null): this {
    const { cells, cursor } = this;
    const ownsVertices = cells.colours?.cells !== undefined || cells.fields.some(({ on }) => on === "cells");
    for (let cell = 0; !cells.grid && cell < cells.cellCount; cell++) {
      if (mask?.[cell] === 0 || shapeOfKind(cells.kinds[cell], 0)?.dimension === 3) continue;
      const { dimension, faces, path } = cursor.moveTo(cell);
      if (dimension < 2)
        this.addPath(
          cell,
          path.map((place) => cursor.nodes[place]),
          dimension === 1,
          ownsVertices,
        );
      else if (dimension === 2) for (const face of faces) this.addFace(cell, face, 0);
    }
    return this;
  }

  /** With a `way` of 1 or -1, each polygon runs that way round from its lowest node. */
  private addFace(cell: number, { polygons }: CellFace, way: number): void {
    const { builder, corners, cellOfTriangle } = this;
    const { nodes } = this.cursor;
    for (const polygon of polygons) {
      const count = polygon.length;
      let first = 0;
      for (let i = 1; way !== 0 && i < count; i++) if (nodes[polygon[i]] < nodes[polygon[first]]) first = i;
      corners.length = 0;
      for (let i = 0; i < count; i++)
        corners.push(this.vertexAt(nodes[polygon[way === 0 ? i : (first + count + way * i) % count]]));
      builder.face(corners.data, corners.length);
    }
    while (cellOfTriangle.length < builder.triangleCount) cellOfTriangle.push(cell);
  }

  /** Lines and points hold a cell's values in their vertices, which must then be their own. */
  private addPath(cell: number, nodes: number[], isLine: boolean, ownsVertices: boolean): void {
    const vertices = nodes.map((node) => (ownsVertices ? this.newVertex(node, cell) : this.vertexAt(node)));
    for (const [i, vertex] of vertices.entries()) {
      if (!isLine) this.builder.points.push(vertex);
      else if (i > 0) this.builder.line(vertices[i - 1], vertex);
    }
  }

  finish(): Mesh {
    const { colours = {} } = this.cells;
    const mesh = this.builder.finish();
    const [nodeOf, cellOfTriangle, cellOfVertex] = [this.nodeOf, this.cellOfTriangle, this.cellOfVertex].map((list) =>
      list.values(),
    );
    const hasPaths = mesh.lines.length + mesh.points.length > 0;
    const attributesOf = (field: FieldValues): FieldAttribute[] => {
      const { on, values, components } = field;
      if (on === "points") return [heldOn("vertex", { ...field, values: picked(values, nodeOf, components) })];
      const onTriangles = heldOn("triangle", { ...field, values: picked(values, cellOfTriangle, components) });
      if (!hasPaths) return [onTriangles];
      const onVertices = new Float64Array(components * nodeOf.length).map(
        (_, at) => values[components * cellOfVertex[Math.floor(at / components)] + (at % components)] ?? Number.NaN,
      );
      return [onTriangles, heldOn("vertex", { ...field, values: onVertices })];
    };
    addFields(mesh, this.cells.fields.flatMap(attributesOf));
    if (colours.points) paintVertices(mesh, picked(colours.points, nodeOf));
    else if (colours.cells) {
      setAttribute(
        mesh,
        "colour",
        picked(
          colours.cells,
          mesh.triangles.map((_, corner) => cellOfTriangle[triangleOf(corner)]),
        ),
      );
      if (hasPaths) setAttribute(mesh, "pointColour", picked(colours.cells, cellOfVertex));
    }
    return mesh;
  }

  private vertexAt(node: number): number {
    const known = this.vertexOf.get(node);
    if (known > 0) return known - 1;
    const vertex = this.newVertex(node, NO_CELL);
    this.vertexOf.set(node, vertex + 1);
    return vertex;
  }

  private newVertex(node: number, cell: number): number {
    const { place } = this;
    this.nodeOf.push(node);
    this.cellOfVertex.push(cell);
    writePlace(this.cells, node, place, 0);
    return this.builder.vertex(place[0], place[1], place[2]);
  }
}
