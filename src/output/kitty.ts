import { deflateSync } from "node:zlib";
import type { Size } from "../drawing/picture.js";
import type { Pixels } from "./raster.js";

const CHUNK = 4096;

const command = (keys: string, data = ""): string => `\x1b_G${keys};${data}\x1b\\`;

/** A terminal with the protocol answers this, and shows nothing. */
export const KITTY_QUERY = command("i=31,s=1,v=1,a=q,t=d,f=24", "AAAA");
export const kittyDelete = (id: number): string => command(`a=d,d=I,i=${id},q=2`);

/** Shows pixels at the cursor, stretched over so many cells. One with an id replaces the last of that id, and lies under the text. */
export function toKitty({ width, height, pixels }: Pixels, { columns, rows }: Size, id?: number): string {
  const data = deflateSync(pixels, { level: 3 }).toString("base64");
  const keys = `a=T,f=32,o=z,q=2,s=${width},v=${height},c=${columns},r=${rows},${id === undefined ? "" : `i=${id},C=1,z=-1,`}`;
  let text = "";
  for (let at = 0; at < data.length; at += CHUNK) {
    text += command(`${at === 0 ? keys : "q=2,"}m=${at + CHUNK < data.length ? 1 : 0}`, data.slice(at, at + CHUNK));
  }
  return text;
}
