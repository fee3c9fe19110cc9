import { loadSource } from "../../files/load.js";
import { statOf } from "../../files/sources.js";
import { isInteractive } from "../../terminal/environment.js";
import type { ViewerSetup } from "../../viewer/state/state.js";
import { readOptionsFrom, sourcesFrom } from "../options/models.js";
import { printerFrom } from "../options/printer.js";
import { sessionOptionsFrom } from "../options/screen.js";
import { matrixFileFrom, statingWords, usualModel } from "../options/stated-camera.js";
import type { Values } from "../options/values.js";
import { viewFrom } from "../options/view.js";
import { printLines, report } from "../print.js";

export async function run(values: Values): Promise<void> {
  const words = values.words.length > 0 ? values.words : [usualModel(values)];
  if (!isInteractive()) return (await import("./render.js")).run(values, words);
  await view(values, {
    sources: sourcesFrom(values, words),
    listing: { words, isRecursive: values.flag("recursive"), options: readOptionsFrom(values) },
    view: await viewFrom(values),
    printer: printerFrom(values),
  });
}

export async function view(values: Values, setup: ViewerSetup): Promise<void> {
  const options = sessionOptionsFrom(values);
  const { sources, against } = setup;
  // This throws the reason, before the screen has flashed.
  for (const source of sources.length === 1 ? [against?.source ?? sources[0], sources[0]] : []) {
    if (source.fault || (source.kind === "file" && !statOf(source.path))) await loadSource(source);
  }
  const { runViewer } = await import("../../viewer/run.js");
  const { faults, saved } = await runViewer(
    { ...setup, matrixFile: matrixFileFrom(values), statingWords: statingWords(values) },
    options,
  );
  if (saved.length > 0) printLines(saved, options.abilities);
  for (const fault of faults) report(fault);
}
