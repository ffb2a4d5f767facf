/**
 * How often "Why?" ranks a planted theme first, in seeded streams of real posts. The models give the labels, each stream
 * gets its own themes, and the detector finds its change. Where it finds none, the two halves are compared.
 * The argument is the number of streams of each kind.
 */
import { evenSample, groupBy } from '../src/core/basics/lists';
import { seededRandom, shuffleInPlace } from '../src/core/basics/random';
import { classIndex } from '../src/core/basics/sentiment';
import { MINUTE } from '../src/core/basics/time';
import { questionOfDefinition } from '../src/core/definitions/registry';
import { FilteredView } from '../src/core/drift/filtered-view';
import { Grouping } from '../src/core/drift/grouping';
import { explainDifference } from '../src/core/drift/why';
import { EmbeddingCache } from '../src/core/ensemble/embedding-cache';
import { answerQuestion } from '../src/core/ensemble/question-job';
import { THEME_QUESTION } from '../src/core/themes/definition';
import { findThemes } from '../src/core/themes/find';
import { START, tableOf } from '../test/support/streams';
import { type Example, readSet } from '../training/data';
import { percentTrue } from './figures';
import { scoreSet, scoringService } from './scored-set';

const STREAMS = Number(process.argv[2] ?? 25);
const FIRST_SEED = 100;
const PLANTED_SHARE = 0.2;
const REASONS = [
  'Lost Luggage',
  'Cancelled Flight',
  'Late Flight',
  'Flight Booking Problems',
  'Customer Service Issue',
];
const FILTER = { question: 'sentiment', search: '', where: [], groupBy: '', keywords: '' };
const encoders = new EmbeddingCache().around(scoringService.encoders);

/** With the model's label, and the subject that people gave it. */
interface Post {
  text: string;
  label: number;
  topic: string;
}

/** What each half of a stream is drawn from. */
interface Plan {
  topic: string;
  background: Post[];
  planted: [before: Post[], after: Post[]];
  postsAHalf: number;
}

async function scored(examples: Example[]): Promise<Post[]> {
  const { table, rows, topics } = await scoreSet(examples);
  return Array.from(rows, (row) => ({ text: table.text(row), label: table.sentiment.label(row), topic: topics[row] }));
}

/** Airline tweets with even classes, to which complaints of one reason are added half way. */
async function louderPlans(): Promise<Plan[]> {
  const complaints = readSet('airline-reasons/all');
  const reasonOf = new Map(complaints.map(({ text, label }) => [text, label]));
  const even = [...groupBy(readSet('airline/all'), ({ label }) => label).values()].flatMap((all) =>
    evenSample(all, 800),
  );
  const taken = new Set(even.map(({ text }) => text));
  const added = REASONS.flatMap((reason) =>
    evenSample(
      complaints.filter(({ text, label }) => label === reason && !taken.has(text)),
      260,
    ),
  );
  const posts = await scored([...even, ...added].map(({ text }) => ({ text, topic: reasonOf.get(text) })));
  return REASONS.map((topic) => ({
    topic,
    background: posts.filter(({ text }) => taken.has(text)),
    planted: [[], posts.filter((post) => post.topic === topic && !taken.has(post.text))],
    postsAHalf: 800,
  }));
}

/** Tweets on five subjects. One keeps its volume, and its posts turn negative half way. */
async function sourerPlans(): Promise<Plan[]> {
  const posts = await scored(readSet('tweeteval-stance/train').map(({ text, target }) => ({ text, topic: target })));
  const isNegative = ({ label }: Post): boolean => label === classIndex('negative');
  return [...groupBy(posts, ({ topic }) => topic)].map(([topic, onTopic]) => ({
    topic,
    background: posts.filter((post) => post.topic !== topic),
    planted: [onTopic.filter((post) => !isNegative(post)), onTopic.filter(isNegative)],
    postsAHalf: 500,
  }));
}

function streamOf({ background, planted, postsAHalf }: Plan, seed: number): Post[] {
  const random = seededRandom(seed);
  const others = shuffleInPlace([...background], random);
  return planted.flatMap((pool) => {
    const drawn = shuffleInPlace([...pool], random).slice(0, PLANTED_SHARE * postsAHalf);
    return shuffleInPlace([...drawn, ...others.splice(0, postsAHalf - drawn.length)], random);
  });
}

async function trial(plan: Plan, seed: number): Promise<Record<string, boolean>> {
  const posts = streamOf(plan, seed);
  const table = tableOf(posts.map((post, at) => ({ ...post, time: START + at * MINUTE })));
  const definition = await findThemes(table, { embed: encoders.embed, pause() {} });
  if (!definition) throw new Error('No themes were found.');
  const themes = table.define(questionOfDefinition(definition));
  await answerQuestion(table, THEME_QUESTION, { encoders });
  const view = new FilteredView({ table });
  const middle = START + plan.postsAHalf * MINUTE;
  const distanceOf = ({ at }: { at: number }): number => Math.abs(at - middle);
  const [change] = view.changes(FILTER).toSorted((a, b) => distanceOf(a) - distanceOf(b));
  const { before, after } = change ?? {
    before: { start: START, end: middle },
    after: { start: middle, end: 2 * middle - START },
  };
  const why = explainDifference(new Grouping(view), FILTER, [before, after]);

  const later = [...table.rows.subarray(plan.postsAHalf)];
  const byTheme = groupBy(later, (row) => themes.question.classes[themes.label(row)]);
  const onTopic = (rows: number[] = []): number => rows.filter((row) => posts[row].topic === plan.topic).length;
  const [[plantedTheme]] = [...byTheme].sort((a, b) => onTopic(b[1]) - onTopic(a[1]));
  const first = byTheme.get(why.parts[0].name) ?? [];
  console.error(`${plan.topic} is mostly “${plantedTheme}”: ${why.lead}`);
  return {
    'change found': change !== undefined,
    'its main theme first': why.parts[0].name === plantedTheme,
    'a theme of it first': why.parts[0].name === plantedTheme || onTopic(first) > first.length / 2,
    'its main theme in the lead': why.lead.includes(`“${plantedTheme}”`),
  };
}

const figures: Record<string, Record<string, number>> = {};
for (const [kind, plansOf] of Object.entries({ 'spoken of more': louderPlans, 'more negative': sourerPlans })) {
  const plans = await plansOf();
  const trials: Record<string, boolean>[] = [];
  for (let seed = 0; seed < STREAMS; seed++) trials.push(await trial(plans[seed % plans.length], FIRST_SEED + seed));
  figures[kind] = Object.fromEntries(
    Object.keys(trials[0]).map((name) => [`${name}, %`, percentTrue(trials.map((outcome) => outcome[name]))]),
  );
}
console.table(figures);
