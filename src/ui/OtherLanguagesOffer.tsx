import { type ReactNode, useState } from 'react';
import { counted, megabytes } from '../core/basics/format';
import { engine, useSession } from './stores/session';
import { Button } from './widgets/Button';

/** Offers the multilingual model where it was not fetched by itself. */
export function OtherLanguagesOffer(): ReactNode {
  const posts = useSession(({ state }) => state?.project?.otherLanguages?.posts);
  const bytes = useSession(({ state }) => state?.project?.otherLanguages?.bytes ?? 0);
  const [isFetching, setFetching] = useState(false);
  if (!posts) return null;
  function accept(): Promise<void> {
    setFetching(true);
    return engine.scoreOtherLanguages().finally(() => setFetching(false));
  }
  return (
    <Button
      disabled={isFetching}
      run={accept}
      title="The multilingual model is downloaded once, and then works offline"
    >
      {isFetching ? 'Fetching the multilingual model' : `Score ${counted(posts, 'post')} in other languages`} (
      {megabytes(bytes)})
    </Button>
  );
}
