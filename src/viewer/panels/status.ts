import type { Line } from "../../base/text/line.js";
import { counted, grouped, rounded, significant } from "../../base/text/numbers.js";
import { printable, shortened } from "../../base/text/text.js";
import { widthOf } from "../../base/text/width.js";
import { choiceShown, fieldChoicesOf } from "../../drawing/fields/choose-colouring.js";
import type { Scene } from "../../drawing/scene.js";
import { isSameSource } from "../../formats/files/sources.js";
import { sizeText } from "../../model/size-text.js";
import { traitsOf } from "../../projection/camera-traits.js";
import { MAIN_PROJECTIONS } from "../../projection/projections.js";
import { vanishingCount } from "../../projection/sight.js";
import { isSheet, NATURAL_DISTANCE, nameOf, styleOf, titleOf, upOf, upText } from "../../projection/view.js";
import { button } from "../../terminal/clicks.js";
import { type BarItem, bar, type Hint, projectionTabs } from "../../terminal/widgets/bars.js";
import { showsResult } from "../state/situation.js";
import { shownSourceIn, type ViewerState } from "../state/state.js";

export function statusLine(state: ViewerState, scene: Scene | null): Line {
  const { sources, figure } = state;
  const shown = shownSourceIn(state);
  const index = state.replacing ? sources.findIndex((source) => isSameSource(source, shown)) : state.index;
  const view = scene?.main.view ?? state.view;
  const name = printable((state.version === "old" && state.oldName) || shown.name);
  const place = sources.length > 1 && index >= 0 && !state.isTogether ? `${index + 1}/${sources.length}` : "";
  const spare = showsResult(state) ? [""] : [];
  const items: BarItem[] = [
    // A step's time is the end of its name.
    { forms: [name, shortened(name, 28)], rank: showsResult(state) ? 0 : 8 },
    { forms: [place, ""], rank: 2 },
    { forms: [state.version?.toUpperCase() ?? ""], rank: 1 },
    {
      forms: [...(figure ? [sizeText(figure), sizeText(figure, 4, "×"), sizeText(figure, 3, "×")] : [""]), ...spare],
      rank: 5,
    },
    { forms: [titleOf(view), titleOf(view, "short"), nameOf(view), ...spare], rank: 11 },
    ...(scene ? sceneItems(state, scene) : []),
    { forms: [activityOf(state), activityOf(state).split(";")[0], ""], rank: state.preview ? 0 : 6, right: true },
  ];
  return bar(items, state.size.columns);
}

function activityOf({ isPlaying, isFollowing, loading, figure, preview, replacing }: ViewerState): string {
  if (loading && preview) return `loading ${Math.floor(100 * loading.share)}%; this is a sample`;
  if (isFollowing && replacing && !loading) return "following; the next is unfinished";
  if (isPlaying) return "playing";
  if (loading && figure) return replacing ? "loading" : "reloading";
  return isFollowing ? "following" : "";
}

/** The status line's items about the view. On a narrow screen, those that have their usual value are dropped first. */
function sceneItems(
  { view: chosen, selection, catalogue, usualStyle }: ViewerState,
  { figure, main }: Scene,
): BarItem[] {
  const { view } = main;
  const count = vanishingCount(main.matrix);
  const inPerspective = traitsOf(view).mayConverge;
  const lostOne = inPerspective && count !== 1 + (MAIN_PROJECTIONS as readonly string[]).indexOf(nameOf(view));
  const item = (shown: boolean, rank: number, ...forms: string[]): BarItem[] =>
    shown ? [{ forms: [...forms, ""], rank }] : [];
  const yaw = rounded(view.yaw, 1);
  const pitch = rounded(view.pitch, 1);
  const all = catalogue.reduce((sum, { count, hidden }) => sum + (hidden ? 0 : count), 0);
  const shown = figure.parts.length;
  return [
    ...item(figure.warnings.length > 0, 1, counted(figure.warnings.length, "warning"), "!"),
    ...item(shown !== all, 4, `${grouped(shown)} of ${counted(all, "part")}`, `${shown}/${all} parts`),
    ...item(shown === all && all > 1, 11, counted(all, "part")),
    ...item(selection.explode > 0, 4, `explode ${selection.explode}`),
    ...item(inPerspective, lostOne || view.guides ? 4 : 15, counted(count, "vanishing point"), counted(count, "VP")),
    ...item(true, 11, `yaw ${yaw}° pitch ${pitch}°`, `${yaw}° ${pitch}°`),
    ...item(inPerspective && view.distance !== NATURAL_DISTANCE, 6, `eye depth ${significant(view.distance, 3)}`),
    ...item(view.zoom !== 1, 7, `zoom ${significant(view.zoom, 3)}`),
    ...item(chosen.layout !== "single", 7, chosen.layout),
    ...item(
      chosen.layout === "single" || chosen.style !== null,
      chosen.style ? 7 : 13,
      styleOf(figure, view, usualStyle),
    ),
    ...item(true, chosen.up ? 7 : 14, `${upText(upOf(figure, view))} up`),
  ];
}

export function tabLine(state: ViewerState, more: Hint[] = [["p", "more"]]): Line {
  const { view, size } = state;
  return projectionTabs(isSheet(view.layout) ? "" : nameOf(view), size.columns, more);
}

/** A result's fields, with the present one lit and kept in sight. A click on one presses `b` until it is shown. */
export function fieldTabs({ figure, view, size }: ViewerState): Line {
  if (!figure) return "";
  const choices = fieldChoicesOf(figure);
  const present = Math.max(0, choiceShown(figure, view));
  // A vector's components are listed only while one is shown.
  const isListed = (name: string | null, i: number): boolean =>
    i === present ||
    !choices.some(
      (other) => other !== null && /^\.[xyz]$/.test(name?.slice(other.length) ?? "") && name?.startsWith(other),
    );
  const tabs = [...choices.entries()]
    .filter(([i, name]) => isListed(name, i))
    .map(([i, name]) => ({ i, text: ` ${shortened(printable(name ?? "colours"), Math.max(8, size.columns >> 1))} ` }));
  const widthOfTabs = (some: typeof tabs): number =>
    some.reduce((sum, { text }) => sum + widthOf(text), " b".length + "…".length * 2);
  let first = 0;
  let end = tabs.length;
  while (end - first > 1 && widthOfTabs(tabs.slice(first, end)) > size.columns) {
    if (tabs[end - 1].i > present + 1 || tabs[first].i === present) end--;
    else first++;
  }
  const presses = (i: number): string[] => new Array<string>(Math.abs(i - present)).fill(i > present ? "b" : "B");
  return [
    button(" b", "bold", ["b"]),
    first > 0 ? "…" : " ",
    ...tabs.slice(first, end).map(({ i, text }) => button(text, i === present ? "reverse" : "model", presses(i))),
    end < tabs.length ? "…" : "",
  ];
}
