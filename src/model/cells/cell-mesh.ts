import { once } from "../../base/memo.js";
import { volumeScale } from "../../geometry/matrix.js";
import type { Field } from "../../geometry/mesh/attributes.js";
import type { Level } from "../../geometry/mesh/clip.js";
import type { FieldValues, Quantity } from "../../geometry/mesh/fields.js";
import type { Numbers } from "../../geometry/mesh/lists.js";
import { meanOf, type Vec3 } from "../../geometry/vector.js";
import { type CellPoints, type Lattice, placeOfPoint, writePlace } from "./points.js";
import { HEXAHEDRON, POLYHEDRON, polyhedronOf, type Shape, shapeOfKind } from "./shapes.js";

/** A simulation's mesh, as its file has it. It is plain data. */
export interface CellMesh extends CellPoints {
  cellCount: number;
  /** For a grid of hexahedra, the points along each side. Its cells are then not listed, and the first side runs fastest. */
  grid?: Vec3;
  /** For each cell its kind, and where its nodes start. The last start is the end of them all. */
  kinds: Uint8Array;
  starts: Uint32Array;
  nodes: Uint32Array;
  fields: FieldValues[];
  /** Some of its cells have three dimensions. */
  hasSolids: boolean;
  /** The faces of those that are outside, as pairs: a cell, and the number of one of its faces. */
  outerFaces: Uint32Array;
  colours?: CellColours;
  /** What `--where` has left of it. */
  kept?: Kept;
  /** That of what is kept, once its surface has been found. */
  volume?: number;
}

/** sRGB plus PAINTED for each point or cell, where a file has colours. */
export type CellColours = Partial<Record<Field["on"], Uint32Array>>;

/** A condition on a quantity that is known at the points. */
export interface Bound extends Level {
  quantity: Quantity;
}

export interface Kept {
  /** 1 for each cell that meets the conditions on whole cells, where there are any. */
  cells: Uint8Array | null;
  bounds: Bound[];
  /** Fields that only the bounds use. */
  helpers: FieldValues[];
}

/** Where the cells are, without what is known of them. */
export type CellGeometry = Pick<
  CellMesh,
  "positions" | "lattice" | "cellCount" | "grid" | "kinds" | "starts" | "nodes"
>;

/** A cell mesh before its outside is known. */
export type RawCells = CellGeometry & Pick<CellMesh, "fields" | "colours">;

/** Calls back with each place in the list of nodes that holds a node, and not one of a polyhedron's counts. */
export function eachNodePlace(
  { cellCount, kinds, starts, nodes }: CellGeometry,
  visit: (at: number, cell: number) => void,
): void {
  for (let cell = 0; cell < cellCount; cell++) {
    let count = kinds[cell] === POLYHEDRON ? starts[cell] + 1 : Infinity;
    for (let at = starts[cell] + Number(count < Infinity); at < starts[cell + 1]; at++) {
      if (at === count) count += 1 + nodes[at];
      else visit(at, cell);
    }
  }
}

/** Looks at one cell of a mesh at a time, without allocating. */
export class CellCursor {
  shape!: Shape;
  /** The present cell's nodes come first in this. */
  nodes = new Uint32Array(32);
  /** With those that a curved cell has beyond its shape's. */
  nodeCount = 8;
  /** After `locate`: x, y and z of each node, and then of the centre. */
  places = new Float64Array(27);

  constructor(private readonly mesh: CellGeometry) {}

  moveTo(cell: number): Shape {
    const { grid, kinds, starts, nodes } = this.mesh;
    if (grid) return this.moveInGrid(cell, grid);
    const start = starts[cell];
    const end = starts[cell + 1];
    if (end - start > this.nodes.length) this.nodes = new Uint32Array(end - start);
    if (kinds[cell] === POLYHEDRON) {
      const polyhedron = polyhedronOf(nodes.subarray(start, end));
      this.nodes.set(polyhedron.nodes);
      this.shape = polyhedron.shape;
      this.nodeCount = polyhedron.nodes.length;
    } else {
      for (let at = start; at < end; at++) this.nodes[at - start] = nodes[at];
      this.shape = shapeOfKind(kinds[cell], end - start) as Shape;
      this.nodeCount = end - start;
    }
    return this.shape;
  }

  firstNodeOf(cell: number): number {
    const { grid, kinds, starts, nodes } = this.mesh;
    // A polyhedron's list starts with the count of its faces, and that of the first face's corners.
    if (!grid) return nodes[starts[cell] + (kinds[cell] === POLYHEDRON ? 2 : 0)];
    const row = (cell / (grid[0] - 1)) | 0;
    return cell + row + grid[0] * ((row / (grid[1] - 1)) | 0);
  }

  hasNode(cell: number, test: (node: number) => boolean): boolean {
    for (let i = 0, { nodes } = this.moveTo(cell); i < nodes; i++) if (test(this.nodes[i])) return true;
    return false;
  }

