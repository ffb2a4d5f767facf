import { describe, expect, test } from 'vitest';
import { createMoodline } from '../../src/core/api';
import { defineTarget } from '../../src/core/definitions/target';
import { resultOf } from '../../src/core/export/results';
import { writeLabels } from '../../src/core/labels/exchange';
import { chooseInformativeRows } from '../../src/core/labels/teaching';
import { drawBatch, projectOfBatch } from '../../src/core/project/batch';
import { QUESTIONS } from '../../src/core/questions/registry';
import { annotationsChange } from '../../src/core/session/changes';
import { mergeLabels } from '../../src/core/session/merging';
import { setTargetColumn } from '../../src/core/session/question-edits';
import { cellReader } from '../../src/core/table/columns';
import { tally } from '../../src/core/table/tally';
import { distinctPosts, fileOf } from '../support/posts';
import { scoringHere } from '../support/scoring';
import { resultsOf, sessionFixture, settled } from '../support/sessions';

const scoring = scoringHere();
const { score, drift, evaluate } = createMoodline({
  questions: QUESTIONS,
  spell: (option) => option,
  leaseWorkers: () => ({ ...scoring, otherModel: () => undefined, release() {} }),
});
const answersTo = async (posts, options) =>
  (await score(posts, { model: 'fast', ...options })).map(({ answers }) => answers);

const FURIOUS = 'I am furious that they lied to us';
const SARCASTIC = 'Oh I just love being stuck in the rain with no coat';
const RUDE = 'Shut up, you stupid piece of shit';
const PLAIN = 'The committee meets on the second floor';
const COLAS = 'I love Pepsi but Coke is disgusting';

