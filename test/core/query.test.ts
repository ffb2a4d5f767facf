import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NO_FIELDS } from '../../src/core/query/fields';
import { checkKeywordList, keywordsIn } from '../../src/core/query/keyword-list';
import { highlightsIn, matchesText } from '../../src/core/query/match-text';
import { checkQuery, parseQuery, quoted } from '../../src/core/query/parse';
import { pointAtError, QueryError } from '../../src/core/query/query';
import { exportedAnnotations } from '../../src/core/questions/annotation';
import { queryFieldsOf } from '../../src/core/table/search';
import { filterRows, readable } from '../../src/core/table/select';
import { fileOf, projectOf } from '../support/posts';

const tableOf = async (records: object[]) => (await projectOf([fileOf('posts', JSON.stringify(records))])).table;
const found = (table, search: string) => [...filterRows(table, { search, where: [] })];

// Model-written: a query, texts that it must find, and texts that it must not.
const TYPED: [string, string[], string[]][] = [
  ['bag', ['Bag!', 'my #bag', "the bag's strap"], ['baggage', 'handbag']],
  ['bag or luggage', ['a bag', 'LUGGAGE'], ['this or that']],
  ['bag and not lost', ['bag found'], ['bag lost']],
  ['not happy', ['not very happy'], ['happy', 'sad']],
  ['or', ['this or that'], ['for']],
  ['bag -lost', ['bag'], ['lost bag']],
  ['bag –"lost it"', ['bag lost'], ['bag, lost it']],
  ['bag*', ['bag', 'baggage'], ['handbag']],
  ['*bag*', ['handbags'], ['bad']],
  ['f*ck', ['frock', 'f*ck'], ['f ck']],
  ['f***', ['oh f***'], ['fine']],
  ['“lost bag”', ['lost  bag', 'lost-bag', 'lost\nbag'], ['lost my bag', 'lost bags']],
  ["'lost bag'", ['a lost bag'], ['bag lost']],
  ['"lost bag*"', ['lost bags'], ['lost my bags']],
  ["can't fly", ['can’t fly', 'can&#39;t fly'], ['can fly']],
  ['can’t', ["can't"], ['cant']],
  ['can', ['I can.'], ["I can't"]],
  ["'90s", ["the '90s"], ['90']],
  ['27"', ['a 27&quot; screen'], ['27']],
  ['#fail', ['#FAIL', '#so#fail'], ['fail', '#failed']],
  ['@united', ['hi @United!'], ['united', '@unitedway']],
  ['https://t.co/a?b=1&c', ['see https://t.co/a?b=1&amp;c'], ['https://t.co/a']],
  ['https://example.org/A_(b)', ['https://example.org/A_(b)'], ['https://example.org/A_ b']],
  ['\u2066@united\u2069', ['@united'], []],
  ['10:30', ['at 10:30.'], ['10:300', '10 30']],
  ['BREAKING: news', ['breaking news'], ['news']],
  ['😡', ['so😡😡'], ['😠']],
  ['❤️ OR 👍', ['❤', 'a❤️', '👍🏽'], ['💔']],
  ['bag', ['❤️bag'], []],
  [':( OR (:) -sad)', ['oh :(', 'ok :)'], ['sad :)']],
  ['<3', ['i &lt;3 it'], ['<30']],
  ['amp', ['an amp'], ['this &amp; that']],
  ['R&D', ['r&amp;d'], ['rd']],
  ['c++', ['I like C++.'], ['c']],
  ['cafe', ['CAFÉ', 'cafe\u0301'], ['cafés']],
  ['año', ['Año', 'an\u0303o'], ['ano']],
  ['istanbul', ['İstanbul'], []],
  ['мир', ['за Мир!'], ['мирный']],
  ['東京　（雨 OR 雪）', ['今日は東京で雨'], ['東京']],
  ['iphone', ['新しいiPhoneを'], []],
  ['서울', ['서울에서'], []],
  ['กรุงเทพ', ['ไปกรุงเทพมา'], []],
  ['lost NEAR/2 (bag OR luggage)', ['lost my new bag', 'luggage, lost', 'lost &amp; a b bag'], ['lost my big new bag']],
  ['bag near/0 bag', ['bag bag'], ['bag']],
  ['near me', ['me, near'], ['me']],
  ['+bag late,', ['late bag'], ['bag']],
];

