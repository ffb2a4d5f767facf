import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { DAY, HOUR, MINUTE } from '../../src/core/basics/time';
import type { LivePost, LiveSource, Network, Sink } from '../../src/core/session/live-source';
import { jetstreamSource } from '../../src/engine/streams/jetstream';
import { mastodonSource } from '../../src/engine/streams/mastodon';
import { CHECK_MILLISECONDS, serverAddress } from '../../src/engine/streams/source';
import { ManualClock } from '../support/clock';
import { jetstreamServer, mastodonServer, otherServer, recordKey } from '../support/live-servers';

// Node 20 has none of its own.
vi.stubGlobal('WebSocket', WebSocket);

const SOURCES = { bluesky: jetstreamSource, mastodon: mastodonSource };
const eventually = <T>(read: () => T) => expect.poll(read, { interval: 2 });

async function started<Server extends { stop(): void }>(starting: Promise<Server>) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

/** Follows a server into a sink that records what it is told. */
function follow(network: Network, clock: ManualClock, server: string, keywords: string, cursor?: string) {
  const posts = new Map<string, LivePost>();
  const seen = { adds: 0, gaps: 0, cursor, trouble: undefined as string | undefined };
  const sink: Sink = {
    add(post) {
      seen.adds++;
      posts.set(post.id, post);
    },
    remove(what) {
      for (const { id, author } of posts.values())
        if ('id' in what ? what.id === id : what.author === author) posts.delete(id);
    },
    trouble: (message) => Object.assign(seen, { trouble: message }),
    gap: () => seen.gaps++,
    cursor: (latest) => Object.assign(seen, { cursor: latest }),
  };
  const stopping = new AbortController();
  const source: LiveSource = SOURCES[network](clock);
  const ended = source.follow({ network, server, keywords }, sink, stopping.signal, cursor);
  function stop() {
    stopping.abort();
    return ended;
  }
  onTestFinished(stop);
  const texts = () => [...posts.values()].map(({ text }) => text);
  return { posts, seen, stop, texts, holds: (expected: string[]) => eventually(texts).toEqual(expected) };
}

/** Waits until the source is pausing for something other than an answer, which it gives 30 seconds. */
const untilPausing = (clock: ManualClock, tabs = 1) =>
  eventually(() => clock.pending.filter((left) => left !== 30_000).length).toBe(tabs);

/** Lets the source go on from its pause, so many times. */
async function skipPauses(clock: ManualClock, times = 1) {
  for (let done = 0; done < times; done++) {
    await untilPausing(clock);
    await clock.advance(clock.pending[0]);
  }
}

