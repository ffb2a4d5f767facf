/** The multilingual model's last step: fits its letter n-grams, calibrates them with the transformer, and names the release. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { CLASSES, classIndex } from '../src/core/basics/sentiment';
import { learnLogistic } from '../src/core/learn/linear';
import { learnCombiner } from '../src/core/learn/stack';
import { linearScorer, packLinear } from '../src/core/models/linear';
import { letterRows } from '../src/core/models/multilingual';
import { loadPooledEncoder } from '../src/core/models/pooled-encoder';
import { writeTensors } from '../src/core/models/tensors';
import { glossedInAnyLanguage } from '../src/core/text/glossed';
import { nodePlatform } from '../src/node/node-platform';
import { type Example, modelPath, readSet, write, writeModelJson } from './data';

const LEARNING = { rate: 0.3, epochs: 3 };
/** Each member's scores start by counting for their own class, and the ridge keeps the stack near that. */
const STACK = { ridge: 0.02, prior: [0.6, 0, 0, 0, 0.6, 0, 0, 0, 0.6] };

const textsOf = (posts: Example[]): string[] => posts.map(({ text }) => glossedInAnyLanguage(text));
const targetsOf = (posts: Example[]): Float32Array =>
  Float32Array.from(posts.flatMap(({ label }) => CLASSES.map((_, c) => Number(c === classIndex(label)))));

const train = readSet('umsab/train');
const letters = packLinear(learnLogistic(letterRows(textsOf(train)), targetsOf(train), LEARNING.rate, LEARNING.epochs));
write(modelPath('multilingual/letters.safetensors'), writeTensors(letters));

// No model does better than chance on the Hindi validation posts, so they would only flatten the probabilities.
const val = readSet('umsab/val').filter(({ language }) => language !== 'hindi');
const transformer = await loadPooledEncoder(nodePlatform, 'multilingual');
const scores = [
  await transformer.logits(textsOf(val).map(transformer.tokenize), CLASSES.length),
  linearScorer(letters)(letterRows(textsOf(val))),
];
const combiner = learnCombiner(scores, targetsOf(val), STACK.ridge, STACK.prior);

const hash = createHash('sha256').update(JSON.stringify(combiner));
for (const file of ['weights.bin', 'words.safetensors', 'letters.safetensors'])
  hash.update(readFileSync(modelPath(`multilingual/${file}`)));
writeModelJson('multilingual.json', { version: hash.digest('hex').slice(0, 8), combiner });