test.each(TYPED)('%s finds what its writer meant', async (search, wanted, unwanted) => {
  const texts = [...wanted, ...unwanted];
  const table = await tableOf(texts.map((text) => ({ text })));
  const { query } = parseQuery(search, queryFieldsOf(table));
  expect(found(table, search).map((row) => texts[row])).toEqual(wanted);
  expect(texts.filter((text) => matchesText(query, text))).toEqual(wanted);
});

const RECORDS = [
  { text: 'a', 'Air line': 'Virgin America', favorite_count: '1.2K', username: 'Bob', país: 'España', sentiment: 'x' },
  { text: 'b', 'Air line': 'United', favorite_count: '1,234', username: 'bob-smith', país: '', sentiment: 'y' },
  { text: 'c', 'Air line': 'Virgin', favorite_count: '10', username: '@ann', país: 'Perú', sentiment: 'y' },
  { text: 'd', 'Air line': 'United', favorite_count: '', username: 'cy', país: 'Perú', sentiment: 'negative' },
];

describe('fields', async () => {
  const table = await tableOf(RECORDS);
  for (const row of [0, 1, 2]) table.sentiment.setAnnotations(row, exportedAnnotations(row));

  test.each([
    ['airline:virgin', [0, 2]],
    ['air line:virgin', [0, 2]],
    ['"Air line":="virgin"', [2]],
    ['air_line: (united OR america)', [0, 1, 3]],
    ['airline!=united', [0, 2]],
    ['pais:peru', [2, 3]],
    ['-país:*', [1]],
    ['likes:>10', [0, 1]],
    ['likes >= 10', [0, 1, 2]],
    ['likes:1200', [0]],
    ['likes:10..1.2k', [0, 2]],
    ['-likes:>10', [2, 3]],
    ['favorite_count:<1,201', [0, 2]],
    ['author:bob OR from:@Ann', [0, 2]],
    ['sentiment:Negative', [0]],
    ['sentiment:(neg* OR positive)', [0, 2]],
    ['"sentiment":negative', [3]],
    // The last post has no answer yet.
    ['not sentiment:negative', [1, 2]],
  ])('%s', (search, rows) => expect(found(table, search)).toEqual(rows));

  test.each([
    ['bag OR', 'OR', true],
    ['bag -', '-', true],
    ['(bag OR case', '(', true],
    ['a "lost ba', '"', true],
    ['likes:>', 'likes:>', true],
    ['bag NEAR/', 'NEAR/', true],
    ['OR bag', 'OR', false],
    ['a AND OR b', 'AND', false],
    ['bag) late', ')', false],
    ['a ()', '(', false],
    ['likes:>many', 'many', false],
    ['x reposts:>1', 'reposts', false],
    ['bag arline:united', 'arline', false],
    ['sentiment:angry', 'angry', false],
    ['a NEAR/3 likes:1', 'NEAR/3', false],
    ['a*b*c*d', 'a*b*c*d', false],
    [`${'('.repeat(21)}a`, '(', false],
    [`${'a '.repeat(100)}last`, 'last', false],
    [`${'a'.repeat(2000)}!`, '!', false],
  ])('bad query %# is refused at its place', (search, place, isUnfinished) => {
    const error = checkQuery(search, queryFieldsOf(table)) as QueryError;
    expect([search.slice(error.span.start, error.span.end), error.isUnfinished]).toEqual([place, isUnfinished]);
    expect(found(table, search)).toEqual([]);
  });
});

