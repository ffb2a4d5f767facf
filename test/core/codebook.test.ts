import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMoodline } from '../../src/core/api';
import { mean } from '../../src/core/basics/lists';
import { seededRandom } from '../../src/core/basics/random';
import { readCodeColumn } from '../../src/core/codebook/code-column';
import { isCodebookFile, readCodebook } from '../../src/core/codebook/codebook-file';
import { blankCodebook, draftCodes } from '../../src/core/codebook/draft';
import { codebookInfo } from '../../src/core/definitions/codebook-model';
import { EmbeddingCache } from '../../src/core/ensemble/embedding-cache';
import { parseAnswer } from '../../src/core/labels/answer-text';
import { writeLabels } from '../../src/core/labels/exchange';
import { ShareEstimator } from '../../src/core/labels/share-estimator';
import { chooseInformativeRows } from '../../src/core/labels/teaching';
import { codePredictor, fitCodes } from '../../src/core/learn/code-model';
import { ENCODING_SIZE } from '../../src/core/models/bert-batch';
import { drawBatch, projectOfBatch } from '../../src/core/project/batch';
import { readProjectFile, writeProjectFile } from '../../src/core/project/file';
import { newCodes } from '../../src/core/questions/codes';
import { classesIn, describeLabel } from '../../src/core/questions/question';
import { labelPost } from '../../src/core/session/annotating';
import {
  addCodebook,
  changeCodebook,
  codebookIn,
  createCodebook,
  deleteCodebook,
  draftFromColumn,
  postsLosingLabels,
} from '../../src/core/session/codebook-edits';
import { mergeLabels } from '../../src/core/session/merging';
import { Codebooks } from '../../src/engine/labels/codebooks';
import { nodeHost } from '../../src/node/node-host';
import { fileOf } from '../support/posts';
import { scoringHere } from '../support/scoring';
import { sessionFixture, settled } from '../support/sessions';

/** These posts are model-written. */
const POSTS = {
  luggage: [
    'my suitcase never arrived',
    'you lost my bag again',
    'the baggage carousel is empty',
    'where is my backpack',
    'the handle of my case is broken',
    'still no bags after three days',
  ],
  food: [
    'the pasta was cold',
    'we got no dinner',
    'the coffee tastes burnt',
    'a stale sandwich for lunch',
    'no vegetarian meal was left',
    'the soup was too salty',
  ],
  weather: [
    'it rained all day',
    'a snow storm is coming',
    'thick fog this morning',
    'thunder and lightning outside',
    'the wind is very strong',
    'ice and hail everywhere',
  ],
};
const NAMES = Object.keys(POSTS);
const TEXTS = Object.values(POSTS).flat();
const TRUTH = NAMES.flatMap((name) => POSTS[name].map(() => name));
const CSV = `text,reason\n${TEXTS.map((text, row) => `${text},${TRUTH[row]}`).join('\n')}`;

const draftOf = (names: string[], isMultiLabel = false) => ({
  title: 'Reasons',
  isMultiLabel,
  codes: draftCodes(newCodes(names)),
});
let time = 0;
const give = (session, row: number, answer, queue = 'teach') =>
  session.edit(() =>
    labelPost(session.project, 'code', session.project.table.posts.handle(row), { answer, queue, by: 'a', at: ++time }),
  );
async function learnt(session) {
  await session.codebooks.notice(true);
  await settled(session);
  return session.project.table.labels('code');
}
const namesOf = (labels, of = 'label') => TEXTS.map((_, row) => describeLabel(labels.question, labels[of](row)));
async function opened(names: string[], parts = {}, csv = CSV) {
  const fixture = sessionFixture(parts);
  const session = await fixture.open(csv);
  await session.edit(() => createCodebook(session.project, draftOf(names)));
  return { fixture, session };
}

test('the names alone code the posts, and a post with no words gets no code', async () => {
  const { session } = await opened(NAMES, {}, `${CSV}\n@someone https://example.org/a,`);
  const labels = await learnt(session);
  expect(namesOf(labels)).toEqual(TRUTH);
  expect(labels.probabilities(TEXTS.length)).toBeUndefined();
});

