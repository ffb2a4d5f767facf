import { describeCuts, describeWindowing } from '../../core/drift/chart-caption';
import { defineMeasure } from '../../core/drift/measure';
import type { Drift } from '../../engine/client';

/** The legend in words, for a picture of the chart. */
export function describeChart(drift: Drift, showsFlips: boolean): string {
  const { measure, lines } = drift;
  const marks = [
    lines.length > 0 && 'thin line, all posts',
    drift.isCorrected && 'as corrected by the spot-check',
    drift.isCorrected && lines.length === 0 && 'dotted, the model alone',
    drift.changes.length > 0 && lines.length === 0 && 'dashed, the level between changes',
    showsFlips && '◇ flip',
    drift.bursts.length > 0 && '▼ viral post or flood',
    drift.gaps.length > 0 && '▨ gap in collection',
    'bars, the number of posts',
  ];
  return `${[`${defineMeasure(measure)} with its 95% range, ${describeWindowing(drift)}`, ...describeCuts(drift), ...marks.filter(Boolean)].join('; ')}.`;
}
