/** Posts in other languages than English. All the sentences are model-written. */
import { describe, expect, test } from 'vitest';
import { CLASSES, topClass } from '../../src/core/basics/sentiment';
import { Grouping } from '../../src/core/drift/grouping';
import { explainDifference } from '../../src/core/drift/why';
import { describeChange } from '../../src/core/drift/wording';
import { withWordScores } from '../../src/core/ensemble/pictures';
import { ENCODING_SIZE } from '../../src/core/models/bert-batch';
import { NOTE } from '../../src/core/posts/notes';
import { readProjectFile, writeProjectFile } from '../../src/core/project/file';
import { newProject, type Project } from '../../src/core/project/project';
import { FIRST_VIEW } from '../../src/core/project/view';
import type { Question } from '../../src/core/questions/question';
import { QUESTIONS } from '../../src/core/questions/registry';
import { newLiveRecord } from '../../src/core/session/intake';
import { PostTable } from '../../src/core/table/table';
import { fileOf } from '../support/posts';
import { scoringHere } from '../support/scoring';
import { add, resultsOf, sessionFixture, settled } from '../support/sessions';

const SENTENCES = {
  es: [
    'El servicio fue horrible y no pienso volver',
    'La reunión empieza mañana a las nueve',
    'Me encanta este lugar, es precioso',
  ],
  de: ['Der Kundendienst ist eine Katastrophe', 'Der Zug fährt um neun Uhr ab', 'Das Essen war wunderbar, vielen Dank'],
  ru: ['Ужасный сервис, больше не приду', 'Поезд отправляется в девять часов', 'Отличный фильм, мне очень понравилось'],
  id: [
    'Pelayanannya buruk sekali, saya kecewa',
    'Rapat dimulai besok pukul sembilan',
    'Makanannya enak, saya sangat senang',
  ],
  tr: ['Berbat bir gün geçirdim', 'Toplantı yarın saat dokuzda başlıyor', 'Bu film harikaydı, çok beğendim'],
  nl: ['Wat een verschrikkelijke vertraging', 'De trein vertrekt om negen uur', 'Ik ben heel blij met mijn fiets'],
  pl: ['Obsługa była okropna', 'Pociąg odjeżdża o dziewiątej', 'Jestem bardzo zadowolony z zakupu'],
  ja: ['最悪なサービスでした', '会議は明日の九時に始まります', 'とても楽しい一日でした'],
  zh: ['这家店的服务太差了', '火车九点出发', '我非常喜欢这部电影'],
  ko: ['배송이 너무 늦어서 화가 나요', '회의는 내일 아홉 시에 시작합니다', '오늘 정말 행복해요'],
};
const [COMPLAINT, , PRAISE] = SENTENCES.ru;
const scoring = scoringHere();
const csv = (texts: string[]) => `text\n${texts.map((text) => `"${text}"`).join('\n')}`;
const english = (count: number) => Array.from({ length: count }, (_, at) => `I love it so much, thank you ${at}`);
/** 64 sentences of each, so that none counts as a copy of another. */
const pairsOf = (nouns: string, joint: string) => (start: string, at: number) =>
  `${start} ${nouns.split(',')[at % 8]} ${joint} ${nouns.split(',')[8 + (at >> 3)]}`;
const varied = {
  english: pairsOf(
    'trains,buses,hotels,shops,roads,parks,trams,banks,London,York,Leeds,Bath,Hull,Derby,Dover,Luton',
    'in',
  ),
  spanish: pairsOf(
    'los trenes,las calles,los hoteles,las tiendas,los parques,las playas,los bancos,las fiestas,mi ciudad,mi barrio,mi pueblo,tu país,la capital,esta isla,la sierra,aquel valle',
    'de',
  ),
};
const LEXICON: Partial<Project> = { model: { choice: 'lexicon' } };
const lastResult = (session: Parameters<typeof resultsOf>[0]) => resultsOf(session).at(-1);

function download(isOnline = true) {
  const network = { isOnline, fetches: 0 };
  async function fetchMultilingual() {
    network.fetches++;
    if (!network.isOnline) throw new Error('offline');
  }
  return { network, ...sessionFixture({ workers: { fetchMultilingual } as never }) };
}

