/**
 * A codebook's model and its teaching queue, on the two sets that are kept for measuring, each as the mean of five seeds.
 * Names of sections, such as `coverage`, run only those. `setfit` needs `PYTHON` to name a Python with SetFit.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { hashOfText } from '../src/core/basics/hashing';
import type { Row } from '../src/core/basics/identifiers';
import { mean } from '../src/core/basics/lists';
import { seededRandom, shuffleInPlace } from '../src/core/basics/random';
import { blankCodebook } from '../src/core/codebook/draft';
import { type Codebook, codebookInfo, learnCodebook } from '../src/core/definitions/codebook-model';
import { questionOfDefinition } from '../src/core/definitions/registry';
import { EmbeddingCache } from '../src/core/ensemble/embedding-cache';
import { answerQuestion, prepareAnswers } from '../src/core/ensemble/question-job';
import { ShareEstimator } from '../src/core/labels/share-estimator';
import { chooseInformativeRows } from '../src/core/labels/teaching';
import { codePredictor } from '../src/core/learn/code-model';
import { evaluateLabels } from '../src/core/metrics/evaluation';
import { plainSource } from '../src/core/posts/source';
import { exportedAnnotations } from '../src/core/questions/annotation';
import { newCodes } from '../src/core/questions/codes';
import type { Encoders } from '../src/core/questions/encoders';
import { labelOfProbabilities } from '../src/core/questions/question';
import { CODEBOOK_TEACHING_SIZE } from '../src/core/session/label-queues';
import { PostTable } from '../src/core/table/table';
import { embeddingText } from '../src/core/text/embedding-text';
import { embeddingsOf } from '../src/core/themes/vectors';
import { scoringHere } from '../test/support/scoring';
import { readSet, workPath, write } from '../training/data';
import { inPoints } from './figures';

const SETS = ['airline-reasons', 'gop-subjects'];
const SEEDS = [1, 2, 3, 4, 5];
const SIZES = [100, 300];
const COVERAGE = { sizes: [25, 50, 100], draws: 200, posts: 2000 };
const CACHE_PATH = workPath('codebook-embeddings.bin');

const scoring = scoringHere();
const cache = new EmbeddingCache(existsSync(CACHE_PATH) ? deserialize(readFileSync(CACHE_PATH)) : []);
const encoders = cache.around(scoring.encoders);

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** A set's posts, whose true codes are given one by one as a person would. */
class Trial {
  readonly texts: string[];
  readonly truth: number[];
  readonly codebook: Codebook;
  private readonly table = new PostTable();
  private keys: string[] = [];
  private embeddings: (Float32Array | undefined)[] = [];

  constructor(name: string) {
    const posts = readSet(`${name}/all`);
    const names = [...new Set(posts.map(({ label }) => label as string))].sort();
    this.texts = posts.map(({ text }) => text);
    this.truth = posts.map(({ label }) => names.indexOf(label as string));
    this.codebook = blankCodebook('code', newCodes(names));
    const rows = this.texts.map((text, row) => ({ row, cells: [text], id: '', text, time: Number.NaN, notes: 0 }));
    this.table.append(plainSource(name, ['text'], { text: 0 }), rows);
  }

  async embed(): Promise<this> {
    const prepared = this.texts.map(embeddingText);
    this.keys = prepared.map(hashOfText);
    this.embeddings = await embeddingsOf(prepared, encoders);
    return this;
  }

  randomRows(seed: number, size: number): Row[] {
    return shuffleInPlace([...this.texts.keys()], seededRandom(seed)).slice(0, size);
  }

  async learn(
    rows: Row[],
    codebook = this.codebook,
    through: Encoders = encoders,
  ): Promise<Required<Codebook>['model']> {
    const labelled = rows.map((row) => ({ text: this.texts[row], label: this.truth[row], isTested: true }));
    return learnCodebook(codebook, labelled, through);
  }

  /** Through the question's own job, on the posts that have no label. A post with no answer is a miss. */
  async macroF1(rows: Row[], codebook = this.codebook): Promise<number> {
    const labels = this.table.define(
      questionOfDefinition({ ...codebook, model: await this.learn(rows, codebook) } as Codebook),
    );
    await answerQuestion(this.table, 'code', { encoders });
    return this.macroF1Of(rows, (row) => labels.modelLabel(row));
  }

