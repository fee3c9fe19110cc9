// A thread that loads one file, and stays to do its jobs.

import { parentPort, workerData } from "node:worker_threads";
import { causeOf, UsageError } from "../../errors.js";
import { loadSource } from "../../files/load.js";
import { whileWanted } from "../../interruption.js";
import { giveWay } from "../../priority.js";
import type { Progress } from "../../progress.js";
import { ModelJobs, runJob } from "./model-jobs.js";
import type { JobMessage, WorkerMessage, WorkerSetup } from "./model-thread.js";

const post = (message: WorkerMessage): void => parentPort?.postMessage(message);
/** In bytes. A smaller array is as cheap to copy as to share. */
const SMALLEST_SHARED = 1 << 16;

/** Puts shared memory in place of a surface's large arrays, so that both threads have them and neither has a copy. */
function share(holders: object[]): void {
  const copies = new Map<unknown, unknown>();
  for (const holder of holders) {
    for (const [name, value] of Object.entries(holder)) {
      if (!ArrayBuffer.isView(value) || value.byteLength < SMALLEST_SHARED || value.buffer instanceof SharedArrayBuffer)
        continue;
      if (!copies.has(value)) {
        const copy = new (value.constructor as new (buffer: SharedArrayBuffer) => Uint8Array)(
          new SharedArrayBuffer(value.byteLength),
        );
        copy.set(value as Uint8Array);
        copies.set(value, copy);
      }
      Object.assign(holder, { [name]: copies.get(value) });
    }
  }
}

let lastReport = "";
/** Only what would show differently is sent. */
const progress: Progress = (stage, share = 0) => {
  const report = `${stage} ${Math.floor(100 * share)}`;
  if (report !== lastReport) post({ stage, share });
  lastReport = report;
};

const { source, input, against } = workerData as WorkerSetup;
const loading = loadSource(source, {
  input,
  progress: (share) => progress(share < 1 ? "reading" : "finding edges", share),
  onSidecar: (sidecar) => post({ sidecar }),
}).then(
  async (assembly) =>
    new ModelJobs(assembly, against && { ...against, old: await loadSource(against.source, against) }, progress),
);
// Its failure is that of the first job.
loading.catch(() => {});

parentPort?.on("message", async ({ id, name, input: given, abandoned }: JobMessage) => {
  try {
    const jobs = await loading;
    const result = await whileWanted(
      () => !abandoned || Atomics.load(abandoned, 0) === 0,
      () => runJob(jobs, name, given),
    );
    if (name === "arrange") {
      share(jobs.holders);
      giveWay();
    }
    post({ id, result });
  } catch (error) {
    post({ id, fault: causeOf(error), isUsage: error instanceof UsageError });
  }
});
