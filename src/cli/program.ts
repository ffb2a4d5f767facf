/** The commands. Each loads its code only when it runs. */
import { Command, Option } from 'commander';
import { choiceOf } from '../core/api/check-options';
import type { Host } from '../core/api/host';
import type { PostInput, TaskOptions } from '../core/api/options';
import { nodeHost } from '../node/node-host';
import { NodeWorkers } from '../node/workers';
import {
  DRIFT_FLAGS,
  describeChoices,
  EVALUATE_FLAGS,
  flagOf,
  MODEL_FLAGS,
  READING_FLAGS,
  REPORT_FLAGS,
  SCORE_FLAGS,
  THEMES_FLAGS,
  TRAIN_FLAGS,
} from './flags';
import type { ServeOptions } from './serve';
import { showProgress, warn } from './terminal';

interface FileCommand {
  name: string;
  summary: string;
  /** The first is the default. */
  formats: string[];
  flags: Option[];
  load(): Promise<(host: Host, input: PostInput, options: TaskOptions, format: string) => Promise<void>>;
}

const FILE_COMMANDS: FileCommand[] = [
  {
    name: 'score',
    summary: 'Give each post its sentiment',
    formats: ['csv', 'jsonl'],
    flags: [...SCORE_FLAGS, ...READING_FLAGS, ...MODEL_FLAGS],
    load: async () => (await import('./score')).runScore,
  },
  {
    name: 'drift',
    summary: 'Show sentiment by window, and its changes',
    formats: ['text', 'json', 'csv'],
    flags: [...DRIFT_FLAGS, ...READING_FLAGS, ...MODEL_FLAGS],
    load: async () => (await import('./drift')).runDrift,
  },
  {
    name: 'themes',
    summary: 'Find what the posts are about, and the sentiment of each theme',
    formats: ['text', 'json', 'csv'],
    flags: [...THEMES_FLAGS, ...READING_FLAGS, ...MODEL_FLAGS],
    load: async () => (await import('./themes')).runThemes,
  },
  {
    name: 'report',
    summary: 'Write a one-page report, as HTML',
    formats: ['html'],
    flags: [...REPORT_FLAGS, ...DRIFT_FLAGS, ...READING_FLAGS, ...MODEL_FLAGS],
    load: async () => (await import('./report')).runReport,
  },
  {
    name: 'evaluate',
    summary: 'Check the model against the labelled rows, and correct the shares',
    formats: ['text', 'json'],
    flags: [...EVALUATE_FLAGS, ...READING_FLAGS, ...MODEL_FLAGS],
    load: async () => (await import('./evaluate')).runEvaluate,
  },
  {
    name: 'train',
    summary: 'Train and test a classifier of your own',
    formats: ['text', 'json'],
    flags: TRAIN_FLAGS,
    load: async () => (await import('./train')).runTrain,
  },
];

export const program = new Command('moodline')
  .description('Sentiment analysis and drift, offline. Each command has its own --help.')
  .configureOutput({ outputError: (message) => warn(message.replace(/^error: /, '').trimEnd()) })
  .exitOverride();

for (const { name, summary, formats, flags, load } of FILE_COMMANDS) {
  const command = program
    .command(name)
    .description(summary)
    .argument('<file...>', 'Tables, JSON, text, archives, pictures or folders; - is standard input')
    .option('--format <format>', describeChoices(formats, formats[0]))
    .addHelpText('after', '\nA column is a name or a number from 1. One that is left out is found by itself.')
    .action(async (files: string[], { format = formats[0], ...values }: { format?: string }) => {
      const chosenFormat = choiceOf('--format', format, formats);
      const options = { ...values, onWarning: warn, onProgress: showProgress };
      const run = await load();
      await run(nodeHost(new NodeWorkers({ isGuest: false }), flagOf), { files }, options, chosenFormat);
    });
  for (const flag of flags) command.addOption(flag);
}

program
  .command('serve')
  .description('Serve the app on this machine or, with --host, to its network')
  .addOption(new Option('--port <number>', 'The port. PORT sets it too').default(process.env.PORT || '4173'))
  .option('--host [address]', 'Open it to the network, or to one address')
  .action(async (options: ServeOptions) => (await import('./serve')).runServe(options));
