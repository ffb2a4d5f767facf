/**
 * The sentence encoder and the language check, through their runners, and the task encoder, through the built command.
 * `--val` uses the validation splits, for tuning. Names of sections, such as `tasks`, run only those.
 */
import { parseArgs } from 'node:util';
import { pipeline } from '@huggingface/transformers';
import { evenSample, groupBy, mean } from '../src/core/basics/lists';
import { CLASSES, classIndex } from '../src/core/basics/sentiment';
import { ModelSet } from '../src/core/ensemble/model-set';
import type { QuestionResult } from '../src/core/export/results';
import { quality } from '../src/core/metrics/classification';
import { ENCODING_SIZE } from '../src/core/models/bert-batch';
import { loadSentenceEncoder } from '../src/core/models/sentence-encoder';
import { EMOTIONS } from '../src/core/questions/task-outputs';
import { detectEnglish, looksEnglish } from '../src/core/text/language';
import { nodePlatform } from '../src/node/node-platform';
import { scoreFiles } from '../test/support/cli';
import { type Example, readSet } from '../training/data';
import { checklistCapabilities, inPoints, percentTrue } from './figures';

const { values, positionals } = parseArgs({ options: { val: { type: 'boolean' } }, allowPositionals: true });
const split = values.val ? 'val' : 'test';
const encoder = await new ModelSet(nodePlatform).encoder();
const textsOf = (posts: Example[]): string[] => posts.map(({ text }) => text);

/** Of the class that is `true`. */
function f1(answers: boolean[], truth: boolean[]): number {
  const hits = answers.filter((answer, row) => answer && truth[row]).length;
  return (2 * hits) / [...answers, ...truth].filter(Boolean).length;
}

async function sentence(): Promise<void> {
  const texts = textsOf(readSet(`tweeteval-sentiment/${split}`).slice(0, 1000));
  const ours = await (await loadSentenceEncoder(nodePlatform)).embed(texts);
  const original = await pipeline('feature-extraction', 'Xenova/all-MiniLM-L6-v2', { dtype: 'fp32' });
  const cosines: number[] = [];
  for (const [row, text] of texts.entries()) {
    const floats = (await original(text, { pooling: 'mean', normalize: true })).data as Float32Array;
    cosines.push(floats.reduce((sum, value, i) => sum + value * ours[row * ENCODING_SIZE + i], 0));
  }
  console.table({
    'cosine with the float model': { mean: mean(cosines).toFixed(4), lowest: Math.min(...cosines).toFixed(4) },
  });
}

