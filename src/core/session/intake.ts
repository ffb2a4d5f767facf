/**
 * Scores live posts into a project, in bounded memory however fast and long they come. A burst waits in a backlog, and
 * every post of it is scored. Only a flood that overfills the backlog is sampled, and then at one rate over the whole
 * time, so that busy and quiet spells keep their true weights.
 */

import { hashOfText } from '../basics/hashing';
import type { Row, Rows } from '../basics/identifiers';
import { keepRows, rowsUpTo } from '../basics/lists';
import { isoTime } from '../basics/time';
import { runJob } from '../ensemble/job';
import { withoutPreview } from '../ensemble/plan';
import { answerQuestion } from '../ensemble/question-job';
import type { Routing } from '../ensemble/routing';
import { plainSource } from '../posts/source';
import type { LiveRecord, Project } from '../project/project';
import type { Annotations } from '../questions/annotation';
import type { Encoders } from '../questions/encoders';
import { classNamed, infoOf, type Question, type QuestionInfo } from '../questions/question';
import { copyRows, emptyLike, tableOfRows } from '../table/copy';
import type { PostTable } from '../table/table';
import type { LiveCursor, LivePost, LiveRequest, Sink } from './live-source';
import { mapAnnotations } from './question-change';

export const LIVE_LIMITS = {
  /** Past `maxPosts`, the oldest go until `keptPosts` are left, but for those that a person has labelled. */
  maxPosts: 55_000,
  keptPosts: 50_000,
  backlog: 10_000,
};
/** Posts in one step: about a second of scoring. */
const STEP_POSTS = { builtIn: 512, other: 32 };
/** A larger step is a burst, whose background questions are answered once it is over. */
const BACKGROUND_POSTS = 64;
const COLUMNS = ['id', 'created_at', 'author', 'text', 'language'];
const ROLES = { id: 0, time: 1, author: 2, text: 3, language: 4 };

/** A post that is in the sample at one rate is in it at every higher rate. */
const isSampled = (id: string, rate: number): boolean =>
  rate >= 1 || Number.parseInt(hashOfText(id).slice(0, 8), 16) / 2 ** 32 < rate;

export const newLiveRecord = (request: LiveRequest): LiveRecord => ({
  request,
  sources: [],
  matched: 0,
  sampleRate: 1,
  lastRow: 0,
  deleted: 0,
  dropped: 0,
  breaks: 0,
});

export class Intake implements Sink {
  /** Why no posts are coming just now. */
  troubleMessage: string | undefined = 'Connecting…';
  private readonly waiting = new Map<string, LivePost>();
  private scoring: LivePost[] = [];
  /** The author of each post that is in the table or being scored. */
  private readonly held = new Map<string, string>();
  private readonly deletedIds = new Set<string>();
  private readonly deletedAuthors = new Set<string>();
  /** By the hash of their id and text. An account that is synced is removed and sent again, and people's labels must outlive that. */
  private readonly labelsOfDeleted = new Map<string, [QuestionInfo, Annotations][]>();
  /** The index of the source that new posts go to. */
  private readonly source: number;
  private lastCursor?: LiveCursor;
  /** The rate at which the table's posts were sampled. */
  private tableRate: number;

  private readonly failedQuestions = new WeakSet<Question>();

  constructor(
    private readonly project: Project,
    private readonly record: LiveRecord,
    private readonly onDelete: (text: string) => void,
    private readonly limits = LIVE_LIMITS,
  ) {
    const { sources, posts } = project.table;
    const last = sources.length - 1;
    // A source's rows lie together, so a stream that goes on after files were added needs a new one.
    if (record.sources.at(-1) !== last || sources[last].isRemoved)
      record.sources = [...record.sources, sources.push(plainSource(project.name, COLUMNS, ROLES)) - 1];
    this.source = sources.length - 1;
    for (const row of this.liveRows()) this.held.set(posts.id(row), posts.cell(row, ROLES.author));
    this.tableRate = record.sampleRate;
  }

  get backlog(): number {
    return this.waiting.size + this.scoring.length;
  }

  add(post: LivePost): void {
    const { waiting, record } = this;
    this.noteDeletedAuthors();
    if (waiting.has(post.id) || (this.held.has(post.id) && !this.deletedIds.has(post.id))) return;
    waiting.set(post.id, post);
    if (waiting.size > this.limits.backlog) {
      record.sampleRate /= 2;
      for (const id of waiting.keys()) this.passOverUnlessSampled(id);
    } else this.passOverUnlessSampled(post.id);
  }

  private passOverUnlessSampled(id: string): void {
    if (isSampled(id, this.record.sampleRate)) return;
    this.waiting.delete(id);
    this.record.matched++;
  }

  remove(what: { id: string } | { author: string }): void {
    if ('author' in what) this.deletedAuthors.add(what.author);
    else {
      this.waiting.delete(what.id);
      if (this.held.has(what.id)) this.deletedIds.add(what.id);
    }
  }

  /** One pass serves all the accounts that were removed in a row. */
  private noteDeletedAuthors(): void {
    const { deletedAuthors, waiting } = this;
    if (deletedAuthors.size === 0) return;
    for (const [id, author] of this.held) if (deletedAuthors.has(author)) this.deletedIds.add(id);
    for (const { id, author } of waiting.values()) if (deletedAuthors.has(author)) waiting.delete(id);
    deletedAuthors.clear();
  }

  trouble(message: string | undefined): void {
    this.troubleMessage = message;
  }

  gap(): void {
    this.record.breaks++;
  }

  cursor(cursor: LiveCursor): void {
    this.lastCursor = cursor;
  }

