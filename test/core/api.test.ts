import { createReadStream } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { print } from '../../src/cli/terminal';
import { createMoodline } from '../../src/core/api';
import type { Host } from '../../src/core/api/host';
import { scoreInto } from '../../src/core/api/score';
import { ModelSet } from '../../src/core/ensemble/model-set';
import { failing, seekable } from '../../src/core/ingest/streams';
import { inProcessBackend } from '../../src/core/lab/train-classifier';
import type { Question } from '../../src/core/questions/question';
import { QUESTIONS } from '../../src/core/questions/registry';
import { TOO_FEW_POSTS } from '../../src/core/themes/definition';
import { inputsAt } from '../../src/node/inputs';
import { nodeHost } from '../../src/node/node-host';
import { nodePlatform } from '../../src/node/node-platform';
import { NodeWorkers } from '../../src/node/workers';
import { fileOf } from '../support/posts';
import { scoringHere } from '../support/scoring';

const TOPICS = ['bus', 'train', 'tram', 'ferry', 'plane'];
const TOPIC: Question = {
  id: 'topic',
  title: 'Topic',
  classes: TOPICS,
  guideline: '',
  model: {
    version: '1',
    answer: (texts) => texts.map((text) => TOPICS.map((topic) => +text.split(' ').includes(topic))),
  },
};

const scoring = scoringHere();
const host: Host = {
  ...nodeHost(new NodeWorkers({ isGuest: true }), (option) => option),
  questions: [...QUESTIONS, TOPIC],
  leaseWorkers: () => ({
    ...scoring,
    loadOther: () => Promise.reject(new Error('No other model is asked for.')),
    otherModel: () => undefined,
    release() {},
  }),
};
const { score, drift } = createMoodline(host);

test('a newly registered question is answered for every post, copies in later stretches included', async () => {
  const texts = Array.from({ length: 400 }, (_, at) => `I love the ${TOPICS[at % 5]} ${at % 35}`);
  const results = await score([...texts, ''], { ask: 'topic', model: 'fast' });
  expect(results.map(({ answers }) => answers?.topic.labels)).toEqual([...texts.map((_, at) => [TOPICS[at % 5]]), []]);
  expect(results[1]).toMatchObject({ label: 'positive', answers: { topic: { probabilities: { bus: 0, train: 1 } } } });
  expect((await score(['A bus'], { ask: 'sentiment', model: 'fast' }))[0]).not.toHaveProperty('answers');
  await expect(score(['A bus'], { ask: 'weather' })).rejects.toThrow(
    /ask takes sentiment,.* topic, theme; not "weather"/,
  );
});

test('drift follows a class of that question, and its headline counts the posts with no time too', async () => {
  const word = (at: number) => (at * 7919).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit]);
  const dated = Array.from({ length: 600 }, (_, at) => ({
    text: `${word(at)} ${word(at + 1000)} ${at % 10 < (at < 300 ? 1 : 7) ? 'ferry' : 'bus'}`,
    time: new Date(Date.UTC(2024, 0, 1) + at * 864_000),
  }));
  const undated = Array.from({ length: 200 }, (_, at) => ({ text: `${word(at + 2000)} tram` }));
  const { windows, changes, overall } = await drift([...dated, ...undated], {
    ask: 'topic',
    share: 'ferry',
    window: '3d',
  });
  expect(windows).toMatchObject([
    { n: 300, ferry: 0.1, bus: 0.9, measure: 0.1 },
    { n: 300, ferry: 0.7, bus: 0.3, measure: 0.7 },
  ]);
  expect(changes).toMatchObject([{ at: expect.stringMatching(/^2024-01-0[34]/), after: expect.closeTo(0.7, 1) }]);
  expect(overall.measure).toBe(0.3);
  expect([overall.low, overall.high]).toEqual([expect.closeTo(0.27, 2), expect.closeTo(0.333, 2)]);
});

test.each(['theme:bag', 'themes:bag', 'theme!=bag'])('a search for %s needs the themes', async (search) => {
  await expect(drift([{ text: 'my bag', time: new Date(0) }], { search })).rejects.toThrow(TOO_FEW_POSTS);
});

const failedRead = () => Promise.reject(new Error('the disk failed'));
const ZIP_START = new Uint8Array(300_000);
ZIP_START.set([0x50, 0x4b, 3, 4]);

