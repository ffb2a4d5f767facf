import type { ReactNode } from 'react';
import { setBlurring, useBlurring, useIsBlurring } from '../stores/blurring';
import { Button } from '../widgets/Button';

export function BlurToggle(): ReactNode {
  const isBlurring = useIsBlurring();
  return (
    <Button aria-pressed={isBlurring} run={() => setBlurring(!isBlurring)}>
      Blur offensive posts
    </Button>
  );
}

/** Says why every post is blurred, where the model cannot be had. */
export function BlurFailure(): ReactNode {
  const isBlurring = useIsBlurring();
  const failure = useBlurring((blurring) => blurring.failure);
  if (!isBlurring || !failure) return null;
  return (
    <div className="problem" role="alert">
      <span className="spacer">
        Posts cannot be checked for offensive language, so they stay blurred. The cause: {failure}
      </span>
      <Button run={() => setBlurring(true)}>Check again</Button>
      <Button run={() => setBlurring(false)}>Show them unchecked</Button>
    </div>
  );
}
