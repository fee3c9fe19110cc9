import { readFileSync } from "node:fs";
import yargs from "yargs";
import { UsageError } from "../errors.js";
import { COMMANDS } from "./commands.js";
import { report } from "./print.js";
import { Values } from "./values.js";

const MODEL_HELP =
  "A MODEL is an STL, OBJ, PLY, OFF, glTF, 3MF or STEP file, a folder of them, - for standard input, " +
  "or a shape: cube, house, pyramid, cylinder, sphere, torus, stairs, bracket.";

export async function main(args: string[]): Promise<void> {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has had enough, which is no failure.
    if (error.code !== "EPIPE") report(error);
    process.exit();
  });
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  const parser = yargs(args)
    .scriptName("durer")
    .locale("en")
    .parserConfiguration({ "parse-positional-numbers": false, "camel-case-expansion": false, "dot-notation": false })
    .version(version)
    .usageConfiguration({ "hide-types": true })
    .alias("help", "h")
    .completion("completion", "Print a shell completion script")
    .strictOptions()
    .wrap(Math.min(100, process.stdout.columns || 100))
    .fail((message, error) => {
      throw error && error.name !== "YError" ? error : new UsageError(oneLine(message));
    });

  for (const { name, takes, summary, options, examples, load } of COMMANDS) {
    const isDefault = name === "$0";
    // The words are not declared to yargs, which would drop a lone "-" from them.
    parser.command(
      name,
      isDefault ? "" : summary,
      (command) =>
        command
          .usage(
            `${isDefault ? "$0" : `$0 ${name}`} ${takes}\n\n${summary}.${takes.includes("MODEL") ? ` ${MODEL_HELP}` : ""}`,
          )
          .options(options)
          .example(examples.map(([rest, effect]): [string, string] => [`$0 ${rest}`, effect])),
      async (argv) => (await load()).run(new Values(argv, argv._.slice(isDefault ? 0 : 1).map(String))),
    );
  }
  try {
    await parser.parseAsync();
  } catch (error) {
    report(error);
  }
}

function oneLine(message: string): string {
  const choice = /Argument: (\S+), Given: (.*), Choices: (.*)/.exec(message);
  if (choice) return `--${choice[1]}: expected one of ${choice[3].replaceAll('"', "")}, but got ${choice[2]}`;
  const missing = /^Not enough arguments following: (\S+)/.exec(message)?.[1];
  if (missing) return `${missing.length > 1 ? "--" : "-"}${missing} needs a value`;
  return `${message.replace(/\s+/g, " ").replace("Unknown argument", "unknown option")}; see --help`;
}
