/** Corrects the figures of any of a table's posts from one spot-check of them all. */
import type { Row, Rows } from '../basics/identifiers';
import { keepRows } from '../basics/lists';
import { firstWhere } from '../basics/search-sorted';
import type { CorrectedFigures, Corrector, RunOfRows } from '../drift/corrector';
import { estimateOfCounts, isNet, type Measure } from '../drift/measure';
import type { Estimate } from '../metrics/intervals';
import { countLabel, NO_LABEL } from '../questions/question';
import { STATUS } from '../questions/resolve';
import type { Labels } from '../table/labels';
import type { PostTable } from '../table/table';
import type { CheckedPost } from './random-queue';
import { MIN_CHECKED, type ShareEstimates, ShareEstimator, type Subpopulation } from './share-estimator';

export const canCorrect = (sample: readonly CheckedPost[]): boolean =>
  sample.filter(({ label }) => label !== NO_LABEL).length >= MIN_CHECKED;

export function estimatorOf(labels: Labels, sample: readonly CheckedPost[]): ShareEstimator {
  return new ShareEstimator(
    labels.question,
    sample.map(({ row, label }) => ({ label, probabilities: labels.uncorrectedProbabilities(row) as number[] })),
  );
}

/** What the model said of some scored posts. */
interface ScoredPosts {
  posts: number;
  meanProbabilities: number[];
  /** By class, how many of the posts the model gave it. */
  modelCounts: number[];
}

/** What the model said of the scored posts in each run, from one pass over the rows however the runs overlap. */
export function meansOfScored(
  labels: Labels,
  rows: Rows,
  runs: readonly Pick<RunOfRows, 'from' | 'to'>[] = [{ from: 0, to: rows.length }],
): ScoredPosts[] {
  const classCount = labels.question.classes.length;
  // The sums of the probabilities come first, then the counts of the model's labels, and last the number of posts.
  const totals = new Array<number>(2 * classCount + 1).fill(0);
  const totalsBefore = new Map<number, number[]>();
  let index = 0;
  for (const end of Uint32Array.from(new Set(runs.flatMap(({ from, to }) => [from, to]))).sort()) {
    for (; index < end; index++) {
      const probabilities = labels.uncorrectedProbabilities(rows[index]);
      if (!probabilities) continue;
      for (let c = 0; c < classCount; c++) totals[c] += probabilities[c];
      const label = labels.modelLabel(rows[index]);
      if (label !== NO_LABEL) countLabel(labels.question, label, totals, classCount);
      totals[2 * classCount]++;
    }
    totalsBefore.set(end, [...totals]);
  }
  return runs.map(({ from, to }) => {
    const before = totalsBefore.get(from) as number[];
    const sums = (totalsBefore.get(to) as number[]).map((total, at) => total - before[at]);
    const posts = sums.pop() as number;
    const modelCounts = sums.splice(classCount);
    return { posts, meanProbabilities: sums.map((total) => total / posts), modelCounts };
  });
}

export const countWaiting = (labels: Labels, rows: Rows): number =>
  keepRows(rows, (row) => labels.modelStatus(row) === STATUS.waiting).length;

class SpotCheckCorrector implements Corrector {
  private readonly estimator: ShareEstimator;
  private readonly placeInSample: Map<Row, number>;
  private readonly scored: ScoredPosts;
  private readonly overall: ShareEstimates;
  /** How many of the table's posts count in shares. */
  private readonly labelledPosts: number = 0;

  constructor(
    table: PostTable,
    private readonly labels: Labels,
    sample: readonly CheckedPost[],
  ) {
    this.estimator = estimatorOf(labels, sample);
    this.placeInSample = new Map(sample.map(({ row }, at) => [row, at]));
    [this.scored] = meansOfScored(labels, table.rows);
    const { meanProbabilities, posts } = this.scored;
    this.overall = this.estimator.overall(meanProbabilities, posts, countWaiting(labels, table.rows));
    for (const row of table.rows) if (labels.label(row) !== NO_LABEL) this.labelledPosts++;
  }

  all(measure: Measure, rows: Rows, effectiveSampleSize: number): CorrectedFigures | undefined {
    if (rows.length === this.labelledPosts)
      return this.figuresOf(measure, this.overall, { ...this.scored, effectiveSampleSize });
    const [part] = this.partsOf(rows, [{ from: 0, to: rows.length, effectiveSampleSize }]);
    return part && this.figuresOf(measure, this.estimator.byPart([part], this.scored.posts)[0], part);
  }

  runs(measure: Measure, rows: Rows, runs: readonly RunOfRows[], isUniform = false): (CorrectedFigures | undefined)[] {
    const whole = { from: 0, to: rows.length, effectiveSampleSize: rows.length };
    const [parent, ...parts] = this.partsOf(rows, [whole, ...runs]);
    const scored = parts.filter((part) => part !== undefined);
    const estimates = this.estimator.byPart(
      isUniform ? scored.map((part) => ({ ...part, members: [] })) : scored,
      this.scored.posts,
      parent,
    );
    let next = 0;
    return parts.map((part) => part && this.figuresOf(measure, estimates[next++], part));
  }

  private figuresOf(
    measure: Measure,
    { shares, net }: ShareEstimates,
    { modelCounts, posts, effectiveSampleSize }: ScoredPosts & Pick<RunOfRows, 'effectiveSampleSize'>,
  ): CorrectedFigures {
    const estimate = isNet(measure) ? (net as Estimate) : shares[measure.plus];
    const uncorrected = estimateOfCounts(measure, modelCounts, posts, effectiveSampleSize);
    return { checked: this.placeInSample.size, estimate, shares, uncorrected };
  }

  private partsOf(rows: Rows, runs: readonly RunOfRows[]): ((Subpopulation & ScoredPosts) | undefined)[] {
    const checkedIndexes: number[] = [];
    for (let i = 0; i < rows.length; i++) if (this.placeInSample.has(rows[i])) checkedIndexes.push(i);
    const members = checkedIndexes.map((index) => this.placeInSample.get(rows[index]) as number);
    const checkedBefore = (index: number): number => firstWhere(members.length, (at) => checkedIndexes[at] >= index);
    return meansOfScored(this.labels, rows, runs).map((scored, at) => {
      const { from, to, effectiveSampleSize } = runs[at];
      if (scored.posts === 0) return undefined;
      return { ...scored, effectiveSampleSize, members: members.slice(checkedBefore(from), checkedBefore(to)) };
    });
  }
}

/** `sample` is a random sample of the table's scored posts. Undefined where it is too small. */
export function correctorOf(table: PostTable, question: string, sample: readonly CheckedPost[]): Corrector | undefined {
  return canCorrect(sample) ? new SpotCheckCorrector(table, table.labels(question), sample) : undefined;
}
