/** Maps strings to numbers by 64-bit hashes, in a fraction of a `Map`'s memory and with nothing for the collector to trace. */
export class Fingerprints {
  /** Three numbers a slot: the two halves of the hash, and the value plus one. */
  private slots: Int32Array;
  private count = 0;
  private low = 0;
  private high = 0;

  /** With room for `expected` keys, which saves growing. */
  constructor(expected = 0) {
    this.slots = new Int32Array(3 * 2 ** Math.ceil(Math.log2(1024 + expected / 0.75)));
  }

  /** The value of the key that lies in `text` from `start` to `end`. */
  get(text: string, start = 0, end = text.length): number | undefined {
    const value = this.slots[this.find(text, start, end) + 2];
    return value === 0 ? undefined : value - 1;
  }

  /** As `get`, but a key that is new takes `value`. */
  first(value: number, text: string, start = 0, end = text.length): number {
    return this.claim(this.find(text, start, end), value);
  }

  /** As `first`, for a key that the caller has hashed. */
  firstHashed(value: number, low: number, high: number): number {
    this.low = low;
    this.high = high;
    return this.claim(this.slotOf(low, high), value);
  }

  private claim(slot: number, value: number): number {
    const { slots } = this;
    if (slots[slot + 2] !== 0) return slots[slot + 2] - 1;
    slots[slot] = this.low;
    slots[slot + 1] = this.high;
    slots[slot + 2] = value + 1;
    if (++this.count * 4 > slots.length) this.grow();
    return value;
  }

  private find(text: string, start: number, end: number): number {
    let low = 0;
    let high = 0;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      low = mixLow(low, code);
      high = mixHigh(high, code);
    }
    this.low = low;
    this.high = high;
    return this.slotOf(low, high);
  }

  private slotOf(low: number, high: number): number {
    const { slots } = this;
    const mask = slots.length / 3 - 1;
    for (let index = (high ^ (low >>> 15)) & mask; ; index = (index + 1) & mask) {
      const slot = index * 3;
      if (slots[slot + 2] === 0 || (slots[slot] === low && slots[slot + 1] === high)) return slot;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 3) {
      if (old[from + 2] === 0) continue;
      const to = this.slotOf(old[from], old[from + 1]);
      for (let part = 0; part < 3; part++) this.slots[to + part] = old[from + part];
    }
  }
}

export function mixLow(hash: number, code: number): number {
  const mixed = Math.imul(hash ^ (code + 1), 0x9e3779b1);
  return (mixed << 13) | (mixed >>> 19);
}

export function mixHigh(hash: number, code: number): number {
  const mixed = Math.imul(hash + code + 1, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

/** A 64-bit hash in hexadecimal, which tells versions apart. It is no guard against tampering. */
function hashOfCodes(length: number, codeAt: (index: number) => number): string {
  let low = 0;
  let high = 0;
  for (let at = 0; at < length; at++) {
    low = mixLow(low, codeAt(at));
    high = mixHigh(high, codeAt(at));
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

export const hashOfText = (text: string): string => hashOfCodes(text.length, (at) => text.charCodeAt(at));

export const hashOfBytes = (bytes: Uint8Array): string => hashOfCodes(bytes.length, (at) => bytes[at]);
