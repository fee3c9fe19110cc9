import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { checkTextSize } from "../limits.js";

/** UTF-8, or what a byte-order mark says. */
export function decodeText(bytes: Uint8Array): string {
  checkTextSize(bytes.length);
  return legacyHookDecode(bytes);
}

export function lineNumberAt(text: string, position: number): number {
  let line = 1;
  for (let at = 0; at < position; at++) {
    const code = text.charCodeAt(at);
    if (code === 10 || (code === 13 && text.charCodeAt(at + 1) !== 10)) line++;
  }
  return line;
}
