import * as v from 'valibot';
import { expect, test } from 'vitest';
import { definitionKind } from '../../src/core/definitions/kind';
import { DEFINITION_KINDS } from '../../src/core/definitions/registry';
import { EmbeddingCache, MAX_EMBEDDINGS } from '../../src/core/ensemble/embedding-cache';
import { ENCODING_SIZE } from '../../src/core/models/bert-batch';
import { annotationsChange } from '../../src/core/session/changes';
import { scoringHere } from '../support/scoring';
import { sessionFixture, settled } from '../support/sessions';

/** Gives each post the class whose name is nearest in meaning. */
const NEAREST = definitionKind(
  'nearest',
  v.object({ kind: v.literal('nearest'), id: v.string(), names: v.array(v.string()) }),
  ({ names }) => ({
    title: 'Nearest',
    classes: names,
    guideline: '',
    model: {
      version: names.join(),
      async answer(texts, { encoders }) {
        const posts = await encoders.embed(texts);
        const classes = await encoders.embed(names);
        const vector = (all, at) => all.subarray(at * ENCODING_SIZE, (at + 1) * ENCODING_SIZE);
        const cosine = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
        return texts.map((_, at) => names.map((_, c) => (1 + cosine(vector(posts, at), vector(classes, c))) / 2));
      },
    },
  }),
);
DEFINITION_KINDS.push(NEAREST);

const POSTS = 'text\nmy suitcase never arrived\nwe ate pasta for dinner\nit rained all day';
const define = (session, names, classMap?) =>
  session.edit(() => ({
    title: 'the classes',
    changes: [{ kind: 'question', id: 'near', definition: names && { kind: 'nearest', id: 'near', names }, classMap }],
  }));
async function labelsOf(session) {
  await settled(session);
  const labels = session.project.table.labels('near');
  return [0, 1, 2].map((row) => labels.question.classes[labels.label(row)]);
}

test("a project's own question is answered, merged, removed, undone and reopened, and embeds each text once", async () => {
  const embedded = [];
  const { encoders } = scoringHere();
  function embed(texts) {
    embedded.push(...texts);
    return encoders.embed(texts);
  }
  const fixture = sessionFixture({ workers: { encoders: { embed } } });
  let session = await fixture.open(POSTS);
  await define(session, ['luggage', 'food', 'weather']);
  expect(await labelsOf(session)).toEqual(['luggage', 'food', 'weather']);
  const given = [{ answer: 2, by: 'a', at: 1, queue: 'table' }];
  await session.edit(() => ({
    title: 'a label',
    changes: [annotationsChange(session.project, 'near', [0], () => given)],
  }));
  await define(session, ['weather', 'food'], [1, 1, 0]);
  expect(await labelsOf(session)).toEqual(['weather', 'food', 'weather']);
  await define(session, undefined);
  expect(session.project.table.questions.map(({ id }) => id)).not.toContain('near');

  session = await fixture.reopen();
  for (let round = 0; round < 2; round++) {
    await session.undo();
    expect(session.project.table.labels('near').decision(0)).toBe(0);
    await session.undo();
    expect(await labelsOf(session)).toEqual(['weather', 'food', 'weather']);
    expect(session.project.table.labels('near').annotations(0)).toEqual(given);
    session = await fixture.reopen();
    await session.redo();
    await session.redo();
  }
  expect(embedded).toHaveLength(6);
});

test('the cache of embeddings stays within its limit, and gives the same numbers new or remembered', async () => {
  const cache = new EmbeddingCache();
  const { embed } = cache.around({
    embed: async (texts) => new Float32Array(texts.length * ENCODING_SIZE).fill(0.05),
  });
  expect(await embed(['first'])).toEqual(await embed(['first']));
  await embed(Array.from({ length: MAX_EMBEDDINGS }, (_, at) => `${at}`));
  const restored = new EmbeddingCache(structuredClone([...cache.blocks.values(), 'damaged']));
  for (const kept of [cache, restored])
    expect([kept.has('first'), kept.has('600'), kept.has(`${MAX_EMBEDDINGS - 1}`)]).toEqual([false, true, true]);
});
