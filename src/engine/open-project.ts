/** The project that this tab shows, if there is one. */

import { SYSTEM_CLOCK } from '../core/basics/clock';
import { InputError } from '../core/basics/errors';
import type { ModelSetting } from '../core/ensemble/model-setting';
import { newProject, type Project } from '../core/project/project';
import { FIRST_VIEW } from '../core/project/view';
import { ProjectSession } from '../core/session/project-session';
import type { StoredState } from '../core/session/project-store';
import { ThemeFinder } from '../core/session/theme-finder';
import { THEME_MODEL_FOLDER } from '../core/themes/definition';
import { canFetchModel } from './model-files';
import type { Models } from './models';
import { Queries } from './queries';
import { newId, saveUpdate } from './storage/database';
import { LIVE_SOURCES } from './streams/live-sources';

export class OpenProject {
  current?: ProjectSession;
  /** Rises whenever another project is shown. */
  opened = 0;
  /** For new projects: the last that the user chose in this tab. Opening a project does not change it. */
  preferredModel: ModelSetting = { choice: 'ensemble' };
  /** The project that the page draws, and its queries. It lags behind `current` until the page has heard of the change. */
  drawn: { session: ProjectSession; queries: Queries };
  /** Of `current`. */
  themes?: ThemeFinder;
  /** By `opened`: those that the page has yet to hear of. */
  private readonly undrawn = new Map<number, ProjectSession | undefined>();

  constructor(
    private readonly models: Models,
    private readonly onChange: (isUrgent: boolean) => void,
  ) {
    this.drawn = this.withQueries(undefined);
  }

  get session(): ProjectSession {
    if (!this.current) throw new InputError('No project is open.');
    return this.current;
  }

  get themeFinder(): ThemeFinder {
    if (!this.themes) throw new InputError('No project is open.');
    return this.themes;
  }

  blankProject(name: string): Project {
    const zone = this.current?.project.view.zone ?? FIRST_VIEW.zone;
    return newProject(name, { model: this.preferredModel, view: { ...FIRST_VIEW, zone } });
  }

  newSession(project: Project, id = newId(), stored?: StoredState): ProjectSession {
    const { models: workers } = this;
    const onChange = (isUrgent: boolean): void => {
      this.themes?.watch();
      this.onChange(isUrgent);
    };
    const host = { workers, store: { save: saveUpdate }, liveSources: LIVE_SOURCES, clock: SYSTEM_CLOCK, onChange };
    return new ProjectSession(id, project, host, stored);
  }

  /** Shows the session at once, and resolves when the one before has been closed and saved. */
  async show(session: ProjectSession | undefined): Promise<void> {
    const before = this.current;
    this.current = session;
    this.themes?.stop();
    this.themes =
      session &&
      new ThemeFinder(session, {
        clock: SYSTEM_CLOCK,
        fetchModel: () => canFetchModel(THEME_MODEL_FOLDER),
        onChange: () => this.onChange(true),
      });
    this.themes?.watch();
    this.undrawn.set(++this.opened, session);
    if (session) void this.models.settle();
    await before?.close();
  }

  /**
   * The page says this ahead of its first query about a project. Earlier queries name the questions of the project before,
   * and would add those to this one.
   */
  setDrawn(opened: number): void {
    if (this.undrawn.has(opened)) this.drawn = this.withQueries(this.undrawn.get(opened));
    for (const earlier of this.undrawn.keys()) if (earlier <= opened) this.undrawn.delete(earlier);
  }

  /** With no project open, a query finds no posts. */
  private withQueries(session = this.newSession(newProject(''))): OpenProject['drawn'] {
    return { session, queries: new Queries(session) };
  }
}
