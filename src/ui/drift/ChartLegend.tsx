import type { ReactNode } from 'react';
import { volumeLayers } from '../../core/drift/chart-paths';
import { nameMeasure } from '../../core/drift/measure';
import type { Drift } from '../../engine/client';

interface Props {
  drift: Drift;
  showsFlips: boolean;
  hasRetrainings: boolean;
}

const line = (stroke: string, dashes?: string): ReactNode => (
  <path d="M0,5H16" stroke={stroke} strokeWidth={2} strokeDasharray={dashes} />
);

/** Names every mark that the chart shows. Groups' lines are named on the chart itself. */
export function ChartLegend({ drift, showsFlips, hasRetrainings }: Props): ReactNode {
  const { size, step, axis, zone, lines, changes, bursts, gaps } = drift;
  const hasGroups = lines.length > 0;
  const isCorrected = drift.isCorrected && !hasGroups;
  const windows = `${size.replace(/^1 /, '')}${step ? `, sliding by ${step}` : ''} (${axis === 'time' ? zone : 'in file order'})`;
  const layers = volumeLayers(drift);
  const marks: Record<string, ReactNode> = {
    [`${hasGroups ? 'All posts' : isCorrected ? 'Corrected' : nameMeasure(drift.measure)}, per ${windows}`]:
      line('var(--text)'),
    '95% range': <path d="M0,0H16V10H0Z" fill="var(--text)" opacity={0.16} />,
    'The model alone': isCorrected && line('var(--quiet)', '2 3'),
    'Level between changes': changes.length > 0 && !hasGroups && line('var(--accent)', '5 3'),
    Flip: showsFlips && <path d="M8,1l4,4 -4,4 -4,-4Z" fill="none" stroke="var(--quiet)" />,
    'Viral post or flood': bursts.length > 0 && <path d="M8,10l-5,-9h10Z" fill="var(--warning)" />,
    'Gap in collection': gaps.length > 0 && <path d="M0,10 6,0M5,10 11,0M10,10 16,0" stroke="var(--quiet)" />,
    'Retraining, filled if kept': hasRetrainings && <path d="M5,2h6v6h-6Z" fill="var(--accent)" />,
  };
  const entries: [string, ReactNode][] = [
    ...Object.entries(marks),
    ...layers.map(({ name, colour }): [string, ReactNode] => [
      name,
      <path key={name} d="M3,0H13V10H3Z" fill={colour} />,
    ]),
  ];
  return (
    <ul className="legend quiet" aria-label="Legend">
      {entries.map(
        ([name, mark]) =>
          mark && (
            <li key={name}>
              <svg width={16} height={10} aria-hidden>
                {mark}
              </svg>
              {name}
            </li>
          ),
      )}
    </ul>
  );
}
