// Finds the models in folders and series.

import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { causeOf, OutOfReachError } from "../errors.js";
import { extensionOf, withoutExtension } from "../formats/foreign.js";
import { isListedModel } from "../formats/listed.js";
import { formatByName, formatList } from "../formats/table.js";
import { filesListedIn, timeStepsIn } from "../formats/vtk/series.js";
import { zipEntriesOf } from "../formats/zip.js";
import { modelsIn } from "../formats/zipped-models.js";
import { MAX_TEXT_BYTES } from "../limits.js";
import { significant } from "../text/numbers.js";
import { readStart, withFile } from "./content.js";
import { nameFromBytes, systemPath } from "./names.js";
import { isWithinReach } from "./sidecars.js";
import type { ReadOptions, Source } from "./sources.js";
import { isFolder, sourceOf, statOf, togetherSource } from "./sources.js";

/** The models that the arguments name, with each folder's in its place. */
export function sourcesOf(paths: readonly string[], isRecursive = false, options: ReadOptions = {}): Source[] {
  const sources = paths.flatMap((path) =>
    isFolder(path)
      ? sourcesIn(path, isRecursive, options)
      : sourcesInFile(sourceOf(path), modelsZippedIn(path), options),
  );
  const uses = new Map<string, number>();
  for (const { name } of sources) uses.set(name, (uses.get(name) ?? 0) + 1);
  return sources.map((source) => ({
    ...source,
    ...options,
    members: source.members?.map((member) => ({ ...member, ...options })),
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
    files: paths.filter(
      (path) => (isSeries(path) || isZipName(path) || formatByName(path)) && (statOf(path)?.isFile() ?? true),
    ),
    folders: paths.filter((path) => lstatSync(systemPath(path), { throwIfNoEntry: false })?.isDirectory()),
  };
}

/** Whether a path stands for several models, as a folder does. */
export const isCollection = (path: string): boolean =>
  isFolder(path) || isSeries(path) || modelsZippedIn(path).length > 1;

const isSeries = (path: string): boolean => extensionOf(path) === "pvd";

const isZipName = (path: string): boolean => /\.zip$/i.test(path);

/** The paths of the models in a zip archive, in order. There are none in one that cannot be read. */
function modelsZippedIn(path: string): string[] {
  try {
    return isZipName(path)
      ? withFile(path, (content) => modelsIn(zipEntriesOf(content)).map(({ name }) => name)).sort(naturalOrder())
      : [];
  } catch {
    return [];
  }
}

/** A series' steps, the models in a zip of several, or else the file itself. */
function sourcesInFile(
  source: Source,
  zipped: string[],
  { allowedFolders }: ReadOptions,
  isInFolder = false,
): Source[] {
  if (zipped.length > 1)
    return zipped.map((entry) => ({
      ...sourceOf(`${source.path}/${entry}`),
      name: isInFolder ? `${source.name}/${entry}` : entry,
    }));
  if (!isSeries(source.path)) return [source];
  const { path: series } = source;
  const memberAt = (written: string): Source => {
    const path = isAbsolute(written) ? written : join(dirname(series), written.replaceAll("\\", "/"));
    const isAllowed = !/^[/\\]{2}/.test(written) && isWithinReach(series, allowedFolders, path);
    return { kind: "file", path, name: basename(path), fault: isAllowed ? undefined : new OutOfReachError().message };
  };
  try {
    const steps = timeStepsIn(readStart(series, MAX_TEXT_BYTES)).map(({ time, paths }) => ({
      ...togetherSource(paths.map(memberAt)),
      name: `${source.name} t=${significant(time, 8)}`,
      series,
    }));
    return steps.length > 0 ? steps : [{ ...source, fault: "the series lists no files" }];
  } catch (error) {
    return [{ ...source, fault: causeOf(error) }];
  }
}

/** The files that a series or a parallel VTK file lists, and that are therefore not models of their own. */
function piecesOf(path: string): string[] {
  try {
    return /^p(vd|vt.)$/.test(extensionOf(path))
      ? filesListedIn(readStart(path, MAX_TEXT_BYTES)).map((piece) => resolve(dirname(path), piece))
      : [];
  } catch {
    return [];
  }
}

function sourcesIn(top: string, isRecursive: boolean, options: ReadOptions): Source[] {
  const pieces = new Set<string>();
  const failed = (folder: string, fault: string): Source[] => [{ ...sourceOf(folder), fault }];
  let hasFolders = false;
  // A zip of several models is a subfolder, and one of none is some other download.
  const isWanted = (models: number): boolean => {
    hasFolders ||= models > 1;
    return models === 1 || (models > 1 && isRecursive);
  };
  const walk = (folder: string): Source[] => {
    try {
      const { files, folders } = contentsOf(folder);
      hasFolders ||= folders.length > 0;
      for (const path of files) for (const piece of piecesOf(path)) pieces.add(piece);
      const hasGltf = files.some((path) => extensionOf(path) === "gltf");
      const own = files
        .filter(
          (path) =>
            !pieces.has(resolve(path)) &&
            (options.columns ||
              isSeries(path) ||
              isZipName(path) ||
              isListedModel(path, (use) => withFile(path, use), hasGltf)),
        )
        .flatMap((path) => {
          const zipped = modelsZippedIn(path);
          if (isZipName(path) && !isWanted(zipped.length)) return [];
          return sourcesInFile({ ...sourceOf(path), name: relative(top, path) }, zipped, options, true);
        });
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