  macroF1Of(labelled: Row[], answerOf: (row: Row) => number): number {
    const known = new Set(labelled);
    const rest = [...this.texts.keys()].filter((row) => !known.has(row));
    const truth = rest.map((row) => this.truth[row]);
    return evaluateLabels(codebookInfo(this.codebook), rest.map(answerOf), truth).macroF1.value;
  }

  /** The queue as the page fills it. A seed decides which posts the file has, so it holds back a tenth from the queue. */
  async queuedRows(seed: number, size: number): Promise<Row[]> {
    const hidden = new Set(this.randomRows(seed, this.texts.length / 10));
    const rows: Row[] = [];
    const { min, max } = CODEBOOK_TEACHING_SIZE;
    for (let labelled = 0; rows.length < size; labelled = rows.length - min + 1) {
      await this.answerQuickly(rows.slice(0, labelled), hidden);
      const offered = rows.slice(labelled);
      rows.push(...(await chooseInformativeRows(this.table, 'code', scoring, max - offered.length, offered)));
    }
    return rows.slice(0, size);
  }

  /** Whether each code's range holds its true share, where one spot-check is also all that the model learns from. */
  async correct(
    seed: number,
    size: number,
  ): Promise<{ isCovered: boolean; error: number; rawError: number; share: number }[]> {
    const { texts, truth, codebook } = this;
    const question = codebookInfo(codebook);
    const rows = this.randomRows(seed, texts.length)
      .filter((row) => this.embeddings[row])
      .slice(0, COVERAGE.posts);
    const checked = rows.slice(0, size);
    const labelled = checked.map((row) => ({ text: texts[row], label: truth[row], isTested: false }));
    const model = await learnCodebook(codebook, labelled, encoders, { checkedTexts: 'all' });
    const heldOut = new Map(model.heldOut);
    const predict = codePredictor(question, Float64Array.from(model.weights));
    const answers = rows.map((row) => heldOut.get(this.keys[row]) ?? predict(this.embeddings[row] as Float32Array));
    const meanOf = (figureOf: (at: number) => number): number => mean(rows.map((_, at) => figureOf(at)));
    const sample = checked.map((row, at) => ({ label: truth[row], probabilities: answers[at] }));
    const means = question.classes.map((_, c) => meanOf((at) => answers[at][c]));
    const labels = answers.map((probabilities) => labelOfProbabilities(question, probabilities));
    return new ShareEstimator(question, sample).overall(means, rows.length).shares.map(({ value, low, high }, c) => {
      const share = meanOf((at) => Number(truth[rows[at]] === c));
      const raw = meanOf((at) => Number(labels[at] === c));
      return {
        share,
        isCovered: low <= share && share <= high,
        error: Math.abs(value - share),
        rawError: Math.abs(raw - share),
      };
    });
  }

  /** The CPU seconds of the page's two steps: learning, and then answering every post again. */
  async relearningSeconds(rows: Row[]): Promise<number[]> {
    const { table, codebook } = this;
    const labelled = rows.map((row) => ({ text: this.texts[row], label: this.truth[row], isTested: true }));
    const began = cpuSeconds();
    const model = await learnCodebook(codebook, labelled, encoders, { checkedTexts: 'all' });
    const learnt = cpuSeconds();
    const question = questionOfDefinition({ ...codebook, model } as Codebook);
    const firsts = [...table.rows].filter((row) => table.posts.firstCopy(row) === row);
    const giveAnswers = await prepareAnswers(table, question, firsts, { encoders, pause() {} });
    table.define(question);
    giveAnswers();
    return [learnt - began, cpuSeconds() - learnt];
  }

  /** As the question's job does, but from embeddings that are at hand. */
  private async answerQuickly(rows: Row[], hidden: Set<Row>): Promise<void> {
    const { table, codebook } = this;
    const model = await this.learn(rows);
    const question = questionOfDefinition({ ...codebook, model } as Codebook);
    const labels = table.define(question);
    const predict = codePredictor(question, Float64Array.from(model.weights));
    const open = [...table.rows].filter(
      (row) => labels.answerRow(row) === row && !hidden.has(row) && this.embeddings[row],
    );
    const probabilities = Float32Array.from(open.flatMap((row) => predict(this.embeddings[row] as Float32Array)));
    labels.clearAnswers();
    labels.setAnswers(
      open,
      { probabilities, notes: new Uint8Array(open.length) },
      { model: 'code', hash: '' },
      () => true,
    );
    for (const row of rows) labels.setAnnotations(row, exportedAnnotations(this.truth[row]));
  }
}

