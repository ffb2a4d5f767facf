import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SYSTEM_CLOCK } from '../../src/core/basics/clock';
import { questionOfDefinition } from '../../src/core/definitions/registry';
import { withGroup } from '../../src/core/drift/group-filter';
import { summariseThemes } from '../../src/core/drift/theme-summary';
import { EmbeddingCache } from '../../src/core/ensemble/embedding-cache';
import { exportRows } from '../../src/core/export/export';
import { inMemory } from '../../src/core/ingest/streams';
import { type AdaptiveModel, fitsQuestion } from '../../src/core/learn/adaptive';
import { drawBatch } from '../../src/core/project/batch';
import { coverageNotes } from '../../src/core/project/coverage-notes';
import { readProjectFile, writeProjectFile } from '../../src/core/project/file';
import { newProject } from '../../src/core/project/project';
import { FIRST_VIEW } from '../../src/core/project/view';
import { annotationsChange } from '../../src/core/session/changes';
import { newLiveRecord } from '../../src/core/session/intake';
import type { ProjectSession } from '../../src/core/session/project-session';
import { savingQuery } from '../../src/core/session/saving-queries';
import { ThemeFinder } from '../../src/core/session/theme-finder';
import { embedForThemes, themeModel } from '../../src/core/themes/assign';
import { type ThemesDefinition, themesOf } from '../../src/core/themes/definition';
import { distil } from '../../src/core/themes/distil';
import { findThemes } from '../../src/core/themes/find';
import { findNeighbours } from '../../src/core/themes/neighbours';
import { phrasesOf } from '../../src/core/themes/phrases';
import { sampleTexts } from '../../src/core/themes/sample';
import { findSearchTerms, themeText } from '../../src/core/themes/theme-text';
import { indexOfMax } from '../../src/core/themes/vectors';
import { column, fileOf, projectOf } from '../support/posts';
import { scoringHere } from '../support/scoring';
import { add, sessionFixture, settled } from '../support/sessions';
import { csvOfPosts, postsOn } from '../support/themed-posts';

const encoders = new EmbeddingCache().around(scoringHere().encoders);
const context = { embed: encoders.embed, pause() {} };
const POSTS = postsOn('bags', 'phones', 'food', 'football');
const textsOf = (posts: { text: string }[]) => posts.map(({ text }) => text);
const reworded = ({ text }: { text: string }) => ({ text: text.replace(' #', ' honestly #') });
const tableOf = async (posts: { text: string }[]) => (await projectOf([fileOf('posts.csv', csvOfPosts(posts))])).table;
const find = async (posts: { text: string }[], count?: number) =>
  (await findThemes(await tableOf(posts), context, { count })) as ThemesDefinition;
const assigned = async (definition: ThemesDefinition, texts: string[], embed = encoders.embed) =>
  ((await themeModel(definition).answer(texts, { encoders: { embed } } as never)) as (number[] | undefined)[]).map(
    (probabilities) => probabilities && indexOfMax(probabilities),
  );

