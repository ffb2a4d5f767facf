/** Finds the posts in a JSON value, under whatever wraps them, and tells them from notices and errors. */
import { wordCount } from './cell-kinds';
import { isTextName, KNOWN_NAMES, nameTest, ORIGINAL_TEXT, POST_PARTS } from './column-names';
import type { Json } from './contract';
import { firstCell, isObject, objects, valueAt } from './json-records';
import { isMastodon, publicPost } from './mastodon';
import { textOfValue } from './post-text';

export type Found = { post: Json } | { fault: string } | { skipped: 'withheld' | 'notPosts' };

export const NOT_AN_OBJECT = 'it is not a JSON object';
const NOT_A_POST: Found = { skipped: 'notPosts' };
const WITHHELD: Found = { skipped: 'withheld' };
const MAX_WRAPPERS = 12;

const WRAPPERS = ['data', 'tweet', 'post', 'payload', 'node', 'result', '_source'];
const LISTS =
  `data statuses tweets posts feed results items records orderedItems children edges messages comments reviews
  itemList videos`.split(/\s+/);
/** Lists under these names have a `text` too, and hold no posts. */
const SIDE_LISTS = /^(?:includes|errors|hashtags|symbols|\w*entities|attachments|reactions|options|contacts)$/;
const LISTS_IN_POST = /^(?:comments|replies|tags)$/;
const LONG_TEXTS = [
  'note_tweet.text',
  'note_post.text',
  'note_tweet.note_tweet_results.result.text',
  'extended_tweet.full_text',
  'legacy.full_text',
];
/** Nested fields that only some records have, or that have several spellings. Each gets a column of its own. */
export const LIFTED: Record<string, string[]> = {
  full_text: LONG_TEXTS,
  text: ['record.text', 'commit.record.text'],
  created_at: ['time_us', 'record.createdAt', 'legacy.created_at'],
  author_handle: [
    'user.screen_name',
    'user.username',
    'author.handle',
    'author.username',
    'author.userName',
    'core.user_results.result.legacy.screen_name',
    'core.user_results.result.core.screen_name',
    'did',
  ],
  lang: ['legacy.lang', 'record.langs', 'commit.record.langs'],
};

const isTimeName = nameTest(KNOWN_NAMES.time);
const isIdName = nameTest(KNOWN_NAMES.id);
const isPostPart = nameTest(POST_PARTS);
const hasField = (record: Json, isName: (name: string) => boolean): boolean => Object.keys(record).some(isName);

/** A post with only a picture has a text of null. */
function hasText(record: Json): boolean {
  if (typeof record.text === 'string') return true;
  for (const name in record) {
    if (!isTextName(name)) continue;
    const value = record[name];
    if (value === null || typeof value === 'string') return true;
    if (!WRAPPERS.includes(name) && !LISTS.includes(name) && textOfValue(value) !== undefined) return true;
  }
  return false;
}

/** Whether the record has a text, itself or in a part such as `record` or `snippet`. */
function isPost(record: unknown, depth = 0): boolean {
  if (!isObject(record) || depth > 4) return false;
  return hasText(record) || Object.keys(record).some((name) => isPostPart(name) && isPost(record[name], depth + 1));
}

const NOTICE_SIGNS =
  /^(?:delete|limit|meta|errors?|error_\w+|__twarc|warning|disconnect|scrub_geo|\w+_withheld|retry_after|noResults)$/;
const ERROR_FIELDS =
  /^(?:\$?type|title|detail|status|status_?[cC]ode|code|message|reason|ok|success|url|global|error\w+)$/;

/** Stream events other than posts, the bodies of errors, and what chats write when someone joins. */
function isNotice(record: Json): boolean {
  const { type, kind } = record;
  if (type === 'mock_tweet' || kind === 'more' || (type === 'service' && 'action' in record)) return true;
  if (type === 'GuildMemberJoin' || record.subtype === 'channel_join' || record.subtype === 'channel_leave')
    return true;
  // An API's error in the form of RFC 9457.
  if (typeof type === 'string' && type.startsWith('https://') && record.title && record.detail) return true;
  if ('time_us' in record && kind) return valueAt(record, 'commit.record.text') === undefined;
  if (typeof record.$type === 'string' && record.$type.includes('subscribeEvents#'))
    return valueAt(record, 'record.text') === undefined;
  const status = record.status ?? record.statusCode ?? record.status_code ?? record.code;
  let hasSign =
    status === 'fail' || status === 'error' || (typeof status === 'number' && status >= 400 && status < 600);
  for (const name in record) {
    if (NOTICE_SIGNS.test(name)) hasSign ||= name !== 'meta' ? Boolean(record[name]) : !hasText(record);
    else if (!ERROR_FIELDS.test(name) && !(hasSign && typeof record[name] === 'boolean')) return false;
  }
  return hasSign;
}

