/** What the page can do and see. It lives in a worker, so that the page's thread only draws. */

import type { ModelSetting } from '../core/ensemble/model-setting';
import { routeModels } from '../core/ensemble/routing';
import { warmUp } from '../core/ensemble/scoring-service';
import { warmUpDecoding } from '../core/ingest/decode';
import type { View } from '../core/project/view';
import type { ReportSettings } from '../core/report/settings';
import type { Edit } from '../core/session/history';
import { Asking } from './ask/asking';
import { type BackendChoice, type BackendStatus, Backends } from './backends';
import { Inspector } from './inspector';
import { Lab } from './lab/lab';
import { Codebooks } from './labels/codebooks';
import { Labeller } from './labels/labeller';
import { LoadQueue } from './load-queue';
import { type LoadedOtherModel, Models } from './models';
import { OpenProject } from './open-project';
import type { OtherSource } from './other-model.worker';
import { Projects } from './projects';
import type { Queries } from './queries';
import { SavedQueryControls } from './saved-queries';
import { StreamControls } from './streams/stream-controls';
import { ThemeControls } from './theme-controls';
import { projectState, type WorkspaceState } from './workspace-state';

const REPORT_MILLISECONDS = 500;

export class Workspace {
  private backend?: BackendStatus;
  private listener?: (state: WorkspaceState) => unknown;
  private timer?: ReturnType<typeof setTimeout>;

  private readonly backends = new Backends((status) => {
    this.backend = status;
    this.report(false);
  });
  private readonly models = new Models(this.backends);
  private readonly loads = new LoadQueue((isUrgent) => this.report(isUrgent));
  private readonly shown = new OpenProject(this.models, (isUrgent) =>
    this.report(isUrgent && this.loads.state?.phase !== 'reading'),
  );
  readonly projects = new Projects(this.shown, this.loads, (isUrgent) => this.report(isUrgent));
  readonly streams = new StreamControls(this.shown);
  readonly themes = new ThemeControls(this.shown);
  readonly savedQueries = new SavedQueryControls(this.shown);
  readonly labeller = new Labeller(this.shown);
  readonly codebooks = new Codebooks(this.shown);
  readonly asking = new Asking(this.shown, this.backends);
  readonly inspector = new Inspector(this.shown, this.backends);
  readonly lab = new Lab(this.models, () => this.shown.current?.project);

  get queries(): Queries {
    return this.shown.drawn.queries;
  }

  setDrawn(opened: number): void {
    this.shown.setDrawn(opened);
  }

  subscribe(listener: (state: WorkspaceState) => void): void {
    this.listener = listener;
    // Every job starts with these, and they are small. The neural runtimes wait until a post needs them.
    warmUp(routeModels(this.models, this.shown.preferredModel), 'first');
    warmUpDecoding().catch(() => {});
  }

  setView(id: string, view: View): void {
    if (this.shown.current?.id === id) this.shown.current.setView(view);
  }

  /** Starts to answer a question, or tries again after a failure. */
  ask(question: string): void {
    this.shown.session.ask(question);
  }

  /** Changes with one `mergeKey` that follow each other are undone together. */
  setReport(settings: ReportSettings, mergeKey?: string): Promise<boolean> {
    return this.shown.session.edit(() => ({
      title: 'the change to the report',
      changes: [{ kind: 'report', settings }],
      mergeKey: mergeKey && `report ${mergeKey}`,
    }));
  }

  save(): Promise<boolean> {
    return this.shown.session.save();
  }

  /** Resolves to what the step was, if there was one. */
  async undo(): Promise<Partial<Pick<Edit, 'title' | 'queued'>>> {
    const { title, queued } = (await this.shown.session.undo()) ?? {};
    return { title, queued };
  }

  async redo(): Promise<Partial<Pick<Edit, 'title' | 'queued'>>> {
    const { title, queued } = (await this.shown.session.redo()) ?? {};
    return { title, queued };
  }

  /** Stops the reading of a file, or else the scoring. */
  cancel(): void {
    if (!this.loads.cancel()) this.shown.current?.cancelScoring();
  }

  resume(sample?: number): Promise<void> {
    return this.shown.session.resumeScoring(sample);
  }

  scoreOtherLanguages(): Promise<void> {
    return this.shown.session.scoreOtherLanguages();
  }

  setBackend(choice: BackendChoice): void {
    this.backends.choose(choice);
  }

  loadOther(source: OtherSource): Promise<LoadedOtherModel> {
    return this.models.loadOther(source);
  }

  /** For the open project, and for new ones. */
  async setModel(setting: ModelSetting): Promise<void> {
    await this.shown.current?.setModel(setting);
    this.shown.preferredModel = setting;
    this.models.releaseOthers(setting.other?.hash);
    await this.report(true);
  }

  private state(): WorkspaceState {
    const { opened, current, preferredModel } = this.shown;
    const project = current && projectState(current);
    return {
      opened,
      project,
      themes: this.shown.themes?.status,
      load: this.loads.state,
      preferredModel,
      backend: this.backend,
    };
  }

  /** If it is urgent, it resolves once the page has it. */
  private async report(isUrgent: boolean): Promise<void> {
    const send = (): unknown => {
      clearTimeout(this.timer);
      this.timer = undefined;
      return this.listener?.(this.state());
    };
    if (isUrgent) await send();
    else this.timer ??= setTimeout(send, REPORT_MILLISECONDS + (this.shown.current?.project.table.size ?? 0) / 1000);
  }
}
