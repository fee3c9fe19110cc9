import { realPathOf } from "./names.js";
import { statOf } from "./sources.js";

/** A set of files, which knows each by any of its names: through links, and in either case where the disk ignores case. */
export class FileSet {
  private readonly known = new Set<string>();
  /** Most runs never ask, so paths are looked up on the disk only when one does. */
  private readonly unseen: string[] = [];

  add(path: string): void {
    this.unseen.push(path);
  }

  clear(): void {
    this.known.clear();
    this.unseen.length = 0;
  }

  has(path: string): boolean {
    for (const each of new Set(this.unseen.splice(0))) this.known.add(identityOf(each));
    return this.known.has(identityOf(path));
  }
}

function identityOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.dev} ${stats.ino}` : realPathOf(path);
}
