import { optionWords } from "../../base/options.js";
import type { Size } from "../../drawing/picture.js";
import { systemPath } from "../../formats/files/names.js";
import { leavesOf, type Source } from "../../formats/files/sources.js";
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

/** Unless it is given a pose, `diff` turns the picture to the changes. */
const diffWords = ({ source, options }: Against, now: Source, { projection }: View, viewWords: string[]): string[] => [
  "diff",
  ...[source, now].map(pathWord),
  ...(options.tolerance === undefined ? [] : ["--tolerance", String(options.tolerance)]),
  ...(options.asPlaced ? ["--as-placed"] : []),
  ...(viewWords.some((word) => /^--(yaw|pitch|projection)/.test(word)) ? [] : ["--projection", projection]),
];

type Against = NonNullable<ViewerSetup["against"]>;

/** The command that gives this very view: `render`, or `diff` for what differs from an older version. It leaves out defaults. */
export function renderCommand(
  source: Source,
  selection: Selection,
  view: View,
  size: Size,
  { statingWords = [], against }: Pick<ViewerSetup, "statingWords" | "against"> = {},
): string {
  const viewWords = optionWords(VIEW_OPTIONS, view);
  const files = leavesOf(source);
  const [{ unit, columns, allowedFolders = [] }] = files;
  return [
    "durer",
    ...(against ? diffWords(against, source, view, viewWords) : ["render", ...files.map(pathWord)]),
    ...(files.length > 1 ? ["--together"] : []),
    ...(columns ? ["--columns", columns.join()] : []),
    ...(unit ? ["--unit", unit] : []),
    ...allowedFolders.flatMap((folder) => ["--allow-folder", folder]),
    ...(view.stated ? statingWords : []),
    ...viewWords,
    ...optionWords(SELECTION_OPTIONS, selection),
    "--size",
    `${size.columns}x${size.rows}`,
  ]
    .map(quoted)
    .join(" ");
}
