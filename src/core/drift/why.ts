/** Explains the difference between two periods or two groups, in points by theme. docs/drift.md has the method. */

import type { Row, Rows } from '../basics/identifiers';
import { keepRows, sum } from '../basics/lists';
import { memoize } from '../basics/memoize';
import { STATUS } from '../questions/resolve';
import { answerColumn, labelsOfColumn } from '../table/answer-groups';
import { KEYWORDS_COLUMN } from '../table/columns';
import { splitByKeyword } from '../table/groups';
import type { Labels } from '../table/labels';
import type { PostTable } from '../table/table';
import { LEFTOVERS, MAX_THEMES, THEME_QUESTION } from '../themes/definition';
import { type Compared, type ComparedPosts, type Comparison, compareSides } from './compare';
import { type BySide, bySide, type Contribution, contributionOf, VALUES, type ValueCounts } from './contributions';
import type { GroupedFilter } from './group-filter';
import type { Grouping } from './grouping';
import { describeLanguageShift } from './language-mix';
import { valueOfLabel } from './measure';
import { shiftedWords } from './shifted-words';
import { idfAmong, typicalPosts } from './typical-posts';
import { describeMix, describeReason, describeShift, explainedShare, isSpread, leadingParts } from './why-wording';

const THEMES = answerColumn(THEME_QUESTION);
/** There is room for every theme, and for the posts that have none. */
const MAX_PARTS = MAX_THEMES + 1;
const EXAMPLES_A_PART = 2;
/** Themes are used once no more than this share of the posts waits for one. */
const MAX_WAITING_SHARE = 0.05;
/** The words that stand in for themes: how many are tried and kept, and in what share of one side's posts each must be. */
const WORD_PARTS = { tried: 24, max: 8, minShare: 0.015 };
/** Words are named in place of themes only where they account for this many times as much. */
const WORDS_ADVANTAGE = 1.5;
/** The words that tell a part's two sides apart: how many are named, and in what share of its posts each must be. */
const NEW_WORDS = { max: 4, minShare: 0.08 };
/** For each of `VALUES`, how much its posts are preferred as examples. A complaint names its subject more often than praise. */
const EXAMPLE_PREFERENCE = [2, 1, 1];

export interface WhyEvidence<Post = Row> {
  /** Whose posts they are. */
  side: 0 | 1;
  examples: Post[];
  /** They are far more common in the part's posts of that side than in those of the other. */
  words: string[];
}

export interface WhyPart<Post = Row> extends Contribution {
  /** A theme, a column's value or a word. It is empty for the posts that have none. */
  name: string;
  /** It holds the posts that fit no other part. */
  isRemainder: boolean;
  /** With the `by` of the explanation, it chooses the part's posts. Undefined for what is left of a long list. */
  value?: string;
  /** How many posts choosing it gives, copies included. */
  posts: BySide<number>;
  /** Set for the few parts that matter most. */
  evidence?: WhyEvidence<Post>;
}

export interface Why<Post = Row> extends Comparison {
  /** What the difference is split by: a question's `answerColumn`, a column or, for words, `KEYWORDS_COLUMN`. */
  by: string;
  /** Themes would be used, but the posts have none yet. */
  lacksThemes: boolean;
  /** The one sentence that follows `sentence`, such as "17 of the 27 points came from…". It may be empty. */
  lead: string;
  /** Sentences on a part whose volume moved most, and on the mix of groups, where they add something. */
  notes: string[];
  /** Of `notes`, the one on the mix of groups. */
  mixNote?: string;
  /** For a difference that is spread across the parts: posts that stand for it all the same. */
  evidence?: WhyEvidence<Post>;
  /** Their points add up to the difference. Those that matter most come first. */
  parts: WhyPart<Post>[];
}

/** Parts that share no post. */
interface Partition {
  by: string;
  names: string[];
  values: string[];
  split(rows: Rows): Rows[];
}

/** Works on the posts of one comparison. */
class Explainer {
  private readonly table: PostTable;
  private readonly labels: Labels;
  private readonly comparison: Comparison;
  private readonly rows: BySide<Rows>;
  private readonly allRows: Rows;
  private readonly whole: BySide<ValueCounts>;
  private readonly idfOfSide = memoize<(word: string) => number>(2);

  constructor(
    private readonly grouping: Grouping,
    { comparison, posts }: ComparedPosts,
  ) {
    this.table = grouping.filtered.table;
    this.labels = this.table.labels(comparison.measure.question.id);
    this.comparison = comparison;
    this.rows = bySide((side) => posts[side].rows);
    this.allRows = new Uint32Array(this.rows[0].length + this.rows[1].length);
    this.allRows.set(this.rows[0]);
    this.allRows.set(this.rows[1], this.rows[0].length);
    this.whole = bySide((side) => this.countValues(this.rows[side]));
  }

