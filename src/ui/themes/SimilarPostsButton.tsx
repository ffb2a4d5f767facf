import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Button } from '../widgets/Button';

const SimilarPosts = lazy(() => import('./SimilarPosts'));

export function SimilarPostsButton({ handle }: { handle: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button run={() => setOpen(true)}>Posts like this one</Button>
      <Suspense>{isOpen && <SimilarPosts handle={handle} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
