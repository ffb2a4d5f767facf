import { evaluatePosts } from '../core/api/evaluate';
import type { Host } from '../core/api/host';
import type { EvaluateOptions, PostInput } from '../core/api/options';
import { counted, percent } from '../core/basics/format';
import { describeShare } from '../core/metrics/intervals';
import { printJson, printLines } from './terminal';

const MIN_NAME_WIDTH = 14;
const SHARE_WIDTH = 8;

export async function runEvaluate(
  host: Host,
  input: PostInput,
  options: EvaluateOptions,
  format: string,
): Promise<void> {
  const result = await evaluatePosts(host, input, options);
  if (format === 'json') return printJson(result);
  const { checked, scored, intervals, shares } = result;
  const nameWidth = Math.max(MIN_NAME_WIDTH, ...Object.keys(shares).map(({ length }) => length + 2));
  const figures = {
    Accuracy: intervals.accuracy,
    'Macro-recall': intervals.macroRecall,
    'Macro-F1': intervals.macroF1,
  };
  return printLines([
    `Checked ${counted(checked, 'label')}, as a random sample of ${counted(scored, 'scored post')}. Ranges are 95%.`,
    ...Object.entries(figures).map(([name, estimate]) => name.padEnd(nameWidth) + describeShare(estimate)),
    '',
    `${'Share'.padEnd(nameWidth)}${'Model'.padEnd(SHARE_WIDTH)}Corrected`,
    ...Object.entries(shares).map(
      ([name, { raw, corrected, low, high }]) =>
        name.padEnd(nameWidth) + percent(raw).padEnd(SHARE_WIDTH) + describeShare({ value: corrected, low, high }),
    ),
  ]);
}
