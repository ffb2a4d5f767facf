/** Mastodon's two shapes of post: an activity in an archive's outbox, and a status from its API. Only public ones are read. */

import type { Json } from './contract';
import { cellOfValue, isObject, objects, valueAt } from './json-records';
import { textOfHtml } from './post-text';

const PUBLIC = ['https://www.w3.org/ns/activitystreams#Public', 'as:Public', 'Public'];

const plainText = (html: unknown): string => textOfHtml(cellOfValue(html));

export function isMastodon(record: Json): boolean {
  return (
    ('actor' in record && 'object' in record && /^(?:Create|Announce)$/.test(cellOfValue(record.type))) ||
    ('visibility' in record && isObject(record.account))
  );
}

function fromActivity(activity: Json): Json | undefined {
  const note = activity.object;
  if (activity.type !== 'Create' || !isObject(note)) return undefined;
  if (![note.to ?? activity.to, note.cc ?? activity.cc].flat().some((to) => PUBLIC.includes(cellOfValue(to))))
    return undefined;
  return {
    id: note.id,
    published: note.published ?? activity.published,
    author: cellOfValue(activity.actor).replace(/^https?:\/\/([^/]+)\/users\/(.+)$/, '$2@$1'),
    text: plainText(note.content),
    language: Object.keys(note.contentMap ?? {})[0],
    content_warning: note.summary,
    in_reply_to: note.inReplyTo,
    url: note.url,
    media: objects(note.attachment).find(({ mediaType }) => cellOfValue(mediaType).startsWith('image/'))?.url,
  };
}

function fromStatus(status: Json): Json | undefined {
  if (status.visibility !== 'public' && status.visibility !== 'unlisted') return undefined;
  const { content, spoiler_text, account, reblog, ...rest } = status;
  const text = plainText(isObject(reblog) ? reblog.content : content);
  const followers = valueAt(account, 'followers_count');
  return {
    ...rest,
    author: valueAt(account, 'acct'),
    text,
    content_warning: spoiler_text,
    ...(followers !== undefined && { author_followers: followers }),
  };
}

/** Undefined for a private post, and for a boost that is only a link. */
export function publicPost(record: Json): Json | undefined {
  return 'actor' in record ? fromActivity(record) : fromStatus(record);
}