const trials = new Map<string, Trial>();
for (const name of SETS) trials.set(name, await new Trial(name).embed());
write(CACHE_PATH, serialize([...cache.blocks.values()]));

async function overSeeds(figureOf: (seed: number) => Promise<number[]>): Promise<string> {
  const figures: number[][] = [];
  for (const seed of SEEDS) figures.push(await figureOf(seed));
  return SIZES.map((_, at) => inPoints(mean(figures.map((ofSeed) => ofSeed[at])))).join('; ');
}

async function accuracy(): Promise<void> {
  const table: Record<string, object> = {};
  for (const [name, trial] of trials) {
    const atSizes = async (rows: Row[], codebook?: Codebook): Promise<number[]> => {
      const figures: number[] = [];
      for (const size of SIZES) figures.push(await trial.macroF1(rows.slice(0, size), codebook));
      return figures;
    };
    const numbered = blankCodebook('code', newCodes(trial.codebook.codes.map((_, c) => `${c + 1}`)));
    const size = Math.max(...SIZES);
    table[name] = {
      'names alone': inPoints(await trial.macroF1([])),
      'random, numbers for names': await overSeeds((seed) => atSizes(trial.randomRows(seed, size), numbered)),
      random: await overSeeds((seed) => atSizes(trial.randomRows(seed, size))),
      queue: await overSeeds(async (seed) => atSizes(await trial.queuedRows(seed, size))),
    };
  }
  console.table(table);
}

async function coverage(): Promise<void> {
  const table: Record<string, object> = {};
  for (const [name, trial] of trials)
    for (const size of COVERAGE.sizes) {
      const draws: Awaited<ReturnType<Trial['correct']>>[] = [];
      for (let seed = 1; seed <= COVERAGE.draws; seed++) draws.push(await trial.correct(seed, size));
      const shares = draws[0].map(({ share }) => share);
      const largest = draws.map((draw) => draw[shares.indexOf(Math.max(...shares))]);
      const covered = (results: typeof largest): number =>
        inPoints(mean(results.map(({ isCovered }) => Number(isCovered))));
      table[`${name}, ${size}`] = {
        'covered, %': covered(draws.flat()),
        'the largest code, %': covered(largest),
        'mean error, raw': inPoints(mean(draws.flat().map(({ rawError }) => rawError))),
        corrected: inPoints(mean(draws.flat().map(({ error }) => error))),
      };
    }
  console.table(table);
}

/** The quickest of three runs, on the larger set. */
async function speed(): Promise<void> {
  const trial = trials.get(SETS[0]) as Trial;
  const table: Record<string, object> = {};
  for (const size of [...SIZES, 1000, 5000]) {
    const runs: number[][] = [];
    for (const seed of SEEDS.slice(0, 3)) runs.push(await trial.relearningSeconds(trial.randomRows(seed, size)));
    const [learning, answering] = [0, 1].map((step) => +Math.min(...runs.map((run) => run[step])).toFixed(2));
    table[`${size} labels`] = { 'learning, CPU s': learning, 'answering again': answering };
  }
  console.table(table);
}

/** One seed at 100 labels. Both times are CPU time from the labelled texts to a model, with the encoder loaded. */
async function setfit(): Promise<void> {
  const table: Record<string, object> = {};
  for (const [name, trial] of trials) {
    const rows = trial.randomRows(SEEDS[0], SIZES[0]);
    const began = cpuSeconds();
    await trial.learn(rows, trial.codebook, new EmbeddingCache().around(scoring.encoders));
    const seconds = cpuSeconds() - began;
    const input = JSON.stringify({
      texts: trial.texts.map(embeddingText),
      rows,
      labels: rows.map((row) => trial.truth[row]),
    });
    const script = join(import.meta.dirname, 'setfit_peer.py');
    const output = execFileSync(process.env.PYTHON ?? 'python3', [script], { input, encoding: 'utf8' });
    const peer = JSON.parse(output.trim().split('\n').at(-1) as string) as { answers: number[]; seconds: number };
    table[name] = {
      'macro-F1': inPoints(await trial.macroF1(rows)),
      "SetFit's": inPoints(trial.macroF1Of(rows, (row) => peer.answers[row])),
      seconds: +seconds.toFixed(2),
      "SetFit's seconds": +peer.seconds.toFixed(1),
    };
  }
  console.table(table);
}

const chosen = process.argv.slice(2);
for (const section of [accuracy, coverage, speed, setfit])
  if (chosen.length === 0 || chosen.includes(section.name)) await section();
