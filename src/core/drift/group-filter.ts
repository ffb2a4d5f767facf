/** Narrows a filter to one group, and widens it again. A group's figures are those of the narrowed filter. */

import { keywordsIn } from '../query/keyword-list';
import { KEYWORDS_COLUMN } from '../table/columns';
import type { Filter } from '../table/select';

export interface GroupedFilter extends Filter {
  /** A column, a question's `answerColumn`, `KEYWORDS_COLUMN`, or empty for the obvious column. */
  groupBy: string;
  /** With commas between them, for groups by keyword. */
  keywords: string;
}

/** The filter with none of the groups of `by` chosen. */
export function withoutGroup<T extends GroupedFilter>(filter: T, by: string): T {
  const { where, addedQueries = [] } = filter;
  if (by !== KEYWORDS_COLUMN)
    return { ...filter, where: where.filter(({ column, test }) => column !== by || test !== '=') };
  const keywords = keywordsIn(filter.keywords);
  return { ...filter, addedQueries: addedQueries.filter((query) => !keywords.includes(query)) };
}

/** Keeps those of the filter's posts that are in this group. */
export const narrowToGroup = <T extends Filter>(filter: T, by: string, value: string): T =>
  by === KEYWORDS_COLUMN
    ? { ...filter, addedQueries: [...(filter.addedQueries ?? []).filter((query) => query !== value), value] }
    : { ...filter, where: [...filter.where, { column: by, test: '=', value }] };

/** The filter with this group chosen, in place of any other of `by`. */
export const withGroup = <T extends GroupedFilter>(filter: T, by: string, value: string): T =>
  narrowToGroup(withoutGroup(filter, by), by, value);

/** The filter with every post but those of this group. */
export function withOtherGroups<T extends GroupedFilter>(filter: T, by: string, value: string): T {
  if (by === KEYWORDS_COLUMN) return withGroup(filter, by, `NOT (${value})`);
  const all = withoutGroup(filter, by);
  return { ...all, where: [...all.where, { column: by, test: '!=', value }] };
}

export const isGroupChosen = ({ where, addedQueries = [] }: Filter, by: string, value: string): boolean =>
  by === KEYWORDS_COLUMN
    ? addedQueries.includes(value)
    : where.some((condition) => condition.column === by && condition.test === '=' && condition.value === value);
