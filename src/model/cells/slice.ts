// Where a quantity that is known at the points of a mesh has one value. A plane is such a level of the height over it.

import { MeshBuilder } from "../../geometry/mesh/builder.js";
import { type Level, type Relation, sideTestFor } from "../../geometry/mesh/clip.js";
import { addFields, type FieldValues, heldOn, isUnblended } from "../../geometry/mesh/fields.js";
import { FloatList, IndexList, type Numbers, picked } from "../../geometry/mesh/lists.js";
import { type Mesh, nextInTriangle } from "../../geometry/mesh/mesh.js";
import { triangulate } from "../../geometry/mesh/triangulate.js";
import { TripleSet } from "../../geometry/mesh/triple-set.js";
import type { Vec2 } from "../../geometry/vector.js";
import { type Bound, CellCursor, type CellMesh } from "./cell-mesh.js";
import { crossedCells } from "./crossed.js";
import { pointTest, readerOf } from "./reading.js";
import { POLYHEDRON } from "./shapes.js";

/**
 * Where a quantity passes a level in the kept cells of a mesh, as triangles that have its fields. They face away from
 * the side that meets the condition. With `=`, a face that lies at the level is found from each side that it has.
 */
export function levelOfCells(cells: CellMesh, bound: Bound): Mesh {
  const crossedBy = (relation: Relation): Uint32Array =>
    crossedCells(cells, pointTest(cells, { ...bound, relation }), "over" in bound.quantity);
  const crossed = bound.relation === "=" ? unionOf(crossedBy(">"), crossedBy("<")) : crossedBy(bound.relation);
  const slicer = new Slicer(cells, readerOf(cells, bound.quantity), bound, crossed.length);
  for (const cell of crossed) if (cells.kept?.cells?.[cell] !== 0) slicer.cut(cell);
  return slicer.finish();
}

const unionOf = (some: Uint32Array, others: Uint32Array): Uint32Array =>
  Uint32Array.from([...some, ...others])
    .sort()
    .filter((cell, i, all) => cell !== all[i - 1]);

/** Gathers a level's triangles cell by cell. */
class Slicer {
  private readonly cursor: CellCursor;
  private readonly builder: MeshBuilder;
  /** The edges between nodes that the level crosses, and the vertex on each. */
  private readonly edges: TripleSet;
  private readonly vertexOfEdge: IndexList;
  private readonly cellOf = new IndexList();
  private readonly onPoints: { field: FieldValues; isLabel: boolean; list: FloatList }[];
  private readonly meets: (height: number) => boolean;
  /** For each condition on labels, whether a point meets it. */
  private readonly labelTests: ((point: number) => boolean)[];
  /** For each corner of the present cell, and then its centre: its height, and 1 on the side that the triangles face. */
  private readonly heights: number[] = [];
  private readonly isAbove: number[] = [];
  private cell = 0;
  /** For each of the present cell's corners, the vertex between it and the centre, or -1. No other cell has those edges. */
  private readonly towardsCentre: number[] = [];
  private readonly tetrahedron = new Int32Array(4);
  private readonly ring = new Uint32Array(4);

  constructor(
    private readonly cells: CellMesh,
    private readonly heightAt: (point: number) => number,
    private readonly level: Level,
    cellCount: number,
  ) {
    this.meets = sideTestFor(level);
    this.labelTests = (cells.kept?.bounds ?? []).filter(({ parted }) => parted).map((bound) => pointTest(cells, bound));
    this.cursor = new CellCursor(cells);
    // A level has about eight vertices in a hexahedron, of which half are on edges between nodes, and under one in a tetrahedron.
    const vertices = Math.ceil(cellCount * (cells.grid ? 8 : 1)) + 2;
    this.builder = new MeshBuilder(vertices, 2 * vertices);
    this.edges = new TripleSet(cells.grid ? vertices / 2 : vertices);
    this.vertexOfEdge = new IndexList(vertices);
    this.onPoints = cells.fields
      .filter(({ on }) => on === "points")
      .map((field) => ({ field, isLabel: isUnblended(field), list: new FloatList(field.components * vertices) }));
  }

