/** Works out which posts only repeat an earlier one, as its copy or in a flood from its account. */
import type { Row, Rows } from '../basics/identifiers';
import type { LabelArray, QuestionInfo } from '../questions/question';
import type { DuplicateClusters } from './duplicates';
import { measureOf, valueOfLabel } from './measure';
import { RateLimiter } from './rate-limiter';
import type { Timeline } from './timeline';

/** A duplicate cluster with at least this share of its posts on each of two sides is a template, not one opinion. */
const TEMPLATE_SHARE = 0.1;
const BURST = { minPosts: 10, listed: 8 };

/** Many copies of one post, or many posts of one account, close together. */
export interface Burst {
  kind: 'post' | 'account';
  /** The first of them. */
  row: Row;
  at: number;
  posts: number;
}

export interface Independence {
  /** For posts that move together, the index of the one that stands for them all, plus one. It is 0 for the rest. */
  representatives: Uint32Array;
  /** How many posts another stands for. */
  dependentPosts: number;
  /** Kish's: (posts)² / Σ(posts that move together)². */
  effectiveSampleSize: number;
  /** The largest, in order. */
  bursts: Burst[];
}

/** By cluster, the label that most of its posts have, where there is one (Boyer and Moore's vote). */
function majorityLabels({ ofRow, count }: DuplicateClusters, rows: Rows, labels: LabelArray): Int32Array {
  const majority = new Int32Array(count + 1);
  const lead = new Uint32Array(count + 1);
  for (let i = 0; i < rows.length; i++) {
    const cluster = ofRow[rows[i]];
    if (lead[cluster] === 0) majority[cluster] = labels[i];
    lead[cluster] += majority[cluster] === labels[i] ? 1 : -1;
  }
  return majority;
}

/**
 * By cluster, 1 where its posts count by themselves. The two sides are the question's opposite classes or, where it has
 * none, the cluster's usual label and all others.
 */
function findTemplates(
  clusters: DuplicateClusters,
  question: QuestionInfo,
  rows: Rows,
  labels: LabelArray,
): Uint8Array {
  const { ofRow, count } = clusters;
  const net = measureOf(question);
  const majority = question.net ? undefined : majorityLabels(clusters, rows, labels);
  const sides = new Uint32Array((count + 1) * 3);
  for (let i = 0; i < rows.length; i++) {
    const cluster = ofRow[rows[i]];
    if (cluster === 0) continue;
    const side = majority ? (labels[i] === majority[cluster] ? 1 : -1) : valueOfLabel(net, labels[i]);
    sides[cluster * 3 + 1 + side]++;
  }
  const isTemplate = new Uint8Array(count + 1).fill(1, 0, 1);
  for (let cluster = 1, at = 3; cluster <= count; cluster++, at += 3) {
    const needed = Math.max(1, TEMPLATE_SHARE * (sides[at] + sides[at + 1] + sides[at + 2]));
    isTemplate[cluster] = Number(sides[at] >= needed && sides[at + 2] >= needed);
  }
  return isTemplate;
}

type Limiters = Record<Burst['kind'], RateLimiter>;

function findRepresentatives(
  { clusters, authors }: Timeline,
  rows: Rows,
  isTemplate: Uint8Array,
  limiters: Limiters,
): Omit<Independence, 'bursts'> {
  const representatives = new Uint32Array(rows.length);
  const followers = new Uint32Array(rows.length);
  let dependentPosts = 0;
  let squaredSizes = rows.length;
  for (let i = 0; i < rows.length; i++) {
    const cluster = clusters.ofRow[rows[i]];
    const author = authors[rows[i]];
    let earlier = isTemplate[cluster] ? i : limiters.post.pass(cluster, i);
    if (earlier === i && author > 0) earlier = limiters.account.pass(author, i);
    if (earlier === i) continue;
    representatives[earlier] ||= earlier + 1;
    representatives[i] = representatives[earlier];
    dependentPosts++;
    squaredSizes += 2 * ++followers[representatives[i] - 1];
  }
  return { representatives, dependentPosts, effectiveSampleSize: rows.length ** 2 / squaredSizes || 0 };
}

function largestBursts(timeline: Timeline, rows: Rows, limiters: Limiters): Burst[] {
  const { clusters, authors, authorCount } = timeline;
  const bursts = (['post', 'account'] as const).flatMap((kind) => {
    const runs = limiters[kind].bursts;
    if (runs.size === 0) return [];
    const keyOfRow = kind === 'post' ? clusters.ofRow : authors;
    const posts = new Uint32Array((kind === 'post' ? clusters.count : authorCount) + 1);
    for (let i = 0; i < rows.length; i++) posts[keyOfRow[rows[i]]]++;
    return [...runs].map(
      ([key, { start }]): Burst => ({ kind, row: rows[start], at: timeline.placeOf(rows[start]), posts: posts[key] }),
    );
  });
  return bursts
    .sort((a, b) => b.posts - a.posts)
    .slice(0, BURST.listed)
    .sort((a, b) => a.at - b.at);
}

/** `rows` are in the timeline's order, and `labels` has the label of each. */
export function independenceOf(
  timeline: Timeline,
  question: QuestionInfo,
  rows: Rows,
  labels: LabelArray,
): Independence {
  const { clusters, authorCount } = timeline;
  // However long one source goes on, the few times that it counts stay well within the noise of the rest.
  const spacing = 2 * Math.sqrt(rows.length);
  const minBurst = Math.max(BURST.minPosts, spacing / 10);
  const limiters = {
    post: new RateLimiter(spacing, minBurst),
    account: new RateLimiter(Math.min(spacing, authorCount / 3), minBurst),
  };
  const isTemplate = findTemplates(clusters, question, rows, labels);
  const found = findRepresentatives(timeline, rows, isTemplate, limiters);
  return { ...found, bursts: largestBursts(timeline, rows, limiters) };
}
