/** Whether offensive posts are blurred, and which of them have been revealed. */
import { useCallback } from 'react';
import { create } from 'zustand';
import { describeError } from '../../core/basics/errors';
import type { Offence } from '../../engine/client';
import { recall, remember } from './remembered';
import { useScreen } from './screen';
import { engine } from './session';
import { useAnswer, useVersion } from './use-query';

/** A text that is about to be shown. A post of the open project has a handle. */
export interface ShownPost {
  text: string;
  handle?: number;
}

export type BlurReason = Exclude<Offence, 'harmless'> | 'checking' | 'failed';

/** The projector has a setting of its own, so that blurring is on there whatever was chosen at the desk. */
interface Blurring {
  desk: boolean;
  projector: boolean;
  /** By their text. */
  revealed: ReadonlySet<string>;
  /** Why posts cannot be checked. */
  failure?: string;
}

export const useBlurring = create<Blurring>(() => ({ desk: false, projector: true, revealed: new Set() }));

export const restoreBlurring = (): void => useBlurring.setState({ desk: recall('blurring') === 'on' });

export function useIsBlurring(): boolean {
  const isProjector = useScreen((screen) => screen.isProjector);
  return useBlurring(({ desk, projector }) => (isProjector ? projector : desk));
}

/** Turning it off for the projector lasts only until the page is reloaded. */
export function setBlurring(isOn: boolean): void {
  const { isProjector } = useScreen.getState();
  useBlurring.setState({ [isProjector ? 'projector' : 'desk']: isOn, revealed: new Set(), failure: undefined });
  if (!isProjector) remember('blurring', isOn ? 'on' : undefined);
}

// What was revealed at the desk is not revealed to a room.
useScreen.subscribe(({ isProjector }, before) => {
  if (isProjector && !before.isProjector) useBlurring.setState({ revealed: new Set(), failure: undefined });
});

export function toggleRevealed(text: string): void {
  const revealed = new Set(useBlurring.getState().revealed);
  if (!revealed.delete(text)) revealed.add(text);
  useBlurring.setState({ revealed });
}

async function check(text: string, handle?: number): Promise<{ text: string; offence?: Offence }> {
  try {
    return { text, offence: await engine.asking.offence(text, handle) };
  } catch (error) {
    useBlurring.setState({ failure: describeError(error) });
    return { text };
  }
}

/** `reason` is undefined for a post that may be shown. No post may be until it has been checked. */
export function useBlur(post: ShownPost | undefined): { reason?: BlurReason; isBlurred: boolean } {
  const { text = '', handle } = post ?? {};
  const isWanted = useIsBlurring() && text !== '';
  const hasFailed = useBlurring(({ failure }) => failure !== undefined);
  const isRevealed = useBlurring(({ revealed }) => revealed.has(text));
  const answer = useAnswer(
    useCallback(() => check(text, handle), [text, handle]),
    isWanted && !hasFailed,
    useVersion('labels', isWanted),
  );
  const offence = answer?.text === text ? answer.offence : undefined;
  if (!isWanted || offence === 'harmless') return { isBlurred: false };
  return { reason: offence ?? (hasFailed ? 'failed' : 'checking'), isBlurred: !isRevealed };
}
