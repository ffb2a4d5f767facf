/** The blocks of the report's page. Each is bounded in length, so that the usual ones fit one sheet. */

import { count, counted, percent, timeIn } from '../basics/format';
import { describeRanked, rankGroups } from '../drift/group-ranking';
import type { Group, Groups } from '../drift/grouping';
import { formatValue, isNet, lowestValueOf, nameMeasure } from '../drift/measure';
import { describeChange } from '../drift/wording';
import { describeRange, formatRange } from '../labels/headline-wording';
import { classColour } from '../questions/class-colour';
import { classTitle } from '../questions/question';
import { KEYWORDS_COLUMN } from '../table/columns';
import { nameColumn } from '../table/filter-wording';
import { chartBlock } from './chart-svg';
import type { ReportContent } from './content';
import { FINDING_KINDS } from './finding';
import { clipped, html, type Markup } from './markup';
import type { Quote } from './quotes';
import type { BlockId, ReportSettings, WordsId } from './settings';
import { wordsOf } from './words';

const MAX_ROWS = 6;
const MAX_SHARES = 4;
const LONGEST_NAME = 60;

/** Undefined where the text is empty. `data-words` lets the preview open the text for editing. */
export function wordsMarkup(content: ReportContent, settings: ReportSettings, id: WordsId): Markup | undefined {
  const { text, isStale } = wordsOf(content, settings, id);
  if (text.trim() === '') return undefined;
  const warning = isStale && html` <em class="stale">(written for earlier figures)</em>`;
  return html`<span data-words="${id}">${text.trim()}</span>${warning}`;
}

function headlineBlock({ headline }: ReportContent): Markup | undefined {
  const { measure, estimate, shares } = headline;
  if (!estimate) return undefined;
  const { question } = measure;
  const rankOf = (index: number): number => (index === measure.plus ? Infinity : shares[index].value);
  const largest = [...shares.keys()].sort((a, b) => rankOf(b) - rankOf(a)).slice(0, MAX_SHARES);
  const lines = largest
    .sort((a, b) => a - b)
    .map(
      (index) => html`<tr><th scope="row"><i style="background:${classColour(question, index)}"></i>
        <bdi>${classTitle(question, index)}</bdi></th><td><b>${percent(shares[index].value, 0)}</b></td>
        <td class="quiet range">${percent(shares[index].low, 0)} to ${percent(shares[index].high, 0)}</td></tr>`,
    );
  const cut = shares.length > MAX_SHARES && ` These are ${MAX_SHARES} of ${shares.length} shares.`;
  return html`<h2>${clipped(nameMeasure(measure), LONGEST_NAME)}</h2>
    <p class="figure"><strong>${formatValue(measure, estimate.value)}</strong>
      <span><span class="quiet">95% range</span> ${formatRange(measure, estimate)}</span></p>
    <table class="shares">${lines}</table>
    <p class="small">${describeRange(headline)}${cut}</p>`;
}

function findingsBlock(content: ReportContent, settings: ReportSettings): Markup | undefined {
  const sentences = FINDING_KINDS.flatMap((id) => wordsMarkup(content, settings, id) ?? []);
  if (sentences.length === 0) return undefined;
  return html`<h2>Findings</h2><ul>${sentences.map((sentence) => html`<li>${sentence}</li>`)}</ul>`;
}

/** Each group's posts and figure, with a dot for the figure and a line for its range. */
function rankingTable({ measure }: Groups, shown: Group[]): Markup {
  const estimates = shown.flatMap(({ summary }) => summary.estimate ?? []);
  const min = Math.max(lowestValueOf(measure), Math.min(0, ...estimates.map(({ low }) => low)));
  const max = Math.max(0.01, ...estimates.map(({ high }) => high));
  const place = (value: number): string => `${(4 + (92 * (value - min)) / (max - min)).toFixed(1)}%`;
  const lines = shown.map(({ value, posts, summary: { estimate } }) => {
    const { question, plus, minus = plus } = measure;
    const colour = classColour(question, estimate && estimate.value < 0 ? minus : plus);
    const mark =
      estimate &&
      html`<svg role="img" aria-label="${formatRange(measure, estimate)}" width="100%" height="14">
        <line x1="${place(0)}" x2="${place(0)}" y2="14" stroke="var(--edge)"/>
        <line x1="${place(estimate.low)}" x2="${place(estimate.high)}" y1="7" y2="7" stroke="${colour}" stroke-width="2"/>
        <circle cx="${place(estimate.value)}" cy="7" r="3.5" fill="${colour}"/></svg>`;
    return html`<tr><th scope="row" dir="auto">${clipped(value, LONGEST_NAME)}</th><td>${count(posts)}</td>
      <td><b>${estimate ? formatValue(measure, estimate.value) : '–'}</b></td><td>${mark}</td></tr>`;
  });
  return html`<table class="ranking"><thead><tr><td></td><th>Posts</th><th>${isNet(measure) ? 'Net' : 'Share'}</th>
    <th>95% range</th></tr></thead>${lines}</table>`;
}

