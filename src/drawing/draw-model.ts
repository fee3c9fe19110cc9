import { radiusOf } from "../geometry/box.js";
import { holds, type Rect } from "../geometry/rect.js";
import { FloatList } from "../mesh/lists.js";
import { levelOfDetail } from "../model/detail/level-of-detail.js";
import type { Surface } from "../model/surface.js";
import type { Style } from "../projection/view.js";
import { cloudDots } from "./lines/cloud.js";
import { type EdgeChoice, ScreenEdges } from "./lines/edges.js";
import { type Sorted, type Sorting, sortEdges } from "./lines/strokes.js";
import { type Blockers, findHidden } from "./lines/visibility.js";
import type { Fill, Layer, Pen, Picture, Tone } from "./picture.js";
import { type DrawRequest, dotsPerUnitOf, toleranceOf } from "./request.js";
import { type Sighting, sight } from "./sighting.js";
import { shade } from "./surfaces/shading.js";
import { paintSolid } from "./surfaces/solid.js";

export interface Drawing {
  layers: Layer[];
  tone?: Tone;
  fill?: Fill;
}

const HIDDEN_PEN: Pen = { ink: "hidden", dash: [2, 2] };
/** In parts of a dot. A point is 0.32 dots wide, so points that are closer than this run together. */
const FINEST_CLOUD = 2.5;

/** The whole pipeline: project and clip, choose the edges, sort the seen from the hidden. */
export function drawModel(whole: Surface, request: DrawRequest): Drawing {
  const { style, detail } = request;
  const dotsPerUnit = dotsPerUnitOf(request);
  const { faces: surface, outline } = levelOfDetail(whole, toleranceOf(request));
  if (style === "solid") {
    const sighting = sight(surface, request);
    const fill = paintSolid(sighting, request);
    const layers = [{ ink: "model" as const, strokes: strokesOf(sighting, request, "lines").visible }];
    // Cells have no room for lines over their colours.
    if (detail === 1) return { layers, fill };
    // Lines closer than two pixels would only darken the surface.
    const narrowest = 2 / (dotsPerUnit * detail);
    const creases = strokesOf(
      outline() === surface ? sighting : sight(outline(), request),
      request,
      "outline",
      narrowest,
    );
    return { layers: [{ ink: "crease", strokes: creases.visible }, ...layers], fill };
  }

  const chosen = edgeChoiceOf(style);
  const sighting = sight(chosen === "outline" ? outline() : surface, request);
  const sorted = strokesOf(sighting, request, chosen);
  const lighting = { ...request, depthInDots: radiusOf(request.focus) * dotsPerUnit };
  const dots =
    surface.points.length > 0
      ? cloudDots(pointsInSight(sighting, request.frame), { ...lighting, perDot: Math.min(detail, FINEST_CLOUD) })
      : undefined;
  return {
    layers: [...lineLayers(sorted, dots), ...hatchOf(sighting, request)],
    tone: style === "shaded" ? shade(sighting.blockers, lighting) : undefined,
  };
}

/** A surface's lines alone, for a diagram that brings its own camera. */
export function drawLines(
  picture: Picture,
  surface: Surface,
  pane: Pick<DrawRequest, "matrix" | "focus" | "frame" | "style">,
): void {
  const { detail, samples } = picture.medium;
  picture.layers.push(...drawModel(surface, { ...pane, crease: null, cut: null, detail, samples }).layers);
}

function strokesOf(sighting: Sighting, request: DrawRequest, chosen: EdgeChoice, narrowest = 0): Sorted {
  const { surface, projected, section, blockers, front, planes } = sighting;
  const edges = new ScreenEdges(request.matrix, request.frame);
  edges.addSurface(surface, projected, planes, chosen, narrowest);
  for (const line of chosen === "lines" ? [] : (section?.contour ?? [])) {
    for (let i = 1; i < line.length; i++) edges.addSegment(line[i - 1], line[i], front);
  }
  return sortEdges(edges.ends.values(), sortingOf(blockers, request));
}

export const edgeChoiceOf = (style: Style): EdgeChoice => (style === "mesh" || style === "wire" ? style : "outline");

export const sortingOf = (blockers: Blockers, { frame, style, detail }: DrawRequest): Sorting => ({
  blockers,
  frame,
  pointsPerDot: Math.max(2, Math.ceil(detail)),
  keepHidden: style === "dashed",
});

export const lineLayers = ({ visible, hidden }: Sorted, dots?: Float64Array): Layer[] => [
  { ink: "model", strokes: visible, dots },
  { ...HIDDEN_PEN, strokes: hidden },
];

function hatchOf({ blockers }: Sighting, request: DrawRequest): Layer[] {
  const { matrix, frame, detail } = request;
  if (!blockers.cutFace) return [];
  const hatch = new ScreenEdges(matrix, frame);
  for (const [from, to] of blockers.cutFace.hatching(detail > 1 ? 2 : 4)) hatch.addOnScreen(from, to);
  const { visible } = sortEdges(hatch.ends.values(), { ...sortingOf(blockers, request), keepHidden: false });
  return [{ ink: "hatch", yields: true, strokes: visible }];
}

function pointsInSight({ surface, projected: { screen }, blockers }: Sighting, frame: Rect): Float64Array {
  const inFrame = new FloatList(3 * surface.points.length);
  for (let i = 0; i < surface.points.length; i++) {
    const at = 3 * surface.points[i];
    if (holds(frame, screen[at], screen[at + 1])) inFrame.push3(screen[at], screen[at + 1], screen[at + 2]);
  }
  const points = inFrame.values();
  const hidden = findHidden(points, blockers, frame);
  return hidden.includes(1) ? points.filter((_, at) => !hidden[(at / 3) | 0]) : points;
}
