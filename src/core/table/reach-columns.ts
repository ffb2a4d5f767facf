/** Finds each file's columns of likes, reposts and followers, by the names that exporters give them. */
import { evenSample, rowsUpTo } from '../basics/lists';
import { parseNumber } from '../basics/numbers';
import type { Source } from '../posts/source';
import { nameKey } from '../query/fields';
import { REACH_KINDS, type ReachKind } from '../query/query';
import type { PostTable } from './table';

interface ReachNames {
  /** As `nameKey` spells them, less `PREFIX` and `SUFFIX`. The best comes first. */
  names: string[];
  /** Objects that hold the count, in JSON or as Python prints them. A table made from them starts its names with theirs. */
  holders: string;
}

const POST_HOLDERS =
  'publicmetrics|metrics|legacy|stats|statistics|engagement|snippet|toplevelcomment|data|post|tweet|articleextendedattributes';
const USER_HOLDERS =
  'user|author|account|owner|profile|page|sender|core|authormeta|authorstats|extraauthorattributes|source|sourceextendedattributes';

const REACH_NAMES: Record<ReachKind, ReachNames> = {
  likes: {
    // In X's data `favourites_count` counts what the author has liked, so Mastodon's spelling comes late.
    names: `like likes favorite favorites favourite faves favs digg diggs hearts thumbsup upvotes ups reactions
      favourites jaime megusta gefälltmir curtidas mipiace`
      .split(/\s+/)
      .map(nameKey),
    holders: POST_HOLDERS,
  },
  reposts: {
    names: 'retweets reposts retweet repost reblogs boosts rts rt shares share partages compartidos'.split(' '),
    holders: POST_HOLDERS,
  },
  followers: {
    names: 'followers follower followersatposting fans subscribers abonnes seguidores'.split(' '),
    holders: `${USER_HOLDERS}|publicmetrics`,
  },
};

const PREFIX = 'n|num|numberof|noof|nb|total';
/** A listening suite has a column for each network, and fills the one that the post is from. */
const NETWORKS = 'twitter|x|facebook|instagram|youtube|tiktok|linkedin|pinterest|bluesky|threads';
const SUFFIX = 'count|counts|cnt|num|number|total';
/** By themselves these name a flag, as twint's `retweet` does. */
const NEEDS_SUFFIX = /^(?:like|favou?rite|retweet|repost|rt|share)$/;
const SAMPLED_CELLS = 200;

export interface ReachColumn {
  column: number;
  /** Where the cell is an object: finds the count in it. */
  nested?: RegExp;
}

const spellingsOf = (names: string[]): string[] =>
  names.map((name) => `${name}(?:${SUFFIX})${NEEDS_SUFFIX.test(name) ? '' : '?'}`);

/** In an object, only these keys are trusted. */
const NESTED_KEYS: Record<ReachKind, string> = {
  likes: '(?:like|favorite|digg)_?count|likes',
  reposts: '(?:retweet|repost|share)_?count|retweets|reposts',
  followers: 'followers?_?count|followers|fans',
};

const PATTERNS = REACH_KINDS.map((kind) => {
  const { names, holders } = REACH_NAMES[kind];
  return {
    names: spellingsOf(names).map((name) => new RegExp(`^(?:${holders}){0,3}(?:${PREFIX})?${name}$`)),
    ofNetwork: new RegExp(`^(?:${holders}){0,3}(?:${NETWORKS})(?:${spellingsOf(names).join('|')})$`),
    holder: new RegExp(`^(?:${holders})$`),
    nested: new RegExp(`["'](?:${NESTED_KEYS[kind]})["']: ?["']?(\\d+)`, 'i'),
  };
});

/** The best comes first. Each is one column, or one for each network. */
function candidatesOf({ columns }: Source, kind: ReachKind): ReachColumn[][] {
  const { names, ofNetwork, holder, nested } = PATTERNS[REACH_KINDS.indexOf(kind)];
  const keys = columns.map(nameKey);
  const matching = (pattern: RegExp): number[] => [...keys.keys()].filter((column) => pattern.test(keys[column]));
  return [
    ...names.flatMap(matching).map((column) => [{ column }]),
    matching(ofNetwork).map((column) => ({ column })),
    ...matching(holder).map((column) => [{ column, nested }]),
  ];
}

function findReachColumns({ posts }: PostTable, sourceIndex: number, kind: ReachKind): ReachColumn[] {
  const { start, end } = posts.rowsOfSource(sourceIndex);
  const sample = evenSample(rowsUpTo(end).subarray(start), SAMPLED_CELLS);
  function holdsCounts({ column, nested }: ReachColumn): boolean {
    const cells = sample.map((row) => posts.cell(row, column)).filter(Boolean);
    if (nested) return cells.some((cell) => nested.test(cell));
    // Some scrapers leave the cell empty for none, so a sample may hold no number.
    return cells.length === 0 ? end - start > SAMPLED_CELLS : cells.some((cell) => parseNumber(cell) >= 0);
  }
  return candidatesOf(posts.sources[sourceIndex], kind).find((columns) => columns.some(holdsCounts)) ?? [];
}

const known = new WeakMap<Source, { rows: string; columns: Partial<Record<ReachKind, ReachColumn[]>> }>();

/** By source, the columns that hold a count. Of several, a post has the largest. */
export function reachColumns(table: PostTable, kind: ReachKind): ReachColumn[][] {
  return table.sources.map((source, index) => {
    if (source.isRemoved) return [];
    const { start, end } = table.posts.rowsOfSource(index);
    const rows = `${end - start} ${source.columns.length}`;
    if (known.get(source)?.rows !== rows) {
      const columns = Object.fromEntries(REACH_KINDS.map((each) => [each, findReachColumns(table, index, each)]));
      known.set(source, { rows, columns });
    }
    return known.get(source)?.columns[kind] ?? [];
  });
}

/** The counts that at least one file has. */
export const reachKindsOf = (table: PostTable): ReachKind[] =>
  REACH_KINDS.filter((kind) => reachColumns(table, kind).some((columns) => columns.length > 0));
