import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { counted } from '../../core/basics/format';
import { sum } from '../../core/basics/lists';
import type { DraftCode } from '../../core/codebook/draft';
import { CLASS_KEYS, CODE_COUNT, MAX_CODE_LENGTH, newCode } from '../../core/questions/codes';
import { Button } from '../widgets/Button';

interface Props {
  codes: DraftCode[];
  /** The number of posts with each of the codes that the draft started from. */
  sizes?: number[];
  onChange(codes: DraftCode[]): void;
}

const withCode = (codes: DraftCode[], name = '', description = ''): DraftCode[] => [
  ...codes,
  { ...newCode(name, codes, description), from: [] },
];

export function CodeEditor({ codes, sizes, onChange }: Props): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const isFull = codes.length >= CODE_COUNT.max;
  const change = (at: number, part: Partial<DraftCode>): void => onChange(codes.with(at, { ...codes[at], ...part }));

  /** Adds a row if there is none at that place. */
  function focusRow(at: number): void {
    if (at === codes.length && !isFull) flushSync(() => onChange(withCode(codes)));
    list.current?.children[at]?.querySelector<HTMLInputElement>('.code-name')?.focus();
  }
  function onEnter(event: KeyboardEvent, at: number): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    focusRow(at + 1);
  }
  /** Several pasted lines are a code each, with a description after a tab or a colon. They replace the empty rows. */
  function onPaste(event: ClipboardEvent): void {
    const lines = event.clipboardData
      .getData('text')
      .split(/\r?\n/)
      .filter((line) => line.trim());
    if (lines.length < 2) return;
    event.preventDefault();
    let pasted = codes.filter(({ name, description, from }) => name || description || from.length > 0);
    // One more than the limit is enough for saving to refuse them.
    for (const line of lines.slice(0, CODE_COUNT.max + 1)) {
      const [, name, description = ''] = /^(.*?)(?:(?:\t|: )(.*))?$/s.exec(line) as string[];
      pasted = withCode(pasted, name.trim(), description.trim().slice(0, MAX_CODE_LENGTH.description));
    }
    onChange(pasted);
  }
  /** Whichever code had the key takes this one's. */
  function setKey(at: number, key: string): void {
    onChange(
      codes.map((code, place) =>
        place === at ? { ...code, key } : code.key === key ? { ...code, key: codes[at].key } : code,
      ),
    );
  }
  function merge(at: number, into: number): void {
    const merged = { ...codes[into], from: [...codes[into].from, ...codes[at].from] };
    onChange(codes.with(into, merged).toSpliced(at, 1));
  }

  return (
    <>
      <ol ref={list} className="code-editor" aria-label="Codes">
        {codes.map(({ name, description, key, colour, from }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: every part of a code can be edited, so only its place is steady
          <li key={at}>
            <input
              type="color"
              aria-label={`Colour of code ${at + 1}`}
              value={colour}
              onChange={({ target }) => change(at, { colour: target.value })}
            />
            <select
              aria-label={`Key of code ${at + 1}`}
              value={key}
              onChange={({ target }) => setKey(at, target.value)}
            >
              {CLASS_KEYS.map((option) => (
                <option key={option}>{option}</option>
              ))}
            </select>
            <input
              className="code-name"
              aria-label={`Name of code ${at + 1}`}
              placeholder={at === 0 ? 'Name, or paste a list' : 'Name'}
              maxLength={MAX_CODE_LENGTH.name}
              value={name}
              onChange={({ target }) => change(at, { name: target.value })}
              onKeyDown={(event) => onEnter(event, at)}
              onPaste={onPaste}
            />
            <input
              className="code-description"
              aria-label={`Description of code ${at + 1}`}
              placeholder="What such a post is about"
              maxLength={MAX_CODE_LENGTH.description}
              value={description}
              onChange={({ target }) => change(at, { description: target.value })}
              onKeyDown={(event) => onEnter(event, at)}
            />
            {sizes && <small className="quiet">{counted(sum(from.map((old) => sizes[old])), 'label')}</small>}
            {from.length > 0 && (
              <select
                className="code-merge"
                aria-label={`Merge code ${at + 1} into`}
                value=""
                onChange={({ target }) => merge(at, Number(target.value))}
              >
                <option value="">{from.length > 1 ? `${from.length} merged` : 'Merge into…'}</option>
                {[...codes.keys()].map(
                  (place) =>
                    place !== at && (
                      <option key={place} value={place}>
                        {codes[place].name || `Code ${place + 1}`}
                      </option>
                    ),
                )}
              </select>
            )}
            <Button aria-label={`Remove code ${at + 1}`} title="Remove" run={() => onChange(codes.toSpliced(at, 1))}>
              ×
            </Button>
          </li>
        ))}
      </ol>
      <div className="field">
        <Button disabled={isFull} run={() => focusRow(codes.length)}>
          Add a code
        </Button>
        {isFull && <span className="quiet">A codebook has at most {CODE_COUNT.max} codes.</span>}
      </div>
    </>
  );
}
