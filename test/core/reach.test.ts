import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { subjectWords } from '../../src/core/drift/shifted-words';
import { REACH_KINDS } from '../../src/core/query/query';
import { exportedAnnotations } from '../../src/core/questions/annotation';
import { sortByReach } from '../../src/core/reach/top-posts';
import { numbersOfRows } from '../../src/core/table/cells';
import { filterRows } from '../../src/core/table/select';
import { ReachQueries } from '../../src/engine/reach-queries';
import { fileOf, projectOf } from '../support/posts';

const FILTER = { question: 'sentiment', search: '', where: [] };
const NONE = Number.NaN;

async function tableOf(...files: object[][]) {
  const { table } = await projectOf(files.map((records, at) => fileOf(`${at}.json`, JSON.stringify(records))));
  for (const [row, { mood }] of (files.flat() as { mood?: number }[]).entries())
    if (mood !== undefined) table.sentiment.setAnnotations(row, exportedAnnotations(mood));
  return table;
}
const reachOf = (table) => new ReachQueries(new FilteredView({ table }));

test.each([
  [{ 'like count': '1.2K', 'Retweet Count': '1,234', 'followers count': '1.234' }, [1200, 1234, 1234]],
  [{ Likes: '1,2k', Shares: '1 234', 'Followers at Posting': '3M' }, [1200, 1234, 3e6]],
  [{ retweet: 'True', retweets_count: 2, favorited: 1, follows: 5, user_favourites: 9 }, [NONE, 2, NONE]],
  [{ favorite_count: 1, retweet_count: 2, user: { favourites_count: 9, followers_count: 3 } }, [1, 2, 3]],
  [{ public_metrics: { like_count: 1, retweet_count: 2 }, user: "{'followersCount': 3}" }, [1, 2, 3]],
  [{ 'public_metrics.like_count': 1, 'author.public_metrics.followers_count': 3 }, [1, NONE, 3]],
  [{ 'author.public_metrics.like_count': 9, 'quoted.likes': 9, shares: 'yes' }, [NONE, NONE, NONE]],
  [{ 'Twitter Likes': 0, 'Facebook Likes': 7, 'Instagram Likes': '', 'X Reposts': 2 }, [7, 2, NONE]],
])('the counts in %j are found', async (cells, counts) => {
  const table = await tableOf([{ text: 'one post', ...cells }]);
  expect(REACH_KINDS.map((reach) => numbersOfRows(table, table.rows, { reach })[0])).toEqual(counts);
});

test('likes are one field across files that name them differently, or have none', async () => {
  const { table } = await projectOf(
    [
      [{ text: 'a', favoriteCount: 11 }],
      [{ text: 'b' }],
      [
        { likes: 3, text: 'c' },
        { likes: '2K', text: 'd' },
      ],
    ].map((records, at) => fileOf(`${at}.csv`, Papa.unparse(records))),
  );
  expect([...filterRows(table, { search: 'likes:>10', where: [] })]).toEqual([0, 3]);
  expect([...sortByReach(table, table.rows, 'likes')]).toEqual([3, 0, 2, 1]);
});

