import { useEffect, useRef, useState } from 'react';
import { showError } from './session';

/**
 * For a control that saves each change at once. The engine reports a change back only a moment later, so the control
 * shows the latest change until then. Any other new `stored` value, as after an undo, is shown at once.
 */
export function useSavedValue<T, Rest extends unknown[] = []>(
  stored: T,
  save: (value: T, ...rest: Rest) => Promise<unknown>,
): [T, (value: T, ...rest: Rest) => void] {
  const [latest, setLatest] = useState<{ value: T }>();
  const unreported = useRef<T[]>([]);
  useEffect(() => {
    const at = unreported.current.indexOf(stored);
    unreported.current = at < 0 ? [] : unreported.current.slice(at + 1);
    if (unreported.current.length === 0) setLatest(undefined);
  }, [stored]);
  function change(value: T, ...rest: Rest): void {
    unreported.current.push(value);
    setLatest({ value });
    save(value, ...rest).catch((error: unknown) => {
      unreported.current = [];
      setLatest(undefined);
      showError(error);
    });
  }
  return [latest ? latest.value : stored, change];
}
