import { once } from "../../base/memo.js";
import { costOf, costOfSlicing } from "../../drawing/detail/drawing-cost.js";
import { type Drawing, drawFigure } from "../../drawing/draw-figure.js";
import type { Copy } from "../../drawing/figure/copy.js";
import { drawnFigures, type Figure } from "../../drawing/figure/figure.js";
import { type DrawRequest, dotsPerUnitOf, showsColours } from "../../drawing/request.js";
import type { Scene } from "../../drawing/scene.js";
import { radiusOf } from "../../geometry/box.js";
import { attributeOf } from "../../geometry/mesh/attributes.js";
import type { Textures } from "../../model/textures.js";
import type { ViewerHelpers } from "../compose.js";
import { isHeavy } from "../tools/cursor-keys.js";
import { type Aim, aimOf, type RayCursor } from "../tools/ray-cursor.js";
import type { JobInput, Shown } from "./model-jobs.js";
import type { ModelThread } from "./model-thread.js";

/** One drawing may raise the measured rate by at most this factor. */
const STEEPEST_RISE = 1.15;

/** Twice the usual gap between the repeats of a held key. A true picture that is begun too soon is abandoned. */
const REST_MS = 66;
/** What the drawing of one frame may take. */
const FRAME_MS = 9;
/** Lit cells take longer to make and to send, which leaves less. */
const SHADED_FRAME_MS = 6;
/** Milliseconds for a unit of cost, until that is measured. */
const FIRST_RATE = 2e-4;
/** A zoomed level of detail serves within this factor of its own zoom. */
const ZOOM_PLAY = 2;

/** Draws one model for the viewer: as finely as there is time for while it moves, and truly, on its thread, once it rests. */
export class Painter {
  /** The true drawings that the last frame used. */
  private kept = new Map<string, Drawing>();
  private used = new Map<string, Drawing>();
  /** What the last frame had to draw coarsely. */
  private wanted = new Map<string, JobInput<"draw">>();
  private timer: NodeJS.Timeout | undefined;
  /** The true drawing that the thread is making. */
  private refining: { key: string; stopper: AbortController } | undefined;
  /** For each kind of drawing, the time that a unit of cost was measured to take. */
  private readonly rates = new Map<string, number>();
  private zoomed: { index: number; zoom: number; coarseLevels: Copy[][] } | undefined;
  private aimed: { key: string; aim: Aim | null } | undefined;
  private isAiming = false;
  private changedAt = performance.now();
  /** They are asked for once a picture in colour has its true lines. */
  private textures: Textures | "wanted" | "asked" | undefined;

  constructor(
    readonly thread: ModelThread,
    readonly shown: Shown,
    private readonly redraw: () => void,
    private readonly warn: (warnings: string[]) => void,
  ) {}

  /** Wraps the making of a frame, to learn which drawings it needs. */
  frame<Result>(make: (helpers: ViewerHelpers) => Result): Result {
    this.used = new Map();
    this.wanted = new Map();
    const result = make({
      draw: (...request) => this.draw(...request),
      aimOf: (scene, cursor) => this.aimOf(scene, cursor),
    });
    this.kept = this.used;
    if (this.refining && !this.wanted.has(this.refining.key)) this.refining.stopper.abort();
    this.refineAtRest();
    if (this.textures === "wanted" && this.wanted.size === 0) void this.fetchTextures();
    return result;
  }

  /** The state has changed, so the last frame is not where the model rests, however long the next one takes. */
  keepWaiting(): void {
    this.changedAt = performance.now();
    clearTimeout(this.timer);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.wanted.clear();
    this.refining?.stopper.abort();
  }

