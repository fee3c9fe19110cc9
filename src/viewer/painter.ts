import { type Drawing, type DrawRequest, drawModel } from "../drawing/draw-model.js";
import type { Measures } from "../model/measures.js";
import type { Loaded, ModelThread } from "./model-thread.js";

/** Longer than the gap between the repeats of a held key. */
const REST_MS = 120;

/** Draws one model for the viewer: a large one coarsely while it moves, and truly, on its thread, once it rests. */
export class Painter {
  /** The true drawings that the last frame used. */
  private kept = new Map<string, Drawing>();
  private used = new Map<string, Drawing>();
  /** What the last frame had to draw coarsely. */
  private wanted = new Map<string, DrawRequest>();
  private timer: NodeJS.Timeout | undefined;
  private refining = false;
  private closed = false;
  private measures: Measures | "asked" | undefined;

  constructor(
    readonly thread: ModelThread,
    readonly loaded: Loaded,
    private readonly redraw: () => void,
  ) {}

  /** Wraps the making of a frame, to learn which drawings it needs. */
  frame<Result>(make: () => Result): Result {
    this.used = new Map();
    this.wanted = new Map();
    const result = make();
    this.kept = this.used;
    this.refineAtRest();
    return result;
  }

  draw(request: DrawRequest): Drawing {
    const { model, coarse } = this.loaded;
    const key = JSON.stringify(request);
    const known = this.kept.get(key);
    if (coarse && !known) {
      this.wanted.set(key, request);
      return drawModel(coarse, request);
    }
    const drawing = known ?? drawModel(model, request);
    this.used.set(key, drawing);
    return drawing;
  }

  measure(): Measures | null {
    if (this.measures === undefined) {
      this.measures = "asked";
      this.inBackground(async () => {
        this.measures = await this.thread.run("measure", null);
        this.redraw();
      });
    }
    return this.measures === "asked" ? null : this.measures;
  }

  /** The state has changed, so the last frame is not where the model rests, however long the next one takes. */
  keepWaiting(): void {
    clearTimeout(this.timer);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.thread.close();
  }

  /** Closing makes the work in hand fail, which is expected. Any other failure is a crash. */
  private inBackground(work: () => Promise<void>): void {
    work().catch((error) => {
      if (!this.closed) throw error;
    });
  }

  private refineAtRest(): void {
    clearTimeout(this.timer);
    if (this.wanted.size > 0 && !this.refining)
      this.timer = setTimeout(() => this.inBackground(() => this.refine()), REST_MS);
  }

  private async refine(): Promise<void> {
    this.refining = true;
    let improved = false;
    for (const [key, request] of this.wanted) {
      if (!this.wanted.has(key)) continue;
      const drawing = await this.thread.run("draw", request);
      if (!this.wanted.has(key)) continue;
      this.kept.set(key, drawing);
      improved = true;
    }
    this.refining = false;
    if (improved) this.redraw();
    else this.refineAtRest();
  }
}
