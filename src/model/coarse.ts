import { radiusOf } from "../geometry/box.js";
import { distance, length, pointOf } from "../geometry/vector.js";
import { once, onceFor } from "../memo.js";
import { linkEdges } from "../mesh/adjacency.js";
import { MeshBuilder } from "../mesh/builder.js";
import { findCreases } from "../mesh/creases.js";
import { areaVector, endsOf, withTriangles } from "../mesh/faces.js";
import { IndexList } from "../mesh/lists.js";
import { nextInTriangle } from "../mesh/mesh.js";
import { TripleSet } from "../mesh/triple-set.js";
import { asDrawn } from "./calm.js";
import type { Surface } from "./model.js";

/** In triangles: what the finest stand-in aims for. */
const BUDGET = 24_000;
/** A surface passes through about 1.5 cubes for each square of its area, and a vertex makes two triangles. */
const TRIANGLES_PER_SQUARE = 3;
const FINEST_GRID = 400;
const USUAL_RADIUS_IN_DOTS = 100;
/** A surface needs no stand-in under this cost, in any style. */
const LIGHTEST = 4000;
const SAMPLES = 500;

/** What it takes to draw a surface: its triangles and points, and the lengths of its sharp edges and of all. */
export interface Load {
  items: number;
  sharp: number;
  all: number;
}

/** 1 for each vertex in or near the frame. */
export interface Zoomed {
  near: Uint8Array;
  zoom: number;
}

export const loadOf = once((surface: Surface): Load => {
  const { triangles, lines, points, sharpEdges, positions } = surface;
  const total = (count: number, lengthOf: (number: number) => number): number => {
    let sum = 0;
    const taken = Math.min(count, SAMPLES);
    for (let i = 0; i < taken; i++) sum += lengthOf(count > SAMPLES ? Math.floor(((i * 0.618034) % 1) * count) : i);
    return taken && (sum * count) / taken;
  };
  const ofLines = total(lines.length / 2, (line) =>
    distance(pointOf(positions, lines[2 * line]), pointOf(positions, lines[2 * line + 1])),
  );
  return {
    items: triangles.length / 3 + lines.length / 2 + sharpEdges.length + points.length / 3,
    sharp: ofLines + total(sharpEdges.length, (i) => distance(...endsOf(surface, sharpEdges[i]))),
    all: ofLines + total(triangles.length, (halfEdge) => distance(...endsOf(surface, halfEdge))) / 2,
  };
});

/** In the time of one small triangle. A dot of a line takes about as long, and a dot along a long triangle a tenth. */
export function costOf(surface: Surface, dotsPerUnit: number, showsMesh: boolean): number {
  const { items, sharp, all } = loadOf(surface);
  return items + dotsPerUnit * (showsMesh ? all : sharp + all / 10);
}

/** Ever lighter stand-ins to draw while a model moves. Zoomed ones are fine where it is looked at. */
export function coarsened(whole: Surface, zoomed?: Zoomed): Surface[] {
  const dotsPerUnit = USUAL_RADIUS_IN_DOTS / radiusOf(whole.box);
  const cost = (surface: Surface): number => costOf(surface, dotsPerUnit, true);
  if (cost(whole) <= 5 * LIGHTEST) return [];
  const surface = asDrawn(whole, 1 / dotsPerUnit / (zoomed?.zoom ?? 1), null);
  const finest = (2 * radiusOf(surface.box)) / FINEST_GRID;
  let cell = Math.max(finest, Math.sqrt((TRIANGLES_PER_SQUARE * roughArea(surface)) / BUDGET));
  if (zoomed)
    return [1.3, 2.6].map((times) =>
      clustered(surface, 3 * times * cell, { near: zoomed.near, zoom: 3 * zoomed.zoom }),
    );
  const levels: Surface[] = [];
  for (let last = surface; cost(last) > LIGHTEST && cell < radiusOf(whole.box); cell *= 1.5) {
    const next = clustered(last, cell);
    if (cost(next) < 0.75 * cost(levels.at(-1) ?? whole) && loadOf(next).items < 3 * BUDGET) levels.push(next);
    last = next;
  }
  return levels;
}

