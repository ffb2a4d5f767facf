/** The option `codebook`, which is a saved codebook or a table of labelled posts. */
import { InputError, withContext } from '../basics/errors';
import { count, counted } from '../basics/format';
import { keepRows } from '../basics/lists';
import { isCodebookFile, readCodebook } from '../codebook/codebook-file';
import { blankCodebook, FIRST_CODEBOOK_ID } from '../codebook/draft';
import { projectLabels } from '../codebook/project-labels';
import { type Codebook, type LabelledText, learnCodebook } from '../definitions/codebook-model';
import { questionOfDefinition } from '../definitions/registry';
import { CODE_COUNT, newCodes } from '../questions/codes';
import type { Question } from '../questions/question';
import type { Host } from './host';
import type { QuestionOptions, TaskOptions } from './options';
import { PostReader } from './reading';
import { withEncoders } from './scoring';
import { codeColumnOf, giveCodes } from './take-codes';

type Options = QuestionOptions & TaskOptions;

async function codebookOfTable(
  host: Host,
  path: string,
  { onWarning, onProgress, signal }: Options,
): Promise<{ codebook: Codebook; labelled: LabelledText[] }> {
  const { table } = await new PostReader(host, { files: path }, { onWarning, onProgress, signal }).table();
  const { names, isMultiLabel, answerOf } = codeColumnOf(table);
  if (names.length < CODE_COUNT.min)
    throw new InputError(`every post has the label "${names[0]}", and a codebook needs at least two codes.`);
  const codebook = blankCodebook(FIRST_CODEBOOK_ID, newCodes(names), isMultiLabel);
  const labels = table.define(questionOfDefinition(codebook));
  giveCodes(table, labels, answerOf);
  const given = keepRows(table.rows, (row) => typeof labels.decision(row) === 'number').length;
  const { labelled } = projectLabels(table, codebook);
  if (labelled.length < given)
    onWarning?.(
      `${path}: learnt from ${count(labelled.length)} of its ${counted(given, 'label')}, the rarer codes' first.`,
    );
  return { codebook, labelled };
}

async function learntQuestion(host: Host, options: Options, isTested: boolean): Promise<Question> {
  const path = options.codebook;
  if (typeof path !== 'string')
    throw new InputError(`${host.spell('codebook')} takes the path of a table or of a saved codebook.`);
  const [input] = host.openFiles([path], false).inputs;
  try {
    const { codebook, labelled } =
      input && (await isCodebookFile(input))
        ? { codebook: await readCodebook(input, FIRST_CODEBOOK_ID), labelled: [] }
        : await codebookOfTable(host, path, options);
    options.onProgress?.({ activity: 'Learning the codebook' });
    const pause = (): void => options.signal?.throwIfAborted();
    const model = await withEncoders(host, (encoders) =>
      learnCodebook(codebook, labelled, encoders, { checkedTexts: isTested ? 'all' : [], pause }),
    );
    if (labelled.length > 0 && model.examples === 0)
      throw new InputError('none of its labelled posts has words that a model reads.');
    return questionOfDefinition({ ...codebook, model } as Codebook);
  } catch (error) {
    options.signal?.throwIfAborted();
    throw withContext(`Cannot use ${path} as a codebook`, error);
  }
}

/**
 * The same host, which can also be asked `code` where the options name a codebook. With `isTested`, a post that the
 * model has learnt from is answered as if it had not.
 */
export async function withCodebook(host: Host, options: Options, isTested = false): Promise<Host> {
  if (options.codebook === undefined) return host;
  return { ...host, questions: [...host.questions, await learntQuestion(host, options, isTested)] };
}