  /** Fills `places` for the present solid cell. */
  locate(): void {
    const { centre: weights, nodes: count } = this.shape;
    if (this.places.length < 3 * (count + 1)) this.places = new Float64Array(3 * (count + 1));
    const { places } = this;
    for (let i = 0; i < count; i++) writePlace(this.mesh, this.nodes[i], places, 3 * i);
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let i = 0; i < count; i++) sum += weights[i] * places[3 * i + axis];
      places[3 * count + axis] = sum;
    }
  }

  /** The place in the cell that its tetrahedra share: its centre, unless a corner serves as that. */
  get apex(): number {
    return this.shape.centre[0] === 1 ? 0 : this.shape.nodes;
  }

  /** After `locate`: six times the volume from the apex to three corners. It is positive if they run anticlockwise from outside. */
  volumeOver(a: number, b: number, c: number): number {
    const { places } = this;
    const at = 3 * this.apex;
    const ux = places[3 * a] - places[at];
    const uy = places[3 * a + 1] - places[at + 1];
    const uz = places[3 * a + 2] - places[at + 2];
    const vx = places[3 * b] - places[at];
    const vy = places[3 * b + 1] - places[at + 1];
    const vz = places[3 * b + 2] - places[at + 2];
    return (
      (places[3 * c] - places[at]) * (uy * vz - uz * vy) +
      (places[3 * c + 1] - places[at + 1]) * (uz * vx - ux * vz) +
      (places[3 * c + 2] - places[at + 2]) * (ux * vy - uy * vx)
    );
  }

  /** That of the present solid cell. It is negative where its nodes are in mirrored order. */
  volume(): number {
    this.locate();
    this.sum = 0;
    this.eachBase(this.addTetrahedron);
    return this.sum / 6;
  }

  private sum = 0;

  private readonly addTetrahedron = (a: number, b: number, c: number): void => {
    this.sum += this.volumeOver(a, b, c);
  };

  /** The mean of a cell's nodes. */
  middleOf(cell: number): Vec3 {
    const { nodes } = this.moveTo(cell);
    return meanOf(Array.from(this.nodes.subarray(0, nodes), (node) => placeOfPoint(this.mesh, node)));
  }

  /** A value at the centre of a solid cell. Each node has `size` of them, of which this is the one at `offset`. */
  atCentre(values: Numbers, size: number, offset: number): number {
    const { centre } = this.shape;
    let sum = 0;
    for (let i = 0; i < centre.length; i++)
      if (centre[i] !== 0) sum += centre[i] * values[size * this.nodes[i] + offset];
    return sum;
  }

  /** Calls back with the triangles that, with the apex, make a solid cell's tetrahedra, by their corners' places in the cell. */
  eachBase(visit: (a: number, b: number, c: number) => void): void {
    const { nodes, shape } = this;
    const { apex } = this;
    for (const { polygons } of shape.faces) {
      for (const polygon of polygons) {
        const count = polygon.length;
        // A fan from the lowest node divides a face alike for both of its cells.
        let first = 0;
        let hasApex = polygon[0] === apex;
        for (let i = 1; i < count; i++) {
          if (nodes[polygon[i]] < nodes[polygon[first]]) first = i;
          if (polygon[i] === apex) hasApex = true;
        }
        if (hasApex) continue;
        let at = first + 1 < count ? first + 1 : 0;
        for (let i = 2; i < count; i++) {
          const next = at + 1 < count ? at + 1 : 0;
          visit(polygon[first], polygon[at], polygon[next]);
          at = next;
        }
      }
    }
  }

  private moveInGrid(cell: number, [across, along]: Vec3): Shape {
    const { nodes } = this;
    const first = this.firstNodeOf(cell);
    nodes[0] = first;
    nodes[1] = first + 1;
    nodes[2] = first + across + 1;
    nodes[3] = first + across;
    for (let i = 0; i < 4; i++) nodes[4 + i] = nodes[i] + across * along;
    this.shape ??= shapeOfKind(HEXAHEDRON, 8) as Shape;
    return this.shape;
  }
}

/** That of a whole lattice. It is negative where the nodes of its cells are in mirrored order, as they then all are. */
export const volumeOfLattice = ({ axes, matrix }: Lattice): number =>
  axes.reduce((product, values) => product * (values[values.length - 1] - values[0]), volumeScale(matrix));

export const volumeOfCells = once((mesh: CellMesh): number => {
  if (mesh.volume !== undefined) return mesh.volume;
  if (mesh.lattice) return Math.abs(volumeOfLattice(mesh.lattice));
  const cursor = new CellCursor(mesh);
  let volume = 0;
  for (let cell = 0; cell < mesh.cellCount; cell++)
    if (cursor.moveTo(cell).dimension === 3) volume += Math.abs(cursor.volume());
  return volume;
});