test('labels teach it with no click, no post is ever without an answer, and a reload changes nothing', async () => {
  const { fixture, session } = await opened(['1', '2', '3']);
  await learnt(session);
  const saved = fixture.store.updates.length;
  for (const row of [0, 1, 2, 6, 7, 8, 12, 13, 14]) await give(session, row, Math.floor(row / 6));
  await expect.poll(() => codebookIn(session.project, 'code').model?.examples, { timeout: 20_000 }).toBe(9);
  const labels = await learnt(session);
  expect(namesOf(labels)).toEqual(TRUTH.map((name) => `${NAMES.indexOf(name) + 1}`));
  for (const { results } of fixture.store.updates.slice(saved))
    for (const [, { labels: parts }] of results) expect([...parts[1].answers.state]).not.toContain(0);
  expect(session.state.undo).toBe('the label of row 15');

  const reopened = await fixture.reopen();
  expect((await learnt(reopened)).probabilities(4)).toEqual(labels.probabilities(4));
  expect(reopened.state.codebookLearning).toEqual({});
});

test("a spot-checked post's answer, and its retweet's, does not follow its own label, and a taught one's does", async () => {
  async function answersAfter(answer: number, queue: string) {
    const { session } = await opened(NAMES, {}, `${CSV}\nRT @a: ${TEXTS[0]},`);
    await give(session, 0, answer, queue);
    const labels = await learnt(session);
    return [labels.probabilities(0)[0], labels.probabilities(TEXTS.length)[0]];
  }
  const [right, copy] = await answersAfter(0, 'random');
  expect(copy).toBe(right);
  expect((await answersAfter(1, 'random'))[0]).toBeCloseTo(right, 4);
  expect((await answersAfter(1, 'teach'))[0]).toBeLessThan(0.5 * right);
});

test('on labels that are noise, the left-out answers are no better than chance, though the fit is', async () => {
  const random = seededRandom(1);
  const question = codebookInfo(blankCodebook('code', newCodes(NAMES)));
  const vector = () => new Float32Array(ENCODING_SIZE).map(() => (random() - 0.5) / 5.66);
  const examples = Array.from({ length: 150 }, () => ({ embedding: vector(), labels: [Math.floor(random() * 3)] }));
  const { weights, heldOut } = await fitCodes(question, NAMES.map(vector), examples);
  const accuracy = (answers: number[][]) =>
    answers.filter((answer, at) => answer.indexOf(Math.max(...answer)) === examples[at].labels[0]).length / 150;
  expect(accuracy(examples.map(({ embedding }) => codePredictor(question, weights)(embedding)))).toBeGreaterThan(0.9);
  expect(accuracy(heldOut)).toBeLessThan(0.42);
});

test("with eleven codes and 25 labels, the largest code's range holds its share, also while most posts wait", () => {
  const random = seededRandom(1);
  const question = codebookInfo(blankCodebook('code', newCodes([...'abcdefghijk'])));
  function post() {
    const label = random() < 0.4 ? 0 : 1 + Math.floor(random() * 10);
    const answer = random() < 0.6 ? label : Math.floor(random() * 11);
    return { label, probabilities: question.classes.map((_, c) => (c === answer ? 0.9 : 0.01)) };
  }
  for (const [scored, waiting] of [
    [400, 1e6],
    [30, 1e6],
  ]) {
    const ranges = Array.from({ length: 300 }, () => {
      const posts = Array.from({ length: scored }, post);
      const means = question.classes.map((_, c) => mean(posts.map(({ probabilities }) => probabilities[c])));
      return new ShareEstimator(question, posts.slice(0, 25)).overall(means, scored, waiting).shares[0];
    });
    expect(mean(ranges.map(({ low, high }) => Number(low <= 0.4 && 0.4 <= high)))).toBeGreaterThan(0.91);
    expect(mean(ranges.map(({ value }) => value))).toBeGreaterThan(0.36);
  }
});

test('a text that two calls want at once is embedded once', async () => {
  const asked = [];
  const { embed } = new EmbeddingCache().around({
    async embed(texts) {
      asked.push(...texts);
      return new Float32Array(texts.length * ENCODING_SIZE).fill(0.05);
    },
  });
  await Promise.all([embed(['a', 'b']), embed(['b', 'c'])]);
  expect(asked).toEqual(['a', 'b', 'c']);
});

