// The library's face. It loads neither blessed nor yargs.
import { frameOf, Picture, type Size } from "./drawing/picture.js";
import { drawScene, sceneOf } from "./drawing/scene.js";
import { loadSource } from "./files/load.js";
import { sourceOf } from "./files/sources.js";
import { readModel } from "./formats/read.js";
import { inMemory } from "./formats/reader.js";
import { rowsOf } from "./geometry/matrix.js";
import type { Ray } from "./geometry/ray.js";
import { length, type Vec4 } from "./geometry/vector.js";
import { MAX_COLUMNS, MAX_ROWS } from "./limits.js";
import { measure } from "./model/measures.js";
import type { Model } from "./model/model.js";
import { castRay as castAtModel, type ModelOutcome } from "./model/raycast.js";
import type { Charset } from "./output/cells.js";
import { toText } from "./output/files.js";
import { makeView, type ViewOptions } from "./projection/view.js";
import { type Facts, factsOf } from "./reports/facts.js";

export { FileError } from "./errors.js";
export type { Vec3 } from "./geometry/vector.js";
export { PROJECTION_NAMES, type ProjectionName } from "./projection/projections.js";
export type { Facts, Model, ModelOutcome, Ray };

/** The command line's view options, and the picture's size in cells: 80 by 24 unless given. */
export interface PictureOptions extends Omit<ViewOptions, "matrix">, Partial<Size> {}

export interface RenderOptions extends PictureOptions {
  charset?: Charset;
  color?: boolean;
}

/** Reads a file, a built-in shape by name, or a file's bytes. It fails with a FileError that gives the cause. */
export function loadModel(source: string | Uint8Array): Promise<Model> {
  return typeof source === "string" ? loadSource(sourceOf(source)) : readModel(inMemory(source));
}

/** What `durer info --json` gives. */
export function modelFacts(model: Model): Facts {
  return factsOf(model, measure(model));
}

/** What `durer render` prints. */
export function render(model: Model, { charset = "braille", color = false, ...options }: RenderOptions = {}): string {
  const picture = new Picture(sizeOf(options));
  drawScene(picture, sceneOf(model, makeView(options), picture.frame));
  return toText(picture, { charset, color });
}

/** The four rows that `render` draws with: [x y z 1]·M = [X Y Z W], and (X/W, Y/W) is the dot. */
export function projectionMatrix(model: Model, options: PictureOptions = {}): Vec4[] {
  return rowsOf(sceneOf(model, makeView(options), frameOf(sizeOf(options))).main.matrix);
}

/** The nearest place where a ray meets the model. */
export function castRay(model: Model, ray: Ray): ModelOutcome {
  if (!(length(ray.direction) > 0)) throw new RangeError("the ray's direction must not be zero");
  return castAtModel(model, ray);
}

function sizeOf({ columns = 80, rows = 24 }: Partial<Size>): Size {
  const within = (count: number, most: number): boolean => Number.isInteger(count) && count >= 1 && count <= most;
  if (within(columns, MAX_COLUMNS) && within(rows, MAX_ROWS)) return { columns, rows };
  throw new RangeError(`the size must be whole cells, from 1x1 to ${MAX_COLUMNS}x${MAX_ROWS}`);
}
