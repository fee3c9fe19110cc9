import { frameOf, Picture, type Size } from "../drawing/picture.js";
import { UsageError } from "../errors.js";
import type { Vec2 } from "../geometry/vector.js";
import { MAX_PIXELS_A_SIDE } from "../limits.js";
import { type Abilities, printedLines } from "./cells.js";
import { cellsOf } from "./rasterize.js";

export const FILE_KINDS = ["txt", "svg", "png"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

export interface OutputOptions extends Abilities {
  kind: FileKind;
  /** A PNG's width, and its height unless that follows from the picture. */
  pixels?: number[];
}

/** An empty picture, as fine as the output can show, and the way to turn it into that output. */
export interface Output {
  picture: Picture;
  finish(title: string): string | Uint8Array;
}

const PNG_PIXELS_PER_DOT = 8;

export function toText(picture: Picture, abilities: Abilities): string {
  return `${printedLines(cellsOf(picture, abilities.charset).lines(), abilities).join("\n")}\n`;
}

export async function openOutput(size: Size, options: OutputOptions): Promise<Output> {
  if (options.kind === "txt") {
    const picture = new Picture(size);
    return { picture, finish: () => toText(picture, options) };
  }
  if (options.kind === "svg") {
    const { SVG_DETAIL, toSvg } = await import("./svg.js");
    const picture = new Picture(size, SVG_DETAIL);
    return { picture, finish: (title) => toSvg(picture, title) };
  }
  const { toPng } = await import("./png.js");
  const { width, height } = frameOf(size);
  const usual = Math.floor(width * Math.min(PNG_PIXELS_PER_DOT, MAX_PIXELS_A_SIDE / Math.max(width, height)));
  const [across = usual, down = Math.max(1, Math.round((across * height) / width))] = options.pixels ?? [];
  if (Math.max(across, down) > MAX_PIXELS_A_SIDE)
    throw new UsageError(`--pixels: the limit is ${MAX_PIXELS_A_SIDE} a side`);
  const pixels: Vec2 = [across, down];
  const picture = new Picture(size, Math.min(across / width, down / height));
  return { picture, finish: () => toPng(picture, pixels) };
}
