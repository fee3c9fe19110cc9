import type { Line } from "../base/text/line.js";
import { padded, printable, wrapped } from "../base/text/text.js";
import { widthOf } from "../base/text/width.js";
import { drawMarkers } from "../drawing/annotations/markers.js";
import { drawTriad, TRIAD_SIZE } from "../drawing/annotations/triad.js";
import { drawFigure } from "../drawing/draw-figure.js";
import type { Figure } from "../drawing/figure/figure.js";
import type { Cells } from "../drawing/output/cells.js";
import { cellsOf, rasterize } from "../drawing/output/rasterize.js";
import { CELL_HEIGHT, frameOf, Picture } from "../drawing/picture.js";
import { drawScene, type Helpers, type Scene } from "../drawing/scene.js";
import { middleOf } from "../geometry/rect.js";
import { isSheet } from "../projection/view.js";
import { type Display, type Frame, type Glide, type Panel, placePicture } from "../terminal/app.js";
import { ClickableCells } from "../terminal/clicks.js";
import { type Area, centredPanel } from "../terminal/widgets/panels.js";
import { drawnScene } from "./gliding.js";
import { keysLine } from "./panels/hints.js";
import { chosenRow, isInList, openListPanel } from "./panels/lists.js";
import { factLines } from "./panels/overlays.js";
import { partsInRow } from "./panels/parts-list.js";
import { fieldTabs, statusLine, tabLine } from "./panels/status.js";
import { helpFor } from "./state/keys.js";
import { showsResult } from "./state/situation.js";
import { areasOf, sceneOrFault, sourceIn, type ViewerState } from "./state/state.js";
import { drawAxes, partwayIn, showMatrix } from "./tools/factors.js";
import { markersIn, reviewLines } from "./tools/inspecting.js";
import { showMeasuring } from "./tools/measuring.js";
import { type Aim, aimOf, type RayCursor } from "./tools/ray-cursor.js";

const PROGRESS_COLUMNS = 30;
const WELCOME: Line[] = [[["durer FILE", "bold"]], "opens your model"];

export interface ViewerHelpers extends Helpers {
  /** Undefined while the answer is on its way. */
  aimOf(scene: Scene, cursor: RayCursor): Aim | null | undefined;
}

export function compose(
  state: ViewerState,
  display: Display,
  glide?: Glide<ViewerState>,
  helpers: ViewerHelpers = { draw: drawFigure, aimOf },
): Frame {
  const { size } = state;
  const areas = areasOf(state);
  const found = sceneOrFault(state);
  const settled = typeof found === "string" ? null : found;
  const sampled = previewScene(state);
  const cells = new ClickableCells(size, display.charset);
  let image: Frame["image"];
  const panels: Panel[] = [];

  if (settled) {
    const scene = drawnScene(state, settled, glide);
    const picture = new Picture(areas.picture, display.medium);
    const highlighted = (figure: Figure): number[] | undefined =>
      state.overlay?.kind === "parts" ? partsInRow(state, figure, chosenRow(state)) : undefined;
    drawScene(picture, scene, {
      draw: (figure, request, panes) => helpers.draw(figure, { ...request, highlighted: highlighted(figure) }, panes),
    });
    drawMarkers(picture, scene, markersIn(state));
    const aim = state.cursor && helpers.aimOf(settled, state.cursor);
    const readout = [...reviewLines(state), ...showMeasuring(picture, scene, state, aim)];
    const partway = partwayIn(state, settled);
    if (partway) drawAxes(picture, partway.fitting, scene.main.frame);
    if (state.matrixPanel && !areas.list)
      panels.push(showMatrix(picture, settled.main, scene.main, state.matrixPanel, areas.body));
    image = placeWithTriad(picture, scene, cells, areas.picture);
    cells.writeLines(0, areas.body.row + areas.body.rows, readout);
  } else if (sampled) {
    const picture = new Picture(areas.picture, display.medium);
    drawScene(picture, { ...sampled, legend: null });
    image = placeWithTriad(picture, sampled, cells, areas.picture);
  } else {
    const lines =
      typeof found === "string"
        ? [found]
        : state.fault && !state.loading
          ? [state.fault, ...(state.isFollowing ? ["Waiting for a model; q quits."] : [])]
          : progressLines(state);
    writeCentred(cells, areas.list ? areas.picture : areas.body, lines);
  }

  if (state.isWelcoming) cells.writeLines(1, areas.body.row + Number(areas.roomy), WELCOME);
  if (areas.roomy) cells.write(0, 0, showsResult(state) ? fieldTabs(state) : tabLine(state));
  const notice = noticeLines(state);
  cells.writeLines(0, size.rows - 2, [keysLine(state, settled, areas.roomy, display), statusLine(state, settled)]);
  // A notice leaves the legend and the hints in sight, unless there is no room or it would wipe pixels.
  const legendRow = areas.body.row + areas.body.rows - (settled?.legend?.frame.height ?? 0) / CELL_HEIGHT;
  cells.writeLines(0, (areas.roomy && !image ? legendRow : size.rows - 1) - notice.length, notice);
  return { cells, image, panels: [...panels, ...overlayPanels(state, areas.list ?? areas.body)] };
}

