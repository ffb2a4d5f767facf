import { type ReactNode, useCallback, useState } from 'react';
import { counted } from '../../core/basics/format';
import { FILE_COLUMN } from '../../core/table/columns';
import { THEME_QUESTION } from '../../core/themes/definition';
import type { ExportFormat } from '../../engine/client';
import { download } from '../download';
import { engine, useProject } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { useFilter, useSelection } from '../stores/view';
import { Button } from '../widgets/Button';
import './export.css';

const FORMATS: Record<ExportFormat, string> = { csv: 'CSV', xlsx: 'Excel workbook (XLSX)', jsonl: 'JSON Lines' };

interface KeptColumnsProps {
  columns: string[];
  kept: string[];
  onChange(kept: string[]): void;
}

function KeptColumns({ columns, kept, onChange }: KeptColumnsProps): ReactNode {
  return (
    <fieldset className="kept-columns">
      <legend>Your other columns are left out, unless you tick them. Names and places in a ticked column stay.</legend>
      <div>
        {columns.map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={kept.includes(name)}
              onChange={({ target }) =>
                onChange(target.checked ? [...kept, name] : kept.filter((other) => other !== name))
              }
            />
            {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export default function ExportForm({ onDone }: { onDone(): void }): ReactNode {
  const filter = useFilter();
  const selection = useSelection();
  const sources = useProject()?.sources;
  const posts = sources?.posts ?? 0;
  const columns = sources?.columns.filter((name) => name !== FILE_COLUMN && !sources.textColumns.includes(name)) ?? [];
  const listed =
    useQuery(useCallback(() => engine.queries.page(filter, selection, 0, 0), [filter, selection]))?.total ?? posts;
  const [format, setFormat] = useState<ExportFormat>('csv');
  const [scope, setScope] = useState('listed');
  const [isAnonymised, setAnonymised] = useState(false);
  const [keptColumns, setKeptColumns] = useState<string[]>([]);
  const hasThemes = useProject()?.asked.includes(THEME_QUESTION);
  const areThemesWanted = useQuery(useCallback(() => engine.queries.areThemesWanted(), []));
  const [withThemes, setWithThemes] = useState<boolean>();
  const [isBusy, setBusy] = useState(false);
  function save(ending: string, content: Promise<Blob>): Promise<void> {
    setBusy(true);
    return download(ending, content).then(onDone);
  }
  const only = scope === 'listed' ? { filter, selection } : undefined;
  return (
    <fieldset className="stack" disabled={isBusy}>
      <label className="field">
        Posts
        <select value={listed < posts ? scope : 'all'} onChange={({ target }) => setScope(target.value)}>
          {listed < posts && <option value="listed">The {counted(listed, 'post')} that the filters leave</option>}
          <option value="all">All {counted(posts, 'post')}</option>
        </select>
      </label>
      <label className="field">
        Format
        <select value={format} onChange={({ target }) => setFormat(target.value as ExportFormat)}>
          {Object.entries(FORMATS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {hasThemes && (
        <label className="field">
          <input
            type="checkbox"
            checked={withThemes ?? areThemesWanted ?? false}
            onChange={({ target }) => setWithThemes(target.checked)}
          />
          Add each post's theme
        </label>
      )}
      <label className="field">
        <input type="checkbox" checked={isAnonymised} onChange={({ target }) => setAnonymised(target.checked)} />
        Anonymise
      </label>
      {isAnonymised && (
        <>
          <p>
            Handles, links, e-mail addresses, phone numbers and coordinates are replaced.{' '}
            <strong className="warning">A post's wording can still identify it, and so its author.</strong>
          </p>
          {columns.length > 0 && <KeptColumns columns={columns} kept={keptColumns} onChange={setKeptColumns} />}
        </>
      )}
      <div className="field">
        <Button
          className="primary"
          run={() =>
            save(
              `-${isAnonymised ? 'anonymised' : 'moodline'}.${format}`,
              engine.queries.export({
                format,
                only,
                withThemes,
                anonymising: isAnonymised ? { keptColumns } : undefined,
              }),
            )
          }
        >
          Download
        </Button>
        {isBusy && <progress aria-label="Writing the file" />}
      </div>
      <hr />
      <div className="field">
        <Button run={() => save('.moodline', engine.queries.projectFile())}>Save a project file</Button>
        <span className="quiet">
          Every post, score, label, picture and setting, to open on another machine. Never anonymised.
        </span>
      </div>
    </fieldset>
  );
}