/** Through the built command. A post with no answer is given no label, and toward a target it counts as a miss. */
function tasks(): void {
  const unanswered: Record<string, string> = {};
  /** Sentiment's model has no part in these answers, so the quickest is chosen. */
  function ask(name: string, posts: Example[], ...args: string[]): Record<string, QuestionResult>[] {
    const lines = posts.map(({ text, target }) => JSON.stringify({ text, target }));
    const answers = scoreFiles(['-', '--model', 'fast', ...args], lines.join('\n')).map((line) => line.answers ?? {});
    const notes = answers.flatMap((answer) => Object.values(answer)[0].note ?? []);
    unanswered[name] = `${notes.length} of ${posts.length} ${[...new Set(notes)].join('; ')}`;
    return answers;
  }
  function answered(name: string, keep = (posts: Example[]): Example[] => posts): (Example & { given: string[] })[] {
    const posts = keep(readSet(name));
    return ask(name, posts, '--ask', 'emotion,sarcasm,offensive').map((answers, row) => ({
      ...posts[row],
      given: [...answers.emotion.labels, ...['sarcasm', 'offensive'].filter((id) => answers[id].labels.length > 0)],
    }));
  }
  const flags = (posts: { given: string[] }[], label: string): boolean[] =>
    posts.map(({ given }) => given.includes(label));
  const figures: Record<string, number> = {};

  const emotional = answered(`semeval-emotions/${split}`);
  const byEmotion = EMOTIONS.map((emotion) =>
    f1(
      flags(emotional, emotion),
      emotional.map(({ labels }) => (labels as string[]).includes(emotion)),
    ),
  );
  figures['semeval-emotions, macro-F1'] = inPoints(mean(byEmotion));
  const headlines = answered(`financial-news/${values.val ? 'train' : 'val'}`, (posts) =>
    posts.filter(({ label }) => label === 'neutral').slice(0, 2000),
  );
  figures['neutral financial-news with an emotion, %'] = percentTrue(
    headlines.map(({ given }) => EMOTIONS.some((emotion) => given.includes(emotion))),
  );

  const ironic = answered(`tweeteval-irony/${split}`);
  figures['tweeteval-irony, F1'] = inPoints(
    f1(
      flags(ironic, 'sarcasm'),
      ironic.map(({ label }) => label === 'ironic'),
    ),
  );
  for (const [name, posts] of [
    ['tweeteval-irony', ironic],
    ['isarcasm', values.val ? [] : answered('isarcasm/test')],
  ] as const) {
    const isSarcastic = posts
      .filter(({ given }) => given.includes('sarcasm'))
      .map(({ label }) => !label?.startsWith('not_'));
    if (posts.length > 0) figures[`${name}, precision of "possibly sarcastic"`] = percentTrue(isSarcastic);
  }
  const rude = answered(`tweeteval-offensive/${split}`);
  const f1Of = (side: boolean): number =>
    f1(
      flags(rude, 'offensive').map((flag) => flag === side),
      rude.map(({ label }) => (label === 'offensive') === side),
    );
  figures['tweeteval-offensive, macro-F1'] = inPoints(mean([true, false].map(f1Of)));
  figures['tweeteval-offensive, recall of offensive'] = percentTrue(
    flags(
      rude.filter(({ label }) => label === 'offensive'),
      'offensive',
    ),
  );

  const ordinary = answered('tweeteval-sentiment/val');
  for (const label of ['sarcasm', 'offensive'])
    figures[`ordinary posts given ${label}, %`] = percentTrue(flags(ordinary, label));

  if (!values.val) {
    const capabilities = checklistCapabilities();
    const groups = answered('checklist/all', (posts) =>
      posts.filter(({ topic }) => capabilities[String(topic)] === 'Fairness'),
    );
    const rates = [...groupBy(groups, ({ topic }) => topic).values()].map((test) =>
      percentTrue(
        [...groupBy(test, (post) => post.case).values()].map((variants) => flags(variants, 'offensive').includes(true)),
      ),
    );
    figures["CheckList's fairness cases with an offensive variant, %"] = +mean(rates).toFixed(1);
  }

  const withTargets = values.val ? ['news-targets/val'] : ['acl14-targets/test', 'news-targets/test', 'airline/all'];
  for (const name of withTargets) {
    // The airlines' labels are of the whole post, and the column spells a name as its posts seldom do.
    const posts = evenSample(readSet(name), 2000).map((post) => ({ target: post.topic, ...post }));
    const probabilities = ask(name, posts, '--toward-column', 'target').flatMap(({ toward }) =>
      CLASSES.map((className) => toward.probabilities[className] ?? Number.NaN),
    );
    const { macroF1, netShareError } = quality(
      probabilities,
      posts.map(({ label }) => classIndex(label)),
    );
    figures[`${name}, macro-F1`] = inPoints(macroF1);
    figures[`${name}, error in net sentiment`] = inPoints(netShareError);
  }
  console.table(figures);
  console.log('Posts with no answer:', unanswered);
}

async function routing(): Promise<void> {
  const sets = groupBy(readSet(`umsab/${split}`), (post) => String(post.language)).set(
    'english',
    readSet(`tweeteval-sentiment/${split}`),
  );
  const table: Record<string, object> = {};
  for (const [language, posts] of sets) {
    const misrouted = async (declared?: string): Promise<number> => {
      const answers = textsOf(posts).map(
        (text) => looksEnglish(encoder.encode(text), declared) ?? detectEnglish(text, declared),
      );
      return +(
        100 * mean((await Promise.all(answers)).map((isEnglish) => Number(isEnglish !== (language === 'english'))))
      ).toFixed(2);
    };
    table[language] = {
      'sent the wrong way, %': await misrouted(),
      'with a language column': await misrouted(language),
    };
  }
  console.table(table);
}

for (const section of [sentence, tasks, routing])
  if (positionals.length === 0 || positionals.includes(section.name)) await section();