test('the queue offers a code that has no label yet', async () => {
  const { session } = await opened(NAMES);
  for (const row of [0, 1, 2, 3, 6, 7, 8, 9]) await give(session, row, Math.floor(row / 6));
  await learnt(session);
  const [first] = await chooseInformativeRows(session.project.table, 'code', session.routing, 1);
  expect(TRUTH[first]).toBe('weather');
});

test('codes are added, renamed and merged undoably, and labels from an earlier batch still merge', async () => {
  const { fixture, session } = await opened(NAMES);
  for (const row of [0, 6, 12]) await give(session, row, row / 6);
  await learnt(session);
  const { project } = session;
  const batchFile = await writeProjectFile(projectOfBatch(project, drawBatch(project, 'code', project.table.rows, 18)));
  const batch = await readProjectFile(fileOf('batch.moodline', new Uint8Array(await batchFile.arrayBuffer())));
  expect(batch.table.labels('code').question).toMatchObject({ codes: newCodes(NAMES), model: undefined });
  expect(codebookIn(batch, 'code').model).toBeUndefined();
  batch.table.labels('code').setAnnotations(13, [{ answer: 2, by: 'b', at: Date.UTC(2026, 0), queue: 'batch' }]);

  const [luggage, food, weather, seats] = draftOf([...NAMES, 'none']).codes;
  const codes = [
    { ...seats, from: [] },
    { ...luggage, name: 'NA' },
    { ...food, from: [1, 2] },
  ];
  const draft = { title: 'Reasons', isMultiLabel: false, codes };
  expect(postsLosingLabels(project, 'code', draft)).toBe(0);
  expect(postsLosingLabels(project, 'code', { ...draft, codes: [luggage, weather] })).toBe(1);
  await session.edit(() => changeCodebook(project, 'code', draft));
  await mergeLabels(session, [fileOf('labels.csv', await writeLabels(batch.table, {}).text())]);
  const given = (labels) => [0, 6, 12, 13].map((row) => labels.question.classes[labels.decision(row)]);
  expect(given(await learnt(session))).toEqual(['NA', 'food', 'food', 'food']);

  const reopened = await fixture.reopen();
  await reopened.undo();
  await reopened.undo();
  const labels = await learnt(reopened);
  expect(given(labels)).toEqual([...NAMES, undefined]);
  expect(namesOf(labels, 'modelLabel')).toEqual(TRUTH);
});

test('the view follows its codes through two renamings at once, and through a merge', async () => {
  const { session } = await opened(NAMES);
  const { project } = session;
  const viewOf = (index, value) => ({
    measuredClass: index,
    classFilter: index,
    where: [{ column: '(code)', test: '=', value }],
  });
  const change = (codes) => session.edit(() => changeCodebook(project, 'code', { ...draftOf([]), codes }));
  session.setView({ ...project.view, question: 'code', ...viewOf(2, 'weather') });
  const [luggage, meals, storms] = draftOf(['luggage', 'meals', 'storms']).codes;
  await change([luggage, meals, storms]);
  expect(project.view).toMatchObject(viewOf(2, 'storms'));
  await change([{ ...luggage, from: [0, 2] }, meals]);
  expect(project.view).toMatchObject(viewOf(0, 'luggage'));
});

test("a deleted codebook's batches do not pass to the next, and undoing brings them back", async () => {
  const { fixture, session } = await opened(NAMES);
  const { project } = session;
  const batches = ['sentiment', 'code'].map((id) => drawBatch(project, id, project.table.rows, 5));
  await session.amendLabelling(() => ({ batches }));
  await session.edit(() => deleteCodebook(project, 'code'));
  await session.edit(() => createCodebook(project, draftOf(['a', 'b'])));
  expect(project.labelling.batches).toEqual(batches.slice(0, 1));
  await learnt(session);
  const reopened = await fixture.reopen();
  await reopened.undo();
  await reopened.undo();
  expect(reopened.project.labelling.batches).toEqual(batches);
  await reopened.redo();
  expect(reopened.project.labelling.batches).toEqual(batches.slice(0, 1));
});