describe('finding themes', () => {
  test('gives each subject a theme, named by phrases of its posts', async () => {
    const definition = await find(POSTS, 4);
    const themes = await assigned(definition, textsOf(POSTS));
    const nameOf = (subject: string) => {
      const found = new Set(themes.filter((_, at) => POSTS[at].subject === subject));
      expect(found.size).toBe(1);
      return definition.themes[[...found][0] as number].name;
    };
    expect(nameOf('bags')).toContain('lost bag');
    expect(nameOf('phones')).toContain('on hold');
    expect(new Set(['bags', 'phones', 'food', 'football'].map(nameOf)).size).toBe(4);
    for (const [theme, { name, words }] of definition.themes.entries())
      for (const phrase of [...name.split(' & '), ...words]) {
        expect(phrase).not.toMatch(/skyways|airnorth|travel|chat|t\.co/i);
        expect(POSTS.some(({ text }, at) => themes[at] === theme && text.includes(phrase))).toBe(true);
      }
  });

  test('is the same in any order of rows, and with any number of exact copies', async () => {
    const { cells, themes } = await find(POSTS);
    expect(themes).toHaveLength(8);
    expect(await find([...POSTS, ...Array(300).fill(POSTS[0])].reverse())).toMatchObject({ cells, themes });
  });

  test('samples one of an advert, its reposts and the comments on it', async () => {
    const advert = 'Win a free holiday in the sun when you sign up today';
    const table = await tableOf(
      ['one', 'two', 'three'].flatMap((word, at) => [
        { text: `${advert} https://t.co/${word}` },
        { text: `RT @shop${at}: ${advert}` },
        { text: `Comment ${word} of ${word.repeat(9)} RT @shop: ${advert}` },
        { text: `@${word} https://t.co/${word} 🙂` },
      ]),
    );
    const sample = await sampleTexts(table, table.rows, 100, context);
    expect(sample).toEqual([expect.stringContaining(advert)]);
  });

  test('finds fewer in a small file, and none in a tiny one', async () => {
    expect((await find(POSTS.filter((_, at) => at % 3 === 0))).themes).toHaveLength(3);
    expect(await find(POSTS.slice(0, 39))).toBeUndefined();
  });

  test('takes the search term, and the words in it, out of what is embedded', () => {
    const texts = Array.from({ length: 50 }, (_, at) => `${at % 4 ? 'A goal' : 'The world cup'} #WorldCup2022`);
    const terms = new Set(findSearchTerms(texts));
    expect(themeText("RT @fifa: The World Cup's #GoldenBoot 😀 #WorldCup2022 https://t.co/x fina…", terms)).toBe(
      'The Golden Boot',
    );
  });

  test('gives no theme to a post with no words or no embedding', async () => {
    const definition = await find(POSTS, 4);
    const embed = async (texts: string[]) => {
      const embeddings = await encoders.embed(texts);
      return embeddings.fill(Number.NaN, 0, 384);
    };
    const themes = await assigned(definition, ['@SkyWays https://t.co/x', 'unread', POSTS[0].text], embed);
    expect(themes).toEqual([undefined, undefined, expect.any(Number)]);
  });

  test('takes phrases between the stop words of a post’s own language', () => {
    const spellings = (text: string) => phrasesOf(text, new Set()).map(({ spelling }) => spelling);
    expect(spellings('La maleta perdida y el vuelo')).toEqual(['maleta', 'maleta perdida', 'perdida', 'vuelo']);
    expect(spellings('They die in the war')).toEqual(['die', 'war']);
    expect(spellings('荷物が紛失した')).toEqual(expect.arrayContaining(['荷物', '紛失']));
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (text) => spellings(text).every((phrase) => /\p{L}/u.test(phrase))),
      { seed: 1 },
    );
  });

  test('distils a model that needs no encoder, and agrees with it on posts that it did not learn from', async () => {
    const definition = await find(POSTS, 4);
    const texts = textsOf(POSTS);
    const sample = await embedForThemes(
      texts.filter((_, at) => at % 2 === 0),
      definition,
      context,
    );
    const distilled = await distil(definition, texts, sample, context);
    const stored = questionOfDefinition(JSON.parse(JSON.stringify({ ...definition, distilled }))).definition;
    const cheap = await assigned(stored as ThemesDefinition, [...texts, 'zzz'], () => Promise.reject());
    expect(cheap).toEqual([...(await assigned(definition, texts)), undefined]);
    const damaged = { ...definition, distilled: { ...distilled, terms: 'bag' } };
    expect(() => questionOfDefinition(damaged)).toThrow('do not agree');
  });
});

