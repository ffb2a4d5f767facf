import type { Label, Row, Rows } from '../basics/identifiers';
import { rowsUpTo } from '../basics/lists';
import { NOTE } from '../posts/notes';
import type { PictureResults } from '../posts/picture-results';
import type { Posts } from '../posts/posts';
import { type Annotations, type Decision, decisionOf } from '../questions/annotation';
import {
  AnnotationColumn,
  type PackedAnnotations,
  packAnnotations,
  unpackAnnotations,
} from '../questions/annotation-column';
import { ANSWER_STATE, AnswerColumn, type ModelVersion, type PackedAnswers, type Scores } from '../questions/answers';
import type { Question } from '../questions/question';
import { Resolutions } from '../questions/resolutions';
import {
  type Evidence,
  fusedProbabilities,
  type LearntCorrection,
  modelAnswerOf,
  resolveLabel,
  type Status,
} from '../questions/resolve';
import { unpackLanguage } from '../text/language-codes';

/** What `Labels` needs of its table. */
export interface LabelledPosts {
  readonly posts: Posts;
  readonly pictures: PictureResults;
  text(row: Row): string;
  notes(row: Row): number;
  /** Says that the results of a row must be saved again. Without a row, only labels that derive from them changed. */
  touch(row?: Row): void;
  /** Says whose labels have changed, for the questions that follow from them. */
  relabelled(source: Labels, rowsOf: () => Rows): void;
}

/** One question's part of some rows, as it is stored. */
export interface PackedLabels {
  question: string;
  answers: PackedAnswers;
  annotations: PackedAnnotations;
}

/** One question's label for every post, kept in step with the answers, annotations and correction that it comes from. */
export class Labels {
  private readonly answers: AnswerColumn;
  private readonly annotationColumn = new AnnotationColumn();
  private learnt?: LearntCorrection;
  private readonly byModel: Resolutions;
  private readonly resolved: Resolutions;
  private readonly isPerPost: boolean;

  /** `earlier` hands over its answers, which must fit this question. */
  constructor(
    private readonly table: LabelledPosts,
    readonly question: Question,
    earlier?: Labels,
  ) {
    this.isPerPost = question.model?.isPerPost === true || 'bindRule' in question;
    this.answers = earlier?.answers ?? new AnswerColumn(question.classes.length);
    this.byModel = new Resolutions(question);
    this.resolved = new Resolutions(question);
    this.addRows(0);
  }

  /** The row that holds this post's answer: the first with its text, unless the model answers each post by itself. */
  answerRow(row: Row): Row {
    return this.isPerPost ? row : this.table.posts.firstCopy(row);
  }

  /** `NO_LABEL` unless the post's status is `answered`. */
  label(row: Row): Label {
    return this.resolved.label(row);
  }

  status(row: Row): Status {
    return this.resolved.status(row);
  }

  rowsWithClass(rows: Rows, classIndex: number): Rows {
    return this.resolved.rowsWithClass(rows, classIndex);
  }

  rowsWithStatus(rows: Rows, status: Status): Rows {
    return this.resolved.rowsWithStatus(rows, status);
  }

  /** As `label`, but with no regard to the picture of a post that has text. */
  textLabel(row: Row): Label {
    return this.resolved.textLabel(row);
  }

  isProvisional(row: Row): boolean {
    return this.resolved.isProvisional(row);
  }

  /** As `label`, but with no regard to what people said. */
  modelLabel(row: Row): Label {
    return this.byModel.label(this.answerRow(row));
  }

  modelStatus(row: Row): Status {
    return this.byModel.status(this.answerRow(row));
  }

  /** What people's annotations come to. */
  decision(row: Row): Decision | undefined {
    return decisionOf(this.annotations(row));
  }

  annotations(row: Row): Annotations {
    return this.annotationColumn.get(row);
  }

  get hasAnnotations(): boolean {
    return this.annotationColumn.size > 0;
  }

  /** A value of `ANSWER_STATE`. */
  answerState(row: Row): number {
    return this.answers.state(this.answerRow(row));
  }

  model(row: Row): ModelVersion | undefined {
    return this.answers.model(this.answerRow(row));
  }

  /** Every model that has answered. */
  get models(): readonly ModelVersion[] {
    return this.answers.models;
  }

  get correction(): LearntCorrection | undefined {
    return this.learnt;
  }

  /** The post's own notes, and the model's. */
  notes(row: Row): number {
    const notes = this.answers.notes(this.answerRow(row));
    // A post with a picture is not empty: the picture speaks for it, or the picture's fault is the reason.
    return this.table.notes(row) | (notes === NOTE.empty && this.table.posts.picture(row) ? 0 : notes);
  }

  /** The model's notes alone. */
  answerNotes(row: Row): number {
    return this.answers.notes(this.answerRow(row));
  }

  /** The ISO 639-1 code that the model's language check gave. */
  language(row: Row): string | undefined {
    return unpackLanguage(this.answers.language(this.answerRow(row)) ?? 0);
  }

