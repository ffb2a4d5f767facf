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
import { type Codebook, codebookInfo, embedTexts, learnCodebook } from '../src/core/definitions/codebook-model';
import { questionOfDefinition } from '../src/core/definitions/registry';
import { EmbeddingCache } from '../src/core/ensemble/embedding-cache';
import { answerQuestion } from '../src/core/ensemble/question-job';
import { correctShares } from '../src/core/labels/audit';
import { chooseInformativeRows } from '../src/core/labels/teaching';
import { codePredictor } from '../src/core/learn/code-model';
import { evaluateLabels } from '../src/core/metrics/evaluation';
import { plainSource } from '../src/core/posts/source';
import { exportedAnnotations } from '../src/core/questions/annotation';
import { newCodes } from '../src/core/questions/codes';
import type { Encoders } from '../src/core/questions/encoders';
import { NO_LABEL } from '../src/core/questions/question';
import { CODEBOOK_TEACHING_SIZE } from '../src/core/session/label-queues';
import { PostTable } from '../src/core/table/table';
import { embeddingText } from '../src/core/text/embedding-text';
import { scoringHere } from '../test/support/scoring';
import { readSet, workPath, write } from '../training/data';
import { inPoints } from './figures';

const SETS = ['airline-reasons', 'gop-subjects'];
const SEEDS = [1, 2, 3, 4, 5];
const SIZES = [100, 300];
const COVERAGE = { sizes: [25, 50, 100], draws: 200 };
const CACHE_PATH = workPath('codebook-embeddings.bin');

const scoring = scoringHere();
const cache = new EmbeddingCache(existsSync(CACHE_PATH) ? deserialize(readFileSync(CACHE_PATH)) : []);
const encoders = cache.around(scoring.encoders);

/** A set's posts, whose true codes are given one by one as a person would. */
class Trial {
  readonly texts: string[];
  readonly truth: number[];
  readonly codebook: Codebook;
  private readonly table = new PostTable();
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
    this.embeddings = await embedTexts(this.texts.map(embeddingText), encoders);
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
      await this.answerQuickly(rows.slice(0, labelled), [], hidden);
      const offered = rows.slice(labelled);
      rows.push(...(await chooseInformativeRows(this.table, 'code', scoring, max - offered.length, offered)));
    }
    return rows.slice(0, size);
  }

  /** Whether each code's range holds its true share, with `rows` as both the spot-check and all that is learnt from. */
  async correct(rows: Row[]): Promise<{ isCovered: boolean; error: number; rawError: number; share: number }[]> {
    await this.answerQuickly(rows, rows);
    const labels = this.table.labels('code');
    const isAnswered = (row: Row): boolean => labels.modelLabel(row) !== NO_LABEL;
    const sample = rows.filter(isAnswered).map((row) => ({ row, label: this.truth[row] }));
    const answered = [...this.table.rows].filter(isAnswered);
    const { shares, raw } = correctShares(this.table, 'code', this.table.rows, sample);
    return shares.map(({ value, low, high }, c) => {
      const share = answered.filter((row) => this.truth[row] === c).length / answered.length;
      return {
        share,
        isCovered: low <= share && share <= high,
        error: Math.abs(value - share),
        rawError: Math.abs(raw[c] - share),
      };
    });
  }

  /** As the question's job does, but from embeddings that are at hand. */
  private async answerQuickly(rows: Row[], checked: Row[], hidden = new Set<Row>()): Promise<void> {
    const { table, texts, codebook } = this;
    const labelled = rows.map((row) => ({ text: texts[row], label: this.truth[row], isTested: false }));
    const model = await learnCodebook(codebook, labelled, encoders, { checkedTexts: checked.map((row) => texts[row]) });
    const question = questionOfDefinition({ ...codebook, model } as Codebook);
    table.remove('code');
    const labels = table.define(question);
    // Held-out answers come from the question itself, for each copy of a checked post.
    const checkedEmbeddings = new Set(checked.map((row) => this.embeddings[row]?.subarray(0, 8).join()));
    const predict = codePredictor(question, Float64Array.from(model.weights));
    const open = [...table.rows].filter((row) => labels.answerRow(row) === row && !hidden.has(row));
    const probabilities = new Float32Array(open.length * codebook.codes.length).fill(Number.NaN);
    const plain = open.filter(
      (row) => checked.length === 0 || !checkedEmbeddings.has(this.embeddings[row]?.subarray(0, 8).join()),
    );
    for (const [at, row] of plain.entries()) {
      const embedding = this.embeddings[row];
      if (embedding) probabilities.set(predict(embedding), at * codebook.codes.length);
    }
    const version = { model: 'code', hash: hashOfText(question.model?.version ?? '') };
    labels.setAnswers(plain, { probabilities, notes: new Uint8Array(plain.length) }, version, () => true);
    if (checked.length > 0) await answerQuestion(table, 'code', { encoders });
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
      for (let seed = 1; seed <= COVERAGE.draws; seed++) draws.push(await trial.correct(trial.randomRows(seed, size)));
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

/** One seed at 100 labels. Both times are CPU time from the labelled texts to a model, with the encoder loaded. */
async function setfit(): Promise<void> {
  const table: Record<string, object> = {};
  for (const [name, trial] of trials) {
    const rows = trial.randomRows(SEEDS[0], SIZES[0]);
    const began = process.cpuUsage();
    await trial.learn(rows, trial.codebook, new EmbeddingCache().around(scoring.encoders));
    const { user, system } = process.cpuUsage(began);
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
      seconds: +((user + system) / 1e6).toFixed(2),
      "SetFit's seconds": +peer.seconds.toFixed(1),
    };
  }
  console.table(table);
}

const chosen = process.argv.slice(2);
for (const section of [accuracy, coverage, setfit])
  if (chosen.length === 0 || chosen.includes(section.name)) await section();