  cut(cell: number): void {
    const { cursor, builder, cellOf, heights, isAbove } = this;
    const { dimension, centre: weights, nodes: count } = cursor.moveTo(cell);
    if (dimension < 3) return;
    this.cell = cell;

    cursor.locate();
    let ofCentre = 0;
    for (let i = 0; i < count; i++) {
      heights[i] = this.heightAt(cursor.nodes[i]);
      ofCentre += weights[i] * heights[i];
      this.towardsCentre[i] = -1;
    }
    heights[count] = ofCentre;
    for (let i = 0; i <= count; i++) isAbove[i] = this.meets(heights[i]) ? 0 : 1;
    if (this.cells.kinds[cell] === POLYHEDRON && !this.seesAllFromCentre()) this.cutOutline();
    else cursor.eachBase(this.cutTetrahedron);
    while (cellOf.length < builder.triangleCount) cellOf.push(cell);
  }

  finish(): Mesh {
    const mesh = this.builder.finish();
    const onCells = this.cells.fields.filter(({ on }) => on === "cells");
    addFields(mesh, [
      ...this.onPoints.map(({ field, list }) => heldOn("vertex", { ...field, values: list.values() })),
      ...onCells.map((field) =>
        heldOn("triangle", { ...field, values: picked(field.values, this.cellOf.values(), field.components) }),
      ),
    ]);
    return mesh;
  }

  /** A cell's own centre stands as a node with a negative number. */
  private nodeAt(corner: number): number {
    return corner < this.cursor.shape.nodes ? this.cursor.nodes[corner] : -1 - this.cell;
  }

  private valueAt(node: number, values: Numbers, size: number, offset: number): number {
    return node < 0 ? this.cursor.atCentre(values, size, offset) : values[size * node + offset];
  }

  /** The node that gives a place on an edge its labels. A cell's centre has none, and one that is not kept comes last. */
  private labelledFrom(nearer: number, farther: number): number {
    const { cursor, labelTests } = this;
    const nearest = nearer < 0 ? farther : nearer;
    if (labelTests.length === 0) return nearest;
    const nodes = [nearer, farther, ...cursor.nodes.slice(0, cursor.nodeCount)];
    return nodes.find((node) => node >= 0 && labelTests.every((test) => test(node))) ?? nearest;
  }

  /** The vertex where the level crosses the edge between two corners. All the edges from a node that is on it share one. */
  private crossing(first: number, second: number): number {
    const { heights, towardsCentre, vertexOfEdge } = this;
    let low = this.isAbove[first] ? second : first;
    let high = first + second - low;
    const share = (this.level.at - heights[low]) / (heights[high] - heights[low]);
    if (share === 0) high = low;
    else if (share === 1) low = high;
    const below = this.nodeAt(low);
    const above = this.nodeAt(high);
    if (below < 0 !== above < 0) {
      const corner = Math.min(low, high);
      if (towardsCentre[corner] < 0) towardsCentre[corner] = this.newVertex(low, high, share);
      return towardsCentre[corner];
    }
    const edge = this.edges.numberOf(below, above, 0);
    if (edge === vertexOfEdge.length) vertexOfEdge.push(this.newVertex(low, high, share));
    return vertexOfEdge.data[edge];
  }

  /** So much of the way from one corner to another. */
  private newVertex(low: number, high: number, share: number): number {
    const below = this.nodeAt(low);
    const above = this.nodeAt(high);
    const { places } = this.cursor;
    const along = (axis: number): number =>
      places[3 * low + axis] + share * (places[3 * high + axis] - places[3 * low + axis]);
    const vertex = this.builder.vertex(along(0), along(1), along(2));
    const nearer = share < 0.5 ? this.labelledFrom(below, above) : this.labelledFrom(above, below);
    for (let each = 0; each < this.onPoints.length; each++) {
      const { field, isLabel, list } = this.onPoints[each];
      for (let i = 0; i < field.components; i++) {
        const from = this.valueAt(isLabel ? nearer : below, field.values, field.components, i);
        list.push(isLabel ? from : from + share * (this.valueAt(above, field.values, field.components, i) - from));
      }
    }
    return vertex;
  }

