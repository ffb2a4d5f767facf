/** What the models said in answer to one question. */
import type { Row } from '../basics/identifiers';
import { withRoomFor } from '../basics/lists';

export const ANSWER_STATE = { waiting: 0, provisional: 1, final: 2 } as const;

/** A probability may round to a little over 1. */
export const MAX_PROBABILITY = 1.0001;

/** The identity of the model that gave an answer. */
export interface ModelVersion {
  /** For sentiment, a `ModelId`. For another question, the question's id. */
  model: string;
  /** Of the weights, and of anything else that decides the answers. */
  hash: string;
  /** What the user calls a model of their own. */
  name?: string;
}

export const isSameModel = (a: ModelVersion, b: ModelVersion): boolean => a.model === b.model && a.hash === b.hash;

/** A model's answers for some texts. */
export interface Scores {
  /** One for each class of each text; NaN where the text has no answer. */
  probabilities: Float32Array;
  /** Flags from `NOTE`, which include the reason for having no answer. */
  notes: Uint8Array;
  /** From a model that checks the language; see `packLanguage`. Without it, a post keeps the language that it had. */
  languages?: Uint16Array;
}

/** The answers of some rows, as they are stored. */
export interface PackedAnswers extends Scores {
  state: Uint8Array;
  /** An index into `models`. */
  model: Uint8Array;
  models: ModelVersion[];
}

/** Only the first of the rows that share a text has an answer here. */
export class AnswerColumn {
  /** Every model that has answered since the column was last cleared. */
  models: ModelVersion[] = [];
  private values = new Float32Array();
  private noteFlags = new Uint8Array();
  private states = new Uint8Array();
  private modelIndexes = new Uint8Array();
  private languages?: Uint16Array;

  constructor(private readonly classCount: number) {}

  reserve(rows: number): void {
    this.values = withRoomFor(this.values, rows * this.classCount);
    this.noteFlags = withRoomFor(this.noteFlags, rows);
    this.states = withRoomFor(this.states, rows);
    this.modelIndexes = withRoomFor(this.modelIndexes, rows);
    this.languages &&= withRoomFor(this.languages, rows);
  }

  state(row: Row): number {
    return this.states[row];
  }

  notes(row: Row): number {
    return this.noteFlags[row];
  }

  /** See `packLanguage`. Undefined where no model has checked it. */
  language(row: Row): number | undefined {
    return this.states[row] === ANSWER_STATE.waiting ? undefined : this.languages?.[row];
  }

  model(row: Row): ModelVersion | undefined {
    return this.states[row] === ANSWER_STATE.waiting ? undefined : this.models[this.modelIndexes[row]];
  }

  probabilities(row: Row): number[] | undefined {
    const { values, classCount } = this;
    const start = row * classCount;
    if (this.states[row] === ANSWER_STATE.waiting || Number.isNaN(values[start])) return undefined;
    const probabilities = new Array<number>(classCount);
    for (let c = 0; c < classCount; c++) probabilities[c] = values[start + c];
    return probabilities;
  }

  /** Gives `row` the answer at `index` of `scores`. */
  set(row: Row, scores: Scores, index: number, model: ModelVersion, state: number): void {
    const { values, classCount, models } = this;
    for (let c = 0; c < classCount; c++) values[row * classCount + c] = scores.probabilities[index * classCount + c];
    this.noteFlags[row] = scores.notes[index];
    this.states[row] = state;
    if (scores.languages) {
      this.languages ??= new Uint16Array(this.states.length);
      this.languages[row] = scores.languages[index];
    }
    let known = 0;
    while (known < models.length && !isSameModel(models[known], model)) known++;
    models[known] ??= model;
    this.modelIndexes[row] = known;
  }

  forget(row: Row): void {
    this.states[row] = ANSWER_STATE.waiting;
    this.noteFlags[row] = 0;
  }

  clear(): void {
    this.states.fill(ANSWER_STATE.waiting);
    this.noteFlags.fill(0);
    this.modelIndexes.fill(0);
    this.models = [];
  }

  pack(rows: ArrayLike<Row>): PackedAnswers {
    const { values, classCount, languages } = this;
    const packed = {
      probabilities: new Float32Array(rows.length * classCount),
      notes: new Uint8Array(rows.length),
      state: new Uint8Array(rows.length),
      model: new Uint8Array(rows.length),
      models: [...this.models],
      languages: languages && Uint16Array.from(rows, (row) => languages[row]),
    };
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      for (let c = 0; c < classCount; c++) packed.probabilities[i * classCount + c] = values[row * classCount + c];
      packed.notes[i] = this.noteFlags[row];
      packed.state[i] = this.states[row];
      packed.model[i] = this.modelIndexes[row];
    }
    return packed;
  }
}
