import { MEMBERS, type ModelId } from './members';
import { ENSEMBLE } from './shipped';

export const MODEL_CHOICES = ['ensemble', 'full', 'fast', 'vote', ...MEMBERS] as const;
export type ModelChoice = (typeof MODEL_CHOICES)[number];

/** How a model that the user brings takes part. */
export interface OtherUse {
  /** A teacher scores no post, and only labels what the adaptive model learns from. */
  role: 'alone' | 'last' | 'teacher';
  /** It gets the posts that are not English too. */
  multilingual: boolean;
}

export interface Stage {
  model: ModelId;
  /** Its label is final where the best class leads by this much. Infinity only gives provisional labels. */
  margin: number;
  /** It gets the posts that this stage finds not to be English. Without it, they are not scored. */
  foreignModel?: 'multilingual' | 'other';
}

const PREVIEW: Stage = { model: 'first', margin: Infinity };
const EARLY: Stage[] = [
  { model: 'first', margin: ENSEMBLE.margins.first },
  { model: 'middle', margin: ENSEMBLE.margins.middle },
];
const settles = (model: ModelId): Stage => ({ model, margin: 0 });

export function planStages(choice: ModelChoice, other?: OtherUse): Stage[] {
  if (other && other.role !== 'teacher') {
    const foreignModel: Stage['foreignModel'] = other.multilingual ? 'other' : 'multilingual';
    return [...(other.role === 'last' ? EARLY : [PREVIEW]), settles('other')].map((stage) => ({
      ...stage,
      foreignModel,
    }));
  }
  if (choice === 'fast') return [settles('first')];
  const stages =
    choice === 'ensemble' ? [...EARLY, settles('last')] : [PREVIEW, settles(choice === 'full' ? 'last' : choice)];
  return stages.map((stage) => ({ ...stage, foreignModel: 'multilingual' }));
}

/** For callers that show only final labels. Before another model, the preview stays, since it is the language check. */
export function withoutPreview(stages: Stage[]): Stage[] {
  return stages.some(({ model }) => model === 'other')
    ? stages
    : stages.filter(({ margin }) => margin !== PREVIEW.margin);
}