  get lacksThemes(): boolean {
    const themes = labelsOfColumn(this.table, THEMES);
    return (
      !themes || themes.rowsWithStatus(this.allRows, STATUS.waiting).length > MAX_WAITING_SHARE * this.allRows.length
    );
  }

  /** Undefined where a post could be in several parts, or all posts are in one. */
  partitionBy(by: string): Partition | undefined {
    if (labelsOfColumn(this.table, by)?.question.isMultiLabel) return undefined;
    const { values, split } = this.grouping.splitter({ keywords: '' }, by)(this.allRows, MAX_PARTS, '');
    return values.length > 1 ? { by, names: values, values, split } : undefined;
  }

  /** A post belongs to the first of the words that it has. `except` are words that define a side. */
  partitionByWords(except: string): Partition {
    const tried = shiftedWords(this.table, this.rows, WORD_PARTS.minShare, WORD_PARTS.tried, except).map(
      ({ word }) => word,
    );
    const alone = this.contributions(this.splitByQueries(tried));
    // A word whose own posts merely changed with all others is no reason.
    const words = tried
      .map((word, at) => ({ word, weight: this.weightOf(alone[at]), ...alone[at] }))
      .filter(({ weight, fromVolume, points }) => weight > 0 && (!this.comparison.isClear || fromVolume / points > 0.5))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, WORD_PARTS.max)
      .map(({ word }) => word);
    const without = (count: number): string[] => words.slice(0, count).map((word) => `-${word}`);
    const values = words.map((word, at) => [word, ...without(at)].join(' '));
    if (words.length > 0) values.push(without(words.length).join(' '));
    return {
      by: KEYWORDS_COLUMN,
      names: values.map((_, at) => words[at] ?? ''),
      values,
      split: this.splitByQueries(values),
    };
  }

  private splitByQueries(queries: string[]): Partition['split'] {
    return splitByKeyword(this.table, queries)(this.allRows, queries.length, '').split;
  }

  /** Where the difference is clear, a part matters by what it gave to that; otherwise by how its volume rose. */
  private weightOf({ points, shares }: Contribution): number {
    const { isClear, sides } = this.comparison;
    return isClear ? points * Math.sign(sides[1].estimate.value - sides[0].estimate.value) : shares[1] - shares[0];
  }

  /** One for each part, and then one for the posts that are in none. After a spot-check they are scaled to its difference. */
  contributions(split: Partition['split']): Contribution[] {
    const { whole } = this;
    const counts = bySide((side) => split(this.rows[side]).map((rows) => this.countValues(rows)));
    const parts = counts[0].map((_, at) => bySide((side) => counts[side][at]));
    const rest = bySide((side) => whole[side].map((all, at) => all - sum(counts[side].map((part) => part[at]))));
    const [before, after] = this.comparison.sides;
    const gap = after.estimate.value - before.estimate.value;
    const scale = this.comparison.isCorrected ? gap / contributionOf(whole, whole).points : 1;
    return (sum(rest.flat()) > 0 ? [...parts, rest] : parts).map((part) => contributionOf(part, whole, scale));
  }

  /** The leading parts come first, with their evidence. */
  parts(partition: Partition): WhyPart[] {
    const { by, names, values, split } = partition;
    const posts = bySide((side) => this.countPosts(partition, side));
    const parts = this.contributions(split)
      .map((contribution, at): WhyPart => {
        const name = names[at] ?? '';
        const isRemainder = name === '' || (by === THEMES && name.startsWith(LEFTOVERS));
        return { ...contribution, name, isRemainder, value: values[at], posts: bySide((side) => posts[side][at] ?? 0) };
      })
      .sort((a, b) => this.weightOf(b) - this.weightOf(a));
    const leading = leadingParts(this.comparison, parts);
    const rows = bySide((side) => (leading.length > 0 ? split(this.rows[side]) : []));
    for (const part of leading) {
      const at = values.indexOf(part.value as string);
      part.evidence = this.evidenceOf(
        part,
        bySide((side) => rows[side][at]),
        part.name,
        labelsOfColumn(this.table, by),
      );
    }
    return [...leading, ...parts.filter((part) => !leading.includes(part))];
  }

  evidenceOfAll(): WhyEvidence {
    return this.evidenceOf(contributionOf(this.whole, this.whole), this.rows, '');
  }

  /** The examples have the value, and are of the side, that gave the part most of its points. */
  private evidenceOf(part: Contribution, rows: BySide<Rows>, name: string, parts?: Labels): WhyEvidence {
    const { labels, table } = this;
    const weights = this.comparison.isClear
      ? part.pointsByValue.map((points, at) => points * part.points * EXAMPLE_PREFERENCE[at])
      : part.gains;
    const at = weights.indexOf(Math.max(...weights));
    const side = part.gains[at] >= 0 ? 1 : 0;
    const typicality = {
      confidence: (row: Row): number => probabilityOfLabel(labels, row),
      membership: (row: Row): number => (parts ? probabilityOfLabel(parts, row) : 1),
      idf: this.idfOfSide([side], () => idfAmong(table, this.rows[1 - side])),
    };
    const candidates = keepRows(rows[side], (row) => this.valueOf(row) === VALUES[at]);
    const words = shiftedWords(table, rows, NEW_WORDS.minShare, 2 * NEW_WORDS.max, name);
    return {
      side,
      examples: typicalPosts(this.grouping.filtered.timeline, candidates, typicality, EXAMPLES_A_PART),
      words: words.flatMap((shifted) => (shifted.side === side ? shifted.word : [])).slice(0, NEW_WORDS.max),
    };
  }

  private countPosts({ split }: Partition, side: 0 | 1): number[] {
    const { grouping } = this;
    const { timeline } = grouping.filtered;
    const { filter, period } = this.comparison.sides[side];
    const inPeriod = (rows: Rows): Rows =>
      period
        ? keepRows(rows, (row) => timeline.placeOf(row) >= period.start && timeline.placeOf(row) < period.end)
        : rows;
    const rows = grouping.filtered.listedRows({ ...filter, hidesDuplicates: false });
    // Which copy of a post is kept depends on the posts before the period too.
    if (filter.hidesDuplicates) return split(rows).map((part) => inPeriod(grouping.kept(filter, part)).length);
    return split(inPeriod(rows)).map(({ length }) => length);
  }

  private valueOf(row: Row): number {
    return valueOfLabel(this.comparison.measure, this.labels.textLabel(row));
  }

  private countValues(rows: Rows): ValueCounts {
    const counts = VALUES.map(() => 0);
    for (let i = 0; i < rows.length; i++) counts[this.valueOf(rows[i]) + 1]++;
    return counts;
  }
}

