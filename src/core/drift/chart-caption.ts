/** What a chart says of itself, on the page and in the report. */
import { count } from '../basics/format';
import type { ChartFigures } from './chart';

export const rangeName = (index: number): string => String.fromCharCode(65 + index);

/** The ways in which the chart shows less than everything, or other scores than the usual ones. */
export function describeCuts({ windows, windowCount, lines, groupCount, isByText }: ChartFigures): string[] {
  const cuts = [
    windows.length < windowCount && `the highest and lowest of ${count(windowCount)} windows`,
    lines.length < groupCount && `lines for only ${lines.length} of the ${count(groupCount)} groups`,
    isByText !== undefined &&
      (isByText ? 'by text scores' : 'by text and picture together, while changes are tested on text scores'),
  ];
  return cuts.filter((cut) => cut !== false);
}

export const describeWindowing = ({ size, step, axis, zone }: ChartFigures): string =>
  `in windows of ${size}${step ? ` that slide by ${step}` : ''}, ${axis === 'time' ? zone : 'in file order'}`;
