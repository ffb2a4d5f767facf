import type { ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, type DotItemDotProps, Line, ReferenceLine, XAxis, YAxis } from 'recharts';
import { counted, points } from '../../core/basics/format';
import { middleOf } from '../../core/drift/chart-geometry';
import { describePeriod } from '../../core/drift/wording';
import { describeEstimate } from '../../core/metrics/intervals';
import type { Period, TargetComparison } from '../../engine/client';

/** With fewer, a window's figure jumps between the ends of the scale. */
export const MIN_CHARTED_POSTS = 5;
/** None is the orange or the blue that stand for negative and positive beside them. */
const COLOURS = ['#009e73', '#cc79a7', '#c99700', '#8a6fe0', '#7a8794', '#2aa9c9'];
const DASHES = [undefined, undefined, undefined, '6 3', '2 3', '10 3 2 3'];
const TICK = { fill: 'var(--quiet)', fontSize: '0.85rem' };

export const targetColour = (index: number): string => COLOURS[index % COLOURS.length];

interface Props {
  comparison: TargetComparison;
  onPoint(target: string, period: Period): void;
}

/** A line for each target, in a band of its range. The table below it has the same figures for the keyboard. */
export function TargetsChart({ comparison, onPoint }: Props): ReactNode {
  const { targets, span, ticks } = comparison;
  const rows = targets[0].windows.map((window, at) => ({
    place: middleOf(window),
    estimates: targets.map(({ windows }) =>
      windows[at].posts >= MIN_CHARTED_POSTS ? windows[at].estimate : undefined,
    ),
  }));
  type ChartRow = (typeof rows)[number];
  function renderPoint(target: number, { cx, cy, index }: DotItemDotProps): ReactNode {
    const { id, name, windows } = targets[target];
    const estimate = rows[index]?.estimates[target];
    return (
      estimate && (
        // biome-ignore lint/a11y/noStaticElementInteractions: the table has a button for each point
        <circle
          key={index}
          cx={cx}
          cy={cy}
          r={2.5}
          fill={targetColour(target)}
          onClick={() => onPoint(id, windows[index])}
        >
          <title>{`${name}, ${describePeriod(comparison, windows[index])}: ${describeEstimate(estimate)} in ${counted(windows[index].posts, 'post')}`}</title>
        </circle>
      )
    );
  }
  return (
    <div className="targets-chart" role="img" aria-label="Net sentiment toward each target, window by window">
      <ComposedChart responsive data={rows} accessibilityLayer={false} margin={{ top: 8, right: 14 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          type="number"
          dataKey="place"
          domain={[span.start, span.end]}
          ticks={ticks.map(({ at }) => at)}
          tickFormatter={(place) => ticks.find(({ at }) => at === place)?.label ?? ''}
          tick={TICK}
        />
        <YAxis
          width="auto"
          domain={[-1, 1]}
          ticks={[-1, -0.5, 0, 0.5, 1]}
          tickFormatter={(value) => points(value)}
          tick={TICK}
        />
        <ReferenceLine y={0} stroke="var(--edge)" />
        {targets.map(({ id }, at) => (
          <Area
            key={id}
            dataKey={({ estimates }: ChartRow) => estimates[at] && [estimates[at].low, estimates[at].high]}
            stroke="none"
            fill={targetColour(at)}
            fillOpacity={0.1}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
        {targets.map(({ id }, at) => (
          <Line
            key={id}
            dataKey={({ estimates }: ChartRow) => estimates[at]?.value}
            stroke={targetColour(at)}
            strokeWidth={2}
            strokeDasharray={DASHES[at]}
            dot={(props: DotItemDotProps) => renderPoint(at, props)}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
      </ComposedChart>
    </div>
  );
}
