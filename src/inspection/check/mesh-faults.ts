// The findings about a mesh itself, whatever the printer and whichever way it lies.

import type { Progress } from "../../base/progress.js";
import { boxAround, radiusOf } from "../../geometry/box.js";
import { ownerOf } from "../../geometry/mesh/attributes.js";
import { middleOfFace } from "../../geometry/mesh/faces.js";
import { countingTo } from "../../geometry/mesh/lists.js";
import type { Shell, Solid } from "../../geometry/mesh/mesh.js";
import { bodiesIn, isSliver } from "../../geometry/space/bodies.js";
import { meetingsOf } from "../../geometry/space/meetings.js";
import { hasOverlap } from "../../geometry/space/overlap.js";
import type { Segment } from "../../geometry/space/tracer.js";
import { between, pointOf, pointsOf, type Vec3 } from "../../geometry/vector.js";
import type { Model } from "../../model/model.js";
import { savedSolidOf, solidOf } from "../../model/parts/merged.js";
import { clustersOf } from "../clusters.js";
import { openingsOf, widestCrackIn } from "../openings.js";
import type { FindingList, Place } from "./findings.js";

/** As a share of the model's radius. Lines of meeting that are nearer than this are one overlap. */
const ONE_OVERLAP = 1e-3;

const placeAt = (at: Vec3): Place => ({ at, box: { min: at, max: at } });

export function placeAlong(segments: Segment[]): Place {
  const lines = Float64Array.from(segments.flat(2));
  return { at: between(...segments[0], 0.5), box: boxAround(lines), lines };
}

export function addMeshFaults(
  list: FindingList,
  model: Model,
  isSpeck: (shell: Shell) => boolean,
  progress: Progress,
): void {
  const { parts, box } = model;
  const solid = solidOf(model);
  const saved = savedSolidOf(model);
  const { flaws, shells } = saved;
  progress("following edges");
  // The faults in the mesh of a sound CAD solid are the mesher's, and the reader has warned of them.
  const isFilesOwn = ({ triangles }: Shell): boolean => !parts[ownerOf(saved, triangles[0])].isSoundSolid;
  const isJudged = shells.map((shell) => !isSpeck(shell) && !isSliver(saved, shell) && isFilesOwn(shell));
  const { gaps, cracks } = openingsOf(saved, widestCrackIn(model), (shell) => isJudged[shell]);
  list.add("hole", gaps, placeAlong);
  if (shells.some(isFilesOwn)) {
    list.add("crack", [...pointsOf(flaws.cracked), ...cracks.flat().map((ends) => between(...ends, 0.5))], placeAt);
    for (const kind of ["flipped", "branching", "repeated", "collapsed"] as const)
      list.add(kind, pointsOf(flaws[kind]), placeAt);
    list.add("inside-out", pointsOf(flaws.insideOut), placeAt);
  }
  list.add("speck", shells.filter(isSpeck), ({ box, triangles }) => ({ at: middleOfFace(saved, triangles[0]), box }));
  if (gaps.length === 0 && bodiesIn(solid).length === 0)
    list.add("empty", [box], () => ({ at: pointOf(solid.positions, 0), box }));
  if (hasOverlap(solid, progress)) addOverlaps(list, solid);
}

/**
 * Reports overlaps at the lines where bodies meet. Where there are none it points at the smallest body, which is inside
 * another or passes through itself.
 */
function addOverlaps(list: FindingList, solid: Solid): void {
  const ends = meetingsOf(solid);
  const segmentOf = (line: number): Segment => [pointOf(ends, 2 * line), pointOf(ends, 2 * line + 1)];
  const lines = Array.from(countingTo(ends.length / 6));
  list.add("overlap", clustersOf(lines, segmentOf, ONE_OVERLAP * radiusOf(solid.box)), (own) =>
    placeAlong(own.map(segmentOf)),
  );
  if (lines.length > 0) return;
  const smallest = solid.shells.reduce((a, b) => (b.volume > 0 && (b.volume < a.volume || a.volume <= 0) ? b : a));
  list.add("overlap", [smallest], ({ box, triangles }) => ({ at: middleOfFace(solid, triangles[0]), box }));
}
