/** Gives posts their themes. */
import { softmaxInPlace } from '../metrics/softmax';
import type { QuestionModel } from '../questions/question';
import type { ThemeCell, ThemesDefinition } from './definition';
import { distilledScorer } from './distil';
import { type EmbeddedPost, embeddedPosts, embedTexts, type ThemeContext } from './sample';
import { themeText } from './theme-text';
import { centred, indexOfMax, innerProduct, type Vector } from './vectors';

/** A lead of this much in cosine similarity makes a theme e times as likely. */
const TEMPERATURE = 0.08;

/** By theme: the score of its best cell. Merging or splitting a theme therefore moves no post of another. */
function themeScores(cells: readonly ThemeCell[], cellScores: number[], themeCount: number): number[] {
  for (let cell = 0; cell < cells.length; cell++) {
    const { splits } = cells[cell];
    if (!splits) continue;
    const side = cellScores[cell];
    cellScores[cell] = Math.max(...splits.map((parent) => cellScores[parent])) + Math.min(0, side);
    for (const parent of splits) cellScores[parent] -= Math.max(0, side);
  }
  const scores = new Array<number>(themeCount).fill(-Infinity);
  for (let cell = 0; cell < cells.length; cell++)
    scores[cells[cell].theme] = Math.max(scores[cells[cell].theme], cellScores[cell]);
  return scores;
}

/** Gives a centred embedding's score for each theme. */
export function themeScorer({ cells, themes }: ThemesDefinition): (point: Vector) => number[] {
  const axes = cells.map(({ axis }) => Float32Array.from(axis));
  return (point) =>
    themeScores(
      cells,
      axes.map((axis) => innerProduct(point, axis)),
      themes.length,
    );
}

export async function embedForThemes(
  texts: readonly string[],
  { searchTerms, mean }: Pick<ThemesDefinition, 'searchTerms' | 'mean'>,
  context: ThemeContext,
): Promise<EmbeddedPost[]> {
  const terms = new Set(searchTerms);
  const embeddings = await embedTexts(
    texts.map((text) => themeText(text, terms)),
    context,
  );
  return embeddedPosts(texts, embeddings, Float32Array.from(mean));
}

export function postsByTheme(definition: ThemesDefinition, posts: readonly EmbeddedPost[]): EmbeddedPost[][] {
  const scoresOf = themeScorer(definition);
  const lists = definition.themes.map((): EmbeddedPost[] => []);
  for (const post of posts) lists[indexOfMax(scoresOf(post.point))].push(post);
  return lists;
}

function probabilitiesOf(scores: number[]): number[] {
  for (let theme = 0; theme < scores.length; theme++) scores[theme] /= TEMPERATURE;
  return softmaxInPlace(scores);
}

/** A post with no words, or in a language that no loaded model reads, has no theme. */
export function themeModel(definition: ThemesDefinition): QuestionModel {
  const { cells, themes, mean, searchTerms, distilled } = definition;
  const version = JSON.stringify([cells, mean, searchTerms, distilled]);
  if (distilled) {
    const cellScoresOf = distilledScorer(distilled, cells.length);
    const answerOf = (text: string): number[] | undefined => {
      const cellScores = cellScoresOf(text);
      return cellScores && probabilitiesOf(themeScores(cells, cellScores, themes.length));
    };
    return { version, answer: (texts) => texts.map(answerOf) };
  }
  const terms = new Set(searchTerms);
  const centre = Float32Array.from(mean);
  const scoresOf = themeScorer(definition);
  return {
    version,
    async answer(texts, { encoders }) {
      const embeddings = await embedTexts(
        texts.map((text) => themeText(text, terms)),
        { embed: encoders.embed, pause() {} },
      );
      return embeddings.map((embedding) => embedding && probabilitiesOf(scoresOf(centred(embedding, centre))));
    },
  };
}