describe('the multilingual model', () => {
  test.each(Object.entries(SENTENCES))('tells a complaint, a fact and praise apart in %s', async (code, texts) => {
    const { probabilities } = await scoring.score('multilingual', texts);
    expect(texts.map((_, at) => CLASSES[topClass(probabilities, at * 3)])).toEqual(CLASSES);
    const session = await sessionFixture().open(csv(texts));
    expect(resultsOf(session).map(({ language }) => language)).toEqual([code, code, code]);
  });

  test('gives the same scores and embeddings alone, among others and in another order', async () => {
    const texts = Object.values(SENTENCES).flat();
    const run = async (batch: string[]) => {
      const { probabilities } = await scoring.score('multilingual', batch);
      const embeddings = await scoring.encoders.embed(batch);
      return batch.map((_, at) => [
        ...probabilities.subarray(at * 3, at * 3 + 3),
        ...embeddings.subarray(at * ENCODING_SIZE, (at + 1) * ENCODING_SIZE),
      ]);
    };
    const together = await run(texts);
    expect((await run(texts.toReversed())).toReversed()).toEqual(together);
    for (const at of [0, 7, 22]) expect(await run([texts[at]])).toEqual([together[at]]);
  });

  test('reads odd texts, and says when it read a long one only in part', async () => {
    const { probabilities, notes } = await scoring.score('multilingual', [
      '😀\ud83d ᚠ </s>',
      `${COMPLAINT} `.repeat(500),
    ]);
    expect(probabilities.every(Number.isFinite)).toBe(true);
    expect([...notes]).toEqual([0, NOTE.partial]);
  });

  test('embeds a post nearest to the English post on its subject', async () => {
    const subjects = [
      ['The airline lost my luggage', 'Die Fluggesellschaft hat meinen Koffer verloren', '航空公司把我的行李弄丢了'],
      ['The election results are out', 'Mañana votamos para elegir al presidente', 'Подведены итоги выборов'],
      ['This pizza tastes great', 'Le dîner au restaurant était délicieux', 'このピザはとても美味しい'],
    ];
    const texts = subjects.flat();
    const all = await scoring.encoders.embed(texts);
    const vector = (at: number) => all.subarray(at * ENCODING_SIZE, (at + 1) * ENCODING_SIZE);
    const cosine = (a: number, b: number) => vector(a).reduce((sum, value, i) => sum + value * vector(b)[i], 0);
    for (const at of texts.keys()) {
      const toEnglish = [0, 3, 6].map((other) => cosine(at, other));
      expect(toEnglish.indexOf(Math.max(...toEnglish))).toBe(Math.floor(at / 3));
      expect(cosine(at, at)).toBeCloseTo(1, 4);
    }
    // The subject counts for more than not being English.
    expect(cosine(1, 0)).toBeGreaterThan(cosine(1, 4) + 0.3);
  });

  test("scores the words in a post's picture", async () => {
    const table = new PostTable();
    const { project } = await sessionFixture().open(csv(['Look at this']));
    table.append(project.table.sources[0], [
      { row: 1, cells: [], text: 'Look', id: '', time: 0, notes: 0, picture: 'a.png' },
    ]);
    const { wordScores = [] } = await withWordScores(scoring, table, [0], { kind: 'meme', words: SENTENCES.es[0] });
    expect(wordScores[0]).toBeGreaterThan(0.5);
  });
});

