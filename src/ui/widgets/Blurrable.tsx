import type { ReactNode } from 'react';
import { type BlurReason, type ShownPost, toggleRevealed, useBlur } from '../stores/blurring';
import './blurrable.css';

const REASONS: Record<BlurReason, string> = {
  offensive: 'Possibly offensive',
  unreadable: 'Cannot be checked',
  checking: 'Checking',
  failed: 'Not checked',
};

/** Goes around whatever shows a post's text. While blurring is on, it hides a post that is offensive or not yet checked. */
export function Blurrable({ post, children }: { post: ShownPost; children: ReactNode }): ReactNode {
  const { reason, isBlurred } = useBlur(post);
  if (!reason) return children;
  return (
    <span className={isBlurred ? 'blurrable blurred' : 'blurrable'}>
      <span inert={isBlurred}>{children}</span>
      <button type="button" className="reveal" onClick={() => toggleRevealed(post.text)}>
        {isBlurred ? `${REASONS[reason]}: show` : 'Blur'}
      </button>
    </span>
  );
}
