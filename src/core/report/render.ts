/** The report as HTML with no script, for the preview and as one file that needs nothing else. */
import { count } from '../basics/format';
import { isFinished } from '../table/tally';
import { appendixMarkup } from './appendix';
import { BLOCKS, wordsMarkup } from './blocks';
import type { ReportContent } from './content';
import { clipped, html, Markup } from './markup';
import { sentencesIn } from './scope';
import type { ReportSettings } from './settings';
import { PAGE_RULE, REPORT_STYLE } from './style';
import { wordsOf } from './words';

const LONGEST_SELECTION = 200;
/** The appendix has the notes on coverage whole. */
const LONGEST_COVERAGE = 480;

/** Up to so many characters fit the sheet at full size in a wide typeface. With more, the type shrinks as far as `minScale`. */
const FITTING = { characters: 2900, minScale: 0.85 };

/** The file has no script to measure itself with. The chart takes up whatever room this leaves. */
function scaleFor({ source }: Markup): number {
  const characters = source.replace(/<svg.*?<\/svg>|<[^>]*>/gs, '').replace(/&\w+;|\s+/g, ' ').length;
  return Math.max(FITTING.minScale, Math.min(1, Math.sqrt(FITTING.characters / characters)));
}

/** Pairs up the narrow blocks that follow each other. */
function rowsOfBlocks(content: ReportContent, settings: ReportSettings): Markup[] {
  const rows: { isNarrow: boolean; sections: Markup[] }[] = [];
  for (const id of settings.blocks) {
    const { isNarrow, render } = BLOCKS[id];
    const markup = render(content, settings);
    if (!markup) continue;
    const section = html`<section class="${id}">${markup}</section>`;
    const last = rows.at(-1);
    if (isNarrow && last?.isNarrow && last.sections.length === 1) last.sections.push(section);
    else rows.push({ isNarrow, sections: [section] });
  }
  return rows.map(({ isNarrow, sections }) => (isNarrow ? html`<div class="row">${sections}</div>` : sections[0]));
}

/** Where the notes are too long for the page, each is cut to an equal length, so that none goes unmentioned. */
function describeCoverageBriefly({ headline: { tally, basis }, notes, chart, themes, groups }: ReportContent): string {
  const findings = [...notes.windows, ...notes.coverage];
  const max = findings.join(' ').length > LONGEST_COVERAGE ? LONGEST_COVERAGE / findings.length : Infinity;
  const leftOut = Object.entries({ 'not scored': tally.unanswered, irrelevant: tally.irrelevant }).flatMap(
    ([reason, posts]) => (posts > 0 ? `${count(posts)} ${reason}` : []),
  );
  return sentencesIn([
    leftOut.length > 0 && `Left out: ${leftOut.join(', ')}.`,
    ...findings.map((sentence) => clipped(sentence, max)),
    ...notes.labels,
    (chart !== undefined || themes !== undefined || groups.groups.length > 1) &&
      (basis === 'measured' || basis === 'borrowed') &&
      'Only the headline’s ranges allow for the model’s error, which mostly cancels in changes, and less so between groups.',
    'Made with Moodline.',
  ]).join(' ');
}

/** The page that a client reads. Its header and its line on coverage are always there, whatever the blocks. */
export function renderFirstSheet(content: ReportContent, settings: ReportSettings): string {
  const { selection, dates, notes, title } = content;
  const subject = wordsMarkup(content, settings, 'subject');
  const parts = html`<header>
    <h1 dir="auto">${wordsMarkup(content, settings, 'title') ?? title}</h1>
    <p class="subtitle">${subject && html`<bdi>${subject}</bdi> · `}${clipped(selection, LONGEST_SELECTION)}${dates && ` · ${dates}`}</p>
    ${notes.warnings.length > 0 && html`<p class="warning">${notes.warnings.join(' ')}</p>`}</header>
    ${rowsOfBlocks(content, settings)}
    <footer class="small"><b>Coverage.</b> ${describeCoverageBriefly(content)}</footer>`;
  return html`<article class="sheet first" style="--scale:${scaleFor(parts).toFixed(2)}">${parts}</article>`.source;
}

/** Empty where the content has no appendix. */
export const renderAppendix = (content: ReportContent): string =>
  content.appendix ? appendixMarkup(content, content.appendix).source : '';

export function renderReport(content: ReportContent, settings: ReportSettings): string {
  const title = wordsOf(content, settings, 'title').text.trim() || content.title;
  const style = `${PAGE_RULE}body{margin:0}@media screen{body{padding:16px 0;background:#f1f3f5}}${REPORT_STYLE}`;
  return html`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>${title}${!isFinished(content.headline.tally) && ' (provisional)'}</title><style>${new Markup(style)}</style></head>
    <body class="report"><main>${new Markup(renderFirstSheet(content, settings) + renderAppendix(content))}</main></body></html>`
    .source;
}
