/** The parts of the page that need no browser. */
import { expect, test } from 'vitest';
import { valueTicks } from '../../src/core/drift/chart-geometry';
import { measureOf } from '../../src/core/drift/measure';
import { SENTIMENT } from '../../src/core/questions/sentiment';
import type { Drift, WorkspaceState } from '../../src/engine/client';
import { describeScorer } from '../../src/ui/settings/describe-scorer';

const level = (start: number, end: number, value: number, reach = 0.02) => ({
  start,
  end,
  estimate: { value, low: value - reach, high: value + reach },
});

test("the chart's axis shows the edges of a typical range, and clips the widest", () => {
  const windows = [level(0, 1, 0.1, 0.35), level(1, 2, 0.1, 0.35), level(2, 3, 0.1, 0.9)];
  const ticks = valueTicks({ measure: measureOf(SENTIMENT), windows, lines: [], changes: [] } as unknown as Drift);
  expect([ticks[0], ticks.at(-1)]).toEqual([-0.4, 0.6]);
});

test("the chart's axis reaches a level that lies beyond every window", () => {
  const ticks = valueTicks({
    measure: measureOf(SENTIMENT),
    span: { start: 0, end: 2 },
    windows: [level(0, 1, 0.1), level(1, 2, 0.05)],
    lines: [],
    changes: [{ before: level(0, 0.3, 0.35), after: level(0.3, 2, -0.25) }],
  } as unknown as Drift);
  expect([ticks[0] < -0.25, ticks[ticks.length - 1] > 0.35]).toEqual([true, true]);
});

test.each([
  ['alone', 'wise'],
  ['teacher', 'fast'],
])('with another model in the role "%s", the scorer is named %s', (role, name) => {
  const project = { model: { choice: 'fast', other: { name: 'wise', role } }, scoredBy: [] };
  expect(describeScorer({ project } as unknown as WorkspaceState)).toBe(name);
});
