import type { Host } from '../core/api/host';
import type { PostInput, ThemesOptions } from '../core/api/options';
import { analyseThemes, type ThemeRecord } from '../core/api/themes';
import { counted, percent } from '../core/basics/format';
import { csvLine } from '../core/export/csv';
import { describeEstimate } from '../core/metrics/intervals';
import { print, printJson, printLines } from './terminal';

const CSV_COLUMNS = ['name', 'n', 'share', 'measure', 'low', 'high'] as const;

function themeLines({ name, n, share, measure, low, high, words, examples }: ThemeRecord): string[] {
  const tone =
    measure === null || low === null || high === null
      ? ''
      : `, net sentiment ${describeEstimate({ value: measure, low, high })}`;
  return [
    `${name}: ${counted(n, 'post')}, ${percent(share)}${tone}`,
    `  ${words.join(', ')}`,
    ...examples.map((text) => `  > ${text.replace(/\s+/g, ' ')}`),
    '',
  ];
}

export async function runThemes(host: Host, input: PostInput, options: ThemesOptions, format: string): Promise<void> {
  const result = await analyseThemes(host, input, options);
  const { themes, unassigned } = result;
  if (format === 'json') return printJson(result);
  if (format === 'csv') {
    const rows = themes.map((theme) => [...CSV_COLUMNS.map((column) => theme[column]), theme.words.join(', ')]);
    return print([[...CSV_COLUMNS, 'words'], ...rows].map((cells) => csvLine(cells)).join(''));
  }
  return printLines([
    ...themes.flatMap(themeLines),
    ...(unassigned > 0 ? [`No theme: ${counted(unassigned, 'post')}`] : []),
  ]);
}