describe('in the library', () => {
  test('labels are empty for "no" and "none", and a post with no answer says why', async () => {
    const posts = [
      FURIOUS,
      SARCASTIC,
      RUDE,
      PLAIN,
      'El servicio fue horrible y no pienso volver',
      '@bus https://t.co/x',
      '',
    ];
    const [furious, sarcastic, rude, plain, ...others] = await answersTo(posts, { ask: 'emotion,sarcasm,offensive' });
    expect([furious.emotion.labels[0], sarcastic.sarcasm.labels, rude.offensive.labels]).toEqual([
      'anger',
      ['yes'],
      ['yes'],
    ]);
    for (const answer of Object.values(plain)) expect(answer).toMatchObject({ labels: [], note: null });
    expect(plain.sarcasm.probabilities.no).toBeGreaterThan(0.5);
    for (const [at, reason] of ['not English', 'empty', 'empty'].entries())
      for (const answer of Object.values(others[at]))
        expect(answer).toEqual({ labels: [], probabilities: {}, note: expect.stringContaining(reason) });
  });

  test('two targets in a post get two answers, and a post that names neither gets none', async () => {
    const [both, neither] = await answersTo([COLAS, PLAIN], { toward: ['Pepsi', 'Coca-Cola|Coke'] });
    expect([both.toward_pepsi.labels, both.toward_cocacola.labels]).toEqual([['positive'], ['negative']]);
    expect(neither.toward_pepsi).toEqual({ labels: [], probabilities: {}, note: 'not mentioned' });
    expect(await answersTo([COLAS], { toward: 'Pepsi' })).toEqual([{ toward: both.toward_pepsi }]);
  });

  test("a column's target is answered for each copy of a text, and where the post does not spell it", async () => {
    const posts = [
      { text: COLAS, brand: 'Pepsi' },
      { text: COLAS, brand: 'coke' },
      { text: '@AcmeRailHelp you are the worst', brand: 'Acme Rail Ltd' },
      { text: 'Thank you so much, you were wonderful today', brand: 'Zephyr' },
      { text: COLAS, brand: ' ' },
    ];
    const answers = await answersTo(posts, { towardColumn: 'Brand' });
    expect(answers.map(({ toward }) => toward.labels[0] ?? toward.note)).toEqual([
      'positive',
      'negative',
      'negative',
      'positive',
      'no target',
    ]);
  });

  test.each([
    [{ towardColumn: 'brand' }, /no column "brand"/],
    [{ toward: ' | ' }, /needs a name/],
    [{ toward: ['Acme', '@acme'] }, /a target already/],
    [{ toward: [...'abcdefg'] }, /at most 6/],
    [{ toward: 'Acme', towardColumn: 'text' }, /not both/],
  ])('%j is refused', (options, message) => expect(score([PLAIN], options)).rejects.toThrow(message));

  test('drift follows an emotion or a target, and finds its change', async () => {
    const posts = Array.from({ length: 120 }, (_, at) => ({
      time: new Date(Date.UTC(2024, 0, 1, at)).toISOString(),
      text: `${at < 60 ? 'So happy with' : 'I am furious with'} ${at % 4 ? 'Acme' : 'them'} on trip ${(at * 7919).toString(26).replace(/\d/g, 'x')}`,
    }));
    const anger = await drift(posts, { ask: 'emotion', share: 'anger', window: '60h' });
    expect(anger.windows.map(({ anger }) => anger)).toEqual([0, 1]);
    expect(anger.changes).toHaveLength(1);
    const toward = await drift(posts, { toward: 'Acme', window: '60h' });
    expect(toward.windows.map(({ n, measure }) => [n, measure])).toEqual([
      [45, 1],
      [45, -1],
    ]);
    await expect(drift(posts, { ask: 'emotion', toward: 'Acme' })).rejects.toThrow('one question at a time');
  });

  test('evaluate reads labels as people write them for each question', async () => {
    const check = (rows, options) =>
      evaluate(
        rows.map(([text, gold]) => ({ text, gold })),
        { labelColumn: 'gold', ...options },
      );
    const offence = await check(
      [
        [RUDE, '1'],
        [PLAIN, 'not_offensive'],
        [SARCASTIC, 'Yes'],
        [FURIOUS, ''],
      ],
      { ask: 'offensive' },
    );
    expect([offence.checked, offence.confusion]).toEqual([
      3,
      [
        [1, 1],
        [0, 1],
      ],
    ]);
    const emotions = await check(
      [
        [FURIOUS, "['rage', 'disgust']"],
        [PLAIN, 'none'],
      ],
      { ask: 'emotion', labelMap: { rage: 'anger' } },
    );
    expect([emotions.checked, emotions.shares.anger.raw]).toEqual([2, 0.5]);
    expect(
      await check(
        [
          [COLAS, 'neg'],
          [PLAIN, 'pos'],
        ],
        { toward: 'Coke' },
      ),
    ).toMatchObject({ checked: 1, accuracy: 1 });
    await expect(check([[PLAIN, 'love']], { ask: 'emotion' })).rejects.toThrow('"love"');
  });
});

