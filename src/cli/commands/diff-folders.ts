import { UsageError } from "../../base/errors.js";
import type { Line } from "../../base/text/line.js";
import { printable, table } from "../../base/text/text.js";
import { realPathOf } from "../../formats/files/names.js";
import { type Source, stemOf, timeText } from "../../formats/files/sources.js";
import { extensionOf } from "../../formats/foreign.js";
import { listUnder } from "../../geometry/mesh/lists.js";
import { NOTHING_KEPT } from "../../inspection/diff/ask.js";
import type { Difference } from "../../inspection/diff/difference.js";
import { withoutFilters } from "../../inspection/diff/filters.js";
import type { Asked } from "../../inspection/questions.js";
import { ANSWER_IS_NO, assembledFrom } from "../answer.js";
import { forEachFile } from "../batch/each-file.js";
import { sourcesFrom } from "../options/models.js";
import { abilitiesFrom } from "../options/screen.js";
import type { Values } from "../options/values.js";
import { printJson, printLines, report } from "../print.js";

type Pair = { old: Source | null; now: Source | null };

/** A row for each model, paired by name. */
export async function compareFolders(values: Values, asked: Asked): Promise<void> {
  if (values.text("output"))
    throw new UsageError("-o takes the picture of two models; a table of two folders has none");
  const listings = values.words.map((folder) => sourcesFrom(values, [folder]));
  for (const { path, fault } of listings.flat()) if (fault) report(new Error(`${path}: ${fault}`));
  const [olds, nows] = listings.map((sources) => sources.filter(({ fault }) => !fault));
  // Two runs may have different names, and are paired by their times.
  const areRuns = [olds, nows].every((sources) =>
    sources.every(({ step }) => step && step.series === sources[0].step?.series),
  );
  const areFrames = !areRuns && [olds, nows].every(areNumberedFrames);
  const keyOf = (source: Source): string => {
    if (areRuns && source.step) return timeText(source.step.time);
    return areFrames ? String(frameOf(source)?.number) : stemOf(source).toLowerCase();
  };
  const pairs = paired(olds, nows, keyOf);
  const placeOf = ({ old, now }: Pair): number => {
    const source = (old ?? now) as Source;
    return source.step?.time ?? frameOf(source)?.number ?? 0;
  };
  if (areRuns || areFrames) pairs.sort((a, b) => placeOf(a) - placeOf(b));
  const whole = pairs.filter((pair): pair is { old: Source; now: Source } => pair.old !== null && pair.now !== null);
  const results = await forEachFile(
    "ask",
    whole.map(({ now }) => now),
    withoutFilters(assembledFrom(values)),
    (i) => ({ ...asked, options: { ...asked.options, isOneOfMany: true }, against: whole[i].old }),
  );
  if (results.length > 0 && results.every((result) => "answer" in result && result.answer.row[0] === NOTHING_KEPT))
    throw new UsageError(`--where: nothing meets ${asked.options.where?.join(" and ")} in any of them`);
  const resultOf = new Map<Pair, (typeof results)[0]>(whole.map((pair, i) => [pair, results[i]]));
  const entries = pairs.map((pair) => {
    const result = resultOf.get(pair);
    return {
      ...pair,
      answer: result && "answer" in result ? result.answer : null,
      cause: result && "cause" in result ? result.cause : null,
    };
  });
  if (values.flag("exit-code") && entries.some(({ answer }) => !answer || answer.isNo))
    process.exitCode ||= ANSWER_IS_NO;
  if (values.flag("json")) {
    return printJson(
      entries.map(({ old, now, answer, cause }) => ({
        old: old?.path ?? null,
        new: now?.path ?? null,
        ...(answer?.json ?? { same: false }),
        ...(cause && { error: cause }),
      })),
    );
  }
  const rows = entries.map(({ old, now, answer, cause }) => [
    printable(old?.name ?? "-"),
    printable(now?.name ?? "-"),
    answer ? answer.row[0] : cause ? "not compared" : `only in ${printable(values.words[old ? 0 : 1])}`,
  ]);
  const differences = entries.map(({ answer }) => answer?.json as Difference | undefined);
  const same = differences.filter((each) => each?.same).length;
  const isOfData = differences.some((each) => each?.fields || each?.distance);
  const unsure = differences.filter((each) => each?.same && !each.fields && each.uncompared.length > 0).length;
  const count = isOfData
    ? `${same - unsure} of ${entries.length} are the same`
    : `${same} of ${entries.length} have the same shape`;
  const parting = areRuns || areFrames ? differences.findIndex((each) => each && !each.same) : -1;
  const broken = parting < 0 ? -1 : differences.findIndex((each) => each?.fields?.some(({ invalid }) => invalid > 0));
  const stepText = (i: number): string => (areRuns ? keyOf(entries[i].now as Source) : rows[i][1]);
  const [titles, ...lines] = table([["old", "new", "result"], ...rows]);
  printLines(
    [
      titles,
      ...lines.map((line, i): Line => (i === broken ? [[line, "fault"]] : i === parting ? [[line, "bold"]] : line)),
      [
        count,
        ...(parting >= 0 ? [`they first differ at ${stepText(parting)}`] : []),
        ...(broken >= 0 ? [`one first has NaN or infinity at ${stepText(broken)}`] : []),
      ].join("; "),
    ],
    abilitiesFrom(values),
  );
}

/** The last number in a file's name, and the name without it. */
function frameOf(source: Source): { pattern: string; number: number } | null {
  const [, before, digits, after] = /^(.*?)(\d+(?:\.\d+)?)(\D*)$/s.exec(stemOf(source)) ?? [];
  return digits ? { pattern: `${before}#${after}`, number: Number(digits) } : null;
}

/** Whether the files' names differ only in a number, which no two share. */
function areNumberedFrames(sources: Source[]): boolean {
  const frames = sources.map(frameOf);
  return (
    frames.length > 1 &&
    frames.every((frame) => frame && frame.pattern === frames[0]?.pattern) &&
    new Set(frames.map((frame) => frame?.number)).size === frames.length
  );
}

/**
 * By name, without the ending and in either case. Where a name has several files, those with the same ending pair off
 * first. One folder that is named twice has its formats held against each other.
 */
function paired(olds: Source[], nows: Source[], keyOf: (source: Source) => string): Pair[] {
  const named = new Map<string, [side: number, Source][]>();
  for (const [side, sources] of [olds, nows].entries())
    for (const source of sources) listUnder(named, keyOf(source), [side, source]);
  return [...named.values()].flatMap((files): Pair[] => {
    const [before, after] = [0, 1].map((wanted) =>
      files.flatMap(([side, source]) => (side === wanted ? [source] : [])),
    );
    if (before.length === 0 || after.length === 0)
      return files.map(([side, source]) => (side === 0 ? { old: source, now: null } : { old: null, now: source }));
    const isOneFolder =
      before.length > 1 && before.every((old, i) => after[i] && realPathOf(old.path) === realPathOf(after[i].path));
    if (isOneFolder) return after.slice(1).map((now) => ({ old: before[0], now }));
    const partnerOf = (own: Source, others: Source[]): Source =>
      others.find(({ path }) => extensionOf(path) === extensionOf(own.path)) ?? others[0];
    const pairs = before.map((old) => ({ old, now: partnerOf(old, after) }));
    const spare = after.filter((now) => !pairs.some((pair) => pair.now === now));
    return [...pairs, ...spare.map((now) => ({ old: partnerOf(now, before), now }))];
  });
}
