/** What the page is told after each change. It holds totals and settings, never rows. */

import { memoize } from '../core/basics/memoize';
import { savedQueriesOf } from '../core/definitions/saved-queries';
import type { ModelSetting } from '../core/ensemble/model-setting';
import { passedOverRows } from '../core/ensemble/other-languages';
import type { Adaptation } from '../core/learn/adaptation';
import { coverageNotes } from '../core/project/coverage-notes';
import type { Project } from '../core/project/project';
import type { QueryFields } from '../core/query/fields';
import type { SavedQuery } from '../core/query/saved-query';
import type { ModelVersion } from '../core/questions/answers';
import { infoOf, type QuestionInfo } from '../core/questions/question';
import type { Alert } from '../core/session/alerts';
import { adaptationOf } from '../core/session/changes';
import type { ProjectSession, SessionState } from '../core/session/project-session';
import type { ThemeStatus } from '../core/session/theme-finder';
import type { ExclusionCause } from '../core/table/exclusion';
import { queryFieldsOf } from '../core/table/search';
import { readable } from '../core/table/select';
import { isFinished, type Tally, tally } from '../core/table/tally';
import type { BackendStatus } from './backends';
import type { LoadState } from './load-queue';
import { folderBytes } from './model-files';
import { type SourcesSummary, summariseSources } from './sources-summary';

export interface AdaptationSummary extends Omit<Adaptation, 'models'> {
  /** How many learnt models there are to go back through. With none, every label is the models' own. */
  learntModels: number;
}

export interface ProjectState
  extends SessionState,
    Pick<Project, 'name' | 'view' | 'labelling' | 'model' | 'live' | 'report'> {
  id: string;
  sources: SourcesSummary;
  /** All that can be asked. */
  questions: QuestionInfo[];
  /** The ids of those that have been. */
  asked: string[];
  queryFields: QueryFields;
  savedQueries: SavedQuery[];
  /** Of sentiment, over all posts. */
  tally: Tally;
  isFinished: boolean;
  /** Set where posts are not scored for want of the multilingual model, whose size is `bytes`. */
  otherLanguages?: { posts: number; bytes: number };
  /** The models that gave the scores of sentiment. */
  scoredBy: readonly ModelVersion[];
  /** By question. */
  adaptations: Record<string, AdaptationSummary>;
  /** What a reader of any figure must know about which posts it covers. */
  coverageNotes: string[];
  /** Why posts count in no figure, with the start of any post that they are like. */
  exclusions: (ExclusionCause & { excerpt: string })[];
  alerts: Alert[];
  /** A query need be asked again only when the version of what it reads has changed. */
  versions: { posts: string; labels: string };
}

export interface WorkspaceState {
  /** Rises whenever another project is shown. */
  opened: number;
  project?: ProjectState;
  themes?: ThemeStatus;
  load?: LoadState;
  /** For new projects. */
  preferredModel: ModelSetting;
  backend?: BackendStatus;
}

const latestTally = memoize<Tally>();

const EXCERPT_CHARACTERS = 30;

function excerptOf(table: Project['table'], handle: number): string {
  const row = table.posts.rowOf(handle);
  const characters = row === undefined ? [] : [...readable(table.text(row))];
  return (
    characters.slice(0, EXCERPT_CHARACTERS).join('') +
    (row === undefined || characters.length > EXCERPT_CHARACTERS ? '…' : '')
  );
}

const latestPassedOver = memoize<number>();

function otherLanguagesOffer({ project: { table }, routing }: ProjectSession): ProjectState['otherLanguages'] {
  if (routing.stages[0].foreignModel !== 'multilingual') return undefined;
  const posts = latestPassedOver(
    [table.labelsVersion],
    () => table.countedRows.among(Uint32Array.from(passedOverRows(table))).length,
  );
  return posts > 0 ? { posts, bytes: folderBytes('multilingual') } : undefined;
}

export function projectState(session: ProjectSession): ProjectState {
  const { project, filtered } = session;
  const { name, view, labelling, model, live, table } = project;
  const counts = latestTally([table.labelsVersion], () => tally(table.sentiment, table.rows));
  const adaptations = table.questions.map(({ id }) => {
    const { models, ...adaptation } = adaptationOf(project, id);
    return [id, { ...adaptation, learntModels: models.length }];
  });
  return {
    ...session.state,
    id: session.id,
    name,
    view,
    labelling,
    model,
    live,
    report: project.report,
    sources: summariseSources(table),
    questions: table.questions.map(infoOf),
    asked: table.asked.map(({ question }) => question.id),
    queryFields: queryFieldsOf(table),
    savedQueries: savedQueriesOf(table),
    tally: counts,
    isFinished: isFinished(counts),
    otherLanguages: isFinished(counts) ? otherLanguagesOffer(session) : undefined,
    scoredBy: table.sentiment.models,
    adaptations: Object.fromEntries(adaptations),
    coverageNotes: coverageNotes(project, filtered),
    exclusions: (filtered.excluded?.causes ?? []).map((cause) => ({
      ...cause,
      excerpt: 'like' in cause ? excerptOf(table, cause.like) : '',
    })),
    alerts: session.alerts.list,
    versions: { posts: `${table.postsVersion} ${filtered.until}`, labels: `${table.labelsVersion} ${filtered.until}` },
  };
}
