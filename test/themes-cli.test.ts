import { expect, test } from 'vitest';
import { moodline, scoreFiles } from './support/cli';
import { csvOfPosts, postsOn } from './support/themed-posts';

const CSV = csvOfPosts([...postsOn('bags', 'phones', 'food'), { text: 'https://t.co/only' }]);
const run = (args: string[], input = CSV) => moodline([args[0], '-', '--model', 'fast', ...args.slice(1)], input);
const json = (...args: string[]) => JSON.parse(run([...args, '--format', 'json']).stdout);

test('themes, score and drift agree on the themes of a file', () => {
  const { themes, unassigned } = json('themes');
  const results = scoreFiles(['-', '--model', 'fast', '--ask', 'theme'], CSV);
  expect([results.length, unassigned, results.at(-1)?.answers?.theme.labels]).toEqual([127, 1, []]);
  for (const { name, n, measure, examples, words } of themes) {
    const members = results.filter(({ answers }) => answers?.theme.labels[0] === name);
    const net = members.reduce(
      (sum, { label }) => sum + Number(label === 'positive') - Number(label === 'negative'),
      0,
    );
    expect([n, measure]).toEqual([members.length, expect.closeTo(net / members.length, 3)]);
    expect(members.map(({ text }) => text)).toEqual(expect.arrayContaining(examples));
    expect(Math.min(examples.length, words.length)).toBeGreaterThan(0);
  }
  const { overall } = json('drift', '--ask', 'theme', '--share', themes[1].name);
  expect(overall.measure).toBeCloseTo(themes[1].share, 3);
});

test('--search finds themes within the posts that match, and --count says how many', () => {
  const { themes } = json(
    'themes',
    '--count',
    '2',
    '--search',
    '-theme:"lost bag" (hold OR call* OR meal OR dinner OR salad)',
  );
  expect(themes).toHaveLength(2);
  expect(JSON.stringify(themes)).not.toMatch(/bag|dessert|sandwich/);
  expect(run(['themes', '--count', '1.5'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('from 2 to 40'),
  });
});

test('a tiny input has no themes, and is told why', () => {
  const tiny = csvOfPosts(postsOn('bags').slice(0, 5));
  const stderr = expect.stringContaining('at least 40 different posts');
  expect(run(['themes', '--format', 'json'], tiny)).toMatchObject({
    status: 0,
    stdout: '{"themes":[],"unassigned":5}\n',
    stderr,
  });
  expect(run(['score', '--ask', 'theme'], tiny)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('moodline_theme'),
    stderr,
  });
  expect(run(['drift', '--ask', 'theme'], tiny)).toMatchObject({ status: 1, stderr });
});
