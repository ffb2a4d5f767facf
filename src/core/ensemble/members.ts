/** The members, and which of them each stage of the cascade stacks. */
import type { ModelVersion } from '../questions/answers';

const FIRST = ['lexicon', 'nb', 'svm', 'lr'] as const;
const MIDDLE = [...FIRST, 'forest', 'cnn-lstm'] as const;
export const MEMBERS = [...MIDDLE, 'bert'] as const;
export const STACKS = { first: FIRST, middle: MIDDLE, last: MEMBERS } as const;

export type Member = (typeof MEMBERS)[number];
export type Stack = keyof typeof STACKS;

/** Everything that can give a post its probabilities. */
export const MODEL_IDS = ['first', 'middle', 'last', 'vote', ...MEMBERS, 'multilingual', 'other'] as const;
export type ModelId = (typeof MODEL_IDS)[number];
export type BuiltInModelId = Exclude<ModelId, 'other'>;
export type EnglishModelId = Exclude<BuiltInModelId, 'multilingual'>;

export const MODEL_NAMES: Record<ModelId, string> = {
  first: 'First pass (lexicon and linear models)',
  middle: 'Ensemble without BERT',
  last: 'Ensemble of all seven',
  vote: 'Majority vote',
  lexicon: 'Lexicon',
  nb: 'Naive Bayes',
  svm: 'Linear SVM',
  lr: 'Logistic regression',
  forest: 'Random forest',
  'cnn-lstm': 'CNN-LSTM',
  bert: 'BERT',
  multilingual: 'Multilingual model',
  other: 'Your model',
};

export const describeModel = ({ model, name }: ModelVersion): string =>
  name ?? MODEL_NAMES[model as ModelId] ?? `the model for ${model}`;

const isStack = (model: BuiltInModelId): model is Stack => model in STACKS;

export function membersOf(model: BuiltInModelId): readonly Member[] {
  if (model === 'vote') return MEMBERS;
  if (model === 'multilingual') return [];
  return isStack(model) ? STACKS[model] : [model];
}
