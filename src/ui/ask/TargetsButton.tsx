import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Button } from '../widgets/Button';

const TargetsDialog = lazy(() => import('./TargetsDialog'));

export function TargetsButton({ children }: { children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" run={() => setOpen(true)}>
        {children}
      </Button>
      <Suspense>{isOpen && <TargetsDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
