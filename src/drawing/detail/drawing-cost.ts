import { once } from "../../base/memo.js";
import { areaVector, endsOf } from "../../geometry/mesh/faces.js";
import { spreadOver } from "../../geometry/mesh/lists.js";
import { distance, length, pointOf } from "../../geometry/vector.js";
import { type Copy, enlargementOf } from "../figure/copy.js";
import type { PlacedCells } from "../figure/inside.js";
import type { Surface } from "../figure/surface.js";

/** This many samples estimate a total to within a few percent, at a cost that does not grow with the model. */
const SAMPLES = 500;

/** So many points take as long to draw as one small triangle. */
const POINTS_PER_ITEM = 10;

/** What it takes to draw a surface. The lengths and the area are estimates from samples, and steer only speed. */
export interface Workload {
  /** Triangles, lines, creases and points. */
  items: number;
  /** The total length of the creases and lines, and that of all edges and lines. */
  creaseLength: number;
  edgeLength: number;
  area: number;
}

export const workloadOf = once((surface: Surface): Workload => {
  const { triangles, lines, points, sharpEdges, positions } = surface;
  const total = (count: number, lengthOf: (number: number) => number): number => {
    const samples = spreadOver(count, SAMPLES);
    return samples.reduce((sum, sample) => sum + (lengthOf(sample) * count) / samples.length, 0);
  };
  const ofLines = total(lines.length / 2, (line) =>
    distance(pointOf(positions, lines[2 * line]), pointOf(positions, lines[2 * line + 1])),
  );
  return {
    items: triangles.length / 3 + lines.length / 2 + sharpEdges.length + points.length / POINTS_PER_ITEM,
    area: total(triangles.length / 3, (triangle) => length(areaVector(surface, triangle))) / 2,
    creaseLength: ofLines + total(sharpEdges.length, (i) => distance(...endsOf(surface, sharpEdges[i]))),
    edgeLength: ofLines + total(triangles.length, (halfEdge) => distance(...endsOf(surface, halfEdge))) / 2,
  };
});

/** The time that a drawing takes, where one small triangle takes 1. A dot of a line takes about as long, and a dot along a long triangle a tenth. */
export const costOf = (copies: readonly Copy[], dotsPerUnit: number, showsMesh: boolean): number =>
  copies.reduce((sum, copy) => {
    const { items, creaseLength, edgeLength } = workloadOf(copy.surface);
    const length = enlargementOf(copy) * (showsMesh ? edgeLength : creaseLength + edgeLength / 10);
    return sum + ITEMS_PER_COPY + items + dotsPerUnit * length;
  }, 0);

/** Setting out to draw a copy takes as long as so many triangles. */
const ITEMS_PER_COPY = 100;

/** Passing over this many cells, and slicing the few that a cut meets, takes as long as drawing a triangle. */
const CELLS_PER_ITEM = 10;

export const costOfSlicing = (volumes: PlacedCells[]): number =>
  volumes.reduce((sum, { cells }) => sum + cells.cellCount / CELLS_PER_ITEM, 0);
