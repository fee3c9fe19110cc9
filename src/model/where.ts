// Keeps what meets some conditions.

import { NothingKeptError } from "../base/errors.js";
import { rangeTexts } from "../base/text/numbers.js";
import { cornersOf } from "../geometry/box.js";
import { transform, transposed } from "../geometry/matrix.js";
import { clippedMesh, isInclusive, type Relation, type Sampler, testFor } from "../geometry/mesh/clip.js";
import { fieldAttributesOf, isNamedLikeLabels, isSameField, type Quantity } from "../geometry/mesh/fields.js";
import type { Mesh } from "../geometry/mesh/mesh.js";
import { heightOver, normalOf } from "../geometry/plane.js";
import type { Vec2 } from "../geometry/vector.js";
import { halfWayFrom, keptBy, surfaceOfKept } from "./cells/kept.js";
import { arraysOfField } from "./fields/arrays.js";
import type { Condition } from "./fields/conditions.js";
import { labelsIn } from "./fields/labels.js";
import { extremesIn } from "./fields/ranges.js";
import { samplerOf } from "./fields/values.js";
import { type Part, remadePart, shapeOf } from "./model.js";

/** A file that lacks a condition's field is not judged by it, since it was put beside the others to be seen. */
export function partsWhere(parts: Part[], stated: Condition[]): Part[] {
  if (stated.length === 0) return parts;
  const conditions = withEqualities(stated);
  const labelled = new Set(conditions.filter((condition) => isBetweenLabels(parts, condition)));
  const filesOf = conditions.map(
    ({ quantity }) => new Set(parts.filter((part) => hasQuantity(part, quantity)).map(({ file }) => file)),
  );
  const kept = parts.flatMap((part) => {
    const own = conditions.filter((_, i) => filesOf[i].has(part.file));
    return own.every(({ quantity }) => hasQuantity(part, quantity)) ? partWhere(part, own, labelled) : [];
  });
  const isJudged = ({ file }: Part): boolean => filesOf.every((files) => files.has(file));
  if (kept.some(isJudged) || (kept.length > 0 && !parts.some(isJudged))) return kept;
  const ranges = new Map(conditions.map(({ quantity, title }) => [title, rangeOf(parts, quantity)]));
  const texts = Array.from(ranges, ([title, range]) =>
    range ? `${title} runs from ${rangeTexts(range, 5).join(" to ")}` : `${title} has no finite value`,
  );
  for (const { quantity, relation, title } of conditions)
    if (relation === "=" && "field" in quantity && quantity.field.on === "cells")
      texts.push(`${title} is on cells, so = keeps only cells with exactly that value`);
  throw new NothingKeptError(
    `--where: nothing meets ${stated.map(({ text }) => text).join(" and ")}; ${texts.join(", and ")}`,
  );
}

/**
 * Whether a condition parts labels, which have nothing between them. A few whole numbers are taken for amounts where the
 * level is none of them.
 */
function isBetweenLabels(parts: Part[], { quantity, relation, at }: Condition): boolean {
  const labels = "field" in quantity && labelsIn(arraysOfField(parts, quantity.field));
  if (!labels) return false;
  return /^!?=$/.test(relation) || isNamedLikeLabels(quantity.field) || labels.includes(at);
}

/** `>=` and `<=` at one level keep the same as `=`, which has one side and not two. */
function withEqualities(conditions: Condition[]): Condition[] {
  const has = (relation: Relation, { title, at }: Condition): boolean =>
    conditions.some((each) => each.relation === relation && each.title === title && each.at === at);
  return conditions.flatMap((condition): Condition[] => {
    if (condition.relation === "<=" && has(">=", condition)) return [];
    return [condition.relation === ">=" && has("<=", condition) ? { ...condition, relation: "=" } : condition];
  });
}

export const hasQuantity = ({ solid }: Part, quantity: Quantity): boolean =>
  "over" in quantity || fieldAttributesOf(solid).some(({ field }) => isSameField(field, quantity.field));

const heightsAtCorners = ({ box }: Part, { over }: Extract<Quantity, { over: unknown }>): number[] =>
  cornersOf(box).map((corner) => heightOver(over, corner));

export function rangeOf(parts: Part[], quantity: Quantity): Vec2 | null {
  if ("field" in quantity) return extremesIn(arraysOfField(parts, quantity.field), quantity.component).range;
  const heights = parts.flatMap((part) => heightsAtCorners(part, quantity));
  return [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
}

function partWhere(part: Part, all: Condition[], labelled: Set<Condition>): Part[] {
  // A part that is wholly on the right side of a plane stays as it is, and so does a copy.
  const conditions = all.filter(
    (condition) =>
      "field" in condition.quantity || !heightsAtCorners(part, condition.quantity).every(testFor(condition)),
  );
  if (conditions.length === 0) return [part];
  const { solid, matrix } = shapeOf(part);
  const inPart = (condition: Condition): Condition => {
    const { quantity, at } = condition;
    if ("over" in quantity)
      return {
        ...condition,
        quantity: { over: transform(transposed(matrix), normalOf(quantity.over), quantity.over[3]) },
      };
    // A file that stores 0.1 in single precision means 0.1.
    const held = fieldAttributesOf(solid).find(({ field }) => isSameField(field, quantity.field));
    return held?.values instanceof Float32Array ? { ...condition, at: Math.fround(at) } : condition;
  };
  if (!part.cells?.hasSolids) {
    const mesh = conditions.reduce((rest: Mesh, each) => meshWhere(rest, inPart(each), labelled.has(each)), solid);
    return mesh.positions.length > 0 ? [remadePart(part, mesh, matrix)] : [];
  }
  const cells = conditions.reduce((rest, each) => keptBy(rest, inPart(each), labelled.has(each)), part.cells);
  const { mesh, volume } = surfaceOfKept(cells);
  if (mesh.positions.length === 0) return [];
  return [remadePart(part, mesh, matrix, volume === null ? undefined : { ...cells, volume })];
}

function meshWhere(mesh: Mesh, condition: Condition, isOfLabels: boolean): Mesh {
  const { quantity } = condition;
  const { atVertex, atCorner } = samplerOf(mesh, quantity);
  const isOnCells = "field" in quantity && quantity.field.on === "cells";
  if (!isOfLabels && !isOnCells) {
    const kept = clippedMesh(mesh, { atVertex, atCorner }, condition);
    // At the very end of a field's range, only an edge may be left.
    const mayTouch = kept.positions.length === 0 && condition.relation !== "=" && isInclusive(condition);
    return mayTouch ? clippedMesh(mesh, { atVertex, atCorner }, { ...condition, relation: "=" }) : kept;
  }
  const meets = testFor(condition);
  const isMet: Sampler = {
    atVertex: (vertex) => Number(meets(atVertex(vertex))),
    atCorner: (corner) => Number(meets(atCorner(corner))),
  };
  return clippedMesh(mesh, isMet, halfWayFrom(quantity));
}
