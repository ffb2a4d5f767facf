/** The page's windows and changes, from the input to the records that are given back. */

import { InputError } from '../basics/errors';
import type { Change } from '../drift/changes';
import type { Corrector } from '../drift/corrector';
import { type Coverage, type CoverageRecord, coverageRecord } from '../drift/coverage';
import { type DriftWindow, measureWindows, type Windowing, windowsOf } from '../drift/drift';
import { FilteredView } from '../drift/filtered-view';
import {
  type ChangeRecord,
  changeRecord,
  type EstimateRecord,
  estimateRecord,
  type PlaceRecord,
  placeRecord,
  type SpikeRecord,
  spikeRecord,
  type WindowRecord,
  windowRecord,
} from '../drift/records';
import type { Series } from '../drift/series';
import type { Spike } from '../drift/spikes';
import { parseWindow } from '../drift/windows';
import type { Axis } from '../drift/wording';
import { type Audit, audit } from '../labels/audit';
import { correctorOf } from '../labels/correction';
import { type HeadlineFigures, headlineOf, type RangeBasis } from '../labels/headline';
import { MIN_CHECKED } from '../labels/share-estimator';
import type { AdaptiveModel } from '../learn/adaptive';
import type { Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import type { Filter } from '../table/select';
import type { PostTable } from '../table/table';
import { THEME_QUESTION } from '../themes/definition';
import { onlyQuestion } from './asked-questions';
import { choiceOf } from './check-options';
import { withCodebook } from './codebook';
import type { Host } from './host';
import type { DriftOptions, PostInput } from './options';
import { PostReader, type ReadTable } from './reading';
import { answerTable } from './scoring';
import { PostChoice } from './search';
import { labelledSample, takeLabels } from './take-labels';
import { withThemesIfNeeded } from './theme-question';

/** All that was found, before it is written as records or as sentences. */
export interface DriftAnalysis {
  table: PostTable;
  on: Axis;
  series: Series;
  overall: HeadlineFigures;
  size: string;
  step?: string;
  windows: DriftWindow[];
  changes: Change[];
  spikes: Spike[];
  coverage: Coverage;
  undated: number;
  unscored: number;
  skipped: number;
}

/** The fields of `moodline drift --format json`. */
export interface DriftResult {
  windows: WindowRecord[];
  changes: ChangeRecord[];
  /** Short rises in the number of posts. */
  spikes: SpikeRecord[];
  /** The headline, of all the posts that were chosen, with or without a time. */
  overall: EstimateRecord & {
    /** What the range allows for beside sampling. */
    basis: RangeBasis;
    /** With `spotCheck`, the model's own figure. */
    uncorrected?: number;
  };
  /** Many copies of one post, or many posts of one account, close together. */
  viral: { kind: 'post' | 'account'; at: PlaceRecord; posts: number; text: string }[];
  window: string;
  step: string;
  zone: string;
  /** The posts that are in no window because they have no time. */
  undated: number;
  /** The posts that are in no window because they have no label. */
  unscored: number;
  /** The posts that fall between windows, where the step is the longer, and the strays that automatic windows leave out. */
  skipped: number;
  /** What the input lacks, whichever posts were chosen. */
  coverage: CoverageRecord;
}

export const takesLabelsAlone = ({ labelColumn, spotCheck }: DriftOptions): boolean =>
  labelColumn !== undefined && !spotCheck;

/** The input, with every answer that the options need. */
export interface AnsweredInput {
  posts: ReadTable;
  view: FilteredView;
  filter: Filter;
  windowing: Windowing;
  /** What `learnFrom` taught. */
  learnt?: AdaptiveModel;
  /** Of the labelled rows, with `spotCheck`. */
  audit?: Audit;
}

/** `check` may refuse the table before the long work. */
export async function answerForDrift(
  givenHost: Host,
  input: PostInput,
  options: DriftOptions,
  check?: (table: PostTable) => void,
): Promise<AnsweredInput> {
  const { spell } = givenHost;
  const windowing = { window: `${options.window ?? ''}`, step: `${options.step ?? ''}`, zone: options.tz ?? 'UTC' };
  // Mistakes are refused before the long work. A bare number is a count of posts, which only the input can allow.
  for (const name of ['window', 'step'] as const)
    if (!/^(?:[1-9]\d*)?$/.test(windowing[name])) parseWindow(windowing[name], name);
  const host = await withCodebook(givenHost, options, options.spotCheck);
  const asked = onlyQuestion(host, options);
  const measuredClassOf = ({ classes }: Question): number | undefined =>
    options.share === undefined ? undefined : classes.indexOf(choiceOf(spell('share'), options.share, classes));
  // The names of themes are known only once they are found.
  if (asked.id !== THEME_QUESTION) measuredClassOf(asked);
  const usesLabelColumn = takesLabelsAlone(options);

  const reader = new PostReader(host, input, options);
  const posts = await reader.table({ needsTimes: true, needsNoText: usesLabelColumn });
  const { table } = posts;
  check?.(table);
  const question = await withThemesIfNeeded(host, posts, asked, options);
  const measuredClass = measuredClassOf(question);
  if (question.id !== SENTIMENT.id) table.define(question);
  const choice = new PostChoice(host, posts, options);
  const filter: Filter = { question: question.id, measuredClass, ...choice.filter };
  let corrector: Corrector | undefined;
  const view = new FilteredView({ table }, { checkedPosts: () => 0, corrector: () => corrector });
  // This refuses a window that does not fit the input. Pictures may yet give their posts times.
  if (choice.dependsOnNoModel) windowsOf(view.series(filter), windowing);
  const { spotCheck } = options;
  if (usesLabelColumn || (spotCheck && !table.labels(question.id).hasAnnotations))
    takeLabels(host, table, options, question);
  const learnt = usesLabelColumn
    ? undefined
    : await answerTable(host, posts, question, options, { inputSize: reader.size, readsLabels: spotCheck });
  const sample = spotCheck ? labelledSample(table, question, options) : [];
  corrector = correctorOf(table, question.id, sample);
  if (spotCheck && !corrector)
    throw new InputError(`${spell('spotCheck')} needs at least ${MIN_CHECKED} rows with both a label and a score.`);
  await choice.answer(question.id);
  return { posts, view, filter, windowing, learnt, audit: audit(table, question.id, sample, learnt) };
}

export async function analyseDrift(host: Host, input: PostInput, options: DriftOptions): Promise<DriftAnalysis> {
  const { spell } = host;
  const { view, filter: chosen, windowing } = await answerForDrift(host, input, options);
  const { table } = view;
  const { question } = table.labels(chosen.question);
  // A program that reads the figures must get the same class from every file, not the commonest.
  const filter = question.net ? chosen : { ...chosen, measuredClass: chosen.measuredClass ?? 0 };
  const series = view.series(filter, options.textScores);
  const { size, step, periods, skipped: betweenWindows, outside: strays } = windowsOf(series, windowing);
  const rows = view.rows(filter);
  const placed = view.timeline.inOrder(rows).length;
  const undated = rows.length - placed;
  const unscored = placed - series.rows.length;
  if (undated > 0) options.onWarning?.(`rows with no time are in no window (${undated}).`);
  const unanswered = question.noAnswerReason
    ? `have no answer, as for "${question.noAnswerReason}",`
    : 'are not scored';
  if (unscored > 0)
    options.onWarning?.(
      `rows that ${takesLabelsAlone(options) ? 'have no label, or one such as "n/a" or "irrelevant",' : unanswered} are in no window (${unscored}).`,
    );
  if (betweenWindows > 0)
    options.onWarning?.(`the step is longer than the window, so some rows are in no window (${betweenWindows}).`);
  if (strays > 0)
    options.onWarning?.(
      `rows dated far from the rest are in no window (${strays}); choose a ${spell('window')} to include them.`,
    );
  return {
    table,
    on: { axis: series.axis, zone: windowing.zone },
    series,
    overall: headlineOf(view, filter),
    size,
    step,
    windows: measureWindows(series, periods),
    changes: view.changes(filter),
    spikes: view.spikes(filter),
    coverage: view.coverage(windowing.zone),
    undated,
    unscored,
    skipped: betweenWindows + strays,
  };
}

export function driftResultOf(analysis: DriftAnalysis): DriftResult {
  const { table, on, series, overall, size, step = size, undated, unscored, skipped } = analysis;
  return {
    windows: analysis.windows.map((window) => windowRecord(on, series.measure, window)),
    changes: analysis.changes.map((change) => changeRecord(on, change)),
    spikes: analysis.spikes.map((spike) => spikeRecord(on, spike)),
    overall: {
      ...estimateRecord(overall.estimate),
      basis: overall.basis,
      ...(overall.uncorrected !== undefined && { uncorrected: +overall.uncorrected.toFixed(6) }),
    },
    viral: series.bursts.map(({ kind, at, posts, row }) => ({
      kind,
      at: placeRecord(on, at),
      posts,
      text: table.text(row),
    })),
    window: size,
    step,
    zone: on.zone,
    undated,
    unscored,
    skipped,
    coverage: coverageRecord(analysis.coverage, on.zone),
  };
}
