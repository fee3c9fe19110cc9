// The one file that knows blessed. It never touches the real terminal: bytes go in by `feed`, and come out as
// what the other methods return, so that the session decides when they travel.

import { EventEmitter } from "node:events";
// blessed's own index would load thirty more widgets.
import Tput from "blessed/lib/tput.js";
import Box from "blessed/lib/widgets/box.js";
import BlessedScreen, { type Key, type MouseReport } from "blessed/lib/widgets/screen.js";
import { type Look, spansOf } from "../base/text/line.js";
import { type Abilities, colourNumberOf, showable, styled } from "../drawing/output/cells.js";
import type { Ground, Size } from "../drawing/picture.js";
import type { Frame, Input, Mouse, Panel } from "./app.js";
import { BlockOverlay, type Overlay } from "./overlay.js";
import { PixelOverlay, type PixelScreen } from "./pixel-overlay.js";
import { TmuxSixelOverlay } from "./tmux-sixel-overlay.js";

const DEFAULT_COLOUR = 0x1ff;
const BOLD = 1;
const REVERSE = 8;
const DRAG_BIT = 32;
/** A Braille character in UTF-8. */
const BYTES_A_CELL = 3;
/** Text that would take more slices than this is sent row by row, so that a newer frame can replace it. */
const MOST_SLICES_AT_ONCE = 2;
/** blessed takes sideways scrolling, and a mouse's extra buttons, for the wheel. */
const isSideways = (code: number): boolean => code >= 128 || (code & 66) === 66;
/** Bracketed paste on, and the keypad back to plain characters, which blessed cannot read otherwise. */
const OUR_MODES = "\x1b[?2004h\x1b>";
const USUAL_MODES = "\x1b[?2004l";
const MOUSE_ACTIONS = {
  mousedown: "press",
  mousemove: "drag",
  mouseup: "release",
  wheelup: "wheel-up",
  wheeldown: "wheel-down",
} as const;

/** Stands in blessed's buffers for a cell that it must leave alone, or must draw again. No frame has it. */
const NOT_OURS = "\x01";
/** A terminal that knows this shows nothing of a frame until it is whole. */
const together = (text: string): string => `\x1b[?2026h${text}\x1b[?2026l`;

// blessed compiles each of some 200 capabilities at its start, and uses about ten. So each waits for its first use.
const compile = Tput.prototype._compile;
Tput.prototype._compile = function (info, name, value) {
  if (typeof value !== "string") return compile.call(this, info, name, value);
  let compiled: ReturnType<typeof compile> | undefined;
  return (parameters) => {
    compiled ??= compile.call(this, info, name, value);
    return compiled.call(this, parameters);
  };
};

class Sink extends EventEmitter {
  readonly writable = true;
  readonly isTTY = true;
  columns = 0;
  rows = 0;
  text = "";

  write(text: string): void {
    this.text += text;
  }
}

export class Screen {
  private readonly input = new EventEmitter();
  private readonly output = new Sink();
  private readonly screen: BlessedScreen;
  private boxes: Box[] = [];
  private shownPanels = "";
  private readonly blocks: Overlay;
  private pixels: PixelOverlay | TmuxSixelOverlay | undefined;
  private columns = 0;
  /** The rows whose text is still to be sent, each with about the bytes that it takes. */
  private waitingRows: { row: number; bytes: number }[] = [];
  /** Bytes that must go before the next frame. */
  private owed = "";
  /** Null where there is no colour. */
  private ground: Ground | null = null;

