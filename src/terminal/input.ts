const ESCAPE = "\x1b";
const STATUS_REPLY = /^\x1b\[[03]n$/;
/** An old-style mouse report, a control sequence, an application key, or one character. */
const TOKEN = /\x1b\[M[\s\S]{3}|\x1b\[\[?[0-?]*[ -#%-/]*[$@-~]|\x1bO[@-~]|[\s\S]/g;
const UNFINISHED = /\x1b(\[M[\s\S]{0,2}|\[[0-?]*|O)?$/;

/** How long the rest of a sequence may take. A lone ESC is the Escape key, unless a reply may be on its way. */
const ESCAPE_KEY_MS = 40;
const SPLIT_SEQUENCE_MS = 500;

export interface InputListener {
  onSequence(sequence: string): void;
  onReply(): void;
  awaitsReply(): boolean;
}

/** Cuts what the terminal sends into single sequences, however the line has joined or split them. */
export class InputSplitter {
  private held = "";
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly listener: InputListener) {}

  feed(chunk: string): void {
    clearTimeout(this.timer);
    const text = this.held + chunk;
    this.held = UNFINISHED.exec(text)?.[0] ?? "";
    for (const token of text.slice(0, text.length - this.held.length).match(TOKEN) ?? []) {
      if (STATUS_REPLY.test(token)) this.listener.onReply();
      else this.listener.onSequence(token);
    }
    if (!this.held) return;
    const isKey = this.held === ESCAPE && !this.listener.awaitsReply();
    this.timer = setTimeout(() => this.giveUp(), isKey ? ESCAPE_KEY_MS : SPLIT_SEQUENCE_MS).unref();
  }

  private giveUp(): void {
    // The start of a reply stays, however late its end is: on their own, 0 and n would be keys.
    if (this.held !== ESCAPE && this.listener.awaitsReply()) return;
    if (this.held === ESCAPE) this.listener.onSequence(ESCAPE);
    this.held = "";
  }
}
