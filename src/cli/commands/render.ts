import { significant } from "../../base/text/numbers.js";
import { drawCaptioned } from "../../drawing/caption.js";
import { openOutput } from "../../drawing/output/files.js";
import { textureUseOf } from "../../drawing/scene.js";
import type { Source } from "../../formats/files/sources.js";
import { headingOf, subjectIn, type View } from "../../projection/view.js";
import { deliver } from "../deliver.js";
import { areSeveral, loadFigure, requireOneSource, sourcesFrom } from "../options/models.js";
import { type Destination, destinationFrom } from "../options/screen.js";
import { usualModel } from "../options/stated-camera.js";
import type { Values } from "../options/values.js";
import { blamingMatrix, viewFrom, wantedFrom, wantedOfAll } from "../options/view.js";
import { warn } from "../print.js";

export async function run(values: Values, words = values.words): Promise<void> {
  const destination = await destinationFrom(values, { mayBeFolder: true });
  const view = await viewFrom(values);
  if (view.log && view.range && view.range[0] <= 0)
    warn("--log cannot reach zero, so an end of --range that does is taken from the positive values");
  const sources = sourcesFrom(values, words.length === 0 && view.stated ? [usualModel(values)] : words);
  const many = (): Promise<typeof import("./render-many.js")> => import("./render-many.js");
  const scale = values.text("scale");
  if (destination.isFolder && scale === undefined)
    return (await many()).thumbnails(
      sources,
      await wantedOfAll(values, sources),
      view,
      destination,
      values.flag("caption"),
    );
  if (scale !== undefined) {
    const { pageToScale } = await import("../options/page-scale.js");
    return deliver(
      await pageToScale(scale, requireOneSource(values, words), wantedFrom(values), view, destination),
      destination,
    );
  }
  if (areSeveral(values, sources, words))
    return (await many()).contactSheet(sources, await wantedOfAll(values, sources), view, destination);
  await deliver(await onePicture(sources[0], view, destination, values), destination);
}

async function onePicture(
  source: Source,
  view: View,
  destination: Destination,
  values: Values,
): Promise<string | Uint8Array> {
  const { picture, finish } = await openOutput(destination.size, destination);
  const figure = await loadFigure(source, wantedFrom(values), textureUseOf(view, picture));
  const scene = blamingMatrix(values, () =>
    drawCaptioned(picture, figure, view, values.flag("caption") ? source.name : null),
  );
  const subject = subjectIn(figure, view);
  if (subject?.leftOut) warn(`the picture is fitted without ${subject.leftOut}; --whole fits everything`);
  if (scene.cut) {
    const { axis, at } = scene.cut;
    const low = figure.box.min[axis];
    const high = figure.box.max[axis];
    if (at <= low || at >= high)
      warn(
        `the cut at ${at} ${at === low || at === high ? "only touches" : "misses"} the model, which runs from ${significant(low, 9)} to ${significant(high, 9)} on that axis`,
      );
  }
  return finish(headingOf(source.name, view));
}
