/** How much of a difference is other groups posting, rather than the same groups feeling otherwise. */
import type { Row } from '../basics/identifiers';
import { mean, sum } from '../basics/lists';
import { cellReader } from '../table/columns';
import type { PostTable } from '../table/table';
import { groupingColumns } from './obvious-column';

const MAX_GROUPS = 60;
/** A group with fewer posts on a side has no level of its own there. */
const MIN_POSTS = 10;
/** Less than this share of the posts in common, and the column is only another way to tell the periods apart. */
const MIN_OVERLAP = 0.25;

/** A post, with what it adds to the measure. */
export interface ValuedPost {
  row: Row;
  value: number;
}

export interface MixGroup {
  value: string;
  /** Of the posts, before and after. */
  shares: number[];
  /** Its measure before and after, where it has enough posts. */
  levels: (number | undefined)[];
  /** Its part of `mix`. */
  part: number;
}

/** The rest of the difference comes from within the groups (Kitagawa 1955). */
export interface Mix {
  column: string;
  mix: number;
  /** Those that matter most come first. */
  groups: MixGroup[];
}

function mixBy(table: PostTable, column: string, sides: ValuedPost[][], overall: number): Mix | undefined {
  const cellOf = cellReader(table, column);
  const tallies = new Map<string, { posts: number[]; sums: number[] }>();
  for (const [side, posts] of sides.entries()) {
    for (const { row, value } of posts) {
      const cell = cellOf(row);
      const tally = tallies.get(cell) ?? { posts: [0, 0], sums: [0, 0] };
      if (tallies.set(cell, tally).size > MAX_GROUPS) return undefined;
      tally.posts[side]++;
      tally.sums[side] += value;
    }
  }
  const groups = [...tallies].map(([value, { posts, sums }]): MixGroup => {
    const shares = posts.map((count, side) => count / sides[side].length);
    const levels = posts.map((count, side) => (count >= MIN_POSTS ? sums[side] / count : undefined));
    const known = levels.filter((level) => level !== undefined);
    const level = known.length > 0 ? mean(known) : overall;
    return { value, shares, levels, part: (shares[1] - shares[0]) * (level - overall) };
  });
  if (groups.length < 2 || sum(groups.map(({ shares }) => Math.min(...shares))) < MIN_OVERLAP) return undefined;
  const mix = sum(groups.map(({ part }) => part));
  return { column, mix, groups: groups.sort((a, b) => Math.abs(b.part) - Math.abs(a.part)) };
}

/**
 * For every column that can split the posts, the clearest first: many small groups show some effect by chance. `sides`
 * are the posts before and after.
 */
export function mixesOf(table: PostTable, sides: ValuedPost[][]): Mix[] {
  const overall = mean(sides.map((posts) => mean(posts.map(({ value }) => value))));
  return groupingColumns(table)
    .flatMap((column) => mixBy(table, column, sides, overall) ?? [])
    .sort((a, b) => Math.abs(b.mix) / b.groups.length - Math.abs(a.mix) / a.groups.length);
}
