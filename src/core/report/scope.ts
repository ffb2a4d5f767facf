/** What a saved chart, table or report must say about itself, since its reader cannot see the page. */
import { counted } from '../basics/format';
import type { ChartFigures } from '../drift/chart';
import { describeCoverage } from '../drift/coverage';
import type { Grouping } from '../drift/grouping';
import { describePeriod, describeSkipped } from '../drift/wording';
import { describeModel } from '../ensemble/members';
import type { Audit } from '../labels/audit';
import type { HeadlineFigures } from '../labels/headline';
import { describeCorrectedShares, describeLabelOrigins } from '../labels/origins';
import { SENTIMENT } from '../questions/sentiment';
import { describeFilter } from '../table/filter-wording';
import type { Filter } from '../table/select';
import { isFinished } from '../table/tally';

/** The posts that a report is about, from a project or from the command's input. */
export interface ReportSource {
  name: string;
  grouping: Grouping;
  /** The name of what scored sentiment. */
  scorer: string;
  /** Whether the question's model has learnt from labels. */
  isAdapted: boolean;
  /** Each follows "Note:", and says how the posts fall short of all there were. */
  limits: string[];
  /** Of the question's spot-check. */
  audit?: Audit;
}

export interface ScopeNotes {
  title: string;
  /** A sentence on which posts are counted. */
  posts: string;
  /** Sentences on how those posts are unfinished or only a part. */
  warnings: string[];
  /** Sentences on what labelled them. */
  labels: string[];
  /** A sentence with the corrected shares, where the spot-check gives any. */
  corrected: string[];
  /** Sentences on which of the posts are in no window. */
  windows: string[];
  /** Sentences on what the data itself lacks. */
  coverage: string[];
}

/** Undefined where no model has answered. */
export function nameModels({ grouping, scorer, isAdapted }: ReportSource, question: string): string | undefined {
  const { models } = grouping.filtered.table.labels(question);
  if (models.length === 0) return undefined;
  const isMultilingual = models.some(({ model }) => model === 'multilingual');
  const ofSentiment = isMultilingual ? `${scorer}, and the multilingual model outside English` : scorer;
  const names = question === SENTIMENT.id ? ofSentiment : [...new Set(models.map(describeModel))].join(', ');
  return `${names}${isAdapted ? ', adapted to this project' : ''}`;
}

export const sentencesIn = (candidates: (string | false | undefined)[]): string[] =>
  candidates.filter((candidate) => typeof candidate === 'string');

function describeLeftOut(chart: ChartFigures): string[] {
  return sentencesIn([
    chart.outside > 0 &&
      `The windows cover ${describePeriod(chart, chart.span)}, which leaves out ${counted(chart.outside, 'scored post')}.`,
    chart.skipped > 0 && describeSkipped(chart.skipped),
    chart.undatedPosts > 0 && `The windows leave out ${counted(chart.undatedPosts, 'post')} with no time.`,
  ]);
}

/** Without `chart`, nothing is said of windows. */
export function scopeNotesOf(
  source: ReportSource,
  view: Filter & { zone: string },
  headline: HeadlineFigures,
  chart?: ChartFigures,
): ScopeNotes {
  const { tally, measure, origins, checked } = headline;
  const models = nameModels(source, view.question);
  const isFinal = isFinished(tally);
  return {
    title: `${source.name}${describeFilter(view)}${isFinal ? '' : ' (provisional)'}`,
    posts: `${measure.question.title} of ${counted(tally.answered, 'scored post')}${describeFilter(view)}.`,
    warnings: sentencesIn([
      ...source.limits.map((limit) => `Note: ${limit}.`),
      !isFinal && `Provisional: scoring had not finished for ${counted(tally.waiting + tally.provisional, 'post')}.`,
    ]),
    labels: sentencesIn([
      models ? `Model: ${models}.` : 'The labels are those that people gave.',
      describeLabelOrigins(origins, tally.answered),
      models && measure.question.caveat,
    ]),
    corrected: checked > 0 ? [describeCorrectedShares(measure.question, headline)] : [],
    windows: chart ? describeLeftOut(chart) : [],
    coverage: describeCoverage(source.grouping.filtered.coverage(view.zone), view.zone),
  };
}