const describeWaiting = ({ waiting }: Groups): string => (waiting > 0 ? `; ${count(waiting)} posts still wait` : '');

function themesBlock({ themes }: ReportContent): Markup | undefined {
  if (!themes || themes.groups.length < 2) return undefined;
  const { groups } = themes;
  const extent = groups.length > MAX_ROWS ? `the largest ${MAX_ROWS} of ${groups.length}` : 'the largest first';
  return html`<h2>Themes <small>${extent}${describeWaiting(themes)}</small></h2>
    ${rankingTable(themes, groups.slice(0, MAX_ROWS))}`;
}

export const groupingInWords = ({ by }: Pick<Groups, 'by'>): string =>
  by === KEYWORDS_COLUMN ? 'keyword' : nameColumn(by).replaceAll('_', ' ');

function groupsBlock({ groups }: ReportContent): Markup | undefined {
  const ranked = rankGroups(groups);
  if (ranked.length < 2) return undefined;
  const half = MAX_ROWS / 2;
  const shown = ranked.length > MAX_ROWS ? [...ranked.slice(0, half), ...ranked.slice(-half)] : ranked;
  return html`<h2>By ${clipped(groupingInWords(groups), LONGEST_NAME / 2)} <small>${describeRanked(groups, half)}${describeWaiting(groups)}</small></h2>
    ${rankingTable(groups, shown)}`;
}

function changesBlock({ chart }: ReportContent): Markup | undefined {
  if (!chart?.changes.length) return undefined;
  const { changes } = chart;
  const cut =
    changes.length > MAX_ROWS && html` <small>the first ${MAX_ROWS} of ${counted(changes.length, 'change')}</small>`;
  const lines = changes.slice(0, MAX_ROWS).map((change) => html`<li>${describeChange(chart, change)}</li>`);
  return html`<h2>Changes${cut}</h2><ol>${lines}</ol>`;
}

export function quoteMarkup({ text, label, colour, time }: Quote, zone: string): Markup {
  const date = !Number.isNaN(time) && `, ${timeIn(zone, 'date', time)}`;
  return html`<figure style="border-color:${colour}"><blockquote dir="auto">${text}</blockquote>
    <figcaption class="small"><bdi>${label}</bdi>${date}</figcaption></figure>`;
}

function quotesBlock({ quotes, zone }: ReportContent): Markup | undefined {
  if (quotes.length === 0) return undefined;
  return html`<h2>In their words</h2><div class="quoted">${quotes.map((quote) => quoteMarkup(quote, zone))}</div>`;
}

function noteBlock(content: ReportContent, settings: ReportSettings): Markup | undefined {
  const note = wordsMarkup(content, settings, 'note');
  return note && html`<h2>Note</h2><p dir="auto">${note}</p>`;
}

interface Block {
  /** Two narrow blocks that follow each other stand side by side. */
  isNarrow: boolean;
  /** Undefined where there is nothing to show. */
  render(content: ReportContent, settings: ReportSettings): Markup | undefined;
}

export const BLOCKS: Record<BlockId, Block> = {
  headline: { isNarrow: true, render: headlineBlock },
  findings: { isNarrow: true, render: findingsBlock },
  chart: { isNarrow: false, render: ({ chart }) => chart && chartBlock(chart) },
  themes: { isNarrow: true, render: themesBlock },
  groups: { isNarrow: true, render: groupsBlock },
  changes: { isNarrow: true, render: changesBlock },
  quotes: { isNarrow: false, render: quotesBlock },
  note: { isNarrow: true, render: noteBlock },
};
