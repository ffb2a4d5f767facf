/** A codebook as plain data, and how its model is learnt. The model follows from the codes and the examples alone. */
import { hashOfText } from '../basics/hashing';
import type { Label } from '../basics/identifiers';
import { groupBy } from '../basics/lists';
import { fitCodes } from '../learn/code-model';
import type { Confusion } from '../metrics/classification';
import { evaluateLabels } from '../metrics/evaluation';
import { ENCODING_SIZE } from '../models/bert-batch';
import type { Code } from '../questions/codes';
import type { Encoders } from '../questions/encoders';
import { labelOfProbabilities, type QuestionDefinition, type QuestionInfo } from '../questions/question';
import { embeddingText } from '../text/embedding-text';
import { embeddingsOf } from '../themes/vectors';

export const MAX_EXAMPLES = 5000;
const PRECISION = 1e5;
/** A byte for each number, in Base64. */
export const PACKED_EMBEDDING = new RegExp(`^[A-Za-z\\d+/]{${(ENCODING_SIZE * 4) / 3}}$`);

/** A labelled post without its words, as a codebook's file holds it. */
export interface StoredExample {
  /** The hash of its `embeddingText`, which its retweets share. */
  key: string;
  label: Label;
  embedding: string;
}

export interface CodebookModel {
  /** A hash of what it was learnt from, which tells whether it is out of date. */
  source: string;
  weights: number[];
  /** By key, the answers for spot-checked posts, each from a fit that left that post out. */
  heldOut: [key: string, probabilities: number[]][];
  /** How many different posts it has learnt from. */
  examples: number;
  /** Of the tested examples, each by a fit that left it out. */
  confusion: Confusion;
}

export interface Codebook extends QuestionDefinition {
  kind: 'codebook';
  title: string;
  isMultiLabel: boolean;
  guideline?: string;
  codes: Code[];
  /** Those that came with the codebook's file. The project's own labels are in its table. */
  examples: StoredExample[];
  /** Without it, the model is learnt from the codes and `examples` when it is first needed. */
  model?: CodebookModel;
  /** Set in a batch, which is only labelled, and so needs no encoder. */
  hasNoModel?: boolean;
}

export interface LabelledText {
  text: string;
  label: Label;
  /** A person gave this very post its label, so it can test the model. */
  isTested: boolean;
}

export interface LabelledEmbedding extends Omit<LabelledText, 'text'> {
  key: string;
  embedding: Float32Array;
}

export function codebookInfo({ id, title, isMultiLabel, codes, guideline }: Codebook): QuestionInfo {
  const usual = isMultiLabel ? 'Choose every code that fits the post.' : 'Choose the one code that fits the post best.';
  return { id, title, isMultiLabel, codes, classes: codes.map(({ name }) => name), guideline: guideline ?? usual };
}

export function storedExample({ key, label, embedding }: LabelledEmbedding): StoredExample {
  const largest = Math.max(...embedding.map(Math.abs));
  const bytes = Array.from(embedding, (value) => Math.round((value * 127) / largest) + 128);
  return { key, label, embedding: btoa(String.fromCharCode(...bytes)) };
}

function unpackExample({ key, label, embedding }: StoredExample): LabelledEmbedding {
  const bytes = atob(embedding);
  const values = new Float32Array(ENCODING_SIZE).map((_, i) => bytes.charCodeAt(i) - 128);
  const scale = 1 / Math.sqrt(values.reduce((squares, value) => squares + value * value, 0) || 1);
  return { key, label, isTested: false, embedding: values.map((value) => value * scale) };
}

/** The file's examples, and then `labelled`. A post's new label replaces its old one, and the oldest examples make room. */
export async function examplesFor(
  codebook: Codebook,
  labelled: readonly LabelledText[],
  encoders: Encoders,
): Promise<LabelledEmbedding[]> {
  const prepared = labelled.map(({ text }) => embeddingText(text));
  const added = (await embeddingsOf(prepared, encoders)).flatMap((embedding, at) => {
    const { label, isTested } = labelled[at];
    return embedding ? { key: hashOfText(prepared[at]), label, isTested, embedding } : [];
  });
  const keys = new Set(added.map(({ key }) => key));
  return [...codebook.examples.filter(({ key }) => !keys.has(key)).map(unpackExample), ...added].slice(-MAX_EXAMPLES);
}

export interface CodebookLearning {
  /** The texts of posts that will test the model. It answers each as if it had not learnt from it or from its copies. */
  checkedTexts?: readonly string[] | 'all';
  source?: string;
  /** It is awaited now and then, so it can let other work through. */
  pause?(): unknown;
}

const rounded = (values: Iterable<number>): number[] =>
  Array.from(values, (value) => Math.round(value * PRECISION) / PRECISION);

export async function learnCodebook(
  codebook: Codebook,
  labelled: readonly LabelledText[],
  encoders: Encoders,
  { checkedTexts = [], source = '', pause }: CodebookLearning = {},
): Promise<CodebookModel> {
  const question = codebookInfo(codebook);
  const meanings = codebook.codes.map(({ name, description }) =>
    embeddingText([name.replaceAll('_', ' '), description].filter(Boolean).join(': ')),
  );
  const names = await embeddingsOf(meanings, encoders);
  const posts = [...groupBy(await examplesFor(codebook, labelled, encoders), ({ key }) => key).values()];
  const examples = posts.map((copies) => ({
    embedding: copies[0].embedding,
    labels: copies.map(({ label }) => label),
  }));
  const { weights, heldOut } = await fitCodes(question, names, examples, pause);

  const checkedKeys = new Set(
    checkedTexts === 'all'
      ? posts.map(([{ key }]) => key)
      : checkedTexts.map((text) => hashOfText(embeddingText(text))),
  );
  const tests = posts.flatMap((copies, at) => {
    const tested = copies.find(({ isTested }) => isTested);
    return tested ? { truth: tested.label, answer: labelOfProbabilities(question, heldOut[at]) } : [];
  });
  const answers = tests.map(({ answer }) => answer);
  const truth = tests.map((test) => test.truth);
  return {
    source,
    weights: rounded(weights),
    heldOut: posts.flatMap(([{ key }], at) => (checkedKeys.has(key) ? [[key, rounded(heldOut[at])]] : [])),
    examples: posts.length,
    confusion: evaluateLabels(question, answers, truth).confusion,
  };
}