  /** A level cuts a tetrahedron in a triangle or a quadrilateral. */
  private readonly cutTetrahedron = (a: number, b: number, c: number): void => {
    const { tetrahedron: nodes, ring } = this;
    nodes[0] = a;
    nodes[1] = b;
    nodes[2] = c;
    nodes[3] = this.cursor.apex;
    let pattern = 0;
    for (let i = 0; i < 4; i++) pattern |= this.isAbove[nodes[i]] << i;
    if (pattern === NONE_MEETS && this.level.relation === "=") this.addFaceAtLevel();
    const edges = RINGS[pattern];
    const isMirrored = edges.length > 0 && this.cursor.volumeOver(a, b, c) < 0;
    for (let i = 0; i < edges.length; i++)
      ring[isMirrored ? edges.length - 1 - i : i] = this.crossing(nodes[edges[i][0]], nodes[edges[i][1]]);
    for (let i = 2; i < edges.length; i++)
      if (ring[0] !== ring[i - 1] && ring[i - 1] !== ring[i] && ring[i] !== ring[0])
        this.builder.triangle(ring[0], ring[i - 1], ring[i]);
  };

  /** Adds the face of the present tetrahedron that is at the level, where its fourth corner is under it. */
  private addFaceAtLevel(): void {
    const under = this.tetrahedron.filter((corner) => this.heights[corner] < this.level.at);
    if (under.length !== 1) return;
    const face = this.tetrahedron.filter((corner) => corner !== under[0]);
    const [a, b, c] = Array.from(face, (corner) => this.crossing(under[0], corner));
    if (a !== b && b !== c && c !== a) this.builder.triangle(a, b, c);
  }

  /** False for a polyhedron so concave that tetrahedra from its centre would reach out of it. */
  private seesAllFromCentre(): boolean {
    const signs = new Set<number>();
    this.cursor.eachBase((a, b, c) => signs.add(Math.sign(this.cursor.volumeOver(a, b, c))));
    return !(signs.has(1) && signs.has(-1));
  }

  /** Follows the level round the faces of a cell, and fills the loops that it makes. */
  private cutOutline(): void {
    const { cursor, builder } = this;
    const volume = cursor.volume();
    const nextOf = new Map<number, number>();
    for (const { corners } of cursor.shape.faces) {
      const polygon = Uint32Array.from(corners);
      const nodes = triangulate(cursor.places, polygon).map((corner) => polygon[corner]);
      const ends = [0, 0];
      for (let at = 0; at < nodes.length; at += 3) {
        const crossed = [at, at + 1, at + 2].filter(
          (edge) => this.isAbove[nodes[edge]] !== this.isAbove[nodes[nextInTriangle(edge)]],
        );
        for (const edge of crossed)
          ends[this.isAbove[nodes[edge]] ^ Number(volume > 0)] = this.crossing(
            nodes[edge],
            nodes[nextInTriangle(edge)],
          );
        if (crossed.length > 0 && ends[0] !== ends[1]) nextOf.set(ends[0], ends[1]);
      }
    }
    for (const start of nextOf.keys()) {
      const loop: number[] = [];
      for (let at: number | undefined = start; at !== undefined && nextOf.has(at); ) {
        loop.push(at);
        const next: number | undefined = nextOf.get(at);
        nextOf.delete(at);
        at = next;
      }
      if (loop.length > 2) builder.face(Uint32Array.from(loop));
    }
  }
}

/** The pattern of a tetrahedron that has no corner on the inner side of the level. */
const NONE_MEETS = 0b1111;

/** The faces of a tetrahedron, each running anticlockwise from outside where the first three nodes do. */
const FACES = [
  [0, 1, 2],
  [0, 3, 1],
  [1, 3, 2],
  [2, 3, 0],
];

/** For each pattern of nodes that are above the level, the edges that it crosses, in order round it. */
const RINGS = Array.from({ length: 16 }, (_, pattern): Vec2[] => {
  const isAbove = (node: number): boolean => ((pattern >> node) & 1) === 1;
  const sides = FACES.map((face) => face.map((node, i): Vec2 => [node, face[(i + 1) % 3]]));
  // The level enters a face by the edge that runs down, and leaves by the one that runs up.
  const edgeOf = (face: Vec2[], isDown: boolean): Vec2 | undefined =>
    face.find(([from, to]) => isAbove(from) === isDown && isAbove(to) !== isDown);
  const crossed = sides.filter((face) => edgeOf(face, true));
  const ring = crossed.slice(0, 1).map((face) => edgeOf(face, true) as Vec2);
  while (ring.length < crossed.length) {
    const last = ring[ring.length - 1];
    const [to, from] = edgeOf(
      crossed.find((face) => face.some((edge) => edge.join() === last.join())) as Vec2[],
      false,
    ) as Vec2;
    ring.push([from, to]);
  }
  return ring;
});
