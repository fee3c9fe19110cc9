// Chooses how two models are compared: as results on one mesh, as a cloud against something, or as shapes.

import { NothingKeptError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { Line } from "../../base/text/line.js";
import { counted, significant } from "../../base/text/numbers.js";
import { asSentences, printable } from "../../base/text/text.js";
import { scaling } from "../../geometry/matrix.js";
import { isCloud } from "../../geometry/mesh/mesh.js";
import { conditionsIn } from "../../model/fields/conditions.js";
import { fieldsOfParts, nameAmong, quantityNamed } from "../../model/fields/names.js";
import { type Model, movedModel } from "../../model/model.js";
import { solidOf } from "../../model/parts/merged.js";
import { scaleBetween } from "../../model/parts/units.js";
import { select } from "../../model/select.js";
import { warpIn } from "../../model/warp.js";
import type { Answer } from "../answer.js";
import {
  distanceMarker,
  distanceText,
  fieldLines,
  fieldMarkers,
  fieldsHeading,
  fieldText,
  lengthText,
  uncomparedSentences,
} from "./data-report.js";
import { compare, type Difference, type DiffOptions, measuredOn, UNCHANGED } from "./difference.js";
import { distancesBetween, modelOfDistances } from "./distance.js";
import { fieldsIn, measuredDifference, sharedFields } from "./fields.js";
import { type Filters, filtered, filteredPair, isCloudModel, splitAtDistance } from "./filters.js";
import { areOnOneMesh } from "./one-mesh.js";
import { answerOf } from "./report.js";
import { differencesAlone, withDifferences } from "./subtract.js";

export interface DiffRequest extends DiffOptions, Filters {
  /** The one whose difference comes first, as `--field` names it. */
  field?: string | null;
  /** The two are one pair of many, so a condition may keep nothing of them. */
  isOneOfMany?: boolean;
}

export const NOTHING_KEPT = "nothing kept";

function keptOf(whole: Model, options: DiffRequest): Model {
  try {
    return filtered(whole, options);
  } catch (error) {
    if (error instanceof NothingKeptError && options.isOneOfMany) return { ...whole, parts: [] };
    throw error;
  }
}

export function askDiff([old, now]: Model[], options: DiffRequest, progress?: Progress): Answer<Difference> {
  const answer = answerForData(old, now, options, progress);
  if (answer) return answer;
  const [before, after] = filteredPair(old, now, options);
  return answerOf(compare(before, after, options, progress), measuredOn(before, after));
}

/** Null for two models that are to be compared as shapes. */
export function answerForData(
  old: Model,
  now: Model,
  options: DiffRequest,
  progress: Progress = () => {},
): Answer<Difference> | null {
  const arePaired = fieldsIn(old, now).length > 0 && scaleBetween(old, now) === 1 && areOnOneMesh(old, now);
  if (![old, now].some(isCloudModel)) return arePaired ? answerForFields(old, now, options) : null;
  const { early, late } = splitAtDistance(old, now, options.where);
  if (arePaired && late.length === 0) {
    const { same, distance, tolerance } = answerForCloud(old, now, options, [], progress).json;
    const answer = same ? answerForFields(old, now, options) : null;
    if (answer) return { ...answer, json: { ...answer.json, distance, tolerance } };
  }
  const [before, after] = filteredPair(old, now, { ...options, where: early });
  return answerForCloud(before, after, options, late, progress);
}

function answerForFields(old: Model, now: Model, options: DiffRequest): Answer<Difference> {
  const { field, tolerance = 0, where = [], warp } = options;
  const measured = measuredOn(old, now);
  const shared = sharedFields(old, now);
  // A wrong name is refused here, where the list of fields has only the file's own.
  const own = fieldsOfParts(now.parts);
  for (const text of where) conditionsIn(text, own, [0, 0, 1]);
  if (warp) warpIn(warp, own);
  const whole = withDifferences(old, now, shared);
  const kept = keptOf(whole, options);
  const fields = shared.map((each) => {
    const found = measuredDifference(kept, each);
    // An invalid value meets no condition, so a run that blew up would pass for the same.
    const { invalid, invalidAt } = where.length > 0 ? measuredDifference(whole, each) : found;
    return { name: nameAmong(shared, each), ...found, same: found.same && invalid === 0, invalid, invalidAt };
  });
  const uncompared = fieldsIn(old, now).filter((each) => each.in !== "both");
  const chosen = fieldNameIn(now, field);
  // Fields have units of their own, so the size of a difference cannot rank them.
  const ranked = fields.toSorted(
    (a, b) =>
      Number(b.name === chosen) - Number(a.name === chosen) ||
      Math.sign(b.invalid) - Math.sign(a.invalid) ||
      Number(a.same) - Number(b.same) ||
      Number(b.name === now.openingField) - Number(a.name === now.openingField),
  );
  const changed = ranked.filter(({ same }) => !same);
  const notes = [
    ...(where.length > 0 ? [`Only what has ${where.map(printable).join(" and ")} in the new one is compared`] : []),
    ...uncomparedSentences(uncompared),
  ];
  const heading = fieldsHeading(ranked, isCloudModel(now) ? "points" : "mesh");
  const [drawn] = ranked;
  const isDrawn = drawn && !drawn.same && (!field || drawn.name === chosen);
  const key = isDrawn ? [`The picture shows ${printable(field ?? drawn.name)}, new less old`] : [];
  return {
    json: { ...UNCHANGED, same: changed.length === 0, tolerance, fields, uncompared },
    isNo: changed.length + uncompared.length > 0,
    lines: () => [
      [[heading, "bold"]],
      ...fieldLines(ranked, measured),
      ...notes,
      ...key.map((text): Line => [[`${text}. --field chooses another.`, "faint"]]),
    ],
    summary: () => asSentences([heading, ...notes, "BOTH shows new less old"]),
    row: () => [
      [
        changed.length > 0 ? `CHANGED: ${fieldText(changed[0])}` : kept.parts.length > 0 ? "same" : NOTHING_KEPT,
        ...(changed.length > 1 ? [`and ${counted(changed.length - 1, "more field")}`] : []),
        ...(uncompared.length > 0 ? ["other fields"] : []),
      ].join(", "),
    ],
    markers: () => ranked.flatMap((each) => fieldMarkers(each, measured)),
    printedMarkers: () => (isDrawn ? fieldMarkers(drawn, measured) : []),
    other: old,
    shown: drawn && (() => ({ ...differencesAlone(kept), openingField: drawn.name })),
  };
}

/** The name of the field that a `--field` is, or is a component of. */
function fieldNameIn({ parts }: Model, wanted: string | null | undefined): string | undefined {
  const fields = fieldsOfParts(parts);
  const quantity = wanted ? quantityNamed(fields, wanted, [0, 0, 1])?.quantity : undefined;
  return quantity && "field" in quantity ? nameAmong(fields, quantity.field) : undefined;
}

/** `where` chooses the points that are drawn, and all are measured. */
function answerForCloud(
  old: Model,
  now: Model,
  options: DiffOptions,
  where: string[],
  progress: Progress,
): Answer<Difference> {
  const measured = measuredOn(old, now);
  const scale = scaleBetween(old, now);
  const resized = movedModel(old, scaling([scale, scale, scale]));
  const [before, after] = [resized, now].map(solidOf);
  const { distance, values, tolerance, lost } = distancesBetween(before, after, options.tolerance, progress);
  const isNear = distance.max <= tolerance;
  const same = isNear && lost === 0;
  const uncompared = fieldsIn(old, now).filter((each) => each.in === "both");
  const from = isCloud(after)
    ? counted(values.length, "new point")
    : counted(values.length, "new vertex", "new vertices");
  const within = `to within ${lengthText(tolerance, measured.unit)}`;
  const gone = `${counted(lost, "old point is", "old points are")} not on the new model`;
  const sentences = [
    ...(same ? [`${isCloud(before) ? "The same points" : "The points are on the old surface"}, ${within}`] : []),
    ...(lost > 0 ? [`${gone}, ${within}; swap the two to see which`] : []),
    `From ${from} to the old ${isCloud(before) ? "cloud" : "surface"}: ${distanceText(distance, measured.unit)}`,
    ...(isCloud(after) || same ? [] : ["Name the cloud last to measure from its points to the surface"]),
    ...(scale !== 1 ? [`The old one is in another unit, and is scaled by ${significant(scale)}`] : []),
    ...(now.aspect ? ["x and y seem to be degrees, and the distances take them for lengths"] : []),
    ...uncomparedSentences(uncompared),
  ];
  return {
    json: { ...UNCHANGED, same, scale, tolerance, distance, uncompared },
    isNo: !same,
    lines: () => [[[sentences[0], "bold"]], ...sentences.slice(1)],
    summary: () => asSentences(sentences),
    row: () => [same ? "same" : `CHANGED: ${isNear ? gone : distanceText(distance, measured.unit)}`],
    markers: () => (isNear ? [] : [distanceMarker(distance, measured)]),
    other: resized,
    shown: () => select(modelOfDistances(now, values), { where }),
  };
}