  /** Undefined unless a model has answered. */
  probabilities(row: Row): number[] | undefined {
    const probabilities = this.uncorrectedProbabilities(row);
    return probabilities && this.learnt ? this.learnt(this.table.text(row), probabilities) : probabilities;
  }

  /** As the models give them, for the text and the picture together. */
  uncorrectedProbabilities(row: Row): number[] | undefined {
    if (!this.table.pictures.get(row)) return this.textProbabilities(row);
    return fusedProbabilities(this.question, this.evidence(row));
  }

  textProbabilities(row: Row): number[] | undefined {
    return this.answers.probabilities(this.answerRow(row));
  }

  /** Each of `rows` is its own `answerRow`. */
  setAnswers(rows: readonly Row[], scores: Scores, model: ModelVersion, isFinal: (index: number) => boolean): void {
    for (let i = 0; i < rows.length; i++) {
      this.answers.set(rows[i], scores, i, model, isFinal(i) ? ANSWER_STATE.final : ANSWER_STATE.provisional);
      this.resolveCopies(rows[i]);
      this.table.touch(rows[i]);
    }
    this.table.relabelled(this, () => this.withCopies(rows));
  }

  /** The post waits to be answered again. `row` is its own `answerRow`. */
  forgetAnswer(row: Row): void {
    this.answers.forget(row);
    this.resolveCopies(row);
    this.table.touch(row);
  }

  private withCopies(firsts: readonly Row[]): Rows {
    const { posts } = this.table;
    const rows = [...firsts];
    if (!this.isPerPost)
      for (const first of firsts)
        for (let row = posts.nextCopy(first); row > 0; row = posts.nextCopy(row)) rows.push(row);
    return Uint32Array.from(rows);
  }

  /** Forgets what the models said. People's annotations stay. */
  clearAnswers(): void {
    this.answers.clear();
    this.resolveAll();
    for (const start of this.table.posts.starts) this.table.touch(start);
  }

  setAnnotations(row: Row, annotations: Annotations): void {
    this.annotationColumn.set(row, annotations);
    this.resolveRow(row);
    this.table.touch(row);
    this.table.relabelled(this, () => Uint32Array.of(row));
  }

  /** Relabels every post at once, so that no chart ever mixes two corrections. */
  setCorrection(correction: LearntCorrection | undefined): void {
    if (correction === this.learnt) return;
    this.learnt = correction;
    this.resolveAll();
    this.table.touch();
  }

  /** For the table, when a post's picture has been read. */
  updatePicture(row: Row, hasNewText: boolean): void {
    if (hasNewText) this.answers.forget(row);
    this.resolveCopies(row);
  }

  pack(rows: ArrayLike<Row>): PackedLabels {
    return {
      question: this.question.id,
      answers: this.answers.pack(Uint32Array.from(rows).map((row) => this.answerRow(row))),
      annotations: packAnnotations(rows.length, (i) => this.annotations(rows[i])),
    };
  }

  /** For the table, when it has gained the rows from `start` on. `packed` holds what is already known of them. */
  addRows(start: Row, packed?: PackedLabels): void {
    const { posts } = this.table;
    for (const column of [this.answers, this.byModel, this.resolved]) column.reserve(posts.size);
    // Rows that come back through undo may hold answers from before the question's classes changed.
    const fits = packed?.answers.probabilities.length === (posts.size - start) * this.question.classes.length;
    const answers = fits ? packed.answers : undefined;
    for (let row = start, i = 0; row < posts.size; row++, i++) {
      if (packed?.annotations.listOfRow[i]) this.annotationColumn.set(row, unpackAnnotations(packed.annotations, i));
      if (this.answerRow(row) === row) {
        if (answers?.state[i]) this.answers.set(row, answers, i, answers.models[answers.model[i]], answers.state[i]);
        this.byModel.set(row, modelAnswerOf(this.question, this.evidence(row)));
      }
      this.resolveRow(row);
    }
  }

  private evidence(first: Row): Evidence {
    const { table, answers, learnt } = this;
    const picture = table.posts.picture(first) === undefined ? undefined : (table.pictures.get(first) ?? 'unread');
    return {
      state: answers.state(first),
      notes: answers.notes(first),
      probabilities: answers.probabilities(first),
      picture,
      isTextFromPicture: picture !== undefined && (table.notes(first) & NOTE.fromPicture) > 0,
      correct: learnt && ((probabilities) => learnt(table.text(first), probabilities)),
    };
  }

  private resolveRow(row: Row): void {
    this.resolved.set(row, resolveLabel(this.decision(row), this.byModel.get(this.answerRow(row))));
  }

  private resolveCopies(first: Row): void {
    const { posts } = this.table;
    this.byModel.set(first, modelAnswerOf(this.question, this.evidence(first)));
    this.resolveRow(first);
    if (this.isPerPost) return;
    for (let row = posts.nextCopy(first); row > 0; row = posts.nextCopy(row)) this.resolveRow(row);
  }

  private resolveAll(): void {
    const { posts } = this.table;
    for (let row = 0; row < posts.size; row++) if (this.answerRow(row) === row) this.resolveCopies(row);
    this.table.relabelled(this, () => rowsUpTo(posts.size));
  }
}
