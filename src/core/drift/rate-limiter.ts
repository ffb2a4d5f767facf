/** Lets a duplicate cluster or an account count once, and then again only after `spacing` posts of others. */

/** A slot holds a key, the index at which it last counted, and its posts since then. */
const SLOT = 3;
/** A table has this many slots for each key that it may get. */
const ROOM = 4;
const GOLDEN_RATIO = 0x9e3779b1;

/**
 * It remembers only the keys of the last two stretches of `spacing` posts, since any other key counts anyway. Their two
 * hash tables fit the processor's cache, which a table of a million accounts would not.
 */
export class RateLimiter {
  /** The longest run of each key that had a burst. */
  readonly bursts = new Map<number, { start: number; posts: number }>();
  private current: Uint32Array;
  private previous: Uint32Array;
  private readonly stretch: number;
  private readonly bits: number;
  private endOfStretch = 0;

  constructor(
    private readonly spacing: number,
    private readonly minBurst: number,
  ) {
    this.stretch = Math.max(1, Math.ceil(spacing));
    this.bits = Math.ceil(Math.log2(ROOM * this.stretch));
    this.current = new Uint32Array(SLOT << this.bits);
    this.previous = new Uint32Array(SLOT << this.bits);
  }

  /** The index of the post that stands for this one, which is `index` itself if it counts. Keys start at 1. */
  pass(key: number, index: number): number {
    if (index >= this.endOfStretch) this.startStretch(index);
    const { current, previous } = this;
    const at = this.slotOf(current, key);
    const known = current[at] === key ? current : previous;
    const from = known === current ? at : this.slotOf(previous, key);
    const repeats = known[from] === key && index - known[from + 1] - known[from + 2] < this.spacing;
    const start = repeats ? known[from + 1] : index;
    const posts = repeats ? known[from + 2] + 1 : 1;
    current[at] = key;
    current[at + 1] = start;
    current[at + 2] = posts;
    if (posts >= this.minBurst && posts > (this.bursts.get(key)?.posts ?? 0)) this.bursts.set(key, { start, posts });
    return start;
  }

  private startStretch(index: number): void {
    const emptied = this.previous.fill(0);
    this.previous = this.current;
    this.current = emptied;
    this.endOfStretch = index + this.stretch;
  }

  /** The key's slot, or the empty one that it would take. */
  private slotOf(table: Uint32Array, key: number): number {
    let at = SLOT * (Math.imul(key, GOLDEN_RATIO) >>> (32 - this.bits));
    while (table[at] !== key && table[at] !== 0) at = at + SLOT === table.length ? 0 : at + SLOT;
    return at;
  }
}
