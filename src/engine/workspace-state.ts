/** What the page is told after each change. It holds totals and settings, never rows. */
import { memoize } from '../core/basics/memoize';
import type { ModelSetting } from '../core/ensemble/model-setting';
import type { Adaptation } from '../core/learn/adaptation';
import { coverageNotes } from '../core/project/coverage-notes';
import type { Project } from '../core/project/project';
import type { ModelVersion } from '../core/questions/answers';
import { infoOf, type QuestionInfo } from '../core/questions/question';
import type { Alert } from '../core/session/alerts';
import { adaptationOf } from '../core/session/changes';
import type { ProjectSession, SessionState } from '../core/session/project-session';
import { isFinished, type Tally, tally } from '../core/table/tally';
import type { BackendStatus } from './backends';
import type { LoadState } from './load-queue';
import { type SourcesSummary, summariseSources } from './sources-summary';

export interface AdaptationSummary extends Omit<Adaptation, 'models'> {
  /** How many learnt models there are to go back through. With none, every label is the models' own. */
  learntModels: number;
}

export interface ProjectState extends SessionState, Pick<Project, 'name' | 'view' | 'labelling' | 'model' | 'live'> {
  id: string;
  sources: SourcesSummary;
  /** All that can be asked. */
  questions: QuestionInfo[];
  /** The ids of those that have been. */
  asked: string[];
  /** Of sentiment, over all posts. */
  tally: Tally;
  isFinished: boolean;
  /** The models that gave the scores of sentiment. */
  scoredBy: readonly ModelVersion[];
  /** By question. */
  adaptations: Record<string, AdaptationSummary>;
  /** What a reader of any figure must know about which posts it covers. */
  coverageNotes: string[];
  alerts: Alert[];
  /** A query need be asked again only when the version of what it reads has changed. */
  versions: { posts: string; labels: string };
}

export interface WorkspaceState {
  /** Rises whenever another project is shown. */
  opened: number;
  project?: ProjectState;
  load?: LoadState;
  /** For new projects. */
  preferredModel: ModelSetting;
  backend?: BackendStatus;
}

const latestTally = memoize<Tally>();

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
    sources: summariseSources(table),
    questions: table.questions.map(infoOf),
    asked: table.asked.map(({ question }) => question.id),
    tally: counts,
    isFinished: isFinished(counts),
    scoredBy: table.sentiment.models,
    adaptations: Object.fromEntries(adaptations),
    coverageNotes: coverageNotes(project, filtered),
    alerts: session.alerts.list,
    versions: { posts: `${table.postsVersion} ${filtered.until}`, labels: `${table.labelsVersion} ${filtered.until}` },
  };
}
