// The part of a mesh where some quantity is on one side of a level.

import { type Attribute, type Field, pickedAttributes } from "./attributes.js";
import { isSameField, isUnblended } from "./fields.js";
import { FloatList, IndexList, indicesOf, type Numbers, picked, zerosLike } from "./lists.js";
import { DIAGONAL, type Mesh, nextInTriangle } from "./mesh.js";
import { TripleSet } from "./triple-set.js";
import { markUsed } from "./weld.js";

/** A number at each place on a mesh. One that jumps at a vertex differs among the corners there. */
export interface Sampler {
  atVertex(vertex: number): number;
  atCorner(corner: number): number;
}

export type Relation = "<" | "<=" | ">" | ">=" | "=" | "!=";

export interface Level {
  relation: Relation;
  at: number;
  /** The field whose labels this level parts. At the level it has those of the side that is kept. */
  parted?: Field;
}

/** NaN meets no condition. */
export function testFor({ relation, at }: Level): (value: number) => boolean {
  return {
    "<": (value: number) => value < at,
    "<=": (value: number) => value <= at,
    ">": (value: number) => value > at,
    ">=": (value: number) => value >= at,
    "=": (value: number) => value === at,
    "!=": (value: number) => value < at || value > at,
  }[relation];
}

/** Tells the two sides of a level apart. `=` keeps neither, and the upper one is then taken for the inside. */
export const sideTestFor = (level: Level): ((value: number) => boolean) =>
  testFor(level.relation === "=" ? { ...level, relation: ">" } : level);

/** Whether the level itself meets the condition, as with `<=`, `>=` and `=`. */
export const isInclusive = (level: Level): boolean => testFor(level)(level.at);

/** Places between others: for each, the end that is kept, the other end and the share of the way. */
class Blends {
  readonly ends = new IndexList();
  readonly shares = new FloatList();

  constructor(private readonly parted: Field | undefined) {}

  add(from: number, to: number, share: number): void {
    this.ends.push(from);
    this.ends.push(to);
    this.shares.push(share);
  }

  /** Some whole items of an attribute, and then these. Colours, owners and labels are those of the nearer end. */
  after(whole: ArrayLike<number>, { values, size, field }: Pick<Attribute, "values" | "size" | "field">): Numbers {
    const own = picked(values, whole, size);
    if (this.shares.length === 0) return own;
    const isParted = field && this.parted && isSameField(field, this.parted);
    const isBlended = field ? !isParted && !isUnblended(field) : !(values instanceof Uint32Array);
    const length = own.length + size * this.shares.length;
    const result = isBlended && field ? new Float64Array(length) : zerosLike(values, length);
    result.set(own);
    for (let i = 0, at = own.length; i < this.shares.length; i++) {
      const share = isBlended ? this.shares.data[i] : isParted ? 0 : Math.round(this.shares.data[i]);
      for (let k = 0; k < size; k++) {
        const from = values[size * this.ends.data[2 * i] + k];
        const to = values[size * this.ends.data[2 * i + 1] + k];
        result[at++] = share === 0 ? from : share === 1 ? to : from + share * (to - from);
      }
    }
    return result;
  }
}

/**
 * Faces and lines are cut at the level itself. With `=` a face leaves its contour and a line a point, unless all of it
 * is at the level. With `!=` only those go. A face or line with a value that is not finite goes too.
 */
