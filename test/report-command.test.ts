import { expect, test } from 'vitest';
import { formatValue, measureOf } from '../src/core/drift/measure';
import { SENTIMENT } from '../src/core/questions/sentiment';
import { moodline } from './support/cli';
import { makeStream } from './support/streams';

const REMARKS = ['I hate the awful', 'It is at the', 'I love the great'];
const POSTS = makeStream(1, { posts: 600, days: 10, level: (day) => (day < 5 ? 0.4 : -0.2) });
/** People labelled every sixth post, and call the plain ones negative. */
const FILE = `date,text,brand,checked\n${POSTS.map(
  ({ time, text, label }, at) =>
    `${new Date(time).toISOString()},${REMARKS[label]} ${text.slice(0, 6)} @someone,Brand ${'AB'[at % 2]},${at % 6 ? '' : label === 2 ? 'positive' : 'negative'}`,
).join('\n')}`;
const SPOT_CHECK = ['--label-column', 'checked', '--spot-check'];

const run = (command: string, ...args: string[]) => moodline([command, '-', '--model', 'fast', ...args], FILE);
const overallOf = (...args: string[]) => JSON.parse(run('drift', '--format', 'json', ...args).stdout).overall;

test("drift's headline allows for the model's error until a labelled sample corrects it, as evaluate does", () => {
  const truth = POSTS.reduce((total, { label }) => total + (label === 2 ? 1 : -1), 0) / POSTS.length;
  const plain = overallOf();
  const corrected = overallOf(...SPOT_CHECK);
  expect([plain.basis, plain.high - plain.low > 0.3]).toEqual(['measured', true]);
  expect(corrected).toMatchObject({ basis: 'spot-check' });
  expect([corrected.low < truth && truth < corrected.high, corrected.uncorrected > corrected.high]).toEqual([
    true,
    true,
  ]);
  const { measure } = JSON.parse(run('evaluate', '--label-column', 'checked', '--format', 'json').stdout);
  expect(corrected.measure).toBeCloseTo(measure.value, 5);

  const { stdout } = run('report', ...SPOT_CHECK, '--appendix', '--hide-names', '--title', 'A <b> title');
  expect(stdout).toContain(`<strong>${formatValue(measureOf(SENTIMENT), corrected.measure)}</strong>`);
  for (const part of ['A &lt;b&gt; title', '<h2>Themes', '<h2>By brand', 'Fell ', 'On 100 random posts', '@user'])
    expect(stdout).toContain(part);
  expect(stdout).not.toMatch(/@someone|<script|NaN|undefined/);
});

test('a report of a search says so, and mistakes are refused', () => {
  expect(run('report', '--search', 'hate', '--skip-themes').stdout).toMatch(/\d+ scored posts with “hate”/);
  expect(run('report', '--group-by', 'shop').stderr).toMatch(/--group-by takes a column; not "shop".*brand/);
  const few = moodline(['drift', '-', '--model', 'fast', '--spot-check'], 'text,label\nI love it,positive\nI hate it,');
  expect([few.status === 0, few.stderr]).toEqual([false, expect.stringContaining('needs at least 20 rows')]);
});
