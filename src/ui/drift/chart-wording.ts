import { count } from '../../core/basics/format';
import { defineMeasure } from '../../core/drift/measure';
import type { Drift } from '../../engine/client';

export const rangeName = (index: number): string => String.fromCharCode(65 + index);

/** The ways in which the chart shows less than everything, or other scores than the usual ones. */
export function describeCuts({ windows, windowCount, lines, groupCount, isByText }: Drift): string[] {
  const cuts = [
    windows.length < windowCount && `the highest and lowest of ${count(windowCount)} windows`,
    lines.length < groupCount && `lines for only ${lines.length} of the ${count(groupCount)} groups`,
    isByText !== undefined &&
      (isByText ? 'by text scores' : 'by text and picture together, while changes are tested on text scores'),
  ];
  return cuts.filter((cut) => cut !== false);
}

/** The legend in words, for a picture of the chart. */
export function describeChart(drift: Drift, showsFlips: boolean): string {
  const { measure, size, step, axis, zone, lines } = drift;
  const windows = `in windows of ${size}${step ? ` that slide by ${step}` : ''}, ${axis === 'time' ? zone : 'in file order'}`;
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
  return `${[`${defineMeasure(measure)} with its 95% range, ${windows}`, ...describeCuts(drift), ...marks.filter(Boolean)].join('; ')}.`;
}
