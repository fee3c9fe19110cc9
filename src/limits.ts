import { FileError } from "./errors.js";

const MAX_FILE_BYTES = 2 ** 31;
export const MAX_TEXT_BYTES = 500e6;
export const MAX_TRIANGLES = 50e6;
/** Enough for the largest model with no vertex shared; it bounds point clouds and lines too. */
const MAX_VERTICES = 3 * MAX_TRIANGLES;
const MAX_NESTING = 1000;
export const MAX_COLUMNS = 1000;
export const MAX_ROWS = 500;
export const MAX_PIXELS_A_SIDE = 8000;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new FileError("too large: the limit is 2 GiB for a file or unpacked archive");
}

export function checkTextSize(bytes: number): void {
  if (bytes > MAX_TEXT_BYTES) throw new FileError("too large: the limit is 500 MB of text");
}

export function checkCounts(triangles: number, vertices = 0): void {
  if (triangles > MAX_TRIANGLES) throw new FileError("too many triangles: the limit is 50 million");
  if (vertices > MAX_VERTICES) throw new FileError("too many vertices: the limit is 150 million");
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new FileError("nested too deeply: the limit is 1,000 levels");
}