  private draw(figure: Figure, request: DrawRequest, panes: number): Drawing {
    const { copies, volumes } = figure;
    const index = drawnFigures(this.shown.figure).findIndex((each) => each.copies === copies);
    const key = JSON.stringify([index, request]);
    const { style, cut, frame, hasPixels } = request;
    const kind = [style, Boolean(cut), hasPixels, request.colouring?.by].join();
    if (showsColours(request) && hasTextures(copies)) this.textures ??= "wanted";
    const textures = typeof this.textures === "object" ? this.textures : figure.textures;
    const zoom = zoomOf(figure, request);
    const isNear = this.zoomed?.index === index && Math.abs(Math.log(zoom / this.zoomed.zoom)) < Math.log(ZOOM_PLAY);
    const levels = [copies, ...(isNear ? (this.zoomed?.coarseLevels ?? []) : []), ...this.shown.coarseLevels[index]];
    const dotsPerUnit = dotsPerUnitOf(request) / Math.max(1, zoom);
    const cost = (level: Copy[]): number => costOf(level, dotsPerUnit, style === "mesh" || style === "wire");
    // Shading costs by the sample, whatever is drawn.
    const ofSamples =
      style === "solid" || style === "shaded"
        ? (frame.width * frame.height * request.samples[0] * request.samples[1]) / 8
        : 0;
    const rate = this.rates.get(kind) ?? FIRST_RATE * (cut ? 2 : 1);
    const affordable = Math.max((style === "shaded" ? SHADED_FRAME_MS : FRAME_MS) / panes / rate, ofSamples);
    const level = levels.find((each) => cost(each) <= affordable) ?? levels[levels.length - 1];

    const known = this.kept.get(key);
    const started = performance.now();
    const drawing = known ?? drawFigure({ ...figure, copies: level, textures }, request);
    // The first drawings are slow only because the code is cold, so the rate may rise but slowly.
    if (!known && cost(level) > affordable / 8)
      this.rates.set(
        kind,
        Math.min(
          STEEPEST_RISE * rate,
          (rate + (performance.now() - started) / (cost(level) + ofSamples + (cut ? costOfSlicing(volumes) : 0))) / 2,
        ),
      );
    if (known || level === copies) this.used.set(key, drawing);
    else this.wanted.set(key, { index, request });
    return drawing;
  }

  private async fetchTextures(): Promise<void> {
    this.textures = "asked";
    const { textures, warnings } = await this.thread.run("texture", undefined);
    this.textures = textures;
    this.kept.clear();
    if (warnings.length > 0) this.warn(warnings);
    this.redraw();
  }

  private aimOf(scene: Scene, cursor: RayCursor): Aim | null | undefined {
    if (!isHeavy(scene.figure)) return aimOf(scene, cursor);
    const aiming = { view: scene.view, frame: scene.frame, held: scene.figure.held, cursor };
    const key = JSON.stringify({ ...aiming, held: Boolean(aiming.held) });
    if (this.aimed?.key === key) return this.aimed.aim;
    if (!this.isAiming) {
      this.isAiming = true;
      void this.thread.run("aim", aiming).then((aim) => {
        [this.aimed, this.isAiming] = [{ key, aim }, false];
        this.redraw();
      });
    }
    return undefined;
  }

  private refineAtRest(): void {
    clearTimeout(this.timer);
    // On a slow line a frame is made long after its key, and that time counts as rest.
    const wait = Math.max(0, this.changedAt + REST_MS - performance.now());
    if (this.wanted.size > 0 && !this.refining) this.timer = setTimeout(() => void this.refine(), wait);
  }

  private async refine(): Promise<void> {
    const asked = [...this.wanted];
    let improved = false;
    for (const [key, job] of asked) {
      if (!this.wanted.has(key)) continue;
      const stopper = new AbortController();
      this.refining = { key, stopper };
      const drawing = await this.thread.run("draw", job, stopper.signal).catch((error: unknown) => {
        if (!stopper.signal.aborted) throw error;
      });
      if (!drawing || !this.wanted.has(key)) continue;
      this.kept.set(key, drawing);
      improved = true;
    }
    this.refining = undefined;
    if (improved) this.redraw();
    else this.refineAtRest();
    if (improved && asked.length === 1) await this.followZoom(asked[0][1]);
  }

  private async followZoom(job: JobInput<"draw">): Promise<void> {
    const zoom = zoomOf(drawnFigures(this.shown.figure)[job.index], job.request);
    if (zoom > ZOOM_PLAY)
      this.zoomed = { index: job.index, zoom, coarseLevels: await this.thread.run("zoomedLevels", { ...job, zoom }) };
  }
}

const hasTextures = once((copies: Copy[]): boolean => copies.some(({ surface }) => attributeOf(surface, "texture")));

/** How many times larger than the frame a surface is drawn. */
const zoomOf = ({ box }: Figure, request: DrawRequest): number =>
  (2 * radiusOf(box) * dotsPerUnitOf(request)) / Math.hypot(request.frame.width, request.frame.height);
