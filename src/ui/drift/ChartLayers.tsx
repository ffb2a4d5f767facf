/** Everything in the chart but its axes and lines, as a few plain paths: a Recharts item for each is too slow while scoring. */
import type { ReactNode } from 'react';
import { usePlotArea } from 'recharts';
import { compactCount } from '../../core/basics/format';
import { rangeName } from '../../core/drift/chart-caption';
import { unbrokenRuns } from '../../core/drift/chart-geometry';
import {
  bandPath,
  changeMarks,
  estimatesOf,
  type Frame,
  frameOf,
  LETTER_PIXELS,
  LINE_COLOURS,
  levelsPath,
  volumeLayers,
  volumePath,
  volumeScale,
} from '../../core/drift/chart-paths';
import type { Drift, Period, Retraining } from '../../engine/client';

/** Below the plot: the volume, and then the labels. */
export const STRIP = { gap: 16, volume: 46, labels: 20 };
/** A gap that is narrower than this, in pixels, has no room for its label. */
const MIN_LABELLED_GAP = 46;

interface Props {
  drift: Drift;
  domain: number[];
}

interface LayerProps {
  drift: Drift;
  frame: Frame;
}

function useFrame({ drift, domain }: Props): Frame | undefined {
  const area = usePlotArea();
  return area && frameOf(drift.span, domain, area);
}

/** A period's whole height of the plot. */
const columnPath = ({ start, end }: Period, { x, top, bottom }: Frame): string =>
  `M${x(start)},${top}H${x(end)}V${bottom}H${x(start)}Z`;

function Bands({ drift, frame }: LayerProps): ReactNode {
  const { lines, windows } = drift;
  if (lines.length > 0)
    return lines.map((line, at) => (
      <path
        key={line.name}
        className="band"
        fill={LINE_COLOURS[at]}
        opacity={0.13}
        d={bandPath(drift, estimatesOf(line.windows), frame)}
      />
    ));
  return <path className="band" fill="var(--text)" opacity={0.13} d={bandPath(drift, estimatesOf(windows), frame)} />;
}

function Volume({ drift, frame }: LayerProps): ReactNode {
  const base = frame.bottom + STRIP.gap + STRIP.volume;
  return (
    <>
      <path stroke="var(--line)" d={`M${frame.left},${base - STRIP.volume}H${frame.right}`} />
      {volumeLayers(drift).map(({ name, colour }, layer) => (
        <path key={name} fill={colour} d={volumePath(drift, layer, frame, base, STRIP.volume)} />
      ))}
      <path stroke="var(--edge)" d={`M${frame.left},${base}H${frame.right}`} />
      <text x={frame.left - 8} y={base - STRIP.volume + 4} textAnchor="end">
        {compactCount(volumeScale(drift))}
      </text>
      <text x={frame.left - 8} y={base - STRIP.volume / 2 + 4} textAnchor="end">
        posts
      </text>
      <text x={frame.left - 8} y={base + 3} textAnchor="end">
        0
      </text>
    </>
  );
}

function Gaps({ drift: { gaps }, frame }: LayerProps): ReactNode {
  const { x, bottom } = frame;
  return (
    <g className="gaps">
      <pattern id="gap-hatching" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path stroke="var(--edge)" d="M3,0V6" />
      </pattern>
      <path fill="url(#gap-hatching)" d={gaps.map((gap) => columnPath(gap, frame)).join('')} />
      {gaps
        .filter(({ start, end }) => x(end) - x(start) >= MIN_LABELLED_GAP)
        .map(({ start, end }) => (
          <text key={start} x={(x(start) + x(end)) / 2} y={bottom + STRIP.gap + STRIP.volume - 4} textAnchor="middle">
            no data
          </text>
        ))}
    </g>
  );
}

