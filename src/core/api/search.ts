/** The options that choose posts, which every command that sums posts up shares. */
import { InputError } from '../basics/errors';
import { parseNumber } from '../basics/numbers';
import { simplify } from '../ingest/column-names';
import { checkQuery } from '../query/parse';
import { pointAtError, QueryError, questionsIn } from '../query/query';
import type { Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { columnNames } from '../table/columns';
import { queryFieldsOf } from '../table/search';
import { type Condition, type Filter, filterRows, TESTS } from '../table/select';
import type { PostTable } from '../table/table';
import { listOf } from './check-options';
import type { Host } from './host';
import type { ModelOptions, SearchOptions, TaskOptions } from './options';
import type { ReadTable } from './reading';
import { answerTable } from './scoring';

function conditionOf(host: Host, text: string, table: PostTable): Condition {
  const [, name = '', test, value] = /^([^=<>]+?)([!<>]=|[=<>])=?(.*)$/s.exec(text) ?? [];
  const columns = columnNames(table);
  const column = columns.includes(name) ? name : columns.find((known) => simplify(known) === simplify(name));
  if (!test || !column || (/[<>]/.test(test) && Number.isNaN(parseNumber(value))))
    throw new InputError(
      `${host.spell('where')} takes a column, one of ${TESTS.join(' ')}, and a value; not "${text}". The columns are: ${columns.join(', ')}.`,
    );
  return { column, test: test as Condition['test'], value: value.trim() };
}

/** Make it before the long work, so that a mistake is refused at once. Call `answer` before using the filter. */
export class PostChoice {
  readonly filter: Pick<Filter, 'search' | 'where' | 'hidesDuplicates'>;
  /** The questions whose answers the search tests. */
  readonly questions: Question[];

  constructor(
    private readonly host: Host,
    private readonly posts: ReadTable,
    private readonly options: SearchOptions & ModelOptions & TaskOptions,
  ) {
    const { table } = posts;
    const search = `${options.search ?? ''}`;
    const parsed = checkQuery(search, queryFieldsOf(table));
    if (parsed instanceof QueryError) throw new InputError(`${host.spell('search')}, ${pointAtError(search, parsed)}`);
    for (const hint of parsed.hints) options.onWarning?.(`${host.spell('search')}: ${hint}`);
    const where = listOf(options.where).map((text) => conditionOf(host, text, table));
    this.filter = { search, where, hidesDuplicates: options.hideCopies };
    const ids = questionsIn(parsed.query);
    this.questions = table.questions.filter(({ id }) => ids.includes(id));
    if (this.dependsOnNoModel) this.refuseIfEmpty();
  }

  /** Whether the filter already gives its final rows. Pictures may yet give their posts words. */
  get dependsOnNoModel(): boolean {
    return this.questions.length === 0 && !this.posts.table.posts.hasPictures;
  }

  /** Answers the questions that the search tests, but for those that every post has already been given an answer or a label for. */
  async answer(...answeredIds: string[]): Promise<void> {
    if (this.dependsOnNoModel) return;
    const { posts } = this;
    // Sentiment's job reads the words in pictures.
    const readsPictures = posts.table.posts.hasPictures && answeredIds.length === 0;
    for (const question of new Set([...(readsPictures ? [SENTIMENT] : []), ...this.questions]))
      if (!answeredIds.includes(question.id))
        await answerTable(this.host, posts, question, this.options, { inputSize: 0 });
    this.refuseIfEmpty();
  }

  private refuseIfEmpty(): void {
    const { spell } = this.host;
    const { search, where } = this.filter;
    if (filterRows(this.posts.table, this.filter).length > 0) return;
    const advice = [
      search && ' A word must occur whole: *word* also finds it inside longer words.',
      where.length > 0 && ' A value must be spelt as in the file, and every condition must hold.',
    ];
    throw new InputError(`No post matches ${spell('search')} and ${spell('where')}.${advice.filter(Boolean).join('')}`);
  }
}