describe('Jetstream', () => {
  async function connected(version: 1 | 2, keywords = '') {
    const clock = new ManualClock();
    const server = await started(jetstreamServer(version, clock));
    const tab = follow('bluesky', clock, server.address, keywords);
    await eventually(() => server.clients.size).toBe(1);
    return { clock, server, ...tab };
  }
  const TIME_CURSOR = expect.stringMatching(/^\d{16}$/);

  test.each([1, 2] as const)('%i: keywords, edits, deletions, and a drop with no loss', async (version) => {
    const { clock, server, holds, posts, seen } = await connected(version, 'tea, #Coffee');
    for (const [rkey, text] of Object.entries({ a: 'I love tea', b: 'a great team', c: 'bad #coffee', d: 'tea again' }))
      server.post(rkey, text);
    await holds(['I love tea', 'bad #coffee', 'tea again']);
    expect([...posts.values()][0].time).toBe(clock.now());
    server.drop();
    server.delete('a');
    server.post('c', 'good #coffee', 'did:plc:c', 'update');
    server.post('e', 'more tea');
    await skipPauses(clock);
    await holds(['tea again', 'good #coffee', 'more tea']);
    expect(server.state.cursors).toEqual([null, version === 2 ? '4' : TIME_CURSOR]);
    server.deleteAccount('did:plc:d');
    await holds(['good #coffee', 'more tea']);
    expect(seen).toMatchObject({ gaps: 0, trouble: undefined });
  });

  test('each keyword is a query, and a bad one is refused at its place', async () => {
    const { server, holds } = await connected(2, 'tea* -iced, "black coffee"');
    for (const [rkey, text] of Object.entries({ a: 'iced tea', b: 'my teapot', c: 'coffee, black', d: 'black coffee' }))
      server.post(rkey, text);
    await holds(['my teapot', 'black coffee']);
    const request = { network: 'bluesky', server: server.address, keywords: 'tea, lang:en' } as const;
    await expect(SOURCES.bluesky(new ManualClock()).check(request, new AbortController().signal)).rejects.toThrow(
      /at character 6: Only the words/,
    );
  });

  test.each([1, 2, 3])('%i failed reconnects lose nothing', async (outages) => {
    const { clock, server, holds, seen } = await connected(2);
    server.post('a', 'before');
    await holds(['before']);
    server.state.outages = outages;
    server.drop();
    server.post('b', 'during');
    await skipPauses(clock, outages + 1);
    await holds(['before', 'during']);
    expect(server.state.cursors).toEqual([null, '1', '1', TIME_CURSOR, '1'].slice(0, outages + 2));
    expect(seen).toMatchObject({ adds: 2, gaps: 0 });
  });

  test.each([
    { version: 2, lookback: 36 * HOUR, away: 35 * HOUR, retries: 0, gaps: 0 },
    { version: 2, lookback: 36 * HOUR, away: 37 * HOUR, retries: 0, gaps: 1 },
    { version: 1, lookback: 36 * HOUR, away: 35 * HOUR, retries: 0, gaps: 0 },
    { version: 1, lookback: 36 * HOUR, away: 37 * HOUR, retries: 0, gaps: 1 },
    { version: 2, lookback: HOUR, away: 2 * HOUR, retries: 2, gaps: 1 },
  ] as const)('a saved cursor resumes: %j', async ({ version, lookback, away, retries, gaps }) => {
    const { clock, server, ...first } = await connected(version);
    server.state.lookback = lookback;
    server.post('a', 'before');
    await first.holds(['before']);
    await first.stop();
    server.post('b', 'early');
    await clock.advance(away);
    server.post('c', 'late');
    const second = follow('bluesky', clock, server.address, '', first.seen.cursor);
    await skipPauses(clock, retries);
    await eventually(() => second.texts().filter((text) => text !== 'before')).toEqual(
      gaps ? ['late'] : ['early', 'late'],
    );
    expect(second.seen.gaps).toBe(gaps);
  });

  test("a sync brings none of the account's old posts, and keeps the time of those that the stream had", async () => {
    const { clock, server, holds, posts } = await connected(2);
    const kept = { text: 'kept', time: clock.now() };
    server.post(recordKey(kept.time), kept.text, 'did:plc:a', 'create', kept.time);
    server.post(recordKey(kept.time + 1), 'deleted unseen', 'did:plc:a');
    await holds(['kept', 'deleted unseen']);
    await clock.advance(20_000);
    server.sync('did:plc:a', [
      { text: 'last year', time: kept.time - 365 * DAY },
      { text: 'just before', time: kept.time - MINUTE },
      kept,
    ]);
    server.post(recordKey(kept.time - DAY), 'old, with its sync unseen', 'did:plc:b', 'create', kept.time - DAY);
    server.post(recordKey(clock.now()), 'new', 'did:plc:a', 'create', clock.now());
    await holds(['kept', 'new']);
    expect([...posts.values()].map(({ time }) => time)).toEqual([kept.time, clock.now()]);
  });

  test('a silent socket is replaced, and a server whose numbers begin again is still heard', async () => {
    const { clock, server, holds, seen } = await connected(2);
    for (const text of ['a', 'b', 'c']) server.post(text, text);
    await holds(['a', 'b', 'c']);
    server.reset();
    await clock.advance(30_000);
    expect(seen.trouble).toMatch(/connection was lost/);
    await skipPauses(clock);
    await eventually(() => [server.state.cursors.length, server.clients.size]).toEqual([2, 1]);
    server.post('d', 'd');
    await holds(['a', 'b', 'c', 'd']);
    expect(seen.gaps).toBe(1);
  });
});

