// Starts the reading of models, also before they are asked for. It needs little code, so the first can start early.

import { naming } from "../../base/errors.js";
import type { Figure } from "../../drawing/figure/figure.js";
import { readOnce } from "../../formats/files/content.js";
import { diskPathOf, isStream, leavesOf, type Source, stampOf, statOf } from "../../formats/files/sources.js";
import type { Entry } from "../../model/parts/catalogue.js";
import type { ViewerSetup } from "../state/state.js";
import type { LoadNews } from "./host.js";
import type { JobInput, Shown } from "./model-jobs.js";
import { type ModelSetup, ModelThread, type Occasion } from "./model-thread.js";
import type { Needs } from "./needs.js";

export interface Loaded {
  thread: ModelThread;
  catalogue: Entry[];
  shown: Shown;
}

/** One model on its way. */
export class Load {
  progress = { stage: "reading", share: 0 };
  /** Each file that it is read from, as it was just before. */
  readonly stamps = new Map<string, string>();
  listener: { onSidecar(path: string): void; onPreview(figure: Figure): void } | undefined;
  private thread: ModelThread | undefined;
  private isCancelled = false;
  private readonly asked: string;
  private readonly first: Promise<Loaded>;

  /** `piped` is the setup with the bytes of its pipes, if it has any. */
  constructor(
    readonly setup: ModelSetup,
    piped: Promise<ModelSetup> | undefined,
  ) {
    for (const file of leavesOf(setup.source))
      if (file.kind === "file" && !file.fault && !isStream(file))
        this.stamps.set(diskPathOf(file), stampOf(statOf(diskPathOf(file))));
    const asked = { needs: setup.needs, strictly: setup.occasion === "opening" };
    this.asked = JSON.stringify(asked);
    this.first = piped ? piped.then((whole) => this.start(whole, asked)) : this.start(setup, asked);
    // Nobody may ever ask for it.
    this.first.catch(() => {});
  }

  get isStale(): boolean {
    return [...this.stamps].some(([path, stamp]) => stampOf(statOf(path)) !== stamp);
  }

  /** The viewer's needs may have changed since the reading began. */
  async arranged(asked: JobInput<"arrange">): Promise<Loaded> {
    if (JSON.stringify(asked) === this.asked) return this.first;
    // What failed may have been only the earlier needs.
    await this.first.catch(() => {});
    return this.thread ? this.arrange(this.thread, asked) : this.first;
  }

  cancel(): void {
    this.isCancelled = true;
    this.thread?.close();
  }

  private async start(setup: ModelSetup, asked: JobInput<"arrange">): Promise<Loaded> {
    if (this.isCancelled) throw new Error("it is no longer wanted");
    this.thread = new ModelThread(setup, (news) => this.hear(news));
    return this.arrange(this.thread, asked);
  }

  private async arrange(thread: ModelThread, asked: JobInput<"arrange">): Promise<Loaded> {
    const listing = thread.run("catalogue", undefined);
    const arranging = naming(this.setup.source.path, () => thread.run("arrange", asked));
    // A fault of the file fails both, and the first has it in its own words.
    arranging.catch(() => {});
    return { thread, catalogue: await listing, shown: await arranging };
  }

  private hear(news: LoadNews): void {
    if ("share" in news) this.progress = news;
    else if ("preview" in news) this.listener?.onPreview(news.preview);
    else {
      if (!this.stamps.has(news.sidecar)) this.stamps.set(news.sidecar, news.stamp);
      this.listener?.onSidecar(news.sidecar);
    }
  }
}

export class Loads {
  /** No more than one model is ever read ahead. */
  private ahead: Load | undefined;
  /** What each pipe gave, as it can be read only once. */
  private readonly inputs = new Map<string, Promise<Uint8Array>>();

  constructor(private readonly against: ViewerSetup["against"]) {}

  /** Begins with the model that will likely be asked for next. */
  readAhead(source: Source, needs: Needs, occasion: Occasion): void {
    if (this.isAhead(source)) return;
    this.dropAhead();
    this.ahead = this.start(source, needs, occasion);
  }

  dropAhead(): void {
    this.ahead?.cancel();
    this.ahead = undefined;
  }

  /** The reading of a source as it is now. */
  take(source: Source, needs: Needs, occasion: Occasion): Load {
    if (!this.isAhead(source) || this.ahead?.isStale) this.dropAhead();
    const load = this.ahead ?? this.start(source, needs, occasion);
    this.ahead = undefined;
    return load;
  }

  private isAhead(source: Source): boolean {
    return this.ahead !== undefined && JSON.stringify(this.ahead.setup.source) === JSON.stringify(source);
  }

  private start(source: Source, needs: Needs, occasion: Occasion): Load {
    const { against } = this;
    const setup = { source, against, needs, occasion };
    const hasPipes = [source, ...(against ? [against.source] : [])].flatMap(leavesOf).some(isStream);
    return new Load(setup, hasPipes ? this.withInputs(setup) : undefined);
  }

  private async withInputs({ source, against, ...rest }: ModelSetup): Promise<ModelSetup> {
    return {
      ...rest,
      source: await this.withInput(source),
      against: against && { ...against, source: await this.withInput(against.source) },
    };
  }

  /** A thread cannot read our pipes, so they are read for it. */
  private async withInput(source: Source): Promise<Source> {
    if (source.members)
      return { ...source, members: await Promise.all(source.members.map((member) => this.withInput(member))) };
    if (!isStream(source)) return source;
    const input =
      this.inputs.get(source.path) ??
      naming(source.name, () => {
        if (source.kind === "stdin" && process.stdin.isTTY) throw new Error("it is the terminal; pipe a model in");
        return readOnce(source);
      });
    this.inputs.set(source.path, input);
    return { ...source, input: await input };
  }
}
