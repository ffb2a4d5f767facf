import type { ReactNode } from 'react';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';

interface Props {
  posts: readonly { handle: number; text: string; similarity?: number }[];
  onOpen(handle: number): void;
}

export function QuotedPosts({ posts, onOpen }: Props): ReactNode {
  return (
    <ul className="theme-posts">
      {posts.map((post) => (
        <li key={post.handle}>
          {post.similarity !== undefined && <span className="quiet">{post.similarity.toFixed(2)}</span>}
          <Blurrable post={post}>
            <Button className="quoted" dir="auto" title="Open this post" run={() => onOpen(post.handle)}>
              {post.text}
            </Button>
          </Blurrable>
        </li>
      ))}
    </ul>
  );
}
