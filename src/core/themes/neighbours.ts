/** Finds the posts that mean much the same as one post. */
import { InputError } from '../basics/errors';
import type { Row } from '../basics/identifiers';
import { keepRows, rowsUpTo } from '../basics/lists';
import type { PostTable } from '../table/table';
import { MIN_SIMILARITY, themesOf } from './definition';
import { isTooLargeToEmbed, THEME_SAMPLE_SIZE } from './find';
import { embedTexts, sampleRows, type ThemeContext } from './sample';
import { themeText } from './theme-text';
import { innerProduct } from './vectors';

const BLOCK = 2000;

export interface Neighbours {
  /** The most alike first, by the cosine of their embeddings. Each row is the first with its text. */
  ranked: { row: Row; similarity: number }[];
  /** How many different texts were searched, and how many the table has. */
  searched: number;
  total: number;
}

/** It searches the themes' sample, which it embeds if need be, and every other post for which `isEmbedded` holds. */
export async function findNeighbours(
  table: PostTable,
  row: Row,
  isEmbedded: (text: string) => boolean,
  context: ThemeContext,
): Promise<Neighbours> {
  const { posts } = table;
  const searchTerms = new Set(themesOf(table)?.searchTerms);
  const textOf = (of: Row): string => themeText(table.text(of), searchTerms);
  const [target] = await embedTexts([textOf(row)], context);
  if (!target) throw new InputError('This post has no words that can be compared with other posts.');
  const distinct = keepRows(rowsUpTo(table.size), (candidate) => posts.firstCopy(candidate) === candidate);
  const sample = await sampleRows(table, table.rows, THEME_SAMPLE_SIZE, context);
  const needed = new Set([row, ...sample].map((member) => posts.firstCopy(member)));
  const candidates = isTooLargeToEmbed(table) ? [...needed] : [...distinct];
  const ranked: Neighbours['ranked'] = [];
  let searched = 0;
  for (let start = 0; start < candidates.length; start += BLOCK) {
    const rows = candidates.slice(start, start + BLOCK);
    const texts = rows.map((candidate) => {
      const text = textOf(candidate);
      return needed.has(candidate) || distinct.length <= THEME_SAMPLE_SIZE || isEmbedded(text) ? text : '';
    });
    for (const [at, embedding] of (await embedTexts(texts, context)).entries()) {
      if (!embedding) continue;
      searched++;
      const similarity = Math.min(1, innerProduct(embedding, target));
      if (similarity >= MIN_SIMILARITY) ranked.push({ row: rows[at], similarity });
    }
  }
  return { ranked: ranked.sort((a, b) => b.similarity - a.similarity), searched, total: distinct.length };
}