test.each([
  ['Error', failing({ name: 'a.csv', incidental: true }, new TypeError('our own slip'))],
  ['InputError', fileOf('a.csv', '')],
  ['EnvironmentError', seekable('a.csv', 10, failedRead)],
  [
    'EnvironmentError',
    seekable('a.zip', ZIP_START.length, async (start, end) =>
      end < ZIP_START.length ? ZIP_START.subarray(start, end) : failedRead(),
    ),
  ],
])('a failure while reading keeps its kind: %s (%#)', async (name, input) => {
  const moodline = createMoodline({ ...host, openFiles: () => ({ inputs: [input], bytesRead: () => 0 }) });
  await expect(moodline.score({ files: 'given' }, { model: 'fast' })).rejects.toMatchObject({ name });
});

test('a pipe that cannot be read is no fault of ours', async () => {
  const [pipe] = inputsAt('-');
  const spy = vi.spyOn(process, 'stdin', 'get').mockReturnValue(createReadStream(import.meta.dirname));
  onTestFinished(() => spy.mockRestore());
  const moodline = createMoodline({ ...host, openFiles: () => ({ inputs: [pipe], bytesRead: () => 0 }) });
  await expect(moodline.score({ files: '-' }, { model: 'fast' })).rejects.toMatchObject({ name: 'EnvironmentError' });
});

test('no more input is taken while the results are not', async () => {
  const piece = new TextEncoder().encode(`${JSON.stringify({ text: 'I love it so. '.repeat(70) })}\n`.repeat(200));
  let taken = 0;
  async function* bytes() {
    for (; taken < 100; taken++) yield piece;
  }
  let resume: (() => void) | undefined;
  let written = 0;
  const piped = { ...host, openFiles: () => ({ inputs: [{ name: 'pipe', once: true, bytes }], bytesRead: () => 0 }) };
  const scoring = scoreInto(piped, { files: '-' }, { model: 'fast' }, () => ({
    keepsCells: false,
    async write(_, start, end) {
      written += end - start;
      if (start > 0 && !resume) await new Promise<void>((resolve) => (resume = resolve));
    },
  }));
  await expect.poll(() => resume).toBeDefined();
  // The input is in memory and the model is loaded, so all that can happen has happened after one turn.
  await setImmediate();
  expect(taken).toBeLessThan(30);
  resume?.();
  await scoring;
  expect(written).toBe(20_000);
});

test('the command holds a result until its output has room', async () => {
  const spy = vi.spyOn(process.stdout, 'write').mockReturnValueOnce(false);
  onTestFinished(() => spy.mockRestore());
  const printing = print('a result').then(() => 'printed');
  expect(await Promise.race([printing, setImmediate('held')])).toBe('held');
  process.stdout.emit('drain');
  expect(await printing).toBe('printed');
});

test('rows with one id are learnt from and tested on once', async () => {
  const posts = Array.from({ length: 60 }, (_, at) => ({
    id: `16000000000000001${at + 11}`,
    text: `${at % 2 ? 'good' : 'bad'} ${TOPICS[at % 5]} ${at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit])}`,
    label: at % 2 ? 'positive' : 'negative',
  }));
  const { train } = createMoodline({ ...host, lab: inProcessBackend(new ModelSet(nodePlatform)) });
  const { trained, tested } = await train([...posts, ...posts.slice(0, 20)], { learner: 'nb' });
  expect(trained + tested).toBe(60);
});

test('a search that tests an answer asks that question, and a bad search is refused at its place', async () => {
  const posts = ['I love the bus', 'I hate the bus', 'I love the tram', 'I love the busy ferry'].map((text, at) => ({
    text,
    time: new Date(Date.UTC(2024, 0, 1 + at)),
  }));
  const options = { window: '1mo', model: 'fast' } as const;
  const chosen = async (search: string, ask?: string) => (await drift(posts, { ...options, search, ask })).windows;
  expect(await chosen('topic:bus OR topic:tram')).toMatchObject([{ n: 3 }]);
  expect(await chosen('bus sentiment:negative')).toMatchObject([{ n: 1, negative: 1 }]);
  expect(await chosen('sentiment:positive -topic:tram', 'topic')).toMatchObject([{ n: 2, bus: 0.5 }]);
  await expect(chosen('topic:plane')).rejects.toThrow('No post matches');
  await expect(chosen('bus topic:boat')).rejects.toThrow(/at character 11: Topic has no answer “boat”/);
});
