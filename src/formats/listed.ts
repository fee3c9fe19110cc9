import { extensionOf } from "./foreign.js";
import { headOf, isGzip } from "./head.js";
import type { Content } from "./reader.js";
import { FORMATS, formatByName } from "./table.js";

/** A file that is judged by its start takes this much of it. */
const SNIFFED_BYTES = 1 << 12;

/** Whether a file is a model by its name. Text, NumPy and .bin files hold all sorts of things, and must also look like points. */
export function isListedModel(
  name: string,
  open: <Result>(use: (content: Content) => Result) => Result,
  hasGltfBeside: boolean,
): boolean {
  const format = formatByName(name);
  const test = format && !/^(xyz.*|pts|ptx)$/.test(extensionOf(name)) && FORMATS[format].isListed;
  // A glTF's buffer is floats too.
  if (!test || (format === "bin" && hasGltfBeside)) return Boolean(format) && !test;
  try {
    return open((content) => {
      const start = content.read(0, Math.min(content.size, SNIFFED_BYTES));
      return isGzip(start) ? false : test(headOf(start, content.size, name), content);
    });
  } catch {
    return false;
  }
}
