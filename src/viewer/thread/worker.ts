// A thread that loads a file, and stays to do its jobs until it is given another.

import { whileWanted } from "../../base/interruption.js";
import type { Progress } from "../../base/progress.js";
import { giveWay } from "../../base/threads/priority.js";
import { serve, tell } from "../../base/threads/serve.js";
import { figureOf } from "../../drawing/figure/figure.js";
import { loadSource } from "../../formats/files/load.js";
import { stampOf, statOf } from "../../formats/files/sources.js";
import type { Model } from "../../model/model.js";
import { select } from "../../model/select.js";
import type { LoadNews } from "./host.js";
import { type JobInput, type JobName, ModelJobs, runJob } from "./model-jobs.js";
import type { ModelSetup } from "./model-thread.js";
import type { Needs } from "./needs.js";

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
  if (report !== lastReport) tell<LoadNews>({ stage, share });
  lastReport = report;
};

function showPreview(sample: Model, needs: Needs): void {
  try {
    tell<LoadNews>({ preview: figureOf(select(sample, needs)) });
  } catch {
    // A condition may keep nothing of a sample. Only the whole file can say what is wrong.
  }
}

async function load({ source, against, needs, occasion }: ModelSetup): Promise<ModelJobs> {
  const model = await loadSource(source, {
    hasAllCores: true,
    progress: (share) => progress(share < 1 ? "reading" : "finding edges", share),
    onSidecar: (sidecar) => tell<LoadNews>({ sidecar, stamp: stampOf(statOf(sidecar)) }),
    onPreview: occasion === "opening" && !against ? (sample) => showPreview(sample, needs) : undefined,
  });
  const old = against && { ...against, old: await loadSource(against.source, { hasAllCores: true }) };
  return new ModelJobs(model, old, progress);
}

let setup: ModelSetup;
let loading: Promise<ModelJobs>;

serve(async (name, given, isWanted) => {
  if (name === "load") {
    setup = given as ModelSetup;
    loading = load(setup);
    return void (await loading);
  }
  const jobs = await loading;
  const result = await whileWanted(isWanted, () => runJob(jobs, name as JobName, given as JobInput<JobName>));
  if (name === "arrange") {
    share(jobs.holders);
    // A thread never gets its priority back, and on a busy machine the next frame would starve without it.
    if (setup.occasion !== "frame") giveWay();
  }
  return result;
});
