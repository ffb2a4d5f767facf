/** The questions that a call's options ask. */

import { InputError } from '../basics/errors';
import { FIRST_CODEBOOK_ID } from '../codebook/draft';
import { questionOfDefinition } from '../definitions/registry';
import { defineTarget, defineTargetColumn, type TargetDefinition } from '../definitions/target';
import type { Question, QuestionDefinition } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { TOWARD_ID } from '../questions/targets';
import { choicesOf, listOf } from './check-options';
import type { Host } from './host';
import { askableQuestions, type QuestionOptions } from './options';

/** A single target's question is called `toward`; of several, each has its target's name too. */
function targetDefinitions({ spell }: Host, { toward, towardColumn }: QuestionOptions): QuestionDefinition[] {
  const targets: TargetDefinition[] = [];
  for (const text of listOf(toward)) {
    const [name, ...aliases] = String(text).split('|');
    targets.push(defineTarget({ name, aliases }, targets));
  }
  if (towardColumn === undefined) return targets.length === 1 ? [{ ...targets[0], id: TOWARD_ID }] : targets;
  if (targets.length > 0) throw new InputError(`Give ${spell('toward')} or ${spell('towardColumn')}, not both.`);
  return [defineTargetColumn(String(towardColumn))];
}

/** In the order of their answers. Sentiment is among them only if it is asked by name. A codebook needs `withCodebook` first. */
export function askedQuestions(host: Host, options: QuestionOptions): Question[] {
  const askable = askableQuestions(host.questions);
  const ids = askable.map(({ id }) => id);
  const named = choicesOf(host.spell('ask'), options.ask, ids).map((id) => askable[ids.indexOf(id)]);
  const coded = options.codebook === undefined ? [] : askable.filter(({ id }) => id === FIRST_CODEBOOK_ID);
  return [...new Set([...named, ...coded]), ...targetDefinitions(host, options).map(questionOfDefinition)];
}

/** For a call that is about one question, which by default is sentiment. */
export function onlyQuestion(host: Host, options: QuestionOptions): Question {
  const named = askedQuestions(host, { ...options, codebook: undefined });
  // Beside another question, a codebook only serves a search.
  const [question = SENTIMENT, ...others] = named.length > 0 ? named : askedQuestions(host, options);
  if (others.length === 0) return question;
  const ids = [question, ...others].map(({ id }) => id).join(', ');
  throw new InputError(`This takes one question at a time; not ${ids}. Run it once for each.`);
}
