/** Model-written files in the layouts of other exporters, and the kinds of fault that they bring. */
import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import Papa from 'papaparse';
import { describe, expect, test, vi } from 'vitest';
import { resultOf } from '../../src/core/export/results';
import { readFiles } from '../../src/core/ingest/files';
import { parseStamp } from '../../src/core/ingest/time';
import { NOTE } from '../../src/core/posts/notes';
import { Repeats } from '../../src/core/posts/repeats';
import { readingNotes } from '../../src/core/posts/source';
import { repairPost } from '../../src/core/text/garbled';
import { languageCodeOf } from '../../src/core/text/language-codes';
import { column, fileOf, projectOf, readAll } from '../support/posts';

const POSTS = [
  'The new line is wonderful',
  'Waited two hours for nothing',
  'It opens at nine today',
  'So happy with the repair',
].map((text, n) => {
  const time = Date.UTC(2024, 2, 14 + n, 9 + n, 30, 5);
  const tweetId = `${(BigInt(time - 1288834974657) << 22n) + 12345n}`;
  return { text, n, id: `c${n}x`, by: `rider_${n}`, iso: new Date(time).toISOString(), unix: time / 1000, tweetId };
});
type Post = (typeof POSTS)[number];
const TEXTS = POSTS.map(({ text }) => text);
const TIMES = POSTS.map(({ iso }) => iso);
const jsonl = (records: unknown[]) => records.map((record) => JSON.stringify(record)).join('\n');
const lines = (make: (post: Post) => unknown) => jsonl(POSTS.map(make));
const csv = (make: (post: Post) => object) => Papa.unparse(POSTS.map(make));
const sourceOf = async (content: string) => (await readAll(content)).table.posts.sources[0];