/** The records of a table that is stored by column, or as `columns` and `data`, as pandas writes them. */
function recordsOfColumns(value: Json): Json[] | undefined {
  const { columns, data } = value;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((row) =>
      Object.fromEntries(columns.map((name, i) => [typeof name === 'string' ? name : i, row[i]])),
    );
  }
  if (!Object.values(value).every((column) => typeof column === 'object' && column !== null)) return undefined;
  const lists = Object.entries(value).map(([name, column]) => ({ name, cells: Object.values(column as Json) }));
  const { length } = lists[0]?.cells ?? [];
  const isTable = length > 0 && lists.every(({ cells }) => cells.length === length);
  const holdsText = lists.some(
    ({ name, cells }) => isTextName(name) && cells.every((cell) => typeof cell === 'string' || cell === null),
  );
  if (!isTable || !holdsText) return undefined;
  if (!Object.values(value).every((column) => /^\d+$/.test(Object.keys(column as Json)[0]))) return undefined;
  return Array.from({ length }, (_, row) => Object.fromEntries(lists.map(({ name, cells }) => [name, cells[row]])));
}

/** The longest list of posts in a value, or of things that hold posts, at most `levels` objects down. */
function listOfPosts(value: Json, levels: number): unknown[] | undefined {
  const values = Object.values(value);
  const isKeyedById =
    values.length > 0 && Object.keys(value).every((key) => /\d/.test(key)) && values.every((item) => isPost(item));
  if (isKeyedById) return values;
  const holdsPosts = (item: unknown): boolean =>
    isPost(item) || (levels > 0 && isObject(item) && listOfPosts(item, levels - 1) !== undefined);
  const lists = Object.entries(value).flatMap(([name, inner]): unknown[][] => {
    if (SIDE_LISTS.test(name)) return [];
    if (Array.isArray(inner)) return inner.slice(0, 20).some(holdsPosts) ? [inner] : [];
    const list = levels > 0 && isObject(inner) ? listOfPosts(inner, levels - 1) : undefined;
    return list ? [list] : [];
  });
  return lists.sort((a, b) => b.length - a.length)[0];
}

const MIN_WORDS_OF_PROSE = 3;

/** A text under a name that we do not know. */
const hasProse = (record: Json): boolean =>
  Object.values(record).some((field) => typeof field === 'string' && wordCount(field) >= MIN_WORDS_OF_PROSE);

/** What a record wraps: one post, or a list that may be empty. Undefined if the record is itself a post. */
function wrappedIn(value: Json): unknown[] | undefined {
  if (typeof value.text === 'string') return undefined;
  const table = recordsOfColumns(value);
  if (table) return table;
  const hasTime = hasField(value, isTimeName);
  const isAnonymous = !hasTime && !hasField(value, isIdName);
  const single = WRAPPERS.map((key) => value[key]).find(isObject);
  // An API's answer may have a `message` such as "ok" beside its posts.
  const isEnvelope =
    isAnonymous && ('data' in value || 'results' in value) && hasField(value, (name) => name === 'message');
  if (hasText(value) && !(isEnvelope && listOfPosts(value, 1))) return undefined;
  if (single && isPost(single)) return [single];
  if (isPost(value) && !isEnvelope) return undefined;
  // Such a post may have comments, tags or figures, where a page or a chat has a list of posts.
  const holdsPage = (): boolean =>
    Object.keys(value).some((key) => !LISTS_IN_POST.test(key) && listOfPosts({ part: value[key] }, 2));
  if (hasTime && hasProse(value) && !holdsPage()) return undefined;
  if (single) return [single];
  const list = listOfPosts(value, isAnonymous ? 4 : 0);
  // Facebook's own export keeps a post's time outside the list that holds its text.
  const isOnePost =
    hasTime &&
    list &&
    objects(list).filter(hasText).length === 1 &&
    !objects(list).some((item) => hasField(item, isTimeName) || hasField(item, isIdName));
  if (list) return isOnePost ? undefined : list;
  const known = LISTS.map((key) => value[key])
    .filter(Array.isArray)
    .sort((a, b) => b.length - a.length)[0];
  // A post with an unknown name for its text may have an empty list of comments.
  if (known === value.comments && known?.length === 0 && hasProse(value)) return undefined;
  const isEmptyPage = known?.length === 0 && known !== value.data && !hasField(value, isIdName) && !hasProse(value);
  if (isEmptyPage && known !== value.comments) return known;
  return known && (isAnonymous || known.length > 0 || 'messages' in value) && !hasTime ? known : undefined;
}

