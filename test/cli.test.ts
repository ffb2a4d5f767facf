import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MODEL_CHOICES } from '../src/core/ensemble/plan';
import { MODELS_FOLDER } from '../src/node/paths';
import { COMMAND, moodline, scoreTexts } from './support/cli';
import { distinctPosts } from './support/posts';
import { makeStream } from './support/streams';

const folder = mkdtempSync(join(tmpdir(), 'moodline-'));
const TINY = join(import.meta.dirname, 'fixtures/tiny-model');
const RUSSIAN = 'Ужасный сервис, больше не приду';

function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test('a JSON line has the stated fields, and a damaged row is named and skipped', () => {
  const { status, stdout, stderr } = moodline(
    ['score', '-', '--format', 'jsonl', '--tz', 'Asia/Singapore'],
    'id,text,date\n7,I love it,2022-01-01 08:00\n8,a,b,c\n9,,\n',
  );
  const [first, second] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(Object.keys(first)).toEqual([
    'row',
    'id',
    'time',
    'text',
    'label',
    'negative',
    'neutral',
    'positive',
    'note',
    'author',
    'language',
  ]);
  expect(first).toMatchObject({ row: 1, id: '7', time: '2022-01-01T00:00:00.000Z', label: 'positive', note: null });
  expect(second).toMatchObject({
    row: 3,
    time: null,
    label: null,
    neutral: null,
    note: expect.stringContaining('empty'),
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining('skipped row 2, on line 3')]);
});

test.each(MODEL_CHOICES)('--model %s', (model) => {
  expect(
    scoreTexts(['I love this, it is wonderful', 'This is terrible, I hate it'], '--model', model).map(
      (result) => result.label,
    ),
  ).toEqual(['positive', 'negative']);
});

test('rows come in order, each with its own score, huge posts among them', () => {
  const texts = [...distinctPosts(1000), 'so good, '.repeat(2800), '😀🎉🔥'.repeat(90), ...distinctPosts(20)];
  const results = scoreTexts(texts);
  expect(results.map((result) => result.text)).toEqual(texts);
  expect(results.slice(1000, 1002).map((result) => [result.label, result.note])).toEqual(
    Array(2).fill(['positive', 'long post, read only in part']),
  );
  expect(
    scoreTexts(texts.toReversed())
      .map((result) => result.positive)
      .toReversed(),
  ).toEqual(results.map((result) => result.positive));
});

test('CSV from several files has all their columns, then ours', () => {
  const { stdout } = moodline([
    'score',
    file('a.csv', 'text,a\ngreat,1'),
    file('quiet day.csv', 'text,a'),
    file('b.jsonl', '{"b":2,"text":"awful"}'),
  ]);
  const [header, first, second] = stdout.split('\r\n');
  expect(header).toBe(
    'text,a,b,moodline_label,moodline_negative,moodline_neutral,moodline_positive,moodline_time,moodline_note',
  );
  expect([first, second]).toEqual([
    expect.stringMatching(/^great,1,,positive,/),
    expect.stringMatching(/^awful,,2,negative,/),
  ]);
});

test('a folder is read whole, and a post in two of its files is scored once', () => {
  mkdirSync(join(folder, 'weeks'));
  file('weeks/week 2.csv', 'id,text\n1600000000000000001,great\n1600000000000000002,awful');
  writeFileSync(
    join(folder, 'weeks/week 10.jsonl.gz'),
    gzipSync('{"id":1600000000000000002,"text":"awful"}\n{"id":1600000000000000003,"text":"fine"}'),
  );
  file('weeks/totals.csv', 'day,views\n1,20');
  const { stdout, stderr, status } = moodline(['score', join(folder, 'weeks'), '--model', 'fast']);
  expect(
    stdout
      .trim()
      .split('\r\n')
      .map((line) => line.split(',')[1]),
  ).toEqual(['text', 'great', 'awful', 'fine']);
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/totals.csv: it has no text column.*earlier file holds \(1\)/s),
  ]);
});

