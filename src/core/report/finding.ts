/** One plain sentence about the posts in view, whose phrases open the posts that they speak of. */
import type { Period } from '../basics/time';
import type { Filter, Selection } from '../table/select';

export interface PostsLink {
  text: string;
  filter: Filter;
  selection: Selection;
}

export const FINDING_KINDS = ['level', 'change', 'groups', 'complaint'] as const;

export interface Finding {
  kind: (typeof FINDING_KINDS)[number];
  parts: (string | PostsLink)[];
  /** A short clause for a title. It is unset where the finding is that nothing stands out. */
  clause?: string;
  /** The periods on either side of a change. */
  compared?: [Period, Period];
}

export const sentenceOf = ({ parts }: Finding): string =>
  parts.map((part) => (typeof part === 'string' ? part : part.text)).join('');
