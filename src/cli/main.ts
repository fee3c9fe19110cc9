import { readFileSync } from "node:fs";
import yargs, { type Arguments, type Argv } from "yargs";
import { UsageError } from "../base/errors.js";
import { likelyWord } from "../base/text/suggestion.js";
import { withTrueNames } from "../formats/files/names.js";
import { statOf } from "../formats/files/sources.js";
import { SHAPE_NAMES } from "../model/shapes.js";
import { COMMANDS, type Command, VIEWER } from "./command-table.js";
import { inputs } from "./inputs.js";
import type { OptionTable } from "./options/tables.js";
import { Values } from "./options/values.js";
import { onOutputError, print, report } from "./print.js";

export async function main(given: string[]): Promise<void> {
  const args = withTrueNames(given).map((arg) => (arg === "--no-color" ? "--color=never" : arg));
  // The tests run one command after another in one process.
  inputs.clear();
  process.stdout.on("error", onOutputError);
  if (args[0] === "help" && !statOf("help")) args.splice(0, 1, "--help");
  // Before it runs a subcommand, yargs lays out that command's help, which takes longer than drawing a cube.
  // So the command gets a parser of its own, where it is the default.
  const at = firstWordIn(args);
  const named = COMMANDS.find(({ name }) => name === args[at]);
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const meant = named || options.includes("--follow") ? undefined : commandMeantBy(args[at]);
  if (meant)
    return report(new UsageError(`"${args[at]}" is neither a command nor a file; did you mean "durer ${meant}"?`));
  if (options.includes("--help") || options.includes("-h")) {
    const { helpOf, overview } = await import("./help.js");
    const isWhole = options.includes("--all");
    return print(`${(named || isWhole ? helpOf(named ?? VIEWER, isWhole) : overview()).join("\n")}\n`);
  }
  if (args[at] === "completion" && args.length > at + 1)
    return report(new UsageError("completion takes no arguments; it prints the script for the shell in $SHELL"));
  const parser = newParser();
  if (args[at] !== "completion") addCommand(parser, named ?? VIEWER, true, args);
  if (!named) {
    for (const command of COMMANDS) addCommand(parser, command, false, args);
    parser.completion("completion", "Print a shell completion script");
  }
  try {
    // yargs would print its version and completions through the console, which hides a failed write.
    await parser.parseAsync(named ? args.toSpliced(at, 1) : args, {}, (_error, _argv, help) => {
      if (help) print(`${help}\n`);
    });
  } catch (error) {
    report(error);
  }
  // Once all is written. A thread may still be reading, and Node would spend time freeing what the system frees anyway.
  process.stdout.write("", (error) => (error ? onOutputError(error) : process.stderr.write("", () => process.exit())));
}

const optionsOf = ({ options, shared }: Command): OptionTable => ({ ...options, ...shared });

/** The command or shape that a word is a slip for, if it is not itself one, or a file. */
function commandMeantBy(word = ""): string | undefined {
  const names = [...COMMANDS.map(({ name }) => name), "completion", "help", ...SHAPE_NAMES];
  return /^[a-z][a-z-]+$/i.test(word) && !names.includes(word) && !statOf(word) ? likelyWord(word, names) : undefined;
}

/** Where the first argument stands that is neither an option nor an option's value. */
function firstWordIn(args: string[]): number {
  if (!args[0]?.startsWith("-")) return 0;
  const options = [VIEWER, ...COMMANDS].flatMap((command) => Object.entries(optionsOf(command)));
  const valued = options.flatMap(([name, { nargs, alias }]) => (nargs ? [`--${name}`, `-${alias}`] : []));
  let at = 0;
  while (/^-./.test(args[at] ?? "") && args[at] !== "--") at += valued.includes(args[at]) ? 2 : 1;
  return at;
}

function newParser(): Argv {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  return yargs()
    .scriptName("durer")
    .locale("en")
    .parserConfiguration({
      "parse-positional-numbers": false,
      "camel-case-expansion": false,
      "dot-notation": false,
      "nargs-eats-options": true,
    })
    .version(version)
    .alias("help", "h")
    .updateStrings({ "Not enough arguments following: %s": "the option %s needs a value" })
    .fail((message, error) => {
      throw error && error.name !== "YError" ? error : new UsageError(message);
    });
}

/** The words after a command are not declared to yargs, which would drop a lone "-" from them. */
function addCommand(parser: Argv, command: Command, isDefault: boolean, args: string[]): void {
  parser.command({
    command: isDefault ? "$0" : command.name,
    describe: isDefault ? false : command.summary,
    builder: (own) =>
      own
        .options(neededFor(args, optionsOf(command)))
        .middleware((argv) => checkArguments(argv, optionsOf(command), args), true),
    handler: async (argv) => (await command.load()).run(new Values(argv, argv._.slice(isDefault ? 0 : 1).map(String))),
  });
}

/** Declaring all the options takes yargs as long as drawing a cube does. So only those in the arguments are declared, except for shell completion. */
function neededFor(args: string[], options: OptionTable): OptionTable {
  const given = args.filter((arg) => arg.startsWith("-")).join(" ");
  if (given.includes(COMPLETING)) return options;
  return Object.fromEntries(
    Object.entries(options).filter(([name, { alias = name }]) => given.includes(name) || given.includes(String(alias))),
  );
}

const COMPLETING = "get-yargs-completions";

const dashed = (option: string): string => `${option.length > 1 ? "--" : "-"}${option}`;

/** What yargs itself puts among the arguments. */
const YARGS_KEYS = ["_", "--", "$0", "version", "help", "h"];

/** It runs before yargs' own checks, whose messages take several lines and suggest nothing. */
function checkArguments(argv: Arguments, options: OptionTable, args: string[]): void {
  if (COMPLETING in argv) return;
  const known = [...YARGS_KEYS, ...Object.entries(options).flatMap(([name, { alias = [] }]) => [name, alias].flat())];
  const unknown = Object.keys(argv).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    // To yargs, a short option with its value joined on is a run of short options.
    const joined = args.find(
      (arg) =>
        /^-\w[^=]/.test(arg) &&
        arg.includes(unknown) &&
        Object.values(options).some(({ alias, nargs }) => nargs && alias === arg[1]),
    );
    if (joined) throw new UsageError(`${joined}: put a space between ${joined.slice(0, 2)} and its value`);
    const likely = likelyWord(unknown, Object.keys(options));
    throw new UsageError(`unknown option ${dashed(unknown)}; ${likely ? `did you mean --${likely}?` : "see --help"}`);
  }
  for (const [name, option] of Object.entries(options)) {
    if (option.nargs && [argv[name]].flat().includes(false))
      throw new UsageError(`unknown option --no-${name}; leave out --${name} for its default`);
    const choices = option.choices as string[] | undefined;
    const wrong =
      choices &&
      [argv[name] ?? []]
        .flat()
        .map(String)
        .find((text) => !choices.includes(text));
    if (!choices || wrong === undefined) continue;
    const likely = likelyWord(wrong, choices);
    throw new UsageError(
      `--${name}: expected one of ${choices.join(", ")}, but got "${wrong}"${likely ? `; did you mean "${likely}"?` : ""}`,
    );
  }
}
