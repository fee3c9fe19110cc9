import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { FileError, naming } from "../errors.js";
import { checkSize, HEAD_BYTES } from "../formats/detect.js";
import { readModel } from "../formats/read.js";
import type { Model } from "../model/model.js";
import { isShapeName, makeShape } from "../model/shapes.js";
import type { Source } from "./sources.js";

const MAX_READ_BYTES = 1 << 30;

export interface LoadOptions {
  progress?(share: number): void;
  /** Told of each other file that the model is read from. */
  onSidecar?(path: string): void;
  /** Standard input's bytes, where they have been read already. */
  input?: Uint8Array;
}

/** Reads a model. Any failure is a FileError that starts with the file's name. */
export function loadSource(
  source: Source,
  { progress = () => {}, onSidecar, input }: LoadOptions = {},
): Promise<Model> {
  const { kind, path, fault } = source;
  return naming(kind === "stdin" ? source.name : path, async () => {
    if (fault) throw new FileError(fault);
    if (kind === "shape" && isShapeName(path)) return makeShape(path);
    const sidecar = (relative: string, length: number): Promise<Uint8Array> => {
      const file = resolve(dirname(path), relative);
      onSidecar?.(file);
      return readRegularFile(file, length);
    };
    const bytes = kind === "stdin" ? (input ?? (await readStream(process.stdin))) : await readFile(path);
    return readModel(bytes, path, { progress, sidecar });
  });
}

export async function readFile(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  if (!stats.isFile()) return readStream(createReadStream(path));
  checkSize(await readRegularFile(path, HEAD_BYTES), stats.size);
  return readRegularFile(path, stats.size);
}

/** Up to `limit` bytes. A device or a pipe is refused unopened, as it might never end. */
export async function readRegularFile(path: string, limit: number): Promise<Uint8Array> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new FileError("it is not a regular file");
  const bytes = new Uint8Array(Math.min(limit, stats.size));
  const file = await open(path);
  try {
    let length = 0;
    while (length < bytes.length) {
      const { bytesRead } = await file.read(bytes, length, Math.min(MAX_READ_BYTES, bytes.length - length));
      if (bytesRead === 0) break;
      length += bytesRead;
    }
    return bytes.subarray(0, length);
  } finally {
    await file.close();
  }
}

/** All of a pipe, stopping as soon as it passes a limit. */
export async function readStream(stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let head: Uint8Array | undefined;
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= HEAD_BYTES) head ??= Buffer.concat(chunks, HEAD_BYTES);
    if (head) checkSize(head, size);
  }
  return Buffer.concat(chunks);
}
