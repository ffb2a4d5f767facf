/** The contract between a project and a network whose posts it follows. */
import type { Time } from '../basics/identifiers';

export type Network = 'bluesky' | 'mastodon';

export interface LiveRequest {
  network: Network;
  server: string;
  /** Queries with commas between them or, for Mastodon, hashtags. */
  keywords: string;
}

export interface LivePost {
  /** A post has the same id each time that it is delivered. */
  id: string;
  time: Time;
  author: string;
  text: string;
  language: string;
}

/** A place in a stream. Only the source that made it can read it, and only for the same request. */
export type LiveCursor = string;

/** Calls take effect in their order: a post that is added after its own removal, or its author's, is in the project. */
export interface Sink {
  /** A post may be delivered more than once. */
  add(post: LivePost): void;
  remove(what: { id: string } | { author: string }): void;
  /** Says why no posts are coming just now, or gives undefined when all is well. */
  trouble(message: string | undefined): void;
  /** Some posts between the last one and the next may never come. */
  gap(): void;
  /** Everything up to this place has been delivered. It may be called hundreds of times a second. */
  cursor(cursor: LiveCursor): void;
}

/**
 * Delivers posts until `signal` aborts, from `cursor` if there is one. It goes on through faults that may pass, and rejects,
 * with a message for the user, on one that will not.
 */
export type Follow = (request: LiveRequest, sink: Sink, signal: AbortSignal, cursor?: LiveCursor) => Promise<void>;

export interface LiveSource {
  /**
   * Resolves once the server has answered as it should. Otherwise it rejects within seconds, with a message for the user
   * or, if `signal` aborts, with its reason.
   */
  check(request: LiveRequest, signal: AbortSignal): Promise<void>;
  follow: Follow;
}
