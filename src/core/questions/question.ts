/** A question gives each post an answer: one class or several, with probabilities, or a reason why there is none. */

import type { Label, Row } from '../basics/identifiers';
import { CLASSES } from '../basics/sentiment';
import type { PictureAnalysis } from '../posts/picture-analysis';
import type { Posts } from '../posts/posts';
import { type Code, foldedName } from './codes';
import type { Encoders } from './encoders';

/** The plain data of a question, which is stored with a project and sent to the page. */
export interface QuestionInfo {
  /** Lower-case letters, digits and underscores. It names the question in stored data, and its columns in an export. */
  id: string;
  title: string;
  classes: readonly string[];
  /** A post may have any number of the classes, or none. Such a question has at most `MAX_MULTI_LABEL_CLASSES`. */
  isMultiLabel?: boolean;
  /** Most files use few of the classes, so lists leave out those with no posts. */
  hidesEmptyClasses?: boolean;
  /** Set where one class is the opposite of another, so that one share minus the other is the figure to follow. */
  net?: { plus: number; minus: number };
  /** What a reader sees in place of `classes`, where those say little by themselves, as "yes" and "no" do. */
  classTitles?: readonly string[];
  /** As `#rrggbb`, for classes whose colours should suit their meaning. */
  classColours?: readonly string[];
  /** The class that means "no", which a list of a post's labels leaves out. */
  noneClass?: number;
  /** Their posts count in no figure, whatever its question. */
  hiddenClasses?: readonly number[];
  /** Why the model leaves a readable post with no answer, such as "not mentioned". */
  noAnswerReason?: string;
  /** Set for sentiment toward a name. Only the posts that mention it have an answer. */
  target?: string;
  /** The column that says what each post is asked about. People who label need to see it. */
  subjectColumn?: string;
  /** The on-demand files that its model needs, by the start of their paths under `models/`. */
  modelFiles?: readonly string[];
  /** Set for a codebook: one for each class. */
  codes?: readonly Code[];
  /** What a reader of its figures must know. It stands beside them in the page and in a report. */
  caveat?: string;
  /** What people who label are told, until the project changes it. */
  guideline: string;
}

/** The plain data from which a question of the project's own is made. Each kind adds its fields; see `core/definitions`. */
export interface QuestionDefinition {
  kind: string;
  id: string;
}

/** What a model may use beside the texts. */
export interface AnswerContext {
  encoders: Encoders;
  posts: Posts;
  /** Of each text. Only a model with `isPerPost` may let its answers depend on them. */
  rows: readonly Row[];
}

/** An answer with flags from `NOTE`. Where it has no probabilities, the flags give the reason. */
export interface NotedAnswer {
  notes: number;
  probabilities?: number[];
}

/** A probability for each class, or undefined for no answer. */
export type ModelAnswer = number[] | NotedAnswer | undefined;

export interface QuestionModel {
  /** Must change whenever the answers would. Its hash is stored with each answer. */
  version: string;
  /** The answer depends on more of a post than its text, so copies of a text do not share one. */
  isPerPost?: boolean;
  /** The most texts that one call may be given. */
  maxBlock?: number;
  /** An answer for each text. No text is blank. */
  answer(texts: string[], context: AnswerContext): ModelAnswer[] | Promise<ModelAnswer[]>;
}

export interface Question extends QuestionInfo {
  /** Sentiment has none here, because the user chooses its models. With no model, only people's labels count. */
  model?: QuestionModel;
  /** By class, other words by which a query may name it, the most telling first. */
  classKeywords?: readonly (readonly string[])[];
  /** Set for a question that the project defines. */
  definition?: QuestionDefinition;
  /** Nobody need have asked it, so a live stream never waits for it. */
  isBackground?: boolean;
  /** Replaces the usual way from probabilities to a label. */
  labelOf?(probabilities: readonly number[]): Label;
  /** Joins the text's probabilities with what a picture shows. Without it, a question reads only the text. */
  fuse?(text: number[] | undefined, picture: PictureAnalysis, isTextFromPicture: boolean): number[] | undefined;
}

/** One bit of a label for each. */
export const MAX_MULTI_LABEL_CLASSES = 31;

/** Stands where a post has no answer; its status says why. With several labels a post, 0 is the answer "none of them". */
export const NO_LABEL: Label = -1;

export const infoOf = (question: QuestionInfo): QuestionInfo => ({
  id: question.id,
  title: question.title,
  classes: question.classes,
  isMultiLabel: question.isMultiLabel,
  hidesEmptyClasses: question.hidesEmptyClasses,
  net: question.net,
  classTitles: question.classTitles,
  classColours: question.classColours,
  noneClass: question.noneClass,
  hiddenClasses: question.hiddenClasses,
  noAnswerReason: question.noAnswerReason,
  target: question.target,
  subjectColumn: question.subjectColumn,
  modelFiles: question.modelFiles,
  codes: question.codes,
  caveat: question.caveat,
  guideline: question.guideline,
});

