import { readFileSync } from "node:fs";
import yargs, { type Argv } from "yargs";
import { UsageError } from "../errors.js";
import { withTrueNames } from "../files/names.js";
import { formatList } from "../formats/table.js";
import { SHAPE_NAMES } from "../model/shapes.js";
import { table, wrapped } from "../text/text.js";
import { COMMANDS, type Command, JOBS, VIEWER } from "./command-table.js";
import { Values } from "./options/values.js";
import { onOutputError, print, report } from "./print.js";

const MODEL_HELP = `A MODEL is an ${formatList("or")} file, a folder of them, - for standard input, or a shape: ${SHAPE_NAMES.join(", ")}.`;

const examplesOf = (examples: Command["examples"]): string =>
  ["Examples:", ...table(examples.map(([rest, effect]) => [`  durer ${rest}`, effect]))].join("\n");

/** The commands under their jobs, in place of the viewer's many options. */
function overview(): string {
  const groups = JOBS.map((job) => {
    const rows = [VIEWER, ...COMMANDS]
      .filter((command) => command.job === job)
      .map(({ name, takes, summary }) => [`  durer ${name || takes}`.padEnd(19), summary]);
    return [job, ...table(rows)].join("\n");
  });
  return ["durer: a 3D viewer for the terminal", ...groups, MODEL_HELP, examplesOf(VIEWER.examples), MORE_HELP].join(
    "\n\n",
  );
}

const MORE_HELP =
  '"durer COMMAND --help" gives its options and examples, and "durer --help --all" the viewer\'s. "durer completion" prints a script for the shell.';

export async function main(given: string[]): Promise<void> {
  const args = withTrueNames(given).map((arg) => (arg === "--no-color" ? "--color=never" : arg));
  process.stdout.on("error", onOutputError);
  // Before it runs a subcommand, yargs lays out that command's help, which takes longer than drawing a cube.
  // So the command gets a parser of its own, where it is the default.
  const at = firstWordIn(args);
  const named = COMMANDS.find(({ name }) => name === args[at]);
  if (!named && args.some((arg) => arg === "--help" || arg === "-h") && !args.includes("--all")) {
    const lines = overview()
      .split("\n")
      .flatMap((line) => (line.startsWith("  ") ? [line] : line ? wrapped(line, 80) : [""]));
    print(`${lines.join("\n")}\n`);
    return;
  }
  const parser = newParser();
  if (args[at] !== "completion") addCommand(parser, named ?? VIEWER, true);
  if (!named) {
    for (const command of COMMANDS) addCommand(parser, command, false);
    parser.completion("completion", "Print a shell completion script");
  }
  try {
    // yargs would print help through the console, which hides a failed write.
    await parser.parseAsync(named ? args.toSpliced(at, 1) : args, {}, (_error, _argv, help) => {
      if (help) print(`${help}\n`);
    });
  } catch (error) {
    report(error);
  }
  // Once all is written. A thread may still be reading, and Node would spend time freeing what the system frees anyway.
  process.stdout.write("", (error) => (error ? onOutputError(error) : process.stderr.write("", () => process.exit())));
}

/** Where the first argument stands that is neither an option nor an option's value. */
function firstWordIn(args: string[]): number {
  const options = [VIEWER, ...COMMANDS].flatMap((command) => Object.entries(command.options));
  const valued = options.flatMap(([name, { nargs, alias }]) => (nargs ? [`--${name}`, `-${alias}`] : []));
  let at = 0;
  while (/^-./.test(args[at] ?? "") && args[at] !== "--") at += valued.includes(args[at]) ? 2 : 1;
  return at;
}

function newParser(): Argv {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  // The published types are those of yargs 17.0, which lack this method.
  return (yargs() as Argv & { usageConfiguration(options: object): Argv })
    .usageConfiguration({ "hide-types": true })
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
    .strictOptions()
    .wrap(Math.min(100, process.stdout.columns || 100))
    .fail((message, error) => {
      throw error && error.name !== "YError" ? error : new UsageError(oneLine(message));
    });
}

/** The words after a command are not declared to yargs, which would drop a lone "-" from them. */
function addCommand(
  parser: Argv,
  { name, takes, summary, options, examples, load }: Command,
  isDefault: boolean,
): void {
  const usage = `${`$0 ${name}`.trim()} ${takes}\n\n${summary}.${takes.includes("MODEL") ? ` ${MODEL_HELP}` : ""}`;
  if (isDefault) parser.usage(usage);
  parser.command({
    command: isDefault ? "$0" : name,
    describe: isDefault ? false : summary,
    builder: (command) => (isDefault ? command : command.usage(usage)).options(options).epilogue(examplesOf(examples)),
    handler: async (argv) => (await load()).run(new Values(argv, argv._.slice(isDefault ? 0 : 1).map(String))),
  });
}

function oneLine(message: string): string {
  const choice = /Argument: (\S+), Given: (.*), Choices: (.*)/.exec(message);
  if (choice) return `--${choice[1]}: expected one of ${choice[3].replaceAll('"', "")}, but got ${choice[2]}`;
  const missing = /^Not enough arguments following: (\S+)/.exec(message)?.[1];
  if (missing) return `${missing.length > 1 ? "--" : "-"}${missing} needs a value`;
  return `${message.replace(/\s+/g, " ").replace("Unknown argument", "unknown option")}; see --help`;
}