describe('the themes of a project', () => {
  const namesOf = ({ project }: ProjectSession) => themesOf(project.table)?.themes.map(({ name }) => name) ?? [];
  const themeOfPosts = ({ project: { table } }: ProjectSession) =>
    column(table, (row) => table.labels('theme').question.classes[table.labels('theme').label(row)]);
  const counted = (session: ProjectSession) => session.filtered.summary(FIRST_VIEW).posts;

  async function opened(posts = POSTS, fetchModel = async () => true) {
    const fixture = sessionFixture({ workers: { encoders } as never });
    const session = await fixture.open(csvOfPosts(posts));
    const finder = new ThemeFinder(session, { clock: SYSTEM_CLOCK, fetchModel, onChange() {} });
    onTestFinished(() => finder.stop());
    finder.watch();
    await expect.poll(() => finder.status.phase, { interval: 20 }).not.toMatch(/waiting|finding/);
    await settled(session);
    const edit = (change: Parameters<ThemeFinder['edit']>[0]) => finder.edit(change).then(() => settled(session));
    return { ...fixture, session, finder, edit };
  }

  test('start by themselves with no step to undo, and add up to the posts', async () => {
    const { session } = await opened();
    expect(session.state.undo).toBeUndefined();
    const { themes } = summariseThemes(session.filtered, FIRST_VIEW) ?? { themes: [] };
    expect(themes.reduce((sum, { posts }) => sum + posts, 0)).toBe(POSTS.length);
    for (const { name, posts, trend, typicalRows, net } of themes) {
      expect(trend.reduce((sum, count) => sum + count)).toBe(posts);
      expect(typicalRows.map((row) => themeOfPosts(session)[row])).toEqual([name, name, name]);
      const where = [{ column: '(theme)', test: '=' as const, value: name }];
      expect(session.filtered.summary({ ...FIRST_VIEW, where })).toMatchObject({ posts, estimate: net });
    }
  });

  test('have the posts that choosing them gives, though copies are hidden and two fall in different themes', async () => {
    const { session } = await opened([...POSTS, POSTS[0]]);
    const labels = session.project.table.labels('theme');
    labels.setAnnotations(0, [{ answer: (labels.label(0) + 1) % 8, by: 'Ann', at: 1, queue: 'table' }]);
    const filter = { ...FIRST_VIEW, hidesDuplicates: true };
    const themes = summariseThemes(session.filtered, filter)?.themes ?? [];
    expect(themes.map(({ posts }) => posts)).toEqual(
      themes.map(({ name }) => session.filtered.rows(withGroup(filter, '(theme)', name)).length),
    );
    expect(themes.reduce((sum, { share }) => sum + share.value, 0)).toBeCloseTo(1);
  });

  test('wait quietly for their model, and a tiny file does not fetch it', async () => {
    let isOnline = false;
    const { finder } = await opened(POSTS, async () => isOnline);
    expect(finder.status).toEqual({ phase: 'unavailable' });
    isOnline = true;
    finder.retry();
    await expect.poll(() => finder.status.phase).toBe('found');
    expect((await opened(POSTS.slice(0, 10), () => Promise.reject())).finder.status).toEqual({ phase: 'too few' });
  });

  test('are merged, split and renamed without moving other posts, and come back after a reload and by undo', async () => {
    const { session, edit, reopen } = await opened();
    const before = themeOfPosts(session);
    const [first, last] = [before[0], before[before.length - 1]];
    const annotation = { answer: namesOf(session).indexOf(last), by: 'Ann', at: 1, queue: 'table' } as const;
    await session.edit(() => ({
      title: 'a label',
      changes: [annotationsChange(session.project, 'theme', [0], () => [annotation])],
    }));
    const labelled = themeOfPosts(session);

    await edit({ kind: 'rename', theme: first, name: '  Bags,  lost ' });
    await expect(edit({ kind: 'rename', theme: last, name: 'bags, LOST' })).rejects.toThrow('Another theme');
    await edit({ kind: 'merge', theme: 'Bags, lost', into: last });
    const merged = before.map((name) => (name === first || name === last ? 'Bags, lost' : name));
    expect(themeOfPosts(session)).toEqual(merged);
    await edit({ kind: 'split', theme: 'Bags, lost' });
    const split = themeOfPosts(session);
    expect(split.filter((_, at) => merged[at] !== 'Bags, lost')).toEqual(
      merged.filter((name) => name !== 'Bags, lost'),
    );
    expect(new Set(split.filter((_, at) => merged[at] === 'Bags, lost')).size).toBe(2);
    await edit({ kind: 'more' });
    expect(namesOf(session)).toHaveLength(10);
    await edit({ kind: 'fewer' });
    expect(new Set(namesOf(session)).size).toBe(8);
    expect(namesOf(session)).toContain('Bags, lost');

    const file = new Uint8Array(await (await writeProjectFile(session.project)).arrayBuffer());
    const read = await readProjectFile(inMemory('p.moodline', file));
    expect(read && themesOf(read.table)).toEqual(themesOf(session.project.table));
    const again = await reopen();
    expect(themeOfPosts(again)).toEqual(themeOfPosts(session));
    for (let step = 0; step < 5; step++) await again.undo();
    await settled(again);
    expect(themeOfPosts(again)).toEqual(labelled);
  });

  test('leave a hidden theme and excluded neighbours out of the figures, and say so', async () => {
    const { session, edit, reopen } = await opened();
    const { project } = session;
    const theme = themeOfPosts(session)[0];
    const hidden = themeOfPosts(session).filter((name) => name === theme).length;
    session.setView({
      ...withGroup(FIRST_VIEW, '(theme)', theme),
      question: 'theme',
      measuredClass: namesOf(session).indexOf(theme),
      classFilter: namesOf(session).indexOf(theme),
    });
    await edit({ kind: 'hide', theme });
    expect(project.view).toMatchObject({ where: [], measuredClass: undefined, classFilter: undefined });
    expect(counted(session)).toBe(POSTS.length - hidden);

    const row = POSTS.findIndex(({ subject }) => subject === 'food');
    const { ranked, searched } = await findNeighbours(project.table, row, () => false, context);
    expect(searched).toBe(POSTS.length);
    expect(ranked[0].row).toBe(row);
    expect(ranked.slice(0, 20).every((found) => POSTS[found.row].subject === 'food')).toBe(true);
    const handles = ranked.slice(0, 20).map((found) => project.table.posts.handle(found.row));
    await session.edit(() => ({
      title: 'excluding',
      changes: [{ kind: 'exclusions', exclusions: [{ like: handles[0], handles }] }],
    }));

    const again = await reopen();
    expect(counted(again)).toBe(POSTS.length - hidden - 20);
    expect(coverageNotes(again.project, again.filtered)).toEqual([
      `the figures leave out ${hidden} posts of the hidden theme “${theme}”`,
      'the figures leave out 20 posts like an excluded one',
    ]);
    const extras = { omittedQuestion: 'theme', isExcluded: again.filtered.excluded?.isExcluded };
    const csv = await (await exportRows(project.table, project.table.rows, 'csv', undefined, [], extras)).text();
    expect(csv.match(/excluded from the figures/g)).toHaveLength(hidden + 20);
    expect(csv).not.toContain('moodline_theme');
    await again.undo();
    await again.undo();
    expect(counted(again)).toBe(POSTS.length);
  });

  test('take in added posts, and flag a theme only if it is new', async () => {
    const { session, finder } = await opened();
    const names = namesOf(session);
    const familiar = POSTS.filter((_, at) => at % 2).map(reworded);
    await add(session, 'second.csv', csvOfPosts([...familiar, ...postsOn('storms')], 9));
    finder.watch();
    await expect.poll(() => namesOf(session).length).toBeGreaterThan(names.length);
    await settled(session);
    expect(namesOf(session).slice(0, -1)).toEqual(names);
    expect(themesOf(session.project.table)?.themes.at(-1)).toMatchObject({
      isNew: true,
      name: expect.stringMatching(/snow|storm/),
    });
    expect(new Set(themeOfPosts(session).slice(-42))).toEqual(new Set([namesOf(session).at(-1)]));
    await session.undo();
    finder.watch();
    await expect.poll(() => namesOf(session)).toEqual(names);
  });

  test('flag a new theme again when undoing an earlier edit has taken it away', async () => {
    const { session, finder, edit } = await opened();
    await add(session, 'second.csv', csvOfPosts(postsOn('storms'), 9));
    await edit({ kind: 'rename', theme: namesOf(session)[0], name: 'Mine' });
    for (const step of [async () => {}, () => session.undo()]) {
      await step();
      expect(namesOf(session)).toHaveLength(8);
      finder.watch();
      await expect.poll(() => namesOf(session).join()).toMatch(/snow|storm/);
    }
  });

  test('keep what was learnt from labels through a rename, and lose it with a merge until that is undone', async () => {
    const { session, edit } = await opened();
    const [first, second] = namesOf(session);
    const { question } = session.project.table.labels('theme');
    const model = Array.from({ length: 200 }, (_, count) => ({
      head: 'linear' as const,
      features: [],
      weights: new Array(count).fill(0),
      seen: [],
    })).find((candidate) => fitsQuestion(question, candidate)) as AdaptiveModel;
    await session.edit(() => ({
      title: 'learning',
      changes: [{ kind: 'learning', question: 'theme', models: [model], history: [] }],
    }));
    const learnt = () => [
      session.project.adaptations.theme?.models,
      Boolean(session.project.table.labels('theme').correction),
    ];
    await edit({ kind: 'rename', theme: first, name: 'Mine' });
    expect(learnt()).toEqual([[model], true]);
    await edit({ kind: 'merge', theme: 'Mine', into: second });
    expect(learnt()).toEqual([undefined, false]);
    await session.undo();
    expect(learnt()).toEqual([[model], true]);
  });

  test('let a live burst through without waiting for the encoder, and catch up afterwards', async () => {
    let gate = Promise.resolve();
    const gated = { ...encoders, embed: (texts: string[]) => gate.then(() => encoders.embed(texts)) };
    const { start, followed } = sessionFixture({ workers: { encoders: gated } as never });
    const live = newLiveRecord({ network: 'bluesky', server: 'here', keywords: '' });
    const session = start(newProject('live', { model: { choice: 'fast' }, live }));
    const finder = new ThemeFinder(session, { clock: SYSTEM_CLOCK, fetchModel: async () => true, onChange() {} });
    onTestFinished(() => finder.stop());
    await session.follow();
    async function send(texts: string[]) {
      const { size } = session.project.table;
      for (const [at, text] of texts.entries())
        followed[0].sink.add({ id: `${size + at}`, time: (size + at) * 1000, author: '', text, language: '' });
      await expect.poll(() => session.project.table.size).toBe(size + texts.length);
      finder.watch();
    }
    await send(textsOf(POSTS));
    await expect.poll(() => finder.status.phase).toBe('found');
    let release = () => {};
    gate = new Promise((resolve) => {
      release = resolve;
    });
    await send(textsOf(POSTS.slice(0, 100)).map((text) => text.replace(' #', ' sadly #')));
    expect(themeOfPosts(session).at(-1)).toBeUndefined();
    release();
    await expect.poll(() => themeOfPosts(session).every(Boolean)).toBe(true);
  });

  test('are found again when the file that they came from is removed', async () => {
    const { session, finder } = await opened(postsOn('bags', 'phones'));
    const first = namesOf(session);
    await add(session, 'second.csv', csvOfPosts(postsOn('food', 'football'), 9));
    await session.removeSource(0);
    finder.watch();
    await expect.poll(() => namesOf(session).join()).not.toMatch(/bag|hold/);
    await session.undo();
    finder.watch();
    await expect.poll(() => namesOf(session).join()).toMatch(/bag/);
    await session.removeSource(1);
    finder.watch();
    await expect.poll(() => namesOf(session)).toEqual(first);
  });

  test('keep their classes while undo could bring labels back, or a saved query or a batch names them', async () => {
    const { session, finder } = await opened(postsOn('bags', 'phones'));
    const names = namesOf(session);
    await add(session, 'second.csv', csvOfPosts(postsOn('bags', 'phones').map(reworded), 9));
    expect(session.areClassesInUse('theme')).toBe(false);
    await session.edit(() => savingQuery(session.project.table, { name: '', query: 'theme:bag' }));
    expect(session.areClassesInUse('theme')).toBe(true);
    await session.undo();
    const batch = drawBatch(session.project, 'theme', session.project.table.rows, 5);
    await session.amendLabelling(() => ({ batches: [batch] }));
    expect(session.areClassesInUse('theme')).toBe(true);
    await session.amendLabelling(() => ({ batches: [] }));

    const annotation = { answer: names.length - 1, by: 'Ann', at: 1, queue: 'table' } as const;
    await session.edit(() => ({
      title: 'a label',
      changes: [annotationsChange(session.project, 'theme', [0], () => [annotation])],
    }));
    await session.removeSource(0);
    await add(session, 'third.csv', csvOfPosts(postsOn('food', 'football'), 20));
    finder.watch();
    await expect.poll(() => namesOf(session).length).toBeGreaterThan(names.length);
    expect(namesOf(session).slice(0, names.length)).toEqual(names);
    await session.undo();
    await session.undo();
    expect(themeOfPosts(session)[0]).toBe(names.at(-1));
  });
});