test.each<[string, string]>([
  [
    "YouTube's API",
    JSON.stringify({
      kind: 'youtube#commentThreadListResponse',
      pageInfo: { totalResults: 4 },
      items: POSTS.map((p) => ({
        kind: 'youtube#commentThread',
        id: p.id,
        snippet: {
          videoId: 'v1',
          topLevelComment: {
            id: p.id,
            snippet: {
              textDisplay: `<b>${p.text}</b>`,
              textOriginal: p.text,
              authorDisplayName: p.by,
              updatedAt: '2025-01-01T00:00:00Z',
              publishedAt: p.iso,
            },
          },
        },
      })),
    }),
  ],
  [
    'a YouTube downloader',
    lines((p) => ({ cid: p.id, text: p.text, time: '2 days ago', author: p.by, channel: 'UC1', time_parsed: p.unix })),
  ],
  [
    'YouTube comments under their video',
    csv((p) => ({
      title: 'Our new tram line',
      videoId: 'v1',
      cid: p.id,
      author: p.by,
      comment: p.text,
      publishedAt: p.iso,
    })),
  ],
  [
    "TikTok's web data",
    lines((p) => ({
      item_id: 'x',
      data: {
        id: p.id,
        desc: p.text,
        createTime: p.unix,
        author: { id: '7', uniqueId: p.by, signature: 'I ride trams all day long' },
        music: { id: '9', title: 'A song of some kind' },
        comments: [],
      },
    })),
  ],
  [
    'TikTok flattened',
    csv((p) => ({
      'authorMeta/id': 7,
      'authorMeta/name': p.by,
      'authorMeta/signature': 'I ride trams all day long',
      createTimeISO: p.iso,
      id: p.id,
      'musicMeta/musicName': 'original sound of mine',
      text: p.text,
    })),
  ],
  [
    "Instagram's GraphQL",
    lines((p) => ({
      node: {
        id: p.id,
        edge_media_to_caption: { edges: [{ node: { text: p.text } }] },
        taken_at_timestamp: p.unix,
        owner: { username: p.by },
      },
    })),
  ],
  [
    "Facebook's Graph API",
    JSON.stringify({
      data: POSTS.map((p) => ({ id: p.id, message: p.text, created_time: p.iso, from: { name: p.by, id: '1' } })),
      paging: {},
    }),
  ],
  [
    "Meta's Content Library",
    csv((p) => ({
      id: p.id,
      modified_time: '2025-01-01T10:00:00Z',
      creation_time: p.iso,
      'post_owner.id': 3,
      'post_owner.username': p.by,
      text: p.text,
    })),
  ],
  [
    "Reddit's listing",
    JSON.stringify({
      kind: 'Listing',
      data: {
        after: null,
        children: [
          ...POSTS.map((p) => ({
            kind: 't1',
            data: {
              id: p.id,
              link_title: 'A thread',
              body: p.text,
              author: p.by,
              created: p.unix + 28_800,
              created_utc: p.unix,
            },
          })),
          { kind: 'more', data: { children: ['a'] } },
        ],
      },
    }),
  ],
  [
    'comments beside their post',
    csv((p) => ({
      post_id: '1600000000000000001',
      post_date: '2024-01-01 10:00',
      post_title: 'The new tram line',
      comment_id: p.id,
      comment_author: p.by,
      comment_date: p.iso,
      comment_text: p.text,
    })),
  ],
  [
    'Discord',
    JSON.stringify({
      guild: { id: '1', name: 'Trams' },
      channel: { id: '2', topic: 'All about the trams' },
      messages: POSTS.map((p) => ({
        id: p.id,
        type: 'Default',
        timestamp: p.iso,
        timestampEdited: null,
        content: p.text,
        author: { id: '5', name: p.by },
        embeds: [],
      })),
    }),
  ],
  [
    'Slack',
    JSON.stringify([
      { subtype: 'channel_join', text: 'joined', ts: '1710400000.1' },
      ...POSTS.map((p) => ({ id: p.id, type: 'message', user: p.by, text: p.text, ts: `${p.unix}.000200` })),
    ]),
  ],
  [
    'an answer with a status',
    JSON.stringify({
      message: 'ok',
      data: {
        list: POSTS.map((p) => ({
          id: p.id,
          content: { rendered: `<p>${p.text}</p>\n` },
          date: p.iso,
          user: { nickname: p.by },
        })),
      },
    }),
  ],
  [
    'records by id',
    JSON.stringify(Object.fromEntries(POSTS.map((p) => [p.id, { id: p.id, text: p.text, date: p.iso, by: p.by }]))),
  ],
  [
    'a column of JSON',
    csv((p) => ({ id: p.id, caption: JSON.stringify({ text: p.text }), taken_at: p.unix, username: p.by })),
  ],
  [
    'a column of Python',
    csv((p) => ({ id: p.id, caption: `{'pk': 1, 'text': '${p.text}'}`, taken_at: p.unix, username: p.by })),
  ],
  [
    'a row number beside an id, and local time beside UTC',
    csv((p) => ({
      ID: p.n,
      message_id: p.id,
      text: p.text,
      from: p.by,
      date: new Date((p.unix + 7200) * 1000).toISOString().slice(0, 19),
      sent_utc: p.unix,
    })),
  ],
  [
    "an account's date under the better name",
    csv((p) => ({ id: p.id, text: p.text, author: p.by, created_at: `201${p.n % 2}-05-01 10:11:12`, when: p.iso })),
  ],
  [
    'German names, with the clock apart',
    csv((p) => ({ id: p.id, Nutzer: p.by, Nachricht: p.text, Datum: p.iso.slice(0, 10), Zeit: p.iso.slice(11, 19) })),
  ],
  [
    "comments beside their post's text",
    csv((p) => ({
      post_text: `Tell us about line ${p.n % 2}`,
      comment_id: p.id,
      comment_text: p.text,
      commenter_name: p.by,
      comment_time: p.iso,
    })),
  ],
  [
    'one video with its comments',
    JSON.stringify({
      caption: 'Our new tram',
      comments: POSTS.map((p) => ({ cid: p.id, comment: p.text, create_time: p.unix, user_unique_id: p.by })),
    }),
  ],
  [
    'posts with comments, tags and figures',
    lines((p) => ({
      id: p.id,
      date: p.iso,
      by: p.by,
      description: p.text,
      result: { label: 'x' },
      tags: [{ text: 'tram' }],
      comments: p.n % 2 ? [{ text: 'Well said there', date: p.iso }] : [],
    })),
  ],
  [
    'a dated search',
    JSON.stringify({
      date: '2025-01-01',
      query: 'the new tram line',
      hits: POSTS.map((p) => ({ objectID: p.id, text: p.text, author: p.by, created_at: p.iso })),
    }),
  ],
  [
    'a wrapped time, and a text or a caption',
    lines((p) => ({
      id: p.id,
      [p.n % 2 ? 'text' : 'caption']: p.text,
      createdAt: { _seconds: p.unix, _nanoseconds: 0 },
      from_user: { username: p.by },
    })),
  ],
  [
    'notices with a better name for their text',
    jsonl([
      { message: 'Please wait a few minutes', require_login: true, status: 'fail' },
      { text: 'Rate limit reached', level: 'warn' },
      ...POSTS.map((p) => ({ id: p.id, content: p.text, date: p.iso, from_name: p.by })),
    ]),
  ],
  [
    'a list of pages',
    JSON.stringify(
      [POSTS.slice(0, 3), [], POSTS.slice(3)].map((page) =>
        page.map((p) => ({ id: p.id, text: p.text, date: p.iso, by: p.by })),
      ),
    ),
  ],
  ['a text named for its user', csv((p) => ({ id: p.id, user_name: p.by, user_review: p.text, date: p.iso }))],
  ['French names', csv((p) => ({ id: p.id, auteur: p.by, Commentaire: p.text, 'Date de publication': p.iso }))],
])('%s gives each post its text, time, id and author', async (_, content) => {
  const { table } = await readAll(content);
  expect(column(table, (row) => resultOf(table, row))).toMatchObject(
    POSTS.map(({ text, iso, id, by }) => ({ text, time: iso, id, author: by })),
  );
});

