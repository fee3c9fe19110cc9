import { checkCounts, MAX_TRIANGLES } from "../../base/limits.js";
import { FloatList, IndexList } from "./lists.js";
import { DIAGONAL, type Mesh, nextInTriangle } from "./mesh.js";
import { triangulate } from "./triangulate.js";

/** Collects vertices, faces, lines and points in any order. The caller checks the indices. */
export class MeshBuilder {
  readonly positions: FloatList;
  readonly triangles: IndexList;
  readonly lines = new IndexList();
  readonly points = new IndexList();
  /**
   * For each polygon: where its triangles go, a count, and that many vertices. They wait for `finish`, as vertices
   * may come later.
   */
  private readonly polygons = new IndexList();
  /** A polygon's are in its own order until `finish`. */
  private tags: IndexList | undefined;

  constructor(expectedVertices = 2, expectedTriangles = 5) {
    this.positions = new FloatList(3 * expectedVertices);
    this.triangles = new IndexList(3 * expectedTriangles);
  }

  get vertexCount(): number {
    return this.positions.length / 3;
  }

  get triangleCount(): number {
    return this.triangles.length / 3;
  }

  vertex(x: number, y: number, z: number): number {
    this.positions.push3(x, y, z);
    return this.vertexCount - 1;
  }

  triangle(a: number, b: number, c: number): void {
    if (this.triangles.length >= 3 * MAX_TRIANGLES) checkCounts(this.triangleCount + 1);
    this.triangles.push3(a, b, c);
  }

  line(from: number, to: number): void {
    this.lines.push(from);
    this.lines.push(to);
  }

  /** A face of two corners is a line, and a face of one is a point. */
  face(corners: Uint32Array, count = corners.length): void {
    if (count === 3) this.triangle(corners[0], corners[1], corners[2]);
    else if (count === 2) this.line(corners[0], corners[1]);
    else if (count === 1) this.points.push(corners[0]);
    else if (count > 3) {
      this.polygons.push(this.triangles.length);
      this.polygons.push(count);
      for (let i = 0; i < count; i++) this.polygons.push(corners[i]);
      for (let i = 2; i < count; i++) this.triangle(corners[0], corners[0], corners[0]);
    }
  }

  strip(corners: ArrayLike<number>): void {
    checkCounts(this.triangleCount + corners.length - 2);
    for (let i = 2; i < corners.length; i++)
      this.triangle(corners[i - 2 + (i % 2)], corners[i - 1 - (i % 2)], corners[i]);
  }

  /** Gives the face just added a number for each corner, such as that of its texture coordinates. */
  tagFace(tags: Uint32Array, count: number): void {
    if (count < 3) return;
    this.tags ??= new IndexList(this.triangles.data.length);
    this.tags.padTo(this.triangles.length - 3 * (count - 2));
    for (let i = 0; i < count; i++) this.tags.push(tags[i]);
  }

  /** After `finish`: the tag of each corner of each triangle, or 0. */
  cornerTags(): Uint32Array | undefined {
    return this.tags?.values();
  }

  /** `positions` is for a reader that has all its vertices in one array already. */
  finish(positions = this.positions.values()): Mesh {
    this.tags?.padTo(this.triangles.length);
    const polygons = this.polygons.values();
    const mesh = {
      ...triangleMesh(positions, this.triangles.values()),
      lines: this.lines.values(),
      points: this.points.values(),
    };
    // Most are as long as the one before, and copying a few numbers is quicker than making a view of them.
    let polygon = new Uint32Array();
    for (let at = 0; at < polygons.length; at += polygon.length + 2) {
      if (polygon.length !== polygons[at + 1]) polygon = new Uint32Array(polygons[at + 1]);
      for (let i = 0; i < polygon.length; i++) polygon[i] = polygons[at + 2 + i];
      const corners = triangulate(positions, polygon);
      const tags = this.tags?.data.slice(polygons[at], polygons[at] + polygon.length);
      for (let i = 0; i < Math.min(corners.length, 3 * (polygon.length - 2)); i++) {
        if (corners[nextInTriangle(i)] !== (corners[i] + 1) % polygon.length) mesh.marks[polygons[at] + i] = DIAGONAL;
        mesh.triangles[polygons[at] + i] = polygon[corners[i]];
        if (this.tags && tags) this.tags.data[polygons[at] + i] = tags[corners[i]];
      }
    }
    return mesh;
  }
}

/** A mesh of triangles alone. */
export function triangleMesh(positions: Float64Array, triangles: Uint32Array): Mesh {
  const lines = new Uint32Array();
  const points = new Uint32Array();
  const marks = new Uint8Array(triangles.length);
  return { positions, triangles, marks, lines, points, triangleCount: triangles.length / 3 };
}
