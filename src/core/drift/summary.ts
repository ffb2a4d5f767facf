/** Counts posts and gives their measure a range. Shares, groups, windows and lines all get their figures here. */
import { type Estimate, share } from '../metrics/intervals';
import { countLabel } from '../questions/question';
import type { CorrectedFigures } from './corrector';
import { estimateOf, type Totals, valueOfLabel } from './measure';
import type { Sample } from './series';

export interface Summary {
  /** The posts that have a label, copies included. */
  posts: number;
  /** By class. With several labels a post, these need not add up to `posts`. */
  counts: number[];
  /** How many independent posts would tell as much. */
  effectiveSampleSize: number;
  /** The best estimate of the measure. Undefined where there are no posts. */
  estimate?: Estimate;
  /** Set where a spot-check has corrected `estimate`. `counts` are never corrected. */
  correction?: Omit<CorrectedFigures, 'estimate'>;
}

export function withCorrection(summary: Summary, corrected: CorrectedFigures | undefined): Summary {
  if (!corrected || !summary.estimate) return summary;
  const { estimate, ...correction } = corrected;
  return { ...summary, estimate, correction };
}

/** The best estimate of each class's share, or none where there are no posts. */
export const sharesOf = ({ posts, counts, effectiveSampleSize, correction }: Summary): Estimate[] =>
  correction?.shares ?? (posts > 0 ? counts.map((count) => share(count, posts, effectiveSampleSize)) : []);

/** Summarises one run of a sample's posts after another. Runs that move forward take a single pass between them. */
export class SlidingSummary {
  private readonly counts: Int32Array;
  /** With several labels a post: the posts whose value is not 0. The counts of the classes do not tell that. */
  private nonZero = 0;
  /** By representative, how many of the run's posts it stands for. */
  private readonly sizes: Int32Array;
  private hasSizes = false;
  private squaredSizes = 0;
  private from = 0;
  private to = 0;

  constructor(private readonly sample: Sample) {
    this.counts = new Int32Array(sample.measure.question.classes.length);
    this.sizes = new Int32Array(sample.rows.length + 1);
  }

  /** Posts that move together widen the range: it is that of (posts)² / Σ(posts that move together)² independent ones. */
  of(from: number, to: number): Summary {
    this.moveTo(from, to);
    const posts = to - from;
    const effectiveSampleSize = (posts * posts) / this.squaredSizes || 0;
    const estimate = posts > 0 ? estimateOf(this.sample.measure, this.totals(), posts, effectiveSampleSize) : undefined;
    return { posts, counts: Array.from(this.counts), effectiveSampleSize, estimate };
  }

  private totals(): Totals {
    const { question, plus, minus } = this.sample.measure;
    const gained = this.counts[plus];
    const lost = minus === undefined ? 0 : this.counts[minus];
    return { sum: gained - lost, nonZero: question.isMultiLabel ? this.nonZero : gained + lost };
  }

  private moveTo(from: number, to: number): void {
    const isOnward = from >= this.from && from < this.to && to >= this.to;
    if (isOnward) {
      this.addLabels(this.from, from, -1);
      this.addSizes(this.from, from, -1);
    } else {
      if (this.hasSizes) this.addSizes(this.from, this.to, -1);
      this.hasSizes = false;
      this.squaredSizes = 0;
      this.nonZero = 0;
      this.counts.fill(0);
    }
    this.addLabels(isOnward ? this.to : from, to, 1);
    this.addSizes(isOnward ? this.to : from, to, 1);
    this.from = from;
    this.to = to;
  }

  private addLabels(from: number, to: number, step: 1 | -1): void {
    const { counts } = this;
    const { labels, measure } = this.sample;
    if (!measure.question.isMultiLabel) for (let i = from; i < to; i++) counts[labels[i]] += step;
    else
      for (let i = from; i < to; i++) {
        countLabel(measure.question, labels[i], counts, 0, step);
        this.nonZero += step * Math.abs(valueOfLabel(measure, labels[i]));
      }
  }

  private addSizes(from: number, to: number, step: 1 | -1): void {
    const { sizes } = this;
    const { representatives } = this.sample;
    let squaredSizes = (to - from) * step;
    for (let i = from; i < to; i++) {
      const representative = representatives[i];
      if (representative === 0) continue;
      this.hasSizes = true;
      squaredSizes += 2 * step * (step > 0 ? sizes[representative]++ : --sizes[representative]);
    }
    this.squaredSizes += squaredSizes;
  }
}

export function summarise(sample: Sample): Summary {
  const { measure, rows, corrector } = sample;
  const summary = new SlidingSummary(sample).of(0, rows.length);
  return withCorrection(summary, corrector?.all(measure, rows, summary.effectiveSampleSize));
}
