/** The built library, in a program of its own, as a user runs it. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../src/node/paths';
import { moodline, scoreTexts } from './support/cli';
import { distinctPosts } from './support/posts';

const folder = mkdtempSync(join(tmpdir(), 'moodline-'));
const FIXTURES = join(import.meta.dirname, 'fixtures');

/** Runs the body of an async function, and checks that the program printed nothing else and ended by itself. */
function run(body: string, input: unknown = null, env = {}) {
  const program = `
    import { score, drift, evaluate, report, train } from 'moodline';
    const input = JSON.parse((await import('node:fs')).readFileSync(0));
    const failure = (promise) => promise.then(() => 'no error', ({ name, message }) => name + ': ' + message);
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', program], {
    cwd: PACKAGE_ROOT,
    env: { ...process.env, ORT_DISABLE_TELEMETRY: undefined, ...env },
    input: JSON.stringify(input),
    encoding: 'utf8',
    timeout: 120_000,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

const LABELLED = distinctPosts(140).map((text, at) => ({
  text,
  time: new Date(Date.UTC(2024, 0, 1, at)).toISOString(),
  label: /match|order|film/.test(text) ? 'positive' : 'negative',
}));
const LABELLED_FILE = join(folder, 'labelled.jsonl');
writeFileSync(LABELLED_FILE, LABELLED.map((post) => JSON.stringify(post)).join('\n'));

test('any text gets the result that the command gives it, in its place', () => {
  const odd = ['', 'good, very good', 'awful\nand\r\nlate', 'text', '"', '{"open', '  ', 'good, very good'];
  const texts = [...odd, ...distinctPosts(300)];
  const [results, ...others] = run(
    `return [await score(input), await score([]), await score(Array(30).fill('')), await score([null, undefined, 7])];`,
    texts,
  );
  expect(results.map(({ text, row }) => [row, text])).toEqual(texts.map((text, at) => [at + 1, text]));
  expect(results.slice(8)).toEqual(scoreTexts(texts.slice(8)).map((result) => ({ ...result, row: result.row + 8 })));
  expect(results.slice(0, 3).map(({ label }) => label)).toEqual([null, 'positive', 'negative']);
  expect(others.map((list) => list.map(({ text }) => text))).toEqual([[], Array(30).fill(''), ['', '', '7']]);
});

test('files and records give what the command gives', () => {
  const json = (...args: string[]) => JSON.parse(moodline([...args, LABELLED_FILE, '--format', 'json']).stdout);
  const expected = [
    json('drift', '--window', '1d', '--model', 'fast'),
    json('evaluate', '--model', 'fast'),
    { ...json('train', '--learner', 'nb'), seconds: expect.any(Number) },
  ];
  const results = run(
    `const all = async (posts) => [
      await drift(posts, { window: '1d', model: 'fast' }),
      await evaluate(posts, { model: 'fast' }),
      await train(posts, { learner: ['nb'] }),
    ];
    return [await all({ files: input.file }), await all(input.posts.map((post) => ({ ...post, time: new Date(post.time) })))];`,
    { file: LABELLED_FILE, posts: LABELLED },
  );
  expect(expected[0].windows).toHaveLength(6);
  expect(results).toEqual([expected, expected]);
});

test('the report is the page that the command writes', () => {
  const page = run(
    `return report({ files: input }, { model: 'fast', search: 'film', appendix: true });`,
    LABELLED_FILE,
  );
  expect(page).toContain('20 scored posts with “film”');
  expect(`${page}\n`).toBe(
    moodline(['report', LABELLED_FILE, '--model', 'fast', '--search', 'film', '--appendix']).stdout,
  );
});

test("a record's id, time, author and language are in its result", () => {
  const post = { id: '7', time: '2024-03-01T09:30:00.000Z', text: 'I love it', author: 'ada', language: 'en' };
  expect(run(`return score([input], { model: 'fast' });`, post)).toMatchObject([{ ...post, label: 'positive' }]);
});

test('calls share their workers, and leave the process as it was', () => {
  const HOME = mkdtempSync(join(tmpdir(), 'moodline-'));
  const { before, after, threads, cores, labels } = run(
    `const state = () => [{ ...process.env }, Reflect.ownKeys(globalThis).map(String), process.eventNames().map(String)];
    let threads = 0;
    process.on('worker', () => threads++);
    const before = state();
    const labels = [];
    for (let round = 0; round < 3; round++) {
      const calls = ['I love it', 'I hate it'].map((text) => score([text], { model: 'full' }));
      for (const [{ label }] of await Promise.all(calls)) labels.push(label);
      await failure(score(['Fine'], { otherModel: input.notAModel }));
    }
    await score({ files: input.picture });
    await train(input.posts, { learner: 'bert-head' });
    return { before, after: state(), threads, labels, cores: (await import('node:os')).availableParallelism() };`,
    { picture: join(FIXTURES, 'screenshot-light.jpg'), posts: LABELLED, notAModel: FIXTURES },
    { HOME },
  );
  expect(labels).toEqual(Array(3).fill(['positive', 'negative']).flat());
  expect(after).toEqual(before);
  expect(threads).toBeGreaterThan(0);
  expect(threads).toBeLessThanOrEqual(cores);
  // ONNX Runtime's telemetry would have left its device id here.
  expect(readdirSync(HOME)).toEqual([]);
});

test('it works from a thread of the host, where telemetry cannot be turned off for the native runtime', () => {
  const HOME = mkdtempSync(join(tmpdir(), 'moodline-'));
  const label = run(
    `const { Worker } = await import('node:worker_threads');
    const worker = new Worker(\`(async () => {
      const [{ label }] = await (await import('moodline')).score(['I love it'], { model: 'bert' });
      (await import('node:worker_threads')).parentPort.postMessage(label);
    })()\`, { eval: true });
    return (await (await import('node:events')).once(worker, 'message'))[0];`,
    null,
    { HOME },
  );
  expect([label, readdirSync(HOME)]).toEqual(['positive', []]);
});

