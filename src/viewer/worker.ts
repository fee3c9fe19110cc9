// A thread that loads one model, and for a large one stays to do its heavy jobs.
import { constants, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { causeOf } from "../errors.js";
import { loadSource } from "../files/load.js";
import { coarsened } from "../model/coarse.js";
import type { Model } from "../model/model.js";
import type { JobMessage, WorkerMessage, WorkerSetup } from "./model-thread.js";

const post = (message: WorkerMessage, moved: ArrayBuffer[] = []): void => parentPort?.postMessage(message, moved);

/** Posting an array would copy it twice, and all of the buffer behind it. */
function postModel(model: Model, coarse: Model | null): void {
  const arrays = Object.entries(model).flatMap(([name, value]) =>
    ArrayBuffer.isView(value) ? [[name, (value as Uint8Array).slice()] as const] : [],
  );
  post(
    { model: { ...model, ...Object.fromEntries(arrays) }, coarse },
    arrays.map(([, array]) => array.buffer),
  );
}

try {
  const { source, input } = workerData as WorkerSetup;
  const model = await loadSource(source, {
    input,
    progress: (share) => post({ share }),
    onSidecar: (sidecar) => post({ sidecar }),
  });
  const coarse = coarsened(model);
  // Only drawing and measuring need the edge tables, and for a large model those stay on this thread.
  postModel(coarse ? { ...model, twins: new Int32Array(), diagonals: new Uint8Array() } : model, coarse);
  if (coarse) {
    // So that refining gives way to the next key. Only Linux lets a thread have a priority of its own.
    if (process.platform === "linux") setPriority(constants.priority.PRIORITY_LOW);
    const { runJob } = await import("./jobs.js");
    parentPort?.on("message", ({ id, name, input: given }: JobMessage) => {
      runJob(model, name, given).then(
        (result) => post({ id, result }),
        (error) => post({ id, fault: causeOf(error) }),
      );
    });
  }
} catch (error) {
  post({ fault: causeOf(error) });
}
