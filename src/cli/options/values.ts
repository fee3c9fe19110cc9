import type { Arguments } from "yargs";
import { refuse, UsageError } from "../../errors.js";
import { parseExpressions } from "../../text/expression.js";
import { parseNumber } from "../../text/numbers.js";

/** Turns the text of options into checked values. yargs alone would make a bad number NaN, and a repeat a list. */
export class Values {
  constructor(
    private readonly argv: Arguments,
    /** The words after the command. */
    readonly words: string[],
  ) {}

  flag(name: string): boolean {
    return this.argv[name] === true;
  }

  all(name: string): string[] {
    return [this.argv[name] ?? []].flat().map(String);
  }

  /** The last one wins, so that an alias can be overridden. */
  text(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  /** yargs has already held it against the option's choices. */
  choice<Choice extends string>(name: string): Choice | undefined {
    return this.text(name) as Choice | undefined;
  }

  /** A choice that DURER_ and its name in the environment may make, where no option does. */
  preference<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const variable = `DURER_${name.toUpperCase()}`;
    const text = this.text(name) ?? (process.env[variable] || undefined);
    if (text === undefined || choices.includes(text as Choice)) return text as Choice | undefined;
    throw new UsageError(`${variable}: expected one of ${choices.join(", ")}, but got "${text}"`);
  }

  number(name: string, [low, high] = [-Infinity, Infinity]): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const value = parseNumber(text) ?? refuse(name, text, "a number");
    return value >= low && value <= high ? value : refuse(name, text, `a number from ${low} to ${high}`);
  }

  /** Each use of an option, as a list of one of these lengths. `form` shows how to write it. */
  lists(name: string, lengths: number[], form: string): number[][] {
    return this.all(name).map((text) => {
      const numbers = parseExpressions(text);
      return numbers && lengths.includes(numbers.length) ? numbers : refuse(name, text, form);
    });
  }

  list(name: string, lengths: number[], form: string): number[] | undefined {
    return this.lists(name, lengths, form).at(-1);
  }

  /** The one word after the command, if there is one. */
  word(what: string): string | undefined {
    if (this.words.length > 1) throw new UsageError(`expected one ${what}, but got ${this.words.length}`);
    return this.words[0];
  }

  /** The same, from a list. */
  wordAmong<Choice extends string>(what: string, choices: readonly Choice[]): Choice | undefined {
    const word = this.word(what);
    if (word === undefined || choices.includes(word as Choice)) return word as Choice | undefined;
    throw new UsageError(`"${word}" is not a ${what}; choose from ${choices.join(", ")}`);
  }
}