/** A person's label is certain. With several labels a post, it is the probability of the likeliest. */
export function probabilityOfLabel(labels: Labels, row: Row): number {
  const probabilities = labels.decision(row) === undefined ? labels.probabilities(row) : undefined;
  return probabilities ? Math.max(...probabilities) : 1;
}

/**
 * Splits by `splitBy` or, without it, by theme. Words take the place of themes where the posts have none yet, and where
 * themes are what is measured or compared.
 */
export function explainDifference(grouping: Grouping, filter: GroupedFilter, compared: Compared, splitBy = ''): Why {
  const comparedPosts = compareSides(grouping.filtered, filter, compared);
  const { comparison } = comparedPosts;
  if (comparison.sides.some(({ independentPosts }) => independentPosts === 0))
    return { ...comparison, by: KEYWORDS_COLUMN, lacksThemes: false, lead: '', notes: [], parts: [] };
  const explainer = new Explainer(grouping, comparedPosts);
  const pair = 'by' in compared ? compared : undefined;
  const unusable = ['', KEYWORDS_COLUMN, answerColumn(filter.question), pair?.by];
  const partitionBy = (by: string): Partition | undefined =>
    unusable.includes(by) ? undefined : explainer.partitionBy(by);

  const wanted = splitBy || THEMES;
  const lacksThemes = wanted === THEMES && explainer.lacksThemes;
  const byWords = (): Partition => explainer.partitionByWords(`${pair?.value ?? ''} ${pair?.against ?? ''}`);
  const splitOf = (partition: Partition): Pick<Why, 'by' | 'parts'> => ({
    by: partition.by,
    parts: explainer.parts(partition),
  });
  const split = splitOf((lacksThemes ? undefined : partitionBy(wanted)) ?? byWords());

  // A mood that moves in every theme at once often has a cause that a word names, such as an outage.
  const spreads = isSpread(comparison, split);
  const words = spreads && split.by === THEMES ? splitOf(byWords()) : split;
  const named = explainedShare(comparison, words) > WORDS_ADVANTAGE * explainedShare(comparison, split) ? words : split;
  const hasEvidence = named.parts[0]?.evidence !== undefined;
  const evidence =
    named !== split ? named.parts[0].evidence : spreads && !hasEvidence ? explainer.evidenceOfAll() : undefined;

  const column = grouping.columnOf(filter);
  const groups =
    column === split.by || labelsOfColumn(grouping.filtered.table, column) ? undefined : partitionBy(column);
  const mixNote = groups && describeMix(comparison, column, explainer.contributions(groups.split));
  const languageShift =
    comparison.isClear && !pair ? describeLanguageShift(grouping.filtered.table, comparedPosts.posts) : undefined;
  const notes = [languageShift, describeShift(comparison, split), mixNote].filter((note) => note !== undefined);
  return {
    ...comparison,
    ...split,
    lacksThemes,
    lead: describeReason(comparison, split, named),
    notes,
    mixNote,
    evidence,
  };
}
