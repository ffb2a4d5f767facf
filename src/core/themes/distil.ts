/**
 * A cheap stand-in for the sentence encoder. A post's scores are the sum of its words' weights, over the root of their
 * count. A word starts with the scores of its own embedding, and regression on the embedded sample corrects them.
 */
import { seededRandom, shuffleInPlace } from '../basics/random';
import { isStopWord, kindOfTerm, termsOf } from '../text/terms';
import type { DistilledModel, ThemesDefinition } from './definition';
import { type EmbeddedPost, embedTexts, type ThemeContext } from './sample';
import { themeText } from './theme-text';
import { centred, innerProduct, meanOfVectors } from './vectors';

const MAX_TERMS = 6000;
const MIN_HOLDERS = 2;
/** How much of a word's own scores its weights start with. */
const PRIOR_SHARE = 0.8;
const EPOCHS = 6;
const LEARNING_RATE = 0.2;

/** Gives a text's score for each cell, or undefined if it has none of the model's words. */
export function distilledScorer(model: DistilledModel, cellCount: number): (text: string) => number[] | undefined {
  const bytes = Int8Array.from(atob(model.weights), (character) => character.charCodeAt(0));
  const offsets = new Map(model.terms.split(' ').map((term, at) => [term, at * cellCount]));
  return (text) => {
    const scores = new Array<number>(cellCount).fill(0);
    let known = 0;
    for (const term of termsOf(text)) {
      const offset = offsets.get(term);
      if (offset === undefined) continue;
      known++;
      for (let cell = 0; cell < cellCount; cell++) scores[cell] += bytes[offset + cell];
    }
    if (known === 0) return undefined;
    const scale = model.scale / Math.sqrt(known);
    for (let cell = 0; cell < cellCount; cell++) scores[cell] *= scale;
    return scores;
  };
}

async function commonestTerms(
  texts: readonly string[],
  left: ReadonlySet<string>,
  context: ThemeContext,
): Promise<string[]> {
  const holders = new Map<string, number>();
  for (const [at, text] of texts.entries()) {
    for (const term of new Set(termsOf(text))) holders.set(term, (holders.get(term) ?? 0) + 1);
    if (at % 5000 === 0) await context.pause();
  }
  return [...holders]
    .filter(([term, posts]) => posts >= MIN_HOLDERS && kindOfTerm(term) !== 'emoji' && !left.has(term))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_TERMS)
    .map(([term]) => term);
}

function packWeights(terms: readonly string[], weights: readonly number[][]): DistilledModel {
  const all = weights.flat();
  const scale = all.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 0) / 127;
  const characters = all.map((weight) => String.fromCharCode(Math.round(weight / scale) & 255));
  return { terms: terms.join(' '), weights: btoa(characters.join('')), scale };
}

/** The words are the commonest of `texts`, and `sample` teaches their weights. */
export async function distil(
  { cells, searchTerms }: ThemesDefinition,
  texts: readonly string[],
  sample: readonly EmbeddedPost[],
  context: ThemeContext,
): Promise<DistilledModel> {
  const axes = cells.map(({ axis }) => Float32Array.from(axis));
  const terms = await commonestTerms(texts, new Set(searchTerms), context);
  const embeddings = await embedTexts(
    terms.map((term) => themeText(term, new Set())),
    context,
  );
  // A lone word is unlike any post in the same way as every other word is.
  const wordCentre = meanOfVectors(embeddings.filter((embedding) => embedding !== undefined));
  const weights = embeddings.map((embedding, at) => {
    const point = embedding && !isStopWord(terms[at]) ? centred(embedding, wordCentre) : undefined;
    return axes.map((axis) => (point ? PRIOR_SHARE * innerProduct(point, axis) : 0));
  });
  const weightsOf = new Map(terms.map((term, at) => [term, weights[at]]));
  const examples = sample.map(({ text, point }) => ({
    features: termsOf(text).flatMap((term) => [weightsOf.get(term)].filter((found) => found !== undefined)),
    targets: axes.map((axis) => innerProduct(point, axis)),
  }));
  const random = seededRandom(1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = LEARNING_RATE * (1 - epoch / EPOCHS);
    for (const { features, targets } of shuffleInPlace(examples, random)) {
      const value = 1 / Math.sqrt(features.length);
      targets.forEach((target, cell) => {
        const error = target - value * features.reduce((sum, feature) => sum + feature[cell], 0);
        for (const feature of features) feature[cell] += rate * error * value;
      });
    }
    await context.pause();
  }
  return packWeights(terms, weights);
}
