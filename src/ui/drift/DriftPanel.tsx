import { lazy, type ReactNode, Suspense, useMemo, useRef, useState } from 'react';
import { counted } from '../../core/basics/format';
import { describeCuts } from '../../core/drift/chart-caption';
import { isNet, measureOf, nameMeasure } from '../../core/drift/measure';
import { describePeriod, describeSkipped } from '../../core/drift/wording';
import type { View } from '../../core/project/view';
import type { Drift, Period, Retraining } from '../../engine/client';
import { useQuestion, useSession } from '../stores/session';
import { changeSelection, changeView, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';
import { Menu } from '../widgets/Menu';
import { ZoneSelect } from '../widgets/ZoneSelect';
import { ChartLegend } from './ChartLegend';
import { ChartPointer } from './ChartPointer';
import { DriftChart } from './DriftChart';
import { WindowTableDialog } from './WindowTableDialog';

const ChartExports = lazy(() => import('./ChartExports'));

const PRESETS = {
  time: { Auto: '', Hour: '1h', Day: '1d', Week: '1w', Month: '1mo' },
  rows: { Auto: '', 50: '50p', 200: '200p', 1000: '1000p' },
};
const MAX_RANGES = 12;

function changeWindows(change: Partial<View>): void {
  changeView(change);
  useView.setState({ period: undefined });
}

/** A step belongs to the window that it was typed for. */
function chooseWindow(window: string): void {
  changeWindows({ window, step: '' });
}

function MeasurePicker({ drift: { measure } }: { drift: Drift }): ReactNode {
  const question = useQuestion();
  const measuredClass = useView(({ view }) => view.measuredClass);
  const choices = [...(question.net ? [undefined] : []), ...question.classes.keys()];
  return (
    <select
      aria-label="Figure to chart"
      value={measuredClass ?? (question.net ? '' : measure.plus)}
      onChange={({ target }) => changeView({ measuredClass: target.value ? Number(target.value) : undefined })}
    >
      {choices.map((choice) => (
        <option key={choice ?? ''} value={choice ?? ''}>
          {nameMeasure(measureOf(question, choice))}
        </option>
      ))}
    </select>
  );
}

interface SizeInputProps {
  label: string;
  placeholder: string;
  shown: string;
  onApply(size: string): void;
}

function SizeInput({ label, placeholder, shown, onApply }: SizeInputProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  function apply(): void {
    if (typed !== undefined && typed !== shown) onApply(typed);
    setTyped(undefined);
  }
  return (
    <label className="field">
      {label}
      <input
        placeholder={placeholder}
        value={typed ?? shown}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && apply()}
        onBlur={apply}
      />
    </label>
  );
}

const presetsOf = (axis: Drift['axis']): [name: string, size: string][] =>
  Object.entries(PRESETS[axis]).sort((a, b) => Number(a[1] !== '') - Number(b[1] !== ''));

function WindowPresets({ axis }: Pick<Drift, 'axis'>): ReactNode {
  const window = useView(({ view }) => view.window);
  return (
    <div className="window-control">
      {presetsOf(axis).map(([name, size]) => (
        <Button key={name} aria-pressed={window === size} run={() => chooseWindow(size)}>
          {name}
        </Button>
      ))}
    </div>
  );
}

function ViewSwitch({ label, setting }: { label: string; setting: 'chartsText' | 'showsFlips' }): ReactNode {
  const isOn = useView(({ view }) => view[setting]);
  return (
    <label>
      <input type="checkbox" checked={isOn} onChange={({ target }) => changeView({ [setting]: target.checked })} />{' '}
      {label}
    </label>
  );
}

function ChartSettings({ drift: { axis, isByText, measure } }: { drift: Drift }): ReactNode {
  const { window, step, zone } = useView(({ view }) => view);
  return (
    <>
      <SizeInput
        label="Window size"
        placeholder={axis === 'time' ? '6h, 3d…' : '80 posts'}
        shown={presetsOf(axis).some(([, size]) => size === window) ? '' : window}
        onApply={chooseWindow}
      />
      <SizeInput
        label="Step, for sliding windows"
        placeholder="none"
        shown={step}
        onApply={(size) => changeWindows({ step: size })}
      />
      {axis === 'time' && (
        <ZoneSelect label="Zone" zone={zone} onChange={(chosen) => changeWindows({ zone: chosen })} />
      )}
      {isByText !== undefined && <ViewSwitch label="Text scores, without the pictures" setting="chartsText" />}
      {isNet(measure) && <ViewSwitch label="Mark flips across 0" setting="showsFlips" />}
    </>
  );
}

