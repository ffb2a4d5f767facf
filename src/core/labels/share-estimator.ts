/**
 * Corrects shares from a random sample of people's labels. Each class is regressed on the models' probabilities, and the
 * fit is averaged over all posts: prediction-powered inference with its weights fitted, as in PPI++. docs/labels.md has
 * the method. The probabilities are always those of the models as they ship, which have seen none of these labels.
 */
import type { Label } from '../basics/identifiers';
import { mean, sum } from '../basics/lists';
import { lowestValueOf, type Measure, measureOf } from '../drift/measure';
import { around, type Estimate, share } from '../metrics/intervals';
import { dotProduct, Regression } from '../metrics/regression';
import { hasClass, NO_LABEL, type QuestionInfo } from '../questions/question';

export const MIN_CHECKED = 20;
/** The variance of the models' error between parts lies within these multiples of its variance between posts. */
const PART_VARIANCE = { min: 0.03, max: 0.2 };
const RIDGE = 1e-3;
/**
 * The prior is two imagined posts, on which the model is sure and right: one lacks the class, and one has it. So where
 * the sample says little of a class, its share stays near the model's.
 */
const PRIOR_PROBABILITIES = [0, 1];
/** More classes share the prior of this many. Otherwise every small class would gain, all at the cost of the largest. */
const MAX_PRIOR_CLASSES = 3;
/** A few labels that all agree with the model prove little, so each counts as no more than this many plain ones. */
const MAX_EFFICIENCY = 4;

export interface Observation {
  probabilities: number[];
  /** `NO_LABEL` for an irrelevant post, which counts in no share. */
  label: Label;
}

/** Some of the posts, such as a window. */
export interface Subpopulation {
  meanProbabilities: number[];
  effectiveSampleSize: number;
  /** The places in the sample of those of its posts that were checked. */
  members: number[];
}

export interface ShareEstimates {
  /** By class. */
  shares: Estimate[];
  /** Set where the question has two opposite classes: the share of one, less the other's. */
  net?: Estimate;
}

/** How far a part's own errors count, and the variance that is then left, as a multiple of one post's. */
interface Shrinkage {
  weight: number;
  variance: number;
}

/** `members` of the `checked` posts lie in the part. Where they all do, the overall fit is the part's own. */
function shrinkageOf(priorVariance: number, members: number, checked: number, posts: number): Shrinkage {
  if (members === 0) return { weight: 0, variance: priorVariance };
  const noise = (1 / members - 1 / checked) * Math.max(0, 1 - checked / posts);
  const weight = priorVariance / (priorVariance + noise);
  return { weight, variance: (1 - weight) * priorVariance };
}

/** The variance, as a multiple of one post's, that checking some of `posts` would leave for a part of them. */
export function expectedVariance(checked: number, posts: number, partPosts: number): number {
  const members = (checked * partPosts) / posts;
  return 1 / checked - 1 / posts + shrinkageOf(PART_VARIANCE.min + 1 / partPosts, members, checked, posts).variance;
}

/**
 * Three classes' probabilities add up to 1, so two of them tell all. With more classes a small sample could not fit them
 * all, and each class is predicted from its own probability.
 */
function fitClass(question: QuestionInfo, sample: readonly Observation[], classIndex: number): Regression {
  const { classes, isMultiLabel } = question;
  const observations = sample.map(({ probabilities }) => probabilities);
  const targets = sample.map(({ label }) => Number(hasClass(question, label, classIndex)));
  // With too few labels to fit coefficients, the labels stand alone.
  if (sample.length < MIN_CHECKED) return new Regression(observations, [], targets, RIDGE);
  if (classes.length === 3 && !isMultiLabel) return new Regression(observations, [0, 2], targets, RIDGE);
  const prior = PRIOR_PROBABILITIES.map((probability) => classes.map(() => probability));
  return new Regression([...observations, ...prior], [classIndex], [...targets, ...PRIOR_PROBABILITIES], RIDGE);
}

