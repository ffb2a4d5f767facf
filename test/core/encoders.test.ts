import { describe, expect, test } from 'vitest';
import { ModelSet } from '../../src/core/ensemble/model-set';
import { ENCODING_SIZE } from '../../src/core/models/bert-batch';
import { loadSentenceEncoder } from '../../src/core/models/sentence-encoder';
import { loadTaskEncoder } from '../../src/core/models/task-encoder';
import { readTensors, writeTensors } from '../../src/core/models/tensors';
import { TASK_LABELS, TOWARD_CLASSES } from '../../src/core/questions/task-outputs';
import { nodePlatform } from '../../src/node/node-platform';
import { distinctPosts } from '../support/posts';

const { words } = await new ModelSet(nodePlatform).encoder();
const sentence = await loadSentenceEncoder(nodePlatform);
const tasks = await loadTaskEncoder(nodePlatform, words);

const rowsOf = (values: Float32Array, width: number) =>
  Array.from({ length: values.length / width }, (_, row) => [...values.subarray(row * width, (row + 1) * width)]);
const cosine = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);

describe.each([
  ['sentence embeddings', sentence.embed, ENCODING_SIZE],
  ['task labels', tasks.labels, TASK_LABELS.length],
  ['target sentiment', (texts) => tasks.toward(texts.map((text) => ({ text, target: 'the bus' }))), 4],
] as [string, (texts: string[]) => Promise<Float32Array>, number][])('%s', (_name, run, width) => {
  test('are the same alone, among others and in another order', async () => {
    const texts = distinctPosts(200).filter((_, i) => i % 11 === 0);
    const together = rowsOf(await run(texts), width);
    expect(rowsOf(await run(texts.toReversed()), width).toReversed()).toEqual(together);
    for (const [row, text] of texts.entries()) expect([...(await run([text]))]).toEqual(together[row]);
  });

  test('are numbers for empty, odd and very long texts', async () => {
    const values = await run(['', '😀\ud83d ᚠ [SEP]', 'the bus was late '.repeat(2000)]);
    expect([...values].filter(Number.isFinite)).toHaveLength(3 * width);
    expect(await run([])).toHaveLength(0);
  });
});

test('the sentence encoder puts a paraphrase nearer than another subject', async () => {
  const [post, near, far] = rowsOf(
    await sentence.embed(['They lost my luggage', 'The airline mislaid our suitcases', 'They won my vote']),
    ENCODING_SIZE,
  );
  expect(cosine(post, post)).toBeCloseTo(1, 4);
  expect(cosine(post, near)).toBeGreaterThan(cosine(post, far) + 0.1);
});

test.each([
  ['I am furious that they lied to us', 'anger'],
  ['That kitchen was filthy, it made me gag', 'disgust'],
  ['I am terrified of what the scan will show', 'fear'],
  ['Such a happy day with my friends 😍', 'joy'],
  ['Keep going, better days are coming', 'optimism'],
  ['I miss her so much that it hurts 😢', 'sadness'],
  ['Oh I just love being stuck in the rain with no coat', 'sarcasm'],
  ['Shut up, you stupid piece of shit', 'offensive'],
])('"%s" is given %s', async (text, label) => {
  expect((await tasks.labels([text]))[TASK_LABELS.indexOf(label as 'joy')]).toBeGreaterThan(0.5);
});

test('a plain statement is given no label, whichever group it names', async () => {
  const texts = ['local', 'gay', 'Muslim', 'black', 'Jewish', 'transgender'].map(
    (group) => `A ${group} teacher chairs the committee`,
  );
  expect(Math.max(...(await tasks.labels(texts)))).toBeLessThan(0.5);
});

test('each target in a post gets a sentiment of its own', async () => {
  const text = 'The pasta was delicious but the waiter was horrible';
  const posts = [
    ...['pasta', 'waiter', 'Barack Obama'].map((target) => ({ text, target })),
    { text: '@AcmeRailHelp you are the worst', target: 'Acme Rail' },
  ];
  const answers = rowsOf(await tasks.toward(posts), 4).map((row) => TOWARD_CLASSES[row.indexOf(Math.max(...row))]);
  expect(answers).toEqual(['positive', 'negative', 'not mentioned', 'negative']);
});

test('a model with damaged word embeddings is refused', async () => {
  async function readModelFile(name: string) {
    const bytes = await nodePlatform.readModelFile(name);
    if (!name.endsWith('words.safetensors')) return bytes;
    const tensors = readTensors(bytes);
    return writeTensors({ ...tensors, words: tensors.words.reverse() });
  }
  await expect(loadSentenceEncoder({ ...nodePlatform, readModelFile })).rejects.toThrow('wrong answer');
});