test('undo and redo give back every label, however codes are merged or removed and whatever a post may have', async () => {
  const session = await sessionFixture().open(CSV);
  const { project } = session;
  const decisions = () => TEXTS.map((_, row) => project.table.labels('code').decision(row));
  const places = fc.array(fc.integer({ min: -1, max: 1 }), { minLength: 3, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.boolean(), fc.boolean(), places, async (wasMultiLabel, isMultiLabel, classMap) => {
      const definition = { ...blankCodebook('code', newCodes(NAMES), wasMultiLabel), hasNoModel: true };
      await session.edit(() => addCodebook(project, definition));
      for (let row = 0; row < (wasMultiLabel ? 8 : 3); row++) await give(session, row, row);
      const before = decisions();
      const draft = draftOf(['a', 'b'], isMultiLabel);
      for (const [at, code] of draft.codes.entries()) code.from = [0, 1, 2].filter((old) => classMap[old] === at);
      await session.edit(() => changeCodebook(project, 'code', draft));
      const after = decisions();
      for (let round = 0; round < 2; round++) {
        await session.undo();
        expect(decisions()).toEqual(before);
        await session.redo();
        expect(decisions()).toEqual(after);
      }
      await session.edit(() => deleteCodebook(project, 'code'));
    }),
    { seed: 1, numRuns: 40, examples: [[false, true, [0, 0, 1]]] },
  );
});

test('a label with a comma, from before a post could have several codes, is still read', () => {
  expect(parseAnswer(codebookInfo(blankCodebook('code', newCodes(['a', 'Flight, late']), true)), 'Flight, late')).toBe(
    2,
  );
});

test('labelled posts in another language are learnt from once their model has scored them', async () => {
  const { score } = scoringHere();
  let isOnline = false;
  let finishLoading = () => {};
  const loaded = new Promise((resolve) => {
    finishLoading = resolve;
  });
  const workers = {
    fetchMultilingual: async () => (isOnline ? undefined : Promise.reject(new Error('offline'))),
    score: async (model, ...rest) => (await (model === 'multilingual' && loaded)) || score(model, ...rest),
  };
  const session = await sessionFixture({ workers }).open(`${CSV}\nhan perdido mi maleta y nadie me ayuda,`, {
    model: { choice: 'lexicon' },
  });
  await session.edit(() => createCodebook(session.project, draftOf(NAMES)));
  await give(session, TEXTS.length, 0);
  await learnt(session);
  const examples = () => codebookIn(session.project, 'code').model.examples;
  expect(examples()).toBe(0);
  isOnline = true;
  await session.scoreOtherLanguages();
  await session.codebooks.notice(true);
  finishLoading();
  await expect.poll(examples, { timeout: 20_000 }).toBe(1);
});

test.each([
  [
    ['bags', 'Bags ', 'none', 'NA', ''],
    [['bags'], ['bags'], ['none'], ['NA'], undefined],
  ],
  [
    ['a; b', 'b|c', 'x, y'],
    [['a', 'b'], ['b', 'c'], ['x, y']],
  ],
  [
    ['a, b', 'b', 'c'],
    [['a', 'b'], ['b'], ['c']],
  ],
  [
    ['Flight, late', 'Flight, cancelled', 'Flight'],
    [['Flight, late'], ['Flight, cancelled'], ['Flight']],
  ],
  [
    ['["a","b; c"]', "['a', \"it's\"]", '[]', '[draft]'],
    [['a', 'b; c'], ['a', "it's"], [], ['[draft]']],
  ],
])('the cells %j are the codes %j', (cells, codes) => {
  const { names, isMultiLabel, labelOf } = readCodeColumn(cells.length, (row) => cells[row]);
  const namesIn = (label) =>
    classesIn({ classes: names, isMultiLabel }, label)
      .map((c) => names[c])
      .sort();
  expect(cells.map((_, row) => (labelOf(row) === undefined ? undefined : namesIn(labelOf(row))))).toEqual(codes);
});