/** The classes as a reader sees them. */
export const titlesOfClasses = ({ classes, classTitles }: QuestionInfo): readonly string[] => classTitles ?? classes;

export const classTitle = (question: QuestionInfo, classIndex: number): string => titlesOfClasses(question)[classIndex];

/** How many different labels there are. Each lies from 0 up to this. */
export const labelCount = ({ classes, isMultiLabel }: QuestionInfo): number =>
  isMultiLabel ? 2 ** classes.length : classes.length;

export type LabelArray = Int8Array | Int32Array;

/** The narrowest array that holds this question's labels. */
export const labelArray = (question: QuestionInfo, length: number): LabelArray =>
  labelCount(question) <= 128 ? new Int8Array(length) : new Int32Array(length);

export const hasClass = ({ isMultiLabel }: QuestionInfo, label: Label, classIndex: number): boolean =>
  isMultiLabel ? label !== NO_LABEL && (label & (1 << classIndex)) !== 0 : label === classIndex;

/** For a question with several labels a post: adds the class to the label, or removes it. */
export const toggleClass = (label: Label, classIndex: number): Label => label ^ (1 << classIndex);

export const classesIn = (question: QuestionInfo, label: Label): number[] =>
  [...question.classes.keys()].filter((classIndex) => hasClass(question, label, classIndex));

/** The index of the class that has this name or title in any letter case, or else of the code that once had it; or -1. */
export function classNamed({ classes, classTitles = [], codes = [] }: QuestionInfo, name: string): number {
  if (classes.includes(name)) return classes.indexOf(name);
  const isSame = (other: string): boolean => foldedName(other) === foldedName(name);
  const at = [...classes, ...classTitles].findIndex(isSame);
  return at >= 0 ? at % classes.length : codes.findIndex((code) => code.formerNames.some(isSame));
}

export const labelOfClasses = (
  { isMultiLabel }: Pick<QuestionInfo, 'isMultiLabel'>,
  classIndexes: readonly number[],
): Label =>
  isMultiLabel ? classIndexes.reduce((bits, classIndex) => bits | (1 << classIndex), 0) : (classIndexes[0] ?? NO_LABEL);

/** For each class of a question, its index after a change, or -1 where it is dropped. */
export type ClassMap = number[];

/** Undefined where the label can no longer be given: its only classes are gone, or it has several and one is allowed. */
export function mapLabel(label: Label, from: QuestionInfo, to: QuestionInfo, map?: ClassMap): Label | undefined {
  const before = classesIn(from, label);
  const mapped = before.map((index) => map?.[index] ?? index);
  const after = [...new Set(mapped)].filter((index) => index >= 0 && index < to.classes.length);
  const fits = to.isMultiLabel ? after.length > 0 || before.length === 0 : after.length === 1;
  return fits ? labelOfClasses(to, after) : undefined;
}

/** Adds `weight` to `counts[offset + c]` for each class `c` of a label, which must not be `NO_LABEL`. */
export function countLabel(
  { isMultiLabel }: QuestionInfo,
  label: Label,
  counts: { [index: number]: number },
  offset = 0,
  weight = 1,
): void {
  if (!isMultiLabel) counts[offset + label] += weight;
  else for (let bits = label, at = offset; bits > 0; bits >>>= 1, at++) if (bits & 1) counts[at] += weight;
}

/** The likeliest class or, with several labels a post, every class that is at least as likely as not. */
export function labelOfProbabilities(question: Question, probabilities: readonly number[]): Label {
  if (question.labelOf) return question.labelOf(probabilities);
  if (!question.isMultiLabel) return probabilities.indexOf(Math.max(...probabilities));
  return labelOfClasses(
    question,
    [...probabilities.keys()].filter((classIndex) => probabilities[classIndex] >= 0.5),
  );
}

/** Names the label that has none of several classes. */
export const NO_CLASSES = 'none of these';

export function describeLabel(question: QuestionInfo, label: Label): string {
  const names = classesIn(question, label).map((classIndex) => classTitle(question, classIndex));
  return names.length > 0 ? names.join(', ') : NO_CLASSES;
}

/** Names the posts that have no answer. */
export const describeUnanswered = ({ noAnswerReason }: QuestionInfo): string =>
  noAnswerReason ? `${noAnswerReason}, or not scored` : 'not scored';

/** True of sentiment, and of sentiment toward a target. */
export const hasSentimentClasses = ({ net, classes }: QuestionInfo): boolean =>
  net !== undefined && classes.join() === CLASSES.join();
