/** A filter in words. */
import type { Condition, Filter } from './select';

/** Questions, keywords and the file stand among the columns in brackets, which a reader need not see. */
export const nameColumn = (column: string): string => column.replace(/^\((.*)\)$/, '$1');

export const describeCondition = ({ column, test, value }: Condition): string =>
  `${nameColumn(column)} ${test} ${value.slice(0, 40) || '(empty)'}`;

/** A phrase has its own quotes. */
export const describeQuery = (query: string): string => (query.includes('"') ? query : `“${query}”`);

/** To follow a noun; empty for no filter. */
export function describeFilter({ search, addedQueries = [], where, hidesDuplicates }: Filter): string {
  const queries = [search.trim(), ...addedQueries].filter(Boolean);
  const parts = [
    queries.length > 0 && ` with ${queries.map(describeQuery).join(' and ')}`,
    where.length > 0 && ` where ${where.map(describeCondition).join(' and ')}`,
    hidesDuplicates && ', less copies and bots',
  ];
  return parts.filter(Boolean).join('');
}
