/** What a session must keep when steps overlap, saves fail, or the tab goes away between two saves. */
import { expect, test } from 'vitest';
import { answerQuestion } from '../../src/core/ensemble/question-job';
import { resultOf } from '../../src/core/export/results';
import { writeLabels } from '../../src/core/labels/exchange';
import { newProject } from '../../src/core/project/project';
import { type Rereading, revisedSource } from '../../src/core/project/reread';
import { headOf, restore } from '../../src/core/project/stored';
import type { Question } from '../../src/core/questions/question';
import { QUESTIONS } from '../../src/core/questions/registry';
import { labelPost } from '../../src/core/session/annotating';
import { newLiveRecord } from '../../src/core/session/intake';
import { mergeLabels } from '../../src/core/session/merging';
import type { ProjectSession } from '../../src/core/session/project-session';
import { PostTable } from '../../src/core/table/table';
import { tally } from '../../src/core/table/tally';
import { PICTURE } from '../support/archives';
import { ManualClock } from '../support/clock';
import { column, fileOf, projectOf } from '../support/posts';
import { TOPIC_QUESTION } from '../support/questions';
import { scoringHere } from '../support/scoring';
import { add, sessionFixture } from '../support/sessions';

const ID = '160000000000000000';
const change = (session: ProjectSession, index: number, rereading: Rereading) =>
  session.edit(() => ({
    title: 'the reading',
    changes: [{ kind: 'reading', sources: [[index, revisedSource(session.project.table.sources[index], rereading)]] }],
  }));
const label = (session: ProjectSession, row: number, answer: number) =>
  session.edit(() =>
    labelPost(session.project, 'sentiment', session.project.table.posts.handle(row), {
      answer,
      queue: 'table',
      by: 'me',
      at: Date.UTC(2024, 0, 1),
    }),
  );
const decisions = ({ project: { table } }: ProjectSession) =>
  Array.from(table.rows, (row) => table.sentiment.decision(row));

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** The topic question, with a model that answers only once it is let through. */
function slowQuestion() {
  const { open, opened } = gate();
  const answer = (texts: string[]) => opened.then(() => TOPIC_QUESTION.model.answer(texts));
  return { open, questions: [...QUESTIONS, { ...TOPIC_QUESTION, model: { version: '1', answer } }] };
}

async function following(questions = QUESTIONS, parts = {}) {
  const clock = new ManualClock();
  const fixture = sessionFixture({ clock, ...parts });
  const live = newLiveRecord({ network: 'bluesky', server: 'here', keywords: '' });
  const session = fixture.start(
    newProject('live', { table: new PostTable([], questions), model: { choice: 'fast' }, live }),
  );
  await session.follow();
  const sink = () => fixture.followed[fixture.followed.length - 1].sink;
  const until = (holds: () => boolean) => expect.poll(() => clock.advance(200).then(holds), { interval: 1 }).toBe(true);
  const deliver = (n: number) =>
    sink().add({ id: `${ID}${n}`, time: n * 1000, author: '', text: `the train ${n}`, language: '' });
  async function send(...numbers: number[]) {
    const size = session.project.table.size + numbers.length;
    numbers.forEach(deliver);
    await until(() => session.project.table.size === size);
  }
  return { fixture, session, clock, sink, until, deliver, send };
}

test('a live project opens again after a reading was undone, however many posts came in between', async () => {
  const { fixture, session, send } = await following();
  await send(1, 2);
  await change(session, 0, { zone: 'Asia/Tokyo' });
  await send(3, 4, 5);
  await session.undo();
  await session.close();
  expect((await fixture.reopen()).project.table.sources).toMatchObject([{ rows: 5, repeated: 0 }]);
});

test('every stored state has the undo history that goes with it', async () => {
  const fixture = sessionFixture();
  const session = await fixture.open('text\nfirst');
  await add(session, 'second.csv', 'text\nsecond');
  await session.removeSource(0);
  await session.undo();
  await session.undo();
  await session.setModel({ choice: 'lexicon' });
  const steps = new Map(fixture.store.updates.flatMap((update) => update.steps));
  const states = fixture.store.updates.map(({ head, stepIds }) => {
    const undo = stepIds.map((id) => steps.get(id)).findLast((step) => !step?.isUndone);
    return `${head.posts} ${head.model.choice}: ${undo?.title}`;
  });
  expect([...new Set(states)]).toEqual([
    '1 fast: undefined',
    '2 fast: adding second.csv',
    '1 fast: removing first.csv',
    '1 lexicon: the change of model',
  ]);
});

test('a picture that takes the name of a removed one is stored, though no save worked in between', async () => {
  const workers = { ...scoringHere(), scoreVisually: async () => ({ visualScores: [0, 1, 0], mayHaveWords: false }) };
  const fixture = sessionFixture({ workers });
  const session = await fixture.open('text\nfirst');
  await add(session, 'a.png', PICTURE);
  fixture.store.isFull = true;
  await session.removeSource(1);
  await add(session, 'a.png', Uint8Array.of(...PICTURE, 0));
  fixture.store.isFull = false;
  await session.save();
  expect((await fixture.reopen()).project.pictures.get('a.png')?.size).toBe(PICTURE.length + 1);
});

test('undoing an added file takes back the labels that it gave to earlier posts', async () => {
  const session = await sessionFixture().open(`id,text\n${ID}1,a`);
  await add(session, 'scored.csv', `id,text,moodline_label,moodline_note\n${ID}1,a,negative,labelled by a person`);
  expect(decisions(session)).toEqual([0]);
  await session.undo();
  expect(decisions(session)).toEqual([undefined]);
  await session.redo();
  expect(decisions(session)).toEqual([0]);
});

