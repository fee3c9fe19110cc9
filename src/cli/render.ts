import { drawScene, sceneOf } from "../drawing/scene.js";
import { causeOf } from "../errors.js";
import { loadSource } from "../files/load.js";
import { isFolder, type Source } from "../files/sources.js";
import { openOutput } from "../output/files.js";
import { titleOf, type View } from "../projection/view.js";
import { significant } from "../text/numbers.js";
import { deliver } from "./deliver.js";
import { eachModel, requireSources } from "./models.js";
import { warn } from "./print.js";
import { type Destination, destinationFrom } from "./screen-options.js";
import type { Values } from "./values.js";
import { blamingMatrix, viewFrom } from "./view-options.js";

export async function run(values: Values, words = values.words): Promise<void> {
  const destination = destinationFrom(values);
  const view = await viewFrom(values);
  const sources = requireSources(words);
  const isSheet = sources.length > 1 || (isFolder(words[0]) && !sources[0].fault);
  const content = await (isSheet ? contactSheet : onePicture)(sources, view, destination, values);
  await deliver(content, destination, [...sources.map(({ path }) => path), ...values.all("matrix")]);
}

async function onePicture(
  [source]: Source[],
  view: View,
  destination: Destination,
  values: Values,
): Promise<string | Uint8Array> {
  const { picture, finish } = await openOutput(destination.size, destination);
  const model = await loadSource(source);
  const scene = blamingMatrix(values, () => sceneOf(model, view, picture.frame));
  drawScene(picture, scene);
  if (scene.cut) {
    const { axis, at } = scene.cut;
    const [low, high] = [model.box.min[axis], model.box.max[axis]];
    if (at < low || at > high)
      warn(
        `the cut at ${at} misses the model, which runs from ${significant(low, 9)} to ${significant(high, 9)} on that axis`,
      );
  }
  return finish(`${source.name}, ${titleOf(view)}`);
}

async function contactSheet(
  sources: Source[],
  view: View,
  destination: Destination,
  values: Values,
): Promise<string | Uint8Array> {
  const { drawTile, layOutSheet } = await import("../drawing/contact-sheet.js");
  const { size, tiles } = layOutSheet(
    sources.map(({ name }) => name),
    destination.size,
  );
  const { picture, finish } = await openOutput(size, destination);
  for await (const [source, model] of eachModel(sources)) {
    const content = model instanceof Error ? causeOf(model.cause) : model;
    blamingMatrix(values, () => drawTile(picture, tiles[sources.indexOf(source)], source.name, content, view));
  }
  return finish(`${sources.length} models`);
}
