import type { Row, Rows, Time } from '../basics/identifiers';
import { rowsUpTo } from '../basics/lists';
import { memoize } from '../basics/memoize';
import { type Chunk, type NewPost, packChunk } from '../posts/chunk';
import { CountedRows } from '../posts/counted-rows';
import { NOTE } from '../posts/notes';
import type { PictureAnalysis } from '../posts/picture-analysis';
import { PictureResults } from '../posts/picture-results';
import { Posts } from '../posts/posts';
import type { Source } from '../posts/source';
import { exportedAnnotations } from '../questions/annotation';
import type { Question } from '../questions/question';
import { QUESTIONS } from '../questions/registry';
import { SENTIMENT } from '../questions/sentiment';
import { languageCodeOf } from '../text/language-codes';
import { Labels, type PackedLabels } from './labels';
import { applyRule, type BoundRule } from './rule-labels';

/** All that has been worked out or said about some rows, as it is stored. */
export interface RowResults {
  labels: PackedLabels[];
  pictures: [place: number, analysis: PictureAnalysis][];
  /** 1 for each row that an earlier file holds. Absent where the table has no such row. */
  repeats?: Uint8Array;
}

/** A question that the table answers by itself, at once and post by post, and again whenever what the rule reads changes. */
export interface RuleQuestion extends Question {
  /** The result holds until the table's posts or questions change. */
  bindRule(table: PostTable): BoundRule;
}

/** All tables draw their versions from one counter, so a version never means two things. */
let lastVersion = 0;

/** Ties the posts to what was read in their pictures, and to each question's labels. */
export class PostTable {
  readonly posts: Posts;
  readonly pictures: PictureResults;
  readonly countedRows: CountedRows;
  /** Changes whenever posts are added, other rows count, or a text or a time changes. */
  postsVersion = ++lastVersion;
  /** Changes whenever a label may have changed, and with `postsVersion`. */
  labelsVersion = ++lastVersion;
  /** By chunk: changes whenever the results of its rows must be saved again. */
  readonly resultsVersions: number[] = [];
  /** Sentiment first, and then every other question that has been asked of these posts. */
  readonly asked: Labels[] = [];
  readonly sentiment: Labels;
  private readonly boundRules = memoize<[Labels, BoundRule][]>();

  constructor(
    sources: Source[] = [],
    /** Every question that can be asked: the built-in ones, and the project's own. The list is replaced, never changed. */
    public questions: readonly Question[] = QUESTIONS,
  ) {
    this.posts = new Posts(sources);
    this.pictures = new PictureResults(this.posts);
    this.countedRows = new CountedRows(this.posts);
    this.sentiment = this.labels(SENTIMENT.id);
  }

  get size(): number {
    return this.posts.size;
  }

  get sources(): Source[] {
    return this.posts.sources;
  }

  /** The rows that count in figures: all but repeats. The list is shared, so it must not be changed. */
  get rows(): Rows {
    return this.countedRows.counted;
  }

  /** A question takes no memory until this is first called for it. */
  labels(questionId: string): Labels {
    const known = this.asked.find(({ question }) => question.id === questionId);
    if (known) return known;
    const question = this.questions.find(({ id }) => id === questionId);
    if (!question) throw new Error(`There is no question "${questionId}".`);
    const labels = new Labels(this, question);
    this.asked.push(labels);
    if ('bindRule' in question) this.applyRules(rowsUpTo(0));
    return labels;
  }

  /**
   * Adds a question, or replaces the one with its id. That one's annotations are dropped, and its answers and correction
   * stay only if the model is the same.
   */
  define(question: Question): Labels {
    const isReplaced = ({ id }: Question): boolean => id === question.id;
    const at = this.asked.findIndex((labels) => isReplaced(labels.question));
    const old = this.asked[at] as Labels | undefined;
    const keepsAnswers =
      old?.question.model?.version === question.model?.version &&
      old?.question.classes.length === question.classes.length;
    const labels = new Labels(this, question, keepsAnswers ? old : undefined);
    if (keepsAnswers) labels.setCorrection(old?.correction);
    this.asked[old ? at : this.asked.length] = labels;
    this.questions = this.questions.some(isReplaced)
      ? this.questions.map((known) => (isReplaced(known) ? question : known))
      : [...this.questions, question];
    this.touchAll();
    return labels;
  }

  /** Drops a question's answers and annotations and, if the project defined it, the question too. */
  remove(questionId: string): void {
    const at = this.asked.findIndex(({ question }) => question.id === questionId);
    if (at > 0) this.asked.splice(at, 1);
    this.questions = this.questions.filter(({ id, definition }) => id !== questionId || !definition);
    this.touchAll();
  }

  /** A post with no text takes the words of its picture. */
  text(row: Row): string {
    return this.pictures.transcript(row)?.text ?? this.posts.textAsRead(row);
  }

  /** A post with no text and no time takes the date of its screenshot. */
  time(row: Row): Time {
    return this.pictures.transcript(row)?.time ?? this.posts.timeAsRead(row);
  }

