/** What came with a difference between two periods: terms, topics, example posts and the mix of groups. */
import type { Row } from '../basics/identifiers';
import { evenSample, mean, rowsUpTo, sum } from '../basics/lists';
import type { Period } from '../basics/time';
import { hasClass } from '../questions/question';
import type { Labels } from '../table/labels';
import { anyKeyword } from '../table/search';
import type { PostTable } from '../table/table';
import { contentTerms, kindOfTerm, type TermKind } from '../text/terms';
import { type Comparison, comparePeriods } from './compare';
import { type Mix, mixesOf, type ValuedPost } from './mix';
import { independentPostsOf, type Series } from './series';

export const THEME_QUESTION_ID = 'theme';
/** At most this many independent posts of each period are read. */
export const EXPLAINED_POSTS = 8000;
const LISTED = { word: 10, hashtag: 6, emoji: 6, topics: 5, topicTerms: 5, posts: 4 };
/** Thousands of terms are compared, so one must be this many standard errors apart, and in this many posts. */
const NOTABLE = { z: 3, posts: 4 };
/** A term joins a topic when this share of its posts are the topic's, and that is this many times chance. */
const TOGETHER = { share: 0.25, lift: 2 };
const TOPIC_CANDIDATES = 80;
/** The weight of a term that did not rise, so that where none did a post that says something beats a bare "thanks". */
const PLAIN_TERM_WEIGHT = 0.2;

export interface TermShift {
  term: string;
  kind: TermKind;
  /** Of the independent posts, those that hold it, before and after. */
  shares: number[];
  z: number;
}

export interface Topic {
  terms: string[];
  /** Of the later period's independent posts, those that hold any of its terms. */
  share: number;
  /** The measure of those posts. */
  level: number;
}

export interface Why extends Comparison {
  rose: TermShift[];
  fell: TermShift[];
  topics: Topic[];
  /** From the later period. */
  examples: Row[];
  mixes: Mix[];
}

interface ExplainedPost extends ValuedPost {
  text: string;
  terms: Set<string>;
}

/** The shift of a term that `counts` posts hold, before and after, if it is beyond chance. */
function notableShift(term: string, counts: number[], [before, after]: ExplainedPost[][]): TermShift[] {
  const shares = [counts[0] / before.length, counts[1] / after.length];
  const pooled = (counts[0] + counts[1]) / (before.length + after.length);
  const z = (shares[1] - shares[0]) / Math.sqrt(pooled * (1 - pooled) * (1 / before.length + 1 / after.length));
  const isNotable = Math.abs(z) >= NOTABLE.z && counts[z > 0 ? 1 : 0] >= NOTABLE.posts;
  return isNotable ? [{ term, kind: kindOfTerm(term), shares, z }] : [];
}

const clearestFirst = (a: TermShift, b: TermShift): number => Math.abs(b.z) - Math.abs(a.z);

function findShifts(sides: ExplainedPost[][]): TermShift[] {
  const countsOfTerm = new Map<string, number[]>();
  for (const [side, posts] of sides.entries()) {
    for (const { terms } of posts) {
      for (const term of terms) {
        const counts = countsOfTerm.get(term) ?? [0, 0];
        counts[side]++;
        countsOfTerm.set(term, counts);
      }
    }
  }
  return [...countsOfTerm].flatMap(([term, counts]) => notableShift(term, counts, sides)).sort(clearestFirst);
}

/** Every figure that is shown is counted with this, because the filter that opens the posts uses the same pattern. */
function postsWithAny(posts: ExplainedPost[], terms: string[]): ExplainedPost[] {
  const pattern = anyKeyword(terms);
  return posts.filter(({ text }) => pattern.test(text));
}

/** The clearest of each kind, counted again as a reader's click will count them. */
function listShifts(shifts: TermShift[], sides: ExplainedPost[][]): TermShift[] {
  return (['word', 'hashtag', 'emoji'] as const).flatMap((kind) =>
    shifts
      .filter((shift) => shift.kind === kind)
      .slice(0, LISTED[kind])
      .flatMap(({ term, z }) => {
        const counts = sides.map((posts) => postsWithAny(posts, [term]).length);
        return notableShift(term, counts, sides).filter((recounted) => recounted.z * z > 0);
      })
      .sort(clearestFirst),
  );
}

