/** The page's report, from the input to the HTML that is given back. */

import { InputError } from '../basics/errors';
import { windowsOf } from '../drift/drift';
import { Grouping } from '../drift/grouping';
import { FIRST_VIEW } from '../project/view';
import { reportContentOf } from '../report/content';
import { renderReport } from '../report/render';
import { FIRST_REPORT } from '../report/settings';
import { withWords } from '../report/words';
import { columnNames } from '../table/columns';
import { themesOf } from '../themes/definition';
import { answerForDrift, takesLabelsAlone } from './drift';
import type { Host } from './host';
import type { PostInput, ReportOptions } from './options';
import { addThemes } from './theme-question';

export async function writeReport(host: Host, input: PostInput, options: ReportOptions): Promise<string> {
  const { groupBy = '' } = options;
  const {
    posts,
    view: filtered,
    filter,
    windowing,
    audit,
    learnt,
  } = await answerForDrift(host, input, options, (table) => {
    const columns = columnNames(table);
    if (groupBy !== '' && !columns.includes(groupBy))
      throw new InputError(
        `${host.spell('groupBy')} takes a column; not "${groupBy}". The columns are: ${columns.join(', ')}.`,
      );
  });
  const { table } = filtered;
  // The page falls back on an automatic window, where the command refuses one that does not fit.
  windowsOf(filtered.series(filter), windowing);
  // With the file's own labels, no model is loaded.
  if (!options.skipThemes && !takesLabelsAlone(options) && !themesOf(table))
    await addThemes(host, posts, options, { rows: filtered.rows(filter) });
  const view = {
    ...FIRST_VIEW,
    ...filter,
    ...windowing,
    groupBy,
    chartsText: Boolean(options.textScores),
  };
  const [first, ...others] = table.sources.map(({ name }) => name.replace(/^.*[/\\]/, ''));
  const source = {
    name:
      'files' in input && `${input.files}` !== '-'
        ? `${first}${others.length > 0 ? ` and ${others.length} more` : ''}`
        : '',
    grouping: new Grouping(filtered),
    scorer: table.sentiment.models.find(({ name }) => name)?.name ?? options.model ?? 'ensemble',
    isAdapted: learnt !== undefined,
    limits: [],
    audit,
  };
  const settings = { ...FIRST_REPORT, hidesNames: Boolean(options.hideNames), hasAppendix: Boolean(options.appendix) };
  const content = reportContentOf(source, view, settings);
  return renderReport(content, withWords(content, settings, 'title', options.title));
}
