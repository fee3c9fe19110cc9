import { decodeText } from "./decode.js";
import { bufferOf, viewOf } from "./reader.js";

/** How much of a file's start is looked at to tell its format. */
export const HEAD_BYTES = 1 << 16;

/** The start of a file, in the forms that formats are recognised by. */
export interface Head {
  name: string;
  /** The size of the whole file, in bytes. */
  size: number;
  bytes: Uint8Array;
  /** The first 4 KB, with a character for each byte. */
  latin1: string;
  /** The bytes as text, without blank space at the start. */
  text: string;
  /** The text without its `#` comments. */
  body: string;
  isText: boolean;
}

export function headOf(start: Uint8Array, size: number, name: string): Head {
  const bytes = start.subarray(0, HEAD_BYTES);
  const text = decodeText(bytes).trimStart();
  const body = text.replace(/^[ \t]*#.*/gm, "").trimStart();
  return { name, size, bytes, latin1: bufferOf(bytes).toString("latin1", 0, 4096), text, body, isText: isText(text) };
}

/** Text may be padded with zeros at its end, but a binary STL has them within its first 84 bytes. */
function isText(text: string): boolean {
  const start = text.slice(0, 1024);
  return !/[\0-\x08\x0e-\x19]/.test(start.indexOf("\0") < 84 ? start : start.replace(/\0+$/, ""));
}

export const isZip = (start: Uint8Array): boolean => bufferOf(start).toString("latin1", 0, 4) === "PK\x03\x04";
/** NumPy's archives are zips, whose first entry is an array. */
export const isNpz = (start: Uint8Array): boolean =>
  isZip(start) &&
  start.length > 30 &&
  bufferOf(start)
    .toString("latin1", 30, 30 + viewOf(start).getUint16(26, true))
    .endsWith(".npy");

export const isGzip = (start: Uint8Array): boolean => start[0] === 0x1f && start[1] === 0x8b && start[2] === 8;
