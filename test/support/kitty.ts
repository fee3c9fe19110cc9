// xterm.js's own reader of the Kitty protocol, without the browser that it would draw in.
import addon from "@xterm/addon-image";
import xterm from "@xterm/headless";
import { vi } from "vitest";

/** The width, height and RGBA of the first picture that these bytes show. */
export async function decodeKitty(text) {
  const shown = [];
  vi.stubGlobal("ImageData", function ImageData(data, width, height) {
    shown.push({ data: data.slice(), width, height });
  });
  vi.stubGlobal("createImageBitmap", async () => ({ width: 1, height: 1, close() {} }));
  const terminal = Object.assign(new xterm.Terminal({ allowProposedApi: true }), {
    onRender: () => ({ dispose() {} }),
  });
  // The headless terminal's release has no place for such a handler yet, so the strings are handed over here.
  let handler = null;
  terminal._core._inputHandler._parser.registerApcHandler = (_, given) => (handler = given);
  new addon.ImageAddon({ sixelSupport: false, iipSupport: false }).activate(terminal);
  for (const [, command] of text.matchAll(/\x1b_G([^\x1b]*)\x1b\\/g)) {
    handler.start();
    handler.put(Uint32Array.from(Buffer.from(command)), 0, command.length);
    await handler.end(true);
  }
  vi.unstubAllGlobals();
  return shown[0];
}