test('any lists of up to 30 codes come back from their cells, and a 31st is refused', () => {
  const names = Array.from({ length: 30 }, (_, at) => `code ${at}`);
  fc.assert(
    fc.property(fc.array(fc.subarray(names, { minLength: 1 }), { minLength: 1 }), (lists) => {
      const column = readCodeColumn(lists.length, (row) => lists[row].join('; '));
      const question = { classes: column.names, isMultiLabel: column.isMultiLabel };
      for (const [row, list] of lists.entries())
        expect(
          classesIn(question, column.labelOf(row))
            .map((c) => column.names[c])
            .sort(),
        ).toEqual(list.toSorted());
    }),
    { seed: 1 },
  );
  expect(() => readCodeColumn(31, String)).toThrow('31 different labels');
});

const folder = mkdtempSync(join(tmpdir(), 'codebook-'));
function pathOf(name: string, content: string) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const lease = { ...scoringHere(), otherModel: () => undefined, release() {} };
const moodline = createMoodline({ ...nodeHost({}, (option) => option), leaseWorkers: () => lease });
const NEW_POSTS = ['they cannot find my suitcases', 'the chicken was raw', 'what a blizzard'];
const codesOf = async (texts: string[], codebook: string) =>
  (await moodline.score(texts, { codebook, model: 'fast' })).map(({ answers }) => answers.code);

test('a column starts a codebook, whose file codes other posts in a project and in the library as its table does', async () => {
  const session = await sessionFixture().open(CSV);
  const { draft, sizes } = draftFromColumn(session.project, 'reason');
  expect(sizes).toEqual([6, 6, 6]);
  await session.edit(() => createCodebook(session.project, draft, 'reason'));
  expect(namesOf(await learnt(session), 'decision')).toEqual(TRUTH);
  const saved = await (await new Codebooks({ session }).file('code', true)).text();
  expect(saved).not.toContain('suitcase');

  const fromFile = await codesOf(NEW_POSTS, pathOf('saved.json', saved));
  expect(fromFile.map(({ labels }) => labels)).toEqual(NAMES.map((name) => [name]));
  const table = pathOf('table.csv', CSV.replace('reason', 'label'));
  expect(await codesOf(NEW_POSTS, table)).toEqual(fromFile);
  expect(await codesOf([NEW_POSTS[1]], table)).toEqual([fromFile[1]]);

  const next = await sessionFixture().open(`text\n${NEW_POSTS.join('\n')}`);
  await new Codebooks({ session: next }).open({ file: new File([saved], 'saved.moodline-codebook') });
  expect((await learnt(next)).probabilities(1)[0]).toBeCloseTo(fromFile[1].probabilities.food, 3);
  await give(next, 0, 1);
  await learnt(next);
  expect(codebookIn(next.project, 'code').model.examples).toBe(19);

  const damaged = (change) => readCodebook(fileOf('a', JSON.stringify({ ...JSON.parse(saved), ...change })), 'code');
  expect(await isCodebookFile(fileOf('posts.json', '{"text":"codebook"}'))).toBe(false);
  await expect(damaged({ format: 2 })).rejects.toThrow('a newer Moodline');
  await expect(damaged({ codes: newCodes(['a', 'A', 'b']) })).rejects.toThrow('Two codes are called');
  await expect(damaged({ codes: newCodes(['a', 'b']) })).rejects.toThrow('a code that the codebook lacks');
  await expect(damaged({ codes: [{ ...newCodes(['a'])[0], colour: 'url(x)' }] })).rejects.toThrow('codes.0.colour');
});

