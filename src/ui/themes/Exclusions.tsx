import type { ReactNode } from 'react';
import { counted } from '../../core/basics/format';
import { useIsBlurring } from '../stores/blurring';
import { engine, useProject } from '../stores/session';
import { Button } from '../widgets/Button';

/** Names the posts that are in no figure. A click takes them back. */
export function Exclusions(): ReactNode {
  const isBlurring = useIsBlurring();
  const describeLike = (excerpt: string): string => (isBlurring ? 'like a chosen one' : `like “${excerpt}”`);
  return useProject()?.exclusions.map((cause) => (
    <Button
      key={'like' in cause ? cause.like : cause.className}
      className="condition"
      aria-pressed
      title="Count these posts again"
      run={() =>
        'like' in cause
          ? engine.themes.include(cause.like)
          : engine.themes.edit({ kind: 'show', theme: cause.className })
      }
    >
      Without {counted(cause.posts, 'post')} {'like' in cause ? describeLike(cause.excerpt) : `on “${cause.className}”`}{' '}
      ✕
    </Button>
  ));
}
