/** Explains the difference between two periods or two groups, in points by theme. docs/drift.md has the method. */
import type { Row, Rows } from '../basics/identifiers';
import { keepRows, sum } from '../basics/lists';
import { STATUS } from '../questions/resolve';
import { answerColumn, labelsOfColumn } from '../table/answer-groups';
import { KEYWORDS_COLUMN } from '../table/columns';
import { splitByKeyword } from '../table/groups';
import type { Labels } from '../table/labels';
import type { PostTable } from '../table/table';
import { type Compared, type ComparedPosts, type Comparison, compareSides } from './compare';
import { type BySide, bySide, type Contribution, contributionOf, VALUES, type ValueCounts } from './contributions';
import type { GroupedFilter } from './group-filter';
import type { Grouping } from './grouping';
import { valueOfLabel } from './measure';
import { shiftedWords } from './shifted-words';
import { idfAmong, typicalPosts } from './typical-posts';
import { describeMix, describeReason, describeShift, leadingParts } from './why-wording';

export const THEME_QUESTION_ID = 'theme';
const THEMES = answerColumn(THEME_QUESTION_ID);
const MAX_PARTS = 41;
const EXAMPLES_A_PART = 2;
/** Themes are used once no more than this share of the posts waits for one. */
const MAX_WAITING_SHARE = 0.05;
/** The words that stand in for themes: how many there are, and in what share of one side's posts each must be. */
const WORD_PARTS = { max: 8, minShare: 0.02 };
/** The same for the words that tell a part's two sides apart. */
const NEW_WORDS = { max: 4, minShare: 0.08 };

export interface WhyPart<Post = Row> extends Contribution {
  /** A theme, a column's value or a word. It is empty for the posts that have none. */
  name: string;
  /** With the `by` of the explanation, it chooses the part's posts. Undefined for what is left of a long list. */
  value?: string;
  /** How many posts choosing it gives, copies included. */
  posts: BySide<number>;
  /** Set for the few parts that matter most. */
  evidence?: {
    /** Whose posts they are. */
    side: 0 | 1;
    examples: Post[];
    /** They are far more common in the part's posts of that side than in those of the other. */
    words: string[];
  };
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
  private idf?: (word: string) => number;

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
    const words = shiftedWords(this.table, this.rows, WORD_PARTS.minShare, WORD_PARTS.max, except).map(
      ({ word }) => word,
    );
    const without = (count: number): string[] => words.slice(0, count).map((word) => `-${word}`);
    const values = words.map((word, at) => [word, ...without(at)].join(' '));
    if (words.length > 0) values.push(without(words.length).join(' '));
    const { split } = splitByKeyword(this.table, values)(this.allRows, values.length, '');
    return { by: KEYWORDS_COLUMN, names: values.map((_, at) => words[at] ?? ''), values, split };
  }

  /** The posts that are in no listed part make one more. */
  contributions({ split }: Partition): Contribution[] {
    const counts = bySide((side) => split(this.rows[side]).map((rows) => this.countValues(rows)));
    const parts = counts[0].map((_, at) => bySide((side) => counts[side][at]));
    const rest = bySide((side) => this.whole[side].map((all, at) => all - sum(counts[side].map((part) => part[at]))));
    const all = sum(rest.flat()) > 0 ? [...parts, rest] : parts;
    const contributions = all.map((part) => contributionOf(part, this.whole));
    if (!this.comparison.isCorrected) return contributions;
    const [before, after] = this.comparison.sides;
    const scale = (after.estimate.value - before.estimate.value) / sum(contributions.map(({ points }) => points));
    return contributions.map((part) => ({
      ...part,
      points: scale * part.points,
      fromVolume: scale * part.fromVolume,
      fromTone: scale * part.fromTone,
      standardError: scale * part.standardError,
    }));
  }

  /** Where the difference is clear, the parts that made it come first; otherwise those whose volume rose most. */
  parts(partition: Partition): WhyPart[] {
    const { isClear, sides } = this.comparison;
    const direction = Math.sign(sides[1].estimate.value - sides[0].estimate.value);
    const weightOf = ({ points, shares }: Contribution): number =>
      isClear ? direction * points : shares[1] - shares[0];
    const posts = bySide((side) => this.countPosts(partition, side));
    const parts = this.contributions(partition)
      .map(
        (contribution, at): WhyPart => ({
          ...contribution,
          name: partition.names[at] ?? '',
          value: partition.values[at],
          posts: bySide((side) => posts[side][at] ?? 0),
        }),
      )
      .sort((a, b) => weightOf(b) - weightOf(a));
    const rows = bySide((side) => partition.split(this.rows[side]));
    for (const part of leadingParts(this.comparison, parts)) {
      const at = partition.values.indexOf(part.value as string);
      part.evidence = this.evidenceOf(
        partition.by,
        part,
        bySide((side) => rows[side][at]),
      );
    }
    return parts;
  }

  /** The examples have the value, and are of the side, that gave the part most of its points. */
  private evidenceOf(by: string, part: WhyPart, rows: BySide<Rows>): WhyPart['evidence'] {
    const { labels, table } = this;
    const weights = this.comparison.isClear ? part.pointsByValue.map((points) => points * part.points) : part.gains;
    const at = weights.indexOf(Math.max(...weights));
    const side = part.gains[at] >= 0 ? 1 : 0;
    const parts = labelsOfColumn(table, by);
    this.idf ??= idfAmong(table, this.allRows);
    const typicality = {
      confidence: (row: Row): number => probabilityOfLabel(labels, row),
      membership: (row: Row): number => (parts ? probabilityOfLabel(parts, row) : 1),
      idf: this.idf,
    };
    const candidates = keepRows(rows[side], (row) => this.valueOf(row) === VALUES[at]);
    const words = shiftedWords(table, rows, NEW_WORDS.minShare, 2 * NEW_WORDS.max, part.name);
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
    const rows = grouping.filtered.rows({ ...filter, hidesDuplicates: false });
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
  const pair = Array.isArray(compared) ? undefined : compared;
  const unusable = ['', KEYWORDS_COLUMN, answerColumn(filter.question), pair?.by];
  const partitionBy = (by: string): Partition | undefined =>
    unusable.includes(by) ? undefined : explainer.partitionBy(by);

  const wanted = splitBy || THEMES;
  const lacksThemes = wanted === THEMES && explainer.lacksThemes;
  const partition =
    (lacksThemes ? undefined : partitionBy(wanted)) ??
    explainer.partitionByWords(`${pair?.value ?? ''} ${pair?.against ?? ''}`);
  const { by } = partition;
  const parts = explainer.parts(partition);
  const column = grouping.columnOf(filter);
  const groups = column === by || labelsOfColumn(grouping.filtered.table, column) ? undefined : partitionBy(column);
  const split = { ...comparison, by, parts, partsAre: by === THEMES ? 'themes' : 'groups' } as const;
  const mixNote = groups && describeMix(comparison, column, explainer.contributions(groups));
  const notes = [describeShift(split), mixNote];
  return {
    ...comparison,
    by,
    lacksThemes,
    lead: describeReason(split),
    notes: notes.flatMap((note) => note || []),
    mixNote,
    parts,
  };
}
