import type { ReactNode } from 'react';
import { Button } from '../widgets/Button';

interface Props<Item> {
  items: Item[];
  at: number;
  /** Follows "Move" and "Remove". */
  name: string;
  onChange(items: Item[]): void;
}

/** Moves one item of a list up or down, or takes it out. */
export function OrderButtons<Item>({ items, at, name, onChange }: Props<Item>): ReactNode {
  const moveTo = (to: number) => () => onChange(items.with(at, items[to]).with(to, items[at]));
  return (
    <span className="order-buttons">
      <Button aria-label={`Move ${name} up`} title="Move up" disabled={at === 0} run={moveTo(at - 1)}>
        ↑
      </Button>
      <Button
        aria-label={`Move ${name} down`}
        title="Move down"
        disabled={at === items.length - 1}
        run={moveTo(at + 1)}
      >
        ↓
      </Button>
      <Button aria-label={`Remove ${name}`} title="Remove" run={() => onChange(items.toSpliced(at, 1))}>
        ✕
      </Button>
    </span>
  );
}
