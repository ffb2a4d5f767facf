/** The cells that a theme has wherever it is listed. */
import type { ReactNode } from 'react';
import { count, counted, percent, points } from '../../core/basics/format';
import { describeShare } from '../../core/metrics/intervals';
import type { ThemeView } from '../../engine/client';

const SPARK = { width: 72, height: 20 };

/** Each is drawn to its own peak, so it shows when the theme was talked about, and not how much. */
function Sparkline({ counts }: { counts: readonly number[] }): ReactNode {
  const peak = Math.max(1, ...counts);
  const line = counts.map(
    (posts, bin) =>
      `${(bin / (counts.length - 1)) * SPARK.width},${SPARK.height - 1 - (posts / peak) * (SPARK.height - 2)}`,
  );
  return (
    <svg className="sparkline" viewBox={`0 0 ${SPARK.width} ${SPARK.height}`} preserveAspectRatio="none" aria-hidden>
      <polygon points={`0,${SPARK.height} ${line.join(' ')} ${SPARK.width},${SPARK.height}`} />
      <polyline points={line.join(' ')} />
    </svg>
  );
}

export function ThemeHeadings({ hasTrend }: { hasTrend: boolean }): ReactNode {
  return (
    <div className="theme-figures theme-headings quiet" aria-hidden>
      <span />
      <span>Share</span>
      <span title="Positive minus negative share, in points, with its 95% range">
        Net<span className="theme-long"> sentiment</span>
      </span>
      {hasTrend && <span title="Posts over time, each to its own scale">Volume</span>}
    </div>
  );
}

export function ThemeFigures({ theme }: { theme: ThemeView }): ReactNode {
  const { name, isNew, posts, share, net, trend } = theme;
  const tone = net && net.high < 0 ? 'negative' : net && net.low > 0 ? 'positive' : '';
  return (
    <>
      <span className="theme-name" dir="auto" title={name}>
        {isNew && <span className="theme-new">New</span>} {name}
      </span>
      <span
        title={
          share.low < share.high
            ? `${describeShare(share)}, from ${counted(posts, 'post')} so far`
            : counted(posts, 'post')
        }
      >
        {percent(share.value, 0)}
        <span className="visually-hidden"> of posts ({count(posts)}), net sentiment</span>
      </span>
      <span className={`theme-net ${tone}`}>
        <strong>{net ? points(net.value) : '–'}</strong>{' '}
        {net && (
          <small className="quiet">
            {points(net.low)} to {points(net.high)}
          </small>
        )}
      </span>
      {trend.length > 0 && <Sparkline counts={trend} />}
    </>
  );
}