export class ShareEstimator {
  /** One for each class. With several labels a post, a last one predicts whether a post is relevant. */
  private readonly fits: Regression[];
  /** The weight of each fit in the share of relevant posts. */
  private readonly relevance: number[];
  /** The sample's mean probabilities. */
  private readonly centre: number[];
  /** For each fit, the share of the sample that has its class or, for the last with several labels a post, is relevant. */
  private readonly sampleShares: number[];

  constructor(
    private readonly question: QuestionInfo,
    private readonly sample: readonly Observation[],
  ) {
    const { classes, isMultiLabel } = question;
    const observations = sample.map(({ probabilities }) => probabilities);
    const isRelevant = sample.map(({ label }) => Number(label !== NO_LABEL));
    this.fits = classes.map((_, c) => fitClass(question, sample, c));
    if (isMultiLabel) this.fits.push(new Regression(observations, [], isRelevant, RIDGE));
    this.relevance = this.fits.map((_, at) => Number(!isMultiLabel || at === classes.length));
    this.centre = classes.map((_, c) => mean(observations.map((probabilities) => probabilities[c])));
    this.sampleShares = classes.map((_, c) => mean(sample.map(({ label }) => Number(hasClass(question, label, c)))));
    if (isMultiLabel) this.sampleShares.push(mean(isRelevant));
  }

  /** For the scored `posts` that the sample was drawn from, and for `waiting` more, of which those are a random part. */
  overall(meanProbabilities: number[], posts: number, waiting = 0): ShareEstimates {
    const { classes, net } = this.question;
    const size = this.sample.length;
    const uncheckedShare = Math.max(1e-12, 1 - size / posts);
    const relevant = this.sample.filter(({ label }) => label !== NO_LABEL);
    const hits = classes.map((_, c) => relevant.filter(({ label }) => hasClass(this.question, label, c)).length);
    const fitted = this.predict(meanProbabilities, uncheckedShare);
    const estimate = (measure: Measure): { value: number; variance: number } => {
      const { value, errors } = this.ratio(fitted, measure);
      const ofPosts = (measure.minus === undefined ? value : 1) - value ** 2;
      const ofWaiting = ofPosts * (1 / posts - 1 / (posts + waiting));
      return { value, variance: (dotProduct(errors, errors) / size ** 2) * uncheckedShare + ofWaiting };
    };
    // A sample may hold none of the model's mistakes on a small class, so among many classes each is allowed one more.
    const unseenErrors = classes.length > 3 ? uncheckedShare / size ** 2 : 0;
    const shares = classes.map((_, c) => {
      const { value, variance } = estimate(measureOf(this.question, c));
      const isMixed = value > 0 && value < 1 && hits[c] > 0 && hits[c] < relevant.length;
      const effectiveSampleSize = Math.min(
        (value * (1 - value)) / (variance + unseenErrors) || Infinity,
        (size / Math.max(1e-12, 1 - size / (posts + waiting))) * (isMixed ? MAX_EFFICIENCY : 1),
      );
      return share(value * effectiveSampleSize, effectiveSampleSize);
    });
    if (!net) return { shares };
    const { value, variance } = estimate(measureOf(this.question));
    return { shares, net: around(value, variance + (2 * uncheckedShare) / size ** 2, -1) };
  }

