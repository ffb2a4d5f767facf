/** Turns every training text into word pieces with the product's own encoder, for the Python steps. */

import { seededRandom } from '../src/core/basics/random';
import { classIndex } from '../src/core/basics/sentiment';
import { ModelSet } from '../src/core/ensemble/model-set';
import { nodePlatform } from '../src/node/node-platform';
import { counterfactual, namesGroup } from './counterfactual';
import { type CorpusPost, isHeldOut, readSet, readWork, textHash, writeWork } from './data';
import { writtenPosts } from './written-posts';

const encoder = await new ModelSet(nodePlatform).encoder();
const pieces = (text: string): readonly number[] => encoder.encode(text).pieces;
const random = seededRandom(3);
const TWIN_DRAWS = 30;

/** A copy that names other groups in as many pieces, so that it fits in the same batch as the post. */
function twinOf(text: string): readonly number[] | undefined {
  if (!namesGroup(text)) return undefined;
  const original = pieces(text);
  for (let draw = 0; draw < TWIN_DRAWS; draw++) {
    const twin = pieces(counterfactual(text, random));
    if (twin.length === original.length && twin.some((piece, at) => piece !== original[at])) return twin;
  }
  return undefined;
}

writeWork(
  'corpus-ids.jsonl',
  readWork<CorpusPost>('corpus.jsonl').map((post, row) => ({
    hash: textHash(post.text),
    ids: post.isBulk ? undefined : pieces(post.text),
    swapped: pieces(counterfactual(post.text, random)),
    twin: post.isBulk ? undefined : twinOf(post.text),
    label: post.label,
    hint: post.hint,
    heldOut: isHeldOut(post, row) || undefined,
  })),
);
writeWork(
  'written.jsonl',
  writtenPosts().map((post) => ({ ...post, ids: pieces(post.text), twin: twinOf(post.text) })),
);
writeWork(
  'val-ids.jsonl',
  readSet('tweeteval-sentiment/val').map(({ text, label }) => ({ ids: pieces(text), label: classIndex(label) })),
);