  constructor(
    size: Size,
    private readonly abilities: Abilities,
    onInput: (input: Input) => void,
  ) {
    Object.assign(this.output, size);
    this.blocks = new BlockOverlay(Boolean(abilities.trueColor));
    // blessed misreads modern terminfo, so it gets only its own copy of xterm's, which every terminal follows.
    Tput.ipaths = [];
    const unicode = abilities.charset === "braille";
    const { input, output } = this;
    this.screen = new BlessedScreen({
      input,
      output,
      terminal: "xterm-256color",
      forceUnicode: unicode,
      fullUnicode: unicode,
    });
    this.screen.tput.brokenACS = true;
    this.screen.program.on("keypress", (character, key) => {
      // Enter comes twice, as "enter" and as "return".
      if (key.name !== "return") onInput({ key: nameOf(character, key) });
    });
    this.screen.program.on("mouse", (report) => isSideways(codeOf(report)) || onInput({ mouse: mouseOf(report) }));
  }

  /** One escape sequence or character at a time: blessed drops whatever follows a mouse report. */
  feed(sequence: string): void {
    this.input.emit("data", Buffer.from(sequence));
  }

  enter(): string {
    this.screen.enter();
    this.screen.program.setMouse({ vt200Mouse: true, cellMotion: true, sgrMouse: true }, true);
    return this.taken() + OUR_MODES;
  }

  leave(): string {
    this.screen.program.disableMouse();
    this.screen.leave();
    return this.wiped() + USUAL_MODES + this.taken();
  }

  /** Clears the screen, so the next frame is whole. */
  resize(size: Size): void {
    Object.assign(this.output, size);
    this.showPanels([]);
    // The scrolling region that blessed set is still that of the old size.
    this.output.write(`${this.wiped()}\x1b[r`);
    this.output.emit("resize");
  }

  /** Whether some of the last frame is still to be painted. */
  get isBusy(): boolean {
    return this.isWritingText || this.blocks.isBusy || Boolean(this.pixels?.isBusy);
  }

  get isWritingText(): boolean {
    return this.waitingRows.length > 0;
  }

  usePixels(screen: PixelScreen): void {
    if (JSON.stringify(screen) === JSON.stringify(this.pixels?.screen)) return;
    this.owed += this.pixels?.wipe() ?? "";
    this.pixels =
      screen.isInTmux && screen.protocol === "sixel" ? new TmuxSixelOverlay(screen) : new PixelOverlay(screen);
  }

  /** tmux drops a Sixel that any text is written over, so a frame with a panel on its picture must be drawn in cells. */
  canShow({ image, panels }: Frame): boolean {
    return !(
      this.pixels instanceof TmuxSixelOverlay &&
      image &&
      panels.some(({ column }) => column < image.picture.size.columns)
    );
  }

  /** Takes a frame in hand, for `paint`. */
  show(frame: Frame, ground: Ground): void {
    this.ground = this.abilities.color ? ground : null;
    const { cells, panels } = frame;
    this.showPanels(panels);
    const { columns, rows } = cells.size;
    // So that no panel's border lies on half of a wide character.
    for (const panel of panels)
      cells.writeLines(panel.column, panel.row, new Array<string>(panel.rows).fill(" ".repeat(panel.columns)));
    const claimed = new Uint8Array(columns * rows);
    this.columns = columns;
    this.blocks.take(frame, claimed);
    this.pixels?.take(frame, claimed);
    // Straight into blessed's buffer: its own `setContent` would take longer than drawing the model.
    this.waitingRows = [];
    const { looks, glyphs } = cells;
    const plain = this.attributeOf("model");
    for (const [row, line] of this.screen.lines.slice(0, rows).entries()) {
      let bytes = 0;
      const drawnLine = this.screen.olines[row];
      for (let column = 0, end = Math.min(columns, line.length); column < end; column++) {
        const at = row * columns + column;
        const cell = line[column];
        const drawn = drawnLine[column];
        const look = claimed[at] ? "model" : looks[at];
        cell[0] = look === "model" ? plain : this.attributeOf(look);
        cell[1] = claimed[at] ? NOT_OURS : glyphs[at];
        if (claimed[at]) {
          drawn[0] = plain;
          drawn[1] = NOT_OURS;
        } else if (drawn[0] !== cell[0] || drawn[1] !== cell[1]) bytes += BYTES_A_CELL;
      }
      if (bytes > 0) this.waitingRows.push({ row, bytes });
    }
  }