test('an error is pointed at, and a doubtful reading is spelt out', () => {
  expect(pointAtError('bag OR', checkQuery('bag OR', NO_FIELDS) as QueryError)).toBe(
    'at character 5: “OR” needs a word after it.\n  bag OR\n      ^^',
  );
  expect(parseQuery('bag OR case -lost', NO_FIELDS).hints).toEqual([expect.stringContaining('bag OR (case -lost)')]);
  expect(parseQuery('(bag OR case) -lost', NO_FIELDS).hints).toEqual([]);
});

test('a theme is named by any word of its name or, failing that, of its key words', () => {
  const classes = ['Lost bag', 'Bag fees', 'On hold', 'Delays'];
  const classKeywords = [['luggage'], ['charge'], ['phone', 'hours'], ['hour', 'late']];
  const fields = { ...NO_FIELDS, questions: [{ id: 'theme', title: 'Themes', classes, classKeywords }] };
  const read = (value: string) => parseQuery(`theme:${value}`, fields);
  expect(
    ['bags', '"lost bag"', 'on_hold', 'delayed', 'luggage', 'hours'].map((value) => read(value).query.classes),
  ).toEqual([[0, 1], [0], [2], [3], [0], [3]]);
  expect(parseQuery('themes:delays', fields)).toEqual(read('delays'));
  expect([read('bags').hints, read('delays').hints]).toEqual([['Read theme:bags as “Lost bag” or “Bag fees”.'], []]);
});

test('a list of keywords splits only at commas that belong to no query', () => {
  expect(keywordsIn('bag OR case, "well, no"; likes:>1,000,, bag OR case')).toEqual([
    'bag OR case',
    '"well, no"',
    'likes:>1,000',
  ]);
  expect(checkKeywordList('tea, OR milk', NO_FIELDS)).toMatchObject({ span: { start: 5, end: 7 } });
});

test('highlights cover whole matches, and nothing that is excluded', () => {
  const text = 'Lost my baggage 👍🏽, and then lost it late';
  const { query } = parseQuery('(lost NEAR/1 bag*) OR 👍 OR -late', NO_FIELDS);
  expect(highlightsIn(query, text).map(({ start, end }) => text.slice(start, end))).toEqual([
    'Lost',
    'baggage',
    '👍🏽',
  ]);
});

