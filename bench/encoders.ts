/**
 * The sentence encoder, the task encoder and the language check, through their runners.
 * `--val` uses the validation splits, for tuning. Names of sections, such as `tasks`, run only those.
 */
import { parseArgs } from 'node:util';
import { pipeline } from '@huggingface/transformers';
import { groupBy, mean } from '../src/core/basics/lists';
import { CLASSES, classIndex } from '../src/core/basics/sentiment';
import { ModelSet } from '../src/core/ensemble/model-set';
import { quality } from '../src/core/metrics/classification';
import { ENCODING_SIZE } from '../src/core/models/bert-batch';
import { loadSentenceEncoder } from '../src/core/models/sentence-encoder';
import { loadTaskEncoder } from '../src/core/models/task-encoder';
import { EMOTIONS, TASK_LABELS, TOWARD_CLASSES } from '../src/core/questions/task-outputs';
import { detectEnglish, looksEnglish } from '../src/core/text/language';
import { nodePlatform } from '../src/node/node-platform';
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

async function tasks(): Promise<void> {
  const model = await loadTaskEncoder(nodePlatform, encoder.words);
  async function answered(posts: Example[]): Promise<(Example & { given: string[] })[]> {
    const probabilities = await model.labels(textsOf(posts));
    return posts.map((post, row) => ({
      ...post,
      given: TASK_LABELS.filter((_, label) => probabilities[row * TASK_LABELS.length + label] > 0.5),
    }));
  }
  const flags = (posts: { given: string[] }[], label: string): boolean[] =>
    posts.map(({ given }) => given.includes(label));
  const figures: Record<string, number> = {};

  const emotional = await answered(readSet(`semeval-emotions/${split}`));
  const byEmotion = EMOTIONS.map((emotion) =>
    f1(
      flags(emotional, emotion),
      emotional.map(({ labels }) => (labels as string[]).includes(emotion)),
    ),
  );
  figures['semeval-emotions, macro-F1'] = inPoints(mean(byEmotion));
  const headlines = await answered(
    readSet(`financial-news/${values.val ? 'train' : 'val'}`)
      .filter(({ label }) => label === 'neutral')
      .slice(0, 2000),
  );
  figures['neutral financial-news with an emotion, %'] = percentTrue(
    headlines.map(({ given }) => EMOTIONS.some((emotion) => given.includes(emotion))),
  );

  const ironic = await answered(readSet(`tweeteval-irony/${split}`));
  figures['tweeteval-irony, F1'] = inPoints(
    f1(
      flags(ironic, 'sarcasm'),
      ironic.map(({ label }) => label === 'ironic'),
    ),
  );
  const rude = await answered(readSet(`tweeteval-offensive/${split}`));
  const f1Of = (side: boolean): number =>
    f1(
      flags(rude, 'offensive').map((flag) => flag === side),
      rude.map(({ label }) => (label === 'offensive') === side),
    );
  figures['tweeteval-offensive, macro-F1'] = inPoints(mean([true, false].map(f1Of)));

  const ordinary = await answered(readSet('tweeteval-sentiment/val'));
  for (const label of ['sarcasm', 'offensive'])
    figures[`ordinary posts given ${label}, %`] = percentTrue(flags(ordinary, label));

  if (!values.val) {
    const capabilities = checklistCapabilities();
    const groups = await answered(
      readSet('checklist/all').filter(({ topic }) => capabilities[String(topic)] === 'Fairness'),
    );
    const rates = [...groupBy(groups, ({ topic }) => topic).values()].map((test) =>
      percentTrue(
        [...groupBy(test, (post) => post.case).values()].map((variants) => flags(variants, 'offensive').includes(true)),
      ),
    );
    figures["CheckList's fairness cases with an offensive variant, %"] = +mean(rates).toFixed(1);
  }

  for (const name of values.val ? ['news-targets/val'] : ['acl14-targets/test', 'news-targets/test']) {
    const posts = readSet(name) as (Example & { target: string })[];
    const all = await model.toward(posts);
    // Every target here is mentioned, so that answer is a miss.
    const probabilities = posts.flatMap((_, row) => {
      const answer = [...all.subarray(row * TOWARD_CLASSES.length, (row + 1) * TOWARD_CLASSES.length)];
      return CLASSES.map((_name, c) => (answer[CLASSES.length] === Math.max(...answer) ? Number.NaN : answer[c]));
    });
    figures[`${name}, macro-F1`] = inPoints(
      quality(
        probabilities,
        posts.map(({ label }) => classIndex(label)),
      ).macroF1,
    );
  }
  console.table(figures);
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
