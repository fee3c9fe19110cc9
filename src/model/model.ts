import type { Box } from "../geometry/box.js";

export type Format = "built-in" | "stl" | "obj" | "ply" | "off" | "gltf" | "3mf" | "step";

/** Geometry as a reader hands it over: indexed, with polygons cut into triangles. */
export interface Mesh {
  /** x, y, z of each vertex, in the file's own axes and units. */
  positions: Float64Array;
  /** Three vertices each. Half-edge h runs from `triangles[h]` to `triangles[nextInTriangle(h)]`. */
  triangles: Uint32Array;
  /** For each half-edge, 1 if it was made by cutting a polygon into triangles. */
  diagonals: Uint8Array;
  /** Two vertices each. */
  lines: Uint32Array;
  points: Uint32Array;
  /** As the file counts them: n - 2 for an n-gon. */
  triangleCount: number;
}

/** A mesh that is welded, wound consistently, and knows its edges. */
export interface Model extends Mesh {
  format: Format;
  /** The name of a built-in shape. */
  shape?: string;
  unit: string | null;
  box: Box;
  /** For each half-edge the one across from it, or one of the negative marks below. */
  twins: Int32Array;
  /** A half-edge for each edge that is drawn from every side: creases, boundaries, and where three faces meet. */
  sharpEdges: Uint32Array;
  /** The same for edges whose faces are wound against each other, as somewhere on a Möbius strip they must be. */
  twistedEdges: Uint32Array;
  /** Pairs: a triangle too thin to have a direction, and the neighbour that it lies in. */
  slivers: Uint32Array;
  openEdges: number;
  branchingEdges: number;
  repeatedTriangles: number;
}

/** The edge has one face. */
export const OPEN = -1;
/** The edge has three faces or more, and this half-edge stands for it. */
export const BRANCHING = -2;
/** The other half-edges of such an edge. */
export const BRANCHING_AGAIN = -3;
/** The triangle is collapsed, or repeats another. */
export const UNLINKED = -4;

export const nextInTriangle = (halfEdge: number): number => (halfEdge % 3 === 2 ? halfEdge - 2 : halfEdge + 1);

/** Wraps a calculation on a model so that it is done once. */
export function perModel<Result>(calculate: (model: Model) => Result): (model: Model) => Result {
  const results = new WeakMap<Model, Result>();
  return (model) => {
    if (!results.has(model)) results.set(model, calculate(model));
    return results.get(model) as Result;
  };
}

/** Like `perModel`, with an argument that JSON can tell apart. It remembers the latest few answers. */
export function perModelAnd<Key, Result>(
  calculate: (model: Model, key: Key) => Result,
): (model: Model, key: Key) => Result {
  const resultsOf = perModel(() => new Map<string, Result>());
  return (model, key) => {
    const results = resultsOf(model);
    const name = JSON.stringify(key);
    if (!results.has(name)) {
      if (results.size >= 16) results.clear();
      results.set(name, calculate(model, key));
    }
    return results.get(name) as Result;
  };
}
