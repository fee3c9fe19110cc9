import { optionWords } from "../../base/options.js";
import type { Size } from "../../drawing/picture.js";
import { systemPath } from "../../formats/files/names.js";
import { leavesOf, type Source } from "../../formats/files/sources.js";
import type { DiffOptions } from "../../inspection/diff/difference.js";
import { DIFF_OPTIONS } from "../../inspection/question-options.js";
import type { Selection } from "../../model/parts/selection.js";
import { SELECTION_OPTIONS } from "../../model/selection-options.js";
import type { View } from "../../projection/view.js";
import { VIEW_OPTIONS } from "../../projection/view-options.js";
import type { ViewerSetup } from "../state/state.js";

/**
 * Quotes a word for a POSIX shell. One with control characters gets the `$'...'` form, which keeps them off the
 * terminal.
 */
function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (!/[\p{Cc}\p{Cs}]/u.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  const escaped = (text: string): string =>
    [...Buffer.from(systemPath(text) as string)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  return `$'${word.replace(/[\p{Cc}\p{Cs}'\\]/gu, escaped)}'`;
}

const pathWord = ({ path }: Source): string => (path.length > 1 && path.startsWith("-") ? `./${path}` : path);

/** Unless it is given a pose, `diff` turns the picture to the changes. So for it the default projection is named too. */
const POSED_VIEW_OPTIONS = {
  ...VIEW_OPTIONS,
  projection: { ...VIEW_OPTIONS.projection, print: ({ stated, projection }: View) => !stated && projection },
};

function diffWords(options: DiffOptions): string[] {
  const rows = (Object.keys(DIFF_OPTIONS) as (keyof DiffOptions)[]).map((name) => {
    const value = options[name];
    return [name, { print: () => (typeof value === "number" ? String(value) : Boolean(value)) }];
  });
  return optionWords(Object.fromEntries(rows), options);
}

/** The command that gives this very view: `render`, or `diff` for what differs from an older version. It leaves out defaults. */
export function renderCommand(
  source: Source,
  selection: Selection,
  view: View,
  size: Size,
  { statingWords = [], against }: Pick<ViewerSetup, "statingWords" | "against"> = {},
): string {
  const files = leavesOf(source);
  const [{ unit, columns, allowedFolders = [] }] = files;
  return [
    "durer",
    ...(against ? ["diff", pathWord(against.source)] : ["render"]),
    ...files.map(pathWord),
    ...(against ? diffWords(against.options) : []),
    ...(files.length > 1 ? ["--together"] : []),
    ...(columns ? ["--columns", columns.join()] : []),
    ...(unit ? ["--unit", unit] : []),
    ...allowedFolders.flatMap((folder) => ["--allow-folder", folder]),
    ...(view.stated ? statingWords : []),
    ...optionWords(against ? POSED_VIEW_OPTIONS : VIEW_OPTIONS, view),
    ...optionWords(SELECTION_OPTIONS, selection),
    "--size",
    `${size.columns}x${size.rows}`,
  ]
    .map(quoted)
    .join(" ");
}
