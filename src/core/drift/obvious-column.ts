/** Finds the column that a reader would group by first, such as the brand. docs/drift.md has the rules. */
import type { Row } from '../basics/identifiers';
import { evenSample, groupBy, sum } from '../basics/lists';
import { ALL_ROLES } from '../posts/source';
import { cellReader, columnNames } from '../table/columns';
import type { PostTable } from '../table/table';

const SAMPLE = 1000;
/** The largest few values must cover most posts, and the second largest must be a real group. */
const SHAPE = { values: 12, coveredShare: 0.8, runnerUpShare: 0.05, runnerUpPosts: 5, longestValue: 60 };

/** Such a column is a verdict on the post, and would explain any change. */
const VERDICT = /sentiment|polarity|negative|positive|label|score|confidence|rating|stars|emotion/i;
/** The words in the name of a column that describes the collection or the account's settings. */
const TECHNICAL =
  /\b(?:ids?|url|uri|zone|timezone|tz|utc|offset|lang|langs|language|locale|colou?r|date|time|day|weekday|month|version|type|kind|status|level|settings?|flag|split|policy|visibility|client|device|app|gold)\b/;
/** The words in the name of a column that says who or what a post is about. */
const SUBJECT_NAME =
  /\b(?:brand|company|product|topic|subject|category|campaign|candidate|party|team|query|keyword|search|entity|target)\b/;
/** A number, a date, a link, a list or a record, which names no group. */
const NOT_A_NAME = /^[^\p{L}]*$|^\d{1,4}[-/.]\d|^[\d.,]+e[-+]?\d+$|^[[{<]|\p{L},\p{L}|:\/\//iu;
/** A flag, a verdict or a placeholder. */
const EMPTY_WORD =
  /^(?:true|false|yes|no|y|n|none|null|nan|n\/?a|unknown|(?:\w+ )?(?:positive|negative|neutral)|pos|neg|neu|mixed)$/i;

/** The app that a post was sent from. */
const CLIENT = /^(?:twitter|x) (?:for|web)\b|^tweetdeck/i;

const namesInRoles = (table: PostTable, roles: readonly (typeof ALL_ROLES)[number][]): string[] =>
  table.sources.flatMap((source) => roles.map((role) => source.columns[source.roles[role]]));

/** The columns that say where a post is from, and not what it is like. */
export function groupingColumns(table: PostTable): string[] {
  const labelColumns = namesInRoles(table, ['label']);
  return columnNames(table).filter((name) => !VERDICT.test(name) && !labelColumns.includes(name));
}

/** Splits `userTimezone` and `user_timezone` alike. */
const wordsOfName = (name: string): string =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** How well a column would do, or 0 if it will not. One whose values the posts mention is what they are about. */
function suitability(table: PostTable, sample: Row[], column: string): number {
  const words = wordsOfName(column);
  if (TECHNICAL.test(words)) return 0;
  const named = [...groupBy(sample, cellReader(table, column))]
    .filter(
      ([value]) =>
        value.length <= SHAPE.longestValue && ![NOT_A_NAME, EMPTY_WORD, CLIENT].some((pattern) => pattern.test(value)),
    )
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, SHAPE.values);
  const covered = sum(named.map(([, rows]) => rows.length)) / sample.length;
  const runnerUp = named[1]?.[1].length ?? 0;
  if (covered < SHAPE.coveredShare || runnerUp < Math.max(SHAPE.runnerUpPosts, SHAPE.runnerUpShare * sample.length))
    return 0;
  const mentions = named.map(
    ([value, rows]) => rows.filter((row) => lettersOf(table.text(row)).includes(lettersOf(value))).length,
  );
  return covered + (2 * sum(mentions)) / sample.length + Number(SUBJECT_NAME.test(words));
}

/** Undefined where no column will do. An author's column does where the file is about a few accounts. */
export function obviousColumn(table: PostTable): string | undefined {
  const sample = evenSample(table.rows, SAMPLE);
  const taken = namesInRoles(
    table,
    ALL_ROLES.filter((role) => role !== 'author'),
  );
  return groupingColumns(table)
    .filter((column) => !taken.includes(column))
    .map((column) => ({ column, score: suitability(table, sample, column) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)[0]?.column;
}