test('posts that were taken for repeats get their own labels back when that is undone, also past a removal', async () => {
  const fixture = sessionFixture();
  const first = await fixture.open('text\nsame\nalike');
  await add(first, 'second.csv', 'text\nsame\nalike');
  await label(first, 0, 0);
  await label(first, 2, 2);
  await label(first, 3, 1);
  await change(first, 1, { sameTextIsRepeat: true });
  await first.removeSource(0);
  expect(decisions(first)).toEqual([0, 1]);
  const session = await fixture.reopen();
  for (let round = 0; round < 2; round++) {
    await session.undo();
    await session.undo();
    expect(decisions(session)).toEqual([0, undefined, 2, 1]);
    await session.redo();
    await session.redo();
    expect(decisions(session)).toEqual([0, 1]);
  }
});

test('a file that is asked to be removed twice makes one step', async () => {
  const session = await sessionFixture().open('text\nfirst');
  await add(session, 'second.csv', 'text\nsecond');
  await Promise.all([session.removeSource(0), session.removeSource(0)]);
  await session.undo();
  expect(session.project.table.size).toBe(2);
});

test('a row that repeats an id is exported with the label of the row that counts for it', async () => {
  const session = await sessionFixture().open(`id,text\n${ID}1,I love it\n${ID}2,I love it\n${ID}2,I love it`);
  await label(session, 1, 0);
  const { table } = session.project;
  expect(column(table, (row) => resultOf(table, row))).toMatchObject([
    { label: 'positive', note: null },
    { label: 'negative', note: 'labelled by a person' },
    { label: 'negative', note: 'labelled by a person', row: 3 },
  ]);
});

test('merged labels reach their posts, though the stream is stopped and drops a post while the file is read', async () => {
  const { session, sink, send } = await following();
  await send(1, 2, 3);
  await label(session, 1, 0);
  const file = new Uint8Array(await (await writeLabels(session.project.table, {})).arrayBuffer());
  await session.undo();
  async function* bytes() {
    sink().remove({ id: `${ID}1` });
    session.stopStream();
    yield file;
  }
  const { messages } = await mergeLabels(session, [{ name: 'labels.csv', bytes }]);
  expect(messages).toEqual([expect.stringContaining('1 new label')]);
  expect(decisions(session)).toEqual([0, undefined]);
});

test('a question that is asked during a stream is answered for every post, though one is deleted meanwhile', async () => {
  const { open, questions } = slowQuestion();
  const { session, clock, sink, until, send } = await following(questions);
  await send(1, 2, 3);
  session.setView({ ...session.project.view, question: 'topic' });
  sink().remove({ id: `${ID}1` });
  await clock.advance(1000);
  open();
  await until(() => session.project.table.size === 2);
  expect(tally(session.project.table.labels('topic'), session.project.table.rows).answered).toBe(2);
});

test('a question that is asked while live posts are being scored is answered for those too', async () => {
  const scoring = scoringHere();
  const { open, opened } = gate();
  let isScoring = false;
  const score = (model, texts: string[]) => {
    isScoring ||= texts.length > 0;
    return opened.then(() => scoring.score(model, texts));
  };
  const { session, until, deliver } = await following([...QUESTIONS, TOPIC_QUESTION], { workers: { score } });
  deliver(1);
  await until(() => isScoring);
  session.setView({ ...session.project.view, question: 'topic' });
  open();
  await until(() => session.project.table.size === 1);
  expect(tally(session.project.table.labels('topic'), session.project.table.rows).answered).toBe(1);
});

test("an answer is for the words of a post's picture, though those were read while the model was at work", async () => {
  const { open, questions } = slowQuestion();
  const project = newProject('pictures', { table: new PostTable([], questions) });
  const { table } = await projectOf([fileOf('a.png', PICTURE)]);
  project.table.sources.push(table.sources[0]);
  project.table.addChunk(table.posts.chunks[0]);
  const answering = answerQuestion(project.table, 'topic', {});
  project.table.setPicture(0, { kind: 'meme', words: 'the train' });
  open();
  await answering;
  expect(resultOf(project.table, 0).answers?.topic.labels).toEqual(['train']);
});

test('answers that are no probabilities are refused, and the project still opens', async () => {
  const logits: Question = {
    ...TOPIC_QUESTION,
    model: { version: '1', answer: (texts) => texts.map(() => [-2, 3, 0, 0, 0]) },
  };
  const questions = [...QUESTIONS, logits];
  const fixture = sessionFixture();
  const session = await fixture.open('text\nfirst', { table: new PostTable([], questions) });
  session.setView({ ...session.project.view, question: 'topic' });
  await expect.poll(() => session.state.answering[logits.id]?.error).toMatch(/probabilit/);
  await session.save();
  expect((await fixture.store.load('id', questions)).project.table.size).toBe(1);
});

test('every registered question has an id of its own, and can be stored', async () => {
  const project = await projectOf([fileOf('posts.csv', 'text\nfirst')]);
  const { table } = project;
  const { encoders } = scoringHere();
  for (const { id } of QUESTIONS) await answerQuestion(table, id, { encoders });
  const restored = await restore({
    head: headOf(project),
    sources: async () => table.sources,
    part: async () => ({ chunk: table.posts.chunks[0], results: table.resultsOf([0]) }),
    picture: async () => undefined,
  });
  expect(restored.table.asked.map(({ question }) => question.id)).toEqual(QUESTIONS.map(({ id }) => id));
});
