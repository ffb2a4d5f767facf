/** One HTML file that needs nothing else. React writes it, so a post stays text. */

import { Fragment, type ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server.browser';
import { count } from '../../core/basics/format';
import { inTimeOrder } from '../../core/drift/compare';
import { formatEstimate, isNet, type Measure, nameMeasure } from '../../core/drift/measure';
import { describeBurst, describeChange } from '../../core/drift/wording';
import { describeShare } from '../../core/metrics/intervals';
import type { View } from '../../core/project/view';
import { SENTIMENT } from '../../core/questions/sentiment';
import type { Drift, HeadlineFigures, Period } from '../../engine/client';
import { engine } from '../stores/session';
import theme from '../theme.css?inline';
import { svgAddress } from './chart-image';
import { describeChart, rangeName } from './chart-wording';
import { Explanation } from './Explanation';
import type { ExportNotes } from './export-notes';
import { WindowTable } from './WindowTable';
import whyStyle from './why.css?inline';

const STYLE =
  'body{max-width:1000px;margin:auto;padding:24px;background:var(--panel)}body>*{margin-top:12px}body>h2{margin-top:28px;font-size:1.3rem}img{max-width:100%}';
const SENTIMENT_ERRORS =
  'On tweets that people labelled, the default model disagrees with them about three times in ten, and usually misses sarcasm.';

function describeMethod(measure: Measure, isCorrected: boolean): string[] {
  const { question, plus, minus } = measure;
  const { classes } = question;
  const definition =
    minus === undefined
      ? `The chart follows the share of the scored posts that are “${classes[plus]}”.`
      : `${nameMeasure(measure)} is the ${classes[plus]} share less the ${classes[minus]} share, in points.`;
  return [
    [
      `Each scored post has ${question.isMultiLabel ? 'any number' : 'one'} of these classes: ${classes.join(', ')}.`,
      definition,
      question.id === SENTIMENT.id && SENTIMENT_ERRORS,
      'The 95% ranges cover sampling, not wrong labels.',
      isCorrected && "Only the corrected figures allow for the model's errors, as the spot-check measured them.",
    ],
    [
      "Copies of a post, and floods from one account, count in a window's volume and figure, and widen its range.",
      'The search for changes and the comparisons count each of them once.',
    ],
    [
      'Changes are found in the posts themselves, whatever the window, by a CUSUM scan over the whole and its parts.',
      'A stream that never changes gives a false one with a chance under 5%. A slow trend shows as steps.',
      isNet(measure) && 'A flip is only a change of sign between windows, and is often chance.',
    ],
    [
      "A change is split among themes by Kitagawa's decomposition.",
      'The themes come with a change; they need not be its cause.',
    ],
  ].map((sentences) => sentences.filter(Boolean).join(' '));
}

function Overall({ measure, tally, estimate, shares: estimates }: HeadlineFigures): ReactNode {
  if (!estimate) return null;
  const shares = estimates.map((share, at) => `${measure.question.classes[at]} ${describeShare(share)}`);
  return (
    <p>
      <strong>
        {nameMeasure(measure)}: {formatEstimate(measure, estimate)}.
      </strong>{' '}
      Shares: {shares.join(', ')}. Left out: {count(tally.unanswered)} not scored, {count(tally.irrelevant)} irrelevant.
    </p>
  );
}

/** Each change, and then each range with the next one in time. */
function comparisonsOf(drift: Drift, ranges: Period[]): { heading: string; periods: [Period, Period] }[] {
  const named = inTimeOrder(ranges.map((range, at) => ({ ...range, name: rangeName(at) })));
  return [
    ...drift.changes.map((change, at) => ({
      heading: `${at + 1}. ${describeChange(drift, change)}`,
      periods: [change.before, change.after] as [Period, Period],
    })),
    ...named.slice(1).map((range, at) => ({
      heading: `From range ${named[at].name} to range ${range.name}`,
      periods: [named[at], range] as [Period, Period],
    })),
  ];
}

interface ReportParts {
  notes: ExportNotes;
  drift: Drift;
  view: View;
  zoom?: Period;
  /** As SVG. */
  chart: Blob;
}

export async function writeReport({ notes, drift, view, zoom, chart }: ReportParts): Promise<Blob> {
  const comparisons = comparisonsOf(drift, view.ranges);
  const [figures, whys] = await Promise.all([
    engine.queries.drift.windows(view, zoom),
    Promise.all(comparisons.map(({ periods }) => engine.queries.drift.why(view, periods))),
  ]);
  const page = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <meta
          httpEquiv="Content-Security-Policy"
          content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"
        />
        <title>{notes.title}</title>
        <style>{theme + whyStyle + STYLE}</style>
      </head>
      <body>
        <h1>{notes.title}</h1>
        <p>{[...notes.scope, ...notes.windows].join(' ')}</p>
        <Overall {...notes.headline} />
        {notes.corrected.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        <img src={await svgAddress(chart)} alt={describeChart(drift, view.showsFlips)} />
        {notes.coverage.length > 0 && <h2>What the data covers</h2>}
        {notes.coverage.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {drift.changes.length === 0 && <h2>No change was found</h2>}
        {comparisons.map(({ heading }, at) => (
          <Fragment key={heading}>
            <h2>{heading}</h2>
            <Explanation on={drift} why={whys[at]} />
          </Fragment>
        ))}
        {drift.bursts.length > 0 && <h2>The largest viral posts and floods</h2>}
        {drift.bursts.map((burst) => (
          <p key={burst.kind + burst.row}>
            {describeBurst(drift, burst)}{' '}
            <span className="quiet" dir="auto">
              {burst.post.text.slice(0, 400)}
            </span>
          </p>
        ))}
        <h2>The chart's windows</h2>
        <WindowTable figures={figures} />
        <h2>Method</h2>
        {describeMethod(drift.measure, notes.corrected.length > 0).map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
        <p className="quiet">Made with Moodline.</p>
      </body>
    </html>
  );
  return new Blob([`<!doctype html>${renderToStaticMarkup(page)}`], { type: 'text/html' });
}
