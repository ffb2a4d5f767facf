import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { MINUTE } from '../../src/core/basics/time';
import { blankCodebook, draftCodes } from '../../src/core/codebook/draft';
import { routeModels } from '../../src/core/ensemble/routing';
import { coverageNotes } from '../../src/core/project/coverage-notes';
import { newProject } from '../../src/core/project/project';
import { exportedAnnotations } from '../../src/core/questions/annotation';
import { newCodes } from '../../src/core/questions/codes';
import { applyChanges } from '../../src/core/session/changes';
import { addCodebook, changeCodebook, deleteCodebook } from '../../src/core/session/codebook-edits';
import { Intake, LIVE_LIMITS, newLiveRecord } from '../../src/core/session/intake';
import { tally } from '../../src/core/table/tally';
import { ManualClock } from '../support/clock';
import { column } from '../support/posts';
import { scoringHere } from '../support/scoring';
import { add, sessionFixture, settled } from '../support/sessions';

const REQUEST = { network: 'bluesky', server: 'here', keywords: '' } as const;
const routing = routeModels({ ...scoringHere(), otherModel: () => undefined }, { choice: 'fast' });
const post = (at: number, text: string, author = '') => ({ id: `${at}`, time: at * 1000, author, text, language: '' });
const liveProject = () => newProject('live', { model: { choice: 'fast' }, live: newLiveRecord(REQUEST) });

function live(limits = {}) {
  const project = liveProject();
  const intake = new Intake(project, project.live, () => {}, { ...LIVE_LIMITS, ...limits });
  async function texts() {
    do {
      intake.tidy();
      await intake.step(routing, scoringHere().encoders, new AbortController().signal);
    } while (intake.backlog > 0);
    intake.tidy();
    return column(project.table, (row) => project.table.text(row));
  }
  return { project, intake, texts };
}

test.each([
  ['a burst is scored whole', 10_000, 1],
  ['a flood is sampled at one rate over the whole time', 500, 0.25],
])('%s, so slow posts and quick ones keep their shares', async (_, backlog, sampleRate) => {
  const { intake, texts, project } = live({ backlog });
  for (let at = 0; at < 400; at++) {
    intake.add(post(at, `I love it ${at}`));
    if (at % 50 === 49) await texts();
  }
  for (let at = 400; at < 1900; at++) intake.add(post(at, `I hate it ${at}`));
  await texts();
  const { classes, answered } = tally(project.table.sentiment, project.table.rows);
  expect(project.live).toMatchObject({ matched: 1900, sampleRate });
  expect(Math.abs(answered / sampleRate / 1900 - 1)).toBeLessThan(0.12);
  expect(Math.abs(classes[0] / answered - 1500 / 1900)).toBeLessThan(0.04);
  expect(coverageNotes(project)).toEqual(sampleRate < 1 ? [expect.stringContaining('random 25% sample')] : []);
});

test('a long stream keeps its latest posts and the labelled ones, with their scores and handles', async () => {
  const { intake, texts, project } = live({ maxPosts: 700, keptPosts: 600 });
  for (let at = 0; at < 3000; at++) {
    intake.add(post(at, at % 2 ? `I hate it ${at}` : 'I love it'));
    if (at % 5 === 0) await texts();
    if (at === 10) project.table.sentiment.setAnnotations(3, exportedAnnotations(1));
  }
  const kept = await texts();
  const { posts, sentiment } = project.table;
  expect([kept.length <= 705, posts.chunks.length <= 3, kept[0], kept.at(-1)]).toEqual([
    true,
    true,
    'I hate it 3',
    'I hate it 2999',
  ]);
  expect([posts.rowOf(4), posts.rowOf(5), posts.rowOf(3000)]).toEqual([0, undefined, kept.length - 1]);
  expect(kept.map((_, row) => sentiment.label(row))).toEqual(
    kept.map((text, row) => (row === 0 ? 1 : text.includes('hate') ? 0 : 2)),
  );
});

test('deletions and edits take effect in order, and a post that comes back keeps its label', async () => {
  const { intake, texts, project } = live();
  for (const [at, text] of ['stays', 'goes', 'typo'].entries()) intake.add(post(at, text, at < 2 ? 'ann' : 'bo'));
  await texts();
  project.table.sentiment.setAnnotations(0, exportedAnnotations(0));
  intake.remove({ author: 'ann' });
  intake.add(post(0, 'stays', 'ann'));
  intake.remove({ id: '2' });
  intake.add(post(2, 'fixed', 'bo'));
  expect([await texts(), project.table.sentiment.decision(0)]).toEqual([['stays', 'fixed'], 0]);
});