/** What can be done with the period that is selected. */
function PeriodActions({ drift, period }: { drift: Drift; period: Period }): ReactNode {
  const ranges = useView(({ view }) => view.ranges);
  const earlier = { start: 2 * period.start - period.end, end: period.start };
  return (
    <p className="field">
      <strong>{describePeriod(drift, period)}</strong>
      <Button className="link" run={() => useView.setState({ zoom: period, period: undefined })}>
        Zoom in
      </Button>
      <Button className="link" run={() => useView.setState({ why: [earlier, period] })}>
        Compare with the period before
      </Button>
      <Button
        className="link"
        disabled={ranges.length >= MAX_RANGES}
        run={() => changeWindows({ ranges: [...ranges, period] })}
      >
        Keep as a range
      </Button>
    </p>
  );
}

export default function DriftPanel({ drift }: { drift: Drift }): ReactNode {
  const { period, zoom, view } = useView();
  const { id } = drift.measure.question;
  const history = useSession(({ state }) => JSON.stringify(state?.project?.adaptations[id]?.history ?? []));
  const retrainings = useMemo(() => JSON.parse(history) as Retraining[], [history]);
  const [dialog, setDialog] = useState<'table' | 'save'>();
  const cuts = describeCuts(drift);
  const chart = useRef<HTMLDivElement>(null);
  return (
    <>
      <div className="panel-head">
        <h2>{drift.axis === 'time' ? 'Over time' : 'Through the file'}</h2>
        <MeasurePicker drift={drift} />
        {zoom && (
          <Button aria-pressed run={() => useView.setState({ zoom: undefined })}>
            Zoom out
          </Button>
        )}
        <span className="spacer" />
        <WindowPresets axis={drift.axis} />
        <Menu label="Chart options">
          <ChartSettings drift={drift} />
          <hr />
          <Button run={() => setDialog('table')}>As a table</Button>
          <Button run={() => setDialog('save')}>Save chart…</Button>
        </Menu>
      </div>
      {period && period !== 'undated' && <PeriodActions drift={drift} period={period} />}
      {drift.windowError && <p className="warning">{drift.windowError}</p>}
      {drift.skipped > 0 && <p className="warning">{describeSkipped(drift.skipped)}</p>}
      {drift.windows.length > 0 ? (
        <div className="chart" ref={chart}>
          <DriftChart drift={drift} retrainings={retrainings} showsFlips={view.showsFlips} />
          <ChartPointer drift={drift} />
        </div>
      ) : (
        <p className="empty">There are no posts to chart.</p>
      )}
      <ChartLegend drift={drift} showsFlips={view.showsFlips} hasRetrainings={retrainings.some(({ at }) => at)} />
      {(cuts.length > 0 || drift.undatedPosts > 0) && (
        <p className="quiet">
          {cuts.length > 0 && `Shown: ${cuts.join('; ')}. `}
          {drift.undatedPosts > 0 && (
            <Button
              className="link"
              aria-pressed={period === 'undated'}
              run={() => changeSelection({ period: period ? undefined : 'undated', classFilter: undefined })}
            >
              {counted(drift.undatedPosts, 'post')} with no time
            </Button>
          )}
        </p>
      )}
      {dialog === 'table' && <WindowTableDialog onClose={() => setDialog(undefined)} />}
      {dialog === 'save' && (
        <Dialog title="Save the chart" onClose={() => setDialog(undefined)}>
          <Suspense>
            {drift.windows.some(({ posts }) => posts > 0) ? (
              <ChartExports drift={drift} chart={chart} />
            ) : (
              'The chart is empty.'
            )}
          </Suspense>
        </Dialog>
      )}
    </>
  );
}
