/** The top authors, mentions, hashtags and phrases. Each entry has a query, and the rows that this query finds. */
import type { Rows } from '../basics/identifiers';
import { evenSample, indexesOfLargest, rowsUpTo } from '../basics/lists';
import { isPlaceholderName, type Timeline } from '../drift/timeline';
import { queryOrNothing, quoted } from '../query/parse';
import type { ReachKind } from '../query/query';
import { readerOf } from '../table/columns';
import { rowsOfValues, ValueIndex } from '../table/groups';
import { cellKey, queryFieldsOf, Search } from '../table/search';
import { readable } from '../table/select';
import { MAX_CHARACTERS } from '../text/encoder';
import { LINK } from '../text/steps';
import { stopWordTest } from '../themes/phrases';
import { reachOfRows } from './weighted';

export type TermList = 'mentions' | 'hashtags' | 'phrases';

type Pause = () => Promise<unknown>;

export interface TopEntry {
  name: string;
  query: string;
  rows: Rows;
  /** For an author: the sum of their posts' likes or reposts, or their most followers. */
  reach?: number;
}

/** The entries of a list are chosen from this many posts, and then counted in all. */
export const SAMPLED_POSTS: Record<TermList, number> = { mentions: 50_000, hashtags: 50_000, phrases: 15_000 };
/** Other work gets a turn after so many posts, which take some tens of milliseconds. */
const POSTS_IN_A_TURN = { sampled: 1000, counted: 100_000 };
const MAX_TERM_LENGTH = 60;
const MIN_PHRASE_POSTS = 2;

/** A handle may have a domain, as on Bluesky and Mastodon. A word that is cut off is left out. */
const TAGS = {
  mentions: /(?<!\w)@\w+(?:(?:[.-]\w+)*\.(?:social|com|org|net|app|io|dev)\b)?(?![\w…])/g,
  hashtags: /#[\p{N}_]*\p{L}[\p{L}\p{M}\p{N}_]*(?![\p{L}\p{M}\p{N}_…])/gu,
};
/** Words with only spaces between them. */
const RUN_OF_WORDS = /[@#][\p{L}\p{M}\p{N}_]+|([\p{L}\p{M}\p{N}']+(?: +[\p{L}\p{M}\p{N}']+)*)/gu;

/** Two or three words that neither begin nor end with a stop word, such as "hours on hold". */
function phrasesIn(text: string): string[] {
  const phrases: string[] = [];
  const runs = Array.from(
    text.toLowerCase().replaceAll('’', "'").matchAll(RUN_OF_WORDS),
    ([, run]) => run?.split(/ +/) ?? [],
  );
  const isStopWord = stopWordTest(runs.flat());
  for (const words of runs) {
    const canEnd = words.map((word) => /^\p{L}/u.test(word) && !isStopWord(word));
    for (let from = 0; from < words.length; from++)
      for (const to of [from + 1, from + 2])
        if (canEnd[from] && canEnd[to]) phrases.push(words.slice(from, to + 1).join(' '));
  }
  return phrases;
}

/** The commonest first, each as it is first spelt. For phrases, the copies of a post count once. */
async function commonTerms({ table, clusters }: Timeline, rows: Rows, list: TermList, pause: Pause): Promise<string[]> {
  const found = new Map<string, { name: string; posts: number; lastRow: number }>();
  const seenClusters = new Set<number>();
  for (const [at, row] of evenSample(rows, SAMPLED_POSTS[list]).entries()) {
    if ((at + 1) % POSTS_IN_A_TURN.sampled === 0) await pause();
    const cluster = clusters.ofRow[row];
    if (list === 'phrases' && cluster > 0 && seenClusters.has(cluster)) continue;
    seenClusters.add(cluster);
    const text = readable(table.text(row).slice(0, MAX_CHARACTERS)).replace(LINK, '.');
    for (const name of list === 'phrases' ? phrasesIn(text) : (text.match(TAGS[list]) ?? [])) {
      const key = name.toLowerCase();
      const entry = found.get(key) ?? { name, posts: 0, lastRow: -1 };
      entry.posts += Number(entry.lastRow !== row);
      entry.lastRow = row;
      found.set(key, entry);
    }
  }
  return [...found.values()]
    .filter(({ name, posts }) => name.length <= MAX_TERM_LENGTH && (list !== 'phrases' || posts >= MIN_PHRASE_POSTS))
    .sort((a, b) => b.posts - a.posts)
    .map(({ name }) => name);
}

export async function topTerms(
  timeline: Timeline,
  rows: Rows,
  list: TermList,
  max: number,
  pause: Pause,
): Promise<TopEntry[]> {
  const names: string[] = [];
  for (const name of await commonTerms(timeline, rows, list, pause)) {
    if (names.length === max) break;
    if (!names.some((common) => ` ${name} `.includes(` ${common} `) || ` ${common} `.includes(` ${name} `)))
      names.push(name);
  }
  const { table } = timeline;
  const sources = names.map((name) => (list === 'phrases' ? quoted(name) : name));
  const fields = queryFieldsOf(table);
  const queries = sources.map((source) => queryOrNothing(source, fields));
  const search = new Search(table, queries);
  const found = queries.map((): number[] => []);
  for (let start = 0; start < rows.length; start += POSTS_IN_A_TURN.counted) {
    if (start > 0) await pause();
    const some = rows.subarray(start, start + POSTS_IN_A_TURN.counted);
    for (const [at, query] of queries.entries()) for (const row of search.rows(query, some)) found[at].push(row);
  }
  return names.map((name, at) => ({ name, query: sources[at], rows: Uint32Array.from(found[at]) }));
}

/** The authors with the most posts, or the most of a count. */
export function topAuthors(timeline: Timeline, rows: Rows, rankBy: ReachKind | 'posts', max: number): TopEntry[] {
  const authorOf = readerOf(timeline.table, ({ roles }) => roles.author);
  const index = new ValueIndex(rows.length, (at) => cellKey(authorOf(rows[at])));
  const counts = rankBy === 'posts' ? undefined : reachOfRows(timeline, rows, rankBy);
  const totals = new Float64Array(index.size);
  for (let at = 0; at < rows.length; at++) {
    const author = index.ofRow[at];
    const added = counts ? counts[at] : 1;
    totals[author] = rankBy === 'followers' ? Math.max(totals[author], added) : totals[author] + added;
  }
  const top = indexesOfLargest(totals, max, (author) => !isPlaceholderName(index.value(author)));
  return rowsOfValues(rowsUpTo(rows.length), index, top).map((places, at) => {
    const name = authorOf(rows[places[0]]).trim();
    return {
      name,
      query: `author:=${quoted(name)}`,
      rows: places.map((place) => rows[place]),
      reach: counts && totals[top[at]],
    };
  });
}
