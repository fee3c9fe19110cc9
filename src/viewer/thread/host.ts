import { FileError } from "../../base/errors.js";
import { Thread } from "../../base/threads/thread.js";
import type { Figure } from "../../drawing/figure/figure.js";

export type LoadNews = { stage: string; share: number } | { sidecar: string; stamp: string } | { preview: Figure };

/** A thread, which holds one model after another. Code that has run before is several times as quick. */
export class Host {
  /** The one that waits for the first model, or for another frame. */
  static spare: Host | undefined;

  guest: { path: string; onNews(news: LoadNews): void } | undefined;
  hasCrashed = false;
  readonly thread: Thread<LoadNews>;

  constructor(isForFrames: boolean) {
    this.thread = new Thread("./worker.cjs", {
      data: null,
      onNews: (news) => this.guest?.onNews(news),
      crashed: (cause) => {
        this.hasCrashed = true;
        return new FileError(`${this.guest?.path}: ${cause}`);
      },
      // A thread that reads once should hold little spare memory. One that keeps reading would spend its time collecting.
      maxYoungGenerationSizeMb: isForFrames ? 48 : 6,
    });
  }
}