test('a model that is saved again is loaded again', () => {
  const labels = run(
    `const labels = [];
    for (const labelMap of [{}, { positive: 'negative', negative: 'positive' }]) {
      await train(input.posts, { labelMap, save: input.model });
      labels.push((await score(['The match starts at noon'], { otherModel: input.model }))[0]);
    }
    return labels.map(({ label, note }) => [label, note]);`,
    { posts: LABELLED, model: join(folder, 'ours.moodline-model') },
  );
  expect(labels).toEqual(['positive', 'negative'].map((label) => [label, 'scored by ours.moodline-model']));
});

test('a mistake or a cancelled call rejects, warnings reach only their callback, and the next call works', () => {
  const damaged = join(folder, 'damaged.csv');
  writeFileSync(damaged, 'id,text,date\n1,I love it,\n2,a,b,c\n');
  const { failures, warnings, label } = run(
    `const stop = new AbortController();
    const failures = [
      await failure(score('posts.csv')),
      await failure(score(['Fine'], { model: 'gpt' })),
      await failure(score({ files: 'missing.csv' })),
      await failure(drift([{ text: 'Fine', time: '03/04/2022' }])),
      await failure(evaluate([])),
      await failure(score(input.texts, { signal: stop.signal, onProgress: () => stop.abort() })),
    ];
    const warnings = [];
    await score({ files: input.damaged });
    const [{ label }] = await score({ files: input.damaged }, { onWarning: (message) => warnings.push(message) });
    return { failures, warnings, label };`,
    { damaged, texts: distinctPosts(200) },
  );
  expect(failures).toEqual(
    [
      /^InputError: Give a list of posts/,
      /^InputError: model takes ensemble/,
      /^InputError: .*no such file/,
      /^InputError: .*dateOrder dmy/,
      /^InputError: There are no posts/,
      /^AbortError/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([warnings, label]).toEqual([[expect.stringContaining('skipped row 2')], 'positive']);
});

test('nested fields of records are found, and a misspelt option is refused', () => {
  const posts = [1, 2].map((day) => ({
    author: { handle: `fan${day}.example` },
    record: { text: 'What a lovely day it has been', createdAt: `2024-03-0${day}T10:00:00Z` },
  }));
  const [results, refusal] = run(
    `return [await score(input, { model: 'fast' }), await failure(drift(input, { timezone: 'UTC' }))];`,
    posts,
  );
  expect(results[1]).toMatchObject({ text: posts[1].record.text, author: 'fan2.example' });
  expect(results[1].time).toMatch(/^2024-03-02T10:00/);
  expect(refusal).toMatch(/^InputError: drift has no option "timezone".*tz/);
});
