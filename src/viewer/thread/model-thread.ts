// Loading is cancelled by ending the thread. A picture or a check that is no longer wanted is ended through a shared
// flag, in `base/interruption.ts`.

import type { Source } from "../../formats/files/sources.js";
import { isShapeName, makeShape } from "../../model/shapes.js";
import type { ViewerSetup } from "../state/state.js";
import { Host, type LoadNews } from "./host.js";
import type { JobInput, JobName, JobResult } from "./model-jobs.js";
import type { Needs } from "./needs.js";

/** A model comes to an empty screen, in the place of its own last version, or in that of another frame of a series. */
export type Occasion = "opening" | "reload" | "frame";

export interface ModelSetup {
  source: Source;
  against?: ViewerSetup["against"];
  needs: Needs;
  occasion: Occasion;
}

/** V8 is slow to free shared memory, so a process that has grown past this ends its threads, which frees it at once. */
const MOST_BYTES_FOR_REUSE = 2 ** 29;

type RunJob = (name: JobName, input: unknown, signal?: AbortSignal) => Promise<unknown>;

/** Loads a model off the main thread, where a long parse would block even Ctrl-C, and runs its jobs there. */
export class ModelThread {
  private readonly host: Host | undefined;
  private readonly runJob: RunJob;
  private readonly running = new Set<{ signal?: AbortSignal }>();
  private readonly kept: Promise<unknown>[] = [];
  private state: "open" | "closing" | "closed" = "open";

  constructor(
    private readonly setup: ModelSetup,
    onNews: (news: LoadNews) => void,
  ) {
    const { kind, path } = setup.source;
    // A built-in shape is too small to need a thread.
    if (kind === "shape" && isShapeName(path) && !setup.against) {
      const opening = import("./model-jobs.js").then(({ ModelJobs, runJob }): RunJob => {
        const jobs = new ModelJobs(makeShape(path));
        return (name, input) => runJob(jobs, name, input as never);
      });
      this.runJob = async (name, input) => (await opening)(name, input);
      return;
    }
    const host = Host.spare ?? new Host(setup.occasion === "frame");
    Host.spare = undefined;
    host.guest = { path, onNews };
    this.host = host;
    this.runJob = (...job) => host.thread.run(...job);
    // Its failure is that of every job.
    host.thread.run("load", setup).catch(() => {});
  }

  /** Once this is closed, no job settles: its thread may have another model by then. */
  run<Name extends JobName>(name: Name, input: JobInput<Name>, signal?: AbortSignal): Promise<JobResult<Name>> {
    const job = { signal };
    return new Promise((resolve, reject) => {
      if (this.state === "closed") return;
      this.running.add(job);
      const running = this.runJob(name, input, signal) as Promise<JobResult<Name>>;
      const settle = (): void => {
        this.running.delete(job);
        if (this.state !== "closed") running.then(resolve, reject);
      };
      running.then(settle, settle);
    });
  }

  /** Lets a job end although the viewer has gone on to another model. */
  keepFor<Result>(job: Promise<Result>): Promise<Result> {
    this.kept.push(job);
    return job;
  }

  close(): void {
    if (this.state !== "open") return;
    this.state = "closing";
    if (this.kept.length === 0) this.release();
    else void Promise.allSettled(this.kept).then(() => this.release());
  }

  private release(): void {
    const { host } = this;
    this.state = "closed";
    if (!host) return;
    host.guest = undefined;
    const isFree = !host.hasCrashed && [...this.running].every(({ signal }) => signal?.aborted);
    if (this.setup.occasion === "frame" && isFree && !Host.spare && process.memoryUsage.rss() < MOST_BYTES_FOR_REUSE)
      Host.spare = host;
    else void host.thread.close();
  }
}
