/** Which screen shows, and how large. */
import { create } from 'zustand';
import type { ProjectState } from '../../engine/client';
import { recall, remember } from './remembered';

export const SCREENS = ['overview', 'label', 'lab', 'report'] as const;
export type Screen = (typeof SCREENS)[number];

export const useScreen = create<{ screen: Screen; isProjector: boolean }>(() => ({
  screen: 'overview',
  isProjector: false,
}));

export const showScreen = (screen: Screen): void => useScreen.setState({ screen });

/** Opens Label on the spot-check, whichever queue was used last. */
export function showSpotCheck(): void {
  remember('queue', undefined);
  showScreen('label');
}

/** A batch that was handed out is there to be labelled. */
export const showProjectScreen = ({ labelling }: ProjectState): void =>
  showScreen(labelling.isBatch ? 'label' : 'overview');

export function setProjector(isProjector: boolean): void {
  useScreen.setState({ isProjector });
  document.documentElement.classList.toggle('projector', isProjector);
  remember('projector', isProjector ? 'on' : undefined);
}

export const restoreProjector = (): void => setProjector(Boolean(recall('projector')));
