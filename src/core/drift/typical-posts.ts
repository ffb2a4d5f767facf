/** Chooses the posts that stand for many others: near their centre, in plain words, and not at the extremes of a score. */
import type { Row, Rows } from '../basics/identifiers';
import { evenSample, sum } from '../basics/lists';
import { NOTE } from '../posts/notes';
import type { PostTable } from '../table/table';
import { subjectWords } from './shifted-words';
import type { Timeline } from './timeline';

const MAX_READ = 500;
/** Of the posts in the order of their label's probability, only these are taken: the unsure are often wrong. */
const CONFIDENCE = { from: 0.4, to: 0.9, minPosts: 10 };
/** A post with fewer different words says too little. */
const MIN_WORDS = 4;
/** Two posts that share this much of their words come from one template. */
const TEMPLATE_OVERLAP = 0.6;
/** What is left of the score of a copy or a post from a template, and of one that is cut off or has a link. */
const PENALTY = { template: 0.1, cutOff: 0.5, link: 0.7 };
/** Only so many of the best are compared with all the others. */
const SHORTLIST = 25;
/** Once an example has a word, it counts this much in the next. */
const USED_WORD_WEIGHT = 0.5;

interface Candidate {
  row: Row;
  words: Set<string>;
  /** From 0 to 1, by everything but its words. */
  weight: number;
}

export interface Typicality {
  /** How sure the post's label is. */
  confidence(row: Row): number;
  /** From 0 to 1: how surely the post belongs to the part that it stands for. */
  membership(row: Row): number;
  /** How rare a word is on the other side of the comparison, so that what is new counts most. */
  idf(word: string): number;
}

/** From a sample of `rows`. */
export function idfAmong(table: PostTable, rows: Rows): (word: string) => number {
  const sample = evenSample(rows, 4 * MAX_READ);
  const holders = countHolders(sample.map((row) => subjectWords(table.text(row))));
  return (word) => Math.log((sample.length + 1) / ((holders.get(word) ?? 0) + 1));
}

function countHolders(posts: Set<string>[]): Map<string, number> {
  const holders = new Map<string, number>();
  for (const words of posts) for (const word of words) holders.set(word, (holders.get(word) ?? 0) + 1);
  return holders;
}

function overlapOf(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared);
}

/** Adverts are mostly hashtags, handles and links. */
function plainness(table: PostTable, row: Row): number {
  const text = table.text(row);
  const tokens = text.split(/\s+/);
  const plainShare = tokens.filter((token) => !/^[#@$]|:\/\//.test(token)).length / tokens.length;
  const isCutOff = (table.notes(row) & NOTE.cutOff) > 0 || /…\s*(?:https?:\S+)?$/.test(text);
  return plainShare ** 2 * (isCutOff ? PENALTY.cutOff : text.includes('://') ? PENALTY.link : 1);
}

/** Of a duplicate cluster only one post is read, so that its words do not pass for everybody's. */
function readCandidates({ table, clusters }: Timeline, rows: Rows, { membership }: Typicality): Candidate[] {
  const byCluster = new Map(evenSample(rows, MAX_READ).map((row) => [clusters.ofRow[row] || -row - 1, row]));
  return [...byCluster.values()].map((row) => ({
    row,
    words: subjectWords(table.text(row)),
    weight: membership(row) * plainness(table, row) * (clusters.ofRow[row] > 0 ? PENALTY.template : 1),
  }));
}

function withoutExtremes(candidates: Candidate[], { confidence }: Typicality): Candidate[] {
  const sorted = candidates.map(({ row }) => confidence(row)).sort((a, b) => a - b);
  const min = sorted.length < CONFIDENCE.minPosts ? 0 : sorted[Math.floor(CONFIDENCE.from * sorted.length)];
  const max = sorted[Math.max(0, Math.floor(CONFIDENCE.to * sorted.length) - 1)];
  return candidates.filter(({ row }) => confidence(row) >= min && confidence(row) <= max);
}

/** At most `max` of `rows`, the most typical first: closest to the centroid of their tf-idf vectors. */
export function typicalPosts(timeline: Timeline, rows: Rows, typicality: Typicality, max: number): Row[] {
  const { idf } = typicality;
  const all = readCandidates(timeline, rows, typicality);
  const holders = countHolders(all.map(({ words }) => words));
  const centroid = new Map([...holders].map(([word, posts]) => [word, Math.sqrt(posts - 1) * idf(word)]));
  const scoreOf = ({ words, weight }: Candidate): number =>
    (weight * (1 + sum([...words].map((word) => centroid.get(word) ?? 0)))) / Math.sqrt(words.size + MIN_WORDS);
  const bestFirst = (a: Candidate, b: Candidate): number => scoreOf(b) - scoreOf(a);
  const isFromTemplate = (post: Candidate): boolean =>
    all.some((other) => other !== post && overlapOf(post.words, other.words) >= TEMPLATE_OVERLAP);

  const moderate = withoutExtremes(all, typicality);
  const wordy = moderate.filter(({ words }) => words.size >= MIN_WORDS);
  let left = (wordy.length > 0 ? wordy : moderate)
    .sort(bestFirst)
    .slice(0, SHORTLIST)
    .map((post) => (isFromTemplate(post) ? { ...post, weight: post.weight * PENALTY.template } : post));
  const chosen: Row[] = [];
  while (chosen.length < max && left.length > 0) {
    const [best, ...others] = left.sort(bestFirst);
    const author = timeline.authors[best.row];
    chosen.push(best.row);
    for (const word of best.words) centroid.set(word, USED_WORD_WEIGHT * (centroid.get(word) ?? 0));
    left = others.filter(
      ({ row, words }) =>
        !(overlapOf(words, best.words) >= TEMPLATE_OVERLAP) && (author === 0 || timeline.authors[row] !== author),
    );
  }
  return chosen;
}