function originalText(post: Json, includes: unknown): string | undefined {
  const references = post.referenced_tweets ?? post.referenced_posts;
  const reference = references
    ? objects(references).find(({ type }) => type === 'retweeted' || type === 'reposted')
    : undefined;
  const included =
    reference &&
    objects(valueAt(includes, 'tweets') ?? valueAt(includes, 'posts')).find(({ id }) => id === reference.id);
  const result = post.legacy && valueAt(post, 'legacy.retweeted_status_result.result');
  const original =
    post.retweeted_status ?? post.retweetedTweet ?? included ?? reference ?? valueAt(result, 'tweet') ?? result;
  return original ? firstCell(original, [...LONG_TEXTS, 'full_text', 'rawContent', 'content', 'text']) : undefined;
}

/** Adds what a post's page or its event says about it. */
function completed(post: Json, includes: unknown): Json {
  const original = originalText(post, includes);
  if (original !== undefined) post[ORIGINAL_TEXT] = original;
  const author = includes && objects(valueAt(includes, 'users')).find(({ id }) => id === post.author_id);
  if (isObject(author)) post.author_handle = author.username;
  const followers = valueAt(author, 'public_metrics.followers_count');
  if (followers !== undefined) post.author_followers = followers;
  const commit = isObject(post.commit) ? post.commit : post;
  if (typeof post.did === 'string' && typeof commit.rkey === 'string' && typeof commit.collection === 'string') {
    post.uri ??= `at://${post.did}/${commit.collection}/${commit.rkey}`;
    // The server's time is trusted, since a post's `createdAt` is whatever its client claims.
    if (post.time) post.created_at ??= post.time;
  }
  return post;
}

/** The export of a whole Telegram account lists private chats beside public ones. */
function postsInAccount(chats: Json[], depth: number): Found[] {
  return chats.flatMap((chat) =>
    typeof chat.type === 'string' && chat.type.startsWith('public_')
      ? postsInValue(chat, undefined, depth + 1)
      : objects(chat.messages).map(() => WITHHELD),
  );
}

const postsInList = (list: unknown[], includes: unknown, depth: number): Found[] =>
  list.length === 0 ? [NOT_A_POST] : list.flatMap((item) => postsInValue(item, includes, depth + 1));

/** A file that holds one video or post with its comments was made for the comments. */
export function postsInWholeFile(value: unknown): Found[] {
  const comments = objects(valueAt(value, 'comments'));
  const isThread = comments.length > 1 && comments.some((comment) => isPost(comment));
  return postsInValue(isThread ? { comments } : value);
}

/** `includes` is what a page of X's API 2 holds beside its posts. */
export function postsInValue(value: unknown, includes?: unknown, depth = 0): Found[] {
  if (typeof value === 'string') return [{ post: { text: value } }];
  if (Array.isArray(value) && value.every(isObject)) return postsInList(value, includes, depth);
  if (!isObject(value)) return [{ fault: NOT_AN_OBJECT }];
  if (isMastodon(value)) {
    const post = publicPost(value);
    return [post ? { post } : WITHHELD];
  }
  if (isNotice(value)) return [NOT_A_POST];
  if (isObject(value.chats) && Array.isArray(value.chats.list)) return postsInAccount(objects(value.chats.list), depth);
  const inner = depth < MAX_WRAPPERS ? wrappedIn(value) : undefined;
  if (!inner) return [{ post: completed(value, includes) }];
  return postsInList(inner, value.includes ?? includes, depth);
}
