import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { drawTile, layOutSheet } from "../drawing/contact-sheet.js";
import { showsColour } from "../drawing/scene.js";
import { naming } from "../errors.js";
import { systemPath } from "../files/names.js";
import type { Source } from "../files/sources.js";
import { writeWhole } from "../files/write.js";
import { withoutExtension } from "../formats/foreign.js";
import { openOutput } from "../output/files.js";
import type { View } from "../projection/view.js";
import { forEachFile } from "./batch.js";
import { report } from "./print.js";
import type { Destination } from "./screen-options.js";

export async function contactSheet(
  sources: Source[],
  view: View,
  destination: Destination,
): Promise<string | Uint8Array> {
  const { size, tiles } = layOutSheet(
    sources.map(({ name }) => name),
    destination.size,
  );
  const { picture, finish } = await openOutput(size, destination);
  const choice = { ...view, textured: showsColour(view, picture) };
  const results = await forEachFile("tile", sources, choice, (i) => ({
    size,
    medium: picture.medium,
    tile: tiles[i],
    view,
  }));
  for (const [i, finished] of results.entries()) {
    if ("answer" in finished) picture.add(finished.answer);
    else drawTile(picture, tiles[i], sources[i].name, finished.cause, view);
  }
  return finish(`${sources.length} models`);
}

/** A file for each model, in the subfolders that it came from. */
export async function thumbnails(
  sources: Source[],
  view: View,
  { size, path: folder = "", ...output }: Destination,
  caption: boolean,
): Promise<void> {
  const names = sources.map(({ kind, name }) =>
    kind === "stdin"
      ? "model"
      : name
          .split(/[/\\]/)
          .filter((part) => !/^\.{0,2}$/.test(part))
          .join("/"),
  );
  const stems = names.map(withoutExtension);
  const uses = new Map<string, number>();
  for (const stem of stems) uses.set(stem.toLowerCase(), (uses.get(stem.toLowerCase()) ?? 0) + 1);
  const choice = { ...view, textured: view.style === "solid" };
  await forEachFile(
    "thumbnail",
    sources,
    choice,
    () => ({ size, output, view, caption }),
    async (content, i) => {
      // part.stl and part.step keep their extensions, so that neither picture replaces the other.
      const path = join(folder, `${uses.get(stems[i].toLowerCase()) === 1 ? stems[i] : names[i]}.${output.kind}`);
      await naming(dirname(path), () => mkdirSync(systemPath(dirname(path)), { recursive: true }))
        .then(() => writeWhole(path, content, [sources[i].path]))
        .catch(report);
    },
  );
}
