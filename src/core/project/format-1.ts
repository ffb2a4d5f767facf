/** Reshapes a project of format 1 into format 2. The result is then checked like any other. */
import * as v from 'valibot';
import { CLASSES } from '../basics/sentiment';
import { quoted } from '../query/parse';
import { infoOf } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import type { StoredProject } from './schema';
import { FORMAT, parseStored } from './schema';

/** Format 1 gave classes by name. */
const ANSWER = v.pipe(
  v.picklist([...CLASSES, 'irrelevant', 'skipped']),
  v.transform((name) => (name === 'irrelevant' || name === 'skipped' ? name : CLASSES.indexOf(name))),
);

/** These name only what is reshaped. Everything else passes through. */
const HEAD = v.looseObject({
  posts: v.number(),
  sources: v.array(v.looseObject({ columns: v.array(v.string()) })),
  versions: v.array(v.object({ judge: v.string(), release: v.string() })),
  model: v.unknown(),
  view: v.looseObject({ search: v.fallback(v.string(), ''), keywords: v.fallback(v.string(), '') }),
  labelling: v.object({
    guideline: v.string(),
    seed: v.unknown(),
    batch: v.array(v.number()),
    columnMap: v.optional(v.record(v.string(), v.optional(ANSWER))),
  }),
});

const PART = v.object({
  chunk: v.looseObject({
    source: v.number(),
    row: v.union([v.array(v.unknown()), v.instance(Uint32Array)]),
  }),
  results: v.looseObject({
    marks: v.array(v.array(v.looseObject({ answer: ANSWER }))),
    sights: v.array(v.tuple([v.unknown(), v.looseObject({})])),
  }),
});

const BATCH_COLUMNS = 'id,time,text';

/** Format 1 had no syntax, so anything but one ordinary word is put in quotes. */
const asPlainText = (text: string): string =>
  /^[#@]?[\p{L}\p{N}_]+$/u.test(text) && !/^(?:and|or|not|near)$/i.test(text) ? text : quoted(text);

/** Every word or quoted phrase had to occur, if only inside a longer word. Only hashtags and handles matched whole. */
function upgradeSearch(search: string): string {
  const terms = Array.from(search.matchAll(/["“]([^"“”]+)["”]|\S+/g), ([word, phrase]) => (phrase ?? word).trim());
  return terms
    .filter(Boolean)
    .map((term) => {
      if (/^[#@]\w+$/.test(term)) return term;
      const before = /^[\p{L}\p{N}_]/u.test(term) ? '*' : '';
      const after = /[\p{L}\p{N}_]$/u.test(term) ? '*' : '';
      const plain = asPlainText(term);
      return plain === term ? before + term + after : `"${before}${plain.slice(1, -1)}${after}"`;
    })
    .join(' ');
}

/** Each keyword was one whole word or phrase. */
const upgradeKeywords = (list: string): string =>
  list
    .split(/[,;\n]/)
    .map((keyword) => keyword.trim())
    .filter(Boolean)
    .map(asPlainText)
    .join(', ');

export function fromFormat1(stored: StoredProject): StoredProject {
  const { sources, versions, model, view, labelling, adaptation, ...kept } = parseStored(
    HEAD,
    stored.head,
    'its description',
  );
  const { guideline, seed, batch, columnMap } = labelling;
  // A model of the user's was known only by its name.
  const models = versions.map(({ judge, release }) =>
    judge === 'other' ? { model: judge, hash: `name:${release}`, name: release } : { model: judge, hash: release },
  );
  const isBatch =
    batch.length > 0 && batch.length === kept.posts && sources.every(({ columns }) => columns.join() === BATCH_COLUMNS);
  return {
    head: {
      ...kept,
      format: FORMAT,
      questions: [infoOf(SENTIMENT)],
      model: { choice: model },
      view: {
        ...view,
        search: upgradeSearch(view.search),
        keywords: upgradeKeywords(view.keywords),
        hidesDuplicates: view.hidesEchoes,
      },
      labelling: {
        seed,
        guidelines: { [SENTIMENT.id]: guideline },
        // An annotator's name now serves as their id.
        annotators: {},
        batches: batch.length > 0 ? [{ number: 1, question: SENTIMENT.id, handles: batch }] : [],
        isBatch,
        columnMap,
      },
      adaptations: adaptation ? { [SENTIMENT.id]: adaptation } : {},
    },
    sources: async () => sources.map((source) => ({ ...source, isUnrepaired: true })),
    async part(index) {
      const { chunk, results } = parseStored(PART, await stored.part(index), `part ${index}`);
      const { probabilities, notes, state, version, marks, marked, sights } = results;
      return {
        chunk: { ...chunk, source: new Array(chunk.row.length).fill(chunk.source) },
        results: {
          labels: [
            {
              question: SENTIMENT.id,
              answers: { probabilities, notes, state, model: version, models },
              annotations: { lists: marks, listOfRow: marked },
            },
          ],
          pictures: sights.map(([place, analysis]) => [
            place,
            { ...analysis, visualScores: analysis.look, mayBeTyped: true },
          ]),
        },
      };
    },
    picture: stored.picture,
  };
}
