/** A set of the numbers below a count, for one search after another. Emptying it costs nothing, and it is quicker than a `Set`. */
export class IndexSet {
  /** In the order that they were added. */
  members: number[] = [];
  /** For each number, the last search that added it. */
  private readonly searches: Uint32Array;
  private search = 1;

  constructor(count: number) {
    this.searches = new Uint32Array(count);
  }

  /** Starts a new list of members, so the old one may be kept. */
  emptied(): this {
    this.search++;
    this.members = [];
    return this;
  }

  has(index: number): boolean {
    return this.searches[index] === this.search;
  }

  add(index: number): void {
    if (this.has(index)) return;
    this.searches[index] = this.search;
    this.members.push(index);
  }
}
