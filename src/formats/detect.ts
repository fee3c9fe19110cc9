import { FileError } from "../errors.js";
import { checkFileSize, checkTextSize, MAX_TEXT_BYTES } from "../limits.js";
import type { Format } from "../model/parts/assembly.js";
import { decodeText } from "./decode.js";
import { extensionOf, FORMAT_LIST, foreignByName, foreignByStart, refuseForeign } from "./foreign.js";
import { bufferOf, viewOf } from "./reader.js";

export type FileFormat = Exclude<Format, "built-in">;

export interface Kind {
  format: FileFormat;
  text: boolean;
}

/** How much of a file's start `detect` wants. */
export const HEAD_BYTES = 1 << 16;

const BINARY_PLY = /^[ \t]*format[ \t]+binary/im;

const EXTENSIONS = new Map<string, FileFormat>([
  ["stl", "stl"],
  ["obj", "obj"],
  ["ply", "ply"],
  ["off", "off"],
  ["gltf", "gltf"],
  ["glb", "gltf"],
  ["3mf", "3mf"],
  ["step", "step"],
  ["stp", "step"],
  ["stpz", "step"],
  ["igs", "iges"],
  ["iges", "iges"],
  ["xyz", "xyz"],
]);

export const isZip = (head: Uint8Array): boolean => bufferOf(head).toString("latin1", 0, 4) === "PK\x03\x04";
export const hasModelExtension = (name: string): boolean => EXTENSIONS.has(extensionOf(name));
export const isGzip = (head: Uint8Array): boolean => head[0] === 0x1f && head[1] === 0x8b && head[2] === 8;

/** Refuses a file that is past the limits, given only its first bytes and its size so far. */
export function checkSize(head: Uint8Array, size: number): void {
  checkFileSize(size);
  if (size <= MAX_TEXT_BYTES) return;
  const text = decodeText(head);
  if (looksLikeText(text) && !BINARY_PLY.test(text)) checkTextSize(size);
}

/** Whether a file holds a model, whatever it is called. */
export function isModelContent(head: Uint8Array, size: number): boolean {
  try {
    return isGzip(head) || Boolean(detect(head, size, ""));
  } catch {
    return false;
  }
}

/** Text may be padded with zeros at its end, but a binary STL has them within its first 84 bytes. */
function looksLikeText(text: string): boolean {
  const start = text.slice(0, 1024);
  return !/[\0-\x08\x0e-\x19]/.test(start.indexOf("\0") < 84 ? start : start.replace(/\0+$/, ""));
}

/** Tells a file's kind from its first bytes and its size, and from its name only where those leave it open. */
export function detect(start: Uint8Array, size: number, name: string): Kind {
  const head = start.subarray(0, HEAD_BYTES);
  const extension = extensionOf(name);
  const raw = bufferOf(head).toString("latin1", 0, 4096);
  const text = decodeText(head).trimStart();
  const isText = looksLikeText(text);
  const named = EXTENSIONS.get(extension);
  const stlRecords = (size - 84) / 50;
  const stlCount = head.length >= 84 ? viewOf(head).getUint32(80, true) : -1;

  if (size === 0) throw new FileError("the file is empty");
  if (size === head.length && text === "") throw new FileError("the file holds only blank space");
  if (head.every((byte) => byte === 0))
    throw new FileError("it starts with nothing but zeros; a download or copy may have failed");
  // A binary STL's header is free text, and may start like anything.
  if (stlCount === stlRecords && !isText) return { format: "stl", text: false };
  if (raw.startsWith("glTF")) return { format: "gltf", text: false };
  if (/^ply\s/i.test(text)) return { format: "ply", text: !BINARY_PLY.test(text) };
  if (text.startsWith("version https://git-lfs")) {
    throw new FileError('it is a Git LFS pointer, not the model; fetch that with "git lfs pull"');
  }
  refuseForeign(foreignByStart(isText ? text.slice(0, 4096) : raw));
  if (isZip(head) && !foreignByName(name)) return { format: "3mf", text: false };
  if (/^.{72}S *\d+\s/.test(raw.replace(/^\xef\xbb\xbf/, "")) && isText) return { format: "iges", text: true };

  const body = text.replace(/^[ \t]*#.*/gm, "").trimStart();
  if (/^[STCN4]*OFF[ \t]+BINARY/i.test(body)) return { format: "off", text: false };
  const format = isText ? textFormatOf(body) : undefined;
  if (format) return { format, text: true };
  refuseForeign(foreignByName(name));
  if (/^<(!doctype html|html)/i.test(text))
    throw new FileError("it is a web page, not a model; the download may have failed");
  if (isText && (named === "obj" || named === "off" || named === "xyz")) return { format: named, text: true };
  if (isText && !named && /^(([-+.\de]+[ \t,;]+){2,}[-+.\de]+[ \t]*[\r\n]+){3}/i.test(`${body.slice(0, 1024)}\n`)) {
    return { format: "xyz", text: true };
  }
  const nearlyStl = stlCount === 0 ? Number.isInteger(stlRecords) : stlCount > 0 && Math.abs(stlRecords - stlCount) < 2;
  if (!isText && (named === "stl" || nearlyStl || /^solid/i.test(text))) return { format: "stl", text: false };
  throw new FileError(
    `${named ? `its content is not ${extension.toUpperCase()}` : "not a model"}; durer reads ${FORMAT_LIST}`,
  );
}

function textFormatOf(body: string): FileFormat | undefined {
  if (/^(solid|facet\s)/i.test(body)) return "stl";
  if (/^[STCN4]*OFF(\s|\d|$)/i.test(body)) return "off";
  if (/^(\/\*[\s\S]*?\*\/\s*)?ISO-10303-21/i.test(body)) return "step";
  if (body.startsWith("{")) return "gltf";
  return /^[ \t]*v[nt]?[ \t]+[-+.\d\\]/im.test(body) ? "obj" : undefined;
}
