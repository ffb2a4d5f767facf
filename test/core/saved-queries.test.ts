import { expect, test } from 'vitest';
import { newProject } from '../../src/core/project/project';
import { describeLabel } from '../../src/core/questions/question';
import { STATUS } from '../../src/core/questions/resolve';
import { SENTIMENT } from '../../src/core/questions/sentiment';
import { annotationsChange } from '../../src/core/session/changes';
import { removingQuery, savingQuery } from '../../src/core/session/saving-queries';
import { PostTable } from '../../src/core/table/table';
import { TOPIC_QUESTION } from '../support/questions';
import { add, sessionFixture, settled } from '../support/sessions';

const POSTS =
  'text,likes\nI hate this awful bag,1\nI hate this awful bag,20\nI love my wonderful luggage,3\nthe train,4';

const save = (session, name: string, query: string, replacing?: string) =>
  session.edit(() => savingQuery(session.project.table, { name, query }, replacing));
const label = (session, question: string, row: number, answer: number) =>
  session.edit(() => ({
    title: 'a label',
    changes: [annotationsChange(session.project, question, [row], () => [{ answer, by: 'a', at: 1, queue: 'table' }])],
  }));
function answers({ project: { table } }) {
  const labels = table.labels('query');
  return Array.from(table.rows, (row) =>
    labels.status(row) === STATUS.waiting
      ? 'waiting'
      : describeLabel(labels.question, labels.label(row)).replace('none of these', ''),
  );
}

test('saved queries label each post, follow the labels that they test, and survive undo, new files and a reload', async () => {
  const fixture = sessionFixture();
  let session = await fixture.open(POSTS);
  await save(session, 'angry', '(bag OR luggage) sentiment:negative');
  await save(session, 'liked', 'likes:>2');
  expect(answers(session)).toEqual(['angry', 'angry, liked', 'liked', 'liked']);
  expect(session.filtered.isChosenByLabel({ ...session.project.view, search: 'query:angry' })).toBe(true);
  await label(session, 'sentiment', 2, 0);
  expect(answers(session)[2]).toBe('angry, liked');
  await add(session, 'more.csv', 'text\nworst bag ever and so horrible');

  session = await fixture.reopen();
  expect(answers(session)).toEqual(['angry', 'angry, liked', 'angry, liked', 'liked', 'angry']);
  await session.undo();
  await session.undo();
  expect(answers(session)).toEqual(['angry', 'angry, liked', 'liked', 'liked']);

  await label(session, 'query', 0, 0b11);
  await session.edit(() => removingQuery(session.project.table, 'angry'));
  await save(session, 'popular', 'likes:>10', 'liked');
  expect(answers(session)).toEqual(['popular', 'popular', '', '']);
  await session.undo();
  await session.undo();
  expect(answers(session)).toEqual(['angry, liked', 'angry, liked', 'liked', 'liked']);

  session.project.table.sentiment.clearAnswers();
  expect(answers(session).slice(1)).toEqual(['waiting', 'waiting', 'waiting']);
  await session.resumeScoring();
  await settled(session);
  expect(answers(session).slice(1)).toEqual(['angry, liked', 'liked', 'liked']);
});

test.each(['saved', 'searched for'])('a question that is %s is asked', async (how) => {
  const session = sessionFixture().start(
    newProject('test', { model: { choice: 'fast' }, table: new PostTable([], [SENTIMENT, TOPIC_QUESTION]) }),
  );
  await add(session, 'posts.csv', POSTS);
  const view = { ...session.project.view, search: how === 'saved' ? 'query:trains' : 'topic:train' };
  if (how === 'saved') await save(session, 'trains', 'topic:train');
  session.setView(view);
  await settled(session);
  expect([...session.filtered.rows(view)]).toEqual([3]);
});

test('a query that cannot be saved is refused with the reason, and one whose column comes later starts to match', async () => {
  const session = await sessionFixture().open(POSTS);
  await save(session, 'Bags', 'bag');
  await expect(save(session, 'bags', 'luggage')).rejects.toThrow('already called');
  await expect(save(session, 'again', 'query:bags')).rejects.toThrow('no column or question');
  await expect(save(session, 'half', 'bag OR')).rejects.toThrow('needs a word');
  const queries = [{ name: 'late', query: 'train OR airline:united' }];
  await session.redefine(() => ({ kind: 'saved queries', id: 'query', queries }));
  expect(answers(session)).toEqual(['', '', '', '']);
  await add(session, 'more.csv', 'text,airline\nhello there,United');
  expect(answers(session)).toEqual(['', '', '', 'late', 'late']);
});

test('the view follows a class that is renumbered or renamed, and lets go of one that is gone', async () => {
  const session = await sessionFixture().open(POSTS);
  for (const word of ['bag', 'train', 'luggage']) await save(session, word, word);
  const chosen = (value: string) => [{ column: '(query)', test: '=' as const, value }];
  session.setView({
    ...session.project.view,
    question: 'query',
    measuredClass: 1,
    classFilter: 1,
    where: chosen('train'),
  });
  await session.edit(() => removingQuery(session.project.table, 'bag'));
  await save(session, 'rail', 'train', 'train');
  expect(session.project.view).toMatchObject({ measuredClass: 0, classFilter: 0, where: chosen('rail') });
  await session.undo();
  await session.undo();
  expect(session.project.view).toMatchObject({ measuredClass: 1, classFilter: 1, where: chosen('train') });
  await session.edit(() => removingQuery(session.project.table, 'train'));
  expect(session.project.view).toMatchObject({ measuredClass: undefined, classFilter: undefined, where: [] });
  session.setView({ ...session.project.view, where: chosen('bag') });
  for (const name of ['luggage', 'bag']) await session.edit(() => removingQuery(session.project.table, name));
  expect(session.project.view).toMatchObject({ question: 'sentiment', where: [] });
});