describe('the text', () => {
  test.each<[string, string, string[]]>([
    [
      "a review's title",
      csv((p) => ({ title: `Trip ${p.n}`, review: p.text, rating: 3 })),
      POSTS.map((p) => `Trip ${p.n}\n\n${p.text}`),
    ],
    [
      "a video's title",
      csv((p) => ({ title: `Our trip ${p.n}`, description: p.text })),
      POSTS.map((p) => `Our trip ${p.n}\n\n${p.text}`),
    ],
    ['a flattened review', csv((p) => ({ name: 'A ticket for the tram', 'reviews.text': p.text })), TEXTS],
    ["Instagram's own export", JSON.stringify(POSTS.map((p) => ({ media: [{ uri: 'a.jpg', title: p.text }] }))), TEXTS],
    ['a title alone', lines((p) => ({ id: p.id, title: p.text, score: 3 })), TEXTS],
    ['a removed body', lines((p) => ({ title: p.text, selftext: '[removed]' })), TEXTS],
    ['a title made from the text', csv((p) => ({ Title: `${p.text.slice(0, 12)}...`, 'Full Text': p.text })), TEXTS],
    ["a thread's title", csv((p) => ({ title: `Thread number ${p.n % 2}`, body: p.text })), TEXTS],
    ["a reply's thread", csv((p) => ({ title: `Thread number ${p.n}`, body: p.text, parent_id: 't3_a' })), TEXTS],
    ["a film's title", csv((p) => ({ title: `Disaster Movie ${p.n}`, genre: 'Drama', review: p.text })), TEXTS],
    ['a headline and its flair', csv((p) => ({ title: p.text, flair: `Big news today ${p.n}` })), TEXTS],
    [
      'posts that start their threads',
      csv((p) => ({ id: p.id, thread_id: p.id, subject: p.text, body: p.n ? '' : '[removed]' })),
      TEXTS,
    ],
    ['dated pages of one post', lines((p) => ({ timestamp: p.iso, posts: [{ id: p.id, text: p.text }] })), TEXTS],
    ['a job title', csv((p) => ({ title: `Head of Unit ${p.n}`, company: 'Trams', feedback: p.text })), TEXTS],
    ['a category', csv((p) => ({ subject: ['Billing', 'Delays', 'Hours', 'Praise'][p.n], text: p.text })), TEXTS],
    ['a title made from the author', csv((p) => ({ title: `${p.by} on Twitter`, author: p.by, text: p.text })), TEXTS],
    ['a title that quotes the text', csv((p) => ({ title: `Mira on X: "${p.text}"`, content: p.text })), TEXTS],
    [
      'placeholders for a title or a body',
      'title,body\nComment,So true\nComment,Not so\nNA,Me too\nA bad day,NA\nBad,Badges never came',
      ['So true', 'Not so', 'Me too', 'A bad day', 'Bad\n\nBadges never came'],
    ],
    [
      "a submission's title",
      csv((p) => ({ submission_title: `On our trip ${p.n}`, submission_text: p.text })),
      POSTS.map((p) => `On our trip ${p.n}\n\n${p.text}`),
    ],
    [
      'names, places and tags are no second text',
      csv((p) => ({
        Opinion: p.text,
        Who: `Anna van Berg ${p.n}`,
        Where: `Salt Lake City ${p.n}`,
        Tags: `new tram|city life|line ${p.n}`,
      })),
      TEXTS,
    ],
    [
      'parts in a cell, as JSON, Python or HTML',
      Papa.unparse(
        [
          '{"text":"It\'s "},{"text":"fine"}',
          `["It's ", {'type': 'bold', 'text': 'fine', 'href': None}]`,
          `{'text': "It's fine", 'at': datetime.date(2024, 3, 14)}`,
          "<blockquote><p>It's fine</p></blockquote>",
        ].map((text, id) => ({ id, text })),
      ),
      Array(4).fill("It's fine"),
    ],
    ['a cleaned copy', csv((p) => ({ content: p.text, body: p.text.toLowerCase() })), TEXTS],
    [
      "Facebook's own export",
      JSON.stringify(
        POSTS.map((p) => ({ timestamp: p.unix, data: [{ post: p.text }], title: 'Mira updated her status.' })),
      ),
      TEXTS,
    ],
    ['a flattened long post', csv((p) => ({ text: 'The…', 'note_tweet.text': p.text })), TEXTS],
    [
      "a retweet in X's web data",
      lines((p) => ({
        rest_id: p.id,
        legacy: {
          full_text: 'RT @a: The…',
          entities: { hashtags: [{ text: 'tram' }] },
          retweeted_status_result: { result: { legacy: { full_text: p.text } } },
        },
      })),
      TEXTS,
    ],
    [
      'a caption that is missing',
      jsonl([
        { id: 1, caption: null },
        { id: 2, caption: { text: 'a b' } },
        { id: 3, caption: { pk: 1 } },
      ]),
      ['', 'a b', ''],
    ],
    [
      'posts that only look like markup',
      jsonl([{ text: '[sic] fine' }, { text: '{"a" b' }, { text: '<b>hi</b>' }]),
      ['[sic] fine', '{"a" b', '<b>hi</b>'],
    ],
  ])('%s', async (_, content, texts) => {
    expect((await readAll(content)).texts).toEqual(texts);
  });

  test('a JSON list of rows is refused, and not scored as text', async () => {
    await expect(readAll('[[1, "Fine"], [2, "Poor"]]')).rejects.toThrow(/not a list of records/);
  });

  test('the user joins any columns, in their order, or takes one alone', async () => {
    const file = 'title,selftext,extra\nBad day,It rained,and more\nGood day,,fine';
    expect((await readAll(file, { joinedColumns: ['extra', '1'] })).texts).toEqual([
      'and more\n\nBad day',
      'fine\n\nGood day',
    ]);
    expect((await readAll(file, { columns: { text: 'selftext' } })).texts).toEqual(['It rained', '']);
    await expect(readAll(file, { joinedColumns: ['title', 'other'] })).rejects.toThrow(/no column "other"/);
  });

  test("X's posts in communities are read, and a whole Telegram account gives only its public chats", async () => {
    const script = (name: string) => strToU8(`window.YTD.${name}.part0 = [{"tweet":{"full_text":"in ${name}"}}]`);
    const archive = zipSync({
      'data/tweets.js': script('tweets'),
      'data/community-tweet.js': script('community_tweet'),
      'data/twitter-circle-tweet.js': script('twitter_circle_tweet'),
    });
    expect((await readAll(archive)).texts).toEqual(['in tweets', 'in community_tweet']);
    const list = ['personal_chat', 'public_channel'].map((type) => ({
      id: 1,
      type,
      messages: [{ id: 1, text: ['in ', { type: 'bold', text: type }] }],
    }));
    expect((await readAll(JSON.stringify({ chats: { list } }))).texts).toEqual(['in public_channel']);
  });
});

