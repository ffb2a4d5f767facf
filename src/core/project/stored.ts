/** The stored form of a project, and the one step by which it comes back, from the browser's database or from a file. */

import * as v from 'valibot';
import { InputError, messageOf } from '../basics/errors';
import { questionOfDefinition } from '../definitions/registry';
import { EmbeddingCache } from '../ensemble/embedding-cache';
import { LIMITS } from '../ingest/contract';
import { correctionOf, fitsQuestion } from '../learn/adaptive';
import { type Chunk, charactersOf, stringColumnsOf } from '../posts/chunk';
import { stringAt } from '../posts/string-column';
import type { PackedAnnotations } from '../questions/annotation-column';
import { ANSWER_STATE } from '../questions/answers';
import { infoOf, labelCount, type Question, type QuestionDefinition, type QuestionInfo } from '../questions/question';
import { QUESTIONS } from '../questions/registry';
import { SENTIMENT } from '../questions/sentiment';
import type { PackedLabels } from '../table/labels';
import { PostTable, type RowResults } from '../table/table';
import { fromFormat1 } from './format-1';
import type { Project } from './project';
import {
  CHUNK_SCHEMA,
  damagedProject,
  FORMAT,
  HEAD_SCHEMA,
  parseStored,
  RESULTS_SCHEMA,
  SOURCE_SCHEMA,
  type StoredProject,
} from './schema';
import { viewFitting } from './view';

/** All of a project but its sources, posts, results and pictures. */
export interface ProjectHead extends Omit<Project, 'table' | 'pictures' | 'embeddings'> {
  format: typeof FORMAT;
  posts: number;
  chunks: number;
  /** Those that have been asked. */
  questions: QuestionInfo[];
  /** Of those that the project has defined. */
  definitions: QuestionDefinition[];
  pictures: string[];
}

export function headOf(project: Project): ProjectHead {
  const { name, table, pictures, model, view, exclusions, labelling, report, adaptations, live } = project;
  return {
    format: FORMAT,
    name,
    posts: table.size,
    chunks: table.posts.chunks.length,
    questions: table.asked.map(({ question }) => infoOf(question)),
    definitions: table.asked.flatMap(({ question }) => question.definition ?? []),
    model,
    view,
    exclusions,
    labelling,
    report,
    adaptations,
    live: live && { ...live },
    pictures: [...pictures.keys()],
  };
}

export function annotationsFit(question: QuestionInfo, { lists, listOfRow }: PackedAnnotations, rows: number): boolean {
  return (
    listOfRow.length === rows &&
    listOfRow.every((place) => place <= lists.length) &&
    lists.every((list) => list.every(({ answer }) => typeof answer === 'string' || answer < labelCount(question)))
  );
}

function labelsFit(
  { questions }: PostTable,
  { question: id, answers, annotations }: PackedLabels,
  rows: number,
): boolean {
  const question = questions.find((known) => known.id === id);
  return (
    question !== undefined &&
    answers.probabilities.length === rows * question.classes.length &&
    [answers.notes, answers.state, answers.model, answers.languages ?? answers.notes].every(
      ({ length }) => length === rows,
    ) &&
    answers.state.every((state, at) => state === ANSWER_STATE.waiting || answers.model[at] < answers.models.length) &&
    annotationsFit(question, annotations, rows)
  );
}

/** Whether a chunk and its results agree with each other, and with the table that they are to join. */
export function partFits(table: PostTable, chunk: Chunk, results: RowResults): boolean {
  const rows = chunk.row.length;
  const strings = stringColumnsOf(chunk).map(({ ends }) => ends);
  return (
    rows > 0 &&
    chunk.cells.length <= LIMITS.columns &&
    chunk.source.every((source) => source < table.sources.length) &&
    [chunk.source, chunk.time, chunk.notes, ...strings].every(({ length }) => length === rows) &&
    results.pictures.every(([place]) => place < rows && chunk.picture && stringAt(chunk.picture, place)) &&
    (results.repeats?.length ?? rows) === rows &&
    results.labels.every((labels) => labelsFit(table, labels, rows))
  );
}

/** A stored question that this release lacks, or defines otherwise, keeps its answers and labels, and has no model. */
function questionsFor(stored: QuestionInfo[], known: readonly Question[]): Question[] {
  const isAlike = (a: QuestionInfo, b: QuestionInfo): boolean =>
    a.id === b.id && !a.isMultiLabel === !b.isMultiLabel && a.classes.join('\n') === b.classes.join('\n');
  const foreign = stored.filter(
    (info) => info.id !== SENTIMENT.id && !known.some((question) => isAlike(question, info)),
  );
  return [...known.filter(({ id }) => !foreign.some((info) => info.id === id)), ...foreign];
}

function definedQuestion(definition: QuestionDefinition): Question {
  try {
    return questionOfDefinition(definition);
  } catch (error) {
    throw damagedProject(`the question ${definition.id}: ${messageOf(error).slice(0, 120)}`);
  }
}

function inCurrentFormat(stored: StoredProject): StoredProject {
  const { format } = parseStored(v.object({ format: v.number() }), stored.head, 'its description');
  if (format > FORMAT) throw new InputError('a newer Moodline saved this project. Update the app to open it.');
  return format === 1 ? fromFormat1(stored) : stored;
}

/** `onPosts` hears how many are in so far, and may throw to stop. */
export async function restore(
  given: StoredProject,
  onPosts?: (posts: number) => void,
  questions = QUESTIONS,
): Promise<Project> {
  const stored = inCurrentFormat(given);
  const head = parseStored(HEAD_SCHEMA, stored.head, 'its description');
  const sources = parseStored(v.pipe(v.array(SOURCE_SCHEMA), v.nonEmpty()), await stored.sources(), 'its sources');
  const table = new PostTable(
    sources,
    questionsFor(head.questions, [...questions, ...head.definitions.map(definedQuestion)]),
  );
  for (const { id } of head.questions) {
    const labels = table.labels(id);
    const models = head.adaptations[id]?.models ?? [];
    if (!models.every((model) => fitsQuestion(labels.question, model)))
      throw damagedProject('a learnt model lacks weights');
    labels.setCorrection(correctionOf(labels.question, models.at(-1)));
  }
  for (let index = 0; index < head.chunks; index++) {
    const part = await stored.part(index);
    const chunk = parseStored(CHUNK_SCHEMA, part.chunk, `part ${index}`);
    const results = parseStored(RESULTS_SCHEMA, part.results, `part ${index}`);
    if (!partFits(table, chunk, results)) throw damagedProject(`the columns of part ${index} do not agree`);
    if (table.posts.characters + charactersOf(chunk) > LIMITS.characters || table.size + chunk.row.length > head.posts)
      throw damagedProject('it is larger than it says');
    table.addChunk(chunk, results);
    onPosts?.(table.size);
  }
  if (table.size < head.posts) throw damagedProject('posts are missing');
  const pictures = new Map<string, Blob>();
  for (const [index, name] of head.pictures.entries()) {
    const picture = await stored.picture(name, index);
    if (!picture) throw damagedProject(`the picture ${name} is missing`);
    pictures.set(name, picture);
  }
  const { name, model, exclusions, labelling, report, adaptations, live } = head;
  const view = viewFitting(head.view, table.questions);
  const embeddings = new EmbeddingCache(await given.embeddings?.());
  return { name, table, pictures, embeddings, model, view, exclusions, labelling, report, adaptations, live };
}
