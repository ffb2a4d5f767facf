/** Crosses two groupings, such as airline and theme. A cell has the rows that filtering by both gives. */
import type { Rows } from '../basics/identifiers';
import { answerColumn } from '../table/answer-groups';
import { MIN_TESTED_POSTS } from '../table/groups';
import { type GroupedFilter, narrowToGroup } from './group-filter';
import type { Grouping } from './grouping';
import type { Measure } from './measure';
import { type Moments, restOf, type Standing, standingOf, standingWithin } from './standing';
import type { Summary } from './summary';

const MAX_A_SIDE = 24;

/** Each cell is tested against the posts of all other groups that have its crossed value. */
export interface CrossedCell {
  /** With a label or not. */
  posts: number;
  /** Of its group's posts, less those that wait for their crossed value. */
  share: number;
  shareStanding: Standing;
  summary: Summary;
  standing: Standing;
}

export interface CrossedSide {
  by: string;
  /** The largest, or the first keywords. */
  values: string[];
  total: number;
}

export interface Crossing {
  measure: Measure;
  groups: CrossedSide;
  crossed: CrossedSide;
  /** By group, and then by crossed value. */
  cells: CrossedCell[][];
  /** Where one side is the measured question, the cells' measures differ by definition and get no `standing`. */
  isTested: boolean;
  /** How many posts still wait for an answer that decides their cell. */
  waiting: number;
}

/** Counts posts as having the value 1 or 0, and as no more independent than the labelled posts that `summary` has. */
function momentsOfShare(hits: number, posts: number, summary: Summary): Moments {
  const designEffect = summary.posts / summary.effectiveSampleSize || 1;
  return { posts, sum: hits, nonZero: hits, squaredSizes: posts * designEffect };
}

export function crossGroups(grouping: Grouping, filter: GroupedFilter, crossBy: string): Crossing {
  const measure = grouping.filtered.measure(filter);
  const by = grouping.columnOf(filter);
  const groups = grouping.choose(filter, by, MAX_A_SIDE);
  const crossed = grouping.choose(filter, crossBy, MAX_A_SIDE);

  function lineOf(rows: Rows, ofLine: GroupedFilter): { volume: Moments; summary: Summary }[] {
    const kept = grouping.kept(filter, rows);
    const posts = grouping.withoutWaiting(filter, crossBy, kept).length;
    const whole = grouping.summary(kept, ofLine);
    return crossed.split(rows).map((part, at) => {
      const cell = grouping.kept(filter, part);
      return {
        volume: momentsOfShare(cell.length, posts, whole),
        summary: grouping.summary(cell, narrowToGroup(ofLine, crossBy, crossed.values[at])),
      };
    });
  }

  const all = grouping.withoutWaiting(filter, by, grouping.orderedRows(filter));
  const totals = lineOf(all, filter);
  const lines = groups.split(all).map((rows, at) => lineOf(rows, narrowToGroup(filter, by, groups.values[at])));
  const counted = lines.flat();
  const testable = counted.filter(({ summary }) => summary.posts >= MIN_TESTED_POSTS).length;
  const isTested = ![by, crossBy].includes(answerColumn(measure.question.id));
  const cells = lines.map((line) =>
    line.map(
      ({ volume, summary }, at): CrossedCell => ({
        posts: volume.sum,
        share: Math.min(1, volume.sum / volume.posts || 0),
        shareStanding: standingOf(volume, restOf(totals[at].volume, volume), counted.length),
        summary,
        standing: isTested ? standingWithin(measure, summary, totals[at].summary, testable) : undefined,
      }),
    ),
  );
  const rows = grouping.filtered.listedRows(filter);
  return {
    measure,
    groups: { by, values: groups.values, total: groups.total },
    crossed: { by: crossBy, values: crossed.values, total: crossed.total },
    cells,
    isTested,
    waiting: rows.length - grouping.withoutWaiting(filter, by, grouping.withoutWaiting(filter, crossBy, rows)).length,
  };
}
