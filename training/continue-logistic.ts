/**
 * Teaches the shipped logistic regression the written posts, while it keeps its own answers on the corpus. It weighs
 * most in the first pass, which must not settle those posts wrongly before BERT sees them.
 */
import { readFileSync } from 'node:fs';
import { evenSample } from '../src/core/basics/lists';
import { seededRandom } from '../src/core/basics/random';
import { ModelSet } from '../src/core/ensemble/model-set';
import { learnLogistic } from '../src/core/learn/linear';
import { softmaxInPlace } from '../src/core/metrics/softmax';
import { featureRows } from '../src/core/models/features';
import { linearScorer, packLinear } from '../src/core/models/linear';
import { readTensors, writeTensors } from '../src/core/models/tensors';
import { nodePlatform } from '../src/node/node-platform';
import { fingerprintOf, heldOutFingerprints } from './barred-texts';
import { counterfactual, namesGroup } from './counterfactual';
import { type CorpusPost, isHeldOut, modelPath, readSet, readWork, write } from './data';
import type { WrittenPost } from './written-posts';

const RATE = 0.4;
const EPOCHS = 4;
const LEVEL_STEPS = 20;
/** Replaying costs this model little, and it forgets less with more. */
const MORE_REPLAYED = {
  sets: ['tweeteval-sentiment/train', 'sentiment140/train', 'unlabelled-bluesky/all', 'unlabelled-emoji-2023/all'],
  postsPerSet: 45_000,
};

const shipped = readTensors(readFileSync(modelPath('lr.safetensors')));
const score = linearScorer(shipped);
const encoder = await new ModelSet(nodePlatform, { isChecked: false }).encoder();
const rowsOf = (texts: string[]): ReturnType<typeof featureRows> =>
  featureRows(texts.map((text) => encoder.encode(text)));
const random = seededRandom(5);

const picked = readWork<CorpusPost>('corpus.jsonl');
const barred = heldOutFingerprints();
for (const { text } of picked) barred.add(fingerprintOf(text));
const corpus: Pick<CorpusPost, 'text' | 'hint'>[] = [
  ...picked.filter((post, row) => !isHeldOut(post, row)),
  ...MORE_REPLAYED.sets
    .flatMap((set) => evenSample(readSet(set), MORE_REPLAYED.postsPerSet))
    .filter(({ text }) => !barred.has(fingerprintOf(text)))
    .map(({ text }) => ({ text })),
];
const answers = score(rowsOf(corpus.map(({ text }) => text)));
const replayed = corpus.map(({ text, hint }, row) => {
  const answer = [...softmaxInPlace(answers.slice(row * 3, row * 3 + 3))];
  return { text, target: hint ? answer.map((p, c) => p + hint.share * (Number(c === hint.label) - p)) : answer };
});
const lessons = [
  ...replayed,
  ...replayed
    .filter(({ text }) => namesGroup(text))
    .map(({ text, target }) => ({ text: counterfactual(text, random), target })),
  ...readWork<WrittenPost>('written.jsonl').filter(({ heldOut }) => !heldOut),
];

const rows = rowsOf(lessons.map(({ text }) => text));
const change = learnLogistic(
  rows,
  Float32Array.from(lessons.flatMap(({ target }) => target)),
  RATE,
  EPOCHS,
  score(rows),
);
const weights = change.weights.map(
  (step, i) => step + shipped.weights[i] * Math.abs(shipped.weights[i]) * shipped.scale[0],
);
const bias = change.bias.map((step, c) => step + shipped.bias[c]);

// The lessons lean negative, so the bias moves until held-out posts get each class as often as they did.
const heldOut = rowsOf(
  readWork<CorpusPost>('corpus.jsonl')
    .filter(isHeldOut)
    .map(({ text }) => text),
);
function classTotals(logits: Float32Array): number[] {
  const totals = [0, 0, 0];
  for (let at = 0; at < logits.length; at += 3)
    for (const [c, probability] of softmaxInPlace(logits.slice(at, at + 3)).entries()) totals[c] += probability;
  return totals;
}
const wanted = classTotals(score(heldOut));
for (let step = 0; step < LEVEL_STEPS; step++) {
  const totals = classTotals(linearScorer(packLinear({ weights, bias }))(heldOut));
  for (let c = 0; c < 3; c++) bias[c] += Math.log(wanted[c] / totals[c]);
}
write(modelPath('lr.safetensors'), writeTensors(packLinear({ weights, bias })));
