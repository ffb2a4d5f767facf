/** Reads what the user gave, and tells them of every row that is left out. */

import { InputError } from '../basics/errors';
import { sum } from '../basics/lists';
import { isZone } from '../basics/zone';
import { chosenColumn } from '../ingest/column-names';
import { ColumnNeeded, type FileRow, type Input } from '../ingest/contract';
import { type FileBatch, readFiles } from '../ingest/files';
import { blobOf } from '../ingest/pictures';
import { Repeats } from '../posts/repeats';
import { type ReadOptions, readingNotes } from '../posts/source';
import { PostTable } from '../table/table';
import { choiceOf, listOf } from './check-options';
import type { Host } from './host';
import { LIST_NAME, readList } from './list-reader';
import {
  type Column,
  DATE_ORDERS,
  type InputOptions,
  type LabelOptions,
  type PostInput,
  type QuestionOptions,
} from './options';

type ReaderOptions = InputOptions & LabelOptions & Pick<QuestionOptions, 'towardColumn'>;

function readOptionsOf(host: Host, options: ReaderOptions): ReadOptions {
  const { tz, dateOrder } = options;
  if (tz !== undefined && !isZone(tz))
    throw new InputError(`${host.spell('tz')} takes a zone such as UTC or Europe/Berlin; not "${tz}".`);
  // The reader counts a number from 0, and a number that is written out from 1.
  const nameOf = (column: Column | undefined): string | undefined => column?.toString();
  const textColumns = listOf(options.textColumn).map(String);
  return {
    columns: {
      text: textColumns[0],
      time: nameOf(options.timeColumn),
      id: nameOf(options.idColumn),
      author: nameOf(options.authorColumn),
      picture: nameOf(options.imageColumn),
      label: nameOf(options.labelColumn),
    },
    joinedColumns: textColumns.length > 1 ? textColumns : undefined,
    zone: tz,
    dateOrder: dateOrder === undefined ? undefined : choiceOf(host.spell('dateOrder'), dateOrder, DATE_ORDERS),
  };
}

const withoutTimes = (options: ReadOptions): ReadOptions => ({ ...options, columns: { ...options.columns, time: -1 } });

/** The pictures of the rows that were read, by name. */
export class PictureFiles {
  private readonly inputs = new Map<string, Input>();

  add(rows: readonly FileRow[]): void {
    for (const { picture } of rows) if (picture) this.inputs.set(picture.name, picture);
  }

  readonly blobOf = (name: string): Promise<Blob> => blobOf(this.inputs.get(name) as Input);
}

export interface ReadTable {
  table: PostTable;
  pictures: PictureFiles;
}

/** One input, which is read once. Its options are checked and its files are found at once, before any long work. */
export class PostReader {
  /** Messages call the input by this name. */
  readonly name: string;
  readonly files: readonly Input[] = [];
  /** The bytes of the files or the characters of the texts. A pipe counts as none. */
  readonly size: number;
  /** How much of the input has been read, from 0 to 1. Undefined for a pipe, whose length is unknown. */
  readonly shareRead: () => number | undefined;
  private readonly readOptions: ReadOptions;
  private readonly read: (options: ReadOptions, needsTimes: boolean) => AsyncIterable<FileBatch>;

  constructor(
    private readonly host: Host,
    input: PostInput,
    private readonly options: ReaderOptions,
  ) {
    this.readOptions = readOptionsOf(host, options);
    if (Array.isArray(input)) {
      // The caller may change its list while this one is being read.
      const list = [...input];
      let rowsRead = 0;
      this.name = LIST_NAME;
      this.size = sum(list.map((post) => String(post?.text ?? post).length));
      this.shareRead = () => rowsRead / list.length;
      this.read = async function* (readOptions, needsTimes) {
        for await (const batch of readList(list, needsTimes ? readOptions : withoutTimes(readOptions))) {
          rowsRead += batch.posts.length;
          yield batch;
        }
      };
      return;
    }
    const paths = listOf((input as { files?: string | string[] } | undefined)?.files);
    if (paths.length === 0 || paths.some((path) => typeof path !== 'string'))
      throw new InputError("Give a list of posts, as in ['Lovely day'], or paths, as in { files: ['posts.csv'] }.");
    const { inputs, bytesRead } = host.openFiles(paths, options.imageColumn !== undefined);
    this.name = paths.join(', ');
    this.files = inputs;
    this.size = sum(inputs.map(({ size = 0 }) => size));
    const isSized = this.size > 0 && !inputs.some(({ once }) => once);
    this.shareRead = () => (isSized ? Math.min(1, bytesRead() / this.size) : undefined);
    this.read = (readOptions, needsTimes) =>
      readFiles(inputs, {
        options: readOptions,
        // Times tell which posts of several files are the same.
        optionsFor: (_, isOnlyFile) => (needsTimes || !isOnlyFile ? readOptions : withoutTimes(readOptions)),
        repeats: new Repeats(),
        onSkip: (message) => options.onWarning?.(`${message} It is skipped.`),
      });
  }

