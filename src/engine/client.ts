/** The page's only door to the engine. */
import { proxy, type Remote, wrap } from 'comlink';
import { watchWorker } from './spawn';
import type { Workspace } from './workspace';
import type { WorkspaceState } from './workspace-state';

export { proxy as callback } from 'comlink';
export type { WindowFigures } from '../core/drift/chart';
export type { DriftWindow } from '../core/drift/drift';
export type { Group, Groups } from '../core/drift/grouping';
export type { Influence } from '../core/ensemble/influence';
export type { ModelSetting, OtherModelSetting } from '../core/ensemble/model-setting';
export type { ModelChoice } from '../core/ensemble/plan';
export type { ExportFormat } from '../core/export/export';
export type { ClassNames } from '../core/lab/dataset';
export type { LabProgress } from '../core/lab/experiment';
export type { SplitSettings } from '../core/lab/folds';
export type { LabView, LeaderboardSetup, LeaderboardSummary } from '../core/lab/history';
export type { RankedTerm, TreeNode } from '../core/lab/insight';
export type { LeaderboardEntry, TestedPost } from '../core/lab/leaderboard';
export type { LearningPoint } from '../core/lab/learning-curve';
export type { HeadlineFigures } from '../core/labels/headline';
export type { Retraining } from '../core/learn/adaptation';
export type { LabelMap } from '../core/models/label-map';
export type { Rereading } from '../core/project/reread';
export type { ReportContent } from '../core/report/content';
export type { ScopeNotes } from '../core/report/scope';
export type { Alert } from '../core/session/alerts';
export type { LiveRequest } from '../core/session/live-source';
export type { SaveState } from '../core/session/saver';
export type { Replay, StreamState } from '../core/session/stream';
export type { ThemeStatus } from '../core/session/theme-finder';
export type { ClassFilter, Condition, Filter, Selection } from '../core/table/select';
export type { ThemeEdit } from '../core/themes/edit';
export type { Offence } from './ask/offence-check';
export type { QuestionFigures, TargetComparison } from './ask/question-queries';
export type { BackendChoice, BackendStatus } from './backends';
export type { Drift, WhyView } from './drift-queries';
export type { FileKind, GivenFile } from './given-files';
export type { LabelQuestion } from './lab/lab';
export type { SavedModel } from './lab/saved-models';
export type { CodebookView } from './labels/codebooks';
export type { ColumnValueView, QueuedPost, SpotCheck } from './labels/label-queries';
export type { OpenResult } from './load-queue';
export type { LoadedOtherModel } from './models';
export type { OtherSource } from './other-model.worker';
export type { PostView } from './post-view';
export type { PostRecord, SourceView } from './queries';
export type { TopList } from './reach-queries';
export type { ProjectSummary } from './storage/database';
export type { NeighboursView, ThemesView, ThemeView } from './theme-controls';
export type { ProjectState, WorkspaceState } from './workspace-state';
export type Engine = Remote<Workspace>;

/** `onCrash` hears why the engine failed. Once its worker is dead, it hears that again at every call. */
export function startEngine(onState: (state: WorkspaceState) => void, onCrash: (message: string) => void): Engine {
  const worker = new Worker(new URL('./workspace.worker.ts', import.meta.url), { type: 'module' });
  watchWorker(worker, ({ message }, isDead) => {
    // The calls stay unanswered, so the page keeps its note of each label and gives it again after a reload.
    if (isDead) worker.postMessage = () => onCrash(message);
    onCrash(message);
  });
  const engine = wrap<Workspace>(worker);
  void engine.subscribe(proxy(onState));
  return engine;
}

export type { Period } from '../core/basics/time';
export type { ReadOptions } from '../core/posts/source';
export type { Tally } from '../core/table/tally';
