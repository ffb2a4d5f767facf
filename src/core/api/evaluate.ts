/** The page's spot-check, with the input's labelled rows as the random sample. */

import { InputError } from '../basics/errors';
import { audit, correctShares } from '../labels/audit';
import { qualityByClass } from '../metrics/evaluation';
import type { Estimate } from '../metrics/intervals';
import { SENTIMENT } from '../questions/sentiment';
import { onlyQuestion } from './asked-questions';
import { withCodebook } from './codebook';
import type { Host } from './host';
import type { EvaluateOptions, PostInput } from './options';
import { PostReader } from './reading';
import { answerTable } from './scoring';
import { labelledSample, takeLabels } from './take-labels';
import { withThemesIfNeeded } from './theme-question';

export interface CorrectedShareRecord {
  /** By the model alone. */
  raw: number;
  corrected: number;
  low: number;
  high: number;
}

/** The fields of `moodline evaluate --format json`. Every figure is a fraction. */
export interface EvaluateResult {
  /** The posts that have both a label and a score. */
  checked: number;
  accuracy: number;
  macroRecall: number;
  macroF1: number;
  /** By class. */
  shares: Record<string, CorrectedShareRecord>;
  scored: number;
  /** Net sentiment or, for a question with no such figure, its first class's share; corrected. */
  measure: Estimate;
  /** By class. A figure is null where the model gave the class to no post, or no post has it. */
  classes: Record<string, { labels: number; precision: Estimate | null; recall: Estimate | null }>;
  intervals: Record<'accuracy' | 'macroRecall' | 'macroF1', Estimate>;
  /** A row for each true class. With several classes a post, it counts true negatives, false positives, false negatives and true positives. */
  confusion: number[][];
}

export async function evaluatePosts(
  givenHost: Host,
  input: PostInput,
  options: EvaluateOptions,
): Promise<EvaluateResult> {
  const host = await withCodebook(givenHost, options, true);
  const asked = onlyQuestion(host, options);
  const reader = new PostReader(host, input, options);
  const posts = await reader.table();
  const { table } = posts;
  const given = await withThemesIfNeeded(host, posts, asked, options);
  const labels = asked.id === SENTIMENT.id ? table.sentiment : table.define(given);
  if (!labels.hasAnnotations) takeLabels(host, table, options, given);
  // The labels may have added classes that a codebook lacks.
  const { question } = table.labels(asked.id);
  const learnt = await answerTable(host, posts, question, options, { inputSize: reader.size, readsLabels: true });
  const sample = labelledSample(table, question, options);
  const found = audit(table, question.id, sample, learnt);
  if (!found) throw new InputError('No row has both a label and a score.');
  const { checked, confusion, accuracy, macroRecall, macroF1 } = found;
  const { posts: scored, raw, shares, net } = correctShares(table, question.id, table.rows, sample);
  const shareRecords = question.classes.map((name, c) => [
    name,
    { raw: raw[c], corrected: shares[c].value, low: shares[c].low, high: shares[c].high },
  ]);
  return {
    checked,
    accuracy: accuracy.value,
    macroRecall: macroRecall.value,
    macroF1: macroF1.value,
    shares: Object.fromEntries(shareRecords),
    scored,
    measure: net ?? shares[0],
    classes: Object.fromEntries(
      qualityByClass(question, confusion).map(({ actual, precision = null, recall = null }, c) => [
        question.classes[c],
        { labels: actual, precision, recall },
      ]),
    ),
    intervals: { accuracy, macroRecall, macroF1 },
    confusion: question.isMultiLabel ? confusion : confusion.map((row) => row.slice(0, question.classes.length)),
  };
}