export function clippedMesh(mesh: Mesh, { atVertex, atCorner }: Sampler, level: Level): Mesh {
  const { triangles, marks, positions } = mesh;
  const vertexCount = positions.length / 3;
  const meets = testFor(level);
  const isInside = sideTestFor(level);
  const crossings = new Blends(level.parted);
  const known = new TripleSet(1024);
  const sidesAtLevel = new TripleSet(16);
  const shareOf = (inside: number, outside: number): number => (level.at - inside) / (outside - inside);
  const crossing = (from: number, to: number, share: number): number => {
    if (share === 0 || share === 1) return share === 0 ? from : to;
    const number = known.numberOf(from, to, (share * 2 ** 30) | 0);
    if (number === crossings.shares.length) crossings.add(from, to, share);
    return vertexCount + number;
  };

  const [kept, keptMarks, sources, lines, points] = Array.from({ length: 5 }, () => new IndexList());
  const corners = new Blends(level.parted);
  const hasCornerValues = Object.values(mesh.attributes ?? {}).some(({ on }) => on === "corner");
  // For each corner of what is left of a triangle: its vertex, the marks of the side after it, two corners and a share.
  const polygon: number[][] = [];
  const heights = new Float64Array(3);
  for (let first = 0; first < triangles.length; first += 3) {
    let meeting = 0;
    let inside = 0;
    for (let i = 0; i < 3; i++) {
      heights[i] = atCorner(first + i);
      meeting += Number(meets(heights[i]));
      inside += Number(isInside(heights[i]));
    }
    const isWhole = meeting >= (level.relation === "!=" ? 1 : 3);
    if (!Number.isFinite(heights[0] + heights[1] + heights[2])) continue;
    if (level.relation === "=" && meeting === 2) {
      // A side that lies at the level is its contour, whichever way the face leaves it.
      const [a, b] = [0, 1, 2].filter((i) => meets(heights[i])).map((i) => triangles[first + i]);
      if (sidesAtLevel.add(Math.min(a, b), Math.max(a, b), 0)) for (const end of [a, b]) lines.push(end);
      continue;
    }
    if (inside === 0 && !isWhole) continue;
    if (isWhole) {
      sources.push(first / 3);
      for (let at = first; at < first + 3; at++) {
        kept.push(triangles[at]);
        keptMarks.push(marks[at]);
        if (hasCornerValues) corners.add(at, at, 0);
      }
      continue;
    }
    polygon.length = 0;
    for (let at = first; at < first + 3; at++) {
      const next = nextInTriangle(at);
      const isLeaving = isInside(heights[at - first]);
      if (isLeaving && level.relation !== "=") polygon.push([triangles[at], marks[at], at, at, 0]);
      if (isLeaving === isInside(heights[next - first])) continue;
      const from = isLeaving ? at : next;
      const to = isLeaving ? next : at;
      const share = shareOf(heights[from - first], heights[to - first]);
      polygon.push([crossing(triangles[from], triangles[to], share), isLeaving ? 0 : marks[at], from, to, share]);
    }
    const distinct = polygon.filter(([vertex], i) => vertex !== polygon[(i + 1) % polygon.length][0]);
    if (level.relation === "=") for (const [vertex] of distinct) lines.push(vertex);
    for (let i = 2; i < distinct.length; i++) {
      sources.push(first / 3);
      keptMarks.push3(
        i > 2 ? DIAGONAL : distinct[0][1],
        distinct[i - 1][1],
        i + 1 < distinct.length ? DIAGONAL : distinct[i][1],
      );
      for (const [vertex, , from, to, share] of [distinct[0], distinct[i - 1], distinct[i]]) {
        kept.push(vertex);
        if (hasCornerValues) corners.add(from, to, share);
      }
    }
  }

  for (let at = 0; at < mesh.lines.length; at += 2) {
    const ends = [mesh.lines[at], mesh.lines[at + 1]];
    const [from, to] = isInside(atVertex(ends[0])) ? ends : ends.toReversed();
    const meeting = ends.filter((end) => meets(atVertex(end))).length;
    if (!Number.isFinite(atVertex(from) + atVertex(to))) continue;
    if (meeting >= (level.relation === "!=" ? 1 : 2)) for (const end of ends) lines.push(end);
    else if (level.relation === "=" && meeting === 1) {
      const end = meets(atVertex(from)) ? from : to;
      if (sidesAtLevel.add(end, end, 0)) points.push(end);
    } else if (isInside(atVertex(from)) && !isInside(atVertex(to))) {
      const end = crossing(from, to, shareOf(atVertex(from), atVertex(to)));
      if (level.relation === "=") points.push(end);
      else if (end !== from) for (const each of [from, end]) lines.push(each);
    }
  }
  for (let i = 0; i < mesh.points.length; i++) if (meets(atVertex(mesh.points[i]))) points.push(mesh.points[i]);

  const lists = { triangles: kept.values(), lines: lines.values(), points: points.values() };
  const whole = renumbered(Object.values(lists), vertexCount, crossings.shares.length);
  const attributes = Object.entries(mesh.attributes ?? {}).map(([name, attribute]) => [
    name,
    attribute.on === "triangle"
      ? pickedAttributes({ attributes: { attribute } }, "triangle", sources.values())?.attribute
      : {
          ...attribute,
          values: attribute.on === "vertex" ? crossings.after(whole, attribute) : corners.after([], attribute),
        },
  ]);
  return {
    ...lists,
    positions: crossings.after(whole, { values: positions, size: 3 }) as Float64Array,
    marks: Uint8Array.from(keptMarks.values()),
    triangleCount: sources.length,
    attributes: Object.fromEntries(attributes),
  };
}

/** Numbers the old vertices that some lists use from 0, and then all the new ones. It gives the old ones. */
function renumbered(lists: Uint32Array[], oldCount: number, newCount: number): Uint32Array {
  const isUsed = new Uint8Array(oldCount + newCount);
  for (const list of lists) markUsed(list, isUsed);
  const old = indicesOf(isUsed.subarray(0, oldCount), 1);
  const numbers = new Uint32Array(oldCount);
  for (let i = 0; i < old.length; i++) numbers[old[i]] = i;
  for (const list of lists)
    for (let at = 0; at < list.length; at++)
      list[at] = list[at] < oldCount ? numbers[list[at]] : list[at] - oldCount + old.length;
  return old;
}
