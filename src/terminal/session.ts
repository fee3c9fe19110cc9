import { openSync } from "node:fs";
import { constants } from "node:os";
import { isatty, ReadStream } from "node:tty";
import { causeOf, FileError } from "../base/errors.js";
import { putKeysFirst } from "../base/threads/priority.js";
import type { Abilities } from "../drawing/output/cells.js";
import type { Size } from "../drawing/picture.js";
import type { App, Display, Frame, Input, Mouse, Screened } from "./app.js";
import { keysAt } from "./clicks.js";
import { hidesTheLine, terminalSize } from "./environment.js";
import { Glider } from "./glider.js";
import { InputSplitter } from "./input.js";
import { FULL_RATE, MODEST_RATE, Pacer, type Slice } from "./pacer.js";
import { Screen } from "./screen.js";
import { Stage } from "./stage.js";
import { type Graphics, traitsQuery } from "./traits.js";

export interface SessionOptions {
  abilities: Abilities;
  graphics: Graphics;
  /** The most of the terminal to use. */
  size?: Size;
  fps?: number;
}

/** Each signal of this system that would end the process, and that Node says is safe to catch. */
const FATAL_SIGNALS = "HUP INT QUIT TERM USR2 ALRM VTALRM PROF XCPU IO PWR STKFLT SYS TRAP ABRT BREAK"
  .split(" ")
  .map((name) => `SIG${name}` as NodeJS.Signals)
  .filter((signal) => signal in constants.signals);
const ON_WINDOWS = process.platform === "win32";
const NO_JOB_CONTROL_MS = 300;

/** Runs an app on the terminal, and gives the terminal back however that ends. */
export class Session<State extends Screened> {
  state: State;
  /** Settles once the terminal is restored. It fails if the app crashed. */
  readonly finished: Promise<State>;
  /** Told of every new state. */
  onChange: (state: State) => void = () => {};

  private readonly keyboard = openKeyboard();
  private readonly screen: Screen;
  private readonly pacer: Pacer;
  private readonly stage: Stage;
  private readonly glider = new Glider<State>(() => this.stage.refresh(true));
  private readonly mayGlide = process.env.DURER_MOTION !== "off" && !hidesTheLine(process.env);
  /** The last that was drawn, which is what a click is aimed at. */
  private frame: Frame | undefined;
  private phase: "shown" | "leaving" | "paused" | "over" = "paused";
  private hasHadInput = false;
  private onReply: () => void = () => {};
  private settle: (failure?: unknown) => void = () => {};

  constructor(
    private readonly app: App<State>,
    private readonly options: SessionOptions,
  ) {
    this.state = app.start(this.usableSize());
    this.screen = new Screen(terminalSize(), options.abilities, (input) => this.handle(input));
    const chosen = options.fps === undefined ? undefined : { ...FULL_RATE, fps: options.fps };
    const rate = chosen ?? (hidesTheLine(process.env) ? MODEST_RATE : FULL_RATE);
    this.stage = new Stage(
      this.screen,
      () => this.pacer,
      options,
      () => this.fitTerminal(),
    );
    const draw = (budget: number): Slice => this.stage.slice((display) => this.view(display), budget);
    this.pacer = new Pacer(draw, write, rate, chosen ?? MODEST_RATE);
    this.finished = new Promise((resolve, reject) => {
      this.settle = (failure) => (failure === undefined ? resolve(this.state) : reject(failure));
    });
    this.listen();
    this.show();
  }

  change(update: (state: State) => State): void {
    const before = this.state;
    if (before.done) return;
    this.state = update(before);
    if (this.state === before) return;
    if (this.state.done) void this.end();
    else {
      if (this.mayGlide && this.pacer.isQuick && this.app.glides?.(before, this.state)) this.glider.start(before);
      this.stage.refresh(this.app.moves?.(before, this.state) ?? true);
      this.onChange(this.state);
    }
  }

  /** For when the view would come out differently although the state is the same. */
  redraw(): void {
    this.stage.refresh();
  }

  private view(display: Display): Frame {
    this.frame = this.app.view(this.state, display, this.glider.glide);
    return this.frame;
  }

  private listen(): void {
    const splitter = new InputSplitter({
      onSequence: (sequence) => {
        if (this.stage.hear(sequence)) return;
        if (this.phase === "paused") this.show();
        else this.screen.feed(sequence);
      },
      onPaste: (paste) => this.handle({ paste }),
      onReply: () => {
        this.pacer.onReply();
        this.onReply();
      },
      awaitsReply: () => this.pacer.patienceMs > 0,
    });
    const die = (signal: NodeJS.Signals): void => {
      const exit = (): never => process.exit(128 + constants.signals[signal]);
      // After a hang-up there may be nobody to reply.
      void this.leave(signal === "SIGHUP" ? 200 : Infinity).then(exit, exit);
    };
    this.keyboard.on("data", (chunk: Buffer) => splitter.feed(chunk.toString("latin1")));
    this.keyboard.on("end", () => die("SIGHUP")).on("error", () => die("SIGHUP"));
    for (const signal of FATAL_SIGNALS) process.on(signal, () => die(signal));
    process.on("SIGCONT", () => this.show());
    process.stdout.on("resize", () => {
      if (this.phase === "shown") write(this.stage.remeasure());
      this.fitTerminal();
    });
    process.on("uncaughtException", (error) => void this.end(new Error(`internal error: ${causeOf(error)}`)));
    process.on("exit", () => {
      // With the terminal gone, as when SSH drops, Node would crash trying to reset it. The signal ends us cleanly.
      if (!ON_WINDOWS && !isatty(process.stdout.fd)) process.removeAllListeners("SIGHUP").kill(process.pid, "SIGHUP");
      else if (this.phase === "shown") write(this.screen.leave());
    });
  }