  /** An ISO 639-1 code. Until sentiment's language check has found one, it is the file's. */
  language(row: Row): string | undefined {
    const found = this.sentiment.language(row);
    return found ?? languageCodeOf(this.posts.declaredLanguage(row));
  }

  /** Flags from `NOTE` that hold whatever the question. */
  notes(row: Row): number {
    const notes = this.posts.notesAsRead(row);
    const transcript = this.pictures.transcript(row);
    return transcript ? (notes & ~NOTE.fromPicture) | (transcript.text ? NOTE.fromPicture : 0) : notes;
  }

  /** With `keepCells` off, only the columns that a result shows are kept. */
  append(source: Source, posts: readonly NewPost[], keepCells = true): void {
    const known = this.sources.lastIndexOf(source);
    const index = known >= 0 ? known : this.sources.push(source) - 1;
    if (posts.length === 0) return;
    const start = this.size;
    const keptColumns = keepCells ? undefined : [source.roles.author, source.roles.language];
    this.addChunk(packChunk(index, source.columns.length, posts, keptColumns));
    for (let i = 0; i < posts.length; i++) {
      const { personLabel } = posts[i];
      if (personLabel !== undefined) this.sentiment.setAnnotations(start + i, exportedAnnotations(personLabel));
    }
  }

  addChunk(chunk: Chunk, results: RowResults = { labels: [], pictures: [] }): void {
    const start = this.size;
    // Rows that come back through undo may hold answers to a question that is gone.
    const known = results.labels.filter(({ question }) => this.questions.some(({ id }) => id === question));
    const packed = new Map(known.map((part) => [this.labels(part.question), part]));
    this.posts.add(chunk);
    for (const [place, analysis] of results.pictures) this.pictures.set(start + place, analysis);
    results.repeats?.forEach((isRepeat, place) => {
      if (isRepeat) this.countedRows.setInEarlierFile(start + place, true);
    });
    for (const labels of this.asked) labels.addRows(start, packed.get(labels));
    this.postsVersion = ++lastVersion;
    this.touch(start);
    this.applyRules(rowsUpTo(this.size).subarray(start));
  }

  resultsOf(rows: ArrayLike<Row>): RowResults {
    const pictures: RowResults['pictures'] = [];
    for (let place = 0; place < rows.length; place++) {
      const analysis = this.pictures.get(rows[place]);
      if (analysis) pictures.push([place, analysis]);
    }
    const { countedRows } = this;
    const repeats = countedRows.hasRepeatsOfEarlierFiles
      ? Uint8Array.from(rows, (row) => Number(countedRows.isInEarlierFile(row)))
      : undefined;
    return { labels: this.asked.map((labels) => labels.pack(rows)), pictures, repeats };
  }

  rowsOfChunk(index: number): Rows {
    return rowsUpTo(this.size).subarray(this.posts.starts[index], this.posts.starts[index + 1]);
  }

  /** Where this gives the post a new text, the post waits to be answered again. */
  setPicture(row: Row, analysis: PictureAnalysis): void {
    const text = this.text(row);
    const time = this.time(row);
    this.pictures.set(row, analysis);
    const hasNewText = this.text(row) !== text;
    for (const labels of this.asked) labels.updatePicture(row, hasNewText);
    if (hasNewText || !Object.is(this.time(row), time)) this.postsVersion = ++lastVersion;
    this.touch(row);
    this.applyRules(Uint32Array.of(row));
  }

  setInEarlierFile(row: Row, isRepeat: boolean): void {
    this.countedRows.setInEarlierFile(row, isRepeat);
    this.postsVersion = ++lastVersion;
    this.touch(row);
  }

  private touchAll(): void {
    this.touch();
    for (const start of this.posts.starts) this.touch(start);
    this.applyRules(rowsUpTo(this.size));
  }

  private get rules(): [Labels, BoundRule][] {
    const ruled = this.asked.filter(({ question }) => 'bindRule' in question);
    if (ruled.length === 0) return [];
    return this.boundRules([this.postsVersion, this.questions, ruled.length], () =>
      ruled.map((labels) => [labels, (labels.question as RuleQuestion).bindRule(this)]),
    );
  }

  private applyRules(rows: Rows): void {
    for (const [labels, rule] of this.rules) applyRule(labels, rule, rows, this.size);
  }

  /** The ids of the questions whose labels the rule of this one reads. */
  questionsReadBy(questionId: string): string[] {
    const [, rule] = this.rules.find(([{ question }]) => question.id === questionId) ?? [];
    return rule?.reads.map(({ question }) => question.id) ?? [];
  }

  /** For `Labels`, once it has changed the labels of some rows. */
  relabelled(source: Labels, rowsOf: () => Rows): void {
    for (const [labels, rule] of this.rules)
      if (rule.reads.includes(source)) applyRule(labels, rule, rowsOf(), this.size);
  }

  touch(row?: Row): void {
    this.labelsVersion = ++lastVersion;
    if (row !== undefined) this.resultsVersions[this.posts.chunkIndex(row)] = this.labelsVersion;
  }
}
