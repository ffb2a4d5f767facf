/** The posts that a person has taken out of every figure: those of a hidden class, and those like a chosen post. */

import { counted } from '../basics/format';
import type { Handle, Rows } from '../basics/identifiers';
import { keepRows, rowsUpTo } from '../basics/lists';
import type { PostTable } from './table';

export interface Exclusion {
  /** The post that they are like. */
  like: Handle;
  handles: Handle[];
}

export const NO_EXCLUSIONS: readonly Exclusion[] = [];

/** One reason, and how many of the table's posts it takes out that no earlier reason does. */
export type ExclusionCause = { posts: number } & ({ like: Handle } | { question: string; className: string });

export interface ExcludedPosts {
  /** By row: 1 for a post that is excluded. */
  isExcluded: Uint8Array;
  causes: ExclusionCause[];
}

export const hasHiddenClasses = ({ asked }: PostTable): boolean =>
  asked.some(({ question }) => question.hiddenClasses?.length);

/** Undefined where there is no reason to exclude any. */
export function findExcludedPosts(table: PostTable, exclusions: readonly Exclusion[]): ExcludedPosts | undefined {
  if (exclusions.length === 0 && !hasHiddenClasses(table)) return undefined;
  const isExcluded = new Uint8Array(table.size);
  function exclude(rows: Rows | number[]): number {
    let posts = 0;
    for (const row of rows) {
      if (!isExcluded[row] && table.countedRows.counts(row)) posts++;
      isExcluded[row] = 1;
    }
    return posts;
  }
  const causes: ExclusionCause[] = [];
  for (const labels of table.asked) {
    const { id, classes, hiddenClasses = [] } = labels.question;
    for (const hidden of hiddenClasses) {
      const posts = exclude(keepRows(rowsUpTo(table.size), (row) => labels.label(row) === hidden));
      causes.push({ question: id, className: classes[hidden], posts });
    }
  }
  for (const { like, handles } of exclusions)
    causes.push({ like, posts: exclude(handles.flatMap((handle) => table.posts.rowOf(handle) ?? [])) });
  return { isExcluded, causes };
}

/** For the notes under a figure and in an export. It quotes no post, since an export may be anonymised. */
export function describeExclusion(cause: ExclusionCause): string {
  const reason = 'like' in cause ? 'like an excluded one' : `of the hidden ${cause.question} “${cause.className}”`;
  return `the figures leave out ${counted(cause.posts, 'post')} ${reason}`;
}
