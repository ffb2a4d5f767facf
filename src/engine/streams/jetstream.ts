/** Follows Bluesky's Jetstream, in its current protocol or the frozen first one. It sends every post, and we filter. */
import type { Clock } from '../../core/basics/clock';
import { InputError } from '../../core/basics/errors';
import { HOUR } from '../../core/basics/time';
import { valueAt } from '../../core/ingest/json-records';
import { NO_FIELDS } from '../../core/query/fields';
import { checkKeywordList } from '../../core/query/keyword-list';
import { matchesText } from '../../core/query/match-text';
import { pointAtError, type Query, QueryError } from '../../core/query/query';
import type { LiveCursor, LiveSource, Sink } from '../../core/session/live-source';
import { type JetstreamEvent, parseEvent, timeOfPost } from './jetstream-events';
import { backOff, CHECK_MILLISECONDS, noAnswerError, serverAddress, withTimeLimit } from './source';

const POSTS = 'app.bsky.feed.post';
const FIRST_PROTOCOL_PATH = '/subscribe';
const CURRENT_PROTOCOL_PATH = '/xrpc/network.bsky.jetstream.subscribeEvents';
/** The network never sleeps, so a socket that is silent for this long is dead. */
const SILENCE_MILLISECONDS = 30_000;
/** A connection that has lasted this long was a good one, so the next attempt comes at once. */
const STEADY_MILLISECONDS = 10_000;
/** How far back a server replays, unless its operator has changed that. */
const LOOKBACK = 36 * HOUR;

/** What a cursor holds. */
interface Position {
  /** When the server saw the stream's first event, in microseconds. Posts from before then are left out. */
  start: number;
  /** When the server saw the latest event. */
  microseconds: number;
  seq?: number;
  /** The account of the latest `#sync`, whose old posts follow it. */
  syncedAccount?: string;
}

const formatCursor = ({ start, microseconds, seq, syncedAccount }: Position): LiveCursor =>
  `${start} ${microseconds} ${seq ?? ''} ${syncedAccount ?? ''}`;

function parseCursor(cursor: LiveCursor): Position | undefined {
  const [, start, microseconds, seq, syncedAccount] = /^(\d+) (\d+) (\d*) (.*)$/.exec(cursor) ?? [];
  if (!start) return undefined;
  return { start: Number(start), microseconds: Number(microseconds), seq: Number(seq) || undefined, syncedAccount };
}

function subscriptionAddress(server: string): URL {
  const address = serverAddress(server, 'ws');
  const isFirstProtocol = address.pathname === FIRST_PROTOCOL_PATH || /^jetstream[12]\./.test(address.host);
  if (address.pathname === '/') address.pathname = isFirstProtocol ? FIRST_PROTOCOL_PATH : CURRENT_PROTOCOL_PATH;
  address.searchParams.set(isFirstProtocol ? 'wantedCollections' : 'collections', POSTS);
  return address;
}

/** A browser throws here if a secure page asks for an insecure socket. Nothing may be sent, since that closes it. */
function openSocket(address: URL): WebSocket {
  try {
    return new WebSocket(address);
  } catch (cause) {
    throw noAnswerError(address.host, 'Jetstream', cause);
  }
}

/** Resolves once the socket has ended, which it also does when `signal` aborts. */
function untilClosed(socket: WebSocket, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    function end(): void {
      signal.removeEventListener('abort', end);
      socket.onmessage = null;
      socket.close();
      resolve();
    }
    socket.onclose = end;
    socket.onerror = end;
    signal.addEventListener('abort', end);
    if (signal.aborted) end();
  });
}

/** Resuming is inclusive, and a post that comes again must not undo its own deletion. */
function isRepeat({ microseconds, seq }: JetstreamEvent, resumed: Position): boolean {
  if (microseconds > resumed.microseconds) return false;
  return seq && resumed.seq ? seq <= resumed.seq : microseconds < resumed.microseconds;
}

function deliver(event: JetstreamEvent, position: Position, wanted: Query, sink: Sink): void {
  const { kind, did, commit, body } = event;
  // A `#sync` withdraws all of an account's posts. Those that still exist come again.
  if (kind === 'sync' || (kind === 'account' && valueAt(body, 'account.status') === 'deleted'))
    sink.remove({ author: did });
  if (kind !== 'commit' || commit.collection !== POSTS) return;
  const id = `at://${did}/${POSTS}/${commit.rkey}`;
  const text = valueAt(commit, 'record.text');
  if (commit.operation !== 'create') sink.remove({ id });
  if (typeof text !== 'string' || !matchesText(wanted, text)) return;
  const time = timeOfPost(event, did === position.syncedAccount);
  if (time >= Math.floor(position.start / 1000))
    sink.add({ id, time, author: did, text, language: String(valueAt(commit, 'record.langs') ?? '') });
}