describe('properties', () => {
  const runOf = (parts: string[], maxLength: number, minLength = 0) =>
    fc.array(fc.constantFrom(...parts), { minLength, maxLength, size: 'max' }).map((all) => all.join(''));

  test('any typing gives a query or an error with a place in it', () => {
    const fields = { ...NO_FIELDS, columns: ['n', 'a b'] };
    const parts = [
      ...'ab ()"“\'-+*\\:><=.,/[?^$😡東',
      'OR',
      ' or ',
      ' NOT ',
      ' NEAR/2 ',
      'n:',
      '1',
      '\ud83d',
      '\ufe0f',
    ];
    const property = fc.property(runOf(parts, 10), (source) => {
      const checked = checkQuery(source, fields);
      if (checked instanceof QueryError) expect(source.slice(checked.span.start, checked.span.end)).not.toBe('');
      else highlightsIn(checked.query, source);
      if (/[^\s]/.test(source)) expect(matchesText(parseQuery(quoted(source), fields).query, source)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  test('the scan of a table finds what a look at each text finds', async () => {
    const letters = ['a', 'B', 'n', 'mp', 'é', 'e', 'ſ', 's', '😡', '❤', '東', '#', '1', ' ', '-', '’', 't', '.'];
    const texts = fc.sample(runOf([...letters, '&amp;', '&lt;', '\u0301', '\ufe0f', ' ', ' '], 8), {
      seed: 2,
      numRuns: 300,
    });
    const table = await tableOf(texts.map((text) => ({ text })));
    const term = runOf([...letters, '&', '<', '*'], 3, 1).filter((typed) => typed.trim() !== '');
    const property = fc.property(fc.array(term, { minLength: 1, maxLength: 30 }), (terms) => {
      const search = terms.map((typed) => `"${typed}"`).join(' OR ');
      const { query } = parseQuery(search, NO_FIELDS);
      expect(found(table, search)).toEqual([...table.rows].filter((row) => matchesText(query, table.text(row))));
    });
    fc.assert(property, { seed: 2, numRuns: 600 });
  });

  test('any query finds what a naive evaluator finds', async () => {
    const WORDS = ['bag', 'bags', 'handbag', 'lost', 'late', 'café', 'a', 'amp', 'extraordinarily', 'extraordinary'];
    const post = fc.record({
      text: fc
        .array(
          fc.tuple(fc.constantFrom(...WORDS, 'BAG', 'Lost'), fc.constantFrom(' ', ' ', ', ', ' &amp; ', '😡', '')),
          { maxLength: 7 },
        )
        .map((pairs) => pairs.flat().join('').trim()),
      likes: fc.nat(20),
      brand: fc.constantFrom('Acme', 'Acme Air', 'Zed'),
      mood: fc.nat(2),
    });
    const posts = fc.sample(post, { seed: 3, numRuns: 200 });
    const table = await tableOf(posts);
    for (const [row, { mood }] of posts.entries()) table.sentiment.setAnnotations(row, exportedAnnotations(mood));
    const wordsOf = ({ text }) =>
      readable(text)
        .toLowerCase()
        .match(/\p{L}+/gu) ?? [];
    const word = fc.constantFrom(...WORDS);
    const leaf = fc.oneof(
      word.map((w) => [w.replace('é', 'e'), (p) => wordsOf(p).includes(w)]),
      word.map((w) => [`${w}*`, (p) => wordsOf(p).some((other) => other.startsWith(w))]),
      word.map((w) => [`*${w}`, (p) => wordsOf(p).some((other) => other.endsWith(w))]),
      fc.tuple(word, word).map(([a, b]) => [
        `"${a} ${b}"`,
        (p) =>
          ` ${readable(p.text)
            .toLowerCase()
            .replace(/[^\p{L} ]/gu, ' | ')} `.includes(` ${a} ${b} `),
      ]),
      fc
        .tuple(word, word, fc.nat(3))
        .map(([a, b, n]) => [
          `${a} NEAR/${n} ${b}`,
          (p) =>
            wordsOf(p).some(
              (x, i, all) => x === a && all.some((y, j) => y === b && i !== j && Math.abs(i - j) <= n + 1),
            ),
        ]),
      fc.nat(20).map((n) => [`likes:>${n}`, (p) => p.likes > n]),
      fc.constant(['brand:acme', (p) => p.brand !== 'Zed']),
      fc.constant(['sentiment:positive', (p) => p.mood === 2]),
    );
    const { query } = fc.letrec((tie) => ({
      query: fc.oneof(
        { maxDepth: 4 },
        leaf,
        fc.tuple(tie('query'), fc.constantFrom('-', 'NOT ')).map(([[s, f], not]) => [`${not}(${s})`, (p) => !f(p)]),
        fc
          .tuple(tie('query'), tie('query'), fc.constantFrom(' ', ' AND '))
          .map(([[s, f], [t, g], and]) => [`(${s}${and}${t})`, (p) => f(p) && g(p)]),
        fc
          .tuple(tie('query'), tie('query'), tie('query'))
          .map(([[s, f], [t, g], [u, h]]) => [`(${s} OR ${t} ${u})`, (p) => f(p) || (g(p) && h(p))]),
      ),
    }));
    const property = fc.property(query, ([search, holds]) => {
      expect(found(table, search)).toEqual([...posts.keys()].filter((row) => holds(posts[row])));
    });
    fc.assert(property, { seed: 3, numRuns: 400 });
  });
});
