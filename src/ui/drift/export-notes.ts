/** What a saved chart, table or report must say about itself, since its reader cannot see the page. */
import { counted } from '../../core/basics/format';
import { describeCoverage } from '../../core/drift/coverage';
import { describePeriod, describeSkipped } from '../../core/drift/wording';
import { describeCorrectedShares, describeLabelOrigins } from '../../core/labels/origins';
import type { View } from '../../core/project/view';
import { SENTIMENT } from '../../core/questions/sentiment';
import { describeFilter } from '../../core/table/filter-wording';
import { isFinished } from '../../core/table/tally';
import type { Drift, HeadlineFigures } from '../../engine/client';
import { describeScorer } from '../settings/describe-scorer';
import { engine, useSession } from '../stores/session';

export interface ExportNotes {
  title: string;
  /** Sentences on which posts are counted, and on what labelled them. */
  scope: string[];
  /** Sentences on which of those posts are in no window. */
  windows: string[];
  /** Sentences on what the data itself lacks. */
  coverage: string[];
  headline: HeadlineFigures;
  /** A sentence with the corrected shares, where the spot-check gives any. */
  corrected: string[];
}

async function describeModels(question: string): Promise<string> {
  const { state } = useSession.getState();
  const names =
    question === SENTIMENT.id ? describeScorer(state) : (await engine.queries.drift.models(question)).join(', ');
  if (!names) return 'The labels are those that people gave.';
  return `Model: ${names}${state?.project?.adaptations[question]?.learntModels ? ', adapted to this project' : ''}.`;
}

/** Without `drift`, nothing is said of windows. */
export async function exportNotes(view: View, drift?: Drift): Promise<ExportNotes> {
  const project = useSession.getState().state?.project;
  const headline = await engine.queries.drift.headline(view);
  const { tally, measure, origins } = headline;
  const isFinal = isFinished(tally);
  const scope = [
    `${measure.question.title} of ${counted(tally.answered, 'scored post')}${describeFilter(view)}.`,
    ...(project?.coverageNotes ?? []).map((note) => `Note: ${note}.`),
    !isFinal && `Provisional: scoring had not finished for ${counted(tally.waiting + tally.provisional, 'post')}.`,
    await describeModels(view.question),
    describeLabelOrigins(origins, tally.answered),
  ];
  const windows = drift && [
    drift.outside > 0 &&
      `The windows cover ${describePeriod(drift, drift.span)}, which leaves out ${counted(drift.outside, 'scored post')}.`,
    drift.skipped > 0 && describeSkipped(drift.skipped),
    drift.undatedPosts > 0 && `The windows leave out ${counted(drift.undatedPosts, 'post')} with no time.`,
  ];
  return {
    title: `${project?.name}${describeFilter(view)}${isFinal ? '' : ' (provisional)'}`,
    scope: scope.filter((sentence) => typeof sentence === 'string'),
    windows: windows?.filter((sentence) => typeof sentence === 'string') ?? [],
    coverage: describeCoverage(await engine.queries.drift.coverage(view.zone), view.zone),
    headline,
    corrected: headline.checked > 0 ? [describeCorrectedShares(measure.question, headline)] : [],
  };
}
