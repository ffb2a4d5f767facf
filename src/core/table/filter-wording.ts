/** A filter in words. */
import type { Condition, Filter } from './select';

export const describeCondition = ({ column, test, value }: Condition): string =>
  `${column} ${test} ${value.slice(0, 40) || '(empty)'}`;

/** An entry is a query, and most often one word. */
export function describeWholeWords(words: string[]): string {
  if (words.some((word) => /[\s":]/.test(word))) return words.join(' OR ');
  return `${words.length > 1 ? 'any of the words' : 'the word'} ${words.map((word) => `“${word}”`).join(', ')}`;
}

/** To follow a noun; empty for no filter. */
export function describeFilter({ search, wholeWords = [], where, hidesDuplicates }: Filter): string {
  const parts = [
    search.trim() && ` with “${search.trim()}”`,
    wholeWords.length > 0 && ` with ${wholeWords.map(describeWholeWords).join(' and ')}`,
    where.length > 0 && ` where ${where.map(describeCondition).join(' and ')}`,
    hidesDuplicates && ', less copies and bots',
  ];
  return parts.filter(Boolean).join('');
}
