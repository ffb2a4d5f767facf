import { useCallback, useSyncExternalStore } from 'react';
import { useScreen } from '../stores/screen';

/** In pixels. Below these, the posts beside the chart would leave both too little room. */
const MIN_WIDTH = { usual: 1020, projector: 1280 };

/** Whether the panels must stand one below another. A media query alone cannot know the projector's larger type. */
export function useIsStacked(): boolean {
  const isProjector = useScreen((screen) => screen.isProjector);
  const query = `(width < ${MIN_WIDTH[isProjector ? 'projector' : 'usual']}px)`;
  const subscribe = useCallback(
    (onChange: () => void) => {
      const media = matchMedia(query);
      media.addEventListener('change', onChange);
      return () => media.removeEventListener('change', onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}
