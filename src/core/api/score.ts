/** Reads, scores and hands on at once, a stretch of rows at a time, in input order. */

import type { Row } from '../basics/identifiers';
import { answerQuestion } from '../ensemble/question-job';
import { type Result, resultOf } from '../export/results';
import type { FileBatch } from '../ingest/files';
import type { Encoders } from '../questions/encoders';
import type { Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { PostTable } from '../table/table';
import { NO_THEMES, TOO_FEW_POSTS } from '../themes/definition';
import { askedQuestions } from './asked-questions';
import { withCodebook } from './codebook';
import type { Host } from './host';
import type { PostInput, ScoreOptions } from './options';
import { PictureFiles, PostReader, type ReadTable } from './reading';
import { answerWithProgress, SCORING_BLOCK, type SentimentScoring, withEncoders, withScoring } from './scoring';
import { addThemes } from './theme-question';

/** Stretches start short, for a quick first result, and grow for speed. */
const FIRST_STRETCH = 8;
const STRETCH_GROWTH = 16;
const PICTURE_BLOCK = 4;
const STRETCHES_IN_FLIGHT = 3;
/** A table is let go at this size, so a repeated text is scored once in about every 200,000 posts. */
const TABLE_CHARACTERS = 25_000_000;
/** A pipe counts as live once it has been waited for this many milliseconds in all. Short waits do not count. */
const PIPE_WAIT = { total: 500, shortest: 30 };
/** An input of this size will keep more than one worker busy. */
const SHARED_INPUT = { size: 20_000, rows: 200 };

/** Takes the scored rows, in order. */
export interface ResultSink {
  /** Whether the input's other columns are needed. */
  keepsCells: boolean;
  write(table: PostTable, start: Row, end: Row): void | Promise<void>;
  /** Writes out whatever waits. More may follow. */
  flush?(): Promise<void>;
}

/** Chooses the sink, once the input's layout is known. */
export type OpenSink = (first: FileBatch) => ResultSink;

class StretchScorer {
  /** Each ends when its stretch has been written. */
  private readonly inFlight: Promise<void>[] = [];
  /** Each step waits for the one before, so the last one fails if any has failed. */
  private lastStep = Promise.resolve();
  private posts: ReadTable;
  private sink?: ResultSink;
  private isWarm = false;
  private rowsRead = 0;
  private rowsBegun = 0;
  private rowsDone = 0;

  constructor(
    private readonly host: Host,
    private readonly reader: PostReader,
    private readonly scoring: SentimentScoring,
    private readonly encoders: Encoders,
    private readonly questions: readonly Question[],
    private readonly options: ScoreOptions,
  ) {
    this.posts = this.emptyTable();
  }

  async run(openSink: OpenSink): Promise<void> {
    const { reader } = this;
    if (reader.size > SHARED_INPUT.size) this.warmUp();
    // The worker starts while the first rows are read. They wait for it, or they would start a second one.
    const started = this.isWarm ? undefined : this.scoring.start();
    let flushTimer: ReturnType<typeof setTimeout> | undefined;
    let waited = 0;
    let waitingSince: number | undefined;
    try {
      for await (const batch of reader.batches()) {
        clearTimeout(flushTimer);
        const wait = waitingSince === undefined ? 0 : performance.now() - waitingSince;
        if (wait > PIPE_WAIT.shortest) waited += wait;
        await started;
        this.sink ??= openSink(batch);
        await this.take(batch, this.sink);
        if (!batch.isOnlyFile || !reader.files[0]?.once) continue;
        // A pipe that keeps us waiting may never end, so its rows must not wait for that.
        flushTimer = setTimeout(
          () => this.enqueue(this.lastStep.then(() => this.sink?.flush?.())),
          Math.max(0, PIPE_WAIT.total - waited),
        );
        waitingSince = performance.now();
      }
    } finally {
      clearTimeout(flushTimer);
      await this.lastStep;
      await this.sink?.flush?.();
    }
  }

  private emptyTable(): ReadTable {
    const posts = { table: new PostTable([], this.host.questions), pictures: new PictureFiles() };
    this.scoring.adapt(posts);
    for (const question of this.questions) posts.table.define(question);
    return posts;
  }

  private warmUp(): void {
    if (!this.isWarm) this.scoring.warmUp();
    this.isWarm = true;
  }

  private enqueue(step: Promise<void>): void {
    // A failure shows when the step, or the one after it, is awaited.
    step.catch(() => {});
    this.lastStep = step;
    this.inFlight.push(step);
  }

  private async take({ source, rows, posts }: FileBatch, sink: ResultSink): Promise<void> {
    if (this.posts.table.posts.characters > TABLE_CHARACTERS) this.posts = this.emptyTable();
    const { table, pictures } = this.posts;
    let start = table.size;
    pictures.add(rows);
    table.append(source, posts, sink.keepsCells || this.questions.some(({ model }) => model?.isPerPost));
    this.rowsRead += posts.length;
    // A pipe has no size.
    if (table.size > SHARED_INPUT.rows) this.warmUp();
    while (start < table.size) {
      const longest = (table.posts.picture(start) ? PICTURE_BLOCK : SCORING_BLOCK) * this.scoring.lanes * 2;
      const end = Math.min(table.size, start + Math.min(FIRST_STRETCH + this.rowsBegun * STRETCH_GROWTH, longest));
      this.enqueue(this.scoreStretch(this.posts, start, end, sink));
      if (this.inFlight.length > STRETCHES_IN_FLIGHT || this.rowsBegun === 0) await this.inFlight.shift();
      this.rowsBegun += end - start;
      start = end;
    }
  }

  private async scoreStretch(posts: ReadTable, start: Row, end: Row, sink: ResultSink): Promise<void> {
    const { signal, onProgress } = this.options;
    await Promise.all([this.scoring.scoreRows(posts, { start, end }), this.lastStep]);
    // These come after sentiment, whose job reads the words in pictures.
    for (const { id } of this.questions)
      await answerQuestion(posts.table, id, { encoders: this.encoders, start, end, signal });
    this.rowsDone += end - start;
    const shareRead = this.reader.shareRead();
    const share = shareRead === undefined ? undefined : (shareRead * this.rowsDone) / this.rowsRead;
    onProgress?.({ activity: 'Scoring', share, posts: this.rowsDone });
    await sink.write(posts.table, start, end);
  }
}

/** Themes are found in the whole input, so nothing is written until all of it is read. */
async function scoreHeld(
  host: Host,
  reader: PostReader,
  questions: readonly Question[],
  options: ScoreOptions,
  openSink: OpenSink,
): Promise<void> {
  const posts = { table: new PostTable([], host.questions), pictures: new PictureFiles() };
  const { table } = posts;
  for (const question of questions) table.define(question);
  let sink: ResultSink | undefined;
  for await (const batch of reader.batches()) {
    sink ??= openSink(batch);
    posts.pictures.add(batch.rows);
    table.append(batch.source, batch.posts, sink.keepsCells || questions.some(({ model }) => model?.isPerPost));
  }
  await withScoring(host, options, { inputSize: reader.size }, (scoring) => scoring.scoreTable(posts));
  if (!(await addThemes(host, posts, options))) options.onWarning?.(TOO_FEW_POSTS);
  await withEncoders(host, async (encoders) => {
    for (const question of questions) await answerWithProgress(posts, question, encoders, options);
  });
  for (let start = 0; start < table.size; start += SCORING_BLOCK)
    await sink?.write(table, start, Math.min(table.size, start + SCORING_BLOCK));
  await sink?.flush?.();
}

/** Its memory does not grow with the input, unless the sink's does or themes are asked for. */
export async function scoreInto(
  givenHost: Host,
  input: PostInput,
  options: ScoreOptions,
  openSink: OpenSink,
): Promise<void> {
  const host = await withCodebook(givenHost, options);
  const questions = askedQuestions(host, options).filter(({ id }) => id !== SENTIMENT.id);
  const reader = new PostReader(host, input, options);
  if (questions.includes(NO_THEMES)) return scoreHeld(host, reader, questions, options, openSink);
  await withScoring(host, options, { inputSize: reader.size }, (scoring) =>
    withEncoders(host, (encoders) =>
      new StretchScorer(host, reader, scoring, encoders, questions, options).run(openSink),
    ),
  );
}

export async function scorePosts(host: Host, input: PostInput, options: ScoreOptions): Promise<Result[]> {
  const results: Result[] = [];
  await scoreInto(host, input, options, () => ({
    keepsCells: false,
    write(table, start, end) {
      for (let row = start; row < end; row++) {
        // A JSONL line lacks these fields where they are undefined, and so does a result.
        const { picture, answers, ...result } = resultOf(table, row);
        results.push(
          picture || answers ? { ...result, ...(picture && { picture }), ...(answers && { answers }) } : result,
        );
      }
    },
  }));
  return results;
}
