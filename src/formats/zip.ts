// Reads single entries of a zip archive, without holding the rest of it. fflate reads only whole archives in memory.

import { constants, inflateRawSync } from "node:zlib";
import { causeOf, FileError } from "../errors.js";
import { checkFileSize } from "../limits.js";
import type { Content } from "./reader.js";
import { bufferOf, viewOf } from "./reader.js";

export interface ZipEntry {
  name: string;
  /** As unpacked, in bytes. */
  size: number;
  read(): Uint8Array;
  /** At least its first few kilobytes. */
  start(): Uint8Array;
}

const [END_BYTES, ENTRY_BYTES, LOCAL_BYTES, LONGEST_COMMENT] = [22, 46, 30, 0xffff];
const [STORED, DEFLATED] = [0, 8];
/** Stands for a number that is in a Zip64 record. */
const TOO_LARGE = 0xffffffff;
/** Deflate packs at most 1,032 to 1, so this much unpacks to 4 MB or less. */
const START_BYTES = 1 << 12;

const damaged = (cause: string): FileError => new FileError(`the zip archive is damaged: ${cause}`);

/** What an archive holds, once that is known to be within the limit. */
export function zipEntriesOf(content: Content): ZipEntry[] {
  const directory = directoryOf(content);
  const entries: ZipEntry[] = [];
  for (let at = 0; at + ENTRY_BYTES <= directory.length && directory.readUInt32LE(at) === 0x02014b50; ) {
    const [nameBytes, extraBytes, commentBytes] = [28, 30, 32].map((offset) => directory.readUInt16LE(at + offset));
    const end = at + ENTRY_BYTES + nameBytes + extraBytes;
    entries.push(entryOf(content, directory.subarray(at, end), nameBytes));
    at = end + commentBytes;
  }
  checkFileSize(entries.reduce((sum, { size }) => sum + size, 0));
  return entries;
}

function directoryOf({ size, read }: Content): Buffer {
  const tailAt = Math.max(0, size - END_BYTES - LONGEST_COMMENT);
  const tail = bufferOf(read(tailAt, size - tailAt));
  const end = tail.lastIndexOf("PK\x05\x06", -END_BYTES, "latin1");
  if (end < 0) throw new FileError(`offset ${size}: the zip archive is cut short`);
  const end64 = tail.lastIndexOf("PK\x06\x06", end, "latin1");
  const [bytes, start] =
    end64 >= 0 && end64 + 56 <= end && tail.readUInt32LE(end - 20) === 0x07064b50
      ? [40, 48].map((offset) => Number(tail.readBigUInt64LE(end64 + offset)))
      : [12, 16].map((offset) => tail.readUInt32LE(end + offset));
  if (start + bytes > size) throw damaged("its list of files lies outside it");
  return bufferOf(read(start, bytes));
}

function entryOf(content: Content, record: Buffer, nameBytes: number): ZipEntry {
  const name = nameFrom(record.subarray(ENTRY_BYTES, ENTRY_BYTES + nameBytes));
  const wide = wideNumbersIn(record.subarray(ENTRY_BYTES + nameBytes));
  const [size, packedBytes, localAt] = [24, 20, 42]
    .map((offset) => record.readUInt32LE(offset))
    .map((number) => (number === TOO_LARGE ? (wide.shift() ?? number) : number));
  const [isEncrypted, method] = [record.readUInt16LE(8) & 1, record.readUInt16LE(10)];
  const unpacked = (length: number): Uint8Array => {
    if (isEncrypted) throw new FileError(`the zip archive is encrypted, so ${name} cannot be read`);
    if (method !== STORED && method !== DEFLATED)
      throw new FileError(`the zip archive is packed in a way that durer does not read (method ${method})`);
    const local = localAt + LOCAL_BYTES <= content.size ? viewOf(content.read(localAt, LOCAL_BYTES)) : null;
    const dataAt = local ? localAt + LOCAL_BYTES + local.getUint16(26, true) + local.getUint16(28, true) : Infinity;
    if (dataAt + packedBytes > content.size) throw damaged(`${name} lies outside it`);
    const bytes = content.read(dataAt, length);
    if (method === STORED) return bytes;
    try {
      // An entry may lie about its size, and is not unpacked past what it said.
      const options =
        length < packedBytes ? { finishFlush: constants.Z_SYNC_FLUSH } : { chunkSize: size + constants.Z_MIN_CHUNK };
      return inflateRawSync(bytes, { ...options, maxOutputLength: size + 1 });
    } catch (error) {
      throw damaged(`${name}: ${causeOf(error)}`);
    }
  };
  return { name, size, read: () => unpacked(packedBytes), start: () => unpacked(Math.min(packedBytes, START_BYTES)) };
}

/** Windows writes its own separator into some archives. */
const nameFrom = (bytes: Buffer): string => bytes.toString().replaceAll("\\", "/");

function wideNumbersIn(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    const count = Math.min(extra.readUInt16LE(at + 2), extra.length - at - 4) >> 3;
    if (extra.readUInt16LE(at) === 1)
      return Array.from({ length: count }, (_, i) => Number(extra.readBigUInt64LE(at + 4 + 8 * i)));
  }
  return [];
}
