import type { ReactNode } from 'react';
import { BLOCKS } from '../../core/report/blocks';
import { BLOCK_IDS, BLOCK_NAMES, type BlockId } from '../../core/report/settings';
import { Button } from '../widgets/Button';
import { OrderButtons } from './OrderButtons';
import type { ReportEditing } from './use-report';

/** Picks, orders and swaps the page's blocks. */
export function BlockList({ content, settings, change }: ReportEditing): ReactNode {
  const { blocks } = settings;
  const setBlocks = (chosen: BlockId[]): void => change({ ...settings, blocks: chosen });
  const swap = (from: BlockId, to: BlockId): void =>
    setBlocks(blocks.map((id) => (id === from ? to : id === to ? from : id)));
  const nameOf = (id: BlockId): string =>
    `${BLOCK_NAMES[id]}${BLOCKS[id].render(content, settings) ? '' : ' (nothing to show)'}`;
  const options = BLOCK_IDS.map((id) => (
    <option key={id} value={id}>
      {nameOf(id)}
    </option>
  ));
  return (
    <section className="panel" aria-label="Blocks">
      <h2>Blocks</h2>
      <ol className="report-list">
        {blocks.map((id, at) => (
          <li key={id}>
            <select
              aria-label={`Block ${at + 1}`}
              value={id}
              onChange={({ target }) => swap(id, target.value as BlockId)}
            >
              {options}
            </select>
            <OrderButtons items={blocks} at={at} name={BLOCK_NAMES[id]} onChange={setBlocks} />
          </li>
        ))}
      </ol>
      <p className="field">
        {BLOCK_IDS.filter((id) => !blocks.includes(id)).map((id) => (
          <Button key={id} aria-label={`Add ${BLOCK_NAMES[id]}`} run={() => setBlocks([...blocks, id])}>
            + {BLOCK_NAMES[id]}
          </Button>
        ))}
      </p>
    </section>
  );
}
