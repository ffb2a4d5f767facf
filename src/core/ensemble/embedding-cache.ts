/** Remembers embeddings by their text's hash, so that finding themes again or relearning a codebook runs no encoder. */
import * as v from 'valibot';
import { hashOfText } from '../basics/hashing';
import { wholeNumber } from '../basics/schemas';
import { ENCODING_SIZE } from '../models/bert-batch';
import type { Encoders } from '../questions/encoders';

/** Must change whenever an encoder's embeddings do. Stored blocks of another version are dropped. */
const VERSION = 1;
const BLOCK_TEXTS = 500;
/** About 40 MB. Past this, the oldest block makes room. */
export const MAX_EMBEDDINGS = 100_000;
const MAX_BLOCKS = MAX_EMBEDDINGS / BLOCK_TEXTS;

/** It is only added to, so its serial number and its count of hashes tell whether it has been stored. */
export interface EmbeddingBlock {
  version: number;
  serial: number;
  hashes: string[];
  /** Each embedding is scaled so that its largest number is ±127. */
  values: Int8Array;
}

const BLOCK_SCHEMA = v.object({
  version: v.literal(VERSION),
  serial: wholeNumber,
  hashes: v.pipe(v.array(v.string()), v.maxLength(BLOCK_TEXTS)),
  values: v.pipe(v.instance(Int8Array), v.length(BLOCK_TEXTS * ENCODING_SIZE)),
});

function quantize(embedding: Float32Array): Int8Array {
  let largest = 0;
  for (let i = 0; i < ENCODING_SIZE; i++) largest = Math.max(largest, Math.abs(embedding[i]));
  const values = new Int8Array(ENCODING_SIZE);
  for (let i = 0; i < ENCODING_SIZE; i++) values[i] = Math.round((embedding[i] * 127) / largest);
  return values;
}

function writeUnitVector(values: Int8Array, into: Float32Array, start: number): void {
  let squares = 0;
  for (let i = 0; i < ENCODING_SIZE; i++) squares += values[i] * values[i];
  const scale = 1 / Math.sqrt(squares);
  for (let i = 0; i < ENCODING_SIZE; i++) into[start + i] = values[i] * scale;
}

export class EmbeddingCache {
  /** By serial number, modulo their greatest count. */
  readonly blocks = new Map<number, EmbeddingBlock>();
  private readonly byHash = new Map<string, Int8Array>();
  /** By text, the calls that are under way. A job that starts again must not ask for the same texts twice. */
  private readonly pending = new Map<string, Promise<unknown>>();
  private latest?: EmbeddingBlock;

  /** A stored block that cannot be read is dropped, since it can be worked out again. */
  constructor(stored: readonly unknown[] = []) {
    const blocks = stored.filter((block) => v.is(BLOCK_SCHEMA, block));
    for (const block of blocks.sort((a, b) => a.serial - b.serial)) this.open(block);
  }

  has(text: string): boolean {
    return this.byHash.has(hashOfText(text));
  }

  /** The same encoders, with `embed` going through this cache. */
  around(encoders: Encoders): Encoders {
    return { ...encoders, embed: (texts) => this.embed(texts, encoders) };
  }

  /** A new embedding is rounded as a remembered one is, so that no answer depends on what the cache held. */
  private async embed(texts: string[], encoders: Encoders): Promise<Float32Array> {
    if (this.pending.size > 0) await Promise.allSettled(new Set(texts.map((text) => this.pending.get(text))));
    const known = texts.map((text) => this.byHash.get(hashOfText(text)));
    const missing = [...new Set(texts.filter((_, at) => !known[at]))];
    const computing = this.compute(missing, encoders);
    for (const text of missing) this.pending.set(text, computing);
    const computed = await computing.finally(() => {
      for (const text of missing) this.pending.delete(text);
    });
    const all = new Float32Array(texts.length * ENCODING_SIZE).fill(Number.NaN);
    for (const [at, text] of texts.entries()) {
      const values = known[at] ?? computed.get(text);
      if (values) writeUnitVector(values, all, at * ENCODING_SIZE);
    }
    return all;
  }

  private async compute(texts: string[], encoders: Encoders): Promise<Map<string, Int8Array>> {
    const computed = new Map<string, Int8Array>();
    const embeddings = await encoders.embed(texts);
    for (const [at, text] of texts.entries()) {
      const embedding = embeddings.subarray(at * ENCODING_SIZE, (at + 1) * ENCODING_SIZE);
      if (Number.isNaN(embedding[0])) continue;
      const values = quantize(embedding);
      computed.set(text, values);
      this.add(hashOfText(text), values);
    }
    return computed;
  }

  private add(hash: string, values: Int8Array): void {
    if (this.byHash.has(hash)) return;
    const block =
      this.latest && this.latest.hashes.length < BLOCK_TEXTS
        ? this.latest
        : this.open({
            version: VERSION,
            serial: (this.latest?.serial ?? -1) + 1,
            hashes: [],
            values: new Int8Array(BLOCK_TEXTS * ENCODING_SIZE),
          });
    const at = block.hashes.push(hash) - 1;
    block.values.set(values, at * ENCODING_SIZE);
    this.index(block, at);
  }

  private open(block: EmbeddingBlock): EmbeddingBlock {
    const slot = block.serial % MAX_BLOCKS;
    for (const hash of this.blocks.get(slot)?.hashes ?? []) this.byHash.delete(hash);
    this.blocks.set(slot, block);
    for (const at of block.hashes.keys()) this.index(block, at);
    this.latest = block;
    return block;
  }

  private index({ hashes, values }: EmbeddingBlock, at: number): void {
    this.byHash.set(hashes[at], values.subarray(at * ENCODING_SIZE, (at + 1) * ENCODING_SIZE));
  }
}
