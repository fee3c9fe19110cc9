import { Worker } from "node:worker_threads";
import { causeOf, FileError, UsageError } from "../../errors.js";
import type { Source } from "../../files/sources.js";
import { isShapeName, makeShape } from "../../model/shapes.js";
import type { ViewerSetup } from "../state/state.js";
import { type JobInput, type JobName, type JobResult, ModelJobs, runJob } from "./model-jobs.js";

export interface WorkerSetup {
  source: Source;
  input?: Uint8Array;
  against?: ViewerSetup["against"] & { input?: Uint8Array };
}

export interface JobMessage {
  id: number;
  name: JobName;
  input: JobInput<JobName>;
  /** Shared. Its one number turns to 1 when the job is no longer wanted. */
  abandoned?: Int32Array;
}

export type WorkerMessage =
  | { stage: string; share: number }
  | { sidecar: string }
  | { id: number; result: unknown }
  | { id: number; fault: string; isUsage: boolean };

export interface LoadListener {
  onProgress(stage: string, share: number): void;
  onSidecar(path: string): void;
}

/** Loads a model off the main thread, where a long parse would block even Ctrl-C, and runs its jobs there. */
export class ModelThread {
  /** A built-in shape is too small to need a thread. */
  private readonly jobs: ModelJobs | undefined;
  private readonly worker: Worker | undefined;
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor(setup: WorkerSetup, listener: LoadListener) {
    const { kind, path } = setup.source;
    if (kind === "shape" && isShapeName(path) && !setup.against) {
      this.jobs = new ModelJobs(makeShape(path));
      return;
    }
    // Its output is kept apart, so that a library's chatter cannot reach the screen.
    this.worker = new Worker(new URL("./worker.cjs", import.meta.url), {
      workerData: setup,
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: 6 },
    });
    this.worker.on("error", (error) => {
      for (const { reject } of this.waiting.values()) reject(new FileError(`${path}: ${causeOf(error)}`));
    });
    this.worker.on("message", (message: WorkerMessage) => {
      if ("share" in message) listener.onProgress(message.stage, message.share);
      else if ("sidecar" in message) listener.onSidecar(message.sidecar);
      else {
        const job = this.waiting.get(message.id);
        this.waiting.delete(message.id);
        if ("result" in message) job?.resolve(message.result as never);
        else job?.reject(new (message.isUsage ? UsageError : FileError)(message.fault));
      }
    });
  }

  /** Runs a job on the thread. A job that heeds the signal fails once that is aborted. */
  run<Name extends JobName>(name: Name, input: JobInput<Name>, signal?: AbortSignal): Promise<JobResult<Name>> {
    if (this.jobs) return runJob(this.jobs, name, input);
    const id = ++this.lastId;
    const abandoned = signal && new Int32Array(new SharedArrayBuffer(4));
    signal?.addEventListener("abort", () => abandoned && Atomics.store(abandoned, 0, 1));
    this.worker?.postMessage({ id, name, input, abandoned } satisfies JobMessage);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** Stops the thread wherever it is. Its jobs never settle. */
  close(): void {
    this.waiting.clear();
    this.worker?.removeAllListeners("message");
    void this.worker?.terminate();
  }
}
