import { analyseDrift, type DriftAnalysis, driftResultOf } from '../core/api/drift';
import type { Host } from '../core/api/host';
import type { DriftOptions, PostInput } from '../core/api/options';
import { count } from '../core/basics/format';
import { describeCoverage } from '../core/drift/coverage';
import type { DriftWindow } from '../core/drift/drift';
import { formatEstimate, formatValue, isNet, type Measure, nameMeasure } from '../core/drift/measure';
import { windowsCsv } from '../core/drift/records';
import { type Axis, describeBurst, describeChange, describePlace, describeSpike } from '../core/drift/wording';
import { describeRange } from '../core/labels/headline-wording';
import { classTitle } from '../core/questions/question';
import { print, printJson, printLines } from './terminal';

function windowLine(on: Axis, measure: Measure, { start, posts, estimate, flip }: DriftWindow): string {
  const figure = (value: number): string => formatValue(measure, value);
  const figures = estimate
    ? `${figure(estimate.value).padStart(5)}  ${figure(estimate.low)} to ${figure(estimate.high)}${flip ? '  flip' : ''}`
    : '';
  return `${describePlace(on, start).padEnd(20)}${count(posts).padStart(10)}  ${figures}`.trimEnd();
}

function driftLines({ on, series, overall, size, step, windows, changes, spikes, coverage }: DriftAnalysis): string[] {
  const { measure } = series;
  const { classes } = measure.question;
  const figure = isNet(measure)
    ? `${classes[measure.plus]} minus ${classes[measure.minus as number]} share in points`
    : `share of “${classTitle(measure.question, measure.plus)}”`;
  return [
    ...(overall.estimate
      ? [`${nameMeasure(measure)}: ${formatEstimate(measure, overall.estimate)}. ${describeRange(overall)}`, '']
      : []),
    `Windows of ${size}${step ? `, every ${step}` : ''}, ${on.zone}: start, scored posts, ${figure}, 95% range`,
    ...windows.map((window) => windowLine(on, measure, window)),
    '',
    ...(changes.length > 0 ? changes.map((change) => describeChange(on, change)) : ['No change was found.']),
    ...spikes.map((spike) => describeSpike(on, spike)),
    ...series.bursts.map((burst) => describeBurst(on, burst)),
    ...describeCoverage(coverage, on.zone),
  ];
}

export async function runDrift(host: Host, input: PostInput, options: DriftOptions, format: string): Promise<void> {
  const analysis = await analyseDrift(host, input, options);
  if (format === 'json') return printJson(driftResultOf(analysis));
  if (format === 'csv') return print(windowsCsv(analysis.on, analysis.series.measure, analysis.windows));
  return printLines(driftLines(analysis));
}
