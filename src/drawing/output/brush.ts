import { blueOf, greenOf, packed, redOf } from "../../base/text/colour.js";
import { distance, dot, length, type Vec3 } from "../../geometry/vector.js";

/** In place of a colour: the terminal's own. */
export const UNPAINTED = -1;
const SHIFT = 2 ** 25;
const CUBE = [0, 95, 135, 175, 215, 255];
/** What an error of tint counts for beside one of brightness, and what it costs to turn a hue by a right angle. */
const TINT_WEIGHT = 2;
const TURN_WEIGHT = 40_000;
/** A colour is grey if its tint is under this, of 255, or under this share of its brightest channel. */
const LEAST_TINT = 15;
const GREYISH = 0.2;

const meanOf = (colour: number): number => (redOf(colour) + greenOf(colour) + blueOf(colour)) / 3;
/** A colour less the grey that is as bright. */
const tintOf = (colour: number): Vec3 =>
  [redOf, greenOf, blueOf].map((channelOf) => channelOf(colour) - meanOf(colour)) as Vec3;

/** A cell's two colours in one number. */
export const painted = (fore: number, back: number): number => (fore + 1) * SHIFT + back + 1;
const foreOf = (look: number): number => Math.floor(look / SHIFT) - 1;
export const backOf = (look: number): number => look - SHIFT * Math.floor(look / SHIFT) - 1;

/** One of the 240 colours that no theme changes. */
function colourNumbered(number: number): number {
  if (number >= 232) return 0x010101 * (8 + 10 * (number - 232));
  return packed(CUBE[Math.floor((number - 16) / 36)], CUBE[Math.floor((number - 16) / 6) % 6], CUBE[(number - 16) % 6]);
}

const nearest = new Uint8Array(1 << 15);
let palette: { mean: number; own: Vec3 }[] | undefined;

function numberNearest(colour: number): number {
  const key = ((redOf(colour) >> 3) << 10) | ((greenOf(colour) >> 3) << 5) | (blueOf(colour) >> 3);
  if (nearest[key]) return nearest[key];
  const middle = (colour & 0xf8f8f8) | 0x040404;
  const tint = tintOf(middle);
  const isColoured =
    length(tint) > Math.max(LEAST_TINT, GREYISH * Math.max(redOf(middle), greenOf(middle), blueOf(middle)));
  palette ??= Array.from({ length: 256 }, (_, number) => colourNumbered(number)).map((each) => ({
    mean: meanOf(each),
    own: tintOf(each),
  }));
  const [brightness, strength] = [meanOf(middle), length(tint)];
  for (let number = 16, least = Infinity; number < 256; number++) {
    const { mean, own } = palette[number];
    const ofBrightness = 3 * (brightness - mean) ** 2;
    if (ofBrightness >= least) continue;
    // The palette has no dark colours but its greys, and a colour that is too bright is still itself.
    const turn = isColoured ? 1 - (dot(tint, own) / strength / length(own) || -1) : 0;
    const error = ofBrightness + TINT_WEIGHT * distance(tint, own) ** 2 + TURN_WEIGHT * turn;
    if (error < least) [least, nearest[key]] = [error, number];
  }
  return nearest[key];
}

/** The colour that a terminal with only 256 shows for this one. */
export const shownAmong256 = (colour: number): number => colourNumbered(numberNearest(colour));

/** Writes as few escape sequences as it can for cells in their own colours. */
export class Brush {
  private fore = "39";
  private back = "49";

  constructor(private readonly trueColor: boolean) {}

  change(look: number): string {
    const fore = foreOf(look);
    const back = backOf(look);
    // A blank needs no colour of its own.
    const wanted = [
      fore === UNPAINTED ? this.fore : `38;${this.code(fore)}`,
      back === UNPAINTED ? "49" : `48;${this.code(back)}`,
    ];
    const changes = wanted.filter((code) => code !== this.fore && code !== this.back);
    [this.fore, this.back] = wanted;
    return changes.length > 0 ? `\x1b[${changes.join(";")}m` : "";
  }

  /** Back to the terminal's own colours. */
  lift(): string {
    if (this.fore === "39" && this.back === "49") return "";
    [this.fore, this.back] = ["39", "49"];
    return "\x1b[0m";
  }

  private code(colour: number): string {
    return this.trueColor ? `2;${redOf(colour)};${greenOf(colour)};${blueOf(colour)}` : `5;${numberNearest(colour)}`;
  }
}
