import { CLASSES, topClass } from '../basics/sentiment';
import { combine } from '../metrics/combiner';
import { hasDistantNegation } from '../text/distant-negation';
import type { EncodedPost } from '../text/encoder';
import { MEMBERS } from './members';
import { ENSEMBLE } from './shipped';
import { margin } from './stack';

/** Each stage's member that has learnt sarcasm, slang and mild complaints, and the margin by which it must agree. */
const BACKING = {
  first: { member: 'lr', margin: 0.7 },
  middle: { member: 'cnn-lstm', margin: 0.5 },
} as const;

/**
 * Keeps a stage before BERT from calling a post positive or negative for good where the members that go by single words
 * outvote its best one, or where a negation is out of its reach. The post's probabilities are flattened to just under
 * the stage's margin, so it goes on. No label changes.
 */
export function applyDoubt(
  stage: keyof typeof BACKING,
  probabilities: Float32Array,
  raw: readonly Float32Array[],
  posts: readonly EncodedPost[],
): void {
  const backing = BACKING[stage];
  const backer = combine(ENSEMBLE.combiners[backing.member], [raw[MEMBERS.indexOf(backing.member)]]);
  const maxMargin = ENSEMBLE.margins[stage] - 0.01;
  for (let row = 0; row < posts.length; row++) {
    const at = row * 3;
    const label = topClass(probabilities, at);
    const kept = maxMargin / margin(probabilities, at);
    if (kept >= 1 || CLASSES[label] === 'neutral') continue;
    const isBacked = topClass(backer, at) === label && margin(backer, at) >= backing.margin;
    if (isBacked && !hasDistantNegation(posts[row].tokens)) continue;
    for (let c = 0; c < 3; c++) probabilities[at + c] = probabilities[at + c] * kept + (1 - kept) / 3;
  }
}
