/** Chooses posts for a report to quote. */
import type { Handle, Row, Rows } from '../basics/identifiers';
import { evenSample } from '../basics/lists';
import type { Measure } from '../drift/measure';
import type { Timeline } from '../drift/timeline';
import { idfAmong, typicalPosts } from '../drift/typical-posts';
import { probabilityOfLabel } from '../drift/why';
import { scrub } from '../export/scrub';
import { classColour } from '../questions/class-colour';
import { classesIn, describeLabel, NO_LABEL } from '../questions/question';
import { OFFENSIVE, YES } from '../questions/task-questions';
import { readable } from '../table/select';
import type { PostTable } from '../table/table';
import { clipped } from './markup';
import { MAX_QUOTES } from './settings';

const USUAL_QUOTES = 3;
const SAMPLED_POSTS = 10_000;
const LONGEST = { quote: 200, label: 40 };
/** A post that is too long to quote whole counts this much. */
const CLIPPED_WEIGHT = 0.3;

export interface Quote {
  handle: Handle;
  text: string;
  /** Its label in words, and that label's colour. */
  label: string;
  colour: string;
  /** NaN where it has none. */
  time: number;
}

export function quoteOf(table: PostTable, question: string, row: Row, hidesNames: boolean): Quote {
  const labels = table.labels(question);
  const label = labels.label(row);
  const [classIndex] = classesIn(labels.question, label);
  const text = readable(table.text(row));
  return {
    handle: table.posts.handle(row),
    text: clipped(hidesNames ? scrub(text) : text, LONGEST.quote),
    label: label === NO_LABEL ? 'not scored' : clipped(describeLabel(labels.question, label), LONGEST.label),
    colour: classIndex === undefined ? 'var(--edge)' : classColour(labels.question, classIndex),
    time: table.time(row),
  };
}

/**
 * Typical posts of each class in turn, the commonest class first; for a net figure, of its two sides. Where those give too
 * few, other posts follow, so that a handful of posts is quoted whole. Posts that are known to be offensive are passed over.
 */
export function typicalRows(timeline: Timeline, rows: Rows, measure: Measure, count = USUAL_QUOTES): Row[] {
  const { table } = timeline;
  const { question, plus, minus } = measure;
  const labels = table.labels(question.id);
  const hasText = (row: Row): boolean => table.text(row).trim() !== '';
  if (rows.length <= Math.max(count, MAX_QUOTES)) return Array.from(rows).filter(hasText);
  const offences = table.asked.find((asked) => asked !== labels && asked.question.id === OFFENSIVE.id);
  const isQuotable = (row: Row): boolean => hasText(row) && offences?.label(row) !== YES;
  const sample = Uint32Array.from(evenSample(rows, SAMPLED_POSTS).filter(isQuotable));
  const typicality = {
    confidence: (row: Row): number => probabilityOfLabel(labels, row),
    membership: (row: Row): number => (table.text(row).length > LONGEST.quote ? CLIPPED_WEIGHT : 1),
    idf: idfAmong(table, sample),
  };
  const classes = minus !== undefined ? [plus, minus] : question.classes.length > 2 ? question.classes.keys() : [plus];
  const lists = Array.from(classes, (index) => labels.rowsWithClass(sample, index))
    .sort((a, b) => b.length - a.length)
    .slice(0, count)
    .map((members) => typicalPosts(timeline, members, typicality, count));
  const inTurn = Array.from({ length: count }, (_, rank) => lists.flatMap((list) => list.at(rank) ?? [])).flat();
  const others = inTurn.length < count ? typicalPosts(timeline, sample, typicality, count) : [];
  return [...new Set([...inTurn, ...others])].slice(0, count);
}
