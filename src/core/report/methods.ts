/** A paragraph on how the figures were made, to paste into a paper, and the works that it cites. */

import manifest from '../../../package.json' with { type: 'json' };
import { count, counted, percent } from '../basics/format';
import { sum } from '../basics/lists';
import type { FilteredView } from '../drift/filtered-view';
import { isNet, nameMeasure } from '../drift/measure';
import type { HeadlineFigures, RangeBasis } from '../labels/headline';
import { describeLabelOrigins } from '../labels/origins';
import { teamOf } from '../labels/team';
import { describeShare } from '../metrics/intervals';
import { titlesOfClasses } from '../questions/question';
import { describeFilter } from '../table/filter-wording';
import type { Filter } from '../table/select';
import { nameModels, type ReportSource, sentencesIn } from './scope';

/** By the words that cite each in the paragraph. */
const REFERENCES: Record<string, string> = {
  'Angelopoulos, Duchi and Zrnic 2023':
    'Angelopoulos, A. N., Duchi, J. C. and Zrnic, T. (2023). PPI++: Efficient prediction-powered inference. arXiv:2311.01453.',
  'Bonett and Price 2012':
    'Bonett, D. G. and Price, R. M. (2012). Adjusted Wald confidence interval for a difference of binomial proportions based on paired data. Journal of Educational and Behavioral Statistics 37(4).',
  'Fay and Herriot 1979':
    'Fay, R. E. and Herriot, R. A. (1979). Estimates of income for small places: An application of James-Stein procedures to census data. Journal of the American Statistical Association 74(366).',
  'Kish 1965': 'Kish, L. (1965). Survey Sampling. Wiley.',
  'Kovács et al. 2023':
    'Kovács, S., Bühlmann, P., Li, H. and Munk, A. (2023). Seeded binary segmentation: A general methodology for fast and optimal changepoint detection. Biometrika 110(1).',
  'Susi and Shanthi 2023':
    'Susi, E. and Shanthi, A. P. (2023). Sentiment drift detection and analysis in real time Twitter data streams. Computer Systems Science and Engineering 45(3).',
  'Wilson 1927':
    'Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of the American Statistical Association 22(158).',
};

export interface Methods {
  paragraph: string;
  references: string[];
}

function describeRows(filtered: FilteredView, filter: Filter, { tally }: HeadlineFigures): string[] {
  const { table } = filtered;
  const excluded = sum(filtered.excluded?.causes.map(({ posts }) => posts) ?? []);
  const sources = table.sources.filter(({ isRemoved }) => !isRemoved);
  const total = (field: 'rows' | 'damagedRows'): number => sum(sources.map((source) => source[field]));
  const chosen = tally.answered + tally.unanswered + tally.irrelevant + tally.waiting;
  const leftOut = Object.entries({
    damaged: total('damagedRows'),
    repeated: total('rows') - total('damagedRows') - table.rows.length,
    'excluded by hand': excluded,
    'outside the selection': table.rows.length - excluded - chosen,
    'not scored': tally.unanswered,
    irrelevant: tally.irrelevant,
    'still waiting for a score': tally.waiting,
  }).flatMap(([reason, rows]) => (rows > 0 ? `${count(rows)} ${reason}` : []));
  return sentencesIn([
    `We read ${counted(total('rows'), 'row')} from ${counted(sources.length, 'source')}, and analysed ${counted(tally.answered, 'post')}${describeFilter(filter)}.`,
    leftOut.length > 0 && `Left out: ${leftOut.join(', ')}.`,
  ]);
}

function describeRanges({ measure, basis, checked }: HeadlineFigures): string[] {
  const interval = isNet(measure) ? 'adjusted Wald intervals (Bonett and Price 2012)' : 'score intervals (Wilson 1927)';
  const sampling = `Ranges are 95% ${interval}, on an effective sample size that allows for copies and floods (Kish 1965).`;
  const others = 'The ranges of windows, changes and groups cover sampling alone.';
  const sentences: Record<RangeBasis, string[]> = {
    'spot-check': [
      `Shares and net figures, but not counts of posts, were corrected from ${counted(checked, 'random post')} that people labelled, by prediction-powered inference (Angelopoulos, Duchi and Zrnic 2023), with 95% ranges.`,
      'Windows and groups were shrunk toward that correction (Fay and Herriot 1979).',
    ],
    people: [sampling],
    measured: [
      sampling,
      'The overall ranges also allow for the model’s error, as measured on public posts that it did not train on.',
      others,
    ],
    borrowed: [
      sampling,
      'This model’s error on new topics is not known, so the overall ranges allow for that of Moodline’s fast model.',
      others,
    ],
    sampling: [sampling, 'They do not allow for the model’s error.'],
  };
  return sentences[basis];
}

export function methodsOf(source: ReportSource, filter: Filter, headline: HeadlineFigures, hasChart: boolean): Methods {
  const { filtered } = source.grouping;
  const { table } = filtered;
  const { measure, origins, tally } = headline;
  const { isMultiLabel } = measure.question;
  const classes = titlesOfClasses(measure.question);
  const labels = table.labels(filter.question);
  const models = nameModels(source, filter.question);
  const versions = [...new Set(labels.models.map(({ hash }) => hash.slice(0, 12)))].join(', ');
  const team = labels.hasAnnotations ? teamOf(labels, table.rows) : undefined;
  const { audit } = source;
  const paragraph = sentencesIn([
    ...describeRows(filtered, filter, headline),
    `Each post has ${isMultiLabel ? 'any number' : 'one'} of the classes ${classes.join(', ')}.`,
    models
      ? `Moodline ${manifest.version} assigned them (model: ${models}; version ${versions}).`
      : `They were counted with Moodline ${manifest.version}.`,
    describeLabelOrigins(origins, tally.answered),
    team &&
      Number.isFinite(team.alpha) &&
      `On the ${counted(team.shared, 'post')} that several people labelled, Krippendorff’s alpha was ${team.alpha.toFixed(2)}.`,
    audit
      ? `On ${counted(audit.checked, 'random post')}, the model agreed with people on ${describeShare(audit.accuracy)}, with a macro-F1 of ${percent(audit.macroF1.value)}.`
      : models && 'The model was not checked against people on these posts.',
    measure.minus !== undefined &&
      `${nameMeasure(measure)} is the ${classes[measure.plus]} share less the ${classes[measure.minus]} share, in points (Susi and Shanthi 2023).`,
    ...describeRanges(headline),
    hasChart &&
      'Changes were found among the posts, with copies counted once, by seeded binary segmentation (Kovács et al. 2023), with a chance under 5% of any false one. What came with a change need not be its cause.',
  ]).join(' ');
  const references = Object.entries(REFERENCES).flatMap(([cited, entry]) => (paragraph.includes(cited) ? entry : []));
  return { paragraph, references };
}
