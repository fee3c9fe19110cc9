import { Worker } from "node:worker_threads";
import { causeOf, FileError } from "../errors.js";
import type { Source } from "../files/sources.js";
import type { Model } from "../model/model.js";
import { isShapeName, makeShape } from "../model/shapes.js";
import { type JobInput, type JobName, type JobResult, runJob } from "./jobs.js";

export interface WorkerSetup {
  source: Source;
  input?: Uint8Array;
}

export interface Loaded {
  model: Model;
  /** A stand-in, for a model too large to draw between two keys. */
  coarse: Model | null;
}

export interface JobMessage {
  id: number;
  name: JobName;
  input: JobInput<JobName>;
}

/** Without an id, a fault is the load's. */
export type WorkerMessage =
  Loaded | { share: number } | { sidecar: string } | { id: number; result: unknown } | { id?: number; fault: string };

export interface LoadListener {
  onProgress(share: number): void;
  onSidecar(path: string): void;
}

const LOAD = 0;

/** Loads a model off the main thread, where a long parse would block even Ctrl-C, and runs its heavy jobs there. */
export class ModelThread {
  readonly loaded: Promise<Loaded>;
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private lastId = LOAD;

  constructor(setup: WorkerSetup, listener: LoadListener) {
    const { kind, path } = setup.source;
    if (kind === "shape" && isShapeName(path)) {
      this.loaded = Promise.resolve({ model: makeShape(path), coarse: null });
      return;
    }
    this.loaded = this.answer(LOAD);
    // Its output is kept apart, so that a library's chatter cannot reach the screen.
    this.worker = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: setup,
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: 6 },
    });
    this.worker.on("error", (error) => {
      for (const { reject } of this.waiting.values()) reject(new FileError(`${path}: ${causeOf(error)}`));
    });
    this.worker.on("message", (message: WorkerMessage) => {
      if ("share" in message) listener.onProgress(message.share);
      else if ("sidecar" in message) listener.onSidecar(message.sidecar);
      else {
        const id = ("id" in message && message.id) || LOAD;
        if ("fault" in message) this.waiting.get(id)?.reject(new FileError(message.fault));
        else this.waiting.get(id)?.resolve(("result" in message ? message.result : message) as never);
        this.waiting.delete(id);
      }
    });
  }

  async run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobResult<Name>> {
    const { model, coarse } = await this.loaded;
    if (!coarse) return runJob(model, name, input);
    this.worker?.postMessage({ id: ++this.lastId, name, input } satisfies JobMessage);
    return this.answer(this.lastId);
  }

  /** Stops the thread wherever it is. */
  close(): void {
    for (const { reject } of this.waiting.values()) reject(new Error("the model was closed"));
    this.waiting.clear();
    this.worker?.removeAllListeners("message");
    void this.worker?.terminate();
  }

  private answer<Result>(id: number): Promise<Result> {
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }
}
