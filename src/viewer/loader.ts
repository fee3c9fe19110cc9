import { causeOf, naming } from "../errors.js";
import { readStream } from "../files/load.js";
import type { Source } from "../files/sources.js";
import { watchForChanges } from "../files/watch.js";
import { ModelThread } from "./model-thread.js";
import { Painter } from "./painter.js";
import type { Action } from "./update.js";

const PROGRESS_MS = 200;

/** Keeps the viewer supplied with its present model: loads it, reports progress, and reloads it when it changes. */
export class Loader {
  painter: Painter | null = null;
  private pending: { thread?: ModelThread; ticker: NodeJS.Timeout } | null = null;
  private readonly watched = new Map<string, () => void>();
  /** Standard input can be read only once. */
  private input: Promise<Uint8Array> | undefined;

  constructor(
    private readonly dispatch: (action: Action) => void,
    private readonly redraw: () => void,
  ) {}

  open(source: Source): void {
    this.close();
    if (source.kind === "file" && !source.fault) this.watch(source.path, source);
    void this.load(source);
  }

  close(): void {
    this.cancel();
    this.painter?.close();
    this.painter = null;
    for (const stop of this.watched.values()) stop();
    this.watched.clear();
  }

  private watch(path: string, source: Source): void {
    if (!this.watched.has(path))
      this.watched.set(
        path,
        watchForChanges(path, () => void this.load(source)),
      );
  }

  private cancel(): void {
    clearInterval(this.pending?.ticker);
    this.pending?.thread?.close();
    this.pending = null;
  }

  private async load(source: Source): Promise<void> {
    this.cancel();
    const started = performance.now();
    let share = 0;
    const tick = (): void => this.dispatch({ loading: { share, seconds: (performance.now() - started) / 1000 } });
    const pending: NonNullable<Loader["pending"]> = { ticker: setInterval(tick, PROGRESS_MS) };
    this.pending = pending;
    try {
      const input = source.kind === "stdin" ? await this.readInput(source) : undefined;
      if (this.pending !== pending) return;
      const onProgress = (now: number): void => {
        share = now;
      };
      pending.thread = new ModelThread(
        { source, input },
        { onProgress, onSidecar: (path) => this.watch(path, source) },
      );
      const loaded = await pending.thread.loaded;
      if (this.pending !== pending) return;
      // An OBJ file that has got no further than its vertices would pass for a point cloud.
      const lostFaces =
        this.painter?.loaded.model.triangleCount &&
        loaded.model.format === "obj" &&
        loaded.model.points.length * 3 === loaded.model.positions.length;
      if (lostFaces) throw new Error(`${source.path}: it has vertices but no faces yet`);
      this.painter?.close();
      this.painter = new Painter(pending.thread, loaded, this.redraw);
      pending.thread = undefined;
      this.cancel();
      this.dispatch({ loaded: loaded.model });
    } catch (error) {
      if (this.pending !== pending) return;
      this.cancel();
      this.dispatch({ failed: causeOf(error) });
    }
  }

  private readInput({ name }: Source): Promise<Uint8Array> {
    this.input ??= naming(name, () => {
      if (process.stdin.isTTY) throw new Error("it is the terminal; pipe a model in");
      return readStream(process.stdin);
    });
    return this.input;
  }
}
