/** The lab's results as the engine last gave them, and the actions that change them. */
import { create } from 'zustand';
import { loadOnce } from '../../core/basics/memoize';
import type { BuiltInModelId } from '../../core/ensemble/members';
import type { Recipe } from '../../core/lab/recipe';
import type { GivenFile, LabelQuestion, LabView, LeaderboardSetup, LearningPoint } from '../../engine/client';
import { bundledFile } from '../choose-files';
import { engine, showError, useSession } from '../stores/session';
import { type ProgressListener, runLabTask, useLabTasks } from './tasks';
import { useLabWork } from './work';

export const SAMPLE_NAME = 'sample-school-posts';
const QUICK_MODELS: BuiltInModelId[] = ['lexicon', 'first'];
export const SHIPPED_MODELS: BuiltInModelId[] = [...QUICK_MODELS, 'cnn-lstm', 'bert', 'last'];
/** With no more test posts than this, the neural models take only seconds. */
const SMALL_TEST_SIZE = 300;

export type ShownLeaderboard = NonNullable<LabView['leaderboard']>;

interface LabResults extends LabView {
  question?: LabelQuestion;
  /** Lesson 1's results, by their number of examples. */
  learningPoints: Record<number, (LearningPoint & { modelId: string }) | undefined>;
}

export const useLab = create<LabResults>(() => ({ history: [], hasUnsavedModels: false, learningPoints: {} }));

const refresh = async (): Promise<void> => useLab.setState(await engine.lab.view());
export const sampleFile = (): Promise<GivenFile[]> => bundledFile(`${SAMPLE_NAME}.csv`);

/** The last problem goes away when the user tries something new. */
function runForUser<T>(activity: string, work: (onProgress: ProgressListener) => Promise<T>): Promise<T | undefined> {
  useSession.setState({ problem: undefined });
  return runLabTask('foreground', activity, work);
}

/** Each model shows on the leaderboard as soon as it is tested. */
export async function testShippedModels(ids: BuiltInModelId[]): Promise<void> {
  const stop = useLabTasks.subscribe((now, before) => {
    if (now.background?.activity !== before.background?.activity) void refresh();
  });
  await runLabTask('background', 'Testing', (onProgress) => engine.lab.testShipped(ids, onProgress)).finally(stop);
}

/** Resolves to false if it is cancelled, or if `open` gives a question for the user. */
async function changeLeaderboard(open: () => Promise<LabelQuestion | undefined>): Promise<boolean> {
  const isOpened = await runForUser('Reading', async () => {
    const question = await open();
    useLab.setState({ ...(await engine.lab.view()), question });
    return !question;
  });
  const { leaderboard } = useLab.getState();
  if (!isOpened || !leaderboard) return false;
  useLabTasks.setState({ losses: [] });
  testShippedModels(leaderboard.testSize <= SMALL_TEST_SIZE ? SHIPPED_MODELS : QUICK_MODELS).catch(showError);
  return true;
}

const openSampleIfEmpty = async (): Promise<LabelQuestion | undefined> =>
  (await engine.lab.view()).leaderboard ? undefined : engine.lab.openFiles(await sampleFile());

/** Shows the leaderboard that was open last, or else the sample's. */
export const startLab = loadOnce(() => changeLeaderboard(openSampleIfEmpty));

export const openLabFiles = (files: GivenFile[]): Promise<boolean> =>
  changeLeaderboard(() => engine.lab.openFiles(files));
export const openLabSample = (): Promise<boolean> =>
  changeLeaderboard(async () => engine.lab.openFiles(await sampleFile()));
export const openLabProject = (): Promise<boolean> => changeLeaderboard(() => engine.lab.openProject());

export const answerLabelQuestion = (labelSource: string): Promise<boolean> =>
  changeLeaderboard(() => engine.lab.chooseLabels(labelSource).then(() => undefined));

export const openLeaderboard = (setup: LeaderboardSetup): Promise<boolean> =>
  changeLeaderboard(() => engine.lab.openLeaderboard(setup).then(() => undefined));

export const deleteLeaderboard = (setup: LeaderboardSetup): Promise<boolean> =>
  changeLeaderboard(() => engine.lab.deleteLeaderboard(setup).then(openSampleIfEmpty));

export async function trainRecipe(recipe: Recipe): Promise<void> {
  useLabTasks.setState({ losses: [] });
  await runForUser('Training', async (onProgress) => {
    const chosenModel = await engine.lab.train(recipe, onProgress);
    await refresh();
    useLabWork.setState({ chosenModel });
  });
}

/** Measures the sizes that Lesson 1 has tried and has no results for, as after a reload. */
export async function measureLearningCurve(): Promise<void> {
  const missing = useLabWork.getState().learningSizes.filter((size) => !useLab.getState().learningPoints[size]);
  if (missing.length === 0) return;
  await runForUser('Learning', async () => {
    const sample = await sampleFile();
    for (const size of missing) {
      const point = await engine.lab.learningPoint(sample, size);
      useLab.setState(({ learningPoints }) => ({ learningPoints: { ...learningPoints, [size]: point } }));
    }
  });
}
