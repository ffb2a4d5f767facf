/** The few sentences that open the overview and the report. None claims what chance could give. */

import { count, counted, percent, timeIn } from '../basics/format';
import { sum } from '../basics/lists';
import { memoize } from '../basics/memoize';
import { CLASSES } from '../basics/sentiment';
import type { Change } from '../drift/changes';
import { filterKey } from '../drift/filtered-view';
import { type GroupedFilter, withGroup } from '../drift/group-filter';
import { bestAndWorst } from '../drift/group-ranking';
import type { Group, Grouping, Groups } from '../drift/grouping';
import { formatValue, isNet, tinyDifferenceOf } from '../drift/measure';
import { sharesOf } from '../drift/summary';
import type { Timeline } from '../drift/timeline';
import { explainDifference } from '../drift/why';
import { type Axis, describeWhen, pointsBetween } from '../drift/wording';
import type { HeadlineFigures } from '../labels/headline';
import { Z } from '../metrics/intervals';
import { classTitle } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { answerColumn, labelsOfColumn } from '../table/answer-groups';
import { isFinished, isOnePost, tally } from '../table/tally';
import { LEFTOVERS, MAX_THEMES, THEME_QUESTION } from '../themes/definition';
import type { Finding, PostsLink } from './finding';
import { levelFinding } from './level-finding';
import { clipped } from './markup';

/** With fewer scored posts, no change could be told from chance. */
export const MIN_POSTS_FOR_CHANGES = 60;
const LONGEST_NAME = 40;
const MIN_COMPLAINTS = 10;
const NEGATIVE = CLASSES.indexOf('negative');
const POSITIVE = CLASSES.indexOf('positive');
const THEMES = answerColumn(THEME_QUESTION);

export interface FindingsView extends GroupedFilter {
  zone: string;
}

/** The view's groups. Themes have a place of their own, and the measured question's classes differ by definition. */
export function groupsToRank(grouping: Grouping, view: GroupedFilter): Groups {
  const isTaken = [THEMES, answerColumn(view.question)].includes(view.groupBy);
  return grouping.groups(isTaken ? { ...view, groupBy: '' } : view);
}

/** Undefined where the posts have no themes. */
export function groupsByTheme(grouping: Grouping, view: GroupedFilter): Groups | undefined {
  if (!labelsOfColumn(grouping.filtered.table, THEMES)) return undefined;
  // The posts with no theme are a group too.
  const themes = grouping.groups({ ...view, groupBy: THEMES }, '', MAX_THEMES + 1);
  return { ...themes, groups: themes.groups.filter(({ value, posts }) => value !== '' && posts > 0) };
}

/** While other questions are being answered, the labels' version rises twice a second, and the reason stays the same. */
const knownReasons = new WeakMap<Timeline, ReturnType<typeof memoize<string>>>();

/** Why?'s lead sentence, and its warning where the change is much a matter of which groups posted. */
function reasonOf(grouping: Grouping, view: FindingsView, { before, after }: Change): string {
  const { timeline, table } = grouping.filtered;
  const known = knownReasons.get(timeline) ?? memoize<string>();
  knownReasons.set(timeline, known);
  const themes = labelsOfColumn(table, THEMES);
  const themesState = themes && (isFinished(tally(themes, table.rows)) ? themes.question : 'waiting');
  return known([JSON.stringify([filterKey(view), view.groupBy, before, after]), themesState], () => {
    const { lead, mixNote, isClear } = explainDifference(grouping, view, [before, after]);
    return isClear ? ` ${[lead, mixNote ?? ''].join(' ').trim()}` : '';
  });
}

const sizeOf = ({ before, after }: Change): number => Math.abs(after.estimate.value - before.estimate.value);

/** A brief swing among a few posts may be the largest in points, so each change is weighed by the posts on its sides. */
const weightOf = (change: Change): number =>
  sizeOf(change) / Math.sqrt(1 / change.before.independentPosts + 1 / change.after.independentPosts);

function changeFinding(grouping: Grouping, view: FindingsView, headline: HeadlineFigures): Finding {
  const { filtered } = grouping;
  const { measure } = headline;
  const series = filtered.series(view, true);
  const on: Axis = { axis: series.axis, zone: view.zone };
  const found = filtered.changes(view);
  const changes = found.filter(({ isOverturned }) => !isOverturned);
  const [change] = changes.toSorted((a, b) => weightOf(b) - weightOf(a));
  const share = `share of “${clipped(classTitle(measure.question, measure.plus), LONGEST_NAME)}”`;
  const along = `${isNet(measure) ? '' : `in the ${share} `}${on.axis === 'time' ? 'over time' : 'from the first post to the last'}`;
  if (!change && found.length > 0)
    return { kind: 'change', parts: [`The labels change ${along}, but the spot-check does not bear that out.`] };
  if (!change && series.rows.length < MIN_POSTS_FOR_CHANGES) {
    const posts = counted(series.rows.length, on.axis === 'time' ? 'dated post' : 'scored post');
    return { kind: 'change', parts: [`With only ${posts}, no change could be told from chance.`] };
  }
  if (!change) return { kind: 'change', parts: [`No change ${along} stands out from chance.`] };
  if (sizeOf(change) < tinyDifferenceOf(measure)) return { kind: 'change', parts: [`Any change ${along} is tiny.`] };

  const { before, after } = change;
  const start = before.estimate.value;
  const end = after.estimate.value;
  const period = { start: after.start, end: after.end };
  const move = `${end > start ? 'rose' : 'fell'} ${pointsBetween(start, end)} points`;
  const levels = `from ${formatValue(measure, start)} to ${formatValue(measure, end)}`;
  // Reading the posts again for each batch of scores would slow the scoring down.
  const reason = isFinished(headline.tally) ? reasonOf(grouping, view, change) : '';
  const caution = change.languageShift ? ` ${change.languageShift}` : '';
  const ofSeveral =
    changes.length > 1
      ? `, the ${changes.length > 2 ? 'clearest' : 'clearer'} of ${count(changes.length)} changes`
      : '';
  const subject = isNet(measure) ? measure.question.title : `The ${share}`;
  const day = change.isAcrossGap ? 'across a gap in collection' : `around ${timeIn(on.zone, 'date', change.at)}`;
  return {
    kind: 'change',
    parts: [
      `${subject} `,
      { text: move, filter: view, selection: { period } },
      `, ${levels}, ${describeWhen(on, change)}${ofSeveral}.${reason}${caution}`,
    ],
    // A file's order is seldom a finding.
    clause: on.axis === 'time' ? `${subject[0].toLowerCase()}${subject.slice(1)} ${move} ${day}` : undefined,
    compared: [{ start: before.start, end: before.end }, period],
  };
}