  async *batches({ needsTimes = true, needsNoText = false } = {}): AsyncGenerator<FileBatch> {
    const { onWarning, signal } = this.options;
    let last: FileBatch | undefined;
    try {
      for await (const batch of this.read({ ...this.readOptions, needsNoText }, needsTimes)) {
        signal?.throwIfAborted();
        if (last && batch.source !== last.source) this.reportOn(last);
        if (batch.source !== last?.source) this.checkTargetColumn(batch);
        last = batch;
        for (const { row, line, reason } of batch.damaged)
          onWarning?.(`${batch.source.name}: skipped row ${row}, on line ${line}, because ${reason}.`);
        yield batch;
      }
    } catch (error) {
      if (!(error instanceof ColumnNeeded)) throw error;
      throw new InputError(`${error.message} Name the column with ${this.host.spell('textColumn')}.`, { cause: error });
    }
    if (last) this.reportOn(last);
  }

  /** Holds all the posts at once. Where times are needed, a date whose order is unclear is an error. */
  async table({ needsTimes = false, needsNoText = false } = {}): Promise<ReadTable> {
    const table = new PostTable([], this.host.questions);
    const pictures = new PictureFiles();
    const { columns } = this.readOptions;
    for await (const { source, rows, posts, undecidedDate } of this.batches({ needsTimes, needsNoText })) {
      if (undecidedDate && needsTimes)
        throw new InputError(
          `${source.name}: a date such as ${undecidedDate} could be day first or month first. ${this.dateOrderAdvice()}`,
        );
      pictures.add(rows);
      // A label column that the user names replaces the labels that an export carries.
      table.append(source, columns?.label ? posts.map((post) => ({ ...post, personLabel: undefined })) : posts);
      this.options.onProgress?.({ activity: 'Reading', share: this.shareRead(), posts: table.size });
    }
    if (table.sources.length === 0) throw new InputError(`There are no posts in ${this.name}.`);
    const repeats = table.size - table.rows.length;
    if (repeats > 0) this.options.onWarning?.(`rows that repeat an earlier row's id count only once (${repeats}).`);
    return { table, pictures };
  }

  private checkTargetColumn({ source: { name, columns } }: FileBatch): void {
    const column = this.options.towardColumn?.toString();
    if (column !== undefined && chosenColumn(columns, column, { whereFound: true }) === undefined)
      throw new InputError(`${name} has no column "${column}". Its columns are: ${columns.join(', ')}.`);
  }

  private dateOrderAdvice(): string {
    return `Pass ${DATE_ORDERS.map((order) => `${this.host.spell('dateOrder')} ${order}`).join(' or ')}.`;
  }

  /** `batch` is the last of its file. */
  private reportOn({ source, undecidedDate }: FileBatch): void {
    const warn = (note: string): void => this.options.onWarning?.(`${source.name}: ${note}`);
    if (source.repeated > 0) warn(`left out the rows that an earlier file holds (${source.repeated}).`);
    if (source.unsureRepeats)
      warn(`kept the rows that have an earlier file's text, and no id or time to match by (${source.unsureRepeats}).`);
    for (const note of readingNotes(source)) warn(note);
    if (undecidedDate)
      warn(
        `a date such as ${undecidedDate} could be day first or month first, so those rows have no time. ${this.dateOrderAdvice()}`,
      );
  }
}
