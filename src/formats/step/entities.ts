/** One `#id = TYPE(...)` of a STEP file. */
export interface Entity {
  /** A complex entity has several. */
  types: string[];
  references: number[];
  strings: string[];
}

/** A STEP file's text, made fit for OpenCascade, and its entities by id. */
export class StepText {
  /** In upper case, without comments, and with a token in place of each string that could trouble its lexer. */
  readonly plain: string;
  private readonly spans = new Map<number, [start: number, end: number]>();
  private readonly originals: string[] = [];

  constructor(text: string) {
    // An unescaped apostrophe is common in names, so a string ends only where a comma or bracket follows.
    const token =
      /'((?:[^';]+(?=[';])|;(?!\s*#\d+\s*=)|''|'(?!'|\s*(?:[,);]|\/\*)))*)'(?=\s*(?:[,);]|\/\*))|\/\*[\s\S]*?\*\/|[a-z]+/g;
    const lines = (found: string): string => "\n".repeat(found.split("\n").length - 1);
    this.plain = text
      .replace(/\r\n?/g, "\n")
      .replace(NO_ENTITY, "$$")
      .replace(token, (found, content?: string) => {
        if (content === undefined) return found[0] === "/" ? lines(found) : found.toUpperCase();
        return HARMLESS.test(content) ? found : `'~${this.originals.push(content) - 1}~'${lines(found)}`;
      });
    for (const found of this.plain.matchAll(/#([\d\n]+)\s*=[^;=]*/g)) {
      this.spans.set(Number(found[1].replaceAll("\n", "")), [found.index, found.index + found[0].length]);
    }
  }

  /** What a string in `plain`, or a name that OpenCascade gives back, stands for. */
  restored(name: string): string {
    const original = this.originals[Number(/^~(\d+)~$/.exec(name)?.[1] ?? -1)];
    return original === undefined ? name : decoded(original);
  }

  has(id: number): boolean {
    return this.spans.has(id);
  }

  entity(id: number): Entity {
    const text = this.plain.slice(...(this.spans.get(id) ?? [0, 0])).replaceAll("\n", "");
    const body = text.slice(text.indexOf("=") + 1);
    return {
      types: body.replace(/'[^']*'/g, "").match(/[A-Z][A-Z\d_]*(?=\s*\()/g) ?? [],
      references: Array.from(body.matchAll(/#(\d+)/g), (found) => Number(found[1])),
      strings: Array.from(body.matchAll(/'([^']*)'/g), (found) => this.restored(found[1])),
    };
  }

  /** The simple entities whose type matches, in the file's order. */
  ofType(type: string): [number, Entity][] {
    const found = this.plain.matchAll(new RegExp(`#(\\d+)\\s*=\\s*(?:${type})\\s*\\(`, "g"));
    return Array.from(found, ([, id]) => [Number(id), this.entity(Number(id))]);
  }
}

/** Where SolidWorks has no person to name, it refers to entity -1, as an unsigned number. The standard writes `$`. */
const NO_ENTITY = /#(?:4294967295|18446744073709551615)(?=\s*[,)])/g;

/** These stay as they are, since OpenCascade knows schemas, units and colours by such strings. */
const HARMLESS = /^[\w {}.-]*$/;

/** ISO 10303-21 spells other characters in hexadecimal. */
function decoded(text: string): string {
  const characters = (hex: string, width: number): string =>
    (hex.match(new RegExp(`.{${width}}`, "g")) ?? [])
      .map((code) => String.fromCodePoint(Math.min(0x10ffff, Number.parseInt(code, 16))))
      .join("");
  return text
    .replaceAll("\n", "")
    .replaceAll("''", "'")
    .replace(/\\X([24])\\([\dA-F]*)\\X0\\|\\X\\([\dA-F]{2})|\\S\\(.)|\\\\/gi, (_, size, wide, narrow, shifted) => {
      if (size) return characters(wide, 2 * Number(size));
      return narrow ? characters(narrow, 2) : shifted ? String.fromCharCode(shifted.charCodeAt(0) + 128) : "\\";
    });
}
