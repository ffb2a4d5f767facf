/** What the page can ask and do about the open project's themes, and about the posts that are like one post. */
import { proxyMarker } from 'comlink';
import { InputError } from '../core/basics/errors';
import { counted } from '../core/basics/format';
import type { Handle, Row, Rows } from '../core/basics/identifiers';
import { keepRows, rowsUpTo } from '../core/basics/lists';
import { summariseThemes, type ThemeSummary, type ThemesSummary } from '../core/drift/theme-summary';
import { answerColumn } from '../core/table/answer-groups';
import { type Filter, readable } from '../core/table/select';
import type { PostTable } from '../core/table/table';
import { MIN_SIMILARITY, THEME_QUESTION, type Theme, themesOf } from '../core/themes/definition';
import type { ThemeEdit } from '../core/themes/edit';
import { findNeighbours, type Neighbours } from '../core/themes/neighbours';
import type { OpenProject } from './open-project';

/** A long list of neighbours shows its two ends, since the far end tells whether the limit is right. */
const SHOWN_NEIGHBOURS = { closest: 12, farthest: 6 };

const USUAL_SIMILARITY = 0.6;

export interface QuotedPost {
  handle: Handle;
  text: string;
}

export interface ThemeView extends Omit<ThemeSummary, 'typicalRows'> {
  typicalPosts: QuotedPost[];
}

export interface ThemesView extends Omit<ThemesSummary, 'themes'> {
  themes: ThemeView[];
  hidden: Theme[];
  sampleSize: number;
  isDistilled: boolean;
  /** Whether finding the themes again would lose something that a person did. */
  hasWork: boolean;
}

export interface NeighboursView extends Omit<Neighbours, 'ranked'> {
  closest: (QuotedPost & { similarity: number })[];
  farthest: NeighboursView['closest'];
  minSimilarity: number;
  /** How many different texts are alike enough, and how many posts that makes with their copies. */
  texts: number;
  posts: number;
}

const quoted = (table: PostTable, row: Row): QuotedPost => ({
  handle: table.posts.handle(row),
  text: readable(table.text(row)),
});

function firstLimit(ranked: Neighbours['ranked']): number {
  const last = ranked[SHOWN_NEIGHBOURS.closest - 1]?.similarity ?? MIN_SIMILARITY;
  return Math.min(USUAL_SIMILARITY, Math.floor(last * 20) / 20);
}

export class ThemeControls {
  readonly [proxyMarker] = true;
  private search?: { handle: Handle; table: PostTable; neighbours: Promise<Neighbours> };

  constructor(private readonly shown: OpenProject) {}

  /** A theme that the filter has chosen does not narrow the list, so that another can be chosen. */
  list(filter: Filter, withPosts: boolean): ThemesView | undefined {
    const { session } = this.shown.drawn;
    const definition = themesOf(session.project.table);
    const where = filter.where.filter(({ column }) => column !== answerColumn(THEME_QUESTION));
    const summary =
      definition && summariseThemes(session.filtered, { ...filter, where }, withPosts ? {} : { typicalCount: 0 });
    if (!summary) return undefined;
    return {
      ...summary,
      themes: summary.themes.map(({ typicalRows, ...theme }) => ({
        ...theme,
        typicalPosts: typicalRows.map((row) => quoted(session.project.table, row)),
      })),
      hidden: definition.themes.filter(({ isHidden }) => isHidden),
      sampleSize: definition.sampleSize,
      isDistilled: definition.distilled !== undefined,
      hasWork: definition.isEdited || session.project.table.labels(THEME_QUESTION).hasAnnotations,
    };
  }

  edit(edit: ThemeEdit): Promise<void> {
    return this.shown.themeFinder.edit(edit);
  }

  findAgain(): Promise<void> {
    return this.shown.themeFinder.findAgain();
  }

  retry(): void {
    if (this.shown.current) this.shown.themeFinder.retry();
  }

  /** With no `limit`, it searches anew, and chooses a limit that leaves some posts to read. */
  async neighbours(handle: Handle, limit?: number): Promise<NeighboursView> {
    if (limit === undefined) this.search = undefined;
    const { ranked, searched, total } = await this.neighboursOf(handle);
    const minSimilarity = limit ?? firstLimit(ranked);
    const alike = ranked.filter(({ similarity }) => similarity >= minSimilarity);
    const { table } = this.shown.session.project;
    const viewOf = (part: Neighbours['ranked']): NeighboursView['closest'] =>
      part.map(({ row, similarity }) => ({ ...quoted(table, row), similarity }));
    return {
      closest: viewOf(alike.slice(0, SHOWN_NEIGHBOURS.closest)),
      farthest: viewOf(alike.slice(SHOWN_NEIGHBOURS.closest).slice(-SHOWN_NEIGHBOURS.farthest)),
      minSimilarity,
      texts: alike.length,
      posts: keepRows(this.withCopies(alike), (row) => table.countedRows.counts(row)).length,
      searched,
      total,
    };
  }

  /** Takes the neighbours, and the post itself, out of every figure. */
  async exclude(like: Handle, minSimilarity: number): Promise<void> {
    const { session } = this.shown;
    const { ranked } = await this.neighboursOf(like);
    const { posts, countedRows } = session.project.table;
    const rows = this.withCopies(ranked.filter(({ similarity }) => similarity >= minSimilarity));
    const handles = Array.from(rows, (row) => posts.handle(row));
    const count = keepRows(rows, (row) => countedRows.counts(row)).length;
    await session.edit(() => {
      const exclusions = [...session.project.exclusions.filter((other) => other.like !== like), { like, handles }];
      return { title: `excluding ${counted(count, 'post')}`, changes: [{ kind: 'exclusions', exclusions }] };
    });
  }

  async include(like: Handle): Promise<void> {
    const { session } = this.shown;
    await session.edit(() => {
      const exclusions = session.project.exclusions.filter((other) => other.like !== like);
      return { title: 'taking excluded posts back', changes: [{ kind: 'exclusions', exclusions }] };
    });
  }

  /** The rows are those of the table as it is when the search ends. */
  private async neighboursOf(handle: Handle): Promise<Neighbours> {
    const { project } = this.shown.session;
    const { table, embeddings } = project;
    const row = table.posts.rowOf(handle);
    if (row === undefined) throw new InputError('That post is no longer in the project.');
    if (this.search?.handle !== handle || this.search.table !== table) {
      const { context } = this.shown.themeFinder;
      this.search = { handle, table, neighbours: findNeighbours(table, row, (text) => embeddings.has(text), context) };
    }
    const found = await this.search.neighbours;
    if (project.table === table) return found;
    const ranked = found.ranked.flatMap(({ row: before, similarity }) => {
      const now = project.table.posts.rowOf(table.posts.handle(before));
      return now === undefined ? [] : { row: now, similarity };
    });
    return { ...found, ranked };
  }

  /** With every copy and repost of each, since an advert is seldom posted the same way twice. */
  private withCopies(neighbours: Neighbours['ranked']): Rows {
    const { table, clusters } = this.shown.session.filtered.timeline;
    const rows = new Set(neighbours.map(({ row }) => row));
    const theirClusters = new Set(neighbours.map(({ row }) => clusters.ofRow[row]).filter(Boolean));
    return keepRows(
      rowsUpTo(table.size),
      (row) => rows.has(table.posts.firstCopy(row)) || theirClusters.has(clusters.ofRow[row]),
    );
  }
}