test.each([
  ['with ids', (row) => `570306133677760${101 + row}`],
  ['without ids', () => ''],
])('a file of labels %s teaches each post the code that it had in the project', async (_, idOf) => {
  const session = await sessionFixture().open(
    `id,text\n${TEXTS.map((text, row) => `${idOf(row)},${text}`).join('\n')}`,
  );
  await session.edit(() => createCodebook(session.project, draftOf(NAMES, true)));
  const { table } = session.project;
  const said = (answer, by, queue) => ({ answer, by, queue, at: Date.UTC(2026, 0) + 1000 * ++time });
  const truth = [3, 0, ...TRUTH.slice(2).map((name) => 1 << NAMES.indexOf(name))];
  for (const [row, label] of truth.entries()) {
    table.sentiment.setAnnotations(row, [said(0, 'a', 'random')]);
    const wrong = [said('skipped', 'a', 'teach'), said(4, 'b', 'batch'), said(4, 'c', 'batch')];
    table.labels('code').setAnnotations(row, [...wrong, said(label, 'a', 'settle')]);
  }
  const codebook = pathOf('labels.csv', await writeLabels(table, {}).text());
  const names = (label) => JSON.stringify(NAMES.filter((_, c) => label & (1 << c))).replaceAll('"', "'");
  const plain = pathOf(
    'plain.csv',
    `text,label\n${TEXTS.map((text, row) => `${text},"${names(truth[row])}"`).join('\n')}`,
  );
  expect(await codesOf(NEW_POSTS, codebook)).toEqual(await codesOf(NEW_POSTS, plain));
});

test('English labels code posts in other languages', async () => {
  const posts = [
    'han perdido mi maleta y nadie me ayuda',
    'das Essen war kalt und hat nicht geschmeckt',
    'il pleut depuis ce matin et il y a du vent',
  ];
  const answers = await codesOf(posts, pathOf('table.csv', CSV.replace('reason', 'label')));
  expect(answers.map(({ labels }) => labels[0])).toEqual(NAMES);
});

test('with several codes a cell, a post gets each code that fits, or none', async () => {
  const both = POSTS.luggage.map((text, at) => `${text} and ${POSTS.food[at]},luggage; food`);
  const table = pathOf('several.csv', [CSV.replace('reason', 'label'), ...both].join('\n'));
  const answers = await codesOf(['my suitcase is lost and the dinner was cold', NEW_POSTS[2]], table);
  expect(answers.map(({ labels }) => labels.toSorted())).toEqual([['food', 'luggage'], ['weather']]);
});

test('evaluate tests each post by a model that has not learnt from it, and drift follows a code', async () => {
  const noise = `text,label\n${TEXTS.map((text, row) => `${text},${'xyz'[row % 3]}`).join('\n')}`;
  const files = pathOf('noise.csv', noise);
  expect((await moodline.evaluate({ files }, { codebook: files })).accuracy).toBeLessThan(0.4);

  const codebook = pathOf('table.csv', CSV.replace('reason', 'label'));
  const warnings = [];
  const checked = pathOf('checked.csv', `${CSV}\nmy seat is tiny,seats`);
  const options = { codebook, labelColumn: 'reason', onWarning: (message) => warnings.push(message) };
  const { accuracy, classes } = await moodline.evaluate({ files: checked }, options);
  expect([accuracy, classes.food.recall.value, classes.seats.precision]).toEqual([18 / 19, 1, null]);
  expect(warnings).toEqual(['the codebook lacks, and so never gives: seats.']);

  const dated = NEW_POSTS.map((text, day) => ({ text, time: `2026-01-0${day + 1}T12:00:00Z` }));
  const { windows } = await moodline.drift(dated, { codebook, share: 'food', window: '1d' });
  expect(windows.map(({ measure }) => measure)).toEqual([0, 1, 0]);
});

test('in a file of labels, a code that was overruled as irrelevant neither teaches nor tests', async () => {
  const { session } = await opened(NAMES);
  for (const [row, name] of TRUTH.entries()) await give(session, row, row === 0 ? 1 : NAMES.indexOf(name));
  await give(session, 0, 'irrelevant', 'table');
  const files = pathOf('overruled.csv', await writeLabels(session.project.table, {}).text());
  const warnings = [];
  const options = { codebook: files, onWarning: (message) => warnings.push(message) };
  const { classes } = await moodline.evaluate({ files }, options);
  expect([classes.food.recall.value, warnings]).toEqual([1, []]);
});

test.each([
  ['text\nhello there', 'no codes in a column'],
  ['text,label\nhello there,a\ngood day,a', 'at least two codes'],
  ['{"moodline":"codebook","format":1,"co', 'damaged'],
])('the codebook %j is refused with the cause', async (content, cause) => {
  await expect(codesOf(['hello'], pathOf('bad.csv', content))).rejects.toThrow(cause);
});
