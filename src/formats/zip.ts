import { unzipSync } from "fflate";
import { causeOf, FileError } from "../errors.js";
import { checkFileSize } from "../limits.js";
import { bufferOf } from "./reader.js";

export interface ZipEntry {
  name: string;
  originalSize: number;
}

/** The entries that pass a filter, unpacked. */
export function unzip(bytes: Uint8Array, filter: (entry: ZipEntry) => boolean): Uint8Array[] {
  try {
    return Object.values(unzipSync(bytes, { filter }));
  } catch (error) {
    const cause = causeOf(error);
    if (/unknown compression/.test(cause))
      throw new FileError(`the zip archive is packed in a way that durer does not read (${cause})`);
    const hasEnd = bufferOf(bytes).includes("PK\x05\x06", -Math.min(bytes.length, 1 << 17), "latin1");
    throw new FileError(
      hasEnd
        ? `the zip archive is damaged or encrypted (${cause})`
        : `offset ${bytes.length}: the zip archive is cut short`,
    );
  }
}

/** What an archive holds, once that is known to be within the limit. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  const entries: ZipEntry[] = [];
  unzip(bytes, (entry) => entries.push(entry) < 0);
  checkFileSize(entries.reduce((sum, { originalSize }) => sum + originalSize, 0));
  return entries;
}

/** The one model file of an archive, as in a zipped STEP file. Null for a 3MF. */
export function loneModelIn(bytes: Uint8Array, isModelName: (name: string) => unknown): Uint8Array | null {
  const names = listZip(bytes).map(({ name }) => name);
  if (names.some((name) => /\.model$|_rels\/\.rels$/i.test(name))) return null;
  const models = names.filter((name) => isModelName(name) && !/(^|\/)\._/.test(name));
  if (models.length > 1) throw new FileError(`it is a zip archive of ${models.length} models; unpack it first`);
  return models.length === 0 ? null : unzip(bytes, ({ name }) => name === models[0])[0];
}
