import { radiusOf } from "../geometry/box.js";
import { pointsRound } from "../geometry/circle.js";
import { pointOf } from "../geometry/vector.js";
import type { Marker } from "../inspection/marker.js";
import { nearPlane } from "../projection/sight.js";
import { ScreenEdges } from "./edges.js";
import { isOnModelOf, type Pane, placeIn } from "./panes.js";
import { patchLayers } from "./patches.js";
import type { Ink, Picture } from "./picture.js";
import type { Scene } from "./scene.js";

const INK_OF: Record<Marker["kind"], Ink> = {
  error: "fault",
  note: "cursor",
  hole: "cursor",
  added: "added",
  removed: "fault",
};
const MOST_LABELS = 8;
/** In dots. Anything smaller gets a ring round it. */
const RING = 3;

/** Draws markers over the model, whether or not it hides them. */
export function drawMarkers(picture: Picture, scene: Scene, markers: readonly Marker[]): void {
  for (const pane of scene.panes) {
    const isOnPlate = ({ at }: Marker): boolean => scene.tiles.length === 1 || isOnModelOf(pane, at);
    const shown = markers.filter(isOnPlate);
    picture.layers.push(...patchLayers(pane, shown, picture.detail > 1 ? 2 : 1));
    for (const marker of shown) drawMarker(picture, pane, marker);
    // A word that many share is written once.
    const labelled = shown.filter(({ label }, i) => i === 0 || label !== shown[i - 1].label).slice(0, MOST_LABELS);
    for (const { at, label, kind } of pane.main ? labelled : []) {
      const place = placeIn(pane, at);
      if (place) picture.labelBeside(label, place, INK_OF[kind], pane.frame);
    }
  }
}

function drawMarker(picture: Picture, pane: Pane, { kind, at, box, lines, faces }: Marker): void {
  const { matrix, frame, focus } = pane;
  const ink = INK_OF[kind];
  const edges = new ScreenEdges(matrix, frame);
  for (let end = 0; lines && end < lines.length / 3; end += 2)
    edges.addSegment(pointOf(lines, end), pointOf(lines, end + 1), [nearPlane(matrix, focus)]);
  const ends = edges.ends.values();
  const strokes = Array.from({ length: ends.length / 6 }, (_, i) => [
    ends[6 * i],
    ends[6 * i + 1],
    ends[6 * i + 3],
    ends[6 * i + 4],
    0,
    1,
  ]).flat();
  picture.layers.push({
    ink,
    strokes,
  });
  // An error must stand out from the model's own lines without colour too.
  if (kind === "error" && picture.detail === 1) {
    for (const along of [0, 1])
      picture.layers.push({ ink, strokes: strokes.map((value, i) => value + Number(i % 6 < 4 && i % 2 === along)) });
  }
  const place = placeIn(pane, at);
  if (!place || kind === "hole" || ((lines || faces) && radiusOf(box) * pane.unitLength > RING)) return;
  const ring = pointsRound({ centre: [...place, 0], radius: RING + 1, normal: [0, 0, 1] }, 12);
  picture.line({ ink }, [...ring, ring[0]], frame);
  picture.line({ ink }, [place, place], frame);
}