  /** Scores the oldest part of the backlog. Posts join the table with their final labels. */
  async step(routing: Routing, encoders: Encoders, signal: AbortSignal): Promise<void> {
    const isOther = routing.stages.some(({ model }) => model === 'other');
    this.take(isOther ? STEP_POSTS.other : STEP_POSTS.builtIn);
    // The saved cursor must not pass a post that a reload would lose.
    const cursor = this.waiting.size === 0 ? this.lastCursor : undefined;
    if (this.scoring.length > 0) {
      const batch = this.batch();
      await runJob(batch, withoutPreview(routing.stages), routing, { block: 128, signal });
      await this.answerQuestions(batch, encoders, signal);
      signal.throwIfAborted();
      this.join(batch);
    }
    this.record.cursor = cursor ?? this.record.cursor;
  }

  /** For when the stream stops: the backlog joins the table unscored, and the project's job takes it from there. */
  finish(): void {
    this.join(this.batch());
    this.tidy();
    this.take(Infinity);
    this.join(this.batch());
    this.record.cursor = this.lastCursor ?? this.record.cursor;
  }

  /** The project may be asked a question, or redefine one, meanwhile. One that fails is left to the project's own job. */
  private async answerQuestions(batch: PostTable, encoders: Encoders, signal: AbortSignal): Promise<void> {
    const done = new Set<Question>();
    const next = (): Question | undefined =>
      this.project.table.asked.find(({ question }) => question.model && !done.has(question))?.question;
    for (let question = next(); question; question = next()) {
      done.add(question);
      if (!batch.questions.includes(question)) batch.define(question);
      const isBehind = this.waiting.size > 0 || batch.size > BACKGROUND_POSTS;
      if (this.failedQuestions.has(question) || (question.isBackground && isBehind)) continue;
      try {
        await answerQuestion(batch, question.id, { encoders, signal });
      } catch {
        signal.throwIfAborted();
        this.failedQuestions.add(question);
      }
    }
  }

  private take(max: number): void {
    this.noteDeletedAuthors();
    for (const post of this.waiting.values()) {
      if (this.scoring.length >= max) return;
      // An edited post waits until its earlier text has left the table.
      if (this.deletedIds.has(post.id)) continue;
      this.waiting.delete(post.id);
      this.held.set(post.id, post.author);
      this.scoring.push(post);
    }
  }

  private batch(): PostTable {
    const batch = emptyLike(this.project.table);
    batch.append(
      batch.sources[this.source],
      this.scoring.map(({ id, time, author, text, language }, at) => ({
        row: this.record.lastRow + at + 1,
        cells: [id, isoTime(time), author, text, language],
        text,
        id,
        time,
        notes: 0,
      })),
    );
    for (const [row, { id, text }] of this.labelsOfDeleted.size > 0 ? this.scoring.entries() : [])
      for (const [earlier, annotations] of this.labelsOfDeleted.get(hashOfText(id + text)) ?? []) {
        // The question may have been removed since, or its codes merged.
        const labels = batch.asked.find(({ question }) => question.id === earlier.id);
        if (!labels) continue;
        const classMap = earlier.codes?.map(({ name }) => classNamed(labels.question, name));
        labels.setAnnotations(row, mapAnnotations(annotations, earlier, labels.question, classMap));
      }
    return batch;
  }

  private join(batch: PostTable): void {
    const { table } = this.project;
    copyRows(batch, rowsUpTo(batch.size), table);
    table.sources[this.source].rows += batch.size;
    this.record.lastRow += batch.size;
    this.record.matched += batch.size;
    // The rate may have fallen while these posts were being scored.
    if (this.scoring.some(({ id }) => !isSampled(id, this.record.sampleRate))) this.tableRate = 1;
    this.scoring = [];
  }

  private liveRows(): Rows {
    const { posts } = this.project.table;
    return keepRows(rowsUpTo(posts.size), (row) => this.record.sources.includes(posts.sourceIndex(row)));
  }

  /** Takes out the posts that are deleted, too old, or no longer in the sample. This replaces the project's table. */
  tidy(): void {
    const { record, deletedIds, limits } = this;
    const { table } = this.project;
    this.noteDeletedAuthors();
    const isFull = this.held.size - this.scoring.length > limits.maxPosts;
    if (deletedIds.size === 0 && !isFull && this.tableRate === record.sampleRate) return;
    const liveRows = this.liveRows();
    const firstKept = isFull ? liveRows[liveRows.length - limits.keptPosts] : 0;
    const leaving = new Set(keepRows(liveRows, (row) => this.leaves(row, row < firstKept)));
    if (leaving.size > 0)
      this.project.table = tableOfRows(
        table,
        keepRows(rowsUpTo(table.size), (row) => !leaving.has(row)),
      );
    for (const row of leaving) {
      this.held.delete(table.posts.id(row));
      table.posts.source(row).rows--;
    }
    deletedIds.clear();
    this.tableRate = record.sampleRate;
  }

  /** Whether a post is to go, which is then counted. A labelled post goes only if its author deletes it. */
  private leaves(row: Row, isOld: boolean): boolean {
    const { table } = this.project;
    const id = table.posts.id(row);
    const isLabelled = table.asked.some((labels) => labels.annotations(row).length > 0);
    if (this.deletedIds.has(id)) {
      this.onDelete(table.text(row));
      this.record.deleted++;
      const annotations = table.asked.map((labels): [QuestionInfo, Annotations] => [
        infoOf(labels.question),
        labels.annotations(row),
      ]);
      if (isLabelled) this.labelsOfDeleted.set(hashOfText(id + table.text(row)), annotations);
      return true;
    }
    if (isLabelled) return false;
    if (!isSampled(id, this.record.sampleRate)) return true;
    if (isOld) this.record.dropped++;
    return isOld;
  }
}
