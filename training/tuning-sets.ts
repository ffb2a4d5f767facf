/** The posts on which the ensemble is fitted, weighted to the class mix that it should expect. */
import { evenSample } from '../src/core/basics/lists';
import { classIndex } from '../src/core/basics/sentiment';
import { isHeldOut, readLabelled, readSet, readWork } from './data';
import type { WrittenPost } from './written-posts';

export interface TuningSet {
  name: string;
  /** Real posts, rather than review sentences or contrived ones. */
  tweets: boolean;
  texts: string[];
  /** Three a post, summing to its weight. */
  targets: number[];
}

const TRAINING_MIX = [0.156, 0.448, 0.396];
/** TweetEval's training set has far fewer negative posts than most files. This moves its mix half-way to even. */
const SHIFT = 0.5;
const WRITTEN_POSTS = 1500;
const EXPECTED_MIX = normalised(TRAINING_MIX.map((share) => share ** (1 - SHIFT)));

function normalised(values: number[], total = 1): number[] {
  const sum = values.reduce((a, b) => a + b, 0);
  return values.map((value) => (value * total) / sum);
}

function byPeople(names: string[], weight: number, tweets: boolean): TuningSet {
  const posts = names.flatMap(readSet);
  const labels = posts.map(({ label }) => classIndex(label));
  const counts = [0, 1, 2].map((c) => labels.filter((label) => label === c).length);
  const targets = labels.flatMap((label) =>
    counts.map((count, c) => (c === label ? (weight * EXPECTED_MIX[c]) / count : 0)),
  );
  return { name: names.join(', '), tweets, texts: posts.map(({ text }) => text), targets };
}

function byTeacher(weight: number): TuningSet {
  const posts = readLabelled().filter(isHeldOut);
  const targets = posts.flatMap(({ target }) =>
    normalised(
      target.map((p, c) => p / TRAINING_MIX[c] ** SHIFT),
      weight / posts.length,
    ),
  );
  return { name: 'held out, labelled by the teacher', tweets: true, texts: posts.map(({ text }) => text), targets };
}

/** Some members have learnt these, which shows the stacks whom to believe on such posts. */
function byConstruction(weight: number): TuningSet {
  const learnt = readWork<WrittenPost>('written.jsonl').filter(({ heldOut }) => !heldOut);
  const posts = evenSample(learnt, WRITTEN_POSTS);
  const targets = posts.flatMap(({ target }) => normalised(target, weight / posts.length));
  return { name: 'written', tweets: false, texts: posts.map(({ text }) => text), targets };
}

/** VADER's tweets and DynaSent mean something else by "neutral", so they weigh little. */
export function tuningSets(): TuningSet[] {
  return [
    byPeople(['tweeteval-sentiment/val'], 0.45, true),
    byTeacher(0.4),
    byPeople(['vader-tweets/all'], 0.1, false),
    byPeople(['dynasent/r1-val', 'dynasent/r2-val'], 0.05, false),
    byConstruction(0.03),
  ];
}
