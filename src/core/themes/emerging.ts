/** Looks for a theme that the newer posts have and the older ones lack. */
import type { Rows } from '../basics/identifiers';
import { firstWhere } from '../basics/search-sorted';
import type { PostTable } from '../table/table';
import { embedForThemes, themeScorer } from './assign';
import { findCentroids } from './clustering';
import { MAX_THEMES, MIN_THEME_POSTS, sourceKeys, type ThemesDefinition } from './definition';
import { withNames } from './edit';
import { fitToSize } from './find';
import { type EmbeddedPost, sampleTexts, type ThemeContext } from './sample';
import { innerProduct, plainVector, type Vector } from './vectors';

const SAMPLE_SIZE = 1500;
const MAX_CANDIDATES = 10;
const POSTS_A_CANDIDATE = 25;
/** A post prefers a candidate if it is this much closer to it than to every theme. */
const MIN_LEAD = 0.15;
/** Of the newer posts that were held out, so many must prefer it, and so many times the older posts' share. */
const MIN_SUPPORT = { posts: 8, share: 0.03, timesTheOlder: 5 };

/** The rows that came after those that have been searched. */
export function newerRows({ rows, posts }: PostTable, { searchedUpTo }: ThemesDefinition): Rows {
  return rows.subarray(firstWhere(rows.length, (at) => posts.handle(rows[at]) > searchedUpTo));
}

/** The themes with any new ones at their end, or the same object where nothing has changed. */
export async function addEmergingThemes(
  definition: ThemesDefinition,
  table: PostTable,
  context: ThemeContext,
): Promise<ThemesDefinition> {
  const rows = newerRows(table, definition);
  const sources = sourceKeys(table);
  const olderRows = table.rows.subarray(0, table.rows.length - rows.length);
  const sampleOf = async (part: Rows): Promise<EmbeddedPost[]> =>
    embedForThemes(await sampleTexts(table, part, SAMPLE_SIZE, context), definition, context);
  const newer = await sampleOf(rows);
  if (newer.length < MIN_THEME_POSTS) return definition;
  const older = await sampleOf(olderRows);
  // A centroid is close to the posts that made it, whatever they say, so it is tested on the other half.
  const fitted = newer.filter((_, at) => at % 2 === 0).map(({ point }) => point);
  const heldOut = newer.filter((_, at) => at % 2 === 1);
  const count = Math.min(MAX_CANDIDATES, Math.ceil(fitted.length / POSTS_A_CANDIDATE) + 1);
  const candidates = await findCentroids(fitted, count, context.pause);

  let grown = definition;
  const supportOf = (candidate: Vector, posts: readonly EmbeddedPost[]): number => {
    const scoresOf = themeScorer(grown);
    return posts.filter(({ point }) => {
      const closeness = innerProduct(point, candidate);
      return closeness > MIN_LEAD && closeness - Math.max(...scoresOf(point)) > MIN_LEAD;
    }).length;
  };
  const ranked = candidates
    .map((candidate) => ({ candidate, support: supportOf(candidate, heldOut) }))
    .sort((a, b) => b.support - a.support);
  for (const { candidate } of ranked) {
    const support = supportOf(candidate, heldOut);
    // The older posts' file may have been removed, and then the newer posts decide alone.
    const olderShare = older.length < MIN_THEME_POSTS ? 0 : (supportOf(candidate, older) + 0.5) / older.length;
    const minShare = Math.max(MIN_SUPPORT.share, olderShare * MIN_SUPPORT.timesTheOlder);
    if (support < Math.max(MIN_SUPPORT.posts, heldOut.length * minShare) || grown.themes.length >= MAX_THEMES) continue;
    grown = {
      ...grown,
      cells: [...grown.cells, { axis: plainVector(candidate), theme: grown.themes.length }],
      themes: [...grown.themes, { name: '', words: [], isNew: true }],
    };
  }

  const searchedUpTo = table.posts.handle(rows[rows.length - 1]);
  // Until there are enough of them, the newer posts stay so, and a theme that grows slowly can still show.
  if (grown === definition) return rows.length < SAMPLE_SIZE ? definition : { ...definition, searchedUpTo };
  const sample = [...older, ...newer];
  const added = [...grown.themes.keys()].slice(definition.themes.length);
  const named = await withNames(grown, added, sample, context);
  return fitToSize({ ...named, sources, searchedUpTo }, table, sample, context);
}