describe('in a project', () => {
  const FILE = `text\n${distinctPosts(150).join('\n')}`;
  const change = (session, changed) =>
    session.edit(() => ({ title: 'it', changes: [{ kind: 'question', ...changed }] }));

  test('the three share one pass, asked together or in turn, and a failed pass is tried again', async () => {
    const seen = [];
    let isBroken = true;
    async function taskLabels(texts) {
      if (isBroken) throw new Error('no network');
      seen.push(...texts);
      return scoring.encoders.taskLabels(texts);
    }
    const session = await sessionFixture({ workers: { encoders: { taskLabels } } }).open(FILE);
    session.ask('emotion');
    await expect.poll(() => session.state.answering.emotion?.error).toMatch('no network');
    isBroken = false;
    session.ask('emotion');
    session.ask('sarcasm');
    await settled(session);
    session.ask('offensive');
    await settled(session);
    expect(seen).toHaveLength(150);

    const answers = resultsOf(session);
    await change(session, { id: 'sarcasm' });
    expect(resultsOf(session)[0].answers).not.toHaveProperty('sarcasm');
    await session.undo();
    await settled(session);
    expect([resultsOf(session), seen.length]).toEqual([answers, 150]);
  });

  test('a stopped question stays stopped when it is looked at, until it is asked again', async () => {
    const session = await sessionFixture().open(FILE);
    const { table, view } = session.project;
    session.ask('emotion');
    session.stopAnswering('emotion');
    session.setView({ ...view, question: 'emotion' });
    session.ask('sarcasm');
    await expect.poll(() => tally(table.labels('sarcasm'), table.rows).waiting, { timeout: 30_000 }).toBe(0);
    expect(tally(table.labels('emotion'), table.rows).waiting).toBe(150);
    session.ask('emotion');
    await settled(session);
  });

  test("possibly sarcastic posts come early in sentiment's teaching queue, once sarcasm is asked", async () => {
    const plain = ['The meeting is on Monday I think', 'It was fine I guess', 'Not sure about the new menu', PLAIN];
    const session = await sessionFixture().open(`text\n${[...plain, SARCASTIC].join('\n')}`);
    const first = async () => (await chooseInformativeRows(session.project.table, 'sentiment', scoring, 1))[0];
    expect(await first()).not.toBe(plain.length);
    session.ask('sarcasm');
    await settled(session);
    expect(await first()).toBe(plain.length);
  });

  async function withTargetColumn(id: string) {
    const session = await sessionFixture().open(`id,text,brand\n${id},${COLAS},Pepsi\n${id},${COLAS},Coke`);
    await session.edit(() => setTargetColumn(session.project, 'brand'));
    await settled(session);
    return session;
  }
  const NEUTRAL = [{ answer: 1, by: 'a', at: Date.UTC(2026, 0), queue: 'batch' }];

  test("a text is taught and handed out once for each of a column's targets, which the batch names", async () => {
    const session = await withTargetColumn('');
    const { project } = session;
    expect((await chooseInformativeRows(project.table, 'toward', scoring, 5)).sort()).toEqual([0, 1]);
    const { table } = projectOfBatch(project, drawBatch(project, 'toward', project.table.rows, 5));
    expect([...table.rows].map(cellReader(table, 'brand'))).toEqual(['Pepsi', 'Coke']);
    table.labels('toward').setAnnotations(1, NEUTRAL);
    await mergeLabels(session, [fileOf('labels.csv', await writeLabels(table, {}).text())]);
    expect([0, 1].map((row) => project.table.labels('toward').decision(row))).toEqual([undefined, 1]);
  });

  test("a label toward one of a post's targets is not exported for another", async () => {
    const { table } = (await withTargetColumn('570306133677760513')).project;
    table.labels('toward').setAnnotations(0, NEUTRAL);
    expect([0, 1].map((row) => resultOf(table, row).answers.toward.labels)).toEqual([['neutral'], ['negative']]);
  });

  test("a new alias answers more posts and keeps people's labels, through undo and a reload", async () => {
    const fixture = sessionFixture();
    let session = await fixture.open(`text\nCoca-Cola is lovely\n${COLAS}`);
    const define = (aliases) => {
      const definition = defineTarget({ name: 'Coca-Cola', aliases }, []);
      return change(session, { id: definition.id, definition });
    };
    async function labels() {
      await settled(session);
      return resultsOf(session).map(({ answers }) => answers.toward_cocacola.labels[0]);
    }
    await define([]);
    const given = [{ answer: 1, by: 'a', at: 1, queue: 'table' }];
    await session.edit(() => ({
      title: 'a label',
      changes: [annotationsChange(session.project, 'toward_cocacola', [0], () => given)],
    }));
    await define(['Coke']);
    expect(await labels()).toEqual(['neutral', 'negative']);
    session = await fixture.reopen();
    expect(await labels()).toEqual(['neutral', 'negative']);
    await session.undo();
    expect(await labels()).toEqual(['neutral', undefined]);
  });
});