/** One run of `follow`, which outlives its connections. */
class Subscription {
  constructor(
    private readonly address: URL,
    private readonly wanted: Query,
    private readonly sink: Sink,
    private readonly clock: Clock,
    private position: Position | undefined,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    let failures = 0;
    let refusals = 0;
    while (!signal.aborted) {
      const began = this.clock.now();
      // A browser cannot see why it was refused. Mostly the network is down, but the server may have refused the sequence
      // number. It takes any time as a cursor, so every third attempt resumes by time.
      const hasOpened = await this.connect(refusals % 3 === 2, signal);
      if (signal.aborted) return;
      refusals = hasOpened ? 0 : refusals + 1;
      if (hasOpened && this.clock.now() - began > STEADY_MILLISECONDS) failures = 0;
      const fault = hasOpened ? 'The connection was lost' : `${this.address.host} does not answer`;
      this.sink.trouble(`${fault}; trying again.`);
      await this.clock.pause(backOff(failures++), signal);
    }
  }

  /** Resolves, once the socket has ended, to whether it ever opened. */
  private async connect(resumesByTime: boolean, signal: AbortSignal): Promise<boolean> {
    const { address, clock, sink, position: resumed } = this;
    const isOutdated = resumed !== undefined && clock.now() - resumed.microseconds / 1000 > LOOKBACK;
    const seq = resumesByTime || isOutdated ? undefined : resumed?.seq;
    if (resumed) address.searchParams.set('cursor', `${seq ?? resumed.microseconds}`);
    const socket = openSocket(address);
    let hasOpened = false;
    let lastHeard = clock.now();
    socket.onopen = () => {
      hasOpened = true;
      sink.trouble(undefined);
      // The first protocol moves an outdated cursor forward without a word.
      if (isOutdated && !resumed.seq) sink.gap();
    };
    socket.onmessage = ({ data }) => {
      lastHeard = clock.now();
      const event = parseEvent(data);
      if (event?.kind === 'info' && event.body.name === 'OutdatedCursor') sink.gap();
      if (event && event.microseconds > 0 && !(resumed && isRepeat(event, resumed))) this.accept(event);
    };
    const connection = new AbortController();
    const hangUp = (): void => connection.abort();
    const silenceLeft = (): number => lastHeard + SILENCE_MILLISECONDS - clock.now();
    signal.addEventListener('abort', hangUp);
    void untilClosed(socket, connection.signal).then(hangUp);
    while (!connection.signal.aborted && silenceLeft() > 0) await clock.pause(silenceLeft(), connection.signal);
    signal.removeEventListener('abort', hangUp);
    hangUp();
    return hasOpened;
  }

  private accept(event: JetstreamEvent): void {
    const { kind, did, microseconds, seq } = event;
    const previous = this.position;
    // A server whose numbering has started again takes our cursor for a future one, and starts from the present.
    if (seq && previous?.seq && seq < previous.seq) this.sink.gap();
    const syncedAccount = kind === 'sync' ? did : previous?.syncedAccount;
    this.position = { start: previous?.start ?? microseconds, microseconds, seq, syncedAccount };
    deliver(event, this.position, this.wanted, this.sink);
    this.sink.cursor(formatCursor(this.position));
  }
}

function queryOfKeywords(keywords: string): Query {
  const checked = checkKeywordList(keywords, NO_FIELDS);
  if (checked instanceof QueryError) throw new InputError(`The keywords, ${pointAtError(keywords, checked)}`);
  return checked.query;
}

export const jetstreamSource = (clock: Clock): LiveSource => ({
  async check({ server, keywords }, signal) {
    queryOfKeywords(keywords);
    const address = subscriptionAddress(server);
    // The server skips every event that is larger than this, so the check downloads no posts.
    address.searchParams.set('maxMessageSizeBytes', '1');
    const hasOpened = await withTimeLimit(clock, CHECK_MILLISECONDS, signal, (limit) => {
      const socket = openSocket(address);
      return new Promise<boolean>((resolve) => {
        socket.onopen = () => resolve(true);
        void untilClosed(socket, limit).then(() => resolve(false));
      });
    });
    signal.throwIfAborted();
    if (!hasOpened) throw noAnswerError(address.host, 'Jetstream');
  },

  async follow({ server, keywords }, sink, signal, cursor) {
    const position = cursor === undefined ? undefined : parseCursor(cursor);
    if (cursor !== undefined && !position) sink.gap();
    const wanted = queryOfKeywords(keywords);
    await new Subscription(subscriptionAddress(server), wanted, sink, clock, position).run(signal);
  },
});
