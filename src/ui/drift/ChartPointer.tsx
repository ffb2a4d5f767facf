import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useState } from 'react';
import { count } from '../../core/basics/format';
import { middleOf } from '../../core/drift/chart-geometry';
import { LINE_COLOURS } from '../../core/drift/chart-paths';
import { formatEstimate } from '../../core/drift/measure';
import { describePeriod } from '../../core/drift/wording';
import { titlesOfClasses } from '../../core/questions/question';
import type { Drift, Period } from '../../engine/client';
import { changeSelection, useView } from '../stores/view';
import { INSET } from './DriftChart';

/** A drag over less than this share of the chart's width is a click. */
const MIN_DRAG = 0.008;

function WindowCard({ drift, at, style }: { drift: Drift; at: number; style: CSSProperties }): ReactNode {
  const { measure } = drift;
  const window = drift.windows[at];
  const { estimate, correction, counts, effectiveSampleSize, flip } = window;
  const showsFlips = useView(({ view }) => view.showsFlips);
  return (
    <div className="window-card" style={style}>
      <strong>{describePeriod(drift, window)}</strong>
      <span>
        {estimate ? formatEstimate(measure, estimate) : 'No scored posts'}
        {correction && ', corrected'}
        {flip && showsFlips && ', a flip'}
      </span>
      {correction && <span className="quiet">The model alone: {formatEstimate(measure, correction.uncorrected)}</span>}
      <span>
        {titlesOfClasses(measure.question)
          .flatMap((name, index) =>
            measure.question.hidesEmptyClasses && counts[index] === 0 ? [] : `${count(counts[index])} ${name}`,
          )
          .join(', ')}
      </span>
      {effectiveSampleSize < window.posts * 0.8 && (
        <span className="warning">
          With copies and floods, these count as {count(Math.round(effectiveSampleSize))} independent posts
        </span>
      )}
      {drift.lines.map(({ name, windows }, line) => (
        <span key={name}>
          <span style={{ color: LINE_COLOURS[line] }}>━</span> {name.slice(0, 30)}:{' '}
          {windows[at].estimate ? formatEstimate(measure, windows[at].estimate) : 'no posts'}
        </span>
      ))}
      <span className="quiet">Click for its posts, or drag over a period</span>
    </div>
  );
}

const select = ({ start, end }: Period): void =>
  changeSelection({ period: { start, end }, classFilter: undefined, checked: undefined });

export function ChartPointer({ drift }: { drift: Drift }): ReactNode {
  const { span, windows } = drift;
  const selected = useView(({ period }) => (period === 'undated' ? undefined : period));
  /** As shares of the width. */
  const [pointer, setPointer] = useState<{ now: number; from?: number }>();
  const placeAt = (share: number): number => Math.round(span.start + share * (span.end - span.start));
  const shareOf = (place: number): number => Math.min(1, Math.max(0, (place - span.start) / (span.end - span.start)));
  const box = ({ start, end }: Period): CSSProperties => ({
    left: `${shareOf(start) * 100}%`,
    right: `${100 - shareOf(end) * 100}%`,
  });
  function nearest(place: number): number {
    const inside = drift.step ? -1 : windows.findIndex(({ start, end }) => start <= place && place < end);
    const distances = windows.map((window) => Math.abs(middleOf(window) - place));
    return inside >= 0 ? inside : distances.indexOf(Math.min(...distances));
  }
  function shareUnder({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(1, Math.max(0, (clientX - left) / width));
  }
  const isDrag = pointer?.from !== undefined && Math.abs(pointer.now - pointer.from) > MIN_DRAG;
  const ends = isDrag ? [pointer.from as number, pointer.now].sort((a, b) => a - b).map(placeAt) : undefined;
  const hovered = pointer && nearest(placeAt(pointer.now));
  const pointed = ends ? { start: ends[0], end: ends[1] } : hovered === undefined ? undefined : windows[hovered];
  const current = selected ? nearest(middleOf(selected)) : -1;

  /** Arrows move the selection a window, and with Shift they widen it. */
  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    if (!event.shiftKey || !selected) select(windows[Math.min(windows.length - 1, Math.max(0, current + move))]);
    else if (move > 0) select({ ...selected, end: (windows.find(({ end }) => end > selected.end) ?? selected).end });
    else select({ ...selected, start: (windows.findLast(({ start }) => start < selected.start) ?? selected).start });
  }

  return (
    <div
      className="chart-pointer"
      style={INSET}
      role="slider"
      tabIndex={0}
      aria-label="Selected window"
      aria-valuemin={0}
      aria-valuemax={windows.length}
      aria-valuenow={current + 1}
      aria-valuetext={selected ? describePeriod(drift, selected) : 'none'}
      onKeyDown={onKeyDown}
      onPointerMove={(event) => setPointer({ ...pointer, now: shareUnder(event) })}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setPointer({ now: shareUnder(event), from: shareUnder(event) });
      }}
      onPointerUp={() => {
        if (pointed && pointer?.from !== undefined && pointed.end > pointed.start) select(pointed);
        setPointer(undefined);
      }}
      onPointerLeave={() => setPointer(undefined)}
    >
      {selected && <div className="selected" style={box(selected)} />}
      {pointed && <div className="pointed" style={box(pointed)} />}
      {pointer && !ends && hovered !== undefined && (
        <WindowCard
          drift={drift}
          at={hovered}
          style={
            pointer.now < 0.5
              ? { left: `calc(${pointer.now * 100}% + 16px)` }
              : { right: `calc(${100 - pointer.now * 100}% + 16px)` }
          }
        />
      )}
    </div>
  );
}
