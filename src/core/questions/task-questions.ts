/** Emotions, sarcasm and offensive language: the questions that one pass of the task encoder answers. */
import { percent } from '../basics/format';
import type { Question, QuestionModel } from './question';
import { SARCASM_PRECISION } from './sarcasm-precision';
import { EMOTIONS, TASK_ENCODER_FILES, TASK_ENCODER_VERSION, TASK_LABELS } from './task-outputs';
import { taskAnswers } from './task-pass';

/** What an earlier question left in the pass comes back at once, so speed says nothing of the next block. */
const MAX_BLOCK = 512;

/** The label "yes" of sarcasm and of offensive language. */
export const YES = 0;

/** `pick` takes a question's probabilities from those of `TASK_LABELS`. */
const taskModel = (pick: (outputs: number[]) => number[]): QuestionModel => ({
  version: TASK_ENCODER_VERSION,
  maxBlock: MAX_BLOCK,
  answer: async (texts, context) =>
    (await taskAnswers(texts, context)).map(({ notes, probabilities }) => ({
      notes,
      probabilities: probabilities && pick(probabilities),
    })),
});

function yesOrNo(id: (typeof TASK_LABELS)[number], yes: string, no: string): Omit<Question, 'title' | 'guideline'> {
  const output = TASK_LABELS.indexOf(id);
  return {
    id,
    classes: ['yes', 'no'],
    classTitles: [yes, no],
    classColours: ['#d55e00', '#aab3bd'],
    noneClass: 1,
    modelFiles: TASK_ENCODER_FILES,
    model: taskModel((outputs) => [outputs[output], 1 - outputs[output]]),
  };
}

export const EMOTION: Question = {
  id: 'emotion',
  title: 'Emotions',
  classes: EMOTIONS,
  classColours: ['#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#0072b2'],
  isMultiLabel: true,
  guideline: `Tick every emotion that the writer shows, or none. A post that only reports a fact has none.
Anger includes annoyance, disgust includes scorn, fear includes worry, and optimism includes hope.
Irrelevant: spam, or not about your topic.`,
  modelFiles: TASK_ENCODER_FILES,
  model: taskModel((outputs) => outputs.slice(0, EMOTIONS.length)),
};

export const SARCASM: Question = {
  ...yesOrNo('sarcasm', 'possibly sarcastic', 'not sarcastic'),
  title: 'Sarcasm',
  caveat: `Only “possibly”: in a natural mix of posts (iSarcasmEval), ${percent(SARCASM_PRECISION.natural, 0)} of those so called were sarcastic, and in a set rich in irony (TweetEval), ${percent(SARCASM_PRECISION.balanced, 0)}. Compare the share between times or groups, or spot-check it.`,
  guideline: `Sarcastic: the writer means the opposite of the words, or mocks by feigned praise or thanks.
A plain complaint or a plain joke is not sarcastic.
Irrelevant: spam, or not about your topic.`,
};

export const OFFENSIVE: Question = {
  ...yesOrNo('offensive', 'offensive', 'not offensive'),
  title: 'Offensive language',
  guideline: `Offensive: an insult, a threat, a slur or swearing, whether or not it is aimed at anyone.
Harsh criticism in civil words is not offensive, nor is naming a group.
Irrelevant: spam, or not about your topic.`,
};
