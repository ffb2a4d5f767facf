/** Themes are found in the whole input, so their question is made only once all of it has been read. */

import { InputError } from '../basics/errors';
import { questionOfDefinition } from '../definitions/registry';
import { hasWorkLeft } from '../ensemble/job';
import type { Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { columnNames } from '../table/columns';
import { THEME_QUESTION, TOO_FEW_POSTS } from '../themes/definition';
import { type FindOptions, findThemes } from '../themes/find';
import type { Host } from './host';
import type { ModelOptions, SearchOptions, TaskOptions } from './options';
import type { ReadTable } from './reading';
import { answerTable, answerWithProgress, withEncoders } from './scoring';

type Options = ModelOptions & TaskOptions;

/** Finds the themes, and gives every post one. Undefined where there are too few posts. */
export async function addThemes(
  host: Host,
  posts: ReadTable,
  options: Options,
  findOptions?: FindOptions,
): Promise<Question | undefined> {
  const { table } = posts;
  // Sentiment's job reads the words in pictures.
  if (table.posts.hasPictures && hasWorkLeft(table))
    await answerTable(host, posts, SENTIMENT, options, { inputSize: 0 });
  options.onProgress?.({ activity: 'Finding themes' });
  return withEncoders(host, async (encoders) => {
    const context = { embed: encoders.embed, pause: () => options.signal?.throwIfAborted() };
    const definition = await findThemes(table, context, findOptions);
    if (!definition) return undefined;
    const { question } = table.define(questionOfDefinition(definition));
    await answerWithProgress(posts, question, encoders, options);
    return question;
  });
}

/** Whether the search tests the theme, and not a column of that name. */
const searchesByTheme = ({ table }: ReadTable, { search = '' }: SearchOptions): boolean =>
  /(?<![\w"])themes?(?:[:：]|\s*!?=)/i.test(search) &&
  !columnNames(table).some((name) => name.toLowerCase() === THEME_QUESTION);

/** Finds themes if the question or the search is about them. Gives `asked`, or the themes' question in its place. */
export async function withThemesIfNeeded(
  host: Host,
  posts: ReadTable,
  asked: Question,
  options: Options & SearchOptions,
): Promise<Question> {
  if (asked.id !== THEME_QUESTION && !searchesByTheme(posts, options)) return asked;
  const themes = await addThemes(host, posts, options);
  if (!themes) throw new InputError(TOO_FEW_POSTS);
  return asked.id === THEME_QUESTION ? themes : asked;
}
