/**
 * The chart as inline SVG that fills whatever room the page leaves. Shapes are drawn in a box that is stretched, and texts
 * are placed in percent, so that they keep their size.
 */
import { compactCount } from '../basics/format';
import type { ChartFigures } from '../drift/chart';
import { describeCuts, describeWindowing } from '../drift/chart-caption';
import { unbrokenRuns, valueTicks } from '../drift/chart-geometry';
import {
  bandPath,
  changeMarks,
  estimatesOf,
  type Frame,
  frameOf,
  LETTER_PIXELS,
  LINE_COLOURS,
  levelsPath,
  volumeLayers,
  volumePath,
  volumeScale,
} from '../drift/chart-paths';
import { defineMeasure, formatValue } from '../drift/measure';
import type { Estimate } from '../metrics/intervals';
import { clipped, html, type Markup } from './markup';

/** The box's width is that of the printed chart, in the pixels of `LETTER_PIXELS`, so that labels can be fitted. */
const BOX = { width: 740, height: 1000, plot: 750, volume: 170 };
const MAX_DOTS = 60;
const LONGEST_LINE_NAME = 24;

const across = (x: number): string => `${((100 * x) / BOX.width).toFixed(2)}%`;
const down = (y: number): string => `${((100 * y) / BOX.height).toFixed(2)}%`;
const colourOfLine = ({ lines }: ChartFigures, at: number): string =>
  lines.length > 0 ? LINE_COLOURS[at] : 'var(--text)';

function line(
  chart: ChartFigures,
  estimates: (Estimate | undefined)[],
  { x, y }: Frame,
  colour: string,
  kind: string,
): Markup {
  const runs = unbrokenRuns(chart, estimates).map((run) =>
    run.map(({ place, estimate }) => `${x(place)},${y(estimate.value)}`),
  );
  return html`<path class="stroke ${kind}" stroke="${colour}" d="${runs.map((run) => `M${run.join(' ')}`)}"/>`;
}

/** A window with no neighbour is on no line, so it always gets a dot. */
function dots(chart: ChartFigures, { x, y }: Frame): Markup[] {
  const { windows, lines } = chart;
  return (lines.length > 0 ? lines : [{ windows }]).flatMap((drawn, at) =>
    unbrokenRuns(chart, estimatesOf(drawn.windows))
      .filter(({ length }) => length === 1 || windows.length <= MAX_DOTS)
      .flat()
      .map(
        ({ place, estimate }) =>
          html`<circle cx="${across(x(place))}" cy="${down(y(estimate.value))}" r="2.2" fill="${colourOfLine(chart, at)}"/>`,
      ),
  );
}

function shapes(chart: ChartFigures, frame: Frame, ticks: number[]): Markup {
  const { windows, lines, gaps, isCorrected } = chart;
  const { x, y } = frame;
  const uncorrected = windows.map(({ correction }) => correction?.uncorrected);
  const bands = lines.length > 0 ? lines : [{ windows }];
  return html`<svg viewBox="0 0 ${BOX.width} ${BOX.height}" preserveAspectRatio="none" width="100%" height="100%">
    <path fill="var(--gap)" d="${gaps.map(({ start, end }) => `M${x(start)},0H${x(end)}V${BOX.height}H${x(start)}Z`)}"/>
    <path class="stroke" stroke="var(--line)" d="${ticks.map((value) => `M0,${y(value)}H${BOX.width}`)}"/>
    <path class="stroke" stroke="var(--quiet)" d="M0,${y(0)}H${BOX.width}M0,${BOX.height}H${BOX.width}"/>
    ${bands.map(
      (band, at) =>
        html`<path fill="${colourOfLine(chart, at)}" opacity=".13"
          d="${bandPath(chart, estimatesOf(band.windows), frame)}"/>`,
    )}
    ${volumeLayers(chart).map(
      ({ colour }, layer) =>
        html`<path fill="${colour}" d="${volumePath(chart, layer, frame, BOX.height, BOX.volume)}"/>`,
    )}
    ${isCorrected && lines.length === 0 && line(chart, uncorrected, frame, 'var(--quiet)', 'uncorrected')}
    <path class="stroke levels" stroke="var(--accent)" d="${levelsPath(chart, frame)}"/>
    <path class="stroke" stroke="var(--accent)" d="${changeMarks(chart, frame, 0).map(({ path }) => path)}"/>
    ${line(chart, estimatesOf(windows), frame, 'var(--text)', lines.length > 0 ? '' : 'main')}
    ${lines.map((group, at) => line(chart, estimatesOf(group.windows), frame, LINE_COLOURS[at], 'main'))}
  </svg>`;
}

