// A thread that loads one model, and for a large one stays to do its heavy jobs.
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
  postModel(model, coarse);
  if (coarse) {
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
