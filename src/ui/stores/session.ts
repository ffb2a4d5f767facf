/** The engine's last report, and the settings that are not a project's. */
import { create } from 'zustand';
import { describeError } from '../../core/basics/errors';
import type { QuestionInfo } from '../../core/questions/question';
import {
  type BackendChoice,
  type Engine,
  type OpenResult,
  type ProjectState,
  type ReadOptions,
  startEngine,
  type WorkspaceState,
} from '../../engine/client';
import { setBusy } from './busy';
import { recall, remember } from './remembered';
import { showProjectScreen } from './screen';
import { fitView, isShownByEngine, showView, useView } from './view';

const BACKEND_CHOICES: BackendChoice[] = ['auto', 'webgpu', 'wasm'];

export type Problem = Exclude<OpenResult, { outcome: 'opened' | 'cancelled' }> & {
  /** Tries again with the user's answer. */
  retry?(answer: ReadOptions): void;
};

interface Session {
  state?: WorkspaceState;
  /** Loads that have been asked for and have not ended. */
  pending: number;
  problem?: Problem;
  /** What the last step has to say, though it worked. */
  notes: string[];
  backendChoice: BackendChoice;
}

export const useSession = create<Session>(() => ({
  pending: 0,
  notes: [],
  backendChoice: BACKEND_CHOICES.find((choice) => choice === recall('backend')) ?? 'auto',
}));

export const openProjectState = (): ProjectState | undefined => useSession.getState().state?.project;
export const useProject = (): ProjectState | undefined => useSession((session) => session.state?.project);
export const useIsReading = (): boolean => useSession(({ state }) => state?.load?.phase === 'reading');

/** The question that is being looked at. Only the screens of an open project may call this. */
export function useQuestion(): QuestionInfo {
  const id = useView(({ view }) => view.question);
  const questions = useSession(({ state }) => state?.project?.questions ?? lastQuestions);
  return questions.find((question) => question.id === id) ?? questions[0];
}

export function showProblem(message: string): void {
  useSession.setState({ problem: { outcome: 'refused', message } });
}

export const showError = (error: unknown): void => showProblem(describeError(error));

export const showNotes = (notes: string[]): void => useSession.setState({ notes });

/** A project's questions stay the same objects from report to report, so that nothing is drawn again for them. */
let lastQuestions: QuestionInfo[] = [];

function onState(state: WorkspaceState): void {
  const { project, load } = state;
  const before = useSession.getState().state;
  const isNewProject = state.opened !== before?.opened;
  if (isNewProject) void engine.setDrawn(state.opened);
  if (project) {
    if (JSON.stringify(project.questions) === JSON.stringify(lastQuestions)) project.questions = lastQuestions;
    const earlier = lastQuestions;
    lastQuestions = project.questions;
    if (isNewProject) showView(project.view);
    else fitView(project.questions, earlier);
  }
  useSession.setState({ state });
  setBusy(
    'posts',
    Boolean(load || (project && ('share' in project.job || project.stream?.live || project.save.unsaved))),
  );
  // Taking a project back from another tab leaves the screen as it is.
  if (project && isNewProject && project.id !== before?.project?.id) showProjectScreen(project);
}

/** Set by `connectEngine`, before anything is drawn. */
export let engine: Engine;

export function connectEngine(): void {
  engine = startEngine(onState, (message) => showProblem(`Moodline has stopped working: ${message}. Reload the page.`));
  void engine.setBackend(useSession.getState().backendChoice);
  useView.subscribe(({ view }, before) => {
    const project = openProjectState();
    if (project && view !== before.view && !isShownByEngine(view)) void engine.setView(project.id, view);
  });
}

export function chooseBackend(backendChoice: BackendChoice): void {
  useSession.setState({ backendChoice });
  void engine.setBackend(backendChoice);
  remember('backend', backendChoice);
}