describe('Mastodon', () => {
  const TEXTS = Array.from({ length: 200 }, (_, at) => `#tea ${at}`);
  async function polling(keywords = 'tea', texts = TEXTS.slice(0, 1)) {
    const clock = new ManualClock();
    const server = await started(mastodonServer(clock));
    for (const text of texts) server.post(text);
    const tab = follow('mastodon', clock, server.address, keywords);
    await untilPausing(clock);
    return { clock, server, ...tab };
  }

  test('every post comes once and in order, through a drop, an error and a rate limit', async () => {
    const { clock, server, holds, seen } = await polling('#Tea, thé');
    expect(server.state.requests).toEqual(['/api/v1/timelines/tag/tea?limit=40&any%5B%5D=th%C3%A9']);
    server.state.faults.push(0, 503);
    for (const text of TEXTS.slice(1)) server.post(text);
    await skipPauses(clock, 2);
    await untilPausing(clock);
    server.spend(300);
    await skipPauses(clock);
    await eventually(() => seen.trouble).toMatch(/limits requests/);
    await skipPauses(clock, 1 + 4);
    await holds(TEXTS);
    expect([seen.adds, seen.gaps, seen.trouble, server.state.throttled]).toEqual([TEXTS.length, 0, undefined, 1]);
  });

  test('a saved cursor resumes with the posts since', async () => {
    const { clock, server, ...first } = await polling();
    await first.stop();
    for (const text of TEXTS.slice(1, 60)) server.post(text);
    const second = follow('mastodon', clock, server.address, 'tea', first.seen.cursor);
    await skipPauses(clock);
    await second.holds(TEXTS.slice(1, 60));
  });

  test('four hashtags are all followed, though the server has never seen the first', async () => {
    expect((await polling('#unseen #a #b #c', ['#a', '#b', '#c', '#d'])).texts()).toEqual(['#a', '#b', '#c']);
  });

  test('with no paging left, the newest posts still come, after a gap', async () => {
    const { clock, server, holds, seen } = await polling();
    server.spend(300, 15 * MINUTE);
    for (const text of TEXTS.slice(1)) server.post(text);
    await skipPauses(clock, 2);
    await holds([TEXTS[0], ...TEXTS.slice(-40)]);
    expect(seen.gaps).toBe(1);
  });

  test.each([
    { postsAMinute: 5, isWhole: true },
    { postsAMinute: 100, isWhole: false },
  ])('30 tabs at one address stay within the limits: %j', async ({ postsAMinute, isWhole }) => {
    const clock = new ManualClock();
    const server = await started(mastodonServer(clock));
    server.post('#tea');
    const tabs = Array.from({ length: 30 }, () => follow('mastodon', clock, server.address, 'tea'));
    const end = clock.now() + 15 * MINUTE;
    let minutes = 0;
    for (await untilPausing(clock, 30); clock.now() < end; await untilPausing(clock, 30)) {
      if (end - clock.now() <= (15 - minutes) * MINUTE && minutes++ < 13)
        for (let post = 0; post < postsAMinute; post++) server.post(`#tea ${minutes}`);
      await clock.advance(clock.pending[0]);
    }
    expect(server.state.throttled).toBe(0);
    for (const { seen, texts } of tabs)
      expect([texts().at(-1), seen.adds === 1 + 13 * postsAMinute, seen.gaps === 0]).toEqual([
        '#tea 13',
        isWhole,
        isWhole,
      ]);
  });

  test('a server that turns to answering 404 to everything is reported', async () => {
    const clock = new ManualClock();
    const server = await started(otherServer((_, response) => response.writeHead(404).end()));
    const { seen } = follow('mastodon', clock, server.address, 'tea');
    await eventually(() => seen.trouble).toMatch(/does not answer as a Mastodon server/);
  });
});

describe('the check before a stream starts', () => {
  const check = (
    network: Network,
    server: string,
    keywords = 'tea',
    clock = new ManualClock(),
    stopping = new AbortController(),
  ) => SOURCES[network](clock).check({ network, server, keywords }, stopping.signal);
  const NETWORKS = ['bluesky', 'mastodon'] as const;

  test('passes a working server, also where nobody has used the hashtag', async () => {
    const mastodon = await started(mastodonServer());
    mastodon.state.faults.push(404);
    for (const version of [1, 2] as const)
      await expect(check('bluesky', (await started(jetstreamServer(version))).address)).resolves.toBeUndefined();
    for (const hashtags of ['documented404', 'unused'])
      await expect(check('mastodon', mastodon.address, hashtags)).resolves.toBeUndefined();
  });

  test.each(NETWORKS)('%s: refuses a mistyped, broken or wrong server', async (network) => {
    for (const typed of ['', 'my server', 'https://', 'ftp://127.0.0.1'])
      await expect(check(network, typed)).rejects.toMatchObject({
        name: 'InputError',
        message: expect.stringMatching(/not a server's address/),
      });
    for (const status of [0, 200, 404, 500]) {
      const { address } = await started(
        otherServer((request, response) =>
          status ? response.writeHead(status).end('<html>') : request.socket.destroy(),
        ),
      );
      await expect(check(network, address)).rejects.toThrow(`${address} does not answer as a`);
    }
  });

  test.each(NETWORKS)('%s: gives up on a server that hangs, and can be cancelled', async (network) => {
    const { address } = await started(otherServer(() => {}));
    const clock = new ManualClock();
    const stopping = new AbortController();
    const cancelled = expect(check(network, address, 'tea', clock, stopping)).rejects.toThrow(/aborted/);
    const timedOut = expect(check(network, address, 'tea', clock)).rejects.toThrow(/does not answer/);
    stopping.abort();
    await cancelled;
    await clock.advance(CHECK_MILLISECONDS);
    await timedOut;
    expect(clock.pending).toEqual([]);
  });

  test.each([
    [{ faults: [401] }, 'tea', /signed in/],
    [{ access: 'disabled' }, 'tea', /signed in/],
    [{}, ' # ', /1 to 4 hashtags/],
    [{}, 'a b c d e', /1 to 4 hashtags/],
    [{}, '#covid-19', /"covid-19" is not a hashtag/],
  ])('Mastodon: %j with the hashtags %j is refused', async (state, keywords, message) => {
    const server = await started(mastodonServer());
    Object.assign(server.state, state);
    await expect(check('mastodon', server.address, keywords)).rejects.toThrow(message);
  });
});

test.each([
  [' example.social ', 'https://example.social/'],
  ['HTTPS://example.social/#top', 'https://example.social/'],
  ['@name@example.social', 'https://example.social/'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['localhost.example.social', 'https://localhost.example.social/'],
])('the address %j', (typed, address) => expect(serverAddress(typed, 'http').href).toBe(address));
