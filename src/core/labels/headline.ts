/** The best estimate of a view's figure, with a range that allows for the model's error. docs/report.md has the method. */
import type { Rows } from '../basics/identifiers';
import { evenSample, mean } from '../basics/lists';
import type { FilteredView } from '../drift/filtered-view';
import { estimateOfCounts, lowestValueOf, type Measure, measureOf } from '../drift/measure';
import { type Summary, sharesOf } from '../drift/summary';
import { type Estimate, widened, Z } from '../metrics/intervals';
import type { Labels } from '../table/labels';
import type { Filter } from '../table/select';
import { type Tally, tally } from '../table/tally';
import { modelErrorOf } from './model-error';
import { countLabelOrigins, type LabelOrigins } from './origins';
import { expectedVariance, MIN_CHECKED } from './share-estimator';

const FIRST_CHECK = 100;
const SAMPLED_POSTS = 1000;
/** More labels are offered only where they would take the range down to this share of its width. */
const MIN_NARROWING = 0.85;

/**
 * What the range allows for beside sampling: what the spot-check leaves open; nothing, because people gave the labels;
 * the model's error as it was measured on other topics; that of another model; or nothing, because none is known.
 */
export type RangeBasis = 'spot-check' | 'people' | 'measured' | 'borrowed' | 'sampling';

export interface HeadlineFigures {
  measure: Measure;
  tally: Tally;
  origins: LabelOrigins;
  /** Undefined where no post has a label. */
  estimate?: Estimate;
  /** By class, or empty where no post has a label. */
  shares: Estimate[];
  basis: RangeBasis;
  /** The spot-checked posts of the whole project that correct the figures, or 0. */
  checked: number;
  /** Earlier checks that count again once the added posts among them are checked. */
  waitingChecks: number;
  /** The model's own figure, where there is a correction. */
  uncorrected?: number;
  /** How many more posts to check, and about how far to either side the range would then reach. */
  nextCheck?: { posts: number; halfWidth: number };
}

/** For a table that is still growing, whose index of copies would be made anew for each batch. */
function summaryOfTally(measure: Measure, { classes, answered }: Tally): Summary {
  const estimate = answered > 0 ? estimateOfCounts(measure, classes, answered) : undefined;
  return { posts: answered, counts: classes, effectiveSampleSize: answered, estimate };
}

/** The variance of one label about the model's probabilities, were they exact. Undefined where no post is scored. */
function labelVariance(labels: Labels, rows: Rows, { plus, minus }: Measure): number | undefined {
  const variances = evenSample(rows, SAMPLED_POSTS).flatMap((row) => {
    const probabilities = labels.uncorrectedProbabilities(row);
    if (!probabilities) return [];
    const lost = minus === undefined ? 0 : probabilities[minus];
    return [probabilities[plus] + lost - (probabilities[plus] - lost) ** 2];
  });
  return variances.length > 0 ? mean(variances) : undefined;
}

function nextCheckOf(filtered: FilteredView, rows: Rows, figures: HeadlineFigures): HeadlineFigures['nextCheck'] {
  const { measure, estimate, basis, checked } = figures;
  const { table } = filtered;
  const labels = table.labels(measure.question.id);
  const all = rows === table.rows ? figures.tally : tally(labels, table.rows);
  const posts = all.answered + all.irrelevant + all.waiting;
  const variance = labelVariance(labels, rows, measure);
  if (!estimate || basis === 'people' || posts < MIN_CHECKED || variance === undefined) return undefined;
  const size = Math.min(posts, FIRST_CHECK * 2 ** Math.max(0, Math.ceil(Math.log2((1.5 * checked) / FIRST_CHECK))));
  const spreadAt = (checks: number): number =>
    Z * Math.sqrt((variance + 2 / checks) * expectedVariance(checks, posts, (posts * rows.length) / table.rows.length));
  // A range that ends at the edge of the scale is short on that side.
  const reach = Math.max(estimate.value - estimate.low, estimate.high - estimate.value);
  // Once there are labels, the range that they gave is a better guide than the model's probabilities.
  const expected = spreadAt(size) * (checked > 0 ? reach / spreadAt(checked) : 1);
  const isOfUse = basis === 'sampling' || expected < MIN_NARROWING * reach;
  const left = size - filtered.checkedPosts(measure.question.id);
  return isOfUse && left > 0 ? { posts: left, halfWidth: expected } : undefined;
}

/** `isGrowing` is for a table that is still being read. */
export function headlineOf(filtered: FilteredView, filter: Filter, isGrowing = false): HeadlineFigures {
  const measure = filtered.measure(filter);
  const labels = filtered.table.labels(filter.question);
  const rows = filtered.rows(filter);
  const counts = tally(labels, rows);
  const origins = countLabelOrigins(labels, rows);
  const summary = isGrowing ? summaryOfTally(measure, counts) : filtered.summary(filter);
  const { estimate, correction } = summary;
  const modelShare = 1 - (origins.byHand + origins.bulk + origins.fromFile) / counts.answered || 0;
  const error = correction || modelShare === 0 ? undefined : modelErrorOf(filtered.table, filter.question, rows);
  const withError = (figure: Estimate, of: Measure): Estimate =>
    error ? widened(figure, modelShare * error.allowance(of), lowestValueOf(of)) : figure;
  const uncheckedBasis = error ? (error.isMeasured ? 'measured' : 'borrowed') : modelShare > 0 ? 'sampling' : 'people';
  const figures: HeadlineFigures = {
    measure,
    tally: counts,
    origins,
    estimate: estimate && withError(estimate, measure),
    shares: sharesOf(summary).map((share, c) => withError(share, measureOf(measure.question, c))),
    basis: correction ? 'spot-check' : uncheckedBasis,
    checked: correction?.checked ?? 0,
    waitingChecks: filtered.waitingChecks(filter.question),
    uncorrected: correction?.uncorrected.value,
  };
  return {
    ...figures,
    nextCheck: isGrowing || filtered.isChosenByLabel(filter) ? undefined : nextCheckOf(filtered, rows, figures),
  };
}