/** Thousands of long lines crowd into the same few dots. The same picture comes from a copy with half a dot's detail. */
export function withoutCrowding(surface: Surface, dotLength: number, isAllDrawn: boolean): Surface {
  const { items, sharp, all } = loadOf(surface);
  const dots = (isAllDrawn ? all : sharp) / dotLength;
  if (surface.isCoarse || dots < LEAST_CROWD) return surface;
  const area = roughArea(surface);
  // Each dot of a line is held against every layer of surface at its place.
  const work = dots * Math.max(USUAL_LAYERS, area / radiusOf(surface.box) ** 2);
  if (work < MOST_WORK || all / items < (THIN * area) / all) return surface;
  const copy = uncrowded(surface, 2 ** Math.floor(Math.log2(dotLength / 2)));
  return loadOf(copy).items < items / 2 ? copy : surface;
}

const [LEAST_CROWD, USUAL_LAYERS, MOST_WORK] = [2e4, 20, 2e7];
/** A triangle's length over half its width. An equilateral one has 5. */
const THIN = 20;
const uncrowded = onceFor((surface: Surface, cell: number) => clustered(surface, cell), 2);

/** Rossignac and Borrel's clustering: the vertices in each cube of a grid become one, at their mean. */
function clustered(surface: Surface, cell: number, zoomed?: Zoomed): Surface {
  const { triangles, lines, points } = surface;
  const builder = new MeshBuilder();
  const clusterOf = gatherVertices(surface, cell, builder, zoomed);
  const sources = new IndexList();
  const seen = new TripleSet(2 * BUDGET);
  const addLine = (from: number, to: number): void => {
    const [a, b] = [clusterOf[from], clusterOf[to]];
    if (a !== b && seen.add(Math.min(a, b), Math.max(a, b), -1)) builder.line(a, b);
  };

  for (let at = 0; at < triangles.length; at += 3) {
    const a = clusterOf[triangles[at]];
    const b = clusterOf[triangles[at + 1]];
    const c = clusterOf[triangles[at + 2]];
    if (a === b || b === c || c === a) continue;
    if (!seen.add(Math.min(a, b, c), a + b + c, Math.max(a, b, c))) continue;
    builder.triangle(a, b, c);
    sources.push(at / 3);
  }
  // Clustering crumples a smooth surface, so the sharp edges are the true model's, kept as lines.
  for (const halfEdge of surface.sharpEdges) addLine(triangles[halfEdge], triangles[nextInTriangle(halfEdge)]);
  for (let at = 0; at < lines.length; at += 2) addLine(lines[at], lines[at + 1]);
  for (const point of points) if (seen.add(clusterOf[point], -1, -1)) builder.points.push(clusterOf[point]);

  // Each triangle keeps the part and the paint of the one that it came from.
  const mesh = { ...withTriangles(surface, sources.values()), ...builder.finish() };
  if (surface.vertexColours) {
    mesh.vertexColours = new Uint32Array(builder.vertexCount);
    for (const point of points) mesh.vertexColours[clusterOf[point]] = surface.vertexColours[point];
  }
  const { twins } = linkEdges(mesh);
  const edges = { ...findCreases(mesh, twins), sharpEdges: new Uint32Array(), meetings: new Float64Array() };
  const { box, palette, textures } = surface;
  return { ...mesh, box, palette, textures, twins, ...edges, isCoarse: true };
}

const roughArea = once((surface: Surface): number => {
  const stride = 7;
  let sum = 0;
  for (let triangle = 0; triangle < surface.triangles.length / 3; triangle += stride)
    sum += length(areaVector(surface, triangle));
  return (stride * sum) / 2;
});

function gatherVertices({ positions, box }: Surface, cell: number, builder: MeshBuilder, zoomed?: Zoomed): Uint32Array {
  const cubes = new TripleSet(BUDGET);
  const clusterOf = new Uint32Array(positions.length / 3);
  // The fine cubes count downwards, to keep clear of the others.
  const step = (at: number, axis: number): number => {
    const place = (positions[at + axis] - box.min[axis]) / cell;
    return zoomed?.near[at / 3] ? ~(place * zoomed.zoom) : place | 0;
  };
  for (let at = 0; at < positions.length; at += 3)
    clusterOf[at / 3] = cubes.numberOf(step(at, 0), step(at, 1), step(at, 2));
  const sums = new Float64Array(4 * cubes.size);
  for (let vertex = 0; vertex < clusterOf.length; vertex++) {
    for (let axis = 0; axis < 3; axis++) sums[4 * clusterOf[vertex] + axis] += positions[3 * vertex + axis];
    sums[4 * clusterOf[vertex] + 3]++;
  }
  for (let at = 0; at < sums.length; at += 4) {
    builder.vertex(sums[at] / sums[at + 3], sums[at + 1] / sums[at + 3], sums[at + 2] / sums[at + 3]);
  }
  return clusterOf;
}