test('posts are sorted as a plain stable sort has them', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.option(fc.oneof(fc.nat(3), fc.nat(2e9))), { maxLength: 20 }),
    async (some) => {
      const likes = [0, ...some];
      const table = await tableOf(likes.map((count, at) => ({ text: `post ${at}`, likes: count })));
      expect([...sortByReach(table, table.rows, 'likes')]).toEqual(
        [...likes.keys()].sort((a, b) => (likes[b] ?? -1) - (likes[a] ?? -1)),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

const wordOf = (random: () => number) =>
  Array.from({ length: 9 }, () => String.fromCharCode(97 + random() * 26)).join('');

test("a retweet's repost count, which is its original's, counts once", async () => {
  const retweet = { text: 'RT @a: the very worst flight that I have ever been on', retweet_count: 30, mood: 0 };
  const table = await tableOf([retweet, retweet, retweet, { text: 'lovely crew', retweet_count: 10, mood: 2 }]);
  const [, byReposts] = reachOf(table).figures(FILTER).figures;
  expect(byReposts).toMatchObject({ total: 40, estimate: { value: -0.5 }, effectiveSampleSize: 1.6 });
  expect(
    reachOf(table)
      .posts(FILTER, 'reposts')
      .map(({ reach }) => reach),
  ).toEqual([30, 10]);
});

test('the range by reach holds the true figure, though a few posts have most of the likes', async () => {
  const random = seededRandom(4);
  const posts = Array.from({ length: 300 }, () => ({
    text: `${wordOf(random)} ${wordOf(random)}`,
    likes: Math.floor(random() ** -1.1),
  }));
  const table = await tableOf(posts);
  const reach = reachOf(table);
  const held = { byReach: 0, withTheRangeByPost: 0 };
  const truth = 0.2 - 0.5;
  for (let run = 0; run < 400; run++) {
    for (const row of posts.keys()) {
      const draw = random();
      table.sentiment.setAnnotations(row, exportedAnnotations(draw < 0.5 ? 0 : draw < 0.8 ? 1 : 2));
    }
    const [byPost, { estimate }] = reach.figures(FILTER).figures;
    held.byReach += +(estimate.low <= truth && truth <= estimate.high);
    held.withTheRangeByPost += +(Math.abs(estimate.value - truth) <= (byPost.estimate.high - byPost.estimate.low) / 2);
  }
  expect(held.byReach / 400).toBeGreaterThan(0.93);
  expect(held.withTheRangeByPost / 400).toBeLessThan(0.6);
});

test.each([false, true])(
  'each top entry has the posts that its query opens (copies hidden: %s)',
  async (hidesDuplicates) => {
    const random = seededRandom(5);
    const pick = (items: string[]) => items[Math.floor(random() ** 2 * items.length)];
    const posts = Array.from({ length: 400 }, (_, at) => ({
      text: [
        pick(['@United', '@united', '@ann.bsky.social', 'me@example.com']),
        pick(['hours on hold', 'lost bag', 'Lost  bag', 'can’t say']),
        pick(['#fail', '#Fail', '#café', '#1', 'https://example.org/#top']),
        at % 3 ? wordOf(random) : '',
      ].join(', '),
      username: pick(['Bob', '@bob', 'bob smith', 'a"b*c', '']),
      likes: at,
      mood: at % 3,
    }));
    const view = new FilteredView({ table: await tableOf(posts) });
    const filter = { ...FILTER, search: '-say', hidesDuplicates };
    const names = [];
    for (const list of ['mentions', 'hashtags', 'phrases', 'authors'] as const) {
      const { entries } = await new ReachQueries(view).list(filter, list, 'likes');
      for (const { query, posts: counted, summary } of entries) {
        const opened = { ...filter, addedQueries: [query] };
        expect([counted, summary]).toEqual([view.rows(opened).length, view.summary(opened)]);
      }
      names.push(entries.map(({ name }) => name.toLowerCase().replace('@bob', 'bob')).sort());
    }
    expect(names.slice(0, 3)).toEqual([
      ['@ann.bsky.social', '@united'],
      ['#café', '#fail'],
      ['hours on hold', 'lost bag'],
    ]);
    expect(names[3]).toEqual(['a"b*c', 'bob', 'bob smith']);
  },
);

test('no part of a link is a phrase, or a word that Why? could name', async () => {
  const posts = ['Lost', 'Found'].map((word) => ({
    text: `${word} blue suitcase pic.x.com/${word} help desk www.example.org`,
  }));
  const { entries } = await new ReachQueries(new FilteredView({ table: await tableOf(posts) })).list(
    FILTER,
    'phrases',
    'posts',
  );
  expect(entries.map(({ name }) => name)).toEqual(['blue suitcase', 'help desk']);
  expect([...subjectWords(posts[0].text)]).toEqual(['lost', 'blue', 'suitcase', 'help', 'desk']);
});