/** A sheet has no preview, since its dimensions would be those of the sample. */
function previewScene(state: ViewerState): Scene | null {
  const scene = state.preview && !isSheet(state.view.layout) ? sceneOrFault({ ...state, figure: state.preview }) : null;
  return typeof scene === "string" ? null : scene;
}

/**
 * Places the small axes. In cells they are shown only where they would touch nothing, while thin lines of pixels may
 * cross.
 */
function placeWithTriad(picture: Picture, scene: Scene, cells: Cells, { row, rows }: Area): Frame["image"] {
  if (scene.view.layout !== "single") return placePicture(picture, cells, row);
  const corner = rows - TRIAD_SIZE.rows - (scene.legend?.frame.height ?? 0) / CELL_HEIGHT;
  if (picture.hasPixels) {
    drawTriad(picture, scene, middleOf(frameOf(TRIAD_SIZE, 0, corner)));
    return placePicture(picture, cells, row);
  }
  const triad = new Picture(TRIAD_SIZE);
  drawTriad(triad, scene, middleOf(triad.frame));
  rasterize(picture, cells, row).stampIfClear(0, row + corner, cellsOf(triad, cells.charset));
  return undefined;
}

function writeCentred(cells: Cells, area: Area, paragraphs: string[]): void {
  const lines = paragraphs.flatMap((text) => wrapped(printable(text), Math.min(70, area.columns - 2)));
  const top = area.row + Math.max(0, (area.rows - lines.length) >> 1);
  for (const [i, line] of lines.entries()) cells.write((area.columns - widthOf(line)) >> 1, top + i, line);
}

function progressLines(state: ViewerState): string[] {
  const { loading, size } = state;
  const heading = `Loading ${sourceIn(state).name}`;
  if (!loading || loading.seconds === 0) return [heading];
  const width = Math.max(1, Math.min(PROGRESS_COLUMNS, size.columns - 4));
  const stage =
    loading.share > 0 && loading.share < 1 ? `${loading.stage} ${Math.floor(100 * loading.share)}%` : loading.stage;
  return [
    heading,
    `[${"#".repeat(Math.round(width * loading.share)).padEnd(width, ".")}]`,
    `${stage}, ${loading.seconds.toFixed(1)} s; q quits`,
  ];
}

/** A notice, or what is wrong with a file that was changed. */
function noticeLines({ notice, fault, matrixFault, figure, size, replacing }: ViewerState): Line[] {
  // A running job's next frame is often half written, and the status line says so.
  const stale = matrixFault ?? (figure && !replacing && fault);
  const texts = notice.length > 0 ? notice : stale ? [`Showing the last good version. ${stale}`] : [];
  return texts
    .map(printable)
    .flatMap((text) => (widthOf(text) < size.columns ? ` ${text}` : wrapped(text, size.columns)))
    .map((line) => [[padded(line, size.columns), notice.length > 0 ? "bold" : "fault"]]);
}

function overlayPanels(state: ViewerState, area: Area): Panel[] {
  if (!state.overlay) return [];
  const { kind, position } = state.overlay;
  if (kind === "help") return [centredPanel(area, "keys", helpFor(state), position)];
  if (isInList(state)) return [openListPanel(state, area, state.overlay)];
  return [centredPanel(area, "facts", factLines(state), position)];
}