test('a post that comes back keeps its code though codes were merged meanwhile, or another codebook deleted', async () => {
  const { intake, texts, project } = live();
  const apply = ({ changes }) => applyChanges(project, changes, () => {});
  const codes = newCodes(['a', 'b', 'c']);
  for (const id of ['code', 'code2'])
    await apply(addCodebook(project, { ...blankCodebook(id, codes), hasNoModel: true }));
  intake.add(post(0, 'stays', 'ann'));
  await texts();
  project.table.labels('code').setAnnotations(0, exportedAnnotations(1));
  intake.remove({ author: 'ann' });
  await texts();
  const [a, , c] = draftCodes(codes);
  await apply(
    changeCodebook(project, 'code', { title: 'Codes', isMultiLabel: false, codes: [{ ...a, from: [0, 1] }, c] }),
  );
  await apply(deleteCodebook(project, 'code2'));
  intake.add(post(0, 'stays', 'ann'));
  expect([await texts(), project.table.labels('code').decision(0)]).toEqual([['stays'], 0]);
});

test('a stream outlives a change of model and an added file, keeps its backlog on Stop, and goes on after a reload', async () => {
  const fixture = sessionFixture();
  const session = fixture.start(liveProject());
  await session.follow();
  const send = (at: number) => {
    const { sink } = fixture.followed[fixture.followed.length - 1];
    sink.add(post(at, `post number ${at}`));
    sink.cursor(`after ${at}`);
  };
  send(1);
  await session.setModel({ choice: 'lexicon' });
  send(2);
  fixture.followed[1].sink.gap();
  await add(session, 'file.csv', 'text\nfrom a file');
  send(3);
  session.stopStream();
  await settled(session);

  const later = await fixture.reopen();
  expect([later.state.stream, coverageNotes(later.project)]).toEqual([undefined, [expect.stringContaining('1 break')]]);
  await later.follow();
  send(3);
  send(4);
  await expect.poll(() => later.project.table.size).toBe(5);
  const { table } = later.project;
  expect(column(table, (row) => [table.text(row).slice(-4), table.sentiment.model(row)?.model])).toEqual(
    ['er 1', 'er 2', 'file', 'er 3', 'er 4'].map((text) => [text, 'lexicon']),
  );
  expect(fixture.followed.map(({ cursor, signal }) => [cursor, signal.aborted])).toEqual([
    [undefined, true],
    ['after 1', true],
    ['after 2', true],
    ['after 3', false],
  ]);
});

test('every alert is kept and agrees with the list of changes, also after a search; a replay says how far it is', async () => {
  const random = seededRandom(1);
  const word = () => Array.from({ length: 9 }, () => 'bdfgklmnprst'[Math.floor(random() * 12)]).join('');
  const rows = Array.from({ length: 2400 }, (_, at) => {
    const mood = random() < [0.8, 0.25, 0.8, 0.3][Math.floor(at / 600)] ? 'love' : 'hate';
    return `${new Date(Date.UTC(2024, 0, 1) + at * MINUTE).toISOString()},I ${mood} the bus to ${word()}`;
  });
  const clock = new ManualClock();
  const session = await sessionFixture({ clock }).open(['time,text', ...rows].join('\n'));
  const listed = () => session.filtered.changes(session.project.view);
  await session.replay(100 * MINUTE);
  await expect.poll(() => clock.pending).toContain(200);
  await clock.advance(16_000);
  expect(session.alerts.list.map(({ change }) => change)).toEqual(listed());
  expect([listed().length, coverageNotes(session.project, session.filtered)]).toEqual([
    2,
    [expect.stringContaining('replay')],
  ]);
  session.setView({ ...session.project.view, search: 'bus' });
  await clock.advance(9000);
  expect(session.alerts.list.at(-1)?.change).toEqual(listed()[2]);
  expect(coverageNotes(session.project, session.filtered)).toEqual([]);
  session.stopStream();
  expect(session.alerts.list.length).toBeGreaterThanOrEqual(3);
});
