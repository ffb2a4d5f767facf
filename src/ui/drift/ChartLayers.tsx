/** Everything in the chart but its axes and lines, as a few plain paths: a Recharts item for each is too slow while scoring. */
import type { ReactNode } from 'react';
import { usePlotArea } from 'recharts';
import { sum } from '../../core/basics/lists';
import { withoutGaps } from '../../core/drift/gaps';
import { pointsBetween } from '../../core/drift/wording';
import type { Estimate } from '../../core/metrics/intervals';
import type { Drift, DriftWindow, Period, Retraining } from '../../engine/client';
import { classColour } from '../widgets/class-colours';
import { cellOfWindow, levelsOf, middleOf, unbrokenRuns } from './chart-geometry';
import { rangeName } from './chart-wording';

/** Below the plot: the volume, and then the labels. */
export const STRIP = { gap: 16, volume: 46, labels: 20 };
/** Okabe and Ito's, less the orange and blue that mean a sentiment. */
export const LINE_COLOURS = ['#009e73', '#cc79a7', '#b8a400', '#56b4e9', '#8a5fd0', '#8c6239'];
/** A gap that is narrower than this, in pixels, has no room for its label. */
const MIN_LABELLED_GAP = 46;
/** About the width of a letter of the chart's labels. */
const LETTER_PIXELS = 6.5;
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export const estimatesOf = (windows: DriftWindow[]): (Estimate | undefined)[] =>
  windows.map(({ estimate }) => estimate);

interface Props {
  drift: Drift;
  domain: number[];
}

interface Frame {
  x(place: number): number;
  y(value: number): number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface LayerProps {
  drift: Drift;
  frame: Frame;
}

const clamp = (value: number, min: number, max: number): number => +Math.min(max, Math.max(min, value)).toFixed(1);

/** To the next number with two significant figures, the second of them 0 or 5. */
function roundedUp(posts: number): number {
  const step = Math.max(1, 10 ** Math.floor(Math.log10(posts)) / 2);
  return Math.ceil(posts / step) * step;
}

function useFrame({ drift: { span }, domain: [low, high] }: Props): Frame | undefined {
  const area = usePlotArea();
  if (!area) return undefined;
  const left = area.x;
  const right = area.x + area.width;
  const top = area.y;
  const bottom = area.y + area.height;
  return {
    x: (place) => clamp(left + ((place - span.start) / (span.end - span.start)) * area.width, left, right),
    y: (value) => clamp(bottom - ((value - low) / (high - low)) * area.height, top, bottom),
    left,
    right,
    top,
    bottom,
  };
}

/** A period's whole height of the plot. */
const columnPath = ({ start, end }: Period, { x, top, bottom }: Frame): string =>
  `M${x(start)},${top}H${x(end)}V${bottom}H${x(start)}Z`;

/** The 95% range, as one shape for each unbroken stretch of the line. */
function bandPath(drift: Drift, estimates: (Estimate | undefined)[], { x, y }: Frame): string {
  const shapes = unbrokenRuns(drift, estimates).map((run) => {
    const last = run[run.length - 1];
    const points = [{ ...run[0], place: run[0].start }, ...run, { ...last, place: last.end }];
    const edge = (side: 'low' | 'high'): string[] =>
      points.map(({ place, estimate }) => `${x(place)},${y(estimate[side])}`);
    return `M${[...edge('high'), ...edge('low').reverse()].join(' ')}Z`;
  });
  return shapes.join('');
}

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

/** With more classes than this, a stack of them all cannot be read. */
const MAX_STACKED_CLASSES = 5;

const stacksEveryClass = ({ measure: { question } }: Drift): boolean =>
  !question.isMultiLabel && question.classes.length <= MAX_STACKED_CLASSES;

/** The parts of a volume bar, from the bottom: every class or, where they overlap or are many, the measured one and the rest. */
export function volumeLayers(drift: Drift): { name: string; colour: string }[] {
  const { question, plus } = drift.measure;
  const layers = question.classes.map((name, index) => ({
    name: `${name} posts`,
    colour: classColour(question, index),
  }));
  return stacksEveryClass(drift) ? layers : [layers[plus], { name: 'all other posts', colour: 'var(--neutral)' }];
}

function Volume({ drift, frame }: LayerProps): ReactNode {
  const { plus } = drift.measure;
  const max = roundedUp(Math.max(1, ...drift.windows.map(({ posts }) => posts)));
  const base = frame.bottom + STRIP.gap + STRIP.volume;
  const heightOf = (posts: number): string => (base - (posts / max) * STRIP.volume).toFixed(1);
  function bar({ posts, counts }: DriftWindow, at: number, layer: number): string {
    const stack = stacksEveryClass(drift) ? counts : [counts[plus], posts - counts[plus]];
    if (stack[layer] === 0) return '';
    const cell = cellOfWindow(drift, at);
    const parts = withoutGaps(cell, drift.gaps);
    const left = frame.x(parts[0]?.start ?? cell.start);
    const right = frame.x(parts.at(-1)?.end ?? cell.end);
    const below = sum(stack.slice(0, layer));
    const edge = Math.max(left + 1, right - (right - left > 5 ? 1 : 0));
    return `M${left},${heightOf(below)}V${heightOf(below + stack[layer])}H${edge}V${heightOf(below)}Z`;
  }
  return (
    <>
      <path stroke="var(--line)" d={`M${frame.left},${base - STRIP.volume}H${frame.right}`} />
      {volumeLayers(drift).map(({ name, colour }, layer) => (
        <path key={name} fill={colour} d={drift.windows.map((window, at) => bar(window, at, layer)).join('')} />
      ))}
      <path stroke="var(--edge)" d={`M${frame.left},${base}H${frame.right}`} />
      <text x={frame.left - 8} y={base - STRIP.volume + 4} textAnchor="end">
        {compact.format(max)}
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
  const { x, y, top, bottom } = frame;
  const { span, gaps } = drift;
  const levels = levelsOf(drift).flatMap((level) =>
    withoutGaps(level, gaps).map(({ start, end }) => `M${x(start)},${y(level.estimate.value)}H${x(end)}`),
  );
  return (
    <>
      <path className="levels" stroke="var(--accent)" strokeWidth={1.5} strokeDasharray="5 3" d={levels.join('')} />
      {drift.changes.map(({ at, likely, isAcrossGap, before, after }, index) => {
        const { start, end } = isAcrossGap ? likely : { start: at, end: at };
        if (end < span.start || start > span.end) return null;
        const middle = (x(start) + x(end)) / 2;
        const points = pointsBetween(before.estimate.value, after.estimate.value);
        const hasRisen = after.estimate.value > before.estimate.value;
        const next = drift.changes[index + 1];
        const room = (next ? x(next.isAcrossGap ? middleOf(next.likely) : next.at) : frame.right + 20) - middle;
        const names = [`${hasRisen ? 'Rose' : 'Fell'} ${points} points`, `${hasRisen ? '▲' : '▼'}${points}`];
        const name = names.find(({ length }) => length * LETTER_PIXELS + 20 <= room);
        return (
          <g key={at} className="change">
            <path fill="none" stroke="var(--accent)" d={`M${x(start)},${bottom}V${top - 3}H${x(end)}V${bottom}`} />
            <circle cx={middle} cy={top - 3} r={8} fill="var(--accent)" />
            <text x={middle} y={top + 1} fill="var(--on-strong)" fontSize={10} fontWeight={600}>
              {index + 1}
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
        );
      })}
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
