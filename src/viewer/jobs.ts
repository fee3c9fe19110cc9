import { type Drawing, type DrawRequest, drawModel } from "../drawing/draw-model.js";
import type { Size } from "../drawing/picture.js";
import { drawScene, sceneOf } from "../drawing/scene.js";
import { measure } from "../model/measures.js";
import type { Model } from "../model/model.js";
import { openOutput } from "../output/files.js";
import { withoutRepeats } from "../output/rasterize.js";
import type { View } from "../projection/view.js";

/** The work that takes the true model, and for a large one is done on its thread. */
const JOBS = {
  draw(model: Model, request: DrawRequest): Drawing {
    const { layers, tones } = drawModel(model, request);
    return { layers: layers.map(withoutRepeats), tones };
  },
  measure: (model: Model, _: null) => measure(model),
  async svg(model: Model, { view, size, title }: { view: View; size: Size; title: string }): Promise<string> {
    const { picture, finish } = await openOutput(size, { kind: "svg", charset: "braille", color: false });
    drawScene(picture, sceneOf(model, view, picture.frame));
    return String(finish(title));
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export async function runJob<Name extends JobName>(
  model: Model,
  name: Name,
  input: JobInput<Name>,
): Promise<JobResult<Name>> {
  return (JOBS[name] as (model: Model, input: unknown) => unknown)(model, input) as JobResult<Name>;
}