function groupsFinding(groups: Groups, view: FindingsView): Finding | undefined {
  const ends = bestAndWorst(groups);
  if (!ends) return undefined;
  const { measure, by } = groups;
  const nameOf = ({ value }: Group): string => clipped(value, LONGEST_NAME);
  const parts = ends.parts.map((part) =>
    typeof part === 'string' ? part : { text: nameOf(part), filter: withGroup(view, by, part.value), selection: {} },
  );
  // Only the gap between the two ends is tested, so the title must not single out the last of several that are level.
  const clause = `${nameOf(ends.worst)} fares worse than ${nameOf(ends.best)}`;
  return { kind: 'groups', parts, clause: ends.isBeyondChance && isNet(measure) ? clause : undefined };
}

/** The best estimate of how many of a group's posts have a class, which a spot-check corrects. */
const postsOfClass = ({ summary }: Group, classIndex: number): number =>
  (sharesOf(summary).at(classIndex)?.value ?? 0) * summary.posts;

/** Among the themes that are more negative than positive, the one with the most negative posts. */
function complaintFinding(themes: Groups, view: FindingsView): Finding | undefined {
  const negativeIn = (theme: Group): number => postsOfClass(theme, NEGATIVE);
  // Copies of one post are no more evidence than the post itself.
  const varianceOf = (theme: Group): number =>
    (negativeIn(theme) * theme.summary.posts) / theme.summary.effectiveSampleSize;
  const isBeyondChance = (difference: number, variance: number): boolean => difference > Z * Math.sqrt(variance);
  const positiveIn = (theme: Group): number => postsOfClass(theme, POSITIVE);
  const [first, second] = themes.groups
    .filter((theme) => negativeIn(theme) > positiveIn(theme) && !theme.value.startsWith(LEFTOVERS))
    .sort((a, b) => negativeIn(b) - negativeIn(a));
  // Among the posts of one theme, that theme leads by definition.
  if (
    !first ||
    negativeIn(first) < MIN_COMPLAINTS ||
    view.where.some(({ column, test }) => column === THEMES && test === '=')
  )
    return undefined;
  const lead = negativeIn(first) - positiveIn(first);
  if (!isBeyondChance(lead, varianceOf(first) * (1 + positiveIn(first) / negativeIn(first)))) return undefined;
  const total = sum(themes.groups.map(negativeIn));
  const link = ({ value }: Group): PostsLink => ({
    text: `“${clipped(value, LONGEST_NAME)}”`,
    filter: withGroup(view, THEMES, value),
    selection: { classFilter: NEGATIVE },
  });
  const shareOf = (theme: Group): string => percent(negativeIn(theme) / total, 0);
  const ofPosts = `of the negative posts${themes.waiting > 0 ? ' sorted so far' : ''}`;
  if (!second || isBeyondChance(negativeIn(first) - negativeIn(second), varianceOf(first) + varianceOf(second)))
    return {
      kind: 'complaint',
      parts: ['The leading complaint is ', link(first), `, with ${shareOf(first)} ${ofPosts}.`],
      clause: `the leading complaint is ${link(first).text}`,
    };
  return {
    kind: 'complaint',
    parts: [
      'No single complaint clearly leads: ',
      link(first),
      ` has ${shareOf(first)} ${ofPosts}, and `,
      link(second),
      ` has ${shareOf(second)}.`,
    ],
  };
}

/** Two to four; one for a single post, and none where no post has a label. `headline` is that of the same view. */
export function findingsOf(grouping: Grouping, view: FindingsView, headline: HeadlineFigures): Finding[] {
  const level = levelFinding(headline, view);
  if (!level) return [];
  if (isOnePost(headline.tally)) return [level];
  const themes = view.question === SENTIMENT.id ? groupsByTheme(grouping, view) : undefined;
  return [
    level,
    changeFinding(grouping, view, headline),
    groupsFinding(groupsToRank(grouping, view), view),
    themes && complaintFinding(themes, view),
  ].filter((finding) => finding !== undefined);
}

/** The first two findings that stand out. */
export function titleOf(findings: readonly Finding[]): string {
  const [first, second] = findings.flatMap(({ clause }) => clause ?? []);
  if (!first) return findings.length > 0 ? 'Nothing stands out clearly in these posts' : 'No post has an answer';
  const title = second ? `${first}, and ${second}` : first;
  return title[0].toUpperCase() + title.slice(1);
}
