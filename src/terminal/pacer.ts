// SSH buffers megabytes, so a write that succeeds says nothing about the screen. Each frame therefore ends with a
// status query, and the reply says that the frame has been shown.

export const STATUS_QUERY = "\x1b[5n";

/** The most that may be sent, whatever the replies say. */
export interface Rate {
  fps: number;
  bytesPerSecond: number;
}

export const FULL_RATE: Rate = { fps: 60, bytesPerSecond: Infinity };
/** For when the line cannot be seen: what a slow one can carry. */
export const MODEST_RATE: Rate = { fps: 15, bytesPerSecond: 12_000 };

/** A reply this much later than the quickest means a queue on the line; half as late still means none. */
const QUEUED_MS = 150;
const LOST_MS = 10_000;
/** How long the first reply is worth waiting for. */
const FIRST_REPLY_MS = 600;

/** Decides when to draw, so that only the newest state is ever on its way. */
export class Pacer {
  /** When each unanswered query was sent. */
  private readonly asked: number[] = [];
  private answers = false;
  private quickest = Infinity;
  /** Frames that may be on the line at once. It grows to fill a long fast line, and shrinks on a slow one. */
  private window = 2;
  private notBefore = 0;
  private wanted = false;
  private running = false;
  private timer: NodeJS.Timeout | undefined;
  private immediate: NodeJS.Immediate | undefined;

  /** `draw` gives the bytes that bring the screen up to date. `silentRate` is for a terminal that never replies. */
  constructor(
    private readonly draw: () => string,
    private readonly write: (text: string) => void,
    private readonly rate: Rate,
    private readonly silentRate: Rate,
  ) {}

  /** How much longer a reply may come, which would land in the shell if we left now. */
  get patienceMs(): number {
    const last = this.asked.at(-1);
    return last === undefined ? 0 : last + (this.answers ? LOST_MS / 2 : FIRST_REPLY_MS) - performance.now();
  }

  start(): void {
    this.running = true;
    this.asked.length = 0;
    this.ask("");
    this.request();
  }

  stop(): void {
    this.running = false;
    this.schedule();
  }

  request(): void {
    this.wanted = true;
    this.schedule();
  }

  onReply(): void {
    const wasFull = this.asked.length >= this.window;
    const sent = this.asked.shift();
    if (sent === undefined) return;
    if (!this.answers) this.notBefore = 0;
    this.answers = true;
    const trip = performance.now() - sent;
    this.quickest = Math.min(this.quickest, trip);
    const enough = Math.ceil((this.quickest * this.rate.fps) / 1000) + 1;
    if (trip > this.quickest + QUEUED_MS) this.window = Math.max(1, this.window >> 1);
    else if (wasFull && trip < this.quickest + QUEUED_MS / 2) this.window = Math.min(enough, this.window + 1);
    this.schedule();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    clearImmediate(this.immediate);
    if (!this.running || !this.wanted) return;
    const blocked = this.answers && this.asked.length >= this.window;
    const wait = (blocked ? this.asked[0] + LOST_MS : this.notBefore) - performance.now();
    // Even with no wait it goes by the event loop, so that all the keys of one read make one frame.
    if (wait > 0) this.timer = setTimeout(() => this.send(blocked), wait);
    else this.immediate = setImmediate(() => this.send(blocked));
  }

  private send(repliesLost: boolean): void {
    if (repliesLost) {
      this.asked.splice(0, this.asked.length - 1);
      this.answers = false;
    }
    this.wanted = false;
    const started = performance.now();
    const frame = this.draw();
    if (!frame) return;
    const { fps, bytesPerSecond } = this.answers ? this.rate : this.silentRate;
    this.notBefore = started + 1000 * Math.max(1 / fps, Buffer.byteLength(frame) / bytesPerSecond);
    if (this.answers) this.ask(frame);
    else this.write(frame);
  }

  private ask(frame: string): void {
    this.asked.push(performance.now());
    this.write(frame + STATUS_QUERY);
  }
}
