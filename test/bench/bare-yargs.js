// The least that a program built on yargs can do: what `render cube` is measured against.
import yargs from "yargs";

await yargs(process.argv.slice(2))
  .command("hello", "Say hello", {}, () => console.log("hello"))
  .parseAsync();
