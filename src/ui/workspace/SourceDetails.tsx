import { type ReactNode, useCallback, useState } from 'react';
import { count, counted } from '../../core/basics/format';
import { joinedTextColumns } from '../../core/ingest/text-columns';
import { type DateOrder, ROLES, type Role, readingNotes } from '../../core/posts/source';
import type { Rereading, SourceView } from '../../engine/client';
import { changeReading } from '../stores/opening';
import { engine, useSession } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { ZoneSelect } from '../widgets/ZoneSelect';
import { SourceList } from './SourceList';

const HEADINGS: Record<Role, string> = {
  text: 'Text',
  time: 'Time (UTC)',
  id: 'Id',
  author: 'Author',
  language: 'Language',
  label: 'Label',
};
const LISTED_FILES = 5;

function shown(role: Role, post: SourceView['preview'][0], column: number): string {
  if (role === 'time' && post.time) return post.time.slice(0, 19).replace('T', ' ');
  return ((role === 'text' || role === 'id' ? post[role] : post.cells[column]) ?? '').slice(0, 160);
}

function Damage({ name, damaged, damagedRows }: SourceView): ReactNode {
  if (damagedRows === 0) return null;
  return (
    <details open={damagedRows <= 10}>
      <summary className="warning">
        {counted(damagedRows, 'damaged row')} in {name}
        {damagedRows > damaged.length && `; these are the first ${count(damaged.length)}`}
      </summary>
      <p className="lines">
        {damaged.map(({ row, line, reason }) => `Line ${line} (row ${row}): ${reason}.`).join('\n')}
      </p>
    </details>
  );
}

/** A project from an earlier release knows only the order that the user chose. */
const dateOrderOf = ({ dateOrder, options }: SourceView): DateOrder | undefined => dateOrder ?? options.dateOrder;

const columnName = (columns: string[], at: number): string => columns[at] || `column ${at + 1}`;

/** The columns whose cells are joined to make the text. */
function JoinedColumns({ source, onChange }: { source: SourceView; onChange(change: Rereading): void }): ReactNode {
  const { columns, roles } = source;
  const joined = joinedTextColumns(source, source.options);
  if (joined.length === 0 || columns.length < 2) return null;
  function join(chosen: number[]): void {
    const text = chosen.includes(roles.text) ? roles.text : chosen[0];
    onChange({ columns: { text }, joinedColumns: chosen.length > 1 ? chosen : undefined });
  }
  return (
    <div className="field">
      {joined.length > 1 && 'The text joins'}
      {joined.length > 1 &&
        joined.map((at) => (
          <Button
            key={at}
            aria-label={`Leave ${columnName(columns, at)} out of the text`}
            run={() => join(joined.filter((other) => other !== at))}
          >
            {columnName(columns, at)} ×
          </Button>
        ))}
      {joined.length < columns.length && (
        <select
          aria-label="Join a column to the text"
          value=""
          onChange={({ target }) => join([...joined, Number(target.value)])}
        >
          <option value="">Join a column to the text…</option>
          {[...columns.keys()]
            .filter((at) => !joined.includes(at))
            .map((at) => (
              <option key={at} value={at}>
                {columnName(columns, at)}
              </option>
            ))}
        </select>
      )}
    </div>
  );
}

/** Files with the same columns are changed together. */
function Layout({ sources, onProblem }: { sources: SourceView[]; onProblem(): void }): ReactNode {
  const isBusy = useSession(({ pending }) => pending > 0);
  const shownSource = sources.find((source) => source.preview.length > 0) ?? sources[0];
  const { columns, roles, preview } = shownSource;
  const zone = sources.find((source) => source.assumedZone)?.assumedZone;
  const dateOrder = dateOrderOf(shownSource);
  async function change(rereading: Rereading): Promise<void> {
    await changeReading(
      sources.map(({ index }) => index),
      rereading,
    );
    if (useSession.getState().problem) onProblem();
  }
  return (
    <fieldset className="stack" disabled={isBusy}>
      <strong>
        {sources
          .slice(0, LISTED_FILES)
          .map(({ name }) => name)
          .join(', ')}
        {sources.length > LISTED_FILES && ` and ${counted(sources.length - LISTED_FILES, 'other')}`}
      </strong>
      <div className="preview-scroller">
        <table className="preview">
          <thead>
            <tr>
              {ROLES.map((role) => (
                <th key={role} className={role}>
                  {HEADINGS[role]}
                  <select
                    aria-label={`Column for ${role}`}
                    value={roles[role]}
                    onChange={({ target }) =>
                      change({
                        columns: { [role]: Number(target.value) },
                        ...(role === 'text' && { joinedColumns: undefined }),
                      })
                    }
                  >
                    {(role !== 'text' || roles.text < 0) && <option value={-1}>none</option>}
                    {[...columns.keys()].map((at) => (
                      <option key={at} value={at}>
                        {columnName(columns, at)}
                      </option>
                    ))}
                  </select>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.map((post) => (
              <tr key={post.row}>
                {ROLES.map((role) => (
                  <td key={role} dir="auto">
                    {role === 'text' ? (
                      <Blurrable post={post}>{shown(role, post, roles[role])}</Blurrable>
                    ) : (
                      shown(role, post, roles[role])
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <JoinedColumns source={shownSource} onChange={change} />
      {zone && (
        <ZoneSelect
          label="Times that name no zone are in"
          zone={zone}
          onChange={(chosen) => change({ zone: chosen })}
        />
      )}
      {dateOrder && (
        <label className="field">
          Dates such as 03/04/2022 have the
          <select value={dateOrder} onChange={({ target }) => change({ dateOrder: target.value as DateOrder })}>
            <option value="dmy">day first</option>
            <option value="mdy">month first</option>
          </select>
        </label>
      )}
      {sources.flatMap((source) =>
        readingNotes(source).map((note) => (
          <p key={`${source.index} ${note}`} className="warning">
            {source.name}: {note}
          </p>
        )),
      )}
      {sources.map((source) => (
        <Damage key={source.index} {...source} />
      ))}
    </fieldset>
  );
}

export default function SourceDetails({ onProblem }: { onProblem(): void }): ReactNode {
  const sources =
    useQuery(
      useCallback(() => engine.queries.sources(), []),
      true,
      'posts',
    ) ?? [];
  const [chosen, setChosen] = useState<number>();
  const alone = sources.filter(({ index }) => index === chosen);
  const layouts = new Map<string, SourceView[]>();
  for (const source of alone.length > 0 ? alone : sources) {
    const key = JSON.stringify([
      source.columns,
      source.roles,
      source.options.zone,
      source.options.joinedColumns,
      dateOrderOf(source),
    ]);
    if (!layouts.get(key)?.push(source)) layouts.set(key, [source]);
  }
  return (
    <>
      <SourceList sources={sources} chosen={chosen} onChoose={setChosen} />
      {[...layouts.values()].map((alike) => (
        <Layout key={alike[0].index} sources={alike} onProblem={onProblem} />
      ))}
      <p className="quiet">
        A change takes effect at once. Your labels stay, and only texts that change are scored again.
      </p>
    </>
  );
}
