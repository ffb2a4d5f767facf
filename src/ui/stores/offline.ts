/** Whether the app is stored for offline use, and whether a new version waits. */

import { create } from 'zustand';
import { THEME_MODEL_FOLDER } from '../../core/themes/definition';
import { applyUpdate, keepOffline, type OfflineState, storeModel } from '../../engine/offline';
import { whenIdle } from './busy';
import { engine } from './session';

interface Offline {
  state: OfflineState;
  update?: 'offered' | 'accepted';
}

export const useOffline = create<Offline>(() => ({ state: 'saving' }));

export function startServiceWorker(): void {
  const storeThemeModel = (): Promise<void> => storeModel(THEME_MODEL_FOLDER).then(() => engine.themes.retry());
  addEventListener('online', storeThemeModel);
  void keepOffline(
    (state) => {
      useOffline.setState({ state });
      if (state === 'ready') void storeThemeModel();
    },
    () => useOffline.setState(({ update }) => ({ update: update ?? 'offered' })),
  );
}

export function acceptUpdate(): void {
  useOffline.setState({ update: 'accepted' });
  void whenIdle(applyUpdate);
}