const DATED = file('dated.csv', 'date,text,class\n2020-01-01,a,3\n2024-01-01,b,7');
test.each([
  [['drift', DATED, '--where', 'class!=3', '--where', 'class<=3'], /No post matches/],
  [['drift', DATED, '--window', '0d'], /"0d" is not a window/],
  [['drift', DATED, '--window', '1d', '--step', 'often'], /"often" is not a step/],
  [['drift', DATED, '--window', '1m'], /windows, and the most is 100,000/],
  [['drift', DATED, '--label-column', 'class'], /not clear what these labels mean: 3, 7.*--label-map/],
  [['drift', file('unclear.csv', 'date,text\n03/04/2022,a')], /--date-order/],
  [
    ['score', file('two.csv', 'one,two\nwhat a fine day,what a poor day\nit is all good,it is all bad')],
    /one, two.*--text-column/,
  ],
  [['score', join(folder, 'missing.csv')], /no such file/],
  [['score', '-'], /empty/],
  [['score', '-', '--model', 'gpt'], /--model takes/],
  [['score', '-', '--tz', 'Mars/Olympus'], /--tz takes/],
  [['score', file('c.csv', 'text\nhi'), '--text-column', 'body'], /no column "body"/],
  [['score', '-', '--other-model', folder], /Cannot use the model.*config\.json/],
  [['score', '-', '--other-model', TINY], /LABEL_0, LABEL_1/],
])('error %# is named, with a non-zero exit', (args, message) => {
  expect(moodline(args, '')).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test("drift gives windows and changes from the file's own labels, or from the models'", () => {
  const posts = makeStream(1, { posts: 1500, days: 6, level: (day) => (day < 3 ? 0.4 : -0.4) });
  const rows = posts.map(
    ({ time, text, label }) =>
      `${new Date(time).toISOString()},${['I hate', 'At noon', 'I love'][label]} the ${text.slice(0, 6)},${label * 2}`,
  );
  const path = file('drift.csv', `date,text,target\n${rows.toReversed().join('\n')}\n,undated,4`);
  const { stdout, stderr } = moodline([
    'drift',
    path,
    '--window',
    '1d',
    '--tz',
    'Asia/Tokyo',
    '--label-column',
    'target',
    '--format',
    'json',
  ]);
  const { windows, changes, undated } = JSON.parse(stdout);
  expect(Object.keys(windows[0])).toEqual([
    'start',
    'end',
    'n',
    'negative',
    'neutral',
    'positive',
    'measure',
    'low',
    'high',
    'flip',
  ]);
  const inFirstWindow = posts.filter(({ time }) => time < Date.parse('2024-01-01T15:00Z'));
  expect(windows[0]).toMatchObject({
    start: '2023-12-31T15:00:00.000Z',
    n: inFirstWindow.length,
    positive: expect.closeTo(inFirstWindow.filter(({ label }) => label === 2).length / inFirstWindow.length, 5),
  });
  const change = {
    at: expect.stringMatching(/^2024-01-0(?:3T2|4T0)/),
    before: expect.closeTo(0.4, 1),
    after: expect.closeTo(-0.4, 1),
  };
  expect([changes, undated, stderr]).toMatchObject([
    [change],
    1,
    expect.stringContaining('0=negative,2=neutral,4=positive'),
  ]);
  const bare = `when;mood\n${posts.map(({ time, label }) => `${new Date(time).toISOString()};${label - 1}`).join('\n')}`;
  expect(
    JSON.parse(moodline(['drift', '-', '--label-column', 'Mood', '--format', 'json'], bare).stdout).changes,
  ).toMatchObject([change]);
  expect(moodline(['drift', path, '--model', 'lexicon']).stdout).toMatch(/Sentiment fell by \d+ points/);
});

test('another model works alone or last, and for other languages if told', () => {
  const labels = (...args: string[]) =>
    scoreTexts(
      ['I love this wonderful sun, thank you so much!', RUSSIAN],
      '--other-model',
      TINY,
      '--label-map',
      'LABEL_0=negative,LABEL_1=positive',
      ...args,
    ).map(({ label, note }) => `${label} by ${note?.includes('scored by') ? 'the other' : 'ours'}`);
  expect(labels()).toEqual(['negative by the other', 'negative by ours']);
  expect(labels('--other-role', 'last', '--multilingual')).toEqual(['positive by ours', 'negative by the other']);
});

test("hundreds of files can be named at once, and the runtime's telemetry leaves no trace", () => {
  const paths = Array.from({ length: 500 }, (_, at) => file(`${'a-long-name-'.repeat(4)}${at}.txt`, 'I love it'));
  const HOME = mkdtempSync(join(tmpdir(), 'moodline-'));
  const { stdout } = spawnSync(process.execPath, [COMMAND, 'score', ...paths, '--model', 'bert'], { env: { HOME } });
  expect([String(stdout).match(/,positive,/g)?.length, readdirSync(HOME)]).toEqual([500, []]);
});

test('BERT runs on WASM where onnxruntime-node could not be installed', () => {
  const hide = file(
    'hide.cjs',
    `const M = require('module'), load = M._load; M._load = (name, ...rest) => { if (name === 'onnxruntime-node') { console.error('hidden'); throw new Error(); } return load(name, ...rest); };`,
  );
  const text = 'It was fine I guess';
  const run = spawnSync(process.execPath, ['-r', hide, COMMAND, 'score', '-', '--model', 'bert', '--format', 'jsonl'], {
    input: text,
    encoding: 'utf8',
  });
  expect(run.stderr).toBe('hidden\n');
  expect(JSON.parse(run.stdout).positive).toBeCloseTo(scoreTexts([text], '--model', 'bert')[0].positive as number, 1);
});

test('serve listens on loopback, sends the content policy, and serves only the build', async () => {
  const server = spawn(process.execPath, [COMMAND, 'serve'], { env: { ...process.env, PORT: '0' } });
  try {
    const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
    const response = await fetch(address);
    expect(response.headers.get('content-security-policy')).toContain("default-src 'self'");
    expect(await response.text()).toContain('<title>Moodline</title>');
    for (const path of ['/../cli/main.js', '/%2e%2e/%2e%2e/package.json', '/assets/..%2f..%2fcli/main.js']) {
      const [answer] = await once(get(address, { path }), 'response');
      expect(answer.resume().statusCode).toBe(404);
    }
  } finally {
    server.kill();
  }
});

test.each([
  ['jsonl', '', (text: string) => JSON.stringify({ text }), '{"text": "cut'],
  ['csv', 'text,id\n', (text: string) => `${text},1`, '1,2,3,4'],
])(
  'as a filter of %s, it answers while input comes, reports a bad line, and ends cleanly on a closed pipe',
  async (format, header, lineOf, bad) => {
    const filter = spawn(process.execPath, [COMMAND, 'score', '-', '--format', format]);
    const heard = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) filter[name].on('data', (piece) => (heard[name] += piece));
    filter.stdin.on('error', () => {}).write(`${header}${lineOf('I love it')}\n`);
    await expect.poll(() => heard.stdout).toContain('I love it');
    filter.stdin.write(`${bad}\n${lineOf('I hate it')}\n`);
    await expect.poll(() => heard.stdout).toContain('I hate it');
    await expect.poll(() => heard.stderr).toMatch(/line [23]/);
    filter.stdout.destroy();
    const feeding = setInterval(() => filter.stdin.write(`${lineOf('And more')}\n`), 50);
    expect(await once(filter, 'exit').finally(() => clearInterval(feeding))).toEqual([0, null]);
  },
);

test('score learns from a table of labels, and scores with a model that train saved', () => {
  const labels = file(
    'labels.csv',
    `text,label\n${distinctPosts(140)
      .map((text) => `"${text}",${/match|order|film/.test(text) ? 'bullish' : 'bearish'}`)
      .join('\n')}`,
  );
  const map = ['--label-map', 'bullish=positive,bearish=negative'];
  const model = join(folder, 'own.moodline-model');
  expect(moodline(['train', labels, ...map, '--save', model]).stdout).toMatch(/Accuracy +100/);
  for (const flags of [
    ['--learn-from', labels, ...map],
    ['--other-model', model],
  ])
    expect(
      scoreTexts(['The match starts at noon', 'Our train starts at noon'], ...flags).map(({ label }) => label),
    ).toEqual(['positive', 'negative']);
});

test('BERT and the picture encoder are at most 25 MB each, sentiment 32 MB, and the other encoders 90 MB', () => {
  const size = (path: string) =>
    readdirSync(path, { recursive: true }).reduce((sum, name) => sum + statSync(join(path, String(name))).size, 0);
  expect(size(join(MODELS_FOLDER, 'bert'))).toBeLessThan(25e6);
  expect(size(join(MODELS_FOLDER, 'vision'))).toBeLessThan(25e6);
  const encoders = ['sentence', 'tasks', 'multilingual'].reduce(
    (sum, name) => sum + size(join(MODELS_FOLDER, name)),
    0,
  );
  expect(encoders).toBeLessThan(90e6);
  expect(size(MODELS_FOLDER) - size(join(MODELS_FOLDER, 'vision')) - encoders).toBeLessThan(32e6);
});
