/** The pages after the first: the methods, and every figure in tables. */

import { count, counted, percent, points } from '../basics/format';
import type { Period } from '../basics/time';
import type { WindowFigures } from '../drift/chart';
import { nameGroup } from '../drift/group-ranking';
import type { Groups } from '../drift/grouping';
import { formatEstimate, formatValue, type Measure, nameMeasure } from '../drift/measure';
import { sharesOf } from '../drift/summary';
import { type Axis, describePeriod } from '../drift/wording';
import { describeShare, type Estimate } from '../metrics/intervals';
import { titlesOfClasses } from '../questions/question';
import { groupingInWords, quoteMarkup } from './blocks';
import type { AppendixContent, ExplainedDifference, ReportContent } from './content';
import { html, type Markup } from './markup';

function table(name: string, headings: string[], rows: string[][]): Markup {
  const lines = rows.map(
    ([first, ...cells]) =>
      html`<tr><th scope="row" dir="auto">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<table class="data" aria-label="${name}"><thead><tr>${headings.map(
    (heading) => html`<th dir="auto">${heading}</th>`,
  )}</tr></thead>${lines}</table>`;
}

const figureCell = (measure: Measure, estimate?: Estimate): string =>
  estimate ? formatEstimate(measure, estimate) : '–';

/** With more classes than this, a table has no room for the share of each. */
const MAX_SHARE_COLUMNS = 6;

const shareColumns = ({ question }: Measure): readonly string[] =>
  question.classes.length <= MAX_SHARE_COLUMNS ? titlesOfClasses(question) : [];

const shareCells = (measure: Measure, shares: Estimate[]): string[] =>
  shareColumns(measure).map((_, at) => (shares[at] ? percent(shares[at].value) : '–'));

function groupsSection(heading: string, { measure, groups, total }: Groups): Markup | false {
  const rows = groups.map(({ value, posts, summary }) => [
    nameGroup(value),
    count(posts),
    ...shareCells(measure, sharesOf(summary)),
    figureCell(measure, summary.estimate),
  ]);
  const cut = groups.length < total && html` <small>the largest ${groups.length} of ${count(total)}</small>`;
  return (
    rows.length > 0 &&
    html`<h2>${heading}${cut}</h2>${table(heading, ['Group', 'Posts', ...shareColumns(measure), nameMeasure(measure)], rows)}`
  );
}

function windowsSection(figures: WindowFigures): Markup {
  const { measure, windows, lines, isCorrected } = figures;
  const rows = windows.map((window, at) => [
    describePeriod(figures, window),
    count(window.posts),
    ...shareCells(measure, sharesOf(window)),
    figureCell(measure, window.estimate),
    ...(isCorrected ? [figureCell(measure, window.correction?.uncorrected)] : []),
    ...lines.map((line) => figureCell(measure, line.windows[at].estimate)),
  ]);
  const headings = [
    ...['Window', 'Posts', ...shareColumns(measure), nameMeasure(measure)],
    ...(isCorrected ? ['The model alone'] : []),
    ...lines.map(({ name }) => nameGroup(name)),
  ];
  return html`<h2>The chart’s windows</h2>${table('Windows', headings, rows)}`;
}

function differenceSection(on: Axis, difference: ExplainedDifference): Markup {
  const { heading, sentence, lead, notes, measure, sides, parts, examples, by } = difference;
  const periods = sides.map(
    ({ period, independentPosts }, side) =>
      `${side === 0 ? 'Before' : 'After'}: ${describePeriod(on, period as Period)}, ${counted(independentPosts, 'independent post')}. `,
  );
  const rows = parts.map(({ name, points: given, shares, levels }) => [
    name ? nameGroup(name) : 'All other posts',
    points(given, 1),
    shares.map((share) => percent(share, 0)).join(' → '),
    levels.map((level) => (level === undefined ? '–' : formatValue(measure, level))).join(' → '),
  ]);
  const headings = [
    `By ${groupingInWords({ by })}`,
    'Points of the difference',
    'Share of posts',
    `${nameMeasure(measure)}, by the labels`,
  ];
  return html`<h3>${heading}</h3>
    <p>${[sentence, lead, ...notes].join(' ')}</p><p class="small">${periods}</p>
    ${rows.length > 0 && table('Parts of the difference', headings, rows)}
    <div class="quoted">${examples.map((quote) => quoteMarkup(quote, on.zone))}</div>`;
}

export function appendixMarkup(
  content: ReportContent,
  { methods, windows, differences, bursts }: AppendixContent,
): Markup {
  const { headline, notes, themes, groups, chart, zone } = content;
  const classes = titlesOfClasses(headline.measure.question);
  const shares = headline.shares.map((share, at) => [
    classes[at],
    count(headline.tally.classes[at]),
    describeShare(share),
  ]);
  const coverage = [...notes.warnings, ...notes.corrected, ...notes.windows, ...notes.coverage];
  return html`<section class="sheet appendix" aria-label="Appendix"><h2 class="title">Appendix</h2>
    <h2>Methods</h2><p class="methods">${methods.paragraph}</p>
    <ul class="small">${methods.references.map((reference) => html`<li>${reference}</li>`)}</ul>
    ${coverage.length > 0 && html`<h2>What the data covers</h2>${coverage.map((sentence) => html`<p>${sentence}</p>`)}`}
    <h2>Shares</h2>${table('Shares', ['Class', 'Posts with that label', 'Best estimate (95% range)'], shares)}
    ${themes && groupsSection('Themes', themes)}
    ${groupsSection(`By ${groupingInWords(groups)}`, groups)}
    ${chart && differences.length > 0 && html`<h2>Changes, and what came with them</h2>${differences.map((each) => differenceSection(chart, each))}`}
    ${
      bursts.length > 0 &&
      html`<h2>The largest viral posts and floods</h2>${bursts.map(({ sentence, post }) => html`<p>${sentence}</p>${quoteMarkup(post, zone)}`)}`
    }
    ${windows && windowsSection(windows)}
  </section>`;
}