/** What lies under the lines. */
export function ChartGround(props: Props): ReactNode {
  const frame = useFrame(props);
  if (!frame) return null;
  const { drift } = props;
  return (
    <g fill="var(--quiet)" fontSize={11}>
      {drift.ranges.map(
        (range, at) =>
          frame.x(range.end) > frame.x(range.start) && (
            <g key={rangeName(at)} fill="var(--accent)">
              <path d={columnPath(range, frame)} opacity={0.08} />
              <text x={frame.x(range.start) + 4} y={frame.bottom - 5} fontWeight={600}>
                {rangeName(at)}
              </text>
            </g>
          ),
      )}
      {drift.gaps.length > 0 && <Gaps drift={drift} frame={frame} />}
      <path stroke="var(--quiet)" d={`M${frame.left},${frame.y(0)}H${frame.right}`} />
      <Bands drift={drift} frame={frame} />
      <Volume drift={drift} frame={frame} />
    </g>
  );
}

/** A change is a numbered line or, across a gap, a bracket over the time in which it happened. It is named where there is room. */
function Changes({ drift, frame }: LayerProps): ReactNode {
  const { top } = frame;
  return (
    <>
      <path
        className="levels"
        stroke="var(--accent)"
        strokeWidth={1.5}
        strokeDasharray="5 3"
        d={levelsPath(drift, frame)}
      />
      {changeMarks(drift, frame, 3).map(({ number, path, middle, name }) => (
        <g key={number} className="change">
          <path fill="none" stroke="var(--accent)" d={path} />
          <circle cx={middle} cy={top - 3} r={8} fill="var(--accent)" />
          <text x={middle} y={top + 1} fill="var(--on-strong)" fontSize={10} fontWeight={600}>
            {number}
          </text>
          <text
            x={middle + 11}
            y={top + 1}
            textAnchor="start"
            fill="var(--accent)"
            fontWeight={600}
            stroke="var(--panel)"
            strokeWidth={3}
            paintOrder="stroke"
          >
            {name}
          </text>
        </g>
      ))}
    </>
  );
}

function Legend({ drift: { lines }, frame }: LayerProps): ReactNode {
  const width = Math.min(130, (frame.right - frame.left) / lines.length);
  return lines.map(({ name }, at) => (
    <g key={name} transform={`translate(${frame.left + at * width},${frame.top - 22})`}>
      <path stroke={LINE_COLOURS[at]} strokeWidth={3} d="M0,0H14" />
      <text x={18} y={4} textAnchor="start" fill="var(--text)">
        {name.slice(0, (width - 22) / LETTER_PIXELS) || '(empty)'}
      </text>
    </g>
  ));
}

/** Changes, flips, bursts, retrainings and the legend. */
export function ChartMarkers(props: Props & { retrainings: Retraining[]; showsFlips: boolean }): ReactNode {
  const frame = useFrame(props);
  if (!frame) return null;
  const { drift, retrainings, showsFlips } = props;
  const { x, y, bottom } = frame;
  const isInView = ({ at = Number.NaN }: { at?: number }): boolean => at >= drift.span.start && at <= drift.span.end;
  const squares = (isKept: boolean): string =>
    retrainings
      .filter((retraining) => (retraining.outcome === 'kept') === isKept && isInView(retraining))
      .map(({ at = 0 }) => `M${x(at) - 3},${bottom - 7}h6v6h-6Z`)
      .join('');
  const flips = unbrokenRuns(drift, estimatesOf(drift.windows))
    .flat()
    .filter(({ flip }) => flip && showsFlips)
    .map(({ place }) => `M${x(place)},${y(0) - 4}l4,4 -4,4 -4,-4Z`);
  const bursts = drift.bursts.filter(isInView).map(({ at }) => `M${x(at)},${bottom + STRIP.gap - 1}l-5,-9h10Z`);
  return (
    <g fontSize={11} textAnchor="middle">
      <path className="flips" d={flips.join('')} fill="var(--panel)" stroke="var(--quiet)" />
      <Changes drift={drift} frame={frame} />
      <path className="bursts" fill="var(--warning)" d={bursts.join('')} />
      <path className="retrainings" fill="var(--accent)" d={squares(true)} />
      <path fill="none" stroke="var(--quiet)" d={squares(false)} />
      <Legend drift={drift} frame={frame} />
    </g>
  );
}
