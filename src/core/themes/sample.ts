/** Chooses the posts that themes are found in. The choice depends on their texts alone, and not on the order of rows. */
import { mixHigh, mixLow } from '../basics/hashing';
import type { Row, Rows } from '../basics/identifiers';
import type { PostTable } from '../table/table';
import { plainText } from '../text/embedding-text';
import { NearCopies } from '../text/near-copies';
import { centred, embeddingsOf, type Vector } from './vectors';

/** A sort key holds 29 bits of hash above the row, which makes the 53 that a number keeps exactly. */
const ROW_RANGE = 2 ** 24;
/** What a comment quotes, as in `So true RT @name: …`. */
const QUOTED = /(?:\b[RM]T @\w+:?|@\w+:)\s*(.{12}.*?)(?:["”]|https?:|$)/s;

/** What the work on themes needs of its caller. */
export interface ThemeContext {
  embed(texts: string[]): Promise<Float32Array>;
  /** It is awaited between steps, so that the thread can do other work. It may throw to cancel. */
  pause(): unknown;
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = mixLow(hash, text.charCodeAt(at));
  return mixHigh(hash, text.length) >>> 3;
}

/** Of rows that share a text, only one. */
function* inOrderOfHash(table: PostTable, keys: Float64Array): Generator<[text: string, row: Row]> {
  const hashAt = (at: number): number => Math.floor(keys[at] / ROW_RANGE);
  for (let start = 0, end = 0; start < keys.length; start = end) {
    while (hashAt(end) === hashAt(start)) end++;
    const rows = new Map(
      Array.from(keys.subarray(start, end), (key) => [table.text(key % ROW_RANGE), key % ROW_RANGE]),
    );
    yield* [...rows].sort(([a], [b]) => (a < b ? -1 : 1));
  }
}

/** A comment on a quoted post counts as a copy of it. */
const quotedPart = (text: string): string => QUOTED.exec(text)?.[1] ?? text;

/** At most `max` of `rows`, each with words and none a copy of another. A smaller sample is the start of a larger one. */
export async function sampleRows(table: PostTable, rows: Rows, max: number, context: ThemeContext): Promise<Row[]> {
  const keys = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    keys[at] = hashOf(table.text(rows[at])) * ROW_RANGE + rows[at];
    if (at % 20_000 === 19_999) await context.pause();
  }
  const sample: Row[] = [];
  const compared: string[] = [];
  const copies = new NearCopies((at) => compared[at], max);
  for (const [text, row] of inOrderOfHash(table, keys.sort())) {
    const at = compared.push(quotedPart(text)) - 1;
    if (at % 1000 === 999) await context.pause();
    copies.read(compared[at]);
    if (copies.firstLike(at) === at && /\p{L}/u.test(plainText(text)) && sample.push(row) === max) break;
  }
  return sample;
}

/** Whether a sample could hold so many posts. The first rows nearly always tell, which saves hashing all of a large file. */
export async function hasDifferentPosts(table: PostTable, count: number, context: ThemeContext): Promise<boolean> {
  const holdsEnough = async (rows: Rows): Promise<boolean> =>
    (await sampleRows(table, rows, count, context)).length === count;
  return (await holdsEnough(table.rows.subarray(0, count * 10))) || holdsEnough(table.rows);
}

export const sampleTexts = async (
  table: PostTable,
  rows: Rows,
  max: number,
  context: ThemeContext,
): Promise<string[]> => (await sampleRows(table, rows, max, context)).map((row) => table.text(row));

export interface EmbeddedPost {
  text: string;
  /** Its embedding, less the file's mean and of unit length. */
  point: Vector;
}

/** Texts in one call, after which the work can be cancelled. */
const EMBEDDING_BLOCK = 500;

/** An empty text has no embedding. */
export async function embedTexts(texts: readonly string[], context: ThemeContext): Promise<(Vector | undefined)[]> {
  const embeddings: (Vector | undefined)[] = [];
  for (let start = 0; start < texts.length; start += EMBEDDING_BLOCK) {
    embeddings.push(...(await embeddingsOf(texts.slice(start, start + EMBEDDING_BLOCK), context)));
    await context.pause();
  }
  return embeddings;
}

/** Leaves out the texts that have no embedding. */
export const embeddedPosts = (
  texts: readonly string[],
  embeddings: readonly (Vector | undefined)[],
  mean: Vector,
): EmbeddedPost[] =>
  embeddings.flatMap((embedding, at) => (embedding ? { text: texts[at], point: centred(embedding, mean) } : []));
