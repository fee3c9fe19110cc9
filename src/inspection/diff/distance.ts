// How far each point of a cloud is from another model, as the two are placed.

import { FileError } from "../../base/errors.js";
import { once } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";
import { reachOf } from "../../geometry/box.js";
import { setAttribute } from "../../geometry/mesh/attributes.js";
import { addFields, heldOn } from "../../geometry/mesh/fields.js";
import { picked, sharedArray } from "../../geometry/mesh/lists.js";
import { isCloud, type Solid } from "../../geometry/mesh/mesh.js";
import { roundingOf } from "../../geometry/mesh/resolution.js";
import { Nearest } from "../../geometry/space/nearest.js";
import { PointTree } from "../../geometry/space/point-tree.js";
import { pointOf, type Vec3 } from "../../geometry/vector.js";
import { type Model, UNMOVED, withParts } from "../../model/model.js";
import { solidOf } from "../../model/parts/merged.js";
import { areEqual } from "./one-mesh.js";

/** From each new point to the old model. */
export interface Distance {
  median: number;
  rms: number;
  max: number;
  /** The farthest point. */
  at: Vec3;
}

export interface Distances {
  distance: Distance;
  /** For each vertex of the new model. */
  values: Float64Array;
  tolerance: number;
  /** Where every new point is on the old cloud, the count of its points that are not on the new model. */
  lost: number;
}

export const DISTANCE_FIELD = "distance";

/** Progress is told after so many points. */
const BATCH = 1 << 16;

/** Points are searched from in the order of their own tree, since neighbours need the same part of the other. */
export function distancesBetween(old: Solid, now: Solid, least: number | undefined, progress: Progress): Distances {
  const treeOf = once((positions: Float64Array) => new PointTree(positions));
  const measured = (from: Solid, to: Solid): Float64Array => {
    if (to.points.length + to.triangles.length === 0)
      throw new FileError("a cloud can be compared with points or faces, and one of these has only lines");
    const isAllPoints = to.triangles.length + to.lines.length === 0;
    if (isAllPoints && areEqual(from.positions, to.positions))
      return sharedArray(Float64Array, from.positions.length / 3);
    const cloud = to.points.length > 0 && treeOf(isAllPoints ? to.positions : picked(to.positions, to.points, 3));
    const surface = to.triangles.length > 0 && new Nearest(to);
    const { order, positions } = treeOf(from.positions);
    const values = sharedArray(Float64Array, order.length);
    for (let i = 0; i < order.length; i++) {
      if (i % BATCH === 0) progress("measuring", i / order.length);
      const toCloud = cloud
        ? cloud.distanceFrom(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2])
        : Infinity;
      values[order[i]] = surface ? surface.find(pointOf(positions, i), 0, toCloud) : toCloud;
    }
    return values;
  };
  const values = measured(now, old);
  const distance = summaryOf(values, now.positions);
  const tolerance = Math.max(least ?? 0, playOf(old) + playOf(now));
  // A part of a cloud is at no distance from the whole, and yet is not the same.
  const back = distance.max <= tolerance && isCloud(old) ? measured(old, now) : new Float64Array();
  return { distance, values, tolerance, lost: back.filter((each) => each > tolerance).length };
}

/** The farthest that rounding can have moved a point. */
const playOf = ({ positions, box }: Solid): number => Math.sqrt(3) * roundingOf(positions)(reachOf(box));

function summaryOf(values: Float64Array, positions: Float64Array): Distance {
  const count = values.length;
  const sorted = values.toSorted();
  const max = sorted[count - 1];
  return {
    median: (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2,
    rms: Math.sqrt(sorted.reduce((sum, each) => sum + each * each, 0) / count),
    max,
    at: pointOf(positions, values.indexOf(max)),
  };
}

/** The new model as one part, with the distances as a field before its own. */
export function modelOfDistances(now: Model, values: Float64Array): Model {
  const whole = solidOf(now);
  const solid: Solid = { ...whole, attributes: undefined };
  const field = heldOn("vertex", { name: DISTANCE_FIELD, on: "points", components: 1, values });
  addFields(solid, [field]);
  // The first mention gives the order, and the last the value, in case the file has a field of this name.
  solid.attributes = { ...solid.attributes, ...whole.attributes, ...solid.attributes };
  for (const name of ["owner", "vertexOwner"] as const) setAttribute(solid, name, undefined);
  const { body, carved, cells, curvature, file, ...part } = now.parts[0];
  return withParts({ ...now, files: undefined, openingField: DISTANCE_FIELD }, [
    { ...part, solid, matrix: UNMOVED, box: solid.box },
  ]);
}
