import { type ReactNode, type RefObject, useState } from 'react';
import { nameMeasure } from '../../core/drift/measure';
import type { Drift, ScopeNotes } from '../../engine/client';
import { download } from '../download';
import { engine } from '../stores/session';
import { useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { chartAsSvg, svgAsPng } from './chart-image';
import { describeChart } from './chart-wording';
import { exportNotes, scopeIn } from './export-notes';

interface Props {
  drift: Drift;
  chart: RefObject<HTMLElement | null>;
}

type MakeFile = (notes: ScopeNotes) => Blob | Promise<Blob>;

export default function ChartExports({ drift, chart }: Props): ReactNode {
  const { view, zoom } = useView();
  const [isBusy, setBusy] = useState(false);
  const svg = (notes: ScopeNotes): Blob =>
    chartAsSvg(chart.current as Element, {
      title: notes.title,
      caption: describeChart(drift, view.showsFlips),
      footnotes: [[...scopeIn(notes), ...notes.windows].join(' '), ...notes.corrected, ...notes.coverage],
    });
  function csvNote(notes: ScopeNotes): string {
    const { windows, corrected, coverage } = notes;
    const unit = `Measure: ${nameMeasure(drift.measure)}, as a fraction.`;
    return [unit, ...scopeIn(notes), ...windows, ...corrected, ...coverage].join(' ');
  }
  const files: [label: string, ending: string, make: MakeFile][] = [
    ['Chart as PNG', '-chart.png', (notes) => svgAsPng(svg(notes))],
    ['Chart as SVG', '-chart.svg', svg],
    ['Windows as CSV', '-windows.csv', (notes) => engine.queries.drift.windowsCsv(view, zoom, csvNote(notes))],
  ];
  if (view.ranges.length > 0)
    files.push([
      'Ranges as CSV',
      '-ranges.csv',
      (notes) => engine.queries.drift.csv(view, view.ranges, csvNote({ ...notes, windows: [] })),
    ]);
  async function save(ending: string, make: MakeFile): Promise<void> {
    setBusy(true);
    await download(ending, exportNotes(view, { zoom }).then(make));
    setBusy(false);
  }
  return (
    <fieldset className="field" disabled={isBusy}>
      {files.map(([label, ending, make]) => (
        <Button key={label} run={() => save(ending, make)}>
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
