/** A question whose classes are the user's own codes, and whose model is learnt from their names and from people's labels. */
import * as v from 'valibot';
import { hashOfText } from '../basics/hashing';
import { wholeNumber } from '../basics/schemas';
import { CODE_WEIGHTS, codePredictor } from '../learn/code-model';
import { MAX_LENGTH } from '../questions/annotation';
import { MAX_PROBABILITY } from '../questions/answers';
import { CLASS_KEYS, faultOfCodes, MAX_CODE_LENGTH } from '../questions/codes';
import { labelCount, type Question, type QuestionModel } from '../questions/question';
import { embeddingText } from '../text/embedding-text';
import { embeddingsOf } from '../themes/vectors';
import {
  type Codebook,
  type CodebookModel,
  codebookInfo,
  learnCodebook,
  MAX_EXAMPLES,
  PACKED_EMBEDDING,
} from './codebook-model';
import { definitionKind } from './kind';

const text = (maxLength: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(maxLength));
const probability = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_PROBABILITY));
const MAX_WEIGHT = 1e6;

function modelFits({ codes, isMultiLabel, model }: Codebook): boolean {
  if (!model) return true;
  return (
    model.weights.length === codes.length * CODE_WEIGHTS &&
    model.heldOut.every(([, probabilities]) => probabilities.length === codes.length) &&
    model.confusion.length === codes.length &&
    model.confusion.every((row) => row.length === (isMultiLabel ? 4 : codes.length + 1))
  );
}

export const CODEBOOK_SCHEMA: v.GenericSchema<unknown, Codebook> = v.pipe(
  v.object({
    kind: v.literal('codebook'),
    id: v.string(),
    title: text(MAX_CODE_LENGTH.name),
    isMultiLabel: v.boolean(),
    guideline: v.optional(text(MAX_LENGTH.guideline)),
    codes: v.pipe(
      v.array(
        v.object({
          name: v.string(),
          description: text(MAX_CODE_LENGTH.description),
          key: v.picklist(CLASS_KEYS),
          colour: v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/i)),
          formerNames: v.optional(v.array(v.string()), []),
        }),
      ),
      v.check(
        (codes) => faultOfCodes(codes) === undefined,
        ({ input }) => faultOfCodes(input) as string,
      ),
    ),
    examples: v.pipe(
      v.array(
        v.object({ key: v.string(), label: wholeNumber, embedding: v.pipe(v.string(), v.regex(PACKED_EMBEDDING)) }),
      ),
      v.maxLength(MAX_EXAMPLES),
    ),
    model: v.optional(
      v.object({
        source: v.string(),
        weights: v.array(v.pipe(v.number(), v.minValue(-MAX_WEIGHT), v.maxValue(MAX_WEIGHT))),
        heldOut: v.array(v.tuple([v.string(), v.array(probability)])),
        examples: wholeNumber,
        confusion: v.array(v.array(wholeNumber)),
      }),
    ),
    hasNoModel: v.optional(v.boolean()),
  }),
  v.check(
    (codebook) => codebook.examples.every(({ label }) => label < labelCount(codebookInfo(codebook))),
    'An example has a code that the codebook lacks.',
  ),
  v.check((codebook) => modelFits(codebook), 'The model does not fit the codes.'),
);

function questionModelOf(codebook: Codebook): QuestionModel {
  const { codes, isMultiLabel, examples } = codebook;
  const start = [isMultiLabel, codes.map(({ name, description }) => [name, description]), examples];
  let model: CodebookModel | undefined = codebook.model;
  return {
    version: hashOfText(JSON.stringify(model ? [model.weights, model.heldOut] : start)),
    async answer(texts, { encoders }) {
      model ??= await learnCodebook(codebook, [], encoders);
      const predict = codePredictor(codebookInfo(codebook), Float64Array.from(model.weights));
      const heldOut = new Map(model.heldOut);
      const prepared = texts.map(embeddingText);
      const embeddings = await embeddingsOf(prepared, encoders);
      return embeddings.map(
        (embedding, at) =>
          embedding && ((heldOut.size > 0 && heldOut.get(hashOfText(prepared[at]))) || predict(embedding)),
      );
    },
  };
}

export const CODEBOOK_KIND = definitionKind<Codebook>('codebook', CODEBOOK_SCHEMA, (codebook) => ({
  ...codebookInfo(codebook),
  noAnswerReason: 'no words that the model reads',
  modelFiles: codebook.hasNoModel ? undefined : ['sentence/'],
  model: codebook.hasNoModel ? undefined : questionModelOf(codebook),
}));

export const codebookOf = ({ definition }: Question): Codebook | undefined =>
  definition?.kind === CODEBOOK_KIND.name ? (definition as Codebook) : undefined;
