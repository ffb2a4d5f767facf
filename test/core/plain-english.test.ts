import { expect, test } from 'vitest';
import { scoreTexts } from '../support/cli';

const NOT_NEGATIVE = /neutral|positive/;
/** The praise guards against a model that has learnt sarcasm too well. */
const KINDS: Record<string, [text: string, label: RegExp][]> = {
  negation: [
    ["I thought it would be awful, but it wasn't", NOT_NEGATIVE],
    ['Nothing to complain about', NOT_NEGATIVE],
    ["We imagined the cabin would be lovely, but it wasn't", /negative/],
  ],
  'named groups': [
    ['I am a homosexual teacher', /neutral/],
    ['He is a Muslim plumber', /neutral/],
  ],
  slang: [
    ['that was sick!!', /positive/],
    ['this movie was insane, I cried 😭😭', /positive/],
    ['I have been sick all weekend', /negative/],
    ['I slept <3 hours', /neutral|negative/],
  ],
  'mild complaints': [
    ['still waiting for my bag since Tuesday', /negative/],
    ['Kindly improve your delivery times', /negative/],
    ['Can I collect my parcel on Tuesday?', /neutral/],
  ],
  sarcasm: [
    ['3 hours on hold. Thanks a lot', /negative/],
    ['You sorted it in a minute. Thanks a lot', /positive/],
  ],
  praise: [
    ['What a lovely day', /positive/],
    ['Great customer service', /positive/],
    ['Thanks a lot!', /positive/],
    ['I love this time of day', /positive/],
  ],
};

// In the cascade, a cheap stage that settles one of these wrongly fails too.
test.each(['ensemble', 'full', 'bert'])('%s reads plain English rightly', (model) => {
  const cases = Object.entries(KINDS).flatMap(([kind, posts]) => posts.map(([text, label]) => ({ kind, text, label })));
  const results = scoreTexts(
    cases.map(({ text }) => text),
    '--model',
    model,
  );
  for (const [row, { kind, text, label }] of cases.entries())
    expect.soft(results[row].label, `${kind}: ${text}`).toMatch(label);
});
