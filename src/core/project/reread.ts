/** Reads the kept cells again with other columns or another zone, so that the file is not needed. */

import { InputError } from '../basics/errors';
import type { Rows } from '../basics/identifiers';
import { rowsUpTo } from '../basics/lists';
import type { RowBatch } from '../ingest/contract';
import { readPosts } from '../ingest/read';
import { packChunk } from '../posts/chunk';
import { hasTimesFromIds, type ReadOptions, type Role, type Roles, type Source } from '../posts/source';
import { ANSWER_STATE } from '../questions/answers';
import { copyRows, emptyLike } from '../table/copy';
import type { PostTable } from '../table/table';

const BATCH_ROWS = 4096;

/** Nothing in a file says whether `example` has its day or its month first. */
export class DateOrderNeeded extends InputError {
  constructor(readonly example: string) {
    super(`In dates such as ${example}, the day or the month could come first.`);
  }
}

export interface Rereading extends Pick<ReadOptions, 'zone' | 'dateOrder' | 'joinedColumns' | 'sameTextIsRepeat'> {
  columns?: Partial<Record<Role, number>>;
}

export function revisedSource(source: Source, change: Rereading): Source {
  const roles: Roles = { ...source.roles, ...change.columns };
  if (roles.time !== source.roles.time) roles.clock = -1;
  if (roles.id !== source.roles.id) roles.link = -1;
  if (roles.id !== source.roles.id && hasTimesFromIds(source.roles)) roles.time = change.columns?.time ?? roles.id;
  const columns = { ...source.options.columns, ...change.columns };
  return {
    ...source,
    roles,
    options: { ...source.options, ...change, columns, whereFound: source.options.whereFound && !change.dateOrder },
  };
}

function* storedRows({ posts }: PostTable, rows: Rows, { columns, roles }: Source): Generator<RowBatch> {
  for (let start = 0; start < rows.length; start += BATCH_ROWS)
    yield {
      layout: { columns, roles, growing: false },
      rows: Array.from(rows.subarray(start, start + BATCH_ROWS), (row) => ({
        row: posts.sourceRow(row),
        cells: posts.cells(row),
      })),
      damaged: [],
    };
}

/**
 * A new table with the same rows, in which `changed` gives some sources anew, by their indexes. People's labels stay, and
 * so do the answers where the text and its declared language are the same. `onBatch` may throw to stop.
 */
export async function rereadSources(
  old: PostTable,
  changed: ReadonlyMap<number, Source>,
  onBatch: (posts: number) => unknown,
): Promise<PostTable> {
  const table = emptyLike(
    old,
    // A live source may have gained or lost rows since `changed` was made, as when a reading is undone.
    old.sources.map((source, index) => ({ ...(changed.get(index) ?? source), rows: source.rows })),
  );
  const oldRows = rowsUpTo(old.size);
  for (const [index, source] of table.sources.entries()) {
    if (!changed.has(index)) continue;
    const { start, end } = old.posts.rowsOfSource(index);
    if (start === end) continue;
    copyRows(old, oldRows.subarray(table.size, start), table);
    const rows = oldRows.subarray(start, end);
    const options = {
      ...source.options,
      needsNoText: old.posts.hasPictures && rows.some((row) => old.posts.picture(row)),
    };
    for await (const batch of readPosts({ rows: () => storedRows(old, rows, source) }, options)) {
      if (batch.undecidedDate) throw new DateOrderNeeded(batch.undecidedDate);
      Object.assign(source, batch.findings);
      const batchRows = oldRows.subarray(table.size, table.size + batch.posts.length);
      const results = old.resultsOf(batchRows);
      for (const [place, post] of batch.posts.entries()) {
        post.picture = old.posts.picture(batchRows[place]);
        const isSameLanguage =
          (post.cells[source.roles.language] ?? '') === old.posts.declaredLanguage(batchRows[place]);
        if (isSameLanguage && post.text === old.posts.textAsRead(batchRows[place])) continue;
        for (const { answers } of results.labels) answers.state[place] = ANSWER_STATE.waiting;
      }
      table.addChunk(packChunk(index, source.columns.length, batch.posts), results);
      await onBatch(table.size);
    }
  }
  copyRows(old, oldRows.subarray(table.size), table);
  return table;
}