  /** About so many bytes of the text that has changed, and of the colours and pixels. */
  paint(budget: number): string {
    const damaged: number[] = [];
    // What blessed has queued, such as clearing the screen, must come first.
    const before = this.taken() + this.owed;
    const overlaid = this.blocks.slice(budget, damaged) + (this.pixels?.slice(budget, damaged) ?? "");
    this.owed = "";
    for (const at of damaged) {
      const row = Math.floor(at / this.columns);
      this.screen.olines[row][at % this.columns][1] = NOT_OURS;
      this.screen.lines[row].dirty = true;
    }
    this.releaseRows(budget);
    this.screen.render();
    const text = tightened(this.taken());
    return before + (overlaid ? together(overlaid + text) : text);
  }

  /** Text goes all at once, so that it does not tear, unless it would hold the line for several slices. */
  private releaseRows(budget: number): void {
    const total = this.waitingRows.reduce((sum, { bytes }) => sum + bytes, 0);
    for (let room = total > MOST_SLICES_AT_ONCE * budget ? budget : Infinity; room > 0 && this.isWritingText; ) {
      const [{ row, bytes }] = this.waitingRows.splice(0, 1);
      this.screen.lines[row].dirty = true;
      room -= bytes;
    }
  }

  private wiped(): string {
    this.waitingRows = [];
    return this.blocks.wipe() + (this.pixels?.wipe() ?? "");
  }

  private showPanels(panels: Panel[]): void {
    const wanted = JSON.stringify([panels, this.ground]);
    if (wanted === this.shownPanels) return;
    this.shownPanels = wanted;
    for (const box of this.boxes) box.destroy();
    const { charset } = this.abilities;
    this.boxes = panels.map(
      ({ column, row, columns, rows, title, lines }) =>
        new Box({
          parent: this.screen,
          left: column,
          top: row,
          width: columns,
          height: rows,
          border: "line",
          label: ` ${showable(title, charset)} `,
          wrap: false,
          content: lines
            .map((line) =>
              spansOf(line)
                .map(([text, look]) => styled(showable(text, charset), look, this.ground))
                .join(""),
            )
            .join("\n"),
        }),
    );
  }

  private attributeOf(look: Look): number {
    const flags = look === "bold" ? BOLD : look === "reverse" ? REVERSE : 0;
    const colour = colourNumberOf(look, this.ground);
    return (flags << 18) | ((colour ?? DEFAULT_COLOUR) << 9) | DEFAULT_COLOUR;
  }

  private taken(): string {
    this.screen.program.flush();
    const { text } = this.output;
    this.output.text = "";
    return text;
  }
}

/** Saves a slow line's bytes: blessed goes to the start of each row before it goes where it wants to be. */
function tightened(text: string): string {
  return text
    .replace(/\x1b\[(\d+);1H\x1b\[(\d+)C/g, (_, row, skipped) => `\x1b[${row};${Number(skipped) + 1}H`)
    .replace(/\x1b\[\d+;1H(?=\x1b\[\d+;\d+H)/g, "")
    .replaceAll("\x1b[1C", "\x1b[C");
}

function nameOf(character: string | undefined, key: Key): string {
  if (character && /^[^\0- \x7f]$/u.test(character)) return character;
  return key.name === "linefeed" ? "enter" : key.full;
}

/** The old kind of report, which GNU screen sends, has the code of a space added to its button. */
const codeOf = ({ raw }: MouseReport): number => (String(raw[3]).startsWith("\x1b[M") ? raw[0] - 32 : raw[0]);

function mouseOf(report: MouseReport): Mouse {
  const { action, button, shift, x, y } = report;
  const dragging = action === "mousedown" && (codeOf(report) & DRAG_BIT) !== 0;
  return {
    action: dragging ? "drag" : MOUSE_ACTIONS[action],
    column: x,
    row: y,
    modified: shift || button === "right" || button === "middle",
  };
}
