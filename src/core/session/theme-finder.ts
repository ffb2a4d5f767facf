/** Finds a project's themes once its sentiment is done, watches added posts for new ones, and makes a person's changes. */
import type { Clock } from '../basics/clock';
import { describeError, InputError } from '../basics/errors';
import { hasWorkLeft } from '../ensemble/job';
import type { PostTable } from '../table/table';
import {
  MIN_THEME_POSTS,
  startsWithSources,
  THEME_QUESTION,
  type ThemesDefinition,
  TOO_FEW_POSTS,
  themesOf,
} from '../themes/definition';
import { editThemes, embeddedSample, type ThemeEdit } from '../themes/edit';
import { addEmergingThemes, newerRows } from '../themes/emerging';
import { findThemes, fitToSize, isTooLargeToEmbed } from '../themes/find';
import { hasDifferentPosts, type ThemeContext } from '../themes/sample';
import type { ProjectSession } from './project-session';

/** It looks at the project this long after a change, so that a run of changes is looked at once. */
const QUIET_MILLISECONDS = 300;
const TURN_MILLISECONDS = 30;
/** A live stream with more posts than this waiting needs the workers for itself. */
const CALM_BACKLOG = 100;
/** Themes that were found in fewer posts than this are a first guess, and are found again once there are three times as many. */
const FIRST_GUESS = { files: 160, live: 1000, growth: 3 };
/** A live stream is searched again once the posts to search have grown by this factor. */
const LIVE_GROWTH = 1.3;

/** `unavailable` is a model that cannot be fetched just now, which is no fault. */
export type ThemeStatus =
  { phase: 'waiting' | 'finding' | 'too few' | 'unavailable' | 'found' } | { phase: 'failed'; error: string };

export interface ThemeHost {
  clock: Clock;
  /** Resolves to whether the sentence encoder's files are at hand. */
  fetchModel(): Promise<boolean>;
  onChange(): void;
}

function describeEdit(edit: ThemeEdit): string {
  if (!('theme' in edit)) return `asking for ${edit.kind} themes`;
  const verbs = {
    rename: 'renaming',
    hide: 'hiding',
    show: 'showing',
    split: 'splitting',
    merge: 'merging',
    acknowledge: 'keeping',
  };
  return `${verbs[edit.kind]} the theme “${edit.theme}”`;
}

export class ThemeFinder {
  private outcome: ThemeStatus = { phase: 'waiting' };
  private readonly stopping = new AbortController();
  private isWatching = false;
  /** The `version` that was last looked at. */
  private reviewed?: string;
  /** How many posts the last search that found nothing had. */
  private searchedInVain = 0;
  private lastTurn = 0;

  readonly context: ThemeContext = {
    embed: (texts) => this.session.encoders.embed(texts),
    pause: async () => {
      const { clock } = this.host;
      if (clock.now() - this.lastTurn >= TURN_MILLISECONDS) {
        await clock.pause(0, this.stopping.signal);
        this.lastTurn = clock.now();
      }
      this.stopping.signal.throwIfAborted();
    },
  };

  constructor(
    private readonly session: ProjectSession,
    private readonly host: ThemeHost,
  ) {}

  get status(): ThemeStatus {
    return themesOf(this.table) ? { phase: 'found' } : this.outcome;
  }

  /** Call it after any change to the session. It returns at once, and does what is due when the session is idle. */
  watch(): void {
    if (this.isWatching || this.reviewed === this.version) return;
    this.isWatching = true;
    void this.reviewWhenIdle().finally(() => {
      this.isWatching = false;
    });
  }

  /** For when the model may have become available. */
  retry(): void {
    this.reviewed = undefined;
    this.searchedInVain = 0;
    if (this.session.state.answering[THEME_QUESTION]) this.session.ask(THEME_QUESTION);
    this.watch();
  }

  stop(): void {
    this.stopping.abort();
  }

  /** Finds themes at once, in the posts that count in figures. Any that there are go, with people's labels for them. */
  async findAgain(): Promise<void> {
    const { session } = this;
    if (!themesOf(this.table)) return this.reportFailure(() => this.findFirst());
    const rows = session.filtered.matchingRows({ question: THEME_QUESTION, search: '', where: [] });
    const definition = await findThemes(this.table, this.context, { rows });
    if (!definition) throw new InputError(TOO_FEW_POSTS);
    await session.edit(() => {
      const classMap = themesOf(this.table)?.themes.map(() => -1);
      return {
        title: 'finding the themes again',
        changes: [{ kind: 'question', id: THEME_QUESTION, definition, classMap }],
      };
    });
  }