describe('escaped text', () => {
  test.each([
    [String.raw`b"It's caf\xc3\xa9\nC:\\new \xf0\x9f\x98\xa1"`, "It's café\nC:\\new 😡"],
    ['Oh <ed><a0><bd><ed><b8><a1> <f0><U+009F><U+0098><U+00A1> <U+0001F621>', 'Oh 😡 😡 😡'],
    [String.raw`one\ntwo \ud83d\ude21`, 'one\ntwo 😡'],
    ['Itâ€™s ÃƒÂ© ðŸ˜', 'It’s é \ufffd'],
    ['It‚Äôs \uf8ffüòÇ‚Ä¶ ‚Äî ÿßŸÑŸÖ', 'It’s 😂… — الم'],
    ['Ã©Ã©Ã©', 'ééé'],
    ['Sound é, then \uf8ffüòÇ‚Ä¶', 'Sound é, then 😂…'],
  ])('%s', (garbled, text) => expect(repairPost(garbled)).toBe(text));

  test.each([
    String.raw`Saved in C:\new\notes`,
    String.raw`¯\_(ツ)_/¯`,
    'ATÉ AMANHÃ…',
    '„groß“ CAFÉ’s café”…',
    '√π',
    'Ôôô que saudade',
    'aï…” dit-il',
    String.raw`We get $\nabla f \neq \frac{1}{2}$`,
    String.raw`See \\server\new`,
    'My code:\nprint("a\\nb")',
    'l’été — “écoute” à l’École',
    "b'day, it's Tom's",
    'I <3 <ad> you',
  ])('sound text stays: %s', (text) => expect(repairPost(text)).toBe(text));

  test('a cut-off emoji costs no other post its letters, in any script', async () => {
    const words = fc.array(fc.constantFrom('było', 'café', 'Ужасно', '最高です', 'رائع', '😡', 'it’s', 'değil'), {
      minLength: 1,
      maxLength: 5,
    });
    const property = fc.asyncProperty(
      fc.array(
        words.map((all) => all.join(' ')),
        { minLength: 1 },
      ),
      async (texts) => {
        const file = Buffer.concat([
          Buffer.from('text\ncut '),
          Buffer.from([0xf0, 0x9f]),
          Buffer.from(`\n${texts.join('\n')}\n`),
        ]);
        expect((await readAll(file)).texts).toEqual(['cut \ufffd', ...texts]);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });

  test("the user's own column stays as it came", async () => {
    expect((await readAll("id,text\n1,b'Itâ€™s'\n2,Itâ€™s")).posts[1]).toMatchObject({
      text: 'It’s',
      cells: ['2', 'Itâ€™s'],
    });
  });
});

describe('times', () => {
  const LOCALES =
    'en-US en-GB es pt pt-PT fr fr-CA de it nl sv da nb fi pl cs hu ro el ru uk tr id vi th ar ar-EG he hi ja ko zh zh-TW';
  test.each(LOCALES.split(' '))('every month as %s writes it', (locale) => {
    for (const dateStyle of ['full', 'long', 'medium'] as const)
      for (let month = 0; month < 12; month++) {
        const time = Date.UTC(2024, month, 14 + month, 2 * month, 30);
        const written = new Intl.DateTimeFormat(locale, { dateStyle, timeStyle: 'short', timeZone: 'UTC' }).format(
          time,
        );
        expect([written, parseStamp(written)?.wall]).toEqual([written, time]);
      }
  });

  test.each([
    ['9:30 nachm. · 14. März 2024', '21:30'],
    ['09.30 14.03.2024', '09:30'],
    ['le 14 mars 2024 à 9 h', '09:00'],
    ['14.03.2024, 9 Uhr', '09:00'],
    ['2024-03-14_09-30-00_UTC', '09:30'],
  ])('%s', (written, clock) => expect(parseStamp(written)?.wall).toBe(Date.parse(`2024-03-14T${clock}Z`)));

  test.each(['1 hour 20 minutes ago', '3 out of 10', '2 sets of 12', '10.30'])('%s is no time', (text) =>
    expect(parseStamp(text)).toBeUndefined(),
  );

  test('the majority decides the order wherever the strays stand, and the user can overrule it', async () => {
    const file = (dates: string[]) => `date,text\n${dates.map((date) => `${date},hi`).join('\n')}`;
    for (const doubtful of [1, 30_000]) {
      const dates = ['03/18/2024', ...Array(doubtful).fill('02/03/2024'), '13/03/2024', '14/03/2024'];
      const { posts, times, table } = await readAll(file(dates));
      expect([times[0], posts[0].notes, times[1]]).toEqual([null, NOTE.badTime, '2024-03-02T00:00:00.000Z']);
      expect(readingNotes(table.posts.sources[0])).toEqual([
        expect.stringMatching(/day first, so 1 date in the other order/),
      ]);
    }
    expect((await readAll(file(['02/03/2024', '13/03/2024']), { dateOrder: 'mdy' })).times).toEqual([
      '2024-02-03T00:00:00.000Z',
      null,
    ]);
    expect((await readAll(file(['02/03/2024', '13/03/2024', '03/13/2024']))).undecidedDate).toBe('02/03/2024');
  });

  test("a column's name may give its zone", async () => {
    const { times } = await readAll('Date (UTC),text\n2024-03-14 09:30,hi', { zone: 'Asia/Tokyo' });
    expect(times).toEqual(['2024-03-14T09:30:00.000Z']);
  });

  test('tweet ids give the time, or pick its column; the ids of other networks give none', async () => {
    const timesOf = async (make: (post: Post) => object) => (await readAll(csv(make))).times;
    expect(await timesOf((p) => ({ id: p.tweetId, text: p.text }))).toEqual(TIMES);
    expect(await timesOf((p) => ({ id: p.n, text: p.text, url: `https://x.com/a/status/${p.tweetId}` }))).toEqual(
      TIMES,
    );
    expect(
      await timesOf((p) => ({ id: p.tweetId, text: p.text, created_at: `201${p.n}-01-01 10:00`, day: p.iso })),
    ).toEqual(TIMES);
    const none = Array(4).fill(null);
    expect(await timesOf((p) => ({ id: p.tweetId, content: p.text, channel_id: 1 }))).toEqual(none);
    expect(await timesOf((p) => ({ id: `734620000012345678${p.n}`, text: p.text }))).toEqual(none);
    expect(await timesOf((p) => ({ id: `11209345678912345${p.n}`, text: p.text }))).toEqual(none);
  });
});

test("rounded ids are counted, and a thread's id is not the post's", async () => {
  expect((await sourceOf(csv((p) => ({ id: `${p.tweetId.slice(0, 15)}0000`, text: p.text })))).damagedIds).toBe(4);
  expect(
    (await sourceOf(csv((p) => ({ id: p.n ? p.tweetId : '1768207964042170000', text: p.text })))).damagedIds,
  ).toBeUndefined();
  expect((await sourceOf(csv((p) => ({ post_id: POSTS[0].tweetId, text: p.text })))).roles.id).toBe(-1);
});

test('a language is given as its ISO 639-1 code, or not at all', () => {
  const named = ['en', 'EN-gb', 'English', 'eng', '["pt","en"]', 'in', 'iw', 'tl', 'zh-Hant', 'no'];
  expect(named.map(languageCodeOf)).toEqual(['en', 'en', 'en', 'en', 'pt', 'id', 'he', 'tl', 'zh', 'no']);
  expect(['und', 'qme', 'zxx', '', 'NA', 'Unknown', '[]', 'xx'].filter(languageCodeOf)).toEqual([]);
});

test('records that are not posts are skipped and counted, wherever they stand', async () => {
  const notices = [
    { meta: { result_count: 0 } },
    { data: [], meta: { next_token: 'a' } },
    { statuses: [], search_metadata: { count: 0 } },
    { kind: 'youtube#commentThreadListResponse', etag: 'a', items: [] },
    { title: 'Too Many Requests', detail: 'Too Many Requests', type: 'about:blank', status: 429 },
    { message: 'Too Many Requests', error: 429 },
    { errors: [{ message: 'Rate limit exceeded', code: 88 }] },
    { error: { code: 403, message: 'The quota is used up' } },
    { limit: { track: 5 } },
    { id: 7, type: 'service', action: 'pin_message', text: '' },
    { title: 'UsageCapExceeded', detail: 'Usage cap exceeded', type: 'https://api.example/capped', account_id: 1 },
    { timestamp: '2024-03-14T09:30:00Z', id_of_page: 3, posts: [] },
    { heartbeat: true },
    {},
  ];
  const posts = [{ id: 1, text: 'a', error: null }, { id: 2 }];
  for (const records of [
    [...notices, ...posts],
    [...posts, ...notices],
  ]) {
    const { texts, table } = await readAll(jsonl(records));
    expect([texts, table.posts.sources[0]]).toMatchObject([['a', ''], { rows: 2, notPosts: notices.length }]);
  }
});

describe('delimiters', () => {
  test.each([
    [['Great;thanks', 'Oh no;late again this morning']],
    [['Loved it;would ride again', 'Great trip;thanks a lot to you']],
    [['Great,loved every minute of it', 'Oh no,late again this morning', 'Well,that was not so good']],
    [['Loved the ride ;)', 'See you all soon ;)', 'That went well ;)']],
    [['He said,"never again" and left', 'She said,"what a day" and smiled']],
    [Array.from({ length: 12 }, (_, n) => `The ticket costs ${n},50 euros now`)],
  ])('prose stays whole: %j', async (posts) => {
    expect((await readAll(posts.join('\n'))).texts).toEqual(posts);
  });

  test.each([
    ['Loved it\twould ride it again\nNot bad\tsee you all soon'],
    ['pros,cons\nthe pay is good,the hours are long and nobody ever says thank you for anything'],
    [csv((p) => ({ review: p.text, response: `Thank you kindly, rider ${p.n}` }))],
    [Array.from({ length: 12 }, (_, n) => `the ride ${n} was fine;but seat ${n} was not`).join('\n')],
    [[...'abcdefghijkl'].map((letter) => `Wow${letter};that was quite a ride`).join('\n')],
  ])('two columns of prose are asked about: %j', async (content) => {
    await expect(readAll(content)).rejects.toThrow(/more than one column could be the text/);
  });

  test('a stray delimiter shifts no row that ends in an empty cell', async () => {
    const read = await readAll(
      'id;text;author;note\n1;Fine;ann;\n2;Not bad ;) really;bob;\n3;Good;cy;seen\n4;Poor;di;seen;',
    );
    expect(read.posts.map(({ cells }) => cells.slice(1, 3))).toEqual([
      ['Fine', 'ann'],
      ['Not bad ;) really', 'bob'],
      ['Good', 'cy'],
      ['Poor', 'di'],
    ]);
    expect((await readAll('id;text;author\n1;Fine;ann;\n2;Good;bob;\n3;Bad ;( sorry;cy;')).texts).toEqual([
      'Fine',
      'Good',
      'Bad ;( sorry',
    ]);
  });

  test('an oversized cell of many lines is refused with its line, and a quote left open is not one', async () => {
    await expect(readAll(`id,text\n1,fine\n2,"${'a line, and more\n'.repeat(200_000)}"\n3,fine`)).rejects.toThrow(
      /starts on line 3 has more than 2,000,000/,
    );
    const rows = `3,${'a long row '.repeat(100)}\n`.repeat(2500);
    expect((await readAll(`id,text\n1,fine\n2,"open\n${rows}`)).posts).toHaveLength(2502);
  });
});

describe('formats', () => {
  const workbook = (bookType: 'xlsx' | 'xlsb' | 'xls' | 'ods' | 'xlml', cellDates = false) => {
    const rows = [['when', 'text', 'likes'], ...POSTS.map((p) => [new Date(p.iso), p.text, p.n])];
    const sheet = utils.aoa_to_sheet(rows, { UTC: true, cellDates, dateNF: 'yyyy-mm-dd hh:mm:ss' });
    return new Uint8Array(write(utils.book_new(sheet, 'Posts'), { bookType, cellDates, type: 'buffer' }));
  };

  test.each(['xlsx', 'xlsb', 'xls', 'ods', 'xlml'] as const)(
    "the dates of %s do not depend on the machine's zone",
    async (type) => {
      const files = [workbook(type), workbook(type, true)];
      if (type === 'xlsx') {
        const entries = unzipSync(files[1]);
        const sheet = strFromU8(entries['xl/worksheets/sheet1.xml']);
        expect(sheet).toContain('t="d"');
        files.push(zipSync({ ...entries, 'xl/worksheets/sheet1.xml': strToU8(sheet.replaceAll('.000Z', '')) }));
      }
      vi.stubEnv('TZ', 'America/Los_Angeles');
      try {
        for (const file of files) expect(await readAll(file)).toMatchObject({ texts: TEXTS, times: TIMES });
      } finally {
        vi.unstubAllEnvs();
      }
    },
  );

  test('a table in HTML is read, and a document is refused rather than its thumbnail scored', async () => {
    const table = `<table><tr><th>text</th><th>date</th></tr>${POSTS.map((p) => `<tr><td>${p.text}</td><td>${p.iso}</td></tr>`).join('')}</table>`;
    expect(await readAll(table)).toMatchObject({ texts: TEXTS, times: TIMES });
    const document = zipSync({
      mimetype: strToU8('application/vnd.oasis.opendocument.text'),
      'Thumbnails/thumbnail.png': strToU8('\x89PNG'),
    });
    await expect(readAll(document)).rejects.toThrow(/a document that Moodline does not read/);
  });

  test('a small ODS file that stands for a billion cells is refused', async () => {
    const entries = unzipSync(workbook('ods'));
    const cell = '<table:table-cell table:number-columns-repeated="1000"><text:p>a</text:p></table:table-cell>';
    const rows = `<table:table-row table:number-rows-repeated="1000000">${cell}</table:table-row></table:table>`;
    const content = strToU8(strFromU8(entries['content.xml']).replace('</table:table>', rows));
    await expect(readAll(zipSync({ ...entries, 'content.xml': content }))).rejects.toThrow(/10 million cells/);
  });

  const parquet = (copies: number) => {
    const posts = Array.from({ length: copies }, () => POSTS).flat();
    const columnData = [
      { name: 'id', data: posts.map((p) => BigInt(p.tweetId)) },
      { name: 'created_at', data: posts.map((p) => new Date(p.iso)) },
      { name: 'text', data: posts.map((p, n) => (n < 4 ? p.text : `${n * 7919} ${p.text} ${Math.sin(n)}`)) },
    ];
    return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 5000 }));
  };

  test('Parquet keeps long ids, also when packed, and says when it is cut off', async () => {
    for (const bytes of [parquet(1), gzipSync(parquet(1))]) {
      const { table } = await projectOf([fileOf('posts', bytes)]);
      expect(column(table, (row) => resultOf(table, row))).toMatchObject(
        POSTS.map((p) => ({ id: p.tweetId, time: p.iso, text: p.text })),
      );
    }
    await expect(readAll(parquet(1).slice(0, -20))).rejects.toThrow(/damaged or unfinished Parquet/);
  });

  test('Parquet gives its first posts before most of the file is read', async () => {
    const bytes = parquet(20_000);
    let bytesRead = 0;
    const slice = async (start: number, end: number) => {
      bytesRead += end - start;
      return bytes.subarray(start, end);
    };
    const batches = readFiles([{ ...fileOf('posts', bytes), slice }], {
      options: {},
      repeats: new Repeats(),
      onSkip() {},
    });
    expect((await batches.next()).value.posts[0].text).toBe(TEXTS[0]);
    expect(bytesRead).toBeLessThan(bytes.length / 2);
  });
});