describe('a project', () => {
  test('fetches the model by itself only past 2% of a file, and then scores the earlier files too', async () => {
    const { open, network } = download();
    const session = await open(csv([...english(49), COMPLAINT]), LEXICON);
    expect([network.fetches, lastResult(session)?.note]).toEqual([0, 'not scored: not English']);
    await add(session, 'second.csv', csv([...english(60).slice(50), PRAISE]));
    expect(resultsOf(session).filter(({ language }) => language === 'ru')).toMatchObject([
      { label: 'negative', note: null },
      { label: 'positive', note: null },
    ]);
    expect(session.state.needsRescoring).toBe(false);
  });

  test('is done without the model when offline, and can be completed later', async () => {
    const { open, reopen, network } = download(false);
    const first = await open(csv([...english(3), COMPLAINT]), LEXICON);
    expect(lastResult(first)).toMatchObject({ label: null, note: 'not scored: not English', language: 'ru' });
    await expect(first.scoreOtherLanguages()).rejects.toThrow('offline');
    network.isOnline = true;
    const session = await reopen();
    await settled(session);
    expect(resultsOf(session)).toEqual(resultsOf(first));
    await session.scoreOtherLanguages();
    await settled(session);
    expect(lastResult(session)?.label).toBe('negative');
    const restored = await readProjectFile(
      fileOf('a.moodline', new Uint8Array(await (await writeProjectFile(session.project)).arrayBuffer())),
    );
    expect([restored?.table.language(3), restored?.table.sentiment.model(3)?.model]).toEqual(['ru', 'multilingual']);
  });

  test("is completed beside an earlier release's English scores, which stay", async () => {
    const { open, network } = download(false);
    const session = await open(csv([...english(3), COMPLAINT]), LEXICON);
    for (const model of session.project.table.sentiment.models) model.hash = 'earlier';
    const before = resultsOf(session);
    network.isOnline = true;
    await session.scoreOtherLanguages();
    await settled(session);
    expect(resultsOf(session)).toMatchObject([...before.slice(0, 3), { label: 'negative' }]);
    expect(session.project.table.sentiment.model(0)?.hash).toBe('earlier');
  });

  test('leaves other languages unscored with the fast model', async () => {
    const { open, network } = download();
    const session = await open(csv([COMPLAINT]));
    expect([network.fetches, lastResult(session)?.label]).toEqual([0, null]);
  });

  test('gives a stray post no embedding, until the model is asked for', async () => {
    const embedded: Question = {
      id: 'embedded',
      title: 'Embedded',
      classes: ['yes'],
      guideline: '',
      model: {
        version: '1',
        async answer(texts, { encoders }) {
          const all = await encoders.embed(texts);
          return texts.map((_, at) => (Number.isNaN(all[at * ENCODING_SIZE]) ? undefined : [1]));
        },
      },
    };
    const table = new PostTable([], [...QUESTIONS, embedded]);
    const session = await download().open(csv([...english(50), COMPLAINT]), { ...LEXICON, table });
    const answers = async () => {
      await settled(session);
      return [0, 50].map((row) => resultsOf(session)[row].answers?.embedded.labels);
    };
    session.ask('embedded');
    expect(await answers()).toEqual([['yes'], []]);
    await session.scoreOtherLanguages();
    expect(await answers()).toEqual([['yes'], ['yes']]);
  });

  test("takes the file's language as evidence for each row, and the question agrees with the results", async () => {
    const rows = ['total normal,', 'total normal,de-AT', `"${COMPLAINT}",en`, '😍,', '😍,ja', 'Tak for i dag,da'];
    for (const order of [rows, rows.toReversed()]) {
      const session = await sessionFixture().open(`text,lang\n${order.join('\n')}`, LEXICON);
      session.ask('language');
      await settled(session);
      const { table } = session.project;
      const labels = table.labels('language');
      const found = rows.map((line) => order.indexOf(line));
      expect(found.map((row) => resultsOf(session)[row].language)).toEqual(['en', 'de', 'ru', null, 'ja', 'da']);
      expect(found.map((row) => labels.question.classes[labels.label(row)])).toEqual([
        'en',
        'de',
        'ru',
        undefined,
        'ja',
        'other',
      ]);
      expect(found.slice(0, 3).map((row) => table.sentiment.model(row)?.model)).toEqual([
        'lexicon',
        'multilingual',
        'multilingual',
      ]);
    }
  });

  test('scores the other languages of a live stream', async () => {
    const { start, followed } = sessionFixture();
    const live = newLiveRecord({ network: 'bluesky', server: '', keywords: '' });
    const session = start(newProject('live', { ...LEXICON, live }));
    await session.follow();
    followed[0].sink.add({ id: '1', time: 1000, author: '', text: COMPLAINT, language: 'ru' });
    await expect.poll(() => resultsOf(session)).toMatchObject([{ label: 'negative', language: 'ru', note: null }]);
  });

  test.each([
    ['Spanish complaints replace English praise', (at: number) => varied.spanish('Odio', at), true],
    [
      'the English posts turn sour',
      (at: number) => (at % 5 ? varied.english('I hate', at) : varied.spanish('Me encantan', at)),
      false,
    ],
  ])('says whether a change is one of language where %s', async (_name, later, isOfLanguage) => {
    const texts = Array.from({ length: 128 }, (_, at) => (at < 64 ? varied.english('I love', at) : later(at - 64)));
    const { filtered } = await sessionFixture().open(csv(texts), LEXICON);
    const [change] = filtered.changes(FIRST_VIEW);
    const why = explainDifference(new Grouping(filtered), FIRST_VIEW, [change.before, change.after]);
    for (const sentence of [
      describeChange({ axis: 'rows', zone: 'UTC' }, change),
      [why.sentence, ...why.notes].join(' '),
    ]) {
      expect(sentence).toMatch(/^Sentiment fell/);
      expect(/mix of languages: Spanish went from \d% to (?:9\d|100)% of the posts/.test(sentence)).toBe(isOfLanguage);
    }
  });
});
