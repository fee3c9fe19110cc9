import { lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { causeOf } from "../errors.js";
import { withoutExtension } from "../formats/foreign.js";
import { formatByName, formatList } from "../formats/table.js";
import { isShapeName } from "../model/shapes.js";
import type { UnitSymbol } from "../text/units.js";
import { nameFromBytes, systemPath } from "./names.js";

/** What the user says about how files are to be read. */
export interface ReadOptions {
  /** For a file that states none. */
  unit?: UnitSymbol;
  /** Where a model's textures and buffers may be, besides its own folder. */
  allowedFolders?: readonly string[];
}

/** Where one model comes from. */
export interface Source extends ReadOptions {
  kind: "file" | "stdin" | "shape";
  /** As it would be typed. */
  path: string;
  /** The shortest name that tells it from the others. */
  name: string;
  /** Set where it is already known that nothing can be read. */
  fault?: string;
}

/** What a path leads to, or nothing. Reading it later gives the cause. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(systemPath(path));
  } catch {
    return undefined;
  }
}

export function sourceOf(path: string): Source {
  if (path === "-") return { kind: "stdin", path, name: "standard input" };
  const isShape = isShapeName(path) && !statOf(path);
  return { kind: isShape ? "shape" : "file", path, name: basename(path) || path };
}

/** A pipe or a device gives what it has only once. */
export const isStream = ({ kind, path }: Source): boolean =>
  kind === "stdin" || (kind === "file" && statOf(path)?.isFile() === false && !isFolder(path));

export const isFolder = (path: string): boolean => path !== "-" && statOf(path)?.isDirectory() === true;

/** The models that the arguments name, with each folder's in its place. */
export function sourcesOf(paths: readonly string[], isRecursive = false, options: ReadOptions = {}): Source[] {
  const sources = paths.flatMap((path) => (isFolder(path) ? sourcesIn(path, isRecursive) : [sourceOf(path)]));
  const uses = new Map<string, number>();
  for (const { name } of sources) uses.set(name, (uses.get(name) ?? 0) + 1);
  return sources.map((source) => ({
    ...source,
    ...options,
    name: uses.get(source.name) === 1 ? source.name : source.path,
  }));
}

/** A folder's model files and subfolders. Links to folders are not followed, since they may lead round in a ring. */
export function contentsOf(folder: string): Record<"files" | "folders", string[]> {
  // Hidden files include the "._part.stl" that macOS leaves on memory sticks.
  const paths = readdirSync(systemPath(folder), "buffer")
    .map(nameFromBytes)
    .filter((name) => !name.startsWith("."))
    .sort(naturalOrder())
    .map((name) => join(folder, name));
  return {
    files: paths.filter((path) => formatByName(path) && (statOf(path)?.isFile() ?? true)),
    folders: paths.filter((path) => lstatSync(systemPath(path), { throwIfNoEntry: false })?.isDirectory()),
  };
}

function sourcesIn(top: string, isRecursive: boolean): Source[] {
  const failed = (folder: string, fault: string): Source[] => [{ ...sourceOf(folder), fault }];
  let hasFolders = false;
  const walk = (folder: string): Source[] => {
    try {
      const { files, folders } = contentsOf(folder);
      hasFolders ||= folders.length > 0;
      const own = files.map((path) => ({ ...sourceOf(path), name: relative(top, path) }));
      return isRecursive ? [...own, ...folders.flatMap(walk)] : own;
    } catch (error) {
      return failed(folder, causeOf(error));
    }
  };
  const sources = walk(top);
  const hint = hasFolders && !isRecursive ? "-r looks in its subfolders too" : `durer reads ${formatList()}`;
  return sources.length > 0 ? sources : failed(top, `the folder holds no model files; ${hint}`);
}

/** part2 before part10, and part before part-2, in every locale. */
function naturalOrder(): (a: string, b: string) => number {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return (a, b) => compare(withoutExtension(a), withoutExtension(b)) || compare(a, b);
}

/** What named some sources, kept so that they can be listed again when a folder changes. */
export interface Listing {
  words: string[];
  isRecursive: boolean;
  options: ReadOptions;
}
