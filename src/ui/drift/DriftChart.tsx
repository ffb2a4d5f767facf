import { memo, type ReactNode, useMemo } from 'react';
import { ComposedChart, Line, useChartWidth, XAxis, YAxis } from 'recharts';
import { unbrokenRuns, valueTicks } from '../../core/drift/chart-geometry';
import { estimatesOf, LINE_COLOURS } from '../../core/drift/chart-paths';
import { formatValue, type Measure } from '../../core/drift/measure';
import type { Estimate } from '../../core/metrics/intervals';
import type { Drift, Retraining } from '../../engine/client';
import { OneAtATime } from '../widgets/OneAtATime';
import { ChartGround, ChartMarkers, STRIP } from './ChartLayers';

/** Between the chart's edges and its plot. */
export const INSET = { left: 46, right: 14 };
const MARGINS = [14, 32].map((top) => ({ top, right: INSET.right, bottom: 0, left: 0 }));
const MAX_DOTS = 60;
const LABEL_PIXELS = 100;

interface TickProps {
  x?: number | string;
  y?: number | string;
  payload?: { value: number };
}

/** Plain text: Recharts' own ticks estimate themselves, which forces a layout for each. */
function ValueTick({ x, y, payload, measure }: TickProps & { measure: Measure }): ReactNode {
  return (
    <text x={x} y={y} dy={4} textAnchor="end" fontSize={11} fill="var(--quiet)">
      {formatValue(measure, payload?.value ?? 0)}
    </text>
  );
}

function PlaceTick({ x, y, payload, ticks }: TickProps & Pick<Drift, 'ticks'>): ReactNode {
  const every = Math.ceil((ticks.length * LABEL_PIXELS) / (useChartWidth() || 1));
  return (
    <text x={x} y={y} dy={STRIP.gap + STRIP.volume + 6} textAnchor="middle" fontSize={11} fill="var(--quiet)">
      {ticks.find(({ at }, place) => at === payload?.value && place % every === 0)?.label}
    </text>
  );
}

/** A point with no value breaks the line. */
const pointsOf = (drift: Drift, estimates: (Estimate | undefined)[]): object[] =>
  unbrokenRuns(drift, estimates).flatMap((run) => [
    ...run.map(({ place, estimate }) => ({ place, value: estimate.value })),
    { place: run[run.length - 1].end },
  ]);

export const DriftChart = memo(function DriftChart({
  drift,
  retrainings,
  showsFlips,
}: {
  drift: Drift;
  retrainings: Retraining[];
  showsFlips: boolean;
}): ReactNode {
  const { span, windows, lines, ticks } = drift;
  const valuesKey = valueTicks(drift).join();
  const values = useMemo(() => valuesKey.split(',').map(Number), [valuesKey]);
  const domain = useMemo(() => [values[0], values[values.length - 1]], [values]);
  const hasDots = windows.length <= MAX_DOTS;
  return (
    <ComposedChart
      responsive
      data={pointsOf(drift, estimatesOf(windows))}
      margin={MARGINS[Number(lines.length > 0)]}
      accessibilityLayer={false}
    >
      <OneAtATime>
        <XAxis
          type="number"
          dataKey="place"
          domain={[span.start, span.end]}
          allowDataOverflow
          ticks={ticks.map(({ at }) => at)}
          interval={0}
          tick={<PlaceTick ticks={ticks} />}
          axisLine={false}
          tickLine={false}
          height={STRIP.gap + STRIP.volume + STRIP.labels}
        />
        <YAxis
          width={INSET.left}
          domain={domain}
          ticks={values}
          interval={0}
          allowDataOverflow
          tick={<ValueTick measure={drift.measure} />}
          stroke="var(--edge)"
        />
        <ChartGround drift={drift} domain={domain} />
        <Line
          dataKey="value"
          stroke="var(--text)"
          strokeWidth={hasDots && lines.length === 0 ? 2 : 1}
          dot={hasDots && lines.length === 0 && { r: 2.5, fill: 'var(--text)' }}
          activeDot={false}
          isAnimationActive={false}
        />
        <ChartMarkers drift={drift} domain={domain} retrainings={retrainings} showsFlips={showsFlips} />
        {drift.isCorrected && lines.length === 0 && (
          <Line
            data={pointsOf(
              drift,
              windows.map(({ correction }) => correction?.uncorrected),
            )}
            dataKey="value"
            stroke="var(--quiet)"
            strokeWidth={1.5}
            strokeDasharray="2 3"
            dot={false}
            activeDot={false}
            isAnimationActive={false}
          />
        )}
        {lines.map((line, at) => (
          <Line
            key={line.name}
            data={pointsOf(drift, estimatesOf(line.windows))}
            dataKey="value"
            stroke={LINE_COLOURS[at]}
            strokeWidth={2}
            dot={hasDots && { r: 1.5, fill: LINE_COLOURS[at] }}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
      </OneAtATime>
    </ComposedChart>
  );
});
