/** Finds the themes of a table. The same posts give the same themes, in any order. */

import type { Rows } from '../basics/identifiers';
import type { PostTable } from '../table/table';
import { postsByTheme } from './assign';
import { findCentroids } from './clustering';
import { MIN_THEME_POSTS, sourceKeys, THEME_QUESTION, type ThemesDefinition } from './definition';
import { distil } from './distil';
import { nameThemes } from './naming';
import { type EmbeddedPost, embeddedPosts, embedTexts, sampleTexts, type ThemeContext } from './sample';
import { findSearchTerms, themeText } from './theme-text';
import { meanOfVectors, plainVector } from './vectors';

export const THEME_SAMPLE_SIZE = 4000;
const MIN_POSTS_A_THEME = 20;
/** With more different texts than this, a distilled model assigns the themes. */
export const MAX_EMBEDDED_POSTS = 60_000;
/** The distilled model's words are the commonest in so many posts. */
const VOCABULARY_SAMPLE_SIZE = 40_000;

/** From 2 for 40 posts to 8 for 160, and on to 14 for a full sample. */
const usualCount = (posts: number): number =>
  Math.round(Math.min(posts / MIN_POSTS_A_THEME, 1.85 * Math.log(posts) - 1.3));

export function isTooLargeToEmbed({ posts, size }: PostTable): boolean {
  let texts = 0;
  for (let row = 0; row < size && texts <= MAX_EMBEDDED_POSTS; row++) if (posts.firstCopy(row) === row) texts++;
  return texts > MAX_EMBEDDED_POSTS;
}

/** The same themes, with a distilled model that fits their cells where the table needs one. */
export async function fitToSize(
  definition: ThemesDefinition,
  table: PostTable,
  sample: readonly EmbeddedPost[],
  context: ThemeContext,
): Promise<ThemesDefinition> {
  if (!isTooLargeToEmbed(table)) return { ...definition, distilled: undefined };
  const texts = await sampleTexts(table, table.rows, VOCABULARY_SAMPLE_SIZE, context);
  return { ...definition, distilled: await distil(definition, texts, sample, context) };
}

export interface FindOptions {
  /** The default is all that count. */
  rows?: Rows;
  /** The default suits the number of posts. There are fewer where the posts do not fill so many. */
  count?: number;
}

/** The largest theme comes first. Undefined where there are too few different posts. */
export async function findThemes(
  table: PostTable,
  context: ThemeContext,
  { rows = table.rows, count }: FindOptions = {},
): Promise<ThemesDefinition | undefined> {
  const texts = await sampleTexts(table, rows, THEME_SAMPLE_SIZE, context);
  if (texts.length < MIN_THEME_POSTS) return undefined;
  const origin = { sources: sourceKeys(table), searchedUpTo: table.posts.handle(rows[rows.length - 1]) };
  const searchTerms = new Set(findSearchTerms(texts));
  const embeddings = await embedTexts(
    texts.map((text) => themeText(text, searchTerms)),
    context,
  );
  const mean = plainVector(meanOfVectors(embeddings.filter((embedding) => embedding !== undefined)));
  const sample = embeddedPosts(texts, embeddings, Float32Array.from(mean));
  if (sample.length < MIN_THEME_POSTS) return undefined;
  const points = sample.map(({ point }) => point);
  const centroids = await findCentroids(points, count ?? usualCount(sample.length), context.pause);
  const unnamed: ThemesDefinition = {
    kind: 'themes',
    id: THEME_QUESTION,
    themes: centroids.map(() => ({ name: '', words: [] })),
    cells: centroids.map((centroid, theme) => ({ axis: plainVector(centroid), theme })),
    mean,
    searchTerms: [...searchTerms],
    sampleSize: sample.length,
    ...origin,
  };
  const lists = postsByTheme(unnamed, sample);
  const order = [...lists.keys()].sort((a, b) => lists[b].length - lists[a].length);
  const themes = await nameThemes(
    order.map((theme) => lists[theme]),
    { otherPosts: [], otherNames: [], searchTerms },
    context,
  );
  const cells = order.map((cell, theme) => ({ ...unnamed.cells[cell], theme }));
  return fitToSize({ ...unnamed, themes, cells }, table, sample, context);
}
