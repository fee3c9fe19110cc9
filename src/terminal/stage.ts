import { type Abilities, mediumOf } from "../drawing/output/cells.js";
import { terminalTheme } from "../drawing/output/themes.js";
import { CELL_HEIGHT, CELL_WIDTH, groundOf, PLAIN_DOTS, pixelMedium } from "../drawing/picture.js";
import type { Display, Frame } from "./app.js";
import { whenPaneIsShown } from "./environment.js";
import type { Pacer, Slice } from "./pacer.js";
import { Ruler } from "./ruler.js";
import type { Screen } from "./screen.js";
import { cellOf, type Graphics, protocolFor, SIZE_QUERY, traitsFrom, withAnswer } from "./traits.js";

/** A picture in colour or pixels follows the keys only if the line carries one in this time. */
const LIVELY_MS = 200;
/** Plain dots stand in only if they take under this share of the bytes. */
const WORTH_PLAIN = 0.75;
/** Longer than the gap between the repeats of a held key. */
const REST_MS = 180;
/** Longer than a user looks at a picture between taps of a key. On a slow line, colour that came then would only be wiped. */
const SLOW_REST_MS = 1300;
/** A little over the usual gap between those repeats. */
const KEY_REPEAT_MS = 50;

/** Decides how finely each frame is shown: in Braille while things move faster than the line can follow, and else in full. */
export class Stage {
  private traits = traitsFrom(process.env);
  private ruler: Ruler | undefined;
  private wantsPixels: boolean;
  private isStale = true;
  private isMoving = false;
  private movedAt = -Infinity;
  private sentAt = -Infinity;
  private resting: NodeJS.Timeout | undefined;
  /** The bytes of the last whole picture in full, of the last in plain dots, and of the one in hand. */
  private fullBytes = 0;
  private plainBytes = 0;
  private spent = 0;
  private isFull = false;
  private wasFull = false;
  private isWhole = false;
  private isWatchingPane = false;

  constructor(
    private readonly screen: Screen,
    private readonly pacer: () => Pacer,
    private readonly options: { abilities: Abilities; graphics: Graphics },
    private readonly repaint: () => void,
  ) {
    this.wantsPixels = options.graphics !== "off";
  }

  /** False if the sequence is no answer to a question of ours. */
  hear(sequence: string): boolean {
    const traits = withAnswer(this.traits, sequence);
    if (!traits && !this.ruler?.hear(sequence)) return false;
    this.traits = traits ?? this.traits;
    this.refresh();
    return true;
  }

  /** What to ask after a resize, since the font may have changed. */
  remeasure(): string {
    if (this.ruler?.cell) this.ruler = undefined;
    return this.traits.cell ? SIZE_QUERY : "";
  }

  /** False where the terminal has no pixels. */
  togglePixels(): boolean {
    if (!protocolFor(this.options.graphics, this.traits)) return false;
    this.wantsPixels = !this.wantsPixels;
    this.refresh();
    return true;
  }

  refresh(hasMoved = false): void {
    this.isStale = true;
    if (hasMoved) {
      this.isMoving = true;
      this.movedAt = performance.now();
      clearTimeout(this.resting);
      this.resting = setTimeout(() => this.rest(), REST_MS).unref();
    }
    this.pacer().request();
  }

  slice(view: (display: Display) => Frame, budget: number): Slice {
    if (this.needsRuler && !this.ruler) {
      this.ruler = new Ruler();
      return { text: this.ruler.query, more: true };
    }
    const isMeasured = this.isWhole && !this.screen.isBusy;
    // The first plain picture also wipes the colours, so it says little of the next.
    if (isMeasured && !this.isFull && !this.wasFull) this.plainBytes = this.spent;
    const fullBytes = Math.max(this.fullBytes, this.isFull ? this.spent : 0);
    // While a key is held each frame is finished, or the screen would be strips of different poses.
    const isHeld = performance.now() - this.movedAt < KEY_REPEAT_MS;
    // A dense cloud takes nearly as many bytes without its colours, and then may as well keep them. But to bring them
    // back for its last frames would only put off the final pose.
    const savesBytes = (!this.isFull && !isHeld) || this.plainBytes < WORTH_PLAIN * fullBytes;
    const prefersPlain = this.pacer().msFor(fullBytes) > LIVELY_MS && savesBytes;
    if (
      this.isStale &&
      (!this.screen.isBusy || !isHeld || (this.isFull && prefersPlain && !this.screen.isWritingText))
    ) {
      if (this.isFull) this.fullBytes = isMeasured ? this.spent : fullBytes;
      this.wasFull = this.isFull;
      this.isFull = !(this.isMoving && prefersPlain);
      [this.isStale, this.isWhole, this.spent] = [false, this.isMoving, 0];
      const frame = view(this.display());
      this.screen.show(this.screen.canShow(frame) ? frame : view(this.display(false)), groundOf(this.traits.paper));
    }
    const text = this.screen.paint(budget);
    this.spent += Buffer.byteLength(text);
    if (text) this.sentAt = performance.now();
    return { text, more: this.screen.isBusy || this.isStale };
  }

  private get needsRuler(): boolean {
    const { sixel, cell, window, isInTmux } = this.traits;
    return this.wantsPixels && sixel && !isInTmux && !cell && !window && !this.ruler?.cell;
  }

  private rest(): void {
    // Plain lines that are still being refined put colour off, but a clock that ticks on the screen must not for ever.
    const left = Math.min(this.sentAt, this.movedAt + SLOW_REST_MS) + SLOW_REST_MS - performance.now();
    if (!this.isFull && this.pacer().msFor(this.fullBytes) > LIVELY_MS && left > 0) {
      this.resting = setTimeout(() => this.rest(), left).unref();
      return;
    }
    this.isMoving = false;
    if (!this.isFull) this.refresh();
  }

  private display(mayUsePixels = true): Display {
    const { abilities, graphics } = this.options;
    const protocol = protocolFor(graphics, this.traits);
    const display: Display = {
      charset: abilities.charset,
      medium: { ...mediumOf(abilities, groundOf(this.traits.paper)), paper: this.traits.paper },
      pixels: protocol ? (this.wantsPixels ? "on" : "off") : "none",
    };
    if (!this.isFull)
      return {
        ...display,
        medium: abilities.color || display.pixels === "on" ? { ...PLAIN_DOTS, fullest: "outline" } : PLAIN_DOTS,
      };
    if (!protocol || !mayUsePixels || !this.wantsPixels || this.needsRuler) return display;
    const cell = cellOf({ ...this.traits, cell: this.traits.cell ?? this.ruler?.cell ?? null });
    if (protocol === "kitty" && process.env.TMUX && !this.isWatchingPane) {
      this.isWatchingPane = true;
      whenPaneIsShown(process.env, () => this.wantsPixels && this.repaint());
    }
    this.screen.usePixels({
      protocol,
      cell,
      isInTmux: this.traits.isInTmux,
      theme: terminalTheme(this.traits.ink, this.traits.paper),
    });
    return {
      ...display,
      medium: pixelMedium(
        [cell[0] / CELL_WIDTH, cell[1] / CELL_HEIGHT],
        groundOf(this.traits.paper),
        display.medium.usual,
      ),
    };
  }
}