function findTopics(rising: TermShift[], later: ExplainedPost[]): Topic[] {
  const free = new Set(rising.filter(({ kind }) => kind !== 'emoji').slice(0, TOPIC_CANDIDATES));
  const topics: Topic[] = [];
  for (const seed of free) {
    const withSeed = later.filter(({ terms }) => terms.has(seed.term));
    const members = [...free].filter(({ term, shares }) => {
      const together = withSeed.filter(({ terms }) => terms.has(term)).length / (shares[1] * later.length);
      return term === seed.term || together >= Math.max(TOGETHER.share, Math.min(0.9, TOGETHER.lift * seed.shares[1]));
    });
    for (const member of members) free.delete(member);
    const terms = members.slice(0, LISTED.topicTerms).map(({ term }) => term);
    const values = postsWithAny(later, terms).map(({ value }) => value);
    if (values.length > 0) topics.push({ terms, share: values.length / later.length, level: mean(values) });
    if (topics.length === LISTED.topics) break;
  }
  return topics;
}

/** The posts that moved the measure its way, each with how sure its label is. Where a share fell, they lack its class. */
function postsBehind(labels: Labels, comparison: Comparison, later: ExplainedPost[]): Map<ExplainedPost, number> {
  const { measure, before, after } = comparison;
  const gained = after.estimate.value > before.estimate.value ? measure.plus : measure.minus;
  const classIndex = gained ?? measure.plus;
  const mustHave = gained !== undefined;
  function confidence(row: Row): number {
    const probability = labels.decision(row) === undefined ? labels.probabilities(row)?.[classIndex] : undefined;
    if (probability === undefined) return 1;
    return mustHave ? probability : 1 - probability;
  }
  const posts = later.filter(({ row }) => hasClass(measure.question, labels.textLabel(row), classIndex) === mustHave);
  return new Map(posts.map((post) => [post, confidence(post.row)]));
}

/** Posts whose label is sure and that are full of rising terms, each on other terms than the last. */
function chooseExamples(candidates: Map<ExplainedPost, number>, rising: TermShift[]): Row[] {
  const weights = new Map(rising.map(({ term, z }) => [term, z]));
  const score = ({ terms }: ExplainedPost, confidence: number): number =>
    (confidence ** 2 * sum([...terms].map((term) => weights.get(term) ?? PLAIN_TERM_WEIGHT))) /
    Math.sqrt(terms.size + 8);
  const chosen: Row[] = [];
  while (chosen.length < LISTED.posts && candidates.size > 0) {
    const { post } = [...candidates]
      .map(([candidate, confidence]) => ({ post: candidate, score: score(candidate, confidence) }))
      .reduce((a, b) => (b.score > a.score ? b : a));
    candidates.delete(post);
    chosen.push(post.row);
    for (const term of post.terms) weights.set(term, (weights.get(term) ?? 0) / 4);
  }
  return chosen;
}

export function explainDifference(table: PostTable, series: Series, periods: [Period, Period]): Why {
  const comparison = comparePeriods(series, periods);
  const sides = [comparison.before, comparison.after].map((period) => {
    const { rows, values } = independentPostsOf(series, period);
    return evenSample(rowsUpTo(rows.length), EXPLAINED_POSTS).map((index): ExplainedPost => {
      const text = table.text(rows[index]);
      return { row: rows[index], value: values[index], text, terms: new Set(contentTerms(text)) };
    });
  });
  if (sides.some(({ length }) => length === 0))
    return { ...comparison, rose: [], fell: [], topics: [], examples: [], mixes: [] };
  const shifts = findShifts(sides);
  const rising = shifts.filter(({ z }) => z > 0);
  const falling = shifts.filter(({ z }) => z < 0);
  return {
    ...comparison,
    rose: listShifts(rising, sides),
    fell: listShifts(falling, sides),
    topics: findTopics(rising, sides[1]),
    examples: chooseExamples(postsBehind(table.labels(series.measure.question.id), comparison, sides[1]), rising),
    mixes: mixesOf(table, sides),
  };
}
