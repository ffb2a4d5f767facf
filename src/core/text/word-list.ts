/** English words by their rank of frequency in posts, 0 being the commonest. */
export type WordList = ReadonlyMap<string, number>;

export const linesOf = (text: string): string[] => text.split(/\r?\n/).filter(Boolean);

/** Reads a file of one entry a line into a map from entry to line number. */
export function indexLines(text: string): Map<string, number> {
  const index = new Map<string, number>();
  for (const line of linesOf(text)) index.set(line, index.size);
  return index;
}
