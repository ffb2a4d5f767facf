/** How far a model's shares may lie from people's on a topic that it has not seen. bench/headline.ts measures it. */
import { evenSample } from '../basics/lists';
import { CLASSES } from '../basics/sentiment';
import { isNet, type Measure } from '../drift/measure';
import { STACKS } from '../ensemble/members';
import { SENTIMENT } from '../questions/sentiment';
import type { PostTable } from '../table/table';
import ALLOWANCES from './model-error.json' with { type: 'json' };

/** With under this share of the labels, a kind of model does not decide whose error is allowed for. */
const MINOR_SHARE = 0.1;
const SAMPLED_POSTS = 1000;

export interface ModelError {
  /** Whether it was measured for the model in use. Otherwise it is the widest that was measured. */
  isMeasured: boolean;
  /** To either side of a figure, at 95%. */
  allowance(measure: Measure): number;
}

/** Undefined for a question on which no model's error was measured. */
export function modelErrorOf(table: PostTable, question: string, rows: ArrayLike<number>): ModelError | undefined {
  if (question !== SENTIMENT.id) return undefined;
  const labels = table.sentiment;
  const scored = evenSample(rows, SAMPLED_POSTS).filter((row) => labels.uncorrectedProbabilities(row));
  const isCommon = (isOfKind: (row: number) => boolean): boolean =>
    scored.filter(isOfKind).length > MINOR_SHARE * scored.length;
  // It was measured on texts with no picture, for the stacks of one release. A stored project keeps an older one's scores.
  const isMeasured = !isCommon((row) => {
    const { model = '', hash } = labels.model(row) ?? {};
    return !(model in STACKS) || hash !== ALLOWANCES.version || table.pictures.get(row) !== undefined;
  });
  const isRefined =
    labels.models.some(({ model }) => model === 'last') && !isCommon((row) => labels.isProvisional(row));
  const allowances = isMeasured && isRefined ? ALLOWANCES.ensemble : ALLOWANCES.fast;
  return { isMeasured, allowance: (measure) => allowances[isNet(measure) ? 'net' : CLASSES[measure.plus]] };
}
