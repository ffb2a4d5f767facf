import { type ReactNode, useCallback } from 'react';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { count, counted, percent } from '../../core/basics/format';
import { middleOf } from '../../core/drift/chart-geometry';
import { LINE_COLOURS } from '../../core/drift/chart-paths';
import { withGroup } from '../../core/drift/group-filter';
import { nameGroup } from '../../core/drift/group-ranking';
import type { ShareOfVoice, VolumeWindow } from '../../core/drift/share-of-voice';
import { describePlace } from '../../core/drift/wording';
import { engine, useIsReading } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeView, showPeriod, useFigureView, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { areChosen, describeWaiting, saveGroups, toggleGroups } from './choices';

const AXIS_TEXT = { fontSize: 11, fill: 'var(--quiet)' };
/** A window with fewer posts is left out, since its shares would swing between 0 and 100%. */
const MIN_WINDOW_POSTS = 5;

const shareIn = ({ posts, counts }: VolumeWindow, group: number): number | undefined =>
  posts < MIN_WINDOW_POSTS ? undefined : Math.min(1, counts[group] / posts);

function WindowCard({ shares, window }: { shares: ShareOfVoice; window?: VolumeWindow }): ReactNode {
  if (!window) return null;
  return (
    <div className="share-of-voice-card">
      <strong>From {describePlace(shares, window.start)}</strong>
      {shares.values.map((value, at) => (
        <span key={value}>
          {nameGroup(value)}: {percent(window.counts[at] / window.posts || 0, 0)}, {counted(window.counts[at], 'post')}
        </span>
      ))}
    </div>
  );
}

function Lines({ shares }: { shares: ShareOfVoice }): ReactNode {
  const { by, values, windows, ticks } = shares;
  function showPosts(group: number, { start, end }: VolumeWindow): void {
    changeView(withGroup(useView.getState().view, by, values[group]));
    showPeriod({ start, end });
  }
  return (
    <LineChart
      responsive
      data={windows}
      className="share-of-voice"
      margin={{ top: 8, right: 12 }}
      title="Share of voice"
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        type="number"
        dataKey={middleOf}
        domain={[windows[0].start, windows[windows.length - 1].end]}
        ticks={ticks.map(({ at }) => at)}
        tickFormatter={(place: number) => ticks.find(({ at }) => at === place)?.label ?? ''}
        tick={AXIS_TEXT}
        stroke="var(--edge)"
      />
      <YAxis width={38} tickFormatter={(share: number) => percent(share, 0)} tick={AXIS_TEXT} stroke="var(--edge)" />
      <Tooltip
        isAnimationActive={false}
        content={({ payload }) => <WindowCard shares={shares} window={payload[0]?.payload as VolumeWindow} />}
      />
      {values.map((value, group) => (
        <Line
          key={value}
          dataKey={(window: VolumeWindow) => shareIn(window, group)}
          stroke={LINE_COLOURS[group]}
          strokeWidth={2}
          dot={{ r: 1.5, fill: LINE_COLOURS[group] }}
          activeDot={{
            r: 6,
            cursor: 'pointer',
            onClick: (_, dot) => showPosts(group, (dot as unknown as { payload: VolumeWindow }).payload),
          }}
          isAnimationActive={false}
        />
      ))}
    </LineChart>
  );
}

export default function ShareOfVoiceChart(): ReactNode {
  const view = useFigureView();
  const zoom = useView((looking) => looking.zoom);
  const shares = useQuery(
    useCallback(() => engine.queries.groups.shareOfVoice(view, zoom), [view, zoom]),
    !useIsReading(),
  );
  if (!shares) return null;
  const { by, values, total, size, windows, waiting } = shares;
  if (values.length === 0 || windows.every(({ posts }) => posts < MIN_WINDOW_POSTS))
    return <p className="empty">There are too few posts to chart.</p>;
  const save = (): Promise<void> =>
    saveGroups('-share-of-voice.csv', [by], waiting, (widened, note) =>
      engine.queries.groups.shareOfVoiceCsv(widened, zoom, note),
    );
  return (
    <div className="group-list">
      <Lines shares={shares} />
      <div className="share-of-voice-legend">
        {values.map((value, at) => (
          <Button key={value} aria-pressed={areChosen(view, [[by, value]])} run={() => toggleGroups([[by, value]])}>
            <i style={{ background: LINE_COLOURS[at] }} />
            <span className="name" dir="auto">
              {nameGroup(value)}
            </span>
            <span className="quiet">{percent(shares.overall[at], 0)}</span>
          </Button>
        ))}
      </div>
      <p className="quiet">
        Each group's share of the posts, in windows of {size}. Click a point for its posts.{' '}
        {total > values.length && `Only ${values.length} of the ${count(total)} groups are drawn. `}
        {waiting > 0 && `${describeWaiting(waiting)} `}
        <Button className="link" aria-label="Save the share of voice as CSV" run={save}>
          Save
        </Button>
      </p>
    </div>
  );
}
