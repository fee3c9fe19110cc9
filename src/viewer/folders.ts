import { runTasks } from "../batch/pool.js";
import type { Listing } from "../files/listing.js";
import { contentsOf, isCollection, sourcesOf } from "../files/listing.js";
import { isFolder, isStream } from "../files/sources.js";
import { watchForChanges } from "../files/watch.js";
import type { ViewerState } from "./state/state.js";
import type { Action } from "./state/update.js";

/** More would use up the system's watches. */
const MOST_WATCHED = 500;

/** Keeps the list of models up to date: notices files that come and go, and reads their sizes when it is open. */
export class Folders {
  private readonly watched = new Set<string>();
  private readonly asked = new Set<string>();
  private sizing = Promise.resolve();

  constructor(
    private readonly listing: Listing,
    private readonly dispatch: (action: Action) => void,
  ) {
    for (const folder of listing.words.filter(isCollection)) this.watch(folder);
  }

  fillInSizes({ sources, seen, given }: ViewerState): void {
    const unknown = sources.filter(
      (source) => !seen.has(source.path) && !this.asked.has(source.path) && !isStream(source),
    );
    if (unknown.length === 0) return;
    for (const { path } of unknown) this.asked.add(path);
    const tasks = unknown.map((source) => ({ job: "size" as const, source, choice: given, given: undefined }));
    this.sizing = this.sizing.then(() =>
      runTasks(
        tasks,
        (finished, i) =>
          this.dispatch({ sized: [tasks[i].source.path, "answer" in finished ? finished.answer : "unreadable"] }),
        { inBackground: true },
      ),
    );
  }

  private watch(folder: string): void {
    if (!this.watched.has(folder) && this.watched.size < MOST_WATCHED) {
      this.watched.add(folder);
      watchForChanges(folder, () => {
        this.watch(folder);
        this.dispatch({
          listed: sourcesOf(this.listing.words, this.listing.isRecursive, this.listing.options).filter(
            ({ fault }) => !fault,
          ),
        });
      });
    }
    try {
      for (const inner of this.listing.isRecursive && isFolder(folder) ? contentsOf(folder).folders : [])
        this.watch(inner);
    } catch {
      // A folder that cannot be read has its own line in the list.
    }
  }
}
