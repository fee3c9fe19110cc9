import { IndexList } from "./lists.js";

/** A block fills one line of the processor's cache. */
const BLOCK_BITS = 4;
const BLOCK = 1 << BLOCK_BITS;

/** A number for each of a count of keys, all 0 at first. Only blocks that are used take room, and neighbours share one, unlike in a hash table. */
export class SparseTable {
  /** For each block of keys, where its numbers end, or 0. */
  private readonly ends: Uint32Array;
  private readonly numbers: IndexList;

  constructor(count: number, expected: number) {
    this.ends = new Uint32Array(Math.ceil(count / BLOCK));
    this.numbers = new IndexList(Math.min(BLOCK * this.ends.length, BLOCK * expected));
  }

  get(key: number): number {
    const end = this.ends[key >>> BLOCK_BITS];
    return end === 0 ? 0 : this.numbers.data[end - BLOCK + (key & (BLOCK - 1))];
  }

  set(key: number, number: number): void {
    const { ends, numbers } = this;
    if (ends[key >>> BLOCK_BITS] === 0) {
      numbers.padTo(numbers.length + BLOCK);
      ends[key >>> BLOCK_BITS] = numbers.length;
    }
    numbers.data[ends[key >>> BLOCK_BITS] - BLOCK + (key & (BLOCK - 1))] = number;
  }
}