function labels(chart: ChartFigures, frame: Frame, ticks: number[]): Markup {
  const { x, y } = frame;
  const { span } = chart;
  const longest = Math.max(...chart.ticks.map(({ label }) => label.length), 0);
  const every = Math.ceil((chart.ticks.length * (longest + 2) * LETTER_PIXELS) / BOX.width);
  const onAxis = (height: number, text: string): Markup =>
    html`<text x="-6" y="${down(height)}" dy="3" text-anchor="end">${text}</text>`;
  return html`${ticks.map((value) => onAxis(y(value), formatValue(chart.measure, value)))}
    ${onAxis(BOX.height - BOX.volume + 15, compactCount(volumeScale(chart)))}
    ${onAxis(BOX.height - 20, 'posts')}
    ${chart.ticks
      .filter((_, at) => at % every === 0)
      .map(({ at, label }) => {
        const anchor = BOX.width - x(at) < (label.length * LETTER_PIXELS) / 2 ? 'end' : 'middle';
        return html`<text class="tick" x="${across(x(at))}" y="100%" dy="12" text-anchor="${anchor}">${label}</text>`;
      })}
    ${chart.bursts
      .filter(({ at }) => at >= span.start && at <= span.end)
      .map(
        ({ at }) =>
          html`<text class="burst" x="${across(x(at))}" y="${down(BOX.height - BOX.volume)}" dy="-1">▼</text>`,
      )}
    ${changeMarks(chart, frame, 0).map(
      ({ number, middle, name }) => html`<g class="change"><circle cx="${across(middle)}" cy="-7" r="7"/>
        <text class="number" x="${across(middle)}" y="-4">${number}</text>
        <text class="name" x="${across(middle)}" dx="10" y="-3.5">${name}</text></g>`,
    )}`;
}

function legend(chart: ChartFigures): Markup {
  const { lines, isCorrected, changes, gaps, bursts } = chart;
  const hasGroups = lines.length > 0;
  const stroke = (colour: string, kind: string): Markup =>
    html`<path class="stroke ${kind}" stroke="${colour}" d="M1,5H15"/>`;
  const box = (colour: string, opacity = 1): Markup =>
    html`<path d="M2,0H14V10H2Z" fill="${colour}" opacity="${opacity}"/>`;
  const entries: [string, Markup | false][] = [
    [hasGroups ? 'All posts' : isCorrected ? 'Corrected' : 'Estimate', stroke('var(--text)', hasGroups ? '' : 'main')],
    ...lines.map(({ name }, at): [string, Markup] => [
      clipped(name, LONGEST_LINE_NAME) || '(none)',
      stroke(LINE_COLOURS[at], 'main'),
    ]),
    [isCorrected ? '95% range' : '95% range of sampling', box('var(--text)', 0.16)],
    ['The model alone', isCorrected && !hasGroups && stroke('var(--quiet)', 'uncorrected')],
    ['Changes', changes.length > 0 && html`<circle cx="8" cy="5" r="5" fill="var(--accent)"/>`],
    ['Level between them', changes.length > 0 && !hasGroups && stroke('var(--accent)', 'levels')],
    ['Gap in collection', gaps.length > 0 && box('var(--gap)')],
    ['Viral post or flood', bursts.length > 0 && html`<path d="M8,10l-5,-9h10Z" fill="var(--warning)"/>`],
    ...volumeLayers(chart).map(({ name, colour }): [string, Markup] => [clipped(name, LONGEST_LINE_NAME), box(colour)]),
  ];
  return html`<ul class="legend" aria-label="Legend">${entries.map(
    ([name, mark]) =>
      mark && html`<li><svg width="16" height="10" aria-hidden="true">${mark}</svg><bdi>${name}</bdi></li>`,
  )}</ul>`;
}

export function chartBlock(chart: ChartFigures): Markup {
  const ticks = valueTicks(chart);
  const area = { x: 0, y: 0, width: BOX.width, height: BOX.plot };
  const frame = frameOf(chart.span, [ticks[0], ticks[ticks.length - 1]], area);
  const caption = [describeWindowing(chart), ...describeCuts(chart)].join('; ');
  const name = defineMeasure(chart.measure);
  return html`<h2>${name} <small>${caption}</small></h2>
    <div class="plot"><svg role="img" aria-label="${name}, ${caption}">${shapes(chart, frame, ticks)}${dots(chart, frame)}${labels(chart, frame, ticks)}</svg></div>
    ${legend(chart)}`;
}