  /**
   * A part has too few labels to stand alone, so its own errors count only as far as errors vary between parts (Fay and
   * Herriot 1979). Every class gets the same weight, so the shares still add up. The parts may all lie in a `parent`,
   * whose own errors are allowed for first. `posts` is how many the sample was drawn from.
   */
  byPart(parts: readonly Subpopulation[], posts: number, parent?: Subpopulation): ShareEstimates[] {
    const { classes, net } = this.question;
    const size = this.sample.length;
    const measures = [...classes.keys(), ...(net ? [undefined] : [])].map((c) => measureOf(this.question, c));
    const errors = measures.map((measure) => this.ratio(this.predict(this.centre), measure).errors);
    const variances = errors.map((ofPosts) => (dotProduct(ofPosts, ofPosts) + 2) / size);
    // Leave-one-out errors do not quite add up to 0, and a part that holds every post must get no shift.
    const centres = errors.map(mean);

    function shrink(some: readonly Subpopulation[], shifts: number[]): { shifts: number[]; variance: number }[] {
      const meanErrors = some.map(({ members }) =>
        errors.map((ofPosts, m) => mean(members.map((at) => ofPosts[at])) - centres[m] - shifts[m] || 0),
      );
      const excesses = some.map(({ members: { length } }, at) =>
        length > 0 ? length * mean(meanErrors[at].map((error, m) => error ** 2 / variances[m])) - 1 : 0,
      );
      const observed = sum(excesses) / Math.max(1, sum(some.map(({ members }) => members.length)));
      const between = Math.min(PART_VARIANCE.max, Math.max(PART_VARIANCE.min, observed));
      return some.map(({ members, effectiveSampleSize }, at) => {
        const { weight, variance } = shrinkageOf(between + 1 / effectiveSampleSize, members.length, size, posts);
        return { shifts: shifts.map((shift, m) => shift + weight * meanErrors[at][m]), variance };
      });
    }

    const unshifted = { shifts: measures.map(() => 0), variance: 0 };
    const ofParent = parent ? shrink([parent], unshifted.shifts)[0] : unshifted;
    return shrink(parts, ofParent.shifts).map(({ shifts, variance }, at) => {
      const { meanProbabilities } = parts[at];
      const predictions = this.predict(meanProbabilities);
      const leverages = this.fits.map((fit) => fit.leverage(meanProbabilities) * Math.max(0, 1 - size / posts));
      const estimates = measures.map((measure, m) => {
        const { plus, minus = plus } = measure;
        const multiple = Math.max(leverages[plus], leverages[minus]) + ofParent.variance + variance;
        const { value } = this.value(predictions, measure);
        return around(value + shifts[m], multiple * variances[m], lowestValueOf(measure));
      });
      return { shares: estimates.slice(0, classes.length), net: estimates.at(classes.length) };
    });
  }

  /** The prior moves a fit's level only for the posts that were not checked. */
  private predict(meanProbabilities: number[], uncheckedShare = 1): number[] {
    const { classes, isMultiLabel } = this.question;
    const priorWeight = uncheckedShare * (isMultiLabel ? 1 : Math.min(1, MAX_PRIOR_CLASSES / classes.length));
    return this.fits.map(
      (fit, at) =>
        fit.predict(meanProbabilities) + (1 - priorWeight) * (this.sampleShares[at] - fit.predict(this.centre)),
    );
  }

  /** The measure among the relevant posts, and the share of posts that are relevant. There is a prediction for each fit. */
  private value(predictions: number[], { plus, minus }: Measure): { value: number; relevant: number } {
    const fitted = predictions.map((prediction) => Math.max(0, prediction));
    const relevant = Math.max(1e-9, dotProduct(fitted, this.relevance));
    const value = (fitted[plus] - (minus === undefined ? 0 : fitted[minus])) / relevant;
    return { value: Math.max(-1, Math.min(1, value)), relevant };
  }

  /** The measure, and each checked post's error in it, by the delta method for a ratio. */
  private ratio(predictions: number[], measure: Measure): { value: number; errors: number[] } {
    const { value, relevant } = this.value(predictions, measure);
    const gradient = this.relevance.map(
      (weight, c) => (Number(c === measure.plus) - Number(c === measure.minus) - value * weight) / relevant,
    );
    const errors = this.sample.map((_, at) => sum(this.fits.map(({ residuals }, c) => residuals[at] * gradient[c])));
    return { value, errors };
  }
}
