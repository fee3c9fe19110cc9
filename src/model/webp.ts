import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

interface WebpDecoder {
  instantiateWasm(imports: object, receive: (instance: object) => void): object;
  decode?(bytes: Uint8Array): { data: Uint8ClampedArray; width: number; height: number } | null;
}

declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: object };
};

let decoder: WebpDecoder | undefined;

/** libwebp's decoder, started by hand, since the package's own way fetches its code and makes the caller wait. */
function started(): WebpDecoder {
  const load = createRequire(import.meta.url);
  const module: WebpDecoder = {
    instantiateWasm(imports, receive) {
      const code = readFileSync(load.resolve("@jsquash/webp/codec/dec/webp_dec.wasm"));
      const instance = new WebAssembly.Instance(new WebAssembly.Module(code), imports);
      receive(instance);
      return instance.exports;
    },
  };
  load("@jsquash/webp/codec/dec/webp_dec.js").default(module);
  return module;
}

export function decodedWebp(
  bytes: Uint8Array,
  mostPixels: number,
): { width: number; height: number; data: Uint8Array } {
  if (pixelsIn(Buffer.from(bytes.subarray(0, 30))) > mostPixels) throw new Error("it is past the limit on pixels");
  decoder ??= started();
  const image = decoder.decode?.(bytes);
  if (!image) throw new Error("its WebP data is damaged");
  return { width: image.width, height: image.height, data: new Uint8Array(image.data) };
}

/** Extended, lossless and lossy files each state their size in their own way. */
function pixelsIn(header: Buffer): number {
  const kind = header.length < 30 ? "" : header.toString("latin1", 12, 16);
  if (kind === "VP8X") return (header.readUIntLE(24, 3) + 1) * (header.readUIntLE(27, 3) + 1);
  if (kind === "VP8L")
    return ((header.readUInt32LE(21) & 0x3fff) + 1) * (((header.readUInt32LE(21) >> 14) & 0x3fff) + 1);
  return kind ? (header.readUInt16LE(26) & 0x3fff) * (header.readUInt16LE(28) & 0x3fff) : 0;
}
