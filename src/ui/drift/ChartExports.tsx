import { type ReactNode, type RefObject, useState } from 'react';
import { nameMeasure } from '../../core/drift/measure';
import type { Drift } from '../../engine/client';
import { download } from '../download';
import { engine } from '../stores/session';
import { useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { chartAsSvg, svgAsPng } from './chart-image';
import { describeChart } from './chart-wording';
import { type ExportNotes, exportNotes } from './export-notes';

interface Props {
  drift: Drift;
  chart: RefObject<HTMLElement | null>;
}

type MakeFile = (notes: ExportNotes) => Blob | Promise<Blob>;

export default function ChartExports({ drift, chart }: Props): ReactNode {
  const { view, zoom } = useView();
  const [isBusy, setBusy] = useState(false);
  const picture = (title: string, footnotes: string[]): Blob =>
    chartAsSvg(chart.current as Element, { title, caption: describeChart(drift, view.showsFlips), footnotes });
  const svg = ({ title, scope, windows, corrected, coverage }: ExportNotes): Blob =>
    picture(title, [[...scope, ...windows].join(' '), ...corrected, ...coverage]);
  const csvNote = ({ scope, windows, corrected, coverage }: ExportNotes): string =>
    [`Measure: ${nameMeasure(drift.measure)}, as a fraction.`, ...scope, ...windows, ...corrected, ...coverage].join(
      ' ',
    );
  const report: MakeFile = async (notes) =>
    (await import('./report')).writeReport({ notes, drift, view, zoom, chart: picture(notes.title, []) });
  const files: [label: string, ending: string, make: MakeFile][] = [
    ['Chart as PNG', '-chart.png', (notes) => svgAsPng(svg(notes))],
    ['Chart as SVG', '-chart.svg', svg],
    ['Windows as CSV', '-windows.csv', (notes) => engine.queries.drift.windowsCsv(view, zoom, csvNote(notes))],
    ['Report as HTML', '-report.html', report],
  ];
  if (view.ranges.length > 0)
    files.push([
      'Ranges as CSV',
      '-ranges.csv',
      (notes) => engine.queries.drift.csv(view, view.ranges, csvNote({ ...notes, windows: [] })),
    ]);
  async function save(ending: string, make: MakeFile): Promise<void> {
    setBusy(true);
    await download(ending, exportNotes(view, drift).then(make));
    setBusy(false);
  }
  return (
    <>
      <fieldset className="field" disabled={isBusy}>
        {files.map(([label, ending, make]) => (
          <Button key={label} run={() => save(ending, make)}>
            {label}
          </Button>
        ))}
      </fieldset>
      <p className="quiet">
        The report is one file, with the chart, every change and why, example posts as they were written, and the
        method.
      </p>
    </>
  );
}
