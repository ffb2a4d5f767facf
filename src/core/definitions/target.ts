/** Sentiment toward a target: one that the user names, or each post's own from a column. */

import * as v from 'valibot';
import { InputError } from '../basics/errors';
import { sum } from '../basics/lists';
import { CLASSES } from '../basics/sentiment';
import { chosenColumn } from '../ingest/column-names';
import type { Encoders } from '../questions/encoders';
import type { NotedAnswer, Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { MAX_TARGETS, TARGET_LIMITS, TOWARD_ID } from '../questions/targets';
import { notedAnswerAt, TASK_ENCODER_FILES, TASK_ENCODER_VERSION, TOWARD_CLASSES } from '../questions/task-outputs';
import { bareName, lettersOfName, mentionRewriter, type Target, withMention } from '../text/mentions';
import { definitionKind } from './kind';

/** Rises whenever the rules for finding a mention change. */
const MENTIONS_VERSION = 1;

export interface TargetDefinition extends Target {
  kind: 'target';
  id: string;
}

export interface TargetColumnDefinition {
  kind: 'target column';
  id: string;
  column: string;
}

type Mention = { text: string; target: string };

/** The mention is certain, so the model's "not mentioned" is left out. */
async function answerMentions(
  mentions: (Mention | undefined)[],
  encoders: Encoders,
): Promise<(NotedAnswer | undefined)[]> {
  const outputs = await encoders.toward(mentions.filter((mention) => mention !== undefined));
  let next = 0;
  return mentions.map((mention) => {
    if (!mention) return undefined;
    const { notes, probabilities } = notedAnswerAt(outputs, next++, TOWARD_CLASSES.length);
    const ofClasses = probabilities?.slice(0, CLASSES.length);
    return { notes, probabilities: ofClasses?.map((probability) => probability / sum(ofClasses)) };
  });
}

const questionToward = (what: string): Omit<Question, 'id'> => ({
  title: `Sentiment toward ${what}`,
  classes: CLASSES,
  net: SENTIMENT.net,
  modelFiles: TASK_ENCODER_FILES,
  guideline: `Label how the writer feels about ${what}, not the post's overall tone. A cheerful goodbye to it is negative.
Neutral: it is named with no feeling toward it, or the feelings cancel out.
Irrelevant: spam, or something else of the same name.`,
});

const NAME = v.pipe(v.string(), v.nonEmpty(), v.maxLength(TARGET_LIMITS.characters));

export const TARGET_KIND = definitionKind<TargetDefinition>(
  'target',
  v.object({
    kind: v.literal('target'),
    id: v.string(),
    name: NAME,
    aliases: v.pipe(v.array(NAME), v.maxLength(TARGET_LIMITS.aliases)),
  }),
  ({ name, aliases }) => {
    const rewrite = mentionRewriter({ name, aliases });
    const target = bareName(name);
    return {
      ...questionToward(name),
      target: name,
      noAnswerReason: 'not mentioned',
      model: {
        version: JSON.stringify([TASK_ENCODER_VERSION, MENTIONS_VERSION, name, aliases]),
        answer: (texts, { encoders }) =>
          answerMentions(
            texts.map(rewrite).map((text) => (text === undefined ? undefined : { text, target })),
            encoders,
          ),
      },
    };
  },
);

export const TARGET_COLUMN_KIND = definitionKind<TargetColumnDefinition>(
  'target column',
  v.object({ kind: v.literal('target column'), id: v.string(), column: v.string() }),
  ({ column }) => ({
    ...questionToward(`each post's “${column}”`),
    noAnswerReason: 'no target',
    subjectColumn: column,
    model: {
      version: JSON.stringify([TASK_ENCODER_VERSION, MENTIONS_VERSION, column]),
      isPerPost: true,
      answer(texts, { encoders, posts, rows }) {
        const places = posts.sources.map(({ columns }) => chosenColumn(columns, column, { whereFound: true }) ?? -1);
        const mentions = rows.map((row, at) => {
          const cell = posts.cell(row, places[posts.sourceIndex(row)]);
          const target = bareName(cell).slice(0, TARGET_LIMITS.characters);
          return target ? { text: withMention(texts[at], target), target } : undefined;
        });
        return answerMentions(mentions, encoders);
      },
    },
  }),
);

export const targetsAmong = (questions: readonly Question[]): TargetDefinition[] =>
  questions.flatMap(({ definition }) => (definition?.kind === 'target' ? (definition as TargetDefinition) : []));

/** An id that no other target has, and whose columns in an export are no other target's. */
function idFor(name: string, others: readonly TargetDefinition[]): string {
  const stem = `${TOWARD_ID}_${lettersOfName(name).replace(/[^a-z\d]/g, '') || 'target'}`;
  const taken = [`${TOWARD_ID}_note`, ...others.map(({ id }) => id)];
  let id = stem;
  for (let count = 2; taken.includes(id); count++) id = stem + count;
  return id;
}

/** Checks and tidies what the user typed. `others` are the targets that stay beside this one. */
export function defineTarget(typed: Target, others: readonly TargetDefinition[]): TargetDefinition {
  const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const name = tidy(typed.name);
  const aliases = [...new Set(typed.aliases.map(tidy))].filter((alias) => alias !== '' && alias !== name);
  if (!/[\p{L}\d\p{Extended_Pictographic}]/u.test(name)) throw new InputError('A target needs a name, such as Acme.');
  if ([name, ...aliases].some(({ length }) => length > TARGET_LIMITS.characters))
    throw new InputError(`A target's name has at most ${TARGET_LIMITS.characters} characters.`);
  if (aliases.length > TARGET_LIMITS.aliases)
    throw new InputError(`A target has at most ${TARGET_LIMITS.aliases} other names.`);
  if (others.some((other) => bareName(other.name).toLowerCase() === bareName(name).toLowerCase()))
    throw new InputError(`${name} is a target already.`);
  if (others.length >= MAX_TARGETS) throw new InputError(`There can be at most ${MAX_TARGETS} targets.`);
  return { kind: 'target', id: idFor(name, others), name, aliases };
}

export const defineTargetColumn = (column: string): TargetColumnDefinition => ({
  kind: 'target column',
  id: TOWARD_ID,
  column,
});
