import { FileError, naming } from "../errors.js";
import { decodeText } from "../formats/decode.js";
import type { Matrix } from "../geometry/matrix.js";
import { parseMatrix } from "../projection/own-matrix.js";
import { readFile } from "./load.js";

const MAX_MATRIX_BYTES = 1 << 16;

export function loadMatrix(path: string): Promise<Matrix> {
  return naming(path, async () => {
    const bytes = await readFile(path);
    if (bytes.length > MAX_MATRIX_BYTES) throw new FileError("it is far too long for a matrix of sixteen numbers");
    return parseMatrix(decodeText(bytes));
  });
}