  /** The long work is done before the edit takes its turn, so that labelling never waits for it. */
  async edit(edit: ThemeEdit): Promise<void> {
    for (let isMade = false; !isMade; ) {
      const before = themesOf(this.table);
      if (!before) throw new InputError('There are no themes yet.');
      const { definition, classMap } = await editThemes(before, edit, this.table, this.context);
      await this.session.edit(() => {
        isMade = themesOf(this.table) === before;
        const change = {
          kind: 'question',
          id: THEME_QUESTION,
          definition: { ...definition, isEdited: true },
          classMap,
        } as const;
        return isMade ? { title: describeEdit(edit), changes: [change] } : undefined;
      });
    }
  }

  private get table(): PostTable {
    return this.session.project.table;
  }

  /**
   * More posts have embeddings once the multilingual model has joined those that score sentiment. Undoing an edit may bring
   * back themes from before the newer posts were searched.
   */
  private get version(): string {
    return `${this.table.postsVersion} ${this.table.sentiment.models.length} ${themesOf(this.table)?.searchedUpTo}`;
  }

  private show(outcome: ThemeStatus): void {
    this.outcome = outcome;
    this.host.onChange();
  }

  private async reviewWhenIdle(): Promise<void> {
    const { session, stopping } = this;
    while (this.reviewed !== this.version) {
      await this.host.clock.pause(QUIET_MILLISECONDS, stopping.signal);
      if (stopping.signal.aborted || session.state.save.displacedBy) return;
      if (session.isBusy || (session.state.stream?.live?.backlog ?? 0) > CALM_BACKLOG) continue;
      if (hasWorkLeft(this.table)) return;
      this.reviewed = this.version;
      await this.reportFailure(() => this.review());
    }
  }

  private async reportFailure(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!this.stopping.signal.aborted) this.show({ phase: 'failed', error: describeError(error) });
    }
  }

  private async review(): Promise<void> {
    const { session, table, context } = this;
    const themes = themesOf(table);
    if (!themes) return this.isDue(table.rows.length) ? this.findFirst() : undefined;
    // A live stream that falls behind leaves its posts' themes for later.
    if (session.state.stream?.live && !session.state.answering[THEME_QUESTION]) session.ask(THEME_QUESTION);
    const isOutgrown = this.isOutgrown(themes);
    const needsDistilling = !themes.distilled && isTooLargeToEmbed(table);
    const newer = newerRows(table, themes).length;
    if (!needsDistilling && !((isOutgrown || newer >= MIN_THEME_POSTS) && this.isDue(newer))) return;
    if (!(await this.host.fetchModel())) return;
    let next = isOutgrown
      ? ((await findThemes(table, context)) ?? themes)
      : await addEmergingThemes(themes, table, context);
    if (needsDistilling && !next.distilled)
      next = await fitToSize(next, table, await embeddedSample(next, table, context), context);
    this.searchedInVain = next === themes ? newer : 0;
    if (next === themes) return;
    await session.redefine(() => {
      if (themesOf(this.table) === themes && (!isOutgrown || this.isOutgrown(themes))) return next;
      this.reviewed = undefined;
      return undefined;
    });
  }

  private isDue(posts: number): boolean {
    return !this.session.state.stream?.live || posts >= this.searchedInVain * LIVE_GROWTH;
  }

  /** Whether the themes no longer stand for the posts, and hold no work of a person's. */
  private isOutgrown({ isEdited, sampleSize, sources }: ThemesDefinition): boolean {
    const { table, live } = this.session.project;
    if (isEdited || this.session.areClassesInUse(THEME_QUESTION)) return false;
    const isFirstGuess = sampleSize < (live ? FIRST_GUESS.live : FIRST_GUESS.files);
    const newer = newerRows(table, themesOf(table) as ThemesDefinition).length;
    const hasGrown = table.rows.length >= (table.rows.length - newer) * FIRST_GUESS.growth;
    return (isFirstGuess && hasGrown) || !startsWithSources(table, sources);
  }

  private async findFirst(): Promise<void> {
    const { table, context } = this;
    if (this.outcome.phase === 'finding') return;
    this.searchedInVain = table.rows.length;
    if (!(await hasDifferentPosts(table, MIN_THEME_POSTS, context))) return this.show({ phase: 'too few' });
    this.show({ phase: 'finding' });
    if (!(await this.host.fetchModel())) return this.show({ phase: 'unavailable' });
    const definition = await findThemes(table, context);
    if (!definition) return this.show({ phase: 'too few' });
    this.searchedInVain = 0;
    await this.session.redefine(() => (themesOf(this.table) ? undefined : definition));
    this.show({ phase: 'waiting' });
  }
}