  private handle(input: Input): void {
    if (this.phase !== "shown") return;
    // Until now the model was loading, which needs those threads as much.
    if (!this.hasHadInput) putKeysFirst();
    this.hasHadInput = true;
    if ("mouse" in input && input.mouse.action === "press" && this.click(input.mouse)) return;
    // The release that ends a click must not cut short the glide that the click began.
    if (!("mouse" in input && input.mouse.action === "release")) this.glider.stop();
    const key = "key" in input ? input.key : "";
    if (key === "C-c") this.change((state) => ({ ...state, done: true }));
    else if (key === "C-z") void this.pause();
    else if (key === "C-l") this.fitTerminal();
    else if (key !== "G" || this.app.isTyping?.(this.state) || !this.stage.togglePixels())
      this.change((state) => this.app.update(state, input));
  }

  /** False where there is no button. */
  private click({ column, row, modified }: Mouse): boolean {
    const keys = this.frame && !modified ? keysAt(this.frame, column, row) : [];
    // A button's letter is a command, so the typing ends first.
    if (keys[0]?.length === 1 && this.app.isTyping?.(this.state)) this.handle({ key: "escape" });
    for (const key of keys) this.handle({ key });
    return keys.length > 0;
  }

  private usableSize(): Size {
    const own = terminalSize();
    const most = this.options.size;
    return most ? { columns: Math.min(own.columns, most.columns), rows: Math.min(own.rows, most.rows) } : own;
  }

  private fitTerminal(): void {
    if (this.phase !== "shown") return;
    this.glider.stop();
    this.screen.resize(terminalSize());
    this.change((state) => ({ ...state, size: this.usableSize() }));
  }

  private readonly pause = async (): Promise<void> => {
    // Windows has no job control, and Node throws there at the signal.
    if (this.phase !== "shown" || ON_WINDOWS) return;
    await this.leave();
    this.phase = "paused";
    // The whole group stops, as it would for Ctrl-Z, or the shell would go on waiting for npm.
    process.kill(0, "SIGTSTP");
    // Under `ssh -t host durer` there is no shell to return to, and the system ignores that signal.
    const explain = (): void =>
      void setImmediate(() => this.phase === "paused" && write("durer is paused; Enter goes on.\n"));
    setTimeout(explain, NO_JOB_CONTROL_MS);
  };

  private show(): void {
    if (this.phase === "leaving" || this.phase === "over") return;
    this.phase = "shown";
    process.off("SIGTSTP", this.pause).on("SIGTSTP", this.pause);
    // Off first: a shell may have changed the mode while we were stopped, and Node would not notice.
    this.keyboard.setRawMode(false).setRawMode(true);
    // The pacer's first query comes after these, so waiting for its reply waits for theirs.
    write(this.screen.enter() + traitsQuery(process.env));
    this.pacer.start();
    // The window may have changed while we were stopped. This makes Node look again.
    process.emit("SIGWINCH");
    this.fitTerminal();
  }

  /** Stays in raw mode until the replies that are on their way have come, so that the shell gets none. */
  private async leave(patienceMs = Infinity): Promise<void> {
    if (this.phase !== "shown") return;
    this.phase = "leaving";
    process.off("SIGTSTP", this.pause);
    this.pacer.stop();
    write(this.screen.leave());
    await new Promise<void>((resolve) => {
      setTimeout(resolve, Math.max(0, Math.min(patienceMs, this.pacer.patienceMs))).unref();
      this.onReply = () => this.pacer.patienceMs <= 0 && resolve();
    });
    this.keyboard.setRawMode(false);
  }

  private async end(failure?: unknown): Promise<void> {
    await this.leave();
    this.phase = "over";
    this.keyboard.destroy();
    this.settle(failure);
  }
}

/** The terminal, also when standard input is a pipe with the model in it. */
function openKeyboard(): ReadStream {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(ON_WINDOWS ? openSync("\\\\.\\CONIN$", "r+") : openSync("/dev/tty", "r"));
  } catch {
    throw new FileError('there is no terminal to read keys from; "durer render" prints a picture');
  }
}

function write(text: string): void {
  process.stdout.write(text);
}
