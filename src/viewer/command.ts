import type { Size } from "../drawing/picture.js";
import type { Source } from "../files/sources.js";
import { AXIS_NAMES } from "../geometry/vector.js";
import { makeView, type View } from "../projection/view.js";
import { significant } from "../text/numbers.js";

const number = (value: number): string => significant(Math.abs(value) < 1e-12 ? 0 : value, 12);

/** For a POSIX shell; with control characters, in the `$'...'` form, which keeps them off the terminal. */
function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  const escaped = (text: string): string =>
    [...Buffer.from(text)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  return `$'${word.replace(/[\p{Cc}'\\]/gu, escaped)}'`;
}

/** The `render` command that gives this very view. It leaves out whatever is the default. */
export function renderCommand({ path }: Source, view: View, size: Size, matrixPath?: string): string {
  const plain = makeView({ projection: view.projection, matrix: view.matrix });
  const { yaw, pitch, distance, fit, cut } = view;
  const fitText = [
    fit.yaw === "all" ? fit.yaw : number(fit.yaw),
    number(fit.pitch),
    ...(fit.distance === distance ? [] : [number(fit.distance)]),
  ];
  const options: [string, string | false | null | undefined][] = [
    view.matrix ? ["--matrix", matrixPath] : ["-p", view.projection !== makeView().projection && view.projection],
    ["--yaw", yaw !== plain.yaw && number(yaw)],
    ["--pitch", pitch !== plain.pitch && number(pitch)],
    ["--distance", distance !== plain.distance && number(distance)],
    ["--fit", fitText.join() !== [yaw, pitch].map(number).join() && fitText.join()],
    ["--zoom", view.zoom !== 1 && number(view.zoom)],
    ["--pan", view.pan.some(Boolean) && view.pan.map(number).join()],
    ["--up", view.up],
    ["--style", view.style],
    ["--layout", view.layout !== plain.layout && view.layout],
    ["--cut", cut && `${AXIS_NAMES[cut.axis]}${cut.at === undefined ? "" : `=${cut.at}`}`],
    ["--keep", cut?.keep],
    ["--size", `${size.columns}x${size.rows}`],
  ];
  const words = options.flatMap(([name, value]) => (value ? [name, value] : []));
  const model = path.length > 1 && path.startsWith("-") ? `./${path}` : path;
  return ["durer", "render", model, ...words, ...(view.guides ? ["--guides"] : [])].map(quoted).join(" ");
}
